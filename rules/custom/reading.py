"""From a game's TOML to its rules. A mistake names its line or its key."""

import re
import tomllib
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from rules.custom.formulas import EVERY_POOL, DiceTerm, Formula, Operation, Tally, has_dice, leaves
from rules.custom.parsing import KEYWORDS, FileFault, Scope, blaming, name_of, suggestion
from rules.custom.rolling import MOST_DICE, pool_of
from rules.custom.ruleset import (
    MOD,
    SCORE,
    STAT,
    TARGET,
    Change,
    Entry,
    Grade,
    Named,
    Outcome,
    Reroll,
    RollRule,
    Ruleset,
    Usable,
    Word,
)
from rules.errors import RuleError
from rules.notation import NotationError, parse

T = TypeVar("T")
C = TypeVar("C", bound=Collection[Any])

LONGEST_FILE = 12_000
LONGEST_LINE = 500
LONGEST_TEXT = 200
LONGEST_NAME = 32
MOST_STATS = 40
MOST_OF_A_KIND = 12
"""Of counters, rolls and rests, and of a roll's words, values and outcomes."""

_WORD = r"[^\W\d_](?:[^\W\d_]|['’-])*"
NAME = rf"{_WORD}(?: {_WORD}){{0,2}}"
_SPELLINGS = rf"({NAME}(?: ?/ ?{NAME}){{0,3}})"
_ENTRY = re.compile(rf"{_SPELLINGS}(?: ([-+d]?[0-9]{{1,6}})(?: ?/ ?([0-9]{{1,6}}))?)?")
_ROLL_WORD = re.compile(rf"{_SPELLINGS}(?: ([0-9]{{1,3}}) ?[-–] ?([0-9]{{1,3}}))?")
_OF_FORMULAS = (*KEYWORDS, STAT, MOD, TARGET, SCORE, EVERY_POOL, "total", "margin", "d", "df")
_OF_REQUESTS = ("as", "for", "rolled", "secret", "blind", "vs", "dc", "help", "full", "drop")
_OF_CALLS = ("each", "any", "all", "together", "within", "everyone")
RESERVED = frozenset((*_OF_FORMULAS, *_OF_REQUESTS, *_OF_CALLS))
_TOGETHER = {"best": False, "half": True}
_KINDS = {str: "text in quotes", list: "a list in [ ]", dict: "a table", bool: "true or false"}


class _Table:
    """A TOML table that knows where it stands in the file. Its own keys may be in any case."""

    def __init__(self, items: object, path: str, keys: Sequence[str] | None = None) -> None:
        if not isinstance(items, dict):
            raise FileFault(f"{path}: This should be a table.")
        self.path = path
        self.items: dict[str, Any] = {
            key.lower() if keys else key: value for key, value in items.items()
        }
        if len(self.items) < len(items):
            raise FileFault(f"{path or 'The top of the file'}: A key is given twice.")
        for key in self.items:
            with blaming(self.at(key)):
                if keys and key not in keys:
                    raise RuleError(f"I don't know this key. {suggestion(key, keys)}")
                _text(key)

    def at(self, key: str) -> str:
        shown = "".join(filter(str.isprintable, key[:40]))
        return f"{self.path}.{shown}" if self.path else shown

    def read(self, key: str, convert: Callable[[Any], T], default: object = None) -> T:
        with blaming(self.at(key)):
            if key not in self.items and default is None:
                raise RuleError("This key is needed.")
            return convert(self.items.get(key, default))

    def optional(self, key: str, convert: Callable[[Any], T]) -> T | None:
        return self.read(key, convert) if key in self.items else None

    def table(self, key: str, keys: Sequence[str] | None = None) -> "_Table":
        table = _Table(self.items.get(key, {}), self.at(key), keys)
        with blaming(table.path):
            many = keys or key in ("glossary", "derived")
            _few(table.items, MOST_STATS if many else MOST_OF_A_KIND)
        return table

    def each(self, key: str, convert: Callable[[str], T], most: int = MOST_OF_A_KIND) -> list[T]:
        def converted(texts: object) -> list[T]:
            return [convert(_text(text)) for text in _few(_of_kind(texts, list), most)]

        return self.read(key, converted, [])

    def one_or_more(self, key: str, convert: Callable[[str], T]) -> list[T]:
        several = isinstance(self.items.get(key, []), list)
        return self.each(key, convert) if several else [self.read(key, lambda v: convert(_text(v)))]


