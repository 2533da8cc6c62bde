"""Tests: the best die against a Difficulty."""

from dataclasses import dataclass
from enum import StrEnum

from rules.dice import Dice
from rules.errors import RuleError
from rules.tails.ladder import check_die

DIFFICULTIES = range(2, 21)


class Grade(StrEnum):
    BAD_LUCK = "Bad Luck"
    FAILURE = "Failure"
    SUCCESS = "Success"
    AMAZING_SUCCESS = "Amazing Success"


@dataclass(frozen=True)
class Test:
    """The sizes of the dice to roll. With no Difficulty, the GM judges the result."""

    dice: tuple[int, ...]
    difficulty: int | None = None

    def __post_init__(self) -> None:
        if not self.dice:
            raise RuleError("A test needs a die.")
        for sides in self.dice:
            check_die(sides)
        if self.difficulty is not None and self.difficulty not in DIFFICULTIES:
            raise RuleError("A Difficulty runs from 2 to 20.")


@dataclass(frozen=True)
class Outcome:
    test: Test
    faces: tuple[int, ...]

    @property
    def result(self) -> int:
        return max(self.faces)

    @property
    def grade(self) -> Grade | None:
        return grade(self.result, self.test.difficulty)


def grade(result: int, difficulty: int | None) -> Grade | None:
    if result == 1:
        return Grade.BAD_LUCK
    if difficulty is None:
        return None
    if result >= 2 * difficulty:
        return Grade.AMAZING_SUCCESS
    return Grade.SUCCESS if result >= difficulty else Grade.FAILURE


def take_test(test: Test, dice: Dice) -> Outcome:
    return Outcome(test, tuple(dice.roll(sides) for sides in test.dice))
