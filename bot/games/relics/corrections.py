"""What the GM does to an Event: traits, corrections, and closing."""

from dataclasses import replace
from functools import partial
from typing import Any

from bot.games.relics import inputs, traits
from bot.games.relics.challenges import read_sequel
from bot.games.relics.choosing import OnChallenge, label, on, state_of, which
from bot.games.relics.conditions import as_condition, check_gms_cost
from bot.games.relics.encounter import Encounter
from bot.games.relics.rolling import end_with
from bot.games.relics.running import advance, set_clocks, tidy
from bot.games.relics.words import (
    EXPERTISE,
    NEEDS,
    NO_BUY_TIME,
    PARTY,
    RATINGS,
    ROUNDS,
    THREAT,
    TIMER,
    checked_name,
    full_name,
)
from bot.model.activity import Show
from bot.model.card import Button, Card, Option
from bot.model.inputs import Input, pick
from bot.model.refusal import Question, Refusal
from bot.model.text import bold, code
from bot.play.cast import CharacterNames
from bot.play.clocks import PER_ROUND, TURN_LIMIT, WITHIN, pause_clocks
from bot.play.conditions import party_conditions, put_condition
from bot.play.moves import By, Move, move
from bot.play.targets import EXCEPT
from bot.play.turn import Turn
from bot.words import (
    Choice,
    Filler,
    Flag,
    Pattern,
    Reading,
    Term,
    as_name,
    find_all,
    key_of,
    take_first,
    within,
)
from rules.relics import Challenge, Side, moves
from rules.relics.stress import Burden
from rules.relics.traits import Situational


class Correction(Pattern[tuple[str, int]]):
    """`timer 3` sets a number, and `timer +1` or `timer -1` changes it."""

    def __init__(self, word: str, allowed: range) -> None:
        pattern = rf"{word}(?: (?:goes )?(?:up|down) to)? ?[:=]? ?([-+]?)(\d+)"
        super().__init__(word, pattern, lambda sign, digits: (sign, int(sign + digits)), [word])
        self._allowed = allowed

    def applied(self, reading: Reading, now: int) -> int:
        sign, number = reading.need(self)
        return within(self.name, self._allowed, now + number if sign else number)


_HOLDERS = {one: one for one in ("cohort", "event", "challenge")}
_HOLDERS |= dict.fromkeys(("party", "players", "pcs", "everyone"), "cohort")
HOLDER = Choice(
    "holder",
    {
        f"{on}{said}": one
        for on in ("", "whole ", "on ", "on the ")
        for said, one in _HOLDERS.items()
    },
)
_OWED = Correction("stress", range(1000))
_ROUND = Correction("round", range(1, 1000))
_NO_TIMER = Flag("no timer")
_UNTIMED = Option("No limit", "no timer")
_NO_CLOCK = Flag("no clock")
_ALL = Flag("all", "event", "everything")
_TIMED_OUT = Choice("ending", {"timed out": True, "failed": True, "quietly": False})
NUMBERS = (
    Correction("resolved", range(RATINGS.stop)),
    Correction("rating", RATINGS),
    Correction("timer", range(ROUNDS.stop)),
)
_FIELDS: dict[str, Term[object]] = {
    "type": EXPERTISE,
    "threat": THREAT,
    "needs": NEEDS,
    "buy_time": Choice(
        "Buy Time", {"buy time": True} | dict.fromkeys(NO_BUY_TIME.spellings, False)
    ),
    "acts_first": Choice("order", {"acts first": True, "acts last": False}),
    "stress": Choice("Stress", {"stress": True, "no stress": False}),
}
_SWITCHES = {
    "stress": (
        ("Unresolved dice become Stress", "stress"),
        ("Unresolved dice do no harm", "no stress"),
    ),
    "buy_time": (("Allow Buy Time", "buy time"), ("No Buy Time", "no buy time")),
    "acts_first": (("It acts first", "acts first"), ("It acts last", "acts last")),
}
"""For each field, the label and words that turn it on, and those that turn it off."""
_NOT_OF_A_TEST = {"threat", "timer", "buy_time", "acts_first"}
_EVENT_TERMS = (PARTY, _OWED, _ROUND, PER_ROUND, _NO_CLOCK)
_CHALLENGE_TERMS = (*NUMBERS, *_FIELDS.values(), TIMER, _NO_TIMER, WITHIN)


