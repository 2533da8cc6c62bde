"""A pool of d6s, and what its results are worth."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.dice import Dice


def successes(result: int) -> int:
    for least, worth in ((9, 3), (7, 2), (5, 1), (2, 0), (0, -1)):
        if result >= least:
            return worth
    return -2


@dataclass(frozen=True)
class Pool:
    auto: tuple[int, ...]
    rolled: tuple[int, ...]

    @property
    def results(self) -> tuple[int, ...]:
        return self.auto + self.rolled

    @property
    def net(self) -> int:
        return sum(map(successes, self.results))

    @property
    def disaster(self) -> bool:
        return self.net < 0


def roll_pool(size: int, dice: Dice, auto: Sequence[int] = ()) -> Pool:
    """Auto Results take the place of dice; the rest are rolled."""
    return Pool(tuple(auto), tuple(dice.roll(6) for _ in range(size - len(auto))))


def share_evenly(stress: int, room: Sequence[int]) -> tuple[int, ...]:
    """Deal Stress out a point at a time, to nobody past the room that they have left."""
    shares = [0] * len(room)
    for _ in range(min(stress, sum(room))):
        able = (pc for pc, most in enumerate(room) if shares[pc] < most)
        shares[min(able, key=lambda pc: (shares[pc], -room[pc]))] += 1
    return tuple(shares)
