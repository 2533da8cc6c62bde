"""One character's Test, alone or in a contest: what it costs, what it leaves, and how it reads."""

from collections.abc import Callable
from functools import partial

from bot.games.prismatic.adventurer import Adventurer
from bot.games.prismatic.house_rules import CARRY, DEFAULT_ADVANTAGE, FUMBLE_MARKS
from bot.games.prismatic.words import ADVANTAGE, DISADVANTAGE, ENCUMBERED
from bot.model.refusal import Refusal
from bot.model.table import Table
from bot.model.text import bold, die
from bot.model.track import Track
from bot.play.conditions import condition_called, conditions_on, effects_on
from bot.play.joint_rolls import Entrant
from rules import Dice
from rules.prismatic import Attribute, Grade, Mechanic, Outcome, Test, take_test

NO_MARK = "Unlike a Failure, a Fumble earns no Mark. A house rule can change that."


class Attempt(Entrant):
    """Only what was said. The sheet and the house rules are looked up when it is rolled."""

    attribute: str = ""
    score: Attribute | None = None
    """Typed in, in the place of the sheet's."""
    mechanic: Mechanic = Mechanic.D20
    dc: int | None = None
    advantages: int = 0
    disadvantages: int = 0
    encumbered: bool | None = None
    spend: int = 0
    pc: bool = True

    @property
    def has_score(self) -> bool:
        return bool(self.score or (self.character and self.attribute))

    def on_sheet(self, table: Table) -> Track | None:
        """The sheet's Attribute, which is spent and Marked even if a score was typed."""
        sheet = self.sheet(table, Adventurer)
        return sheet.attribute(self.attribute) if sheet else None

    def sheet_score(self, table: Table) -> Attribute | None:
        track = self.on_sheet(table)
        return Attribute(track.maximum or 0, track.value) if track else None

    def test(self, table: Table) -> Test:
        """What it now comes to, with the spending taken off. It changes nothing."""
        kept = self.sheet_score(table)
        if not (score := self.score or kept):
            raise Refusal(f"{bold(self.name)}'s {self.attribute} is no longer at this table.")
        if kept:
            kept.spend(self.spend)
        by_default = self.pc and self.mechanic in DEFAULT_ADVANTAGE.at(table)
        net = (by_default and not self._burdened(table)) + self._edge(table)
        return Test(score.spend(self.spend), self.mechanic, self.dc or 0, advantage=net)

    def roller(self, table: Table) -> Callable[[Dice], Outcome]:
        return partial(take_test, self.test(table))

    def _edge(self, table: Table) -> int:
        """Advantages less disadvantages, as typed and from conditions."""
        helps, hinders = (
            sum(times for term in terms for times in effects_on(table, term, self))
            for terms in (ADVANTAGE, DISADVANTAGE)
        )
        return self.advantages + helps - self.disadvantages - hinders

    def _burdened(self, table: Table) -> bool:
        if self.encumbered is not None:
            return self.encumbered
        if condition_called(conditions_on(table, self), ENCUMBERED):
            return True
        if (sheet := self.sheet(table, Adventurer)) is None:
            return False
        most, load = CARRY.at(table), sum(thing.count for thing in sheet.bag if not thing.money)
        return sheet.encumbered or (most is not None and load > most)

    def pay(self, table: Table) -> None:
        if track := self.on_sheet(table):
            track.add(-self.spend)

    def _marks(self, table: Table, outcome: Outcome) -> bool:
        return self.pc and outcome.marks(fumbles_too=FUMBLE_MARKS.at(table))

    def mark(self, table: Table, outcome: Outcome) -> None:
        sheet, track = self.sheet(table, Adventurer), self.on_sheet(table)
        if sheet and track and self._marks(table, outcome):
            sheet.marks(track).add(1)

    def reminders(self, table: Table, outcome: Outcome) -> list[str]:
        """What to note on paper, where no sheet here has the Attribute."""
        if self.on_sheet(table):
            return []
        left = outcome.test.attribute.remainder
        figures = self.shown(table, f"{left + self.spend} → {left}", "changes")
        spent = [f"{self.attribute or 'Remainder'} {figures}"] if self.spend else []
        marked = f"Marks {self.attribute or 'the Attribute'}"
        return [*spent, marked] if self._marks(table, outcome) else spent

    def explanations(self, table: Table, outcome: Outcome) -> list[str]:
        """What a lowered Remainder did to the roll, and what a Mark is."""
        score, lines = outcome.test.attribute, []
        first_spend = self.spend and score.remainder + self.spend == score.maximum
        matters = first_spend or outcome.grade is Grade.STUMBLE
        if (
            matters
            and max(score.remainder, 2) < min(score.maximum, 20)
            and not self.mechanic.has_dc
        ):
            band = dict.fromkeys(map(str, (max(score.remainder, 2), min(score.maximum - 1, 19))))
            spent = f"With {score.remainder} left, a roll of {' to '.join(band)}"
            meaning = "" if outcome.grade is Grade.STUMBLE else ", which works but at a cost"
            lines.append(self.shown(table, f"{spent} is a Stumble{meaning}."))
        if self._marks(table, outcome):
            lines.append("Failing earns a Mark. The table decides what Marks do.")
        elif self.escapes_a_mark(table, outcome):
            lines.append(NO_MARK)
        return lines

    def escapes_a_mark(self, table: Table, outcome: Outcome) -> bool:
        return self.pc and outcome.marks(fumbles_too=True) and not self._marks(table, outcome)

    def against(self, score: Attribute | None) -> str:
        """`Might 9/14`, or on d12s `Might 8, DC 3`."""
        figure = score and (score.maximum if self.mechanic.has_dc else score)
        named = f"{self.attribute} {figure or ''}".strip()
        return named if self.dc is None else f"{named}, DC {self.dc}"

    def modifiers(self) -> list[str]:
        """Those that were asked for, in words that would ask again."""
        counted = {"advantage": self.advantages, "disadvantage": self.disadvantages}
        said = [word if n == 1 else f"{word} ×{n}" for word, n in counted.items() if n]
        if self.encumbered is not None:
            said.append("encumbered" if self.encumbered else "unencumbered")
        if self.spend:
            said.append(f"spend {self.spend}")
        return said

    def understood(self, table: Table, test: Test) -> list[str]:
        """The same, after what became of advantage by default."""
        if test.advantage > self._edge(table):
            return ["advantage by default", *self.modifiers()]
        lost = self.encumbered is None and self.mechanic.has_dc and self._burdened(table)
        return ["encumbered", *self.modifiers()] if lost else self.modifiers()


def dice_of(outcome: Outcome) -> str:
    """Every die as it fell. Those that are neither kept nor part of a match are dimmed."""
    faces, mechanic = outcome.faces, outcome.test.mechanic
    counted = {faces.index(outcome.roll)}
    if mechanic is Mechanic.D12:
        counted |= {at for at, face in enumerate(faces) if faces.count(face) > 1}
    return " ".join(
        die(mechanic.sides, face, dropped=at not in counted) for at, face in enumerate(faces)
    )


def match_of(outcome: Outcome) -> str:
    return "dice match" if outcome.matched and outcome.test.mechanic is Mechanic.D12 else ""
