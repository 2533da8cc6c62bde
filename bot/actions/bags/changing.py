"""Gaining, losing, trading and handing over."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from bot.actions.bags.finding import (
    bags_of,
    choices_of,
    held_things,
    lots_for,
    new_thing,
    own_bag,
    own_character,
    require_access,
)
from bot.actions.bags.lots import Lot, lots_in
from bot.actions.bags.reading import Action, Group, Line
from bot.model.bag import Thing
from bot.model.card import Button, Card
from bot.model.character import Character
from bot.model.refusal import Fix, Refusal
from bot.model.request import On
from bot.model.text import bold, code, dotted, listing
from bot.play.bags import Bag
from bot.play.cast import party
from bot.play.conditions import clear_condition
from bot.play.play import Play
from bot.words import find_in, in_short, quote
from bot.words.names import singular

ICON = "🎒"
_SIGNS = {Action.ADD: "+", Action.BUY: "+", Action.DROP: "-", Action.SELL: "-", Action.SET: "="}
_PAYING = ("spend", "spends", "spent", "pay", "pays", "paid")
A_BONUS = re.compile(r"([^\W\d][^,+]{0,30}?),? \(?([-+]\d+)(?= [^\d]|\)|$)")
_MOST_NAMED, _MOST_FIXES = 8, 10


class Report:
    """The card for a change to these bags. Make it before they change."""

    def __init__(self, play: Play, line: Line, bags: Sequence[Bag]) -> None:
        self._play, self._line, self._bags = play, line, bags
        self._before = [[thing.model_copy() for thing in bag.things] for bag in bags]
        play.character = next((bag.character for bag in bags if bag.character), None)

    def card(self, headline: str, *lines: str) -> Card:
        private = all(bag.secret for bag in self._bags)
        return Card(
            dotted(f"{ICON} {headline}", self._line.note, self._line.purpose.text),
            [self._play.dice.drawn, *lines, *self._totals(private=private), *self._end_bonuses()],
            footer=self._play.understood(),
            private=private,
        )

    def _end_bonuses(self) -> Iterator[str]:
        """A condition that was made of a thing's bonus goes with the last of that thing."""
        for bag, before in zip(self._bags, self._before, strict=True):
            gone = (thing.name for thing in before if not bag.count(thing.name))
            for bonus in filter(None, map(A_BONUS.search, gone)):
                if bag.character and clear_condition(bag.character.conditions, bonus[1]):
                    yield f"{bold(bag.name)} no longer has its {bonus[2]}."

    def _totals(self, *, private: bool) -> Iterator[str]:
        """Only those that the headline does not give away."""
        for bag, before in zip(self._bags, self._before, strict=True):
            moved = [
                f"{thing.plural or thing.name} {thing.count:,} → {now:,}"
                for thing in before
                if (now := bag.count(thing.name)) != thing.count and (now or thing.count > 1)
            ]
            if moved and (private or not bag.secret):
                yield f"{bold(bag.name) if self._bags[1:] else 'In the bag:'} {dotted(*moved)}"


def in_words(things: Iterable[Thing]) -> str:
    """`rope, lantern and 3 apples`"""
    names = [str(thing) for thing in things if thing.count]
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = [f"{len(names) - _MOST_NAMED + 1} other things"]
    return listing(names) or "nothing"


def need_lots(bag: Bag, line: Line, *, held: bool) -> list[Lot]:
    if lots := lots_for(bag, line, held=held):
        return lots
    verb, things = line.verb.text, bag.things[:_MOST_FIXES] if held else []
    fixes = [Fix(one.name, line.verb.replaced(f"{verb} {quote(one.name)}")) for one in things]
    raise Refusal(f"{verb.capitalize() or 'Add or drop'} what?", fixes=fixes)


