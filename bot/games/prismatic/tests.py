"""`/test` in Prismatic Wasteland."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from bot.games.prismatic.adventurer import Adventurer
from bot.games.prismatic.attempt import Attempt, dice_of, match_of
from bot.games.prismatic.reading import (
    AttributeNames,
    read_attempt,
    refuse_d20_dc,
    terms_for,
    which_attribute,
)
from bot.games.prismatic.repeats import flag_repeat
from bot.games.prismatic.words import PART_SCORE, TEAMWORK, TERMS
from bot.model.card import Button, Card, Tone
from bot.model.refusal import Fix, Refusal
from bot.model.result import Result
from bot.model.table import Table
from bot.model.text import bold, code
from bot.play.cast import CharacterNames
from bot.play.game import Reply, Verb
from bot.play.odds import percent
from bot.play.play import Play
from bot.play.rolls import GradedTest
from bot.play.sides.words import VS
from bot.words import take_first
from rules import Dice
from rules.odds import Budget
from rules.prismatic import NAMED_DCS, Grade, Outcome, Test, chances, take_test

_TONES = dict(zip(Grade, (Tone.AWFUL, Tone.BAD, Tone.MIXED, Tone.GOOD, Tone.GREAT), strict=True))
_MEANINGS = {
    Grade.TRIUMPH: "It works, and brings a boon.",
    Grade.STUMBLE: "It works, but at a cost.",
    Grade.FUMBLE: "It fails, and brings a setback.",
}


def _result(grade: Grade, detail: str = "") -> Result:
    tone = _TONES[grade]
    return Result(outcome=str(grade), tone=tone, passed=grade.succeeds, rank=grade, detail=detail)


@dataclass(frozen=True)
class PrismaticTest(GradedTest[Outcome]):
    who: Attempt
    test: Test
    teamwork: str | None

    @property
    def aptitude(self) -> int:
        # By Maximum, which decides success, and then by Remainder, which is under 100.
        return self.test.attribute.maximum * 100 + self.test.attribute.remainder

    def pay(self, play: Play) -> None:
        self.who.pay(play.table)

    def throw(self, dice: Dice) -> Outcome:
        return take_test(self.test, dice)

    def grade(self, outcome: Outcome) -> Result:
        return _result(outcome.grade, f"rolled {outcome.roll}")

    def apply(self, play: Play, outcome: Outcome) -> None:
        self.who.mark(play.table, outcome)

    def roll(self, play: Play) -> tuple[Reply, Result]:
        card, result = super().roll(play)
        assert isinstance(card, Card)
        return flag_repeat(play, card, self.who, self.note, failed=not result.passed), result

    def dice_line(self, outcome: Outcome, rolled: Sequence[tuple[int, int]]) -> str:
        kept = f" {bold(outcome.roll)}" * (len(outcome.faces) > 1)
        return f"{dice_of(outcome)}{kept} against {self.who.against(self.test.attribute)}"

    def remarks(self, table: Table, outcome: Outcome) -> list[str]:
        matched = self.who.shown(table, match_of(outcome).capitalize())
        noted = [matched, *self.who.reminders(table, outcome), _MEANINGS.get(outcome.grade, "")]
        return [*noted, *self.who.explanations(table, outcome)]

    def understood(self, table: Table) -> list[str | None]:
        unshown = self.who.shown(table, "", otherwise=self.who.against(None))
        return [self.test.mechanic, unshown, *self.who.understood(table, self.test), self.teamwork]

    def chances(self, budget: Budget) -> list[tuple[Result, Fraction]]:
        return [(_result(grade), chance) for grade, chance in chances(self.test).items()]

    def odds_remarks(self, grades: Sequence[tuple[Result, Fraction]]) -> list[str]:
        odds = {result.rank: chance for result, chance in grades}
        clean = f"{percent(odds[Grade.TRIUMPH] + odds[Grade.SUCCESS])} to pass at no cost"
        return [self.who.against(self.test.attribute), clean if odds[Grade.STUMBLE] else ""]


def read_test(play: Play) -> PrismaticTest:
    said = play.words
    _refuse_contest(play)
    who = play.roller(Adventurer)
    attributes = AttributeNames(sheet := who.sheet(play.table, Adventurer))
    reading = play.read(*terms_for(said, attributes), TEAMWORK)
    attempt = read_attempt(play.table, reading, who)
    if not attempt.has_score:
        reading.doubt(attributes)
        if sheet:
            raise which_attribute(sheet, reading.unknown or reading.words)
        raise Refusal(
            f"Type the Attribute's score, as {code(14)} or with its Remainder as {code('9/14')}. "
            "Or make a character, and name one of its Attributes."
        )
    if not attempt.mechanic.has_dc:
        refuse_d20_dc(reading)
    elif attempt.dc is None:
        raise Refusal(
            "A Test on d12s needs its DC, which the GM states before the roll.",
            examples=["/test prismatic d12 8 dc3"],
            fixes=[
                Fix(f"{name.title()}, DC {dc}", said.prefixed(f"dc{dc}"))
                for name, dc in NAMED_DCS.items()
            ],
        )
    return PrismaticTest(attempt, reading.note, attempt.test(play.table), reading.get(TEAMWORK))


def _refuse_contest(play: Play) -> None:
    rivals, said = play.words.split(*VS.spellings)[1:], play.request.words
    if any(take_first(rival, PART_SCORE, CharacterNames(play.table))[0] for rival in rivals):
        raise Refusal(
            f"A roll against someone is a contest, which {code('/challenge')} rolls.",
            buttons=[Button("Make it a contest", "challenge", said, on=play.request.on, once=True)],
        )


VERB = Verb(
    "test",
    read_test,
    about="Roll under an Attribute. Add adv, dis or spend 2; d12 and classic take a DC.",
    examples=[
        "/test prismatic 9/14",
        "/test might adv spend 2",
        "/test might d12 arduous",
        "/test prismatic classic 8 dc3",
        "/test grace catch the urn rolled 15",
    ],
    terms=TERMS,
)
