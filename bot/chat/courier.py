"""Carrying a request to the engine, and its answer back to Discord."""

import asyncio
import logging
from collections import Counter
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import replace

import aiohttp
import discord

from bot.chat import rendering
from bot.chat.responding import Responder, Speaker
from bot.chat.timekeeper import Timekeeper
from bot.engine import Answer, Deadline, Drawn, Engine, Fetch
from bot.model.bookkeeping import Missed
from bot.model.card import Card, Form, Tone
from bot.model.request import Request

log = logging.getLogger(__name__)

# Discord allows three seconds for a first response.
DEFER_AFTER = 1.5
AFTERTHOUGHT_WITHIN = 0.8
# Docker allows ten for a stop.
DRAIN_WITHIN = 8.0
UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)
BROKEN = Card(
    "Something went wrong on my side",
    ["Nothing was changed. If it happens again, ask the bot's host to look at its log."],
    tone=Tone.BAD,
    private=True,
)


class Courier:
    def __init__(self, client: discord.Client, engine: Engine) -> None:
        self._client = client
        self._engine = engine
        self.timekeeper = Timekeeper(engine, self._fall_due)
        self._newest: dict[str, Drawn] = {}
        self._carrying: Counter[str] = Counter()
        self._serving: set[asyncio.Task[None]] = set()

    async def serve(
        self, interaction: discord.Interaction, request: Request, fetch: Fetch | None = None
    ) -> None:
        task = asyncio.create_task(self._serve(interaction, request, fetch))
        self._serving.add(task)
        task.add_done_callback(self._serving.discard)
        await task

    async def drain(self) -> None:
        """Give the requests that are under way time to be answered."""
        await self.timekeeper.stop()
        if self._serving:
            await asyncio.wait(self._serving, timeout=DRAIN_WITHIN)

    async def _serve(
        self, interaction: discord.Interaction, request: Request, fetch: Fetch | None
    ) -> None:
        """Commit, then reply."""
        responder, lapsed = Responder(interaction), asyncio.Event()
        work = asyncio.create_task(self._answer(request, fetch, lapsed))
        await asyncio.wait([work], timeout=DEFER_AFTER)
        if not work.done():
            try:
                await responder.defer()
            except UNDELIVERED:
                lapsed.set()
        answer = await work
        if answer.deadline:
            self.timekeeper.wake_by(answer.deadline)
        async with self._in_order(answer):
            answer = await self._thought_over(request, answer)
            try:
                await self._reply(responder, request, answer)
            except UNDELIVERED as error:
                log.warning("Could not answer /%s: %s", request.verb, _cause(error))
                await self._keep_missed(request, answer, request.member.id)
                answer = replace(answer, missed=())
            await self._follow_up(responder, request, answer)

    async def _keep_missed(self, request: Request, answer: Answer, owner: int | None) -> None:
        fresh = [Missed(owner=owner, told=answer.saved)] if answer.saved else []
        if missed := [*answer.missed, *fresh]:
            await self._engine.missed(request, missed)

    async def _fall_due(self, deadline: Deadline) -> None:
        request, answer = await self._engine.fall_due(deadline)
        speaker = Speaker(self._client.get_partial_messageable(request.place.channel_id))
        if answer.saved and isinstance(answer.reply, Card):
            async with self._in_order(answer):
                try:
                    await self._post(speaker, request, answer.reply, answer.shows)
                except UNDELIVERED as error:
                    log.warning("Could not announce a deadline: %s", _cause(error))
                    await self._keep_missed(request, answer, None)
                await self._follow_up(speaker, request, answer)

    async def _answer(self, request: Request, fetch: Fetch | None, lapsed: asyncio.Event) -> Answer:
        try:
            return await self._engine.handle(request, fetch, lapsed)
        except Exception:
            log.exception("/%r failed", request.verb)
            return Answer(BROKEN)

    async def _thought_over(self, request: Request, answer: Answer) -> Answer:
        """The change is saved, so it is told even if this fails."""
        try:
            async with asyncio.timeout(AFTERTHOUGHT_WITHIN):
                return await self._engine.thought_over(request, answer)
        except TimeoutError:
            return answer
        except Exception:
            log.exception("The afterthought of /%r failed", request.verb)
            return answer

    async def _reply(self, responder: Responder, request: Request, answer: Answer) -> None:
        card, shows = answer.reply, answer.shows
        if isinstance(card, Form):
            return await responder.ask(card)
        pressed = request.message_id
        if card.replaces and pressed and _may_replace(responder, answer, card):
            return await responder.replace(card)
        answers_question = request.id == pressed and (answer.saved or not card.private)
        if pressed and (answers_question or (shows and shows.message_id == pressed)):
            with suppress(discord.NotFound):
                await responder.retire()
        return await self._post(responder, request, card, shows)

    async def _follow_up(
        self, responder: Responder | Speaker, request: Request, answer: Answer
    ) -> None:
        """Each message that fails is given up alone."""
        for card in (*answer.asides, *_missed_cards(answer.missed)):
            with suppress(*UNDELIVERED):
                await responder.post(card)
        for drawn in answer.redraws:
            with suppress(*UNDELIVERED):
                await self._bring_up_to_date(responder, request, drawn)

    async def _bring_up_to_date(
        self, responder: Responder | Speaker, request: Request, drawn: Drawn
    ) -> None:
        """If a card's message is gone or out of reach, it is posted again."""
        if drawn.anew:
            await self._post(responder, request, drawn.card, drawn)
        elif not (responder.reaches_channel and await self._redraw(drawn)) and drawn.digest:
            await self._post(responder, request, drawn.card, replace(drawn, message_id=None))

    async def _post(
        self, responder: Responder | Speaker, request: Request, card: Card, shows: Drawn | None
    ) -> None:
        message_id = await responder.post(card)
        if shows and message_id:
            await self._engine.posted(request.place, shows, message_id)
        if (
            shows
            and shows.message_id not in (None, request.message_id)
            and responder.reaches_channel
        ):
            with suppress(*UNDELIVERED):
                await self._message(shows).edit(view=None)

    async def _redraw(self, drawn: Drawn) -> bool:
        if drawn.message_id is None:
            return False
        try:
            await self._message(drawn).edit(**rendering.edit(drawn.card))
        except UNDELIVERED as error:
            log.info("Could not redraw a card: %s", _cause(error))
            return False
        return True

    def _message(self, drawn: Drawn) -> discord.PartialMessage:
        assert drawn.channel_id
        assert drawn.message_id
        channel = self._client.get_partial_messageable(drawn.channel_id)
        return channel.get_partial_message(drawn.message_id)

    @asynccontextmanager
    async def _in_order(self, answer: Answer) -> AsyncIterator[None]:
        """Edits can overtake each other, so one that lands late is followed by the newest card."""
        in_place = isinstance(answer.reply, Card) and answer.reply.replaces
        cards = [drawn for drawn in answer.redraws if not drawn.anew]
        cards += [answer.shows] if answer.shows and in_place else []
        for drawn in cards:
            self._newest[drawn.activity] = drawn
            self._carrying[drawn.activity] += 1
        try:
            yield
        finally:
            for drawn in cards:
                while (newest := self._newest[drawn.activity]) is not drawn:
                    await self._redraw(drawn := newest)
                self._carrying[drawn.activity] -= 1
                if not self._carrying[drawn.activity]:
                    del self._carrying[drawn.activity], self._newest[drawn.activity]


def _may_replace(responder: Responder, answer: Answer, card: Card) -> bool:
    """A private card must not land on a public message, nor a change be told only in private."""
    if responder.pressed_in_private:
        return card.private or not answer.saved or bool(answer.redraws)
    return not card.private


def _missed_cards(missed: Sequence[Missed]) -> Iterator[Card]:
    if own := [each.told for each in missed if each.owner]:
        yield Card("This went through earlier, but I could not tell you", own, private=True)
    if timed := [each.told for each in missed if not each.owner]:
        yield Card("⏳ This happened while I could not post here", timed)


def _cause(error: Exception) -> str:
    # Not the error's text, which can hold a URL with the interaction's token.
    if isinstance(error, discord.HTTPException):
        return f"Discord said {error.status}, code {error.code}"
    return type(error).__name__
