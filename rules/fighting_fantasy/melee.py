"""How a fight will end if it is fought out and nobody tests Luck."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product

from rules.dice import Dice, GivenDice
from rules.fighting_fantasy.clash import WOUND, Blow, compare, swing
from rules.fighting_fantasy.fight import Fight, Pairing
from rules.odds import Budget, Distribution, estimate

Staminas = tuple[int, ...]
Aims = tuple[tuple[int, int], ...]

_HARMLESS = (Blow.PARRIES, Blow.PARRIED)
_STEPS_A_FRACTION = 12


@dataclass(frozen=True)
class Finish:
    won: bool
    cost: int
    """The Stamina that the heroes lose between them."""


def blows(fight: Fight, hero: int, pairing: Pairing) -> Counter[Blow]:
    """In how many of the 1,296 ways each blow falls. A parry counts as the tie that it equals."""
    ours, theirs = (
        [
            swing(fight.fighters[at], GivenDice(faces), fight.criticals)
            for faces in product(range(1, 7), repeat=2)
        ]
        for at in (hero, pairing.foe)
    )
    every = (
        compare(*both, fight.criticals, attacking=pairing.attacking, attacked=pairing.attacked)
        for both in product(ours, theirs)
    )
    return Counter(Blow.TIE if blow in _HARMLESS else blow for blow in every)


def forecast(fight: Fight, budget: Budget | None = None) -> Distribution[Finish]:
    """Exact if the budget allows, and otherwise simulated. Everyone keeps their target."""
    budget = budget or Budget()
    melee = _Melee(fight, budget)
    return estimate(melee.exactly, melee.once, budget)


class _Melee:
    """The fight as bare Staminas, with who strikes whom asked of the real rules and remembered."""

    def __init__(self, fight: Fight, budget: Budget) -> None:
        self._fight = fight
        self._budget = budget
        self._start = tuple(each.stamina * each.standing for each in fight.fighters)
        self._aims: dict[tuple[bool, ...], Aims] = {}
        self._turns: dict[object, list[tuple[int, Counter[Blow]]]] = {}
        self._blows: dict[tuple[int, Pairing], Counter[Blow]] = {}

    def exactly(self, budget: Budget) -> Distribution[Finish]:
        """Chance flows to ever less Stamina, so each state is met once, with all of its share."""
        levels: dict[int, dict[Staminas, Fraction]] = defaultdict(lambda: defaultdict(Fraction))
        finishes: dict[Finish, Fraction] = defaultdict(Fraction)

        def spread(chance: Fraction, ways: dict[Staminas, int]) -> None:
            budget.spend(_STEPS_A_FRACTION * len(ways))
            share = chance / sum(ways.values())
            for after, weight in ways.items():
                levels[sum(after)][after] += share * weight

        spread(Fraction(1), self._round(self._start, self._fight.aims, self._fight.waiting, budget))
        for level in range(sum(self._start), -1, -1):
            for now, chance in levels.pop(level, {}).items():
                if finish := self._finish(now):
                    finishes[finish] += chance
                    continue
                ways = self._round(now, self._aims_at(now), self._fight.heroes, budget)
                # A round that wounds nobody is simply fought again.
                ways.pop(now, None)
                spread(chance, ways)
        return Distribution.of(finishes)

    def once(self, dice: Dice) -> Finish:
        now, aims, heroes = self._start, self._fight.aims, self._fight.waiting
        while not (finish := self._finish(now)):
            self._budget.spend(5 * len(heroes) + 5)
            for hero in heroes:
                for foe, ways in self._turn(now, aims, hero):
                    now = _after(now, hero, foe, _pick(ways, dice.roll(6**4)))
            aims, heroes = self._aims_at(now), self._fight.heroes
        return finish

    def _round(
        self, start: Staminas, aims: Aims, heroes: list[int], budget: Budget
    ) -> dict[Staminas, int]:
        ways = {start: 1}
        for hero in heroes:
            turns = {now: self._turn(now, aims, hero) for now in ways}
            longest = max(map(len, turns.values()))
            following: dict[Staminas, int] = defaultdict(int)
            for now, turn in turns.items():
                budget.spend(5 * 3 ** len(turn))
                for fall in product(*(each.items() for _, each in turn)):
                    after, weight = now, ways[now] * 6 ** (4 * (longest - len(turn)))
                    for (foe, _), (blow, times) in zip(turn, fall, strict=True):
                        after, weight = _after(after, hero, foe, blow), weight * times
                    following[after] += weight
            ways = following
        return ways

    def _finish(self, now: Staminas) -> Finish | None:
        won = not any(now[foe] for foe in self._fight.foes)
        if not won and any(now[hero] for hero in self._fight.heroes):
            return None
        return Finish(won, sum(self._start[hero] - now[hero] for hero in self._fight.heroes))

    def _aims_at(self, now: Staminas) -> Aims:
        standing = tuple(map(bool, now))
        if standing not in self._aims:
            self._aims[standing] = self._with(now).aims
        return self._aims[standing]

    def _turn(self, now: Staminas, aims: Aims, hero: int) -> list[tuple[int, Counter[Blow]]]:
        key = tuple(map(bool, now)), aims, hero
        if key not in self._turns:
            fight = replace(self._with(now), acted=(hero,), held=aims)
            pairings = fight.pairings(hero) if now[hero] else []
            for each in pairings:
                if (hero, each) not in self._blows:
                    self._budget.spend(1000)
                    self._blows[hero, each] = blows(fight, hero, each)
            self._turns[key] = [(each.foe, self._blows[hero, each]) for each in pairings]
        return self._turns[key]

    def _with(self, now: Staminas) -> Fight:
        self._budget.spend(10 * len(now))
        fighters = zip(self._fight.fighters, now, strict=True)
        return Fight(
            tuple(replace(each, stamina=left) for each, left in fighters), self._fight.criticals
        )


def _pick(ways: Counter[Blow], face: int) -> Blow:
    for blow, times in ways.items():
        if (face := face - times) <= 0:
            return blow
    raise AssertionError(face)


def _after(now: Staminas, hero: int, foe: int, blow: Blow) -> Staminas:
    if blow is Blow.TIE:
        return now
    hurt = foe if blow in (Blow.WOUNDS, Blow.KILLS) else hero
    left = 0 if blow in (Blow.KILLS, Blow.KILLED) else max(now[hurt] - WOUND, 0)
    return (*now[:hurt], left, *now[hurt + 1 :])
