"""One table never holds up another."""

import asyncio
import os
import re
import signal
import sqlite3
import sys
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

import pytest

from tests.formats.test_formats import RELEASED
from tests.support.standin import GM, eventually, text_of

pytestmark = pytest.mark.slow

SOON = "body dc4 within 15s"


def posts(discord, channel):
    return discord.calls.count(("POST", f"channels/{channel}/messages"))


async def stopped(process):
    process.terminate()
    assert await process.wait() == 0


async def test_a_slow_channel_delays_no_other_deadline_nor_a_stop(discord, tmp_path):
    async with discord.running(tmp_path) as process:
        await discord.types("call", SOON, channel=1, member=GM)
        await discord.types("call", SOON, channel=2, member=GM)
        await discord.types("call", "body dc4 within 17s", channel=3, member=GM)
        discord.hangs("channels/1/")
        discord.fails("channels/2/", 429, retry_after=600)
        await eventually(lambda: posts(discord, 3))
        assert not discord.failures
        await asyncio.wait_for(stopped(process), 30)
    async with discord.running(tmp_path):
        for channel in (1, 2):
            discord.messages.clear()
            await discord.types("roll", "d6", channel=channel)
            await eventually(lambda: discord.said("while I could not post"))


async def test_a_damaged_row_is_set_aside_and_named(discord, tmp_path):
    async with discord.running(tmp_path) as process:
        for name in ("Applejack", "Rarity"):
            await discord.types("character new", f"{name} body d8", channel=1)
        for channel in (1, 2):
            await discord.types("call", SOON, channel=channel, member=GM)
        await stopped(process)
    with closing(sqlite3.connect(tmp_path / "data/tablekeeper.db")) as database, database:
        spoilt = database.execute(
            "UPDATE pieces SET payload = substr(payload, 2) WHERE table_id = 1 AND "
            """(deadline OR id = 'gm' OR payload LIKE '%"name":"Rarity"%') RETURNING id"""
        ).fetchall()
    status, report = await discord.finished(tmp_path, "doctor")
    assert (status, len(spoilt)) == (1, 3)
    assert all(repr(row_id) in report for (row_id,) in spoilt)
    assert "Rarity" in report

    async with discord.running(tmp_path, logs_errors=True) as process:
        await discord.types("roll", "d6", channel=1)
        await eventually(lambda: discord.said("is damaged"))
        await discord.types("table gm", channel=1, member=GM)
        assert "1 character" in text_of(await discord.types("table export", channel=1, member=GM))
        question = await discord.types("table reset", channel=1, member=GM)
        await discord.presses(question, "Reset", channel=1, member=GM)
        await eventually(lambda: discord.said("is reset") and posts(discord, 2))
        assert (await discord.types("privacy", "export"))["attachments"]
        erased = await discord.presses(await discord.types("privacy", "erase"), "Erase for good")
        assert "You are erased" in text_of(erased)
        assert len(discord.said("is damaged")) == 1
        await stopped(process)
    assert b"Rarity" not in (tmp_path / "data/tablekeeper.db").read_bytes()


async def test_the_host_can_drop_a_damaged_row(discord, tmp_path):
    async with discord.running(tmp_path):
        await discord.types("character new", "Applejack body d8")
    with closing(sqlite3.connect(tmp_path / "data/tablekeeper.db")) as database, database:
        database.execute("UPDATE pieces SET kind = 'unheard of' WHERE kind = 'player'")
    assert (await discord.finished(tmp_path, "doctor"))[0] == 1
    status, said = await discord.finished(tmp_path, "drop-damaged")
    assert (status, said.count("Dropped")) == (0, 1)
    status, report = await discord.finished(tmp_path, "doctor")
    assert (status, "can be restored, but has 1 row" in report) == (0, True)
    await discord.finished(tmp_path, *said.split("`")[1].split()[1:])
    assert (await discord.finished(tmp_path, "doctor"))[0] == 1


async def test_no_sound_row_of_any_kind_is_taken_for_damaged(discord, tmp_path):
    (tmp_path / "data").mkdir()
    with closing(sqlite3.connect(tmp_path / "data/tablekeeper.db")) as database:
        database.executescript((RELEASED[-1] / "database.sql").read_text("utf-8"))
    assert "Database: It is up to date" in (await discord.finished(tmp_path, "doctor"))[1]
    assert await discord.finished(tmp_path, "drop-damaged") == (0, "None is damaged.\n")


async def test_a_damaged_log_entry_stops_nothing_and_shows_no_secret(discord, tmp_path):
    async with discord.running(tmp_path) as process:
        await discord.types("character new", "Applejack body d8")
        await discord.types("stamina", "-1")
        await discord.types("roll", 'secret d6 "whispered"')
        await discord.types("roll", "d6 aloud")
        await stopped(process)
    with closing(sqlite3.connect(tmp_path / "data/tablekeeper.db")) as database, database:
        database.execute("UPDATE journal SET changes = '[{', beats = 'x' WHERE verb = 'stamina'")
        database.execute("UPDATE journal SET audience = substr(audience, 2), dice = '[[6'")
        # As after a kill, the start looks through these entries for results that were not told.
        database.execute("INSERT INTO memos VALUES ('told 0/1', '1')")
    status, report = await discord.finished(tmp_path, "doctor")
    assert (status, report.count("log entry")) == (1, 4)

    async with discord.running(tmp_path):
        log = text_of(await discord.types("log"))
        assert "aloud" in log
        assert "whispered" not in log
        for verb, words in (("log", "recap"), ("log", "dice"), ("sheet", ""), ("undo", "list")):
            assert "went wrong" not in text_of(await discord.types(verb, words))
        assert (await discord.types("privacy", "export"))["attachments"]
    assert (await discord.finished(tmp_path, "drop-damaged"))[1].count("Dropped") == 4
    assert (await discord.finished(tmp_path, "doctor"))[0] == 0


