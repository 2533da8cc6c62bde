from collections import Counter
from math import sqrt
from random import Random

import pytest

from rules.fairness import Tally, _chi_squared_tail, lean


def test_the_tail_matches_published_critical_values():
    at_5_and_1_percent = {
        1: (3.841, 6.635),
        2: (5.991, 9.210),
        5: (11.070, 15.086),
        10: (18.307, 23.209),
        19: (30.144, 36.191),
    }
    for freedom, values in at_5_and_1_percent.items():
        tails = [_chi_squared_tail(value, freedom) for value in values]
        assert tails == pytest.approx([0.05, 0.01], abs=1e-4)


def test_fair_dice_are_doubted_about_as_often_as_the_test_says():
    random = Random(1)
    for sides, rolls in ((6, 60), (20, 35), (100, 150), (7, 31)):
        tallies = [
            Tally(sides, Counter(random.choices(range(1, sides + 1), k=rolls))) for _ in range(600)
        ]
        assert 12 < sum(each.unevenness() < 0.05 for each in tallies) < 48
        assert 12 < sum(lean([each])[1] < 0.05 for each in tallies) < 48


def test_every_face_falls_in_its_own_band():
    for sides in (2, 6, 7, 33, 100):
        tally = Tally(sides, dict.fromkeys(range(1, sides + 1), 1))
        for most in (2, 6, 20):
            bands = tally.bands(most)
            assert [face for band in bands for face in band] == [*range(1, sides + 1)]
            assert all(len(band) == times for band, times in bands.items())


def test_lean_is_in_standard_errors_and_needs_enough_rolls():
    assert lean([Tally(6, {3: 100})])[0] == pytest.approx(-0.5 / sqrt(35 / 12 / 100))
    assert lean([Tally(6, {1: 29}), Tally(1, {1: 500})]) is None
    assert Tally(6, {1: 29}).unevenness() is None
