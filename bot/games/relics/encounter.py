"""What an Event and a Test both keep between requests, and whom they wait for."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from pydantic import Field

from bot.games.relics.conditions import borne
from bot.games.relics.counters import AUTO_STRIKE, NINE, STRESS_RATE
from bot.games.relics.pc import CohortMember, Pc, cohort
from bot.games.relics.words import POOL, RATING
from bot.model.battle_map import MappedScene
from bot.model.card import Button
from bot.model.changes import Effects
from bot.model.clock import Clock
from bot.model.references import Ref
from bot.model.seats import gms_of
from bot.model.table import Table
from bot.play.excerpts import joined
from bot.play.order import running
from bot.words import Flag, find_all, scan, take_out
from rules import relics
from rules.relics import Side
from rules.relics.huddle import Member
from rules.relics.stress import Burden
from rules.relics.traits import Situational

TURN_CLOCK = "turn"
"""Any other clock is named by the number of the Challenge that it times."""


class Encounter(MappedScene):
    game = "relics"
    verb = "turn move"
    due_verb = "turn due"

    state: relics.Event
    joined: list[CohortMember] = Field(default_factory=list)
    party: int | None = None
    called: bool = False
    """The GM called for it, so it concerns even those who stay out of the huddle."""
    invited: list[Ref] = Field(default_factory=list)
    """The only PCs who may join, if the GM named any."""
    rolls: int = 0
    by_hand: bool = False
    """The last roll's dice were entered by hand."""
    earned: Effects = Field(default_factory=Effects)
    """The Destiny and Doom of the last roll."""
    landed: Effects = Field(default_factory=Effects)
    """The Stress that has landed since the last roll."""
    stopped: list[Clock] = Field(default_factory=list)
    seconds_a_turn: int | None = None
    unattended: int = 0
    """How many turns in a row the clock has played."""

    @property
    def roster(self) -> Sequence[CohortMember]:
        return self.joined

    @property
    def stress_owed(self) -> int:
        return sum(burden.stress for burden in self.state.owed)

    def enrol(self, who: CohortMember) -> None:
        if all(other.key != who.key for other in self.joined):
            self.joined.append(who)

    def enrol_cohort(self, table: Table) -> None:
        """Put all whom it concerns on the roster, so that it can wait for them."""
        for pc in self.concerned(table) if self.live else ():
            self.enrol(CohortMember.of(pc))

    def warning(self, clock: Clock) -> str:
        timed = [one for one in self.state.open if str(one.number) == clock.name]
        return f"{timed[0]} times out" if timed else "The turn plays itself"

    def current(self, table: Table) -> relics.Event:
        """The rules' Event, with today's sheets, conditions, Stress and house rules."""
        huddle = self.state.huddle
        members = tuple(_refreshed(table, one) for one in huddle.members if self.who(table, one.pc))
        counted = {member.pc for member in members} | {pc.id for pc in cohort(table)}
        traits = self._traits(table, table.all(Pc, lambda pc: pc.id in counted))
        return replace(
            self.state,
            traits=traits,
            # Amending the last roll would put back the conditions that it met.
            unsettled=self.state.unsettled if set(traits) == set(self.state.traits) else None,
            huddle=replace(huddle, members=members),
            cohort=relics.Cohort(
                self.party or len(counted) or 1,
                stated=self.party is not None,
                stress_per_success=STRESS_RATE.at(table),
                destiny_for_a_nine=NINE.at(table),
            ),
        )

    def _traits(self, table: Table, pcs: Iterable[Pc]) -> tuple[Situational, ...]:
        """Its own, and the conditions. Of those it remembers only which have met a roll."""
        felt = {(one.bearer, one.trait.name) for one in self.state.traits if one.felt}
        held = (
            replace(one, felt=(one.bearer, one.trait.name) in felt) for one in borne(table, pcs)
        )
        # A turn order counts their rounds, as it does in every game.
        if running(table):
            held = (replace(one, rounds=None) for one in held)
        return (*(one for one in self.state.traits if not one.bearer), *held)

    @property
    def movable(self) -> bool:
        """Whether the last roll's Simple modifiers can move: not once a Test has had a sequel."""
        state = self.state
        last = state.unsettled and state.last
        if not last or any(one.sequel and not one.threat for one in state.challenges):
            return False
        return bool(last.pool.hindering or last.pool.beneficial)

    # Who is who. The rules know each by a key: see `CohortMember.key`.

    def who(self, table: Table, key: str) -> CohortMember | None:
        """None for a PC whose sheet has been deleted."""
        if pc := table.get(Pc, key):
            return CohortMember.of(pc)
        return next((who for who in self.joined if who.key == key and not who.character), None)

    def names(self, table: Table, keys: Iterable[str]) -> list[str]:
        return [who.name for key in keys if (who := self.who(table, key))]

    def players(self, table: Table, keys: Iterable[str]) -> list[int]:
        players = (who.player(table) for key in keys if (who := self.who(table, key)))
        return list(dict.fromkeys(filter(None, players)))

    def shown(self, table: Table, keys: Sequence[str], figures: str, otherwise: str = "") -> str:
        """Text that tells of their dice, unless the numbers of one of them are hidden."""
        seen = all(who.shown(table, "seen") for who in self.joined if who.key in keys)
        return figures if seen else otherwise

    def concerned(self, table: Table) -> list[Pc]:
        """The Cohort, or those of it whom the GM named."""
        return [pc for pc_id in self.invited if (pc := table.get(Pc, pc_id))] or cohort(table)

    def bearers(self, table: Table, *burdens: Burden) -> list[Pc | None]:
        """Who shares some Stress. None stands for each player without a sheet."""
        found: list[Pc | None] = []
        for burden in burdens:
            pcs = [table.get(Pc, key) for key in burden.facing if self.who(table, key)]
            if self.called or not pcs:
                pcs += [pc for pc in self.concerned(table) if pc.id not in burden.facing]
            found += [
                pc for pc in pcs or [None] if pc not in found and not (pc and pc.stress.spent)
            ]
        return found

    def gms(self, table: Table) -> list[int]:
        return gms_of(table) or [*filter(None, [self.owner])]

    # Whose turn

    def _able(self, table: Table) -> list[str]:
        sheetless = (who.key for who in self.joined if not who.character)
        return [*(pc.id for pc in self.concerned(table) if not pc.stress.spent), *sheetless]

    def overwhelmed(self, table: Table) -> bool:
        """Whether the whole Cohort is Stressed Out."""
        return bool(self.concerned(table)) and not self._able(table)

    def yet_to_act(self, table: Table) -> list[str]:
        return [key for key in self._able(table) if key not in self.state.round.acted]

    def may_step_in(self, table: Table) -> bool:
        """Whether the Challenge that is up strikes only because nobody has turned to face it."""
        state = self.current(table)
        challenge, side = state.up
        unopposed = side is Side.CHALLENGE and state.untouched(challenge)
        anyone = self.yet_to_act(table) or not (self._able(table) or self.concerned(table))
        return bool(unopposed and anyone and not challenge.acts_first)

    def _to_share(self, table: Table) -> list[str]:
        return [pc.id for pc in self.bearers(table, *self.state.owed) if pc]

    def _to_roll(self, table: Table) -> list[str]:
        """On the Cohort's turn, its Leader or else all who could be.

        With auto strike, a Challenge waits only for somebody to face it or to let it strike.
        """
        state = self.current(table)
        if state.over or (state.up[1] is Side.CHALLENGE and not AUTO_STRIKE.at(table)):
            return []
        if state.up[1] is Side.CHALLENGE:
            return self.yet_to_act(table) or self._able(table)
        return [one.pc for one in state.group(state.up[0]) if one.leads] or self.yet_to_act(table)

    def waiting(self, table: Table) -> list[int]:
        keys = self._to_share(table) or self._to_roll(table)
        return [place for place, who in enumerate(self.joined) if who.key in keys]

    def in_turn(self, table: Table) -> list[int]:
        """The Cohort's turn is its assistants' too, though only the Leader is waited for."""
        state = self.current(table)
        if state.over:
            return self.waiting(table)
        keys = self._to_roll(table)
        if state.up[1] is Side.COHORT:
            keys = [*(one.pc for one in state.group(state.up[0])), *self.yet_to_act(table)]
        return [place for place, who in enumerate(self.joined) if who.key in keys]

    def moves_for_test(self, table: Table, character: Ref, line: str) -> list[Button]:
        """A Test of the type that is up, and with no rating but a called Test's own."""
        state = self.current(table)
        if state.over or state.up[1] is not Side.COHORT or character not in self.yet_to_act(table):
            return []
        if (challenge := state.up[0]).type is None:
            return []
        own = Flag(challenge.type, *[str(challenge.rating)] * self.called, many=True)
        said, rest = take_out(scan(line), own)
        if challenge.type not in said.keys or find_all(rest, RATING):
            return []
        leads = any(one.leads and one.pc == character for one in state.group(challenge))
        moves = ["roll"] if leads or find_all(rest, POOL) else ["lead", "assist"]
        return [
            self.button_saying(joined(rest), move, move.title(), value=challenge.number)
            for move in moves
        ]

    def sharers(self, table: Table) -> list[int]:
        """The players whose PCs have Stress to share."""
        return self.players(table, self._to_share(table))

    def awaited(self, table: Table) -> list[int]:
        """Whoever has the turn, since a roll shares any Stress that is left."""
        if self.state.over:
            return self.sharers(table)
        if self.overwhelmed(table):
            return self.gms(table)
        theirs = self.current(table).up[1] is Side.CHALLENGE
        if theirs and AUTO_STRIKE.at(table):
            return self.sharers(table) or self.players(table, self._to_roll(table))
        return self.gms(table) if theirs else self.players(table, self._to_roll(table))


def _refreshed(table: Table, member: Member) -> Member:
    pc = table.get(Pc, member.pc)
    return replace(member, sheet=pc.sheet, stressed_out=pc.stress.spent) if pc else member
