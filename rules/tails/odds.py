"""Chances. Nobody spends a Token or a stunt point, and a free re-roll is taken when behind."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from math import prod

from rules.dice import Dice
from rules.odds import Budget, Distribution, estimate, replay, simulate
from rules.tails.challenges import Contest, challenge
from rules.tails.ladder import LADDER, step
from rules.tails.pools import Die, Pool, Remedy, Roll
from rules.tails.scuffles import Bout, damage, pair_off, share_evenly
from rules.tails.tests import Test, take_test

Pair = tuple[int, int]


@dataclass(frozen=True)
class Scuffler:
    """What the odds of a scuffle need to know about one character."""

    dice: Pool
    stamina: int
    armour: int = 0


def result_odds(test: Test, budget: Budget | None = None) -> Distribution[int]:
    """The result that a test ends on."""
    if _plain(test.dice):
        return _best_of(test.dice)

    def result(dice: Dice) -> int:
        outcome = take_test(test, dice)
        while outcome.passed is False and outcome.roll.die_for(Remedy.FREE) is not None:
            outcome = outcome.amended(Remedy.FREE, dice)
        return outcome.result

    return estimate(lambda part: replay(result, part), result, budget)


def challenge_odds(
    first: Sequence[Pool], second: Sequence[Pool], budget: Budget | None = None
) -> Distribution[Pair]:
    """The two sides' scores."""
    ours, theirs = ([die for each in side for die in each] for side in (first, second))
    if _plain([*ours, *theirs]):
        return _best_of(ours).combine(_best_of(theirs), lambda *scores: scores, budget)

    def scores(dice: Dice) -> Pair:
        contest = _played_out(first, second, dice)
        return contest.score(0), contest.score(1)

    return estimate(lambda part: replay(scores, part), scores, budget)


def remedy_odds(roll: Roll, remedy: Remedy, target: int) -> Fraction:
    """The chance that a roll reaches the target once it has been amended."""
    at = roll.die_for(remedy)
    kept = (each.score for place, each in enumerate(roll.throws) if place != at)
    if remedy is Remedy.SUCCEED or max(kept, default=0) >= target:
        return Fraction(1)
    if at is None:
        return Fraction(0)
    die = Die(LADDER[-1]) if remedy is Remedy.D20 else roll.throws[at].die
    return _best_of([die]).chance(lambda score: score >= target)


def scuffle_odds(
    first: Sequence[Scuffler],
    second: Sequence[Scuffler],
    budget: Budget | None = None,
    bouts: Sequence[Bout] = (),
) -> Distribution[Pair]:
    """The Stamina that each side has left when one has none.

    Draws are rolled again and damage is shared evenly. One against one is exact; a big scuffle is
    simulated, from any `bouts` that are under way, which number the scufflers through both sides.
    """
    budget = budget or Budget()

    def fought(dice: Dice) -> Pair:
        return _fought_out(first, second, bouts, dice)

    if len(first) + len(second) > 2:
        return simulate(fought, budget)
    return estimate(lambda part: _duel(first[0], second[0], part), fought, budget)


def _plain(dice: Iterable[Die]) -> bool:
    return not any(die.spare or die.hindered for die in dice)


def _weights(sides: int, *, hoof: bool) -> list[int]:
    """For each score from 1 to 20, in how many ways one die reaches it."""
    if not hoof or sides == LADDER[-1]:
        return [1] * sides + [0] * (LADDER[-1] - sides)
    after = _weights(step(sides), hoof=True)
    return [*[sum(after)] * (sides - 1), sum(after[:sides]), *after[sides:]]


def _best_of(dice: Iterable[Die]) -> Distribution[int]:
    each_at_most = (accumulate(_weights(die.sides, hoof=die.hoof)) for die in dice)
    at_most = [0, *map(prod, zip(*each_at_most, strict=True))]
    ways = {score: at_most[score] - at_most[score - 1] for score in range(1, len(at_most))}
    return Distribution({score: weight for score, weight in ways.items() if weight})


def _played_out(first: Sequence[Pool], second: Sequence[Pool], dice: Dice) -> Contest:
    contest = challenge(first, second, dice)
    while spare := [
        (side, at)
        for side, rolls in enumerate(contest.sides)
        for at, roll in enumerate(rolls)
        if side != contest.winner and roll.die_for(Remedy.FREE) is not None
    ]:
        contest = contest.amended(*spare[0], Remedy.FREE, dice)
    return contest


def _duel(one: Scuffler, other: Scuffler, budget: Budget) -> Distribution[Pair]:
    scores = challenge_odds([one.dice], [other.dice], budget)
    hits: dict[Pair, int] = defaultdict(int)
    for (ours, theirs), weight in scores.weights.items():
        if ours > theirs:
            hits[0, damage(ours, other.armour)] += weight
        elif theirs > ours:
            hits[damage(theirs, one.armour), 0] += weight
    # Every exchange costs somebody Stamina, so starting from this weight no division is rounded.
    total, longest = sum(hits.values()), one.stamina + other.stamina
    budget.spend(one.stamina * other.stamina * len(hits) * (1 + longest // 100))
    reached: dict[Pair, int] = defaultdict(int, {(one.stamina, other.stamina): total**longest})
    for ours in range(one.stamina, 0, -1):
        for theirs in range(other.stamina, 0, -1):
            if share := reached.pop((ours, theirs), 0) // total:
                for (lost, dealt), weight in hits.items():
                    reached[max(ours - lost, 0), max(theirs - dealt, 0)] += share * weight
    return Distribution(dict(reached), scores.runs)


def _fought_out(
    first: Sequence[Scuffler], second: Sequence[Scuffler], bouts: Sequence[Bout], dice: Dice
) -> Pair:
    everyone = [*first, *second]
    stamina = [each.stamina for each in everyone]
    sides = (range(len(first)), range(len(first), len(everyone)))
    while bouts := pair_off([[at for at in side if stamina[at]] for side in sides], bouts):
        for each in bouts:
            pools = [[everyone[at].dice for at in side] for side in each]
            ours, theirs = scores = _scores(pools[0], pools[1], dice)
            if ours != theirs:
                losers = each[ours > theirs]
                for at, share in zip(losers, share_evenly(max(scores), len(losers)), strict=True):
                    stamina[at] = max(stamina[at] - damage(share, everyone[at].armour), 0)
    return sum(stamina[: len(first)]), sum(stamina[len(first) :])


def _scores(first: Sequence[Pool], second: Sequence[Pool], dice: Dice) -> Pair:
    """A simulation has time for several times the runs if ordinary dice skip the bookkeeping."""
    ours, theirs = ([die for each in side for die in each] for side in (first, second))
    if any(die.spare or die.hindered or die.hoof for die in (*ours, *theirs)):
        contest = _played_out(first, second, dice)
        return contest.score(0), contest.score(1)
    return max(dice.roll(die.sides) for die in ours), max(dice.roll(die.sides) for die in theirs)
