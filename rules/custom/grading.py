"""Which outcomes of a one-line roll are good, where the line does not have to say."""

import re
from collections.abc import Sequence
from math import inf

from rules.custom.ruleset import Grade

# The first that is found in an outcome's name grades it.
_TELLING_WORDS = {
    Grade.AWFUL: r"fumble|botch|disaster|crit\w* (?:fail|miss)",
    Grade.MIXED: r"mixed|partial|weak|tie\b|cost|but\b",
    Grade.BAD: r"miss|fail|bad\b|no\b",
    Grade.GREAT: r"crit|triumph|great",
    Grade.GOOD: r"hit|succe|pass|good|yes\b",
}
_GRADE_GIVEN = re.compile(r" ?\((\w+)\)$")
_BAND = re.compile(
    r"(?:(?:total|margin|highest|lowest|(?:count|sum)\(.*\)) ?(?=[<>=≤≥]))?"
    r"(?P<sign>[<>=≤≥]=?)? ?(?P<number>-?\d+)(?: ?(?:-|to) ?-?\d+|(?P<end> ?[-+]| or \w+))?"
)
_REST = ("otherwise", "else")


def grades_of(outcomes: Sequence[tuple[str, str]], *, low_is_good: bool = False) -> list[Grade]:
    """For names with their conditions: by the name or, where that does not tell, by the totals.

    Higher totals are the better, unless the names at the ends say otherwise.
    """
    told = [_told(name) for name, _ in outcomes]
    ranked = _from_low_to_high([when.lower() for _, when in outcomes])
    if low_is_good or (ranked and _leaning(told[ranked[0]]) > _leaning(told[ranked[-1]])):
        ranked.reverse()
    # Of four or more, the best is a cut above a plain success.
    best = [Grade.GREAT, Grade.GOOD] if len(ranked) > 3 else [Grade.GOOD]
    by_place = dict.fromkeys(ranked[:1], Grade.BAD) | dict(zip(ranked[::-1], best, strict=False))
    return [grade or by_place.get(place, Grade.MIXED) for place, grade in enumerate(told)]


def unmarked(name: str) -> str:
    """`Safe`, of `Safe (good)`."""
    return _GRADE_GIVEN.sub("", name) if _given(name) else name


def _from_low_to_high(whens: Sequence[str]) -> list[int]:
    """The places of those that cover some totals. If none does, all are as they were written."""
    bands = {at: band for at, when in enumerate(whens) if (band := _BAND.fullmatch(when))}
    if not bands:
        return [*range(len(whens))]
    ways = {at: _way(band) for at, band in bands.items()}
    heights = {at: int(band["number"]) + ways[at] / 4 for at, band in bands.items()}
    low, high = min(heights.values()), max(heights.values())
    # What is left lies on the side that no band runs on to, or else between them.
    side = sum({*ways.values()}) or (0 if low < high else -1 if low <= 1 else 1)
    rest = -side * inf if side else (low + high) / 2
    heights |= {at: rest for at, when in enumerate(whens) if when in _REST}
    return sorted(heights, key=heights.__getitem__)


def _way(band: re.Match[str]) -> int:
    """1 if it runs on upwards, and -1 if downwards."""
    said = f"{band['sign'] or ''}{band['end'] or ''}"
    return bool(re.search(r"[>≥+]|more", said)) - bool(re.search(r"[-<≤]|less", said))


def _told(name: str) -> Grade | None:
    """What it `(costs 1 Cool)` says nothing of how good it is."""
    name = re.sub(r" ?\([^()]*\d[^()]*\)", "", name)
    found = (one for one, words in _TELLING_WORDS.items() if re.search(rf"(?i)\b(?:{words})", name))
    return _given(name) or next(found, None)


def _given(name: str) -> Grade | None:
    """The grade that ends a name in brackets, as in `Safe (good)` or `Safe (success)`."""
    if not (found := _GRADE_GIVEN.search(name)):
        return None
    return next((one for one in Grade if one == found[1].lower()), None) or _told(found[1])


def _leaning(grade: Grade | None) -> int:
    return 0 if grade in (None, Grade.MIXED) else 1 if grade in (Grade.GOOD, Grade.GREAT) else -1
