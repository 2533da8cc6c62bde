"""Whole tables and whole members."""

from dataclasses import dataclass

import sqlalchemy as sa


@dataclass(frozen=True)
class StoredArchive:
    connection: sa.Connection
    table_id: int