_TOP_KEYS = (
    *("name", "word", "credit", "stats", "numbers", "counters", "money", "kit", "things"),
    *("initiative", "modifier", "conditions", "overflow", "derived", "starts", "untrained"),
    *("together", "rolls", "rests", "glossary"),
)


def read_ruleset(text: str) -> Ruleset:
    top = _Table(_parsed(text), "", _TOP_KEYS)
    stats = top.each("stats", _entry, MOST_STATS)
    counters = top.each("counters", _counter)
    stats, counters = _with_bad_ends(top, stats, counters)
    numbers = top.each("numbers", _entry)
    money = top.optional("money", lambda name: _counter(_text(name)))
    entries = [*stats, *numbers, *counters, *filter(None, [money])]
    with blaming("stats, counters and money"):
        _refuse_twins(entries)
        _few([entry for entry in entries if entry.counts], 2 * MOST_OF_A_KIND)
    derived = _derived(top.table("derived"), entries)
    rolls, rests, glossary = top.table("rolls"), top.table("rests"), top.table("glossary")
    for named in (rolls, rests):
        with blaming(named.path):
            _refuse_twins(Named((_name(name),)) for name in named.items)
    rules = Ruleset(
        word=top.read("word", _game_word),
        digest=f"{zlib.crc32(text.encode(errors='replace')):08x}",
        name=top.read("name", _title),
        credit=top.read("credit", _text, ""),
        stats=stats,
        numbers=numbers,
        counters=counters,
        money=money,
        kit=dict(top.each("kit", _kit_entry)),
        things=_things(top.table("things"), entries),
        initiative=top.read("initiative", lambda text: _initiative(text, entries, derived), ""),
        half_must_pass=top.read("together", partial(_one_of, _TOGETHER, "way to count"), "best"),
        modifier=top.read("modifier", lambda text: Scope([SCORE]).formula(_text(text)), SCORE),
        derived=derived,
        starts=_starts(top.table("starts"), entries, "untrained" in top.items),
        untrained=top.optional("untrained", _untrained) or "",
        rolls={name: _roll(name, table, entries, derived) for name, table in _roll_tables(rolls)},
        rests={
            name.lower(): _changes(rests.table(name), Scope(_keys(entries)), entries)
            for name in rests.items
        },
        glossary={word: glossary.read(word, _text) for word in glossary.items},
    )
    with blaming(rolls.path):
        _refuse_twins(Named((name, *rule.also)) for name, rule in rules.rolls.items())
    for name, rule in rules.rolls.items():
        for number, outcome in enumerate(rule.outcomes, 1):
            with blaming(f"{rolls.at(name)}.outcomes[{number}].then"):
                _check_sequel(rules.rolls, outcome.then)
    return rules


def _check_sequel(rolls: Mapping[str, RollRule], then: Sequence[str]) -> None:
    if then:
        if then[0] not in rolls:
            raise RuleError(f"No roll is called “{then[0]}”. {suggestion(then[0], rolls)}")
        switches = {word.name: word for word in rolls[then[0]].words if not word.allowed}
        for name in then[1:]:
            _one_of(switches, "switch of that roll", name)


def _untrained(value: object) -> str:
    text = _text(value).lower().replace(" ", "").replace("−", "-").replace("1d", "d")
    if not re.fullmatch(r"[-+]?[0-9]{1,3}|d[1-9][0-9]{0,2}(?:[-+][0-9]{1,3})?", text):
        raise RuleError("This is a number or a die, as in -1 or d4-2.")
    return text


def _keys(entries: Iterable[Entry]) -> list[str]:
    return [key for entry in entries for key in entry.keys]


def _with_bad_ends(top: _Table, *lists: list[Entry]) -> Iterator[list[Entry]]:
    """The same entries, with what the file says of each counter's bad end."""
    counter = partial(_counter_among, [one for entries in lists for one in entries])

    def by_counter(key: str, convert: Callable[[Any], str]) -> dict[Entry, str]:
        table, found = top.table(key), {}
        for name in table.items:
            with blaming(table.at(name)):
                found[counter(name)] = convert(table.items[name])
        return found

    shows = by_counter("conditions", _title)
    spills = by_counter("overflow", lambda name: counter(name).name)
    for entries in lists:
        yield [replace(e, condition=shows.get(e, ""), overflow=spills.get(e, "")) for e in entries]


