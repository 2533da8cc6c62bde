"""Parse and roll beside Avrae's d20, with no cache on either: `python -m benchmarks.notation`."""

from random import Random
from statistics import mean, stdev

import d20

from benchmarks.cpu import race, report
from rules import RandomDice
from rules.notation import evaluate, parse

# Ours, and d20's where it differs.
SHARED = {
    "1d20": "",
    "1d20+5": "",
    "2d20kh1+7": "",
    "4d6kh3": "",
    "2d6ro<3+4": "",
    "3d6!": "3d6e6",
    "(1d8+4)*2+2d6-1": "",
    "8d6": "",
    "100d6": "",
    "50d20kh10": "",
}
# The generator that d20 uses. In play the bot asks the operating system, which is slower.
DICE = RandomDice(Random(0))
ROLLER = d20.Roller()


def compare(text: str, spelt: str) -> tuple[str, float, float]:
    def ours() -> int:
        return evaluate(parse(text), DICE)[0].total

    def theirs() -> int:
        # With comments allowed, d20 skips its cache of parsed expressions.
        return int(ROLLER.roll(spelt, allow_comments=True).total)

    samples = [[work() for _ in range(200)] for work in (ours, theirs)]
    assert abs(mean(samples[0]) - mean(samples[1])) < stdev(samples[1]) / 2, text
    return f"`{text}`", *race(ours, theirs)


if __name__ == "__main__":
    report("d20", [compare(text, spelt or text) for text, spelt in SHARED.items()])
