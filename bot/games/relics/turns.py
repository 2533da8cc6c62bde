"""`/turn`: finding the move in a line, a menu or a form."""

from collections.abc import Callable

from bot.games.relics import corrections, huddle, moving, rolling, spending
from bot.games.relics.encounter import Encounter
from bot.games.relics.pc import Pc
from bot.games.relics.sharing import room
from bot.games.relics.targets import encounters, nothing_open
from bot.games.relics.words import POOL
from bot.model.activity import Show
from bot.model.card import MENU, Field, Form
from bot.model.refusal import Refusal
from bot.model.request import On
from bot.play.game import Reply, Verb
from bot.play.play import Play
from bot.words import Choice, Words, quote, scan
from bot.words.doubts import refuse_typo
from rules.relics import Side
from rules.relics.stress import share_evenly

MOVE = Choice[Callable[[Play, Words], Reply]](
    "move",
    {
        "roll": rolling.roll,
        "pass": rolling.pass_turn,
        "stress": rolling.share_stress,
        "move": moving.move_modifiers,
        "buy time": spending.buy_time,
        "split": spending.split,
        "clear": spending.clear,
        "leave": huddle.leave,
        "drop": huddle.drop,
        "trait": corrections.add_trait,
        "edit": corrections.edit,
        "close": corrections.close,
    },
)


def turn(play: Play) -> Reply:
    if play.request.chosen:
        play.words = scan(_picked(play, play.request.chosen[MENU][0]))
    elif play.request.fields:
        play.words = scan(" ".join([play.words.line, *play.request.fields.values()]))
    words = play.words
    if not words:
        if not (open_now := encounters(play)):
            raise nothing_open()
        return Show(open_now[0], anew=True)
    for at, key in enumerate(words.keys):
        if span := MOVE.span(words, at):
            rest = Words(words.line, words.items[:at] + words.items[at + span :])
            return MOVE.value(words[at : at + span])(play, rest)
        # What follows is a name, which may hold a move's word.
        if key in ("use", "lead", "assist"):
            break
    refuse_typo(words[:1], [MOVE], or_note=False)
    return huddle.huddle(play, words)


def _picked(play: Play, value: str) -> str:
    if play.words.key != "use":
        return value
    pc_id, _, place = value.partition(" ")
    pc = play.table.get(Pc, pc_id)
    if pc is None or int(place) >= len(pc.traits):
        raise Refusal("That trait is no longer on a sheet.")
    return f"use {quote(pc.traits[int(place)].name)} as {quote(pc.name)}"


def allow(play: Play) -> Reply:
    if not play.is_gm:
        raise Refusal("That is the GM's to allow.")
    return turn(play)


def form(play: Play) -> Form:
    """A box for the rest of a `/turn`, filled in as far as it can be."""
    encounter = play.pressed(Encounter)
    assert encounter
    move = play.words.keys[0]
    if move == "stress":
        title, field = (
            "Share the Stress",
            Field("words", "Who takes how much", value=_even(play, encounter)),
        )
    elif move == "move":
        title, field = "Move Simple modifiers", _placings(play, encounter)
    elif move == "split":
        hint = 'Empty for halves, or: 5/3 into venger "The Gate"'
        title, field = (
            "Split",
            Field("words", "Ratings, new type and name", hint=hint, required=False),
        )
    else:
        title, field = "Modifiers", Field("words", "Modifiers", hint="+2d6 A6/1d +1/2d")
    on = On(encounter.id) if encounter.finished else encounter.now
    return Form(title, "turn", play.words.line, on=on, fields=[field])


def _even(play: Play, encounter: Encounter) -> str:
    shares = []
    for burden in encounter.state.owed:
        pcs = encounter.bearers(play.table, burden)
        amounts = share_evenly(burden.stress, list(map(room, pcs)))
        for pc, amount in zip(pcs, amounts, strict=True):
            shares.append(f"{quote(pc.name) if pc else 'cohort'} {amount}")
    return ", ".join(shares)


def _placings(play: Play, encounter: Encounter) -> Field:
    assert encounter.state.last
    pool = encounter.state.last.pool
    sides = [(pool.faces, pool.hindering), (pool.hindered, pool.beneficial)]
    mine = [
        (results, placed)
        for results, placed in sides
        if placed and moving.may_move(play, encounter, hinders=placed[0].modifier.hinders)
    ]
    if not mine:
        raise Refusal("Only the side that supplied a modifier can move it.")
    # A GM who may move both is offered the Challenge's own.
    results, placed = mine[0 if encounter.state.last.side is Side.COHORT else -1]
    value = ", ".join(
        f"{each.modifier} to {' '.join(str(results[die]) for die in each.dice) or 'none'}"
        for each in placed
    )
    return Field("words", f"Dice: {' '.join(map(str, results))}", value=value)


VERBS = (
    Verb(
        "turn",
        turn,
        about="Lead or assist, add modifiers and traits, and roll for whichever side is up.",
        examples=[
            "/turn lead",
            "/turn +2d6 A6/1d +1/2d",
            "/turn trait cohort Pinned -1d6 1 round",
            "/turn roll 3d6",
            "/turn edit resolved 2 rating 6 timer 3 on Tradeguards",
            "/turn close all",
        ],
        terms=(MOVE, *huddle.TERMS, POOL, *corrections.EDIT_TERMS),
    ),
    Verb("turn allow", allow),
    Verb("turn form", form),
    Verb("turn due", rolling.fall_due),
)
