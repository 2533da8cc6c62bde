"""A `/test` from a sheet beside a bot that only answers: `python -m benchmarks.round_trip`."""

import asyncio
from statistics import median

from benchmarks.wire import scratch, seat, started

CHANNELS = range(100, 120)
TURNS = 10


async def main() -> None:
    with scratch() as folder:
        async with started(folder) as first:
            await seat(first, CHANNELS)
            await first.per_second(CHANNELS, 25)
            after_migrating = first.resident_mib
        async with started(folder) as ours, started(folder, "benchmarks.pong") as floor:
            trips: tuple[list[float], ...] = [], []
            rates: tuple[list[float], ...] = [], []
            for subject in (ours, floor):
                await subject.per_second(CHANNELS, 10)
            # They take turns, so that whatever else the machine is doing slows both.
            for _ in range(TURNS):
                for subject, times, speeds in zip((ours, floor), trips, rates, strict=True):
                    times += await subject.round_trips([CHANNELS[0]] * 100)
                    speeds.append(await subject.per_second(CHANNELS, 15))
            rows = [
                ("Median round trip, ms", median(trips[0]), median(trips[1])),
                (
                    f"Commands a second at {len(CHANNELS)} tables",
                    median(rates[0]),
                    median(rates[1]),
                ),
                ("Resident memory, MiB", ours.resident_mib, floor.resident_mib),
                ("The same, in a run that migrated", after_migrating, floor.resident_mib),
            ]
    print("| | Tablekeeper | Floor | Ratio |\n|---|---|---|---|")
    for name, high, low in rows:
        places = 2 if low < 10 else 0
        print(f"| {name} | {high:,.{places}f} | {low:,.{places}f} | {high / low:.2f} |")


if __name__ == "__main__":
    asyncio.run(main())
