"""CSV, as spreadsheets really save it and safely open it, and Markdown tables."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from io import StringIO
from itertools import islice, pairwise, zip_longest

from bot.model.refusal import Refusal
from bot.model.text import clean, code

MOST_ROWS = 5_000
MOST_COLUMNS = 100
LONGEST = 1_000_000
_HEADER_WITHIN = 20
_DELIMITERS = ",;\t|"
_NAME_HEADERS = ("name", "character", "character name")
# These head the names only where no column above does: beside one, `npc` may be a tick box.
_KIND_HEADER = re.compile(
    "names|(character|monster|npc|pc|hero|creature|foe|enemy|enemie|opponent|villain|beast|pony"
    "|ponie|adventurer|player character|investigator|agent|runner|scoundrel|vampire)(e?s| name)?"
)
_OTHER_HEADERS = {
    "player": re.compile("played by|players|player'?s? name|owner|controlled by|discord(?: name)?"),
    "count": re.compile(r"qty\.?|quantity|how many|copies|(?:number|no\.?|#) appearing"),
    "initiative": re.compile(r"init\.?(?: bonus| mod)?"),
    "attack": re.compile("to hit|attack bonus|atk"),
    "damage": re.compile("dmg"),
}
_HALF_OF_A_SCORE = re.compile(
    r"(?:(max(?:imum)?|initial)|cur(?:rent)?)\.? (.+)|(.+) \(?(?:(max(?:imum)?|initial)|current)\)?"
)
_MARKDOWN_RULE = re.compile(r"^(?=[^|\n]*\|)(?=[^-\n]*-)[-|: \t]+\r?$", re.MULTILINE)
_MARKDOWN_STYLE = re.compile(r"(\*{1,3}|_{1,3}|`)(.+)\1|\[\[?([^]]+)\](?:\]|\(.*\))")

# Where a formula could begin. A spreadsheet that expects semicolons starts a cell after each.
_FORMULA = "'*[-=+@－＝＋＠]"
_TO_GUARD = re.compile(f"((?:^|;) *)(?={_FORMULA})")
_GUARDED = re.compile(f"((?:^|;) *)'(?={_FORMULA})")

Cells = tuple[int, list[str]]
"""A row's number, and its cells."""


@dataclass(frozen=True)
class Row:
    number: int
    """As a spreadsheet numbers it."""
    cells: dict[str, str]
    """By header, in lower case. There is always a `name`."""


class NoHeader(Refusal):
    def __init__(self) -> None:
        super().__init__(
            f"I found no header row, such as {code('Name, Skill, Stamina')}. It needs a name "
            "column and another."
        )


def write(rows: Iterable[Sequence[str]]) -> bytes:
    out = StringIO()
    csv.writer(out).writerows([_TO_GUARD.sub(r"\1'", cell) for cell in row] for row in rows)
    # Without the mark, Excel takes UTF-8 for the system's own encoding.
    return out.getvalue().encode("utf-8-sig")


def read(text: str, *, loosely: bool = False) -> list[Row]:
    """The rows under the header. Titles above it, blank rows and repeats of it are passed over.

    Read `loosely`, the first column may hold the names whatever it is headed.
    """
    text = text.rstrip(f"{_DELIMITERS}\r\n ")
    if len(text) > LONGEST:
        raise Refusal(f"A CSV file can be at most {LONGEST:,} characters long.")
    delimiter, top, headers = _find_header(text, loosely=loosely)
    rows = []
    for number, cells in islice(_records(text, delimiter), top, None):
        if _as_headers(cells) == headers:
            continue
        pairs = list(zip_longest(headers, cells, fillvalue=""))
        # A column before the first header is a margin, or the rows' own numbers.
        pairs = pairs[next(at for at, header in enumerate(headers) if header) :]
        if stray := next((cell for header, cell in pairs if cell and not header), None):
            raise Refusal(
                f"Row {number}: {code(stray[:40])} is in a column with no header. "
                f"A cell that holds {code(delimiter)} needs double quotes around it."
            )
        if any(cell for _, cell in pairs):
            rows.append(Row(number, _joined({header: cell for header, cell in pairs if header})))
    return rows


def _joined(cells: dict[str, str]) -> dict[str, str]:
    """`HP` 20 beside `Max HP` 28 as the one cell `20/28`, and an attack with its damage."""
    now, most = {header: header for header in cells}, dict[str, str]()
    for header in cells:
        if half := _HALF_OF_A_SCORE.fullmatch(header):
            (most if half[1] or half[4] else now)[half[2] or half[3]] = header
    joined = dict(cells)
    for score in most.keys() & now.keys():
        value, maximum = whole_number(cells[now[score]]), whole_number(cells[most[score]])
        if all(cell.isdecimal() or not cell for cell in (value, maximum)):
            del joined[now[score]], joined[most[score]]
            joined[score] = f"{value or maximum}/{maximum}" if maximum else value
    bonus, dice = cells.get("attack", ""), cells.get("damage", "")
    if "weapon" not in cells and re.fullmatch(
        r"[-+]\d+ \d*d\d+ ?(?:[-+] ?\d+)?", f"{bonus} {dice}"
    ):
        del joined["attack"], joined["damage"]
        joined["weapon"] = f"{bonus} {dice.replace(' ', '')}"
    return joined


