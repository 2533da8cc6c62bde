"""What a game tells the shared code about itself."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from bot.model.activity import Show
from bot.model.bag import Belongings, Item
from bot.model.card import Card, Form, Later, Option
from bot.model.character import Character
from bot.model.inputs import Input, Shortcut
from bot.model.result import Mode, Result
from bot.model.table import Table
from bot.model.track import Counter
from bot.play.answers import join_answers
from bot.play.condition_rules import ConditionRules
from bot.play.house_rules import HouseRule
from bot.words import Flag, Term, Words

if TYPE_CHECKING:
    from bot.play.play import Play

C = TypeVar("C", bound=Character)
Reply = Card | Form | Show | Later


class Check(ABC):
    """Words that are understood but not yet rolled. Reading one changes nothing."""

    @abstractmethod
    def settle(self, play: Play) -> Reply:
        """Roll it, and apply what follows."""


@dataclass(frozen=True)
class Deed(Check):
    """What is done only when the words are meant: it has no odds, and no call can ask for it."""

    act: Callable[[Play], Reply]

    def settle(self, play: Play) -> Reply:
        return self.act(play)


class Test(Check):
    """What `/test` reads for one character, and so what a call asks of each."""

    @property
    def aptitude(self) -> int:
        """How well suited the character is, where a game picks who rolls. Higher is better."""
        return 0

    @abstractmethod
    def roll(self, play: Play) -> tuple[Reply, Result]:
        """Settle it, and say how it went."""

    def settle(self, play: Play) -> Reply:
        return self.roll(play)[0]


@dataclass(frozen=True)
class Verb:
    """Something that can be asked for, by the slash command of that name or by a button."""

    name: str
    act: Callable[[Play], Reply | Check]
    _: KW_ONLY
    about: str = ""
    """A sentence for help. Verbs that only buttons use have none."""
    examples: Sequence[str] = ()
    """Whole commands that work. The first goes with every refusal."""
    terms: Sequence[Term[object]] = ()
    """Its rule words, for picking the game and for autocomplete."""
    table_words: Callable[[Play], Iterable[str]] | None = None
    """For autocomplete: this table's own names and lines that it takes. Nothing hidden."""
    parts: Callable[[Play], list[str]] | None = None
    """For a shared verb: the requests that a line holds, if it may hold several."""
    has_sides: bool = False
    """Its line sets sides against each other, so a modifier has to stand beside its own."""
    has_odds: bool = False
    """`/odds` takes the words of this command of the game's own, as it does a test's."""


class Sheets(ABC, Generic[C]):
    """How a game makes, edits and shows a character. `DeclaredSheets` does most of it."""

    character_type: type[C]
    terms: Sequence[Term[object]]
    example: str
    """The words of a whole `/character new`."""
    track_aliases: Mapping[str, str] = MappingProxyType({})
    """Other names for its tracks, each with the track's own."""
    initiative = ""
    """What is rolled for a turn order, in dice notation with the names of `numbers`."""

    def make(self, play: Play, name: str, words: Words) -> C:
        """A new character, from the words after its name."""
        character = self.character_type(name=name)
        self.edit(play, character, words, whole=True)
        return character

    @abstractmethod
    def edit(self, play: Play, character: C, words: Words, *, whole: bool) -> None:
        """Change what the words say. If they are the `whole` sheet, drop what they leave out."""

    def for_player(self, play: Play, character: C, *, joining: bool) -> None:
        """Give a player's new character what an NPC lacks. One from a file is not `joining`."""

    def left_out(self, words: Words) -> Sequence[str]:
        """The numbers that these words leave to start as usual, for an import's preview."""
        return ()

    def worked_out(self, words: Words) -> Sequence[str]:
        """Those that they leave to follow from the others."""
        return ()

    def describe(self, character: C) -> Sequence[str]:
        """The sheet as lines of a card, without its tracks. The first line stands for it."""
        return character.describe()

    def words(self, character: C) -> str:
        """The words after the name that would make this sheet."""
        return join_answers((box, [box.value]) for box in self.boxes(character))

    def boxes(self, character: C) -> Sequence[Input]:
        """The whole sheet as it stands, to be edited."""
        return [replace(self._one_box, value=character.as_words())]

    def questions(self, *, npc: bool) -> Sequence[Input]:
        """What to ask, besides the name, to make a character: at most four, or three for an NPC."""
        return [self._one_box]

    def questions_at(self, table: Table, *, npc: bool) -> Sequence[Input]:
        """The same boxes, with whatever this table's characters suggest filled in."""
        return self.questions(npc=npc)

    def numbers(self, character: C) -> Mapping[str, str]:
        """By name, what the sheet's numbers stand for in dice notation, as in `d20+str`."""
        return {}

    def has_own_turn(self, table: Table, character: C) -> bool:
        """Whether it rolls initiative without being named. A ridden mount, for one, does not."""
        return True

    def rolls(self, character: C) -> Sequence[Option]:
        """The tests that its `/sheet` rolls at a tap, each option's value in words."""
        return [Option("Roll", "")]

    def roll_menus(self, table: Table, character: C) -> Sequence[Input]:
        """Up to two lists, such as of talents, whose picks are added to the sheet's next roll."""
        return ()

    @property
    def _one_box(self) -> Input:
        hint = self.example.partition(" ")[2]
        return Input("sheet", "Sheet", hint=hint, required=False, long=True)


