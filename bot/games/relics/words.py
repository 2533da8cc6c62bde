"""The words of Relics."""

from bot.words import Choice, Number, Pattern, within
from rules.relics import Expertise, Threat

RATINGS = range(1, 61)
RANKS = {"primary": 3, "secondary": 2, "support": 1, "unranked": 0}

EXPERTISE = Choice("type", {each.value: each for each in Expertise})
THREAT = Choice("Threat", {each.value: each for each in Threat})
RATING = Number("rating", RATINGS)
RANK = Choice("Rank", RANKS)
TIMER = Pattern(
    "timer",
    r"(?:for |in )?(\d+)[ -]?(?:rounds?|turns?)|timer ?=? ?(\d+)",
    lambda rounds, timer: within("a timer", range(1, 100), int(rounds or timer)),
    ["timer"],
)
POOL = Pattern(
    "pool", r"(\d*) ?d6", lambda many: within("a pool", range(RATINGS.stop), int(many or 1))
)
