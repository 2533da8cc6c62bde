"""A game's buttons and menus on `/sheet` and `/gm`, from its file."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from bot.games.custom.numbers import derived_numbers, entry_called, named_numbers, worth
from bot.games.custom.pieces import Sheet
from bot.games.custom.words import AGAINST
from bot.model.card import Option
from bot.model.character import Character
from bot.model.inputs import WHO_SEES, Input, Shortcut, note_input
from bot.model.request import Screen
from bot.model.table import Table
from bot.play.calls import USUAL_MODES, Mode
from bot.play.cast import npcs_at, party
from bot.play.clocks import TIME_LIMIT
from bot.play.game import Groups
from bot.play.play import Play
from bot.words import Words, find_in, key_of, quote
from rules.custom import RollRule, Ruleset
from rules.custom.formulas import value_of
from rules.custom.ruleset import MOD, SCORE, STAT, TARGET

_MOST_OPTIONS, _MOST_BUTTONS, _MOST_PICKS, _MOST_FOES = 25, 15, 4, 10
_ANY_DICE = ("d20", "2d6", "d100", "3d6", "d12", "d10", "d8", "d6", "4dF")
_ANY_DIE, _ANY_STAT = ("d4", "d6", "d8", "d10", "d12"), ("+0", "+1", "+2", "+3", "+4")
_MODIFIERS = [Option(f"{number:+}", f"{number:+}") for number in (1, 2, 3, -1, -2, -3)]
_BY_HALF = Option("Everyone, and half must pass", Mode.TOGETHER)
_NOTE = note_input("force the door")


def stat_label(rules: Ruleset, sheet: Sheet, name: str) -> str:
    """`Wits 2`, or `Str 16 (+3)` in a game where a score is worth something else."""
    scores, score = rules.modifier != SCORE, sheet.score(name)
    if score is None:
        score = format(derived_numbers(rules, sheet).get(name, 0), "+" if scores else "")
    converted = scores and entry_called(rules, name) in rules.stats and score[0] != "d"
    label = f"{name} {score}{f' ({worth(rules, name, score):+})' if converted else ''}"
    label += f" ({sheet.damage[name]})" if name in sheet.damage else ""
    return label.replace(" ", "\N{NO-BREAK SPACE}")


def _stat_names(rules: Ruleset, sheets: Iterable[Character]) -> list[str]:
    theirs = (name for sheet in sheets if isinstance(sheet, Sheet) for name in sheet.stats)
    names, first = dict.fromkeys([*(stat.name for stat in rules.stats), *theirs]), rules.usual
    dice = {stat.name for stat in rules.stats if stat.start.startswith("d")}
    unrolled = set() if first and first.stat_is_die else dice
    unrolled |= {one.name for one in rules.numbers}
    # A `Spell DC` is what others roll against.
    unrolled |= {name for name in names if key_of(name).split()[-1] in AGAINST.spellings[1:]}
    return [name for name in names if name not in unrolled]


def _rolled_counters(rules: Ruleset, sheets: Iterable[Character]) -> list[str]:
    """A game that names no stats may roll with any counter but health."""
    tracks = (track for sheet in sheets for track in sheet.tracks if not track.at_limit)
    return [] if rules.entries else [track.name for track in tracks]


def _stats(rules: Ruleset, sheet: Sheet) -> list[Option]:
    names = (name for name in _stat_names(rules, [sheet]) if sheet.score(name))
    return [Option(stat_label(rules, sheet, name), name) for name in names]


def stat_options(rules: Ruleset, rule: RollRule, sheet: Sheet | None) -> list[Option]:
    """What that roll can be made with: the sheet's stats that suit it, or else some numbers."""
    if sheet:
        own = [] if rule.skills else [*sheet.stats, *_rolled_counters(rules, [sheet])]
        names = rule.offers or [
            name
            for name in dict.fromkeys([*own, *(stat.name for stat in rules.stats)])
            if (sheet.score(name) or "").startswith("d") == rule.stat_is_die
            and entry_called(rules, name) not in rules.numbers
        ]
        options = [Option(stat_label(rules, sheet, name), name) for name in names]
        if options and rules.untrained[:1] not in ("", "-") and not rule.offers:
            options.insert(0, Option(f"Untrained {rules.untrained}", rules.untrained))
        if options:
            return options
    if rule.rolls_under:
        return []
    numbers = _ANY_DIE if rule.stat_is_die else _ANY_STAT
    return [Option(number, number) for number in numbers]