# Traits


def _trait_inputs(turn: Turn[Encounter]) -> list[Input]:
    present = [] if turn.scene.finished else turn.scene.state.open[:11]
    holders = [Option("The Cohort", "cohort", about="It is on the Cohort's rolls, until it ends")]
    for one in present:
        holders.append(Option(label(one), on(one), about="It helps itself, and hinders the Cohort"))
        if one.threat:
            holders.append(Option(f"Against {label(one)}", f"{on(one)} against the challenge"))
    holders.append(Option("The whole Event", "event", about="Every Challenge has it"))
    whose = [pick("holder", "Whose", holders, required=True)] if present else []
    name, *others = inputs.SITUATIONAL
    return [name, *whose, *others]


@move(
    "trait",
    label="Add a trait…",
    about="give a trait to the Cohort or a Challenge",
    aliases=[f"add {a}trait" for a in ("", "a ", "the ", "a new ")],
    by=By.GM,
    terms=(HOLDER, *traits.TERMS, TIMER, traits.PRICE),
    inputs=_trait_inputs,
    example="cohort Injured -1d6 clear 1 destiny",
    after_the_end=True,
)
def add_trait(turn: Turn[Encounter]) -> Show | Card:
    pointer = OnChallenge(turn)
    reading, state = turn.read(pointer, traits.NAMING), pointer.state
    named, ended = pointer.given(reading), turn.scene.finished or state.over
    holder = reading.get(HOLDER) or ("cohort" if ended and turn.seen is not None else "challenge")
    if ended and holder != "cohort":
        fixes = [] if HOLDER in reading else [reading.adding("Give it to the Cohort", "cohort")]
        raise Refusal("No Challenge is open to have that trait.", fixes=fixes)
    _doubt_one_pc(turn, reading)
    trait = traits.read_trait(reading, Side.CHALLENGE, Side.COHORT if holder == "cohort" else None)
    check_gms_cost(trait)
    spellings = {key_of(held.trait.name): held.trait.name for held in state.traits}
    held = Situational(
        replace(trait, name=spellings.get(key_of(trait.name), trait.name)),
        holder=None if holder == "event" else Side(holder),
        rounds=reading.get(TIMER),
        price=reading.get(traits.PRICE),
    )
    if holder == "cohort" and not named:
        put_condition(party_conditions(turn.table, to_change=True), as_condition(held))
    else:
        challenge = named or (which(turn, "give it to") if holder == "challenge" else state.up[0])
        challenge.check_modifiable()
        for_one = holder == "challenge" or named or challenge.threat is None
        held = replace(held, challenge=challenge.number if for_one else None)
        advance(turn.play, turn.scene, moves.AddTrait(held))
    card = Card(f"The {holder.title()} has a trait", [traits.situational_line(held)])
    return card if ended else turn.show(result=card)


def _doubt_one_pc(turn: Turn[Encounter], reading: Reading) -> None:
    """`trait Kit Wounded` must not become a trait of that name, on everyone's rolls."""
    name, names = reading.unknown, CharacterNames(turn.table, many=True)
    named = find_all(name, names)
    if named and (HOLDER not in reading or take_first(name, names, EXCEPT)[0]):
        condition = Button("As a condition", "track", turn.words.typed, once=True)
        raise Question(
            f"A trait is the Cohort's or a Challenge's. Is this for {bold(named[0].text)} alone?",
            fixes=[as_name(name)],
            buttons=[condition],
        )


# Corrections


