from itertools import product

import pytest

from rules import GivenDice, RuleError, tails
from rules.tails import Grade


@pytest.mark.parametrize(
    ("face", "grade"),
    [
        (1, Grade.BAD_LUCK),
        (3, Grade.FAILURE),
        (4, Grade.SUCCESS),
        (7, Grade.SUCCESS),
        (8, Grade.AMAZING_SUCCESS),
    ],
)
def test_the_coconut(face, grade):
    assert tails.take_test(tails.Test((8,), 4), GivenDice([face])).grade is grade


def test_the_better_of_two_dice_counts():
    rolls = product(range(1, 7), range(1, 9))
    grades = [tails.take_test(tails.Test((6, 8), 4), GivenDice(faces)).grade for faces in rolls]
    assert grades.count(Grade.SUCCESS) + grades.count(Grade.AMAZING_SUCCESS) == 48 - 3 * 3
    assert grades.count(Grade.BAD_LUCK) == 1


@pytest.mark.parametrize(("dice", "difficulty"), [((), 4), ((7,), 4), ((8,), 1), ((8,), 21)])
def test_what_is_not_a_test(dice, difficulty):
    with pytest.raises(RuleError):
        tails.Test(dice, difficulty)
