"""What the bot shows, with nothing of Discord in it. Text is literal: see `bot.model.text`."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from enum import StrEnum, auto

from bot.model.request import On
from bot.model.text import dotted


class Tone(StrEnum):
    """A card's colour. The headline says the same in words."""

    PLAIN = auto()
    GREAT = auto()
    GOOD = auto()
    MIXED = auto()
    BAD = auto()
    AWFUL = auto()


@dataclass(frozen=True)
class Control:
    """A request waiting to be made: using it is the same as typing `/verb words`."""

    label: str
    verb: str
    words: str = ""
    _: KW_ONLY
    on: On | None = None
    once: bool = False
    """It answers a question, so only the first use of any such control on the card counts."""
    long_words: str = ""
    """Set by the engine, in the place of words that are too long for a button to carry."""


@dataclass(frozen=True, kw_only=True)
class Button(Control):
    primary: bool = False
    danger: bool = False


@dataclass(frozen=True)
class Option:
    label: str
    value: str
    selected: bool = False


@dataclass(frozen=True, kw_only=True)
class Menu(Control):
    """Its picks arrive in `Request.chosen[MENU]`."""

    options: Sequence[Option]
    most: int = 1


MENU = "menu"


@dataclass(frozen=True)
class Field:
    """A box to write in or, with options, a list to pick from."""

    name: str
    label: str
    _: KW_ONLY
    value: str = ""
    hint: str = ""
    required: bool = True
    long: bool = False
    options: Sequence[Option] = ()
    most: int = 1


@dataclass(frozen=True, kw_only=True)
class Form(Control):
    """Up to five fields under a title, its label."""

    fields: Sequence[Field]


@dataclass(frozen=True)
class Section:
    title: str
    lines: Sequence[str]


@dataclass(frozen=True)
class File:
    """An attachment. One with alt text is shown as the card's picture."""

    name: str
    content: bytes
    alt: str = ""


@dataclass(frozen=True)
class Card:
    """The outcome first; then who, the dice and what changed. Empty lines are left out."""

    headline: str
    lines: Sequence[str] = ()
    _: KW_ONLY
    tone: Tone = Tone.PLAIN
    sections: Sequence[Section] = ()
    controls: Sequence[Button | Menu] = ()
    footer: str = ""
    files: Sequence[File] = ()
    pings: Sequence[int] = ()
    private: bool = False
    replaces: bool = False
    """It takes the place of the card that was pressed, as a next page does."""

    @property
    def summary(self) -> str:
        return dotted(self.headline, *self.lines[:3])


@dataclass(frozen=True)
class Later:
    """An answer that is too slow to make while the table is held. It changes nothing.

    `make` runs on another thread, so it may use only what the action has already copied out.
    """

    make: Callable[[], Card]
