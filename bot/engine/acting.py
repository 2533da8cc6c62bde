"""One request, from its loaded table to its answer and its journal entry."""

from collections.abc import Sequence
from dataclasses import replace

from bot.engine.answer import Answer, ready, refusal_card
from bot.engine.journalling import entry_for, told
from bot.engine.naming import note_name
from bot.engine.showing import answer_with
from bot.model import limits
from bot.model.activity import Activity, Show
from bot.model.bookkeeping import Missed
from bot.model.card import Card, Form
from bot.model.entry import Entry
from bot.model.refusal import Refusal
from bot.model.request import CLOCK
from bot.model.secret import Secret
from bot.model.table import Edit
from bot.model.text import italic
from bot.play.dispatch import perform, verbs_called
from bot.play.macros import expand_macros, follow_characters
from bot.play.play import Play
from bot.play.secrecy import seal


def act(play: Play) -> tuple[Answer, Entry | None]:
    """Change the table in memory. The entry is None if nothing happened that history keeps."""
    _admit(play)
    expand_macros(play)
    reply = _stale(play) or seal(play, perform(play, play.request.verb))
    follow_characters(play.table)
    story = play.table.story()
    if story and not play.unrecorded:
        note_name(play)
    answer = answer_with(play, reply, story)
    if not isinstance(reply, Form) and play.member is not CLOCK:
        answer = replace(answer, missed=_take_missed(play))
    if play.unrecorded or not (story or play.dice.rolls):
        return answer, None
    answer = replace(answer, saved=told(play, reply, answer), deadline=_earliest_deadline(story))
    private = isinstance(answer.reply, Card) and answer.reply.private
    entry = entry_for(play, story, answer.saved, private=private)
    if play.audience and isinstance(reply, Show) and isinstance(reply.activity, Secret):
        entry = replace(entry, result=reply.activity.told, audience=play.audience)
        answer = _words_kept_private(play, answer)
    return answer, entry


def _words_kept_private(play: Play, answer: Answer) -> Answer:
    """Discord shows a command's words to all who see its first reply, so the stub comes second."""
    if play.request.message_id or play.member is CLOCK:
        return answer
    assert isinstance(answer.reply, Card)
    unseen = Card("Rolled blind", ["Only the GM can see how it went."], private=True)
    return replace(answer, reply=next(iter(answer.asides), unseen), asides=[answer.reply])


def refuse(play: Play, refusal: Refusal) -> Answer:
    """Put the table back as it was, and say why in private."""
    play.table = play.table.untouched()
    card = refusal_card(refusal, play.request.verb, play.examples, play.words.typed)
    return Answer(ready(card, play))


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


def _take_missed(play: Play) -> list[Missed]:
    missed = [each for each in play.table.all(Missed) if each.owner in (None, play.member.id)]
    for each in missed:
        play.table.remove(each)
    return missed


def _earliest_deadline(story: Sequence[Edit]) -> int | None:
    activities = (edit.piece for edit in story if isinstance(edit.piece, Activity))
    return min(filter(None, (each.deadline for each in activities)), default=None)
