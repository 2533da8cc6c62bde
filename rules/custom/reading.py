"""From a game's TOML to its rules. A mistake names its line or its key."""

import re
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from rules.custom.file_rolls import changes_in, check_sequel, read_roll, roll_tables
from rules.custom.file_values import (
    LONGEST_NAME,
    MOST_OF_A_KIND,
    MOST_STATS,
    RESERVED,
    SPELLINGS,
    FileTable,
    as_count,
    as_counter,
    as_name,
    as_spellings,
    as_text,
    as_title,
    few,
    keys_of,
    one_of,
    parsed,
    refuse_twins,
)
from rules.custom.formulas import Formula, leaves
from rules.custom.parsing import FileFault, Scope, blaming, name_of
from rules.custom.ruleset import (
    SCORE,
    Entry,
    Named,
    Ruleset,
    Usable,
)
from rules.errors import RuleError
from rules.notation import NotationError, parse

_ENTRY = re.compile(rf"{SPELLINGS}(?: ([-+d]?[0-9]{{1,6}})(?: ?/ ?([0-9]{{1,6}}))?)?")
_TOP_OF_A_LADDER = 100
_TOGETHER = {"best": False, "half": True}


_TOP_KEYS = (
    *("name", "word", "credit", "stats", "numbers", "counters", "money", "kit", "things"),
    *("initiative", "modifier", "conditions", "overflow", "derived", "starts", "untrained"),
    *("together", "ladder", "by_hand", "rolls", "rests", "glossary"),
)


def read_ruleset(text: str) -> Ruleset:
    top = FileTable(parsed(text), "", _TOP_KEYS)
    stats = top.each("stats", _entry, MOST_STATS)
    counters = top.each("counters", _counter)
    stats, counters = _with_bad_ends(top, stats, counters)
    numbers = top.each("numbers", _entry)
    money = top.optional("money", lambda name: _counter(as_text(name)))
    entries = [*stats, *numbers, *counters, *filter(None, [money])]
    with blaming("stats, counters and money"):
        refuse_twins(entries)
        few([entry for entry in entries if entry.counts], 2 * MOST_OF_A_KIND)
    derived = _derived(top.table("derived"), entries)
    rolls, rests, glossary = top.table("rolls"), top.table("rests"), top.table("glossary")
    for named in (rolls, rests):
        with blaming(named.path):
            refuse_twins(Named((as_name(name),)) for name in named.items)
    rules = Ruleset(
        word=top.read("word", _game_word),
        digest=f"{zlib.crc32(text.encode(errors='replace')):08x}",
        name=top.read("name", as_title),
        credit=top.read("credit", as_text, ""),
        stats=stats,
        numbers=numbers,
        counters=counters,
        money=money,
        kit=dict(top.each("kit", _kit_entry)),
        things=_things(top.table("things"), entries),
        initiative=top.read("initiative", lambda text: _initiative(text, entries, derived), ""),
        half_must_pass=top.read("together", partial(one_of, _TOGETHER, "way to count"), "best"),
        modifier=top.read("modifier", lambda text: Scope([SCORE]).formula(as_text(text)), SCORE),
        derived=derived,
        starts=_starts(top.table("starts"), entries, "untrained" in top.items),
        by_hand=top.each("by_hand", as_name),
        ladder=_ladder(top.table("ladder")),
        untrained=top.optional("untrained", _untrained) or "",
        rolls={
            name: read_roll(name, table, entries, derived) for name, table in roll_tables(rolls)
        },
        rests={
            name.lower(): changes_in(rests.table(name), Scope(keys_of(entries)), entries)
            for name in rests.items
        },
        glossary={word: glossary.read(word, as_text) for word in glossary.items},
    )
    with blaming(rolls.path):
        refuse_twins(Named((name, *rule.also)) for name, rule in rules.rolls.items())
    for name, rule in rules.rolls.items():
        for number, outcome in enumerate(rule.outcomes, 1):
            with blaming(f"{rolls.at(name)}.outcomes[{number}].then"):
                check_sequel(rules.rolls, outcome.then)
    return rules


def _ladder(table: FileTable) -> dict[str, int]:
    def number(value: object) -> int:
        if type(value) is not int or abs(value) > _TOP_OF_A_LADDER:
            raise RuleError(f"This is a whole number, of at most {_TOP_OF_A_LADDER}.")
        return value

    with blaming(table.path):
        return {as_name(name): table.read(name, number) for name in table.items}


def _untrained(value: object) -> str:
    text = as_text(value).lower().replace(" ", "").replace("−", "-").replace("1d", "d")
    if not re.fullmatch(r"[-+]?[0-9]{1,3}|d[1-9][0-9]{0,2}(?:[-+][0-9]{1,3})?", text):
        raise RuleError("This is a number or a die, as in -1 or d4-2.")
    return text


