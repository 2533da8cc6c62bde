"""Cards that take thought, made after the transaction and off the event loop."""

import asyncio

from bot.model.card import Card, Later


async def make_later(later: Later) -> Card:
    return await asyncio.to_thread(later.make)
