"""What a table may decide where the rules are silent or disagree."""

from bot.model.table import Table
from bot.play.house_rules import ON_OFF, HouseRule, numbers
from rules.fighting_fantasy import Criticals

ALL_ONES = HouseRule(
    "mighty success",
    "The ones that a Mighty Success needs on three or four dice.",
    {"two ones": False, "all ones": True},
    default="two ones",
)
MIGHTY_DOUBLE = HouseRule(
    "mighty blow",
    "The double that is a Mighty Blow in a fight. The other is a Fumble.",
    {"sixes": 6, "ones": 1},
    default="sixes",
)
BLOW_KILLS = HouseRule(
    "deadly blows",
    "Whether a Mighty Blow, a hero's or a foe's, kills outright.",
    ON_OFF,
    default="off",
)
SLEEP = HouseRule("sleep", "The Stamina that a night's sleep restores.", numbers(0, 8), default="2")
LUCK_ADVICE = HouseRule(
    "luck advice",
    "Whether a fight's card tells a lone hero when to test Luck.",
    ON_OFF,
    default="on",
)

HOUSE_RULES = (ALL_ONES, MIGHTY_DOUBLE, BLOW_KILLS, SLEEP, LUCK_ADVICE)


def criticals_at(table: Table) -> Criticals:
    return Criticals(MIGHTY_DOUBLE.at(table), BLOW_KILLS.at(table))
