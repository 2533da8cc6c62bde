"""Putting things into a bag and taking them out, whoever's it is."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

from bot.model import limits
from bot.model.bag import MOST_KINDS, MOST_USES, Belongings, Item, PartyBag, Thing
from bot.model.character import Character
from bot.model.piece import Piece
from bot.model.refusal import Refusal
from bot.model.text import bold, count, dotted
from bot.model.track import Track
from bot.play.game import Game
from bot.play.play import Play
from bot.words import key_of
from bot.words.names import plural, singular

_IRREGULAR = ("ies", "ves", "oes")
_ANY_MONEY = ("money", "coin", "cash")
_A_CONTAINER = re.compile(
    r"(?i)^(?:jar|pot|tin|tub|tube|bottle|vial|phial|flask|pack|packet)s? of "
)


def same_word(one: str, other: str) -> bool:
    """Whether two keys differ at most in number."""
    short, long = sorted((one, other), key=len)
    return long in (short, f"{short}s", plural(short)) or (
        short[-1:] == "o" and long == f"{short}es"
    )


@lru_cache(maxsize=4096)
def same_name(one: str, other: str) -> bool:
    """`Potion of Skill` is `potions of skill`."""
    ones, others = key_of(one).split(), key_of(other).split()
    return len(ones) == len(others) and all(map(same_word, ones, others))


def _head(name: str) -> str:
    """The word that takes the plural: `flasks`, in `flasks of oil`."""
    return re.split(r" (?:of|to|for|with) ", name)[0].rpartition(" ")[2]


def is_plural(name: str) -> bool:
    return singular(_head(name)) != _head(name)


def _one_of(name: str) -> str:
    """The singular where it is regular, and otherwise the name as it is."""
    head = _head(name)
    regular = not head.endswith(_IRREGULAR) and plural(singular(head)) == head
    return (
        re.sub(rf"(?<!\S){re.escape(head)}(?!\S)", lambda _: singular(head), name, count=1)
        if regular
        else name
    )


@dataclass
class Bag:
    """A holder's things, as its game counts them."""

    play: Play
    holder: Piece
    name: str
    stored: list[Thing]
    belongings: Belongings

    @classmethod
    def of(cls, play: Play, character: Character) -> Self:
        belongings = play.game_called(character.game).belongings
        return cls(play, character, character.name, character.bag, belongings)

    @classmethod
    def of_party(cls, play: Play, game: Game) -> Self:
        piece = play.table.first(PartyBag) or PartyBag()
        return cls(play, piece, f"The {game.conditions.party}", piece.bag, game.belongings)

    @property
    def character(self) -> Character | None:
        return self.holder if isinstance(self.holder, Character) else None

    @property
    def secret(self) -> bool:
        """Only the GM sees what an NPC carries."""
        return bool(self.character and (self.character.hidden or not self.character.owner))

    # Looking

    @property
    def things(self) -> list[Thing]:
        """All that it holds, money first. Those that a track counts are copies."""
        tracks = filter(None, map(self._track, (item.name for item in self.belongings.declared)))
        counted = (self.new(track.name).some(track.value) for track in tracks if track.value > 0)
        return sorted((*counted, *self.stored), key=lambda thing: not thing.money)

    @property
    def money(self) -> Thing:
        """One of what a bare amount means: the money that it holds, or else its game's."""
        held = (self.held(item.name) for item in self.belongings.monies)
        return next(filter(None, held), self.new(self.belongings.money.name)).some(1)

    def item(self, name: str) -> Item | None:
        """What the game knows by that name."""
        name = name.partition(", ")[0]
        contents = _A_CONTAINER.sub("", name)
        for item in self.belongings.declared:
            said = contents if item.uses else name
            if any(same_name(said, spelling) for spelling in item.spellings):
                return item
        return self.belongings.money if any(same_name(name, one) for one in _ANY_MONEY) else None

    def held(self, name: str) -> Thing | None:
        item = self.item(name)
        names = [name, item.name] if item else [name]
        return next((one for said in names for one in self.things if _is(one, said)), None)

    def count(self, name: str) -> int:
        return thing.count if (thing := self.held(name)) else 0

    def new(self, name: str) -> Thing:
        """One of what that name means to the game."""
        if (item := self.item(name)) is None:
            return Thing(name=name)
        return Thing(name=item.name, plural=item.spellings[1], money=item in self.belongings.monies)

    def some(self, name: str, number: int) -> Thing:
        """That many of what the name means here. Said of several, it gives the plural."""
        held = self.held(name)
        thing = (held or self.new(name)).some(number)
        if number > 1 and not thing.plural and is_plural(name):
            thing.name, thing.plural = held.name if held else _one_of(name), name
        return thing

    def choice_for(self, name: str) -> Thing | None:
        """What is held that could become that item, as a potion that is yet to be chosen can."""
        wanted = self.item(name)
        choices = (item for item in self.belongings.items if wanted and wanted.name in item.one_of)
        return next(filter(None, (self.held(item.name) for item in choices)), None)

    def state(self, thing: Thing) -> str:
        """`helmet (worn)`, or `2 ponybalm (7 uses)`."""
        item = self.item(thing.name)
        left = item.uses * thing.count - thing.used if item and item.uses > 1 else 0
        remark = "worn" if thing.worn else count(left, "use") if left > 0 else ""
        return f"{thing} ({remark})" if remark else str(thing)

    def _track(self, name: str) -> Track | None:
        item = next((one for one in self.belongings.declared if one.name == name), None)
        return self.character.held(name) if item and item.on_sheet and self.character else None

    # Changing

    def add(self, name: str, number: int = 1) -> None:
        self.put(self.some(name, number))

    def put(self, thing: Thing) -> None:
        held, item = self.held(thing.name), self.item(thing.name)
        if (held.count if held else 0) + thing.count > limits.TRACK_VALUE:
            raise Refusal(f"A bag holds at most {limits.TRACK_VALUE:,} of one thing.")
        if held and held in self.stored:
            # Two that have been opened make one, and sometimes an empty one.
            uses, used = (item and item.uses) or MOST_USES, held.used + thing.used
            held.count, held.used = held.count + thing.count - (used >= uses), used % uses
            held.plural = held.plural or thing.plural
        elif item and item.on_sheet and self.character:
            if not self.character.has(item.name):
                self.character.tracks.append(Track(name=item.name, exact=True))
            if self.character.track(item.name).add(thing.count).amount < thing.count:
                raise Refusal(f"{bold(self.name)} has no room for {thing}.")
        elif len(self.stored) < MOST_KINDS:
            self.stored.append(thing.model_copy(update={"worn": False}))
        else:
            raise Refusal(f"A bag holds at most {MOST_KINDS} kinds of thing. Drop one first.")
        self.play.table.add(self.holder)

    def take(self, thing: Thing) -> Thing:
        """Remove that many, and return them. One that is worn or opened is the last to go."""
        held = self.held(thing.name)
        if held is None:
            raise Refusal(f"{bold(self.name)} has no {thing.plural or thing.name}.")
        if thing.count > held.count:
            raise Refusal(f"{bold(self.name)} has only {held}, and {thing.count:,} are needed.")
        if held not in self.stored:
            track = self._track(held.name)
            assert track
            track.add(-thing.count)
        elif thing.count == held.count:
            self.stored.remove(held)
            return held.model_copy(update={"worn": False})
        else:
            held.count -= thing.count
        return held.some(thing.count)

    def use_if_there(self, name: str) -> str:
        """Count one use. Returns what is left, for a card; nothing if the bag had none."""
        if not self.held(name) and (choice := self.choice_for(name)):
            self.take(choice.some(1))
            self.add(name)
        if (held := self.held(name)) is None:
            return ""
        item = self.item(held.name)
        if item and held.used + 1 < item.uses:
            held.used += 1
        else:
            held.used = 0
            self.take(held.some(1))
        return self.left(held)

    def left(self, thing: Thing) -> str:
        """`Al has 3 apples left`, unless that would tell of an NPC."""
        if self.secret:
            return f"{bold(self.name)} uses {thing.name}"
        held = self.held(thing.name)
        has = self.state(held) if held else f"no {thing.plural or thing.name}"
        return f"{bold(self.name)} has {'1 ' * (has == thing.name)}{has} left"

    def wear(self, thing: Thing) -> list[Thing]:
        """Put it on. Returns what had to come off."""
        place = (item := self.item(thing.name)) and item.worn_as
        alike = (one.name for one in self.belongings.items if place and one.worn_as == place)
        off = [held for held in map(self.held, alike) if held and held.worn]
        for held in off:
            held.worn = False
        thing.worn = True
        return off


def _is(thing: Thing, name: str) -> bool:
    return same_name(thing.name, name) or bool(thing.plural and same_name(thing.plural, name))


def give_kit(play: Play, character: Character) -> None:
    """Add its game's starting kit. What is to be worn is put on."""
    bag = Bag.of(play, character)
    for name, number in bag.belongings.kit.items():
        bag.add(name, number)
        if (item := bag.item(name)) and item.worn_as and (held := bag.held(name)):
            bag.wear(held)


def in_brief(things: Sequence[Thing], most: int = MOST_KINDS) -> str:
    """`60 bits · rope · 2 more`"""
    more = len(things) - most
    return dotted(*map(str, things[:most]), f"{more} more" if more > 0 else None)