class Groups:
    """How a game runs a call. A game overrides what its rules say otherwise."""

    call_example = ""
    """The words of a usual call."""
    usual_roll = ""
    """What a call asks for when it only says what the roll is for."""
    own_example = ""
    """What a roller with no sheet might add, such as `d8`. A call's words are tried with it."""
    extra_example = ""
    """What a roller with a sheet might add, such as a talent."""
    half_must_pass = False
    """Of those who roll together. Otherwise their best result counts."""
    takes_either = False
    """Its test reads `athletics or acrobatics`, so a call may ask for that."""

    def extras(self, table: Table, character: Character) -> Sequence[Option]:
        """What a roller with that sheet can add by tapping, each option's value in words."""
        return ()

    def own_call(self, play: Play) -> Reply | None:
        """The game's own card in the call's place, where the group does not roll one by one."""
        return None

    def rollers(self, mode: Mode, tests: Sequence[tuple[Character, Test]]) -> list[Character]:
        """Who rolls, of the party, when the GM names nobody."""
        return [character for character, _ in tests]

    def named_rollers(self, mode: Mode, tests: Sequence[tuple[Character, Test]]) -> list[Character]:
        """Who rolls, of those whom the GM names."""
        return [character for character, _ in tests]

    def words(self, mode: Mode, size: int, asked: str) -> str:
        """The `/test` that each of `size` rollers takes. `size` is 0 at a table with no sheets."""
        return asked

    def wording(self, play: Play, asked: str) -> str:
        """What the GM asked for as players would say it, where listing its words will not do."""
        return ""

    def explain(self, test: Test) -> str:
        """A line for the call's card, from one roller's test."""
        return ""

    def places(self, test: Test) -> int | None:
        """How many may roll at a table with no sheets, if the test says."""
        return None


@dataclass(frozen=True, kw_only=True, eq=False)
class Game:
    key: str
    """Its game word, and its name in storage."""
    title: str
    aliases: Sequence[str] = ()
    owns: Sequence[Term[object]]
    """Words that no other game uses, and that therefore pick it."""
    verbs: Sequence[Verb]
    sheets: Sheets[Any]
    counters: Sequence[Counter] = ()
    """The counters that a table playing it has, as they start."""
    conditions: ConditionRules = field(default_factory=ConditionRules)
    house_rules: Sequence[HouseRule[object]] = ()
    groups: Groups = field(default_factory=Groups)
    shortcuts: Sequence[Shortcut] = ()
    """What `/sheet` and `/gm` offer beyond what every game has."""
    glossary: Mapping[str, str] = field(default_factory=dict)
    """For `/help`: the game's words, each with a sentence on what it means."""
    by_hand: Sequence[str] = ()
    """Rules of the game that the bot does not apply. A note that names one is said to be idle."""
    belongings: Belongings = field(default_factory=Belongings)
    use_item: Callable[[Play, Any, Item], Sequence[str]] = lambda _, __, ___: ()
    """Applies one use to a character of this game, or refuses. The card lists the tracks that
    moved, and then any lines that this returns."""
    claims_roll: Callable[[Play, Callable[[], bool]], bool] = lambda _, __: False
    """Whether a `/roll` is really one of its tests. It is given a way to ask if it has dice."""
    open_rolls: Sequence[str] = ()
    """The names of its tests that any game's sheet can make, with the table staying as it is."""

    @cached_property
    def word(self) -> Flag:
        return Flag(self.key, *self.aliases)

    @property
    def character_example(self) -> str:
        return f"/character new {self.sheets.example}"

    @property
    def npc_example(self) -> str:
        return f"/npc Guard x2 {self.sheets.example.partition(' ')[2]} hidden"

    def verb(self, name: str) -> Verb | None:
        return next((verb for verb in self.verbs if verb.name == name), None)


class Catalogue:
    """The games that every table has. A subclass adds others, which a table has to ask for."""

    plain: Game | None = None
    """A game whose sheet takes any numbers, for when no other is plainly meant."""

    def __init__(self, games: Sequence[Game]) -> None:
        self.games = games

    def games_at(self, table: Table) -> Sequence[Game]:
        return self.games

    def others(self, table: Table) -> Sequence[Game]:
        """Those that the table could play, and does not."""
        return ()

    def called(self, table: Table, key: str) -> Game | None:
        """The game with that key, whether or not the table plays it."""
        return next((game for game in self.games_at(table) if game.key == key), None)

    def dropped_rolls(self, table: Table) -> Sequence[str]:
        """The names of rolls that the table's own games had once."""
        return ()

    def chosen_at(self, table: Table) -> Game | None:
        return None

    def choose(self, table: Table, game: Game) -> None:
        """Make it one that the table plays."""
