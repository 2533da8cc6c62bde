"""What characters carry, and what a game says about it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Annotated

from pydantic import AfterValidator, Field

from bot.model import limits
from bot.model.piece import Piece, Stored
from bot.model.text import count

MOST_KINDS = 50
"""Of different things in one bag."""
MOST_USES = 100


class Thing(Stored):
    """Some of one thing. Money is a thing too."""

    name: str = Field(min_length=1, max_length=limits.NAME_LENGTH)
    """If the game declares it, its `Item.name`."""
    plural: str = Field(default="", max_length=limits.NAME_LENGTH + 2)
    """Empty until a game or a member has said it, since English is too irregular to guess."""
    count: int = Field(default=1, ge=1, le=limits.TRACK_VALUE)
    used: int = Field(default=0, ge=0, lt=MOST_USES)
    """The uses that are gone from the one that has been opened."""
    worn: bool = False
    money: bool = False

    def __str__(self) -> str:
        """`rope`, `3 apples`, `torch ×2` or `1 bit`."""
        if self.count == 1 and not self.money and self.name != self.plural:
            return self.name
        if self.plural:
            return count(self.count, self.name, self.plural)
        return f"{self.name} ×{self.count:,}"

    def some(self, number: int) -> "Thing":
        """That many more of the same, unopened."""
        return self.model_copy(update={"count": number, "used": 0, "worn": False})


def _distinct(things: list[Thing]) -> list[Thing]:
    if len({thing.name.casefold() for thing in things}) < len(things):
        raise ValueError("it lists one thing twice")
    return things


Things = Annotated[list[Thing], Field(max_length=MOST_KINDS), AfterValidator(_distinct)]


class PartyBag(Piece):
    kind = "party_bag"

    id: str = "party_bag"
    bag: Things = Field(default_factory=list)

    def contents(self) -> dict[str, int]:
        return {"party bag": int(bool(self.bag))}


@dataclass(frozen=True)
class Item:
    """A kind of thing that a game's rules know. Any other is only counted."""

    name: str
    """In the singular, or as it is said of many if it has none: `helmet`, `bit`, `gold`."""
    _: KW_ONLY
    plural: str = ""
    """Where adding an s, ahead of any `of`, will not do."""
    aliases: Sequence[str] = ()
    about: str = ""
    """What it does, in a few words: `+1 Stamina, once a day`."""
    uses: int = 0
    """How often one can be used before it is gone. Each use calls `Game.use_item`."""
    worn_as: str = ""
    """Using it puts it on or takes it off. Of those worn as the same, one is on at a time."""
    one_of: Sequence[str] = ()
    """It stands for whichever of these items its holder chooses."""
    on_sheet: bool = False
    """A character's are counted by the track of this name, which other rules can change."""

    @property
    def spellings(self) -> list[str]:
        head, of, rest = self.name.partition(" of ")
        usual = f"{head.removesuffix('s')}s{of}{rest}"
        return [self.name, self.plural or usual, *self.aliases]


COINS = Item("coin")
_CURRENCIES = (*map(Item, ("bit", "credit", "dollar")), Item("gold", plural="gold"))


@dataclass(frozen=True, kw_only=True)
class Belongings:
    money: Item = COINS
    items: Sequence[Item] = ()
    kit: Mapping[str, int] = field(default_factory=dict)
    """What a player's new character carries, money included, by name."""
    effect_of: Callable[[str], str] = lambda _: ""
    """What the rules make of a bonus in the name of a thing that they do not know, if anything."""

    @property
    def monies(self) -> list[Item]:
        """A game that names none takes whichever its players use."""
        return [self.money, *(_CURRENCIES if self.money is COINS else ())]

    @property
    def declared(self) -> list[Item]:
        return [*self.items, *self.monies]
