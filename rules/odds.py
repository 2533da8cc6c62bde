"""Exact chances, worked out under a budget.

`replay` turns any rule that takes dice into a `Distribution`. Where that is too much work for its
`Budget`, `estimate` falls back on `simulate`, whose error is `margin`.

>>> best = replay(lambda dice: max(dice.roll(8), dice.roll(6)))
>>> best.chance(lambda face: face >= 4)
Fraction(13, 16)
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from math import inf, lcm, prod, sqrt
from random import Random
from typing import Generic, TypeVar

from rules.dice import Dice
from rules.errors import RuleError

__all__ = ["Budget", "Distribution", "OverBudget", "estimate", "margin", "replay", "simulate"]

T = TypeVar("T", bound=Hashable)
U = TypeVar("U", bound=Hashable)
V = TypeVar("V", bound=Hashable)

MOST_RUNS = 10_000
FEWEST_RUNS = 200
_STEPS_BETWEEN_GLANCES = 50


class OverBudget(RuleError):
    def __init__(self) -> None:
        super().__init__("Those odds are too much work to find in a moment. Try a smaller roll.")


class Budget:
    """How much work a question may take. A step is one pass of an inner loop: a microsecond or so.

    With a `clock` it also runs out when that reads `until`, whatever the steps have cost.
    """

    def __init__(
        self, steps: float = 3_000_000, clock: Callable[[], float] = float, until: float = inf
    ) -> None:
        self.left = steps
        self._clock = clock
        self._until = until
        self._glance_at = steps

    def spend(self, steps: int = 1) -> None:
        """Call it before doing the work, so that a huge piece is refused unstarted."""
        if steps > self.left:
            raise OverBudget
        self.left -= steps
        if self.left <= self._glance_at:
            if self._clock() > self._until:
                raise OverBudget
            self._glance_at = self.left - _STEPS_BETWEEN_GLANCES

    def part(self, share: float) -> "Budget":
        """Set aside a share of what is left, for an attempt that may fail."""
        steps, now = self.left * share, self._clock()
        self.left = self.left * (1 - share)
        return Budget(steps, self._clock, now + (self._until - now) * share)


@dataclass(frozen=True, eq=False)
class Distribution(Generic[T]):
    """Outcomes with whole-number weights, which are far quicker to add up than fractions."""

    weights: Mapping[T, int]
    runs: int | None = None
    """How many trials it was counted from. None if it is exact."""

    @staticmethod
    def of(chances: Mapping[U, Fraction]) -> "Distribution[U]":
        scale = lcm(*(chance.denominator for chance in chances.values()))
        return Distribution(
            {
                outcome: chance.numerator * (scale // chance.denominator)
                for outcome, chance in chances.items()
                if chance
            }
        )

    @staticmethod
    def die(sides: int) -> "Distribution[int]":
        return Distribution(dict.fromkeys(range(1, sides + 1), 1))

    @property
    def total(self) -> int:
        return sum(self.weights.values())

    def __getitem__(self, outcome: T) -> Fraction:
        return Fraction(self.weights.get(outcome, 0), self.total)

    def __iter__(self) -> Iterator[T]:
        return iter(self.weights)

    def chances(self) -> dict[T, Fraction]:
        total = self.total
        return {outcome: Fraction(weight, total) for outcome, weight in self.weights.items()}

    def chance(self, that: Callable[[T], object]) -> Fraction:
        return Fraction(sum(w for outcome, w in self.weights.items() if that(outcome)), self.total)

    def mean(self, of: Callable[[T], int | Fraction]) -> Fraction:
        return Fraction(sum(of(outcome) * w for outcome, w in self.weights.items()), self.total)

    def map(self, change: Callable[[T], U]) -> "Distribution[U]":
        weights: dict[U, int] = defaultdict(int)
        for outcome, weight in self.weights.items():
            weights[change(outcome)] += weight
        return Distribution(dict(weights), self.runs)

    def combine(
        self, other: "Distribution[U]", join: Callable[[T, U], V], budget: Budget | None = None
    ) -> "Distribution[V]":
        """What two independent rolls come to."""
        weights: dict[V, int] = defaultdict(int)
        budget = budget or Budget()
        for ours, weight in self.weights.items():
            budget.spend(len(other.weights))
            for theirs, by in other.weights.items():
                weights[join(ours, theirs)] += weight * by
        return Distribution(dict(weights), self.runs or other.runs)


class _Odometer:
    """Dice that show every sequence of faces in turn, even where a face decides what is rolled."""

    def __init__(self) -> None:
        self.faces: list[int] = []
        self.sides: list[int] = []
        self._at = 0

    def roll(self, sides: int, /) -> int:
        if self._at == len(self.faces):
            self.faces.append(1)
            self.sides.append(sides)
        self._at += 1
        return self.faces[self._at - 1]

    def advance(self) -> bool:
        self._at = 0
        while self.faces and self.faces[-1] == self.sides[-1]:
            del self.faces[-1], self.sides[-1]
        if self.faces:
            self.faces[-1] += 1
        return bool(self.faces)


def replay(rule: Callable[[Dice], T], budget: Budget | None = None) -> Distribution[T]:
    """Run a real rule over every face of its dice, so that odds and play cannot disagree.

    The rule must depend on nothing but the dice, and must come to an end whatever they show.
    """
    budget, dice = budget or Budget(), _Odometer()
    ways: dict[tuple[T, int], int] = defaultdict(int)
    while True:
        outcome = rule(dice)
        budget.spend(5 + len(dice.faces))
        ways[outcome, prod(dice.sides)] += 1
        if not dice.advance():
            break
    scale = lcm(*{out_of for _, out_of in ways})
    weights: dict[T, int] = defaultdict(int)
    for (outcome, out_of), times in ways.items():
        weights[outcome] += times * (scale // out_of)
    return Distribution(dict(weights))


class _Metered:
    """Seeded, so that a question always gets the same answer."""

    def __init__(self, budget: Budget) -> None:
        self._random = Random(0).random
        self._spend = budget.spend

    def roll(self, sides: int, /) -> int:
        self._spend(1)
        return int(self._random() * sides) + 1


def simulate(rule: Callable[[Dice], T], budget: Budget | None = None) -> Distribution[T]:
    """Play a rule out as often as the budget allows, and refuse if that is too seldom."""
    dice, counts = _Metered(budget := budget or Budget()), Counter[T]()
    with suppress(OverBudget):
        for _ in range(MOST_RUNS):
            budget.spend(5)
            counts[rule(dice)] += 1
    if counts.total() < FEWEST_RUNS:
        raise OverBudget
    return Distribution(dict(counts), counts.total())


def estimate(
    exact: Callable[[Budget], Distribution[T]],
    rule: Callable[[Dice], T],
    budget: Budget | None = None,
) -> Distribution[T]:
    """The exact answer if half of the budget finds it, and otherwise a simulation of the rule."""
    budget = budget or Budget()
    try:
        return exact(budget.part(1 / 2))
    except OverBudget:
        return simulate(rule, budget)


def margin(runs: int) -> float:
    """How far off a simulated chance may be, 19 times in 20. It is widest at evens, as here."""
    return 0.98 / sqrt(runs)
