"""A row's columns as a sheet's words: which of them a game reads, and which game that suggests."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache

from bot.actions.transfer.spreadsheet import Row, whole_number
from bot.model.character import Character
from bot.model.refusal import Refusal
from bot.model.text import code, listing
from bot.play.dice import DiceSource
from bot.play.game import Game
from bot.play.picking import pick_game
from bot.play.play import Play
from bot.play.sheets import check_sheet_length, make_character
from bot.words import Words, key_of, scan
from bot.words.doubts import has_digit
from bot.words.layout import lay_out, longest_at
from rules import RuleError

OWN = ("name", "game", "player", "sheet", "tracks", "status", "bag")
"""The columns that mean the same in every game."""
_REMARKS = re.compile(
    r"(note|comment|remark)s?|description|background|count|#|no\.?|cr|challenge.*"
)
"""A challenge rating is among them because its `1/4` is a fraction, which no sheet holds."""
_TICKED = ("x", "y", "yes", "true", "✓")
_UNTICKED = ("", "-", "–", "—", "n", "no", "false", "n/a", "?", "tbd")
_ROWS_TRIED = 3
_COLUMNS_TRIED = 20


class WhichGame(Refusal):
    """Nothing in a list, or at its table, says which game it is for."""


class Columns:
    """A game reads a column that it has a word for, or that most rows make a sheet with."""

    def __init__(self, play: Play, rows: Sequence[Row]) -> None:
        self._play = play
        self._filling: dict[str, list[Row]] = {}
        for row in rows:
            for header in scores(row):
                self._filling.setdefault(header, []).append(row)
        played = {*play.table.survey(Character, lambda character: character.game)}
        self._in_play = [one for one in play.games if one is play.last_game or one.key in played]
        self.read_by = cache(self._read_by)
        self._known_to = cache(self._named_by)

    def reader(self, game: Game, row: Row, headers: Collection[str]) -> Play:
        """The play from which the game makes that row's sheet."""
        words = _sheet_words(row, headers)
        for header, cell in scores(row).items():
            if header in headers and _runs_into_a_name(game, header, cell):
                raise Refusal(f"I can't read {code(cell[:40])} in the {code(header)} column.")
        return replace(self._play, game=game, words=words, dice=DiceSource(_NoDice()))

    def game_for(self, row: Row) -> Game:
        """The one that the row's words pick; else one in play, or one that names most columns."""
        games = self._play.games
        known = {header for game in games for header in self._known_to(game)}
        doubt = "The columns do not say which game this is for."
        words = _sheet_words(row, known)
        # A column that any game's list might have, such as Level, picks none.
        owned = [term for game in games for term in game.owns]
        if row.cells.get("sheet") or lay_out(words, owned).hits:
            try:
                grammars = {game: game.sheets.terms for game in games}
                return pick_game(replace(self._play, words=words), grammars, ())
            except Refusal as refusal:
                doubt = refusal.cause
        fits = {game: self._fit(game, row) for game in games}
        likely = (one for one, fit in fits.items() if fit[0] or (any(fit) and one in self._in_play))
        if best := max(likely, key=fits.__getitem__, default=None):
            return best
        if other := self._other_game(row):
            return other
        where = f"Row {row.number}: " * ("game" in row.cells or "sheet" in row.cells)
        ways = f"Name it, or add a {code('game')} column. A plain sheet takes any numbers."
        raise WhichGame(f"{where}{doubt} {ways}")

    def _other_game(self, row: Row) -> Game | None:
        """One that the table could play, if it names more of the columns than any other does."""
        named = {game: len(self._known_to(game)) for game in every_game(self._play)}
        first, second, *_ = sorted(named, key=named.__getitem__, reverse=True)
        stands_out = named[first] > max(named[second], 1)
        return first if stands_out and self._makes_sheet(first, row, self.read_by(first)) else None

    def _fit(self, game: Game, row: Row) -> tuple[bool, bool, bool, int]:
        """The weightiest first. A row that lacks a score is still of its list's game."""
        if not (read := scores(row).keys() & self.read_by(game)):
            return False, False, False, 0
        owns_a_column = any(
            lay_out(scan(header), game.owns).hits for header in self._known_to(game)
        )
        return (
            owns_a_column and not read.isdisjoint(self._known_to(game)),
            self._makes_sheet(game, row, read),
            game is self._play.last_game,
            len(read),
        )

    def _named_by(self, game: Game) -> set[str]:
        """The columns that the game's own words name, as against those that it takes on trust."""
        terms = [term for term in game.sheets.terms if not term.fallback]
        spellings = {spelling for term in terms for spelling in term.spellings}

        def is_named(header: str, row: Row) -> bool:
            words = scan(_phrase(header, row.cells[header])[:100])
            hit = longest_at(words, 0, terms) if words else None
            return header in spellings or bool(hit and hit.end >= len(scan(header[:100])))

        return {header for header, rows in self._filling.items() if is_named(header, rows[0])}

    def _read_by(self, game: Game) -> set[str]:
        # A wrong figure in such a column is a fault to name, not a reason to skip the column.
        read = {
            header
            for header in self._known_to(game)
            if any(re.search(r"[\d#]", row.cells[header]) for row in self._filling[header])
        }
        whole: dict[int, bool] = {}
        doubtful = [header for header in self._filling if header not in read]
        for at, header in enumerate(doubtful):
            rows = self._filling[header]
            own = [row for row in rows if is_called(game, row.cells.get("game") or game.key)]
            made = []
            for row in own[:_ROWS_TRIED]:
                if row.number not in whole:
                    whole[row.number] = self._makes_sheet(game, row, self._filling)
                made.append(
                    whole[row.number]
                    or (at < _COLUMNS_TRIED and self._makes_sheet(game, row, {*read, header}))
                )
            if any(made) and 2 * sum(made) >= len(made):
                read.add(header)
        return read

    def _makes_sheet(self, game: Game, row: Row, headers: Collection[str]) -> bool:
        with suppress(Refusal, RuleError):
            reader = self.reader(game, row, headers)
            return bool(reader.words and make_character(reader, "Sample", npc=True))
        return False