def _derived(table: _Table, entries: Sequence[Entry]) -> dict[str, Formula]:
    """One key may name several, with commas between them."""
    found: list[tuple[str, Formula]] = []
    for names in table.items:
        with blaming(table.at(names)):
            formula = Scope(_keys(entries)).formula(_text(table.items[names]))
            found += ((_name(name.strip()), formula) for name in names.split(","))
            _refuse_twins([*entries, *(Named((name,)) for name, _ in _few(found, MOST_STATS))])
    return dict(found)


def _starts(table: _Table, entries: Sequence[Entry], has_skills: bool) -> dict[Entry, Formula]:
    """Where sheets add skills of their own, a formula may name one."""
    known, found = {name: one for one in entries for name in one.spellings}, {}
    for name in table.items:
        with blaming(table.at(name)):
            entry = _one_of(known, "stat or counter", name)
            text = _text(table.items[name])
            skills = re.findall(r"[^\W\d]+", text.casefold()) * has_skills
            found[entry] = Scope([*_keys(entries), *skills]).formula(text)
    return found


def _kit_entry(text: str) -> tuple[str, int]:
    found = re.fullmatch(rf"(?:([1-9][0-9]{{0,2}}) )?([^\W\d_].{{0,{LONGEST_NAME - 1}}})", text)
    if not found:
        raise RuleError(f"“{text[:40]}” should be a short name, as in Rope or 3 Torches.")
    return found[2], int(found[1] or 1)


def _things(table: _Table, entries: Sequence[Entry]) -> list[Usable]:
    things = []
    for names in table.items:
        thing = table.table(names, ("changes", "uses", "about"))
        with blaming(thing.path):
            spellings = _spellings(names)
        uses, about = thing.read("uses", _how_many, 1), thing.read("about", _text, "")
        changes = _changes(thing.table("changes"), Scope(_keys(entries)), entries)
        if not (changes or about):
            raise FileFault(f"{thing.path}: Say what it does, with changes or about.")
        things.append(Usable(spellings, uses, about, changes))
    with blaming(table.path):
        _refuse_twins([*things, *entries])
    return things


def _initiative(value: object, entries: Sequence[Entry], derived: Iterable[str]) -> str:
    """It is rolled as `/roll` would, so it is plain notation rather than a formula."""
    if text := _text(value):
        scope = Scope([*(entry.key for entry in entries), *map(name_of, derived)])
        names = {leaf for leaf in leaves(scope.formula(text, dice=True)) if isinstance(leaf, str)}
        try:
            parse("d2+" + re.sub(r"\w+", lambda w: "1" if w[0].lower() in names else w[0], text))
        except NotationError:
            raise RuleError("This is dice and stats added together, as in d20+dex.") from None
    return text


def _one_of(things: Mapping[str, T], what: str, value: object) -> T:
    known, text = {name_of(name): thing for name, thing in things.items()}, _text(value)
    if name_of(text) not in known:
        raise RuleError(f"No {what} is called “{text}”. {suggestion(name_of(text), known)}")
    return known[name_of(text)]


def _counter_among(entries: Iterable[Entry], value: object) -> Entry:
    counters = {name: one for one in entries if one.counts for name in one.spellings}
    return _one_of(counters, "counter", value)


def any_dice(text: str) -> RollRule:
    """A roll of those dice, with any stat added, that passes if it meets its target."""
    dice = Scope([]).formula(text, dice=True)
    total = Operation("+", (dice, STAT))
    success = Outcome("Success", Grade.GOOD, Operation(">=", (total, TARGET)))
    outcomes, takes = [success, Outcome("Failure", Grade.BAD, 1)], frozenset({STAT, TARGET})
    return RollRule(name="", dice=dice, total=total, outcomes=outcomes, takes=takes)


