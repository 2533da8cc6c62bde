import asyncio
import sqlite3
from contextlib import closing

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from bot.store.database import Database
from bot.store.errors import StoreError
from bot.store.memos import recall
from bot.store.schema import memos, metadata


@pytest.fixture
async def database(tmp_path):
    opened = await Database(tmp_path / "a #1 100%.db").open()
    yield opened
    await opened.close()


async def test_the_migrations_build_the_schema(database):
    differences = await database.read(
        lambda connection: compare_metadata(MigrationContext.configure(connection), metadata)
    )
    assert differences == []


async def test_commits_are_durable(database):
    def settings(connection):
        names = ("journal_mode", "synchronous", "foreign_keys")
        return [connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in names]

    assert await database.write(settings) == ["wal", 2, 1]


async def test_a_cancelled_write_still_finishes(database):
    insert = memos.insert().values(name="a", value="b")
    write = asyncio.create_task(database.write(lambda connection: connection.execute(insert)))
    await asyncio.sleep(0)
    write.cancel()
    await database.write(lambda connection: None)
    assert await recall(database, "a") == "b"


async def test_readers_cannot_write(database):
    with pytest.raises(sa.exc.OperationalError, match="readonly"):
        await database.read(lambda connection: connection.execute(memos.delete()))


async def test_a_second_bot_is_refused(database, tmp_path):
    with pytest.raises(StoreError, match="Another"):
        await Database(tmp_path / "a #1 100%.db").open()


async def test_a_newer_database_is_refused(tmp_path):
    path = tmp_path / "newer.db"
    await (await Database(path).open()).close()
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(StoreError, match="newer"):
        await Database(path).open()
