"""The tracks on a character that is being made or edited."""

from bot.model.character import Character
from bot.model.track import Track


def fit_track(character: Character, start: Track, maximum: int) -> None:
    """Give the character this track with that maximum, keeping its value if they have it."""
    if not character.has(start.name):
        character.tracks.append(start.model_copy(update={"maximum": start.value}))
    character.track(start.name).resize(maximum)
