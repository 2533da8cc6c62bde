"""CSV, as spreadsheets really save it and safely open it."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from io import StringIO
from itertools import islice, zip_longest

from bot.model.refusal import Refusal
from bot.model.text import clean, code

MOST_ROWS = 5_000
MOST_COLUMNS = 100
LONGEST = 1_000_000
_HEADER_WITHIN = 20
_DELIMITERS = ",;\t|"
_NAME_HEADERS = ("name", "character", "character name")

# Where a formula could begin. A spreadsheet that expects semicolons starts a cell after each.
_FORMULA = "'*[-=+@－＝＋＠]"
_TO_GUARD = re.compile(f"((?:^|;) *)(?={_FORMULA})")
_GUARDED = re.compile(f"((?:^|;) *)'(?={_FORMULA})")


@dataclass(frozen=True)
class Row:
    number: int
    """As a spreadsheet numbers it."""
    cells: dict[str, str]
    """By header, in lower case. There is always a `name`."""


def write(rows: Iterable[Sequence[str]]) -> bytes:
    out = StringIO()
    csv.writer(out).writerows([_TO_GUARD.sub(r"\1'", cell) for cell in row] for row in rows)
    # Without the mark, Excel takes UTF-8 for the system's own encoding.
    return out.getvalue().encode("utf-8-sig")


def read(text: str) -> list[Row]:
    """The rows under the header. Titles above it, blank rows and repeats of it are passed over."""
    text = text.rstrip(f"{_DELIMITERS}\r\n ")
    if len(text) > LONGEST:
        raise Refusal(f"A CSV file can be at most {LONGEST:,} characters long.")
    delimiter, top, headers = _find_header(text)
    rows = []
    for number, cells in islice(_records(text, delimiter), top, None):
        if not any(cells) or _as_headers(cells) == headers:
            continue
        pairs = list(zip_longest(headers, cells, fillvalue=""))
        # A column before the first header is a margin, or the rows' own numbers.
        pairs = pairs[next(at for at, header in enumerate(headers) if header) :]
        if stray := next((cell for header, cell in pairs if cell and not header), None):
            raise Refusal(
                f"Row {number}: {code(stray[:40])} is in a column with no header. "
                f"A cell that holds {code(delimiter)} needs double quotes around it."
            )
        rows.append(Row(number, {header: cell for header, cell in pairs if header}))
    return rows


def _find_header(text: str) -> tuple[str, int, list[str]]:
    """The delimiter, and the first row that has a name column and another."""
    found = []
    for delimiter in _DELIMITERS:
        with suppress(Refusal):
            for number, cells in islice(_records(text, delimiter, strict=False), _HEADER_WITHIN):
                headers = _as_headers(cells)
                if "name" in headers and sum(map(bool, headers)) > 1:
                    found.append((delimiter, number, headers))
                    break
    if not found:
        raise Refusal(
            f"I found no header row. It needs a {code('name')} column, and a {code('sheet')} "
            f"column or one for each score, in at most {MOST_COLUMNS} columns."
        )
    delimiter, number, headers = min(found, key=lambda each: each[1])
    if twice := next((each for each in headers if each and headers.count(each) > 1), None):
        raise Refusal(f"Row {number}: there are two {code(twice[:40])} columns. Keep one.")
    return delimiter, number, headers


def _as_headers(cells: Sequence[str]) -> list[str]:
    headers = (cell.casefold().replace("_", " ").strip(": ") for cell in cells)
    return ["name" if header in _NAME_HEADERS else header for header in headers]


def _records(text: str, delimiter: str, *, strict: bool = True) -> Iterator[tuple[int, list[str]]]:
    # A strict reader notices an unclosed quote, but also minds spaces after a closed one.
    text = re.sub(f'" +(?=[{delimiter}\r\n])', '"', text)
    lines = StringIO(text, newline=None)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if number > MOST_ROWS or any(cells[MOST_COLUMNS:]):
                raise Refusal(
                    f"Row {number}: a sheet can have at most {MOST_ROWS:,} rows "
                    f"and {MOST_COLUMNS} columns."
                )
            yield number, [_GUARDED.sub(r"\1", clean(cell)) for cell in cells[:MOST_COLUMNS]]
    except csv.Error:
        raise Refusal(
            f"Row {number + 1}: a cell is far too long, or its double quotes do not pair up."
        ) from None
