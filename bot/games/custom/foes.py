"""Whom a roll is made against, as in `vs Goblin 1`, and what they answer it with."""

import re
from itertools import chain, starmap

from bot.games.custom.numbers import entry_called, sheet_numbers
from bot.games.custom.pieces import Sheet
from bot.games.custom.words import DICE, MODIFIER
from bot.model.character import Character
from bot.model.refusal import Fix, Question, Refusal
from bot.model.table import Table
from bot.model.text import bold, code
from bot.play.addressing import without_possessives
from bot.play.cast import CharacterNames, familiar, find_character, of_kind
from bot.play.excerpts import following, joined, says_only
from bot.play.play import Play
from bot.words import (
    Flag,
    Pattern,
    Reading,
    Term,
    Words,
    as_note,
    find_all,
    key_of,
    quote,
    take_first,
)
from bot.words.names import matching_names, plural
from rules.custom import RollRule, Ruleset

VERSUS = ("vs", "versus", "against")
ANY_FOE = Pattern("opponent", rf"(?:{'|'.join(VERSUS)})(?: [^\W\d]\S*){{1,3}}", str, fallback=True)
"""What a foe looks like with no table at hand, for telling a test from other requests."""
THEIR_MODIFIER = Pattern(
    "their modifier", r"their ([-+]) ?([0-9]{1,3})", lambda *said: "".join(said)
)
_LINKS = ("+", "plus", "and")
_LEADING_A_NOTE = frozenset(["to", "for", "from", "with", "by", "near", "past", "behind"])
_FIXED = re.compile(r"^passive |\bdc$")
_MOST_FIXES, _SHORTEST = 10, 3


def stats_of_foes(rules: Ruleset) -> list[str]:
    """Those that may follow an opponent's name even if no sheet has them."""
    rolls = rules.rolls.values()
    return [
        *(name for entry in rules.stats for name in entry.spellings),
        *rules.derived,
        *(name for rule in rolls for one in rule.defences for name in one.split(" + ")),
        *(name for rule in rolls for name in rule.offers),
    ]


