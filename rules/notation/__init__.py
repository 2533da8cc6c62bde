"""Dice notation for any game: parse it, then roll it or measure it.

>>> from rules import GivenDice
>>> roll = parse("4d6k3 + 2")
>>> str(roll)
'4d6kh3 + 2'
>>> [result.total for result in evaluate(roll, GivenDice([6, 1, 3, 5]))]
[16]
>>> totals(roll)[20]
Fraction(7, 432)
"""

from rules.notation.bounds import extremes
from rules.notation.chances import totals
from rules.notation.evaluating import Die, Result, evaluate
from rules.notation.parsing import parse, parse_within, with_edge
from rules.notation.scanner import NotationError
from rules.notation.tree import Pool, Roll

__all__ = [
    "Die",
    "NotationError",
    "Pool",
    "Result",
    "Roll",
    "evaluate",
    "extremes",
    "parse",
    "parse_within",
    "totals",
    "with_edge",
]
