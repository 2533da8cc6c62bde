"""Loot: a card on which players split the money and take the things."""

from collections.abc import Sequence

from pydantic import Field

from bot.actions.bags.changing import in_words, move, need_lots
from bot.actions.bags.finding import (
    bags_of,
    game_of,
    lots_for,
    may_put_out_loot,
    new_thing,
    own_bag,
    require_access,
)
from bot.actions.bags.reading import Group, Line
from bot.model import limits
from bot.model.activity import Activity, Show, under_way
from bot.model.bag import Thing, Things
from bot.model.card import Block, Button, Card, Row, Tone
from bot.model.character import Character
from bot.model.piece import Stored
from bot.model.references import Ref
from bot.model.refusal import Refusal
from bot.model.request import On
from bot.model.story import Beat
from bot.model.table import Table
from bot.model.text import bold, code, dotted, listing
from bot.play.bags import Bag
from bot.play.cast import party
from bot.play.play import Play
from bot.words import quote

MOST_LOOT = 10
"""Kinds of thing on one card, each of which has a row."""
CLOSE = "loot close"
_MOST_SHARES = 8


class Share(Stored):
    """What one character has taken; with none, what went to the party's bag."""

    character: Ref | None = None
    bag: Things = Field(default_factory=list)

    def told(self, table: Table, together: str, verb: str = "took") -> str:
        taker = table.get(Character, self.character)
        name = taker.name if taker else "Someone" if self.character else together
        return f"{bold(name)} {verb} {listing(map(str, self.bag))}"


class Loot(Activity):
    """Its buttons never go stale, so players who press together each get what is still there."""

    kind = "loot"

    note: str = ""
    party: str = "party"
    """What its game calls the players' characters together."""
    bag: Things = Field(default_factory=list, max_length=MOST_LOOT)
    shares: list[Share] = Field(default_factory=list, max_length=limits.CHARACTERS)

    @property
    def title(self) -> str:
        return dotted("Loot", self.note)

    def card(self, table: Table) -> Card:
        shares = [share.told(table, f"The {self.party}") for share in self.shares]
        if (more := len(shares) - _MOST_SHARES) > 0:
            shares[_MOST_SHARES:] = [f"… and {more} more"]
        if self.finished:
            left = f"Left behind: {in_words(self.bag)}" if self.bag else ""
            return Card(f"💰 {self.title}", [*shares, left])
        solo = len(party(table)) == 1
        things = sorted(self.bag, key=lambda one: not one.money)
        rows: list[Block] = [self._row(one, solo=solo) for one in things]
        sharing = [
            *(
                self._button(f"Take all the {one.plural}", "take all", one)
                for one in things
                if one.money
            ),
            Button(f"All to the {self.party}", "bag", "take everything to party", on=On(self.id)),
        ]
        controls = [*sharing * (not solo), Button("Leave the rest", CLOSE, on=On(self.id))]
        return Card(f"💰 {self.title}", [*rows, *shares], controls=controls, tone=Tone.GOOD)

    def _row(self, thing: Thing, *, solo: bool) -> Row:
        if thing.money:
            label, verb = ("Take", "take all") if solo else ("Split evenly", "split")
            return Row(bold(thing), self._button(label, verb, thing))
        return Row(
            bold(thing), self._button("Take one" if thing.count > 1 else "Take", "take 1", thing)
        )

    def _button(self, label: str, verb: str, thing: Thing) -> Button:
        return Button(label, "bag", f"{verb} {quote(thing.name)}", on=On(self.id))

    def as_story(self, table: Table) -> str:
        shares = [share.told(table, f"the {self.party}", "takes") for share in self.shares]
        left = listing(map(str, self.bag))
        found = f"The {self.party} {'shares out loot' if shares else f'finds {left}'}"
        if left and self.finished:
            shares.append(f"they leave {left if shares else 'it'} behind")
        found += f" ({self.note})" if self.note else ""
        return f"{found}{': ' * bool(shares)}{'; '.join(shares)}."


def _pile(play: Play, loot: Loot, things: list[Thing] | None = None) -> Bag:
    held = loot.bag if things is None else things
    return Bag(play, loot, "The loot", held, game_of(play).belongings)


def open_loot(play: Play, line: Line) -> Bag | None:
    """The loot that was pressed, or else the newest that has what the line names."""
    if loot := play.pressed(Loot):
        if loot.finished:
            raise play.denial("That loot has all been taken or left.")
        return _pile(play, loot)
    piles = [_pile(play, loot) for loot in reversed(under_way(play.table, Loot))]
    said = set(line.things.key.split())

    def fit(pile: Bag) -> bool:
        return any(
            not said.isdisjoint(f"{one.name} {one.plural}".lower().split()) for one in pile.things
        )

    return max(piles, key=fit, default=None)


