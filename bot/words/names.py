"""Finding things by the names that users gave them."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from difflib import get_close_matches
from itertools import count, groupby
from string import digits
from typing import TypeVar

from bot.model.refusal import Fix, Refusal
from bot.model.text import code, listing
from bot.words.chatter import (
    CHATTER,
    HOW_MANY,
    Naming,
    aside_of,
    hints_at_secrecy,
    is_chatter,
    name_in,
    somebody_in,
)
from bot.words.filler import without_thanks
from bot.words.phrasings import in_digits
from bot.words.scanning import Words, fold, key_of, quote
from bot.words.terms import Choice

T = TypeVar("T")
MENTION = re.compile(r"<@!?(\d+)>")
NUMBERED = re.compile(r"(.+) ([1-9][0-9]*)")
_SHORT = range(2, 5)
_GLUED_NUMBER = re.compile(r"(?<=[^\W\d]{3})(?=\d+$)")
_CLOSENESS = 0.8
"""How alike two spellings are, by difflib's ratio, when one is taken for a typo of the other."""
_PLURALS = (
    ("(s|x|z|ch|sh|^go)$", r"\1es"),
    ("(?<![aeiou])y$", "ies"),
    ("(?<=[lr])f$|(?<=[ie][ea])f$|(?<=i)fe$", "ves"),
    ("$", "s"),
)
_SINGULARS = (
    ("(ss|x|ch|sh)es$", r"\1"),
    (r"(zomb|pix|nix|gen|brown|kelp|cook|magp|\b[pt])ies$", r"\1ie"),
    ("ies$", "y"),
    ("(?<=[lr])ves$|(?<=[ie][ea])ves$", "f"),
    ("(?<![su])s$", ""),
)
_INTRODUCTION = re.compile(
    r"(?:(?:an?|my|the) )?(?:new )?(?:(?:character|pony|hero|pc|npc) )?(?:called|named) "
    r"|(?:my \w+|(?:my|his|her|their|its) name|s?he) is (?:called |named )?"
)
_NO_PREFIX = {key for key in CHATTER if len(key) < 3} | {"the", "and", "for", "her", "his", "are"}
_SOMEBODY = Naming("npc fight order initiative")
_AROUND_A_NAME = ("sheet", "stats", "rules", "library", "bag", "work", "works")
_ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5, "sixth": 6}
ARRIVES = (
    r"(?:joins?|enters?)(?: in| the (?:fight|fray|battle))?|appears?|arrives?|(?:shows?|turns?) up"
    r"|(?:bursts?|comes?|charges?|rush(?:es)?|jumps?) in"
)
_PREDICATE = re.compile(
    rf"(?:{ARRIVES}|attacks|(?:(?:who|which|that|(?:and )?(?:s?he|it)) )?(?:has|is)(?: an?)?"
    r"|(?:each |both )?with(?: an?)?|[-/|])$"
)


class Names(Choice[T]):
    """A choice among users' own names, which may be in quotes. `Second wolf` is Wolf 2."""

    def span(self, words: Words, at: int) -> int:
        word = words.items[at]
        if word.quoted:
            return int(word.key in self._values)
        if length := super().span(words, at):
            return length
        ends = range(at + 1, min(at + self._longest, len(words)) + 1)
        spelt_out = (end for end in ends if _numbered(words[at:end].key) in self._values)
        could_be = word.key in _ORDINALS or not self._first_words.isdisjoint(
            [word.key, word.key.rstrip(digits)]
        )
        return next(spelt_out, at) - at if could_be else 0

    def value(self, words: Words) -> T:
        return self._values[words.key if words.key in self._values else _numbered(words.key)]


def _numbered(key: str) -> str:
    """`wolf two`, `wolf2` and `second wolf` as `wolf 2`."""
    key = _GLUED_NUMBER.sub(" ", key)
    first, _, rest = key.partition(" ")
    return f"{rest} {_ORDINALS[first]}" if rest and first in _ORDINALS else in_digits(key)


