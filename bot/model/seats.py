"""Who sits where."""

from pydantic import Field

from bot.model.activity import Audience
from bot.model.piece import Piece


class GmSeat(Piece):
    kind = "gm"

    holders: Audience


class Player(Piece):
    """A member's characters, by id, the active one first."""

    kind = "player"

    recent: list[str] = Field(default_factory=list)
