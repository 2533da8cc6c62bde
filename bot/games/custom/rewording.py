"""Lines that are put in plainer words before a roll reads them."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from math import inf

from bot.games.custom.foes import Foe
from bot.games.custom.numbers import entry_called, own_name
from bot.games.custom.pieces import Sheet, number_in
from bot.games.custom.words import (
    DICE,
    PLUS,
    stat_term,
)
from bot.model.refusal import Refusal
from bot.model.text import listing
from bot.play.cast import CharacterNames
from bot.play.excerpts import between, cut_before, following, joined
from bot.play.glancing import glance
from bot.play.numbers import put_numbers
from bot.play.play import Play
from bot.words import (
    Choice,
    Term,
    Words,
    find_all,
    key_of,
    quote,
    scan,
    take_first,
)
from bot.words.prose import is_prose
from rules import RuleError
from rules.custom import RollRule, Ruleset
from rules.custom.formulas import Leaf
from rules.custom.rolling import pools_in
from rules.custom.ruleset import STAT
from rules.notation import Pool


def with_the_best(words: Words, stats: Term[str], on_sheet: Mapping[str, str]) -> Words:
    """`athletics or acrobatics` is whichever the roller is better at."""
    found = find_all(words, stats)
    links = [between(words, one, then) for one, then in pairwise(found)]
    ors = [link for link in links if link]
    # In `str save or dex save`, the roll is named after each.
    joins = ("or", *(f"{following(words, last)[:1].key} or" for last in found[-1:]))
    if not (ors and on_sheet and links[-1]) or any(link.key not in joins for link in ors):
        return words
    scores = {key_of(name): number_in(score) for name, score in on_sheet.items()}
    best = max(found, key=lambda said: scores.get(key_of(stats.value(said)), -inf))
    return scan(joined(words.without(*ors, *(said for said in found if said != best))))


def without_own_scores(words: Words, stats: Term[str], on_sheet: Mapping[str, str]) -> Words:
    """`agility 6 pistols 5`, as the sheet's buttons say them, is those two stats."""
    scores = {key_of(name): score for name, score in on_sheet.items()}
    after = [(stats.value(one), following(words, one)[:1]) for one in find_all(words, stats)]
    if after[1:] and all(said.key.lstrip("+") == scores.get(key_of(name)) for name, said in after):
        return scan(joined(words.without(*(said for _, said in after))))
    return words


def with_names_noted(play: Play, terms: Sequence[Term[object]]) -> Words:
    """The 1 of `sneak past Goblin 1` is no number to roll with."""
    if not any(map(str.isdecimal, play.words[2:].keys)):
        return play.words
    seen = glance(play, *terms, names := CharacterNames(play.table))
    for story, name in seen.after_prose(names):
        if name[-1:].key.isdecimal() and is_prose(story):
            return scan((story + name).replaced(quote((story + name).text)))
    return play.words


def _dice_of(rule: RollRule) -> list[str]:
    """How its dice are written, if they are one fixed pool when none of its words is said."""
    known = dict[Leaf, int]((word.key, 0) for word in rule.words)
    with suppress(RuleError):
        pools = [*pools_in(rule.dice, known).values()]
        if len(pools) == 1 and (pool := pools[0]) == Pool(pool.count, pool.sides):
            return [f"{pool.count}d{pool.sides}", *[f"d{pool.sides}"] * (pool.count == 1)]
    return []


