"""Saying who acts without `as`: by a name that leads the line, or one that follows `for`."""

from collections.abc import Sequence
from dataclasses import replace

from bot.model.card import Button
from bot.model.character import Character
from bot.model.refusal import Fix, Question
from bot.model.table import Table
from bot.model.text import bold
from bot.play.cast import CharacterNames, Packs, active_character, familiar, ids_by_name
from bot.play.dice import SECRECY
from bot.play.play import Play
from bot.words import Choice, Reading, Term, Words, as_note, key_of, quote, scan, take_first
from bot.words.filler import is_filler
from bot.words.layout import find_all, lay_out, longest_at

Terms = Sequence[Term[object]]

_HANDING_OVER = ("have", "let", "make", "want")


class For(Term[None]):
    """The `for` of `body dc4 for Rarity`, which says who is meant where it would start a note."""

    def __init__(self, *names: Term[object], then: Terms = ()) -> None:
        super().__init__("for", many=True)
        self._names, self._then = names, then

    def span(self, words: Words, at: int) -> int:
        named = words.keys[at] == "for" and at + 1 < len(words)
        hit = longest_at(words, at + 1, self._names) if named else None
        if not hit:
            return 0
        goes_on = words.keys[hit.end : hit.end + 1] == ("and",)
        return int(
            words.breaks_at(hit.end) or goes_on or bool(longest_at(words, hit.end, self._then))
        )

    def value(self, words: Words) -> None:
        return None


def without_possessives(words: Words, names: Term[object], terms: Terms) -> Words:
    """`Rarity's mind` as `Rarity mind`. In `Rarity's hat` the name stays part of a note."""
    for at, word in enumerate(words.items[:-1]):
        if word.key.endswith("'s") and longest_at(words, at + 1, terms):
            bare = (*words.items[:at], replace(word, key=word.key[:-2]), *words.items[at + 1 :])
            tried = Words(words.line, bare)
            if any(start + names.span(tried, start) == at + 1 for start in range(at + 1)):
                words = tried
    return words


def with_whole_name(
    words: Words, table: Table, *then: Term[object], or_last: bool = False
) -> Words:
    """`Ada takes 3` with Ada Marsh for its first word, where one of these terms follows it."""
    if not (words[1:] and longest_at(words, 1, then)) or CharacterNames(table).span(words, 0):
        return words
    parts = {name: key_of(name).split() for name in ids_by_name(table)}
    meant = [
        name for name, keys in parts.items() if words.keys[0] in keys[:1] + keys[-1:] * or_last
    ]
    return scan(words[:1].replaced(quote(meant[0]))) if len(meant) == 1 else words


def with_first_names(seen: Reading, table: Table) -> Words:
    """The line with Finn Oakley for the `finn` that starts it. Elsewhere that is asked about."""
    note = seen.unknown
    if not (friend := familiar(table, note)):
        return seen.words
    named = note.replaced(quote(friend.name))
    if note != seen.words[:1]:
        as_a_note = Fix(
            f"“{note.text}” is a note", f"{note.replaced('')} # {note.text}", is_note=True
        )
        raise Question(f"Is that for {bold(friend.name)}?", fixes=[Fix("Yes", named), as_a_note])
    return scan(named)


def from_the_actor(words: Words, names: Term[object]) -> Words:
    """`Kit lead`, of `let Kit lead` and `I want Kit lead`."""
    for at in range(1, len(words)):
        if words.keys[at - 1] in _HANDING_OVER and names.span(words, at):
            return words[at:] if is_filler(words[:at]) else words
    return words


def name_the_roller(play: Play, terms: Terms) -> None:
    """Read `Rarity body dc4` as `as Rarity`, and `for Rarity` too from one who has no sheet."""
    if play.named or not play.words or play.request.on:
        return
    names = CharacterNames(play.table)
    if play.is_gm:
        _doubt_pack(play, terms)
    if not (find_all(play.words, names) or any(key.endswith("'s") for key in play.words.keys)):
        return
    sheets = play.view.known
    on_sheets = Choice("sheet", {word: word for sheet in sheets for word in sheet.vocabulary()})
    terms = [on_sheets, *(term for term in terms if not term.fallback), *play.common_terms(None)]
    words = from_the_actor(without_possessives(play.words, names, terms), names)
    first = longest_at(words, 0, (*terms, names))
    if first and first.term is names:
        layout = lay_out(words[first.end :], terms)
        character = names.value(words[: first.end])
        # The number of `Wolf 2 bite +4` would otherwise be read as one to roll with.
        is_numbered = words[: first.end][-1:].key.isdecimal() and _stands_in(play, character)
        follows = layout.hits and not any(0 in run for run in layout.unmarked)
        if follows or (is_numbered and (layout.hits or layout.stranded)):
            play.named, play.words = character, layout.words
        elif _stands_in(play, character) and layout.words[:1].key.endswith("s"):
            # `Wolf leaps the creek` is the roller and the note.
            play.named = character
        return
    for at in (at for at in range(len(words)) if For(names, then=terms).span(words, at)):
        said = words[at : at + 1 + names.span(words, at + 1)]
        character = names.value(said[1:])
        if _stands_in(play, character):
            play.named, play.words = character, words.without(said)
        return


def _doubt_pack(play: Play, terms: Terms) -> None:
    """`goblins dex save` is a roll for each. With a bonus of its own, it is one for them all."""
    packs = Packs(play.table)
    said, rest = take_first(play.words, packs)
    if not (said and rest and longest_at(rest, 0, terms)) or find_all(rest, SECRECY) or said.quoted:
        return
    if any(one.hidden for one in packs.value(said)):
        fixes = [Fix("Roll in secret", said.replaced(f"secret {quote(said.text)}")), as_note(said)]
        raise Question("They are hidden, and a note is not. Who sees the roll?", fixes=fixes)
    if not any(key[0] in "+-" for key in rest.keys):
        call = Button("Call for their rolls", "call", play.words.typed, once=True)
        raise Question("A test is one character's.", fixes=[as_note(said)], buttons=[call])


def _stands_in(play: Play, character: Character) -> bool:
    """Whether the member may act for them, and has no character of their own in that game."""
    has_own = active_character(play.table, play.member.id, character.game)
    return play.controls(character) and not has_own
