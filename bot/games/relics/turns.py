"""`/turn`, and every move of an Event or a Test."""

from dataclasses import replace

from bot.games.relics import corrections, huddle, odds, placing, released, rolling, spending, traits
from bot.games.relics.choosing import OnChallenge, on, read_number
from bot.games.relics.encounter import Encounter
from bot.games.relics.scenes import Event, RolledTest
from bot.games.relics.words import AIM, MODIFIER
from bot.model.activity import Show, under_way
from bot.model.card import Later
from bot.model.history import UNTOLD
from bot.model.table import Table
from bot.play.cast import CharacterNames
from bot.play.excerpts import cut_before
from bot.play.game import Check, Reply, Verb
from bot.play.glancing import glance
from bot.play.moves import By, Moves, Press, move
from bot.play.play import Play
from bot.play.turn import Turn
from bot.words import Flag, Names, Words, find_all, has_digit, scan, take_first
from rules import relics

_SUPPORT = Flag("support")
"""With no role after it, that is no Rank."""
_CLEARING = Flag("clear", "remove", "reduce")


@move("show", aliases=["status"])
def _show(turn: Turn[Encounter]) -> Show:
    turn.read().refuse_note("challenge", "board")
    return turn.show()


@move("odds", label="Odds", about="see the chances, in private")
def _odds(turn: Turn[Encounter]) -> Later:
    turn.read().refuse_note()
    return odds.measure(turn.play, turn.scene)


def _fit(turn: Turn[Encounter]) -> int:
    """A typed move is for the scene whose Challenge it names, or the newest that can take it."""
    scene, pointer = turn.scene, OnChallenge(turn)
    named = find_all(turn.words, pointer) or pointer.called(turn.words)
    able = {"stress": scene.state.owed, "move": scene.movable, "show": True}
    return 2 * bool(named) + bool(able.get(turn.move, scene.state.open))


def _keep_from_recap(turn: Turn[Encounter]) -> None:
    """The huddle is no part of the story, even move by move."""
    if any(turn.move == one.name for one in huddle.MOVES):
        turn.play.topic = UNTOLD


MOVES = Moves(
    Encounter,
    [
        *corrections.MOVES,
        *huddle.MOVES,
        placing.move_modifiers,
        *spending.MOVES,
        *rolling.MOVES,
        _odds,
        _show,
        released.use_listed,
    ],
    command="turn",
    none_open="No Challenge is open here. The GM opens one from /gm.",
    fit=_fit,
    after=_keep_from_recap,
    due=lambda clock: Press("expire", clock),
    released={"turn": released.turn, "turn form": released.form, "turn answer": released.answer},
)


def _between_challenges(play: Play) -> Reply | None:
    """The Cohort's traits come and go with nothing open too, as they would after a Test."""
    name, rest = take_first(play.words, MOVES.word)
    if play.pressed(Encounter) or not (name and (chosen := MOVES.word.value(name)).after_the_end):
        return None
    if chosen.by is By.GM:
        play.require_gm(chosen.about, takes_seat=True)
    play.examples = [f"/turn {chosen.name} {chosen.example}"]
    scene = RolledTest(state=relics.begin(relics.Challenge.test(None, 1)), finished=True)
    return chosen.act(Turn(play, scene, chosen.name, chosen.terms, rest))


def _turn(play: Play) -> Reply | Check:
    if numbers := {one.number for scene in MOVES.open_at(play) for one in scene.state.open}:
        read_number(play, numbers)
    if play.words[:1].key == "share" and has_digit(play.words) and "stress" not in play.words.keys:
        play.words = scan(play.words[:1].replaced("stress"))
    over = all(one.state.over for one in MOVES.open_at(play))
    if reply := (over and _between_challenges(play)) or MOVES.typed(play, anywhere=True):
        return reply
    support, rest = take_first(play.words, _SUPPORT)
    if support:
        return MOVES.implied(replace(play, words=rest), huddle.ASSIST)
    MOVES.doubt(play)
    # `The cohort is Pinned, -1d6` names a trait, where a modifier alone lasts only for the huddle.
    seen = glance(play, *corrections.add_trait.terms, traits.NAMING)
    ahead = seen.unknown and find_all(cut_before(play.words, seen.unknown)[1], MODIFIER)
    if play.is_gm and ahead and corrections.HOLDER in seen:
        return MOVES.implied(play, corrections.add_trait)
    if (
        play.is_gm
        and not find_all(play.words, MODIFIER)
        and find_all(play.words, *corrections.NUMBERS)
    ):
        return MOVES.implied(play, corrections.EDIT)
    return MOVES.implied(play, huddle.ADD if play.words else _show)


def about_a_challenge(table: Table, words: Words) -> tuple[str, str] | None:
    """`/track Guards exposed -1/2d`, or `/track Guards clear exposed`, as a move."""
    present = (one for event in under_way(table, Event) for one in event.state.open if one.name)
    names = Names("Challenge", {one.name: one for one in present})
    name, rest = take_first(words, names)
    if not (name and rest) or len(take_first(words, CharacterNames(table))[0]) >= len(name):
        return None
    where = on(names.value(name))
    if take_first(rest, _CLEARING)[0]:
        return "turn", f"{rest.typed} {where}"
    aim = "" if find_all(rest, AIM) else "against the challenge"
    return "turn", f"trait {take_first(rest, Flag('is'))[1].typed} {aim} {where}"


VERBS = (
    Verb(
        "turn",
        _turn,
        about=(
            "Play a Challenge: lead, assist, add modifiers, use a trait, roll, buy time, split "
            "or share stress. The GM can also add a trait, clear one, edit, pause and close."
        ),
        examples=[
            "/turn lead",
            "/turn +2d6 A6/1d +1/2d",
            "/turn trait cohort Pinned -1d6 1 round",
            "/turn split into venger",
            "/turn roll 3d6",
            "/turn edit resolved 2 rating 6 timer 3 on Tradeguards",
            "/turn close all",
        ],
        terms=MOVES.terms,
    ),
    *MOVES.verbs,
)
