"""What a Tails table may decide for itself."""

from bot.play.house_rules import HouseRule

HOOF_ALWAYS = HouseRule(
    "hoof",
    "Whether every die explodes, or only the one chosen for an Exploding Hoof.",
    {"chosen": False, "always": True},
    default="chosen",
)
STUNTS_EVERYWHERE = HouseRule(
    "stunts",
    "Whether exploration and roleplay give stunt points, as scuffles and spells do.",
    {"scuffles": False, "everywhere": True},
    default="scuffles",
)
HOUSE_RULES = (HOOF_ALWAYS, STUNTS_EVERYWHERE)
