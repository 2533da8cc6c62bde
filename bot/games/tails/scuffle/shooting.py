"""The words of a ranged attack."""

import re
from dataclasses import dataclass

from bot.games.tails.pony import Pony, distance
from bot.games.tails.sides import Side
from bot.model.card import Option
from bot.model.character import Character
from bot.model.refusal import Refusal
from bot.play.cast import CharacterNames, Packs
from bot.play.excerpts import cut_before, joined, says_only
from bot.play.play import Play
from bot.play.sides import cut_sides
from bot.words import (
    Choice,
    Flag,
    Pattern,
    Term,
    Words,
    find_all,
    find_in,
    scan,
    take_first,
    within,
)
from rules.tails.ranges import USUAL_RANGE, WEAPON_RANGES

_OTHERS = ("bow", "long bow", "longbow", "crossbow", "sling", "slingshot")
_SPELLINGS = {"shortbow": "short bow", "throw axe": "throwing axe", "throws axe": "throwing axe"}
WEAPON = Choice("weapon", {name: name for name in (*WEAPON_RANGES, *_OTHERS)} | _SPELLINGS)
SHOOT = Flag("shoot", "shoots", "shooting", "ranged", many=True)
_YARDS = " ?(?:yards?|yds?)"
RANGE = Pattern(
    "range",
    rf"(?:at )?(?:range(?: of)? ?[:=]? ?(\d+)(?:{_YARDS})?|(?:from )?(\d+){_YARDS}(?: away)?)",
    lambda *yards: within("a range", range(1, 1001), int("".join(yards))),
    ["range"],
)
TERMS = (WEAPON, SHOOT, RANGE)
_FIRE, _AT = Flag("fire", "fires", "throw", "throws"), Flag("at")
_A_THROW = re.compile(
    r"\b(?:throw|hurl|lob|fling|toss)(?:e?s|ing)? "
    r"(?!(?:an? |my |her |his )?(?:punch|kick|hoo[fv]|weight|\w+self|him\b|her$|them\b|back|off))",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Shot:
    range: int
    distance: int | None
    """How far off the shooter is said to be."""


def _weapon(side: Side) -> str | None:
    """A talent may be called Bow too, and is then both."""
    talents = (find_in(name, WEAPON) for name in side.rollers[0].approach.talents)
    return side.reading.get(WEAPON) or next((WEAPON.value(one[0]) for one in talents if one), None)


def shot_of(side: Side, yards: int | None = None) -> Shot | None:
    """How a side shoots, if it does. In `bow vs Wolf range 32` the `yards` follow its foe."""
    weapon, yards = _weapon(side), side.reading.get(RANGE) or yards
    if not (weapon or yards or SHOOT in side.reading):
        return None
    most = WEAPON_RANGES.get(weapon or "")
    if most and yards and yards > most:
        raise Refusal(f"A {weapon} reaches {distance(most)}, so not {yards}.")
    return Shot(most or yards or USUAL_RANGE, yards)


def shots_of(ours: Side, theirs: Side) -> tuple[Shot | None, Shot | None]:
    if _weapon(theirs) or SHOOT in theirs.reading:
        return shot_of(ours), shot_of(theirs)
    return shot_of(ours, theirs.reading.get(RANGE)), None


def tells_of_a_throw(play: Play) -> bool:
    """`I throw a rock`, but not `I throw a punch`."""
    return bool(_A_THROW.search(play.request.words))


def with_sides(play: Play, at_mount: Flag) -> Words:
    """`shoot Wolf with my bow` and `fire bow at Wolf` as `… bow vs Wolf`. Other lines stay."""
    names = (CharacterNames(play.table, many=True), Packs(play.table, many=True))
    words = play.words
    found = find_all(words, *names, *TERMS, at_mount, _FIRE, _AT)

    def saying(*terms: Term[object]) -> list[Words]:
        return [said for said in found if any(says_only(said, term) for term in terms)]

    if not saying(SHOOT, WEAPON):
        return words
    parts, after = cut_sides(words), found[found.index(saying(SHOOT, WEAPON, _FIRE)[0]) + 1 :]
    if len(parts) == 1 and (cuts := [said for said in saying(_AT, *names) if said in after]):
        before, foe = cut_before(words, cuts[0])
        parts = [before, take_first(foe, _AT)[1]]
    if len(parts) != 2:
        return words
    ours, theirs = parts
    if find_all(ours, SHOOT, _FIRE) and not find_all(ours, WEAPON):
        for said in find_all(theirs, Flag("with"))[:1]:
            theirs, means = cut_before(theirs, said)
            ours += means
    return scan(f"{joined(ours.without(*saying(_FIRE)))} vs {theirs.typed}")


def weapon_options(character: Character | None, *, or_usual: bool = True) -> list[Option]:
    """Those in its bag or, with none, the usual ones that the game's pages name."""
    things = (thing.name for thing in character.bag) if isinstance(character, Pony) else ()
    held = [WEAPON.value(said) for name in things for said in find_in(name, WEAPON)]
    return [
        Option(f"Shoot: {name}", name)
        for name in dict.fromkeys(held or (WEAPON_RANGES if or_usual else ()))
    ]
