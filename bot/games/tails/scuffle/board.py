"""A scuffle's board: a row for each player, with their next step, and a line for their foes."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.games.tails.pony import STAMINA, Pony, distance
from bot.games.tails.scuffle.scuffler import Scuffler
from bot.games.tails.scuffle.state import LOST, Reach, ScuffleState, everyone_in
from bot.model.battle_map import open_map
from bot.model.card import Block, Button, Card, Row, Tone
from bot.model.table import Table
from bot.model.text import bold, count, dotted, italic, listing
from bot.play.cast import party
from bot.play.conditions import conditions_text
from bot.play.drawing import NUMBERS_HIDDEN, headline, meter, names_by_text
from bot.play.order import running
from rules.tails.ranges import HOOF_REACH
from rules.tails.scuffles import Bout

_MOST_METERS, _MOST_BARS = 2, 4
NPCS = "npcs"
"""The value of a button that is for the NPCs, even if the GM has a pony too."""
_STUNTS = "With a talent, doubles on a win earn a bonus move: a stunt"
_NPC_TALENTS = "An NPC's talent counts once the GM adds it, with Roll with…"


class _Standing(NamedTuple):
    """What every row needs, worked out once."""

    bouts: list[Bout]
    due: list[Bout]
    sides: list[list[int]]
    reach: Reach


class Scuffle(ScuffleState):
    kind = "tails.scuffle"
    verb = "scuffle move"
    command = "scuffle"

    def usual_moves(self) -> dict[str, str]:
        return {"Roll": "/scuffle again", "Close in and roll": "/scuffle again close in"}

    def verdict(self, table: Table) -> tuple[str, Tone]:
        """How it ended; nothing while it goes on."""
        sides = self.standing(table)
        if all(sides) and not self.finished:
            return "", Tone.PLAIN
        if not any(sides) and not any(who.left for who in self.scufflers):
            return "Double knockout", Tone.AWFUL
        if all(sides) or not any(sides):
            return "The scuffle is over", Tone.MIXED
        winner = int(bool(sides[1]))
        wins = "wins" if len(sides[winner]) == 1 else "win"
        tone = Tone.BAD if self.played_sides(table) == {1 - winner} else Tone.GREAT
        return f"{self.names(table, sides[winner])} {wins} the scuffle", tone

    def card(self, table: Table) -> Card:
        verdict, tone = self.verdict(table)
        lines: list[Block] = []
        steps: list[Button] = []
        now = _Standing(self.bouts(table), self.due(table), self.standing(table), self.reach(table))
        for side in (0, 1):
            places = [place for place, who in enumerate(self.scufflers) if who.side == side]
            rows = {place: row for place in places if (row := self._row(table, place, now))}
            others = [self.scufflers[place] for place in places if place not in rows]
            for place, row in rows.items() if self.lacks_room(table) else ():
                if step := row.button:
                    label = f"{step.label.removesuffix('…')}: {self.names(table, [place])}"
                    steps.append(replace(step, label=label))
                    rows[place] = Row(row.text)
            lines += [*rows.values(), *_in_brief(table, others)]
        mounts = {mount.id: mount for who in self.scufflers if (mount := who.mount(table))}
        unlisted = (mount for mount in mounts.values() if self.place_of(mount.id) is None)
        lines += [meter(mount.name, mount.held(STAMINA.name)) for mount in unlisted]
        if verdict:
            title = headline(verdict, tone, self.note)
        else:
            # Two counts of rounds would disagree, so a turn order's is the one shown.
            counting = running(table) or self
            title = dotted("⚔️ Scuffle", f"round {counting.round_now(table)}", self.note)
        if self.finished:
            return Card(title, lines, tone=tone)
        if verdict and self.offers(table, self.exchanges):
            lines.append(italic("Tokens could still change the last exchange."))
        controls = [*steps, *self._controls(table, now)]
        # One die can never show doubles, which a newcomer should know before the first roll.
        hint = "" if verdict or self.exchanges else dotted(_STUNTS, self._npc_hint(table))
        return Card(title, lines, tone=tone, controls=controls, footer=hint)

    def _npc_hint(self, table: Table) -> str:
        return _NPC_TALENTS * any(_has_idle_talent(table, one) for one in self.scufflers)

    @property
    def is_crowded(self) -> bool:
        return len(self.scufflers) > _MOST_BARS

    def lacks_room(self, table: Table) -> bool:
        """Whether a line for each button would push a result and the map off a phone's screen."""
        return self.is_crowded and open_map(table) is not None

    def _controls(self, table: Table, now: _Standing) -> list[Button]:
        if self.decided(table):
            return [self.button("finish", "End"), self.more_button()]
        ponies = party(table, Pony.game)
        outsiders = not ponies or any(self.place_of(pony.id) is None for pony in ponies)
        join = [self.button("join", "Join")] if outsiders else []
        prone = any(self.scufflers[place].is_prone(table) for place in self.up(table))
        stand = [self.button("stand", "Stand up")] if prone else []
        far = any(
            not self.scufflers[place].player(table)
            and not any(now.reach.strikes(place, foe) for foe in foes)
            for side, foes in (now.sides, now.sides[::-1])
            for place in side
        )
        close = [self.button("close", "NPCs close in", value=NPCS)] if far else []
        return [self.button("with", "Roll with…"), *close, *stand, *join, self.more_button()]

    def _row(self, table: Table, place: int, now: _Standing) -> Row | None:
        """For a player, and for an NPC who has a step to take."""
        who = self.scufflers[place]
        step, button = ("", None) if self.finished else self._next_step(table, place, now)
        if not (button or who.player(table)):
            return None
        # Beside a button a bar takes a line of its own, which a big scuffle cannot spare.
        name = _named(table, who, with_bar=not self.is_crowded)
        between = " " if self.is_crowded else "\n"
        return Row(f"{name}{between}{step}".strip(), button)

    def _out_of_reach(self, table: Table, place: int, now: _Standing) -> tuple[str, Button | None]:
        """The step of a player who has no bout. The GM's Close in is for all the NPCs."""
        who = self.scufflers[place]
        if not (who.player(table) and all(now.sides) and place in now.sides[who.side]):
            return "", None
        foe = now.reach.nearest(place, now.sides[1 - who.side])
        apart = f"{self.names(table, [foe])} is {distance(now.reach.yards(place, foe))} off"
        apart += ", behind a wall" * now.reach.walled_off(place, foe)
        return apart, self.button("close", "Close in", place, primary=True)

    def _next_step(self, table: Table, place: int, now: _Standing) -> tuple[str, Button | None]:
        def button(move: str, label: str) -> Button:
            return self.button(move, label, place, primary=True)

        who = self.scufflers[place]
        bout = next((bout for bout in now.bouts if place in everyone_in(bout)), None)
        last = self.last_of(everyone_in(bout) if bout else [place])
        for exchange in last:
            if exchange.sharer == place:
                total = exchange.rolls.score(who.side)
                gm = "," if who.player(table) else ", for the GM"
                return f"deals {bold(total)} damage{gm} to share", button("share", "Share…")
            if exchange.unseating == place:
                return "must test to stay on", button("stay", "Stay mounted")
        if bout is None:
            return self._out_of_reach(table, place, now)
        yards = min(now.reach.yards(place, foe) for foe in bout[1 - who.side])
        foes = f"vs {self.names(table, bout[1 - who.side])}"
        foes += f", {yards} yards off" * (yards > HOOF_REACH)
        rolling = self.rolling(table, bout)
        bout = rolling if place in everyone_in(rolling) else bout
        if who.ready or bout not in now.due:
            fought = any({place, *bout[1 - who.side]} <= set(one.scufflers) for one in last)
            done = f"{foes} ✓" if fought else f"next {foes}"
            return f"{foes} {italic('ready')}" if who.ready else done, None
        has_players = any(self.scufflers[at].player(table) for at in everyone_in(bout))
        if not who.player(table) and (has_players or place != min(bout, key=len)[0]):
            return "", None
        foes += _using(table, who)
        if friends := [at for at in bout[who.side] if at != place]:
            foes += f"\none roll with {self.names(table, friends)}"
        roll = button("again", self._roll_label(table, friends))
        if any(exchange.drawn and place in exchange.scufflers for exchange in last):
            return f"{foes}\ndrew: roll, or the GM rules", roll
        points = sum(one.points_left for one in last if self.opposed(table, one).striker == place)
        unspent = f"Rolling now wastes {count(points, 'stunt point')}" if points else ""
        return f"{foes}\n{unspent}".strip(), roll

    def _roll_label(self, table: Table, friends: Sequence[int]) -> str:
        """Once the other players in a gang have each taken part, one press rolls for them too."""
        players = [who for at in friends if (who := self.scufflers[at]).player(table)]
        if all(who.willing for who in players) and not all(who.ready for who in players):
            return "Roll for both" if len(friends) == 1 else "Roll for all"
        return "Roll"


