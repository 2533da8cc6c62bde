"""The changes to counters that an outcome's name tells of."""

import re
from itertools import product

_WORD, _AMOUNT = r"[^\W\d_]+", r"(?:\d?d)?\d{1,3}"
A_CHANGE = re.compile(
    rf"(?:and )?(?:(\b(?:lose|gain|take|cost|spend|mark|suffer|pay|add|clear|regain|but)|[-+])s? ?"
    rf"({_AMOUNT}) ({_WORD})\b(?! [-+]\d)"
    rf"|({_WORD}) ?([-+])({_AMOUNT})\b(?! (?!and ){_WORD}\b(?! [-+]\d))"
    rf"|({_WORD}) (?:(drops|falls|(?:goes )?down)|rises|(?:goes )?up) (?:by )?({_AMOUNT})\b)",
    re.IGNORECASE,
)
_CLEARED = re.compile(rf"(?i)\bclears? (?:all |your )*({_WORD})\b(?<!\bd)")
_SIGNS = dict.fromkeys(("lose", "cost", "spend", "pay", "clear", "-"), "-") | dict.fromkeys(
    ("gain", "regain", "add", "+"), "+"
)


def alternatives_in(outcome: str) -> list[str]:
    """`lose 1 Glow or gain 1 Dread` is a choice, and so is any that doubles add to it."""
    parts = (part.split(" or ") for part in outcome.split(" (doubles: "))
    return [", ".join(way) for way in product(*parts)]


def changes_told(outcome: str) -> list[tuple[str, str, str]]:
    """The sign, the amount and the counter of each change in `Caught (lose 1 Nerve, Heat +1)`.

    `take 1 Harm` has no sign: it is for the worse, whichever way that counter runs.
    """
    told = []
    for found in A_CHANGE.finditer(outcome):
        if found[1]:
            told.append((_SIGNS.get(found[1].lower(), ""), found[2], found[3]))
        elif found[4]:
            told.append((found[5], found[6], found[4]))
        else:
            told.append(("-" if found[8] else "+", found[9], found[7]))
    return [*told, *(("=", "0", name) for name in _CLEARED.findall(outcome))]