def _number_inputs(turn: Turn[Encounter]) -> list[Input]:
    challenge = which(turn, "correct")
    asked = [
        inputs.number_box("resolved", "Resolved dice", challenge.resolved),
        inputs.number_box("rating", "Rating", challenge.rating),
        replace(inputs.TYPE, required=False).showing(challenge.type),
    ]
    if challenge.threat:
        timer = replace(inputs.TIMER, options=[*inputs.TIMER.options, _UNTIMED])
        asked += inputs.THREAT.showing(challenge.threat), timer.showing(f"{challenge.timer} rounds")
    return asked


def _terms_inputs(turn: Turn[Encounter]) -> list[Input]:
    challenge = which(turn, "change")
    fields = _SWITCHES if challenge.threat else ["stress"]
    changes = dict(_SWITCHES[name][getattr(challenge, name)] for name in fields)
    changes |= {"Remove the clocks": "no clock"} if turn.scene.clocks else {}
    return [
        replace(inputs.NAME, value=challenge.name, required=False),
        inputs.number_box("needs", "Resolved dice that are enough", challenge.needs),
        pick("terms", "Change", changes, most=len(changes)),
        inputs.REAL_TIME,
        TURN_LIMIT,
    ]


def _event_inputs(turn: Turn[Encounter]) -> list[Input]:
    state = turn.scene.state
    return [
        inputs.number_box("round", "Round", state.round.number),
        inputs.number_box("party", "PCs in the Cohort, if not as counted", turn.scene.party),
        inputs.number_box("stress", "Stress to be shared", turn.scene.stress_owed),
    ]


def _sequel_inputs(turn: Turn[Encounter]) -> list[Input]:
    which(turn, "follow")
    when = {
        "If time runs out": "if failed",
        "When it is beaten, or has what it needs": "when beaten",
    }
    return [
        pick("when", "It follows", when, required=True),
        inputs.TYPE,
        replace(inputs.RATING, required=True),
        inputs.THREAT,
        replace(inputs.NAME, required=False),
    ]


@move(
    "sequel",
    label="What follows…",
    about="set a Challenge to open after this one",
    by=By.GM,
    inputs=_sequel_inputs,
    typed=False,
)
def _set_sequel(turn: Turn[Encounter]) -> Show:
    challenge = replace(which(turn, "follow"), **read_sequel(turn.play, turn.words))
    advance(turn.play, turn.scene, moves.Edit(challenge))
    return turn.show(f"A Challenge may follow {full_name(challenge)}")


def _edit(turn: Turn[Encounter]) -> Show:
    pointer = OnChallenge(turn)
    reading = turn.read(pointer, Filler("bring drop put"))
    if reading.unknown:
        reading.doubt(*turn.terms)
        raise Refusal(
            f"I can't tell what to do with {code(reading.unknown.text)}. A new name goes in "
            "quotes, and counters are tracked.",
            examples=[*turn.play.examples, "/track destiny =3"],
        )
    of_one = reading.note or reading.has(*_CHALLENGE_TERMS)
    if not (of_one or reading.has(*_EVENT_TERMS)):
        raise Refusal("Say what to correct.")
    challenge = pointer.given(reading) or (
        which(turn, "correct") if of_one else pointer.state.up[0]
    )
    _edit_event(turn, challenge, reading)
    if of_one:
        edit = moves.Edit(_edited(challenge, reading))
        if not edit.challenge.open:
            return end_with(turn, f"{full_name(challenge)} is over", edit)
        advance(turn.play, turn.scene, edit)
    return turn.show(f"Corrected: {turn.words.typed}")


def _edit_event(turn: Turn[Encounter], challenge: Challenge, reading: Reading) -> None:
    scene, state = turn.scene, turn.scene.state
    scene.party = reading.get(PARTY) or scene.party
    if _NO_CLOCK in reading:
        scene.clocks, scene.seconds_a_turn = [], None
    set_clocks(turn.play, scene, challenge.number, reading)
    if _ROUND in reading:
        number = _ROUND.applied(reading, state.round.number)
        state = replace(state, round=replace(state.round, number=number), unsettled=None)
    owed = scene.stress_owed
    if _OWED in reading and (stress := _OWED.applied(reading, owed)) != owed:
        facing = state.owed[0].facing if state.owed else ()
        state = replace(state, owed=(Burden(stress, facing),) if stress else (), unsettled=None)
    scene.state = state
    tidy(turn.play, scene)


