"""Bringing a database up to this program's format."""

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory

from bot.store.errors import StoreError


def migrate(connection: sa.Connection) -> None:
    """Run what is missing, inside the caller's transaction and with its foreign keys off."""
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "migrations:.")
    scripts = ScriptDirectory.from_config(config)
    found = MigrationContext.configure(connection).get_current_revision()
    if found == scripts.get_current_head():
        return
    if found and found not in {script.revision for script in scripts.walk_revisions()}:
        raise StoreError("The database was written by a newer Tablekeeper: upgrade this one.")
    command.upgrade(config, "head")
    if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise StoreError("Upgrading would have broken the database, so it was left as it was.")
