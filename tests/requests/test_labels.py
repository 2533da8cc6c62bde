"""What a form calls a choice can be typed, and never passes for a note."""

import pytest

from bot.actions.shortcuts import shortcuts_of
from bot.games import GAMES, custom
from bot.model.request import Screen
from bot.play.answers import join_answers
from bot.play.cast import party
from tests.requests.outcomes import outcome
from tests.requests.tables import tables

_MOST_ALIKE = 2
"""Of the options that differ only in their number."""


def _line(shortcut, inputs, changed=None, said=""):
    """The form's line: its usual answers, but for one."""

    def usual(one):
        picked = [option.value for option in one.options if option.selected]
        first = [one.options[0].value if one.options else one.value or one.hint]
        return picked or first * one.required

    answers = [(one, [said] if one is changed else usual(one)) for one in inputs]
    return " ".join(f"/{shortcut.verb} {shortcut.words} {join_answers(answers)}".split())


def _pairs(stored, key):
    """Who types, a line with an option's own words, and the same with its label."""
    game = custom.FileCatalogue(GAMES).called(stored, key)
    for shortcut in shortcuts_of(game):
        sheet = party(stored)[0] if shortcut.screen is Screen.SHEET else None
        if not shortcut.when(stored, sheet):
            continue
        inputs = shortcut.inputs_at(stored, sheet)
        for one in (one for one in inputs if not one.of_characters):
            kinds = {}
            for option in one.options:
                kinds.setdefault("".join(filter(str.isalpha, option.label)), []).append(option)
            for option in (option for alike in kinds.values() for option in alike[:_MOST_ALIKE]):
                label = " ".join(option.label.lower().split())
                if label != option.value.lower():
                    lines = [_line(shortcut, inputs, one, said) for said in (option.value, label)]
                    yield "Player" if sheet else "GM", *lines


def _gist(done):
    """A call's headline keeps the words that it was made with, and so their numbers."""
    return {**done, "cards": {(private, tone) for private, tone, _ in done["cards"]}}


@pytest.mark.parametrize("name", ["tails", "relics", "ff", "prismatic", "dnd", "blades", "cthulhu"])
async def test_a_label_is_understood_or_asked_about(tmp_path, name):
    async with tables(tmp_path / "bot.db") as ready:
        pairs, misread = {*_pairs(await (await ready.at(name)).stored(), name)}, []
        assert pairs
        for who, plain, labelled in sorted(pairs):
            for note in ("", " to cross the chasm"):
                got = await outcome(await ready.at(name), who, labelled + note)
                if got["reply"] == "done":
                    meant = await outcome(await ready.at(name), who, plain + note)
                    misread += [labelled + note] * (
                        meant["reply"] == "done" and _gist(got) != _gist(meant)
                    )
        assert not misread
