"""Putting a backup in the database's place."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import sqlalchemy as sa

from bot.model.activity import Activity
from bot.store import files
from bot.store.backups import Backups
from bot.store.database import Database
from bot.store.deadlines import earliest_deadlines
from bot.store.erasing import erase_again
from bot.store.schema import erasures, journal
from bot.store.tables import StoredTable

_Erasure = dict[str, Any]


@dataclass(frozen=True)
class Restored:
    replaced: Path | None
    """Where the earlier database now is."""
    paused: int
    erased: int
    knew_every_erasure: bool


async def restore(path: Path, backup: Path) -> Restored:
    """The copy is made ready on the side, so a bad backup changes nothing."""
    backups, lock = Backups(path), files.claim(path)
    try:
        with (
            files.explained(path),
            TemporaryDirectory(prefix=".restoring-", dir=path.parent) as scratch,
        ):
            copy = Path(scratch, path.name)
            files.copy_verified(backup, copy)
            latest = _erasures_in(path)
            known = [*(latest or ())]
            for each in backups.all():
                known += _erasures_in(each.path) or ()
            async with Database(copy) as database:
                erased = await database.write(lambda connection: _erase(connection, known))
                paused = await database.write(_pause_clocks)
            replaced = backups.set_aside()
            files.put_in_place(copy, path)
    finally:
        lock.release()
    return Restored(replaced, paused, erased, knew_every_erasure=latest is not None)


def _erasures_in(path: Path) -> list[_Erasure] | None:
    try:
        with closing(files.connect(path)) as connection:
            connection.row_factory = sqlite3.Row
            return [dict(row) for row in connection.execute("SELECT * FROM erasures")]
    except sqlite3.Error:
        return None


def _erase(connection: sa.Connection, known: Sequence[_Erasure]) -> int:
    """Only those since the copy's own latest: a member may have come back after an older one."""
    rows = connection.execute(sa.select(erasures).order_by(erasures.c.at))
    done = {(row.kind, row.subject): row.at for row in rows}
    missing = {
        whom: each
        for each in sorted(known, key=lambda each: each["at"])
        if each["at"] > done.get(whom := (each["kind"], each["subject"]), -1)
    }
    for erasure in missing.values():
        erase_again(connection, erasure["kind"], erasure["subject"])
        connection.execute(erasures.insert(), erasure)
    return len(missing)


def _pause_clocks(connection: sa.Connection) -> int:
    """As of the backup's last request, so that nobody loses a turn to the time since."""
    then = connection.scalar(sa.select(sa.func.max(journal.c.at))) or 0
    deadlines = earliest_deadlines(connection, most=None)
    for deadline in deadlines:
        stored = StoredTable(connection, deadline.place, deadline.activity)
        activity = stored.table.get(Activity, deadline.activity)
        for clock in activity.clocks if activity else ():
            clock.pause(then)
        stored.save(stored.table.edits())
    return len(deadlines)