def rolls(rules: Ruleset, sheet: Sheet) -> list[Option]:
    """A button for each stat, which the game's first roll takes, and for each roll with none."""
    first = rules.usual
    statless = (one for one in rules.rolls.values() if not (STAT in one.takes or one.with_dice))
    useful = (one for one in statless if value_of(one.button, named_numbers(rules, sheet)))
    alone = [Option(one.name.capitalize(), one.name) for one in useful]
    stats = _stats(rules, sheet) if first is None or STAT in first.takes else []
    for rule in (one for one in rules.rolls.values() if one.offers and one is not first):
        others = (one for one in stat_options(rules, rule, sheet) if one not in stats)
        # A button that costs something must not look like its neighbours.
        named = f"{rule.name.capitalize()} " * bool(rule.changes)
        stats += [replace(one, label=named + one.label) for one in others]
    return [*stats[: _MOST_BUTTONS - len(alone)], *alone] or [Option("Roll", "+0")]


def _words(rules: Iterable[RollRule]) -> Iterator[Option]:
    for word in dict.fromkeys(word for rule in rules for word in rule.words):
        label = (word.name if word.allowed else word.spellings[-1]).capitalize()
        if word.allowed is None:
            yield Option(label, word.name)
        else:
            yield from (Option(f"{label} {n}", f"{word.name} {n}") for n in word.allowed[:6] if n)


def _is_picked(rules: Ruleset, rule: RollRule) -> bool:
    """Whether a menu offers it. Other rolls follow from the stat, or from naming an opponent."""
    return not (rule is rules.contest or (rules.usual and rule.stands_in_for(rules.usual)))


def additions(rules: Ruleset, sheet: Sheet | None, *, of_rolls: bool = True) -> list[Option]:
    """What can be added to a stat's roll: another roll's name, its words, a number or a stat."""
    first = rules.usual
    same = [
        rule
        for rule in rules.rolls.values()
        if first and STAT in rule.takes and rule.stat_is_die == first.stat_is_die
    ]
    others = [
        Option(f"Roll as {one.name}", one.name, about=one.about)
        for one in same[1:]
        if _is_picked(rules, one)
    ]
    numbers = _MODIFIERS if first is None or first.takes & {STAT, MOD} else []
    alone = first and (first.stat_is_die or first.rolls_under or STAT not in first.takes)
    stats = [Option(f"+ {one.label}", one.value) for one in _stats(rules, sheet)] if sheet else []
    stats.sort(key=lambda one: entry_called(rules, one.value) is not None)
    words = (replace(one, about=rules.glossary.get(one.label, "")) for one in _words(same))
    options = [*others * of_rolls, *words, *numbers, *(() if alone else stats)]
    return [*{option.value: option for option in options}.values()][:_MOST_OPTIONS]


def foe_options(rules: Ruleset, table: Table, own: Character | None) -> list[Option]:
    """The other side, in a game whose rolls say what they need of an opponent."""
    if not rules.has_foes:
        return []
    players = own is None or own.owner is None
    foes = party(table, rules.word) if players else npcs_at(table)
    names = (one.name for one in foes if one.game == rules.word and not one.retired)
    return [Option(f"Against {name}", f"vs {quote(name)}") for name in names][:_MOST_FOES]


