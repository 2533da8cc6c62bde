"""The button that applies a roll whose note says whom it heals."""

import re

from bot.model.card import Button
from bot.model.character import Character
from bot.model.request import On
from bot.play.cast import CharacterNames, familiar
from bot.play.play import Play
from bot.words import find_all, quote, scan

_HEALS = re.compile(r"\b(?:heal(?:s|ing)?|cures?|second wind)\b")


def healing_buttons(play: Play, note: str, total: int) -> list[Button]:
    """For the one character that the note names or, if it names none, the roller's own."""
    words, names = scan(note), CharacterNames(play.table, many=True)
    if total <= 0 or not _HEALS.search(words.key):
        return []
    named = [*map(names.value, find_all(words, names))]
    named = named or [
        *filter(None, (familiar(play.table, words[at : at + 1]) for at in range(len(words))))
    ]
    patients = named or [*filter(None, [play.actor(Character)])]
    if len(patients) != 1 or patients[0].hidden:
        return []
    (patient,) = patients
    health = [one.name for one in patient.tracks if one.at_limit and not one.rises][:1]
    return [
        Button(
            f"{patient.name} · {name} +{total}",
            "track",
            f"{quote(name)} +{total}",
            on=On(patient.id),
            once=True,
        )
        for name in health
    ]
