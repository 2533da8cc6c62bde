"""One of a file's rolls with its numbers: throwing it, and reading the dice."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from rules.custom.formulas import (
    EVERY_POOL,
    FACE,
    DiceTerm,
    Formula,
    Known,
    Leaf,
    Tally,
    bind,
    leaves,
    value_of,
)
from rules.custom.ruleset import TARGET, THEIRS, Outcome, RollRule
from rules.dice import Dice
from rules.errors import RuleError
from rules.notation import Pool, Roll, evaluate, parse

MOST_DICE = 100
MOST_SIDES = 1_000

Die = tuple[int, ...]
"""One face, or all that a compounding die added up."""
Faces = Sequence[Sequence[Die]]
"""The dice of each pool."""


def pool_of(term: DiceTerm, known: Known) -> Pool:
    """A number of dice below 1 is none at all, and no more are kept than are rolled."""
    count = max(0, value_of(term.count, known))
    parts = (one if isinstance(one, str) else value_of(one.inner, known) for one in term.notation)
    pool = _parsed("".join(map(str, parts)))
    keep = pool.keep and replace(pool.keep, number=min(pool.keep.number, count))
    return replace(pool, count=count, keep=keep)


@lru_cache(maxsize=256)
def _parsed(notation: str) -> Pool:
    roll = parse(f"{MOST_DICE}d{notation}")
    if not isinstance(pool := roll.expression, Pool) or roll.target:
        raise RuleError(f"I can't read d{notation} as dice.")
    if pool.sides > MOST_SIDES:
        raise RuleError(f"A game's dice have at most {MOST_SIDES:,} sides.")
    return pool


def pools_in(formula: Formula, known: Known) -> dict[DiceTerm, Pool]:
    terms = (leaf for leaf in leaves(bind(formula, known)) if isinstance(leaf, DiceTerm))
    pools = {term: pool_of(term, known) for term in terms if term not in known}
    if sum(pool.count for pool in pools.values()) > MOST_DICE:
        raise RuleError(f"A game's roll has at most {MOST_DICE} dice.")
    return pools


def _thrown(pool: Pool, dice: Dice) -> list[Die]:
    (result,) = evaluate(Roll(replace(pool, keep=None)), dice)
    return [die.faces for die in result.dice[0]]


def kept(pool: Pool, dice: Sequence[Die]) -> list[int]:
    """The places of the dice that count."""
    if not pool.keep:
        return [*range(len(dice))]
    order = sorted(range(len(dice)), key=lambda at: sum(dice[at]), reverse=pool.keep.favours_high)
    return order[: pool.keep.kept_of(len(dice))]


def _values(pool: Pool, dice: Sequence[Die]) -> list[int]:
    return [sum(dice[at]) for at in kept(pool, dice)]


def rolled(formula: Formula, known: Known, dice: Dice) -> int:
    """A formula's value, rolling any dice that are its own."""
    totals: dict[Leaf, int] = {
        term: sum(map(pool.worth, _values(pool, _thrown(pool, dice))))
        for term, pool in pools_in(formula, known).items()
    }
    return value_of(formula, {**known, **totals})


@dataclass(frozen=True)
class Attempt:
    """A roll, and the numbers that it was asked for with."""

    rule: RollRule
    numbers: Known

    @cached_property
    def pools(self) -> dict[DiceTerm, Pool]:
        return pools_in(self.rule.dice, self.numbers)

    def throw(self, dice: Dice) -> Faces:
        return [_thrown(pool, dice) for pool in self.pools.values()]

    def against(self, theirs: int) -> "Attempt":
        """The same, with the target that an opponent's total sets."""
        target = value_of(self.rule.opposed or THEIRS, {THEIRS: theirs})
        return replace(self, numbers={**self.numbers, TARGET: target})

    def boosted(self) -> "Attempt | None":
        """With one more of the word that may be raised after a roll, if the dice stay the same."""
        word = self.rule.boost
        if not (word and word.allowed and self.numbers[word.key] + 1 in word.allowed):
            return None
        raised = replace(self, numbers={**self.numbers, word.key: self.numbers[word.key] + 1})
        return raised if raised.pools == self.pools else None

    def selects(self, tally: Tally, term: DiceTerm, value: int) -> bool:
        in_pool = tally.pool in (EVERY_POOL, term.label)
        return in_pool and bool(value_of(tally.condition, {**self.numbers, FACE: value}))

    def known(self, faces: Faces, *formulas: Formula) -> Known:
        """The numbers, and all that the formulas ask about the dice."""
        pools = zip(self.pools.items(), faces, strict=True)
        values = {term: _values(pool, dice) for (term, pool), dice in pools}
        known = dict(self.numbers)
        for term, pool in self.pools.items():
            known[term] = sum(map(pool.worth, values[term]))
        for tally in {leaf for one in formulas for leaf in leaves(one) if isinstance(leaf, Tally)}:
            chosen = [v for term in values for v in values[term] if self.selects(tally, term, v)]
            known[tally] = _tallied(tally.kind, chosen)
        return known

    def value(self, formula: Formula, faces: Faces) -> int:
        return value_of(formula, self.known(faces, formula))

    @property
    def is_judged(self) -> bool:
        """Whether it has outcomes, and any target that they need."""
        return bool(self.rule.outcomes) and (
            TARGET in self.numbers or TARGET not in self.rule.takes
        )

    def outcome(self, faces: Faces) -> Outcome | None:
        """None if none fits, or if that turns on a target which was not given."""
        conditions = [outcome.when for outcome in self.rule.outcomes]
        place = first_met(conditions, self.known(faces, *conditions))
        return None if place is None else self.rule.outcomes[place]

    def to_reroll(self, faces: Faces) -> list[tuple[int, int]]:
        """The pool and place of each die that a re-roll would take, if it is allowed."""
        reroll = self.rule.reroll
        # With no target to judge by, it is for the player to say whether they need it.
        if reroll is None or bind(reroll.when, self.known(faces, reroll.when)) == 0:
            return []
        chosen = sorted(
            (sum(die), pool, at)
            for pool, term in enumerate(self.pools)
            for at, die in enumerate(faces[pool])
            if any(self.selects(which, term, sum(die)) for which in reroll.which)
        )
        return [(pool, at) for _, pool, at in chosen[: reroll.most]]

    def rerolled(self, faces: Faces, dice: Dice) -> Faces:
        again = self.to_reroll(faces)

        def afresh(place: int, pool: Pool) -> Iterator[Die]:
            for at, die in enumerate(faces[place]):
                yield from _thrown(replace(pool, count=1), dice) if (place, at) in again else [die]

        return [[*afresh(place, pool)] for place, pool in enumerate(self.pools.values())]

    def standing(self, faces: Faces) -> tuple[int, int]:
        """Higher is better: by its outcome, and then by its total."""
        outcome = self.outcome(faces)
        return self.rule.rank(outcome) if outcome else 0, self.value(self.rule.total, faces)


def first_met(conditions: Iterable[Formula], known: Known) -> int | None:
    for place, condition in enumerate(conditions):
        if met := bind(condition, known):
            return place if isinstance(met, int) else None
    return None


def _tallied(kind: str, values: Sequence[int]) -> int:
    if kind in ("highest", "lowest"):
        return (max if kind == "highest" else min)(values, default=0)
    return len(values) if kind == "count" else sum(values)
