"""Stunts: what a winner's doubles can buy."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.errors import RuleError


@dataclass(frozen=True)
class Stunt:
    name: str
    cost: int


SKIRMISH = Stunt("Skirmish", 1)
"""Two yards of movement for each point, and the only stunt that can be repeated."""
KNOCK_PRONE = Stunt("Knock Prone", 2)
MIGHTY_BLOW = Stunt("Mighty Blow", 2)
"""A D6 more damage."""
PIERCE_ARMOUR = Stunt("Pierce Armour", 2)
"""The target's armour is halved, rounding down."""
STUNTS = (
    SKIRMISH,
    Stunt("Rapid Reload", 1),
    Stunt("Stay Aware", 1),
    KNOCK_PRONE,
    MIGHTY_BLOW,
    PIERCE_ARMOUR,
    Stunt("Defensive Stance", 2),
    Stunt("Disarm", 2),
    Stunt("Taunt", 2),
    Stunt("Threaten", 2),
)


def points_left(points: int, spent: Sequence[Stunt]) -> int:
    return points - sum(each.cost for each in spent)


def stunt_bar(stunt: Stunt, points: int, spent: Sequence[Stunt]) -> str | None:
    """The rule that forbids this stunt now, if one does."""
    left = points_left(points, spent)
    if stunt.cost > left:
        return f"{stunt.name} costs {stunt.cost} of your stunt points, and you have {left}."
    if stunt.name != SKIRMISH.name and stunt.name.casefold() in (
        each.name.casefold() for each in spent
    ):
        return f"{stunt.name} can be used only once a round."
    return None


def check_stunt(stunt: Stunt, points: int, spent: Sequence[Stunt]) -> Stunt:
    if rule := stunt_bar(stunt, points, spent):
        raise RuleError(rule)
    return stunt
