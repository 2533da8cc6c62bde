"""A roll, as cards tell it."""

from collections.abc import Iterator, Sequence

from bot.model.text import bold, code, count, italic
from rules.relics import Hand, Pool, Side, moves
from rules.relics.event import Turn
from rules.relics.placing import Placed
from rules.relics.results import successes

_NAMES = {3: "overpowering", 2: "critical", -1: "botch", -2: "major botch"}


def net_text(net: int) -> str:
    return f"a net of −{-net}" if net < 0 else count(net, "success", "successes")


def pool_lines(who: str, pool: Pool) -> Iterator[str]:
    """The net; the dice as they count; and how Simple modifiers made them so."""
    yield f"{who} rolled {bold(net_text(pool.net))}"
    dice = enumerate(zip(pool.faces, pool.results, strict=True))
    yield " ".join(
        _die(result, auto=at < len(pool.auto) and face == result) for at, (face, result) in dice
    )
    yield from _shifts("Hindering", pool.faces, pool.hindering)
    yield from _shifts("Beneficial", pool.hindered, pool.beneficial)


def _die(result: int, *, auto: bool) -> str:
    """`2`, `A6✓`, `7✓✓` or `1✗`: a mark for each success that it adds or takes."""
    worth = successes(result)
    return code(f"{'A' * auto}{result}{'✓' * worth}{'✗' * -worth}")


def _tides(turn: Turn) -> str:
    """`+1 Destiny, +1 Doom (critical, botch)`"""
    gains = {"Destiny": turn.destiny, "Doom": turn.doom}
    earned = ", ".join(f"+{many} {name}" for name, many in gains.items() if many)
    worths = set(map(successes, turn.pool.results))
    causes = ", ".join(name for worth, name in _NAMES.items() if worth in worths)
    return earned and f"{earned} ({causes})"


def _shifts(kind: str, before: Sequence[int], placed: Sequence[Placed]) -> Iterator[str]:
    results = list(before)
    for each in placed:
        steps = [f"{results[die]}→{results[die] + each.modifier.shift}" for die in each.dice]
        for die in each.dice:
            results[die] += each.modifier.shift
        yield f"{kind} {each.modifier}: {', '.join(steps) or 'unused'}"


def turn_lines(turn: Turn, who: str) -> Iterator[str]:
    yield from pool_lines(who, turn.pool)
    yield _tides(turn)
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
