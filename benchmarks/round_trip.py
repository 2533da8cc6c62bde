"""A `/test` from a sheet, over the wire, beside a bot that only answers. Linux only."""

import asyncio
import re
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from tests.support.standin import StandIn

WARM_UP, TIMED = 200, 1000


def resident_mib(pid: int) -> float:
    found = re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())
    assert found
    return int(found[1]) / 1024


async def measure(module: str) -> tuple[float, float]:
    """The median round trip in milliseconds, and resident memory in MiB."""
    # Beside the checkout, since /tmp may be in memory, where a commit costs nothing.
    with TemporaryDirectory(dir=".") as folder:
        async with StandIn() as discord, discord.running(folder, module=module) as process:
            if module == "bot":
                await discord.types("character new", "Applejack body d8 bucking d6")
            times = []
            for _ in range(WARM_UP + TIMED):
                start = perf_counter()
                await discord.types("test", "body bucking dc4")
                times.append(perf_counter() - start)
            return median(times[WARM_UP:]) * 1000, resident_mib(process.pid)


async def main() -> None:
    floor, ours = await measure("benchmarks.pong"), await measure("bot")
    for name, unit, low, high in zip(
        ("round trip", "memory"), ("ms", "MiB"), floor, ours, strict=True
    ):
        print(f"{name}: {high:.2f} {unit} against {low:.2f} {unit}, {high / low:.2f} times")


if __name__ == "__main__":
    asyncio.run(main())