def _with_bad_ends(top: FileTable, *lists: list[Entry]) -> Iterator[list[Entry]]:
    """The same entries, with what the file says of each counter's bad end."""
    counter = partial(as_counter, [one for entries in lists for one in entries])

    def by_counter(key: str, convert: Callable[[Any], str]) -> dict[Entry, str]:
        table, found = top.table(key), {}
        for name in table.items:
            with blaming(table.at(name)):
                found[counter(name)] = convert(table.items[name])
        return found

    shows = by_counter("conditions", as_title)
    spills = by_counter("overflow", lambda name: counter(name).name)
    for entries in lists:
        yield [replace(e, condition=shows.get(e, ""), overflow=spills.get(e, "")) for e in entries]


def _derived(table: FileTable, entries: Sequence[Entry]) -> dict[str, Formula]:
    """One key may name several, with commas between them."""
    found: list[tuple[str, Formula]] = []
    for names in table.items:
        with blaming(table.at(names)):
            formula = Scope(keys_of(entries)).formula(as_text(table.items[names]))
            found += ((as_name(name.strip()), formula) for name in names.split(","))
            refuse_twins([*entries, *(Named((name,)) for name, _ in few(found, MOST_STATS))])
    return dict(found)


def _starts(table: FileTable, entries: Sequence[Entry], has_skills: bool) -> dict[Entry, Formula]:
    """Where sheets add skills of their own, a formula may name one."""
    known, found = {name: one for one in entries for name in one.spellings}, {}
    for name in table.items:
        with blaming(table.at(name)):
            entry = one_of(known, "stat or counter", name)
            text = as_text(table.items[name])
            skills = re.findall(r"[^\W\d]+", text.casefold()) * has_skills
            found[entry] = Scope([*keys_of(entries), *skills]).formula(text)
    return found


def _kit_entry(text: str) -> tuple[str, int]:
    found = re.fullmatch(rf"(?:([1-9][0-9]{{0,2}}) )?([^\W\d_].{{0,{LONGEST_NAME - 1}}})", text)
    if not found:
        raise RuleError(f"“{text[:40]}” should be a short name, as in Rope or 3 Torches.")
    return found[2], int(found[1] or 1)


def _things(table: FileTable, entries: Sequence[Entry]) -> list[Usable]:
    things = []
    for names in table.items:
        thing = table.table(names, ("changes", "uses", "about"))
        with blaming(thing.path):
            spellings = as_spellings(names)
        uses, about = thing.read("uses", as_count, 1), thing.read("about", as_text, "")
        changes = changes_in(thing.table("changes"), Scope(keys_of(entries)), entries)
        if not (changes or about):
            raise FileFault(f"{thing.path}: Say what it does, with changes or about.")
        things.append(Usable(spellings, uses, about, changes))
    with blaming(table.path):
        refuse_twins([*things, *entries])
    return things


def _initiative(value: object, entries: Sequence[Entry], derived: Iterable[str]) -> str:
    """It is rolled as `/roll` would, so it is plain notation rather than a formula."""
    if text := as_text(value):
        scope = Scope([*(entry.key for entry in entries), *map(name_of, derived)])
        names = {leaf for leaf in leaves(scope.formula(text, dice=True)) if isinstance(leaf, str)}
        try:
            parse("d2+" + re.sub(r"\w+", lambda w: "1" if w[0].lower() in names else w[0], text))
        except NotationError:
            raise RuleError("This is dice and stats added together, as in d20+dex.") from None
    return text


def _game_word(value: object) -> str:
    if not re.fullmatch(r"[a-z][a-z0-9]{1,15}", word := as_text(value).lower()):
        raise RuleError("This is one word of 2 to 16 letters and digits, such as heist.")
    if word in RESERVED or re.fullmatch(r"(?:dc?|x|vs)[0-9]+", word):
        raise RuleError(f"“{word}” already means something. Pick another word.")
    return word


def _entry(text: str, *, counts: bool = False) -> Entry:
    if not (found := _ENTRY.fullmatch(text)):
        raise RuleError(f"“{text}” should be a name and its start, as in Wits 2 or HP 10/10.")
    start, maximum = found[2] or "0", int(found[3]) if found[3] else None
    counts = counts or maximum is not None
    if counts and not (start.isdigit() and (maximum is None or int(start) <= maximum)):
        raise RuleError(f"“{text}” should start between 0 and its maximum.")
    return Entry(as_spellings(found[1]), start, maximum, counts)


def _counter(text: str) -> Entry:
    return _entry(text, counts=True)
