"""Files into the library and out of it: lists of monsters, random tables, and whole libraries."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace

from bot.actions.library import entries, whole_library
from bot.actions.library.keeping import HIDDEN, as_table
from bot.actions.library.pages import changed, list_page, undo_button
from bot.actions.library.trials import trial_of
from bot.actions.pages import game_named
from bot.actions.transfer import attachment, columns, roster, spreadsheet
from bot.model import limits
from bot.model.card import Button, Card, Field, File, Form, Later, Row
from bot.model.library import Kept, KeptNpc
from bot.model.piece import KINDS
from bot.model.refusal import Refusal
from bot.model.text import bold, code, count, dotted, listing
from bot.play.copies import as_kept, refreshed
from bot.play.library import keep, library_of
from bot.play.play import Play
from bot.words import scan

IMPORT = "library import"
_FIELDS = (
    Field(
        "file",
        "Monsters, a random table or a library",
        about="Monsters need a name column and one for each score. A table may have ranges: 1-3",
        upload=True,
    ),
    Field("request", "The table's name, or the monsters' game", required=False),
    replace(HIDDEN, label="The monsters' numbers"),
)
_OF_NPCS = ("npc", "npcs", "monster", "monsters")


def import_file(play: Play) -> Card | Form | Later:
    """The file is read once the table is let go, and the request then comes again."""
    if play.request.prepared:
        return _keep_all(play, *json.loads(play.request.prepared))
    if not play.request.file:
        return Form("Import into your library", IMPORT, "file", fields=_FIELDS)
    trial = trial_of(play)
    if play.request.from_form:
        trial.words = scan(play.request.fields.get("request", ""))
    hidden = bool(play.request.chosen.get(HIDDEN.name))

    def make() -> bytes:
        text, doubt = attachment.to_keep(attachment.opened(trial.request.file))
        things, lines = _things_in(trial, text, hidden=hidden)
        payloads = [(one.kind, one.model_dump_json()) for one in things]
        return json.dumps([payloads, [*lines, doubt]]).encode()

    return Later(make)


def _keep_all(play: Play, payloads: list[tuple[str, str]], lines: list[str]) -> Card:
    things = [KINDS[kind].model_validate_json(payload) for kind, payload in payloads]
    kept = [one for one in things if isinstance(one, Kept)]
    replaced = keep(play, *kept)
    updated = f"{replaced} took the place of what had that name." * bool(replaced)
    if len(kept) == 1:
        card = changed(play, kept[0], f"{kept[0].name} is in your library")
        return replace(card, lines=[*lines, updated, *card.lines])
    noun = kept[0].noun if len({one.noun for one in kept}) == 1 else "thing"
    play.summary = f"Imported {count(len(kept), noun)} into your library"
    undo = undo_button(play) if library_of(play).edits() else None
    return list_page(play, told=[Row(bold(f"{play.summary}."), undo), *lines, updated])


def _things_in(trial: Play, text: str, *, hidden: bool) -> tuple[Sequence[Kept], list[str]]:
    """Words with the file name a game, which makes it a list of NPCs, or name a random table."""
    if attachment.is_table(text):
        return whole_library.read(trial, text), []
    game, (first, which) = game_named(trial), attachment.first_sheet(text)
    if game or trial.words.key in _OF_NPCS or not (trial.words or _is_random_table(text, first)):
        rows, which = attachment.rows_of(text)
        try:
            loaded = roster.load(trial, [_as_npc(row, hidden=hidden) for row in rows], game)
        except columns.WhichGame as doubt:
            raise Refusal(doubt.cause, buttons=[Button("Name the game…", IMPORT)]) from None
        titles = listing(bold(one.title) for one in loaded.by_game)
        other = f" For another game, undo this and send {code('/library import')} by itself."
        kept = [as_kept(KeptNpc, refreshed(one), trial.table) for one in trial.table.characters]
        for npc, row in zip(kept, (one for one in rows if one.number in loaded.rows), strict=True):
            remarks = (row.cells[header] for header in _remarks(row))
            npc.notes = dotted(*remarks)[: limits.REQUEST_LENGTH]
        names = roster.some_names(trial.table.characters)
        return kept, [
            f"Read {names} as NPCs for {titles}.{other * (not game)}",
            *loaded.remarks,
            loaded.skipped,
            which,
        ]
    listed = entries.from_file(first, trial.words.text)
    name = re.sub(r"^table +(?=\S)", "", trial.words.text) or listed.title[:64].strip()
    if not name:
        again = Button("Import it with a name…", IMPORT)
        raise Refusal("That random table has no title.", buttons=[again])
    return [as_table(trial, name, listed)], [which]


def _remarks(row: spreadsheet.Row) -> list[str]:
    """The headers of its columns of prose, such as Notes."""
    prose = columns.extras(row).keys() - columns.scores(row).keys() - {"#", "no", "no."}
    return sorted(prose)


def _as_npc(row: spreadsheet.Row, *, hidden: bool) -> spreadsheet.Row:
    cells = {header: cell for header, cell in row.cells.items() if header not in _remarks(row)}
    return replace(row, cells=cells | {"player": ""} | ({"status": "hidden"} if hidden else {}))


def _is_random_table(text: str, first_sheet: str) -> bool:
    if entries.has_ranges(first_sheet):
        return True
    try:
        attachment.rows_of(text, loosely=False)
    except spreadsheet.NoHeader:
        return True
    return False


def export(play: Play) -> Card:
    if not (things := library_of(play).all(Kept)):
        raise play.denial("Your library is empty.")
    return Card(
        "Your library, as a file",
        [f"{code('/library import')} takes it in again: for you, a friend or another host."],
        files=[File("library.json", whole_library.write(things))],
        private=True,
    )
