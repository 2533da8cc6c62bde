"""Making and editing a sheet: its game's stats and counters, and any others."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from itertools import chain, pairwise

from bot.games.custom import tapping
from bot.games.custom.ladder import rated_stat
from bot.games.custom.numbers import (
    entry_called,
    follow_stats,
    sheet_numbers,
    size_on,
    track_for,
    worth,
)
from bot.games.custom.pieces import Sheet, number_in
from bot.games.custom.weapons import A_WEAPON, BONUS_AND_DICE, kinds_of_damage, tidy_weapons
from bot.model import limits
from bot.model.card import Button, Option
from bot.model.inputs import Input
from bot.model.refusal import Fix, LeftOver, Question, Refusal
from bot.model.request import On
from bot.model.table import Table
from bot.model.text import bold, code, dotted, listing
from bot.model.track import Track
from bot.play.cast import CharacterNames, open_sheets, party
from bot.play.excerpts import cut_before
from bot.play.play import Play
from bot.play.sheet_fields import DeclaredSheets, SheetField
from bot.words import (
    Flag,
    NamedValue,
    Pattern,
    Reading,
    Words,
    find_all,
    find_name,
    fold,
    has_digit,
    is_chatter,
    key_of,
    near_miss,
    quote,
    scan,
    take_first,
    within,
)
from bot.words.names import matching_names
from rules.custom import Entry, Ruleset
from rules.custom.file_values import LONGEST_NAME, NAME, RESERVED
from rules.custom.ruleset import SCORE

MOST_STATS = 60
DOWN = "Down"
_AMOUNTS = range(limits.TRACK_VALUE + 1)
_SCORES = range(101)
_PRESENT = ("current", "remaining", "left")
_OF_ANOTHER_KIND = ("temp", "temporary", "passive", "spell")
_OF_A_SCORE = ("base", "total", "new", "rating", "value")
_A_NAME = f"up to three words and {LONGEST_NAME} letters, with no signs"
_HEALTH = ("hp", "hit points", "health")
"""A number with one of these names is a counter, even with no maximum."""

Value = tuple[str, str]
"""A score, and its maximum or nothing."""
_VALUE = r"=? ?([-+]?[0-9]+|1?d[0-9]+)%?(?:(?: ?/ ?| of | out of )([0-9]+))?"
VALUE = Pattern("number", _VALUE, lambda score, most: (score.replace("1d", "d"), most))
ENTRY = NamedValue("stat", VALUE, ends=[VALUE], many=True)
_WEAPON = NamedValue("weapon", BONUS_AND_DICE, ends=[VALUE], many=True)
DROP = Pattern("stat to drop", rf"(?:drop|remove) ({NAME})$", str)
_HEADING = Pattern("heading", r"(counters|stats)(?! (?:=|[-+d]?[0-9]))", str, many=True)
"""What stands between `counters` and `stats` is a counter, with or without a maximum."""
_WORKED_OUT = re.compile(r"\((?:[-+][0-9]+|[0-9]+d[0-9]+(?:[-+][0-9]+)?)\)")
_ONLY_DICE = re.compile(
    r"([a-z][a-z' ]*) ((?:[2-9]|[1-9][0-9])d[0-9]+(?:[-+][0-9]+)?|1?d[0-9]+[-+][0-9]+)"
)
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_AN_ORDINAL = re.compile(
    r"(?i)\b([1-9])(?:st|nd|rd|th)[ -](level|lvl|circle|tier)(?: spell)?(?= [a-z]+:? [0-9])"
)
_NUMBERED_COUNTER = Pattern(
    "counter",
    r"(?:level|lvl|tier|rank) [1-9] (?:spell )?(?:slots?|spells|charges) [0-9/]+",
    str,
    many=True,
)
_ADD = re.compile(r"^add ", re.IGNORECASE)


def _entries(names: Iterable[str]) -> Pattern[tuple[str, Value]]:
    """Like `ENTRY`, but these names are known, so a character's own name ends before one."""
    names = [*names]
    either = "|".join(re.escape(key_of(name)) for name in names) or "(?!)"
    # A number may come before its name if those after it do too, unlike `Wolf 2 hp 6`.
    last = rf"(?=(?: [0-9]+ (?:{either}))*(?: (?!d[0-9]|(?:is|was|of|at|to|now) )[^-+0-9:=]|$))"
    before = rf"([0-9]+) (?:max )?({either})(?: each| max)?{last}"

    def convert(name: str, score: str, most: str, first: str, after: str) -> tuple[str, Value]:
        return name or after, (first or score.replace("1d", "d"), most)

    usual = rf"({either})(?: score| max| maximum)? ?{_VALUE}(?: max$)?"
    return Pattern("stat", f"{usual}|{before}", convert, names, many=True)


