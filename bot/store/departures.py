"""Which servers have removed the bot, and purging them once their grace has run out.

Only a server that once had the bot can leave: a user install plays in servers that never did.
"""

from collections.abc import Callable, Set

import sqlalchemy as sa

from bot.model.archive import GRACE_DAYS, PREVIEW_LASTS, UPLOAD_ID
from bot.store.archive import StoredArchive
from bot.store.erasing import SERVER, erase
from bot.store.schema import journal, memos, pieces, tables
from bot.store.tables import lock_table

_PREFIX = "server:"
_PRESENT = ""
"""A server's memo is this, or else the time when it was first missed."""


def note_presence(connection: sa.Connection, server: int, left_at: int | None) -> None:
    connection.execute(memos.delete().where(memos.c.name == f"{_PREFIX}{server}"))
    value = _PRESENT if left_at is None else str(left_at)
    connection.execute(memos.insert().values(name=f"{_PREFIX}{server}", value=value))


def take_roll(
    connection: sa.Connection, present: Set[int], ours: Callable[[int], bool], now: int
) -> list[int]:
    """Note who has come and gone, and return those of our servers whose grace has run out."""
    rows = connection.execute(sa.select(memos).where(memos.c.name.startswith(_PREFIX)))
    known = {int(name.removeprefix(_PREFIX)): value for name, value in rows}
    for server in present:
        if known.get(server) != _PRESENT:
            note_presence(connection, server, None)
    absent = {each: left for each, left in known.items() if each not in present and ours(each)}
    for server, left in absent.items():
        if left == _PRESENT:
            note_presence(connection, server, now)
    return [server for server, left in absent.items() if left and int(left) <= _grace_began(now)]


def purge(connection: sa.Connection, server: int, now: int) -> bool:
    """Erase a server, unless it has the bot back or still plays through a user install."""
    memo = memos.c.name == f"{_PREFIX}{server}"
    played = sa.exists().where(
        journal.c.table_id == tables.c.id,
        tables.c.guild_id == server,
        journal.c.at > _grace_began(now),
        # A clock that runs out is not somebody playing.
        journal.c.request_id.is_not(None),
    )
    if not connection.scalar(sa.select(memos.c.value).where(memo)) or connection.scalar(
        sa.select(played)
    ):
        return False
    erase(connection, SERVER, server, now)
    connection.execute(memos.delete().where(memo))
    return True


def drop_old_uploads(connection: sa.Connection, now: int) -> None:
    """Delete the files that were previewed and never imported."""
    uploads = sa.select(pieces.c.table_id).where(
        pieces.c.table_id.in_(sa.select(tables.c.id)), pieces.c.id == UPLOAD_ID
    )
    for table_id in sorted(connection.scalars(uploads)):
        lock_table(connection, table_id)
        archive = StoredArchive(connection, table_id)
        if (upload := archive.upload()) and now - upload.at > PREVIEW_LASTS:
            archive.drop_upload()


def _grace_began(now: int) -> int:
    return now - GRACE_DAYS * 86_400
