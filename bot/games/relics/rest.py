"""`/rest` in Relics: a Scene ends, and the Cohort recovers."""

from dataclasses import replace

from pydantic import Field

from bot.games.relics import sharing, tides
from bot.games.relics.activities import Event, RolledTest
from bot.games.relics.challenges import set_up
from bot.games.relics.encounter import Share
from bot.games.relics.odds import all_hands
from bot.games.relics.pc import Pc, cohort
from bot.games.relics.roll_lines import pool_lines
from bot.games.relics.running import tidy
from bot.games.relics.targets import encounters
from bot.games.relics.words import MODIFIER, PARTY, POOL
from bot.model import card
from bot.model.activity import Activity, Show
from bot.model.card import Button, Card, Form, Tone
from bot.model.refusal import Fix, Refusal
from bot.model.request import On
from bot.model.table import Table
from bot.model.text import bold, dotted, italic
from bot.play.drawing import gauge, headline
from bot.play.game import Verb
from bot.play.play import Play
from bot.words import Choice, Flag, Number, Reading, quote, scan
from rules import relics
from rules.relics import Expertise, Pool, Side
from rules.relics.huddle import Huddle
from rules.relics.stress import LONG_REST, safe_recovery, share_evenly

KIND = Choice(
    "kind of rest",
    {"safe": "safe", "risky": "risky", "long": "long", "night": "long", "downtime": "long"},
)
POINTS = Number("the points", range(100))
TERMS = (KIND, Flag("scene"), POOL, MODIFIER, PARTY, POINTS)


class Recovery(Activity):
    """Points that were shared evenly, and can be shared another way."""

    kind = "relics.recovery"
    game = "relics"
    live = False

    points: int
    pool: Pool | None = None
    shares: list[Share] = Field(default_factory=list)
    lines: list[str] = Field(default_factory=list)
    open_to_change: bool = False
    understood: str = ""

    def card(self, table: Table) -> Card:
        healed = -sum(each.amount for each in self.shares)
        tone = Tone.GOOD if healed else Tone.PLAIN
        title = f"{healed or 'No'} Stress recovered"
        if self.pool and self.pool.disaster:
            title, tone = "Disaster: no Stress recovered", Tone.AWFUL
        share = Button("Share differently", "rest share", on=On(self.id))
        return Card(
            headline(title, tone),
            [*(pool_lines("The Cohort", self.pool) if self.pool else ()), *self.lines],
            tone=tone,
            controls=[share] if self.open_to_change else [],
            footer=self.understood,
        )

    def heal(self, play: Play, pc: Pc | None, amount: int) -> None:
        track = pc.stress if pc else play.counter(tides.COHORT_STRESS)
        change = track.add(-amount)
        self.shares.append(Share(pc=pc.id if pc else None, amount=change.amount))
        shown = gauge(track, pc, change if change.amount else None)
        self.lines.append(f"{bold(pc.name if pc else 'The Cohort')} {shown}")


