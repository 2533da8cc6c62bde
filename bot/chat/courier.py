"""Carrying a request to the engine, and its answer back to Discord."""

import asyncio
import logging
from collections.abc import Coroutine, Hashable, Iterator, Sequence
from contextlib import suppress
from time import monotonic
from typing import Any, TypeVar

import discord

from bot.chat import access
from bot.chat.boards import Boards
from bot.chat.lateness import Lateness
from bot.chat.markdown import Emojis
from bot.chat.pings import Pings
from bot.chat.replying import Replies
from bot.chat.responding import UNDELIVERED, Responder, Speaker, cause_of
from bot.chat.results import Results
from bot.chat.timekeeper import Timekeeper
from bot.engine import Deadline, Engine, Fetch, Handled
from bot.model.bookkeeping import Missed
from bot.model.card import Card, Tone
from bot.model.request import Request

log = logging.getLogger(__name__)

# Discord's limit for a first response, after which the player is told that the command failed.
ANSWER_WITHIN = 3.0
DEFER_AFTER = 1.5
LATE_AFTER = 1.0
# Docker allows ten for a stop.
DRAIN_WITHIN = 7.0
ANNOUNCE_WITHIN = 1.0
_MOST_WARNINGS = 10_000
BROKEN = Card(
    "Something went wrong on my side",
    ["Nothing was changed. If it happens again, ask the bot's host to look at its log."],
    tone=Tone.BAD,
    private=True,
)

T = TypeVar("T")
Tasks = set[asyncio.Task[Any]]


