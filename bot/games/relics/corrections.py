"""What the GM does to an Event: traits, corrections, and closing."""

from dataclasses import replace
from typing import Any

from bot.games.relics import trait_words
from bot.games.relics.encounter import TURN_CLOCK
from bot.games.relics.running import make, set_clock, show_anew, tidy
from bot.games.relics.targets import OnChallenge, Target
from bot.games.relics.words import (
    EXPERTISE,
    NEEDS,
    PARTY,
    RATINGS,
    ROUNDS,
    THREAT,
    TIMER,
    checked_name,
)
from bot.model.activity import Show
from bot.model.refusal import Fix, Refusal
from bot.model.text import code, plain
from bot.play.clocks import PER_ROUND, WITHIN, pause_clocks
from bot.play.play import Play
from bot.words import Choice, Flag, Pattern, Reading, Term, Words, key_of, within
from rules.relics import Side, moves
from rules.relics.stress import Burden
from rules.relics.traits import Situational, Tide


class Correction(Pattern[tuple[str, int]]):
    """`timer 3` sets a number, and `timer +1` or `timer -1` changes it."""

    def __init__(self, word: str, allowed: range) -> None:
        pattern = rf"{word} ?[:=]? ?([-+]?)(\d+)"
        super().__init__(word, pattern, lambda sign, digits: (sign, int(sign + digits)), [word])
        self._allowed = allowed

    def applied(self, reading: Reading, now: int) -> int:
        sign, number = reading.need(self)
        return within(self.name, self._allowed, now + number if sign else number)


HOLDER = Choice(
    "holder",
    {
        f"{on}{each}": each
        for on in ("", "on ", "on the ")
        for each in ("cohort", "event", "challenge")
    },
)
OWED = Correction("stress", range(1000))
ROUND = Correction("round", range(1, 1000))
NO_TIMER = Flag("no timer")
NO_CLOCK = Flag("no clock")
ALL = Flag("all", "event")
TIMED_OUT = Choice("ending", {"timed out": True, "failed": True, "quietly": False})
NUMBERS = (
    Correction("resolved", range(RATINGS.stop)),
    Correction("rating", RATINGS),
    Correction("timer", range(ROUNDS.stop)),
)
FIELDS: dict[str, Term[object]] = {
    "type": EXPERTISE,
    "threat": THREAT,
    "needs": NEEDS,
    "buy_time": Choice("Buy Time", {"buy time": True, "no buy time": False}),
    "acts_first": Choice("order", {"acts first": True, "acts last": False}),
    "stress": Choice("Stress", {"stress": True, "no stress": False}),
}
_NOT_OF_A_TEST = {"threat", "timer", "buy_time", "acts_first"}
_EVENT_TERMS = (PARTY, OWED, ROUND, PER_ROUND)
EDIT_TERMS = (*NUMBERS, *FIELDS.values(), TIMER, NO_TIMER, WITHIN, NO_CLOCK, *_EVENT_TERMS)


def add_trait(play: Play, words: Words) -> Show:
    play.require_gm("put a trait into an Event")
    on = OnChallenge(play)
    reading = play.read(HOLDER, on, *trait_words.TERMS, TIMER, trait_words.PRICE, words=words)
    holder = reading.get(HOLDER) or "challenge"
    target = on.only(reading, "give it to") if holder == "challenge" else reading.get(on) or on.up
    trait = trait_words.read_trait(
        reading, Side.CHALLENGE, Side.COHORT if holder == "cohort" else None
    )
    if trait.cost and trait.cost.tides != (Tide.DOOM,):
        raise Refusal(
            "The GM's traits cost Doom. To let the Cohort buy one off, give its price.",
            examples=["/turn trait cohort Pinned -1d6 clear 1 destiny"],
        )
    target.challenge.check_modifiable()
    spellings = {key_of(each.trait.name): each.trait.name for each in target.state.traits}
    for_one = holder == "challenge" or on in reading or target.challenge.threat is None
    held = Situational(
        replace(trait, name=spellings.get(key_of(trait.name), trait.name)),
        holder=None if holder == "event" else Side(holder),
        challenge=target.challenge.number if for_one else None,
        rounds=reading.get(TIMER),
        price=reading.get(trait_words.PRICE),
    )
    make(play, target.encounter, moves.AddTrait(held))
    return Show(target.encounter, plain(trait_words.situational_line(held)))