class FileSheets(DeclaredSheets[Sheet]):
    character_type = Sheet

    def __init__(self, rules: Ruleset) -> None:
        self._rules, self.initiative = rules, rules.initiative
        self._names = [name for entry in rules.entries for name in entry.spellings]
        self.track_aliases = {
            alias: one.name for one in rules.entries if one.counts for alias in one.spellings[1:]
        }
        self.own_entry = _entries(self._names)
        self._known = (self.own_entry, _entries([*_HEALTH, *rules.derived]), rated_stat(rules))
        box = partial(SheetField[Sheet], ENTRY, long=True)
        counters = partial(self._text, stats=False)
        usual = [*rules.derived][:2] or ["Brawn", "Wits"]
        some = [f"{name} {score}" for name, score in zip(usual, (2, 1), strict=False)]
        self.fields = (
            box(text=partial(self._text, stats=True), label="Stats", hint=", ".join(some)),
            box(text=counters, label="Counters", hint="HP 30/30", words="counters: {}, stats:"),
        )
        self.other_terms = (*self._known, DROP, _HEADING, _WEAPON)
        first = (f"{stat.name.lower()} {stat.start}" for stat in rules.stats[:2])
        own = " ".join(some).lower() if rules.entries else "hp 30/30 str 3 dex 1"
        self.example = f"Thorin {rules.word} {' '.join(first) or own}"
        super().__init__()

    def _text(self, sheet: Sheet, *, stats: bool) -> str:
        """A stat that is also a counter goes with the stats."""
        own = {stat.name for stat in self._rules.stats}
        tracks = {one.name: str(one) for one in sheet.tracks if (one.name in own) == stats}
        numbers = tracks | sheet.stats if stats else tracks
        return ", ".join(
            f"{name} {number} {sheet.damage.get(name, '')}".strip()
            for name, number in numbers.items()
        )

    def read(self, play: Play, words: Words) -> Reading:
        """A pasted `HP 27 (5d8+5)` or `STR 15 (+2)` says in brackets what follows from it."""
        gone = [
            word
            for before, word in pairwise(words)
            if _WORKED_OUT.fullmatch(fold(word.text)) and not before.key.startswith(("+", "-"))
        ]
        _refuse_bare_dice(words)
        _doubt_numbered_counter(words)
        _refuse_proficiencies(words)
        return super().read(
            play, words.without(Words(words.line, tuple(gone)), *kinds_of_damage(words))
        )

    def doubt_change(self, character: Sheet, words: Words) -> None:
        """A sign may also give a bonus here, so `_as_meant` asks instead."""

    def check(self, reading: Reading) -> None:
        if reading.note:
            raise LeftOver(
                f"I can't tell what {code(reading.note)} means here. "
                f"Give each stat a name and then a number, as in {code('Lore +4')}.",
                reading.note,
            )

    def make(self, play: Play, name: str, words: Words) -> Sheet:
        sheet = Sheet(name=name, of_game=self._rules.word)
        self.edit(play, sheet, words, whole=True)
        # A form offers every counter, so one that it lacks was deleted.
        lacking = filter(None, map(sheet.counter, self.left_out(words))) if play.can_reopen else ()
        if back := [track.name for track in lacking if track.value]:
            told = f"Every sheet has {listing(back)}. Make one 0 if it does not apply."
            play.notices += [told] * (told not in play.notices)
        return sheet

    def write(self, play: Play, character: Sheet, reading: Reading, *, whole: bool) -> None:
        before = character.model_copy(deep=True)
        if whole:
            character.stats, character.tracks, character.damage = {}, [], {}
        self.fill(character)
        terms, seen = (*self._known, ENTRY), set[str]()
        entries = (zip(reading.words_of(term), reading.all(term), strict=True) for term in terms)
        for said, (label, value) in chain(*entries):
            if not whole:
                _refuse_second_sheet(play, before, label)
            adds = value[0][0] in "+-" and not whole
            name = self._name(before, said, label.strip(":"), adds=adds, edits=not whole)
            if key_of(name) in seen:
                raise Refusal(f"{code(name)} is given twice. Keep one.")
            seen.add(key_of(name))
            was = before.counter(name)
            value = self._as_meant(
                None if whole or play.request.from_form else before, name, value, said
            )
            if _is_listed_as_counter(reading, said) and not entry_called(self._rules, name):
                is_open = not (was or value[1] or key_of(name) in _HEALTH)
                was = Track(name=name) if is_open else was
            _set(character, name, *value, was=was)
        for said in reading.words_of(_WEAPON):
            self._arm(character, said)
        for said in reading.words_of(DROP):
            self._drop(character, said[1:])
        tidy_weapons(character)
        old = before if before.vocabulary() else None
        if old and play.request.from_form:
            # A form gives back every number, so only one that differs was meant.
            kept = (
                one for one in self._rules.starts if size_on(old, one) == size_on(character, one)
            )
            seen -= {key_of(one.name) for one in kept}
        follow_stats(self._rules, character, old, seen)
        if len(character.stats) > MOST_STATS or len(character.tracks) > limits.TRACKS:
            raise Refusal(f"A sheet has at most {MOST_STATS} stats and {limits.TRACKS} counters.")

    def _arm(self, sheet: Sheet, said: Words) -> None:
        label, (bonus, dice) = _WEAPON.value(said)
        name = self._name(sheet, said, label.strip(":"), adds=False)
        if sheet.counter(name) or key_of(name) in map(
            key_of, (*self._names, *_HEALTH, *self._rules.derived)
        ):
            raise Refusal(f"{bold(name)} is no weapon. Write one as {code(A_WEAPON)}.")
        _set(sheet, name, bonus, "", was=None)
        sheet.damage[name] = dice

    def _as_meant(self, sheet: Sheet | None, name: str, value: Value, said: Words) -> Value:
        """A sign before a score gives its modifier or, on a sheet that is made, may change it."""
        rules, (signed, most) = self._rules, value
        if signed[0] not in "+-" or most or "=" in said.key:
            return value
        entry = entry_called(rules, name)
        converts = entry in rules.stats and rules.modifier != SCORE
        fitting = (n for n in _SCORES if converts and worth(rules, name, str(n)) == int(signed))
        score = next(fitting, None)
        ways, buttons = dict[str, object](), []
        track, now = (sheet.counter(name), sheet.score(name) or "") if sheet else (None, "")
        if sheet and track and track.maximum is not None:
            ways[f"At most {track.maximum + int(signed)}"] = track.maximum + int(signed)
            buttons = [Button(f"{signed} now", "track", said.typed, on=On(sheet.id), once=True)]
        elif now.isdecimal() and int(now):
            ways[f"{name} {int(now) + int(signed)}"] = int(now) + int(signed)
            if score is None:
                ways[f"{name} {int(signed)}"] = f"={int(signed)}"
            else:
                ways[f"{name} {score} ({signed})"] = score
        if not ways:
            # A sheet that writes its numbers with no plus goes on doing so.
            as_written = str(int(signed)) if now.isdecimal() else signed
            return as_written if score is None else str(score), ""
        fixes = [Fix(label, said.replaced(f"{name} {number}")) for label, number in ways.items()]
        raise Question(f"What is {bold(name)} to be?", fixes=fixes, buttons=buttons)

    def fill(self, sheet: Sheet) -> None:
        """Add whatever the game has and the sheet lacks. Nothing is taken away."""
        for entry in self._rules.entries:
            if entry.counts:
                track_for(self._rules, sheet, entry)
            elif sheet.score(entry.name) is None:
                sheet.stats[entry.name] = entry.start

    def left_out(self, words: Words) -> list[str]:
        return [one.name for one in self._not_given(words) if one not in self._rules.starts]

    def worked_out(self, words: Words) -> list[str]:
        return [one.name for one in self._not_given(words) if one in self._rules.starts]

    def _not_given(self, words: Words) -> list[Entry]:
        said = (self.own_entry.value(one)[0] for one in find_all(words, self.own_entry))
        given = [entry_called(self._rules, name) for name in said]
        return [entry for entry in self._rules.entries if entry not in given]

    def _name(
        self, sheet: Sheet, said: Words, label: str, *, adds: bool, edits: bool = False
    ) -> str:
        """A new name may be only a way of saying an old one, above all in a line that `adds`."""
        name, adding = _ADD.subn("", re.sub(r" ?\((.+)\)", r" \1", label))
        if entry := entry_called(self._rules, name):
            return entry.name
        if sheet.score(name) is not None:
            return next(own for own in sheet.vocabulary() if key_of(own) == key_of(name))
        each = re.split(r" (?:and|&) ", name, flags=re.IGNORECASE)
        if each[1:] and all(entry_called(self._rules, one) for one in each):
            apart = ", ".join(said.typed.replace(name, one, 1) for one in each)
            raise Refusal(
                "Give each stat its own number.", fixes=[Fix(apart, said.replaced(apart))]
            )
        if len(name) > LONGEST_NAME or not re.fullmatch(NAME, name):
            raise Refusal(f"{code(name)} should be {_A_NAME}.")
        if key_of(name) in (*RESERVED, self._rules.word, *self._rules.rolls):
            raise Refusal(f"{code(name)} already means something in a roll. Pick another name.")
        known = [*self._names, *sheet.vocabulary()] if edits else []
        starts = matching_names(key_of(name), known) if len(name) > 3 else []
        starts += [one for one in known if {key_of(one), key_of(name)} <= {*_HEALTH}]
        meant = near_miss(key_of(name), self._names, expected=False) or next(iter(starts), None)
        runs_on = re.search(rf"[0-9] {re.escape(said.typed)}", said.line)
        for part in find_all(scan(name), Flag("", *self._names, *sheet.vocabulary())):
            rest = scan(name).without(part)
            if rest.key in _PRESENT:
                raise Refusal(
                    f"To change only what is left of {bold(part.text)}, use {code('/track')}.",
                    examples=[f"/track {part.key} =5"],
                )
            if rest.key in ("max", "maximum"):
                return self._name(sheet, said, part.text, adds=False)
            # In `level 3 fighter str 16`, Str would be left as it was.
            is_unsaid = len(find_all(scan(said.line), Flag(part.key, many=True))) == 1
            is_stray = is_unsaid and runs_on and rest.key not in _OF_ANOTHER_KIND
            is_the_games = is_stray and entry_called(self._rules, part.text)
            is_last = (adds or is_the_games) and key_of(name).endswith(part.key)
            meant = part.text if is_last or is_chatter(scan(rest.key), _OF_A_SCORE) else meant
        if meant and not (adding or said[:1].quoted):
            mended = Fix(meant, said.replaced(said.typed.replace(name, meant, 1)))
            new = said.replaced(said.typed.replace(name, quote(name), 1))
            fixes = [mended, Fix("It is a new one", new)]
            raise Refusal(f"Is {code(name)} a new stat, or did you mean {meant}?", fixes=fixes)
        titled = re.sub(r" Dc$", " DC", name.title())
        return name.upper() if len(name) == 2 else titled if name.islower() else name

    def _drop(self, sheet: Sheet, words: Words) -> None:
        name = find_name(words, {name: name for name in sheet.vocabulary()}, "stat or counter")
        if entry_called(self._rules, name):
            raise Refusal(f"Every sheet of {self._rules.name} has {bold(name)}.")
        sheet.stats.pop(name, None)
        sheet.tracks = [track for track in sheet.tracks if track.name != name]

    def describe(self, character: Sheet) -> list[str]:
        return [dotted(*(tapping.stat_label(self._rules, character, n) for n in character.stats))]

    def numbers(self, character: Sheet) -> Mapping[str, str]:
        return sheet_numbers(self._rules, character)

    def questions(self, *, npc: bool) -> list[Input]:
        self.fill(new := Sheet(name=""))
        numbers, worked_out = (
            [entry.name for entry in self._rules.starts if entry.counts == counts]
            for counts in (False, True)
        )
        new.stats = {name: score for name, score in new.stats.items() if name not in numbers}
        new.tracks = [track for track in new.tracks if track.name not in worked_out]
        stats = "Change the numbers, and add any others." if new.stats else "A name, then a number."
        stats = f"Add others. {listing(numbers)}: worked out if left out." if numbers else stats
        stats += f" A weapon: {A_WEAPON}" * bool(self._rules.strike)
        counters = "What goes up and down: now, then the maximum."
        counters += f" The stats give {listing(worked_out)}." if worked_out else ""
        return [
            replace(box, about=about)
            for box, about in zip(self.boxes(new), (stats, counters), strict=True)
        ]

    def questions_at(self, table: Table, *, npc: bool) -> list[Input]:
        """A game that names no stats has those of the table's first sheet."""
        asked, sheets = self.questions(npc=npc), open_sheets(party(table, self._rules.word))
        if npc or self._rules.entries or not (sheets and isinstance(first := sheets[0], Sheet)):
            return asked
        about = f"As {first.name} has them. Put in your own."
        return [replace(box, about=about) for box in self.boxes(first)]

    def rolls(self, character: Sheet) -> list[Option]:
        return tapping.rolls(self._rules, character)

    def roll_menus(self, table: Table, character: Sheet) -> list[Input]:
        return tapping.roll_menus(self._rules, table, character)


