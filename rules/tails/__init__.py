"""Tails of Thedastria: tests, challenges and scuffles, and their odds.

A pony rolls a pool of dice, and the best one counts. A test is against a Difficulty:

>>> from rules import GivenDice
>>> take_test(Test(pool(6, 8), difficulty=4), GivenDice([2, 8])).grade
<Grade.AMAZING_SUCCESS: 'Amazing Success'>

Results never change. A re-roll or a Token of Friendship, a `Remedy`, makes a new one:

>>> failed = take_test(Test(pool(8), difficulty=4), GivenDice([3]))
>>> failed.passed, failed.amended(Remedy.D20, GivenDice([5])).passed
(False, True)

A die can be upgraded or downgraded, or made to explode for a test that it cannot reach:

>>> Die(8).stepped(+1).sides
10
>>> result_odds(Test(exploding_hoof(pool(6)), 12)).chance(lambda result: result >= 12)
Fraction(1, 5760)

A challenge has two sides, 0 and 1, with a pool for each character on them. An exchange in a
scuffle is a challenge whose loser takes the winner's score as damage:

>>> exchange = challenge([pool(8, 6)], [pool(6)], GivenDice([3, 6, 4]))
>>> exchange.winner, damage(exchange.score(0), armour=1)
(0, 5)
>>> challenge_odds([pool(8, 6)], [pool(6)]).chance(lambda scores: scores[0] > scores[1])
Fraction(197, 288)
>>> pony, dog = Scuffler(pool(8, 6), stamina=2), Scuffler(pool(6), stamina=2)
>>> scuffle_odds([pony], [dog]).chance(lambda stamina_left: stamina_left[0] > 0)
Fraction(197, 252)

Whatever the rules forbid raises `rules.RuleError`.
"""

from rules.tails.challenges import Contest, challenge
from rules.tails.odds import Scuffler, challenge_odds, result_odds, scuffle_odds
from rules.tails.pools import Die, Pool, Remedy, Roll, exploding_hoof, pool
from rules.tails.scuffles import damage
from rules.tails.tests import Grade, Outcome, Test, take_test

__all__ = [
    "Contest",
    "Die",
    "Grade",
    "Outcome",
    "Pool",
    "Remedy",
    "Roll",
    "Scuffler",
    "Test",
    "challenge",
    "challenge_odds",
    "damage",
    "exploding_hoof",
    "pool",
    "result_odds",
    "scuffle_odds",
    "take_test",
]
