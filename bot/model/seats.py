"""Who sits where."""

from pydantic import Field

from bot.model.activity import Audience
from bot.model.piece import Piece
from bot.model.text import listing, mention, role_mention

SEAT = "gm"
"""The id of a table's one `GmSeat`."""


class GmSeat(Piece):
    kind = "gm"
    exported = False

    holders: Audience

    @property
    def named(self) -> str:
        holders = self.holders
        return listing([*map(mention, holders.members), *map(role_mention, holders.roles)])


class Player(Piece):
    """A member's characters, by id, the active one first."""

    kind = "player"

    recent: list[str] = Field(default_factory=list)
