"""Cards that take thought, made after the transaction and off the event loop."""

import asyncio

from bot.engine.answer import refusal_card
from bot.model.card import Card, Later
from bot.model.refusal import Refusal
from rules import RuleError


async def make_later(later: Later) -> Card:
    try:
        return await asyncio.to_thread(later.make)
    except Refusal as refusal:
        return refusal_card(refusal)
    except RuleError as error:
        return refusal_card(Refusal(str(error)))
