"""One request, from its loaded table to its answer and its journal entry."""

from collections.abc import Sequence
from dataclasses import replace

from bot.engine.answer import Answer, ready, refusal_card
from bot.engine.journalling import entry_for, summary_of
from bot.engine.naming import note_name
from bot.engine.showing import answer_with, redrawn_screen
from bot.model import limits
from bot.model.activity import Activity, Show, era_of
from bot.model.bookkeeping import LongWords
from bot.model.card import Button, Card, Tone
from bot.model.character import Character
from bot.model.entry import Entry
from bot.model.refusal import NotYours, Refusal, Stale
from bot.model.secret import Secret
from bot.model.table import Edit
from bot.model.text import bold
from bot.play.asking import fix_words
from bot.play.copies import offers_to_clear
from bot.play.dispatch import verbs_called
from bot.play.entrances import note_entrances
from bot.play.examples import at_table
from bot.play.game import Reply
from bot.play.macros import expand_macros, follow_characters
from bot.play.maps import place_newcomers
from bot.play.offers import ask_buttons
from bot.play.pictures import drop_unused_pictures
from bot.play.plans import follow_plans
from bot.play.play import Play
from bot.play.politeness import perform_politely
from bot.play.scopes import doubt_scope
from bot.play.secrecy import seal
from bot.play.shortcuts import form_instead
from bot.play.telling import beats_of
from bot.play.wearing_off import wear_off_conditions
from rules import RuleError


def act(play: Play) -> tuple[Answer, Entry | None]:
    """Change the table in memory. The entry is None if nothing happened that history keeps."""
    _admit(play)
    expand_macros(play)
    _refuse_stale(play)
    doubt_scope(play)
    answer, entry = conclude(play, perform_politely(play, play.request.verb))
    if play.request.screen and entry:
        answer = replace(answer, screen=redrawn_screen(play))
    return answer, entry


def conclude(play: Play, reply: Reply) -> tuple[Answer, Entry | None]:
    """Do what follows every action."""
    reply = seal(play, reply)
    wear_off_conditions(play)
    follow_characters(play.table)
    place_newcomers(play.table)
    reply = note_entrances(play, reply)
    drop_unused_pictures(play)
    follow_plans(play)
    story = [*play.table.story(), *play.library.edits()]
    _refuse_oversized(story)
    play.asides += offers_to_clear(play.table, story)
    if story:
        note_name(play)
    answer = answer_with(play, reply, story)
    # Not only the story's: history leaves out the clock that a plan waits on.
    answer = replace(answer, deadline=_earliest_deadline(play.table.edits()))
    if not (story or play.dice.rolls):
        return answer, None
    answer = replace(answer, saved=summary_of(play, reply, answer, story))
    private = isinstance(answer.reply, Card) and answer.reply.private
    entry = entry_for(play, story, answer.saved, private=private)
    entry = replace(entry, beats=beats_of(play, reply, story))
    if play.audience and isinstance(reply, Show) and isinstance(reply.activity, Secret):
        entry = replace(entry, result=reply.activity.told, audience=play.audience, deed="")
        answer = _words_kept_private(play, answer)
    return answer, entry


def _words_kept_private(play: Play, answer: Answer) -> Answer:
    """Discord shows a command's words to all who see its first reply, so the stub comes second."""
    if play.request.message_id or play.request.place.settled:
        return answer
    assert isinstance(answer.reply, Card)
    unseen = Card("Rolled blind", ["Only the GM can see how it went."], private=True)
    return replace(answer, reply=next(iter(answer.asides), unseen), asides=[answer.reply])


def refuse(play: Play, fault: Refusal | RuleError) -> Answer:
    """Put the table back as it was, and say why in private."""
    refusal = fault if isinstance(fault, Refusal) else Refusal(str(fault))
    play.table, request = play.table.untouched(), play.request
    if isinstance(refusal, Stale) and (activity := play.pressed(Activity)):
        card = activity.drawn(play.table)
        lines = [refusal.cause, f"As it stands: {bold(card.headline)}", *card.lines]
        card = replace(card, headline=refusal.headline, lines=lines, tone=Tone.MIXED, private=True)
        return Answer(ready(card, play))
    buttons = [
        Button(fix.label, request.verb, fix_words(play, fix.words), on=request.on, once=True)
        for fix in refusal.fixes
    ]
    if isinstance(refusal, NotYours):
        buttons += ask_buttons(play, refusal.character)
    offers_a_way = len(buttons) > sum(fix.is_note for fix in refusal.fixes) or refusal.buttons
    if play.can_reopen:
        entered = {name: [text] for name, text in request.fields.items()} | {**request.chosen}
        again = Button("Change it", request.verb, request.words, on=request.on, entered=entered)
        buttons.append(again)
    # The line that was just refused is no example of one that works.
    refused = f"/{request.verb} {play.words.typed}".strip().casefold()
    # Somebody who taps is shown a line only if it is the way forward.
    usual = play.examples if request.message_id is None else ()
    typed = () if request.from_form or offers_a_way else refusal.examples or usual
    examples = [at_table(one, play) for one in typed if one.casefold() != refused]
    buttons += form_instead(play) if examples and request.message_id is None else []
    card = refusal_card(refusal, examples, buttons)
    if buttons and request.screen and request.in_private:
        # As a page of the screen, its answer redraws that. Beside it, the screen would go stale.
        on = request.on if play.named and play.controls(play.named) else None
        back = Button("Back", request.screen, on=on)
        card = replace(card, controls=[*card.controls, back], replaces=True)
    return Answer(ready(card, play))


def _admit(play: Play) -> None:
    request = play.request
    if len(request.words) > limits.REQUEST_LENGTH and not request.long_words:
        verbs = verbs_called(play, request.verb).values()
        raise Refusal(
            f"A request can be at most {limits.REQUEST_LENGTH} characters long.",
            examples=[example for verb in verbs for example in verb.examples[:1]],
        )
    if request.long_words and not play.table.get(LongWords, request.long_words):
        raise Refusal("That button is too old. Type the command again.")


def _refuse_oversized(story: Sequence[Edit]) -> None:
    """No game's list can grow without end, or past what an import would take."""
    for edit in story:
        before, after = (len(one.payload) if one else 0 for one in (edit.before, edit.after))
        if edit.piece.exported and after > max(before, limits.PIECE_LENGTH):
            raise Refusal("That sheet or card is full. Remove something from it, or finish it.")


def _refuse_stale(play: Play) -> None:
    """Refuse a press whose activity or character has gone, or has moved on a step."""
    on = play.request.on
    if on is None or play.table.get(Character, on.id):
        return
    activity = play.pressed(Activity)
    if activity is None or activity.era != era_of(play.table):
        raise Refusal("That has ended, and is no longer on the table.")
    if on.step and activity.finished:
        raise Stale("That has ended.")
    if on.step and on.step != activity.step:
        raise Stale


def _earliest_deadline(edits: Sequence[Edit]) -> int | None:
    activities = (edit.piece for edit in edits if isinstance(edit.piece, Activity))
    return min(filter(None, (each.deadline for each in activities)), default=None)
