"""Rules that a table may decide for itself."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from pydantic import Field

from bot.model.piece import Piece
from bot.model.table import Table

T_co = TypeVar("T_co", covariant=True)

ON_OFF = {"off": False, "on": True}


class Rulings(Piece):
    """The table's choice for each house rule that it has changed, both as typed."""

    kind = "rulings"

    chosen: dict[str, str] = Field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class HouseRule(Generic[T_co]):
    name: str
    """What the GM types, and its name in storage: in lower case, and unique among all games."""
    about: str
    """One line on what it changes."""
    choices: Mapping[str, T_co]
    default: str

    def choice_at(self, table: Table) -> str:
        rulings = table.first(Rulings)
        choice = rulings.chosen.get(self.name, "") if rulings else ""
        return choice if choice in self.choices else self.default

    def at(self, table: Table) -> T_co:
        return self.choices[self.choice_at(table)]


def numbers(least: int, most: int) -> dict[str, int]:
    return {str(number): number for number in range(least, most + 1)}
