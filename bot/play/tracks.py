"""A character's tracks: fitting them to a sheet, and buttons that change them."""

from bot.model.card import Button
from bot.model.character import Character
from bot.model.request import On
from bot.model.track import Track
from bot.words import quote


def track_button(
    label: str, whose: Character, *changes: tuple[str, str], once: bool = True
) -> Button:
    """It is a `/track` like any other, so only that character's player or the GM may press it."""
    words = ", ".join(f"{quote(track)} {change}" for track, change in changes)
    if changes[1:]:
        # A request that is made on a piece is never cut into parts.
        return Button(label, "track", f"{quote(whose.name)} {words}", once=once)
    return Button(label, "track", words, on=On(whose.id), once=once)


def fit_track(character: Character, start: Track, maximum: int) -> None:
    """Give the character this track with that maximum, keeping its value if they have it."""
    if not character.has(start.name):
        character.tracks.append(start.model_copy(update={"maximum": start.value}))
    character.track(start.name).resize(maximum)
