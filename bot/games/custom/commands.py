"""`/game`: choosing a game, writing one, and moving its file."""

import re
from collections.abc import Sequence

from bot.decoding import decode
from bot.games.custom.catalogue import SHIPPED, file_at, rules_at
from bot.games.custom.explaining import examples, explained
from bot.games.custom.pieces import (
    MOST_DROPPED,
    MOST_GAMES,
    PLAIN,
    Sheet,
    TableGames,
    lines_of,
    rules_in,
    text_of,
)
from bot.games.custom.sheets import FileSheets
from bot.model.archive import Upload
from bot.model.card import MENU, Button, Card, Field, File, Form, Later, Menu, Option, Tone
from bot.model.inputs import Input
from bot.model.refusal import Fix, Question, Refusal
from bot.model.text import bold, code, count, listing
from bot.play.asking import line_for
from bot.play.excerpts import says_only
from bot.play.game import Game, Reply, Verb
from bot.play.play import Play
from bot.words import Choice, Filler, Flag, Pattern, Words, find_name, has_digit, key_of, take_first
from bot.words.filler import filler_of, is_filler
from rules import RuleError
from rules.custom import roll_section, with_roll
from rules.custom.one_line import as_a_line, lost_by
from rules.custom.reading import LONGEST_FILE, NAME

_RULE = "move 2d6+stat: 6- Miss, 7-9 Mixed, 10+ Hit"
_RULE_INPUTS = (
    Input("name", "The roll's name", hint="move", about="One word. Players type it after /test."),
    Input(
        "notation",
        "Dice",
        hint="2d6+stat",
        about="stat is the player's number. Also d20 under stat, or (stat)d6>=5 to count hits.",
        words="{}:",
    ),
    Input(
        "outcomes",
        "Outcomes",
        hint=_RULE.partition(": ")[2],
        about="Higher is better, unless you put (good), (mixed) or (bad) after a name.",
        long=True,
        required=False,
    ),
)
_REGRADE = "If a mark below is wrong, put (good), (mixed) or (bad) after that outcome's name."
_FORM = "form"
_WRITE = Button("Write a roll…", "game rule")
_FILE = Field("file", "The game's file", upload=True)
_OVERWRITE = Flag("overwrite")
_DROP = Pattern("roll to drop", rf"(?:drop|remove|delete)(?: ({NAME}))?", lambda name: name or "")
_BEFORE_A_GAME = filler_of([Filler("we're play playing game")])
_STARTER = "pbta"
_SUGGESTED = [Choice("game", dict.fromkeys(SHIPPED), fallback=True)]
"""As a fallback, these words do not stop a macro from having one for its name."""
_UNDO = f"{code('/undo')} takes this back."
_CURLY = str.maketrans("“”„", '"""')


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
        if words.key not in by_key and (file := _droppable(play).get(words.key)):
            return play.game_called(rules_in(file).word)
        if words.key not in by_key and has_digit(words) and (game := by_key.get(words[:1].key)):
            fixes = [Fix(game.title, game.key)]
            raise Refusal(f"There is no game called {code(words.text)}.", fixes=fixes)
        return by_key.get(words.key) or find_name(words, names, "game")
    if game := play.last_game:
        return game
    raise Refusal("Which game?", buttons=[Button(one.title, verb, one.key) for one in games])


def _file_of(play: Play, game: Game | None) -> str | None:
    return file_at(play.table, game.key) if game and game not in play.catalogue.games else None


def _joined_by_rolls(play: Play) -> Game | None:
    """The shipped game that a new roll would be added to."""
    last = play.last_game
    return last if last and last.key in SHIPPED and last.key != PLAIN else None


