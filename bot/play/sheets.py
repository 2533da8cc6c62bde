"""Finding, making and drawing a sheet."""

from bot.model import limits
from bot.model.card import Card
from bot.model.character import Character
from bot.model.refusal import Refusal
from bot.model.text import bold, dotted, mention
from bot.play.addressing import without_possessives
from bot.play.cast import CharacterNames, find_character
from bot.play.drawing import gauge
from bot.play.pictures import with_looks
from bot.play.play import Play
from bot.words import Filler, Flag, Words, find_all, is_chatter, quote, scan
from bot.words.layout import lay_out
from bot.words.names import NUMBERED

WAITING = "Waiting for a player"
"""What a retired character is, and one whose player an import did not know."""
_SHEET = Flag("sheet", "character", "stats", "rolls", many=True)
_OF_A_SHEET = Filler("pony hero pc npc named called as show open view")


def make_character(play: Play, name: str, *, npc: bool) -> Character:
    """From the play's game and words, for a file. A game may start an NPC with fewer tracks."""
    assert play.game
    character: Character = play.game.sheets.make(play, name, play.words)
    if not npc:
        play.game.sheets.for_player(play, character, joining=False)
    return character


def named_or_own(play: Play, words: Words | None = None) -> Character:
    """The character that all the words name or, with none, the member's own."""
    words = play.words if words is None else words
    if words and not play.named and not means_own(play, words):
        names = CharacterNames(play.table)
        layout = lay_out(without_possessives(words, names, [_SHEET]), [names, _SHEET, _OF_A_SHEET])
        named = [layout.of(hit) for hit in layout.hits if hit.term is names]
        if len(named) == 1 and not layout.note:
            return names.value(named[0])
        own = "my" in words.keys or "i" in words.keys or words.key in ("show", "open")
        if own and not named and (not layout.note or is_chatter(layout.of(layout.run))):
            return play.need_actor(Character)
        return find_character(
            play.table, words.without(*find_all(words[1:], _SHEET)) if named else words
        )
    return play.need_actor(Character)


def require_open_sheet(play: Play, character: Character) -> None:
    if not play.sees(character):
        raise play.denial(f"The GM keeps {bold(character.name)}'s sheet hidden.")


def unnumbered(name: str) -> str:
    """`Wolf`, of `Wolf 2`."""
    return numbered[1] if (numbered := NUMBERED.fullmatch(name)) else name


def means_own(play: Play, words: Words) -> bool:
    return words.key in ("me", "mine", "myself") and not CharacterNames(play.table).span(words, 0)


def named_words(name: str, rest: str) -> Words:
    """A name and a sheet's words that came apart, as in a form, put together as if typed."""
    return scan(f"{quote(name)} {rest}")


def sheet_written(play: Play) -> str:
    """The sheet in the form that was sent."""
    return check_sheet_length(play.request.fields["sheet"])


def check_sheet_length(sheet: str) -> str:
    if len(sheet) > limits.SHEET_LENGTH:
        raise Refusal(f"A sheet can be at most {limits.SHEET_LENGTH:,} characters long.")
    return sheet


def sheet_card(play: Play, character: Character, headline: str = "") -> Card:
    owner = f"Played by {mention(character.owner)}" if character.owner else "NPC"
    owner = WAITING if character.retired else owner
    hidden = "name and numbers hidden" if character.offstage else "numbers hidden"
    status = hidden if character.hidden else None
    card = Card(
        headline or character.name,
        [
            *play.game_called(character.game).sheets.describe(character),
            *(f"{track.name} {gauge(track)}" for track in character.shown_tracks),
            dotted(*map(str, character.conditions)),
        ],
        footer=play.understood(owner, status, play.game_called(character.game).title),
        private=character.hidden,
    )
    return with_looks(card, character)
