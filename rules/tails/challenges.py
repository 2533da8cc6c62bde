"""Challenges: two sides roll, and the higher wins. The sides are numbered 0 and 1."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.dice import Dice
from rules.errors import RuleError
from rules.tails.pools import Pool, Remedy, Roll, roll_pool


@dataclass(frozen=True)
class Contest:
    """Each side has one roll, or one for each of a gang, of which the best counts."""

    sides: tuple[tuple[Roll, ...], tuple[Roll, ...]]
    bought: int | None = None
    """The side that won outright, for three Tokens."""

    def __post_init__(self) -> None:
        if not all(self.sides) or self.bought not in (None, 0, 1):
            raise RuleError("A challenge has two sides.")

    def score(self, side: int) -> int:
        rolled = max(roll.result for roll in self.sides[side])
        return max(rolled, self.score(1 - side) + 1) if self.bought == side else rolled

    @property
    def winner(self) -> int | None:
        """None for a draw."""
        first, second = self.score(0), self.score(1)
        return None if first == second else int(second > first)

    @property
    def amazing(self) -> bool:
        """The winner doubled the loser's score."""
        low, high = sorted((self.score(0), self.score(1)))
        return high >= 2 * low and self.bought is None

    def bad_luck(self, side: int) -> bool:
        return self.score(side) == 1

    def best(self, side: int) -> int:
        """Which of a side's rolls counts."""
        rolls = self.sides[side]
        return max(range(len(rolls)), key=lambda at: (rolls[at].result, rolls[at].doubles))

    @property
    def stunt_points(self) -> int:
        """The winner's, where this kind of challenge has stunts at all."""
        winner = self.winner
        if winner is None or self.bought is not None:
            return 0
        return self.sides[winner][self.best(winner)].doubles

    def amended(self, side: int, at: int, remedy: Remedy, dice: Dice) -> "Contest":
        if self.bought is not None:
            raise RuleError("Three Tokens have already settled this.")
        if remedy is not Remedy.SUCCEED:
            rolls = list(self.sides[side])
            rolls[at] = rolls[at].rerolled(remedy, dice)
            return self._with(side, rolls).hindered(dice)
        if self.winner == side:
            raise RuleError("That side has already won.")
        return replace(self, bought=side)

    def hindered(self, dice: Dice) -> "Contest":
        """With any downgraded D4 that would win rolled again, which may let the other's win."""
        winner = self.winner
        if winner is None:
            return self
        to_win = self.score(1 - winner) + 1
        after = self._with(winner, [roll.hindered(to_win, dice) for roll in self.sides[winner]])
        return self if after == self else after.hindered(dice)

    def _with(self, side: int, rolls: Sequence[Roll]) -> "Contest":
        ours, theirs = tuple(rolls), self.sides[1 - side]
        return Contest((theirs, ours) if side else (ours, theirs))


def challenge(first: Sequence[Pool], second: Sequence[Pool], dice: Dice) -> Contest:
    """Roll every pool of the first side, then every pool of the second."""
    ours = tuple(roll_pool(each, dice) for each in first)
    theirs = tuple(roll_pool(each, dice) for each in second)
    return Contest((ours, theirs)).hindered(dice)
