"""A test of a score that has been understood."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from bot.games.fighting_fantasy.adventurer import Adventurer, bonus_of
from bot.games.fighting_fantasy.words import signed
from bot.model.card import Tone
from bot.model.refusal import Refusal
from bot.model.result import Result
from bot.model.table import Table
from bot.model.text import bold, die, dotted
from bot.play.game import Reply
from bot.play.penalties import Penalty
from bot.play.play import Play
from bot.play.rolls import GradedTest
from rules import Dice
from rules import fighting_fantasy as ff
from rules.fighting_fantasy import Grade, Score

_CRITICALS = {
    Grade.MIGHTY_SUCCESS: (Tone.GREAT, "double one"),
    Grade.FUMBLE: (Tone.AWFUL, "double six"),
}


def pictured(faces: Sequence[int]) -> str:
    return " ".join(die(6, face) for face in faces)


@dataclass(frozen=True)
class ScoreTest(GradedTest[ff.Outcome]):
    test: ff.Test
    feat: str = ""
    """How a Feat came into it, such as `without Lore`."""
    penalty: Penalty | None = None
    patient: Adventurer | None = None
    """Whom a healer is trying to cure."""
    doubt: Refusal | None = None
    """What to ask first of somebody who rolls it unprompted, as opposed to for a call."""

    @property
    def aptitude(self) -> int:
        return self.test.value

    def settle(self, play: Play) -> Reply:
        if self.doubt:
            raise self.doubt
        return super().settle(play)

    def pay(self, play: Play) -> None:
        if self.test.score is Score.LUCK and (luck := self.who.track(play.table, Score.LUCK)):
            luck.add(-1)
        if self.patient and (healer := self.who.sheet(play.table, Adventurer)):
            healer.has_cured = True

    def throw(self, dice: Dice) -> ff.Outcome:
        return ff.take_test(self.test, dice)

    def grade(self, outcome: ff.Outcome) -> Result:
        grade = outcome.grade
        tone, _ = _CRITICALS.get(grade, (Tone.GOOD if grade.passed else Tone.BAD, ""))
        rank, detail = -list(Grade).index(grade), f"{outcome.total} against {self.test.value}"
        return Result(outcome=grade, tone=tone, passed=grade.passed, rank=rank, detail=detail)

    def apply(self, play: Play, outcome: ff.Outcome) -> None:
        if self.patient and outcome.grade.passed:
            self.patient.track(Score.STAMINA).add(ff.CURE)
        if self.penalty and not outcome.grade.passed:
            self.penalty.charge(self.who, play.table, play.dice)

    def dice_line(self, outcome: ff.Outcome, rolled: Sequence[tuple[int, int]] = ()) -> str:
        test, (_, double) = self.test, _CRITICALS.get(outcome.grade, (None, ""))
        dice = pictured(outcome.faces) + (f" {signed(test.modifier)} =" if test.modifier else "")
        return dotted(f"{dice} {bold(outcome.total)} against {test.score} {test.value}", double)

    def remarks(self, table: Table, outcome: ff.Outcome) -> list[str]:
        test, who, remark = self.test, self.who, ""
        if test.score is Score.LUCK and not who.track(table, Score.LUCK):
            remark = f"Luck {test.value} → {outcome.left}"
        elif test.score is Score.LUCK and bonus_of(table, who):
            remark = "Conditions do not bear on Luck."
        if test.score is Score.STAMINA and test.dice == 2 and 12 + test.modifier <= test.value:
            remark = f"Two dice cannot fail this. {bold('How hard…')} on the sheet has four."
        owed = self.penalty.reminder(who, table) if self.penalty else ""
        return [who.shown(table, remark), "" if outcome.grade.passed else owed]

    def odds_remarks(self, grades: Sequence[tuple[Result, Fraction]]) -> list[str]:
        test = self.test
        return [f"{test.dice}d6{signed(test.modifier)} against {test.score} {test.value}"]

    def understood(self, table: Table) -> list[str | None]:
        modifier = self.test.modifier
        way = f"{signed(modifier)} on the dice makes it {'harder' if modifier > 0 else 'easier'}"
        return [
            self.who.shown(table, self.feat, self.test.score),
            self.who.shown(table, way) if modifier else None,
            "one cure a scene" if self.patient else None,
            str(self.penalty) if self.penalty else None,
        ]