def whole_number(cell: str) -> str:
    """`12.0`, `1.2E+01` and `12 (2d8+3)` as 12. `1,200` is 1200, but `1,000` could be 1."""
    if re.fullmatch(r"[1-9]\d{0,2},(?!000)\d{3}", cell):
        return cell.replace(",", "")
    cell = re.sub(r"^([-+]?\d+) ?\([^()]*\)$", r"\1", cell)
    if re.fullmatch(r"-?\d{1,6}[.,]00?|-?\d([.,]\d{1,15})?E\+0\d", cell, re.IGNORECASE):
        number = float(cell.replace(",", "."))
        return f"{number:.0f}" if number.is_integer() else cell
    return cell


def readings(text: str) -> Iterator[list[Cells]]:
    """The rows that are not blank, by each delimiter that the text can be read with."""
    for delimiter in "|" if _MARKDOWN_RULE.search(text) else _DELIMITERS:
        with suppress(Refusal):
            yield [row for row in _records(text[:LONGEST], delimiter) if any(row[1])]


def _find_header(text: str, *, loosely: bool) -> tuple[str, int, list[str]]:
    """The delimiter, and the first row that has a name column and another."""
    found = []
    for delimiter in "|" if _MARKDOWN_RULE.search(text) else _DELIMITERS:
        with suppress(Refusal):
            records = islice(_records(text, delimiter, strict=False), _HEADER_WITHIN + 1)
            filled = [record for record in records if any(record[1])]
            for (number, cells), (_, below) in pairwise([*filled, (0, [])]):
                headers = _led_by_names(cells, below) if loosely else _as_headers(cells)
                if "name" in headers and _width(cells) > 1 and not _is_title(cells, below):
                    found.append((delimiter, number, headers))
                    break
    if not found:
        raise NoHeader
    delimiter, number, headers = min(found, key=lambda candidate: candidate[1])
    if twice := next((header for header in headers if header and headers.count(header) > 1), None):
        raise Refusal(f"Row {number}: there are two {code(twice[:40])} columns. Keep one.")
    return delimiter, number, headers


def _is_title(cells: Sequence[str], below: Sequence[str]) -> bool:
    """`Monsters, chapter 2` is one, if a header or a line with no columns comes under it."""
    if _has_name_header(cells):
        return False
    is_wider_header = "name" in _as_headers(below) and _width(below) > _width(cells)
    return len(below) == 1 or is_wider_header or _has_name_header(below)


def _width(cells: Sequence[str]) -> int:
    return sum(map(bool, cells))


def _has_name_header(cells: Sequence[str]) -> bool:
    return any(_folded(cell) in _NAME_HEADERS for cell in cells)


def _folded(cell: str) -> str:
    return cell.casefold().replace("_", " ").strip(": ")


def _as_headers(cells: Sequence[str]) -> list[str]:
    headers = [*map(_folded, cells)]
    names = [header for header in headers if header in _NAME_HEADERS]
    names = names or [header for header in headers if _KIND_HEADER.fullmatch(header)][:1]
    return ["name" if header in names else _usual(header, headers) for header in headers]


def _usual(header: str, headers: Sequence[str]) -> str:
    """`player`, of `played by`, unless another column would then be called the same."""
    for usual, others in _OTHER_HEADERS.items():
        if usual not in headers and [*filter(others.fullmatch, headers)] == [header]:
            return usual
    return header


def _led_by_names(cells: Sequence[str], below: Sequence[str]) -> list[str]:
    """The headers, whatever the first is called, if a name and some numbers stand under them."""
    is_a_header = all(cell[:1].isalpha() and not re.search(r"\d", cell) for cell in cells if cell)
    numbers = [cell for cell in below[1:] if re.fullmatch(r"[-+]?\d+(?:/\d+)?|[dD]\d+", cell)]
    if is_a_header and numbers[1:] and cells[0] and below[0][:1].isalpha() and _width(cells) > 2:
        return _as_headers(["name", *cells[1:]])
    return []


def _records(text: str, delimiter: str, *, strict: bool = True) -> Iterator[tuple[int, list[str]]]:
    if delimiter == "|" and _MARKDOWN_RULE.search(text):
        text = _markdown_as_csv(text)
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


def _markdown_as_csv(text: str) -> str:
    """Line for line, so that rows keep their numbers. The prose around a table is left out."""
    out = StringIO()
    writer = csv.writer(out, delimiter="|", quoting=csv.QUOTE_ALL)
    lines, in_table = text.split("\n")[: MOST_ROWS + 1], False
    for line, below in pairwise([*lines, ""]):
        # A table runs from the line above its rule to the first line that has no columns.
        in_table = "|" in line and bool(in_table or _MARKDOWN_RULE.match(below))
        is_row = (in_table or line.lstrip().startswith("|")) and not _MARKDOWN_RULE.match(line)
        cells = re.split(r"(?<!\\)\|", line) if is_row else []
        writer.writerow(_unstyled(cell.strip().replace("\\|", "|")) for cell in cells)
    return out.getvalue()


def _unstyled(cell: str) -> str:
    styled = _MARKDOWN_STYLE.fullmatch(cell)
    return styled[2] or styled[3] if styled else cell
