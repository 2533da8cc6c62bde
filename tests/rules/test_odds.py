from fractions import Fraction
from itertools import count

import pytest

from rules.odds import Budget, Distribution, OverBudget, estimate, margin, replay, simulate


def two_d6(dice):
    return dice.roll(6) + dice.roll(6)


def test_replay_weighs_rolls_that_depend_on_earlier_ones():
    def d4_then_d6(dice):
        return dice.roll(6) if (first := dice.roll(4)) == 4 else first

    found = replay(d4_then_d6)
    assert found.chances() == {
        face: Fraction(1, 24) + (Fraction(1, 4) if face < 4 else 0) for face in range(1, 7)
    }
    assert replay(lambda dice: "no dice").chances() == {"no dice": 1}


def test_distributions_combine_exactly():
    d6 = Distribution.die(6)
    total = d6.combine(d6, int.__add__)
    assert (total[7], total[13], total.mean(int)) == (Fraction(1, 6), 0, 7)
    assert total.map(lambda each: each >= 10)[True] == Fraction(6, 36)
    chances = {"a": Fraction(1, 4), "b": Fraction(1, 6), "c": Fraction(7, 12)}
    assert Distribution.of(chances | {"never": Fraction(0)}).chances() == chances


def test_a_budget_runs_out_of_steps_or_of_time():
    def many(dice):
        return sum(dice.roll(6) for _ in range(20))

    with pytest.raises(OverBudget):
        replay(many, Budget(10_000))
    ticks = count()
    with pytest.raises(OverBudget):
        replay(many, Budget(10**12, clock=ticks.__next__, until=5))
    assert next(ticks) == 7


def test_what_is_too_dear_to_find_exactly_is_simulated_within_its_margin():
    def too_dear(budget):
        budget.spend(10**9)

    found = estimate(too_dear, two_d6)
    assert found.runs == found.total == 10_000
    assert abs(found.chance(lambda total: total >= 7) - Fraction(21, 36)) < margin(found.runs)
    assert estimate(lambda budget: replay(two_d6, budget), two_d6).runs is None


def test_too_few_trials_are_no_answer_and_an_endless_rule_is_stopped():
    def endless(dice):
        while dice.roll(6):
            pass

    for rule in (two_d6, endless):
        with pytest.raises(OverBudget):
            simulate(rule, Budget(500))
