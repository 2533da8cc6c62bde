"""What Destiny and successes buy: time, a Split, and the end of a trait."""

from dataclasses import replace

from bot.games.relics import counters, inputs
from bot.games.relics.choosing import OnChallenge, on, state_of, which
from bot.games.relics.encounter import Encounter
from bot.games.relics.pc import Pc
from bot.games.relics.results import short_name, spend_text
from bot.games.relics.running import advance, show_roll
from bot.games.relics.traits import OFFER, price_text, situational_line, trait_about
from bot.games.relics.words import TYPES, checked_name, full_name
from bot.model import limits
from bot.model.activity import Show
from bot.model.card import Card, Option
from bot.model.inputs import Input, pick
from bot.model.refusal import Refusal
from bot.model.text import bold, count, dotted, italic
from bot.play.amounts import EVENLY
from bot.play.effects import listing_changes
from bot.play.excerpts import says_only
from bot.play.moves import By, Move, move
from bot.play.turn import Turn
from bot.words import Filler, Flag, Naming, Pattern, Reading, find_name, quote, refuse_sentence
from rules import relics
from rules.relics import Challenge, Expertise, Side, moves
from rules.relics.challenge import SPLIT_FROM, Halves
from rules.relics.traits import Price, Situational

_PAIR = r"(\d+) ?(?:/|and) ?(\d+)"
_INTO = Pattern("type", rf"(?:(?:off )?into |(?:it )?as (?:an? )?)?({TYPES})", Expertise, ["into"])
_RATINGS = Pattern("ratings", rf"(?:into )?{_PAIR}", lambda old, new: (int(old), int(new)))
_RESOLVED = Pattern("resolved dice", rf"resolved {_PAIR}", lambda old, new: (int(old), int(new)))
_PART = Naming("challenge part type off into one half two tackle handle deal treat instead")
_SPLIT_TERMS = (_INTO, _RATINGS, _RESOLVED, EVENLY)


@move(
    "buy time",
    label="Buy Time",
    about="add a round to a timer, for 1 Destiny",
    aliases=["buy more time", "buy some time", "buy us time", "buy us some time"],
    when=lambda turn: (
        any(one.timer and one.buy_time for one in turn.scene.state.open)
        and state_of(turn).up[1] is Side.COHORT
        and counters.level(turn.table, counters.DESTINY) > 0
    ),
)
def _buy_time(turn: Turn[Encounter]) -> Show:
    pointer = OnChallenge(turn)
    timed = [challenge for challenge in pointer.state.open if challenge.timer]
    buyable = [one for one in timed if one.buy_time] or timed[:1] or pointer.state.up[:1]
    reading = turn.read(pointer, Filler("spend destiny"))
    challenge = pointer.named(reading) or which(turn, "buy time against", buyable)
    advance(turn.play, turn.scene, moves.BuyTime(challenge.number))
    left = f"{challenge.timer} → {count((challenge.timer or 0) + 1, 'round')} left"
    with listing_changes(turn.play) as paid:
        counters.spend(turn.play, counters.DESTINY, 1, "Buy Time")
    how = italic(reading.note) if pointer.says_how(reading) else ""
    lines = [how, f"{bold(short_name(pointer.state, challenge))} {left}", *paid]
    return turn.show(result=Card("⏳ Time is bought", lines))


def _spend(turn: Turn[Encounter], wish: moves.Spend) -> Show:
    advance(turn.play, turn.scene, wish)
    if turn.scene.state.unsettled is None:
        return turn.show(result=Card(f"The Cohort's next roll spends {spend_text(wish)}"))
    turn.play.deed = f"Spending {spend_text(wish)}"
    return show_roll(turn)


def _ask_gm(turn: Turn[Encounter], wish: moves.Spend, question: str, *terms: str) -> Card:
    """The GM's Allow makes the same request. What could not be done is refused unasked."""
    scene, request = turn.scene, f"{wish.challenge or ''}|{turn.words.typed}"
    relics.advance(state_of(turn), wish, turn.play.dice)
    allow = scene.button(f"allow {turn.move}", "Allow", value=request, primary=True)
    return Card(
        question,
        [*terms, f"{bold(turn.play.member.name)} asks, and the GM has the final say."],
        controls=[replace(one, once=True) for one in (allow, scene.button("decline", "Decline"))],
        pings=scene.gms(turn.table),
    )


