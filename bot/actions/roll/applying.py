"""The button that applies a roll whose note says whom it heals or harms."""

import re

from bot.actions.tracks.cards import first_hurt
from bot.model.card import Button
from bot.model.character import Character
from bot.play.cast import CharacterNames, familiar
from bot.play.play import Play
from bot.play.tracks import track_button
from bot.words import Words, find_all, in_short, quote, scan

_HEALS = re.compile(r"\b(?:heal(?:s|ing)?|cures?|second wind)\b")
_HARMS = re.compile(r"\b(?:damage|dmg) (?:to|on) ")
_AIMED = re.compile(r"\bat |\b(?:claw|bite|hit|attack|slash|stab|slam)s? on ")


def applying_buttons(play: Play, note: str, total: int) -> list[Button]:
    """For those whom the note names. Healing that names nobody is the roller's own."""
    words = scan(note)
    heals, harms = _HEALS.search(words.key), _HARMS.search(words.key)
    harms = harms or (None if heals else _AIMED.search(words.key))
    if total <= 0 or bool(heals) == bool(harms):
        return []
    whom = _named(play, scan(words.key[harms.end() :]) if harms else words)
    whom = whom or [*filter(None, [play.actor(Character) if heals else None])]
    tracks = {track.name: track for one in whom if (track := first_hurt(one))}
    if len(tracks) != 1 or any(one.hidden for one in whom) or (heals and whom[1:]):
        return []
    ((name, track),) = tracks.items()
    amount = f"{'+' if bool(heals) != track.rises else '-'}{total}"
    label = f"{in_short(one.name for one in whom)} · {name} {amount.replace('-', '−')}"
    label = f"GM: {label}" if not (play.is_gm or all(one.owner for one in whom)) else label
    if not whom[1:]:
        return [track_button(label, whom[0], (name, amount))]
    names = " and ".join(quote(one.name) for one in whom)
    return [Button(label, "track", f"{names} {quote(name)} {amount}", once=True)]


def _named(play: Play, words: Words) -> list[Character]:
    names = CharacterNames(play.table, many=True)
    by_first_name = (familiar(play.table, words[at : at + 1]) for at in range(len(words)))
    found = [*map(names.value, find_all(words, names)), *filter(None, by_first_name)]
    return [*{one.id: one for one in found}.values()]
