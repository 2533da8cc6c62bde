"""Tables, their pieces and their journal."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "tables",
        sa.Column("id", sa.BigInteger, autoincrement=False),
        sa.Column("guild_id", sa.BigInteger),
        sa.PrimaryKeyConstraint("id", name="pk_tables"),
    )
    op.create_index("tables_by_guild", "tables", ["guild_id"])

    op.create_table(
        "pieces",
        sa.Column("table_id", sa.BigInteger, nullable=False),
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("position", sa.BigInteger, nullable=False),
        sa.Column("at_hand", sa.Boolean, nullable=False),
        sa.Column("owner", sa.BigInteger),
        sa.Column("deadline", sa.BigInteger),
        sa.Column("payload", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("table_id", "id", name="pk_pieces"),
        _belongs_to_a_table("pieces"),
    )
    op.create_index("pieces_at_hand", "pieces", ["table_id", "at_hand"])
    _index_where_set("pieces_due", "pieces", "deadline", "deadline")
    _index_where_set("pieces_by_owner", "pieces", "owner", "owner")

    op.create_table(
        "journal",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite")),
        sa.Column("table_id", sa.BigInteger, nullable=False),
        sa.Column("request_id", sa.BigInteger),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("member_id", sa.BigInteger, nullable=False),
        sa.Column("character_id", sa.Text),
        sa.Column("verb", sa.Text, nullable=False),
        sa.Column("words", sa.Text, nullable=False),
        sa.Column("result", sa.Text, nullable=False),
        sa.Column("dice", sa.JSON, nullable=False),
        sa.Column("by_hand", sa.Boolean, nullable=False),
        sa.Column("audience", sa.JSON),
        sa.Column("earlier", sa.JSON),
        sa.Column("undone", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.Column("hidden_dice", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.PrimaryKeyConstraint("id", name="pk_journal"),
        sa.UniqueConstraint("request_id", name="uq_journal_request_id"),
        _belongs_to_a_table("journal"),
    )
    op.create_index("journal_by_table", "journal", ["table_id", "id"])
    op.create_index("journal_by_character", "journal", ["table_id", "character_id", "id"])
    op.create_index("journal_by_member", "journal", ["member_id"])
    _index_where_set("journal_undoable", "journal", "at", "earlier")

    op.create_table(
        "erasures",
        sa.Column("id", sa.Text),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("subject", sa.BigInteger, nullable=False),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_erasures"),
    )

    op.create_table(
        "memos",
        sa.Column("name", sa.Text),
        sa.Column("value", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("name", name="pk_memos"),
    )


def _index_where_set(name: str, table: str, column: str, where: str) -> None:
    is_set = sa.text(f"{where} IS NOT NULL")
    op.create_index(name, table, [column], sqlite_where=is_set, postgresql_where=is_set)


def _belongs_to_a_table(child: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(
        ["table_id"], ["tables.id"], name=f"fk_{child}_table_id", ondelete="CASCADE"
    )
