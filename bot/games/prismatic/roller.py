"""An attempt that is ready to roll: what it costs, what it leaves, and how it reads."""

from dataclasses import dataclass

from bot.games.prismatic.adventurer import Adventurer, score_of
from bot.games.prismatic.attempt import Attempt
from bot.games.prismatic.house_rules import DEFAULT_ADVANTAGE, FUMBLE_MARKS
from bot.model.card import Tone
from bot.model.refusal import Refusal
from bot.model.table import Table
from bot.model.text import bold, dotted, struck
from bot.model.track import Track
from bot.play.drawing import changed
from rules import Dice, GivenDice
from rules.prismatic import Grade, Mechanic, Outcome, Test, take_test

TONES = {
    Grade.TRIUMPH: Tone.GREAT,
    Grade.SUCCESS: Tone.GOOD,
    Grade.STUMBLE: Tone.MIXED,
    Grade.FAILURE: Tone.BAD,
    Grade.FUMBLE: Tone.AWFUL,
}


@dataclass(frozen=True)
class Roller:
    attempt: Attempt
    sheet: Adventurer | None
    track: Track | None
    """The Attribute on the sheet, which is spent and Marked even if a score was typed."""
    test: Test
    """With the spending already taken off."""
    by_default: str
    """What became of advantage by default, where there is anything to say."""

    @property
    def hidden(self) -> bool:
        return bool(self.sheet and self.sheet.hidden)

    @property
    def against(self) -> str:
        """`Might 9/14`, or on d12s `Might 8, DC 3`."""
        attempt, attribute = self.attempt, self.test.attribute
        score = attribute.maximum if attempt.mechanic.has_dc else attribute
        named = f"{attempt.attribute} {'(hidden)' if self.hidden else score}".lstrip()
        return named if attempt.dc is None else f"{named}, DC {attempt.dc}"

    @property
    def modifiers(self) -> list[str]:
        by_hand = "entered by hand" if self.attempt.faces else ""
        return [*filter(None, [self.by_default, *self.attempt.modifiers(), by_hand])]

    def roll(self, dice: Dice) -> Outcome:
        if not self.attempt.faces:
            return take_test(self.test, dice)
        outcome = take_test(self.test, given := GivenDice(self.attempt.faces))
        given.finish()
        return outcome

    def pay(self) -> str:
        """Spend from the Remainder, and say so."""
        points, after = self.attempt.spend, self.test.attribute
        if not points:
            return ""
        if self.sheet and self.track:
            return changed(self.sheet, self.track, self.track.add(-points))
        change = "changes" if self.hidden else f"{after.remainder + points} → {after}"
        return f"{bold(self.attempt.name)} {self.attempt.attribute or 'Remainder'} {change}"

    def mark(self, table: Table, outcome: Outcome) -> str:
        """Mark the Attribute if the outcome calls for it, and say so."""
        if not (self.attempt.pc and outcome.marks(fumbles_too=FUMBLE_MARKS.at(table))):
            return ""
        if self.sheet and self.track:
            marks = self.sheet.marks(self.track)
            return changed(self.sheet, marks, marks.add(1))
        return f"{bold(self.attempt.name)} Marks {self.attempt.attribute or 'the Attribute'}"

    def dice(self, outcome: Outcome) -> str:
        """Every face as it fell: the kept one in bold, and any that count for nothing struck."""
        kept = outcome.faces.index(outcome.roll)
        matched = outcome.matched and self.test.mechanic is Mechanic.D12

        def unkept(face: int) -> str:
            return str(face) if matched and outcome.faces.count(face) > 1 else struck(face)

        faces = (
            bold(face) if at == kept else unkept(face) for at, face in enumerate(outcome.faces)
        )
        return dotted(f"{' '.join(faces)} against {self.against}", "dice match" if matched else "")


def ready(table: Table, attempt: Attempt) -> Roller:
    """Look up the sheet and the house rules. It changes nothing."""
    sheet = attempt.sheet(table)
    track = sheet.attribute(attempt.attribute) if sheet else None
    score = attempt.score or (score_of(track) if track else None)
    if score is None:
        raise Refusal(f"{bold(attempt.name)}'s {attempt.attribute} is no longer at this table.")
    if track:
        score_of(track).spend(attempt.spend)
    offered = attempt.pc and attempt.mechanic in DEFAULT_ADVANTAGE.at(table)
    burdened = bool(sheet and sheet.encumbered) and attempt.encumbered is None
    granted = offered and not burdened and not attempt.encumbered
    test = Test(
        score.spend(attempt.spend),
        attempt.mechanic,
        attempt.dc or 0,
        advantage=granted + attempt.advantages - attempt.disadvantages,
    )
    by_default = "advantage by default" if granted else "encumbered" if offered and burdened else ""
    return Roller(attempt, sheet, track, test, by_default)
