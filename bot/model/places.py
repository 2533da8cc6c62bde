"""Channels that play at a table other than their usual one."""

from typing import Protocol

from bot.model.bookkeeping import Bookkeeping
from bot.model.piece import DiscordId
from bot.model.request import Place
from bot.model.table import Table
from bot.model.text import TAG


class Link(Bookkeeping):
    """Kept at a channel's usual table, to send its requests on. Links do not chain."""

    kind = "link"

    to: DiscordId


def link_id(channel_id: int) -> str:
    return f"link{channel_id}"


def plays_at(place: Place, usual: Table) -> int:
    """The table of a place: by its own link, or else by that of the channel it is a thread of."""
    link = usual.get(Link, link_id(place.channel_id)) or usual.get(Link, link_id(usual.id))
    return link.to if link else usual.id


class Places(Protocol):
    """The server's other tables, within the request's own transaction."""

    @property
    def usual(self) -> Table:
        """Where this channel would play without any link."""

    def table(self, table_id: int) -> Table:
        """Changes to it are saved, but not journalled. One in another server is refused."""


def channel_mention(channel_id: int) -> str:
    return f"{TAG}<#{channel_id:d}>{TAG}"
