"""A roll, as cards tell it."""

from collections.abc import Iterator, Sequence

from bot.model.text import bold, count, dotted, italic, plain
from rules.relics import Hand, Pool, Side, moves
from rules.relics.event import Turn
from rules.relics.placing import Placed
from rules.relics.results import successes

_NAMES = {3: "overpowering success", 2: "critical success", -2: "major botch"}


def net_text(net: int) -> str:
    return count(net, "success", "successes")


def pool_lines(who: str, pool: Pool) -> Iterator[str]:
    """The dice, where each Simple modifier went, and the results, with successes in bold."""
    net, rolled = bold(net_text(pool.net)), _dice(pool.faces, len(pool.auto))
    if pool.hindering or pool.beneficial:
        yield f"{who} rolled {plain(rolled)}"
        yield from _shifts("Hindering", pool.faces, pool.hindering)
        yield from _shifts("Beneficial", pool.hindered, pool.beneficial)
        yield f"Results {_dice(pool.results)}: {net}"
    else:
        yield f"{who} rolled {rolled}: {net}"
    worths = list(map(successes, pool.results))
    rare = (f"{worths.count(each)} × {name}" for each, name in _NAMES.items() if each in worths)
    yield dotted(*map(italic, rare))


def _dice(results: Sequence[int], auto: int = 0) -> str:
    shown = [(f"A{each}" if at < auto else str(each), each) for at, each in enumerate(results)]
    return (
        " ".join(bold(text) if successes(each) > 0 else text for text, each in shown) or "no dice"
    )


def _shifts(kind: str, before: Sequence[int], placed: Sequence[Placed]) -> Iterator[str]:
    results = list(before)
    for each in placed:
        steps = [f"{results[die]}→{results[die] + each.modifier.shift}" for die in each.dice]
        for die in each.dice:
            results[die] += each.modifier.shift
        yield f"{kind} {each.modifier}: {', '.join(steps) or 'unused'}"


def turn_lines(turn: Turn, who: str) -> Iterator[str]:
    yield from pool_lines(who, turn.pool)
    yield dotted(
        f"+{turn.destiny} Destiny" if turn.destiny else None,
        f"+{turn.doom} Doom" if turn.doom else None,
    )
    yield from (f"Spent {spend_text(each)}" for each in turn.spends)
    yield from turn.unpaid
    if turn.pool.disaster and turn.challenge.threat:
        whose = "the Cohort" if turn.side is Side.COHORT else "the Challenge"
        yield italic(f"The GM may give {whose} a trait.")


def spend_text(spend: moves.Spend) -> str:
    if isinstance(spend, moves.Split):
        return "1 success to Split"
    return f"{net_text(spend.successes)} to clear {spend.trait}"


def hand_text(hand: Hand) -> str:
    """`5d6 with A6 +1/2d`"""
    extras = [*(f"A{each}" for each in hand.auto), *map(str, hand.hindering + hand.beneficial)]
    return f"{bold(f'{hand.size}d6')} with {' '.join(extras)}" if extras else bold(f"{hand.size}d6")