def _refuse_second_sheet(play: Play, sheet: Sheet, label: str) -> None:
    """`Lyra ac 14` is not one of Tor's stats."""
    name, rest = take_first(scan(label), names := CharacterNames(play.table))
    is_anothers = name and names.value(name).id != sheet.id
    if is_anothers and sheet.score(label) is None and sheet.score(rest.text) is not None:
        raise Refusal(f"Edit one at a time: {bold(names.value(name).name)} can be your next.")


def _doubt_numbered_counter(words: Words) -> None:
    """A name has no digits, so `Level 1 slots 4/4` would be a Level and some Slots."""
    if found := _AN_ORDINAL.search(words.typed):
        line = _AN_ORDINAL.sub(
            lambda one: f"{_ORDINALS[int(one[1]) - 1].title()} {one[2]}", words.line
        )
        cause = f"A name has no digits, so {code(found[0])} has to be in words."
        raise Refusal(cause, fixes=[Fix("Write it so", line)])
    for said in find_all(words, _NUMBERED_COUNTER):
        kind, rank, counted = said[:1], said[1:2], said[2:]
        name = f"{_ORDINALS[int(rank.key) - 1]} {kind.text} {counted[-2:].typed}".title()
        fixes = [Fix(name, said.replaced(name)), Fix("Two numbers", counted.prefixed(","))]
        if not words.breaks_at(len(cut_before(words, counted)[0])):
            raise Refusal(f"Is {code(said.text)} one counter?", fixes=fixes)


