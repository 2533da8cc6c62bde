"""The two sides of a `vs`: who is on each, and what they roll."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from bot.games.tails.approach import DICE_TERMS, Approach, Said
from bot.games.tails.pony import Pony, stand_in
from bot.games.tails.words import (
    ARMOUR_TERMS,
    DIE,
    HOOF,
    KNOWN_TALENTS,
    MANA,
    REROLL,
    STEP,
    UNTRAINED,
)
from bot.model.character import Character
from bot.model.refusal import Fix, Refusal
from bot.model.table import Table
from bot.model.text import bold, code
from bot.play.cast import CharacterNames, check_name, party
from bot.play.play import Play
from bot.words import Flag, Names, Reading, Term, Words, find_name, key_of, quote
from bot.words.doubts import as_note
from bot.words.layout import lay_out, longest_at
from bot.words.names import matching_names, near_miss

VS = Flag("vs", "versus")
_AND = Flag("and", "&", many=True)
_FOR = Flag("for")
_TALENT = Flag(*KNOWN_TALENTS)
_NUMBERED = re.compile(r"(.+) \d+")


@dataclass(frozen=True)
class Side:
    ponies: list[Pony]
    approach: Approach
    reading: Reading
    note: str

    def require_say(self, play: Play) -> None:
        """Only a pony's own player, or the GM, may give it other numbers than its sheet's."""
        changes = any(term in self.reading for term in (DIE, STEP, HOOF, REROLL, *ARMOUR_TERMS))
        changes |= self.approach.untrained and not self.approach.talents
        for pony in self.ponies:
            if MANA in self.reading or (changes and not pony.sheetless):
                play.require_control(pony)


def groups_of(ponies: Sequence[Pony]) -> dict[str, list[Pony]]:
    """Numbered NPCs under their plural: `changelings` is changeling 1, changeling 2 and so on."""
    groups: dict[str, list[Pony]] = {}
    for pony in ponies:
        if (numbered := _NUMBERED.fullmatch(pony.name)) and not pony.fainted:
            one = key_of(numbered[1])
            irregular = re.sub("fe?$", "ves", re.sub("y$", "ies", one))
            for name in {one, f"{one}s", f"{one}es", irregular}:
                groups.setdefault(name, []).append(pony)
    return groups


def _groups_at(table: Table) -> dict[str, list[Pony]]:
    awake = [
        each for each in party(table, Pony.game) if isinstance(each, Pony) and not each.fainted
    ]
    everypony = dict.fromkeys(("party", "the party", "everypony"), awake) if awake else {}
    return groups_of(table.all(Pony)) | everypony


class SideWords:
    """One side's words, read as far as they can be without the other's."""

    def __init__(self, play: Play, words: Words, *terms: Term[object], actor: bool) -> None:
        """The side of the `actor` is their own pony's, unless it names others."""
        self._everyone = {each.name: each for each in play.table.characters}
        self._groups = _groups_at(play.table)
        names = (
            CharacterNames(play.table, Pony.game, many=True),
            Names("group", self._groups, many=True),
        )
        layout = lay_out(words, names)
        hits = layout.hits + layout.stranded
        named = [each for hit in hits for each in _listed(hit.term.value(layout.of(hit)))]
        found: list[Character] = []
        if not actor and not named and (lead := _leading_name(play, words, terms)):
            words = words[len(lead) :]
            named = found = [self._foe(lead, has_dice=bool(_hits(words, (DIE, UNTRAINED))))]
        own = play.sheet_for(play.game) if play.game and actor else None
        sheets = [each for each in (*named, own) if isinstance(each, Pony)]
        self.said = Said(play, words, sheets, *terms, _AND, *names)
        reading = self.said.reading
        self.note = reading.note
        found += [each for term, value in reading.said if term in names for each in _listed(value)]
        if self._is_like_a_name(reading.unknown):
            found.append(self._find(reading.unknown, as_note(reading.unknown)))
            self.note = self.note.replace(reading.unknown.text, "", 1).strip()
        if actor and (play.named or not found):
            found.insert(0, play.actor(Pony) or stand_in(play.member.name, play.member.id))
        found = found or [stand_in("Opponent")]
        self.ponies = [_pony(each) for each in {each.id: each for each in found}.values()]

    def _is_like_a_name(self, words: Words) -> bool:
        known = [*self._everyone, *self._groups]
        return bool(matching_names(words.key, self._everyone) or near_miss(words.key, known))

    def _foe(self, name: Words, *, has_dice: bool) -> Character:
        """A character in short, or somebody with no sheet."""
        if not name.items[0].quoted and self._is_like_a_name(name):
            quoted = Fix(f"Somebody new: {name.text}", name.replaced(quote(name.text)))
            return self._find(name, *[quoted] * has_dice)
        if not has_dice:
            raise Refusal(
                f"There is no character called {code(name.text)} at this table. "
                "For somebody with no sheet, add their die."
            )
        check_name(name.text)
        return stand_in(name.text)

    def _find(self, name: Words, *fixes: Fix) -> Character:
        plural = near_miss(name.key, self._groups)
        if plural and not matching_names(name.key, self._everyone):
            cause = f"I don't know {code(name.text)}. Did you mean {code(plural)}?"
            raise Refusal(cause, fixes=[Fix(f"Yes, {plural}", name.replaced(plural)), *fixes])
        try:
            return find_name(name, self._everyone, "character")
        except Refusal as refusal:
            raise Refusal(refusal.cause, fixes=[*refusal.fixes, *fixes]) from None

    def side(self, table: Table, implied: Sequence[str]) -> Side:
        approach = self.said.approach([] if self.said.trait else implied)
        if objection := self.said.objection(approach, self.ponies):
            raise objection
        for pony in self.ponies:
            approach.pool(pony, table)
        return Side(self.ponies, approach, self.said.reading, self.note)