class _NoDice:
    def roll(self, sides: int, /) -> int:
        raise Refusal("The sheet needs its scores, since an import rolls no dice.")


def every_game(play: Play) -> list[Game]:
    return [*play.games, *play.catalogue.others(play.table)]


def is_called(game: Game, cell: str) -> bool:
    return key_of(cell[:100]) in map(key_of, (game.title, *game.word.spellings))


def game_keys(games: Sequence[Game]) -> str:
    return listing((code(game.key) for game in games), "or")


def extras(row: Row) -> dict[str, str]:
    """The cells that say something, outside the columns that every game has."""
    return {
        header: cell
        for header, cell in row.cells.items()
        if header not in OWN and cell.casefold() not in _UNTICKED
    }


def scores(row: Row) -> dict[str, str]:
    """The cells that could be part of a sheet."""
    return {header: cell for header, cell in extras(row).items() if not _REMARKS.fullmatch(header)}


def _sheet_words(row: Row, headers: Collection[str]) -> Words:
    """The sheet column, then each of those columns as its header and its cell: `body d8`."""
    parts = [row.cells.get("sheet", "")]
    # That header goes last, since it would head the columns after it too.
    for header, cell in sorted(scores(row).items(), key=lambda column: column[0] == "counters"):
        if header in headers:
            if cell.startswith("#"):
                raise Refusal(f"{code(header)} holds {code(cell[:40])}, a spreadsheet's error.")
            parts.append(_phrase(header, cell))
    return scan(check_sheet_length(", ".join(filter(None, parts))))


def _runs_into_a_name(game: Game, header: str, cell: str) -> bool:
    """Where scores have any name, `might about 14` would be one called Might About."""
    if not any(term.fallback for term in game.sheets.terms):
        return False
    words = scan(_phrase(header, cell))
    layout = lay_out(words, game.sheets.terms)
    if layout.run or not layout.hits:
        return True
    first, label = layout.hits[0], scan(header)
    is_score = first.term.fallback and first.start == 0
    return is_score and not has_digit(words[len(label) : len(label) + 1])


def _phrase(header: str, cell: str) -> str:
    return header if cell.casefold() in _TICKED else f"{header} {whole_number(cell)}"
