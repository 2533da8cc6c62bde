"""The Event on a table, and its card."""

from pydantic import Field

from bot.games.relics.pc import STRESS, Pc
from bot.model.activity import Activity
from bot.model.card import Button, Card, Section, Tone
from bot.model.table import Table
from bot.model.text import bold, count, dotted, listing
from bot.model.track import Counter, Track
from bot.play.cast import party
from bot.play.drawing import gauge, headline
from rules import relics
from rules.relics import Challenge, Side, Turn

DESTINY = Counter(track=Track(name="Destiny"))
DOOM = Counter(track=Track(name="Doom"), gm_only=True)
COHORT_STRESS = Counter(track=Track(name="Cohort Stress", rises=True))


class Event(Activity):
    kind = "relics.event"
    game = "relics"

    state: relics.Event
    guests: dict[str, str] = Field(default_factory=dict)
    """The names of those in a huddle without a sheet, by member id."""
    understood: str = ""

    def cohort_size(self, table: Table) -> int:
        joined = {join.pc for huddle in self.state.huddles for join in huddle}
        return len(joined | {each.id for each in party(table, self.game)})

    def card(self, table: Table) -> Card:
        state = self.state
        title, tone = self._outcome()
        shown = [each for each in state.challenges if each.open or state.over]
        pcs = party(table, self.game)
        stress = [f"{each.name} {gauge(each.track(STRESS.name), each)}" for each in pcs]
        if loose := table.counter(COHORT_STRESS.track.name):
            stress.append(f"Cohort {loose}")
        return Card(
            headline(title, tone),
            [_turn_line(state.last) if state.last else ""],
            tone=tone,
            sections=[*map(_pool, shown), Section("Stress", stress), *self._up_next(table)],
            controls=self._buttons(),
            footer=self.understood,
        )

    def _outcome(self) -> tuple[str, Tone]:
        last = self.state.last
        if self.state.over:
            if all(each.beaten for each in self.state.challenges):
                return "Beaten!", Tone.GREAT
            return "Time has run out", Tone.BAD
        if last is None:
            return "A Challenge begins", Tone.PLAIN
        if last.pool.disaster:
            ours = last.side is Side.COHORT
            return f"Disaster for the {last.side.title()}", Tone.AWFUL if ours else Tone.GOOD
        if last.side is Side.COHORT:
            resolved = f"{count(last.resolved, 'die', 'dice')} resolved"
            return resolved, Tone.GOOD if last.resolved else Tone.MIXED
        return f"{last.stress or 'No'} Stress", Tone.BAD if last.stress else Tone.GOOD

    def _up_next(self, table: Table) -> list[Section]:
        state = self.state
        if state.over:
            return []
        if state.side is Side.CHALLENGE:
            turn = f"Round {state.round}: {title_of(state.challenge)} strikes"
            return [Section(turn, ["Waiting for the GM to Roll."])]
        leader = [self._name(table, join.pc) for join in state.huddle if join.leads]
        helpers = [self._name(table, join.pc) for join in state.huddle if not join.leads]
        pool = bold(f"{state.pool_size(self.cohort_size(table))}d6")
        lines = [
            f"{bold(leader[0])} leads, with a pool of {pool}."
            if leader
            else "Waiting for a Leader.",
            f"Assisting: {listing(helpers)}" if helpers else "",
        ]
        return [Section(f"Round {state.round}: the Cohort's turn", lines)]

    def _name(self, table: Table, pc_id: str) -> str:
        pc = table.get(Pc, pc_id)
        return pc.name if pc else self.guests.get(pc_id, "Someone")

    def _buttons(self) -> list[Button]:
        if self.finished:
            return []
        moves = ("lead", "assist", "roll") if self.state.side is Side.COHORT else ("roll",)
        return [
            Button(move.title(), "turn", move, on=self.now, primary=move == "roll")
            for move in moves
        ]


def title_of(challenge: Challenge) -> str:
    notation = f"{challenge.threat.title()} {challenge.type.title()} {challenge.rating}"
    return f"{notation} {challenge.name}".strip()


def _pool(challenge: Challenge) -> Section:
    dice = "◆" * challenge.resolved + "◇" * challenge.unresolved
    timer = (
        f"{count(challenge.timer, 'round')} left" if challenge.timer and challenge.open else None
    )
    resolved = f"{challenge.resolved} of {challenge.rating} resolved"
    return Section(title_of(challenge), [dotted(f"{dice} {resolved}", timer)])


def _turn_line(turn: Turn) -> str:
    faces = [f"A{result}" for result in turn.pool.auto] + [str(face) for face in turn.pool.rolled]
    net = count(turn.pool.net, "success", "successes")
    return f"The {turn.side.title()} rolled {bold(' '.join(faces) or 'no dice')}: {net}"
