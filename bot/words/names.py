"""Finding things by the names that users gave them."""

import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import TypeVar

from bot.model.refusal import Fix, Refusal
from bot.model.text import code, listing
from bot.words.scanning import Words, key_of, quote
from bot.words.terms import Choice

T = TypeVar("T")
MENTION = re.compile(r"<@!?(\d+)>")
_PLURALS = (("(s|x|z|ch|sh)$", r"\1es"), ("(?<![aeiou])y$", "ies"), ("(?<=[lr])f$", "ves"))


class Names(Choice[T]):
    """A choice among users' own names, which may be in quotes."""

    def span(self, words: Words, at: int) -> int:
        word = words.items[at]
        return int(word.key in self._values) if word.quoted else super().span(words, at)


class CountableNames(Names[T]):
    """Names that may be said in the singular or the plural: `torch` for `torches`."""

    def __init__(self, name: str, values: Mapping[str, T], **options: bool) -> None:
        others = {form: each for said, each in values.items() for form in _other_numbers(said)}
        super().__init__(name, {**others, **values}, **options)
        self.spellings = tuple(values)


def plural(name: str) -> str:
    for ending, instead in _PLURALS:
        if re.search(ending, name):
            return re.sub(ending, instead, name)
    return f"{name}s"


def _other_numbers(name: str) -> list[str]:
    stems = [name[:-1], name[:-2], f"{name[:-3]}y", f"{name[:-3]}f"]
    return [plural(name), *(stem for stem in stems if stem and plural(stem) == name)]


def matching_names(key: str, names: Iterable[str]) -> list[str]:
    """The name with that key or, failing that, all that start with it."""
    starting = [name for name in names if key and key_of(name).startswith(key)]
    return [name for name in starting if key_of(name) == key] or starting


def near_miss(key: str, spellings: Iterable[str], closeness: float = 0.75) -> str | None:
    """The spelling that `key` is probably a typo of."""
    by_key = {key_of(spelling): spelling for spelling in spellings}
    close = get_close_matches(key, by_key, n=1, cutoff=closeness) if len(key) > 2 else []
    # difflib counts two letters that have changed places as two slips.
    swapped = (f"{key[:at]}{key[at + 1]}{key[at]}{key[at + 2 :]}" for at in range(1, len(key) - 1))
    close += [each for each in swapped if each in by_key and len(key) > 3]
    return by_key[close[0]] if close else None


def find_name(words: Words, things: Mapping[str, T], what: str) -> T:
    """The thing that all of `words` name, in full or by a prefix that fits only one."""
    found = matching_names(words.key, things)
    if len(found) == 1:
        return things[found[0]]
    if found:
        cause = f"{code(words.text)} could be {listing(found[:5], 'or')}."
    else:
        cause = f"There is no {what} called {code(words.text)} at this table."
        if close := near_miss(words.key, things):
            found = [close]
            cause += f" Did you mean {close}?"
    raise Refusal(cause, fixes=[Fix(name, words.replaced(quote(name))) for name in found[:5]])
