"""Whose track a request means."""

from bot.actions.counters import counters
from bot.model.character import Character
from bot.model.refusal import Refusal
from bot.model.text import bold
from bot.model.track import Track
from bot.play.cast import CharacterNames, characters_of, find_character, party
from bot.play.play import Play
from bot.words import Flag, Reading, key_of
from bot.words.doubts import as_note
from bot.words.names import matching_names, near_miss

ALL = Flag("all", "everyone", "everypony", everyday=True)

Held = tuple[Character | None, Track]
"""A track, and its character unless it is the table's."""


def named_and_note(
    play: Play, reading: Reading, names: CharacterNames
) -> tuple[list[Character], str]:
    """A shortened or mistyped name must not pass for a note, and change somebody else."""
    named, left = reading.all(names), reading.unknown
    if left.keys == ("and",):
        return named, ""
    # Where nobody else is named, one word on its own is likelier a name than a note.
    alone = len(left) == 1 and not named and ALL not in reading
    left = left or reading.layout.words[reading.layout.aside + 1 :]
    if not (
        alone or matching_names(left.key, names.spellings) or near_miss(left.key, names.spellings)
    ):
        return named, reading.note
    try:
        return [*named, find_character(play.table, left)], reading.note.replace(
            left.text, ""
        ).strip()
    except Refusal as refusal:
        raise Refusal(refusal.cause, fixes=[*refusal.fixes, as_note(left)]) from None


def holders(play: Play, name: str, named: list[Character], *, everyone: bool) -> list[Held]:
    def theirs(character: Character) -> list[Held]:
        return [(character, each) for each in character.tracks if key_of(each.name) == key_of(name)]

    if chosen := {each.id: each for each in (*named, play.named) if each}:
        for character in chosen.values():
            if not theirs(character):
                raise Refusal(f"{bold(character.name)} has no {name}.")
        return [held for character in chosen.values() for held in theirs(character)]
    if everyone:
        candidates = [each for game in play.games for each in party(play.table, game.key)]
    else:
        candidates = characters_of(play.table, play.member.id)
    if held := [each for character in candidates for each in theirs(character)]:
        return held if everyone else held[:1]
    if counter := counters(play).get(name):
        return [(None, counter.track)]
    raise Refusal(
        f"{'Nobody has a' if everyone else 'You have no'} character with {name} at this table.",
        examples=[f"/character new {play.games[0].sheets.example}", *play.examples],
    )