def post(play: Play, line: Line) -> Show:
    if not (line.things or line.source or line.subject) and (pile := open_loot(play, line)):
        assert isinstance(pile.holder, Loot)
        return Show(pile.holder, anew=True)
    if not may_put_out_loot(play):
        play.require_gm("put out loot")
    together = game_of(play).conditions.party
    loot = play.open(Loot(note=line.note or line.purpose.text, party=together))
    if sources := bags_of(play, [*line.source, *filter(None, [line.subject])]):
        _empty_into(_pile(play, loot), sources, line)
    else:
        _fill(_pile(play, loot), line)
    if not (loot.bag or play.dice.rolls):
        raise Refusal("There would be nothing to take.")
    if len(loot.bag) > MOST_LOOT:
        raise Refusal(f"One card holds {MOST_LOOT} kinds of thing. Put out the rest on another.")
    loot.note = (line.note or loot.note)[: limits.NAME_LENGTH * 2]
    play.notices += filter(None, [play.dice.drawn])
    return _shown(play, loot, f"{loot.title}: {in_words(loot.bag)}", anew=True)


def _fill(pile: Bag, line: Line) -> None:
    if not line.things:
        example = f"/bag loot 2d6 {pile.money.plural}, 2 apples, silver key"
        raise Refusal("Say what the loot is.", examples=[example])
    for lot in lots_for(pile, line, held=False):
        if lot.sign not in ("", "+"):
            raise Refusal(f"Loot is only gained, so leave out the {code(lot.sign)}.")
        if (thing := new_thing(pile, lot)).count:
            pile.put(thing)


def _empty_into(pile: Bag, sources: Sequence[Bag], line: Line) -> None:
    """What the line names or, if it names nothing, all that they hold."""
    for source in sources:
        require_access(source)
        if line.things:
            move(source, pile, need_lots(source, line, held=True))
        else:
            for thing in source.things:
                pile.put(source.take(thing.some(thing.count)))


def take(play: Play, line: Line, pile: Bag) -> Show:
    line.subject = next(iter(line.to), line.subject)
    taker = own_bag(play, line)
    require_access(taker)
    play.character = taker.character
    if play.pressed(Loot) and line.things[1:].quoted and not pile.held(line.things[1:].text):
        raise play.denial(f"Too late: somebody has taken the last {line.things[1:].text}.")
    return _shared_out(pile, [(taker, move(pile, taker, need_lots(pile, line, held=True)))])


def split(play: Play, line: Line, pile: Bag) -> Show:
    """Equal shares for the players' characters. What will not divide goes to the party's bag."""
    takers = bags_of(play, [Group.EVERYONE if one is Group.PARTY else one for one in line.to])
    common = bags_of(play, [Group.PARTY])[0]
    require_access(common)
    money = [one for one in pile.things if one.money]
    if not money:
        raise play.denial("There is no money left in that loot.")
    if named := pile.held(line.things.text):
        money = [named]
    elif any(
        word.key not in ("the", "it", "loot", "evenly", "up") and not pile.new(word.text).money
        for word in line.things
    ):
        raise Refusal(f"I can't split {code(line.things.text)}.", examples=["/bag split"])
    of_game = (Bag.of(play, one) for one in party(play.table))
    takers = (
        takers
        or [bag for bag in of_game if bag.new(money[0].name).money]
        or bags_of(play, [Group.EVERYONE])
    )
    shares = []
    for thing in money:
        each, over = divmod(thing.count, len(takers))
        for bag, number in (*((taker, each) for taker in takers), (common, over)):
            if number:
                bag.put(pile.take(thing.some(number)))
                shares.append((bag, [thing.some(number)]))
    return _shared_out(pile, shares)


def close(play: Play) -> Show:
    loot = play.need_pressed(Loot)
    if loot.owner != play.member.id:
        play.require_gm("leave loot behind")
    loot.finished = True
    return _shown(play, loot, f"Left behind: {in_words(loot.bag)}")


def _shared_out(pile: Bag, taken: Sequence[tuple[Bag, Sequence[Thing]]]) -> Show:
    loot = pile.holder
    assert isinstance(loot, Loot)
    for bag, things in taken:
        whose = bag.character and bag.character.id
        if (share := next((one for one in loot.shares if one.character == whose), None)) is None:
            loot.shares.append(share := Share(character=whose))
        for thing in things:
            _pile(pile.play, loot, share.bag).put(thing)
    told = (f"{bag.name} takes {in_words(things)}" for bag, things in taken)
    return _shown(pile.play, loot, dotted(*told))


def _shown(play: Play, loot: Loot, summary: str, *, anew: bool = False) -> Show:
    loot.finished = loot.finished or not loot.bag
    play.beats.append(Beat(loot.as_story(play.table), key=loot.id))
    return Show(loot, f"💰 {summary}", anew=anew)