def rest(play: Play) -> Card | Show:
    reading, pcs = play.read(*TERMS), cohort(play.table)
    reading.doubt(KIND)
    reading.refuse_note()
    if KIND not in reading:
        ways = {"Safe": "scene safe", "Risky": "scene risky", "Long": "long"}
        fixes = [Fix(label, f"relics {words}") for label, words in ways.items()]
        raise Refusal("Which rest: safe, risky or long?", fixes=fixes)
    if any(not each.state.over for each in play.table.all(Event)):
        raise Refusal("The Scene goes on while its Event is open.", examples=["/turn close all"])
    if pcs and all(pc.owner != play.member.id for pc in pcs):
        play.require_gm("rest a Cohort that they are not in")
    for each in encounters(play):
        sharing.share_out(play, each)
        tidy(play, each)
    kind = reading.need(KIND)
    made = _recovery(play, kind, reading, pcs)
    made.understood = play.understood(
        f"{kind} rest", f"{made.points} {'each' if kind == 'long' else 'to share'}"
    )
    bearers: list[Pc | None] = [*pcs]
    loose = tides.level(play.table, tides.COHORT_STRESS)
    stress = [pc.stress.value for pc in pcs]
    if loose or not pcs:
        bearers, stress = [*bearers, None], [*stress, loose]
    if kind == "long":
        guests = max((reading.get(PARTY) or 0) - len(pcs), 1)
        amounts = tuple(made.points * (1 if pc else guests) for pc in bearers)
    else:
        amounts = share_evenly(made.points, stress)
        made.open_to_change = 0 < made.points < sum(stress) and sum(map(bool, stress)) > 1
    for pc, amount in zip(bearers, amounts, strict=True):
        made.heal(play, pc, amount)
    if kind == "safe" and pcs and not made.points:
        made.lines.append(italic("Nobody has Stallion as Primary or Secondary."))
    for pc in play.table.all(Pc):
        pc.used.clear()
    return Show(play.open(made), anew=True) if made.open_to_change else made.card(play.table)


def _recovery(play: Play, kind: str, reading: Reading, pcs: list[Pc]) -> Recovery:
    if kind != "risky" and (POOL in reading or MODIFIER in reading):
        raise Refusal("Only a risky rest rolls dice.", examples=["/rest scene risky 4d6"])
    if kind != "safe" and POINTS in reading:
        raise Refusal("Only a safe rest takes a number.", examples=["/rest scene safe 2"])
    if kind == "long":
        return Recovery(points=LONG_REST)
    if kind == "safe":
        if not pcs and POINTS not in reading:
            raise Refusal(
                "How many PCs have Stallion as Primary or Secondary?",
                fixes=[Fix(str(many), f"scene safe {many}") for many in range(5)],
            )
        points = reading.get(POINTS)
        return Recovery(points=safe_recovery(pc.sheet for pc in pcs) if points is None else points)
    test = RolledTest(state=relics.begin(relics.Challenge.test(Expertise.STALLION, 1)))
    test.state = replace(test.state, huddle=Huddle(all_hands(pcs, Expertise.STALLION)))
    set_up(play, test, reading)
    state = test.current(play.table)
    if state.expertise_dice(state.challenges[0]) is None:
        raise Refusal("Give the Cohort's Stallion pool.", examples=["/rest scene risky 4d6"])
    pool = state.hand(state.challenges[0], Side.COHORT).roll(play.dice)
    return Recovery(points=max(pool.net, 0), pool=pool)


def share(play: Play) -> Form | Show:
    made = play.pressed(Recovery)
    assert made
    pcs = [play.table.get(Pc, each.pc or "") for each in made.shares]
    if not any(pc and pc.owner == play.member.id for pc in pcs):
        play.require_gm("share another Cohort's recovery")
    if not play.request.fields:
        now = ", ".join(
            f"{quote(pc.name) if pc else 'cohort'} {-each.amount}"
            for pc, each in zip(pcs, made.shares, strict=True)
        )
        box = card.Field("shares", f"Who recovers how much of {made.points}", value=now)
        return Form("Share the recovery", "rest share", on=On(made.id), fields=[box])
    shares = sharing.read_shares(play, scan(play.request.fields["shares"]))
    if sum(amount for _, amount in shares) > made.points:
        raise Refusal(f"There is only {made.points} to share.")
    sharing.give_back(play, made.shares)
    made.lines.clear()
    for pc, amount in shares:
        made.heal(play, pc, amount)
    return Show(made, dotted("Recovery is shared again", *made.lines))


VERBS = (
    Verb(
        "rest",
        rest,
        about="End the Scene and recover Stress: safe, risky, or a long rest.",
        examples=["/rest scene safe", "/rest scene risky", "/rest relics long"],
        terms=TERMS,
    ),
    Verb("rest share", share),
)
