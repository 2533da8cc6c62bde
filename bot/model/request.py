"""What somebody asked for, however they asked: by command, button, menu or form."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum


@dataclass(frozen=True)
class Member:
    id: int
    name: str
    roles: frozenset[int] = frozenset()
    manages_channel: bool = False


MENU = "menu"
"""The name under which a menu's picks arrive."""
ENTRIES, OUTCOMES = LISTS = ("entries", "outcomes")
"""The names of a form's boxes in which each line is an item. Semicolons stand for the breaks."""

CLOCK = Member(0, "The clock")
"""Who asks when a deadline falls due. It may do what the GM may."""


@dataclass(frozen=True)
class Place:
    channel_id: int
    guild_id: int | None = None
    parent_id: int | None = None
    """The channel whose table it shares, as a public thread does."""
    settled: bool = False
    """No link is to be followed: a deadline stays with the table that set it."""
    group: bool = False
    """It is a direct message with other people in it."""

    @property
    def alone(self) -> bool:
        return self.guild_id is None and not self.group

    @property
    def table_id(self) -> int:
        """Its usual table. `Table.id` is the one that it plays at."""
        return self.parent_id or self.channel_id


@dataclass(frozen=True)
class On:
    """The activity or character that a button belongs to. Without a step, it never goes stale."""

    id: str
    step: str = ""
    place: int | None = None
    """The participant that it is for, by their place in the roster."""
    seen: int = 0
    """How many moves the scene had had when the button was drawn."""


class Screen(StrEnum):
    """A private card that is edited in place. Each is drawn by the verb of its name."""

    SHEET = "sheet"
    GM = "gm"
    BAG = "bag"
    PARTY_BAG = "bag party"


@dataclass(frozen=True)
class Request:
    id: int | None
    """Discord's id for it. A request with an id is carried out at most once."""
    member: Member
    place: Place
    verb: str
    words: str = ""
    on: On | None = None
    long_words: str = ""
    """The id of the `LongWords` that stand in for `words`."""
    message_id: int | None = None
    """The message whose button was pressed."""
    in_private: bool = False
    """That message is one that only this member sees."""
    screen: Screen | None = None
    """The screen that it was made from."""
    fields: Mapping[str, str] = field(default_factory=dict)
    """What was written in a form, by field name."""
    chosen: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """What was picked in a menu or a form's lists, by their names."""
    file: bytes = b""
    """What was attached to the command."""
    prepared: bytes = b""
    """What a `Later` made for it, when it is carried out for the second time."""

    @property
    def picked(self) -> str:
        """The value that was picked in a menu, if one was."""
        return next(iter(self.chosen.get(MENU, ())), "")

    @property
    def from_form(self) -> bool:
        return bool(self.fields or self.chosen.keys() - {MENU})
