"""A cap on the words kept for buttons, which even a refused request can leave behind."""

import sqlalchemy as sa

from bot.model.bookkeeping import LongWords
from bot.store.schema import pieces

MOST_LONG_WORDS = 1_000


def drop_oldest_long_words(connection: sa.Connection, table_id: int) -> None:
    # The range of ids lets the primary key find them.
    theirs = (
        pieces.c.table_id == table_id,
        pieces.c.id.between("words", "wordt"),
        pieces.c.kind == LongWords.kind,
    )
    newest_first = sa.select(pieces.c.id).where(*theirs).order_by(pieces.c.id.desc())
    if first_too_old := connection.scalar(newest_first.offset(MOST_LONG_WORDS).limit(1)):
        connection.execute(pieces.delete().where(*theirs, pieces.c.id <= first_too_old))