def _has_idle_talent(table: Table, who: Scuffler) -> bool:
    npc = None if who.player(table) or who.concealed(table) else who.pony(table)
    return bool(npc and npc.sheet.talents and not who.approach.talents)


def _using(table: Table, who: Scuffler) -> str:
    """Roll keeps the talents of a player's last roll, which they may have forgotten."""
    pony = who.pony(table)
    left = (name for name in who.approach.talents if not pony or pony.uses_left(name) != 0)
    talents = [*left] if who.player(table) else ()
    return f", using {listing(talents)}" if talents else ""


def _marks(table: Table, who: Scuffler) -> list[str]:
    mount, rider = who.mount(table), who.rider(table)
    marks = {
        "has left the table": who.has_left(table),
        who.left: True,
        conditions_text(table, who): True,
        "shooting": who.range,
        f"carries {rider.name}" if rider else "": True,
        "mounted": who.mounted,
        f"on {mount.name}" if mount else "": True,
    }
    return [italic(mark) for mark, applies in marks.items() if mark and applies]


def _state(table: Table, who: Scuffler) -> str:
    """`4/6 · prone`"""
    stamina, lost = who.track(table, STAMINA.name), who.track(table, LOST.name)
    figures = f"has lost {lost}" if lost else ""
    if stamina:
        condition = stamina.condition.lower()
        figures = italic(condition) if condition else who.shown(table, str(stamina), NUMBERS_HIDDEN)
    return dotted(figures, *_marks(table, who))


def _named(table: Table, who: Scuffler, *, with_bar: bool) -> str:
    if with_bar and (stamina := who.track(table, STAMINA.name)):
        return dotted(meter(who.called(table), stamina), *_marks(table, who))
    return f"{bold(who.called(table))}\N{NO-BREAK SPACE}{_state(table, who)}"


def _in_brief(table: Table, npcs: Sequence[Scuffler]) -> list[str]:
    """A meter each for a few. Of more, those who fare alike share a line: `imp 1–3: each 4/6`."""
    if len(npcs) <= _MOST_METERS:
        return [_named(table, npc, with_bar=True) for npc in npcs]
    lines = []
    for names, state, many in names_by_text(
        (npc.called(table), _state(table, npc)) for npc in npcs
    ):
        each = "each\N{NO-BREAK SPACE}" * (many > 1 and state[:1].isdigit())
        lines.append(f"{names}:\N{NO-BREAK SPACE}{each}{state}")
    return [line.removesuffix(":\N{NO-BREAK SPACE}") for line in lines]
