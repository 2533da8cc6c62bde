"""Cutting a typed line into words, as a person would read it."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

# An explicit table, one character for one: NFKC would turn 2d6² into 2d62.
_FOLDS = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)} | {
    ord(typed): ord(meant)
    for spellings, meant in {
        "‘’‚‛ʼ´": "'",
        "“”„‟«»": '"',
        "−–—‐‑‒": "-",
        "×✕": "x",
        "÷⁄": "/",
        "、": ",",
        "。…": ".",
    }.items()
    for typed in spellings
}
# A word, a time with a decimal comma, or a part of body:d8, stress+2 or body+fly.
_BARE = (
    r"[^\W\d]+(?::(?=\w)|(?=[-+=]\d|=[-+]\d|\+[^\W\d]))|(?<=\w)\+(?=[^\W\d]{2})"
    r"|\d+,\d\d?(?:(?:[hm]|hrs?|hours?|mins?|days?)\b|(?=[ ](?:h|hrs?|hours?|min|minutes|days)\b))"
    r"|[^\s,;]+"
)
_WORD = re.compile(
    rf""" "(?P<double>[^"]*)(?:"|$) | '(?P<single>\S.*?)'(?![^\s,.]) | \#(?P<rest>.*) | {_BARE} """,
    re.VERBOSE,
)
_BREAK = re.compile(r"""^[.!?)"]|[,;]|[("#]$""")
_ARROWS = ("->", "-->", "→")
_ACCENTS = re.compile("[\u0300-\u036f]")


def fold(text: str) -> str:
    """Phones' punctuation and full-width forms as ASCII. Every character keeps its place."""
    return text.translate(_FOLDS)


@dataclass(frozen=True)
class Word:
    text: str
    """As typed, without its quotes."""
    key: str
    """For matching: without case, accents or closing punctuation."""
    start: int
    end: int
    quoted: bool = False


@dataclass(frozen=True)
class Words:
    """A run of words, and the whole line that they came from, so that a fix can rewrite it."""

    line: str
    items: tuple[Word, ...]

    def __len__(self) -> int:
        return len(self.items)

    def __iter__(self) -> Iterator[Word]:
        return iter(self.items)

    def __getitem__(self, span: slice) -> "Words":
        return Words(self.line, self.items[span])

    def __add__(self, more: "Words") -> "Words":
        return Words(self.line, self.items + more.items)

    def without(self, *parts: "Words") -> "Words":
        gone = {word for part in parts for word in part}
        return Words(self.line, tuple(word for word in self.items if word not in gone))

    @property
    def quoted(self) -> bool:
        """Whether it starts with something in quotes."""
        return bool(self.items) and self.items[0].quoted

    @cached_property
    def keys(self) -> tuple[str, ...]:
        """What terms match against. Nothing matches a word in quotes."""
        return tuple("\0" if word.quoted else word.key for word in self.items)

    @cached_property
    def onward(self) -> tuple[str, ...]:
        """The keys from each word onward, joined by spaces."""
        return tuple(" ".join(self.keys[at:]) for at in range(len(self)))

    @property
    def key(self) -> str:
        return " ".join(word.key for word in self.items)

    @property
    def typed(self) -> str:
        return self.line[self.items[0].start : self.items[-1].end] if self.items else ""

    @property
    def text(self) -> str:
        """As typed, except that quotes around the whole are dropped."""
        return self.items[0].text if len(self) == 1 else self.typed

    def breaks_at(self, at: int) -> bool:
        """Whether punctuation, or an end, comes before the word at that place."""
        if not 0 < at < len(self):
            return True
        before, word = self.items[at - 1], self.items[at]
        between = fold(self.line[before.end - 1 : word.start + 1])
        return "-" in (before.key, word.key) or bool(_BREAK.search(between))

    def split(self, *separators: str) -> list["Words"]:
        """The runs between words such as `vs`. A `,` among them cuts at commas too."""
        runs: list[list[Word]] = [[]]
        for word, key in zip(self.items, self.keys, strict=True):
            gap = self.line[runs[-1][-1].end : word.start] if runs[-1] else ""
            if key in separators or ("," in separators and "," in fold(gap)):
                runs.append([])
            if key not in separators:
                runs[-1].append(word)
        return [Words(self.line, tuple(run)) for run in runs]

    def prefixed(self, text: str) -> str:
        """The whole line, with other text before these words."""
        return self.replaced(f"{text} {self.typed}") if self else f"{text} {self.line}".strip()

    def replaced(self, text: str) -> str:
        """The whole line, with other text in the place of these words."""
        before, after = self.line[: self.items[0].start], self.line[self.items[-1].end :]
        return " ".join(f"{before} {text} {after}".split())


NO_WORDS = Words("", ())


def scan(line: str) -> Words:
    words = []
    for match in _WORD.finditer(fold(line)):
        if not match.lastgroup:
            typed = line[match.start() : match.end()]
            words.append(Word(typed, _key(match[0]), *match.span()))
        elif inside := line[slice(*match.span(match.lastgroup))].strip():
            key = " ".join(filter(None, map(_key, re.findall(_BARE, fold(inside)))))
            words.append(Word(inside, key, *match.span(), quoted=True))
    return Words(line, tuple(word for word in words if word.key or word.quoted))


@lru_cache(maxsize=4096)
def key_of(name: str) -> str:
    """What two spellings of one name have in common."""
    return scan(name).key


def quote(text: str) -> str:
    """The text in quotes, so that it is read as a note or a name whatever it holds."""
    return '"' + "".join("'" if fold(letter) == '"' else letter for letter in text) + '"'


def _key(folded: str) -> str:
    if folded in _ARROWS:
        return "to"
    bare = _ACCENTS.sub("", unicodedata.normalize("NFD", folded.casefold()))
    return bare.replace(",", ".").lstrip("(#'\"").rstrip(".!?:)'\"")
