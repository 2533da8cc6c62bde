"""Tests: the best die against a Difficulty."""

from dataclasses import dataclass, replace
from enum import StrEnum

from rules.dice import Dice
from rules.errors import RuleError
from rules.tails.pools import Pool, Remedy, Roll, check_pool, roll_pool

DIFFICULTIES = range(2, 21)
_BY_TN = {7: 2, 9: 3, 11: 4, 13: 5, 15: 6, 17: 8, 19: 10, 21: 12}


class Grade(StrEnum):
    """How a test went, from best to worst."""

    AMAZING_SUCCESS = "Amazing Success"
    SUCCESS = "Success"
    FAILURE = "Failure"
    BAD_LUCK = "Bad Luck"

    @property
    def passes(self) -> bool:
        return self in (Grade.AMAZING_SUCCESS, Grade.SUCCESS)


@dataclass(frozen=True)
class Test:
    """With no Difficulty, the GM judges the result."""

    dice: Pool
    difficulty: int | None = None

    def __post_init__(self) -> None:
        check_pool(self.dice)
        if self.difficulty is not None and self.difficulty not in DIFFICULTIES:
            raise RuleError("A Difficulty runs from 2 to 20.")

    @property
    def impossible(self) -> bool:
        """No die can reach the Difficulty, save by the Exploding Hoof."""
        return (self.difficulty or 0) > max(die.sides for die in self.dice)


@dataclass(frozen=True)
class Outcome:
    """A test that has been rolled. With no Difficulty it has no grade, unless it is Bad Luck."""

    roll: Roll
    difficulty: int | None = None
    bought: bool = False
    """It was passed outright, for three Tokens."""

    @property
    def result(self) -> int:
        return self.roll.result

    @property
    def grade(self) -> Grade | None:
        return Grade.SUCCESS if self.bought else grade(self.result, self.difficulty)

    @property
    def passed(self) -> bool | None:
        return None if self.grade is None else self.grade.passes

    @property
    def stunt_points(self) -> int:
        """Where this kind of test has stunts at all."""
        return self.roll.doubles if self.passed and not self.bought else 0

    def amended(self, remedy: Remedy, dice: Dice) -> "Outcome":
        if self.bought:
            raise RuleError("Three Tokens have already settled this.")
        if remedy is not Remedy.SUCCEED:
            return replace(self, roll=self.roll.rerolled(remedy, dice))
        if self.passed:
            raise RuleError("That test is already passed.")
        return replace(self, bought=True)


def grade(result: int, difficulty: int | None) -> Grade | None:
    if result == 1:
        return Grade.BAD_LUCK
    if difficulty is None:
        return None
    if result >= 2 * difficulty:
        return Grade.AMAZING_SUCCESS
    return Grade.SUCCESS if result >= difficulty else Grade.FAILURE


def take_test(test: Test, dice: Dice) -> Outcome:
    """Roll the dice in order, and then again any downgraded D4 that would pass."""
    roll = roll_pool(test.dice, dice)
    if test.difficulty:
        roll = roll.hindered(test.difficulty, dice)
    return Outcome(roll, test.difficulty)


def helped(difficulty: int, by: int) -> int:
    """The Difficulty for ponies acting together: normally one less for each helper."""
    return max(difficulty - by, DIFFICULTIES[0])


def difficulty_of_tn(tn: int) -> int:
    """By the chart's TN column. A TN between two rows takes the harder."""
    if tn > max(_BY_TN):
        raise RuleError(f"The chart's TNs end at {max(_BY_TN)}.")
    return _BY_TN[min(listed for listed in _BY_TN if listed >= tn)]
