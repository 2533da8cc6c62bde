"""The table's counters and house rules."""

from bot.model.refusal import Refusal
from bot.model.table import Table
from bot.model.track import Counter, Track
from bot.play.house_rules import ON_OFF, HouseRule, numbers
from bot.play.play import Play

DESTINY = Counter(track=Track(name="Destiny"))
DOOM = Counter(track=Track(name="Doom"), gm_only=True)
COHORT_STRESS = Counter(track=Track(name="Cohort Stress", rises=True))
"""The Stress of all who play without a sheet."""

EARNING_DESTINY = (
    "A die that a modifier lifts to 7 or more earns it, against a Threat above Common."
)

STRESS_RATE = HouseRule(
    "stress per success", "The Stress that a Challenge's success deals.", numbers(1, 3), "1"
)
STARTING_DESTINY = HouseRule(
    "starting destiny", "Destiny is raised to this when an Event begins.", numbers(0, 10), "0"
)
NINE = HouseRule[int | None](
    "destiny for a 9",
    "What an overpowering success earns. Later versions of the game give 3.",
    {"per pc": None, **numbers(1, 3)},
    "per pc",
)
AUTO_STRIKE = HouseRule(
    "auto strike", "A Challenge rolls by itself when its turn comes, without the GM.", ON_OFF, "off"
)
HOUSE_RULES = (AUTO_STRIKE, STRESS_RATE, STARTING_DESTINY, NINE)


def level(table: Table, counter: Counter) -> int:
    return (table.counter(counter.track.name) or counter.track).value


def spend(play: Play, counter: Counter, amount: int, what: str) -> None:
    """Take from a counter, or refuse if it holds too little."""
    name, have = counter.track.name, level(play.table, counter)
    if have < amount:
        play.examples = ()
        raise Refusal(
            f"{what} costs {amount} {name}, and there is {f'only {have}' if have else 'none'}."
            + f" {EARNING_DESTINY}" * (counter is DESTINY),
            examples=[f"/track {name.lower()} +{amount - have}"] * play.is_gm,
        )
    play.counter(counter).add(-amount)
