"""Expertise as Ranks, and the dice that it brings to a pool."""

from dataclasses import dataclass
from enum import StrEnum

from rules.errors import RuleError

MAX_RANK = 5


class Expertise(StrEnum):
    SCAV = "scav"
    VENGER = "venger"
    STALLION = "stallion"
    SPARROW = "sparrow"
    PHANTOM = "phantom"


@dataclass(frozen=True)
class Sheet:
    """Primary is Rank 3, Secondary 2 and Support 1."""

    ranks: tuple[tuple[Expertise, int], ...] = ()

    def __post_init__(self) -> None:
        if any(not 1 <= rank <= MAX_RANK for _, rank in self.ranks):
            raise RuleError(f"A Rank runs from 1 to {MAX_RANK}.")

    def rank(self, expertise: Expertise) -> int:
        return dict(self.ranks).get(expertise, 0)


def lead_dice(rank: int) -> int:
    return rank if rank >= 2 else 0


def assist_dice(rank: int) -> int:
    return rank - 1 if rank >= 2 else rank


def pool_cap(cohort_size: int) -> int:
    return 3 * cohort_size
