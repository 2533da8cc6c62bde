"""The three kinds of modifier. Each is Hindering or Beneficial to the pool that it lands on."""

from dataclasses import dataclass


@dataclass(frozen=True)
class AddDice:
    """`+2d6` grows the pool, and `-1d6` shrinks it."""

    count: int

    @property
    def hinders(self) -> bool:
        return self.count < 0

    def __str__(self) -> str:
        return f"{self.count:+}d6"


@dataclass(frozen=True)
class AutoResult:
    """`A6/1d` fixes dice at a result, unrolled. One that is no success is Hindering."""

    result: int
    dice: int = 1

    @property
    def hinders(self) -> bool:
        return self.result < 5

    def __str__(self) -> str:
        return f"A{self.result}/{self.dice}d"


@dataclass(frozen=True)
class Simple:
    """`+1/2d` shifts the results of different dice, once they are known."""

    shift: int
    dice: int = 1

    @property
    def hinders(self) -> bool:
        return self.shift < 0

    def __str__(self) -> str:
        return f"{self.shift:+}/{self.dice}d"


Modifier = AddDice | AutoResult | Simple
