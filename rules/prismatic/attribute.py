"""An Attribute: both what a Test is rolled under, and something to spend."""

from dataclasses import dataclass

from rules.errors import RuleError

MAXIMUMS = range(1, 100)


@dataclass(frozen=True)
class Attribute:
    maximum: int
    remainder: int

    def __post_init__(self) -> None:
        if self.maximum not in MAXIMUMS:
            raise RuleError(f"An Attribute's Maximum runs from {MAXIMUMS[0]} to {MAXIMUMS[-1]}.")
        if not 0 <= self.remainder <= self.maximum:
            raise RuleError(
                f"A Remainder runs from 0 to its Maximum, which here is {self.maximum}. "
                "The Remainder is written first."
            )

    def spend(self, points: int) -> "Attribute":
        if points < 0:
            raise RuleError("Spending cannot raise a Remainder.")
        if points > self.remainder:
            raise RuleError(
                f"You cannot spend more than the Remainder: {points} is more than {self.remainder}."
            )
        return Attribute(self.maximum, self.remainder - points)

    def __str__(self) -> str:
        return f"{self.remainder}/{self.maximum}"