class CountableNames(Names[T]):
    """Names that may be said in the singular or the plural: `torch` for `torches`."""

    def __init__(self, name: str, values: Mapping[str, T], **options: bool) -> None:
        others = {form: each for said, each in values.items() for form in _other_numbers(said)}
        super().__init__(name, {**others, **values}, **options)
        self.spellings = tuple(values)


class Verbs(Choice[T]):
    """Phrases whose first word may be said of somebody: `leads` and `leading` for `lead`."""

    def __init__(self, name: str, values: Mapping[str, T], *, taken: Collection[str] = ()) -> None:
        """A form that is `taken` means something else."""
        forms: dict[str, T] = {}
        for phrase, value in values.items():
            verb, space, rest = phrase.partition(" ")
            for form in (plural(verb), f"{verb.removesuffix('e')}ing", f"{verb}{verb[-1]}ing"):
                forms |= {} if form in taken else {f"{form}{space}{rest}": value}
        super().__init__(name, forms | {**values})
        self.spellings = tuple(values)


def bare_name(words: Words) -> Words:
    """`Old Tom`, of `a hero called Old Tom who has`. Words with capitals stay part of a name."""
    if words.quoted:
        return words
    words = without_thanks(words)
    if said := _INTRODUCTION.match(words.typed[:1].lower() + words.typed[1:]):
        words = words[said[0].count(" ") :]
    aside = aside_of(words)
    words = words if hints_at_secrecy(aside) else words.without(aside)
    ends = (at for at in range(1, len(words)) if _PREDICATE.match(fold(words[at:].typed)))
    words = words[: next(ends, len(words))]
    told = somebody_in(words.split(",")[0])
    return name_in(words if told == words.split(",")[0] else told, _SOMEBODY)


def plural(name: str) -> str:
    return _with_ending(name, _PLURALS)


def singular(name: str) -> str:
    """The name as it is, if it does not look like a plural."""
    return _with_ending(name, _SINGULARS)


def _other_numbers(name: str) -> list[str]:
    stems = [name[:-1], name[:-2], f"{name[:-3]}y", f"{name[:-3]}f", f"{name[:-3]}fe"]
    return [plural(name), *(stem for stem in stems if stem and name in (plural(stem), f"{stem}s"))]


def _with_ending(name: str, endings: Iterable[tuple[str, str]]) -> str:
    for ending, instead in endings:
        if re.search(ending, name):
            return re.sub(ending, instead, name, count=1)
    return name


def packs(things: Iterable[tuple[str, T]]) -> dict[str, list[T]]:
    """Things with numbered names, under their plural. The singular is left to be asked about."""
    found: dict[str, list[T]] = {}
    for name, thing in things:
        if numbered := NUMBERED.fullmatch(name):
            stem = key_of(numbered[1])
            for word in dict.fromkeys((plural(stem), stem if stem.endswith("s") else f"{stem}s")):
                found.setdefault(word, []).append(thing)
    return found


def numbered_apart(names: Sequence[str], present: Iterable[str] = ()) -> list[str]:
    """The names, with a number after each that is repeated or is `present` already."""
    there = set(map(key_of, present))
    alike = Counter([*there, *map(key_of, names)])
    taken, apart = set(alike), []
    for name in names:
        if alike[key_of(name)] > 1 or key_of(f"{name} 1") in alike:
            options = (f"{name} {number}" for number in count(1 + (key_of(name) in there)))
            apart.append(next(option for option in options if key_of(option) not in taken))
            taken.add(key_of(apart[-1]))
        else:
            apart.append(name)
    return apart


def matching_names(key: str, names: Iterable[str]) -> list[str]:
    """The name with that key or, failing that, all that start with it. `a` does not start Ash."""
    spaced = _GLUED_NUMBER.sub(" ", key)
    starting = [
        name for name in names if key and (key_of(name).startswith(key) or key_of(name) == spaced)
    ]
    if key in _NO_PREFIX:
        starting = [name for name in starting if key_of(name).split()[0] == key]
    return [name for name in starting if key_of(name) == key] or starting


