"""What an action may do to stored data beyond the pieces at hand."""

from typing import Protocol


class Archive(Protocol):
    """Everything that is stored, within the request's own transaction."""
