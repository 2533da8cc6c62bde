"""A card as one of Discord's containers, always within its limits and with every control."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

import discord
from discord import ui

from bot.chat.controls import ROW_WIDTH, Controls
from bot.chat.markdown import Emojis, fit_line, fit_lines, fit_plain, length, tied
from bot.model.card import Block, Button, Card, Menu, Row, Strip, Tone, text_of
from bot.model.text import BOLD, bold, plain

MOST_COMPONENTS, MOST_TEXT = 40, 4000
_MOST_ROWS = MOST_COMPONENTS // 3
_COLOURS = {
    Tone.PLAIN: 0x5865F2,
    Tone.GREAT: 0xF1C40F,
    Tone.GOOD: 0x2ECC71,
    Tone.MIXED: 0xE67E22,
    Tone.BAD: 0xE74C3C,
    Tone.AWFUL: 0x8E2A8B,
}
# A row starts with a name: in bold, or else up to the first separator or figure.
_NAME = re.compile(rf"[^\w{BOLD}]*{BOLD}(.+?){BOLD}|(.+?)(?: · |: | \d+/\d| [▰▱]|\n|$)")

Item = ui.Item[Any]


def layout(card: Card, emojis: Emojis) -> list[Item]:
    """The card's own controls stand under the container, where a phone has more room for them."""
    layouts = _Layouts(card, emojis)
    return next(filter(_fits, layouts.best_first()), None) or layouts.folded()


class _Layouts:
    def __init__(self, card: Card, emojis: Emojis) -> None:
        self._card = card
        headline = fit_line(card.headline.replace(BOLD, ""), 256, emojis)
        footer = fit_line(card.footer.replace("\n", " "), 600, emojis)
        self._headline = f"### {headline}" if headline else ""
        self._footer = [f"-# {footer}"] if footer else []
        self._blocks = [*_blocks(card)]
        room = MOST_TEXT - length(f"### {headline}\n-# {footer}\n… and 9999 more")
        lines = [text for block in self._blocks if (text := text_of(block))]
        self._lines = fit_lines(lines, room, emojis)
        if left_out := len(lines) - len(self._lines):
            self._ending = [f"… and {left_out} more"]
        else:
            self._ending = []

    def best_first(self) -> Iterator[list[Item]]:
        """The last rows give up their buttons to the foot, and in the end so do the strips."""
        rows = sum(isinstance(block, Row) and bool(block.button) for block in self._blocks)
        for strips in (True, False):
            for beside in range(min(rows, _MOST_ROWS) if strips else 0, -1, -1):
                controls = Controls()
                body, moved = self._body(controls, beside, strips=strips)
                below = [moved, self._card.controls] if strips else [[*moved, *self._card.controls]]
                yield self._whole(body, [row for group in below for row in controls.rows(group)])

    def folded(self) -> list[Item]:
        """One row of the card's own buttons, and all the others in menus."""
        controls = Controls()
        body, moved = self._body(controls, 0, strips=False)
        own = [one for one in self._card.controls if isinstance(one, Button)]
        menus = [one for one in (*moved, *self._card.controls) if isinstance(one, Menu)]
        spare = [one for one in (*moved, *own[ROW_WIDTH:]) if isinstance(one, Button)]
        rows = [*controls.rows([*own[:ROW_WIDTH], *menus]), *controls.folded(spare)]
        while not _fits(items := self._whole(body, rows)):
            rows.pop()
        return items

    def _body(
        self, controls: Controls, beside: int, *, strips: bool
    ) -> tuple[list[str | Item], list[Button | Menu]]:
        """The text with the controls that stay among it, and those that must move."""
        body: list[str | Item] = [self._headline]
        moved: list[Button | Menu] = []
        lines = iter(self._lines)
        labels = Counter(one.label for one in self._card.every_control)
        for block in self._blocks:
            text = next(lines, "") if text_of(block) else ""
            if isinstance(block, Strip) and strips:
                body += controls.rows(block.controls)
            elif isinstance(block, Strip):
                moved += block.controls
            elif isinstance(block, str) or not block.button:
                body.append(text)
            elif text and beside:
                beside -= 1
                body.append(ui.Section(tied(text), accessory=controls.button(block.button)))
            else:
                body.append(text)
                is_one_of_several = labels[block.button.label] > 1 or block.text.startswith(BOLD)
                moved.append(
                    _named(block.button, block.text) if is_one_of_several else block.button
                )
        return [*body, *self._ending], moved

    def _whole(self, body: Sequence[str | Item], rows: Sequence[Item]) -> list[Item]:
        files = self._card.files
        shown: list[Item] = [ui.File(f"attachment://{one.name}") for one in files if not one.alt]
        pictures = [
            discord.MediaGalleryItem(f"attachment://{one.name}", description=alt)
            for one in files
            if (alt := fit_plain(one.alt, 1024)) and not one.small
        ]
        if pictures:
            shown.insert(0, ui.MediaGallery(*pictures))
        inside = [*_joined([*body, *shown, *self._footer])] or [ui.TextDisplay("…")]
        for one in files:
            if one.small and isinstance(inside[0], ui.TextDisplay):
                alt = fit_plain(one.alt, 1024)
                beside = ui.Thumbnail[Any](f"attachment://{one.name}", description=alt)
                inside[0] = ui.Section(inside[0], accessory=beside)
        return [ui.Container(*inside, accent_colour=_COLOURS[self._card.tone]), *rows]


def _blocks(card: Card) -> Iterator[Block]:
    yield from card.lines
    for section in card.sections:
        if any(section.lines):
            yield section.title and bold(section.title.replace(BOLD, ""))
            yield from section.lines


def _named(button: Button, row: str) -> Button:
    """Away from its row, a button has to say whose it is."""
    found = _NAME.match(row)
    name = fit_plain(found[1] or found[2], 32).strip(" :") if found else ""
    return (
        button if name in plain(button.label) else replace(button, label=f"{name}: {button.label}")
    )


def _joined(parts: Sequence[str | Item]) -> Iterator[Item]:
    """Lines that follow each other share one component."""
    said = (part for part in parts if not isinstance(part, str) or part.strip())
    for is_text, run in groupby(said, key=lambda part: isinstance(part, str)):
        if is_text:
            yield ui.TextDisplay(tied("\n".join(map(str, run))))
        else:
            yield from (part for part in run if not isinstance(part, str))


def _fits(items: Sequence[Item]) -> bool:
    nests = (item for item in items if isinstance(item, ui.Container | ui.ActionRow))
    return len(items) + sum(1 for nest in nests for _ in nest.walk_children()) <= MOST_COMPONENTS
