"""Editing a sheet by form. Only what was edited is applied, whatever has changed meanwhile."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from bot.actions.pages import button_for, subpage
from bot.model.card import Card, Form, Row
from bot.model.changes import Conflict, FieldChange, differences, shifted
from bot.model.character import Character
from bot.model.inputs import Input
from bot.model.refusal import Refusal
from bot.model.request import On
from bot.model.table import overwrite
from bot.model.text import bold, clean, dotted, listing
from bot.play.answers import join_answers
from bot.play.cast import give_name
from bot.play.game import Verb
from bot.play.play import Play
from bot.play.sheets import sheet_card
from bot.words import scan

_FORM, _CORRECTED = "character form", "character corrected"
_NAME = "name"
_A_PAGE = 5

Values = Mapping[str, Sequence[str]]
"""What boxes hold, by their names."""


def open_form(play: Play, character: Character) -> Card | Form:
    """The form or, for a sheet with more boxes than one can hold, a choice of its parts."""
    boxes = _boxes(play, character)
    pages = [boxes[start : start + _A_PAGE] for start in range(0, len(boxes), _A_PAGE)]
    if len(pages) == 1:
        return _form(character, boxes)
    rows = [
        Row(
            dotted(*(box.label for box in page)),
            button_for(character, _part_name(page), _FORM, json.dumps([b.name for b in page])),
        )
        for page in pages
    ]
    return subpage(play, Card(f"Edit {character.name}", rows))


def _part_name(page: Sequence[Input]) -> str:
    """Its first two boxes. The row beside the button lists them all."""
    return f"{', '.join(box.label for box in page[:2])}…"


def _boxes(play: Play, character: Character) -> list[Input]:
    name = Input(_NAME, "Name", value=character.name)
    return [name, *play.game_called(character.game).sheets.boxes(character)]


def _held(box: Input) -> list[str]:
    picks = [option.value for option in box.options if option.selected]
    return picks if box.options else [*filter(None, [clean(box.value)])]


def _form(character: Character, boxes: Sequence[Input], shown: Values | None = None) -> Form:
    """It carries what it shows, so that what comes back can be compared with that."""
    words = json.dumps(shown or {box.name: _held(box) for box in boxes})
    return Form(f"Edit {character.name}", _FORM, words, on=On(character.id), fields=boxes)


def _answer(play: Play) -> Card | Form:
    character, request = play.need_actor(Character), play.request
    carried, boxes = json.loads(request.words), _boxes(play, character)
    if not request.from_form:
        if not (page := [box for box in boxes if box.name in carried]):
            raise _overtaken(character)
        return _form(character, page, carried if isinstance(carried, dict) else None)
    play.can_reopen = True
    sent = {name: [*filter(None, [text])] for name, text in request.fields.items()}
    sent |= {name: [*picks] for name, picks in request.chosen.items()}
    edited = {name for name, shown in carried.items() if set(sent.get(name, ())) != set(shown)}
    if not edited:
        return Card(f"{character.name}'s sheet is as it was", private=True)
    if not edited <= {box.name for box in boxes}:
        raise _overtaken(character)

    def line(values: Values) -> str:
        return join_answers(
            (box, values.get(box.name, ()) if box.name in edited else _held(box))
            for box in boxes[1:]
        )

    name = "".join(sent[_NAME]) if _NAME in edited else None
    return _apply(play, character, name, line(carried), line(sent))


def _corrected(play: Play) -> Card:
    """A fix that a refusal of the form offered."""
    (name, before), end = json.JSONDecoder().raw_decode(play.request.words)
    return _apply(play, play.need_actor(Character), name, before, play.request.words[end:])


def _apply(play: Play, character: Character, name: str | None, before: str, after: str) -> Card:
    """Make the sheet as it was shown and as it was sent, and apply the differences."""
    game = play.game = play.game_called(character.game)
    play.examples, old = (), character.model_copy(deep=True)

    def made(line: str) -> object:
        copy = character.model_copy(deep=True)
        game.sheets.edit(play, copy, scan(line), whole=True)
        return copy.model_dump(mode="json")

    try:
        changes = (
            differences(character.id, character.kind, made(before), made(after))
            if before != after
            else []
        )
        play.table.apply(changes, _as_edited)
    except Conflict:
        raise _overtaken(character) from None
    except Refusal as refusal:
        carried = json.dumps([name, before])
        fixes = [
            replace(button_for(character, fix.label, _CORRECTED, carried + fix.words), once=True)
            for fix in refusal.fixes
        ]
        raise Refusal(refusal.cause, buttons=[*fixes, *refusal.buttons]) from None
    had = game.sheets.left_out(scan(before))
    if kept := [one for one in game.sheets.left_out(scan(after)) if one not in had]:
        play.notices.append(f"{listing(kept)}: every sheet of {game.title} has such a number.")
    if name is not None:
        give_name(play.table, character, name)
    return _told(play, old, character)


def _as_edited(change: FieldChange, now: object) -> object:
    with suppress(Conflict):
        return shifted(change, now)
    return overwrite(change, now)


def _overtaken(character: Character) -> Refusal:
    return Refusal(
        f"That part of {bold(character.name)}'s sheet has changed since the form was opened.",
        buttons=[button_for(character, "Edit afresh", "character edit")],
    )


def _told(play: Play, old: Character, character: Character) -> Card:
    """The sheet or, where the member's screen shows that, only the boxes that changed."""
    renamed = old.name != character.name
    play.summary = f"{old.name} is now {character.name}" if renamed else ""
    play.summary = play.summary or f"{character.name}'s sheet is changed"
    if not play.request.screen:
        return sheet_card(play, character, play.summary)
    was = {box.name: _said(box) for box in _boxes(play, old)}
    lines = [
        f"{box.label} {was.get(box.name, 'none')} → {bold(_said(box))}"
        for box in _boxes(play, character)[1:]
        if was.get(box.name) != _said(box)
    ]
    return Card(play.summary, lines, private=character.hidden)


def _said(box: Input) -> str:
    picks = ", ".join(option.label for option in box.options if option.selected)
    return picks or clean(box.value) or "none"


VERBS = (Verb(_FORM, _answer), Verb(_CORRECTED, _corrected))
