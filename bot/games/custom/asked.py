"""From what a request said, and the sheets that it names, to the numbers of its roll."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from bot.games.custom.foes import Foe
from bot.games.custom.numbers import entry_called, named_numbers, own_name
from bot.games.custom.pieces import PLAIN, Sheet, number_in
from bot.games.custom.tapping import stat_label, stat_options
from bot.games.custom.tests import RuleTest
from bot.games.custom.words import AGAINST, DICE, DIE, LOSS, MODIFIER, MORE_DICE, NUMBER, POOL
from bot.model.card import Button, Option
from bot.model.character import Character
from bot.model.participant import Participant
from bot.model.refusal import Fix, LeftOpen, Refusal
from bot.model.text import bold, code, listing
from bot.play.conditions import effects_on, effects_text
from bot.play.excerpts import joined
from bot.play.play import Play
from bot.words import (
    Flag,
    Reading,
    Term,
    Words,
    as_note,
    key_of,
    near_miss,
    quote,
    take_first,
    typo,
)
from bot.words.names import matching_names
from rules.custom import Attempt, Entry, RollRule, Ruleset
from rules.custom.formulas import Leaf, bind, value_of
from rules.custom.ruleset import MOD, SCORE, STAT, TARGET, Word

_MOST_FIXES = 15


@dataclass(frozen=True)
class Asked:
    play: Play
    rules: Ruleset
    rule: RollRule
    sheet: Sheet | None
    on_sheet: Mapping[str, str]
    reading: Reading
    words: Mapping[Word, Term[int]]
    stats: Term[str]
    minus: Term[str]
    aim: Foe
    guest: Character | None
    """Who rolls, if their sheet is another game's. `on_sheet` then has its numbers."""
    defence: RuleTest | None = None

    def test(self) -> RuleTest:
        play, rule, sheet, reading = self.play, self.rule, self.sheet, self.reading
        numbers, foe = named_numbers(self.rules, sheet), self.aim.sheet(reading)
        numbers |= {one.key: number_in(score) for one, score in self._named.items() if self.guest}
        self._doubt_label(numbers)
        numbers |= {word.key: self._word(word, numbers) for word in self.words}
        if rule.skills and self._skills:
            numbers[rule.skills.key] += sum(map(number_in, self._skills.values()))
        theirs = next((w for w in self.words if rule.against and w.key == rule.against.key), None)
        if foe and theirs and self.words[theirs] not in reading:
            numbers[theirs.key] = self.aim.number(play, self.rules, rule, reading)
        numbers |= self._stat()
        self._doubt_whole_bonus(numbers)
        met = ""
        if AGAINST in reading:
            numbers[TARGET] = reading.need(AGAINST)
        elif foe and TARGET in rule.takes and not (theirs or self.defence):
            numbers[TARGET] = self.aim.number(play, self.rules, rule, reading)
            name = self.aim.stat_met(reading)
            met = "" if rule.against else f"against their {foe.stat_called(name) or name}"
        elif rule.target is not None and not self.defence:
            numbers[TARGET] = value_of(rule.target, numbers)
        roller = sheet or self.guest
        play.require_fair_dice(roller, foe)
        said = (word for word in self.words if numbers[word.key] and not (foe and word is theirs))
        said = (word for word in said if word != rule.skills or self.words[word] in reading)
        numbered = () if self._repeats_the_sheet else (NUMBER, POOL, DIE)
        figures = [
            *(stat_label(self.rules, sheet, name) for name in self._own if sheet),
            *(f"{name} {score}" for name, score in self._own.items() if self.guest),
            *(f"{entry.name} {score}" for entry, score in self._named.items()),
            *(f"{one.name} {numbers[one.key]}" for one in self._beside_the_stat(numbers)),
            *(f"{name} {self._stand_in}".strip() for name in self._untrained),
            *(f"minus {name} {self.on_sheet[name]}" for name in reading.all(self.minus)),
            *(one.text for one in reading.words_of(*numbered, MODIFIER, MORE_DICE, LOSS)),
            *(f"{w.name} {numbers[w.key]}" if w.allowed else w.spellings[-1] for w in said),
            effects_text(play.table, sheet),
            met,
        ]
        member = Participant(name=play.member.name, member=play.member.id)
        return RuleTest(
            self.rules,
            Attempt(rule, numbers),
            Participant.of(roller) if roller else member,
            reading.note,
            reading.get(DICE) or "",
            figures,
            self._loss(),
            Participant.of(foe) if foe else None,
            [*self._own],
            self.defence,
        )

    @cached_property
    def _named(self) -> dict[Entry, str]:
        """The roller's scores that a roll names for itself, as `d12 under nerve` does."""
        rule, roller = self.rule, self.sheet or self.guest
        used = rule.names if STAT not in rule.takes else set()
        scores = {key_of(name): score for name, score in self.on_sheet.items()}
        entries = [one for one in self.rules.entries if one.key in used and roller]
        for one in entries:
            if roller and key_of(one.name) not in scores:
                cause = f"That roll takes {bold(one.name)}, which {bold(roller.name)} lacks."
                raise Refusal(cause, buttons=self._new_character)
        return {one: scores[key_of(one.name)] for one in entries}

    def _beside_the_stat(self, numbers: Mapping[Leaf, int]) -> list[Entry]:
        """The Dread of `2d8 + stat - dread`, unless the file says what its card is to show."""
        rule = self.rule
        used = rule.names if STAT in rule.takes and not (rule.shown or rule.words) else ()
        others = (one for one in self.rules.entries if one.name not in self._own)
        return [one for one in others if one.key in used and numbers.get(one.key)]

    @property
    def _new_character(self) -> list[Button]:
        """For one who still holds a sheet of the game that the table has left."""
        has_moved_on = self.guest and self.play.chosen_game is self.play.game
        return [Button("New character…", "character new", self.rules.word)] * bool(has_moved_on)

    def _doubt_label(self, numbers: Mapping[Leaf, int]) -> None:
        """In `+2 prof`, the word may only say what the 2 is, and must not then add it again."""
        for amount, word in self.reading.in_a_row(MODIFIER, *self.words.values()):
            both, size = amount + word, MODIFIER.value(amount)
            named = (name for name in numbers if str(name).startswith(word.key))
            if any(numbers[name] == size for name in named):
                ways = {"Count it once": word.typed, "Add both": f"{word.typed} {amount.typed}"}
                fixes = [Fix(label, both.replaced(words)) for label, words in ways.items()]
                raise Refusal(f"{code(word.text)} adds {size} by itself.", fixes=fixes)

    def _doubt_whole_bonus(self, numbers: Mapping[Leaf, int]) -> None:
        """A sheet's `Stealth +7` has in it already what `prof` would add to a stat."""
        rules, own = self.rules, [*self._own]
        if rules.modifier == SCORE or not own or entry_called(rules, own[0]):
            return
        if not (self.sheet and self.sheet.score(own[0])):
            return
        for (word, term), formula in product(self.words.items(), self.rule.shown.values()):
            if not (said := self.reading.words_of(term)):
                continue
            now, without = bind(formula, numbers), bind(formula, {**numbers, word.key: 0})
            if isinstance(now, int) and isinstance(without, int) and now > without:
                ways = {"Count it once": "", f"Add {now - without}": f"+{now - without}"}
                fixes = [Fix(label, said[0].replaced(words)) for label, words in ways.items()]
                label = stat_label(rules, self.sheet, own[0])
                raise Refusal(
                    f"Is {code(said[0].text)} in the sheet's {label} already?", fixes=fixes
                )

    def _word(self, word: Word, numbers: Mapping[Leaf, int]) -> int:
        """As it is said, or else as the sheet has it, with what any conditions add."""
        term, allowed = self.words[word], word.allowed or range(2)
        usual = numbers.get(word.key, 0) if self.sheet and word.allowed else 0
        if word == self.rule.assumes:
            usual = int(any(entry_called(self.rules, n) in self.rules.stats for n in self._own))
        number = self.reading.need(term) if term in self.reading else max(usual, allowed[0])
        return min(number + sum(effects_on(self.play.table, term, self.sheet)), allowed[-1])

    @cached_property
    def _names(self) -> list[str]:
        """In `dex stealth` one stands for the other, so only one counts: a whole bonus first."""
        names = dict.fromkeys(own_name(self.rules, name) for name in self.reading.all(self.stats))
        standing = {key_of(n) for n, one in self.rules.derived.items() if isinstance(one, str)}
        labels = [name for name in names if self.sheet and key_of(name) in standing]
        stats = [name for name in names if entry_called(self.rules, name) in self.rules.stats]
        whole = [name for name in labels if self.sheet and self.sheet.score(name)]
        if whole[1:] or (labels[1:] and not stats):
            raise self._which_of(labels)
        needless = {*stats, *labels} - {*whole} if whole else labels if stats else ()
        return [name for name in names if name not in needless]

    @property
    def _own(self) -> dict[str, str]:
        """What each of those is worth on the sheet. With no sheet, a name is a label."""
        named = (name for name in self._names if name in self.on_sheet)
        # A typed score is the roller's own, where the sheet has only the game's starting one.
        if self.rule.rolls_under and self.sheet and NUMBER in self.reading:
            named = (name for name in named if self.sheet and self.sheet.score(name))
        return {name: self.on_sheet[name] for name in named}

    @property
    def _skills(self) -> dict[str, str]:
        """Those that the game does not list, if the roll counts them apart."""
        own, listed = self._own.items() if self.rule.skills else (), self.rules.derived
        return {n: score for n, score in own if not (entry_called(self.rules, n) or n in listed)}

    @property
    def _untrained(self) -> list[str]:
        return [name for name in self._names if self.sheet and name not in self.on_sheet]

    @property
    def _stand_in(self) -> str:
        """What each of those counts as, unless a number or a die is typed in its place."""
        return "" if self.reading.words_of(NUMBER, POOL, DIE) else self.rules.untrained

    @property
    def _repeats_the_sheet(self) -> bool:
        """`Prowl 2`, as its button says it. Where a roll has a target, the number may be that."""
        said = [one.key for one in self.reading.words_of(NUMBER, POOL, DIE)]
        is_alike = NUMBER in self.reading and said == [*self._own.values()]
        return is_alike and TARGET not in self.rule.takes

    def _stat(self) -> dict[Leaf, int]:
        """The stats that are named or the number that is typed, and what is added to that."""
        rule, reading = self.rule, self.reading
        typed = [
            *reading.all(NUMBER),
            *reading.all(POOL),
            *(sides for sides, _ in reading.all(DIE)),
        ]
        mods = [
            *reading.all(MODIFIER),
            *reading.all(MORE_DICE),
            *(mod for _, mod in reading.all(DIE) if mod),
        ]
        mods += (-number_in(self.on_sheet[name]) for name in reading.all(self.minus))
        own = [score for name, score in self._own.items() if name not in self._skills]
        if rule.rolls_under and self._names[1:]:
            raise self._which_of(self._names)
        self._doubt_pair()
        self._doubt_what_is_added()
        typed = [] if self._repeats_the_sheet else typed
        reading.one_of("number", NUMBER, POOL)
        if typed and own:
            raise self._in_place_or_added()
        # A penalty is nothing to roll by itself.
        stand_in = self._stand_in if own or not self._stand_in.startswith("-") else ""
        if self._untrained and (parts := re.findall("[-+d]?[0-9]+", stand_in)):
            own += parts[:1] * len(self._untrained)
            mods += map(int, parts[1:])
        if mods and rule.stat_is_die and MOD not in rule.takes:
            raise Refusal("That roll takes a die, and nothing added to it.")
        dice = (score for score in own if score.startswith("d"))
        if not rule.stat_is_die and (die := next(dice, None)):
            buttons = [Button(f"Roll {die}", "roll", die)]
            raise Refusal(f"That roll adds a number, and {code(die)} is a die.", buttons=buttons)
        scores = typed or [*map(number_in, own)]
        needed = rule.name and STAT in rule.takes and not rule.with_dice
        # `+1` is a whole bonus, but hardly a whole pool beside what may be a stat's name.
        is_a_name = self.sheet and len(reading.unknown) == 1 and not reading.unknown.quoted
        stands_alone = mods and not (rule.stat_is_die or (rule.counts_dice and is_a_name))
        if needed and not (scores or stands_alone):
            raise self._lacking()
        if rule.stat_is_die and len(scores) > 1:
            raise Refusal("That roll takes one die, so name one stat.")
        added = sum(mods) + sum(
            effect
            for term in (MODIFIER, *[MORE_DICE] * rule.counts_dice)
            for effect in effects_on(self.play.table, term, self.sheet)
        )
        if MOD in rule.takes:
            return {STAT: sum(scores), MOD: added}
        # What is added to a die's size would change the die.
        return {STAT: sum(scores) + (0 if rule.stat_is_die else added)}

    def _lacking(self) -> Refusal:
        self.reading.doubt(self.stats)
        said, names = self.reading.unknown, self.stats.spellings
        starting = matching_names(said.key, names)
        if meant := starting[0] if len(starting) == 1 else near_miss(said.key, names):
            return typo(said, meant, None)
        lent = [
            Option(f"{name} {score}", name)
            for name, score in self.on_sheet.items()
            if self.guest and score.startswith("d") == self.rule.stat_is_die
        ]
        options = (lent or stat_options(self.rules, self.rule, self.sheet))[:_MOST_FIXES]
        what = "a die, such as d8" if self.rule.stat_is_die else "a number"
        # The note may have been meant as the name of another roll.
        named = said and self.rule.name
        roll = f"That would roll {bold(self.rule.name)}, which" if named else "That roll"
        cause = f"{roll} needs {'a stat or ' * bool(self.sheet or lent)}{what}."
        cause += f" The sheet has no {code(said.text)}." if self.sheet and len(said) == 1 else ""
        fixes = [leading(self.rules, self.reading.words, one.label, one.value) for one in options]
        if self._names or self.reading.unknown:
            if self.guest and self._new_character:
                cause += f" {bold(self.guest.name)} is another game's character."
            return Refusal(cause, fixes=fixes, buttons=self._new_character)
        return LeftOpen(cause, fixes=fixes, options=options)

    def _doubt_what_is_added(self) -> None:
        """Neither the 8 of `2d6 8` nor a counter beside scores is surely a bonus."""
        for number in self.reading.words_of(NUMBER) if not (self.rule.name or self._own) else ():
            ways = {"Roll against it": f"vs {number.text}", "Add it": f"+{number.text}"}
            fixes = [Fix(label, number.replaced(words)) for label, words in ways.items()]
            raise Refusal(f"What is the {code(number.text)}?", fixes=fixes)
        counters = [n for n in self._own if entry_called(self.rules, n) in self.rules.counters]
        if counters and self.rules.modifier != SCORE:
            raise Refusal(f"{bold(counters[0])} is a counter, and that roll takes a stat.")

    def _doubt_pair(self) -> None:
        """In `cool instead of sharp`, what stands between two stats may not mean to add them."""
        between = self.reading.beside_note(self.stats)
        if self._own and self._names[1:] and between[1:] and not self.reading.unknown.quoted:
            note, refusal = self.reading.unknown, self._which_of(self._names)
            both = Fix("Add both", f"{note.replaced('')} {quote(note.text)}")
            raise Refusal(f"{refusal.cause} Or do both count?", fixes=[*refusal.fixes, both])

    def _which_of(self, names: Sequence[str]) -> Refusal:
        """For scores that do not add up."""
        words, said = self.reading.words, self.reading.words_of(self.stats)
        fixes = [
            Fix(one.text.title(), joined(words.without(*(other for other in said if other != one))))
            for one in said
        ]
        note, last = self.reading.unknown, said[-1]
        if note and last in self.reading.beside_note(self.stats):
            fixes.append(as_note(words.without(words.without(note, last))))
        return Refusal(f"Roll with one of {listing(names, 'or')}.", fixes=fixes)

    def _in_place_or_added(self) -> Refusal:
        reading, number = self.reading, self.reading.words_of(NUMBER, POOL, DIE)[0]
        others = reading.words.without(*reading.words_of(self.stats))
        fixes = [Fix("In its place", " ".join(others[n : n + 1].typed for n in range(len(others))))]
        if NUMBER in reading:
            fixes.insert(0, Fix("Add it", number.replaced(f"+{number.text}")))
            if TARGET in self.rule.takes and AGAINST not in reading:
                fixes.insert(0, Fix("Roll against it", number.replaced(f"vs {number.text}")))
        cause = f"How does {code(number.text)} go with the sheet's {listing(self._own)}?"
        return Refusal(cause, fixes=fixes)

    def _loss(self) -> tuple[str, str, str] | None:
        if not (amounts := self.reading.get(LOSS)):
            return None
        counters = [entry.name for entry in self.rules.entries if entry.counts]
        if len(named := [name for name in self._names if name in counters]) == 1:
            return named[0], *amounts
        said = self.reading.words_of(LOSS)[0]
        fixes = [] if self._names else [Fix(name, said.prefixed(name)) for name in counters]
        raise Refusal(f"Roll with the counter that {code(said.text)} is lost from.", fixes=fixes)


def leading(rules: Ruleset, words: Words, label: str, text: str) -> Fix:
    """The text goes first, as a roller's words do in a call, but after what picks the game."""
    at = len(take_first(words, Flag(rules.word, *(rules.rolls if rules.word == PLAIN else ())))[0])
    return Fix(label, words[at:].prefixed(text) if words[at:] else f"{words.line} {text}".strip())
