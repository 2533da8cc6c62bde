import pytest

from rules import GivenDice
from rules.relics import Pool, Threat, roll_pool, share_evenly


@pytest.mark.parametrize(
    ("results", "net", "disaster"),
    [
        ((6, 5, 4, 3, 2), 2, False),
        ((5, 1, 3), 0, False),
        ((1, 1, 6), -1, True),
        ((7, 8, 0), 3, False),
        ((9, 7, -1, 1), 2, False),
        ((-2, 5), -1, True),
    ],
)
def test_results_and_successes(results, net, disaster):
    pool = Pool((), results)
    assert (pool.net, pool.disaster) == (net, disaster)


@pytest.mark.parametrize(("threat", "net"), list(zip(Threat, [0, 3, 3, 6, 6], strict=True)))
def test_resolved_dice_become_auto_results(threat, net):
    assert roll_pool(6, GivenDice([1, 4, 6]), [threat.auto_result] * 3).net == net


@pytest.mark.parametrize(
    ("stress", "room", "shares"),
    [(3, [10, 10], (2, 1)), (5, [1, 10], (1, 4)), (9, [0, 2], (0, 2)), (1, [3, 8], (0, 1))],
)
def test_stress_is_shared_evenly(stress, room, shares):
    assert share_evenly(stress, room) == shares
