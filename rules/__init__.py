"""The games' rules, as frozen dataclasses and plain functions. Dice are always an argument."""

from rules.dice import Dice, GivenDice, RandomDice
from rules.errors import RuleError

__all__ = ["Dice", "GivenDice", "RandomDice", "RuleError"]
