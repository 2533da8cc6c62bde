"""Tails of Thedastria.

>>> from rules import GivenDice
>>> take_test(Test(pool(6, 8), difficulty=4), GivenDice([2, 8])).grade
<Grade.AMAZING_SUCCESS: 'Amazing Success'>
>>> exchange = challenge([pool(8, 6)], [pool(6)], GivenDice([3, 6, 4]))
>>> exchange.winner, damage(exchange.score(0), armour=1)
(0, 5)
>>> result_odds(Test(exploding_hoof(pool(6)), 12)).chance(lambda result: result >= 12)
Fraction(1, 5760)
"""

from rules.tails.challenges import Contest, challenge
from rules.tails.ladder import LADDER, check_die, step
from rules.tails.mounts import FALL_DIE, check_mounting, squares
from rules.tails.odds import Scuffler, challenge_odds, remedy_odds, result_odds, scuffle_odds
from rules.tails.pools import Die, Pool, Remedy, Roll, Throw, exploding_hoof, pool, roll_pool
from rules.tails.scuffles import Bout, damage, engage, pair_off, share_evenly
from rules.tails.sheet import Sheet, Size, Talent, Trait, built, level_up
from rules.tails.stunts import STUNTS, Stunt, check_stunt
from rules.tails.tests import (
    DIFFICULTIES,
    Grade,
    Outcome,
    Test,
    difficulty_of_tn,
    grade,
    helped,
    take_test,
)

__all__ = [
    "DIFFICULTIES",
    "FALL_DIE",
    "LADDER",
    "STUNTS",
    "Bout",
    "Contest",
    "Die",
    "Grade",
    "Outcome",
    "Pool",
    "Remedy",
    "Roll",
    "Scuffler",
    "Sheet",
    "Size",
    "Stunt",
    "Talent",
    "Test",
    "Throw",
    "Trait",
    "built",
    "challenge",
    "challenge_odds",
    "check_die",
    "check_mounting",
    "check_stunt",
    "damage",
    "difficulty_of_tn",
    "engage",
    "exploding_hoof",
    "grade",
    "helped",
    "level_up",
    "pair_off",
    "pool",
    "remedy_odds",
    "result_odds",
    "roll_pool",
    "scuffle_odds",
    "share_evenly",
    "squares",
    "step",
    "take_test",
]
