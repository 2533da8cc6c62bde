"""The words of Tails."""

from dataclasses import dataclass

from bot.model.refusal import Refusal
from bot.words import Choice, Flag, Number, Pattern, Reading, within
from rules.tails.ladder import check_die
from rules.tails.pools import MOST_DICE
from rules.tails.sheet import Trait
from rules.tails.talents import MOVING, SENSING
from rules.tails.tests import DIFFICULTIES, difficulty_of_tn


@dataclass(frozen=True)
class TypedDice:
    sizes: tuple[int, ...]
    extra: bool
    """Typed as `+d6`, so it never takes the place of a die on the sheet."""


def _dice(plus: str, many: str, sides: str) -> TypedDice:
    number = within("the number of dice", range(1, MOST_DICE + 1), int(many or 1))
    return TypedDice((check_die(int(sides)),) * number, bool(plus))


def _steps(way: str, number: str, twice: str) -> int:
    steps = within("the number of steps", range(1, 6), int(number or 1 + bool(twice)))
    return steps if way == "up" else -steps


def _off_the_chart() -> int:
    raise Refusal("That is any Difficulty from 13 to 20. Give the number, as in dc15.")


def _helpers(number: str) -> int:
    return within("the number of helpers", _HELPERS, int(number))


_HELPERS = range(1, 20)
_SMALL_WORDS = ("a", "an", "and", "at", "by", "for", "in", "of", "on", "or", "the", "to", "with")

TRAIT = Choice("trait", {trait.value: trait for trait in Trait})
DIE = Pattern("die", r"(\+ ?)?(\d*)d ?(\d+)", _dice, many=True)
STEP = Pattern(
    "upgrade or downgrade",
    r"(up|down)graded?(?: ?[:=x]? ?(\d+)| once| (twice))?",
    _steps,
    ["upgrade", "downgrade"],
    many=True,
)
REROLL = Flag("reroll", "re-roll")
HOOF = Pattern(
    "hoof",
    r"exploding hoof|hoof(?! (?:wrestl|race|print))",
    lambda: True,
    ["hoof", "exploding hoof"],
)
UNTRAINED = Flag("untrained")
MANA = Number("Mana", range(1, 1000), "mana", "mp")

DICE_TERMS = (TRAIT, DIE, STEP, REROLL, HOOF, UNTRAINED, MANA)

TASK = Choice(
    "task",
    dict.fromkeys(("run", "running", "race", "jump", "jumping", "leap", "swim", "swimming"), MOVING)
    | dict.fromkeys(("see", "look", "spot", "watch", "hear", "listen", "listening"), SENSING),
    many=True,
)
"""Looked for in a roll's note, since barding and helmets hinder only some tasks."""

EXTRAS = "bucking, upgrade, or rolled 5"
"""What a player might add to a roll that somebody else has asked for."""

DIFFICULTY = Number("Difficulty", DIFFICULTIES, "dc", "difficulty", "diff", "vs")
DIFFICULTY_NAMES = {
    2: "very easy",
    3: "easy",
    4: "sort of easy",
    5: "sort of hard",
    6: "hard",
    7: "very hard",
    8: "extremely hard",
    9: "unbelievably hard",
    10: "indescribably hard",
    11: "almost impossible",
    12: "you've gotta be kidding",
}
NAMED_DIFFICULTY = Choice(
    "Difficulty",
    {name: difficulty for difficulty, name in DIFFICULTY_NAMES.items()}
    | {"indescribly hard": 10, "gotta be kidding": 12},
    everyday=True,
)
TN = Pattern("Difficulty", r"tn ?[:=]? ?(\d+)", lambda tn: difficulty_of_tn(int(tn)), ["tn"])
OFF_THE_CHART = Pattern("Difficulty", "has anypony ever(?: done this)?", _off_the_chart)
AGAINST = Pattern(
    "Difficulty", r"against (\d+)", lambda number: within("Difficulty", DIFFICULTIES, int(number))
)
DIFFICULTY_TERMS = (DIFFICULTY, AGAINST, NAMED_DIFFICULTY, TN, OFF_THE_CHART)


HELPER_TERMS = (
    Number("number of helpers", _HELPERS, "helpers", "helper"),
    Pattern(
        "number of helpers",
        r"(?:with )?(\d+) (?:helpers?|(?:pony|ponies|friends?|others?) helping(?: me| out)?)",
        _helpers,
    ),
)
HELP = Pattern("help", r"help ?[:=]? ?-? ?(\d+)", lambda by: within("help", _HELPERS, int(by)))

ARMOUR = Number("armour", range(100), "armour", "armor")
LIGHT_ARMOUR = Pattern("armour", "light (?:armou?r|barding)|armou?r light", lambda: 1)
ARMOUR_TERMS = (ARMOUR, LIGHT_ARMOUR)
STAMINAS = range(1, 1000)
MAXIMUM = Number("Stamina", STAMINAS, "stamina")

KNOWN_TALENTS = (
    "Bucking",
    "Cloud Wrangling",
    "Fly",
    "Forcefield",
    "Healing Touch",
    "Pony of All Trades",
    "Pony Sense",
    "Stout Heart",
    "Stun Ray",
    "Telekinesis",
    "Teleport",
    "The Stare",
)

OWNED = (
    TRAIT,
    Pattern("die", r"1?d(4|8|10)", int),
    Flag(
        "telekinesis",
        "bucking",
        "hoof",
        "unicorn",
        "pegasus",
        "earth pony",
        "earth strong",
        "brainy",
        "cutie mark",
        "ponybalm",
        "healing touch",
        "stout heart",
    ),
)


def check_effect(reading: Reading) -> str:
    """A condition's effect. A trait only says which rolls it is for."""
    if not reading.has(STEP, REROLL):
        raise Refusal("Say what it does to those rolls: upgrade, downgrade or reroll.")
    return reading.words.key


def titled(name: str) -> str:
    """`Afraid of the Dark`. Capitals that were typed stay."""
    return " ".join(
        word if at and word in _SMALL_WORDS else word[0].upper() + word[1:]
        for at, word in enumerate(name.split())
    )
