"""`/game`: listing, choosing, exporting and removing games."""

from collections.abc import Sequence

from bot.games.custom.catalogue import SHIPPED
from bot.games.custom.explaining import explained
from bot.games.custom.importing import attached, import_file
from bot.games.custom.keeping import (
    UNDO,
    WRITE,
    file_of,
    now_plays,
    turn_to,
)
from bot.games.custom.pieces import (
    PLAIN,
    TableGames,
    rules_in,
)
from bot.games.custom.starting import A_GAME, new_game
from bot.games.custom.writing import A_RULE, change_button, joined_by_rolls, own_rolls, rule
from bot.model.card import MENU, Button, Card, Menu, Option
from bot.model.refusal import Fix, Refusal
from bot.model.text import bold, code
from bot.play.game import Game, Reply, Verb
from bot.play.play import Play
from bot.words import Choice, Filler, find_name, has_digit, key_of
from bot.words.filler import filler_of, is_filler

_BEFORE_A_GAME = filler_of([Filler("we're play playing game")])
_SUGGESTED = [Choice("game", dict.fromkeys(SHIPPED), fallback=True)]
"""As a fallback, these words do not stop a macro from having one for its name."""


def _every_game(play: Play) -> list[Game]:
    return [*play.games, *play.catalogue.others(play.table)]


def _meant(play: Play, verb: str) -> Game:
    """The game that was picked or named, or else the table's."""
    games = _every_game(play)
    if picked := play.request.chosen.get(MENU):
        return next((game for game in games if game.key == picked[0]), play.likeliest_game)
    if play.words:
        names = {name: game for game in games for name in (game.title, *game.word.spellings)}
        by_key = {key_of(name): game for name, game in names.items()}
        words = play.words
        while words.key not in by_key and words[1:] and is_filler(words[:1], _BEFORE_A_GAME):
            words = words[1:]
        if words.key not in by_key and (file := own_rolls(play).get(words.key)):
            return play.game_called(rules_in(file).word)
        if words.key not in by_key and has_digit(words) and (game := by_key.get(words[:1].key)):
            fixes = [Fix(game.title, game.key)]
            raise Refusal(f"There is no game called {code(words.text)}.", fixes=fixes)
        return by_key.get(words.key) or find_name(words, names, "game")
    if game := play.last_game:
        return game
    raise Refusal("Which game?", buttons=[Button(one.title, verb, one.key) for one in games])


def list_games(play: Play) -> Card:
    own, last, games = TableGames.at(play.table).files, play.last_game, _every_game(play)

    def line(title: str, listed: Sequence[Game]) -> str:
        return f"{bold(title)} {' '.join(code(game.key) for game in listed)}" if listed else ""

    gone = [game for game in games[len(play.catalogue.games) :] if not file_of(play, game)]
    options = [Option(game.title, game.key, about=game.key) for game in games][:25]
    # Whoever taps has the menu, and no use for the games' words.
    typed = play.request.message_id is None
    joined = joined_by_rolls(play)
    has_one = PLAIN in own and last and last.key == PLAIN
    afresh = Button("Name and stats…" if has_one else "Start a new game…", "game new")
    return Card(
        f"This table plays {last.title}" if last and last not in gone else "Games",
        [
            line("Built in", play.catalogue.games) * typed,
            line("From files", [one for one in games if one.key in {*SHIPPED} - {*own}]) * typed,
            line("This table's own", [game for game in games if game.key in own]),
            line("Removed, with sheets that go on as plain ones", gone),
            f"{bold('Rolls')} {' '.join(map(code, rolls))}" if (rolls := own_rolls(play)) else "",
            f"A roll that you write joins those of {joined.title}. For your own game, start afresh."
            if joined
            else "For your own game, start one, write a roll or import a file.",
        ],
        controls=[
            Menu("Look at a game…", "game show", options=options),
            afresh,
            WRITE,
            *(change_button(name, f"Change {name}…") for name in [*rolls][:5] if play.is_gm),
            *[Button("Drop a roll…", "game rule", "drop")] * bool(play.is_gm and own_rolls(play)),
            Button("Import a file…", "game import"),
        ],
        private=True,
        replaces=True,
    )


def show(play: Play) -> Reply:
    game = _meant(play, "game show")
    file = file_of(play, game)
    offered = {
        Button("Play this", "game use", game.key, primary=True): game is not play.last_game,
        Button("Remove", "game remove", game.key): game.key in TableGames.at(play.table).files,
    }
    controls = [button for button, wanted in offered.items() if wanted and play.is_gm]
    controls += [Button("Export", "game export", game.key)] * bool(file)
    controls += [Button("Help", "help", game.key), Button("All games", "game list")]
    lines = [code(game.character_example)]
    card = Card(game.title, lines, controls=controls, private=True, replaces=True)
    return explained(play, file, card) if file else card


def use(play: Play) -> Card:
    game = _meant(play, "game use")
    play.require_gm("choose the table's game", takes_seat=True)
    return now_plays(game, f"Make a character with {code('/sheet')}.", *turn_to(play, game))


def export(play: Play) -> Card:
    game = _meant(play, "game export")
    if not (file := file_of(play, game)):
        raise Refusal(f"{bold(game.title)} has no file. {code('/game list')} shows those that do.")
    return Card(
        f"{game.title}, as a file",
        [f"Change it in any text editor, and bring it back with {code('/game import')}."],
        files=[attached(game.key, file)],
        private=True,
    )


def remove(play: Play) -> Card:
    play.require_gm("remove a game")
    game, own = _meant(play, "game remove"), TableGames.at(play.table)
    if (name := play.words.key) in own_rolls(play) and not game.word.span(play.words, 0):
        drop = Button(f"Only {name}", "game rule", f"drop {name}", once=True)
        cause = f"{code(name)} is a roll of {bold(game.title)}. Which is to go?"
        raise Refusal(cause, fixes=[Fix("The whole game", game.key)], buttons=[drop])
    if not own.files.pop(game.key, None):
        raise Refusal(f"{bold(game.title)} is not this table's own, so there is nothing to remove.")
    shipped = game.key in SHIPPED
    own.chosen = own.chosen if shipped or own.chosen != game.key else None
    back = "The file that comes with the bot is back. " * shipped
    return Card(f"Removed {game.title}", [f"{back}Every sheet keeps its numbers. {UNDO}"])


VERBS = (
    Verb("game list", list_games, about="List the games.", examples=["/game list"]),
    Verb(
        "game show",
        show,
        about="See a game's sheet, and its rolls with their chances.",
        examples=["/game show blades"],
        terms=_SUGGESTED,
    ),
    Verb(
        "game use",
        use,
        about="As the GM, pick the table's game.",
        examples=["/game use blades"],
        terms=_SUGGESTED,
    ),
    Verb(
        "game new",
        new_game,
        about="As the GM, name your own game and its stats.",
        examples=[f"/game new {A_GAME}"],
    ),
    Verb(
        "game rule",
        rule,
        about="As the GM, write a roll in one line, or in a form.",
        examples=[f"/game rule {A_RULE}", "/game rule drop move"],
    ),
    Verb(
        "game import",
        import_file,
        about="As the GM, load a game from a TOML file, after a preview.",
        examples=["/game import"],
    ),
    Verb(
        "game export",
        export,
        about="Get a game's file.",
        examples=["/game export blades"],
        terms=_SUGGESTED,
    ),
    Verb(
        "game remove",
        remove,
        about="As the GM, remove one of the table's own games. Sheets keep their numbers.",
        examples=["/game remove heist"],
    ),
)
