"""`/challenge` in Relics: the GM opens a pool."""

from dataclasses import dataclass, replace
from typing import TypedDict

from bot.games.relics import odds
from bot.games.relics.encounter import Encounter
from bot.games.relics.running import open_challenge, set_clocks, with_strikes
from bot.games.relics.scenes import Event
from bot.games.relics.traits import aimed
from bot.games.relics.words import (
    EXPERTISE,
    MODIFIER,
    NEEDS,
    NO_BUY_TIME,
    PARTY,
    POOL,
    RATING,
    STRESS,
    THREAT,
    TIMER,
    checked_name,
    full_name,
    rating_in,
)
from bot.model.activity import Show
from bot.model.card import Later
from bot.model.refusal import Fix, Refusal
from bot.model.text import code
from bot.play.clocks import PER_ROUND, WITHIN
from bot.play.game import Check, Reply, Verb
from bot.play.glancing import glance
from bot.play.odds import Measurable
from bot.play.play import Play
from bot.words import (
    Clause,
    Flag,
    Naming,
    Pattern,
    Reading,
    Term,
    Words,
    as_name,
    find_all,
    near_miss,
    take_first,
    typo,
)
from rules import relics
from rules.relics import Challenge, Side
from rules.relics.huddle import Declared

ACTS_FIRST = Flag("acts first", "goes first")
THEN = Clause("then", needs=(EXPERTISE, THREAT))
_UNLOCKS = Clause("unlocks", "unlock", "unlocking", needs=(EXPERTISE, THREAT))
_UNTIMED = Flag("no timer", "no time limit", "without timer", "without a timer", "untimed")
_ITS_OWN = (EXPERTISE, THREAT, TIMER, RATING, NEEDS, STRESS, NO_BUY_TIME, ACTS_FIRST, _UNTIMED)
SETTING = (PARTY, WITHIN, PER_ROUND, POOL, MODIFIER)
_WON = Pattern(
    "outcome",
    r"(?:if|when|once|after|on) (?:it is |it's |it |they |we |you )?(?:"
    r"(beaten|won|wins?|defeated|pass(?:ed|es)?|success|succeeds?|resolved)"
    r"|not beaten|fail(?:s|ed|ure)?|lost|loses?|time runs out|timed out)",
    bool,
)
"""Before `then`: whether the sequel follows a win."""
_CONDITION = Flag("if", "when", "unless")
_LABELS = Naming("challenge type threat level expertise timer limit lasting meanwhile")
_OF_A_TURN = Flag("show", "status", "close", "end")
_TEST = Flag("test")
_MOST_SEQUELS = 3


class Sequel(TypedDict):
    """The fields of a Challenge that say what follows it."""

    then: Challenge | None
    follows_win: bool


def read_with_sequel(play: Play, *terms: Term[object]) -> tuple[Reading, Sequel]:
    """The words before `then` or `unlocks` by these terms, and the Challenge after it."""
    (first, _), *clauses = [
        (clause, at == 0)
        for run in _UNLOCKS.cut(play.words)
        for at, clause in enumerate(THEN.cut(run))
    ]
    if len(clauses) > _MOST_SEQUELS:
        raise Refusal(f"At most {_MOST_SEQUELS} Challenges can follow one another.")
    sequel = Sequel(then=None, follows_win=False)
    for clause, unlocked in reversed(clauses):
        # A clock or a pool would otherwise become part of the sequel's name.
        for said in glance(play, *_ITS_OWN, *SETTING, words=clause).words_of(*SETTING):
            raise Refusal(
                f"A Challenge that follows cannot take {code(said.text)} until it opens.",
                fixes=[Fix("It is for the first", f"{said.typed} {said.replaced('')}")],
            )
        reading = play.read(*_ITS_OWN, _WON, words=clause)
        sequel = Sequel(then=_challenge(reading, _when(reading, sequel)), follows_win=unlocked)
    reading = play.read(*terms, *[_WON] * bool(clauses), words=first)
    return reading, _when(reading, sequel) if clauses else sequel


