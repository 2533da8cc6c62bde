"""What the program notes about itself between starts."""

import sqlalchemy as sa

from bot.store.database import Database
from bot.store.schema import memos


async def recall(database: Database, name: str) -> str | None:
    query = sa.select(memos.c.value).where(memos.c.name == name)
    value: str | None = await database.read(lambda connection: connection.scalar(query))
    return value


async def remember(database: Database, name: str, value: str) -> None:
    def replace(connection: sa.Connection) -> None:
        connection.execute(memos.delete().where(memos.c.name == name))
        connection.execute(memos.insert().values(name=name, value=value))

    await database.write(replace)
