"""A start that fails ends in one sentence."""

import shutil
import socket
import sqlite3
from contextlib import closing

import pytest

from bot.store.database import Database
from tests.support.processes import ROOT, TOKEN
from tests.support.standin import text_of

pytestmark = pytest.mark.slow

HALF_A_MIGRATION = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "9000", "{after}"

def upgrade():
    op.execute("DELETE FROM journal")
    with op.batch_alter_table("tables", recreate="always") as tables:
        tables.add_column(sa.Column("name", sa.Text))
    {then}
"""


@pytest.fixture
def fails(discord, tmp_path):
    async def check(saying, *, doctor_too=True, **settings):
        status, output = await discord.finished(tmp_path, **settings)
        assert (status, output.count("\n")) == (1, 1), output
        assert saying in output
        assert TOKEN not in output
        if doctor_too:
            status, report = await discord.finished(tmp_path, "doctor", **settings)
            assert status == 1
            assert output.removeprefix("Error: ") in report
        return output

    return check


async def test_tokens(discord, fails):
    await fails("There is no token", DISCORD_TOKEN="paste-your-token-here")
    assert discord.calls == []
    assert "revoked" not in await fails("rejected the token", DISCORD_TOKEN="revoked")


async def test_a_data_folder_that_cannot_be_made(discord, fails, tmp_path):
    (tmp_path / "file").touch()
    await fails("I cannot write in file/data", DATA_DIR="file/data")
    assert discord.logins["remaining"] == 1000


async def test_a_damaged_or_newer_database(fails, tmp_path):
    path = tmp_path / "data/tablekeeper.db"
    await (await Database(path).open()).close()
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    await fails("newer Tablekeeper")
    path.write_bytes(path.read_bytes()[:10_000])
    await fails("tablekeeper restore")


async def test_a_second_bot(discord, fails, tmp_path):
    async with discord.running(tmp_path):
        await fails("Another Tablekeeper", doctor_too=False)
        status, report = await discord.finished(tmp_path, "doctor")
    assert (status, "FAIL" in report, "A Tablekeeper is using it" in report) == (0, False, True)
    assert "999 of today's 1000" in report


async def test_what_is_out_of_reach(discord, fails, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        await fails("change HEALTH_PORT", doctor_too=False, HEALTH_PORT=port)
    url = f"postgresql://me:secret@/db?host={tmp_path}"
    assert "secret" not in await fails("cannot connect to PostgreSQL", DATABASE_URL=url)
    discord.refuses_with = 4011
    status, output = await discord.finished(tmp_path, LOG_LEVEL="WARNING")
    assert status == 1
    assert output.endswith("raise SHARD_COUNT.\n")
    assert "Traceback" not in output


async def test_with_few_logins_left_it_waits(discord, tmp_path):
    discord.logins["remaining"] = 150
    process = await discord.spawn(tmp_path)
    try:
        await process.stdout.readuntil(b"wait 864 seconds")
    finally:
        process.terminate()
    assert await process.wait() == 0
    assert discord.identify is None


async def test_a_migration_is_backed_up_and_all_or_nothing(discord, fails, tmp_path):
    async with discord.running(tmp_path):
        await discord.types("character new", "Applejack body d8 mind d4")
    path = tmp_path / "data/tablekeeper.db"
    with closing(sqlite3.connect(path)) as connection:
        before = list(connection.iterdump())
        (revision,) = connection.execute("SELECT * FROM alembic_version").fetchone()
    shutil.copytree(ROOT / "migrations", tmp_path / "next/migrations")
    script = tmp_path / "next/migrations/versions/r9000_names.py"
    upgraded = {"PYTHONPATH": f"{tmp_path / 'next'}:{ROOT}"}

    for then in ('op.execute("nonsense")', 'op.execute("DELETE FROM tables")'):
        script.write_text(HALF_A_MIGRATION.format(after=revision, then=then))
        await fails("left as it was", doctor_too=False, **upgraded)
    (backup,) = tmp_path.glob("data/backups/upgrade*")
    for file in (path, backup):
        with closing(sqlite3.connect(file)) as connection:
            assert sorted(connection.iterdump()) == sorted(before)

    script.write_text(HALF_A_MIGRATION.format(after=revision, then=""))
    async with discord.running(tmp_path, **upgraded):
        assert "12/12" in text_of(await discord.types("stamina"))


async def test_slips_of_the_hand(discord, fails, tmp_path):
    await fails("I cannot listen", HEALTH_PORT="8080", HEALTH_HOST="nonsense..x")
    backups = tmp_path / "data/backups"
    backups.mkdir(exist_ok=True)
    (backups / "manual-20261331-120000.db").touch()
    assert (await discord.finished(tmp_path, "backup"))[0] == 0
    (tmp_path / "mounted/tablekeeper.db").mkdir(parents=True)
    await fails("is a folder", DATA_DIR="mounted")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        status, output = await discord.finished(tmp_path, "demo", "--no-browser", "--port", port)
    assert (status, output) == (1, f"Error: Port {port} is taken: pick another, or none.\n")
