"""Two ways to do one thing, timed in turns by the processor's clock."""

from collections.abc import Callable, Sequence
from time import process_time

Work = Callable[[], object]
_TURNS, _SECONDS_A_TURN = 5, 0.03


def race(ours: Work, theirs: Work, forget: Work = tuple) -> tuple[float, float]:
    """Each one's best mean seconds over several turns. `forget` empties caches, untimed."""

    def turn(work: Work) -> float:
        spent, calls = 0.0, 0
        while spent < _SECONDS_A_TURN:
            forget()
            start = process_time()
            work()
            spent, calls = spent + process_time() - start, calls + 1
        return spent / calls

    turns = [(turn(ours), turn(theirs)) for _ in range(_TURNS)]
    return min(each[0] for each in turns), min(each[1] for each in turns)


def report(peer: str, rows: Sequence[tuple[str, float, float]]) -> None:
    print(f"| | Tablekeeper, ms | {peer}, ms | Ratio |\n|---|---|---|---|")
    for name, ours, theirs in rows:
        print(f"| {name} | {ours * 1000:,.3f} | {theirs * 1000:,.3f} | {ours / theirs:.2g} |")
