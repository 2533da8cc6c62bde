"""A roll in one line, such as `move 2d6+stat: 6- Miss, 7-9 Mixed, 10+ Hit`, as part of a file."""

import json
import re
import tomllib
from itertools import combinations
from typing import Any

from rules.custom.grading import grades_of, unmarked
from rules.custom.outcome_changes import A_CHANGE
from rules.custom.parsing import as_a_formula
from rules.errors import RuleError

_RANGE = r"(?:[<>≤≥]=? ?)?-?\d+(?: ?(?:-|to) ?-?\d+| ?[-+]| or (?:less|more))?|otherwise|else"
_SPAN = re.compile(r"(\d{1,6}) ?(?:-|to) ?(\d{1,6})")
_SHAPES = (
    r"(?P<name>.+?) (?:if|when) (?P<when>.+)",
    rf"(?:on (?:an? )?)?(?P<when>{_RANGE})(?: ?[:=] ?| )(?P<name>\D.*)",
    rf"(?P<name>\D+?)(?: ?[:=] ?| on | )(?P<when>{_RANGE})",
)
# In `pool cool d6`, the second word is the number of dice.
_MORE_OF_A_NAME = (
    r"(?: (?!(?:roll|stat|mod|is|as|with|uses|d)\b)[^\W\d_]+){1,2}"
    r"(?=: |:? (?:\d+d[\d%f]|d(?:4|8|12|20|100|%|\d+[-+])|\(stat))"
)
_LINE = re.compile(rf"([^\W\d_]+(?:{_MORE_OF_A_NAME})?):? ([^:]+)(?::(.*))?", re.IGNORECASE)
_NO_COLON = re.compile(
    r"^(?![^:]*\b\d*d[\d%f][^:]*:)"
    rf"([^:]+?(?:: [^:]*?)??d[\d%f][^:]*?)[,;] (?=(?:{_RANGE}) [^\W\d][^:]*[,;][^:]*$)"
)
_COUNTING = re.compile(
    r",? (?:count(?:ing)?|each|every) (?:the )?(\d+)"
    r"(?:\+| or (?:more|higher)|(?<=5)s? (?:and|or) 6s?)"
    r"(?: (?:is|are|as)(?: an?)? (?:hit|success)\w*)?",
    re.IGNORECASE,
)
_KEEPING = re.compile(
    r",? (?:(?:and |then )?(?:keep|tak|us)(?:e|ing)?(?: only)?(?: the)? |(?<=d[0-9] )(?=\w+$))"
    r"(highest|lowest|best|worst)(?: (\d+)| die| one)?",
    re.IGNORECASE,
)
_OWN_STAT = r"(?!stat\b|mod\b)[^\W\d]{2,}"
_LOW_IS_GOOD = re.compile(r",? \(?low(?:er|est)? is (?:good|better|best)\)?", re.IGNORECASE)

_AGAINST = re.compile(
    r"(.+?) (?:(under|below|at most)|(over|above)|at least|vs|against) (.+)", re.IGNORECASE
)
_WAYS = {
    "under": ("<=", "Roll the number or less."),
    "over": (">", "Roll more than the number."),
    "vs": (">=", "Roll the number or more."),
}
_BEYOND_A_LINE = {
    "like": "what it takes from another roll",
    "against": "the number that it is rolled against",
    "harms": "the harm that it does",
    "also": "its other names",
    "offers": "its list of stats",
    "words": "the words that it takes",
    "total": "how its total is counted",
    "target": "its target",
    "values": "its values",
    "cost": "its cost",
    "changes": "what it changes",
    "reroll": "its re-roll",
}
_LABELLED = re.compile(
    r"(?:(?:on|if) (?:an? |you )?)?(?:(success|succeed|pass)|fail(?:ure)?):? "
    r"(?![(,]|with |but |at )(.+)",
    re.IGNORECASE,
)
_DOUBLES = "highest = lowest"
_ON_DOUBLES = re.compile(r"(?i)(?:(?:on|if|with) )?(?:you roll )?doubles:? (?:(?:also|you) )*(.+)")
_WITH_DOUBLES = re.compile(r".+ \(doubles: (.+)\)")
_EFFECTS = ("changes", "says")


