"""Against the real rules over every face, against icepool, and against figures worked by hand."""

from fractions import Fraction

import icepool

from rules import GivenDice, tails
from rules.odds import Budget, margin, replay
from rules.tails import (
    Die,
    Remedy,
    Scuffler,
    challenge,
    challenge_odds,
    exploding_hoof,
    pool,
    result_odds,
    scuffle_odds,
    take_test,
)
from rules.tails.ladder import LADDER
from rules.tails.odds import remedy_odds
from rules.tails.pools import roll_pool


def best(*sizes):
    return icepool.highest(*map(icepool.d, sizes), icepool.Die([0]))


def chances(die):
    return {outcome: die.probability(outcome) for outcome in die.outcomes()}


def test_the_hoofs_chances():
    for (sides, difficulty), one_in in {
        (4, 5): 12,
        (4, 20): 460_800,
        (6, 7): 24,
        (6, 12): 5_760,
        (8, 10): 80,
        (10, 13): 300,
        (12, 20): 240,
    }.items():
        results = result_odds(tails.Test(exploding_hoof(pool(sides)), difficulty))
        assert results.chance(difficulty.__le__) == Fraction(1, one_in)


def test_results_are_those_of_the_real_rule():
    pools = [pool(6, 8), pool(4, 4, 20), (Die(10, hoof=True), Die(12, hoof=True))]
    for dice in [*pools, *(exploding_hoof(pool(sides)) for sides in LADDER)]:
        test = tails.Test(dice, 5)
        real = replay(lambda faces, test=test: take_test(test, faces).result)
        assert result_odds(test).chances() == real.chances()


def test_challenges():
    first, second = [pool(8, 6)], [pool(6)]
    odds = challenge_odds(first, second)
    winners = replay(lambda dice: challenge(first, second, dice).winner)
    assert [288 * winners[each] for each in (0, None, 1)] == [197, 36, 55]
    assert odds.chance(lambda pair: pair[0] > pair[1]) == winners[0]
    gang = challenge_odds([pool(12)], [pool(6)] * 4)
    assert gang.chance(lambda pair: pair[0] > pair[1]) == (best(12) > best(6, 6, 6, 6)).probability(
        True
    )
    # A d20 that is behind a d4, or level, rolls again: it is so in 10 ways of 80.
    behind = sum(Fraction(face, 20) ** 2 for face in range(1, 5)) / 4
    spare = challenge_odds([(Die(20, spare=True),)], [pool(4)])
    assert spare.chance(lambda pair: pair[0] <= pair[1]) == behind


def test_what_a_token_would_buy_is_what_it_does_buy():
    roll = roll_pool((Die(6), Die(8, hoof=True)), GivenDice([5, 2]))
    for remedy in (Remedy.REROLL, Remedy.D20):
        real = replay(lambda dice, remedy=remedy: roll.rerolled(remedy, dice).result)
        for target in range(2, 21):
            assert remedy_odds(roll, remedy, target) == real.chance(target.__le__)


def test_a_whole_scuffle_against_icepool():
    def exchange(state, pony, dog):
        ours, theirs = state
        if not ours or not theirs:
            return state
        if pony == dog:
            return icepool.Reroll
        return (
            (ours, max(theirs - max(pony - 1, 1), 0))
            if pony > dog
            else (max(ours - dog, 0), theirs)
        )

    state = icepool.Die([(8, 7)])
    for _ in range(15):
        state = state.map(
            lambda now: icepool.map(lambda a, b: exchange(now, a, b), best(8, 6), best(6)),
            star=False,
        )
    odds = scuffle_odds([Scuffler(pool(8, 6), 8)], [Scuffler(pool(6), 7, armour=1)])
    assert (odds.runs, odds.chances()) == (None, chances(state))


def test_a_big_scuffle_is_simulated():
    # Any hit ends it: the gang's best d6 must beat a d6, draws aside. 125 ways to 55, of 216.
    odds = scuffle_odds([Scuffler(pool(6), 1)] * 2, [Scuffler(pool(6), 1)], Budget(20_000))
    assert abs(odds.chance(lambda left: left[0]) - Fraction(125, 180)) < margin(odds.runs)