def _refuse_proficiencies(words: Words) -> None:
    for part in words.split(","):
        if part[:2].key in ("proficient in", "trained in", "skilled in") and not has_digit(part):
            raise Refusal(
                f"A sheet keeps each skill with its number, as in {code('Stealth +5')}.",
                fixes=[Fix(f"Leave out {part.text}", part.replaced(""), is_reading=False)],
            )


def _refuse_bare_dice(words: Words) -> None:
    for part in words.split(","):
        found = _ONLY_DICE.fullmatch(part.key)
        if found and not found[1].endswith(("damage", "dmg", *_HEALTH)):
            macro = f"/macro save {found[1].split()[-1]} {found[2]}"
            raise Refusal(
                f"A sheet keeps dice only after a bonus to hit, as in {code(A_WEAPON)}. "
                f"Others can be a macro: {code(macro)}",
                fixes=[Fix(f"Leave out {part.text}", part.replaced(""), is_reading=False)],
            )


def _is_listed_as_counter(reading: Reading, entry: Words) -> bool:
    headings = (said for said in reading.words_of(_HEADING) if said.key == "counters")
    after = (cut_before(reading.words, said)[1] for said in headings)
    listed = (words.split("stats")[0] for words in after)
    return any(words.without(entry) != words for words in listed)


