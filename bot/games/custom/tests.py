"""One of a game's rolls, understood but not yet rolled."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from bot.games.custom.pieces import PLAIN
from bot.games.custom.roll import Defence, FileRoll, price_of, thrown_pools
from bot.model.card import Later, Tone
from bot.model.participant import Participant
from bot.model.result import Result
from bot.model.text import dotted, listing
from bot.play.drawing import who
from bot.play.game import Reply, Test
from bot.play.odds import Bar, Measurable, Odds, ask, decimal, percent
from bot.play.play import Play
from rules.custom import Attempt, Ruleset, opposed_chances, outcome_chances, total_chances
from rules.custom.ruleset import TARGET
from rules.odds import Budget

_MOST_TOTALS = 2_000
_TOO_RARE_TO_DRAW = Fraction(1, 10_000)


@dataclass(frozen=True)
class RuleTest(Test, Measurable):
    rules: Ruleset
    attempt: Attempt
    who: Participant
    note: str
    dice: str
    """As typed, for a roll that has none of its own."""
    figures: Sequence[str]
    loss: tuple[str, str, str] | None = None
    foe: Participant | None = None
    stats: Sequence[str] = ()
    defence: "RuleTest | None" = None
    """The foe's own roll, whose total sets the target."""

    @property
    def _understood(self) -> str:
        """With no sheet to go by, the card says which game's roll it is."""
        name = self.attempt.rule.name
        borrowed = name and self.rules.word != PLAIN and not self.who.character
        return dotted(self.rules.name if borrowed else "", name.capitalize())

    def roll(self, play: Play) -> tuple[Reply, Result]:
        attempt = self.attempt
        roll = FileRoll(
            who=self.who,
            note=self.note,
            of_game=self.rules.word,
            rule=attempt.rule.name,
            digest=self.rules.digest,
            understood=play.understood(self._understood),
            figures=dotted(self.dice, *self.figures),
            loss=self.loss,
            foe=self.foe,
            stats=[*self.stats],
        )
        roll.pay(play, self.rules, price_of(attempt, attempt.rule.cost))
        faces = attempt.throw(play.dice)
        if self.defence:
            # Dice that were rolled at home are the roller's alone.
            play.dice.finish()
            theirs, their_faces = self.defence.attempt, self.defence.attempt.throw(play.dice)
            roll.defence = Defence(
                pools=thrown_pools(theirs, their_faces),
                total=theirs.value(theirs.rule.total, their_faces),
                figures=dotted(*self.defence.figures),
            )
            attempt = attempt.against(roll.defence.total)
        roll.land(play, self.rules, attempt, faces)
        return roll.settle(play), roll.result(play.table.public())

    def measure(self, play: Play) -> Later:
        attempt, lines = self.attempt, [who(self.who.name, self.note)]
        against = f"against {attempt.numbers[TARGET]}" if TARGET in attempt.numbers else None
        theirs = self.defence.attempt if self.defence else None
        if self.defence:
            against = f"against {self.defence.who.name}'s {dotted(*self.defence.figures)}"
        footer = play.understood(self._understood, dotted(self.dice, *self.figures), against)
        work = partial(odds_of, attempt, theirs, lines)
        return ask(play, work, about=[self.who, self.foe], footer=footer)


def odds_of(attempt: Attempt, theirs: Attempt | None, lines: Sequence[str], budget: Budget) -> Odds:
    """Of each outcome or, where there are none or they need a target, of each total."""
    rule = attempt.rule
    if attempt.is_judged or theirs:
        found = (
            opposed_chances(attempt, theirs, budget) if theirs else outcome_chances(attempt, budget)
        )
        ranked = sorted(enumerate(rule.outcomes), key=lambda placed: -rule.rank(placed[1]))
        bars = [Bar(one.name, found[at], Tone(one.grade)) for at, one in ranked if found[at]]
        bars += [Bar("No outcome", found[None])] if found[None] else []
        passing = found.chance(lambda at: at is not None and rule.outcomes[at].grade.passes)
        if mixed := [bar.label for bar in bars if bar.tone is Tone.MIXED]:
            lines = [*lines, f"Passing includes {listing(mixed)}."]
        return Odds(f"{percent(passing, found.runs)} to pass", lines, bars=bars, runs=found.runs)
    totals = total_chances(attempt, budget)
    chances = totals.chances()
    seen = [total for total, chance in chances.items() if chance > _TOO_RARE_TO_DRAW] or [*chances]
    span = range(min(seen), max(seen) + 1)[:_MOST_TOTALS]
    spread = [Bar(str(total), chances.get(total, Fraction())) for total in span]
    average = f"{decimal(totals.mean(int))} on average"
    return Odds(average, lines, spread=spread, spread_of=rule.total_name, runs=totals.runs)
