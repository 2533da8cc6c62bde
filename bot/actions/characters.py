"""Making, showing and choosing characters."""

from dataclasses import replace

from bot.actions.pages import button_for, game_named
from bot.actions.sheet import sheet_screen, start_character
from bot.actions.tracks.cards import brief, party_line
from bot.model import limits
from bot.model.card import Button, Card
from bot.model.character import Character
from bot.model.request import On, Screen
from bot.model.table import Table
from bot.model.text import bold, code, count, dotted, mention
from bot.play.bags import give_kit
from bot.play.cast import add_character, make_active, party, welcome
from bot.play.game import Reply, Verb
from bot.play.maps import in_sight
from bot.play.new_characters import read_character
from bot.play.play import Play
from bot.play.sheets import (
    WAITING,
    named_or_own,
    named_words,
    require_open_sheet,
    sheet_card,
    sheet_written,
)
from bot.words import Words, in_short, key_of
from bot.words.names import numbered_apart

PAGE = 20


def new(play: Play) -> Reply:
    fields, words = play.request.fields, play.words
    if fields:
        # The first release's form.
        play.game = play.game_called(play.request.chosen["game"][0])
        words = named_words(fields["name"], sheet_written(play))
    elif (game := game_named(play)) or not words:
        play.game = game
        return start_character(play)
    return _shown(play, _add(play, words), play.summary)


def _guided(play: Play) -> Card:
    """The table is told in a line, and the member gets the sheet."""
    character = _add(play, play.words)
    if not play.request.screen:
        play.asides.append(sheet_screen(play, character))
    scores = dotted(*map(brief, character.shown_tracks)) if play.dice.rolls else ""
    return Card(play.summary, [scores, f"Played by {mention(play.member.id)}"])


def _free_the_name(play: Play, new: Character) -> None:
    """One who has fallen gives it up, to a character who is made from their sheet."""
    old = play.named
    if old and old.owner == new.owner and old.states and key_of(old.name) == key_of(new.name):
        taken = play.table.survey(Character, lambda one: one.name)
        (old.name,) = numbered_apart([f"Old {old.name}"[: limits.NAME_LENGTH - 4]], taken)
        play.notices.append(f"The earlier one is now called {bold(old.name)}.")


def _add(play: Play, words: Words) -> Character:
    character = play.character = read_character(play, words, lambda game: game.character_example)
    assert play.game
    play.game.sheets.for_player(play, character, joining=True)
    character.owner = play.member.id
    _free_the_name(play, character)
    add_character(play.table, character)
    # The sheet that was pressed is to be redrawn as the new one.
    play.request = replace(play.request, on=play.request.on and On(character.id))
    give_kit(play, character)
    welcome(play.table, character)
    make_active(play.table, play.member.id, character)
    play.summary = f"{character.name} joins the table"
    return character


def _shown(play: Play, character: Character, headline: str = "") -> Card:
    open_it = button_for(character, "Open the sheet", Screen.SHEET)
    return replace(sheet_card(play, character, headline), controls=[open_it])


def show(play: Play) -> Card:
    character = play.named or named_or_own(play)
    require_open_sheet(play, character)
    return _shown(play, character)


def list_all(play: Play) -> Card:
    seen = in_sight(play.table, play.table.characters)
    characters = sorted(seen, key=lambda character: character.owner is None)
    if not characters:
        make = Button("Make a character", "character new", primary=True)
        return Card("No characters yet", controls=[make], private=True)
    if (
        play.is_gm
        and not play.words
        and (unseen := play.table.all(Character, lambda one: one not in seen))
    ):
        lines = [in_short(one.name for one in unseen)]
        play.asides.append(Card("Left off the list, as hidden", lines, private=True))
    pages = range(1, (len(characters) - 1) // PAGE + 2)
    page = int(play.words.key) if play.words.key in map(str, pages) else 1
    active = {character.id for character in party(play.table)}
    return Card(
        count(len(characters), "character"),
        [
            _listed(play.table, character, character.id in active)
            for character in characters[(page - 1) * PAGE : page * PAGE]
        ],
        controls=[
            Button(label, "character list", str(to))
            for label, to in (("Previous", page - 1), ("Next", page + 1))
            if to in pages
        ],
        footer=f"Page {page} of {len(pages)}" if len(pages) > 1 else "",
        replaces=True,
    )


def _listed(table: Table, character: Character, active: bool) -> str:
    if character.owner:
        return party_line(table, character, "" if active else "not active")
    return party_line(table, character, WAITING.lower() * character.retired)


def use(play: Play) -> Card:
    character = play.character = named_or_own(play)
    if character.owner != play.member.id:
        raise play.denial(
            f"{bold(character.name)} is not yours. The GM acts for others with "
            f"{code(f'/sheet {character.name}')}."
        )
    play.game = play.game_called(character.game)
    make_active(play.table, play.member.id, character)
    play.summary = f"{play.member.name} now plays {character.name}"
    return Card(play.summary) if play.request.screen else _shown(play, character, play.summary)


VERBS = (
    Verb(
        "character new",
        new,
        about="Make a character: its name, then its sheet. With no words, opens a form.",
        examples=["/character new Applejack body d8 mind d4 charm d6 bucking d6"],
    ),
    Verb(
        "character show",
        show,
        about="Show a sheet: your own, or the one that you name.",
        examples=["/character show Applejack"],
    ),
    Verb(
        "character list",
        list_all,
        about="List this table's characters.",
        examples=["/character list"],
    ),
    Verb(
        "character use",
        use,
        about="Choose which of your characters acts for you.",
        examples=["/character use Applejack"],
    ),
    Verb("character make", _guided),
)
