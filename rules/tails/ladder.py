"""The six dice that a trait or talent can have."""

from rules.errors import RuleError

LADDER = (4, 6, 8, 10, 12, 20)


def check_die(sides: int) -> int:
    if sides not in LADDER:
        raise RuleError(f"There is no d{sides} in Tails. Use d4, d6, d8, d10, d12 or d20.")
    return sides


def step(sides: int, steps: int = 1) -> int:
    """The die so many steps up or down, stopping at the ladder's ends."""
    return LADDER[max(0, min(LADDER.index(check_die(sides)) + steps, len(LADDER) - 1))]
