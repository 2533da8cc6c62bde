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
    # What is finished has no next step, but its last roll can still be amended.
    now = On(encounter.id) if encounter.finished else encounter.now
    after: list[Button | Menu] = []
    if state.owed:
        after.append(Button("Share evenly", "turn", "stress evenly", on=now, primary=True))
        after.append(Button("Share…", "turn form", "stress", on=now))
    if movable(state):
        after.append(Button("Move modifiers", "turn form", "move", on=now))
    if state.over:
        return after
    return [
        *_turn(state, table, now),
        *after,
        *_extras(encounter, state, now),
        *_menus(encounter, state, table),
    ]


def _turn(state: Event, table: Table, now: On) -> Iterator[Button]:
    challenge, side = state.up
    if side is Side.COHORT:
        yield Button("Lead", "turn", f"lead {on(challenge)}", on=now)
        yield Button("Assist", "turn", f"assist {on(challenge)}", on=now)
    yield Button("Roll", "turn", f"roll {side} {on(challenge)}", on=now, primary=not state.owed)
    if side is Side.CHALLENGE:
        return
    if challenge.threat and state.expertise_dice(challenge) is None and state.round.cohort_went:
        yield Button("Pass", "turn", "pass", on=now)
    can_buy = challenge.timer and challenge.buy_time and not state.round.bought_time
    if can_buy and tides.level(table, tides.DESTINY):
        yield Button("Buy Time", "turn", f"buy time {on(challenge)}", on=now)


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
    yield Button("Odds", "turn odds", on=On(encounter.id))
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
    traits = [
        Option(
            dotted(f"{pc.name}: {trait.name}", str(trait.cost or ""), effects(trait)),
            f"{pc.id} {at}",
        )
        for pc in encounter.concerned(table)
        for at, trait in enumerate(pc.traits)
        if not (pc.hidden or pc.stress.spent or trait.name in pc.used)
    ]
    if traits and not state.up[0].fixed:
        yield Menu("Use a trait", "turn", "use", on=encounter.now, options=traits)
