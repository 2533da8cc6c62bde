from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest

from rules import GivenDice, RuleError, prismatic
from rules.prismatic import (
    Attribute,
    Grade,
    Mechanic,
    chances,
    contest_chances,
    contest_winner,
    in_concert,
    take_test,
    working_together,
)


def d20(remainder, maximum, advantage=0):
    return prismatic.Test(Attribute(maximum, remainder), advantage=advantage)


def d12(score, dc, advantage=0):
    return prismatic.Test(Attribute(score, score), Mechanic.D12, dc, advantage)


def classic(score, dc, advantage=0):
    return prismatic.Test(Attribute(score, score), Mechanic.CLASSIC, dc, advantage)


def rolled(test, *faces):
    return take_test(test, GivenDice(faces))


def every_roll(test):
    faces = range(1, test.mechanic.sides + 1)
    return [rolled(test, *each) for each in product(faces, repeat=test.dice)]


# Triumph, Success, Stumble, Failure, Fumble.
COUNTS = [
    (classic(8, 3), [1, 4, 2, 4, 1]),
    (classic(8, 3, +1), [23, 72, 24, 24, 1]),
    (classic(8, 3, -1), [1, 24, 24, 72, 23]),
    (d12(8, 3), [0, 5, 2, 5, 0]),
    (d12(8, 3, +1), [5, 92, 22, 20, 5]),
    (d12(8, 3, +2), [275, 1178, 150, 60, 65]),
    (d12(8, 3, -1), [5, 22, 22, 90, 5]),
    (d20(9, 14), [1, 7, 5, 6, 1]),
    (d20(9, 14, +1), [39, 217, 95, 48, 1]),
    (d20(9, 14, -1), [1, 63, 105, 192, 39]),
]


@pytest.mark.parametrize(("test", "counts"), COUNTS)
def test_every_combination_of_faces_gives_the_reference_counts(test, counts):
    seen = Counter(outcome.grade for outcome in every_roll(test))
    assert [seen[grade] for grade in reversed(Grade)] == counts
    assert list(chances(test).values()) == [Fraction(each, sum(counts)) for each in counts]


@pytest.mark.parametrize(
    ("test", "faces", "grade", "kept"),
    [
        (classic(5, 5), [5], "Triumph", 5),
        (classic(4, 6), [6], "Fumble", 6),
        (classic(4, 6), [4], "Triumph", 4),
        (classic(4, 6), [5], "Failure", 5),
        (classic(8, 0), [1], "Success", 1),
        (classic(8, 3, +1), [5, 5], "Success", 5),
        (d12(8, 3, +1), [2, 11], "Stumble", 2),
        (d12(8, 3, +1), [4, 7], "Success", 7),
        (d12(8, 3, -1), [4, 7], "Success", 4),
        (d12(8, 3, +2), [5, 9, 9], "Triumph", 5),
        (d12(8, 3, +2), [2, 2, 2], "Success", 2),
        (d12(4, 7, +1), [3, 3], "Success", 3),
        (d12(4, 7), [5], "Failure", 5),
        (d20(25, 25), [20], "Fumble", 20),
        (d20(0, 14), [1], "Triumph", 1),
        (d20(2, 14), [2], "Stumble", 2),
        (d20(9, 14, +1), [5, 5], "Success", 5),
        (d20(9, 14, +1), [1, 20], "Triumph", 1),
        (d20(9, 14, -1), [1, 20], "Fumble", 20),
    ],
)
def test_rulings_at_the_edges(test, faces, grade, kept):
    outcome = rolled(test, *faces)
    assert (str(outcome.grade), outcome.roll) == (grade, kept)


def test_only_a_failure_marks_and_never_in_the_classic_mechanic():
    assert [each.roll for each in every_roll(d20(9, 14)) if each.marks()] == [*range(14, 20)]
    assert [each.roll for each in every_roll(d12(8, 3)) if each.marks()] == [*range(8, 13)]
    assert rolled(d20(9, 14), 20).marks(fumbles_too=True)
    assert not any(each.marks(fumbles_too=True) for each in every_roll(classic(8, 3)))


@pytest.mark.parametrize(
    ("make", "rule"),
    [
        (lambda: Attribute(9, 14), "from 0 to its Maximum"),
        (lambda: Attribute(0, 0), "from 1 to 99"),
        (lambda: Attribute(14, 3).spend(4), "more than the Remainder"),
        (lambda: Attribute(14, 3).spend(-1), "cannot raise"),
        (lambda: prismatic.Test(Attribute(9, 9), dc=3), "no DC"),
        (lambda: classic(13, 3), "from 2 to 12"),
        (lambda: classic(8, 8), "from 0 to 7"),
        (lambda: d12(8, 13), "from 0 to 12"),
        (lambda: d20(9, 14, -10), "at most 9"),
        (lambda: contest_chances([d20(9, 14)]), "two sides"),
        (lambda: contest_chances([d20(9, 14), d12(8, 3)]), "same mechanic"),
    ],
)
def test_the_impossible_is_refused_with_its_rule(make, rule):
    with pytest.raises(RuleError, match=rule):
        make()


