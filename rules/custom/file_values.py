"""The values in a game's TOML, each checked where it stands so that a mistake names its key."""

import re
import tomllib
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from rules.custom.formulas import EVERY_POOL
from rules.custom.parsing import KEYWORDS, FileFault, blaming, name_of, suggestion
from rules.custom.rolling import MOST_DICE
from rules.custom.ruleset import (
    MOD,
    SCORE,
    STAT,
    TARGET,
    Entry,
    Named,
)
from rules.errors import RuleError

T = TypeVar("T")
C = TypeVar("C", bound=Collection[Any])

LONGEST_FILE = 12_000
LONGEST_LINE = 500
LONGEST_TEXT = 200
LONGEST_NAME = 32
MOST_STATS = 40
MOST_OF_A_KIND = 12
"""Of counters, rolls and rests, and of a roll's words, values and outcomes."""

_WORD = r"[^\W\d_](?:[^\W\d_]|['’-])*"
NAME = rf"{_WORD}(?: {_WORD}){{0,2}}"
SPELLINGS = rf"({NAME}(?: ?/ ?{NAME}){{0,3}})"
_OF_FORMULAS = (*KEYWORDS, STAT, MOD, TARGET, SCORE, EVERY_POOL, "total", "margin", "d", "df")
_OF_REQUESTS = ("as", "for", "rolled", "secret", "blind", "vs", "dc", "help", "full", "drop")
_OF_CALLS = ("each", "any", "all", "together", "within", "everyone")
RESERVED = frozenset((*_OF_FORMULAS, *_OF_REQUESTS, *_OF_CALLS))
_KINDS = {str: "text in quotes", list: "a list in [ ]", dict: "a table", bool: "true or false"}


class FileTable:
    """A TOML table that knows where it stands in the file. Its own keys may be in any case."""

    def __init__(self, items: object, path: str, keys: Sequence[str] | None = None) -> None:
        if not isinstance(items, dict):
            raise FileFault(f"{path}: This should be a table.")
        self.path = path
        self.items: dict[str, Any] = {
            key.lower() if keys else key: value for key, value in items.items()
        }
        if len(self.items) < len(items):
            raise FileFault(f"{path or 'The top of the file'}: A key is given twice.")
        for key in self.items:
            with blaming(self.at(key)):
                if keys and key not in keys:
                    raise RuleError(f"I don't know this key. {suggestion(key, keys)}")
                as_text(key)

    def at(self, key: str) -> str:
        shown = "".join(filter(str.isprintable, key[:40]))
        return f"{self.path}.{shown}" if self.path else shown

    def read(self, key: str, convert: Callable[[Any], T], default: object = None) -> T:
        with blaming(self.at(key)):
            if key not in self.items and default is None:
                raise RuleError("This key is needed.")
            return convert(self.items.get(key, default))

    def optional(self, key: str, convert: Callable[[Any], T]) -> T | None:
        return self.read(key, convert) if key in self.items else None

    def table(self, key: str, keys: Sequence[str] | None = None) -> "FileTable":
        table = FileTable(self.items.get(key, {}), self.at(key), keys)
        with blaming(table.path):
            many = keys or key in ("glossary", "derived")
            few(table.items, MOST_STATS if many else MOST_OF_A_KIND)
        return table

    def each(self, key: str, convert: Callable[[str], T], most: int = MOST_OF_A_KIND) -> list[T]:
        def converted(texts: object) -> list[T]:
            return [convert(as_text(text)) for text in few(of_kind(texts, list), most)]

        return self.read(key, converted, [])

    def one_or_more(self, key: str, convert: Callable[[str], T]) -> list[T]:
        several = isinstance(self.items.get(key, []), list)
        return (
            self.each(key, convert) if several else [self.read(key, lambda v: convert(as_text(v)))]
        )


def parsed(text: str) -> dict[str, Any]:
    if len(text) > LONGEST_FILE:
        raise FileFault(f"A game's file can be at most {LONGEST_FILE:,} characters long.")
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > LONGEST_LINE:
            raise FileFault(f"Line {number}: A line can have at most {LONGEST_LINE} characters.")
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise FileFault("The file's lists are nested far too deep.") from None
    except tomllib.TOMLDecodeError as error:
        cause, _, where = str(error).removesuffix(")").rpartition(" (at ")
        where = where.replace("end of document", "the end of the file").capitalize()
        if cause.startswith("Unclosed") and (
            at := re.fullmatch(r"Line (\d+), column (\d+)", where)
        ):
            *above, last = text.split("\n")[: int(at[1])]
            # The parser only notices at the next thing, which may be on a later line.
            read = enumerate([*above, last[: int(at[2]) - 1]], 1)
            number = max(number for number, line in read if line.strip()[:1] not in ("", "#"))
            where, cause = f"Line {number}", "A comma or a closing bracket is missing"
        raise FileFault(f"{where}: This is not valid TOML. {cause[:100]}.") from None


def of_kind(value: object, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise RuleError(f"This should be {_KINDS[kind]}.")
    return value


def few(items: C, most: int = MOST_OF_A_KIND) -> C:
    if len(items) > most:
        raise RuleError(f"There can be at most {most} of these.")
    return items


def as_text(value: object, longest: int = LONGEST_TEXT) -> str:
    """A whole number will do for text."""
    text = " ".join((str(value) if type(value) is int else of_kind(value, str)).split())
    if len(text) > longest:
        raise RuleError(f"“{text[:20]}…” can be at most {longest} characters long.")
    if not text.replace("\N{ZERO WIDTH JOINER}", "").isprintable():
        raise RuleError("It holds a character that cannot be shown.")
    return text


def as_title(value: object, most: int = 40) -> str:
    if not (text := as_text(value, most)):
        raise RuleError("This cannot be empty.")
    return text


def as_count(value: object) -> int:
    if type(value) is not int or not 1 <= value <= MOST_DICE:
        raise RuleError(f"This should be a number from 1 to {MOST_DICE}.")
    return value


def as_name(text: str) -> str:
    if len(text) > LONGEST_NAME or not re.fullmatch(NAME, text):
        raise RuleError(f"“{text[:40]}” should be up to three words and {LONGEST_NAME} letters.")
    if name_of(text) in RESERVED:
        raise RuleError(f"“{text}” already means something. Pick another name.")
    return text


def as_spellings(text: str) -> tuple[str, ...]:
    return tuple(as_name(name.strip()) for name in text.split("/"))


def one_of(things: Mapping[str, T], what: str, value: object) -> T:
    known, text = {name_of(name): thing for name, thing in things.items()}, as_text(value)
    if name_of(text) not in known:
        raise RuleError(f"No {what} is called “{text}”. {suggestion(name_of(text), known)}")
    return known[name_of(text)]


def as_counter(entries: Iterable[Entry], value: object) -> Entry:
    counters = {name: one for one in entries if one.counts for name in one.spellings}
    return one_of(counters, "counter", value)


def keys_of(entries: Iterable[Entry]) -> list[str]:
    return [key for entry in entries for key in entry.keys]


def refuse_twins(things: Iterable[Named]) -> None:
    names = [name_of(name) for thing in things for name in thing.spellings]
    if twins := [name for name in names if names.count(name) > 1]:
        raise RuleError(f"“{twins[0]}” is named twice.")
