"""`/table export`, `/table import` and `/table reset`."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial

from bot.actions.pages import button_for
from bot.actions.transfer import attachment, roster, spreadsheet, table_file
from bot.actions.transfer.previews import AGAIN, CANCEL, Preview, Way
from bot.actions.transfer.vetting import place, try_out
from bot.model.activity import Activity, Era
from bot.model.archive import Upload
from bot.model.card import MENU, Button, Card, Field, File, Form, Later, Tone
from bot.model.character import Character
from bot.model.piece import Piece
from bot.model.refusal import Fix, Refusal
from bot.model.seats import GmSeat
from bot.model.table import Table
from bot.model.text import bold, code, count, dotted, listing, mention
from bot.model.track import Counter
from bot.play.bulk import Bulk
from bot.play.house_rules import Rulings
from bot.play.macros import MacroBook
from bot.play.maps import in_sight
from bot.play.pictures import pictures_of
from bot.play.play import Play
from bot.play.sheets import WAITING
from bot.words import Choice, Filler, scan

FORMAT = Choice(
    "format",
    dict.fromkeys(("json", "table", "all", "everything"), "json")
    | dict.fromkeys(("csv", "characters", "spreadsheet"), "csv")
    | dict.fromkeys(("characters as csv", "characters to csv", "characters csv"), "csv"),
)
_FILE = Field("file", "The file", upload=True)
_MOST_CLAIMS = 10
_UNDO = f"{code('/undo')} takes this back."


def export(play: Play) -> Later:
    reading = play.read(FORMAT, Filler("as file whole download backup copy"))
    reading.refuse_note()
    if reading.get(FORMAT) == "csv":
        return _export_characters(play)
    play.require_gm("export the whole table", fixes=[Fix("Export my characters", "csv")])
    pieces = _game_state(play.table)
    card = Card(
        "The table, as a file",
        [
            f"It holds {_contents(pieces)}.",
            f"{code('/table import')} restores it, here or on another host.",
            "Hidden NPCs' numbers are in it."
            * any(character.hidden for character in play.table.characters),
        ],
        private=True,
    )
    whole, name = [*pieces, *pictures_of(play, pieces)], _file_name(play, "table.json")
    return Later(lambda: replace(card, files=[File(name, table_file.write(play, whole))]))


def _export_characters(play: Play) -> Later:
    characters = [character for character in play.table.characters if play.controls(character)]
    if not characters:
        raise Refusal(
            "You have no characters at this table to export.",
            examples=[play.likeliest_game.character_example],
        )
    trial, name = play.trial(), _file_name(play, "characters.csv")
    card = Card(
        f"{count(len(characters), 'character')}, as a spreadsheet",
        [
            f"The GM can bring it back, edited or not, with {code('/table import')}.",
            "It holds sheets and bags: no notes, portraits or added counters.",
        ],
        private=True,
    )
    return Later(lambda: replace(card, files=[File(name, roster.write(trial, characters))]))


def _file_name(play: Play, ending: str) -> str:
    return f"{datetime.fromtimestamp(play.now, UTC):%Y-%m-%d}-{ending}"


def import_file(play: Play) -> Card | Form | Later:
    # A form's file comes again as `prepared`, once a workbook has been opened.
    file = play.request.file and (play.request.prepared or play.request.file)
    kept, doubt = attachment.to_keep(file) if file else ("", "")
    # A list only adds characters, as `/npc` does. A table's file replaces everything.
    if file or play.words.key not in ("", _FILE.name) or play.table.first(GmSeat):
        play.require_gm("import a file", takes_seat=bool(file) and not attachment.is_table(kept))
    if file and play.request.from_form and not play.request.prepared:
        return Later(partial(attachment.opened, file))
    if file:
        play.archive.drop_upload()
        waiting = play.table.add(Upload(owner=play.member.id, text=kept, at=play.now))
        return _preview(play, waiting, doubt, Way())
    if not play.words:
        return _how_to_import(play)
    if play.words.key == _FILE.name:
        return Form("Import a table or characters", "table import", _FILE.name, fields=[_FILE])
    upload = play.archive.upload()
    token, *said = play.request.words.split()
    if upload is None or not upload.answers(token, play.now):
        raise Refusal("That preview is out of date. Attach the file again.")
    if CANCEL in said:
        play.archive.drop_upload()
        return Card("Nothing was imported", private=True, replaces=True)
    way, text = Way([*said, *play.request.chosen.get(MENU, ())]), upload.text
    if play.request.chosen or AGAIN in said:
        return _preview(play, upload, "", way)
    raise Bulk(partial(_import, play, text, way), partial(_drop_file, token), repeatable=True)


def _drop_file(token: str, play: Play) -> None:
    """Another may have been attached meanwhile."""
    if (upload := play.archive.upload()) and upload.token == token:
        play.archive.drop_upload()


def _import(play: Play, text: str, way: Way) -> Card:
    waiting: list[Character] = []
    if attachment.is_table(text):
        lines = _load_table(play, text)
    else:
        loaded = way.load(play, attachment.rows_of(text, way.sheet)[0])
        lines = [*(loaded.who(in_public=True) or loaded.who()), loaded.skipped]
        lines.append(f"{WAITING}: tap your own." * bool(waiting := loaded.waiting[:_MOST_CLAIMS]))
        _take_up_their_game(play)
    if not play.table.story():
        return Card("Nothing was changed", ["The table already matches that file."], private=True)
    play.deed = dotted("The import", lines[0])
    done = f"Imported by {mention(play.member.id)}. {_UNDO}"
    changed = [edit.piece for edit in play.table.story() if isinstance(edit.piece, Character)]
    unseen = changed and not (attachment.is_table(text) or _on_show(changed))
    claims = [button_for(one, f"Play {one.name}", "character claim") for one in waiting]
    card = Card("Import complete", [*lines, done], tone=Tone.GOOD, controls=claims)
    return replace(card, private=bool(unseen))


def _take_up_their_game(play: Play) -> None:
    """A table that has played nothing yet plays what all its characters do."""
    keys = {*play.table.survey(Character, lambda character: character.game)}
    if len(keys) == 1 and not play.last_game:
        play.game = play.game_called(keys.pop())
        play.catalogue.choose(play.table, play.game)


def _preview(play: Play, upload: Upload, doubt: str, way: Way) -> Later:
    """Does the whole import to a copy of the table, so that it can say exactly what will happen.

    That can take seconds, so it waits until the table is let go.
    """
    preview = Preview(play.trial(dice=play.dice), upload, way, doubt)
    if attachment.is_table(upload.text):
        return Later(lambda: preview.offer(_load_table(preview.trial, upload.text, thorough=True)))
    return Later(preview.of_list)


def _load_table(play: Play, text: str, *, thorough: bool = False) -> list[str]:
    pieces, last_played = table_file.read(play, text)
    cleared = _clear(play.table)
    place(play, pieces)
    if thorough:
        try_out(play, pieces)
    play.game = next((game for game in play.games if game.key == last_played), None)
    # Only the preview is private.
    pieces, cleared = (one if thorough else _on_show(one) for one in (pieces, cleared))
    paused = any(activity.clocks for activity in play.table.all(Activity))
    return [
        f"{bold('In:')} {_contents(pieces)}",
        roster.some_names(in_sight(play.table, play.table.characters)),
        f"{bold('Out:')} {_contents(cleared)}" if cleared else "",
        "Clocks are paused until the GM resumes them." if paused else "",
    ]


def _how_to_import(play: Play) -> Card:
    game = play.likeliest_game
    words = scan(game.sheets.example)
    rows = [("name", "game", "player", "sheet"), (words[:1].text, game.key, "me", words[1:].typed)]
    return Card(
        "Attach a file to import",
        [
            "A preview comes first.",
            f"A {bold('JSON')} file from {code('/table export')} replaces the whole table.",
            f"A {bold('list')} in CSV, Markdown or a workbook adds or updates characters.",
            "Here is one to start from.",
        ],
        files=[File("characters.csv", spreadsheet.write(rows))],
        controls=[Button("Choose a file…", "table import", _FILE.name, primary=True)],
        private=True,
    )


def reset(play: Play) -> Card:
    play.require_gm("reset the table")
    pieces = _game_state(play.table)
    if not pieces:
        return Card("This table is already empty", private=True)
    if play.request.message_id is None or play.words.key == "ask":
        return Card(
            "Reset this table?",
            [
                f"This removes {_contents(pieces)}. The GM and the log stay.",
                f"{code('/table export')} saves a copy first.",
            ],
            tone=Tone.MIXED,
            controls=[Button("Reset", "table reset", once=True, danger=True)],
            private=True,
        )
    return Bulk(partial(_reset, play)).unless_few(play, len(pieces))


def _reset(play: Play) -> Card:
    # A count would either give hidden NPCs away, or seem to have spared them.
    _clear(play.table)
    removed = f"{mention(play.member.id)} removed all that was in play."
    play.deed = dotted("The reset", removed)
    return Card("The table is reset", [removed, _UNDO])


def _game_state(table: Table) -> list[Piece]:
    return [piece for piece in table.all(Piece) if piece.exported and piece.loaded]


def _clear(table: Table) -> list[Piece]:
    pieces = _game_state(table)
    for piece in pieces:
        table.remove(piece)
    table.add(Era())
    return pieces


def _on_show(pieces: Sequence[Piece]) -> list[Piece]:
    """Players do not learn how many NPCs they have yet to meet."""
    return [one for one in pieces if not (isinstance(one, Character) and one.unmet)]


def _contents(pieces: Sequence[Piece]) -> str:
    amounts = {
        "character": sum(isinstance(piece, Character) for piece in pieces),
        "open card": sum(isinstance(piece, Activity) for piece in pieces),
        "counter": sum(isinstance(piece, Counter) for piece in pieces),
        "macro": sum(len(piece.saved) for piece in pieces if isinstance(piece, MacroBook)),
        "house rule": sum(len(piece.chosen) for piece in pieces if isinstance(piece, Rulings)),
    }
    for name, many in (held for piece in pieces for held in piece.contents().items()):
        amounts[name] = amounts.get(name, 0) + many
    return listing(count(many, name) for name, many in amounts.items() if many) or "no characters"
