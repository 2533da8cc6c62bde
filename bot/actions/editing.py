"""Changing a sheet, by words or by form."""

from bot.model import limits
from bot.model.card import Card, Field, Form
from bot.model.character import Character
from bot.model.refusal import Refusal
from bot.play.cast import CharacterNames, find_character, give_name
from bot.play.game import Verb
from bot.play.play import Play
from bot.play.sheets import sheet_card, split_name
from bot.words import Words, scan
from bot.words.layout import longest_at
from bot.words.names import matching_names


def edit(play: Play) -> Card | Form:
    if play.request.fields:
        return _submitted(play)
    character, words = _whose(play)
    play.require_control(character)
    if not words:
        return Form(
            f"Edit {character.name}",
            "character edit",
            character.id,
            fields=[
                Field("name", "Name", value=character.name),
                Field("sheet", "Sheet", value=character.as_words(), required=False, long=True),
            ],
        )
    return _apply(play, character, words, whole=False)


def _whose(play: Play) -> tuple[Character, Words]:
    """The character that the words start with or, if they name none, the member's own."""
    words = play.words
    if words and (length := CharacterNames(play.table).span(words, 0)):
        return find_character(play.table, words[:length]), words[length:]
    if words and not play.named:
        own = play.actor(Character)
        games = [play.game_called(own.game)] if own else play.games
        name = min((split_name(game, words)[0] for game in games), key=len)
        # "fly d8" is a talent for one's own sheet, where "Rar fly d8" starts with a name.
        is_sheet = own and longest_at(words, 0, games[0].sheets.terms)
        names = [each.name for each in play.table.characters]
        if name and (not is_sheet or matching_names(name.key, names)):
            return find_character(play.table, name), words[len(name) :]
    return play.need_actor(Character), words


def _submitted(play: Play) -> Card:
    character = play.table.get(Character, play.request.words)
    if character is None:
        raise Refusal("That character is no longer at this table.")
    play.require_control(character)
    give_name(play.table, character, play.request.fields["name"])
    sheet = play.request.fields["sheet"]
    if len(sheet) > limits.SHEET_LENGTH:
        raise Refusal(f"A sheet can be at most {limits.SHEET_LENGTH:,} characters long.")
    return _apply(play, character, scan(sheet), whole=True)


def _apply(play: Play, character: Character, words: Words, *, whole: bool) -> Card:
    play.game = play.game_called(character.game)
    play.examples = [f"/character edit {play.game.sheets.example}"]
    play.character = character
    play.game.sheets.edit(play, character, words, whole=whole)
    return sheet_card(play, character, f"{character.name}'s sheet is changed")


VERBS = (
    Verb(
        "character edit",
        edit,
        about="Change a sheet with the words that make one. With none, opens it as a form.",
        examples=["/character edit Applejack body d10"],
    ),
)