def list_games(play: Play) -> Card:
    own, last, games = TableGames.at(play.table).files, play.last_game, _every_game(play)

    def line(title: str, listed: Sequence[Game]) -> str:
        return f"{bold(title)} {' '.join(code(game.key) for game in listed)}" if listed else ""

    gone = [game for game in games[len(play.catalogue.games) :] if not _file_of(play, game)]
    options = [Option(game.title, game.key, about=game.key) for game in games][:25]
    # Whoever taps has the menu, and no use for the games' words.
    typed = play.request.message_id is None
    joined = _joined_by_rolls(play)
    afresh = [Button("Start a new game", "game use", PLAIN)] * bool(joined)
    return Card(
        f"This table plays {last.title}" if last and last not in gone else "Games",
        [
            line("Built in", play.catalogue.games) * typed,
            line("From files", [one for one in games if one.key in {*SHIPPED} - {*own}]) * typed,
            line("This table's own", [game for game in games if game.key in own]),
            line("Removed, with sheets that go on as plain ones", gone),
            f"{bold('Rolls')} {' '.join(map(code, rolls))}" if (rolls := _droppable(play)) else "",
            f"A roll that you write joins those of {joined.title}. For your own game, start afresh."
            if joined
            else "For your own game, write a roll or import a file.",
        ],
        controls=[
            Menu("Look at a game…", "game show", options=options),
            *afresh,
            _WRITE,
            *(_change_button(name, f"Change {name}…") for name in [*rolls][:5] if play.is_gm),
            *[Button("Drop a roll…", "game rule", "drop")] * bool(play.is_gm and _droppable(play)),
            Button("Import a file…", "game import"),
        ],
        private=True,
        replaces=True,
    )


def show(play: Play) -> Reply:
    game = _meant(play, "game show")
    file = _file_of(play, game)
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
    return _now_plays(game, f"Make a character with {code('/sheet')}.", *_turn_to(play, game))


def _now_plays(game: Game, *lines: str) -> Card:
    buttons = [Button("Make a character", "character new", game.key, primary=True)]
    buttons += [_WRITE] * (game.key == PLAIN)
    return Card(
        f"This table plays {'your own game' if game.key == PLAIN else game.title}",
        lines,
        tone=Tone.GOOD,
        controls=buttons,
    )


def _fit_sheets(play: Play, game: Game) -> list[str]:
    """Give the game's sheets whatever it has gained. Plain ones join it."""
    if not isinstance(game.sheets, FileSheets):
        return []
    sheets = play.table.all(Sheet, lambda sheet: sheet.game in (game.key, PLAIN))
    joining = [sheet for sheet in sheets if sheet.game != game.key]
    for sheet in sheets:
        sheet.of_game = game.key
        game.sheets.fill(sheet)
    kept = f"{count(len(joining), 'plain sheet')} came along, with every number."
    return [kept] if joining else []


def _keep(play: Play, file: str) -> None:
    """Make the file one of the table's own."""
    own, word = TableGames.at(play.table), _vetted(play, file)
    for name, before, after in _new_maximums(play, file):
        for sheet in play.table.all(Sheet, lambda sheet: sheet.game == word):
            track = sheet.counter(name)
            if track and track.maximum == before and track.value <= after:
                track.resize(after)
    had = [*own.dropped, *(old.rolls if (old := rules_at(play.table, word)) else ())]
    own.dropped = [name for name in had if name not in rules_in(file).rolls][-MOST_DROPPED:]
    own.files[word] = lines_of(file)
    play.table.add(own)


def _turn_to(play: Play, game: Game) -> list[str]:
    play.choose_game(game)
    return _fit_sheets(play, game)


def _new_maximums(play: Play, file: str) -> list[tuple[str, int, int]]:
    """Each counter whose maximum the file changes, with the old one and the new."""
    rules = rules_in(file)
    old = rules_at(play.table, rules.word)
    before = {entry.key: entry.maximum for entry in old.entries} if old else {}
    return [
        (entry.name, was, entry.maximum)
        for entry in rules.entries
        if entry.maximum and (was := before.get(entry.key)) and was != entry.maximum
    ]


def _vetted(play: Play, file: str) -> str:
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


