"""Parts of cards that look the same in every game."""

from bot.model.card import Tone
from bot.model.character import Character
from bot.model.text import bold, dotted, italic, mention
from bot.model.track import Change, Track

_BAR = 10
_TRACKS_LISTED = 3
_BADGES = {Tone.GREAT: "🌟", Tone.GOOD: "✅", Tone.MIXED: "⚖️", Tone.BAD: "❌", Tone.AWFUL: "💥"}


def headline(outcome: str, tone: Tone) -> str:
    return f"{_BADGES.get(tone, '🎲')} {outcome}"


def who(name: str, note: str = "") -> str:
    """The line under a headline: who acted, and what they were trying."""
    return dotted(bold(name), italic(note) if note else None)


def bar(track: Track) -> str:
    """Only an empty track looks empty, and only a full one full."""
    if not track.maximum:
        return ""
    filled = round(_BAR * track.value / track.maximum)
    if 0 < track.value < track.maximum:
        filled = min(max(filled, 1), _BAR - 1)
    return "▰" * filled + "▱" * (_BAR - filled)


def gauge(track: Track, of: Character | None = None, change: Change | None = None) -> str:
    """`▰▰▰▰▰▰▰▰▱▱ 9/12`, or with a change `12 → 9/12`. A hidden character's numbers stay out."""
    state = track.condition and bold(track.condition)
    if of and of.hidden:
        return state or italic("hidden")
    return dotted(f"{bar(track)} {change or track}".strip(), state)


def lined_up(track: Track, name: str) -> str:
    """`▰▰▰▰▰▰▰▰▱▱ 9/12 Rarity`: with the bar first, several line up whatever the names."""
    return f"{bar(track)} {track} {name}"


def changed(character: Character, track: Track, change: Change) -> str:
    """`Rarity Stamina 12 → 9/12`, for the card of whatever changed it."""
    numbers = "changes" if character.hidden else change
    state = track.condition and bold(track.condition)
    return dotted(f"{bold(character.name)} {track.name} {numbers}", state)


def track_changes(before: Character, after: Character) -> list[str]:
    """A line for each track that differs between two states of one character, unless hidden."""
    values = {track.name: track.value for track in before.tracks}
    return [
        changed(after, track, Change(values[track.name], track.value, track.maximum))
        for track in after.tracks
        if values.get(track.name, track.value) != track.value
        and not (before.hidden or after.hidden)
    ]


def listed(character: Character, *remarks: str | None) -> str:
    """`Rarity · @Player · Stamina 9/12`, for a list that the whole channel may see."""
    tracks = [f"{track.name} {track}" for track in character.shown_tracks[:_TRACKS_LISTED]]
    return dotted(
        bold(character.name),
        mention(character.owner) if character.owner else None,
        *remarks,
        *([italic("hidden")] if character.hidden else tracks),
        *map(bold, character.conditions),
    )
