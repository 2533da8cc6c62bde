"""Card text as Discord's Markdown, within a length."""

import re
from collections.abc import Iterable

from bot.model.text import BOLD, CODE, ITALIC, MARKS, STRIKE, TAG, plain

_PIECES = re.compile(f"([{''.join(MARKS)}])")
_DELIMITERS = {BOLD: "**", ITALIC: "*", STRIKE: "~~"}
# Not discord.utils.escape_markdown, which leaves links, mentions and emoji codes live.
_INLINE = re.compile(r"[\\*_~`|\[\]<>@]|:(?=\S)")
_SPECIAL = re.compile(rf"{_INLINE.pattern}|#|^\s*[-+]|(?<=\d)\.(?= )")


def length(text: str) -> int:
    """In UTF-16 units, the strictest way that Discord might count."""
    return len(text.encode("utf-16-le")) // 2


def markdown(text: str, special: re.Pattern[str] = _SPECIAL) -> str:
    """Our marks become formatting, and everything else is escaped."""
    out: list[str] = []
    open_marks: list[str] = []
    for piece in _PIECES.split(text):
        if piece in MARKS:
            if piece in open_marks:
                open_marks.remove(piece)
            else:
                open_marks.append(piece)
            out.append(_DELIMITERS.get(piece, ""))
        elif CODE in open_marks:
            out.append(f"`{piece.replace('`', 'ˋ')}`" if piece else "")
        elif TAG in open_marks:
            out.append(piece)
        else:
            out.append(special.sub(lambda match: f"{match[0][:-1]}\\{match[0][-1]}", piece))
    return "".join(out) + "".join(_DELIMITERS.get(mark, "") for mark in reversed(open_marks))


def fit_title(text: str, room: int) -> str:
    """Titles have no headings or lists, and some apps show their backslashes, so escape less."""
    return fit_line(text, room, _INLINE)


def fit_line(text: str, room: int, special: re.Pattern[str] = _SPECIAL) -> str:
    shown = markdown(text, special)
    while (excess := length(shown) - room) > 0 and text:
        text = text[: max(0, len(text) - max(1, excess // 3))].rstrip()
        shown = markdown(text.rstrip("".join(MARKS)) + "…", special)
    return shown


def fit_plain(text: str, room: int) -> str:
    """For labels and footers, where Discord shows no formatting."""
    text = plain(text)
    if length(text) <= room:
        return text
    return text.encode("utf-16-le")[: 2 * room - 2].decode("utf-16-le", "ignore") + "…"


def fit_lines(lines: Iterable[str], room: int) -> str:
    """As many whole lines as fit, and a count of the rest."""
    lines = [line for line in lines if line]
    shown = [markdown(line) for line in lines]
    if length(whole := "\n".join(shown)) <= room:
        return whole
    room -= len("\n… and 9999 more")
    kept = [fit_line(lines[0], room)]
    for line in shown[1:]:
        if length("\n".join([*kept, line])) > room:
            break
        kept.append(line)
    left = len(lines) - len(kept)
    return "\n".join([*kept, f"… and {left} more"] if left else kept)
