"""Whose track a request means."""

from collections.abc import Iterable, Sequence
from functools import partial

from bot.model.card import Button, Card
from bot.model.character import Character
from bot.model.refusal import Fix, NotYours, Refusal
from bot.model.request import On
from bot.model.text import bold
from bot.model.track import Counter, SecretCounter, Track
from bot.play.cast import characters_of, party
from bot.play.offers import Offer, offer_card
from bot.play.play import Play
from bot.words import Flag, key_of, quote
from bot.words.names import CountableNames

Held = tuple[Character | None, Track]
"""A track, and its character unless it is the table's."""

STAMINA = "Stamina"
HEALTH = ("stamina", "hp", "hit points", "hitpoints", "health", "hit protection")
"""What `/stamina` changes, in the order that it looks for them."""
SECRET = Flag("secret", "secretly", "in secret", "gm only")
SHARED = Flag("shared", "for the table", "the table's")


def counters(play: Play) -> dict[str, Counter]:
    """By name: those on the table, and the games' own that nothing has touched yet."""
    theirs = (counter for game in play.games for counter in game.counters)
    unused = [counter for counter in theirs if not play.table.counter(counter.track.name)]
    return {counter.track.name: counter for counter in (*unused, *play.table.all(Counter))}


def secret_counters(play: Play) -> dict[str, SecretCounter]:
    """By name. For anyone but the GM there are none."""
    return {one.track.name: one for one in play.table.all(SecretCounter) if play.is_gm}


def counter_names(play: Play) -> tuple[list[str], CountableNames[str]]:
    """Those in use that the member may know of, and a term for every name that they go by."""
    seen = filter(play.sees, play.table.known)
    in_use = {track.name for character in seen for track in tracks_of(character)}
    in_use |= {*secret_counters(play), *(one.track.name for one in play.table.all(Counter))}
    aliases = [pair for game in play.games for pair in game.sheets.track_aliases.items()]
    aliases += ((name.removesuffix(" clock"), name) for name in sorted(in_use))
    aliases += ((name.replace("'s ", " "), name) for name in secret_counters(play))
    # Later ones win. Where no game has touched its Doom, `doom` is the table's doom clock.
    names = {name: name for name in counters(play)}
    names |= {alias: name for alias, name in aliases if name in in_use}
    names = {alias: name for alias, name in names.items() if alias not in in_use}
    names |= {name: name for name in sorted(in_use)}
    return sorted(in_use), CountableNames("counter", names)


def tracks_of(character: Character) -> list[Track]:
    return [*character.tracks, *character.counters]


def track_called(tracks: Sequence[Track], name: str) -> Track | None:
    """Where there is no Stamina, whatever stands in for it will do."""
    keys = HEALTH if name == STAMINA else [key_of(name)]
    return next((track for key in keys for track in tracks if key_of(track.name) == key), None)


def _held_by(name: str, characters: Iterable[Character]) -> list[Held]:
    return [(one, track) for one in characters if (track := track_called(tracks_of(one), name))]


def tables_own(play: Play, name: str) -> list[Held]:
    track = track_called([counter.track for counter in counters(play).values()], name)
    return [(None, track)] if track else []


def holders(play: Play, name: str, named: list[Character], *, everyone: bool) -> list[Held]:
    theirs = partial(_held_by, name)
    if chosen := {each.id: each for each in (*named, play.named) if each}.values():
        for character in (each for each in chosen if not theirs([each])):
            if character.hidden:
                play.require_control(character)
            cause = f"{bold(character.name)} has no {name}."
            raise Refusal(cause, buttons=_other_tracks(play, character, name))
        return theirs(chosen)
    own = characters_of(play.table, play.member.id)
    if everyone:
        held = theirs(each for game in play.games for each in party(play.table, game.key))
    else:
        held = theirs(own)[:1]
    if held := held or tables_own(play, name):
        return held
    cause = f"{'No player has a' if everyone else 'You have no'} character with {name} here."
    others = [each.name for each in play.table.characters if play.controls(each) and theirs([each])]
    if fixes := [Fix(each, f"{quote(each)} {play.words.typed}") for each in others[:10]]:
        raise Refusal(f"{cause} Whose is it?", fixes=fixes)
    if own and key_of(name) in map(key_of, own[0].vocabulary()):
        raise Refusal(
            f"{bold(own[0].name)} has {name}, but not as a counter. Edit changes it, on /sheet.",
            buttons=[Button("Open the sheet", "sheet")],
        )
    if own:
        raise Refusal(cause, buttons=_other_tracks(play, own[0], name))
    raise Refusal(cause, buttons=[Button("Make a character", "character new")])


def ask_its_player(play: Play, verb: str, refusal: NotYours) -> Card:
    words = f"{play.words.typed} {quote(play.narration) if play.narration else ''}".strip()
    offer = Offer(play.member.id, verb, words, refusal.character, play.consenting)
    return offer_card(play, offer)


def _other_tracks(play: Play, character: Character, lacking: str) -> list[Button]:
    """For somebody who reached for Stamina in a game that counts harm otherwise."""
    if lacking != STAMINA or not play.controls(character):
        return []
    on = On(character.id)
    tracks = [track for track in character.shown_tracks if track.maximum][:4]
    buttons = [Button(f"Change {track.name}…", "meters", track.name, on=on) for track in tracks]
    return buttons or [Button("New counter…", "counter new", on=on)]
