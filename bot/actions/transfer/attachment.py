"""An attached file as it waits for the press that imports it, and as the text to import."""

import json
import re
from base64 import b64decode
from contextlib import suppress
from itertools import product

from pydantic import TypeAdapter, ValidationError

from bot.actions.transfer import spreadsheet, workbook
from bot.decoding import decode
from bot.model.refusal import Refusal
from bot.model.text import code, listing

_FENCE = re.compile(r"^```[a-z]*(?=\r?$)", re.MULTILINE)
# No text is kept with a code fence, so none can begin like this.
_SHEETS = "```sheets\n"
# The first release kept a workbook unopened.
_BINARY = "```binary\n"
_GUESSED = "I read it as Western European text. If a name looks wrong, save it as UTF-8."


def opened(content: bytes) -> bytes:
    """The file, with a workbook turned into text. That is slow, so no table is held for it."""
    return content if decode(content) else (_SHEETS + json.dumps(workbook.read(content))).encode()


def to_keep(content: bytes) -> tuple[str, str]:
    """What to store of an opened file, and a warning if its encoding had to be guessed."""
    if content.startswith(_SHEETS.encode()):
        return content.decode(errors="replace").replace("\0", ""), ""
    if not (decoded := decode(content)):
        return _SHEETS, ""
    # Old DOS programs end a file with Ctrl-Z, and a chat puts it in a code fence.
    text = _FENCE.sub("", decoded.text.lstrip("\ufeff").rstrip("\x1a"))
    return text, _GUESSED if decoded.guessed else ""


def is_table(kept: str) -> bool:
    """Whether it is a table's JSON, rather than a list of characters."""
    return kept.lstrip().startswith(("{", "[", "//", "/*"))


def sheet_names(kept: str) -> list[str]:
    return [name for name, text in _sheets(kept).items() if text]


def rows_of(
    kept: str, chosen: int | None = None, *, loosely: bool = True
) -> tuple[list[spreadsheet.Row], str]:
    """A list's rows and, of a workbook with several sheets, a line on which was read.

    That is the first with a header, unless one is `chosen` by its place in `sheet_names`.
    """
    sheets = _sheets(kept)
    filled = [(name, text) for name, text in sheets.items() if text]
    wanted = filled if chosen is None else filled[chosen : chosen + 1]
    for is_loose, (name, text) in product(sorted({False, loosely}), wanted):
        with suppress(spreadsheet.NoHeader):
            return spreadsheet.read(text, loosely=is_loose), _which(name, sheets)
    raise spreadsheet.NoHeader


def first_sheet(kept: str) -> tuple[str, str]:
    """The text itself, or that of a workbook's first sheet with anything on it; and that line."""
    sheets = _sheets(kept)
    name = next((name for name, text in sheets.items() if text.strip()), "")
    return sheets.get(name, ""), _which(name, sheets)


def _which(name: str, sheets: dict[str, str]) -> str:
    others = [code(other[:40]) for other in sheets if other != name and sheets[other]]
    which = f"I read the sheet {code(name[:40])}, and not {listing(others[:10], 'or')}."
    return which if others else ""


def _sheets(kept: str) -> dict[str, str]:
    sheets = None
    if kept.startswith(_SHEETS):
        with suppress(ValidationError):
            sheets = TypeAdapter(dict[str, str]).validate_json(kept.removeprefix(_SHEETS))
    elif kept.startswith(_BINARY):
        sheets = workbook.read(b64decode(kept.removeprefix(_BINARY)))
    else:
        return {"": kept}
    if sheets is None:
        raise Refusal(
            "That is not text, nor a workbook that I can open: it may be too large, or locked. "
            "Save the list as CSV, and attach that."
        )
    return sheets
