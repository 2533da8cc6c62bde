"""What the bot shows, with nothing of Discord in it. Text is literal: see `bot.model.text`."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from enum import StrEnum, auto
from typing import Protocol, Self, TypeVar

from bot.model.drawings import Drawing
from bot.model.request import MENU as MENU
from bot.model.request import On, Screen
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
    entered: Mapping[str, Sequence[str]] | None = None
    """What the form that it opens is to show again, by field."""
    screen: Screen | None = None
    """Set by the engine on a private screen's controls, so that using one redraws the screen."""


C = TypeVar("C", bound=Control)


class ControlChange(Protocol):
    def __call__(self, control: C, /) -> C: ...


@dataclass(frozen=True, kw_only=True)
class Button(Control):
    primary: bool = False
    danger: bool = False


@dataclass(frozen=True)
class Option:
    label: str
    value: str
    selected: bool = False
    about: str = ""
    """A line under the label, on what it does."""


@dataclass(frozen=True, kw_only=True)
class Menu(Control):
    """Its picks arrive in `Request.chosen[MENU]`."""

    options: Sequence[Option] = ()
    most: int = 1
    least: int = 1
    of_members: bool = False
    """It lists the server's members in the place of options, and their ids are the picks."""
    of_channels: bool = False
    """The same, for its channels."""


@dataclass(frozen=True)
class Field:
    """A box to write in or, with options, a list to pick from."""

    name: str
    label: str
    _: KW_ONLY
    value: str = ""
    hint: str = ""
    """An example, shown in the empty box."""
    about: str = ""
    """A line under the label."""
    required: bool = True
    long: bool = False
    options: Sequence[Option] = ()
    most: int = 1
    upload: bool = False
    """It takes a file, which arrives in `Request.file`. A form has at most one such."""


@dataclass(frozen=True, kw_only=True)
class Form(Control):
    """Up to five fields under a title, its label."""

    fields: Sequence[Field]


@dataclass(frozen=True)
class Row:
    """Text with its own button beside it. Without a button it is an ordinary line."""

    text: str
    button: Button | None = None


@dataclass(frozen=True)
class Strip:
    """Controls among a card's lines, starting on a row of their own."""

    controls: Sequence[Button | Menu]


Block = str | Row | Strip


@dataclass(frozen=True)
class Section:
    title: str
    lines: Sequence[Block]


@dataclass(frozen=True)
class File:
    """An attachment. One with alt text is shown as the card's picture."""

    name: str
    content: bytes
    alt: str = ""
    small: bool = False
    """The picture stands beside the card's first lines."""


@dataclass(frozen=True)
class Card:
    """The outcome first; then who, the dice and what changed. Empty lines are left out."""

    headline: str
    lines: Sequence[Block] = ()
    _: KW_ONLY
    tone: Tone = Tone.PLAIN
    sections: Sequence[Section] = ()
    controls: Sequence[Button | Menu] = ()
    footer: str = ""
    files: Sequence[File] = ()
    picture: Drawing | None = None
    pings: Sequence[int] = ()
    ping_text: str = ""
    """What the notification says, if not the headline."""
    awaits: str = ""
    """The activity that waits for those whom it pings. The ping lasts as long as that does."""
    private: bool = False
    replaces: bool = False
    """It takes the place of the card that was pressed, as a next page does."""

    @property
    def summary(self) -> str:
        """The headline, the first lines and every figure that changed, as one line for the log."""
        texts = [*map(text_of, self.lines)]
        return dotted(self.headline, *texts[:3], *(text for text in texts[3:] if " → " in text))

    @property
    def blocks(self) -> list[Block]:
        return [*self.lines, *(block for section in self.sections for block in section.lines)]

    @property
    def every_control(self) -> list[Button | Menu]:
        """Those among its lines, then those below them."""
        return [*(one for block in self.blocks for one in _controls_in(block)), *self.controls]

    def with_text(self, change: Callable[[str], str], labels: Callable[[str], str]) -> Self:
        """A copy with every text changed, and every control's labels."""

        def control(old: C) -> C:
            if isinstance(old, Menu):
                options = [replace(one, label=labels(one.label)) for one in old.options]
                return replace(old, label=labels(old.label), options=options)
            return replace(old, label=labels(old.label))

        return self._rebuilt(change, control)

    def with_controls(self, change: ControlChange) -> Self:
        """A copy with every control changed."""
        return self._rebuilt(str, change)

    def without_controls(self) -> Self:
        """A copy that says the same, with nothing to press."""
        sections = [Section(one.title, [*map(text_of, one.lines)]) for one in self.sections]
        return replace(self, lines=[*map(text_of, self.lines)], sections=sections, controls=())

    def _rebuilt(self, text: Callable[[str], str], control: ControlChange) -> Self:
        def block(old: Block) -> Block:
            if isinstance(old, Row):
                return Row(text(old.text), old.button and control(old.button))
            if isinstance(old, Strip):
                return Strip([control(one) for one in old.controls])
            return text(old)

        return replace(
            self,
            headline=text(self.headline),
            lines=[*map(block, self.lines)],
            sections=[Section(text(one.title), [*map(block, one.lines)]) for one in self.sections],
            controls=[control(one) for one in self.controls],
            footer=text(self.footer),
        )


def text_of(block: Block) -> str:
    return block.text if isinstance(block, Row) else "" if isinstance(block, Strip) else block


def _controls_in(block: Block) -> Iterator[Button | Menu]:
    if isinstance(block, Strip):
        yield from block.controls
    elif isinstance(block, Row) and block.button:
        yield block.button


@dataclass(frozen=True)
class Later:
    """An answer that is too slow to make while the table is held. It changes nothing.

    `make` runs in a fork or on another thread, so it may use only what the action has already
    copied out, and its card must pickle. If it gives bytes in the place of a card, the request is
    carried out again with those in `Request.prepared`.
    """

    make: Callable[[], Card | bytes]
    preview: Callable[[], str] | None = None
    """A line that says as much of it as can be found at once."""

    def in_private(self) -> Self:
        def make() -> Card | bytes:
            made = self.make()
            return replace(made, private=True) if isinstance(made, Card) else made

        return replace(self, make=make)