def _hits(words: Words, terms: Sequence[Term[object]]) -> list[int]:
    return [at for at in range(len(words)) if longest_at(words, at, terms)]


def _leading_name(play: Play, words: Words, terms: Sequence[Term[object]]) -> Words:
    """The words straight after `vs`, up to the first rule word."""
    if words and words.items[0].quoted:
        return words[:1]
    rule_words = (*DICE_TERMS, *terms, _TALENT, _FOR, *play.common_terms(play.game))
    quoted = [at for at, word in enumerate(words) if word.quoted]
    return words[: min([*_hits(words, rule_words), *quoted, len(words)])]


def _listed(value: object) -> list[Character]:
    return [value] if isinstance(value, Character) else [*value] if isinstance(value, list) else []


def _pony(character: Character) -> Pony:
    if not isinstance(character, Pony):
        raise Refusal(f"{bold(character.name)} plays another game.")
    return character


def read_sides(play: Play, *terms: Term[object], usual: str = "") -> tuple[Side, Side]:
    """Both sides use the same trait: the one named, or the `usual` one, or else the same talent."""
    parts = play.words.split(*VS.spellings)
    if len(parts) != 2 or not parts[1]:
        raise Refusal(f"That takes two sides, with {code('vs')} between them.")
    first = SideWords(play, parts[0], *terms, actor=True)
    second = SideWords(play, parts[1], *terms, actor=False)
    if twice := [one for one in first.ponies if any(one is other for other in second.ponies)]:
        raise Refusal(f"{bold(twice[0].name)} cannot be on both sides.")
    traits = {each.said.trait for each in (first, second) if each.said.trait}
    if len(traits) > 1:
        raise Refusal("Both sides of a challenge use the same trait.")
    shared = [*traits] or [usual] * bool(usual)

    def side(ours: SideWords, theirs: SideWords) -> Side:
        if usual or not ours.said.talents:
            return ours.side(play.table, shared or theirs.said.talents[:1])
        return ours.side(play.table, [])

    return side(first, second), side(second, first)
