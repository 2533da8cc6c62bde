"""The Event and the Tests on a table."""

from bot.games.relics.cards import Drawing
from bot.games.relics.encounter import Encounter
from bot.model.card import Card
from bot.model.table import Table
from bot.model.text import listing


class Event(Encounter):
    kind = "relics.event"
    alone = True

    @property
    def title(self) -> str:
        return listing(map(str, self.state.open[:3])) or "The Event"

    def card(self, table: Table) -> Card:
        return Drawing(self, table).event()


class GroupTest(Encounter):
    """A Test that waits for players to join it, or to share its Stress."""

    kind = "relics.group_test"

    @property
    def title(self) -> str:
        return str(self.state.challenges[0])

    def card(self, table: Table) -> Card:
        return Drawing(self, table).test()


class RolledTest(GroupTest):
    """A Test that was rolled at once, and is kept only so that its modifiers can be moved."""

    kind = "relics.test"
    live = False