# Split


def _splittable(turn: Turn[Encounter]) -> list[Challenge]:
    """Dice are counted as they were before the roll that pays for it."""
    state = turn.scene.state
    before = {one.number: one for one in (state.unsettled or state).open}
    able = (one for one in state.open if one.threat and one.timer != 1 and not one.splitting)
    return [one for one in able if before.get(one.number, one).unresolved >= SPLIT_FROM]


def _split_inputs(turn: Turn[Encounter]) -> list[Input]:
    rating = which(turn, "split", _splittable(turn)).rating
    sizes = sorted(range(1, rating), key=lambda new: abs(rating - 2 * new))
    parts = {f"{rating - new} stay, {new} split off": f"{rating - new}/{new}" for new in sizes}
    return [
        pick("ratings", "Its dice", parts, hint="In half"),
        pick("type", "The new part's type", inputs.TYPES, words="into {}", hint="The same"),
        replace(inputs.NAME, label="The new part's name", required=False),
    ]


def _split(turn: Turn[Encounter]) -> Show | Card:
    pointer = OnChallenge(turn)
    reading, state = turn.read(pointer, _PART), pointer.state
    reading.doubt(_INTO)
    if says_only(turn.words, Flag("cancel", "undo", "stop", "off")):
        raise Refusal("The GM takes a Split back by undoing it.", examples=["/undo list"])
    if len(state.open) >= limits.OPEN_ACTIVITIES:
        raise Refusal(f"An Event holds at most {limits.OPEN_ACTIVITIES} open Challenges.")
    # A name alone could be the Challenge to split, or what its new part is to be called.
    among = state.open if reading.unknown else state.up[:1]
    if turn.seen is not None and len(able := _splittable(turn)) == 1:
        among = tuple(able)
    challenge = pointer.given(reading) or which(turn, "split", among)
    refuse_sentence(reading.unknown, longer_than=3)
    name = checked_name(reading.note, "Challenge")
    halves = Halves(reading.get(_RATINGS), reading.get(_RESOLVED), reading.get(_INTO), name)
    wish = moves.Split(challenge.number, halves)
    if turn.play.is_gm:
        return _spend(turn, wish)
    old, new = challenge.split(replace(halves, resolved=None))
    return _ask_gm(
        turn, wish, f"Split {full_name(challenge)}?", f"Into {bold(old)} and {bold(new)}."
    )


# Clearing a trait


def _ways(price: Price | None) -> list[Price]:
    ways = (Price(successes=price.successes), Price(destiny=price.destiny)) if price else ()
    return [way for way in ways if way != Price()]


def _clear_inputs(turn: Turn[Encounter]) -> list[Input]:
    state, options = state_of(turn), []
    for held in state.traits:
        holders = [one for one in state.open if one.number == held.challenge]
        names = [*(short_name(state, one) for one in holders), *_bearers(turn, held)]
        words = " ".join([quote(held.trait.name), *map(on, holders)])
        words += "".join(f" as {quote(name)}" for name in _bearers(turn, held))
        price = f"clears for {price_text(held.price)}" if held.price else None
        options.append(
            Option(held.trait.name, words, about=dotted(*names, price, trait_about(held.trait)))
        )
    return [pick("trait", "Clear a trait", options)] if options else []


def _bearers(turn: Turn[Encounter], held: Situational) -> list[str]:
    return turn.scene.names(turn.table, [held.bearer])


def _clear(turn: Turn[Encounter]) -> Show | Card:
    held, reading = _trait_named(turn)
    name, price, ways = held.trait.name, reading.get(OFFER), _ways(held.price)
    if not turn.play.is_gm:
        price = price or (ways[0] if len(ways) == 1 else None)
        if price is None:
            offers = ways or [Price(successes=1), Price(successes=2), Price(destiny=1)]
            fixes = [reading.adding(text, text) for text in map(price_text, offers)]
            raise Refusal(f"What will you pay to clear {bold(name)}?", fixes=fixes)
    steps = _steps(turn, held, price)
    wish = moves.Clear(name, price.successes if price else 0, held.challenge, held.bearer, steps)
    if price and not (turn.play.is_gm or held.price or held.holder is Side.COHORT):
        return _ask_gm(
            turn, wish, f"{'Reduce' if steps else 'Clear'} {name} for {price_text(price)}?"
        )
    if wish.successes and turn.scene.finished:
        raise Refusal("Successes come from a roll. Spend them once a Challenge is open.")
    if wish.successes:
        return _spend(turn, wish)
    with listing_changes(turn.play) as paid:
        if price:
            counters.spend(turn.play, counters.DESTINY, price.destiny, f"Clearing {name}")
    ended = turn.scene.finished
    advance(turn.play, turn.scene, wish)
    left = [situational_line(one) for one in turn.scene.state.traits if wish.names(one)]
    card = Card(f"{name} is {'reduced' if left else 'cleared'}", [*left, *paid])
    return card if ended else turn.show(result=card)


