"""Stress that is dealt to several PCs, or taken off them, as one amount."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rules.relics.expertise import Expertise, Sheet

LONG_REST = 3


@dataclass(frozen=True)
class Burden:
    """Stress to share among those who faced a Challenge or, if nobody did, the whole Cohort."""

    stress: int
    facing: tuple[str, ...] = ()


def share_evenly(points: int, room: Sequence[int]) -> tuple[int, ...]:
    """Deal points out one at a time, to nobody past their room. Odd ones go where there is most."""
    shares = [0] * len(room)
    for _ in range(min(points, sum(room))):
        able = (pc for pc, most in enumerate(room) if shares[pc] < most)
        shares[min(able, key=lambda pc: (shares[pc], -room[pc]))] += 1
    return tuple(shares)


def safe_recovery(cohort: Iterable[Sheet]) -> int:
    """A point for each PC whose Primary or Secondary is Stallion."""
    return sum(sheet.rank(Expertise.STALLION) >= 2 for sheet in cohort)
