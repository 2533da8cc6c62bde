"""The dice of one request."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bot.model import limits
from bot.model.activity import Audience
from bot.model.inputs import Input
from bot.model.refusal import Refusal
from bot.model.table import Edit
from bot.model.text import die
from bot.play.house_rules import HouseRule
from bot.words import Pattern
from rules import Dice, GivenDice

ROLLED = Pattern(
    "dice rolled at home",
    r"(?:i )?rolled ?[:=]? ?((?:an? )?\d+(?:(?: (?:and |& )?(?:an? )?|\+)\d+)*)",
    lambda faces: tuple(map(int, re.findall(r"\d+", faces))),
    ["rolled"],
)
FACES = Input("faces", "What the dice showed", hint="4 6", words="rolled {}")
ROLLED_BY = HouseRule(
    "rolled",
    "Who may enter dice that they rolled at home.",
    {who: who for who in ("anyone", "gm", "off")},
    default="anyone",
)
SECRECY = Pattern(
    "secrecy",
    "secret|secretly|in secret|(blind)",
    bool,
    ["secret", "secretly", "in secret", "blind"],
    everyday=True,
)
"""Its value is whether the roll is blind."""


def by_hand_text(by_hand: object) -> str:
    """For the footer of any roll whose dice may have been rolled at home."""
    return "entered by hand" if by_hand else ""


@dataclass
class Secrecy:
    """That a request's dice are secret, and what it had done before the first of them fell."""

    audience: Audience
    blind: bool
    paid: Sequence[Edit] = ()
    notices: int = 0


class DiceSource:
    """Rolls, keeps every face for the journal, and holds the request to its budget."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._given: GivenDice | None = None
        self._faces: tuple[int, ...] = ()
        self._own_only = False
        self.by_hand = False
        self.rolls: list[tuple[int, int]] = []
        self.secrecy: Secrecy | None = None
        self.before_first: Callable[[], None] | None = None

    def apart(self) -> "DiceSource":
        """A source of the same dice that has rolled nothing yet."""
        return DiceSource(self._dice)

    def use(self, faces: Sequence[int]) -> None:
        """Take these faces in the place of random ones."""
        self._given, self._faces, self.by_hand = GivenDice(faces), tuple(faces), True

    def expect_own(self, count: int) -> None:
        """If just so many faces were entered, they are the roller's. The bot rolls the rest."""
        if self._given and not self.rolls and len(self._faces) == count:
            self._own_only = True

    @property
    def all_by_hand(self) -> bool:
        return self.by_hand and not self._own_only

    def set_aside(self) -> tuple[int, ...]:
        """Give up the faces that were entered, for a later roll. Any die now is the bot's own."""
        faces, self._given, self._faces, self.by_hand = self._faces, None, (), False
        return faces

    def roll(self, sides: int, /) -> int:
        if len(self.rolls) >= limits.DICE:
            raise Refusal(f"One request can roll at most {limits.DICE:,} dice.")
        if self.before_first and not self.rolls:
            self.before_first()
        if self._own_only and len(self.rolls) == len(self._faces):
            self.finish()
        face = (self._given or self._dice).roll(sides)
        self.rolls.append((sides, face))
        return face

    @property
    def drawn(self) -> str:
        """All that have been rolled, for a card."""
        return " ".join(die(sides, face) for sides, face in self.rolls)

    def finish(self) -> None:
        """Refuse given faces that are left over. Any later die is the bot's own."""
        if self._given:
            self._given.finish()
        self._given = None
