"""The names that a game gives to its numbers, as in `vs Good` and `Great Fight`."""

import re
from collections.abc import Iterable

from bot.words import Pattern, Words, key_of, scan
from rules.custom import Ruleset


def _any_of(names: Iterable[str]) -> str:
    return "|".join(re.escape(key_of(name)) for name in names) or "(?!)"


def _number(rules: Ruleset, name: str) -> int:
    return next(number for one, number in rules.ladder.items() if key_of(one) == key_of(name))


def with_target_in_figures(rules: Ruleset, words: Words) -> Words:
    """Not in `vs Good Samaritan`."""
    named = rf"(?i)\b(?:vs|against|difficulty) ({_any_of(rules.ladder)})(?: \(?[-+]?\d\)?)?"
    pattern = re.compile(rf"{named}(?= *(?:$|[,\"#]|to ))")
    line, found = pattern.subn(lambda said: f"vs {_number(rules, said[1])}", words.typed)
    return scan(line) if found else words


def rated_stat(rules: Ruleset) -> Pattern[tuple[str, tuple[str, str]]]:
    """One of the game's stats with such a name before or after it, as a sheet's entry."""
    rungs = _any_of(rules.ladder)
    stats = _any_of([*rules.derived, *(name for one in rules.stats for name in one.spellings)])

    def convert(before: str, stat: str, other: str, after: str) -> tuple[str, tuple[str, str]]:
        return stat or other, (f"{_number(rules, before or after):+}", "")

    pattern = rf"({rungs})(?: \(?[-+]\d\)?)? ({stats})|({stats}):? ({rungs})"
    return Pattern("stat", pattern, convert, many=True)