def names_with(key: str, names: Iterable[str]) -> list[str]:
    """Those that have it as one of their words: `turnip` is in Big Turnip."""
    return [name for name in names if key in key_of(name).split()]


def names_within(words: Words, names: Collection[str], also: Iterable[str] = ()) -> list[str]:
    """Those that the words mean once the chatter around them is left out."""
    idle = HOW_MANY.union(also)
    for start in (at for at in range(len(words)) if is_chatter(words[:at], idle)):
        for end in (at for at in range(len(words), start, -1) if is_chatter(words[at:], idle)):
            said = words[start:end]
            key = _numbered(said.key.removesuffix("'s"))
            found = matching_names(key, names)
            if found and (key_of(found[0]) == key or not is_chatter(said, idle)):
                return found
    return []


def near_miss(key: str, spellings: Iterable[str], *, expected: bool = True) -> str | None:
    """The spelling that `key` is probably a typo of.

    Where one of them is `expected`, a wrong letter in a short word counts too: `bady` for `body`.
    """
    by_key = {key_of(spelling): spelling for spelling in spellings}
    close = get_close_matches(key, by_key, n=1, cutoff=_CLOSENESS) if len(key) > 2 else []
    if expected and len(key) > 3:
        as_long = (other for other in by_key if len(other) == len(key))
        close += [other for other in as_long if sum(map(str.__ne__, key, other)) == 1]
    # difflib counts two letters that have changed places as two slips.
    swapped = (f"{key[:at]}{key[at + 1]}{key[at]}{key[at + 2 :]}" for at in range(1, len(key) - 1))
    close += [each for each in swapped if each in by_key and len(key) > 3]
    return by_key[close[0]] if close else None


def short_for(key: str, spellings: Iterable[str]) -> list[str]:
    """Those that `key` may be short for, as `pen` is for penalty and `atk` for attack."""
    if not (key.isascii() and key.isalpha() and len(key) in _SHORT) or key in CHATTER:
        return []
    skips = not re.search("[aeiouy]", key[1:])
    start = re.compile(".*".join(key) if skips else f"{key}.{{3}}" if len(key) == 3 else "(?!)")
    found = {key_of(one): one for one in spellings if start.match(key_of(one))}
    return [] if key in found else sorted(found.values(), key=len)


def find_name(words: Words, things: Mapping[str, T], what: str) -> T:
    """The thing that the words name, in full or by a prefix that fits only one."""
    found = matching_names(words.key, things) or names_within(
        words, things, (*what.split(), *_AROUND_A_NAME)
    )
    if len(set(map(key_of, found))) == 1 and all(things[one] is things[found[0]] for one in found):
        return things[found[0]]
    if found:
        cause = f"{code(words.text)} could be {listing(found[:5], 'or')}."
    else:
        cause = f"There is no {what} called {code(words.text)} at this table."
        key = words.key.removeprefix("the ")
        found = names_with(key, things)[:5]
        if found := found or [*filter(None, [near_miss(key, things)])]:
            cause += f" Did you mean {listing(found, 'or')}?"
    raise Refusal(cause, fixes=[Fix(name, words.replaced(quote(name))) for name in found[:5]])


def in_short(names: Iterable[str], most: int = 3) -> str:
    """`Rarity, changeling 1–3 and 5`, or `Rarity and 4 others` past `most` different names."""
    names = list(names)
    numbers: dict[str, list[int]] = {}
    for name in names:
        if numbered := NUMBERED.fullmatch(name):
            numbers.setdefault(f"{numbered[1]} ", []).append(int(numbered[2]))
        else:
            numbers[name] = []
    if len(numbers) > most:
        return f"{names[0]} and {len(names) - 1} others"
    runs = {stem: [*_runs(run)] or [""] for stem, run in numbers.items()}
    return listing(part for stem, (first, *rest) in runs.items() for part in (stem + first, *rest))


def _runs(numbers: Iterable[int]) -> Iterator[str]:
    for _, pairs in groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in pairs]
        yield from [f"{run[0]}–{run[-1]}"] if len(run) > 2 else run
