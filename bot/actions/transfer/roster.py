"""Characters as the rows of a spreadsheet. Each game reads a row as it reads `/character new`."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.actions.transfer import columns, spreadsheet
from bot.actions.transfer.columns import Columns
from bot.actions.transfer.spreadsheet import Row
from bot.model import limits
from bot.model.bag import Thing
from bot.model.bookkeeping import Nickname
from bot.model.character import DESCRIPTION_LENGTH, Character
from bot.model.refusal import Refusal
from bot.model.text import CODE, bold, code, count, dotted, listing, mention
from bot.play.bags import Bag
from bot.play.cast import add_character, check_name, give_name, welcome
from bot.play.game import Game
from bot.play.play import Play
from bot.play.sheets import make_character
from bot.words import key_of, scan
from bot.words.names import MENTION
from rules import RuleError

_TRACK = re.compile(r"(.+?)[ :=]+(\d{1,7})")
_THING = re.compile(
    r"(?:(?P<count>[1-9]\d{0,5}|1000000) |(?!\d+ ))(?P<name>.+?)"
    r"(?: \((?:(?P<worn>worn)|(?P<used>\d\d?) used)\))?"
)
_SUMS = ("total", "totals", "sum", "average")
_NOBODY = ("", "-", "npc")
_STATUSES = ("hidden", "retired")
_NAMES_SHOWN = 12
MOST_TEXT = 100_000
"""Reading sheets is the slow part, and the table is held meanwhile."""


@dataclass(frozen=True)
class Loaded:
    rows: list[int]
    """The numbers of those that were loaded."""
    new: list[Character]
    updated: list[Character]
    remarks: list[str]
    by_game: dict[Game, list[Character]]
    new_npcs: list[Character]
    waiting: list[Character]
    """Those whose players have not played here yet."""
    not_given: dict[str, dict[str, None]]
    """The numbers that no column gives, by where they come from instead."""
    skipped: str
    """A line on the columns that are part of no sheet."""

    def who(self, *, in_public: bool = False) -> list[str]:
        """Players do not learn of NPCs whom they have yet to meet."""
        groups = {"new": self.new, "updated": self.updated}
        seen = {k: [c for c in some if not (in_public and c.unmet)] for k, some in groups.items()}
        return [
            f"{bold(count(len(characters), f'{what} character'))}: {some_names(characters)}"
            for what, characters in seen.items()
            if characters
        ]


def write(play: Play, characters: Sequence[Character]) -> bytes:
    return spreadsheet.write([columns.OWN, *(_cells(play, one) for one in characters)])


def _cells(play: Play, character: Character) -> tuple[str, ...]:
    return (
        character.name,
        character.game,
        # A spreadsheet would round a bare id.
        f"<@{character.owner}>" if character.owner else "",
        play.game_called(character.game).sheets.words(character),
        ", ".join(f"{track.name} {track.value}" for track in character.tracks),
        " ".join(status for status in _STATUSES if getattr(character, status)),
        _bag_cell(character),
    )


def load(
    play: Play,
    rows: Sequence[Row],
    chosen: Game | None = None,
    *,
    hides: bool = False,
    describes: bool = False,
) -> Loaded:
    """Add or update each row's character. The `chosen` game is for rows that leave theirs open.

    It `hides` the new NPCs, and `describes` each character by the columns that no sheet takes.
    """
    present = {key_of(character.name): character for character in play.table.characters}
    sums = {*_SUMS} - present.keys()
    totals = [row for row in rows if _name_key(row) in sums and not row.cells.get("game")]
    if not (rows := [row for row in rows if row not in totals]):
        raise Refusal("There are no characters under the header row.")
    if sum(len(cell) for row in rows for cell in _read_cells(row)) > MOST_TEXT:
        raise Refusal(f"The rows hold over {MOST_TEXT:,} characters. Import them in two halves.")
    layout = Columns(play, rows)
    new: list[Character] = []
    updated: list[Character] = []
    by_game = defaultdict(list)
    skipped: list[str] = []
    waiting: list[Character] = []
    not_given: dict[str, dict[str, None]] = defaultdict(dict)
    numbered = [*_numbered(rows)]
    for row in numbered:
        try:
            check_name(name := row.cells["name"][: limits.NAME_LENGTH + 1])
            before = present.get(key_of(name))
            game = _stated_game(play, row, before) or chosen or layout.game_for(row)
            read = layout.read_by(game)
            reader = layout.reader(game, row, read)
            if columns.scores(row) and not (reader.words or before):
                raise Refusal(f"None of its columns is part of a sheet in {game.title}.")
            character = _load_row(play, reader, row.cells, before)
        except columns.WhichGame:
            raise
        except (Refusal, RuleError) as fault:
            raise Refusal(f"Row {row.number}: {fault}{_hint(row, str(fault))}") from None
        (updated if before else new).append(character)
        by_game[game].append(character)
        unread = {name: cell for name, cell in columns.extras(row).items() if name not in read}
        own = unread.pop("description", "")
        skipped += [code(header[:40]) for header in unread]
        told = (f"{_as_label(header)}: {cell}" for header, cell in unread.items() if describes)
        character.description = dotted(own, *told)[:DESCRIPTION_LENGTH] or character.description
        if not before:
            not_given["Worked out"] |= dict.fromkeys(game.sheets.worked_out(reader.words))
            not_given["Not in the file, so as on a new sheet"] |= dict.fromkeys(
                game.sheets.left_out(reader.words)
            )
            waiting += [character] * _is_a_stranger(play, row.cells.get("player", ""))
    npcs = [one for one in new if not (one.owner or one.retired)]
    for npc in npcs:
        npc.hidden |= hides
    lines = ["The new NPCs are hidden."] * bool(hides and npcs)
    lines += ["Rows that share a name are numbered."] * (numbered != [*rows])
    lines += [f"Row {row.number} looks like totals, and is left out." for row in totals[:3]]
    players = [f"{one.name} to {mention(one.owner)}" for one in new if one.owner]
    lines += [f"Given: {listing(players[:_NAMES_SHOWN])}."] * bool(players)
    lines += _strangers_in(play, rows, waiting)
    skipped = [*dict.fromkeys(skipped)]
    many = count(len(skipped), "column" if describes else "skipped column")
    said = f"{bold(many + ' in descriptions' * describes)}: {listing(skipped)}"
    said += ". Whoever can open a sheet can read them." * describes
    return Loaded(
        [row.number for row in rows],
        new,
        updated,
        lines,
        by_game,
        npcs,
        waiting,
        not_given,
        said * bool(skipped),
    )


def _as_label(header: str) -> str:
    return header.upper() if len(header) == 2 else header.capitalize()


def _strangers_in(play: Play, rows: Sequence[Row], waiting: Sequence[Character]) -> list[str]:
    players = dict.fromkeys(row.cells.get("player", "") for row in rows)
    unknown = [code(cell[:40]) for cell in players if _is_a_stranger(play, cell)]
    told = f"I don't know who {listing(unknown[:_NAMES_SHOWN], 'or')} is."
    wait = f" Waiting for a player: {some_names(waiting)}." * bool(waiting)
    return [told + wait] * bool(unknown)


def leave_game_open(play: Play, rows: Sequence[Row]) -> bool:
    """Whether any row has neither a game of its own nor a character at the table to go by."""
    present = {key_of(character.name) for character in play.table.characters}
    return any(
        not row.cells.get("game") and _name_key(row) not in present for row in _numbered(rows)
    )


def _name_key(row: Row) -> str:
    return key_of(row.cells["name"][: limits.NAME_LENGTH + 1])


def multiplied(rows: Sequence[Row]) -> list[Row]:
    """A row for each copy that a `count` column asks for."""
    copies: list[Row] = []
    for row in rows:
        many = spreadsheet.whole_number(row.cells.get("count", ""))
        if not re.fullmatch(r"[1-9]\d{0,5}", many):
            copies.append(row)
        elif len(copies) + int(many) > limits.CHARACTERS:
            raise Refusal(f"Row {row.number}: a table has at most {limits.CHARACTERS} characters.")
        else:
            copies += [replace(row, cells=row.cells | {"count": ""})] * int(many)
    return copies


def _numbered(rows: Sequence[Row]) -> Iterator[Row]:
    """Two rows called Orc as Orc 1 and Orc 2, passing over the numbers that other rows have."""
    names = Counter(map(_name_key, rows))
    last = Counter[str]()
    for row in rows:
        key = _name_key(row)
        if key and names[key] > 1:
            last[key] += 1
            while f"{key} {last[key]}" in names:
                last[key] += 1
            row = replace(row, cells=row.cells | {"name": f"{row.cells['name']} {last[key]}"})
        yield row


def _read_cells(row: Row) -> list[str]:
    scores = columns.scores(row)
    return [
        row.cells.get("sheet", ""),
        row.cells.get("tracks", ""),
        row.cells.get("bag", ""),
        *scores,
        *scores.values(),
    ]


def _hint(row: Row, cause: str) -> str:
    """A column that the game reads in other rows may still be no part of a sheet."""
    for header in columns.scores(row):
        if re.search(f"{CODE}{re.escape(header)}[ {CODE}]", cause):
            return " It takes a whole number or a die. If it is no score, delete that column."
    return ""


def some_names(characters: Sequence[Character]) -> str:
    names = [character.name for character in characters[:_NAMES_SHOWN]]
    more = len(characters) - len(names)
    return listing([*names, f"{more} more"] if more else names)


def _load_row(
    play: Play, reader: Play, cells: dict[str, str], before: Character | None
) -> Character:
    game, words = reader.game, reader.words
    assert game
    had_player = before and before.owner
    if character := before:
        give_name(play.table, character, cells["name"])
        # A sheet's words may not say all that play has added to it.
        if words and words.key != scan(game.sheets.words(character)).key:
            game.sheets.edit(reader, character, words, whole=True)
    else:
        character = _new_character(reader, cells)
        add_character(play.table, character)
    unknown = _is_a_stranger(play, cells.get("player", ""))
    if "player" in cells and not unknown:
        character.owner = _player(play, cells["player"])
    if "status" in cells:
        _set_status(character, cells["status"])
    character.retired |= unknown and not before
    if character.owner:
        character.hidden = character.retired = False
        if not had_player:
            welcome(play.table, character)
    _set_tracks(character, cells.get("tracks", ""))
    if "bag" in cells and cells["bag"] != _bag_cell(character):
        _set_bag(Bag.of(play, character), cells["bag"])
    return character


def _new_character(reader: Play, cells: dict[str, str]) -> Character:
    """One with no player is an NPC, unless its tracks show that it once had one."""
    if cells.get("player", "").casefold() in _NOBODY:
        npc = make_character(reader, cells["name"], npc=True)
        with suppress(Refusal):
            _set_tracks(npc, cells.get("tracks", ""))
            return npc
    return make_character(reader, cells["name"], npc=False)


def _stated_game(play: Play, row: Row, before: Character | None) -> Game | None:
    if not (cell := row.cells.get("game")):
        return play.game_called(before.game) if before else None
    for game in columns.every_game(play):
        if columns.is_called(game, cell):
            if before and before.game != game.key:
                raise Refusal(f"This table's {bold(before.name)} plays another game.")
            return game
    raise Refusal(f"The game can be {columns.game_keys(play.games)}, but not {code(cell[:40])}.")


def _player(play: Play, cell: str) -> int | None:
    if cell.casefold() in _NOBODY:
        return None
    digits = mentioned[1] if (mentioned := MENTION.fullmatch(cell)) else ""
    if re.fullmatch(r"\d{15,}|[\d.,]+e\+\d+", cell, re.IGNORECASE):
        # Spreadsheets keep fifteen digits, and pad the rest with zeros.
        if not cell.isdecimal() or cell.endswith("000"):
            raise Refusal(f"The spreadsheet rounded the player's id. Write it as {code('<@id>')}.")
        digits = cell
    if 0 < len(digits) < 20 and 0 < int(digits) < 2**63:
        return int(digits)
    if len(found := _members_called(play, cell)) != 1:
        raise Refusal(
            f"I can't tell which player {code(cell[:40])} is. Write {code('<@id>')} with their "
            f"user id, or leave it empty and use {code('/character give')} afterwards."
        )
    return found.pop()


def _members_called(play: Play, cell: str) -> set[int | None]:
    names = [(nickname.owner, nickname.name) for nickname in play.table.all(Nickname)]
    names += [(play.member.id, "me"), (play.member.id, play.member.name)]
    return {member for member, name in names if key_of(name) == key_of(cell[:100].lstrip("@"))}


def _is_a_stranger(play: Play, cell: str) -> bool:
    """Whether it is the name of somebody who has not played here yet."""
    is_a_name = cell.casefold() not in _NOBODY and cell.lstrip("@")[:1].isalpha()
    return is_a_name and not _members_called(play, cell)


def _set_status(character: Character, cell: str) -> None:
    said = set(scan(cell[:100]).keys) - {"-"}
    if not said <= {*_STATUSES}:
        raise Refusal(f"The status can be empty, hidden or retired, but not {code(cell[:40])}.")
    character.hidden, character.retired = (status in said for status in _STATUSES)


def _set_tracks(character: Character, cell: str) -> None:
    tracks = {key_of(track.name): track for track in character.tracks}
    for part in filter(None, map(str.strip, re.split("[,;]", cell[: limits.SHEET_LENGTH]))):
        said = _TRACK.fullmatch(part[:100])
        if not said or not (track := tracks.get(key_of(said[1]))):
            like = ", ".join(f"{track.name} {track.value}" for track in character.tracks)
            raise Refusal(f"I can't read {code(part[:40])}. Write the tracks as {code(like)}.")
        if track.set(int(said[2])).after != int(said[2]):
            raise Refusal(f"{track.name} is at most {track.value} on that sheet, not {said[2]}.")


def _bag_cell(character: Character) -> str:
    """`60 bits; 1 helmet (worn); 2 ponybalm (1 used)`. What a track counts is with the tracks."""

    def written(thing: Thing) -> str:
        name = thing.plural if thing.count > 1 and thing.plural else thing.name
        remark = " (worn)" if thing.worn else f" ({thing.used} used)" * bool(thing.used)
        return f"{thing.count} {name.replace(';', ',')}{remark}"

    return "; ".join(map(written, character.bag))


def _set_bag(bag: Bag, cell: str) -> None:
    bag.stored.clear()
    for part in filter(None, map(str.strip, cell.split(";"))):
        said = _THING.fullmatch(part[:200])
        if not said or len(said["name"]) > limits.NAME_LENGTH:
            like = "60 coins; rope; helmet (worn)"
            raise Refusal(f"I can't read {code(part[:40])}. Write the bag as {code(like)}.")
        bag.add(said["name"], int(said["count"] or 1))
        if (held := bag.held(said["name"])) and (item := bag.item(held.name)):
            held.used = min(int(said["used"] or 0), max(item.uses - 1, 0))
            if said["worn"] and item.worn_as:
                bag.wear(held)
