"""The Event and the Tests on a table."""

from pydantic import Field

from bot.games.relics.board import Board
from bot.games.relics.encounter import Encounter
from bot.games.relics.results import test_card
from bot.games.relics.words import full_name
from bot.model.card import Card
from bot.model.changes import Effects
from bot.model.table import Table
from bot.model.text import listing


class Event(Encounter):
    kind = "relics.event"
    command = "turn"
    alone = True
    plan_warning = "A planned roll waits for nobody: any Stress that is still to share goes evenly."

    @property
    def title(self) -> str:
        faced = dict.fromkeys(one.name or str(one) for one in self.state.challenges[:3])
        if self.state.open[1:]:
            return f"The Event with {listing(one.name or str(one) for one in self.state.open[:3])}"
        return listing(map(full_name, self.state.open)) or listing(faced)

    def round_now(self, table: Table) -> int:
        return self.state.round.number

    def usual_moves(self) -> dict[str, str]:
        single = {name.title(): f"/turn {name}" for name in ("roll", "lead", "assist", "pass")}
        return {"Lead and roll": "/turn lead; /turn roll", **single}

    def card(self, table: Table) -> Card:
        return Board(self, table).card()


class GroupTest(Encounter):
    """A Test that waits for players to join it, or to share its Stress."""

    kind = "relics.group_test"

    used: list[str] = Field(default_factory=list)
    """The traits of whoever began it."""
    paid: Effects = Field(default_factory=Effects)
    """What they cost."""

    @property
    def title(self) -> str:
        return str(self.state.challenges[0])

    def card(self, table: Table) -> Card:
        if self.state.open:
            return Board(self, table).card()
        return test_card(self, table, self.used, self.paid)


class RolledTest(GroupTest):
    """A Test that was rolled at once, and is kept only so that its modifiers can be moved."""

    kind = "relics.test"
    live = False