def _steps(turn: Turn[Encounter], held: Situational, offer: Price | None) -> int:
    """How many dice the offer takes off the trait, or 0 if it clears the whole."""
    stated, name, most = held.price, bold(held.trait.name), max(held.trait.strength, 1)
    reduces = turn.move.endswith("reduce")
    if not (stated and offer) or (turn.play.is_gm and not stated.a_step):
        return int(reduces)
    for steps in range(1, most + 1) if stated.a_step else [1]:
        if offer in (Price(way.successes * steps, way.destiny * steps) for way in _ways(stated)):
            return steps * stated.a_step
    left = f", and has {count(most, 'die', 'dice')} left" * stated.a_step
    raise Refusal(f"{name} clears for {price_text(stated)}{left}.")


def _trait_named(turn: Turn[Encounter]) -> tuple[Situational, Reading]:
    """Several Challenges or PCs may each have a trait of one name, as the halves of a Split do."""
    pointer = OnChallenge(turn)
    reading, state = turn.read(pointer, Naming("trait cohort party")), pointer.state
    if not reading.note:
        raise Refusal("Name the trait to clear.")
    named = pointer.given(reading)
    traits = [held for held in state.traits if not named or held.concerns(named.number)]
    name = find_name(reading.name, {held.trait.name: held.trait.name for held in traits}, "trait")
    alike = [held for held in traits if held.trait.name == name]
    of_challenges = {held.challenge: held for held in alike if held.challenge}
    others = [held for held in alike if not held.challenge]
    if of_challenges and (named or not others):
        holders = [challenge for challenge in state.open if challenge.number in of_challenges]
        return of_challenges[which(turn, f"clear {name} from", holders).number], reading
    pc = turn.play.named or turn.play.actor(Pc)
    meant = [held for held in others if pc and held.bearer == pc.id]
    meant = meant or [held for held in others if not _bearers(turn, held)] or others
    if len(meant) > 1 and (names := [name for held in meant for name in _bearers(turn, held)]):
        fixes = [reading.adding(who, f"as {quote(who)}") for who in names]
        raise Refusal(f"Whose {bold(name)} is it?", fixes=fixes)
    return meant[0], reading


_CLEAR: Move[Encounter] = Move(
    "clear",
    _clear,
    label="Clear a trait…",
    about="buy off or remove a trait",
    aliases=["remove", "buy off"],
    terms=[OFFER],
    inputs=_clear_inputs,
    when=lambda turn: state_of(turn).traits,
    example="Pinned 2 successes",
    amends=True,
    after_the_end=True,
)
_ASKED: list[Move[Encounter]] = [
    Move(
        "split",
        _split,
        label="Split…",
        about="make two Challenges of one, for 1 success",
        terms=_SPLIT_TERMS,
        inputs=_split_inputs,
        when=_splittable,
        example="5/3 into venger",
        amends=True,
    ),
    _CLEAR,
    replace(
        _CLEAR,
        name="reduce",
        label="Reduce a trait…",
        about="take one die off a trait",
        aliases=["weaken"],
        when=lambda turn: (
            turn.play.is_gm and any(one.trait.strength > 1 for one in state_of(turn).traits)
        ),
    ),
]
_ANSWER = {"by": By.GM, "about": "answer that", "typed": False}
MOVES = [
    _buy_time,
    *_ASKED,
    *(
        move(f"allow {asked.name}", terms=asked.terms, amends=True, **_ANSWER)(asked.act)
        for asked in _ASKED
    ),
    move("decline", **_ANSWER)(lambda _: Card("The GM says no", replaces=True)),
]
