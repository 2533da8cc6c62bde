"""Parts of cards that look the same in every game."""

from bot.model.card import Tone
from bot.model.character import Character
from bot.model.text import bold, dotted, italic
from bot.model.track import Change, Track

_BAR = 10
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
    state = bold(track.at_limit) if track.spent and track.at_limit else ""
    if of and of.hidden:
        return state or italic("hidden")
    return dotted(f"{bar(track)} {change or track}".strip(), state)


def changed(character: Character, track: Track, change: Change) -> str:
    """`Rarity Stamina 12 → 9/12`, for the card of whatever changed it."""
    state = bold(track.at_limit) if track.spent and track.at_limit else ""
    numbers = "changes" if character.hidden else change
    return dotted(f"{bold(character.name)} {track.name} {numbers}", state)
