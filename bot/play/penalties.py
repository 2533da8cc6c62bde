"""`fail -1`: Stamina that a failed test costs."""

from bot.model.character import Character
from bot.model.participant import Participant
from bot.model.piece import Stored
from bot.model.refusal import Refusal
from bot.model.table import Table
from bot.model.text import bold
from bot.play.amounts import AMOUNT, Amount
from bot.play.drawing import changed
from bot.words import Pattern, scan
from rules import Dice

_STAMINA = "Stamina"


def _loss(sign: str, size: str) -> Amount:
    if sign == "+":
        raise Refusal("A failure can only cost Stamina, as in fail -1.")
    return AMOUNT.value(scan(f"-{size}"))


COST = "cost of failing"
"""The name of any game's term for it."""
ON_FAILURE = Pattern(
    COST,
    r"(?:(?:on (?:a )?)?fail(?:s|ure)? ?[:=]? ?|(?:(?:on (?:a )?)?fail(?:s|ure)?|or"
    r"|if (?:i |you |they )?(?:am |are )?(?:unlucky|fail|failed))(?: i| you| they)? lose )"
    r"([-+]?) ?(\d*d\d+|\d+)(?: stamina|(?! (?:points?|luck|skill|gold|bits|tokens?)\b))",
    _loss,
    ["fail -1"],
)


class Penalty(Stored):
    """Keep it on the roll, and `charge` it from `Roll.apply`, which a re-roll takes back."""

    amount: Amount
    size: int | None = None
    """The amount, once it has been rolled."""
    taken: int = 0
    charged: bool = False
    line: str = ""
    """These three are kept by `settle` alone."""

    def __str__(self) -> str:
        """For a footer: `−1 Stamina on a failure`."""
        return f"−{self.amount.size} {_STAMINA} on a failure"

    def charge(self, who: Participant, table: Table, dice: Dice) -> None:
        """Take it from their Stamina, if they have any."""
        if self.size is None:
            self.size = self.amount.roll(dice)
        if stamina := who.track(table, _STAMINA):
            stamina.add(-self.size)

    def reminder(self, who: Participant, table: Table) -> str:
        """For the card of a failure: what somebody with no Stamina to take it from has lost."""
        return "" if who.track(table, _STAMINA) else f"Lose {bold(self.size)} {_STAMINA}"

    def settle(self, character: Character | None, dice: Dice, *, failed: bool) -> None:
        """Charge it or give it back. Only games written from the first release's guide call it."""
        if failed == self.charged:
            return
        self.charged = failed
        if self.size is None:
            self.size = self.amount.roll(dice)
        if character is None or not character.has(_STAMINA):
            self.line = f"Lose {bold(self.size)} {_STAMINA}" if failed else ""
            return
        track = character.track(_STAMINA)
        change = track.add(-self.size if failed else self.taken)
        self.taken = -change.amount if failed else 0
        self.line = changed(character, track, change)