def _against(rules: Ruleset, foes: Sequence[Option] = ()) -> list[Input]:
    """The foes and, if any roll takes a target, numbers around the usual one."""
    taking = [rule for rule in rules.rolls.values() if TARGET in rule.takes]
    taking = [] if rules.contest else taking
    examples = (said for one in taking for said in find_in(one.example, AGAINST))
    defaults = (one.target for one in taking if isinstance(one.target, int))
    usual = next(map(AGAINST.value, examples), None) or next(defaults, 13)
    room = _MOST_OPTIONS - len(foes) if taking or not rules.rolls else 0
    numbers = range(max(0, usual - room // 2), 2 * usual + 7)[:room]
    options = [*foes, *(Option(f"Against {number}", f"vs {number}") for number in numbers)]
    return [Input("against", "Against…", options=options, required=False)] if options else []


def roll_menus(rules: Ruleset, table: Table, sheet: Sheet) -> list[Input]:
    if not rules.rolls:
        dice = [Option(one, one, selected=one == _ANY_DICE[0]) for one in _ANY_DICE]
        return [Input("dice", "Dice…", options=dice), *_against(rules)]
    options = additions(rules, sheet)
    label = f"Add to the {next(iter(rules.rolls))} roll…"
    return [
        Input("add", label, options=options, most=min(len(options), _MOST_PICKS)),
        *_against(rules, foe_options(rules, table, sheet)),
    ]


def _which_roll(rules: Ruleset) -> list[Input]:
    if not rules.rolls:
        return [Input("dice", "Dice", value=_ANY_DICE[0], hint="2d6+1")]
    options = [
        Option(name.capitalize(), name, selected=rule is rules.usual, about=rule.about)
        for name, rule in rules.rolls.items()
        if _is_picked(rules, rule)
    ]
    return [Input("roll", "Roll", options=options)] if len(options) > 1 else []


def _with(rules: Ruleset, sheets: Sequence[Character], *, for_a_call: bool = False) -> Input:
    """A stat to pick or, where nobody has a sheet, a number to write."""
    offered = (name for rule in rules.rolls.values() for name in rule.offers)
    names = [
        *dict.fromkeys(
            [
                *_stat_names(rules, sheets),
                *offered,
                *rules.derived,
                *_rolled_counters(rules, sheets),
            ]
        )
    ] * bool(sheets)
    listed = {*(stat.name for stat in rules.stats), *rules.derived}
    if for_a_call and len(listed) <= _MOST_OPTIONS < len(names):
        # A call is for what the game names, sooner than for one sheet's weapon or spell.
        names.sort(key=lambda name: name not in listed)
    names = names[:_MOST_OPTIONS]
    first = rules.usual
    hint = "" if names else first.example if first and first.example else "+1"
    options = [Option(name, name) for name in names]
    # Where a skill is a stat under another name, two of them never add up.
    adds_up = not (first and first.rolls_under) and str not in map(type, rules.derived.values())
    most = min(len(options), 1 + adds_up) or 1
    label = "Stat" if names else "With"
    return Input("stat", label, options=options, most=most, hint=hint, required=False)


def _how_hard(rules: Ruleset) -> list[Input]:
    """The first roll's switches that move its target."""
    first = rules.usual
    words = [word for word in first.words if word.key in first.target_names] if first else []
    options = [Option(word.name.capitalize(), word.name) for word in words if not word.allowed]
    return [Input("hard", "How hard", options=options, required=False)] if options else []


def _call(rules: Ruleset, table: Table, _: Character | None) -> list[Input]:
    players = party(table, rules.word)
    alone = (Option(f"Only {player.name}", quote(player.name)) for player in players)
    modes = [*USUAL_MODES, *[_BY_HALF] * rules.half_must_pass]
    who = Input("who", "Who rolls", options=[*modes, *alone][:_MOST_OPTIONS])
    against = _against(rules) or _how_hard(rules)
    takes_one = not rules.rolls or any(STAT in rule.takes for rule in rules.rolls.values())
    stat = [_with(rules, players, for_a_call=True)] * takes_one
    return [*_which_roll(rules), *stat, *against, who, TIME_LIMIT, _NOTE][:5]


def _roll(rules: Ruleset, table: Table, sheet: Character | None) -> list[Input]:
    words = dict.fromkeys(word.spellings[-1] for one in rules.rolls.values() for word in one.words)
    hint = ", ".join([*words][:4]) or "+1"
    more = Input("more", "A number, a die or other words", hint=hint[:100], required=False)
    stat = [_with(rules, [sheet])] if sheet and _stat_names(rules, [sheet]) else []
    against = _against(rules, foe_options(rules, table, sheet))
    return [*_which_roll(rules), *stat, more, *against, _NOTE, WHO_SEES][:5]


def _aimed(rules: Ruleset, rule: RollRule) -> Shortcut:
    """The button of a roll that is made at a foe, such as an attack."""
    unasked = {"roll"} if STAT in rule.takes else {"roll", "stat"}

    def inputs(table: Table, sheet: Character | None) -> list[Input]:
        asked = (one for one in _roll(rules, table, sheet) if one.name not in unasked)
        return [note_input("with my sword") if one is _NOTE else one for one in asked]

    label, words = f"{rule.name.capitalize()}…", f"{rules.word} {rule.name}"
    return Shortcut(label, "test", Screen.SHEET, words=words, inputs=inputs, prominent=True)


def shortcuts(rules: Ruleset) -> list[Shortcut]:
    word, about = rules.word, rules.glossary.get
    rests = [
        Option(n.capitalize(), n, about=about(f"{n.capitalize()} rest", "")) for n in rules.rests
    ]
    call, roll = partial(_call, rules), partial(_roll, rules)
    aimed = [rule for rule in rules.rolls.values() if rule.against and rule is not rules.usual]
    # A call has to say something to roll, even where each brings their own number.
    called = " ".join([word, *rules.rolls]) if len(rules.rolls) == 1 else word
    found = [
        Shortcut("Call for a roll…", "call", Screen.GM, words=called, inputs=call, prominent=True),
        Shortcut("Roll…", "test", Screen.GM, words=word, inputs=roll, prominent=True),
        *(_aimed(rules, rule) for rule in aimed[:1]),
        Shortcut("Another roll…", "test", Screen.SHEET, words=word, inputs=roll, prominent=True),
    ]
    which = [Input("rest", "Which rest?", options=rests)] if len(rests) > 1 else []
    resting = partial(Shortcut, verb="rest", inputs=which, prominent=True)
    if rests:
        ending = "…" if which else f": {rests[0].value}"
        found.append(resting(f"Rest{ending}", screen=Screen.SHEET, words=word))
        found.append(resting(f"Rest the party{ending}", screen=Screen.GM, words=f"{word} all"))
    return found


class FileGroups(Groups):
    takes_either = True

    def __init__(
        self,
        rules: Ruleset,
        wording: Callable[[Play, str], str],
        with_target: Callable[[Play], Words],
    ) -> None:
        self._rules, first = rules, rules.usual
        self._wording, self._with_target = wording, with_target
        self.usual_roll, self.call_example = (first.name if first else ""), "d20 vs 12"
        if first:
            stat = [stat.name.lower() for stat in rules.stats[:1] if STAT in first.takes]
            against = (said.text for said in find_in(first.example, AGAINST))
            self.call_example = " ".join([*(stat or [first.name]), *against])
        self.own_example = "d8" if first and first.stat_is_die else "+2"
        self.extra_example, self.half_must_pass = "+1", rules.half_must_pass

    def own_call(self, play: Play) -> None:
        play.words = self._with_target(play)

    def wording(self, play: Play, asked: str) -> str:
        return self._wording(play, asked)

    def extras(self, table: Table, character: Character) -> Sequence[Option]:
        return additions(self._rules, None, of_rolls=False)
