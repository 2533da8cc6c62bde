"""A contest: its result, its odds, and the board on which it waits for a player."""

from collections.abc import Sequence
from typing import Literal, Self

from pydantic import Field

from bot.games.prismatic.attempt import NO_MARK, Attempt, dice_of, match_of
from bot.games.prismatic.house_rules import HIGHEST_WINS
from bot.games.prismatic.words import GAME_WORD
from bot.model.card import Button, Card, Later, Row, Tone
from bot.model.changes import Effects
from bot.model.references import Ref
from bot.model.seats import gms_of
from bot.model.table import Table
from bot.model.text import bold, dotted, italic, listing
from bot.play.conditions import effects_text
from bot.play.dice import by_hand_text
from bot.play.drawing import NUMBERS_HIDDEN, change_lines, headline
from bot.play.effects import recording
from bot.play.joint_rolls import JointRoll
from bot.play.odds import Bar, Odds, ask, percent
from bot.play.play import Play
from bot.words import key_of
from rules.odds import Budget
from rules.prismatic import Grade, Mechanic, Outcome, Test, contest_chances, contest_winner

MOST_SIDES = 12
_KEEPS_THE_LOWEST = "Advantage keeps the lowest d20, in a contest too."


class Contest(JointRoll):
    """It is put on the table only if a side has still to agree, or to pick its Attribute."""

    kind = "prismatic.contest"
    game = GAME_WORD
    verb = "contest move"

    sides: list[Attempt] = Field(min_length=2, max_length=MOST_SIDES)
    unready: list[int] = Field(default_factory=list)
    ending: Literal["", "rolled", "secret", "called off"] = ""
    outcomes: list[Outcome] = Field(default_factory=list)
    winner: int | None = None
    effects: Effects = Field(default_factory=Effects)

    @property
    def roster(self) -> Sequence[Attempt]:
        return self.sides

    @property
    def title(self) -> str:
        return f"The contest between {listing(side.name for side in self.sides)}"

    def waiting(self, table: Table) -> list[int]:
        return self.unready

    def awaited(self, table: Table) -> list[int]:
        """An NPC's Attribute is the GM's to pick."""
        for_npc = any(not self.sides[place].player(table) for place in self.unready)
        gms = gms_of(table) if for_npc and not self.finished else ()
        return list(dict.fromkeys([*super().awaited(table), *gms]))

    def moves_for_test(self, table: Table, character: Ref, line: str) -> list[Button]:
        """A side that waits may answer with any Attribute. One that is ready may add to it."""
        if (place := self.place_of(character)) is None:
            return []
        if place not in self.unready and key_of(self.sides[place].attribute) not in key_of(line):
            return []
        return [self.button_saying(line, "with", "Yes", place)]

    def veiled(self, before: Self) -> Self:
        """That it has been rolled is public, but not how it went."""
        unrolled = {"ending": "secret", "winner": None, "effects": Effects()}
        return self.model_copy(update=unrolled | {"outcomes": []}, deep=True)

    def tell_once(self, play: Play) -> None:
        """Have the recap tell the whole contest by its last step."""
        play.topic = self.id

    def roll(self, play: Play) -> None:
        """Roll every side, and apply what follows."""
        table = play.table
        throws = [(side, side.roller(table)) for side in self.sides]
        with recording(play, self.effects):
            for side in self.sides:
                side.pay(table)
            outcomes = [side.throw(throw, play.dice) for side, throw in throws]
            for side, outcome in zip(self.sides, outcomes, strict=True):
                side.mark(table, outcome)
        self.outcomes, self.ending, self.finished = outcomes, "rolled", True
        self.winner = contest_winner(outcomes, by_roll=HIGHEST_WINS.at(table))

    def odds(self, play: Play) -> Later:
        play.require_sight("see odds against hidden numbers", *self.sides)
        tests = [side.test(play.table) for side in self.sides]
        names = [side.called(play.table) for side in self.sides]
        lines = [
            f"{bold(name)} {side.against(test.attribute)}"
            for name, side, test in zip(names, self.sides, tests, strict=True)
        ]
        note, by_roll = self.note, HIGHEST_WINS.at(play.table)

        def work(_: Budget) -> Odds:
            odds = contest_chances(tests, by_roll=by_roll)
            bars = [Bar(f"{name} wins", win) for name, win in zip(names, odds.wins, strict=True)]
            bars.append(Bar("Draw: a tie", odds.tie, Tone.MIXED))
            bars.append(Bar("Draw: all fail", odds.nobody_succeeds, Tone.BAD))
            likelihood = f"{percent(odds.wins[0])} that {names[0]} wins"
            return Odds(dotted(likelihood, note), lines, bars=bars)

        return ask(play, work, about=self.sides, footer=self._understood(play.view, tests))

    def card(self, table: Table) -> Card:
        if self.ending == "rolled":
            return self._result(table)
        if self.ending:
            outcome = "Rolled in secret" if self.ending == "secret" else "No contest"
            names = " vs ".join(bold(side.called(table)) for side in self.sides)
            return Card(headline(outcome, Tone.PLAIN, self.note), [names])
        return Card(
            headline("Contest", Tone.PLAIN, self.note),
            [self._row(table, place) for place in range(len(self.sides))],
            controls=[self.button("with", "Roll with…"), self.more_button()],
            footer=dotted(self.sides[0].mechanic, "rolled once all are ready", self.secrecy),
        )

    def _row(self, table: Table, place: int) -> Row:
        side = self.sides[place]
        score = side.score or side.sheet_score(table)
        against = side.shown(table, side.against(score), side.against(None))
        entered = side.faces and f"rolled {' '.join(map(str, side.faces))} by hand"
        named = f"{bold(side.called(table))} {against if side.has_score else ''}".strip()
        added = dotted(*side.modifiers(), entered or None)
        if place not in self.unready:
            return Row(f"{named} · ready\n{added}".strip())
        label, step = ("Roll", "to roll") if side.has_score else ("Pick…", "to pick an Attribute")
        button = self.button("roll", label, place, primary=True)
        return Row(f"{named}\n{dotted(added, italic(step))}", button)

    def _result(self, table: Table) -> Card:
        lines, reminders = [], []
        for side, outcome in zip(self.sides, self.outcomes, strict=False):
            name = bold(side.called(table))
            dice = f"{dice_of(outcome)} {outcome.grade}"
            rolled = dotted(dice, match_of(outcome), side.against(outcome.test.attribute))
            unseen = dotted(str(outcome.grade), side.against(None), NUMBERS_HIDDEN)
            lines.append(f"{name} {side.shown(table, rolled, unseen)}")
            reminders += [f"{name} {reminder}" for reminder in side.reminders(table, outcome)]
            reminders += [side.shown(table, _KEEPS_THE_LOWEST)] * _dropped_a_higher_pass(outcome)
            reminders += [NO_MARK] * (
                side.escapes_a_mark(table, outcome) and NO_MARK not in reminders
            )
        verdict, tone, why = self._verdict(table)
        stumbled = self.winner is not None and self.outcomes[self.winner].grade is Grade.STUMBLE
        reminders += ["A Stumble works, but at a cost."] * stumbled
        return Card(
            headline(verdict, tone, self.note),
            [*lines, why, *change_lines(self.effects, table), *reminders],
            tone=tone,
            footer=self._understood(table, [outcome.test for outcome in self.outcomes]),
        )

    def _verdict(self, table: Table) -> tuple[str, Tone, str]:
        """The headline, its tone, and why: rolling under, it is a surprise that the higher wins."""
        passed = {at: one.roll for at, one in enumerate(self.outcomes) if one.grade.succeeds}
        if self.winner is None and passed:
            return "Draw", Tone.MIXED, "A tie, so things stay as they were."
        if self.winner is None:
            return "Draw", Tone.BAD, "Nobody succeeds. The GM may add a setback."
        won, roll = self.sides[self.winner], passed.pop(self.winner, 0)
        tone = Tone.BAD if not won.pc and any(side.pc for side in self.sides) else Tone.GOOD
        grade = self.outcomes[self.winner].grade
        stumbled = (self.outcomes[at].grade is Grade.STUMBLE is not grade for at in passed)
        by_result = all(stumbled) or any(beaten >= roll for beaten in passed.values())
        why = "The better result wins." if by_result else "Of those who pass, the higher roll wins."
        return f"{won.called(table)} wins", tone, why if passed else ""

    def _understood(self, table: Table, tests: Sequence[Test]) -> str:
        parts = [f"{self.sides[0].mechanic} contest"]
        for side, test in zip(self.sides, tests, strict=False):
            more = (effects_text(table, side), by_hand_text(side.faces))
            if said := [*side.understood(table, test), *filter(None, more)]:
                parts.append(f"{side.called(table)}: {', '.join(said)}")
        return dotted(*parts)


def _dropped_a_higher_pass(outcome: Outcome) -> bool:
    test = outcome.test
    higher = (face for face in outcome.faces if face > outcome.roll)
    is_lowest = test.mechanic is Mechanic.D20 and test.advantage > 0
    return is_lowest and any(test.grade(face).succeeds for face in higher)
