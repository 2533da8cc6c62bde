"""The request reader that every game shares: a line and some terms go in, a reading comes out."""

from bot.words.names import Names, find_name
from bot.words.reading import Reading, read
from bot.words.scanning import Words, fold, key_of, quote, scan
from bot.words.terms import Choice, Flag, Number, Pattern, Term, within

__all__ = [
    "Choice",
    "Flag",
    "Names",
    "Number",
    "Pattern",
    "Reading",
    "Term",
    "Words",
    "find_name",
    "fold",
    "key_of",
    "quote",
    "read",
    "scan",
    "within",
]
