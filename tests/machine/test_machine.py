"""Several members type, press old and new controls, and submit late forms, at random.

Each seed is one walk from a fresh table. `MACHINE_SEEDS=0-200` takes more of them, and
`MACHINE_SEEDS=17` plays one again. A failure prints the shortest transcript of each fault.
"""

from collections import Counter
from contextlib import suppress

import pytest

from tests.machine.checks import (
    CHECKS,
    OPENING_CHECKS,
    amending_equals_rolling,
    slips_can_be_mended,
)
from tests.machine.machine import SEEDS, Machine, Raised, report
from tests.machine.scripts import SCRIPTS
from tests.support.engine import engine_table

STEPS_BETWEEN_CHECKS = 4
RULES = {
    "undo",
    "undo by field",
    "secret",
    "amend",
    "hidden",
    "hidden bystander",
    "import",
    "earlier controls",
    "late form",
    "confirming",
    "no error",
    "no raw id",
}


async def walk(machine, seed):
    await machine.start()
    # Later on, an open scene may stand in the way of whatever is to be amended.
    first = (slips_can_be_mended, amending_equals_rolling)
    for check in (*first, OPENING_CHECKS[seed % len(OPENING_CHECKS)]):
        with suppress(Raised):
            await check(machine)
    for check in machine.random.sample(CHECKS, len(CHECKS)):
        for _ in range(STEPS_BETWEEN_CHECKS):
            with suppress(Raised):
                await machine.step()
        with suppress(Raised):
            await check(machine)


@pytest.mark.parametrize("game", SCRIPTS)
async def test_random_play_keeps_the_rules(game, tmp_path):
    faults, checked = [], Counter()
    async with engine_table(tmp_path / "machine.db") as table:
        empty = table.snapshot()
        for seed in SEEDS:
            now = table.now
            table.restore(empty)
            # The engine remembers when it last tidied, so its clock must not go back.
            table.now = now
            machine = Machine(table, SCRIPTS[game], f"{game} {seed}")
            await walk(machine, seed)
            faults += [(seed, fault) for fault in machine.faults]
            checked += machine.checked
    if faults:
        pytest.fail(report(faults), pytrace=False)
    if len(SEEDS) >= len(OPENING_CHECKS):
        untried = RULES - set(checked) - (set() if SCRIPTS[game].amendments else {"amend"})
        assert not untried, "no walk got as far as checking these"
