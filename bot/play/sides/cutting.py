"""Cutting a line into its sides, and a side into the words about each who is on it."""

import re
from dataclasses import dataclass, field
from typing import Generic

from bot.model.refusal import Fix, Refusal
from bot.model.text import code
from bot.play.addressing import without_possessives
from bot.play.excerpts import cut_before, following
from bot.play.play import Play
from bot.play.sides.cast import Cast
from bot.play.sides.entries import C, SideRules
from bot.play.sides.words import ATTACKS, ME, PARTY, WITH, Terms, cut_sides, leading_name
from bot.play.targets import AND
from bot.words import Flag, Term, Words, find_all, has_digit, is_chatter, scan, take_first
from bot.words.chatter import somebody_in
from bot.words.counts import leading_count
from bot.words.filler import is_filler
from bot.words.layout import longest_at
from bot.words.names import ARRIVES

_GOES_ON = re.compile(
    rf"(?:(?:s?he|it|they|each) (?:has|have|is|are)|s?he's|it's|its|{ARRIVES})(?: an?)?"
)
"""After a comma, these say more of the same foe."""
_FLEEING = re.compile(r"(?:flee|escape|run (?:away|from)) ")
_HELPING = frozenset(["help", "assist", "aid", "protect", "defend", "save", "cover"])
_AIMED_AT = ("at", "toward", "towards", "upon", "onto")


@dataclass
class Listed:
    """The words about one entry of a list."""

    name: Words
    rest: Words
    terms: set[Term[object]] = field(default_factory=set)

    def repeats(self, other: "Listed") -> bool:
        return any(not term.many for term in self.terms & other.terms)

    def take(self, more: "Listed") -> None:
        self.rest += more.rest
        self.terms |= more.terms


