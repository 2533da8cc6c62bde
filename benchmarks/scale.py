"""Many tables, then many commands: `python -m benchmarks.scale [COMMANDS]`."""

import asyncio
import sys
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.wire import scratch, seat, started
from bot.store import files, schema

FEW, MANY = 1_000, 10_000
HISTORY = 20
TURNS = 100


async def fill(folder: Path, tables: int) -> None:
    """Play at table 1, and copy its rows to the rest."""
    async with started(folder) as bot:
        await seat(bot, [1])
        await bot.round_trips([1] * HISTORY)
    with closing(files.connect(folder / "data/tablekeeper.db", "rw")) as connection:
        connection.execute("BEGIN")
        others = [(number,) for number in range(2, tables + 1)]
        connection.executemany("INSERT INTO tables SELECT ?, guild_id FROM tables LIMIT 1", others)
        for table, own in ((schema.pieces, ()), (schema.journal, ("id", "request_id"))):
            columns = ", ".join(
                each.name for each in table.c if each.name not in ("table_id", *own)
            )
            connection.executemany(
                f"INSERT INTO {table.name} (table_id, {columns}) "
                f"SELECT ?, {columns} FROM {table.name} WHERE table_id = 1",
                others,
            )
        connection.execute("COMMIT")


async def many_tables() -> None:
    random = Random(0)
    with scratch() as small, scratch() as large:
        await fill(small, FEW)
        await fill(large, MANY)
        async with started(small) as few, started(large) as many:
            trips: tuple[list[float], ...] = [], []
            for _ in range(TURNS):
                for bot, tables, times in zip((few, many), (FEW, MANY), trips, strict=True):
                    times += await bot.round_trips(random.sample(range(1, tables + 1), 20))
            rows = [
                ("Median round trip, ms", median(trips[0]), median(trips[1])),
                ("Resident memory, MiB", few.resident_mib, many.resident_mib),
            ]
    print(f"| | {FEW:,} tables | {MANY:,} tables | Ratio |\n|---|---|---|---|")
    for name, low, high in rows:
        print(f"| {name} | {low:.2f} | {high:.2f} | {high / low:.2f} |")


async def many_commands(commands: int) -> None:
    channels, fifth = range(100, 120), commands // 5
    print("\n| Commands | Resident memory, MiB |\n|---|---|")
    with scratch() as folder:
        async with started(folder) as bot:
            await seat(bot, channels)
        async with started(folder) as bot:
            for done in range(fifth, commands + 1, fifth):
                await bot.per_second(channels, fifth // len(channels))
                print(f"| {done:,} | {bot.resident_mib:.1f} |", flush=True)


async def main(commands: int = 100_000) -> None:
    await many_tables()
    await many_commands(commands)


if __name__ == "__main__":
    asyncio.run(main(*map(int, sys.argv[1:])))
