"""The dice of one request."""

from collections.abc import Sequence

from bot.model import limits
from bot.model.refusal import Refusal
from bot.play.house_rules import HouseRule
from bot.words import Pattern
from rules import Dice, GivenDice

ROLLED = Pattern(
    "dice rolled at home",
    r"rolled ?[:=]? ?(\d+(?: \d+)*)",
    lambda faces: tuple(map(int, faces.split())),
    ["rolled"],
)
ROLLED_BY = HouseRule(
    "rolled",
    "Who may enter dice that they rolled at home.",
    {who: who for who in ("anyone", "gm", "off")},
    default="anyone",
)


class Tray:
    """Rolls, keeps every face for the journal, and holds the request to its budget."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._given: GivenDice | None = None
        self.rolls: list[tuple[int, int]] = []

    @property
    def by_hand(self) -> bool:
        return self._given is not None

    def use(self, faces: Sequence[int]) -> None:
        """Take these faces in the place of random ones."""
        self._given = GivenDice(faces)

    def roll(self, sides: int, /) -> int:
        if len(self.rolls) >= limits.DICE:
            raise Refusal(f"One request can roll at most {limits.DICE:,} dice.")
        face = (self._given or self._dice).roll(sides)
        self.rolls.append((sides, face))
        return face

    def finish(self) -> None:
        if self._given:
            self._given.finish()
