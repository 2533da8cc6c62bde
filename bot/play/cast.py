"""The characters at a table: whose they are, and which one a name means."""

import re
from collections.abc import Iterable, Sequence
from typing import TypeVar, cast

from bot.model import limits
from bot.model.character import Character
from bot.model.refusal import Refusal
from bot.model.seats import Player
from bot.model.table import Table
from bot.model.text import bold, mention
from bot.model.track import MOST_OWN, SecretCounter, StartingCounter, StartingSecret
from bot.words import (
    Names,
    Pattern,
    Term,
    Words,
    find_name,
    key_of,
    names_with,
    scan,
    within,
)
from bot.words.filler import is_filler
from bot.words.names import MENTION, matching_names, numbered_apart, packs, plural

C = TypeVar("C", bound=Character)


def check_copies(number: int) -> int:
    return within("the number of copies", range(1, 31), number)


COPIES = Pattern(
    "number of copies",
    r"x ?(\d+)|(\d+) ?x",
    lambda after, before: check_copies(int(after or before)),
)


def characters_of(table: Table, member_id: int) -> list[Character]:
    """A member's characters: the active one, then the others as last used."""
    player = table.get(Player, f"player{member_id}")
    order = {character_id: at for at, character_id in enumerate(player.recent if player else ())}
    owned = table.all(Character, lambda character: character.owner == member_id)
    return sorted(owned, key=lambda character: order.get(character.id, len(order)))


def active_character(table: Table, member_id: int, game: str | None = None) -> Character | None:
    owned = characters_of(table, member_id)
    return next((character for character in owned if game in (None, character.game)), None)


def npcs_at(table: Table) -> list[Character]:
    return table.all(Character, lambda character: character.owner is None)


def party(table: Table, game: str | None = None) -> list[Character]:
    """Each player's active character."""
    owners = dict.fromkeys(filter(None, table.survey(Character, lambda one: one.owner)))
    return [active for owner in owners if (active := active_character(table, owner, game))]


def party_of(table: Table, kind: type[C]) -> list[C]:
    """The same, in the game that this kind of character belongs to."""
    return [of_kind(character, kind) for character in party(table, kind.game)]


def open_sheets(characters: Iterable[C]) -> list[C]:
    """Those whose numbers anyone may know, and who can therefore be picked out by them."""
    return [character for character in characters if not character.hidden]


def make_active(table: Table, member_id: int, character: Character) -> None:
    others = [other.id for other in characters_of(table, member_id) if other is not character]
    table.add(Player(id=f"player{member_id}", owner=member_id, recent=[character.id, *others]))


def welcome(table: Table, character: Character) -> None:
    """Give a player's new character the counters that were made for everyone."""
    has = {key_of(track.name) for track in (*character.tracks, *character.counters)}
    tracks = table.survey(StartingCounter, lambda one: one.track.model_copy())
    lacking = [track for track in tracks if key_of(track.name) not in has]
    character.counters += lacking[: max(MOST_OWN - len(character.counters), 0)]
    for start in table.all(StartingSecret):
        secret = SecretCounter.about(character.name, start.track)
        kept = table.survey(SecretCounter, lambda one: key_of(one.track.name))
        if key_of(secret.track.name) not in kept and len(kept) < limits.TRACKS:
            table.add(secret)


def check_name(name: str) -> None:
    if not key_of(name) or MENTION.search(name):
        raise Refusal("A character needs a name, and it comes first.")
    if len(name) > limits.NAME_LENGTH:
        raise Refusal(f"A name can be at most {limits.NAME_LENGTH} characters long.")


def give_name(table: Table, character: Character, name: str) -> None:
    check_name(name)
    for other in table.all(Character, lambda other: key_of(other.name) == key_of(name)):
        if other.id in table.unnamed and other.unmet:
            # A refusal would tell the player that there is such an NPC.
            taken = table.survey(Character, lambda one: one.name)
            (other.name,) = numbered_apart([name[: limits.NAME_LENGTH - 4]], [name, *taken])
        elif other is not character:
            raise Refusal(f"This table already has someone called {bold(other.name)}.")
    character.name = name


def add_character(table: Table, character: Character) -> None:
    give_name(table, character, character.name)
    if len(ids_by_name(table)) + len(table.unnamed) >= limits.CHARACTERS:
        raise Refusal(f"A table holds at most {limits.CHARACTERS} characters. Delete one first.")
    table.add(character)


def find_character(table: Table, words: Words, game: str | None = None) -> Character:
    """The character that all of `words` name: in full, by a prefix, or by its player's mention."""
    if mentioned := MENTION.fullmatch(words.key):
        if character := active_character(table, int(mentioned[1]), game):
            return character
        raise Refusal(f"{mention(int(mentioned[1]))} has no character for that at this table.")
    found = table.get(Character, find_name(words, ids_by_name(table), "character"))
    assert found
    return found


def ids_by_name(table: Table) -> dict[str, str]:
    pairs = table.survey(Character, lambda character: (character.name, character.id))
    return {name: id_ for name, id_ in pairs if id_ not in table.unnamed}


