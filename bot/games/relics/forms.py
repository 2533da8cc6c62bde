"""A box for the rest of a `/turn`, filled in as far as it can be."""

from bot.games.relics.encounter import Encounter
from bot.games.relics.moving import may_move
from bot.games.relics.sharing import even_shares
from bot.model.card import Field, Form
from bot.model.refusal import Refusal
from bot.play.play import Play
from bot.words import quote
from rules.relics import Side


def form(play: Play) -> Form:
    encounter = play.pressed(Encounter)
    assert encounter
    title, box = _BOXES[play.words.keys[0]]
    return Form(title, "turn", play.words.line, on=encounter.button, fields=[box(play, encounter)])


def _modifiers(_: Play, __: Encounter) -> Field:
    return Field("words", "Add Dice, Auto Results, Simple modifiers", hint="+2d6 A6/1d +1/2d")


def _split(_: Play, __: Encounter) -> Field:
    hint = 'Empty for halves, or: 5/3 into venger "The Gate"'
    return Field("words", "Ratings, new type and name", hint=hint, required=False)


def _trait(play: Play, _: Encounter) -> Field:
    play.require_gm("put a trait into an Event")
    pinned = "cohort" in play.words.keys
    hint = "Pinned -1d6 1 round" if pinned else "Exposed -1/2d against the challenge 1 round"
    return Field("words", "Its name, modifiers and duration", hint=hint)


def _stress(play: Play, encounter: Encounter) -> Field:
    shares = (
        f"{quote(pc.name) if pc else 'cohort'} {amount}"
        for burden in encounter.state.owed
        for pc, amount in even_shares(play, encounter, burden)
    )
    return Field("words", "Who takes how much", value=", ".join(shares))


def _placings(play: Play, encounter: Encounter) -> Field:
    last = encounter.state.last
    assert last
    sides = [(last.pool.faces, last.pool.hindering), (last.pool.hindered, last.pool.beneficial)]
    mine = [
        (results, placed)
        for results, placed in sides
        if placed and may_move(play, encounter, hinders=placed[0].modifier.hinders)
    ]
    if not mine:
        raise Refusal("Only the side that supplied a modifier can move it.")
    # A GM who may move both is offered the Challenge's own.
    results, placed = mine[0 if last.side is Side.COHORT else -1]
    value = ", ".join(
        f"{each.modifier} to {' '.join(str(results[die]) for die in each.dice) or 'none'}"
        for each in placed
    )
    return Field("words", f"Dice: {' '.join(map(str, results))}", value=value)


_BOXES = {
    "add": ("Modifiers", _modifiers),
    "split": ("Split", _split),
    "trait": ("A situational trait", _trait),
    "stress": ("Share the Stress", _stress),
    "move": ("Move Simple modifiers", _placings),
}
