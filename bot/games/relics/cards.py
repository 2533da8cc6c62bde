"""The card of an Event or a Test: what has just happened, every pool, and who is awaited."""

from collections.abc import Iterator

from bot.games.relics import tides
from bot.games.relics.controls import controls
from bot.games.relics.encounter import TURN_CLOCK, Encounter
from bot.games.relics.pc import Pc
from bot.games.relics.roll_lines import hand_text, net_text, spend_text, turn_lines
from bot.games.relics.trait_words import effects, situational_line
from bot.model.card import Card, Section, Tone
from bot.model.table import Table
from bot.model.text import bold, count, dotted, italic, listing, mention
from bot.play.clocks import clock_line
from bot.play.drawing import headline, lined_up
from rules.relics import AddDice, Challenge, Side
from rules.relics.event import Turn
from rules.relics.huddle import Member

_AT_A_GLANCE = 6
_NO_DICE = "A Leader below Rank 2 brings no dice. With “together”, others can join the Test."


def test_outcome(test: Challenge, turn: Turn | None) -> tuple[str, Tone]:
    if turn and turn.pool.disaster:
        return "Disaster", Tone.AWFUL
    if test.beaten and test.rating > 1:
        return "Fully resolved", Tone.GREAT
    if test.passed and (test.sequel or (test.stress and not test.beaten)):
        return "Partly resolved", Tone.MIXED
    return ("Passed", Tone.GOOD) if test.passed else ("Failed", Tone.BAD)


