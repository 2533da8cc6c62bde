"""Games from files: the shipped ones, read when first asked for, and a table's own."""

from collections.abc import Sequence
from functools import cache, lru_cache, partial
from pathlib import Path

from bot.games.custom.asking import Tests
from bot.games.custom.belongings import belongings_of, use_item
from bot.games.custom.foes import ANY_FOE
from bot.games.custom.pieces import ID, PLAIN, Sheet, TableGames, rules_in, text_of
from bot.games.custom.resting import rest_verb
from bot.games.custom.sheets import FileSheets
from bot.games.custom.tapping import FileGroups, shortcuts
from bot.model.table import Table
from bot.play.game import Catalogue, Game, Verb
from rules.custom import RollRule, Ruleset
from rules.custom.ruleset import STAT

_FOLDER = Path(__file__).with_name("files")
SHIPPED = sorted((path.stem for path in _FOLDER.glob("*.toml")), key=lambda w: (w != PLAIN, w))


@cache
def shipped_file(word: str) -> str:
    return (_FOLDER / f"{word}.toml").read_text(encoding="utf-8").strip()


def file_at(table: Table, word: str) -> str | None:
    """A table's own file takes the place of a shipped one with the same word."""
    if lines := TableGames.at(table).files.get(word):
        return text_of(lines)
    return shipped_file(word) if word in SHIPPED else None


def rules_at(table: Table, word: str) -> Ruleset | None:
    file = file_at(table, word)
    return rules_in(file) if file else None


def example_of(rule: RollRule) -> str:
    """The words after the roll's name."""
    stat = "d8" if rule.stat_is_die or rule.with_dice else "2" if STAT in rule.takes else ""
    return rule.example or stat


@lru_cache(maxsize=128)
def game_of(file: str) -> Game:
    rules = rules_in(file)
    tests, sheets, word = Tests(rules), FileSheets(rules), rules.word
    lines = [
        f"/test {word * (word != PLAIN)} {name * (at > 0 or word == PLAIN)} {example_of(rule)}"
        for at, (name, rule) in enumerate(rules.rolls.items())
    ]
    test = Verb(
        "test",
        tests.read,
        about="Roll with a stat from your sheet, or with a number.",
        examples=[" ".join(line.split()) for line in lines] or [f"/test {word} d20+3 vs 12"],
        terms=[*tests.terms, *[ANY_FOE] * rules.has_foes],
    )
    told = {name.capitalize(): rule.about for name, rule in rules.rolls.items() if rule.about}
    return Game(
        key=word,
        title=rules.name,
        owns=[*tests.owned, sheets.own_entry],
        verbs=[test, *([rest_verb(rules)] if rules.rests else [])],
        sheets=sheets,
        groups=FileGroups(rules, tests.wording, tests.with_target),
        claims_roll=tests.claims_roll,
        open_rolls=[*rules.rolls] if word == PLAIN else (),
        shortcuts=shortcuts(rules),
        conditions=tests.condition_rules,
        by_hand=rules.by_hand,
        belongings=belongings_of(rules),
        use_item=partial(use_item, rules),
        glossary=dict([*(told | {**rules.glossary}).items()][:25]),
    )


class FileCatalogue(Catalogue):
    """A table plays a game from a file that it has chosen, written, or made a sheet for."""

    @property
    def plain(self) -> Game:  # type: ignore[override]
        return game_of(shipped_file(PLAIN))

    def _words_at(self, table: Table) -> list[str]:
        own, played = table.get(TableGames, ID), table.survey(Sheet, lambda sheet: sheet.game)
        words = dict.fromkeys([own.chosen, *own.files, *played] if own else played)
        return [word for word in words if word and all(word != one.key for one in self.games)]

    def _game(self, table: Table, word: str) -> Game:
        """Sheets whose game has been removed go on as plain ones, until it comes back."""
        return game_of(file_at(table, word) or f'word = "{word}"\nname = "{word} (removed)"')

    def games_at(self, table: Table) -> Sequence[Game]:
        return [*self.games, *(self._game(table, word) for word in self._words_at(table))]

    def others(self, table: Table) -> Sequence[Game]:
        played = [game.key for game in self.games_at(table)]
        return [self._game(table, word) for word in SHIPPED if word not in played]

    def called(self, table: Table, key: str) -> Game | None:
        return super().called(table, key) or (self._game(table, key) if key in SHIPPED else None)

    def dropped_rolls(self, table: Table) -> Sequence[str]:
        return own.dropped if (own := table.get(TableGames, ID)) else ()

    def chosen_at(self, table: Table) -> Game | None:
        own = table.get(TableGames, ID)
        return self.called(table, own.chosen) if own and own.chosen else None

    def choose(self, table: Table, game: Game) -> None:
        own = TableGames.at(table)
        if own.chosen != (chosen := None if game in self.games else game.key):
            own.chosen = chosen
            table.add(own)
