"""What is to be sent once a request has been saved."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from bot.engine.naming import named
from bot.model.bookkeeping import LongWords, Missed, long_words_id
from bot.model.card import Button, Card, Control, Field, Form, Later, Tone
from bot.model.refusal import Refusal
from bot.model.request import On
from bot.model.text import code
from bot.play.pictures import with_contents
from bot.play.play import Play

C = TypeVar("C", bound=Control)

# A button has 100 characters. Its activity, step and separators take the rest.
_ROOM_FOR_WORDS = 52


@dataclass(frozen=True)
class Drawn:
    """A live activity's card, and the message that shows it if there is one."""

    activity: str
    card: Card
    digest: str
    channel_id: int | None = None
    message_id: int | None = None
    anew: bool = False
    """It is to be posted again, at the foot of the channel, and its old message goes."""
    step: str = ""
    """Its activity's, or empty once that has ended."""
    moved: Sequence[int] = ()
    """When each participant last moved, by place."""
    awaited: Collection[int] = ()

    def outdates(self, on: On) -> bool:
        """Whether a control of its activity would now be refused as too late."""
        moved_since = on.place is not None and max(self.moved[on.place :][:1], default=0) > on.seen
        return moved_since or on.step not in ("", self.step)


@dataclass(frozen=True)
class Answer:
    reply: Card | Form
    shows: Drawn | None = None
    """The live card that the reply is. Its message, if it has one, is left behind."""
    redraws: Sequence[Drawn] = ()
    """Other live cards that now look different."""
    asides: Sequence[Card] = ()
    """Cards that follow the reply."""
    screen: Card | None = None
    """The private screen that was pressed, as it now stands. It is edited before the reply."""
    spent: Card | None = None
    """See `Play.spent`."""
    saved: str = ""
    """What was done, if the journal has an entry for it."""
    later: Later | None = None
    """What is to take the reply's place."""
    deadline: int | None = None
    """The earliest that the request set or moved."""
    missed: Sequence[Missed] = ()
    """Earlier results that never reached this member, or the channel."""


def refusal_card(
    refusal: Refusal, examples: Sequence[str] = (), fixes: Sequence[Button] = ()
) -> Card:
    return Card(
        refusal.headline,
        [
            refusal.cause,
            *(f"{'Or' if at else 'For example'}: {code(one)}" for at, one in enumerate(examples)),
        ],
        tone=Tone.MIXED,
        controls=[*fixes, *refusal.buttons],
        private=True,
    )


def ready(card: Card, play: Play) -> Card:
    """The card as it is sent: with names for mentions, and controls that can travel."""
    card = with_contents(named(card, play.table, play.member), play)
    # A private card that replaces a screen leads back to it.
    screen = play.request.screen if card.private and card.replaces else None

    def finished(control: C) -> C:
        leads_to = control.screen or screen
        # A screen is one message for many questions, so no answer can be its only one.
        return portable(replace(control, screen=leads_to, once=control.once and not leads_to), play)

    return card.with_controls(finished)


def ready_form(form: Form, play: Play) -> Form:
    """The form as it is sent, showing whatever was entered in it before."""

    def refilled(field: Field) -> Field:
        if (entered := play.entered.get(field.name)) is None:
            return field
        options = [replace(one, selected=one.value in entered) for one in field.options]
        return replace(field, options=options, value="" if options else "".join(entered))

    form = replace(form, fields=[*map(refilled, form.fields)], screen=play.request.screen)
    return portable(form, play)


def portable(control: C, play: Play) -> C:
    """What a control cannot carry is left on the table for it."""
    if len((control.verb + control.words).encode()) <= _ROOM_FOR_WORDS and not control.entered:
        return control
    entered = {name: list(answers) for name, answers in (control.entered or {}).items()}
    kept = LongWords(
        id=long_words_id(play.now), owner=play.member.id, words=control.words, entered=entered
    )
    return replace(control, words="", entered=None, long_words=play.table.add(kept).id)