class Foe(Term[Character]):
    """`vs Goblin 1`, `to the goblin`, `vs Goblin's dex`, or a name after `attack` or `2d6`."""

    def __init__(
        self, table: Table, rule: RollRule | None = None, rules: Ruleset | None = None
    ) -> None:
        known = stats_of_foes(rules) if rules else []
        self._numbers = {key_of(n) for one in rules.numbers for n in one.spellings} if rules else ()
        aims = rule is None or rule.harms or rule.against
        super().__init__("opponent", (*VERSUS, *(("to", "on", "at") if aims else ())))
        self._table, self._names = table, CharacterNames(table)
        self._after = (rule.name, plural(rule.name), *rule.also) if rule and aims else ()
        weapons = chain(*table.survey(Sheet, lambda one: [*one.damage])) if self._after else ()
        self._weapons = {
            said
            for name in map(key_of, weapons)
            for said in (name.split()[-1], name.replace(" ", ""))
        }
        self._harms, self._is_opposed = (
            bool(rule and rule.harms),
            rule is None or bool(rule.opposed),
        )
        stats = [name for names in table.survey(Sheet, lambda one: [*one.stats]) for name in names]
        self._stats = Flag(
            "", *(rule.against.spellings if rule and rule.against else (*stats, *known))
        )
        self._words = (
            [*stats, *(one for word in rule.words for one in word.spellings)] if rule else stats
        )

    def _is_in_a_note(self, before: Words) -> bool:
        """Whether a name is, after `to protect` but not after `to hit` or `with str`."""
        if _LEADING_A_NOTE.isdisjoint(before[-2:].keys):
            return False
        return all(
            key_of(one).split()[-1] != before[-1:].key for one in (*self._after, *self._words)
        )

    def _parts(self, words: Words) -> tuple[Words, Words, Words]:
        """The words that lead to the name, the name or its start, and their stats."""
        words = without_possessives(words, self._names, [self._stats])
        lead = int(words.keys[0] in self.spellings)
        lead += words[lead:][:1].key == "the" and not self._names.span(words, lead)
        name, rest = take_first(words[lead:], self._names)
        shortened = words.keys[0] in self.spellings and len(rest[:1].key) >= _SHORTEST
        starts = shortened and matching_names(rest[:1].key, self._names.spellings)
        if not name and (starts or familiar(self._table, rest[:1])):
            name, rest = rest[:1], rest[1:]
        stats = take_first(rest, self._stats)[0]
        while stats and self._is_opposed and not self._is_fixed(stats):
            after = rest[len(stats) :]
            link = int(after[:1].key in _LINKS)
            if not (more := take_first(after[link:], self._stats, THEIR_MODIFIER)[0]):
                break
            stats = rest[: len(stats) + link + len(more)]
        return words[:lead], name, stats

    def _is_fixed(self, stat: Words) -> bool:
        """Whether it is a number to meet, which nobody rolls."""
        return stat.key in self._numbers or bool(_FIXED.search(stat.key))

    def span(self, words: Words, at: int) -> int:
        before = words[:at][-1:]
        follows = before.key in self._after or (self._harms and says_only(before, DICE))
        follows = follows or before.key in self._weapons
        # Wherever it stands, the number of `Goblin 2` is not one to roll with.
        name = take_first(words[at:], self._names)[0] if self._after and at else words[:0]
        is_numbered = len(name) > 1 and name[-1:].key.isdecimal()
        follows = follows or (is_numbered and not self._is_in_a_note(words[:at]))
        if words.keys[at] not in self.spellings and not follows:
            return 0
        parts = self._parts(words[at:])
        return sum(map(len, parts)) if parts[1] else 0

    def value(self, words: Words) -> Character:
        return find_character(self._table, self._parts(words)[1])

    def plays(self, said: Words, game: str) -> bool:
        """Whether the words could mean a character of that game."""
        names = matching_names(self._parts(said)[1].key, self._names.spellings)
        return any(self._table.survey(Sheet, lambda one: one.game == game and one.name in names))

    def sheet(self, reading: Reading) -> Sheet | None:
        return of_kind(foe, Sheet) if (foe := reading.get(self)) else None

    def defence(self, rule: RollRule, reading: Reading) -> str:
        """The words of the foe's own roll. There are none if a number of theirs is to be met."""
        said = reading.words_of(self)[0]
        stats = self._parts(said)[2]
        if rule.opposed is None or not stats or self._is_fixed(stats):
            return ""
        after = following(reading.words, said)
        if number := take_first(after, MODIFIER)[0]:
            own = joined(reading.words.without(said, number))
            ways = {
                "Mine": f"{own} {number.typed} {said.typed}",
                "Theirs": number.prefixed("their"),
            }
            raise Question(
                f"Whose is the {code(number.text)}?", fixes=[*starmap(Fix, ways.items())]
            )
        found = find_all(stats, self._stats, THEIR_MODIFIER)
        return " ".join(one.typed.removeprefix("their ") for one in found)

    def stat_met(self, reading: Reading) -> str:
        return self._parts(reading.words_of(self)[0])[2].text

    def number(self, play: Play, rules: Ruleset, rule: RollRule, reading: Reading) -> int:
        """That of the stat which the roll or the request names. With neither, it asks."""
        foe, said = of_kind(reading.need(self), Sheet), reading.words_of(self)[0]
        name = rule.against.name if rule.against else self.stat_met(reading)
        if (score := foe.score(name)) and not score.startswith("d"):
            return int(score)
        if rule.against and not score and foe.game == rules.word:
            return int(rule.against.start)
        aimed = (one for one in rules.rolls.values() if one.against and not one.with_dice)
        rolls = (one.name for one in aimed if one is not rule)
        unnamed = not (rule.name and rule.name in reading.words.key)
        fixes = [Fix(one.capitalize(), reading.words.prefixed(one)) for one in rolls if unnamed]
        own = foe.stats if play.sees(foe) else {one.name: one.start for one in rules.stats}
        fixed = (stat for stat, score in own.items() if not score.startswith("d"))
        rolled = (stat for stat in own if entry_called(rules, stat) not in rules.numbers)
        usable = rolled if rule.opposed else fixed
        # What the GM wrote on its sheet comes before what the game would assume.
        added = (one for one in own if not (entry_called(rules, one) or one in foe.damage))
        scores = sheet_numbers(rules, foe) if rules.contest and play.sees(foe) else {}
        fixes += (
            Fix(
                f"Their {stat} {scores.get(stat, '')}".strip(),
                said.replaced(f"vs {quote(foe.name)} {stat}"),
            )
            for stat in dict.fromkeys([*(added if rules.contest else ()), *rule.defences, *usable])
            if not rule.against
        )
        question = (
            f"What does {bold(foe.name)} answer with?"
            if rule.opposed
            else f"Against which of {bold(foe.name)}'s numbers? Or give one, as in {code('vs 12')}."
        )
        play.examples = ()
        noted = [] if play.request.on else [as_note(said)]
        raise Refusal(question, fixes=[*fixes[:_MOST_FIXES], *noted])