class Courier:
    def __init__(self, client: discord.Client, engine: Engine, emojis: Emojis) -> None:
        self._client = client
        self._engine = engine
        self.timekeeper = Timekeeper(engine, self._fall_due)
        self._emojis = emojis
        self._boards = Boards(client, engine, emojis)
        self._results = Results(client, emojis)
        self._pings = Pings(client)
        self._replies = Replies()
        self._lateness = Lateness()
        self._warned: dict[Hashable, None] = {}
        self._serving: Tasks = set()
        self._announcing: Tasks = set()
        self._replying: Tasks = set()

    async def serve(
        self, interaction: discord.Interaction, request: Request, fetch: Fetch | None = None
    ) -> None:
        await _started(self._serve(interaction, request, fetch), self._serving)

    async def drain(self) -> None:
        """Give what is under way time to be told. The engine's ledger keeps what is not."""
        await self.timekeeper.stop()
        for tasks, seconds in ((self._serving, DRAIN_WITHIN), (self._announcing, ANNOUNCE_WITHIN)):
            if tasks:
                await asyncio.wait(tasks, timeout=seconds)
        for task in (*self._serving, *self._announcing, *self._replying):
            task.cancel()

    async def _serve(
        self, interaction: discord.Interaction, request: Request, fetch: Fetch | None
    ) -> None:
        """Commit, then reply."""
        responder, lapsed = Responder(interaction, self._emojis), asyncio.Event()
        if await self._replies.opens_form(responder, request):
            return
        lag = self._lateness.lag(interaction)
        late = self._lateness.seconds(lag)
        fails_at = monotonic() + ANSWER_WITHIN - late
        if late > LATE_AFTER:
            # The player may have seen it fail already, and be typing it again.
            await _defer(responder, lapsed)
            if lapsed.is_set():
                return
        work = asyncio.create_task(self._answer(request, fetch, lapsed))
        done, _ = await asyncio.wait([work], timeout=max(0, DEFER_AFTER - late))
        deferring = None if done else asyncio.create_task(_defer(responder, lapsed))
        answer = await work
        if answer.deadline:
            self.timekeeper.wake_by(answer.deadline)
        patience = ANSWER_WITHIN if responder.acknowledged else fails_at - monotonic()
        await self._deliver(responder, request, answer, patience, deferring)
        if responder.acknowledged:
            self._lateness.was_in_time(lag)

    async def _answer(
        self, request: Request, fetch: Fetch | None, lapsed: asyncio.Event
    ) -> Handled:
        try:
            return await self._engine.handle(request, fetch, lapsed)
        except Exception:
            log.exception("/%r failed", request.verb)
            return Handled(BROKEN)

    async def _fall_due(self, deadline: Deadline) -> None:
        """Only the commit is waited for, so that a slow channel delays no other."""
        request, answer = await self._engine.fall_due(deadline)
        if answer.saved:
            announcing = self._deliver(self._speaker(request), request, answer, ANSWER_WITHIN)
            _started(announcing, self._announcing)

    async def _deliver(
        self,
        sender: Responder | Speaker,
        request: Request,
        answer: Handled,
        patience: float,
        deferring: asyncio.Task[None] | None = None,
    ) -> None:
        """A result that is not told within `patience` is kept as missed, until it has been."""
        self._results.forget_replaced(request, answer)
        with self._boards.carrying(answer):
            replying = _started(self._reply(sender, request, answer, deferring), self._replying)
            await asyncio.wait([replying], timeout=max(0, patience))
            in_time = replying.done() and replying.result()[0]
            missed = await self._engine.account_for(request, answer, told=in_time)
            told, message_id = await replying
            if told:
                await self._engine.told(request, [*missed, *answer.held_for])
                if answer.shows:
                    await self._boards.shown(sender, request.place, answer.shows, message_id)
            elif isinstance(sender, Responder) and not access.how_to_unmute(sender.interaction):
                # The rest of the table can still be told.
                sender = self._speaker(request)
            await self._follow_up(sender, request, answer)
            await self._pings.send(sender, request.place.channel_id, answer, message_id)
        if sender.reaches_channel:
            await self._results.tidy(request, answer, message_id)

    async def _reply(
        self,
        sender: Responder | Speaker,
        request: Request,
        answer: Handled,
        deferring: asyncio.Task[None] | None,
    ) -> tuple[bool, int | None]:
        """Whether it was told, and in which new message."""
        try:
            if deferring:
                await deferring
            if isinstance(sender, Speaker):
                assert isinstance(answer.reply, Card)
                return True, await sender.post(answer.reply)
            return True, await self._replies.give(sender, request, answer)
        except UNDELIVERED as error:
            log.warning("Could not answer /%s: %s", request.verb, cause_of(error))
        except Exception:
            log.exception("Could not answer /%r", request.verb)
        return False, None

    async def _follow_up(
        self, sender: Responder | Speaker, request: Request, answer: Handled
    ) -> None:
        """Each message that fails is given up alone."""
        for card in answer.asides:
            with suppress(*UNDELIVERED):
                await sender.post(card)
        for card, missed in _missed_cards(answer.missed):
            with suppress(*UNDELIVERED):
                if await sender.post(card):
                    await self._engine.told(request, missed)
        for drawn in answer.redraws:
            await self._boards.bring_up_to_date(sender, request.place, drawn)
        if isinstance(sender, Responder) and (warning := self._warning(sender, answer)):
            with suppress(*UNDELIVERED):
                await sender.post(warning)

    def _warning(self, responder: Responder, answer: Handled) -> Card | None:
        """Where the bot cannot speak, it says so once for each timer and once to each GM."""
        interaction = responder.interaction
        boards = [*filter(None, [answer.shows]), *answer.redraws]
        if not (boards and (remedy := access.how_to_unmute(interaction))):
            return None
        if answer.deadline and self._is_news(boards[0].activity):
            return access.silent_timer_card(remedy)
        if answer.in_charge and self._is_news((interaction.channel_id, interaction.user.id)):
            return access.mute_card(remedy)
        return None

    def _is_news(self, warning: Hashable) -> bool:
        if warning in self._warned:
            return False
        self._warned[warning] = None
        if len(self._warned) > _MOST_WARNINGS:
            del self._warned[next(iter(self._warned))]
        return True

    def _speaker(self, request: Request) -> Speaker:
        return Speaker(self._client.get_partial_messageable(request.place.channel_id), self._emojis)


def _started(work: Coroutine[None, None, T], among: Tasks) -> asyncio.Task[T]:
    task = asyncio.create_task(work)
    among.add(task)
    task.add_done_callback(among.discard)
    return task


async def _defer(responder: Responder, lapsed: asyncio.Event) -> None:
    try:
        await responder.defer()
    except UNDELIVERED:
        lapsed.set()


def _missed_cards(missed: Sequence[Missed]) -> Iterator[tuple[Card, list[Missed]]]:
    if own := [each for each in missed if each.owner]:
        lines = [each.told for each in own]
        yield Card("This went through earlier, in case you missed it", lines, private=True), own
    if timed := [each for each in missed if not each.owner]:
        lines = [*(each.told for each in timed), access.HOW_TO_LET_ME_POST]
        yield Card("⏳ This happened while I could not post here", lines), timed
