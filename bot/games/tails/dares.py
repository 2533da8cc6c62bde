"""A challenge until both sides have rolled. Another player's pony waits for their press."""

from pydantic import Field

from bot.games.tails.approach import Approach
from bot.games.tails.hands import Hand, versus
from bot.games.tails.pony import Pony
from bot.model.activity import Activity
from bot.model.card import Button, Card, Tone
from bot.model.piece import Stored
from bot.model.table import Table
from bot.model.text import bold, dotted, italic
from bot.play.drawing import headline
from bot.play.penalties import Penalty
from bot.play.play import Play
from rules.tails import Pool, Roll
from rules.tails.pools import roll_pool

ANSWER = "tails answer"


class Entrant(Stored):
    hand: Hand
    approach: Approach
    dice: Pool
    roll: Roll | None = None
    awaited: bool = False

    @classmethod
    def of(cls, pony: Pony, approach: Approach, table: Table) -> "Entrant":
        return cls(hand=Hand.of(pony), approach=approach, dice=approach.pool(pony, table))

    def roll_now(self, play: Play) -> None:
        """With the sheet as it now stands, which the GM may have corrected meanwhile."""
        play.require_fair_dice(hidden=self.hand.hidden)
        if pony := play.table.get(Pony, self.hand.character):
            pony.require_awake()
            self.dice = self.approach.pool(pony, play.table)
            pony.note_use(self.dice)
        self.roll = roll_pool(self.dice, play.dice)


class Dare(Activity):
    """It is on the table only if it has to wait."""

    kind = "tails.dare"
    game = Pony.game

    entrants: list[Entrant] = Field(min_length=2, max_length=2)
    note: str = ""
    remarks: list[str] = Field(default_factory=list)
    """What the footer says after the dice."""
    paid: list[str] = Field(default_factory=list)
    penalty: Penalty | None = None
    """What losing costs the first side."""
    allows_stunts: bool = False
    mounting: bool = False
    """The first side wants to ride the second."""
    ending: str = ""

    @property
    def title(self) -> str:
        first, second = (each.hand.name for each in self.entrants)
        return f"{first} {'tries to mount' if self.mounting else 'challenges'} {second}"

    @property
    def footer(self) -> str:
        dice = versus(*([(each.hand, each.dice)] for each in self.entrants))
        return dotted(dice, *dict.fromkeys(self.remarks))

    def awaited(self, table: Table) -> list[int]:
        return [each.hand.member for each in self.entrants if each.awaited and each.hand.member]

    def card(self, table: Table) -> Card:
        title = headline(self.title, Tone.PLAIN)
        if self.finished:
            return Card(title, [self.ending])
        lines = [italic(self.note) if self.note else ""]
        for each in self.entrants:
            if each.roll or each.awaited:
                state = each.hand.dice(each.roll) if each.roll else italic("to answer")
                lines.append(f"{bold(each.hand.name)} {state}")
        choices = {"Roll": "roll", "Roll with…": "with"}
        if self.mounting:
            choices = {"Allow": "allow", "Buck off": "roll"}
        buttons = [
            Button(label, ANSWER, words, on=self.now, primary=words in ("roll", "allow"))
            for label, words in (choices | {"Call it off": "decline"}).items()
        ]
        return Card(title, [*lines, *self.paid], controls=buttons, footer=self.footer)
