"""The buttons under a roll: changing it, making the roll that it leads to, and peeking."""

from dataclasses import replace

from bot.games.custom.catalogue import rules_at
from bot.games.custom.pieces import Sheet
from bot.games.custom.roll import BOOST, PEEK, REROLL, THEN, FileRoll, extra_price, price_of
from bot.model.activity import Show
from bot.model.card import Card
from bot.model.refusal import Refusal, Stale
from bot.model.text import dotted
from bot.play.dispatch import perform
from bot.play.game import Reply
from bot.play.moves import Move, Moves
from bot.play.turn import Turn
from bot.words import quote
from rules.custom import Attempt, Grade, Ruleset
from rules.custom.formulas import Leaf


def _as_rolled(turn: Turn[FileRoll]) -> tuple[Ruleset, Attempt]:
    roll = turn.scene
    turn.actor([0], "")
    rules = rules_at(turn.table, roll.of_game)
    if rules is None or rules.digest != roll.digest:
        raise Refusal("The game's rules have changed since that roll, so it stands.")
    if roll.who.has_left(turn.table):
        raise Refusal("That character has left the table, so the roll stands.")
    return rules, Attempt(rules.rolls[roll.rule], dict[Leaf, int](roll.numbers.items()))


def _boost(turn: Turn[FileRoll]) -> Show:
    roll, play, (rules, attempt) = turn.scene, turn.play, _as_rolled(turn)
    if not (roll.boost and (raised := attempt.boosted()) and (word := attempt.rule.boost)):
        raise Stale
    roll.pay(play, rules, extra_price(attempt, raised))
    roll.figures = dotted(roll.figures, f"then {word.name}")
    roll.land(play, rules, raised, roll.faces)
    play.deed = f"{roll.who.called(turn.table)}'s {word.name}"
    return turn.show()


def _reroll(turn: Turn[FileRoll]) -> Show:
    roll, play, (rules, attempt) = turn.scene, turn.play, _as_rolled(turn)
    if not (roll.offer and (reroll := attempt.rule.reroll)):
        raise Stale
    roll.pay(play, rules, price_of(attempt, reroll.cost))
    faces = attempt.rerolled(roll.faces, play.dice)
    outcome, said = attempt.outcome(faces), f"after {reroll.name}"
    awful = outcome and outcome.grade is Grade.AWFUL
    if reroll.keeps_better and not awful and attempt.standing(faces) < attempt.standing(roll.faces):
        lower = attempt.value(attempt.rule.total, faces)
        faces, said = (
            roll.faces,
            f"{reroll.name} was no better{roll.who.shown(turn.table, f': {lower}')}",
        )
    roll.rerolls.append(said)
    roll.land(play, rules, attempt, faces)
    play.deed = f"{roll.who.called(turn.table)}'s {reroll.name}"
    return turn.show()


def _then(turn: Turn[FileRoll]) -> Reply:
    """It is made once, as a hit deals its damage once."""
    roll, play = turn.scene, turn.play
    turn.actor([0], "")
    if not roll.then:
        raise Stale("That has been rolled already.")
    foe = roll.foe and roll.foe.sheet(turn.table, Sheet)
    usual = " ".join([roll.of_game, *roll.then, *([f"vs {quote(foe.name)}"] if foe else [])])
    play.named, roll.then = roll.who.sheet(turn.table, Sheet), []
    return perform(play, "test", turn.words.typed or usual)


def _peek(turn: Turn[FileRoll]) -> Card:
    turn.play.require_gm("see a hidden character's dice")
    return replace(turn.scene.card(turn.play.view).without_controls(), private=True)


MOVES = Moves(
    FileRoll,
    [
        Move(REROLL, _reroll, amends=True),
        Move(BOOST, _boost, amends=True),
        Move(THEN, _then),
        Move(PEEK, _peek),
    ],
)
