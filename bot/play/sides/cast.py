"""Whom a name on a side means: one character, numbered NPCs together, or the party."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Generic

from bot.model.character import Character
from bot.model.library import KeptNpc
from bot.model.refusal import Fix, Refusal
from bot.model.text import bold, code, listing
from bot.play.cast import COPIES, FamiliarNames, Packs, find_character, of_kind, party_of
from bot.play.library import library_of
from bot.play.play import Play
from bot.play.sides.entries import C, SideRules
from bot.play.sides.words import PARTY, Terms
from bot.play.targets import OWN_WORDS
from bot.words import Filler, Names, Words, as_note, names_with, quote
from bot.words.doubts import refuse_typo
from bot.words.names import matching_names, near_miss, packs, singular

_EACH = Filler("each apiece")


class Cast(Generic[C]):
    """The names that a request's sides may use, and the characters whom each means."""

    def __init__(
        self, play: Play, rules: SideRules[C], brought: dict[str, list[Character]]
    ) -> None:
        self._play, self._rules = play, rules
        self.characters = FamiliarNames(play.table, rules.kind.game, many=True)
        known = play.table.all(rules.kind, lambda one: one.id not in play.table.unnamed)
        able = [*filter(rules.able, known)]
        alike = packs((one.name, one) for one in able)
        counted = {f"{len(pack)} {name}": pack for name, pack in alike.items()}
        self._packs = Packs(play.table, able, many=True)
        self._brought = Names[Sequence[Character]]("NPCs", {**counted, **brought}, many=True)
        self.names = (self.characters, self._packs, self._brought)

    def terms(self, words: Words, sheets: Sequence[C], *, own: bool) -> Terms:
        return (*self._rules.terms(self._play, words, sheets, own), COPIES, _EACH)

    def exactly(self, name: Words) -> list[Character]:
        if self._brought.span(name, 0) == len(name):
            return [*self._brought.value(name)]
        if self.characters.span(name, 0) == len(name):
            return [self.characters.value(name)]
        return self._packs.value(name) if self._packs.span(name, 0) == len(name) else []

    def party(self) -> list[C]:
        kind = self._rules.kind
        everyone = party_of(self._play.table, kind)
        return list(filter(self._rules.able, everyone))

    def is_like_a_name(self, words: Words) -> bool:
        names = self.characters.spellings
        known = (*names, *self._packs.spellings)
        return bool(matching_names(words.key, names) or near_miss(words.key, known))

    def find(self, name: Words, *fixes: Fix, own: bool) -> list[C]:
        """Those whom the words name. Any question about them offers the `fixes` too."""
        play, kind = self._play, self._rules.kind
        if found := self.exactly(name) or (
            name.keys[0] == "the" and name[1:] and self.exactly(name[1:])
        ):
            return [of_kind(character, kind) for character in found]
        if name.key in OWN_WORDS:
            return [play.need_actor(kind)]
        if name.key in PARTY.spellings:
            if able := self.party():
                return able
            raise Refusal("No player here has a character who can take part.")
        if not self.is_like_a_name(name):
            raise self._unknown(name, fixes, own=own)
        pack = near_miss(name.key, self._packs.spellings)
        if pack and not matching_names(name.key, self.characters.spellings):
            cause = f"I don't know {code(name.text)}. Did you mean {code(pack)}?"
            raise Refusal(cause, fixes=[Fix(f"Yes, {pack}", name.replaced(pack)), *fixes])
        try:
            return [of_kind(find_character(play.table, name, kind.game), kind)]
        except Refusal as refusal:
            plurals = [pack] if pack else matching_names(name.key, self._packs.spellings)[:1]
            every = [Fix("All of them", name.replaced(plural)) for plural in plurals]
            raise Refusal(refusal.cause, fixes=[*refusal.fixes, *every, *fixes]) from None

    def doubt_stranger(self, name: Words) -> None:
        """Numbers may be for a character too, so a name that is nearly one's is asked about."""
        if not name.quoted and self.is_like_a_name(name):
            new = Fix(f"Somebody new: {name.text}", name.replaced(quote(name.text)))
            meant = self.find(name, new, own=False)[0].name
            fixes = [Fix(meant, name.replaced(quote(meant))), new]
            raise Refusal(f"Is {code(name.text)} {bold(meant)}, or somebody new?", fixes=fixes)

    def _unknown(self, name: Words, fixes: Sequence[Fix], *, own: bool) -> Refusal:
        if not name.text.istitle():
            refuse_typo(name, self.terms(name[:0], [], own=own), expected=False)
        partly = names_with(name.key.removeprefix("the "), self.characters.spellings)
        if self._play.is_gm:
            game = self._rules.kind.game
            kept = library_of(self._play).all(KeptNpc, lambda one: one.game == game)
            near = near_miss(singular(name[-1:].key), (one.name for one in kept))
            if near:
                fixes = [Fix(near, name[-1:].replaced(quote(near))), *fixes]
        if self._rules.several and name[:1] != self._play.words[:1]:
            fixes = [replace(as_note(name), words=f"{name.replaced('')} # {name.text}")]
        unknown = f"There is no character called {code(name.text)} at this table."
        asked = f"Did you mean {listing(map(bold, partly[:5]), 'or')}?" if partly else unknown
        return Refusal(
            f"{asked} Somebody with no sheet needs {self._rules.needs}.",
            fixes=[*(Fix(whole, name.replaced(quote(whole))) for whole in partly[:5]), *fixes],
        )
