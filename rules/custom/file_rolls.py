"""The rolls in a game's TOML, and the changes that they make to counters."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from rules.custom.file_values import (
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
    of_kind,
    one_of,
    refuse_twins,
)
from rules.custom.formulas import EVERY_POOL, DiceTerm, Formula, Operation, Tally, has_dice, leaves
from rules.custom.parsing import FileFault, Scope, blaming, name_of, suggestion
from rules.custom.rolling import MOST_DICE, pool_of
from rules.custom.ruleset import (
    MOD,
    STAT,
    TARGET,
    THEIRS,
    Change,
    Entry,
    Grade,
    Named,
    Outcome,
    Reroll,
    RollRule,
    Word,
)
from rules.errors import RuleError

_ROLL_WORD = re.compile(rf"{SPELLINGS}(?: ([0-9]{{1,3}}) ?[-–] ?([0-9]{{1,3}}))?")
_ROLL_KEYS = (
    *("dice", "words", "target", "total", "values", "show", "outcomes"),
    *("cost", "changes", "reroll", "against", "harms", "twice", "skills", "keeps", "like"),
    *("assumes", "boost"),
)
_LONGEST_OUTCOME = 80
_OWN_KEYS = ("also", "offers", "about", "example", "button", "opposed", "defences", "then")
"""Those that a roll does not take from one that it is `like`."""


def roll_tables(rolls: FileTable) -> Iterable[tuple[str, FileTable]]:
    tables: dict[str, FileTable] = {}
    for name in rolls.items:
        table = rolls.table(name, (*_ROLL_KEYS, *_OWN_KEYS))
        if "like" in table.items:
            like = table.read("like", partial(one_of, tables, "roll above this one"))
            table.items = {k: v for k, v in like.items.items() if k in _ROLL_KEYS} | table.items
        if table.items.get("reroll") is False:
            del table.items["reroll"]
        tables[name.lower()] = table
    return tables.items()


def read_roll(
    name: str, table: FileTable, entries: Sequence[Entry], derived: Iterable[str], typed: str = "d6"
) -> RollRule:
    """The dice that are `typed` stand in for `any`, and explode for `any!`."""
    takes_any = table.items.get("dice") in ("any", "any!")
    if table.items.get("dice") == "any!":
        typed = re.sub(r"(?<=d)([0-9]+)!*", r"\1!!", typed)
    if takes_any and "reroll" in table.items:
        raise FileFault(f"{table.at('reroll')}: A roll of any dice cannot have a re-roll.")
    words = table.each("words", _word)
    with blaming(table.at("words")):
        refuse_twins([*words, Named((name,))])
    scope = Scope([STAT, MOD, TARGET, *(word.key for word in words), *keys_of(entries)])
    target = table.optional(TARGET, lambda text: scope.formula(as_text(text)))
    twice = table.optional("twice", lambda text: scope.formula(as_text(text)))
    dice = table.read(
        "dice", lambda text: _dice(typed if takes_any else as_text(text), twice, scope)
    )
    total_text, values = table.read("total", as_text, EVERY_POOL), table.table("values")
    scope.define("total", total_text, table.at("total"))
    scope.define("margin", "total - target", table.at("total"))
    for key in values.items:
        with blaming(values.at(key)):
            scope.define(_unused(key, scope), values.read(key, as_text), values.at(key))
    for key in values.items:
        scope.meaning(name_of(key))
    total = scope.meaning("total")
    shown = dict(table.each("show", lambda key: (key, scope.meaning(name_of(key)))))
    outcomes = table.read("outcomes", lambda rows: [*_outcomes(rows, table, scope, entries)], [])
    cost = _cost(table.table("cost"), scope, entries)
    changes = changes_in(table.table("changes"), scope, entries)
    reroll = _reroll(table, scope, entries) if "reroll" in table.items else None
    stats = {name: name for name in (*(entry.name for entry in entries), *derived)}
    plain = {one.name: one for one in entries if one.start.lstrip("+-").isdigit()}
    ranged = {word.name: word for word in words if word.allowed}
    switches = {word.name: word for word in words if not word.allowed}
    takes = scope.used & {STAT, MOD, TARGET}
    opposed = table.optional("opposed", lambda text: Scope([THEIRS]).formula(as_text(text)))
    if opposed is not None and TARGET not in takes:
        raise FileFault(f"{table.at('opposed')}: The roll's outcomes must turn on its target.")
    rule = RollRule(
        name=name,
        like=str(table.items.get("like", "")).lower(),
        dice=dice,
        total=total,
        outcomes=outcomes,
        takes=frozenset(takes if isinstance(target, int | None) else takes - {TARGET}),
        stat_is_die=STAT in scope.sizes,
        target=target,
        words=words,
        also=table.each("also", as_name),
        offers=table.each("offers", partial(one_of, stats, "stat")),
        button=table.read("button", lambda text: Scope(keys_of(entries)).formula(as_text(text)), 1),
        keeps=table.each("keeps", partial(one_of, stats, "stat")),
        skills=table.optional("skills", partial(one_of, ranged, "word with a range")),
        assumes=table.optional("assumes", partial(one_of, switches, "switch")),
        against=table.optional("against", partial(one_of, plain, "number")),
        opposed=opposed,
        defences=table.each("defences", _defence),
        boost=table.optional("boost", partial(one_of, ranged, "word with a range")),
        harms=table.optional("harms", partial(as_counter, entries)),
        with_dice=partial(read_roll, name, table, entries, derived) if takes_any else None,
        explodes=table.items.get("dice") == "any!",
        total_name=total_text if total_text in values.items else "",
        shown=shown,
        cost=cost,
        changes=changes,
        reroll=reroll,
        about=table.read("about", as_text, ""),
        example=table.read("example", as_text, ""),
    )
    # A stat that is dice is no number to meet.
    if opposed is None and TARGET in rule.takes and rule.counts_dice and not rule.against:
        return replace(rule, opposed=THEIRS)
    return rule


def _defence(text: str) -> str:
    return " + ".join(as_name(name.strip()) for name in text.split("+"))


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
    rows: object, roll: FileTable, scope: Scope, entries: Sequence[Entry]
) -> Iterator[Outcome]:
    for number, row in enumerate(few(of_kind(rows, list)), 1):
        keys = ("name", "grade", "when", "says", "changes", "then")
        table = FileTable(row, f"{roll.at('outcomes')}[{number}]", keys)
        yield Outcome(
            table.read("name", partial(as_title, most=_LONGEST_OUTCOME)),
            table.read("grade", _grade),
            table.read("when", lambda text: scope.condition(as_text(text)), "otherwise"),
            table.read("says", as_text, ""),
            changes_in(table.table("changes"), scope, entries),
            table.one_or_more("then", str.lower) or roll.one_or_more("then", str.lower),
        )


def _reroll(roll: FileTable, scope: Scope, entries: Sequence[Entry]) -> Reroll:
    keys = ("name", "when", "dice", "most", "times", "keep_better", "cost", "changes")
    table = roll.table("reroll", keys)
    return Reroll(
        table.read("name", as_title, "Re-roll"),
        table.read("when", lambda text: scope.condition(as_text(text)), "otherwise"),
        table.one_or_more("dice", scope.selection) or [Tally("count", EVERY_POOL)],
        table.read("most", as_count, MOST_DICE),
        table.read("times", as_count, 1),
        table.read("keep_better", lambda value: of_kind(value, bool), False),
        _cost(table.table("cost"), scope, entries),
        changes_in(table.table("changes"), scope, entries),
    )


def changes_in(table: FileTable, scope: Scope, entries: Sequence[Entry]) -> list[Change]:
    def change(name: str) -> Change:
        with blaming(table.at(name)):
            text, counter = as_text(table.items[name]), as_counter(entries, name)
            if text.lower() != "full":
                return Change(counter, _rollable(text.removeprefix("="), scope), text[:1] == "=")
            if counter.maximum is None:
                raise RuleError("It has no maximum to fill. Set it, as in “=3”.")
            return Change(counter, None, sets=True)

    return [*map(change, table.items)]


def _cost(table: FileTable, scope: Scope, entries: Sequence[Entry]) -> list[Change]:
    cost = changes_in(table, scope, entries)
    for name, one in zip(table.items, cost, strict=True):
        if one.sets or has_dice(one.amount or 0) or str(table.items[name]).startswith("-"):
            raise FileFault(f"{table.at(name)}: A cost is how much is paid, with no dice or sign.")
    return cost


def check_sequel(rolls: Mapping[str, RollRule], then: Sequence[str]) -> None:
    if then:
        if then[0] not in rolls:
            raise RuleError(f"No roll is called “{then[0]}”. {suggestion(then[0], rolls)}")
        switches = {word.name: word for word in rolls[then[0]].words if not word.allowed}
        for name in then[1:]:
            one_of(switches, "switch of that roll", name)


def _grade(value: object) -> Grade:
    if (text := as_text(value).lower()) not in [*Grade]:
        raise RuleError(f"“{text}” is not a grade. {suggestion(text, Grade)}")
    return Grade(text)


def _unused(text: str, scope: Scope) -> str:
    if scope.has(name := name_of(as_name(text.replace("_", " ")))):
        raise RuleError(f"“{text}” is already the name of something else.")
    return name


def _word(text: str) -> Word:
    found = _ROLL_WORD.fullmatch(text)
    allowed = range(int(found[2]), int(found[3]) + 1) if found and found[2] else None
    if not found or allowed == range(0):
        raise RuleError(f"“{text}” should be a word, or one with its range, as in hunger 0-5.")
    return Word(as_spellings(found[1]), allowed)


def any_dice(text: str) -> RollRule:
    """A roll of those dice, with any stat added, that passes if it meets its target."""
    dice = Scope([]).formula(text, dice=True)
    total = Operation("+", (dice, STAT))
    success = Outcome("Success", Grade.GOOD, Operation(">=", (total, TARGET)))
    outcomes, takes = [success, Outcome("Failure", Grade.BAD, 1)], frozenset({STAT, TARGET})
    return RollRule(name="", dice=dice, total=total, outcomes=outcomes, takes=takes)
