"""What must not pass for the note of a change to a counter."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.actions.tracks.condition_words import USUAL
from bot.actions.tracks.holders import HEALTH, Held, track_called
from bot.model.card import Button
from bot.model.refusal import Fix, Question, Refusal
from bot.model.text import bold, code
from bot.play.amounts import AMOUNT, Amount
from bot.play.cast import active_character
from bot.play.conditions import condition_called
from bot.play.excerpts import cut_before, says_only
from bot.play.play import Play
from bot.words import Pattern, Reading, Term, Words, as_note, find_all, has_digit, key_of, quote
from bot.words.filler import is_filler

CounterNames = Callable[[], Term[str]]
"""Listing them reads every sheet, so it is done only when there is something to doubt."""

_AFTER_A_COUNTER = ("", "point", "points", "from", "because")
_BY_MEANS = ("from", "with", "using")
_ADJUSTING = Pattern(
    "adjustment", r"temp|temporary(?: hp| hit points|$)|resist(?:s|ant|ance)|vulnerable", str
)
_STATE = re.compile(r"\w{3,}e[dn]")
_BECOMES = re.compile(
    r"(?:(?:s?he|they|i) )?(?:is|are|am|i'm|gets?|becomes?|falls?|knocked)(?: now| knocked)? (.+)"
)


def refuse_second_change(words: Words, names: CounterNames) -> None:
    """As in `lose 2 for the arrow, and 1 luck`, and `takes 3 damage and is prone`."""
    parts = [part for part in words.split(",", "and", "&") if part]
    for at, part in enumerate(parts):
        if parts[at + 1 :] and USUAL.span(part[-1:], 0) and find_all(parts[at + 1], names()):
            raise Refusal(f"One change at a time: send {code(part.text)} by itself.")
        if not any(map(has_digit, parts[:at])):
            continue
        counts = has_digit(part) and find_all(part, AMOUNT) and find_all(part, names())
        after_amount = re.search(r"\d and$", cut_before(words, part)[0].key)
        is_added = after_amount and _STATE.fullmatch(part.key)
        if counts or is_added or _sets_a_condition(part):
            first = words.line[: parts[at - 1].items[-1].end]
            raise Refusal(
                f"One change at a time: {code(part.text)} can be your next.",
                fixes=[Fix(f"First, {first}", first), as_note(part)],
            )


def doubt_adjustment(reading: Reading) -> None:
    """`+5 temp hp` is no healing, and `-8 resistant` may be meant as 4."""
    if said := find_all(reading.unknown, _ADJUSTING):
        raise Refusal(
            f"{code(said[0].text)} changes nothing by itself. Give the final amount, or keep a "
            f"counter apart, as in {code('/track new temp hp 5 for me')}.",
            fixes=[as_note(reading.unknown)],
        )


def doubt_condition(play: Play, reading: Reading, held: Sequence[Held]) -> None:
    """The `prone` of `-3 prone` is a reason only for somebody who is prone already."""
    note, (holder, _) = reading.unknown, held[0]
    if not (holder and says_only(note, USUAL)) or condition_called(holder.conditions, note.key):
        return
    names = " and ".join(quote(one.name) for one, _ in held if one)
    raise Question(
        f"Is {code(note.text)} a condition as well? Then tap both.",
        fixes=[replace(as_note(note), label=f"Change {held[0][1].name}")],
        buttons=[Button(f"Set {note.text}", "track", f"{names} condition {note.typed}")],
    )


def doubt_deduction(play: Play, reading: Reading, held: Sequence[Held]) -> None:
    """In `3 harm - armor`, the dash before one of the sheet's numbers is hardly a note's."""
    note, (holder, _) = reading.unknown, held[0]
    numbers = play.game_called(holder.game).sheets.numbers(holder) if holder else {}
    is_a_number = note.key.lstrip("-– ") in map(key_of, numbers)
    if is_a_number and re.search(rf"[-–] ?{re.escape(note[-1:].typed)}", reading.words.line):
        raise Refusal(
            f"I take nothing off for {code(note.text)}. Give the amount that is left.",
            fixes=[as_note(note)],
        )


def doubt_gift(play: Play, reading: Reading, held: Sequence[Held], amount: Amount | None) -> None:
    """A player who gives from a counter of their own would otherwise keep all of it."""
    (taker, track), own = held[0], active_character(play.table, play.member.id)
    gives = amount and amount.sign == "+" and not amount.dice and "give" in reading.words.keys[:2]
    if not (amount and gives and own and taker) or track.rises or key_of(track.name) in HEALTH:
        return
    if held[1:] or not track_called([*own.tracks, *own.counters], track.name):
        return
    buttons = [
        Button(
            f"{who.name} · {track.name} {sign}{amount.size}",
            "track",
            f"{quote(track.name)} {sign}{amount.size} {quote(who.name)}",
        )
        for who, sign in ((own, "-"), (taker, "+"))
    ]
    raise Refusal(
        f"That would leave {bold(own.name)}'s own {bold(track.name)} as it is. "
        "To hand it over, tap both.",
        buttons=buttons,
    )


def _sets_a_condition(words: Words) -> bool:
    state = None if words.quoted else _BECOMES.fullmatch(words.key)
    return says_only(words, USUAL) or bool(
        state and (find_all(words, USUAL) or re.fullmatch(r"\w+ed", state[1]))
    )


def other_counter(reading: Reading, names: CounterNames, has_stamina: Callable[[], bool]) -> bool:
    """Whether `/stamina` is for another, as in `lose 1 skill point`. `-1 luck potion` is asked."""
    note = reading.unknown
    if not note:
        return False
    which = names()
    starts = (at for at in range(len(note)) if is_filler(note[:at]))
    said = next((note[at : at + span] for at in starts if (span := which.span(note, at))), None)
    if not said or key_of(name := which.value(said)) in HEALTH:
        return False
    before, after = cut_before(reading.words, said)
    # `+4 from provisions` is Stamina.
    gains = any(amount.sign == "+" for amount in reading.all(AMOUNT))
    gains = gains and not (note == said and before[:1].key in ("gain", "regain", "restore"))
    leads = note == said and after[len(said) :][:1].key[:1] in ("-", "=")
    if leads or "initial" in reading.words.keys or not has_stamina():
        return True
    if after[len(said) :][:1].key in _AFTER_A_COUNTER and not (
        gains or before[-1:].key in _BY_MEANS
    ):
        return True
    instead = Button(f"Change {name}", "track", reading.words.typed, once=True)
    stamina = replace(as_note(note), label="Change Stamina")
    raise Question(f"Is that Stamina, or {bold(name)}?", fixes=[stamina], buttons=[instead])
