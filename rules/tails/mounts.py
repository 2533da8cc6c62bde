"""Mounts, vehicles and distances."""

from rules.errors import RuleError
from rules.tails.sheet import Sheet, Size

FALL_DIE = 6
"""Rolled for the penetrating damage of being bucked off or knocked from the saddle."""


def check_mounting(rider: Sheet, mount: Sheet) -> None:
    """Anyone but a vehicle may board a vehicle; an animal takes only those on two legs."""
    if rider.vehicle:
        raise RuleError("A vehicle cannot ride.")
    if not rider.biped and not mount.vehicle:
        raise RuleError("Only a creature that walks on two legs can ride a mount.")
    if list(Size).index(rider.size) > list(Size).index(mount.size):
        raise RuleError("A rider must be no larger than the mount.")


def squares(yards: int) -> int:
    """On a battle map: squares, hexes, or inches of tabletop."""
    return yards // 2
