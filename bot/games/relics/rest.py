"""`/rest` in Relics: a Scene ends, and the Cohort recovers."""

from collections.abc import Sequence
from dataclasses import replace

from pydantic import Field

from bot.games.relics import counters, released, stress
from bot.games.relics.challenges import set_up
from bot.games.relics.conditions import COHORT
from bot.games.relics.encounter import Encounter
from bot.games.relics.odds import whole_huddle
from bot.games.relics.pc import Pc, cohort
from bot.games.relics.results import dice_line
from bot.games.relics.running import tidy
from bot.games.relics.scenes import Event, RolledTest
from bot.games.relics.words import MODIFIER, PARTY, POOL
from bot.model.activity import Show, under_way
from bot.model.card import Button, Card, Tone
from bot.model.inputs import Input
from bot.model.participant import Participant
from bot.model.refusal import Fix, Refusal
from bot.model.story import NO_SCENE, Beat
from bot.model.table import Table
from bot.model.text import bold, dotted, italic, listing
from bot.play.cast import CharacterNames
from bot.play.conditions import end_scene, party_conditions
from bot.play.dice import by_hand_text
from bot.play.drawing import change_lines, headline
from bot.play.game import Verb
from bot.play.moves import Moves, move
from bot.play.play import Play
from bot.play.rolls import Roll
from bot.play.targets import RESTING
from bot.play.turn import Turn
from bot.words import Choice, Filler, Flag, Number, Reading, find_all
from rules import relics
from rules.relics import Expertise, Pool, Side
from rules.relics.huddle import Huddle
from rules.relics.stress import LONG_REST, safe_recovery, share_evenly

KIND = Choice(
    "kind of rest",
    {"safe": "safe", "risky": "risky", "long": "long", "night": "long", "downtime": "long"},
)
_FOR_WHOM = {"long": "each", "safe": "in all, as each Stallion gives 1"}
POINTS = Number("the points", range(100))
TERMS = (KIND, Flag("scene"), POOL, MODIFIER, PARTY, POINTS)
_WHOSE = Filler("everyone everybody all whole party cohort end ends over somewhere place way for")


class Resting(Participant):
    """A PC or, with no sheet, all who play without one."""

    share: int = 0
    dice: int = 0
    """What they brought to a risky rest's pool."""

    @classmethod
    def given(cls, pc: Pc | None, share: int) -> "Resting":
        return cls.of(pc, share=share) if pc else cls(name="The Cohort", share=share)


class Recovery(Roll):
    """Points that were shared evenly, and can be shared another way."""

    kind = "relics.recovery"
    game = "relics"
    verb = "rest move"

    way: str
    points: int
    pool: Pool | None = None
    by_hand: bool = False
    resting: list[Resting] = Field(default_factory=list)
    open_to_change: bool = False

    @property
    def roster(self) -> Sequence[Resting]:
        return self.resting

    @property
    def title(self) -> str:
        return f"The {self.way} rest"

    def shares(self, table: Table) -> stress.Shares:
        present = (who for who in self.resting if not who.has_left(table))
        return [(who.sheet(table, Pc), who.share) for who in present]

    def apply(self, play: Play) -> None:
        for pc, amount in self.shares(play.table):
            stress.add_stress(play, pc, -amount)

    def _where_from(self, table: Table) -> str:
        givers = (who for who in self.resting if who.dice)
        dice = listing(who.shown(table, f"{who.dice} from ") + who.called(table) for who in givers)
        if self.pool and not self.pool.faces:
            return "To lead with Stallion dice takes it as Primary or Secondary."
        return f"Stallion dice{dice and ': '}{dice}. Each success heals 1 Stress."

    def card(self, table: Table) -> Card:
        tracks = filter(None, (change.tracks for change in self.effects.changes))
        healed = sum(before.value - after.value for before, after in tracks)
        title, tone = f"{healed or 'No'} Stress recovered", Tone.GOOD if healed else Tone.PLAIN
        if self.pool and self.pool.disaster:
            title, tone = "Disaster: no Stress recovered", Tone.AWFUL
        rolled = [dice_line(self.pool), italic(self._where_from(table))] if self.pool else []
        lines = [*rolled, *change_lines(self.effects, table)]
        if self.way == "safe" and not self.points:
            lines.append(italic("Nobody has Stallion as Primary or Secondary."))
        elif self.points and not healed and not self.open_to_change:
            lines.append(italic("Nobody had any to lose."))
        elif self.open_to_change and healed < self.points:
            lines.append(italic(f"{self.points - healed} more can be shared out."))
        points = f"{self.points} {_FOR_WHOM.get(self.way, 'in all')}" * bool(self.points)
        return Card(
            headline(title, tone, self.note),
            lines,
            tone=tone,
            controls=[self.button("share", "Share differently…", lasting=True)]
            * self.open_to_change,
            footer=dotted(f"{self.way} rest", points, by_hand_text(self.by_hand)),
        )


