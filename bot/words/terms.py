"""The things that a request can say. A grammar is just a tuple of terms."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from typing import Generic, TypeVar

from bot.model.refusal import Refusal
from bot.words.phrasings import DURATION, in_digits, plain_forms
from bot.words.scanning import Words, key_of

T_co = TypeVar("T_co", covariant=True)


class Term(ABC, Generic[T_co]):
    """One thing that a request can say, in all its spellings.

    `name` is what refusals call it, and `spellings` are suggested while typing and for typos.
    A term may be said once, unless `many`. An `everyday` one also turns up in ordinary speech,
    so the reader asks when it touches a note. A `fallback` is tried only where no other term fits.
    One that may be `shortened` is looked for in the note afterwards, so is no typo to the reader.
    """

    def __init__(
        self,
        name: str,
        spellings: Iterable[str] = (),
        *,
        many: bool = False,
        everyday: bool = False,
        fallback: bool = False,
        shortened: bool = False,
    ) -> None:
        self.name = name
        self.spellings = tuple(spellings)
        self.many = many
        self.everyday = everyday
        self.fallback = fallback
        self.shortened = shortened

    @abstractmethod
    def span(self, words: Words, at: int) -> int:
        """How many words it takes from `at` onward; 0 if it is not there."""

    @abstractmethod
    def value(self, words: Words) -> T_co:
        """What the words that it took mean. It may refuse them."""


class Choice(Term[T_co]):
    """One of a set of words or phrases."""

    def __init__(self, name: str, values: Mapping[str, T_co], **options: bool) -> None:
        super().__init__(name, values, **options)
        self._values = {key_of(phrase): value for phrase, value in values.items()}
        self._longest = max((key.count(" ") + 1 for key in self._values), default=0)
        self._first_words = {key.partition(" ")[0] for key in self._values}

    @property
    def options(self) -> list[str]:
        """The first spelling of each value."""
        values = [self._values[key_of(spelling)] for spelling in self.spellings]
        return [word for at, word in enumerate(self.spellings) if values[at] not in values[:at]]

    def span(self, words: Words, at: int) -> int:
        if words.keys[at] not in self._first_words:
            return 0
        for length in range(min(self._longest, len(words) - at), 0, -1):
            if " ".join(words.keys[at : at + length]) in self._values:
                return length
        return 0

    def value(self, words: Words) -> T_co:
        return self._values[words.key]


class Flag(Choice[bool]):
    """A word that is there or not."""

    def __init__(self, *spellings: str, **options: bool) -> None:
        super().__init__(spellings[0], dict.fromkeys(spellings, True), **options)


class Pattern(Term[T_co]):
    """A regular expression over whole words, in lower case with one space between them.

    `convert` is called with its groups, each an empty string where it took no part. It also
    takes number words and other phrasings of what it matches.
    """

    def __init__(
        self,
        name: str,
        pattern: str,
        convert: Callable[..., T_co],
        spellings: Iterable[str] = (),
        **options: bool,
    ) -> None:
        super().__init__(name, spellings, **options)
        self._pattern = re.compile(f"(?:{pattern})(?= |$)")
        self._convert = convert

    def span(self, words: Words, at: int) -> int:
        length = self._match(words.onward[at])[0]
        if length > 1 and _starts_something_else(words, at + length - 1):
            return self._match(words[at : at + length - 1].key)[0] or length
        return length

    def value(self, words: Words) -> T_co:
        match = self._match(words.key)[1] or self._pattern.match(in_digits(words.key))
        assert match
        return self._convert(*match.groups(""))

    def _match(self, keys: str) -> tuple[int, re.Match[str] | None]:
        """The match that takes most words, and how many. Of equals, the one as typed."""
        best = self._pattern.match(keys)
        most = best[0].count(" ") + 1 if best else 0
        for form, least, longer in plain_forms(keys):
            match = self._pattern.match(form)
            if (
                match
                and match.end() >= least
                and (length := match[0].count(" ") + 1 + longer) > most
            ):
                most, best = length, match
        return most, best


def _starts_something_else(words: Words, at: int) -> bool:
    """Whether a number goes with the word after it, as in `advantage, 2 guards` and `2 hours`."""
    if not in_digits(words.keys[at]).isdecimal() or words.breaks_at(at + 1):
        return False
    after_a_word = words.breaks_at(at) and words.keys[at - 1].isalpha()
    return after_a_word or bool(DURATION.match(in_digits(words.onward[at])))


class Number(Pattern[int]):
    """A keyword and a number, as in `dc4`, `dc 4` or `dc=4`.

    With a `default` the keyword may stand alone. With no keywords, the number does.
    """

    def __init__(
        self, name: str, allowed: range, *keywords: str, default: int | None = None, **options: bool
    ) -> None:
        number = r"[-+]?\d+" if keywords or allowed.start < 0 else r"\d+"
        pattern = f"({number})"
        if keywords:
            keyword = "|".join(map(re.escape, sorted(keywords, key=len, reverse=True)))
            pattern = f"(?:{keyword})(?: ?[:=]? ?{pattern}){'' if default is None else '?'}"

        def convert(digits: str) -> int:
            return within(name, allowed, int(digits or default or 0))

        super().__init__(name, pattern, convert, keywords, **options)


def within(name: str, allowed: range, number: int) -> int:
    if number not in allowed:
        shown = f"{number:,}" if abs(number) < 10**12 else "that"
        raise Refusal(
            f"{name[0].upper()}{name[1:]} runs from {allowed[0]:,} to {allowed[-1]:,}, "
            f"so {shown} will not do."
        )
    return number
