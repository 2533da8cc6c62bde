"""Tests that involve several characters."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from rules.errors import RuleError
from rules.prismatic.tests import Grade, Mechanic, Outcome, Test

T = TypeVar("T")

Standing = tuple[int, int]
OUT: Standing = (0, 0)


def working_together(characters: Sequence[T], suited: Callable[[T], int]) -> list[T]:
    """Who Tests when one success is enough: the two best suited. The better result counts."""
    return sorted(characters, key=suited, reverse=True)[:2]


def in_concert(characters: Sequence[T], suited: Callable[[T], int]) -> list[T]:
    """Who Tests when all must succeed: the best and the worst suited. The worse result counts."""
    ranked = sorted(characters, key=suited, reverse=True)
    return ranked[:1] + ranked[1:][-1:]


def standing(test: Test, roll: int, grade: Grade) -> Standing:
    """A roll's place in a contest. Higher is better, and every failure is `OUT`."""
    if not grade.succeeds:
        return OUT
    # On a d20 the roll alone would put a Stumble above a Triumph.
    return (grade if test.mechanic is Mechanic.D20 else 0, roll)


def check_contest(tests: Sequence[Test]) -> None:
    if len(tests) < 2:
        raise RuleError("A contest needs at least two sides.")
    if len({test.mechanic for test in tests}) > 1:
        raise RuleError("Every side of a contest uses the same mechanic.")


def contest_winner(outcomes: Sequence[Outcome]) -> int | None:
    """The winner's index, or None for a draw: a tie for the lead, or no success at all."""
    check_contest([each.test for each in outcomes])
    standings = [standing(each.test, each.roll, each.grade) for each in outcomes]
    best = max(standings)
    return standings.index(best) if standings.count(best) == 1 else None