def _parsed(text: str) -> dict[str, Any]:
    if len(text) > LONGEST_FILE:
        raise FileFault(f"A game's file can be at most {LONGEST_FILE:,} characters long.")
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > LONGEST_LINE:
            raise FileFault(f"Line {number}: A line can have at most {LONGEST_LINE} characters.")
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise FileFault("The file's lists are nested far too deep.") from None
    except tomllib.TOMLDecodeError as error:
        cause, _, where = str(error).removesuffix(")").rpartition(" (at ")
        where = where.replace("end of document", "the end of the file").capitalize()
        if cause.startswith("Unclosed") and (
            at := re.fullmatch(r"Line (\d+), column (\d+)", where)
        ):
            *above, last = text.split("\n")[: int(at[1])]
            # The parser only notices at the next thing, which may be on a later line.
            read = enumerate([*above, last[: int(at[2]) - 1]], 1)
            number = max(number for number, line in read if line.strip()[:1] not in ("", "#"))
            where, cause = f"Line {number}", "A comma or a closing bracket is missing"
        raise FileFault(f"{where}: This is not valid TOML. {cause[:100]}.") from None


_ROLL_KEYS = (
    *("dice", "words", "target", "total", "values", "show", "outcomes"),
    *("cost", "changes", "reroll", "against", "harms", "twice", "skills", "keeps", "like"),
    "assumes",
)
_OWN_KEYS = ("also", "offers", "about", "example", "button")
"""Those that a roll does not take from one that it is `like`."""


def _roll_tables(rolls: _Table) -> Iterable[tuple[str, _Table]]:
    tables: dict[str, _Table] = {}
    for name in rolls.items:
        table = rolls.table(name, (*_ROLL_KEYS, *_OWN_KEYS))
        if "like" in table.items:
            like = table.read("like", partial(_one_of, tables, "roll above this one"))
            table.items = {k: v for k, v in like.items.items() if k in _ROLL_KEYS} | table.items
        if table.items.get("reroll") is False:
            del table.items["reroll"]
        tables[name.lower()] = table
    return tables.items()


def _roll(
    name: str, table: _Table, entries: Sequence[Entry], derived: Iterable[str], typed: str = "d6"
) -> RollRule:
    """The dice that are `typed` stand in for `any`, and explode for `any!`."""
    takes_any = table.items.get("dice") in ("any", "any!")
    if table.items.get("dice") == "any!":
        typed = re.sub(r"(?<=d)([0-9]+)!*", r"\1!!", typed)
    if takes_any and "reroll" in table.items:
        raise FileFault(f"{table.at('reroll')}: A roll of any dice cannot have a re-roll.")
    words = table.each("words", _word)
    with blaming(table.at("words")):
        _refuse_twins([*words, Named((name,))])
    scope = Scope([STAT, MOD, TARGET, *(word.key for word in words), *_keys(entries)])
    target = table.optional(TARGET, lambda text: scope.formula(_text(text)))
    twice = table.optional("twice", lambda text: scope.formula(_text(text)))
    dice = table.read("dice", lambda text: _dice(typed if takes_any else _text(text), twice, scope))
    total_text, values = table.read("total", _text, EVERY_POOL), table.table("values")
    scope.define("total", total_text, table.at("total"))
    scope.define("margin", "total - target", table.at("total"))
    for key in values.items:
        with blaming(values.at(key)):
            scope.define(_unused(key, scope), values.read(key, _text), values.at(key))
    for key in values.items:
        scope.meaning(name_of(key))
    total = scope.meaning("total")
    shown = dict(table.each("show", lambda key: (key, scope.meaning(name_of(key)))))
    outcomes = table.read("outcomes", lambda rows: [*_outcomes(rows, table, scope, entries)], [])
    cost = _cost(table.table("cost"), scope, entries)
    changes = _changes(table.table("changes"), scope, entries)
    reroll = _reroll(table, scope, entries) if "reroll" in table.items else None
    stats = {name: name for name in (*(entry.name for entry in entries), *derived)}
    plain = {one.name: one for one in entries if one.start.lstrip("+-").isdigit()}
    ranged = {word.name: word for word in words if word.allowed}
    switches = {word.name: word for word in words if not word.allowed}
    takes = scope.used & {STAT, MOD, TARGET}
    return RollRule(
        name=name,
        like=str(table.items.get("like", "")).lower(),
        dice=dice,
        total=total,
        outcomes=outcomes,
        takes=frozenset(takes if isinstance(target, int | None) else takes - {TARGET}),
        stat_is_die=STAT in scope.sizes,
        target=target,
        words=words,
        also=table.each("also", _name),
        offers=table.each("offers", partial(_one_of, stats, "stat")),
        button=table.read("button", lambda text: Scope(_keys(entries)).formula(_text(text)), 1),
        keeps=table.each("keeps", partial(_one_of, stats, "stat")),
        skills=table.optional("skills", partial(_one_of, ranged, "word with a range")),
        assumes=table.optional("assumes", partial(_one_of, switches, "switch")),
        against=table.optional("against", partial(_one_of, plain, "number")),
        harms=table.optional("harms", partial(_counter_among, entries)),
        with_dice=partial(_roll, name, table, entries, derived) if takes_any else None,
        explodes=table.items.get("dice") == "any!",
        total_name=total_text if total_text in values.items else "",
        shown=shown,
        cost=cost,
        changes=changes,
        reroll=reroll,
        about=table.read("about", _text, ""),
        example=table.read("example", _text, ""),
    )


