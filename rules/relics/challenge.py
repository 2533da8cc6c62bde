"""A Challenge: a pool that hits harder as its dice are resolved."""

from dataclasses import dataclass
from enum import StrEnum

from rules.errors import RuleError
from rules.relics.expertise import Expertise


class Threat(StrEnum):
    COMMON = "common"
    MINOR = "minor"
    MAJOR = "major"
    EXTREME = "extreme"
    ULTIMATE = "ultimate"

    @property
    def auto_result(self) -> int:
        """What a resolved die becomes."""
        return {"common": 3, "minor": 5, "major": 6, "extreme": 7, "ultimate": 8}[self]


@dataclass(frozen=True)
class Challenge:
    threat: Threat
    type: Expertise
    rating: int
    name: str = ""
    resolved: int = 0
    timer: int | None = None

    def __post_init__(self) -> None:
        if self.rating < 1 or not 0 <= self.resolved <= self.rating:
            raise RuleError("A Challenge has at least one die, and resolves no more than it has.")

    @property
    def unresolved(self) -> int:
        return self.rating - self.resolved

    @property
    def beaten(self) -> bool:
        return self.unresolved == 0

    @property
    def open(self) -> bool:
        return not self.beaten and self.timer != 0