@dataclass(frozen=True)
class Rewording:
    """Those that depend on which of a game's rolls the line names."""

    rules: Ruleset
    which: Choice[str]
    any_name: Term[str]
    terms: Sequence[Term[object]]

    def _rolls_in(self, words: Words) -> list[RollRule]:
        return [self.rules.rolls[self.which.value(one)] for one in find_all(words, self.which)]

    def without_usual_dice(self, words: Words) -> Words:
        """Where the game's own roll is 2d6 and a stat, `2d6+cool` is that roll."""
        rule, said = self.rules.usual, find_all(words, DICE)
        if not (rule and rule.outcomes and len(said) == 1 and rule.takes == {STAT}):
            return words
        dice, _, added = said[0].key.replace(" ", "").partition("+")
        is_a_stat = added.isalpha()
        return scan(said[0].replaced(added)) if is_a_stat and dice in _dice_of(rule) else words

    def with_roll_of_stat(self, words: Words, stats: Term[str]) -> Words:
        """Where rolls name their own stats, one of those says which roll, or else adds nothing."""
        rules, said = self.rules, find_all(words, stats)
        named = self._rolls_in(words)
        rule = next(iter(named), rules.usual)
        if len(said) != 1 or rule is None or STAT in rule.takes:
            return words
        entry = entry_called(rules, stats.value(said[0]))
        using = [one for one in named or rules.rolls.values() if entry and entry.key in one.names]
        if len(using) != 1:
            return words
        return scan(said[0].replaced("" if named else using[0].name))

    def with_roll_noted(self, play: Play, stats: Term[str], on_sheet: dict[str, str]) -> Words:
        """In `sway the vice lord`, a roll that does not take the stat before it is in the note."""
        words = play.words
        stat, rest = take_first(words, stats)
        named = find_all(rest, self.which)
        if not (stat and named and rest[1:]) or find_all(rest, DICE, stats, Foe(play.table)):
            return words
        rule, name = self.rules.rolls[self.which.value(named[0])], stats.value(stat)
        is_die = on_sheet.get(name, "").startswith("d")
        suits = own_name(self.rules, name) in rule.offers or not rule.offers
        suits = suits and is_die == rule.stat_is_die
        before = cut_before(rest, named[0])[0][-1:].key
        is_prose = glance(play, *self.terms, stats).unknown or before in ("the", "my", "an", "a")
        return scan(named[0].replaced(quote(named[0].text))) if is_prose and not suits else words

    def with_own_dice(self, words: Words, on_sheet: dict[str, str]) -> Words:
        """In `damage str+d6`, a stat that is a die is one of the roll's dice."""
        dice = {name: score for name, score in on_sheet.items() if score.startswith("d")}
        if not (dice and any(rule.with_dice for rule in self._rolls_in(words))):
            return words
        return scan(put_numbers(words.typed, dice))

    def with_weapons_dice(self, words: Words, sheet: Sheet | None) -> Words:
        """In `damage rapier` the weapon gives its dice. Beside another stat it is only a note."""
        weapons = stat_term(sheet.damage if sheet else ())
        if not (sheet and (found := find_all(words, weapons))):
            return words
        if found[1:]:
            raise Refusal(f"Roll with one of {listing((one.text for one in found), 'or')}.")
        (said,), named = found, self._rolls_in(words)
        if not (named and named[0].with_dice):
            is_a_note = find_all(words.without(said), self.any_name)
            return scan(said.replaced(quote(said.text))) if is_a_note else words
        dice, rest = sheet.damage[weapons.value(said)], words.without(said)
        for typed in find_all(rest, DICE):
            plus = cut_before(rest, typed)[0][-1:]
            dice = f"{dice}+{typed.typed}" if find_all(plus, PLUS) else typed.typed
            rest = rest.without(typed, *find_all(plus, PLUS))
        return scan(f"{joined(rest)} {dice} {quote(said.text)}")

    def with_sequel_noted(self, words: Words) -> Words:
        """In `attack +5, damage 1d8+3` the dice are a note, for the button of the next roll."""
        named = find_all(words, self.which)
        if len(named) != 2:
            return words
        first, second = (self.rules.rolls[self.which.value(one)] for one in named)
        if not (second.with_dice and any(second.name in one.then[:1] for one in first.outcomes)):
            return words
        for dice in find_all(words, DICE):
            for said in (dice + named[1], named[1] + dice):
                start, rest = cut_before(words, said)
                if rest[: len(said)] == said:
                    return scan(f"{joined(start)} {quote(said.typed)} {joined(rest[len(said) :])}")
        return words