def edit(play: Play, words: Words) -> Show:
    play.require_gm("correct a Challenge")
    on = OnChallenge(play)
    reading = play.read(on, *EDIT_TERMS, words=words)
    if reading.unknown:
        reading.doubt(*EDIT_TERMS)
        raise Refusal(
            f"I can't tell what to do with {code(reading.unknown.text)}. A new name goes in "
            "quotes, and counters are tracked.",
            examples=[*play.examples, "/track destiny =3"],
        )
    said = {term for term, _ in reading.said} - {on}
    if not said and not reading.note:
        raise Refusal("Say what to correct.")
    whole_event = said <= {*_EVENT_TERMS, NO_CLOCK} and not reading.note
    target = (reading.get(on) or on.up) if whole_event else on.only(reading, "correct")
    _edit_event(play, target, reading)
    if not whole_event:
        _edit_challenge(play, target, reading)
    if all(each.number != target.challenge.number for each in target.encounter.state.open):
        return show_anew(play, target.encounter, f"{target.challenge} is over")
    return Show(target.encounter, f"Corrected: {words.typed}")


def _edit_event(play: Play, target: Target, reading: Reading) -> None:
    encounter, state = target.encounter, target.encounter.state
    encounter.party = reading.get(PARTY) or encounter.party
    if NO_CLOCK in reading:
        encounter.clocks, encounter.seconds_a_turn = [], None
    for term, name in ((WITHIN, str(target.challenge.number)), (PER_ROUND, TURN_CLOCK)):
        if term in reading:
            set_clock(play, encounter, name, reading.get(term))
    if ROUND in reading:
        number = ROUND.applied(reading, state.round.number)
        state = replace(state, round=replace(state.round, number=number), unsettled=None)
    if OWED in reading:
        stress = OWED.applied(reading, sum(each.stress for each in state.owed))
        facing = state.owed[0].facing if state.owed else ()
        state = replace(state, owed=(Burden(stress, facing),) if stress else (), unsettled=None)
    encounter.state = state
    tidy(play, encounter)


def _edit_challenge(play: Play, target: Target, reading: Reading) -> None:
    changes: dict[str, Any] = {
        name: reading.get(term) for name, term in FIELDS.items() if term in reading
    }
    for each in NUMBERS:
        if each in reading:
            changes[each.name] = each.applied(reading, getattr(target.challenge, each.name) or 0)
    if TIMER in reading or NO_TIMER in reading:
        changes["timer"] = reading.get(TIMER)
    if target.challenge.threat is None and changes.keys() & _NOT_OF_A_TEST:
        raise Refusal("A Test has no Threat, no timer and no turn of its own.")
    changes["name"] = checked_name(reading.note, "Challenge") or target.challenge.name
    make(play, target.encounter, moves.Edit(replace(target.challenge, **changes)))


def pause(play: Play, words: Words, *, pausing: bool) -> Show:
    play.read(Flag("clock", "the clock"), words=words).refuse_note()
    return pause_clocks(play, OnChallenge(play).up.encounter, pausing=pausing)


def close(play: Play, words: Words) -> Show:
    on = OnChallenge(play)
    reading = play.read(on, ALL, TIMED_OUT, words=words)
    named = on.named(reading)
    encounter = (named or on.up).encounter
    if encounter.owner != play.member.id or (named or on.up).challenge.threat:
        play.require_gm("close a Challenge")
    targets = on.all_of(encounter) if ALL in reading else [named or on.only(reading, "close")]
    if TIMED_OUT not in reading and any(
        each.challenge.stress or each.challenge.then for each in targets
    ):
        raise Refusal(
            "That has consequences if it ends unresolved. Do they follow?",
            fixes=[
                Fix("Yes, time has run out", f"{play.words.line} timed out"),
                Fix("No, just close it", f"{play.words.line} quietly"),
            ],
        )
    for each in targets:
        # Closing one can end the round, and with it another's time.
        if any(left.number == each.challenge.number for left in encounter.state.open):
            make(play, encounter, moves.Close(each.challenge.number, bool(reading.get(TIMED_OUT))))
    over = encounter.state.over
    return show_anew(
        play, encounter, "The Event is closed" if over else f"{targets[0].challenge} is closed"
    )
