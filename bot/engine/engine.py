"""Load the table, act, save, journal: one transaction, with no call to Discord inside it."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field, replace

from bot.engine.answer import Answer, Drawn, ready, refusal_card
from bot.engine.later import make_later
from bot.engine.naming import note_name
from bot.engine.rate import Rate
from bot.engine.showing import answer_with
from bot.model import limits
from bot.model.activity import Activity, Show
from bot.model.bookkeeping import LongWords, Missed, Posting, posting_id
from bot.model.card import Card, Form
from bot.model.entry import Entry
from bot.model.refusal import Refusal
from bot.model.request import CLOCK, On, Place, Request
from bot.model.table import Table
from bot.model.text import italic
from bot.play.dispatch import perform, verbs_called, words_of
from bot.play.game import Game, Reply, Verb
from bot.play.play import Play
from bot.play.suggesting import suggest
from bot.play.tray import Tray
from bot.store.archive import StoredArchive
from bot.store.database import Connection, Database
from bot.store.deadlines import Deadline, earliest_deadlines
from bot.store.errors import Busy, Repeated
from bot.store.journal import StoredHistory, write_entry
from bot.store.tables import StoredTable
from rules import Dice, RuleError

Fetch = Callable[[], Awaitable[bytes]]
"""Downloads what was attached to a command."""


@dataclass(frozen=True)
class Engine:
    database: Database
    games: Sequence[Game]
    verbs: Sequence[Verb]
    dice: Dice
    clock: Callable[[], float]
    rate: Rate = field(default_factory=Rate)

    async def handle(self, request: Request, fetch: Fetch | None = None) -> Answer:
        if too_fast := self.rate.refusal(request.member.id, self.clock()):
            return Answer(refusal_card(too_fast))
        try:
            if fetch:
                request = replace(request, file=await fetch())
            answer = await self.database.write(lambda connection: self._handle(connection, request))
            return replace(answer, reply=await make_later(answer.later)) if answer.later else answer
        except Refusal as refusal:
            return Answer(refusal_card(refusal))
        except Repeated:
            cause = "That was already done, so I did not do it again."
        except Busy:
            cause = "I am too busy just now. Try again in a moment."
        return Answer(refusal_card(Refusal(cause)))

    async def suggest(self, request: Request) -> list[str]:
        if len(request.words) > limits.REQUEST_LENGTH:
            return []

        def work(connection: Connection) -> list[str]:
            return suggest(
                self._play(connection, request, StoredTable(connection, request.place).table)
            )

        return await self.database.read(work)

    async def deadlines(self) -> list[Deadline]:
        return await self.database.read(earliest_deadlines)

    async def fall_due(self, deadline: Deadline) -> tuple[Request, Answer]:
        """Act on a deadline. If that fails, its clocks are paused rather than tried for ever."""
        request = Request(None, CLOCK, deadline.place, "deadline", on=On(deadline.activity))

        def pause(table: Table) -> None:
            activity = table.get(Activity, deadline.activity)
            for clock in activity.clocks if activity and activity.deadline == deadline.at else ():
                clock.pause(int(self.clock()))

        try:
            answer = await self.database.write(lambda connection: self._handle(connection, request))
        except Busy:
            raise
        except Exception:
            await self._keep(deadline.place, pause)
            raise
        if not answer.saved:
            await self._keep(deadline.place, pause)
        return request, answer

    async def posted(self, place: Place, drawn: Drawn, message_id: int) -> None:
        """Note the message that now shows a live card."""

        def note(table: Table) -> None:
            if activity := table.get(Activity, drawn.activity):
                table.add(
                    Posting(
                        id=posting_id(drawn.activity),
                        activity=drawn.activity,
                        channel_id=place.channel_id,
                        message_id=message_id,
                        drawn=drawn.digest,
                        finished=activity.finished,
                    )
                )

        await self._keep(place, note, on=drawn.activity)

    async def missed(self, request: Request, told: str) -> None:
        """Keep a result that could not be delivered, so that nobody applies it twice."""
        missed = Missed(owner=request.member.id, told=told)
        await self._keep(request.place, lambda table: table.add(missed))

    async def _keep(self, place: Place, change: Callable[[Table], object], on: str = "") -> None:
        def work(connection: Connection) -> None:
            stored = StoredTable(connection, place, on)
            change(stored.table)
            stored.save(stored.table.edits())

        await self.database.write(work)

    def _play(self, connection: Connection, request: Request, table: Table) -> Play:
        words = words_of(request.verb, request.words[: limits.REQUEST_LENGTH])
        now = int(self.clock())
        return Play(
            request,
            words,
            table,
            Tray(self.dice),
            now,
            self.games,
            self.verbs,
            StoredHistory(connection, table.id),
            StoredArchive(connection, table.id),
        )

    def _handle(self, connection: Connection, request: Request) -> Answer:
        on = request.on.id if request.on else ""
        stored = StoredTable(connection, request.place, on, request.long_words)
        if kept := stored.table.get(LongWords, request.long_words):
            request = replace(request, words=kept.words)
        play = self._play(connection, request, stored.table)
        try:
            _admit(play)
            reply = _stale(play) or perform(play, request.verb)
        except (Refusal, RuleError) as error:
            refusal = error if isinstance(error, Refusal) else Refusal(str(error))
            table = stored.table.untouched()
            card = ready(refusal_card(refusal, request.verb, play.examples), table, request.member)
            if edits := table.edits():
                stored.save(edits)
            return Answer(card)

        story = [edit for edit in play.table.edits() if edit.piece.in_history]
        if story and not play.unrecorded:
            note_name(play)
        answer = answer_with(play, reply, story)
        if not isinstance(reply, Form):
            answer = replace(answer, missed=_take_missed(play))
        edits = play.table.edits()
        if edits or play.dice.rolls:
            stored.save(edits)
        if (story or play.dice.rolls) and not play.unrecorded:
            activities = (edit.piece for edit in story if isinstance(edit.piece, Activity))
            deadline = min(filter(None, (each.deadline for each in activities)), default=None)
            answer = replace(answer, saved=_told(reply, answer), deadline=deadline)
            entry = Entry(
                request,
                at=play.now,
                result=answer.saved,
                character_id=play.character.id if play.character else None,
                dice=play.dice.rolls,
                by_hand=play.dice.by_hand,
                audience=play.audience,
                edits=story,
            )
            write_entry(connection, play.table.id, entry)
        return answer


def _admit(play: Play) -> None:
    request = play.request
    if len(request.words) > limits.REQUEST_LENGTH:
        verbs = verbs_called(play, request.verb).values()
        raise Refusal(
            f"A request can be at most {limits.REQUEST_LENGTH} characters long.",
            examples=[example for verb in verbs for example in verb.examples[:1]],
        )
    if request.long_words and not request.words:
        raise Refusal("That button is too old. Type the command again.")


def _stale(play: Play) -> Card | None:
    """A press that comes too late changes nothing, and is shown how things stand."""
    on = play.request.on
    if on is None:
        return None
    activity = play.pressed(Activity)
    if activity is None:
        raise Refusal("That has ended, and is no longer on the table.")
    if not on.step or (on.step == activity.step and not activity.finished):
        return None
    why = "That has ended." if activity.finished else "Play has moved on since that button."
    card = activity.card(play.table)
    return replace(card, lines=[italic(f"{why} Nothing was changed."), *card.lines], private=True)


def _take_missed(play: Play) -> list[str]:
    missed = [each for each in play.table.all(Missed) if each.owner == play.member.id]
    for each in missed:
        play.table.remove(each)
    return [each.told for each in missed]


def _told(reply: Reply, answer: Answer) -> str:
    if isinstance(reply, Show) and reply.told:
        return reply.told
    return answer.reply.summary if isinstance(answer.reply, Card) else answer.reply.label