def roll_section(line: str, file: str = "") -> tuple[str, str]:
    """The roll's name, and its section of a file. Reading that file finds any other mistake.

    An outcome keeps the effects that it has in the file's roll of that name.
    """
    line, low = _LOW_IS_GOOD.subn("", re.sub("[−–—]", "-", " ".join(line.split())))
    line = re.sub(r"^([^:;]+): ([^:;]+); (?=[^:]+$)", r"\1 \2: ", line)
    found = _LINE.fullmatch(_NO_COLON.sub(r"\1: ", line))
    if not found:
        raise RuleError("Give the roll's name, its dice, a colon, and its outcomes.")
    said = re.sub(r"(?i)\b(?:(under|below)|over|above) (?=-?\d)", _as_a_sign, found[3] or "")
    dice = _KEEPING.sub(_as_notation, re.sub(r"(?<=\d)'?s\b(?=,| keep| take|$)", "", found[2]))
    dice = re.sub(r"(?i)^roll ", "", _COUNTING.sub(r">=\1", dice)).replace(" plus ", "+")
    dice = _with_a_modifier(dice)
    if not re.search(r"[,;(]| (?:if|when) ", said):
        said = _with_commas(said.strip())
    name, parts = found[1].lower(), re.split(r"[,;](?![^()]*\))", said)
    parts, keys = [part.strip(" .") for part in parts if part.strip(" .")], {"dice": dice}
    parts, on_doubles = _take_change_on_doubles(parts)
    low_is_good = bool(low)
    if against := _AGAINST.fullmatch(dice):
        sign, about = _WAYS["under" if against[2] else "over" if against[3] else "vs"]
        keys = {"dice": against[1], "target": against[4], "about": about}
        judged = _pass_and_fail(parts or ["Success", "Failure"], sign)
        # Beside a pass and a failure under a number, a 1 is the best that can come.
        low_is_good |= bool(against[2] and judged[2:]) and judged != parts
        parts = judged
    outcomes, effects = _outcomes(parts), _effects(_roll_in(file, name))
    _refuse_overlap(outcomes)
    rows, doubled = [], []
    for (title, when), grade in zip(
        outcomes, grades_of(outcomes, low_is_good=low_is_good), strict=True
    ):
        title = unmarked(title)
        row = {"name": title, "grade": grade, "when": when, **effects.get(title.lower(), {})}
        rows.append(f"  {_inline(row)},")
        if on_doubles:
            row["name"] = f"{title} (doubles: {on_doubles})"
            row["when"] = f"{_DOUBLES} and ({as_a_formula(when)})"
            doubled.append(f"  {_inline(row)},")
    # After ranges that leave no total out, doubles would never come up.
    if outcomes and outcomes[-1][1] == _DOUBLES:
        rows.insert(0, rows.pop())
    rows = doubled + rows
    lines = [f"[rolls.{_key(name)}]", *(f"{key} = {_quoted(text)}" for key, text in keys.items())]
    return name, "\n".join([*lines, *(["outcomes = [", *rows, "]"] if rows else [])])


def _take_change_on_doubles(parts: list[str]) -> tuple[list[str], str]:
    """`doubles gain 1 Luck` names no outcome of its own, and so goes with each of the others."""
    for part in parts if parts[1:] else ():
        if (said := _ON_DOUBLES.fullmatch(part)) and A_CHANGE.match(said[1]):
            return [one for one in parts if one != part], said[1]
    return parts, ""


def _with_a_modifier(dice: str) -> str:
    """A `+1` joins `stat`, so a roll that names a stat of its own needs `mod` beside that."""
    dice = re.sub(rf"(?i)^(\d*d\d+ ?\+ ?{_OWN_STAT})$", r"\1+mod", dice)
    return re.sub(rf"(?i)^\(?({_OWN_STAT})(?:\) ?| )(?=d\d)", r"(\1+mod)", dice)


def _as_notation(kept: re.Match[str]) -> str:
    return f"k{'h' if kept[1].lower() in ('highest', 'best') else 'l'}{kept[2] or 1}"


def _outcomes(parts: list[str]) -> list[tuple[str, str]]:
    """Each name with its condition. In `1-4 Busted, lose 1 Cool` the loss is part of the name."""
    found: list[tuple[str, str]] = []
    for part in parts:
        # Where the first outcome is for a total below 0, `-1 Poor` and `Good +1` are outcomes too.
        has_signs = found and re.match(r"(?:<=? ?)?-\d", found[0][1]) and re.search("[-+]", part)
        if found and A_CHANGE.fullmatch(part) and not has_signs:
            title, when = found.pop()
            found.append((_with_change(title, part), when))
        else:
            found.append(_outcome(part))
    return found


