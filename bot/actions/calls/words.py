"""The words of a call: who rolls, how it counts, and what may be misread."""

import re
from collections.abc import Sequence

from bot.model.character import Character
from bot.model.refusal import Fix, Refusal
from bot.model.text import code
from bot.play.calls import MODE_IN_FULL, Mode
from bot.play.cast import FamiliarNames, Packs
from bot.play.clocks import PER_ROUND, WITHIN
from bot.play.excerpts import cut_before, following
from bot.play.penalties import COST, ON_FAILURE, Penalty
from bot.play.play import Play
from bot.play.targets import AND, ANYONE_WORDS, EXCEPT_WORDS, PARTY_WORDS
from bot.words import (
    Choice,
    Flag,
    Number,
    Reading,
    Term,
    Words,
    find_all,
    find_in,
    quote,
    scan,
    take_out,
)
from bot.words.doubts import has_digit, refuse_number_by_note
from bot.words.filler import is_filler
from bot.words.layout import Hit

MODE = Choice(
    "way to count",
    {mode.value: mode for mode in Mode}
    | {"group": Mode.TOGETHER}
    | dict.fromkeys(ANYONE_WORDS, Mode.ANY),
    everyday=True,
)
EVERYONE = Flag(*PARTY_WORDS, "for all", "from all", "each of you", many=True)
TERMS = (MODE, MODE_IN_FULL, WITHIN, PER_ROUND, EVERYONE)
NUMBER = Number("Difficulty", range(1000), fallback=True, many=True)
"""Sheets have their own dice, so with them a number by itself is the Difficulty."""
EXCEPT = Flag(*EXCEPT_WORDS, "everyone but", "all but")
OR = Flag("or", many=True)
"""Before something that can be rolled, it goes to each roller's test rather than into the note."""


def with_each_named(play: Play) -> Words:
    """`the goblins make a dex save` asks each of them. Among other prose they are in a note."""
    packs, words, owns = Packs(play.table), play.words, play.likeliest_game.owns
    if not (found := find_all(words, packs)):
        return words
    said, idle = found[0], (FamiliarNames(play.table, many=True), AND, Flag("all", many=True))
    before, after = cut_before(words, said)[0], following(words, said)
    roll = next(iter(find_all(after, *owns)), None)
    between = cut_before(after, roll)[0] if roll else after
    leads = roll and is_filler(take_out(before + between, *idle)[1])
    if not (leads or (has_digit(before[-1:]) and not after)):
        return words
    each = " and ".join(quote(one.name) for one in packs.value(said))
    return scan((before[-1:] + said if before[-1:].key == "all" else said).replaced(each))


def refuse_two_calls(seen: Reading, names: FamiliarNames, rolled: Sequence[Term[object]]) -> None:
    """`Tor str, Lyra dex` must not ask both of them for both."""
    hits = [hit for hit in seen.layout.hits if hit.term is names or hit.term in rolled]
    pattern = "".join("n" if hit.term is names else "r" for hit in hits)
    said = {seen.layout.of(hit).key for hit in hits if hit.term is not names}
    if len(said) > 1 and not seen.note and re.search("n+r+n+r|r+n+r+n", pattern):
        raise Refusal("A call asks everyone for the same roll. Make one call for each roll.")


def mode_in(reading: Reading) -> Mode:
    """Anywhere in a note, `together` may be meant to count."""
    if mode := reading.one_of(MODE.name, MODE, MODE_IN_FULL):
        return mode
    note = reading.unknown
    for said in find_all(note, Flag(Mode.TOGETHER)):
        ways = {"Together": Mode.TOGETHER, "Each on their own": Mode.EACH}
        fixes = [
            Fix(label, note.replaced(f"{quote(note.text)} {way}")) for label, way in ways.items()
        ]
        raise Refusal(f"Should {code(said.text)} count here?", fixes=fixes)
    return Mode.EACH


def doubt_cost(play: Play, reading: Reading) -> None:
    """A form's note is only a note, although it may read as a cost."""
    unsaid = [term for term in reading.terms if term.name == COST and term not in reading]
    for cost in find_in(reading.note, *unsaid) if play.can_reopen else ():
        fixes = [
            reading.adding("Yes, on a failure" if ON_FAILURE in unsaid else "Yes", cost.typed),
            Fix("It is only a note", reading.words.typed, is_note=True),
        ]
        raise Refusal(f"Should {code(cost.text)} count?", fixes=fixes)


def doubt_numbers(reading: Reading) -> None:
    """Each roller's test gets the note in quotes, so it cannot question what is in or by it."""
    layout = reading.layout
    numbers = (hit for hit in layout.after_note() if layout.of(hit).key.isdecimal())
    refuse_number_by_note(layout, numbers, "everyone's score")
    reading.doubt_count(NUMBER, "the Difficulty")


def called_on(reading: Reading, names: FamiliarNames) -> list[Character]:
    """In `Zephyr, the guard is eyeing Clover`, the second is only told of."""
    told_of = reading.told_of(names)
    others = [name for name in reading.words_of(names) if name not in told_of]
    return [*map(names.value, others or told_of)]


def as_typed(reading: Reading, hit: Hit) -> str:
    said = reading.layout.of(hit)
    return f"dc{NUMBER.value(said)}" if hit.term is NUMBER else said.typed


def as_worded(reading: Reading, hit: Hit) -> str:
    """`dc4` as Difficulty 4, for those who did not type it."""
    said = reading.layout.of(hit)
    if hit.term is ON_FAILURE:
        return str(Penalty(amount=ON_FAILURE.value(said)))
    if isinstance(hit.term, Number) and (hit.term.spellings or hit.term is NUMBER):
        return f"{hit.term.name} {hit.term.value(said)}"
    is_a_name = said.text.islower() and not (has_digit(said) or is_filler(said[:1]))
    return said.text.title() if is_a_name else said.text
