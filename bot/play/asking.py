"""Asking for a request's inputs by buttons or by a form, and reading the answers back."""

from collections.abc import Sequence
from dataclasses import replace

from bot.model.card import Block, Button, Card, Form, Row
from bot.model.character import Character
from bot.model.inputs import NARRATION, Input
from bot.model.refusal import Refusal
from bot.model.text import dotted
from bot.play.answers import join_answers, last_quote
from bot.play.play import Play
from bot.words import NO_WORDS, Words, scan

_MOST_BUTTONS, _MOST_ROWS, _MOST_FIELDS = 20, 9, 5
_TYPE_IT, _TELL_IT = "\N{WRITING HAND}", "\N{SPEECH BALLOON}"
_OR_TELL = "To narrate, end with “what you do or say” in quotes"
_THEN_THE_STORY = " ¶ "


def line_for(
    play: Play,
    title: str,
    inputs: Sequence[Input],
    prefix: str,
    given: str | None,
    *,
    move: bool = False,
) -> Words | Card | Form:
    """The line that answers the inputs or, until there is one, what asks for it.

    Each control sends the request again, with the words `prefix`, or `prefix|line` once it has the
    line. The caller passes whatever followed that bar as `given`. A `move` can be narrated: its
    form has a box for that, and its buttons lead to such a form.
    """
    play.fix_prefix = f"{prefix}|"
    if given == _TYPE_IT:
        inputs = [replace(asked, options=(), words="{}", required=True) for asked in inputs]
    elif given == _TELL_IT:
        inputs = [replace(one, required=False, hint="") if one.or_typed else one for one in inputs]
    elif given is not None:
        return scan(line_of_fix(play, given))
    # A form with no room for a narration box takes it in quotes, in its last box for writing.
    boxes = [one for one in inputs if not one.options]
    shared = boxes[-1] if move and boxes and len(inputs) >= _MOST_FIELDS else None
    if play.request.from_form:
        play.can_reopen, play.narration = True, play.request.fields.get(NARRATION.name, "")
        answers = {asked.name: _answers(play, asked) for asked in inputs}
        if shared and (story := last_quote(scan(answers[shared.name][0])[-1:])):
            play.narration, answers[shared.name] = story.text, [story.replaced("").strip()]
        return scan(_line(play, [(asked, answers[asked.name]) for asked in inputs]))
    if not inputs:
        return NO_WORDS
    first = inputs[0]
    few = first.or_typed or len(first.options) <= _MOST_BUTTONS
    if len(inputs) == first.most == 1 and first.options and few and given is None:
        return _buttons(play, title, first, prefix, move=move)
    told = shared and replace(shared, about=dotted(_OR_TELL, shared.about))
    fields = [told if told and one is shared else one for one in inputs]
    fields += [NARRATION] * (move and len(inputs) < _MOST_FIELDS)
    words = prefix if given is None else f"{prefix}|{given}"
    return Form(title, play.request.verb, words, on=play.request.on, fields=fields)


def fix_words(play: Play, line: str) -> str:
    """What the button under a question sends. A form's narration goes with its line."""
    story = play.narration if play.fix_prefix.endswith("|") and play.narration not in line else ""
    return f"{play.fix_prefix}{line}{_THEN_THE_STORY * bool(story)}{story}"


def line_of_fix(play: Play, given: str) -> str:
    """The line of such a button, once its narration is taken up again."""
    line, _, story = given.partition(_THEN_THE_STORY)
    play.narration = story or play.narration
    return line


def answered_line(
    play: Play, title: str, inputs: Sequence[Input], *, move: bool = False
) -> Words | Card | Form:
    """`line_for`, for a verb whose words are its prefix alone."""
    prefix, answered, given = play.request.words.partition("|")
    return line_for(play, title, inputs, prefix, given if answered else None, move=move)


def _answers(play: Play, asked: Input) -> Sequence[str]:
    request = play.request
    return request.chosen.get(asked.name) or [request.fields.get(asked.name, "")]


def _line(play: Play, answered: Sequence[tuple[Input, Sequence[str]]]) -> str:
    def name(character_id: str) -> str:
        if character := play.table.get(Character, character_id):
            return character.name
        raise Refusal("One of those has left the table.")

    return join_answers(
        (replace(asked, quoted=True), [*map(name, filter(None, answers))])
        if asked.of_characters
        else (asked, answers)
        for asked, answers in answered
    )


def _buttons(play: Play, title: str, asked: Input, prefix: str, *, move: bool) -> Card:
    """One pick is one tap. Options that say what they do each get a row."""

    def button(label: str, line: str) -> Button:
        request = play.request
        return Button(label, request.verb, f"{prefix}|{line}", on=request.on, once=True)

    options = asked.options[:_MOST_BUTTONS]
    picks = [button(one.label, _line(play, [(asked, [one.value])])) for one in options]
    rows = []
    if len(options) <= _MOST_ROWS:
        rows = [Row(one.about, pick) for one, pick in zip(options, picks, strict=True) if one.about]
        picks = [pick for one, pick in zip(options, picks, strict=True) if not one.about]
    typed = [button("Something else…", _TYPE_IT)] if asked.or_typed else []
    typed += [button("Narrate…", _TELL_IT)] * move
    lines: list[Block] = [asked.label if asked.label != title else "", asked.about, *rows]
    return Card(title, lines, controls=[*picks, *typed], private=True, replaces=True)
