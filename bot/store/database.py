"""The connection, and the rules that every transaction follows."""

import asyncio
from collections.abc import Callable
from pathlib import Path
from typing import Any, Self, TypeVar

import sqlalchemy as sa
from filelock import FileLock, Timeout
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.store.errors import Busy, StoreError
from bot.store.migrating import migrate

T = TypeVar("T")
Connection = sa.Connection
Work = Callable[[Connection], T]

MOST_WAITING = 500
LONGEST_WAIT = 10.0


class Database:
    """One SQLite file, with one connection that writes.

    Work is a plain function of a connection. It runs on the event loop, which SQLAlchemy hands
    back at each statement, so it cannot wait for Discord while it holds the transaction.
    """

    def __init__(self, path: Path) -> None:
        self._file_lock = FileLock(f"{path}.lock", thread_local=False)
        self._path = path
        self._writer = _engine(
            path, "rwc", "journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"
        )
        # SQLite before 3.51.3 can corrupt a WAL that two connections write or checkpoint at once.
        self._reader = _engine(path, "ro")
        self._turn = asyncio.Lock()
        self._writes: set[asyncio.Task[Any]] = set()
        self._closing = False

    async def open(self) -> Self:
        """Take the file for this process alone, and bring it up to date."""
        try:
            self._file_lock.acquire(blocking=False)
        except Timeout:
            raise StoreError(f"Another Tablekeeper is using {self._path}: stop it first.") from None
        # With foreign keys on, a migration that rebuilds a table would delete its children.
        migrator = _engine(self._path, "rwc", "journal_mode=WAL", "foreign_keys=OFF")
        try:
            async with migrator.begin() as connection:
                await connection.run_sync(migrate)
        except BaseException:
            self._file_lock.release()
            raise
        finally:
            await migrator.dispose()
        return self

    async def write(self, work: Work[T]) -> T:
        """Do the work in one durable transaction. Cancelling the caller does not interrupt it."""
        if self._closing or len(self._writes) >= MOST_WAITING:
            raise Busy
        task = asyncio.create_task(self._write(work, _clock() + LONGEST_WAIT))
        self._writes.add(task)
        task.add_done_callback(self._writes.discard)
        return await asyncio.shield(task)

    async def _write(self, work: Work[T], start_by: float) -> T:
        async with self._turn:
            if _clock() > start_by:
                raise Busy
            async with self._writer.begin() as connection:
                return await connection.run_sync(work)

    async def read(self, work: Work[T]) -> T:
        """Do the work on a read-only snapshot, without waiting for writers."""
        async with self._reader.connect() as connection:
            return await connection.run_sync(work)

    async def close(self) -> None:
        """Finish the writes that were accepted, then let go of the file."""
        self._closing = True
        await asyncio.gather(*self._writes, return_exceptions=True)
        await self._reader.dispose()
        await self._writer.dispose()
        self._file_lock.release()


def _clock() -> float:
    return asyncio.get_running_loop().time()


def _engine(path: Path, mode: str, *pragmas: str) -> AsyncEngine:
    url = sa.URL.create(
        "sqlite+aiosqlite", database=path.resolve().as_uri(), query={"mode": mode, "uri": "true"}
    )
    engine = create_async_engine(
        url,
        pool_size=1,
        max_overflow=0,
        hide_parameters=True,
        connect_args={"isolation_level": None, "timeout": LONGEST_WAIT},
    )

    @sa.event.listens_for(engine.sync_engine, "connect")
    def configure(connection: sa.engine.interfaces.DBAPIConnection, _record: object) -> None:
        for pragma in pragmas:
            connection.cursor().execute(f"PRAGMA {pragma}")

    @sa.event.listens_for(engine.sync_engine, "begin")
    def begin(connection: sa.Connection) -> None:
        # Left to itself the driver begins at the first write, after the reads it depends on.
        connection.exec_driver_sql("BEGIN" if mode == "ro" else "BEGIN IMMEDIATE")

    return engine