def _with_change(title: str, change: str) -> str:
    bare = unmarked(title)
    return f"{bare} ({change}){title[len(bare) :]}"


def _with_commas(said: str) -> str:
    """For outcomes that are run together: `6- miss 7+ hit`, `miss 6- / hit 7+`."""
    ranged = r"\d+(?:-\d+|[-+])"
    if re.match(r"\d", said):
        # Among ranges, the 2 of `10+ deal 2 damage` is part of a name.
        totals = ranged if re.match(ranged, said) else rf"(?:{ranged}|\d+)"
        splits = re.search(rf" {ranged} ", said)
        return re.sub(rf"(?<=[^\W\d]) (?:/ )?(?={totals} [^\W\d])", ", ", said) if splits else said
    ends_so = re.search(rf"{ranged}$", said)
    return re.sub(rf" ({ranged}) (?:/ )?(?=[^\W\d])", r" \1, ", said) if ends_so else said


def _refuse_overlap(outcomes: list[tuple[str, str]]) -> None:
    """`5-8` and `8-10` are a slip, where `12+` and `10+` are one within the other."""
    spans = ((name, _SPAN.fullmatch(when)) for name, when in outcomes)
    ranges = [(int(span[1]), int(span[2]), name) for name, span in spans if span]
    for (low, high, name), (start, end, other) in combinations(sorted(ranges), 2):
        if low < start <= high < end:
            raise RuleError(f"A total of {start} is both {name} and {other}. Give it to one.")


def as_a_line(file: str, name: str) -> tuple[str, str]:
    """The dice and the outcomes of a line that would make the file's roll, as far as one can."""
    roll = _roll_in(file, name)
    sign = next((way for way, (_, about) in _WAYS.items() if about == roll.get("about")), "vs")
    dice = f"{roll.get('dice', '')}{f' {sign} {target}' if (target := roll.get('target')) else ''}"
    rows = [*map(_lowered, roll.get("outcomes", []))]
    doubled = {one[1]: None for row in rows if (one := _WITH_DOUBLES.fullmatch(row["name"]))}
    also = "".join(f", doubles also {change}" for change in doubled)
    rows = [row for row in rows if not _WITH_DOUBLES.fullmatch(row["name"])]
    whens = [(row["name"], str(row.get("when", "otherwise"))) for row in rows]
    if grades_of(whens) != (grades := [str(row.get("grade", "")).lower() for row in rows]):
        marks = (f" ({grade})" if grade else "" for grade in grades)
        whens = [(title + mark, when) for (title, when), mark in zip(whens, marks, strict=True)]
    if len(whens) == 2 and whens[0][1].startswith("not total") and whens[1][1] == "otherwise":
        (failing, _), (passing, _) = whens
        is_plain = (passing, failing) == ("Success", "Failure")
        both = "Success, Failure" if is_plain else f"success {passing}, failure {failing}"
        return dice, both + also
    said = (f"{w} {title}" if re.fullmatch(_RANGE, w) else f"{title} if {w}" for title, w in whens)
    return dice, ", ".join(said) + also


def _as_a_sign(word: re.Match[str]) -> str:
    return "< " if word[1] else "> "


def lost_by(section: str, file: str, name: str) -> list[str]:
    """What the file's roll of that name does, and that section in its place would not."""
    old, new = _roll_in(file, name), _roll_in(section, name)
    # A line can give a target, and the outcomes that are judged by it.
    said = {*new, *(["target"] if set(old) <= {"dice", "target", "about", "outcomes"} else [])}
    lost = [words for key, words in _BEYOND_A_LINE.items() if key in old and key not in said]
    lost += ["its outcomes"] * ("outcomes" in old and "outcomes" not in new)
    dropped = (title for title in _effects(old) if title not in _effects(new))
    return [*lost, *(f"what {title.capitalize()} does" for title in dropped)]


def _lowered(table: dict[str, Any]) -> dict[str, Any]:
    return {key.lower(): value for key, value in table.items()}


def _roll_in(file: str, name: str) -> dict[str, Any]:
    return _lowered(_lowered(_lowered(tomllib.loads(file)).get("rolls", {})).get(name, {}))


