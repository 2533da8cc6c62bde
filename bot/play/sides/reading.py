"""Reading each side's words into its entries."""

import re
from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import Generic

from bot.model.character import Character
from bot.model.refusal import Fix, Refusal
from bot.model.text import bold, code
from bot.play.bystanders import aimed_at
from bot.play.cast import COPIES, check_copies, check_name
from bot.play.dice import ROLLED
from bot.play.excerpts import cut_before
from bot.play.glancing import glance
from bot.play.play import Play
from bot.play.sides.cast import Cast
from bot.play.sides.cutting import Cutter, Listed
from bot.play.sides.entries import C, Entry, SideRules
from bot.play.sides.library import with_copies
from bot.play.sides.words import ME, PARTY, VS, Terms, leading_name
from bot.play.targets import AND, OWN_WORDS, distinct, with_exceptions
from bot.words import Reading, Term, Words, as_name, as_note, find_all, quote, take_first, take_out
from bot.words.counts import leading_count, several
from bot.words.doubts import refuse_term_in_name
from bot.words.names import bare_name, numbered_apart, singular


def read_overall(
    play: Play, *terms: Term[object], words: Words | None = None
) -> tuple[Reading, Words]:
    """What is said of the whole request, wherever it stands, and the words left for the sides."""
    words = play.words if words is None else words
    said, rest = take_out(words, *terms, *play.common_terms(play.game))
    return play.read(*terms, words=said), rest


def read_sides(play: Play, rules: SideRules[C], words: Words | None = None) -> list[list[Entry[C]]]:
    """The entries of each side, the member's own first.

    Where a side lists `several`, the member's may have none, and the last entry has the note.
    """
    words = with_exceptions(play.table, play.words if words is None else words)
    words, brought = with_copies(play, rules, words)
    reader = _Reader(play, rules, brought)
    words, note = reader.cutter.cut_note(words) if rules.several else (words, "")
    first, *others = reader.cutter.cut(words)
    rivals = [reader.side(part, own=False) for part in others]
    opposed = [character for side in rivals for entry in side for character in entry.characters]
    sides = [reader.side(first, own=reader.is_own(first, opposed), opposed=opposed), *rivals]
    seen: set[str] = set()
    for side in sides:
        characters = distinct(character for entry in side for character in entry.characters)
        if twice := [character for character in characters if character.id in seen]:
            raise Refusal(f"{bold(twice[0].name)} can be on only one side.")
        seen |= {character.id for character in characters}
    entries = [entry for side in sides for entry in side]
    if note and entries:
        entries[-1].note = note
    _finish(play, entries, ())
    if faces := [face for entry in entries for face in entry.reading.get(ROLLED) or ()]:
        play.dice.use(faces)
    return sides


def read_side(
    play: Play, rules: SideRules[C], words: Words, *, own: bool, present: Iterable[str] = ()
) -> list[Entry[C]]:
    """One side, to join those who are `present`, from whose names its strangers' are kept apart."""
    words, brought = with_copies(play, rules, words, joining=True)
    entries = _Reader(play, rules, brought).side(words, own=own)
    _finish(play, entries, present)
    return entries


def _shared_out(entries: list[Entry[C]]) -> list[Entry[C]]:
    """In `two goblins skill 5 and skill 6`, the numbers with no name are the second goblin's."""
    for at, entry in enumerate(entries):
        nameless = [*takewhile(lambda one: not one.named, entries[at + 1 :])]
        if not (entry.named and entry.strangers[1:] and nameless):
            continue
        if len(entry.strangers) != 1 + sum(len(one.strangers) for one in nameless):
            raise Refusal(f"Whose is {code(nameless[0].reading.words.text)}? Put a name before it.")
        del entry.strangers[1:]
        for one in nameless:
            one.strangers = entry.strangers * len(one.strangers)
    return entries


def _finish(play: Play, entries: Sequence[Entry[C]], present: Iterable[str]) -> None:
    characters = distinct(character for entry in entries for character in entry.characters)
    play.involved.extend(characters)
    strangers = [name for entry in entries for name in entry.strangers]
    apart = iter(numbered_apart(strangers, [*present, *(one.name for one in characters)]))
    for entry in entries:
        entry.strangers = [next(apart) for _ in entry.strangers]


