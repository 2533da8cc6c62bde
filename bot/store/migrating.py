"""Bringing a database up to this program's format."""

from importlib.resources import files

import sqlalchemy as sa

from bot.store.errors import StoreError


def revisions() -> list[str]:
    """Oldest first, from the names of the files: to load Alembic would cost every start memory."""
    names = (script.name for script in files("migrations").joinpath("versions").iterdir())
    return sorted(name[1:5] for name in names if name.startswith("r") and name.endswith(".py"))


def is_current(revision: str | None) -> bool:
    known = revisions()
    if revision and revision not in known:
        raise StoreError("That database was written by a newer Tablekeeper: upgrade this one.")
    return revision == known[-1]


def stored_revision(connection: sa.Connection) -> str | None:
    if not sa.inspect(connection).has_table("alembic_version"):
        return None
    return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()


def migrate(connection: sa.Connection) -> None:
    """Run what is missing, inside the caller's transaction."""
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "migrations:.")
    try:
        command.upgrade(config, "head")
    except Exception as error:
        cause = str(getattr(error, "orig", error)).partition("\n")[0] or type(error).__name__
        raise StoreError(
            f"The database could not be upgraded ({cause}), so it was left as it was: "
            "put that right, or go back to the earlier Tablekeeper."
        ) from None