def _dice(text: str, twice: Formula | None, scope: Scope) -> Formula:
    """The roll's dice, whose labels become names for its other formulas."""
    dice = _rollable(text, scope)
    terms = [leaf for leaf in leaves(dice) if isinstance(leaf, DiceTerm)]
    if not terms:
        raise RuleError("There are no dice in it, such as 2d6 or stat d6.")
    dice = dice if twice is None else _doubled(dice, twice)
    scope.labels = {_unused(term.label, scope) for term in terms if term.label}
    scope.meanings |= {label: Tally("sum", label) for label in scope.labels}
    scope.meanings |= {kind: Tally(kind, EVERY_POOL) for kind in ("highest", "lowest")}
    scope.meanings[EVERY_POOL] = dice
    scope.labels.add(EVERY_POOL)
    return dice


def _doubled(formula: Formula, when: Formula) -> Formula:
    """With its dice, but none of its numbers, a second time while the condition holds."""
    if isinstance(formula, DiceTerm):
        return Operation("+", (formula, Operation("if", (when, replace(formula), 0))))
    if isinstance(formula, Operation):
        return Operation(formula.sign, tuple(_doubled(one, when) for one in formula.operands))
    return formula


def _rollable(text: str, scope: Scope) -> Formula:
    """A formula that may hold dice. Those that are fully spelt out are checked now."""
    formula = scope.formula(text, dice=True)
    for term in (leaf for leaf in leaves(formula) if isinstance(leaf, DiceTerm)):
        if all(isinstance(part, str) for part in term.notation):
            pool_of(DiceTerm(1, term.notation, ""), {})
    return formula


def _outcomes(
    rows: object, roll: _Table, scope: Scope, entries: Sequence[Entry]
) -> Iterator[Outcome]:
    for number, row in enumerate(_few(_of_kind(rows, list)), 1):
        keys = ("name", "grade", "when", "says", "changes", "then")
        table = _Table(row, f"{roll.at('outcomes')}[{number}]", keys)
        yield Outcome(
            table.read("name", _title),
            table.read("grade", _grade),
            table.read("when", lambda text: scope.condition(_text(text)), "otherwise"),
            table.read("says", _text, ""),
            _changes(table.table("changes"), scope, entries),
            table.one_or_more("then", str.lower),
        )


def _reroll(roll: _Table, scope: Scope, entries: Sequence[Entry]) -> Reroll:
    keys = ("name", "when", "dice", "most", "times", "keep_better", "cost", "changes")
    table = roll.table("reroll", keys)
    return Reroll(
        table.read("name", _title, "Re-roll"),
        table.read("when", lambda text: scope.condition(_text(text)), "otherwise"),
        table.one_or_more("dice", scope.selection) or [Tally("count", EVERY_POOL)],
        table.read("most", _how_many, MOST_DICE),
        table.read("times", _how_many, 1),
        table.read("keep_better", lambda value: _of_kind(value, bool), False),
        _cost(table.table("cost"), scope, entries),
        _changes(table.table("changes"), scope, entries),
    )


