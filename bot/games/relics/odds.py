"""The odds of a Test, and the forecast for a Challenge."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.games.relics.encounter import Encounter
from bot.games.relics.pc import Pc
from bot.games.relics.results import hand_text
from bot.model.card import Later, Tone
from bot.model.text import bold, count, dotted, italic, listing
from bot.play.odds import Bar, Odds, ask, decimal, percent
from bot.play.play import Play
from rules.odds import Budget
from rules.relics import Challenge, Event, Expertise, Forecast, Side, forecast, net_odds
from rules.relics.expertise import pool_cap
from rules.relics.huddle import Member

_USUAL_POOLS = (3, 5, 7, 9)
_ASSUMED = "if nobody buys time or is Stressed Out"


def whole_huddle(pcs: Sequence[Pc], needed: Expertise, challenge: int = 1) -> tuple[Member, ...]:
    """Everyone who can act, led by whoever gives the largest pool."""
    able = [pc for pc in pcs if not pc.stress.spent]
    leader = max(able, key=lambda pc: pc.sheet.rank(needed), default=None)
    return tuple(Member(pc.id, challenge, pc is leader, pc.sheet) for pc in able)


def measure(play: Play, scene: Encounter) -> Later:
    """For the Challenge that is up: with its huddle or, until that has a Leader, with everyone."""
    state, assumed = scene.current(play.table), ""
    challenge = state.up[0]
    state = replace(state, round=replace(state.round, faced=()))
    if challenge.type and state.expertise_dice(challenge) is None:
        members = whole_huddle(scene.concerned(play.table), challenge.type, challenge.number)
        state = replace(state, huddle=replace(state.huddle, members=members))
        assumed = "the whole Cohort" if members else ""
    if state.expertise_dice(challenge) is None:
        work = partial(_by_pool, state, challenge)
    else:
        work = partial(_forecast if challenge.threat else _test, state, challenge)
    about = [play.table.get(Pc, member.pc) for member in state.facing(challenge)]
    timer = challenge.threat and challenge.timer and count(challenge.timer, "round")
    needs = f"needs {challenge.needs}" if challenge.needs else None
    met = listing(one.name for one in state.conditions_met(challenge) if one.strength)
    notes = (assumed, met and f"with {met}", challenge.threat and _ASSUMED)
    footer = dotted(str(challenge), timer or None, needs, *notes)
    return ask(play, work, about=about, footer=footer)


def _test(state: Event, test: Challenge, budget: Budget) -> Odds:
    hand = state.hand(test, Side.COHORT)
    nets = net_odds(hand, budget)
    after, runs = nets.map(test.resolving), nets.runs
    passes = after.chance(lambda end: end.passed)
    disaster = nets.chance(lambda net: net < 0)
    bars = [
        Bar("Fully resolved", after.chance(lambda end: end.beaten), Tone.GREAT),
        Bar("Passed", after.chance(lambda end: end.passed and not end.beaten), Tone.GOOD),
        Bar("Failed", 1 - passes - disaster, Tone.BAD),
        Bar("Disaster", disaster, Tone.AWFUL),
    ]
    resolved = after.mean(lambda end: end.resolved)
    lines = [
        f"A pool of {hand_text(hand)} resolves {bold(decimal(resolved))} on average.",
        f"Expect {bold(decimal(test.rating - resolved))} Stress." if test.stress else "",
    ]
    if (test.needs or 1) == test.rating:
        bars[:2] = [Bar("Passed", passes, Tone.GOOD)]
    ends = map(test.resolving, range(test.rating + 1))
    spread = [
        Bar(str(end.resolved), after[end], Tone.GOOD if end.passed else Tone.BAD) for end in ends
    ]
    return Odds(
        f"{percent(passes, runs)} to pass",
        lines,
        bars=bars,
        spread=spread if test.rating > 1 else (),
        spread_of="Dice resolved",
        runs=runs,
    )


def _aim(challenge: Challenge) -> str:
    return f"resolve {challenge.needs} in time" if challenge.needs else "beat it in time"


def _verdict(challenge: Challenge, found: Forecast) -> str:
    if challenge.timer:
        return f"{percent(found.enough, found.runs)} to {_aim(challenge)}"
    if found.stress is None:
        return f"{percent(found.win, found.runs)} ever to beat it"
    return f"{decimal(found.stress)} Stress to beat it, on average"


def _forecast(state: Event, challenge: Challenge, budget: Budget) -> Odds:
    found = forecast(state, challenge, budget)
    lines = [f"With a pool of {hand_text(state.hand(challenge, Side.COHORT))}."]
    if challenge.timer and found.stress is not None:
        lines.append(f"Expect {bold(decimal(found.stress))} Stress, to share.")
    bars = [
        Bar(f"Beaten by round {number}", chance, Tone.GOOD)
        for number, chance in enumerate(found.by_round, state.round.number)
    ]
    return Odds(_verdict(challenge, found), lines, bars=bars, runs=found.runs)


def _by_pool(state: Event, challenge: Challenge, budget: Budget) -> Odds:
    """With no sheets and no pool, the answer for a few pools."""
    cap = pool_cap(state.cohort.size) if state.cohort.stated else _USUAL_POOLS[-1]
    sizes = [*(size for size in _USUAL_POOLS if size < cap), cap]
    lines, bars, runs = [], [], []
    for at, size in enumerate(sizes):
        stated = replace(state, huddle=state.huddle.stating(challenge.number, size))
        part = budget.part(1 / (len(sizes) - at))
        if challenge.threat is None:
            nets = net_odds(stated.hand(challenge, Side.COHORT), part)
            chance = nets.chance(lambda net: challenge.resolving(net).passed)
            runs.append(nets.runs)
        else:
            found = forecast(stated, challenge, part)
            chance = found.enough
            runs.append(found.runs)
            if found.stress is not None:
                lines.append(f"{bold(decimal(found.stress))} with {size} dice")
        bars.append(Bar(f"With {size} dice", chance, Tone.GOOD))
    aim = f"To {_aim(challenge)}" if challenge.threat else "To pass"
    return Odds(
        f"{aim if challenge.timer else 'Stress to expect'}, by the Cohort's pool",
        [
            italic("For one Cohort's odds, add its pool, such as 6d6, or make sheets."),
            f"Stress to expect: {dotted(*lines)}" if lines else "",
        ],
        bars=bars if challenge.timer else (),
        runs=min(filter(None, runs), default=None),
    )
