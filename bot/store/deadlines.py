"""Which activities are waiting on a clock."""

from dataclasses import dataclass

import sqlalchemy as sa

from bot.model.activity import Activity
from bot.model.request import Place
from bot.model.table import Record
from bot.store.schema import pieces, tables


@dataclass(frozen=True)
class Deadline:
    at: int
    activity: str
    place: Place


@dataclass(frozen=True)
class Shards:
    """Which of Discord's shards this process serves, and so whose deadlines it keeps."""

    count: int = 1
    ids: tuple[int, ...] = (0,)


UNSHARDED = Shards()


def earliest_deadlines(
    connection: sa.Connection, shards: Shards = UNSHARDED, most: int | None = 20
) -> list[Deadline]:
    # Discord's own formula. Direct messages go to shard 0.
    shard = (sa.func.coalesce(tables.c.guild_id, 0) // (1 << 22)) % shards.count
    rows = connection.execute(
        sa.select(pieces, tables.c.guild_id)
        .join(tables)
        .where(pieces.c.deadline.is_not(None), shard.in_(shards.ids))
        .order_by(pieces.c.deadline)
        .limit(most)
    )
    deadlines = []
    for row in rows:
        activity = Record(row.id, row.kind, row.position, row.payload).read()
        assert isinstance(activity, Activity)
        place = Place(activity.channel_id or row.table_id, row.guild_id, row.table_id)
        deadlines.append(Deadline(row.deadline, row.id, place))
    return deadlines
