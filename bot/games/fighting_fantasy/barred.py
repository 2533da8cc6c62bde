"""Tasks that a Feat settles without dice, and the test of Luck that a GM may allow instead."""

from dataclasses import dataclass, replace
from fractions import Fraction

from bot.games.fighting_fantasy.adventurer import Adventurer
from bot.games.fighting_fantasy.rolling import ScoreTest
from bot.games.fighting_fantasy.words import check_score
from bot.model.activity import Activity, Show
from bot.model.card import Button, Card, Field, Form, Later, Tone
from bot.model.refusal import Refusal
from bot.model.table import Table
from bot.model.text import bold
from bot.play.calls import Result, amend_call
from bot.play.drawing import headline, who
from bot.play.game import Reply, Test, Verb
from bot.play.odds import Measurable, Odds, ask, percent
from bot.play.penalties import Penalty
from bot.play.play import Play
from rules import fighting_fantasy as ff
from rules.fighting_fantasy import Score


class BarredTask(Activity):
    kind = "ff.barred"
    game = "ff"
    live = False

    name: str
    note: str
    character: str | None
    needs: str
    penalty: Penalty | None = None
    luck_allowed: bool = False

    def card(self, table: Table) -> Card:
        lines = [who(self.name, self.note), f"This cannot be done without {bold(self.needs)}."]
        button = Button("Allow Luck instead", "test allow luck", on=self.now)
        if self.luck_allowed:
            lines.append("The GM allows a test of Luck instead.")
            button = Button("Test Luck", "test luck instead", on=self.now, primary=True)
        return Card(
            headline("Barred", Tone.BAD),
            lines,
            tone=Tone.BAD,
            controls=[] if self.finished else [button],
            footer=f"{self.needs} required",
        )


@dataclass(frozen=True)
class Gate(Test, Measurable):
    """A task that needs a Feat: barred without it, or done with no roll, as reading is."""

    name: str
    note: str
    adventurer: Adventurer | None
    needs: str
    met: bool = False
    penalty: Penalty | None = None

    def roll(self, play: Play) -> tuple[Reply, Result]:
        if self.met:
            result = Result(outcome="Success", tone=Tone.GOOD, passed=True, rank=0)
            lines = [who(self.name, self.note), "Reads and writes, with no need to roll."]
            title, footer = headline(result.outcome, result.tone), f"{self.needs} required"
            return Card(title, lines, tone=result.tone, footer=footer), result
        task = BarredTask(
            name=self.name,
            note=self.note,
            character=self.adventurer.id if self.adventurer else None,
            needs=self.needs,
            penalty=self.penalty,
        )
        result = Result(outcome="Barred", tone=Tone.BAD, passed=False, rank=-len(ff.Grade))
        return Show(play.open(task), f"{self.name} cannot do that without {self.needs}"), result

    def measure(self, play: Play) -> Later:
        why = "It needs no roll." if self.met else f"It cannot be done without {self.needs}."
        odds = Odds(f"{percent(Fraction(self.met))} to pass", [who(self.name, self.note), why])
        return ask(play, lambda _: odds, about=[self.adventurer])


def allow_luck(play: Play) -> Show:
    task = play.pressed(BarredTask)
    assert task
    play.require_gm("allow Luck in the place of a Feat")
    task.luck_allowed = True
    task.next_step()
    return Show(task, f"{task.name} may test Luck instead")


def luck_instead(play: Play) -> Card | Form:
    task = play.pressed(BarredTask)
    assert task
    adventurer = play.character = play.table.get(Adventurer, task.character or "")
    if adventurer:
        play.require_control(adventurer)
        luck = adventurer.require(Score.LUCK).value
    else:
        if task.owner != play.member.id:
            play.require_gm(f"roll for {task.name}")
        if not play.request.fields:
            asked = Field("luck", "You have no sheet. Your Luck:", hint="9")
            return Form("Test Luck", "test luck instead", on=task.now, fields=[asked])
        if not (typed := play.request.fields["luck"].strip()).isdecimal():
            raise Refusal("Give your Luck in digits.", examples=["/test luck 9"])
        luck = check_score(Score.LUCK, int(typed))
    test, instead = ff.Test(Score.LUCK, luck), f"in the place of {task.needs}"
    attempt = ScoreTest(task.name, task.note, test, adventurer, instead, task.penalty)
    card, result = attempt.roll(play)
    task.finished = True
    amend_call(play.table, task, result)
    return replace(card, replaces=True)


VERBS = (Verb("test allow luck", allow_luck), Verb("test luck instead", luck_instead))
