"""A table's history."""

from dataclasses import dataclass

import sqlalchemy as sa

from bot.model.entry import Entry
from bot.store.errors import Repeated
from bot.store.schema import journal

_INSERT = journal.insert()


@dataclass(frozen=True)
class StoredHistory:
    connection: sa.Connection
    table_id: int


def write_entry(connection: sa.Connection, table_id: int, entry: Entry) -> None:
    request = entry.request
    row = {
        "table_id": table_id,
        "request_id": request.id,
        "at": entry.at,
        "channel_id": request.place.channel_id,
        "member_id": request.member.id,
        "character_id": entry.character_id,
        "verb": request.verb,
        "words": request.words,
        "result": entry.result,
        "dice": entry.dice,
        "by_hand": entry.by_hand,
        "audience": entry.audience and entry.audience.model_dump(mode="json"),
        "earlier": {edit.piece.id: edit.before and vars(edit.before) for edit in entry.edits},
    }
    try:
        connection.execute(_INSERT, row)
    except sa.exc.IntegrityError as error:
        if "request_id" in str(error.orig):
            raise Repeated from None
        raise
