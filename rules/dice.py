"""Where faces come from."""

from collections.abc import Iterable
from random import Random
from typing import Protocol

from rules.errors import RuleError


class Dice(Protocol):
    """Anything that can roll one die."""

    def roll(self, sides: int, /) -> int:
        """A face from 1 to `sides`."""


class RandomDice:
    """Dice drawn from a generator, such as `random.SystemRandom()`."""

    def __init__(self, generator: Random) -> None:
        self._generator = generator

    def roll(self, sides: int, /) -> int:
        return self._generator.randrange(sides) + 1


class GivenDice:
    """Faces that were rolled elsewhere, used in order.

    >>> dice = GivenDice([3, 6])
    >>> dice.roll(8), dice.roll(6)
    (3, 6)
    """

    def __init__(self, faces: Iterable[int]) -> None:
        self._faces = tuple(faces)
        self._used = 0

    def roll(self, sides: int, /) -> int:
        if self._used == len(self._faces):
            raise RuleError(f"Too few dice were given: a d{sides} is still to roll.")
        face = self._faces[self._used]
        if not 1 <= face <= sides:
            raise RuleError(f"A d{sides} cannot show {face}.")
        self._used += 1
        return face

    def finish(self) -> None:
        """Refuse faces that were left over."""
        if self._used < len(self._faces):
            raise RuleError(
                f"Too many dice were given: this rolls {self._used}, not {len(self._faces)}."
            )