def _effects(roll: dict[str, Any]) -> dict[str, dict[str, Any]]:
    """By its name in lower case, what each outcome changes or says, if anything."""
    return {
        str(row["name"]).lower(): effects
        for row in map(_lowered, roll.get("outcomes", []))
        if (effects := {key: row[key] for key in _EFFECTS if key in row})
    }


def _pass_and_fail(parts: list[str], sign: str) -> list[str]:
    """Two outcomes that are only names get their conditions. Others have their own."""
    own = [part for part in parts if any(re.fullmatch(one, part, re.IGNORECASE) for one in _SHAPES)]
    names: list[str] = []
    for part in (part for part in parts if part not in own):
        is_a_change = names and A_CHANGE.fullmatch(part)
        names.append(_with_change(names.pop(), part) if is_a_change else part)
    if len(names) != 2:
        return parts
    passing, failing = _in_order(*names)
    if own:
        passing, failing = _marked(passing, "good"), _marked(failing, "bad")
    return [*own, f"{failing} if not total {sign} target", f"{passing} otherwise"]


def _in_order(first: str, second: str) -> tuple[str, str]:
    """The outcome for a roll that makes its number, and the other, without labels that say so."""
    if (one := _LABELLED.fullmatch(first)) and (other := _LABELLED.fullmatch(second)):
        return (one[2], other[2]) if one[1] else (other[2], one[2])
    if grades_of([(first, "1"), (second, "0")])[0].passes:
        return first, second
    if grades_of([(unmarked(first), "1"), (unmarked(second), "0")])[0].passes:
        raise RuleError(
            "Which comes of a roll that makes its number? Say so before each, as in: "
            f"success {first}, failure {second}"
        )
    return second, first


def _marked(name: str, grade: str) -> str:
    return f"{name} ({grade})" if name == unmarked(name) else name


def _key(name: str) -> str:
    return name if name.isascii() and name.isalpha() else _quoted(name)


def _inline(value: object) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{_key(key)} = {_inline(one)}' for key, one in value.items())} }}"
    return _quoted(value) if isinstance(value, str) else str(value)


def with_roll(file: str, name: str, section: str = "", *, first: bool = False) -> str:
    """The file with that section for the roll of that name, in the place of any that it had.

    A new roll comes last, unless it is to be the `first`.
    """
    header = rf"""^[ \t]*\[+ ?rolls\.["']?{re.escape(name)}["']? ?[.\]]"""
    sections = rf"(?:{header}.*\n(?:(?![ \t]*\[).*\n)*)+"
    before, *after = re.split(sections, f"{file}\n", flags=re.MULTILINE | re.IGNORECASE)
    if first and not after:
        before, *after = re.split(r"(?m)^(?=\[rolls\.)", before, maxsplit=1)
    return "\n\n".join(filter(None, map(str.strip, (before, section, *after))))


def with_sheet(
    file: str, name: str, stats: list[str], counters: list[str], conditions: dict[str, str]
) -> str:
    """The file with these in the place of its name, stats, counters and conditions."""
    top, *rolls = re.split(r"(?m)^(?=\[)", file, maxsplit=1)
    top = re.sub(r"(?m)^(?:#|(?:name|stats|counters|conditions) *= *(?:\[[^\]]*)?).*\n?", "", top)
    lines = [f"name = {_quoted(name)}", top.strip()]
    for key, entries in (("stats", stats), ("counters", counters)):
        lines += [f"{key} = [", *(f"  {_quoted(one)}," for one in entries), "]"] * bool(entries)
    lines += [f"conditions = {_inline(conditions)}"] * bool(conditions)
    return "\n\n".join(["\n".join(lines), *rolls])


def _quoted(text: str) -> str:
    return json.dumps(text.strip(), ensure_ascii=False)


def _outcome(text: str) -> tuple[str, str]:
    text = re.sub(r"(?i)^doubles (?:are (?:an? )?)?(?!if |when )(.+)", rf"\1 if {_DOUBLES}", text)
    for shape in _SHAPES:
        if found := re.fullmatch(shape, text, re.IGNORECASE):
            return found["name"][0].upper() + found["name"][1:], found["when"]
    raise RuleError(
        f"“{text[:40]}” should be some totals and a name, as in 7-9 Mixed, "
        "or a name and a condition, as in Doubles if highest = lowest. "
        "To roll under a stat, write: luck d20 under stat: Success, Failure"
    )
