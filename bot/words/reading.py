"""What a line said, term by term."""

from collections.abc import Sequence
from typing import TypeVar, cast

from bot.model.refusal import Refusal
from bot.model.text import code, listing
from bot.words import doubts
from bot.words.layout import Layout, lay_out
from bot.words.scanning import Words
from bot.words.terms import Term

T = TypeVar("T")


class Reading:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.note = layout.note
        self.said = [(hit.term, hit.term.value(layout.of(hit))) for hit in layout.hits]
        """Each term with its value, in the order typed."""

    @property
    def unknown(self) -> Words:
        """The part of the note that was neither quoted nor marked."""
        return self.layout.of(self.layout.run)

    def __contains__(self, term: Term[object]) -> bool:
        return any(said is term for said, _ in self.said)

    def all(self, term: Term[T]) -> list[T]:
        return [cast("T", value) for said, value in self.said if said is term]

    def get(self, term: Term[T]) -> T | None:
        return next(iter(self.all(term)), None)

    def need(self, term: Term[T]) -> T:
        if term not in self:
            self.doubt(term)
            choices = f": {listing(term.spellings[:6], 'or')}" if term.spellings else ""
            raise Refusal(f"That needs its {term.name}{choices}.")
        return self.all(term)[0]

    def doubt(self, *lacking: Term[object]) -> None:
        """Say what the request still lacks, so that a typo of it is not taken for a note."""
        doubts.refuse_typo(self.unknown, lacking)

    def one_of(self, name: str, *terms: Term[T]) -> T | None:
        """The value of one thing that several terms can say."""
        values = [value for term in terms for value in self.all(term)]
        if any(value != values[0] for value in values):
            raise _two_values(name, self.layout, terms)
        return next(iter(values), None)

    def refuse_note(self) -> None:
        """For requests in which every word must be understood."""
        if self.note:
            raise Refusal(f"I can't tell what {code(self.note)} means here.")


def read(words: Words, terms: Sequence[Term[object]]) -> Reading:
    """Read the words, or refuse them if they could be taken in more than one way."""
    layout = lay_out(words, terms)
    doubts.refuse_stranded(layout)
    doubts.refuse_malformed(layout, terms)
    doubts.refuse_everyday(layout)
    doubts.refuse_negated(layout)
    reading = Reading(layout)
    for term in dict(reading.said):
        if not term.many:
            reading.one_of(term.name, term)
    if len(reading.unknown) == 1:
        # Alone among rule words, a very near miss is likelier a typo than a note.
        unsaid = (term for term in terms if term.many or term not in reading)
        doubts.refuse_typo(reading.unknown, unsaid, closeness=0.85)
    return reading


def _two_values(name: str, layout: Layout, terms: Sequence[Term[object]]) -> Refusal:
    said = [code(layout.of(hit).text) for hit in layout.hits if hit.term in terms]
    return Refusal(f"{listing(said)} each give the {name}. Keep one.")