class Drawing:
    def __init__(self, encounter: Encounter, table: Table) -> None:
        self.encounter, self.table = encounter, table
        self.state = encounter.current(table)

    def event(self) -> Card:
        state, last = self.state, None if self.encounter.news else self.state.last
        title, tone = self._event_outcome(last)
        shown = state.open or state.challenges[-_AT_A_GLANCE:]
        pools = [Section(self._title(each), [*self._pool(each)]) for each in shown]
        status = [self._stress(), *self._up_next()]
        lines = [*(self._roll(last) if last else ()), *self._aftermath(), *self._whole_event()]
        # Discord cuts a long card's last sections, and those must not be whose turn it is.
        sections = [*pools, *status] if len(pools) <= _AT_A_GLANCE else [*status, *pools]
        return self._card(title, tone, lines, sections)

    def test(self) -> Card:
        state, (test,) = self.state, self.state.challenges
        note = italic(self.encounter.note) if self.encounter.note else ""
        if test.open:
            lines = [note, *self._pool(test)]
            return self._card(str(test), Tone.PLAIN, lines, self._up_next())
        if test.closed:
            return self._card("The Test is called off", Tone.PLAIN, [note], [])
        verdict, tone = test_outcome(test, state.last)
        lines = [dotted(f"{bold(verdict)} {_pips(test)}", note)]
        lines += [*self._test_roll(state.last), *self._aftermath()]
        return self._card(f"{test.resolved} of {test.rating}", tone, lines, [])

    def _card(self, title: str, tone: Tone, lines: list[str], sections: list[Section]) -> Card:
        return Card(
            headline(title, tone),
            lines,
            tone=tone,
            sections=sections,
            controls=controls(self.encounter, self.state, self.table),
            footer=self.encounter.understood,
        )

    def _name(self, pc_id: str) -> str:
        return self.encounter.name_of(self.table, pc_id)

    # What has just happened

    def _event_outcome(self, last: Turn | None) -> tuple[str, Tone]:
        state = self.state
        if last and last.after.beaten:
            return "Beaten!", Tone.GREAT
        if state.lapsed:
            enough = all(each.passed for each in state.lapsed)
            return "Time has run out", Tone.MIXED if enough else Tone.BAD
        if last is None:
            return self.encounter.news or "The Event", Tone.PLAIN
        if last.pool.disaster:
            tone = Tone.AWFUL if last.side is Side.COHORT else Tone.GOOD
            return f"Disaster for the {last.side.title()}", tone
        if last.side is Side.COHORT:
            resolved = f"{count(last.resolved, 'die', 'dice')} resolved"
            return resolved, Tone.GOOD if last.resolved else Tone.MIXED
        return f"{last.stress or 'No'} Stress", Tone.BAD if last.stress else Tone.GOOD

    def _roll(self, turn: Turn) -> Iterator[str]:
        if len(self.state.challenges) == 1:
            return turn_lines(turn, f"The {turn.side.title()}")
        short = f"#{turn.challenge.number} {turn.challenge.name}".strip()
        return turn_lines(turn, short if turn.side is Side.CHALLENGE else f"The group on {short}")

    def _test_roll(self, turn: Turn | None) -> list[str]:
        if turn is None:
            return ["Nobody rolled."]
        who = listing(bold(self._name(each)) for each in turn.facing if self._name(each))
        if any(pc and pc.hidden for pc in (self.table.get(Pc, each) for each in turn.facing)):
            return [f"{who} rolled {bold(net_text(turn.pool.net))}"]
        empty = "" if turn.pool.faces else italic(_NO_DICE)
        return [*turn_lines(turn, who or "The Cohort"), empty]

    def _aftermath(self) -> Iterator[str]:
        for each in self.state.lapsed:
            if each.threat:
                enough = each.needs and f", of the {each.needs} needed"
                yield f"{bold(each)} ends with {each.resolved} resolved{enough or ''}."
            if each.stress:
                yield f"Unresolved dice become {bold(f'{each.unresolved} Stress')}."
            if each.sequel:
                yield f"{bold(each.sequel)} begins."
        yield dotted(*self._landed())
        if owed := sum(each.stress for each in self.state.owed):
            pcs = (
                pc for each in self.state.owed for pc in self.encounter.bearers(self.table, each)
            )
            names = dict.fromkeys(pc.name if pc else "those without sheets" for pc in pcs)
            yield f"{bold(f'{owed} Stress to share')} among {listing(names)}."

    def _landed(self) -> Iterator[str]:
        totals: dict[str | None, int] = {}
        for share in self.encounter.landed:
            totals[share.pc] = totals.get(share.pc, 0) + share.amount
        for pc_id, amount in totals.items():
            pc = self.table.get(Pc, pc_id or "")
            out = f" and is {bold('Stressed Out')}" if pc and pc.stress.spent else ""
            yield f"{pc.name if pc else 'The Cohort'} takes {amount} Stress{out}"

    # How things stand

    def _title(self, challenge: Challenge) -> str:
        if len(self.state.challenges) == 1:
            return str(challenge)
        up = challenge.open and self.state.up[0] is challenge
        return f"{'▶ ' * up}#{challenge.number} {challenge}"

    def _pool(self, challenge: Challenge) -> Iterator[str]:
        state, number = self.state, challenge.number
        progress = f"{_pips(challenge)} {challenge.resolved} of {challenge.rating} resolved"
        if not challenge.open:
            yield progress
            return
        timer = challenge.threat and challenge.timer and f"{count(challenge.timer, 'round')} left"
        yield dotted(progress, timer or None)
        if challenge.threat and len(state.challenges) == 1 and state.last is None:
            yield italic(f"Each resolved die strikes back as A{challenge.threat.auto_result}.")
        yield dotted(*map(italic, _terms(challenge)))
        for clock in self.encounter.clocks:
            yield clock_line(clock, "Times out") if clock.name == str(number) else ""
        if challenge.splitting:
            old, new = challenge.split(challenge.splitting)
            yield f"Splits next round into {bold(old)} and {bold(new)}"
        yield from (situational_line(each) for each in state.traits if each.challenge == number)
        members = (each for each in state.huddle.members if each.challenge == number)
        leader_first = sorted(members, key=lambda each: not each.leads)
        yield dotted(*(self._member(each, challenge) for each in leader_first))
        for each in state.huddle.declared:
            if each.challenge == number:
                source = each.trait.name or self._name(each.by) or "Typed"
                yield dotted(f"{source}: {effects(each.trait)}", "once" if each.once else None)

    def _member(self, member: Member, challenge: Challenge) -> str:
        name, pc = self._name(member.pc), self.table.get(Pc, member.pc)
        if member.stressed_out:
            return f"{name} is Stressed Out"
        using = f" using {member.using.title()}" if member.using else ""
        counts = challenge.type and not (pc and pc.hidden)
        dice = f" ({member.dice(challenge.type)}d6)" if counts else ""
        return (
            f"{bold(name)} leads{using}{dice}" if member.leads else f"{name} assists{using}{dice}"
        )

    def _whole_event(self) -> Iterator[str]:
        """The table's counters, and the traits that belong to no one Challenge."""
        table, counters = self.table, [tides.DESTINY, tides.DOOM]
        if tides.level(table, tides.COHORT_STRESS) or not self.encounter.concerned(table):
            counters.append(tides.COHORT_STRESS)
        yield dotted(*(f"{each.track.name} {bold(tides.level(table, each))}" for each in counters))
        for each in self.state.traits:
            if each.challenge is None and not self.state.over:
                yield f"{'Cohort' if each.holder else 'Event'}: {situational_line(each)}"

    def _stress(self) -> Section:
        pcs = self.encounter.concerned(self.table)
        lines = list(map(_stress_line, pcs))
        if pcs and all(pc.stress.spent for pc in pcs):
            lines.append(bold("The whole Cohort is Stressed Out. The GM decides what follows."))
        return Section("Stress", lines)

    def _up_next(self) -> list[Section]:
        state = self.state
        if state.over:
            return []
        challenge, side = state.up
        awaited = listing(map(mention, self.encounter.awaited(self.table)[:10]), "or")
        title = f"{challenge} strikes" if side is Side.CHALLENGE else "the Cohort's turn"
        if side is Side.CHALLENGE:
            lines = [self._ready(challenge, side), "Waiting for the GM to Roll."]
            if self.encounter.may_step_in(self.table):
                lines.append("Nobody faces it. Whoever has not acted may Lead, and go first.")
        elif state.expertise_dice(challenge) is None:
            lines = [f"Waiting for a Leader{awaited and ': '}{awaited}. Others may Assist."]
        else:
            lines = [
                self._ready(challenge, side),
                f"Waiting for {awaited or 'the Cohort'} to Roll.",
            ]
        lines += (f"The Cohort's next roll spends {spend_text(each)}." for each in state.planned)
        clocks = (each for each in self.encounter.clocks if each.name == TURN_CLOCK)
        lines += (clock_line(each, "The turn plays itself") for each in clocks)
        title = f"Round {state.round.number}: {title}" if challenge.threat else "One roll for all"
        return [Section(title, lines)]

    def _ready(self, challenge: Challenge, side: Side) -> str:
        state = self.state
        hand, modifiers = state.hand(challenge, side), state.modifiers(challenge, side)
        added = sum(each.count for each in modifiers if isinstance(each, AddDice))
        capped = side is Side.COHORT and (state.expertise_dice(challenge) or 0) + added > hand.size
        cap = f", the cap for a Cohort of {state.cohort.size}" if capped else ""
        return f"A pool of {hand_text(hand)}{cap}."


def _stress_line(pc: Pc) -> str:
    name = pc.name if pc.hidden else lined_up(pc.stress, pc.name)
    return dotted(name, bold("Stressed Out") if pc.stress.spent else None)


def _pips(challenge: Challenge) -> str:
    return "◆" * challenge.resolved + "◇" * challenge.unresolved


def _terms(challenge: Challenge) -> Iterator[str]:
    """What the GM said of it beyond its notation."""
    said = {
        f"needs {challenge.needs}": challenge.needs,
        "acts first": challenge.acts_first,
        "no Buy Time": challenge.threat and not challenge.buy_time,
        "fixed pool": challenge.fixed,
        "unresolved dice become Stress": challenge.stress,
        f"else {challenge.then}": challenge.then,
    }
    return (text for text, holds in said.items() if holds)
