"""Alembic migrations. They ship in the wheel, and the bot runs them when it starts."""