def change(play: Play, line: Line) -> Card:
    """Add, drop, buy, sell or set, in each bag that the line names."""
    usual = _SIGNS.get(line.action or Action.SHOW, "")
    if line.action in (Action.BUY, Action.SELL):
        _note_the_trader(line)
    if line.on or (line.subject and (line.to or line.source)):
        raise Refusal(
            "Whose bag is to change? Name one, or give from one to another.",
            examples=["/bag give 2 apples to Zephyr"],
        )
    named = [*line.to, *line.source] or [*filter(None, [line.subject])]
    bags = bags_of(play, named) or [own_bag(play, line)]
    for bag in bags:
        require_access(bag)
    report, price = Report(play, line, bags), _price(bags[0], line)
    if line.apiece and (bags[1:] or not price):
        raise _each_what(line)
    deeds = {bag.name: _change(bag, line, usual, price) for bag in bags}
    if len(set(deeds.values())) > 1:
        return report.card("Bags", *(f"{bold(name)} {deed}" for name, deed in deeds.items()))
    whose = f"Each of {in_short(deeds)}" if bags[1:] else bags[0].name
    deed = deeds[bags[0].name]
    gained = [thing.name for thing in bags[0].things if usual == "+" and thing.name in deed]
    if effect := next(filter(None, map(bags[0].belongings.effect_of, gained)), None):
        return report.card(f"{whose} {deed}", effect)
    if bonus := next(filter(None, map(A_BONUS.search, gained)), None):
        is_narrow = re.search(r"(?i)\b(?:attack|damage|luck|hit|ac)\b", bonus.string)
        card = report.card(f"{whose} {deed}", inert(bonus[0]))
        return replace(card, controls=[] if is_narrow else _counting(play, bags, *bonus.groups()))
    card = report.card(f"{whose} {deed}")
    return replace(card, controls=_keeping(line, bags)) if usual == "-" else card


def inert(name: str) -> str:
    """What to say of a thing that has a bonus in its name, if it has."""
    bonus = A_BONUS.search(name)
    return f"Its {bonus[2]} changes no roll, even if worn. Add it when you roll." if bonus else ""


def _counting(play: Play, bags: Sequence[Bag], thing: str, bonus: str) -> list[Button]:
    """The button that makes a thing's bonus a condition, in a game where one can have it."""
    owner = bags[0].character
    if bags[1:] or not (owner and find_in(bonus, *play.game_called(owner.game).conditions.terms)):
        return []
    words = f"condition {quote(thing)} {bonus}"
    return [Button(f"{bonus} on every roll", "track", words, on=On(owner.id), once=True)]


def _keeping(line: Line, bags: Sequence[Bag]) -> list[Button]:
    """Money that is spent `on a rope` may have bought a thing, as it has not `on the ferry`."""
    bought = re.fullmatch(r"(?:on|for) an? (\w[\w ]{0,30})", line.note or line.purpose.text)
    buyer = bags[0].character
    if not (bought and buyer and line.verb.key in _PAYING) or bags[1:]:
        return []
    words = f"add {quote(bought[1])} as {quote(buyer.name)}"
    return [Button(f"Put in the bag: {bought[1]}", "bag", words, once=True)]


def _each_what(line: Line) -> Refusal:
    return Refusal(
        f"I can't tell what {code(line.apiece.text)} means here. "
        "Say who pays, and what the whole lot costs them."
    )


def _note_the_trader(line: Line) -> None:
    """An NPC who is bought from or sold to needs no stock and no money."""
    traders = line.source if line.action is Action.BUY else line.to * ("to" in line.joins)
    for trader in traders:
        if not isinstance(trader, Character) or trader.owner:
            raise Refusal("Between players, each gives their side of the bargain.")
        line.note = line.note or f"with {trader.name}"
    if traders:
        line.source, line.to = [], line.to * (line.action is Action.BUY)


