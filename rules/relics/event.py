"""An Event: the open Challenges, and whose turn it is."""

from dataclasses import dataclass, replace
from enum import StrEnum

from rules.dice import Dice
from rules.errors import RuleError
from rules.relics.challenge import Challenge
from rules.relics.expertise import assist_dice, lead_dice, pool_cap
from rules.relics.pool import Pool, roll_pool


class Side(StrEnum):
    COHORT = "cohort"
    CHALLENGE = "challenge"


@dataclass(frozen=True)
class Join:
    """A PC leads or assists against the Challenge that is up, until they say otherwise."""

    pc: str
    rank: int
    leads: bool


@dataclass(frozen=True)
class Roll:
    """The side that is up rolls. A `size` stands in for the Cohort's huddle."""

    cohort_size: int
    size: int | None = None


Move = Join | Roll


@dataclass(frozen=True)
class Turn:
    """A turn that was played, with the Challenge as it left it."""

    side: Side
    challenge: Challenge
    pool: Pool
    resolved: int = 0
    stress: int = 0


@dataclass(frozen=True)
class Event:
    challenges: tuple[Challenge, ...]
    huddles: tuple[tuple[Join, ...], ...] = ((),)
    round: int = 1
    up: int = 0
    side: Side = Side.COHORT
    last: Turn | None = None

    @property
    def over(self) -> bool:
        return not any(challenge.open for challenge in self.challenges)

    @property
    def challenge(self) -> Challenge:
        return self.challenges[self.up]

    @property
    def huddle(self) -> tuple[Join, ...]:
        return self.huddles[self.up]

    def adding(self, challenge: Challenge) -> "Event":
        return replace(self, challenges=(*self.challenges, challenge), huddles=(*self.huddles, ()))

    def pool_size(self, cohort_size: int) -> int:
        dice = sum((lead_dice if pc.leads else assist_dice)(pc.rank) for pc in self.huddle)
        return min(dice, pool_cap(cohort_size))


def advance(event: Event, move: Move, dice: Dice) -> Event:
    if event.over:
        raise RuleError("This Event is over.")
    if isinstance(move, Join):
        return _join(event, move)
    if event.side is Side.COHORT:
        return _move_on(_cohort_turn(event, move, dice))
    return _move_on(_challenge_turn(event, move, dice))


def _join(event: Event, join: Join) -> Event:
    huddles = [tuple(pc for pc in huddle if pc.pc != join.pc) for huddle in event.huddles]
    others = huddles[event.up]
    if join.leads:
        huddles[event.up] = (join, *(replace(pc, leads=False) for pc in others))
    else:
        huddles[event.up] = (*others, join)
    return replace(event, huddles=tuple(huddles))


def _cohort_turn(event: Event, roll: Roll, dice: Dice) -> Event:
    if roll.size is None and not any(pc.leads for pc in event.huddle):
        raise RuleError("The Cohort needs a Leader, or a typed pool, before it rolls.")
    pool = roll_pool(event.pool_size(roll.cohort_size) if roll.size is None else roll.size, dice)
    resolved = min(max(pool.net, 0), event.challenge.unresolved)
    challenge = replace(event.challenge, resolved=event.challenge.resolved + resolved)
    return replace(
        event,
        challenges=(*event.challenges[: event.up], challenge, *event.challenges[event.up + 1 :]),
        last=Turn(Side.COHORT, challenge, pool, resolved=resolved),
    )


def _challenge_turn(event: Event, roll: Roll, dice: Dice) -> Event:
    if roll.size is not None:
        raise RuleError("It is the Challenge's turn, and its pool is always its rating.")
    challenge = event.challenge
    pool = roll_pool(challenge.rating, dice, [challenge.threat.auto_result] * challenge.resolved)
    return replace(event, last=Turn(Side.CHALLENGE, challenge, pool, stress=max(pool.net, 0)))


def _move_on(event: Event) -> Event:
    if event.side is Side.COHORT and event.challenge.open:
        return replace(event, side=Side.CHALLENGE)
    for later in range(event.up + 1, len(event.challenges)):
        if event.challenges[later].open:
            return replace(event, up=later, side=Side.COHORT)
    challenges = tuple(
        replace(each, timer=each.timer - 1) if each.open and each.timer else each
        for each in event.challenges
    )
    first = next((place for place, each in enumerate(challenges) if each.open), None)
    if first is None:
        return replace(event, challenges=challenges)
    return replace(event, challenges=challenges, round=event.round + 1, up=first, side=Side.COHORT)
