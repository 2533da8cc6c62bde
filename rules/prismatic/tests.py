"""One character's Test."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum

from rules.dice import Dice
from rules.errors import RuleError
from rules.prismatic.attribute import Attribute

NAMED_DCS = {"easy": 1, "challenging": 3, "arduous": 5, "herculean": 7}
MOST_ADVANTAGE = 9


class Mechanic(StrEnum):
    D20 = "d20"
    """The current one: a d20 against Maximum and Remainder."""
    D12 = "d12"
    """The second: a d12 against Attribute and DC, where matching dice are critical."""
    CLASSIC = "classic"
    """The first: a d12, where rolling exactly the Attribute or the DC is critical."""

    @property
    def sides(self) -> int:
        return 20 if self is Mechanic.D20 else 12

    @property
    def has_dc(self) -> bool:
        return self is not Mechanic.D20

    @property
    def advantage_by_default(self) -> bool:
        """Whether a PC who is not encumbered starts with one advantage."""
        return self is not Mechanic.D20


class Grade(IntEnum):
    """A degree of success. Higher is better."""

    FUMBLE = 0
    FAILURE = 1
    STUMBLE = 2
    SUCCESS = 3
    TRIUMPH = 4

    @property
    def succeeds(self) -> bool:
        """A Stumble achieves the goal too, at a cost."""
        return self >= Grade.STUMBLE

    def __str__(self) -> str:
        return self.name.title()


_WHEN_MATCHED = {
    Grade.SUCCESS: Grade.TRIUMPH,
    Grade.STUMBLE: Grade.SUCCESS,
    Grade.FAILURE: Grade.FUMBLE,
}


@dataclass(frozen=True)
class Test:
    attribute: Attribute
    mechanic: Mechanic = Mechanic.D20
    dc: int = 0
    advantage: int = 0
    """Advantages less disadvantages, any advantage by default included."""

    def __post_init__(self) -> None:
        if abs(self.advantage) > MOST_ADVANTAGE:
            raise RuleError(f"Advantage or disadvantage stacks at most {MOST_ADVANTAGE} times.")
        if self.dc and not self.mechanic.has_dc:
            raise RuleError("The d20 mechanic has no DC.")
        hardest = 7 if self.mechanic is Mechanic.CLASSIC else 12
        if not 0 <= self.dc <= hardest:
            raise RuleError(f"In the {self.mechanic} mechanic a DC runs from 0 to {hardest}.")
        if self.mechanic is Mechanic.CLASSIC and not 2 <= self.attribute.maximum <= 12:
            raise RuleError("In the classic mechanic an Attribute runs from 2 to 12.")

    @property
    def dice(self) -> int:
        return 1 + abs(self.advantage)

    def grade(self, face: int, *, matched: bool = False) -> Grade:
        """What keeping this face comes to, given whether any two of the dice match."""
        maximum = self.attribute.maximum
        if self.mechanic is Mechanic.D12:
            plain = _band(failed=face >= maximum, stumbled=face < self.dc)
            return _WHEN_MATCHED[plain] if matched else plain
        triumph, fumble = (1, 20) if self.mechanic is Mechanic.D20 else (maximum, self.dc)
        if face == triumph:
            return Grade.TRIUMPH
        if face == fumble:
            return Grade.FUMBLE
        stumbled = face < self.dc if self.mechanic.has_dc else face >= self.attribute.remainder
        return _band(failed=face >= maximum, stumbled=stumbled)

    def preference(self, face: int) -> int:
        """Of the faces rolled, the one for which this is highest is kept."""
        # On a d12 the middle is best, so neither the highest nor the lowest face will do.
        merit = -face if self.mechanic is Mechanic.D20 else self.grade(face) * 12 + face
        return -merit if self.advantage < 0 else merit


def _band(*, failed: bool, stumbled: bool) -> Grade:
    return Grade.FAILURE if failed else Grade.STUMBLE if stumbled else Grade.SUCCESS


@dataclass(frozen=True)
class Outcome:
    test: Test
    faces: tuple[int, ...]

    @property
    def roll(self) -> int:
        """The face that is kept."""
        return max(self.faces, key=self.test.preference)

    @property
    def matched(self) -> bool:
        return len(set(self.faces)) < len(self.faces)

    @property
    def grade(self) -> Grade:
        return self.test.grade(self.roll, matched=self.matched)

    def marks(self, *, fumbles_too: bool = False) -> bool:
        """Whether a PC Marks the Attribute."""
        if self.test.mechanic is Mechanic.CLASSIC:
            return False
        return self.grade is Grade.FAILURE or (fumbles_too and self.grade is Grade.FUMBLE)


def take_test(test: Test, dice: Dice) -> Outcome:
    return Outcome(test, tuple(dice.roll(test.mechanic.sides) for _ in range(test.dice)))
