"""The words of Tails."""

from bot.words import Choice, Number, Pattern, within
from rules.tails import DIFFICULTIES, Trait, check_die


def _dice(many: str, sides: str) -> tuple[int, ...]:
    return (check_die(int(sides)),) * within("the number of dice", range(1, 11), int(many or 1))


TRAIT = Choice("trait", {trait.value: trait for trait in Trait})
DIE = Pattern("die", r"(?:\+ ?)?(\d*)d ?(\d+)", _dice, many=True)
DIFFICULTY = Number("Difficulty", DIFFICULTIES, "dc", "difficulty", "diff", "vs")
NAMED_DIFFICULTY = Choice(
    "Difficulty",
    {
        "very easy": 2,
        "easy": 3,
        "sort of easy": 4,
        "sort of hard": 5,
        "hard": 6,
        "very hard": 7,
        "extremely hard": 8,
        "unbelievably hard": 9,
        "indescribably hard": 10,
        "almost impossible": 11,
    },
    everyday=True,
)

OWNED = (TRAIT, Pattern("die", r"1?d(4|8|10)", int))
