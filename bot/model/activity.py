"""Play that is stored between requests."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from pydantic import Field

from bot.model.card import Card
from bot.model.piece import DiscordId, Piece, Stored, new_token
from bot.model.request import Member, On

if TYPE_CHECKING:
    from bot.model.table import Table


class Audience(Stored):
    """Who may see something that is not public."""

    members: tuple[DiscordId, ...] = ()
    roles: tuple[DiscordId, ...] = ()

    def includes(self, member: Member) -> bool:
        return member.id in self.members or not member.roles.isdisjoint(self.roles)


class Activity(Piece):
    """An Event, a scuffle, a call, or a roll that can still be amended."""

    game: ClassVar[str] = ""
    """The game that answers its buttons; empty if shared code does."""
    live: ClassVar[bool] = True
    """A live activity is loaded with the table, and its card is kept up to date."""
    due_verb: ClassVar[str] = ""
    """The verb that is requested on it when its deadline comes. It must move or clear that."""

    step: str = Field(default_factory=new_token)
    finished: bool = False
    audience: Audience | None = None
    channel_id: DiscordId | None = None
    """Where it was last shown, and so where its deadline speaks."""
    deadline: int | None = None
    """In seconds since the epoch."""

    @abstractmethod
    def card(self, table: "Table") -> Card:
        """How it stands now, as the whole channel may see it."""

    @property
    def at_hand(self) -> bool:
        return self.live and not self.finished

    @property
    def now(self) -> On:
        """For buttons that make sense only until the next step."""
        return On(self.id, self.step)

    def next_step(self) -> None:
        """Make the posted buttons stale. Call it when the phase changes, not on every write."""
        self.step = new_token()


@dataclass(frozen=True)
class Show:
    """An action's answer that is an activity's own card."""

    activity: Activity
    told: str = ""
    """What just happened, in a line, for the journal and for when the card is out of sight."""
    anew: bool = False
    """Post the card at the foot of the channel, and leave the old one as history."""
