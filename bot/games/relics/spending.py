"""What Destiny and successes buy: time, a Split, and the end of a trait."""

from bot.games.relics import tides
from bot.games.relics.encounter import Encounter
from bot.games.relics.roll_lines import spend_text
from bot.games.relics.running import make
from bot.games.relics.targets import OnChallenge, Target, one_of
from bot.games.relics.trait_words import OFFER, price_text
from bot.games.relics.words import TYPES, checked_name
from bot.model import limits
from bot.model.activity import Show
from bot.model.card import Button, Card
from bot.model.refusal import Fix, Refusal
from bot.model.text import bold, count, dotted
from bot.play.play import Play
from bot.words import Flag, Pattern, Reading, Words, find_name, quote, scan
from rules.relics import Expertise, Side, advance, moves
from rules.relics.challenge import Halves
from rules.relics.traits import Price, Situational

_PAIR = r"(\d+) ?(?:/|and) ?(\d+)"
INTO = Pattern("type", rf"(?:into )?({TYPES})", Expertise, ["into"])
RATINGS = Pattern("ratings", rf"(?:into )?{_PAIR}", lambda *pair: (int(pair[0]), int(pair[1])))
RESOLVED = Pattern(
    "resolved dice", rf"resolved {_PAIR}", lambda *pair: (int(pair[0]), int(pair[1]))
)
EVENLY = Flag("evenly", "even")


def buy_time(play: Play, words: Words) -> Show:
    on = OnChallenge(play)
    named = on.named(play.read(on, words=words))
    timed = [each for each in on.all_of(on.up.encounter) if each.challenge.timer]
    buyable = [each for each in timed if each.challenge.buy_time] or timed[:1] or [on.up]
    target = named or one_of(buyable, play.words, "buy time against")
    make(play, target.encounter, moves.BuyTime(target.challenge.number))
    paid = tides.spend(play, tides.DESTINY, 1, "Buy Time")
    left = count((target.challenge.timer or 0) + 1, "round")
    return Show(target.encounter, dotted(f"Time is bought: {left} left", paid))


def split(play: Play, words: Words) -> Show | Card:
    on = OnChallenge(play)
    reading = play.read(on, INTO, RATINGS, RESOLVED, EVENLY, words=words)
    reading.doubt(INTO)
    if reading.unknown.key in ("cancel", "undo", "stop", "off"):
        raise Refusal("The GM takes a Split back by undoing it.", examples=["/undo list"])
    # A name alone could be the Challenge to split, or what its new part is to be called.
    target = on.only(reading, "split") if reading.unknown else reading.get(on) or on.up
    if len(target.state.open) >= limits.OPEN_ACTIVITIES:
        raise Refusal(f"An Event holds at most {limits.OPEN_ACTIVITIES} open Challenges.")
    name = checked_name(reading.note, "Challenge")
    halves = Halves(reading.get(RATINGS), reading.get(RESOLVED), reading.get(INTO), name)
    wish = moves.Split(target.challenge.number, halves)
    if not play.is_gm:
        return _ask_gm(play, target.encounter, wish, f"Split {target.challenge}?")
    return _spend(play, target.encounter, wish)


def _ask_gm(play: Play, encounter: Encounter, move: moves.Move, question: str) -> Card:
    """The GM's press makes the same request. What could not be done is refused unasked."""
    advance(encounter.current(play.table), move, play.dice)
    now = encounter.now
    return Card(
        question,
        [f"{bold(play.member.name)} asks, and the GM has the final say."],
        controls=[
            Button("Allow", "turn answer", play.words.line, on=now, once=True, primary=True),
            Button("Decline", "turn answer", on=now, once=True),
        ],
        footer=play.words.line,
        pings=encounter.gms(play.table),
    )


def _spend(play: Play, encounter: Encounter, wish: moves.Spend) -> Show:
    make(play, encounter, wish)
    when = "The Cohort's next roll spends" if wish in encounter.state.planned else "Spent"
    return Show(encounter, f"{when} {spend_text(wish)}")


def clear(play: Play, words: Words) -> Show | Card:
    on = OnChallenge(play)
    reading = play.read(on, OFFER, words=words)
    target = reading.get(on) or on.up
    encounter, held = target.encounter, _trait_named(play, on, target, reading)
    name, price = held.trait.name, reading.get(OFFER)
    if price is None and not play.is_gm:
        price = _asking_price(play, name, held.price)
    move = moves.Clear(name, price.successes if price else 0, held.challenge)
    if price and not play.is_gm:
        if held.price and price not in _ways(held.price):
            raise Refusal(f"{bold(name)} clears for {price_text(held.price)}.")
        if not held.price and held.holder is not Side.COHORT:
            return _ask_gm(play, encounter, move, f"Clear {name} for {price_text(price)}?")
    if move.successes:
        return _spend(play, encounter, move)
    paid = tides.spend(play, tides.DESTINY, price.destiny, f"Clearing {name}") if price else ""
    make(play, encounter, move)
    return Show(encounter, dotted(f"{name} is cleared", paid))


def _trait_named(play: Play, on: OnChallenge, target: Target, reading: Reading) -> Situational:
    """Several Challenges may each have a trait of one name, as the halves of a Split do."""
    if not reading.note:
        raise Refusal("Name the trait to clear.")
    traits = [
        each
        for each in target.state.traits
        if on not in reading or each.concerns(target.challenge.number)
    ]
    said = reading.unknown or scan(f"clear {quote(reading.note)}")[1:]
    name = find_name(said, {each.trait.name: each.trait.name for each in traits}, "trait")
    alike = {each.challenge: each for each in traits if each.trait.name == name}
    holders = [each for each in on.all_of(target.encounter) if each.challenge.number in alike]
    if not holders or (None in alike and on not in reading):
        return alike[None]
    return alike[one_of(holders, play.words, f"clear {name} from").challenge.number]


def _ways(price: Price) -> list[Price]:
    ways = (Price(successes=price.successes), Price(destiny=price.destiny))
    return [each for each in ways if each != Price()]


def _asking_price(play: Play, name: str, price: Price | None) -> Price:
    ways = _ways(price) if price else []
    if len(ways) == 1:
        return ways[0]
    raise Refusal(
        f"What will you pay to clear {bold(name)}?",
        examples=[f"/turn clear {quote(name)} 2 successes"],
        fixes=[Fix(price_text(each), f"{play.words.line} {price_text(each)}") for each in ways],
    )
