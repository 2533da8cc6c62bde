"""Whose track a request means."""

from collections.abc import Iterable
from itertools import chain

from bot.actions.counters import counters
from bot.model.character import Character
from bot.model.refusal import Fix, Refusal
from bot.model.text import bold
from bot.model.track import Track
from bot.play.cast import CharacterNames, Packs, characters_of, find_character, party
from bot.play.play import Play
from bot.play.sheets import means_own
from bot.words import Flag, Reading, key_of, quote
from bot.words.doubts import as_note
from bot.words.names import matching_names, near_miss

ALL = Flag("all", "everyone", "everypony", everyday=True)

Held = tuple[Character | None, Track]
"""A track, and its character unless it is the table's."""


class Whom:
    """The characters that a request names, and the note that is left."""

    def __init__(self, play: Play) -> None:
        self._play = play
        self._names = CharacterNames(play.table, many=True)
        self._packs = Packs(play.table, many=True)
        self.terms = (ALL, self._names, self._packs)

    def named(self, reading: Reading, *, takes_note: bool) -> tuple[list[Character], str]:
        """A shortened or mistyped name must not pass for a note, and change somebody else."""
        named = [*reading.all(self._names), *chain(*reading.all(self._packs))]
        left = reading.unknown or reading.layout.words[reading.layout.aside + 1 :]
        if left.keys == ("and",):
            return named, ""
        alone = len(reading.unknown) == 1 and not named and ALL not in reading
        # Where nobody else is named, `Spike` is likelier a name, and `poison` a note.
        like_a_name = alone and (left.text.istitle() or (left.key.isalpha() and not takes_note))
        names = self._names.spellings
        close = matching_names(left.key, names) or near_miss(left.key, names)
        if means_own(self._play, left):
            character = self._play.need_actor(Character)
        elif like_a_name or close:
            try:
                character = find_character(self._play.table, left)
            except Refusal as refusal:
                raise Refusal(refusal.cause, fixes=[*refusal.fixes, as_note(left)]) from None
        else:
            return named, reading.note
        return [*named, character], reading.note.replace(left.text, "").strip()


def holders(play: Play, name: str, named: list[Character], *, everyone: bool) -> list[Held]:
    def theirs(characters: Iterable[Character]) -> list[Held]:
        tracks = ((each, track) for each in characters for track in each.tracks)
        return [(each, track) for each, track in tracks if key_of(track.name) == key_of(name)]

    if chosen := {each.id: each for each in (*named, play.named) if each}.values():
        for character in (each for each in chosen if not theirs([each])):
            if character.hidden:
                play.require_control(character)
            raise Refusal(f"{bold(character.name)} has no {name}.")
        return theirs(chosen)
    if everyone:
        held = theirs(each for game in play.games for each in party(play.table, game.key))
    else:
        held = theirs(characters_of(play.table, play.member.id))[:1]
    if held:
        return held
    if counter := counters(play).get(name):
        return [(None, counter.track)]
    cause = f"{'No player has a' if everyone else 'You have no'} character with {name} here."
    others = [each.name for each in play.table.characters if play.controls(each) and theirs([each])]
    if fixes := [Fix(each, f"{quote(each)} {play.words.typed}") for each in others[:10]]:
        raise Refusal(f"{cause} Whose is it?", fixes=fixes)
    raise Refusal(cause, examples=[play.likeliest_game.character_example])
