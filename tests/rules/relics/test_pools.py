from itertools import combinations, product
from random import Random

import pytest

from rules import GivenDice, RuleError
from rules.relics import (
    AddDice,
    AutoResult,
    Challenge,
    Cohort,
    Expertise,
    Hand,
    Pool,
    Side,
    Simple,
    Threat,
)
from rules.relics.event import Turn
from rules.relics.expertise import assist_dice, lead_dice, pool_cap
from rules.relics.placing import Placed
from rules.relics.stress import share_evenly

# The game's table, from -2 to 9.
WORTH = dict(zip(range(-2, 10), [-2, -2, -1, -1, 0, 0, 0, 1, 1, 2, 2, 3], strict=True))


@pytest.mark.parametrize(
    ("results", "net", "disaster", "destiny", "doom"),
    [
        ((6, 5, 4, 3, 2), 2, False, 0, 0),
        ((5, 1, 3), 0, False, 0, 1),
        ((1, 1, 6), -1, True, 0, 2),
        ((7, 8, 0), 3, False, 2, 1),
        ((9, 2), 3, False, 4, 1),
        ((9, 7, -1, 1), 2, False, 5, 3),
        ((-2, 5), -1, True, 0, 1),
    ],
)
def test_results_and_the_tides(results, net, disaster, destiny, doom):
    pool = Pool((), results)
    assert (pool.net, pool.disaster) == (net, disaster)

    def tides(side, threat):
        turn = Turn(side, Challenge(threat, Expertise.SCAV, 5), pool, Cohort(4))
        return turn.destiny, turn.doom

    assert tides(Side.COHORT, Threat.MINOR) == (destiny, doom)
    assert tides(Side.COHORT, Threat.COMMON) == tides(Side.COHORT, None) == (0, 0)
    assert tides(Side.CHALLENGE, Threat.MAJOR) == (0, 0)


@pytest.mark.parametrize(("threat", "net"), list(zip(Threat, [0, 3, 3, 6, 6], strict=True)))
def test_resolved_dice_become_auto_results(threat, net):
    assert Hand.of(6, resolved=[threat.auto_result] * 3).roll(GivenDice([1, 4, 6])).net == net


def test_ranks():
    assert [lead_dice(rank) for rank in range(6)] == [0, 0, 2, 3, 4, 5]
    assert [assist_dice(rank) for rank in range(6)] == [0, 1, 1, 2, 3, 4]
    assert (pool_cap(3), pool_cap(5)) == (9, 15)


def test_auto_results_take_free_dice_and_hindering_ones_go_first():
    assert Hand.of(3, [AutoResult(6), AutoResult(1), AddDice(2)]) == Hand(1, (1, 6))
    assert Hand.of(2, [AutoResult(6), AutoResult(1, 2)]) == Hand(0, (6, 1))
    assert Hand.of(1, [AutoResult(7), AutoResult(5)]) == Hand(0, (7,))
    assert Hand.of(3, [AutoResult(1, 2)], resolved=[6, 6]) == Hand(0, (6, 6, 1))


def every_way(results, modifiers):
    """Each modifier on any different dice, stacking only if no die is left out."""
    dice = range(len(results))
    picks = [
        [on for k in range(each.dice + 1) for on in combinations(dice, k)] for each in modifiers
    ]
    for way in product(*picks):
        hits = [sum(die in on for on in way) for die in dice]
        if max(hits) <= 1 or min(hits) >= 1:
            yield tuple(
                results[die]
                + sum(each.shift for each, on in zip(modifiers, way, strict=True) if die in on)
                for die in dice
            )


def net(results):
    return sum(WORTH[max(-2, min(result, 9))] for result in results)


def test_simple_modifiers_are_placed_as_brute_force_would():
    random = Random(4)
    for _ in range(250):
        faces = [random.randint(1, 6) for _ in range(random.randint(1, 4))]
        hindering, beneficial = (
            [
                Simple(sign * random.randint(1, 3), random.randint(1, 3))
                for _ in range(random.randint(0, 2))
            ]
            for sign in (-1, 1)
        )
        pool = Hand.of(len(faces), beneficial + hindering).showing(faces)
        hindered = set(every_way(faces, hindering))
        assert pool.hindered in hindered
        assert pool.net == min(max(map(net, every_way(each, beneficial))) for each in hindered)
        for side in filter(None, (pool.hindering, pool.beneficial)):
            assert pool.moved(side) == pool


def test_hindering_allows_for_the_reply():
    # Alone it would make a botch of the 3, for the Doom. But +1 mends a 1, and not a 3.
    assert Hand.of(2, [Simple(-2)]).showing([5, 3]).results == (5, 1)
    assert Hand.of(2, [Simple(-2), Simple(1)]).showing([5, 3]).results == (3, 3)


def test_of_equal_successes_destiny_decides():
    assert Hand.of(2, [Simple(1)]).showing([4, 6]).results == (4, 7)


def test_a_placing_must_be_legal():
    one, two = Simple(1, 2), Simple(2)
    pool = Hand.of(3, [one, two]).showing([3, 3, 3])
    for dice, cause in {
        ((0, 1, 2), ()): "that many",
        ((0, 0), ()): "different dice",
        ((0, 7), ()): "different dice",
        ((0, 1), (0,)): "stack",
    }.items():
        with pytest.raises(RuleError, match=cause):
            pool.moved([Placed(one, dice[0]), Placed(two, dice[1])])
    with pytest.raises(RuleError, match="too many"):
        Hand.of(9, [Simple(1, 9)] * 6).showing([3] * 9)


@pytest.mark.parametrize(
    ("stress", "room", "shares"),
    [(3, [10, 10], (2, 1)), (5, [1, 10], (1, 4)), (9, [0, 2], (0, 2)), (1, [3, 8], (0, 1))],
)
def test_stress_is_shared_evenly(stress, room, shares):
    assert share_evenly(stress, room) == shares
