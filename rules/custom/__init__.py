"""Games that are written as TOML files. The files' format is public; these names are not.

>>> from rules import GivenDice
>>> _, section = roll_section("move 2d6+stat: 6- Miss, 7-9 Mixed, 10+ Hit")
>>> rules = read_ruleset(f"name = 'Heist'\\nword = 'heist'\\n{section}")
>>> attempt = Attempt(rules.rolls["move"], {"stat": 1})
>>> attempt.outcome(attempt.throw(GivenDice([2, 4]))).name
'Mixed'
>>> outcome_chances(attempt)[2]
Fraction(5, 18)
"""

from rules.custom.chances import opposed_chances, outcome_chances, total_chances
from rules.custom.file_rolls import any_dice
from rules.custom.one_line import roll_section, with_roll
from rules.custom.reading import read_ruleset
from rules.custom.rolling import Attempt
from rules.custom.ruleset import Change, Entry, Grade, Outcome, RollRule, Ruleset

__all__ = [
    "Attempt",
    "Change",
    "Entry",
    "Grade",
    "Outcome",
    "RollRule",
    "Ruleset",
    "any_dice",
    "opposed_chances",
    "outcome_chances",
    "read_ruleset",
    "roll_section",
    "total_chances",
    "with_roll",
]
