"""One SQLite file, which one process has to itself."""

import asyncio
import sqlite3
from pathlib import Path

import sqlalchemy as sa
from filelock import BaseFileLock
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.store import files
from bot.store.backups import Backups
from bot.store.driver import Driver
from bot.store.errors import StoreError
from bot.store.migrating import is_current, migrate

_DURABLE = ("journal_mode=WAL", "synchronous=FULL", "secure_delete=ON", "temp_store=MEMORY")


class SQLite:
    most_together = 20

    def __init__(self, path: Path, longest_wait: float) -> None:
        self._path = path
        self._longest_wait = longest_wait
        self._lock: BaseFileLock | None = None
        self.writer = self._engine("rw", *_DURABLE, "foreign_keys=ON")
        # SQLite before 3.51.3 can corrupt a WAL that two connections write or checkpoint at once.
        self.reader = self._engine("ro")

    async def prepare(self) -> None:
        self._lock = files.claim(self._path)
        revision = await asyncio.to_thread(revision_of, self._path)
        with files.explained(self._path):
            if not is_current(revision):
                if revision:
                    await asyncio.to_thread(Backups(self._path).take, f"upgrade{revision}")
                await self._migrate()
            async with self.writer.connect() as connection:
                # Only a write shows that the file can be written.
                await connection.exec_driver_sql("DELETE FROM alembic_version")
                await connection.rollback()

    def release(self) -> None:
        if self._lock:
            self._lock.release()

    def was_locked(self, error: sa.exc.DBAPIError) -> bool:
        return files.code_of(error) == sqlite3.SQLITE_BUSY

    async def _migrate(self) -> None:
        # With foreign keys on, a migration that rebuilds a table would delete its children.
        migrator = self._engine("rwc", *_DURABLE, "foreign_keys=OFF")
        try:
            async with migrator.begin() as connection:
                await connection.run_sync(migrate)
                if (await connection.exec_driver_sql("PRAGMA foreign_key_check")).first():
                    raise StoreError(
                        "Upgrading would have broken the database, so it was left as it was: "
                        "go back to the earlier Tablekeeper."
                    )
        finally:
            await migrator.dispose()

    def _engine(self, mode: str, *pragmas: str) -> AsyncEngine:
        def connect() -> sqlite3.Connection:
            connection = files.connect(self._path, mode, self._longest_wait)
            try:
                for pragma in pragmas:
                    connection.execute(f"PRAGMA {pragma}").fetchall()
            except sqlite3.Error:
                connection.close()
                raise
            return connection

        begin = "BEGIN" if mode == "ro" else "BEGIN IMMEDIATE"
        return create_async_engine(
            "sqlite+aiosqlite://",
            async_creator=lambda: Driver(connect, begin),
            poolclass=sa.AsyncAdaptedQueuePool,
            pool_size=1,
            max_overflow=0,
            hide_parameters=True,
        )


def revision_of(path: Path, *, thorough: bool = False) -> str | None:
    """Examine the bot's own database. To start afresh unasked would age its backups out."""
    revision = files.examine(path, thorough=thorough)
    backups = Backups(path)
    if revision is None and backups.all():
        raise StoreError(
            f"{path} is missing or empty, yet it has backups: {files.RESTORE}, "
            f"or move {backups.folder} away to start afresh."
        )
    return revision