def _edited(challenge: Challenge, reading: Reading) -> Challenge:
    changes: dict[str, Any] = {
        name: reading.get(term) for name, term in _FIELDS.items() if term in reading
    }
    for term in (term for term in NUMBERS if term in reading):
        changes[term.name] = term.applied(reading, getattr(challenge, term.name) or 0)
    if reading.has(TIMER, _NO_TIMER):
        changes["timer"] = reading.get(TIMER)
    if challenge.threat is None and changes.keys() & _NOT_OF_A_TEST:
        raise Refusal("A Test has no Threat, no timer and no turn of its own.")
    name = checked_name(reading.note, "Challenge") or challenge.name
    return replace(challenge, name=name, **changes)


def _pause(turn: Turn[Encounter], *, pausing: bool) -> Show:
    turn.read(Flag("clock", "the clock")).refuse_note("challenge")
    return pause_clocks(turn.play, turn.scene, pausing=pausing)


# Closing


def _may_close(turn: Turn[Encounter]) -> bool:
    """Whoever began a Test may call it off."""
    own_test = turn.scene.owner == turn.play.member.id and not turn.scene.state.challenges[0].threat
    return turn.play.is_gm or own_test


def _close_inputs(turn: Turn[Encounter]) -> list[Input]:
    present = state_of(turn).open
    options = {f"Close {label(one)}": on(one) for one in present[:19]}
    options |= {"Close them all": "all"} if len(present) > 1 else {}
    return [pick("which", "Close", options)]


@move(
    "close",
    aliases=["end", "wrap it up", "stop the challenge", "cancel the challenge"],
    unless=[Flag("end round", "end the round", "end of round")],
    label="Close…",
    about="end it before it is resolved",
    terms=(_ALL, _TIMED_OUT),
    inputs=_close_inputs,
    when=_may_close,
    example="all",
)
def _close(turn: Turn[Encounter]) -> Show:
    pointer = OnChallenge(turn)
    reading = turn.read(pointer, Filler("challenge"))
    named = pointer.named(reading)
    if not _may_close(turn):
        turn.play.require_gm("close a Challenge")
    closing = pointer.state.open if _ALL in reading else [named or which(turn, "close")]
    if _TIMED_OUT not in reading and any(one.stress or one.then for one in closing):
        raise Refusal(
            "That has consequences if it ends unresolved. Do they follow?",
            fixes=[
                reading.adding("Yes, time has run out", "timed out"),
                reading.adding("No, just close it", "quietly"),
            ],
        )
    endings = (moves.Close(one.number, bool(reading.get(_TIMED_OUT))) for one in closing)
    what = full_name(closing[0]) if len(closing) == 1 else "Every Challenge"
    return end_with(turn, f"{what} is closed", *endings)


EDIT = Move(
    "edit",
    _edit,
    label="Correct…",
    about="correct a Challenge's dice, Threat or timer",
    aliases=("set", "change", "timer", "make it", "raise", "lower", "increase", "bump", "mark"),
    by=By.GM,
    terms=(*_CHALLENGE_TERMS, *_EVENT_TERMS),
    inputs=_number_inputs,
    example="resolved 2 rating 6 timer 3",
)
MOVES = [
    add_trait,
    EDIT,
    replace(
        EDIT,
        name="terms",
        label="Terms…",
        about="change a Challenge's name, stakes or clocks",
        inputs=_terms_inputs,
        typed=False,
    ),
    replace(
        EDIT,
        name="event",
        label="Round…",
        about="correct the round, the Cohort's size or unshared Stress",
        inputs=_event_inputs,
        typed=False,
    ),
    _set_sequel,
    _close,
    Move("pause", partial(_pause, pausing=True)),
    Move("resume", partial(_pause, pausing=False)),
]
