"""A test that has been rolled, and that a Token or a re-roll can still change."""

from pydantic import Field

from bot.games.tails import tokens
from bot.games.tails.hands import Hand
from bot.games.tails.pony import Pony
from bot.games.tails.stunts import Stunting
from bot.model.activity import Show
from bot.model.card import Button, Card, Tone
from bot.model.table import Table
from bot.play.calls import Result, amend_call
from bot.play.drawing import headline, who
from bot.play.game import Verb
from bot.play.penalties import Penalty
from bot.play.play import Play
from rules.tails import Grade, Outcome, Remedy

TONES = {
    Grade.AMAZING_SUCCESS: Tone.GREAT,
    Grade.SUCCESS: Tone.GOOD,
    Grade.FAILURE: Tone.BAD,
    Grade.BAD_LUCK: Tone.AWFUL,
}


class Tested(Stunting):
    kind = "tails.test"

    hand: Hand
    outcome: Outcome
    note: str = ""
    understood: str = ""
    penalty: Penalty | None = None
    paid: list[str] = Field(default_factory=list)
    """A line for each payment of Mana or Tokens."""
    hides_difficulty: bool = False

    @property
    def result(self) -> Result:
        outcome, grade = self.outcome, self.outcome.grade
        rank = max(outcome.result, outcome.difficulty or 2) if outcome.bought else outcome.result
        return Result(
            outcome=grade or f"Rolled {outcome.result}",
            tone=TONES[grade] if grade else Tone.PLAIN,
            passed=outcome.passed,
            rank=rank,
            detail="3 Tokens" if outcome.bought else f"rolled {rank}" if grade else "",
        )

    def doubles(self) -> tuple[Hand, int]:
        return self.hand, self.outcome.stunt_points

    def consequences(self, play: Play) -> None:
        """Apply what follows from the result as it now stands."""
        if self.penalty:
            pony = play.table.get(Pony, self.hand.character)
            self.penalty.settle(pony, play.dice, failed=self.outcome.passed is False)

    def card(self, table: Table) -> Card:
        result, outcome = self.result, self.outcome
        lines = [who(self.hand.name, self.note), self.hand.dice(outcome.roll), *self.paid]
        lines += [self.penalty.line if self.penalty else "", *self.stunt_lines()]
        if not outcome.difficulty and any(each.die.hindered for each in outcome.roll.throws):
            lines.append("A downgraded d4 that succeeds must be re-rolled.")
        if not outcome.passed:
            target = None if self.hides_difficulty else outcome.difficulty
            aim = "to pass" if outcome.difficulty else "if that is not enough"
            lines.append(tokens.advice(self.hand, outcome.roll, target, aim))
        return Card(
            headline(result.outcome, result.tone),
            lines,
            tone=result.tone,
            controls=[*self.stunt_buttons(), *self._remedies()],
            footer=self.understood,
        )

    def _remedies(self) -> list[Button]:
        outcome = self.outcome
        if outcome.bought:
            return []
        offers = tokens.offers(self.hand, outcome.roll, behind=not outcome.passed)
        npc = self.hand.member is None and not outcome.passed and not offers
        if npc and outcome.roll.die_for(Remedy.REROLL) is not None:
            return [Button("Re-roll (GM)", "tails amend", Remedy.REROLL.value, on=self.now)]
        return tokens.buttons(offers, "tails amend", self.now)

    def shown(self, play: Play) -> Card | Show:
        """Kept only if it has buttons."""
        card = self.card(play.table)
        return Show(play.open(self), card.summary, anew=True) if card.controls else card


def amend(play: Play) -> Show:
    tested = play.pressed(Tested)
    assert tested
    remedy = tokens.REMEDY.value(play.words)
    if tested.hand.member is None:
        tested.hand.require_holder(play, "re-roll")
    tested.paid.append(tokens.pay(play, tested.hand, remedy))
    tested.outcome = tested.outcome.amended(remedy, play.dice)
    tested.stunts = []
    tested.consequences(play)
    tested.next_step()
    amend_call(play.table, tested, tested.result)
    return Show(tested, tested.card(play.table).summary)


VERB = Verb("tails amend", amend)
