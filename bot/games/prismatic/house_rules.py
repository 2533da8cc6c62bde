"""What a Prismatic Wasteland table may decide for itself."""

from bot.play.house_rules import ON_OFF, HouseRule
from rules.prismatic import Mechanic

USUAL_MECHANIC = HouseRule(
    "mechanic",
    "How a Test is rolled when the request does not say.",
    {each.value: each for each in Mechanic},
    default=Mechanic.D20.value,
)
DEFAULT_ADVANTAGE = HouseRule(
    "default advantage",
    "When a PC who is not encumbered starts with advantage: on d12s, always or never.",
    {
        "d12": [each for each in Mechanic if each.advantage_by_default],
        "on": list(Mechanic),
        "off": [],
    },
    default="d12",
)
FUMBLE_MARKS = HouseRule(
    "fumble marks", "A Fumble Marks the Attribute, as a Failure does.", ON_OFF, default="off"
)

ALL = (USUAL_MECHANIC, DEFAULT_ADVANTAGE, FUMBLE_MARKS)
