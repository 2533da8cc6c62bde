"""Sheets declared as fields, from which reading, editing, forms and CSV all follow."""

import re
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import reduce
from typing import Any, Generic, TypeVar

from bot.model.card import Button, Option
from bot.model.character import Character
from bot.model.inputs import Input
from bot.model.refusal import Question, Refusal
from bot.model.request import On
from bot.model.text import bold, code, dotted
from bot.model.track import Track
from bot.play.answers import input_for
from bot.play.game import Sheets
from bot.play.play import Play
from bot.play.tracks import fit_track
from bot.words import Choice, Pattern, Reading, Term, Words, find_all, key_of, scan

C = TypeVar("C", bound=Character)


@dataclass(frozen=True)
class SheetField(Generic[C]):
    """One thing on a sheet. It is an `attribute`, or else has `text` and is set in `write`."""

    term: Term[object]
    attribute: str = ""
    """Where its value is kept, as in `grit` or `sheet.level`."""
    _: KW_ONLY
    text: Callable[[C], str] | None = None
    """What its box in a form holds. Several picks from a list have commas between them."""
    label: str = ""
    words: str = ""
    """How that is said in a line, as in `kind {}`, if not after the term's first spelling."""
    hint: str = ""
    options: Sequence[Option] = ()
    long: bool = False
    asked: bool = False
    """A new character's form asks for it."""
    shown: bool = True
    """`describe` lists it, once it differs from a blank sheet's, or always if it is `asked`."""

    def value(self, character: C) -> object:
        return reduce(getattr, self.attribute.split("."), character)

    def is_blank(self, character: C) -> bool:
        return self.value(character) == self.value(type(character)(name=""))

    def written(self, character: C) -> str:
        if self.text:
            return self.text(character)
        if self.is_blank(character) and not self.asked:
            return ""
        value, term = self.value(character), self.term
        if isinstance(term, Choice):
            return next((one for one in term.spellings if term.value(scan(one)) == value), "")
        return str(value)

    def box(self, value: str = "") -> Input:
        box = input_for(self.term, self.label, hint=self.hint, long=self.long, required=False)
        options = () if self.long else self.options or box.options
        box = replace(box, options=options, words=f"{self.words or box.words},")
        return box.showing(*value.split(", "))


class DeclaredSheets(Sheets[C]):
    """A game lists its `fields`, and overrides `write` for whatever is more than an attribute."""

    fields: Sequence[SheetField[C]] = ()
    other_terms: Sequence[Term[object]] = ()
    """What a sheet's words may also say, for `write`."""

    def __init__(self) -> None:
        self.terms = (*dict.fromkeys(one.term for one in self.fields), *self.other_terms)

    def read(self, play: Play, words: Words) -> Reading:
        """A sheet takes no note, so none of its words is offered as one."""
        try:
            return play.read(*self.terms, words=words)
        except Refusal as refusal:
            refusal.fixes = [fix for fix in refusal.fixes if not fix.is_note]
            raise

    def edit(self, play: Play, character: C, words: Words, *, whole: bool) -> None:
        if not (whole or play.request.from_form):
            self.doubt_change(character, words)
        reading = self.read(play, words)
        reading.doubt(*self.terms)
        self.check(reading)
        self.write(play, character, reading, whole=whole)
        for start, maximum in self.tracks(character):
            fit_track(character, start, maximum)

    def doubt_change(self, character: C, words: Words) -> None:
        """`stamina +2` must not make a maximum of 2."""
        for track in character.tracks:
            for said in find_all(
                words, Pattern("change", rf"{re.escape(key_of(track.name))} [-+]\d+", str)
            ):
                sign, on = said[-1:].key, On(character.id)
                ways = {f"{track.name} {sign}": said.typed}
                ways |= {f"Its maximum {sign}": f"maximum {said.typed}"} if track.maximum else {}
                buttons = [
                    Button(label, "track", line, on=on, once=True) for label, line in ways.items()
                ]
                raise Question(f"What changes by {code(sign)}?", buttons=buttons)

    def check(self, reading: Reading) -> None:
        """Refuse words that say no part of a sheet."""
        reading.refuse_note()

    def write(self, play: Play, character: C, reading: Reading, *, whole: bool) -> None:
        """Set the attributes that were said and, for a whole sheet, blank the others."""
        blank = self.character_type(name="")
        for one in (one for one in self.fields if one.attribute):
            if one.term in reading or whole:
                value = reading.get(one.term) if one.term in reading else one.value(blank)
                _set(character, one.attribute.split("."), value)

    def tracks(self, character: C) -> Sequence[tuple[Track, int]]:
        """The tracks whose maximums follow from the rest of the sheet."""
        return ()

    def describe(self, character: C) -> Sequence[str]:
        listed = (one for one in self.fields if one.attribute and one.shown)
        texts = ((one.box().label, one.written(character)) for one in listed)
        return [*character.describe(), dotted(*(f"{name} {bold(t)}" for name, t in texts if t))]

    def boxes(self, character: C) -> Sequence[Input]:
        return [one.box(one.written(character)) for one in self.fields]

    def questions(self, *, npc: bool) -> Sequence[Input]:
        return [replace(one.box(), required=True) for one in self.fields if one.asked]


def _set(holder: Any, path: Sequence[str], value: object) -> None:  # noqa: ANN401
    """Set an attribute of the character, or of a frozen dataclass that it holds."""
    name, *within = path
    setattr(holder, name, replace(getattr(holder, name), **{within[0]: value}) if within else value)
