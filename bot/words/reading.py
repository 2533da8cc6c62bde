"""What a line said, term by term."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import pairwise
from typing import TypeVar, cast

from bot.model.refusal import Fix, LeftOver, Refusal
from bot.model.text import code, listing
from bot.words import doubts
from bot.words.chatter import is_chatter, naming_in
from bot.words.guard import refuse_mechanical
from bot.words.layout import Layout, lay_out
from bot.words.names import singular
from bot.words.scanning import Words, key_of, quote, scan
from bot.words.terms import Choice, Term

T = TypeVar("T")
_MOST_OPTIONS = 20
_DETERMINERS = frozenset({"the", "this", "my", "our"})


class Reading:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.words = layout.words
        self.terms = layout.terms
        self.note = layout.note

    @cached_property
    def said(self) -> list[tuple[Term[object], object]]:
        """Each term with its value, in the order typed."""
        return [(hit.term, hit.term.value(self.layout.of(hit))) for hit in self.layout.hits]

    @property
    def unknown(self) -> Words:
        """The part of the note that was neither quoted nor marked."""
        return self.layout.of(self.layout.run)

    def __contains__(self, term: Term[object]) -> bool:
        return any(hit.term is term for hit in self.layout.hits)

    @property
    def name(self) -> Words:
        """The note as something's name, whether or not it was quoted."""
        return self.unknown or scan(quote(self.note))

    @property
    def after_for(self) -> Words:
        """The note that `for` begins."""
        return self.words[self.layout.aside + 1 :]

    def has(self, *terms: Term[object]) -> bool:
        return any(term in self for term in terms)

    def words_of(self, *terms: Term[object]) -> list[Words]:
        """The very words that these terms took, each time that one was said."""
        return [self.layout.of(hit) for hit in self.layout.hits if hit.term in terms]

    def beside_note(self, term: Term[object]) -> list[Words]:
        """Those of `words_of(term)` that touch the note, and so may be part of it."""
        hits = filter(self.layout.touches_note, self.layout.hits)
        return [self.layout.of(hit) for hit in hits if hit.term is term]

    def after_prose(self, term: Term[object]) -> list[tuple[Words, Words]]:
        """Each run of the note that leads into that term with no pause, and the term's words."""
        layout = self.layout
        return [
            (layout.of(run), layout.of(hit))
            for run in layout.unmarked
            for hit in layout.hits
            if hit.term is term and hit.start == run.stop and not self.words.breaks_at(hit.start)
        ]

    def told_of(self, names: Term[object]) -> list[Words]:
        """The names that only end a clause which follows the request: `…, angry with Kit`."""
        listed = [first for first, _ in self.in_a_row(names, names)]
        return [
            name
            for story, name in self.after_prose(names)
            if (at := self.words.items.index(story.items[0]))
            and "and" not in self.words.keys[at - 1 : at + 1]
            and not (name in listed or self._goes_on(name))
        ]

    def note_with(self, names: Term[object]) -> str:
        """The note, and in it those of the names that are only `told_of`."""
        note, told_of = self.note, self.told_of(names)
        for story, name in self.after_prose(names):
            note = note.replace(story.text, (story + name).text) if name in told_of else note
        return note

    def _goes_on(self, said: Words) -> bool:
        return self.words[self.words.items.index(said.items[-1]) + 1 :][:1].key == "and"

    def in_a_row(self, first: Term[object], *then: Term[object]) -> list[tuple[Words, Words]]:
        """The words of `first`, and of one of the others, wherever that is the next term said."""
        return [
            (self.layout.of(hit), self.layout.of(after))
            for hit, after in pairwise(self.layout.hits)
            if hit.term is first and after.term in then
        ]

    def note_without(self, words: Words) -> str:
        return self.note.replace(words.text, "", 1).strip()

    def all(self, term: Term[T]) -> list[T]:
        return [cast("T", value) for said, value in self.said if said is term]

    def get(self, term: Term[T]) -> T | None:
        return next(iter(self.all(term)), None)

    def need(self, term: Term[T], question: str = "") -> T:
        """The term's value. A missing choice is asked about, with a button for each option."""
        if term in self:
            return self.all(term)[0]
        self.doubt(term)
        options = term.options[:_MOST_OPTIONS] if isinstance(term, Choice) else []
        shown = options or term.spellings
        choices = f": {listing(shown[:6], 'or')}" if shown else ""
        raise Refusal(
            question or f"That needs its {term.name}{choices}.",
            fixes=[self.adding(option[0].upper() + option[1:], option) for option in options],
        )

    def adding(self, label: str, text: str, *, after: Term[object] | None = None) -> Fix:
        """A button that adds words: after a term's own, or else where no note can swallow them."""
        if said := self.words_of(after) if after else self.words_of(*self.terms)[-1:]:
            return Fix(label, said[0].replaced(f"{said[0].typed} {text}"))
        if self.words:
            return Fix(label, self.words.replaced(f"{text} {self.words.typed}"))
        return Fix(label, f"{self.words.line} {text}".strip())

    def replacing(self, label: str, term: Term[object], text: str) -> Fix:
        """A button that puts other words in the place of those that a term took."""
        return Fix(label, self.words_of(term)[0].replaced(text))

    def doubt_number(self, term: Term[object], what: str, *, before_note: bool = False) -> None:
        """Ask whether a bare number that ends the note, or even starts it, is really `what`."""
        layout, start = self.layout, self.layout.run.start
        # In `skill, 2 for the dark` a comma puts the number with the note.
        joins_it = start > 1 and self.words.breaks_at(start - 1) and not self.words.breaks_at(start)
        hits = layout.hits if before_note or joins_it else layout.after_note()
        doubts.refuse_number_by_note(self.layout, (hit for hit in hits if hit.term is term), what)

    def doubt_count(self, term: Term[object], what: str) -> None:
        """Ask whether a bare number is `what` if it ends the note, or could count what follows."""
        layout, noun = self.layout, self.unknown[:1].key
        counts = singular(noun) != noun and not self.words.breaks_at(layout.run.start)
        hits = layout.hits if counts else layout.after_note()
        doubts.refuse_number_by_note(layout, (hit for hit in hits if hit.term is term), what)

    def doubt(self, *lacking: Term[object]) -> None:
        """Say what the request still lacks, so that a typo of it is not taken for a note."""
        doubts.refuse_typo(self.unknown, lacking)

    def one_of(self, name: str, *terms: Term[T]) -> T | None:
        """The value of one thing that several terms can say."""
        values = [value for term in terms for value in self.all(term)]
        if any(value != values[0] for value in values):
            raise _two_values(name, self.layout, terms)
        return next(iter(values), None)

    def refuse_note(self, *subjects: str) -> None:
        """For requests in which every word must be understood, or only name their subject."""
        said = [word for word in self.note.casefold().split() if word not in _DETERMINERS]
        idle = self.note == self.unknown.text and is_chatter(self.unknown, subjects)
        if self.note and not idle and " ".join(said) not in subjects:
            raise LeftOver(f"I can't tell what {code(self.note)} means here.", self.note)