def test_who_rolls_for_a_group():
    assert working_together([9, 14, 6, 12], int) == [14, 12]
    assert in_concert([9, 14, 6, 12], int) == [14, 6]
    assert in_concert(["Ash", "Kit"], len) == ["Ash", "Kit"]
    assert working_together([9], int) == in_concert([9], int) == [9]


@pytest.mark.parametrize(
    ("test", "faces", "winner"),
    [
        (d12(8, 3), [4, 7, 11], 1),
        (d12(8, 3), [2, 8], 0),
        (d12(8, 3), [6, 6, 4], None),
        (d12(8, 3), [7, 6, 6], 0),
        (d12(8, 3), [8, 12], None),
        (classic(8, 3), [3, 2], 1),
        (d20(9, 14), [4, 8], 1),
        (d20(9, 14), [2, 13], 0),
        (d20(9, 14), [8, 1], 1),
        (d20(9, 14), [14, 20], None),
    ],
)
def test_a_contest_goes_to_the_highest_roll_that_succeeds(test, faces, winner):
    assert contest_winner([rolled(test, face) for face in faces]) == winner


def test_counted_chances_agree_with_rolling_every_face():
    tests = [
        make(score, dc, advantage)
        for make, score, dc, advantage in product((d12, classic), (2, 7, 12), (0, 2, 7), (-1, 1))
    ]
    tests += [d20(0, 1, 1), d20(2, 20, -1), d20(25, 25, 1), d20(9, 14, 2), d12(14, 5, 2)]
    tests += [d12(8, 3, -2), classic(8, 3, -2)]
    for test in tests:
        seen = Counter(outcome.grade for outcome in every_roll(test))
        assert chances(test) == {grade: Fraction(seen[grade], seen.total()) for grade in Grade}


def test_contest_chances_agree_with_rolling_every_face():
    for tests in (
        [d20(9, 14, +1), d20(0, 25)],
        [d12(8, 3), d12(10, 5), d12(4, 0)],
        [d12(8, 3, +1), d12(10, 5)],
        [d12(8, 3, -1), d12(10, 5)],
        [classic(8, 3, +1), classic(4, 6)],
    ):
        rolls = list(product(*map(every_roll, tests)))
        won = Counter(map(contest_winner, rolls))
        nobody = sum(not any(each.grade.succeeds for each in roll) for roll in rolls)
        odds = contest_chances(tests)
        assert [each * len(rolls) for each in odds.wins] == [won[at] for at in range(len(tests))]
        assert odds.nobody_succeeds * len(rolls) == nobody
        assert odds.tie * len(rolls) == won[None] - nobody


def test_d20_chances_agree_with_the_published_advantage_table():
    # In hundredths of a percent, to roll at least N: plain, at advantage, at disadvantage.
    table = {8: (6500, 8775, 4225), 11: (5000, 7500, 2500), 13: (4000, 6400, 1600)}
    for least, row in table.items():
        for advantage, expected in zip((0, 1, -1), row, strict=True):
            odds = chances(d20(0, 22 - least, advantage))
            assert sum(odds[grade] for grade in Grade if grade.succeeds) * 10_000 == expected


def test_large_pools_agree_with_icepool():
    def as_chances(die):
        return {grade: die.probability(str(grade)) for grade in Grade}

    bands = ["Triumph"] + ["Success"] * 7 + ["Stumble"] * 5 + ["Failure"] * 6 + ["Fumble"]
    for kept, advantage in ((icepool.d20.lowest(10), 9), (icepool.d20.highest(10), -9)):
        assert chances(d20(9, 14, advantage)) == as_chances(kept.map(lambda face: bands[face - 1]))

    def matching(faces):
        ladder = ["Triumph", "Success", "Stumble"]
        matched = len(set(faces)) < len(faces)
        if min(faces) >= 8:
            return "Fumble" if matched else "Failure"
        return ladder[(1 if any(3 <= face < 8 for face in faces) else 2) - matched]

    assert chances(d12(8, 3, 3)) == as_chances(
        icepool.d12.pool(4).expand().map(matching, star=False)
    )


def test_classic_pools_agree_with_icepool():
    # The faces 1 to 12, from Fumble (0) to Triumph (4).
    for score, dc, grades in [
        (8, 3, [2, 2, 0, 3, 3, 3, 3, 4, 1, 1, 1, 1]),
        (5, 5, [2, 2, 2, 2, 4, 1, 1, 1, 1, 1, 1, 1]),
        (4, 7, [2, 2, 2, 4, 1, 1, 0, 1, 1, 1, 1, 1]),
        (12, 0, [3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 4]),
    ]:
        die = icepool.Die(grades)
        for kept, advantage in ((die, 0), (die.highest(10), 9), (die.lowest(4), -3)):
            expected = {grade: kept.probability(int(grade)) for grade in Grade}
            assert chances(classic(score, dc, advantage)) == expected


def test_a_contest_of_large_pools_agrees_with_icepool():
    def place(remainder, maximum):
        return lambda face: (
            100 if face == 1 else (face < maximum) * (face + 20 * (face < remainder))
        )

    ours = icepool.d20.lowest(6).map(place(9, 14))
    theirs = icepool.d20.highest(4).map(place(12, 18))
    assert contest_chances([d20(9, 14, 5), d20(12, 18, -3)]).wins == (
        (ours > theirs).probability(True),
        (theirs > ours).probability(True),
    )
