"""A test that has been understood: its roll, its card and its odds."""

from dataclasses import dataclass

from bot.games.fighting_fantasy.adventurer import Adventurer
from bot.model.card import Card, Later, Tone
from bot.model.text import bold, code, dotted
from bot.play.calls import Result
from bot.play.drawing import changed, headline, who
from bot.play.game import Test
from bot.play.odds import Bar, Measurable, Odds, ask, percent
from bot.play.penalties import Penalty
from bot.play.play import Play
from rules import fighting_fantasy as ff
from rules.fighting_fantasy import Grade, Score
from rules.odds import Budget, replay

TONES = {
    Grade.MIGHTY_SUCCESS: Tone.GREAT,
    Grade.SUCCESS: Tone.GOOD,
    Grade.LUCKY: Tone.GOOD,
    Grade.FAILURE: Tone.BAD,
    Grade.UNLUCKY: Tone.BAD,
    Grade.FUMBLE: Tone.AWFUL,
}


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else ""


@dataclass(frozen=True)
class ScoreTest(Test, Measurable):
    name: str
    note: str
    test: ff.Test
    adventurer: Adventurer | None = None
    feat: str = ""
    """How a Feat came into it, such as `without Lore`."""
    penalty: Penalty | None = None
    patient: Adventurer | None = None
    """Whom a healer is trying to cure."""

    @property
    def aptitude(self) -> int:
        return self.test.value

    @property
    def _hidden(self) -> bool:
        return bool(self.adventurer and self.adventurer.hidden)

    def roll(self, play: Play) -> tuple[Card, Result]:
        cost = self._pay()
        outcome = ff.take_test(self.test, play.dice)
        grade, tone = outcome.grade, TONES[outcome.grade]
        lines = [who(self.name, self.note), self._dice(outcome), cost]
        if self.patient and grade.passed:
            stamina = self.patient.track(Score.STAMINA)
            lines.append(changed(self.patient, stamina, stamina.add(ff.CURE)))
        if self.penalty:
            self.penalty.settle(self.adventurer, play.dice, failed=not grade.passed)
            lines.append(self.penalty.line)
        footer = self._footer(play, hidden=self._hidden)
        card = Card(headline(grade, tone), [*lines, self._hint()], tone=tone, footer=footer)
        detail = "" if self._hidden else f"{outcome.total} against {self.test.value}"
        rank = -list(Grade).index(grade)
        return card, Result(outcome=grade, tone=tone, passed=grade.passed, rank=rank, detail=detail)

    def _pay(self) -> str:
        """What it costs however the dice fall: a point of Luck, or this scene's cure."""
        adventurer, test = self.adventurer, self.test
        if adventurer and self.patient:
            adventurer.has_cured = True
        if test.score is not Score.LUCK:
            return ""
        if adventurer and adventurer.has(Score.LUCK):
            luck = adventurer.track(Score.LUCK)
            return changed(adventurer, luck, luck.add(-1))
        return "" if self._hidden else f"Luck {test.value} → {max(test.value - 1, 0)}"

    def _dice(self, outcome: ff.Outcome) -> str:
        if self._hidden:
            return ""
        test = self.test
        added = " + ".join(map(str, outcome.faces))
        modifier = f" ({signed(test.modifier)})" if test.modifier else ""
        double = {Grade.MIGHTY_SUCCESS: "double one", Grade.FUMBLE: "double six"}.get(outcome.grade)
        against = f"{bold(outcome.total)} against {test.score} {test.value}"
        return dotted(f"{added}{modifier} = {against}", double)

    def _hint(self) -> str:
        test = self.test
        certain = test.dice == 2 and 12 + test.modifier <= test.value
        if test.score is Score.STAMINA and certain and not self._hidden:
            return f"Two dice cannot fail this. The gamebooks roll {code('4d6')} for Stamina."
        return ""

    def _footer(self, play: Play, *, hidden: bool) -> str:
        test = self.test
        return play.understood(
            test.score if hidden else f"{test.score} {test.value}",
            None if hidden else self.feat,
            None if hidden else f"{test.dice}d6{signed(test.modifier)}",
            f"curing {self.patient.name}, once a scene" if self.patient else None,
            str(self.penalty) if self.penalty else None,
        )

    def measure(self, play: Play) -> Later:
        test, line = self.test, who(self.name, self.note)

        def work(budget: Budget) -> Odds:
            grades = replay(lambda dice: ff.take_test(test, dice).grade, budget)
            passing = percent(grades.chance(lambda grade: grade.passed))
            bars = [Bar(grade, grades[grade], TONES[grade]) for grade in test.grades]
            return Odds(f"{passing} to pass", [line], bars=bars)

        return ask(play, work, about=[self.adventurer], footer=self._footer(play, hidden=False))
