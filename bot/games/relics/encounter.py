"""What an Event and a Test both keep between requests."""

from dataclasses import replace

from pydantic import Field

from bot.games.relics.pc import Pc, cohort
from bot.games.relics.tides import NINE, STRESS_RATE
from bot.model.activity import Activity
from bot.model.clock import Clock
from bot.model.piece import DiscordId, Stored
from bot.model.request import On
from bot.model.seats import GmSeat
from bot.model.table import Table
from rules import relics
from rules.relics import Side
from rules.relics.huddle import Member
from rules.relics.stress import Burden

TURN_CLOCK = "turn"
"""Any other clock is named by the number of the Challenge that it times."""


class Guest(Stored):
    """Someone in a huddle without a sheet."""

    member: DiscordId
    name: str


class Share(Stored):
    """Stress that has landed on a PC or, with none, on the table's Cohort Stress."""

    pc: str | None
    amount: int


class Encounter(Activity):
    game = "relics"
    due_verb = "turn due"

    state: relics.Event
    party: int | None = None
    guests: dict[str, Guest] = Field(default_factory=dict)
    called: bool = False
    """The GM called for it, so it concerns even those who stay out of the huddle."""
    invited: list[str] = Field(default_factory=list)
    """The only PCs who may join, if the GM named any."""
    landed: list[Share] = Field(default_factory=list)
    """Since the last roll, whose amendment would have to give it back."""
    stopped: list[Clock] = Field(default_factory=list)
    seconds_a_turn: int | None = None
    unattended: int = 0
    """How many turns in a row the clock has played."""
    note: str = ""
    news: str = ""
    """The headline, when something other than a roll was the last to happen."""
    understood: str = ""

    @property
    def button(self) -> On:
        """What is finished has no next step, but its last roll can still be amended."""
        return On(self.id) if self.finished else self.now

    def warning(self, clock: Clock) -> str:
        timed = [each for each in self.state.open if str(each.number) == clock.name]
        return f"{timed[0]} times out" if timed else "The turn plays itself"

    def current(self, table: Table) -> relics.Event:
        """The rules' Event, with today's sheets, Stress and house rules."""
        members = tuple(
            filter(None, (self._seen(table, each) for each in self.state.huddle.members))
        )
        counted = {each.pc for each in members} | {each.id for each in cohort(table)}
        return replace(
            self.state,
            huddle=replace(self.state.huddle, members=members),
            cohort=relics.Cohort(
                self.party or len(counted) or 1,
                stated=self.party is not None,
                stress_per_success=STRESS_RATE.at(table),
                destiny_for_a_nine=NINE.at(table),
            ),
        )

    def _seen(self, table: Table, member: Member) -> Member | None:
        if pc := table.get(Pc, member.pc):
            return replace(member, sheet=pc.sheet, stressed_out=pc.stress.spent)
        return member if member.pc in self.guests else None

    def name_of(self, table: Table, pc_id: str) -> str:
        who = table.get(Pc, pc_id) or self.guests.get(pc_id)
        return who.name if who else ""

    def player_of(self, table: Table, pc_id: str) -> int | None:
        if pc := table.get(Pc, pc_id):
            return pc.owner
        return self.guests[pc_id].member if pc_id in self.guests else None

    def concerned(self, table: Table) -> list[Pc]:
        """The Cohort, or those of it whom the GM named."""
        named = [pc for pc_id in self.invited if (pc := table.get(Pc, pc_id))]
        return named or cohort(table)

    def bearers(self, table: Table, burden: Burden) -> list[Pc | None]:
        """Who shares some Stress. None stands for each player without a sheet."""
        pcs: list[Pc | None] = [
            table.get(Pc, each) for each in burden.facing if self.name_of(table, each)
        ]
        if self.called or not pcs:
            pcs += [pc for pc in self.concerned(table) if pc.id not in burden.facing]
        pcs = pcs or [None]
        return [pc for pc in pcs if pc is None or not pc.stress.spent]

    def gms(self, table: Table) -> list[int]:
        seat = table.first(GmSeat)
        return list(seat.holders.members if seat else filter(None, [self.owner]))

    def yet_to_act(self, table: Table) -> list[str]:
        able = [pc.id for pc in self.concerned(table) if not pc.stress.spent]
        return [pc for pc in (*able, *self.guests) if pc not in self.state.round.acted]

    def may_step_in(self, table: Table) -> bool:
        """Whether the Challenge that is up strikes only because nobody has turned to face it."""
        state = self.current(table)
        challenge, side = state.up
        unopposed = side is Side.CHALLENGE and state.untouched(challenge)
        anyone = self.yet_to_act(table) or not (self.guests or self.concerned(table))
        return bool(unopposed and anyone and not challenge.acts_first)

    def awaited(self, table: Table) -> list[int]:
        state = self.current(table)
        if state.over:
            ids = [pc.id for each in state.owed for pc in self.bearers(table, each) if pc]
        elif state.up[1] is Side.CHALLENGE:
            return self.gms(table)
        else:
            leaders = [each.pc for each in state.group(state.up[0]) if each.leads]
            ids = leaders or self.yet_to_act(table)
        return list(dict.fromkeys(filter(None, (self.player_of(table, each) for each in ids))))
