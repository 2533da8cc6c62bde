"""What one die's result is worth."""

OVERPOWERING = 9
LOWEST = -2


def successes(result: int) -> int:
    """From a major botch, -2, to an overpowering success, +3."""
    for least, worth in ((OVERPOWERING, 3), (7, 2), (5, 1), (2, 0), (0, -1)):
        if result >= least:
            return worth
    return -2


def destiny(result: int, for_a_nine: int) -> int:
    return for_a_nine if result >= OVERPOWERING else int(result >= 7)


def doom(result: int) -> int:
    return int(result >= OVERPOWERING or result <= 1)
