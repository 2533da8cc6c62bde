"""Looking over a roll for what its author cannot have meant."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from rules.custom.chances import outcome_chances, total_chances, totals_without_outcome
from rules.custom.formulas import Known, bind, leaves
from rules.custom.rolling import Attempt
from rules.custom.ruleset import STAT, TARGET
from rules.errors import RuleError
from rules.odds import Budget, OverBudget

_STATS = (1, 3, 0, 6, -3, 12)
_DICE = (4, 12)
_MOST_TOTALS_NAMED = 5


def with_a_target(attempt: Attempt, budget: Budget) -> Attempt:
    """The same attempt or, if it lacks a target that it needs, one against its average total."""
    if TARGET in attempt.numbers or TARGET not in attempt.rule.takes:
        return attempt
    average = round(total_chances(attempt, budget.part(1 / 2)).mean(int))
    return replace(attempt, numbers={**attempt.numbers, TARGET: average})


def review(attempt: Attempt, budget: Budget) -> list[str]:
    """Warnings, found by trying the roll with these numbers and with others near them."""
    outcomes = attempt.rule.outcomes
    if not outcomes:
        return ["It has no outcomes, so it only shows its total."] * (not attempt.rule.harms)
    unseen, gap, tried = dict(enumerate(outcomes)), "", 0
    variants: list[Attempt] = []
    with suppress(OverBudget):
        variants = [*_variants(with_a_target(attempt, budget))]
        for at, variant in enumerate(variants):
            if not unseen and (gap or outcomes[-1].when == 1):
                break
            # The usual numbers matter most, and the others share what those leave.
            share = budget.part(1 / (len(variants) - at) if at else 1 / 3)
            # Some numbers make no sense in this game, or are too much work.
            with suppress(RuleError):
                found, tried = outcome_chances(variant, share), tried + 1
                unseen = {place: one for place, one in unseen.items() if not found[place]}
                gap = gap or (_gap(variant, share) if found[None] else "")
    if not tried:
        return ["It is too much work to check that each outcome can happen."]
    why = "never came up, with any numbers that I tried. The first that fits decides: move it up."
    # If most were too much work, an outcome may only have been missed.
    never = (f"{one.name} {why}" for one in unseen.values() if 2 * tried > len(variants))
    return [*filter(None, [gap]), *never]


def _gap(attempt: Attempt, budget: Budget) -> str:
    with suppress(OverBudget):
        totals = totals_without_outcome(attempt, budget)
        more = " and others" * (len(totals) > _MOST_TOTALS_NAMED)
        named = ", ".join(map(str, totals[:_MOST_TOTALS_NAMED]))
        return f"No outcome fits a total of {named}{more}. A range can be open, as in 3- and 6+."
    return "Some results have no outcome."


def _variants(attempt: Attempt) -> Iterator[Attempt]:
    """Each with one or two of its numbers changed, starting with none."""
    rule, usual = attempt.rule, attempt.numbers
    stats = (_DICE if rule.stat_is_die else _STATS) if STAT in rule.takes else ()
    named = {leaf for one in rule.outcomes for leaf in leaves(one.when) if leaf in usual}
    named |= rule.names & {*usual} if STAT not in rule.takes else set()
    changes: list[Known] = [{}]
    for word in rule.words:
        changes += ({word.key: value} for value in {1, (word.allowed or [1])[-1]})
    for name in sorted(map(str, named - {STAT, *(word.key for word in rule.words)})):
        changes += ({name: usual[name] + step} for step in (-10, -3, -1, 1, 3, 10))
    for stat in (usual.get(STAT, 0), *stats):
        for change in changes:
            numbers = {**usual, STAT: stat, **change}
            if rule.target is not None and TARGET not in rule.takes:
                target = bind(rule.target, numbers)
                numbers[TARGET] = target if isinstance(target, int) else 0
            yield Attempt(rule, numbers)
