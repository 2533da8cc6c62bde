"""Tablekeeper: a Discord bot that runs a tabletop game. See docs/architecture.md."""

__version__ = "0.1.0"
