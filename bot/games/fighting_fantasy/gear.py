"""Things whose names say what they add to Attack Strength."""

import re
from collections.abc import Iterable

from bot.model.bag import Thing

_SAID = re.compile(
    r"(?:([-+])|\badds? )(\d\d?)(?: points?)? (?:to )?(?:my |your )?attack(?: strength| rolls?)?"
    r"(?: in (?:fights|combat|battle))?\)?$",
    re.IGNORECASE,
)
_BARE = re.compile(r"(?:^(?=\S+ (?:\w+ ){0,2}\w+$)|[ (](?=\S+$))(\+)(\d\d?)\b")
_WEAPON = re.compile(
    r"(?:sword|blade|axe|mace|hammer|spear|dagger|club|flail|scimitar|sabre|rapier)s?\b",
    re.IGNORECASE,
)


def _bonus(name: str) -> int:
    """A weapon's may be bare, or said of Skill."""
    bare = re.sub(r"(?i) (?:to )?skill\)?$", "", name)
    found = _SAID.search(name) or (_WEAPON.search(name) and _BARE.search(bare))
    return int(f"{found[1] or '+'}{found[2]}") if found else 0


def attack_bonus(bag: Iterable[Thing], *, armed: bool) -> int:
    """That of the best weapon, and of everything else that is carried."""
    weapons = [_bonus(one.name) for one in bag if _WEAPON.search(one.name)]
    others = (_bonus(one.name) for one in bag if not _WEAPON.search(one.name))
    return sum(others) + armed * max(filter(None, weapons), default=0)


def effect_of(name: str) -> str:
    if not (bonus := _bonus(name)):
        return ""
    alone = " Only your best weapon's counts." * bool(_WEAPON.search(name))
    return f"Fights add its {bonus:+} to Attack Strength while you carry it.{alone}"
