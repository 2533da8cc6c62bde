"""Making a file one of a table's own games, and turning the table to a game."""

from bot.games.custom.catalogue import SHIPPED, file_at, rules_at
from bot.games.custom.explaining import examples
from bot.games.custom.pieces import (
    MOST_DROPPED,
    MOST_GAMES,
    PLAIN,
    Sheet,
    TableGames,
    lines_of,
    rules_in,
)
from bot.games.custom.sheets import FileSheets
from bot.model.card import Button, Card, Tone
from bot.model.refusal import Refusal
from bot.model.text import code, count, listing
from bot.play.game import Game
from bot.play.play import Play
from bot.words import key_of

UNNAMED = "Plain sheet"
WRITE = Button("Write a roll…", "game rule")
UNDO = f"{code('/undo')} takes this back."


def file_of(play: Play, game: Game | None) -> str | None:
    return file_at(play.table, game.key) if game and game not in play.catalogue.games else None


def now_plays(game: Game, *lines: str) -> Card:
    buttons = [Button("Make a character", "character new", game.key, primary=True)]
    buttons += [WRITE] * (game.key == PLAIN)
    return Card(
        f"This table plays {game.title if game.title != UNNAMED else 'your own game'}",
        lines,
        tone=Tone.GOOD,
        controls=buttons,
    )


def _fit_sheets(play: Play, game: Game) -> list[str]:
    """Give the game's sheets whatever it has gained.

    Plain ones join it, unless they are those of a game that the table has made up.
    """
    if not isinstance(game.sheets, FileSheets):
        return []
    made_up = PLAIN in TableGames.at(play.table).files
    theirs = (game.key,) if made_up and game.key in SHIPPED else (game.key, PLAIN)
    sheets = play.table.all(Sheet, lambda sheet: sheet.game in theirs)
    joining = [sheet for sheet in sheets if sheet.game != game.key]
    for sheet in sheets:
        sheet.of_game = game.key
        game.sheets.fill(sheet)
    kept = f"{count(len(joining), 'plain sheet')} came along, with every number."
    return [kept] if joining else []


def keep_file(play: Play, file: str) -> None:
    """Make the file one of the table's own."""
    own, word = TableGames.at(play.table), vetted(play, file)
    for name, before, after in new_maximums(play, file):
        for sheet in play.table.all(Sheet, lambda sheet: sheet.game == word):
            track = sheet.counter(name)
            if track and track.maximum == before and track.value <= after:
                track.resize(after)
    had = [*own.dropped, *(old.rolls if (old := rules_at(play.table, word)) else ())]
    own.dropped = [name for name in had if name not in rules_in(file).rolls][-MOST_DROPPED:]
    own.files[word] = lines_of(file)
    play.table.add(own)


def turn_to(play: Play, game: Game) -> list[str]:
    play.choose_game(game)
    return _fit_sheets(play, game)


def new_maximums(play: Play, file: str) -> list[tuple[str, int, int]]:
    """Each counter whose maximum the file changes, with the old one and the new."""
    rules = rules_in(file)
    old = rules_at(play.table, rules.word)
    before = {entry.key: entry.maximum for entry in old.entries} if old else {}
    return [
        (entry.name, was, entry.maximum)
        for entry in rules.entries
        if entry.maximum and (was := before.get(entry.key)) and was != entry.maximum
    ]


def vetted(play: Play, file: str) -> str:
    """The game's word, if the table can take the file."""
    word, own = rules_in(file).word, TableGames.at(play.table).files
    taken = [spelling for game in play.catalogue.games for spelling in game.word.spellings]
    taken += (s for game in play.catalogue.games for term in game.owns for s in term.spellings)
    if word in map(key_of, taken):
        raise Refusal(f"word: {code(word)} belongs to another game. Pick another word.")
    if word not in own and len(own) >= MOST_GAMES:
        raise Refusal(
            f"A table keeps at most {MOST_GAMES} games of its own, and has {listing(own)}. "
            f"{code('/game remove')} makes room."
        )
    examples(play, file)
    return word
