"""Tails of Thedastria."""

from rules.tails.ladder import LADDER, check_die
from rules.tails.sheet import Sheet, Talent, Trait
from rules.tails.tests import DIFFICULTIES, Grade, Outcome, Test, grade, take_test

__all__ = [
    "DIFFICULTIES",
    "LADDER",
    "Grade",
    "Outcome",
    "Sheet",
    "Talent",
    "Test",
    "Trait",
    "check_die",
    "grade",
    "take_test",
]
