"""The buttons and menus that make sense now. Each is some words of `/turn`."""

from collections.abc import Iterator

from bot.games.relics import tides
from bot.games.relics.encounter import Encounter
from bot.games.relics.trait_words import effects
from bot.model.card import Button, Menu, Option
from bot.model.request import On
from bot.model.table import Table
from bot.model.text import dotted
from bot.play.clocks import clock_buttons
from rules.relics import Challenge, Event, Side
from rules.relics.challenge import SPLIT_FROM

GM = "gm"
"""In the menu of traits, it stands where a PC's id does."""
_BUY_TIME_BUTTONS = 3


def on(challenge: Challenge) -> str:
    """The words that pick it, whatever else has opened by the time that they are read."""
    return f"on {challenge.number if challenge.threat else 'test'}"


def movable(state: Event) -> bool:
    """Not once a Test has opened its sequel, which would be hard to take back."""
    last = state.unsettled and state.last
    if not last or any(each.sequel and not each.threat for each in state.lapsed):
        return False
    return bool(last.pool.hindering or last.pool.beneficial)


def controls(encounter: Encounter, state: Event, table: Table) -> list[Button | Menu]:
    now = encounter.button
    after: list[Button | Menu] = []
    if state.owed:
        after.append(Button("Share evenly", "turn", "stress evenly", on=now, primary=True))
        after.append(Button("Share…", "turn form", "stress", on=now))
    if movable(state):
        after.append(Button("Move modifiers", "turn form", "move", on=now))
    if state.over:
        return after
    return [
        *_turn(encounter, state, table),
        *after,
        *_extras(encounter, state, now),
        *_menus(encounter, state, table),
    ]


def _turn(encounter: Encounter, state: Event, table: Table) -> Iterator[Button]:
    (challenge, side), now = state.up, encounter.now
    leaderless = side is Side.COHORT and state.expertise_dice(challenge) is None
    if side is Side.COHORT or encounter.may_step_in(table):
        leads = leaderless and not state.owed
        yield Button("Lead", "turn", f"lead {on(challenge)}", on=now, primary=leads)
        yield Button("Assist", "turn", f"assist {on(challenge)}", on=now)
    rolls = not (leaderless or state.owed)
    yield Button("Roll", "turn", f"roll {side} {on(challenge)}", on=now, primary=rolls)
    if leaderless and challenge.threat and state.round.cohort_went:
        yield Button("Pass", "turn", "pass", on=now)
    if side is Side.COHORT and not state.round.bought_time and tides.level(table, tides.DESTINY):
        timed = [each for each in state.open if each.timer and each.buy_time]
        for each in timed[:_BUY_TIME_BUTTONS]:
            label = f"Buy Time: #{each.number}" if len(state.open) > 1 else "Buy Time"
            yield Button(label, "turn", f"buy time {on(each)}", on=now)


def _extras(encounter: Encounter, state: Event, now: On) -> Iterator[Button]:
    challenge, side = state.up
    last = state.last if state.unsettled else None
    if not challenge.fixed:
        yield Button("Modifiers", "turn form", f"add {on(challenge)}", on=now)
    if last and side is Side.CHALLENGE and last.side is Side.COHORT and last.resolved:
        # The success that pays for it is one die fewer resolved.
        left = last.challenge.resolving(last.successes - 1)
        if left.unresolved >= SPLIT_FROM and not last.spends:
            yield Button("Split", "turn form", f"split {on(left)}", on=now)
    if last and last.pool.disaster and not state.lapsed:
        holder = "cohort" if last.side is Side.COHORT else on(last.challenge)
        yield Button("Add a trait (GM)", "turn form", f"trait {holder}", on=now)
    yield Button("Odds", "turn", "odds", on=On(encounter.id))
    if challenge.threat is None:
        yield Button("Call off", "turn", "close quietly on test", on=now)
    yield from clock_buttons(encounter)


def _menus(encounter: Encounter, state: Event, table: Table) -> Iterator[Menu]:
    if len(state.open) > 1:
        options = [
            Option(f"{move.title()}: #{each.number} {each}", f"{move} {on(each)}")
            for each in state.open
            for move in ("lead", "assist")
        ]
        yield Menu("Face a Challenge", "turn", "face", on=encounter.now, options=options)
    held = [
        (pc.name, f"{pc.id} {at}", trait)
        for pc in encounter.concerned(table)
        for at, trait in enumerate(pc.traits)
        if not (pc.hidden or pc.stress.spent or trait.name in pc.used)
    ]
    held += [
        ("GM", f"{GM} {at}", each.trait) for at, each in enumerate(state.traits) if each.trait.cost
    ]
    traits = [
        Option(dotted(f"{who}: {trait.name}", str(trait.cost or ""), effects(trait)), value)
        for who, value, trait in held
    ]
    if traits and not state.up[0].fixed:
        yield Menu("Use a trait", "turn", "use", on=encounter.now, options=traits)
