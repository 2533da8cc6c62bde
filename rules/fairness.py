"""Whether counted faces look like a fair die's.

>>> tally = Tally(6, {1: 5, 2: 8, 3: 9, 4: 8, 5: 10, 6: 20})
>>> round(tally.unevenness(), 3)
0.02
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import erfc, exp, lgamma, log, sqrt

__all__ = ["FEWEST_ROLLS", "Tally", "lean"]

FEWEST_ROLLS = 30
_MOST_BANDS = 20
# Pearson's test is trusted where every count is expected to reach this.
_EXPECTED = 5


@dataclass(frozen=True)
class Tally:
    sides: int
    faces: Mapping[int, int]
    """How often each came up."""

    @property
    def rolls(self) -> int:
        return sum(self.faces.values())

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(face * times for face, times in self.faces.items()), self.rolls)

    def bands(self, most: int = _MOST_BANDS) -> dict[range, int]:
        """The counts, with neighbouring faces put together if there are more than `most`."""
        many = min(self.sides, most)
        counts = Counter[int]()
        for face, times in self.faces.items():
            counts[(face - 1) * many // self.sides] += times
        starts = [1 - (-band * self.sides // many) for band in range(many + 1)]
        return {range(starts[band], starts[band + 1]): counts[band] for band in range(many)}

    def unevenness(self) -> float | None:
        """How often a fair die is at least this uneven, by Pearson's chi-squared test.

        None if there are too few rolls to say.
        """
        if self.rolls < FEWEST_ROLLS or self.sides < 2:
            return None
        narrowest = -(-_EXPECTED * self.sides // self.rolls)
        bands = self.bands(min(_MOST_BANDS, self.sides // narrowest))
        expected = {band: self.rolls * len(band) / self.sides for band in bands}
        statistic = sum((bands[band] - fair) ** 2 / fair for band, fair in expected.items())
        return _chi_squared_tail(statistic, len(bands) - 1)


def lean(tallies: Sequence[Tally]) -> tuple[float, float] | None:
    """How many standard errors high the dice ran together, and how often fair ones lean as far."""
    dice = [each for each in tallies if each.sides > 1]
    rolls = sum(each.rolls for each in dice)
    if rolls < FEWEST_ROLLS:
        return None
    errors = sum(
        each.rolls * (each.mean - (each.sides + 1) / 2) / sqrt((each.sides**2 - 1) / 12)
        for each in dice
    ) / sqrt(rolls)
    return errors, erfc(abs(errors) / sqrt(2))


def _chi_squared_tail(statistic: float, freedom: int) -> float:
    """With whole degrees of freedom, the incomplete gamma function is a finite sum."""
    if not statistic:
        return 1.0
    half = statistic / 2
    powers = (twice / 2 for twice in range(freedom % 2, freedom, 2))
    tail = sum(exp(power * log(half) - half - lgamma(power + 1)) for power in powers)
    return min(1.0, tail + freedom % 2 * erfc(sqrt(half)))