class _Reader(Generic[C]):
    def __init__(
        self, play: Play, rules: SideRules[C], brought: dict[str, list[Character]]
    ) -> None:
        self._play, self._rules, self._cast = play, rules, Cast(play, rules, brought)
        self.cutter = Cutter(play, rules, self._cast)

    def is_own(self, first: Words, opposed: Sequence[C]) -> bool:
        play = self._play
        if not (self._rules.gm_plays_foes and play.is_gm):
            return True
        name = leading_name(first, self._cast.terms(first[:0], [], own=False))
        if not (any(one.owner for one in opposed) or (name.text.istitle() and name != first)):
            return True
        sheet = play.sheet_of(self._rules.kind)
        return bool(sheet or find_all(first, *self._cast.names))

    def side(self, words: Words, *, own: bool, opposed: Sequence[C] = ()) -> list[Entry[C]]:
        if self._rules.several:
            listed = self.cutter.listed_in(words, own=own)
            if own and not self._cast.party():
                # Those who have no sheet yet can join later.
                listed = [entry for entry in listed if entry.name.key not in PARTY.spellings]
            return _shared_out([self._listed_entry(entry, own=own) for entry in listed])
        return [self._whole_side(words, own=own, opposed=opposed)]

    def _listed_entry(self, listed: Listed, *, own: bool) -> Entry[C]:
        name = listed.name[:0] if listed.name.key in OWN_WORDS and own else listed.name
        if listed.terms.intersection(self._rules.numbers):
            return self._entry(listed.rest, own=own, stranger=name)
        if own and not name:
            characters = [self._play.need_actor(self._rules.kind)]
        else:
            characters = self._cast.find(name, own=own) if name else []
        return self._entry(listed.rest, own=own, characters=characters, stranger=name[:0])

    def _whole_side(self, words: Words, *, own: bool, opposed: Sequence[C]) -> Entry[C]:
        """Names may stand anywhere but in the note. A rival's first unknown words are its name."""
        play, kind = self._play, self._rules.kind
        mentioned = [
            one for said in find_all(words, *self._cast.names) for one in self._cast.exactly(said)
        ]
        terms = self._cast.terms(words[:0], self._sheets(mentioned, own=own), own=own)
        seen = glance(play, *terms, AND, *self._cast.names, PARTY, ME, words=words)
        # In "give it all" and "push me", the last word belongs to the note.
        in_note = [*seen.beside_note(PARTY), *seen.beside_note(ME)]
        names = [
            said for said in seen.words_of(*self._cast.names, PARTY, ME) if said not in in_note
        ]
        names = self._without_bystanders(names, seen, own=own)
        lead = words[:0] if own else leading_name(words, (*terms, *play.common_terms(play.game)))
        numbers = bool(find_all(words.without(lead[:1], *names), *self._rules.numbers))
        if not own and (count := self._count_before(words, terms)):
            lead, names = count + leading_name(words[1:], terms), []
        if lead.typed in ("a", "an", "the", "its", "his", "her", "their") and numbers:
            lead = words[:0]
        if lead and not names:
            if numbers:
                self._cast.doubt_stranger(lead)
                return self._entry(words.without(lead), own=own, stranger=lead)
            names = find_all(lead, *self._cast.names) or [lead]
        characters = [one for name in names for one in self._cast.find(name, own=own)]
        rest = words.without(*names, *seen.words_of(AND))
        left = glance(play, *terms, words=rest).unknown
        if self._cast.is_like_a_name(left) or (left and not (own or names or numbers)):
            characters += self._cast.find(left, as_note(left), own=own)
            rest = rest.without(left)
        named = bool(characters)
        if own and (play.named or not named) and (actor := play.actor(kind)):
            # With typed numbers, a player may stand in for somebody who faces their own character.
            stands_in = numbers and not play.named and any(one is actor for one in opposed)
            characters = characters if stands_in else [actor, *characters]
        entry = self._entry(rest, own=own, characters=distinct(characters), stranger=words[:0])
        entry.named = named
        return entry

    def _without_bystanders(self, names: list[Words], seen: Reading, *, own: bool) -> list[Words]:
        """In `Wolf, furious at what it did to Rarity`, the second is only told of."""
        acts = own and self._play.sheet_of(self._rules.kind)
        names = [name for name in names if not (acts and aimed_at(seen.words, name))]
        told_of = seen.told_of(self._cast.characters)
        others = [name for name in names if name not in told_of]
        before = (cut_before(seen.words, name)[0] for name in told_of)
        follows_numbers = not own and all(find_all(one, *self._rules.numbers) for one in before)
        return others if others or follows_numbers else names

    def _entry(
        self, words: Words, *, own: bool, stranger: Words, characters: Sequence[C] = ()
    ) -> Entry[C]:
        rules = self._rules
        terms = self._cast.terms(words, self._sheets(characters, own=own), own=own)
        reading = self._play.read(*terms, words=words)
        if not (own or rules.several):
            _doubt_whose(reading)
        entry = Entry(reading, own, list(characters), note=reading.note)
        entry.named = bool(characters or stranger)
        copies = reading.get(COPIES)
        if characters:
            if copies:
                raise Refusal(f"{bold(characters[0].name)} has a sheet, so there is only one.")
        elif stranger:
            stranger = bare_name(stranger)
            self._doubt_hero(stranger, own=own)
            refuse_term_in_name(stranger, (term for term in terms if term not in reading))
            entry.strangers = self._copies_of(stranger, copies)
        elif own or reading.has(*rules.numbers):
            entry.strangers = [self._play.member.name if own else rules.stranger] * (copies or 1)
        else:
            reading.doubt(self._cast.characters)
            raise Refusal(f"Name a character. Somebody with no sheet needs {rules.needs}.")
        return entry

    def _doubt_hero(self, stranger: Words, *, own: bool) -> None:
        """`Zagor orc` lacks its `vs`."""
        name, rest = take_first(stranger, self._cast.characters)
        is_sided = own or stranger.quoted or find_all(self._play.words, VS)
        if name and rest and not is_sided and self._cast.exactly(name)[0].owner:
            fixes = [Fix(f"{name.text} vs {rest.text}", rest.prefixed("vs")), as_name(stranger)]
            raise Refusal(f"Is {bold(name.text)} part of the foe's name?", fixes=fixes)

    def _sheets(self, characters: Iterable[Character], *, own: bool) -> list[C]:
        play, kind = self._play, self._rules.kind
        actor = play.sheet_of(kind) if own else None
        return [sheet for sheet in (*characters, actor) if isinstance(sheet, kind)]

    def _count_before(self, words: Words, terms: Terms) -> Words:
        """The `2` of `2 rats 12`, which a game whose scores are bare numbers would take for one."""
        name = leading_name(words[1:], terms)
        counts = leading_count(words[:1])[0] and singular(name.key) != name.key
        return words[:1] if counts and find_all(words[1:], *self._rules.numbers) else words[:0]

    def _copies_of(self, words: Words, copies: int | None) -> list[str]:
        """The name, once for each copy that is asked for."""
        words = words[1:] if words[1:] and words[:1].typed in ("a", "an", "the") else words
        name = " ".join(word.text for word in words).removesuffix("" if words.quoted else ":")
        name = name if words.quoted else re.sub("['’]s$", "", name)
        if alike := several(words, numbered=bool(copies)):
            name, copies = alike[0], check_copies(alike[1])
        check_name(name)
        return [name[0].upper() + name[1:]] * (copies or 1)


def _doubt_whose(reading: Reading) -> None:
    """`vs Brigand 12, at disadvantage since I am tired` is hardly the brigand's."""
    if {"i", "me", "my"}.isdisjoint(reading.unknown.keys):
        return
    for said in (one for term in reading.terms for one in reading.beside_note(term)):
        before = cut_before(reading.words, said)[0]
        note = reading.unknown
        if before and reading.words.breaks_at(len(before)) and note.items[0] not in before.items:
            fixes = [
                Fix("For my side", f"{said.typed} {said.replaced('')}"),
                Fix("For the other", note.replaced(quote(note.text))),
            ]
            raise Refusal(f"Whom is {code(said.text)} for?", fixes=fixes)
