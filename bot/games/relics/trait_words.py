"""A trait as it is typed, and as cards show it."""

from collections.abc import Callable, Iterable

from bot.games.relics.words import AIM, MODIFIER, checked_name
from bot.model.refusal import Refusal
from bot.model.text import bold, count, dotted
from bot.words import Flag, Pattern, Reading, key_of, quote, within
from rules.relics import Side
from rules.relics.modifiers import Modifier
from rules.relics.traits import Cost, Price, Situational, Tide, Trait, usual_pool

MOST_MODIFIERS = 6
_AMOUNTS = range(1, 100)


def _cost(amount: str, first: str, second: str) -> Cost:
    tides = tuple(each for each in Tide if each in (first, second))
    return Cost(within("a cost", _AMOUNTS, int(amount or 1)), tides)


def _price(*said: str) -> Price:
    amounts = {
        unit[0]: within("a price", _AMOUNTS, int(amount))
        for amount, unit in zip(said[::2], said[1::2], strict=True)
        if amount
    }
    return Price(successes=amounts.get("s", 0), destiny=amounts.get("d", 0))


_SOME = r"(\d+) (success(?:es)?|destiny)"
COST = Pattern(
    "cost",
    r"(?:costs?:? )?(?:(\d+) )?(destiny|doom)(?: or (destiny|doom))?",
    _cost,
    ["cost", "destiny or doom"],
    everyday=True,
)
ONCE_A_SCENE = Flag("once a scene", "once per scene")
PRICE = Pattern(
    "price",
    rf"(?:clears?|cleared|buy[ -]?off)(?: with| for| by)? {_SOME}(?: or {_SOME})?",
    _price,
    ["clear"],
)
OFFER = Pattern("price", rf"(?:with |for )?{_SOME}", _price)
TERMS = (MODIFIER, AIM, COST)


def aimed(name: str, modifiers: Iterable[Modifier], lands: Callable[[Modifier], Side]) -> Trait:
    pools: dict[Side, list[Modifier]] = {side: [] for side in Side}
    for each in modifiers:
        pools[lands(each)].append(each)
    if sum(map(len, pools.values())) > MOST_MODIFIERS:
        raise Refusal(f"That is more than {MOST_MODIFIERS} modifiers at once.")
    return Trait(name, tuple(pools[Side.COHORT]), tuple(pools[Side.CHALLENGE]))


def read_trait(reading: Reading, supplier: Side, lands: Side | None = None) -> Trait:
    """Its modifiers land where the words say, else on `lands`, else where their kind usually do."""
    if not key_of(reading.note):
        raise Refusal("A trait needs a name.")
    trait = aimed(
        checked_name(reading.note, "trait"),
        reading.all(MODIFIER),
        lambda each: reading.get(AIM) or lands or usual_pool(each, supplier),
    )
    return Trait(
        trait.name, trait.on_cohort, trait.on_challenge, reading.get(COST), ONCE_A_SCENE in reading
    )


def trait_words(trait: Trait) -> str:
    """What `read_trait` makes a PC's trait from."""
    modifiers = [(side, each) for side in Side for each in trait.on(side)]
    unusual = [side for side, each in modifiers if usual_pool(each, Side.COHORT) is not side]
    parts = [
        quote(trait.name),
        *(str(each) for _, each in modifiers),
        f"against {unusual[0]}" if unusual else "",
        f"cost {trait.cost}".lower() if trait.cost else "",
        "once a scene" if trait.once_a_scene else "",
    ]
    return " ".join(filter(None, parts))


def effects(trait: Trait) -> str:
    """`+2d6 for the Cohort, -1/2d on the Challenge`"""
    return ", ".join(
        f"{' '.join(map(str, trait.on(side)))} on the {side.title()}"
        for side in Side
        if trait.on(side)
    )


def trait_line(trait: Trait) -> str:
    return dotted(
        f"{bold(trait.name)} {effects(trait)}".strip(),
        f"costs {trait.cost}" if trait.cost else None,
        "once a Scene" if trait.once_a_scene else None,
    )


def price_text(price: Price) -> str:
    ways = (
        price.successes and count(price.successes, "success", "successes"),
        price.destiny and f"{price.destiny} Destiny",
    )
    return " or ".join(way for way in ways if way)


def situational_line(each: Situational) -> str:
    return dotted(
        trait_line(each.trait),
        count(each.rounds, "round") if each.rounds else None,
        f"clears for {price_text(each.price)}" if each.price else None,
    )
