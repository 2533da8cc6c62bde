"""Small charts as PNGs. Each brings its own dark panel, so it reads in any theme.

Pillow takes several megabytes, so import this module only when there is a chart to draw.
"""

import unicodedata
from collections.abc import Sequence
from functools import cache
from io import BytesIO
from math import ceil

from PIL import Image, ImageDraw, ImageFont

from bot.model.card import Tone
from bot.model.text import plain

Mark = tuple[str, float, Tone]
"""A label, a size and a colour."""

_WIDTH, _MARGIN, _ROW, _TALL = 600, 20, 44, 260
_PANEL, _TROUGH, _INK = "#1e2025", "#383b44", "#f2f3f5"
_COLOURS = {
    Tone.PLAIN: "#8d97ff",
    Tone.GREAT: "#f1c40f",
    Tone.GOOD: "#2ecc71",
    Tone.MIXED: "#f0964a",
    Tone.BAD: "#f26b5e",
    Tone.AWFUL: "#c56cc2",
}


def bars(marks: Sequence[Mark]) -> bytes:
    """One row for each chance, from 0 to 1."""
    image, pen = _panel(2 * _MARGIN + _ROW * len(marks) - 12)
    labels = [_drawable(label) or f"No. {at}" for at, (label, _, _) in enumerate(marks, 1)]
    left, right = 2 * _MARGIN + ceil(max(map(_font().getlength, labels))), _WIDTH - _MARGIN
    for row, (label, (_, chance, tone)) in enumerate(zip(labels, marks, strict=True)):
        top = _MARGIN + row * _ROW
        pen.text((_MARGIN, top + 16), label, _INK, _font(), "lm")
        pen.rectangle((left, top, right, top + 32), _TROUGH)
        if chance:
            pen.rectangle((left, top, left + (right - left) * chance, top + 32), _COLOURS[tone])
    return _png(image)


def columns(marks: Sequence[Mark], title: str) -> bytes:
    """One column for each number in a range, scaled to the tallest."""
    image, pen = _panel(_TALL)
    pen.text((_MARGIN, _MARGIN - 6), _drawable(title, _WIDTH - 2 * _MARGIN), _INK, _font())
    floor, pitch = _TALL - 46, (_WIDTH - 2 * _MARGIN) / len(marks)
    scale = (floor - 56) / (max(size for _, size, _ in marks) or 1)
    labels = [_drawable(label) for label, _, _ in marks]
    every = ceil((max(map(_font().getlength, labels)) + 14) / pitch)
    for at, (label, (_, size, tone)) in enumerate(zip(labels, marks, strict=True)):
        middle, half = _MARGIN + (at + 0.5) * pitch, min(0.42 * pitch, 40)
        if size:
            pen.rectangle(
                (middle - half, floor - size * scale, middle + half, floor), _COLOURS[tone]
            )
        if at % every == (every - 1) // 2 and middle + _font().getlength(label) / 2 < _WIDTH:
            pen.text((middle, floor + 8), label, _INK, _font(), "ma")
    pen.line((_MARGIN, floor + 1, _WIDTH - _MARGIN, floor + 1), _TROUGH, 2)
    return _png(image)


@cache
def _font() -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(24)


def _drawable(label: str, room: int = _WIDTH // 2) -> str:
    """Pillow's own font has little beyond ASCII. The card's text has each label in full."""
    letters = unicodedata.normalize("NFKD", plain(label)[:60].replace("–", "-").replace("−", "-"))
    text = " ".join(letters.encode("ascii", "ignore").decode().split())
    while _font().getlength(text) > room:
        text = f"{text[:-4]}..."
    return text


def _panel(height: int) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    image = Image.new("RGB", (_WIDTH, height), _PANEL)
    return image, ImageDraw.Draw(image)


def _png(image: Image.Image) -> bytes:
    image.save(file := BytesIO(), "PNG", compress_level=3)
    return file.getvalue()
