"""What an action may ask of a table's past."""

from typing import Protocol


class History(Protocol):
    """The journal, within the request's own transaction."""
