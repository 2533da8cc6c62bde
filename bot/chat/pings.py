"""Notifying members, and taking a "waits for you" away again once it no longer does."""

from contextlib import suppress
from typing import NamedTuple

import discord

from bot.chat import rendering
from bot.chat.responding import UNDELIVERED, Responder, Speaker
from bot.engine import Answer
from bot.model.card import Card

_MOST_KEPT = 500


class _Reminder(NamedTuple):
    channel_id: int
    activity: str
    members: frozenset[int]


class Pings:
    """Reminders are kept in memory only, so those from before a restart stay in the channel."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._reminders: dict[int, _Reminder] = {}
        """By message."""

    async def send(
        self, sender: Responder | Speaker, channel_id: int, answer: Answer, reply_id: int | None
    ) -> None:
        """Ping for all of the answer's cards at once. `reply_id` is its reply's new message."""
        cards = [answer.reply, *answer.asides, *(drawn.card for drawn in answer.redraws)]
        pinging = [one for one in cards if isinstance(one, Card) and one.pings and not one.private]
        sent = None
        with suppress(*UNDELIVERED):
            sent = await sender.send(rendering.ping(pinging)) if pinging else None
        if not sender.reaches_channel:
            return
        members = frozenset(member for card in pinging for member in card.pings)
        await self._withdraw(answer, members if sent else frozenset())
        if sent and len({card.awaits for card in pinging}) == 1 and pinging[0].awaits:
            is_a_warning = pinging[0] is answer.reply and not answer.shows
            for message_id in filter(None, [sent, is_a_warning and reply_id]):
                self._reminders[message_id] = _Reminder(channel_id, pinging[0].awaits, members)
            while len(self._reminders) > _MOST_KEPT:
                del self._reminders[next(iter(self._reminders))]

    async def _withdraw(self, answer: Answer, pinged_anew: frozenset[int]) -> None:
        boards = filter(None, [answer.shows, *answer.redraws])
        still = {board.activity: {*board.awaited} - pinged_anew for board in boards}
        spent = [
            message_id
            for message_id, one in (self._reminders.items() if still else ())
            if one.activity in still and one.members.isdisjoint(still[one.activity])
        ]
        for message_id, one in [(at, self._reminders.pop(at)) for at in spent]:
            channel = self._client.get_partial_messageable(one.channel_id)
            with suppress(*UNDELIVERED):
                await channel.get_partial_message(message_id).delete()