class Cutter(Generic[C]):
    def __init__(self, play: Play, rules: SideRules[C], cast: Cast[C]) -> None:
        self._play, self._rules, self._cast = play, rules, cast

    def cut(self, words: Words) -> list[Words]:
        parts, most = cut_sides(words), self._rules.most_sides
        if len(parts) == 1 and (told := self._sides_of_a_sentence(words)):
            return told
        if self._rules.several and len(parts) == 1:
            return [words[:0], words]
        if not self._rules.several:
            terms = self._cast.terms(words[:0], self._play.table.all(self._rules.kind), own=False)
            words = without_possessives(words, self._cast.characters, terms)
            parts = self._as_meant(cut_sides(words), terms)
        if len(parts) > most:
            raise Refusal(f"That can have at most {'two' if most == 2 else most} sides.")
        if len(parts) == 1 or not all(parts[1:]):
            named = find_all(words, *self._cast.names) if len(parts) == 1 else []
            npcs = not any(one.owner for name in named for one in self._cast.exactly(name))
            for_players = self._play.is_gm and npcs and not named[1:] and self._cast.party()
            vs = "party vs" if for_players and not self._play.sheet_of(self._rules.kind) else "vs"
            lead = f"{named[0].text} against" if named[1:] else "Against"
            raise Refusal(
                f"That takes two sides, with someone on each side of {code('vs')}.",
                fixes=[Fix(f"{lead} {name.text}", name.prefixed(vs)) for name in named[-1:]],
            )
        return parts

    def _sides_of_a_sentence(self, words: Words) -> list[Words]:
        """Of `Zagor fights a troll` and `an ogre attacks the party`, given the foe's numbers."""
        verb = next((said for said in find_all(words, ATTACKS) if said.text.islower()), None)
        heroes = (self._cast.characters, PARTY, ME)
        aimed = (cut_before(words, said)[0][-1:] for said in find_all(words, *heroes))
        verb = verb or next((said for said in aimed if said.typed in _AIMED_AT), None)
        if not verb and (told := self._sides_of_a_deed(words)):
            return told
        if not (verb and find_all(words, *self._rules.numbers)):
            return []
        before, after = cut_before(words, verb)
        after = after[len(verb) :]
        ours = words.without(words.without(*find_all(before, *heroes)))
        # Alone at the start the verb may be part of a name, as in `attack dog`.
        counted = after[:1].key in ("a", "an", "the") or leading_count(after)[0]
        if before.key in ("a", "an", "the"):
            return []
        if after and (before or counted) and is_chatter(before.without(ours), WITH.spellings):
            named = self._rules.several or leading_name(
                after, self._cast.terms(after[:0], [], own=False)
            )
            ours = ours[:0] if ours.key == "i" else ours
            foe, _ = take_first(after, self._cast.characters)
            if foe and not self._rules.several:
                return _with_means_first(ours, after, foe)
            return [ours, after] if named else []
        attacked, rest = take_first(after, *heroes)
        return [attacked, before + rest] if before and attacked and self._rules.several else []

    def _sides_of_a_deed(self, words: Words) -> list[Words]:
        """`Zagor draws his sword on the rat` names the foe as `I draw` would."""
        hero, rest = take_first(words, self._cast.characters)
        if not (self._rules.several and hero and re.fullmatch("[a-z]+s", rest[:1].typed)):
            return []
        told = somebody_in(scan(f"I {rest.split(',')[0].typed}"))
        foe = find_all(rest, Flag(told.key)) if told.keys[0] != "i" else []
        has_numbers = find_all(rest, *self._rules.numbers)
        return [hero, cut_before(rest, foe[0])[1]] if foe and has_numbers else []

    def _as_meant(self, parts: list[Words], terms: Terms) -> list[Words]:
        """The sides of `Wolf attacks Rarity`, `Rarity body` and `Rarity mind vs mind`."""
        play, first, last = self._play, parts[0], parts[-1]
        named = find_all(first, *self._cast.names, PARTY)
        if len(parts) == 1 and len(named) == 2:
            verbs = find_all(first, ATTACKS)
            at = first.items.index(verbs[0].items[0]) if verbs else 0
            if named[0].items[0] in first[:at].items and named[1].items[0] in first[at:].items:
                return _with_means_first(first[:at], first[at + len(verbs[0]) :], named[1])
        own = play.sheet_of(self._rules.kind)
        if play.is_gm and not own and len(parts) == 1 and (verbs := find_all(first, ATTACKS)):
            # Whoever attacks them is somebody, even if the name is not known.
            attacker, rest = cut_before(first, verbs[0])
            if named and not is_filler(attacker) and named[-1].items[0] in rest.items:
                return [attacker, rest[len(verbs[0]) :]]
        others = self._cast.exactly(named[0]) if len(named) == 1 else []
        is_a_friend = others and others[0].owner and not _HELPING.isdisjoint(first.keys)
        is_peaceful = is_a_friend or _FLEEING.match(first.key)
        if not (own and others) or own in others or (is_peaceful and len(parts) == 1):
            return parts
        # Numbers could be either side's.
        if any(find_all(part.without(*named), *self._rules.numbers) for part in parts):
            return parts
        if len(parts) == 1:
            return [first.without(*named, *find_all(first[:1], ATTACKS)), named[0]]
        nobody = (
            last and longest_at(last, 0, terms) and not find_all(last, *self._cast.names, PARTY)
        )
        theirs = len(parts) == 2 and nobody and not any(map(play.controls, others))
        return [last, first] if theirs else parts

    def cut_note(self, words: Words) -> tuple[Words, str]:
        """A list's note comes last: after `for` or `#`, or in quotes if it follows a name."""
        if "for" in words.keys[1:]:
            at = words.keys.index("for", 1)
            if not any(map(has_digit, find_all(words[at:], *self._rules.numbers))):
                return words[:at], words[at + 1 :].text
        if words[-1:].quoted and not self._cast.exactly(words[-1:]):
            before = self.listed_in(cut_sides(words[:-1])[-1], own=False)
            if before and before[-1].name:
                return words[:-1], words[-1:].text
        return words, ""

    def listed_in(self, side: Words, *, own: bool) -> list[Listed]:
        """A name starts another entry, and so does a number given again after a comma."""
        terms = (*self._cast.terms(side[:0], [], own=own), *self._play.common_terms(None))
        listed: list[Listed] = []
        for part in side.split(",", *AND.spellings):
            entries = self._entries_in(part, terms)
            if listed and entries and _GOES_ON.fullmatch(entries[0].name.key):
                entries[0].name = part[:0]
            if listed and entries and not entries[0].name and not listed[-1].repeats(entries[0]):
                listed[-1].take(entries.pop(0))
            listed += entries
        return listed

    def _entries_in(self, words: Words, terms: Terms) -> list[Listed]:
        entries: list[Listed] = []
        at, naming = 0, False
        while at < len(words):
            hit = longest_at(words, at, (*terms, WITH, self._cast.characters))
            said = words[at : hit.end if hit else at + 1]
            at += len(said)
            if hit and hit.term is WITH:
                continue
            is_name = not hit or hit.term is self._cast.characters
            goes_on = naming and not (hit or said.quoted)
            if not entries or (is_name and entries[-1].name and not goes_on):
                entries.append(Listed(words[:0], words[:0]))
            if is_name:
                entries[-1].name += said
            elif hit:
                entries[-1].take(Listed(words[:0], said, {hit.term}))
            naming = is_name and not said.quoted
        return entries


def _with_means_first(ours: Words, theirs: Words, attacked: Words) -> list[Words]:
    """In `Wolf attacks Rarity with bite`, the bite is the wolf's."""
    means = following(theirs, attacked)
    return [ours + means, theirs.without(means)] if means[:1].key == "with" else [ours, theirs]
