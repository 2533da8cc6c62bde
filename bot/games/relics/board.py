"""The live board of an Event or an open Test: every pool, and the next step."""

from collections.abc import Iterable, Iterator

from bot.games.relics import counters
from bot.games.relics.conditions import COHORT
from bot.games.relics.encounter import TURN_CLOCK, Encounter
from bot.games.relics.results import ending, hand_text, progress, short_name, spend_text, stress_row
from bot.games.relics.traits import modifiers_text, situational_line
from bot.games.relics.words import full_name
from bot.model.card import Block, Button, Card, Row, Tone
from bot.model.table import Table
from bot.model.text import bold, count, dotted, italic, listing
from bot.play.clocks import clock_row
from bot.play.conditions import party_conditions
from bot.play.drawing import headline, meter
from rules.relics import AddDice, Challenge, Side
from rules.relics.huddle import Member

_AT_A_GLANCE = 6
_NAMES_IN_A_ROW = 6
_WHOSE = {"Destiny": "Cohort's ", "Doom": "GM's "}


class Board:
    def __init__(self, scene: Encounter, table: Table) -> None:
        self.scene, self.table, self.state = scene, table, scene.current(table)

    def card(self) -> Card:
        state = self.state
        shown, alone = state.open or state.challenges[-_AT_A_GLANCE:], len(state.open) == 1
        pools = [line for challenge in shown for line in self._pool(challenge, alone=alone)]
        status = [
            *self._traits(),
            *(self._cohort() if shown[0].threat and not self.scene.finished else ()),
            *self._next_step(),
        ]
        title = dotted(count(len(shown), "Challenge"), f"round {state.round.number}")
        title = dotted(full_name(shown[0]), self.scene.note) if alone else title
        title, tone = ending(state.challenges) if state.over else (title, Tone.PLAIN)
        # Discord cuts a long card's last lines, and those must not be whose turn it is.
        lines = [*pools, *status] if len(shown) <= _AT_A_GLANCE else [*status, *pools]
        return Card(headline(title, tone), lines, tone=tone, controls=[*self._buttons()])

    def _names(self, keys: Iterable[str], last: str = "and") -> str:
        return listing(map(bold, self.scene.names(self.table, keys)[:_NAMES_IN_A_ROW]), last)

    def _clock(self, name: str, happens: str) -> Iterator[Row]:
        clocks = (clock for clock in self.scene.clocks if clock.name == name)
        return (clock_row(self.scene, clock, happens) for clock in clocks)

    @property
    def _free(self) -> list[str]:
        """Those who have yet to act, and have joined no other Challenge than the one that is up."""
        others = {one.number for one in self.state.open} - {self.state.up[0].number}
        busy = {one.pc for one in self.state.huddle.members if one.challenge in others}
        return [key for key in self.scene.yet_to_act(self.table) if key not in busy]

    # Each Challenge

    def _pool(self, challenge: Challenge, *, alone: bool) -> Iterator[Block]:
        scene, state, number = self.scene, self.state, challenge.number
        if not alone:
            up = "▶ " * (challenge.open and state.up[0] is challenge)
            # Its rating is on the next line, and would wrap on this one.
            kind = f"{challenge.threat} {challenge.type}".title() if challenge.name else ""
            name = f"{up}{f'#{number} ' * challenge.open}{bold(challenge.name or challenge)}"
            yield dotted(name, kind)
        if not challenge.open:
            yield progress(
                challenge, "out of time" * (challenge.timer == 0 and not challenge.beaten)
            )
            return
        yield from self._time(challenge, alone=alone)
        yield dotted(*map(italic, _terms(challenge)))
        yield from self._clock(str(number), "Times out")
        if challenge.splitting:
            old, new = challenge.split(challenge.splitting)
            yield f"Splits next round into {bold(old)} and {bold(new)}"
        yield from (situational_line(held) for held in state.traits if held.challenge == number)
        members = (member for member in state.huddle.members if member.challenge == number)
        leader_first = sorted(members, key=lambda member: not member.leads)
        yield dotted(*(self._member(member, challenge) for member in leader_first))
        if not (alone or leader_first or state.owed or state.up[0] is challenge) and self._free:
            yield Row(
                italic("Nobody faces it"), scene.button("lead", f"Lead #{number}", value=number)
            )
        for declared in state.huddle.declared:
            if declared.challenge == number:
                source = declared.trait.name or listing(scene.names(self.table, [declared.by]))
                text = f"{source or 'Added'}: {modifiers_text(declared.trait)}"
                yield dotted(text, "one roll" if declared.once else None)

    def _time(self, challenge: Challenge, *, alone: bool) -> Iterator[Block]:
        """Its progress and its timer. Among several, Buy Time is shown only in the last round."""
        state, timer = self.state, challenge.timer if challenge.threat else None
        left = f"{count(timer, 'round')} left" if timer else ""
        yield progress(challenge, "" if alone else left)
        last = f" of {state.round.number + timer - 1}" if timer else ""
        time = f"Round {state.round.number}{last}" if alone and challenge.threat else ""
        ours = state.up[1] is Side.COHORT and not (state.round.bought_time or state.owed)
        offered = ours and timer and challenge.buy_time and (alone or timer == 1)
        if offered and counters.level(self.table, counters.DESTINY):
            buy = self.scene.button("buy time", "Buy Time", value=challenge.number)
            yield Row(f"{time}\n{italic('1 more round for 1 Destiny')}".strip(), buy)
        else:
            yield from (
                time,
                italic("Buy Time: 1 more round needs 1 Destiny") if offered and timer == 1 else "",
            )

    def _member(self, member: Member, challenge: Challenge) -> str:
        (name,) = self.scene.names(self.table, [member.pc])
        if member.stressed_out:
            return f"{name} is Stressed Out"
        using = f" using {member.using.title()}" if member.using else ""
        dice = f" ({member.dice(challenge.type)}d6)" if challenge.type else ""
        role = "leads" if member.leads else "assists"
        acted = {key: number for number, key in self.state.round.faced}.get(member.pc)
        rolled = any(number == challenge.number for number, _ in self.state.round.faced)
        later = " from next round" * (acted != challenge.number and (rolled or acted is not None))
        return f"{name} {role}{using}{self.scene.shown(self.table, [member.pc], dice)}{later}"

    # The Cohort

    def _traits(self) -> Iterator[str]:
        """Those that are no one Challenge's. Conditions look as they do in every game."""
        state, table = self.state, self.table
        if state.over or state.up[0].fixed:
            return
        for held in state.traits:
            if held.challenge is None and not held.bearer:
                yield f"{'Cohort' if held.holder else 'Event'}: {situational_line(held)}"
        pcs = ((pc.name, pc.conditions) for pc in self.scene.concerned(table))
        for name, conditions in ((COHORT, party_conditions(table)), *pcs):
            yield f"{bold(name)}: {dotted(*map(str, conditions))}" * bool(conditions)

    def _cohort(self) -> Iterator[Block]:
        table, pcs = self.table, self.scene.concerned(self.table)
        shown = [counters.DESTINY, counters.DOOM]
        if counters.level(table, counters.COHORT_STRESS) or not pcs:
            shown.append(counters.COHORT_STRESS)
        levels = {one.track.name: counters.level(table, one) for one in shown}
        if any(levels.values()) or not pcs:
            yield dotted(*(f"{_WHOSE.get(name, '')}{name} {bold(n)}" for name, n in levels.items()))
        if len(self.state.open) > 1 and pcs:
            # Several Challenges leave a phone no room for bars.
            figures = (meter(pc.name, pc.stress, with_bar=False) for pc in pcs)
            yield f"{italic('Stress')} {dotted(*figures)}"
        elif pcs:
            yield from (italic("Stress"), *(meter(pc.name, pc.stress) for pc in pcs))
        if pcs and all(pc.stress.spent for pc in pcs):
            end = None if self.state.over else self.scene.button("close", "Close…")
            yield Row(bold("The whole Cohort is Stressed Out. The GM decides what follows."), end)

    # What comes next

    def _next_step(self) -> Iterator[Block]:
        scene, state = self.scene, self.state
        yield stress_row(scene, self.table)
        if state.over:
            return
        first, *others = self._turn_rows()
        yield from [f"Then {first.text}"] if state.owed else [first, *others]
        yield from (f"The Cohort's next roll spends {spend_text(one)}." for one in state.planned)
        yield from self._clock(TURN_CLOCK, "The turn plays itself")

    def _turn_rows(self) -> Iterator[Row]:
        scene, state = self.scene, self.state
        (challenge, side), waiting = state.up, scene.yet_to_act(self.table)
        anyone = self._names(waiting, "or") or bold("Anyone")
        lead = scene.button("lead", "Lead", value=challenge.number, primary=side is Side.COHORT)
        if side is Side.CHALLENGE:
            pool, name = hand_text(state.hand(challenge, side)), short_name(state, challenge)
            text, label = f"{bold('GM')} to roll {pool} for {name}", "Roll"
            if counters.AUTO_STRIKE.at(self.table):
                text, label = f"{bold(name)} is to roll {pool}", "Let it strike"
            yield Row(text, scene.button("strike", label, value=challenge.number, primary=True))
            if scene.may_step_in(self.table):
                yield Row(f"{anyone} may face it and go first", lead)
        elif challenge.threat and scene.overwhelmed(self.table):
            yield Row("")
        elif state.expertise_dice(challenge) is None:
            yield Row(f"{anyone} to lead. Others may assist", lead)
        else:
            group = [member.pc for member in state.group(challenge)]
            roll = scene.button("roll", "Roll", value=challenge.number, primary=True)
            pool = scene.shown(self.table, group, f" {self._cohorts_pool(challenge)}")
            yield Row(f"{self._names(group[:1]) or bold('The Cohort')} to roll{pool}", roll)
            if others := self._names(key for key in self._free if key not in group):
                yield Row(f"{others} yet to act")

    def _cohorts_pool(self, challenge: Challenge) -> str:
        state, hand = self.state, self.state.hand(challenge, Side.COHORT)
        modifiers = state.modifiers(challenge, Side.COHORT)
        added = sum(one.count for one in modifiers if isinstance(one, AddDice))
        capped = (state.expertise_dice(challenge) or 0) + added > hand.size
        return f"{hand_text(hand)}{f', the cap for a Cohort of {state.cohort.size}' * capped}"

    def _can_be_assisted(self) -> bool:
        scene, table = self.scene, self.table
        group = {member.pc for member in self.state.group(self.state.up[0])}
        all_in = bool(group and scene.concerned(table)) and group >= {*scene.yet_to_act(table)}
        return not (all_in or scene.overwhelmed(table))

    def _buttons(self) -> Iterator[Button]:
        scene, state = self.scene, self.state
        if state.owed:
            yield scene.button("stress", "Share…")
        elif not state.over:
            if state.up[1] is Side.COHORT and self._can_be_assisted():
                yield scene.button("assist", "Assist", value=state.up[0].number)
            carried_over = state.group(state.up[0])[1:] and scene.round_now(self.table) != 1
            if state.up[1] is Side.COHORT and carried_over:
                yield scene.button("lead", "Lead instead", value=state.up[0].number)
            if any(pc.usable for pc in scene.concerned(self.table)) and not state.up[0].fixed:
                yield scene.button("use", "Use a trait…")
        if not state.over:
            yield scene.more_button()


def _terms(challenge: Challenge) -> Iterator[str]:
    """What the GM said of it beyond its notation."""
    then = challenge.then and full_name(challenge.then)
    said = {
        f"needs {challenge.needs}": challenge.needs,
        "acts first": challenge.acts_first,
        "no Buy Time": challenge.threat and not challenge.buy_time,
        "fixed pool": challenge.fixed,
        "unresolved dice become Stress": challenge.stress,
        f"{'leads on to' if challenge.follows_win else 'else'} {then}": then,
    }
    return (text for text, holds in said.items() if holds)
