"""Two sides' rolls and who made them: a challenge, or one exchange of a scuffle."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from bot.games.tails import tokens
from bot.games.tails.roller import PonyRoller, dice_of
from bot.model.card import Tone
from bot.model.refusal import Refusal
from bot.model.table import Table
from bot.model.text import bold, dotted, listing
from bot.play.odds import Bar, Odds, percent
from bot.play.play import Play
from bot.words import in_short
from rules import Dice, RuleError
from rules.odds import Budget
from rules.tails import Contest, Pool, Roll, challenge_odds
from rules.tails.pools import roll_pool
from rules.tails.scuffles import Bout


@dataclass(frozen=True)
class Opposed:
    table: Table
    roster: Sequence[PonyRoller]
    sides: Bout
    """The places in the roster of each side's rollers."""
    rolls: Contest

    def _rolls(self, side: int) -> list[tuple[int, PonyRoller, Roll]]:
        pairs = zip(self.sides[side], self.rolls.sides[side], strict=True)
        return [(place, self.roster[place], roll) for place, roll in pairs]

    def names(self, side: int) -> str:
        return in_short(self.roster[place].called(self.table) for place in self.sides[side])

    def best(self, side: int) -> int:
        """The place of the one whose roll counts for that side."""
        return self.sides[side][self.rolls.best(side)]

    @property
    def striker(self) -> int:
        """Whose roll won; in a draw, the first side's best."""
        return self.best(self.rolls.winner or 0)

    @property
    def verdict(self) -> tuple[str, Tone]:
        """It is red only where an NPC beats a player."""
        winner = self.rolls.winner
        if winner is None:
            return "A draw", Tone.MIXED
        played = [any(self.roster[at].player(self.table) for at in side) for side in self.sides]
        good = played[winner] or not played[1 - winner]
        tone = (Tone.GREAT if self.rolls.amazing else Tone.GOOD) if good else Tone.BAD
        return f"{self.names(winner)} {'wins' if len(self.sides[winner]) == 1 else 'win'}", tone

    @property
    def scores(self) -> str:
        """`6 to 4`"""
        return " to ".join(map(str, sorted(map(self.rolls.score, (0, 1)), reverse=True)))

    def lines(self) -> list[str]:
        return [self._line(0), self._line(1)]

    def _line(self, side: int) -> str:
        """`Applejack [3] [6] 🌟 Amazing`. Each of several players has a name by their dice."""
        table, rolls = self.table, self._rolls(side)
        best = max(roll.result for _, _, roll in rolls)
        parts = [who.faces(table, roll, best) or str(roll.result) for _, who, roll in rolls]
        if len(rolls) == 1 or any(who.player(table) for _, who, _ in rolls):
            names = (bold(who.called(table)) for _, who, _ in rolls)
            parts = [dotted(*map(" ".join, zip(names, parts, strict=True)))]
        else:
            parts = [bold(self.names(side)), "roll", ", ".join(parts)]
        if self.rolls.amazing and side == self.rolls.winner:
            parts.append(
                "🌟\N{NO-BREAK SPACE}Amazing\N{NO-BREAK SPACE}(twice\N{NO-BREAK SPACE}theirs)"
            )
        if self.rolls.bad_luck(side):
            parts.append("💥\N{NO-BREAK SPACE}Bad Luck")
        return " ".join(parts)

    @property
    def footer(self) -> str:
        sides = ([(who, dice_of(roll)) for _, who, roll in self._rolls(side)] for side in (0, 1))
        return versus(self.table, *sides)

    def offers(self) -> list[tokens.Offer]:
        found = []
        for side in (0, 1) if self.rolls.bought is None else ():
            target, behind = self.rolls.score(1 - side) + 1, side != self.rolls.winner
            for place, who, roll in self._rolls(side):
                found += tokens.offers(self.table, place, who, roll, target, behind=behind)
        return found

    def amended(self, taken: tokens.Offer, dice: Dice) -> Contest:
        side = int(taken.place in self.sides[1])
        return self.rolls.amended(side, self.sides[side].index(taken.place), taken.remedy, dice)


def roll_sides(play: Play, *sides: Sequence[tuple[PonyRoller, Pool]]) -> Contest:
    """Roll the two sides in turn. If the dice that were entered do not fit, say whose they are."""

    def roll(who: PonyRoller, pool: Pool) -> Roll:
        try:
            return roll_pool(pool, play.dice)
        except RuleError as error:
            order = (
                f"{one.called(play.table)} ({one.named_dice(play.view, dice)})"
                for side in sides
                for one, dice in side
            )
            raise Refusal(
                f"{error} That die is {bold(who.called(play.table))}'s. "
                f"Enter everyone's dice, in this order: {listing(order, 'then')}."
            ) from None

    first, second = (tuple(roll(who, pool) for who, pool in side) for side in sides)
    return Contest((first, second)).hindered(play.dice)


def versus(table: Table, *sides: Iterable[tuple[PonyRoller, Pool]]) -> str:
    """`Body d8 + Bucking d6 vs Body d6`, for a footer. Dice that several roll are given once."""
    return " vs ".join(
        listing(dict.fromkeys(who.named_dice(table, dice) for who, dice in side)) for side in sides
    )


def opposed_odds(
    names: tuple[str, str], first: Sequence[Pool], second: Sequence[Pool], budget: Budget
) -> Odds:
    scores = challenge_odds(first, second, budget)
    wins = scores.chance(lambda pair: pair[0] > pair[1])
    doubles = percent(scores.chance(lambda pair: pair[0] >= 2 * pair[1]), scores.runs)
    unlucky = percent(scores.chance(lambda pair: pair[0] == 1), scores.runs)
    return Odds(
        f"{percent(wins, scores.runs)} to win",
        [f"{bold(names[0])} against {bold(names[1])}", f"Amazing {doubles} · Bad Luck {unlucky}"],
        bars=[
            Bar("Win", wins, Tone.GOOD),
            Bar("Draw", scores.chance(lambda pair: pair[0] == pair[1]), Tone.MIXED),
            Bar("Lose", scores.chance(lambda pair: pair[0] < pair[1]), Tone.BAD),
        ],
        runs=scores.runs,
    )