def _price(bag: Bag, line: Line) -> Lot | None:
    """What follows `for`, if that is an amount of money and the things are not."""

    def is_money(lot: Lot) -> bool:
        return bool(lot.amount) and (not lot.name or bag.new(lot.name.text).money)

    asked = line.purpose[1:]
    trades = line.action in (Action.BUY, Action.SELL)
    lots = lots_in(asked) if trades or any(word.key[:1].isdecimal() for word in asked) else []
    if len(lots) == 1 and is_money(lots[0]) and not any(map(is_money, lots_in(line.things))):
        line.purpose = line.purpose[:0]
        return lots[0]
    if trades and line.things:
        example = f"/bag {line.action} {line.things.text} for ‹price› {bag.money.plural}"
        raise Refusal("Say what the whole lot costs.", examples=[example])
    return None


def _change(bag: Bag, line: Line, usual: str, price: Lot | None) -> str:
    gained, lost, settled = list[Thing](), list[Thing](), list[Thing]()
    for lot in need_lots(bag, line, held=usual == "-"):
        sign = _sign(line, lot, usual)
        if sign == "-":
            lost += (_remove(bag, line, thing) for thing in held_things(bag, lot))
            continue
        thing = new_thing(bag, lot)
        if line.verb and not thing.money:
            _doubt_bonus(lot)
        settled += [thing] * (sign == "=")
        more = thing.count - (bag.count(thing.name) if sign == "=" else 0)
        if more > 0:
            bag.put(thing.some(more))
            gained.append(thing.some(more))
        elif more < 0:
            lost.append(bag.take(thing.some(-more)))
    if not (gained or any(thing.count for thing in lost) or bag.play.dice.rolls):
        raise Refusal("That would change nothing.")
    if price:
        cost, many = new_thing(bag, price), sum(thing.count for thing in (*gained, *lost))
        return _trade(bag, gained, lost, cost.some(cost.count * many) if line.apiece else cost)
    if settled:
        return f"now has {listing(map(str, settled))}"
    parts = [f"gains {in_words(gained)}"] if gained or not lost else []
    if lost:
        parts.append(f"{_losing(line, lost)} {in_words(lost)}")
    return ", and ".join(parts)


def _doubt_bonus(lot: Lot) -> None:
    """`add sword +2` is likelier one fine sword than two, where `add apples +2` is a count."""
    ends, name = (lot.said[-1:], lot.said[:1]), lot.name
    plus = next((end for end in ends if end.key[:1] == "+" and end.key[1:2].isdecimal()), None)
    if plus and name and not name.quoted and singular(name.key) == name.key:
        ways = {"A bonus": quote(lot.said.text), "How many": f"{plus.key[1:]} {name.typed}"}
        fixes = [Fix(label, lot.said.replaced(words)) for label, words in ways.items()]
        raise Refusal(f"Is {code(plus.text)} a bonus, or how many?", fixes=fixes)


def _sign(line: Line, lot: Lot, usual: str) -> str:
    if usual == "-" and lot.sign not in ("", "-"):
        raise Refusal(f"{code(line.verb.text)} and {code(lot.sign)} say different things.")
    if usual == "=" and lot.amount is None:
        raise Refusal("Say how many there are to be.", examples=["/bag =20 coins"])
    if sign := lot.sign or usual:
        return sign
    # In `toss a torch` and `ad rope`, the first word stands where the verb would.
    first, said = line.things[:1], line.things
    is_verb = said[1:] and (said.keys[1] in ("a", "an", "the", "my") or "add".startswith(first.key))
    verbs = ("add", "drop", "use") if lot.name else ("spend", "gain")
    fixes = [
        Fix(one.title(), first.replaced(one) if is_verb else said.prefixed(one)) for one in verbs
    ]
    question = "What is to be done with" if lot.name else "Spend or gain"
    raise Refusal(f"{question} {code(said[bool(is_verb) :].text)}?", fixes=fixes)


