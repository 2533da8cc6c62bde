"""Keeping tables in a database. Nothing above this layer writes SQL."""
