"""What a game tells the shared code about itself."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from bot.model.activity import Show
from bot.model.card import Card, Form, Later
from bot.model.character import Character
from bot.model.track import Counter
from bot.play.calls import Groups, Result
from bot.play.house_rules import HouseRule
from bot.words import Flag, Term, Words

if TYPE_CHECKING:
    from bot.play.play import Play

C = TypeVar("C", bound=Character)
Reply = Card | Form | Show | Later


class Check(ABC):
    """Words that are understood but not yet rolled. Reading one changes nothing."""

    @abstractmethod
    def settle(self, play: "Play") -> Reply:
        """Roll it, and apply what follows."""


class Test(Check):
    """What `/test` reads for one character, and so what a call asks of each."""

    @property
    def aptitude(self) -> int:
        """How well suited the character is, where a game picks who rolls. Higher is better."""
        return 0

    @abstractmethod
    def roll(self, play: "Play") -> tuple[Reply, Result]:
        """Settle it, and say how it went."""

    def settle(self, play: "Play") -> Reply:
        return self.roll(play)[0]


@dataclass(frozen=True)
class Verb:
    """Something that can be asked for, by the slash command of that name or by a button."""

    name: str
    act: Callable[["Play"], Reply | Check]
    _: KW_ONLY
    about: str = ""
    """A sentence for help. Verbs that only buttons use have none."""
    examples: Sequence[str] = ()
    """Whole commands that work. The first goes with every refusal."""
    terms: Sequence[Term[object]] = ()
    """Its rule words, for picking the game and for autocomplete."""


class Sheets(ABC, Generic[C]):
    """How a game reads a character from words."""

    character_type: type[C]
    terms: Sequence[Term[object]]
    example: str
    """The words of a whole `/character new`."""

    def make(self, play: "Play", name: str, words: Words) -> C:
        """A new character, from the words after its name."""
        character = self.character_type(name=name)
        self.edit(play, character, words, whole=True)
        return character

    @abstractmethod
    def edit(self, play: "Play", character: C, words: Words, *, whole: bool) -> None:
        """Change what the words say. If they are the `whole` sheet, drop what they leave out."""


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
    house_rules: Sequence[HouseRule[object]] = ()
    groups: Groups = field(default_factory=Groups)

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
