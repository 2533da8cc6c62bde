"""Where a game's rules meet a sheet: the numbers for its formulas, and changes to counters."""

from collections.abc import Callable, Iterable
from functools import partial

from bot.games.custom.pieces import Sheet, number_in
from bot.model import limits
from bot.model.text import bold
from bot.model.track import Track
from bot.play.cast import open_sheets
from bot.words import key_of
from rules import Dice
from rules.custom import Change, Entry, Ruleset
from rules.custom.formulas import Formula, Leaf, has_dice, leaves, value_of
from rules.custom.rolling import rolled
from rules.custom.ruleset import SCORE


def entry_called(rules: Ruleset, name: str) -> Entry | None:
    return next((one for one in rules.entries if key_of(name) in map(key_of, one.spellings)), None)


def own_name(rules: Ruleset, name: str) -> str:
    """`Str`, of `strength`."""
    entry = entry_called(rules, name)
    return entry.name if entry else name


def worth(rules: Ruleset, name: str, score: str) -> int:
    """What a score adds to a roll."""
    is_stat = entry_called(rules, name) in rules.stats and not score.startswith("d")
    return value_of(rules.modifier, {SCORE: number_in(score)}) if is_stat else number_in(score)


def sheet_numbers(rules: Ruleset, sheet: Sheet) -> dict[str, str]:
    """By each of its spellings, what everything on the sheet is worth. A die stays a die."""
    numbers: dict[str, str] = {}
    for name in sheet.vocabulary():
        score, entry = sheet.score(name) or "0", entry_called(rules, name)
        value = score if score.startswith("d") else str(worth(rules, name, score))
        numbers |= dict.fromkeys(entry.spellings if entry else [name], value)
    return numbers | {name: str(value) for name, value in derived_numbers(rules, sheet).items()}


def derived_numbers(rules: Ruleset, sheet: Sheet) -> dict[str, int]:
    """Those of the game's derived stats that the sheet has no number of its own for."""
    lacking = {name: one for name, one in rules.derived.items() if sheet.score(name) is None}
    known = named_numbers(rules, sheet) if lacking else {}
    worked_out = {name: value_of(formula, known) for name, formula in lacking.items()}
    # A skill's starting value gives way to the sheet's `Firearms Handgun`.
    return worked_out | {
        name: number_in(score)
        for name, formula in lacking.items()
        for own, score in sheet.stats.items()
        if isinstance(formula, int) and key_of(own).endswith(f" {key_of(name)}")
    }


def named_numbers(rules: Ruleset, sheet: Sheet | None) -> dict[Leaf, int]:
    """What formulas find under the names of the game's stats and counters."""
    scores = ((one, (sheet and sheet.score(one.name)) or one.start) for one in rules.entries)
    numbers: dict[Leaf, int] = {one.key: worth(rules, one.name, score) for one, score in scores}
    for entry in (one for one in rules.entries if one.maximum is not None):
        track = sheet.counter(entry.name) if sheet else None
        numbers[entry.maximum_key] = (track.maximum if track else entry.maximum) or 0
    return numbers


def follow_stats(rules: Ruleset, sheet: Sheet, before: Sheet | None, given: Iterable[str]) -> None:
    """Work out what the game `starts` from the stats.

    On a new sheet that is whatever was not given. Later, it is whatever still stood at that.
    """
    said = {*map(key_of, given)}
    for entry, formula in rules.starts.items():
        was_set_apart = before and size_on(before, entry) != _start(rules, before, formula)
        if was_set_apart or key_of(entry.name) in said:
            continue
        size = min(max(0, _start(rules, sheet, formula)), limits.TRACK_VALUE)
        if (track := sheet.counter(entry.name)) is None:
            sheet.stats[entry.name] = str(size)
        elif track.maximum is None:
            track.set(size)
        else:
            track.resize(size)


def _start(rules: Ruleset, sheet: Sheet, formula: Formula) -> int:
    """A skill that the sheet lacks counts as 0."""
    skills = {leaf: number_in(sheet.score(str(leaf)) or "0") for leaf in leaves(formula)}
    return value_of(formula, skills | named_numbers(rules, sheet))


def size_on(sheet: Sheet, entry: Entry) -> int:
    track = sheet.counter(entry.name)
    return (track and track.maximum) or number_in(sheet.score(entry.name) or entry.start)


def apply_changes(rules: Ruleset, sheet: Sheet, changes: Iterable[Change], dice: Dice) -> list[str]:
    """Make changes that are no roll's, as a rest's are."""
    value = partial(rolled, known=named_numbers(rules, sheet), dice=dice)
    told = make_changes(rules, sheet, changes, value)
    return told if open_sheets([sheet]) else []


def track_for(rules: Ruleset, sheet: Sheet, entry: Entry) -> Track:
    """The sheet's counter. One that it lacks is added, from its stat of that name if it has one."""
    if (track := sheet.counter(entry.name)) is None:
        start, maximum = int(entry.start), entry.maximum
        rises = maximum is not None and start < maximum
        if stat := sheet.stat_called(entry.name):
            start = min(max(0, number_in(sheet.stats.pop(stat))), limits.TRACK_VALUE)
            maximum = maximum and (max(start, maximum) if rises else start or maximum)
        exact = entry is rules.money
        track = Track(name=entry.name, value=start, maximum=maximum, rises=rises, exact=exact)
        sheet.tracks.append(track)
    track.at_limit, track.overflow = entry.condition, entry.overflow
    return track


def make_changes(
    rules: Ruleset, sheet: Sheet | None, changes: Iterable[Change], value: Callable[[Formula], int]
) -> list[str]:
    """Returns, in words, what the counters will not show: all of it, if there is no sheet."""
    unmade = []
    for change in changes:
        amount = None if change.amount is None else value(change.amount)
        if sheet:
            track = track_for(rules, sheet, change.counter)
            to = (track.maximum or track.value) if amount is None else amount
            wanted = to if change.sets else track.value + to
            over = wanted - track.set(wanted).after
            harm = over and (over > 0) == track.rises
            if harm and (then := entry_called(rules, track.overflow)):
                track_for(rules, sheet, then).harm(abs(over))
            elif harm:
                state = f" · {bold(track.condition)}" if track.condition and over == to else ""
                unmade.append(f"{track.name} stops at {track}, with {abs(over)} left over{state}")
            elif to and not change.sets and has_dice(change.amount or 0):
                stops = f", and it stops at {track}" if over else ""
                unmade.append(f"The dice make it {track.name} {to:+}{stops}".replace(" -", " −"))
        elif change.sets:
            unmade.append(f"{change.counter.name} to {'full' if amount is None else amount}")
        elif amount:
            unmade.append(f"{change.counter.name} {amount:+}".replace(" -", " −"))
    return unmade