def _set(sheet: Sheet, name: str, score: str, most: str, *, was: Track | None) -> None:
    """A number alone is the maximum of a counter that empties, and the value of any other."""
    track = sheet.counter(name)
    if not (track or most or was or key_of(name) in _HEALTH):
        within(name, range(-limits.TRACK_VALUE, limits.TRACK_VALUE + 1), number_in(score))
        sheet.stats[name] = re.sub(r"(?<![0-9])0+(?=[0-9])", "", score)
        return
    if score.startswith("d"):
        raise Refusal(f"{bold(name)} is a counter, so it needs a number, as in {code('6/6')}.")
    maximum = within(name, _AMOUNTS, int(most)) if most else None
    value = within(name, _AMOUNTS, int(score))
    if track is None:
        sheet.stats.pop(name, None)
        size = was.maximum if was and (was.rises or was.maximum is None) else value
        rises = was.rises if was else value == 0 and key_of(name) not in _HEALTH
        track = Track(name=name, value=value, maximum=size, rises=rises)
        track.at_limit = DOWN * (key_of(name) in _HEALTH)
        sheet.tracks.append(track)
    if maximum is None and track.maximum is not None and not track.rises:
        track.resize(value)
    else:
        track.maximum = track.maximum if maximum is None else maximum
        track.set(value if track.maximum is None else within(name, range(track.maximum + 1), value))