def rule(play: Play) -> Reply:
    play.require_gm("write a roll", takes_seat=True)
    asked, name = take_first(play.words, Flag(_FORM))
    if name and (not asked or name.key not in _droppable(play)):
        return _add_rule(play, play.words)
    if name:
        values = (name.key, *as_a_line(_droppable(play)[name.key], name.key))
        play.entered = {one.name: [value] for one, value in zip(_RULE_INPUTS, values, strict=True)}
    answer = line_for(play, "Change a roll" if name else "Write a roll", _RULE_INPUTS, _FORM, None)
    play.fix_prefix = ""
    return _add_rule(play, answer) if isinstance(answer, Words) else answer


def _files_with_rules(play: Play) -> list[str]:
    """The table's game's, if it has one, and the plain one, whose rolls any sheet can make."""
    return [*filter(None, [_file_of(play, play.last_game), file_at(play.table, PLAIN)])]


def _add_rule(play: Play, words: Words) -> Reply:
    if says_only(words, _DROP):
        return _drop_rule(play, _DROP.value(words))
    file, played = _files_with_rules(play)[0], play.last_game
    joined = _joined_by_rolls(play)
    beside = played if played and not _file_of(play, played) else None
    # With a roll of its own, it is a plain sheet no longer.
    file = file.replace('name = "Plain sheet"', 'name = "Your own game"', 1)
    afresh, words = take_first(words, _OVERWRITE)
    earlier = "" if afresh else file
    name, section = roll_section(words.typed, earlier)
    if beside and key_of(name) in _words_of(play, beside):
        raise Refusal(f"{code(name)} already means something in {beside.title}. Pick another name.")
    if lost := lost_by(section, earlier, name):
        raise Refusal(
            f"A line in the place of {code(name)} would lose {listing(lost)}. "
            f"To keep all of it, change the file from {code('/game export')}.",
            fixes=[Fix("Replace the whole roll", words.prefixed(_OVERWRITE.name))],
        )
    rolls = rules_in(file).rolls
    try:
        _keep(play, file := with_roll(file, name, section))
    except (Refusal, RuleError) as fault:
        fixes = []
        if unknown := re.search(r"\.dice: I don't know “(\w{3,})”", str(fault)):
            line = re.sub(rf"(?i)(?<=\W){unknown[1]}\b", "stat", words.line, count=1)
            fixes = [Fix("It is the stat that a player names", line)]
        cause = re.sub(r"^rolls\.[^:]+: ", "", str(fault))
        form = [] if play.request.from_form else [Button("Write it in a form…", "game rule")]
        raise Refusal(cause, fixes=fixes, buttons=form) from None
    play.summary = f"{'Changed' if name in rolls else 'New'} roll: {name}"
    first = f"A sheet's buttons now make this roll. {bold('Another roll…')} takes any dice."
    if beside:
        first = (
            f"The table still plays {beside.title}. The roll is behind {bold('More…')} on a sheet."
        )
    else:
        _turn_to(play, play.game_called(rules_in(file).word))
    lines = [
        code(words.typed),
        first if beside or not rolls else "",
        f"It is one of the rolls of {joined.title} here." if joined and name not in rolls else "",
        _REGRADE * ("grade" in section),
    ]
    more = [_change_button(name, "Change it…"), Button("Write another…", "game rule")]
    card = Card(play.summary, lines, tone=Tone.GOOD, controls=more)
    return explained(play, file, card, only=name)


def _change_button(name: str, label: str) -> Button:
    return Button(label, "game rule", f"{_FORM} {name}")


def _words_of(play: Play, game: Game) -> set[str]:
    on_sheets = (word for sheet in play.table.characters for word in sheet.vocabulary())
    terms = (*game.owns, *(test.terms if (test := game.verb("test")) else ()))
    return {*map(key_of, [*on_sheets, *(word for term in terms for word in term.spellings)])}


def _droppable(play: Play) -> dict[str, str]:
    """Each roll's name, with its file."""
    return {name: file for file in _files_with_rules(play)[::-1] for name in rules_in(file).rolls}