async def test_heavy_odds_at_many_tables_refuse_nobody(discord, tmp_path):
    async with discord.running(tmp_path):
        heavy = asyncio.gather(*(discord.types("odds", "999d100", channel=at) for at in (1, 2, 3)))
        assert "Mean 7" in text_of(await discord.types("odds", "2d6"))
        # The budget counts steps, so each gets as far however busy the machine is.
        (answer,) = {*map(text_of, await heavy)}
        assert "📊" in answer


async def test_the_manuals_dragon_has_its_odds_beside_other_heavy_work(discord, tmp_path):
    async with discord.running(tmp_path):
        await discord.types("character new", "Zagor skill 9 stamina 20 luck 10")
        heavy = asyncio.gather(*(discord.types("odds", "999d100", channel=at) for at in (1, 2, 3)))
        assert "to win" in text_of(await discord.types("odds", "dragon skill 12 stamina 24"))
        await heavy


async def with_its_fork_stopped(process, request, after=None):
    """Send the request until one is caught at work in a fork. Returns it, and that process's id.

    What comes of the step that it must come `after` is passed to it.
    """
    children = Path(f"/proc/{process.pid}/task/{process.pid}/children")
    for _ in range(50):
        answer = asyncio.create_task(request(await after()) if after else request())
        while not answer.done():
            for fork in map(int, children.read_text().split()):  # noqa: ASYNC240
                with suppress(ProcessLookupError, FileNotFoundError):
                    os.kill(fork, signal.SIGSTOP)
                    # Its socket stays open until it has sent its result and ended.
                    if await stops(fork):
                        return answer, fork
            await asyncio.sleep(0.001)
    raise AssertionError("that work is not done in a fork")


async def stops(pid):
    """False if it had already ended."""
    status = Path(f"/proc/{pid}/status").read_text
    await eventually(lambda: re.search(r"State:\s+[TZ]", status()))
    return "stopped" in status()


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere heavy work runs on a thread")
async def test_another_table_plays_while_a_large_import_is_read(discord, tmp_path):
    rows = "name,body\n" + "".join(f"Pony {number},d8\n" for number in range(1, 301))
    async with discord.running(tmp_path) as process:
        await discord.types("table gm", channel=1, member=GM)
        preview, fork = await with_its_fork_stopped(
            process, lambda: discord.attaches("table import", rows.encode(), channel=1, member=GM)
        )
        try:
            assert "Success" in text_of(await discord.types("test", "body d8 dc4 rolled 5"))
            assert "to pass" in text_of(await discord.types("odds", "body d8 dc4"))
            assert not preview.done()
        finally:
            os.kill(fork, signal.SIGCONT)
        assert "300 new characters" in text_of(await preview)


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere heavy work runs on a thread")
async def test_another_table_plays_while_a_full_one_is_imported_undone_or_reset(discord, tmp_path):
    rows = "name,body\n" + "".join(f"Pony {number},d8\n" for number in range(1, 301))
    types = partial(discord.types, channel=1, member=GM)
    presses = partial(discord.presses, channel=1, member=GM)

    async def previewed():
        await types("npc", "Stray body d4")
        await presses(await types("table reset"), "Reset")
        return await discord.attaches("table import", rows.encode(), channel=1, member=GM)

    async def imported():
        return await presses(await previewed(), "Import")

    async def asked_to_reset():
        await imported()
        return await types("table reset")

    async with discord.running(tmp_path) as process:
        await types("table gm")
        for before, request, says in (
            (previewed, lambda card: presses(card, "Import"), "300 new characters"),
            (imported, lambda _: types("undo"), "Pony 1** leaves the table"),
            (asked_to_reset, lambda card: presses(card, "Reset"), "removed all that was in play"),
        ):
            answer, fork = await with_its_fork_stopped(process, request, before)
            try:
                assert "Success" in text_of(await discord.types("test", "body d8 dc4 rolled 5"))
                assert not answer.done()
            finally:
                os.kill(fork, signal.SIGCONT)
            assert says in text_of(await answer)


async def test_another_table_plays_while_a_picture_is_on_its_way(discord, tmp_path):
    async with discord.running(tmp_path):
        await discord.types("table gm", channel=1, member=GM)
        let_through = discord.hangs("messages/@original")
        board = asyncio.create_task(discord.types("map", "new 20x20", channel=1, member=GM))
        await eventually(lambda: not discord.failures)
        other = await discord.types("map", "new 5x5", channel=2, member=GM)
        assert other["attachments"]
        assert not board.done()
        let_through.set()
        assert (await board)["attachments"]