def _changes(table: _Table, scope: Scope, entries: Sequence[Entry]) -> list[Change]:
    def change(name: str) -> Change:
        with blaming(table.at(name)):
            text, counter = _text(table.items[name]), _counter_among(entries, name)
            if text.lower() != "full":
                return Change(counter, _rollable(text.removeprefix("="), scope), text[:1] == "=")
            if counter.maximum is None:
                raise RuleError("It has no maximum to fill. Set it, as in “=3”.")
            return Change(counter, None, sets=True)

    return [*map(change, table.items)]


def _cost(table: _Table, scope: Scope, entries: Sequence[Entry]) -> list[Change]:
    cost = _changes(table, scope, entries)
    for name, one in zip(table.items, cost, strict=True):
        if one.sets or has_dice(one.amount or 0) or str(table.items[name]).startswith("-"):
            raise FileFault(f"{table.at(name)}: A cost is how much is paid, with no dice or sign.")
    return cost


def _of_kind(value: object, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise RuleError(f"This should be {_KINDS[kind]}.")
    return value


def _few(items: C, most: int = MOST_OF_A_KIND) -> C:
    if len(items) > most:
        raise RuleError(f"There can be at most {most} of these.")
    return items


def _text(value: object, longest: int = LONGEST_TEXT) -> str:
    """A whole number will do for text."""
    text = " ".join((str(value) if type(value) is int else _of_kind(value, str)).split())
    if len(text) > longest:
        raise RuleError(f"This can be at most {longest} characters long.")
    if not text.replace("\N{ZERO WIDTH JOINER}", "").isprintable():
        raise RuleError("It holds a character that cannot be shown.")
    return text


def _title(value: object) -> str:
    if not (text := _text(value, 40)):
        raise RuleError("This cannot be empty.")
    return text


def _how_many(value: object) -> int:
    if type(value) is not int or not 1 <= value <= MOST_DICE:
        raise RuleError(f"This should be a number from 1 to {MOST_DICE}.")
    return value


def _grade(value: object) -> Grade:
    if (text := _text(value).lower()) not in [*Grade]:
        raise RuleError(f"“{text}” is not a grade. {suggestion(text, Grade)}")
    return Grade(text)


def _game_word(value: object) -> str:
    if not re.fullmatch(r"[a-z][a-z0-9]{1,15}", word := _text(value).lower()):
        raise RuleError("This is one word of 2 to 16 letters and digits, such as heist.")
    if word in RESERVED or re.fullmatch(r"(?:dc?|x|vs)[0-9]+", word):
        raise RuleError(f"“{word}” already means something. Pick another word.")
    return word


def _name(text: str) -> str:
    if len(text) > LONGEST_NAME or not re.fullmatch(NAME, text):
        raise RuleError(f"“{text[:40]}” should be up to three words and {LONGEST_NAME} letters.")
    if name_of(text) in RESERVED:
        raise RuleError(f"“{text}” already means something. Pick another name.")
    return text


def _unused(text: str, scope: Scope) -> str:
    if scope.has(name := name_of(_name(text.replace("_", " ")))):
        raise RuleError(f"“{text}” is already the name of something else.")
    return name


def _spellings(text: str) -> tuple[str, ...]:
    return tuple(_name(name.strip()) for name in text.split("/"))


def _entry(text: str, *, counts: bool = False) -> Entry:
    if not (found := _ENTRY.fullmatch(text)):
        raise RuleError(f"“{text}” should be a name and its start, as in Wits 2 or HP 10/10.")
    start, maximum = found[2] or "0", int(found[3]) if found[3] else None
    counts = counts or maximum is not None
    if counts and not (start.isdigit() and (maximum is None or int(start) <= maximum)):
        raise RuleError(f"“{text}” should start between 0 and its maximum.")
    return Entry(_spellings(found[1]), start, maximum, counts)


def _counter(text: str) -> Entry:
    return _entry(text, counts=True)


def _word(text: str) -> Word:
    found = _ROLL_WORD.fullmatch(text)
    allowed = range(int(found[2]), int(found[3]) + 1) if found and found[2] else None
    if not found or allowed == range(0):
        raise RuleError(f"“{text}” should be a word, or one with its range, as in hunger 0-5.")
    return Word(_spellings(found[1]), allowed)


def _refuse_twins(things: Iterable[Named]) -> None:
    names = [name_of(name) for thing in things for name in thing.spellings]
    if twins := [name for name in names if names.count(name) > 1]:
        raise RuleError(f"“{twins[0]}” is named twice.")
