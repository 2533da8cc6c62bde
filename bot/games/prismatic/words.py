"""The words of Prismatic Wasteland."""

from bot.model.result import Mode
from bot.play.dice import SECRECY
from bot.words import Choice, Filler, Flag, LeadingWord, Number, Pattern, Term, within
from rules.prismatic import NAMED_DCS, Attribute, Mechanic
from rules.prismatic.attribute import MAXIMUMS
from rules.prismatic.tests import MOST_ADVANTAGE

GAME_WORD = "prismatic"
OUT_OF = r"(?: ?/ ?| of | out of )"


def _stacking(name: str, *spellings: str, everyday: bool = False) -> Pattern[int]:
    return Pattern(
        name,
        rf"(?:{'|'.join(spellings)})(?: ?[:=x]? ?\+?(\d+))?",
        lambda times: within(name, range(1, MOST_ADVANTAGE + 1), int(times or 1)),
        spellings[:1],
        many=True,
        everyday=everyday,
    )


def _whole(digits: str) -> Attribute:
    return Attribute(int(digits), int(digits))


PART_SCORE = Pattern(
    "Attribute's score", rf"(\d+){OUT_OF}(\d+)", lambda left, most: Attribute(int(most), int(left))
)
WHOLE_SCORE = Pattern("Attribute's score", r"(\d+)", _whole)
DIE = Pattern("mechanic", r"1?d ?(12|20)", lambda sides: Mechanic(f"d{sides}"), ["d12", "d20"])
CLASSIC = Choice("mechanic", {"classic": Mechanic.CLASSIC}, everyday=True)
_RARE_DCS = Choice("DC", {name: NAMED_DCS[name] for name in ("arduous", "herculean")})
DC: tuple[Term[int], ...] = (
    Number("DC", range(13), "dc", "difficulty", "diff", "vs"),
    _RARE_DCS,
    Choice("DC", {name: NAMED_DCS[name] for name in ("easy", "challenging")}, everyday=True),
)
ADVANTAGE = (
    _stacking("advantage", "adv", "(?:with|at) adv(?:antage)?"),
    _stacking("advantage", "advantage", everyday=True),
)
DISADVANTAGE = (
    _stacking("disadvantage", "dis", "disadv", "(?:with|at) dis(?:adv|advantage)?"),
    _stacking("disadvantage", "disadvantage", everyday=True),
)
ENCUMBERED = "encumbered"
LOAD = Choice("load", {ENCUMBERED: True, "over-encumbered": True, "unencumbered": False})
SPEND = Number("spending", MAXIMUMS, "spend", "spending")
IS_PC = Choice("kind of character", {"pc": True, "npc": False}, everyday=True)
TOGETHER, IN_CONCERT = "working together", "in concert"
TEAMWORK = Choice("teamwork", {way: way for way in (TOGETHER, IN_CONCERT)})
"""What a call adds to each roller's Test."""


def capitalised(name: str) -> str:
    """`might` as `Might`, leaving `STR` as it was typed."""
    name = name.strip(".:!?")
    return name.title() if name.islower() else name


SCORES = (PART_SCORE, WHOLE_SCORE)
_HOW = (DIE, CLASSIC, *DC, *ADVANTAGE, *DISADVANTAGE, LOAD, SPEND, IS_PC)
_IN_A_CALL = (*_HOW, TEAMWORK, Flag(*Mode, "within"), SECRECY)
LABEL = LeadingWord(
    "Attribute", before=SCORES, after=Flag(GAME_WORD), or_before=_IN_A_CALL, tidy=capitalised
)
"""What an Attribute is called with no sheet to say so. In a call, players bring the scores."""
TERMS = (*SCORES, *_HOW, LABEL, Filler("under"))
# Not 9/14: other games write their scores that way too.
OWNED = (CLASSIC, LOAD, _RARE_DCS)

WHEN_READY = Flag("when ready")
"""The GM sets a contest up for a player's character, rather than rolling for it."""

GLOSSARY = {
    "Attribute": "A score that you name, such as Might. A Test must roll under it.",
    "Maximum": "An Attribute's full score. Rolling that or more is a Failure.",
    "Remainder": "What spending has left of an Attribute. A d20 that reaches it Stumbles.",
    "Spend, spending": "Lower a Remainder before the roll. The table decides what that buys.",
    "Mark": "What a PC's Attribute gains on a Failure. The table decides what it does.",
    "Triumph": "The best result: the goal, and a boon.",
    "Stumble": "The goal, but at a cost.",
    "Fumble": "The worst result: no goal, and a setback.",
    "Advantage, disadvantage": "One more die. With advantage the best counts, else the worst.",
    "DC": "On d12s, how hard a Test is. A roll under it Stumbles.",
    "Encumbered, load": "Carrying too much, which loses the advantage that a PC has on d12s.",
    "Contest, vs, when ready": "Every side Tests, once all are ready. On a d20 the better result "
    "wins, and then the higher roll. "
    "That is our ruling: for the game's own, set the house rule contest winner to roll.",
}
