"""aiosqlite, with one trip to its thread for each statement.

Through SQLAlchemy a query otherwise makes four: to open a cursor, execute, fetch and close. The
trips cost more than the queries do, so BEGIN travels with the first statement too.
"""

import sqlite3
from collections.abc import Callable, Iterable
from typing import Any, Self

import aiosqlite


class Driver(aiosqlite.Connection):
    def __init__(self, connect: Callable[[], sqlite3.Connection], begin: str) -> None:
        super().__init__(connect, iter_chunk_size=64)
        self._begin = begin
        self._thread.daemon = True

    def cursor(self) -> "_Cursor":  # type: ignore[override]
        return _Cursor(self, self._conn.cursor())

    async def rollback(self) -> None:
        if self.in_transaction:
            await super().rollback()

    async def rows_of(self, statement: Callable[[], sqlite3.Cursor]) -> list[Any]:
        def run() -> list[Any]:
            # Left to itself sqlite3 begins at the first write, after the reads it depends on.
            if not self.in_transaction:
                self._conn.execute(self._begin)
            return statement().fetchall()

        rows: list[Any] = await self._execute(run)  # type: ignore[no-untyped-call]
        return rows


class _Cursor(aiosqlite.Cursor):
    _conn: Driver
    _rows: Iterable[Any] = ()

    async def execute(self, sql: str, parameters: Iterable[Any] | None = None) -> Self:
        values = tuple(parameters or ())
        self._rows = await self._conn.rows_of(lambda: self._cursor.execute(sql, values))
        return self

    async def executemany(self, sql: str, parameters: Iterable[Any]) -> Self:
        await self._conn.rows_of(lambda: self._cursor.executemany(sql, parameters))
        return self

    async def fetchall(self) -> Iterable[Any]:
        return self._rows

    async def close(self) -> None:
        """A cursor that was read to its end holds nothing."""