def _drop_rule(play: Play, name: str) -> Card:
    files = _droppable(play)
    if not files:
        raise play.denial("This table has no roll that can be dropped.")
    if name not in files:
        cause = f"This table has no roll called {code(name)}. " * bool(name)
        fixes = [Fix(one.capitalize(), f"drop {one}") for one in files]
        raise Question(f"{cause}Which roll is to go?", fixes=fixes)
    _keep(play, with_roll(files[name], name))
    return Card(f"Dropped roll: {name}", [_UNDO])


def import_file(play: Play) -> Reply:
    play.require_gm("import a game", takes_seat=True)
    if play.request.file:
        return _preview(play, _decoded(play.request.file))
    if says_only(play.words, Flag(_FORM)):
        return Form("Import a game", "game import", _FORM, fields=[_FILE])
    if not play.words:
        return Card(
            "Attach a game's file",
            [
                "A preview comes first.",
                f"Here is one to start from. {code('/game export blades')} gives another.",
            ],
            files=[_attached(_STARTER, file_at(play.table, _STARTER) or "")],
            controls=[Button("Choose a file…", "game import", _FORM, primary=True)],
            private=True,
        )
    upload = play.archive.upload()
    if upload is None or not upload.answers(play.request.words, play.now):
        raise Refusal("That preview is out of date. Attach the file again.")
    _keep(play, upload.text)
    play.archive.drop_upload()
    game = play.game_called(rules_in(upload.text).word)
    return _now_plays(game, *_turn_to(play, game), _UNDO)


def _decoded(content: bytes) -> str:
    """The file's text, without what an editor, a phone or a chat may have added."""
    if len(content) > 4 * LONGEST_FILE:
        raise Refusal(f"A game's file can be at most {LONGEST_FILE:,} characters long.")
    if not (decoded := decode(content)):
        raise Refusal("That is not text. Save the game as a plain text file, and attach that.")
    lines = lines_of(decoded.text)
    unfenced = ((indent, "" if text.startswith("```") else text) for indent, text in lines)
    mended = [(at, text if '"' in text else text.translate(_CURLY)) for at, text in unfenced]
    return text_of(mended).rstrip()


def _preview(play: Play, file: str) -> Later:
    play.examples = ()
    word = _vetted(play, file)
    old = file_at(play.table, word)
    play.archive.drop_upload()
    upload = play.table.add(Upload(owner=play.member.id, text=file, at=play.now))
    replaced = f"It takes the place of {bold(rules_in(old).name)} here. " if old else ""
    lines = [f"{replaced}Nothing has changed yet."]
    lines += (
        f"{bold(name)} maximum {before} → {after}, except on sheets with their own, or with more."
        for name, before, after in _new_maximums(play, file)
    )
    button = Button("Import", "game import", upload.token, once=True, primary=True)
    card = Card(f"Import {rules_in(file).name}?", lines, controls=[button], private=True)
    return explained(play, file, card)


def export(play: Play) -> Card:
    game = _meant(play, "game export")
    if not (file := _file_of(play, game)):
        raise Refusal(f"{bold(game.title)} has no file. {code('/game list')} shows those that do.")
    return Card(
        f"{game.title}, as a file",
        [f"Change it in any text editor, and bring it back with {code('/game import')}."],
        files=[_attached(game.key, file)],
        private=True,
    )


def _attached(word: str, file: str) -> File:
    return File(f"{word}.toml", f"{file}\n".encode())


def remove(play: Play) -> Card:
    play.require_gm("remove a game")
    game, own = _meant(play, "game remove"), TableGames.at(play.table)
    if not own.files.pop(game.key, None):
        raise Refusal(f"{bold(game.title)} is not this table's own, so there is nothing to remove.")
    shipped = game.key in SHIPPED
    own.chosen = own.chosen if shipped or own.chosen != game.key else None
    back = "The file that comes with the bot is back. " * shipped
    return Card(f"Removed {game.title}", [f"{back}Every sheet keeps its numbers. {_UNDO}"])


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
        "game rule",
        rule,
        about="As the GM, write a roll in one line. With no words, opens a form.",
        examples=[f"/game rule {_RULE}", "/game rule drop move"],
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