def _rest(play: Play) -> Card | Show:
    reading, pcs = play.read(*TERMS, RESTING, _WHOSE), cohort(play.table)
    reading.doubt(KIND)
    for event in play.table.all(Event, lambda one: not one.state.over):
        cause = f"{bold(event.title)} is still open. Rest once it is beaten, or the GM closes it."
        refusal = play.denial(cause)
        refusal.buttons = [Button("Close it", "turn", "close all", once=True)] * play.is_gm
        raise refusal
    if KIND not in reading:
        ways = {"Safe": "scene safe", "Risky": "scene risky", "Long": "long"}
        fixes = [Fix(label, f"relics {words}") for label, words in ways.items()]
        raise Refusal("Which rest does the Cohort take: safe, risky or long?", fixes=fixes)
    if reading.note and find_all(reading.unknown, CharacterNames(play.table)):
        raise Refusal("The Cohort rests together, so name nobody. A note can go in quotes.")
    if pcs and all(pc.owner != play.member.id for pc in pcs):
        play.require_gm("rest a Cohort that they are not in")
    for scene in under_way(play.table, Encounter):
        stress.share_leftovers(play, scene)
        tidy(play, scene)
    made = _recovery(play, reading, pcs)
    _share_out(play, made, reading, pcs)
    # `Rest back at town` is all that is left of a sentence, which reads better whole.
    made.note = (
        play.words.text if reading.unknown[:1].key in RESTING.keys | _WHOSE.keys else reading.note
    )
    play.notices += end_scene(party_conditions(play.table), COHORT)
    for pc in play.table.all(Pc):
        pc.used.clear()
        play.notices += end_scene(pc.conditions, pc.name)
    ends = ", which ends in Disaster" if made.pool and made.pool.disaster else ""
    play.beats.append(Beat(f"The Cohort takes a {made.way} rest{ends}.", scene=NO_SCENE))
    return made.settle(play)


def _share_out(play: Play, made: Recovery, reading: Reading, pcs: list[Pc]) -> None:
    stressed: list[tuple[Pc | None, int]] = [(pc, pc.stress.value) for pc in pcs]
    if (loose := counters.level(play.table, counters.COHORT_STRESS)) or not pcs:
        stressed.append((None, loose))
    levels = [level for _, level in stressed]
    if made.way == "long":
        sheetless = max((reading.get(PARTY) or 0) - len(pcs), 1)
        amounts = tuple(made.points * (1 if pc else sheetless) for pc, _ in stressed)
    else:
        amounts = share_evenly(made.points, levels)
        made.open_to_change = 0 < made.points < sum(levels) and sum(map(bool, levels)) > 1
    rolled = whole_huddle(pcs, Expertise.STALLION) if made.pool and POOL not in reading else ()
    dice = {one.pc: one.dice(Expertise.STALLION) for one in rolled}
    for (pc, _), share in zip(stressed, amounts, strict=True):
        made.resting.append(who := Resting.given(pc, share))
        who.dice = dice.get(pc.id, 0) if pc else 0


def _recovery(play: Play, reading: Reading, pcs: list[Pc]) -> Recovery:
    way, points = reading.need(KIND), reading.get(POINTS)
    if way != "risky" and reading.has(POOL, MODIFIER):
        raise Refusal("Only a risky rest rolls dice.", examples=["/rest scene risky 4d6"])
    if way != "safe" and points is not None:
        raise Refusal("Only a safe rest takes a number.", examples=["/rest scene safe 2"])
    if way == "long":
        return Recovery(way=way, points=LONG_REST)
    if way == "safe":
        if not pcs and points is None:
            raise Refusal(
                "How many PCs have Stallion as Primary or Secondary?",
                fixes=[Fix(str(many), f"scene safe {many}") for many in range(5)],
            )
        usual = safe_recovery(pc.sheet for pc in pcs)
        return Recovery(way=way, points=usual if points is None else points)
    test = RolledTest(state=relics.begin(relics.Challenge.test(Expertise.STALLION, 1)))
    test.state = replace(test.state, huddle=Huddle(whole_huddle(pcs, Expertise.STALLION)))
    set_up(play, test, reading)
    state = test.current(play.table)
    if state.expertise_dice(state.challenges[0]) is None:
        fixes = [reading.adding(f"{size}d6", f"{size}d6") for size in range(2, 7)]
        raise Refusal("Give the Cohort's Stallion pool.", fixes=fixes)
    pool = state.hand(state.challenges[0], Side.COHORT).roll(play.dice)
    return Recovery(way=way, points=max(pool.net, 0), pool=pool, by_hand=play.dice.by_hand)


def _share_inputs(turn: Turn[Recovery]) -> list[Input]:
    if not turn.scene.played_by(turn.table, turn.play.member.id):
        turn.play.require_gm("share another Cohort's recovery")
    return stress.share_inputs(turn.scene.shares(turn.table), turn.scene.points)


@move(
    "share",
    label="Share the recovery",
    about="sharing the recovery differently",
    inputs=_share_inputs,
    amends=True,
)
def _share(turn: Turn[Recovery]) -> Show:
    made = turn.scene
    for who in made.resting:
        who.share = 0
    for pc, amount in stress.read_shares(turn.play, turn.words, made.points):
        new = Resting.given(pc, 0)
        if all(who.character != new.character for who in made.resting):
            made.resting.append(new)
        next(who for who in made.resting if who.character == new.character).share += amount
    return turn.show()


VERBS = (
    Verb(
        "rest",
        _rest,
        about="End the Scene and recover Stress: safe, risky, or a long rest.",
        examples=["/rest scene safe", "/rest scene risky", "/rest relics long"],
        terms=TERMS,
    ),
    *Moves(Recovery, [_share], released={"rest share": released.share_recovery}).verbs,
)
