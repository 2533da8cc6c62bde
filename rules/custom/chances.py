"""Exact chances, found by following only what the formulas ask about the dice."""

import operator
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache, reduce
from math import inf
from typing import Any, TypeVar

from rules.custom.formulas import (
    EVERY_POOL,
    DiceTerm,
    Formula,
    Known,
    Leaf,
    Tally,
    bind,
    leaves,
    size_of,
    value_of,
)
from rules.custom.rolling import Attempt, first_met
from rules.dice import Dice
from rules.notation import Pool, Roll, totals
from rules.odds import Budget, Distribution, OverBudget, estimate

T = TypeVar("T", bound=Hashable)
State = tuple[Any, ...]
"""A figure for each thing that is asked, so far."""

# How two lots of dice come together, and the figure for none.
_SUMMED = (operator.add, 0)
_JOINS: dict[str, tuple[Callable[[Any, Any], Any], float]] = {
    "highest": (max, -inf),
    "lowest": (min, inf),
}


def outcome_chances(attempt: Attempt, budget: Budget | None = None) -> Distribution[int | None]:
    """By place among the roll's outcomes. None is for results that have none."""
    conditions = _conditions(attempt)
    return _chances(attempt, conditions, lambda known: first_met(conditions, known), budget)


def opposed_chances(attempt: Attempt, theirs: Attempt, budget: Budget) -> Distribution[int | None]:
    """Like `outcome_chances`, where the total of an opponent's roll sets the target."""
    totals = total_chances(theirs, budget.part(1 / 4))
    chances, runs = defaultdict[int | None, Fraction](Fraction), totals.runs
    for at, (total, chance) in enumerate(totals.chances().items()):
        share = budget.part(1 / (len(totals.weights) - at))
        found = outcome_chances(attempt.against(total), share)
        runs = min(filter(None, (runs, found.runs)), default=None)
        for place in found:
            chances[place] += chance * found[place]
    return replace(Distribution.of(chances), runs=runs)


def total_chances(attempt: Attempt, budget: Budget | None = None) -> Distribution[int]:
    total = bind(attempt.rule.total, attempt.numbers)
    return _chances(attempt, [total], lambda known: value_of(total, known), budget)


def totals_without_outcome(attempt: Attempt, budget: Budget | None = None) -> list[int]:
    total, conditions = attempt.rule.total, _conditions(attempt)

    def unmet(known: Known) -> int | None:
        return value_of(total, known) if first_met(conditions, known) is None else None

    found = _chances(attempt, [total, *conditions], unmet, budget)
    return sorted(one for one in found if one is not None)


def _conditions(attempt: Attempt) -> list[Formula]:
    return [bind(outcome.when, attempt.numbers) for outcome in attempt.rule.outcomes]


def _chances(
    attempt: Attempt, formulas: Sequence[Formula], read: Callable[[Known], T], budget: Budget | None
) -> Distribution[T]:
    budget = budget or Budget()
    live = (leaf for formula in formulas for leaf in leaves(bind(formula, attempt.numbers)))
    asked = [*dict.fromkeys(leaf for leaf in live if not isinstance(leaf, str))]
    work = sum(map(size_of, formulas))

    def exact(part: Budget) -> Distribution[T]:
        def answer(state: State) -> T:
            part.spend(work)
            figures = (0 if abs(figure) == inf else figure for figure in state)
            return read({**attempt.numbers, **dict[Leaf, int](zip(asked, figures, strict=True))})

        return _Follower(attempt, asked, part).states().map(answer)

    def trial(dice: Dice) -> T:
        faces = attempt.throw(dice)
        budget.spend(work + sum(map(len, faces)) * len(asked))
        return read(attempt.known(faces, *formulas))

    return estimate(exact, trial, budget)


class _Follower:
    def __init__(self, attempt: Attempt, asked: Sequence[DiceTerm | Tally], budget: Budget) -> None:
        self._attempt, self._asked, self._budget = attempt, asked, budget
        ways = [
            _JOINS.get(one.kind, _SUMMED) if isinstance(one, Tally) else _SUMMED for one in asked
        ]
        self._joins = [join for join, _ in ways]
        self._none: State = tuple(none for _, none in ways)

    def states(self) -> Distribution[State]:
        pools = self._attempt.pools.items()
        return self._together([self._of_pool(term, pool) for term, pool in pools if pool.count])

    def _join(self, ours: State, theirs: State) -> State:
        return tuple(map(operator.call, self._joins, ours, theirs))

    def _together(self, parts: Sequence[Distribution[State]]) -> Distribution[State]:
        states = Distribution({self._none: 1})
        for part in parts:
            self._budget.spend(len(states.weights) * len(part.weights))
            states = states.combine(part, self._join, self._budget)
        return states

    def _totals(self, pool: Pool) -> Distribution[int]:
        found = totals(Roll(pool), self._budget.part(1 / 4))
        if found.runs:
            raise OverBudget
        return found

    def _of_pool(self, term: DiceTerm, pool: Pool) -> Distribution[State]:
        def with_total(total: int) -> State:
            pairs = zip(self._asked, self._none, strict=True)
            return tuple(total if one is term else none for one, none in pairs)

        @cache
        def of_die(value: int) -> State:
            return tuple(
                (1 if one.kind == "count" else value)
                if isinstance(one, Tally) and self._attempt.selects(one, term, value)
                else figure
                for one, figure in zip(self._asked, with_total(pool.worth(value)), strict=True)
            )

        keep, tallies = pool.keep, (one for one in self._asked if isinstance(one, Tally))
        keeps = keep.kept_of(pool.count) if keep else pool.count
        if keeps and not any(tally.pool in (EVERY_POOL, term.label) for tally in tallies):
            return self._totals(pool).map(with_total)
        if pool.explode and not pool.compound:
            raise OverBudget  # The number of dice is open, which only a total can follow.
        die = self._totals(replace(pool, count=1, keep=None, success=None, failure=None))
        if keep is None:
            return self._together([die.map(of_die)] * pool.count)

        def best(hand: tuple[int, ...], value: int) -> tuple[int, ...]:
            return tuple(sorted((*hand, value), reverse=keep.favours_high)[:keeps])

        hands = Distribution[tuple[int, ...]]({(): 1})
        for _ in range(pool.count):
            hands = hands.combine(die, best, self._budget)
        return hands.map(lambda hand: reduce(self._join, map(of_die, hand), self._none))