def of_kind(character: Character, kind: type[C]) -> C:
    """A name can mean anyone at the table, whichever game they play."""
    if not isinstance(character, kind):
        raise Refusal(f"{bold(character.name)} plays another game.")
    return character


class CharacterNames(Names[Character]):
    """Any character's whole name, or a player's mention."""

    def __init__(self, table: Table, game: str | None = None, **options: bool) -> None:
        # `value` finds the character, so that the others need not be read.
        names = cast("dict[str, Character]", ids_by_name(table))
        super().__init__("character", names, **options)
        self._table = table
        self._game = game

    def span(self, words: Words, at: int) -> int:
        return 1 if MENTION.fullmatch(words.keys[at]) else super().span(words, at)

    def value(self, words: Words) -> Character:
        return find_character(self._table, words, self._game)


def familiar(table: Table, word: Words) -> Character | None:
    """The player's character whose name alone has that word: `Star`, or `Turnip` of Big Turnip."""
    if len(word) != 1 or word.quoted or is_filler(word) or not word.key.isalpha():
        return None
    found = names_with(word.key, ids := ids_by_name(table))
    character = table.get(Character, ids[found[0]]) if len(found) == 1 else None
    return character if character and character.owner else None


class FamiliarNames(CharacterNames):
    """Also one word of a player's character's name, with its capital or in a list."""

    def span(self, words: Words, at: int) -> int:
        if whole := super().span(words, at):
            return whole
        word, around = words[at : at + 1], (words[:at][-1:], words[at + 1 : at + 2])
        # `Star Swirl` is somebody else. A line's first word has a capital in any case.
        runs_on = (at > 1 and around[0].text.istitle() and not words.breaks_at(at)) or (
            around[1].text.istitle() and not words.breaks_at(at + 1)
        )
        beside = {one.key if one.key.isalpha() else "" for one in around}
        is_listed = "and" in beside and beside <= {"and", ""}
        stands_out = (word.text.istitle() and not runs_on) or is_listed
        return int(bool(stands_out and familiar(self._table, word)))

    def value(self, words: Words) -> Character:
        return familiar(self._table, words) or super().value(words)


_EACH = ("each", "every")


class Packs(Names[list[Character]]):
    """Numbered NPCs together: `changelings` is changeling 1, changeling 2 and the rest."""

    def __init__(
        self, table: Table, among: Iterable[Character] | None = None, **options: bool
    ) -> None:
        names = ids_by_name(table)
        npcs = set(table.survey(Character, lambda one: one.owner is None and one.id))
        if among is not None:
            npcs &= {one.id for one in among}
        found = packs((name, id_) for name, id_ in names.items() if id_ in npcs)
        for name in names:
            found.pop(key_of(name), None)
        # `value` finds the characters, so that the others need not be read.
        super().__init__("NPCs", cast("dict[str, list[Character]]", found), **options)
        self._table = table

    def span(self, words: Words, at: int) -> int:
        return super().span(words, at) or 2 * bool(self._each_of(words[at : at + 2]))

    def _each_of(self, words: Words) -> Words:
        """`wolves`, of `each wolf`."""
        pack = scan(plural(words.keys[1])) if words[1:] and words.keys[0] in _EACH else words[:0]
        return pack if pack and super().span(pack, 0) else words[:0]

    def value(self, words: Words) -> list[Character]:
        ids = cast("list[str]", super().value(self._each_of(words) or words))
        return [one for id_ in ids if (one := self._table.get(Character, id_))]


class Introduced(Term[Character]):
    """A keyword and a name, as in `as Rarity`. After the keyword, a prefix will do."""

    def __init__(self, table: Table, *keywords: str, game: str | None = None) -> None:
        super().__init__("character", keywords)
        self._table = table
        self._game = game

    def span(self, words: Words, at: int) -> int:
        if words.keys[at] not in self.spellings or at + 1 == len(words):
            return 0
        whole = CharacterNames(self._table).span(words, at + 1)
        if whole and self._looks_on(words, at + 1 + whole):
            return 0
        ends = range(at + 2, len(words) + 1)
        prefix = sum(bool(self.candidates(words[at + 1 : end])) for end in ends[:4])
        # In `as a file` the word introduces nobody.
        is_prose = not (whole or prefix) and is_filler(words[at + 1 : at + 2])
        return 0 if is_prose else 1 + (whole or prefix or 1)

    def _looks_on(self, words: Words, after: int) -> bool:
        """In `Ash wrestles as Birch looks on`, the line has said already who acts."""
        is_verb = re.fullmatch("[a-z]+s", words[after:][:1].typed)
        return bool(is_verb and CharacterNames(self._table).span(words, 0))

    def names_someone(self, said: Words) -> bool:
        return bool(MENTION.fullmatch(said[1:].key) or self.candidates(said[1:]))

    def candidates(self, name: Words) -> Sequence[str]:
        return matching_names(name.key, ids_by_name(self._table))

    def value(self, words: Words) -> Character:
        return find_character(self._table, words[1:], self._game)
