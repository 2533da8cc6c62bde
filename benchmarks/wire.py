"""A bot's real process on the loopback stand-in, with a stopwatch. Linux only."""

import asyncio
import re
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from tests.support.standin import StandIn, text_of

SHEET, TEST = "Applejack body d8 mind d4 bucking d6", "body bucking dc4"


@dataclass(frozen=True)
class Subject:
    discord: StandIn
    pid: int

    async def round_trips(self, channels: Iterable[int]) -> list[float]:
        """Milliseconds from each `/test` to its answer, one after another."""
        times = []
        for channel in channels:
            start = perf_counter()
            answer = await self.discord.types("test", TEST, channel=channel)
            times.append((perf_counter() - start) * 1000)
            assert answer["content"] == "pong" or "Applejack" in text_of(answer), answer
        return times

    async def per_second(self, channels: Sequence[int], each: int) -> float:
        """Commands a second, with one always under way in every channel."""
        start = perf_counter()
        await asyncio.gather(*(self.round_trips([channel] * each) for channel in channels))
        return len(channels) * each / (perf_counter() - start)

    @property
    def resident_mib(self) -> float:
        found = re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{self.pid}/status").read_text())
        assert found
        return int(found[1]) / 1024


@contextmanager
def scratch() -> Iterator[Path]:
    # Beside the checkout, since /tmp may be in memory, where a commit costs nothing.
    with TemporaryDirectory(prefix=".benchmark-", dir=".") as folder:
        yield Path(folder)


@asynccontextmanager
async def started(folder: Path, module: str = "bot") -> AsyncIterator[Subject]:
    async with (
        StandIn() as discord,
        discord.running(folder, module=module, REQUESTS_PER_MINUTE="0") as process,
    ):
        yield Subject(discord, process.pid)
        process.terminate()
        await process.wait()


async def seat(subject: Subject, channels: Iterable[int]) -> None:
    for channel in channels:
        await subject.discord.types("character new", SHEET, channel=channel)
