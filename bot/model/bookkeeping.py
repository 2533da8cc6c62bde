"""What the bot remembers for itself. None of it is part of the story."""

from pydantic import Field

from bot.model.piece import DiscordId, Piece, new_token


class Bookkeeping(Piece):
    in_history = False
    exported = False


class LastGame(Bookkeeping):
    kind = "last_game"

    game: str
    chosen: bool = False
    """The GM picked it, so it lasts until a character is made for another."""


class Nickname(Bookkeeping):
    """What its owner was last called in this server."""

    kind = "nickname"

    name: str
    roles: tuple[DiscordId, ...] = ()
    """Those of their roles that hold the GM's seat."""


def nickname_id(member_id: int) -> str:
    return f"name{member_id}"


def posting_id(activity_id: str) -> str:
    return f"{activity_id}.posting"


class Posting(Bookkeeping):
    """The message that shows a live activity."""

    kind = "posting"

    activity: str
    channel_id: DiscordId
    log_id: DiscordId
    """The channel whose log it belongs in. For a public thread that is its parent."""
    message_id: DiscordId
    drawn: str
    """A digest of the card that it shows, to tell when that is out of date."""
    finished: bool = False

    @property
    def loaded(self) -> bool:
        return not self.finished


def long_words_id(now: int) -> str:
    """These sort by age."""
    return f"words{now:010d}{new_token()}"


class LongWords(Bookkeeping):
    """A button's words, when they are too long to travel in it, and any form that it reopens."""

    kind = "long_words"

    words: str
    entered: dict[str, list[str]] = Field(default_factory=dict)

    @property
    def loaded(self) -> bool:
        return False


class Missed(Bookkeeping):
    """A result that was saved, but never reached its owner; with no owner, the channel."""

    kind = "missed"

    told: str