def read(
    words: Words, terms: Sequence[Term[object]], *, names: Callable[[], Iterable[str]] = tuple
) -> Reading:
    """Read the words, or refuse them if they could be taken in more than one way.

    `names` gives those that are prose in a note whatever they hold, such as `Wolf 2`.
    """
    layout = lay_out(words, terms)
    doubts.refuse_stranded(layout)
    doubts.refuse_malformed(layout, terms)
    doubts.refuse_negated(layout)
    doubts.refuse_either(layout)
    reading = Reading(layout)
    is_alone = len(reading.unknown) == 1 + reading.unknown[1:].key.isdecimal()
    if is_alone and reading.unknown.key not in map(key_of, names()):
        # Alone or with its number, a very near miss is likelier a typo than a note.
        names_it = naming_in(terms)
        spelt_out = (term for term in terms if not (term.shortened or (names_it and term.everyday)))
        unsaid = [term for term in spelt_out if term.many or term not in reading]
        doubts.refuse_typo(reading.unknown, unsaid, expected=False)
        doubts.refuse_abbreviation(reading.unknown, () if names_it else unsaid)
    doubts.refuse_everyday(layout)
    for term in dict(reading.said):
        if not term.many:
            reading.one_of(term.name, term)
    refuse_mechanical(layout, names)
    return reading


def _two_values(name: str, layout: Layout, terms: Sequence[Term[object]]) -> Refusal:
    said = [code(layout.of(hit).text) for hit in layout.hits if hit.term in terms]
    return Refusal(f"{listing(said)} each give the {name}. Keep one.")
