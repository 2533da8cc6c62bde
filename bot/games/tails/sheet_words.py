"""The words that make a sheet."""

import re
from collections.abc import Iterable

from bot.games.tails.words import ARMOUR_TERMS, MAXIMUM, TRAIT
from bot.model import limits
from bot.model.refusal import Refusal
from bot.model.text import code
from bot.words import Choice, Flag, Number, Pattern, Term, Words
from bot.words.layout import longest_at
from rules.tails.ladder import LADDER
from rules.tails.sheet import BIRTH_TALENTS, EARTH_PONY, Size, Talent, Trait

_DIE = re.compile(r"1?d ?(\d+)")
_FAMILY = re.compile(r"(?i)^(?:special skill|keen knowledge|creative flair)\W+(?=\w)")
_SIZES = "|".join(map(str, LADDER))
_LONGEST_TALENT = 4


def tidy_name(text: str) -> str:
    """`special skill: bucking` is Bucking, since that is what a player will type."""
    name = _FAMILY.sub("", text).strip(" :().")
    if not 0 < len(name) <= limits.NAME_LENGTH or not any(map(str.isalpha, name)):
        raise Refusal(
            f"A talent, quirk or kind needs a name of at most {limits.NAME_LENGTH} letters."
        )
    return " ".join(word[0].upper() + word[1:] for word in name.split())


def _free_words(words: Words, at: int) -> Words:
    """From `at` up to a comma, a number or the sheet's next rule word."""
    part = words[at:].split(",")[0]
    for end, key in enumerate(part.keys):
        if key == "\0" or any(map(str.isdigit, key)) or longest_at(part, end, _FIXED):
            return part[:end]
        if key in _KEYWORDS or " ".join(part.keys[end : end + 2]) in _KEYWORDS:
            return part[:end]
    return part


def _die_span(words: Words, at: int) -> int:
    spans = (n for n in (1, 2) if _DIE.fullmatch(" ".join(words.keys[at : at + n])))
    return next(spans, 0)


class _Talent(Term[Talent]):
    """A name of a few words, or any name in quotes, and then its die."""

    def span(self, words: Words, at: int) -> int:
        length = 1 if words.items[at].quoted else len(_free_words(words, at))
        die = _die_span(words, at + length)
        return length + die if die and 0 < length <= _LONGEST_TALENT else 0

    def value(self, words: Words) -> Talent:
        length = next(at for at in range(1, len(words)) if _die_span(words, at))
        sides = words[length:].key.rpartition("d")[2]
        return Talent(tidy_name(words[:length].text), int(sides))


class _Labelled(Term[str]):
    """A keyword and a name, as in `quirk bossy` or `kind "diamond dog"`."""

    def __init__(self, *keywords: str, known: Iterable[str] = (), many: bool = False) -> None:
        super().__init__(keywords[0], keywords, many=many)
        self._keyword = Flag(*keywords)
        self._known = Flag("", *known)

    def span(self, words: Words, at: int) -> int:
        keyword = self._keyword.span(words, at)
        start = at + keyword
        if not keyword or start == len(words):
            return 0
        if words.items[start].quoted:
            return keyword + 1
        length = len(_free_words(words, start))
        if not _die_span(words, start + length):
            return length and keyword + length
        # A talent follows with no comma. Where the split is unclear, take all and ask.
        name = self._known.span(words, start) or int(length == 2)
        return keyword + (name if 0 < name < length else length + 1)

    def value(self, words: Words) -> str:
        name = words[self._keyword.span(words, 0) :]
        if _DIE.fullmatch(name.keys[-1]):
            raise Refusal(f"Put a comma after the {self.name}'s name in {code(words.text)}.")
        return tidy_name(name.text)


def _either(die: str, bare: str) -> int:
    return int(die or bare)


def _nameless(die: str) -> None:
    raise Refusal(f"Say which trait or talent {code(die)} is for.")


TRAIT_DICE = {
    trait: Pattern(f"{trait.title()} die", rf"{trait}[ =]+(?:1?d ?(\d+)|({_SIZES}))", _either)
    for trait in Trait
}
PONY_KIND = Choice("kind", {kind.lower(): kind for kind in BIRTH_TALENTS} | {"earth": EARTH_PONY})
STRONG = Choice("build", {"strong": True, "brainy": False})
LEVEL = Number("level", range(1, 101), "level")
SPEED = Number("Speed", range(1000), "speed")
SIZE = Choice("size", {f"size {size}": size for size in Size})
BIPED = Choice(
    "number of legs", {"biped": True, "bipedal": True, "two-legged": True, "four-legged": False}
)
VEHICLE = Flag("vehicle")
MOST_MANA = Number("Mana", range(1000), "mana")
STARTING_TOKENS = Number("Tokens", range(1000), "tokens", "token")
_FIXED = (
    *TRAIT_DICE.values(),
    *ARMOUR_TERMS,
    TRAIT,
    MAXIMUM,
    PONY_KIND,
    STRONG,
    LEVEL,
    SPEED,
    SIZE,
    BIPED,
    VEHICLE,
    MOST_MANA,
    STARTING_TOKENS,
)

TWO_LEGGED_KINDS = ("Cat", "Diamond Dog", "Dragon", "Lizard Folk", "Parrot")
KIND = _Labelled("kind", "race", known=[*TWO_LEGGED_KINDS, "crystal pony"])
QUIRK = _Labelled("quirk", known=["neat freak", "needs glasses", "short fuse"], many=True)
CUTIE_MARK = _Labelled("cutie mark", "talent")
DROP = _Labelled("drop", many=True)
_KEYWORDS = {word for term in (KIND, QUIRK, CUTIE_MARK, DROP) for word in term.spellings}
_STRAY_DIE = Pattern("die", f"(d(?:{_SIZES}))", _nameless)
TALENT = _Talent("talent", many=True, fallback=True)

TERMS = (*_FIXED, KIND, QUIRK, CUTIE_MARK, DROP, _STRAY_DIE, TALENT)
