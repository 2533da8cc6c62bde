"""Short ways of saying a change, put in the words that `/track` and `/stamina` read."""

import re

from bot.words import Words, scan

_SHORTHAND = {
    re.compile(pattern, re.IGNORECASE): meant
    for pattern, meant in {
        r"^tick (\D+) (\d{1,2})$": r"\1 +\2",
        r"(?<!\S)(\d{1,3})-(harm|damage|dmg|stress|hp|xp)\b": r"\1 \2",
        r"^tick (\D+) twice$": r"\1 +2",
        r"(?<!to )\bmax (?=(?:hp |stamina )?[-+=]\d)": "maximum ",
    }.items()
}


_ALL_OF_IT = re.compile(r"(?<=^clear )all (?=\w+$)", re.IGNORECASE)


def in_full(words: Words, *, by_gm: bool) -> Words:
    """From a player, `clear all stress` is all of their own."""
    if not by_gm and _ALL_OF_IT.search(words.typed):
        return scan(_ALL_OF_IT.sub("", words.typed))
    for pattern, meant in _SHORTHAND.items():
        if pattern.search(words.typed):
            return scan(pattern.sub(meant, words.typed))
    return words