def read_sequel(play: Play, words: Words) -> Sequel:
    """From a form, which says when the Challenge follows along with the rest."""
    reading = play.read(*_ITS_OWN, _WON, words=words)
    then = _challenge(reading, Sequel(then=None, follows_win=False))
    return Sequel(then=then, follows_win=bool(reading.get(_WON)))


def _when(reading: Reading, sequel: Sequel) -> Sequel:
    """What says when a sequel follows must not pass for part of a name."""
    if _WON in reading and not sequel["then"]:
        raise Refusal(f"Put {code(reading.words_of(_WON)[0].text)} just before {code('then')}.")
    for said in find_all(reading.unknown, _CONDITION):
        raise Refusal(
            f"I can't tell what {code(said.text)} means here. A Challenge follows a failure, or "
            f"with {code('when beaten then')} a win.",
            fixes=[as_name(reading.unknown)],
        )
    return sequel | {"follows_win": reading.need(_WON)} if _WON in reading else sequel


def _challenge(reading: Reading, sequel: Sequel) -> Challenge:
    name, phrases = reading.unknown, (*NO_BUY_TIME.spellings, *ACTS_FIRST.spellings)
    if THREAT not in reading and find_all(reading.words, _TEST):
        raise Refusal("A Test has its own commands.", examples=["/test scav 5", "/call scav 5"])
    if meant := near_miss(name.key, phrases, expected=False):
        raise typo(name, meant, name)
    return Challenge(
        type=reading.need(EXPERTISE),
        threat=reading.need(THREAT),
        rating=rating_in(reading) or reading.need(RATING),
        name=checked_name(reading.note, "Challenge"),
        timer=reading.get(TIMER),
        buy_time=NO_BUY_TIME not in reading,
        acts_first=ACTS_FIRST in reading,
        stress=STRESS in reading,
        needs=reading.get(NEEDS),
        **sequel,
    )


def set_up(play: Play, scene: Encounter, reading: Reading, by: str = "") -> None:
    """Give the newest Challenge the party, clocks, pool and modifiers that were typed."""
    number, huddle = scene.state.challenges[-1].number, scene.state.huddle
    scene.enrol_cohort(play.table)
    scene.party = reading.get(PARTY) or scene.party
    set_clocks(play, scene, number, reading)
    if MODIFIER in reading:
        typed = Declared(aimed(reading.all(MODIFIER), lambda _: Side.COHORT), number, by)
        huddle = replace(huddle, declared=(*huddle.declared, typed))
    scene.state = replace(scene.state, huddle=huddle.stating(number, reading.get(POOL)))


@dataclass(frozen=True)
class Opening(Measurable):
    challenge: Challenge
    reading: Reading

    def settle(self, play: Play) -> Show:
        play.require_gm("open a Challenge", takes_seat=True)
        event = open_challenge(play, self.challenge)
        set_up(play, event, self.reading, by=str(play.member.id))
        struck = with_strikes(play, event, Show(event, f"{full_name(self.challenge)} begins"))
        return replace(play.announce(event, struck.summary), result=struck.result)

    def measure(self, play: Play) -> Later:
        event = Event(state=relics.begin(self.challenge))
        set_up(play, event, self.reading)
        return odds.measure(play, event)


def read_challenge(play: Play) -> Reply | Check:
    is_a_move = take_first(play.words, _OF_A_TURN)[0] and not find_all(
        play.words, EXPERTISE, THREAT
    )
    if is_a_move and play.game and (turn := play.game.verb("turn")):
        return turn.act(play)
    reading, sequel = read_with_sequel(play, *_ITS_OWN, *SETTING, _LABELS)
    return Opening(_challenge(reading, sequel), reading)


VERB = Verb(
    "challenge",
    read_challenge,
    about="Open a Challenge: its type, rating and Threat, and a timer or a name if you like.",
    examples=[
        "/challenge scav 5 major",
        "/challenge Major Venger 5 Angry Tradeguards 3 rounds",
        "/challenge stallion 6 minor 2 rounds no buy time 12h per round",
    ],
    terms=(*_ITS_OWN, *SETTING, THEN),
)
