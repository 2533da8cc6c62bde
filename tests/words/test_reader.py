from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.model.refusal import Refusal
from bot.model.text import clean
from bot.words import Choice, Flag, Number, key_of, quote, read, scan

COLOUR = Choice("colour", {"red": 1, "dark red": 2})
SIZE = Number("size", range(1, 10), "size")
TERMS = (COLOUR, SIZE, Flag("loud", everyday=True))
PARTS = st.sampled_from(
    ["red", "dark", "size", "3", "size3", "loud", "for", '"', "'", "#", ",", "d6"]
)
LINES = st.lists(PARTS | st.text(max_size=5), max_size=8).map(" ".join).map(clean)


@settings(max_examples=500)
@given(LINES)
def test_any_line_is_read_or_refused_and_so_is_every_fix(line):
    try:
        reading = read(scan(line), TERMS)
    except Refusal as refusal:
        for fix in refusal.fixes:
            assert fix.words != line
            with suppress(Refusal):
                read(scan(fix.words), TERMS)
    else:
        assert reading.get(SIZE) in (None, *range(1, 10))


@given(LINES)
def test_a_note_in_quotes_never_changes_the_rest(note):
    reading = read(scan(f"dark red {quote(note)} size 3"), TERMS)
    assert reading.said == [(COLOUR, 2), (SIZE, 3)]


def test_sides():
    sides = scan('red, "a vs b" VS size 3, loud').split("vs")
    assert [side.typed for side in sides] == ['red, "a vs b"', "size 3, loud"]
    assert [part.typed for part in sides[1].split(",")] == ["size 3", "loud"]


def test_a_name_has_one_key_in_quotes_or_out():
    for name in ("Unit-7", "Dr. Hooves", "O’Neil", "Zoë (old)", "A:B", 'The "Great" One', "No #1"):
        assert scan(quote(name)).key == key_of(name), name
