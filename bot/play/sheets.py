"""Reading a new character, and drawing its sheet."""

from bot.model.card import Card
from bot.model.character import Character
from bot.model.text import dotted, mention
from bot.play.cast import check_name, find_character
from bot.play.drawing import gauge
from bot.play.game import Game
from bot.play.picking import pick_game
from bot.play.play import Play
from bot.words import Term, Words, quote, scan
from bot.words.layout import longest_at


def split_name(game: Game, words: Words, *extra: Term[object]) -> tuple[Words, Words]:
    """The name that comes first, and the rest: cut at the first rule word, or after quotes."""
    if words and words.items[0].quoted:
        return words[:1], words[1:]
    for at in range(len(words)):
        hit = longest_at(words, at, (*game.sheets.terms, game.word, *extra))
        # A fallback reads any word with a value, so it must not swallow the name itself.
        if hit and (not hit.term.fallback or (at > 0 and hit.end - at == 2)):
            return words[:at], words[at:]
    return words, words[:0]


def read_character(play: Play, words: Words) -> Character:
    """A character from a name and a sheet's words. It is not on the table yet."""
    if play.game is None:
        play.examples = [f"/{play.request.verb} {game.sheets.example}" for game in play.games]
        grammars = {game: game.sheets.terms for game in play.games}
        play.game = pick_game(play, grammars, play.examples, words)
    play.examples = [f"/{play.request.verb} {play.game.sheets.example}"]
    if len(words) > 1 and play.game.word.span(words, 0) == 1 and words.keys[0] == play.game.key:
        words = words[1:]
    name, rest = split_name(play.game, words)
    check_name(name.text)
    character: Character = play.game.sheets.make(play, name.text, rest)
    return character


def named_or_own(play: Play) -> Character:
    """The character that all the words name or, with none, the member's own."""
    if play.words and not play.named:
        return find_character(play.table, play.words)
    return play.need_actor(Character)


def named_words(name: str, rest: str) -> Words:
    """A name and a sheet's words that came apart, as in a form, put together as if typed."""
    return scan(f"{quote(name)} {rest}")


def sheet_card(play: Play, character: Character, headline: str = "") -> Card:
    owner = f"Played by {mention(character.owner)}" if character.owner else "NPC"
    return Card(
        headline or character.name,
        [
            *character.describe(),
            *(f"{track.name} {gauge(track)}" for track in character.shown_tracks),
            dotted(owner, "hidden" if character.hidden else None),
        ],
        footer=play.understood(play.game_called(character.game).title),
        private=character.hidden,
    )
