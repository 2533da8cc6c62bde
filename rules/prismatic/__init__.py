"""Prismatic Wasteland, in all three of its core mechanics.

>>> from rules import GivenDice
>>> test = Test(Attribute(maximum=14, remainder=9), advantage=1)
>>> outcome = take_test(test, GivenDice([17, 11]))
>>> outcome.roll, str(outcome.grade)
(11, 'Stumble')
>>> chances(test)[Grade.TRIUMPH]
Fraction(39, 400)
"""

from rules.prismatic.attribute import Attribute
from rules.prismatic.groups import contest_winner, in_concert, working_together
from rules.prismatic.odds import ContestChances, chances, contest_chances
from rules.prismatic.tests import NAMED_DCS, Grade, Mechanic, Outcome, Test, take_test

__all__ = [
    "NAMED_DCS",
    "Attribute",
    "ContestChances",
    "Grade",
    "Mechanic",
    "Outcome",
    "Test",
    "chances",
    "contest_chances",
    "contest_winner",
    "in_concert",
    "take_test",
    "working_together",
]