def _remove(bag: Bag, line: Line, thing: Thing) -> Thing:
    held = bag.held(thing.name)
    if held and held.worn and line.verb.key == "remove":
        ways = (("Take it off", "take off"), ("Drop it", "drop"))
        fixes = [Fix(label, line.verb.replaced(verb)) for label, verb in ways]
        raise Refusal(f"{bold(bag.name)} is wearing the {thing.name}.", fixes=fixes)
    return bag.take(thing) if thing.count else thing


def _losing(line: Line, lost: Sequence[Thing]) -> str:
    if line.verb.key.startswith("los"):
        return "loses"
    if all(thing.money for thing in lost):
        return "spends"
    return "uses up" if line.verb.key.startswith("us") else "drops"


def _trade(bag: Bag, bought: Sequence[Thing], sold: Sequence[Thing], price: Thing) -> str:
    if bought and sold:
        raise Refusal("Buy and sell in two requests, each with its price.")
    if price.count:
        (bag.put if sold else bag.take)(price)
    return f"{'sells' if sold else 'buys'} {in_words(sold or bought)} for {price}"


def give(play: Play, line: Line) -> Card:
    """From one bag to others. What a GM with no character gives comes from nowhere."""
    if line.on and line.verb and not line.to:
        raise _use_or_give(line)
    if play.is_gm and line.to and not (line.source or line.subject or own_character(play)):
        line.action = Action.ADD
        return change(play, line)
    if line.apiece:
        raise _each_what(line)
    line.subject = next(iter(line.source), line.subject)
    giver = own_bag(play, line)
    require_access(giver)
    lots = need_lots(giver, line, held=True)
    takers = [bag for bag in bags_of(play, line.to) if bag.holder.id != giver.holder.id]
    if not takers:
        if line.to:
            raise Refusal(f"That is {bold(giver.name)}'s own bag. Name somebody else.")
        names = choices_of(play, (one for one in party(play.table) if one is not giver.character))
        said = line.things
        fixes = [Fix(name, said.replaced(f"{said.typed} to {to}")) for name, to in names.items()]
        raise Refusal("Give it to whom?", fixes=fixes)
    report = Report(play, line, [giver, *takers])
    given = [move(giver, taker, lots) for taker in takers][-1]
    to = "each of " * bool(takers[1:]) + in_short(_within_a_sentence(one) for one in takers)
    return report.card(f"{giver.name} gives {in_words(given)} to {to}")


def _use_or_give(line: Line) -> Refusal:
    """`put ponybalm on Bramble` is likelier a treatment than a present."""
    given = " to ".join(line.verb.replaced("give").rsplit(" on ", 1))
    fixes = [Fix("Use it on them", line.verb.replaced("use")), Fix("Give it to them", given)]
    return Refusal(f"Is {code(line.things.text)} used, or given?", fixes=fixes)


def take(play: Play, line: Line, source: Bag) -> Card:
    line.subject = next(iter(line.to), None if line.subject is Group.PARTY else line.subject)
    taker = own_bag(play, line)
    require_access(taker)
    require_access(source)
    if taker.holder.id == source.holder.id:
        raise Refusal("That is the same bag.", examples=["/bag drop rope"])
    lots, report = need_lots(source, line, held=True), Report(play, line, [taker, source])
    taken = in_words(move(source, taker, lots))
    return report.card(f"{taker.name} takes {taken} from {_within_a_sentence(source)}")


def move(source: Bag, target: Bag, lots: Iterable[Lot]) -> list[Thing]:
    moved = []
    for lot in lots:
        if lot.sign:
            raise Refusal(f"Leave out the {code(lot.sign)}: the words say which way it goes.")
        for thing in held_things(source, lot):
            if thing.count:
                target.put(source.take(thing))
                moved.append(thing)
    if not (moved or source.play.dice.rolls):
        raise Refusal("That would change nothing.")
    return moved


def _within_a_sentence(bag: Bag) -> str:
    return bag.name if bag.character else bag.name.replace("The", "the", 1)
