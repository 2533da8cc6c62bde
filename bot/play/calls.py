"""A call: one test that the GM asks of several characters, in any game."""

from collections.abc import Sequence
from enum import StrEnum
from typing import TYPE_CHECKING, Self

from pydantic import Field

from bot.model.activity import Activity, parent_of
from bot.model.card import Button, Card, Tone
from bot.model.character import Character
from bot.model.clock import Clock
from bot.model.piece import DiscordId, Stored
from bot.model.table import Table
from bot.model.text import bold, dotted, italic
from bot.play.clocks import clock_buttons, clock_line
from bot.play.drawing import headline

if TYPE_CHECKING:
    from bot.play.game import Reply, Test
    from bot.play.play import Play

ADDING = "with"
"""The words of the button that asks a roller what they add to the test."""


class Mode(StrEnum):
    EACH = "each"
    ANY = "any"
    TOGETHER = "together"
    ALL = "all"


class Result(Stored):
    """How a test went, in terms that a group can compare."""

    outcome: str
    """The headline, such as Amazing Success."""
    tone: Tone
    passed: bool | None
    """None if the GM is to judge."""
    rank: int
    """Higher is better."""
    detail: str = ""
    """The dice in a few words, without markup."""
    secret: bool = False


_SECRET = Result(outcome="Rolled in secret", tone=Tone.PLAIN, passed=None, rank=0, secret=True)


class Groups:
    """How a game runs a call. A game overrides what its rules say otherwise."""

    own_example = ""
    """What a roller with no sheet might add, such as `d8`. A call's words are tried with it."""
    extra_example = ""
    """What a roller with a sheet might add, such as a talent."""

    def own_call(self, play: "Play") -> "Reply | None":
        """The game's own card in the call's place, where the group does not roll one by one."""
        return None

    def rollers(self, mode: Mode, tests: Sequence[tuple[Character, "Test"]]) -> list[Character]:
        """Who rolls, of the party, when the GM names nobody."""
        return [character for character, _ in tests]

    def words(self, mode: Mode, size: int, asked: str) -> str:
        """The `/test` that each of `size` rollers takes. `size` is 0 at a table with no sheets."""
        return asked

    def explain(self, test: "Test") -> str:
        """A line for the call's card, from one roller's test."""
        return ""

    def places(self, test: "Test") -> int | None:
        """How many may roll at a table with no sheets, if the test says."""
        return None


class Roller(Stored):
    name: str
    member: DiscordId | None
    character: str | None = None
    result: Result | None = None
    roll: str = ""
    """The id of the activity that can still amend the result."""

    def player(self, table: Table) -> int | None:
        """Whoever plays the character now."""
        character = table.get(Character, self.character or "")
        return character.owner if character else self.member

    def has_left(self, table: Table) -> bool:
        return not self.result and bool(self.character and not table.get(Character, self.character))


def _ending(clock: Clock) -> str:
    return "Rolls itself" if clock.name else "Closes"


class Call(Activity):
    kind = "call"
    due_verb = "call due"
    keeps_secrets = True

    of_game: str
    words: str
    """The `/test` that each roller takes."""
    asked: str
    """The same, as the card says it."""
    note: str = ""
    explanation: str = ""
    mode: Mode = Mode.EACH
    rollers: list[Roller] = Field(default_factory=list)
    places: int | None = None
    """How many results end it. Places beyond `rollers` are open to anyone; None is no limit."""

    @property
    def title(self) -> str:
        return f"The call for {self.asked}"

    def warning(self, clock: Clock) -> str:
        return f"{self.title} {_ending(clock).lower()}"

    @property
    def results(self) -> list[Result]:
        return [roller.result for roller in self.rollers if roller.result]

    @property
    def vacancies(self) -> int | None:
        return None if self.places is None else self.places - len(self.rollers)

    def awaited(self, table: Table) -> list[int]:
        return list(dict.fromkeys(filter(None, (e.player(table) for e in self.waiting(table)))))

    def waiting(self, table: Table) -> list[Roller]:
        return [each for each in self.rollers if not each.result and not each.has_left(table)]

    def veiled(self, before: Self) -> Self:
        """Who has rolled is public, but not how it went."""
        public = self.model_copy(deep=True)
        known = [roller.result for roller in before.rollers]
        for at, roller in enumerate(public.rollers):
            earlier = known[at] if at < len(known) else None
            if roller.result != earlier:
                roller.result = earlier or _SECRET
        return public

    def card(self, table: Table) -> Card:
        present = [each for each in self.rollers if not each.has_left(table)]
        outcome, tone = self._verdict(len(present))
        lines = [italic(self.note) if self.note else "", self.explanation]
        lines += map(self._line, present)
        buttons = []
        if not self.finished:
            if self.vacancies != 0:
                lines.append(
                    f"Open to {self.vacancies or 'anyone'}{' more' if self.vacancies else ''}."
                )
            lines += [clock_line(each, _ending(each)) for each in self.clocks]
            buttons = [
                Button("Roll", "call roll", on=self.now, primary=True),
                Button("Roll with…", "call roll", ADDING, on=self.now),
                Button("Close", "call due", on=self.now),
            ]
        return Card(
            headline(outcome, tone),
            lines,
            tone=tone,
            controls=[*buttons, *clock_buttons(self)],
            footer=dotted(self.asked, _MEANINGS[self.mode], self._tally()),
        )

    def _tally(self) -> str:
        """Where one result counts, how many passed still tells the GM how well it went."""
        passes = [result.passed for result in self.results]
        if self.mode is Mode.EACH or len(passes) < 2 or None in passes:
            return ""
        return f"{passes.count(True)} of {len(passes)} passed"

    def _line(self, roller: Roller) -> str:
        if result := roller.result:
            return dotted(f"{bold(roller.name)} {result.outcome}", result.detail)
        return f"{bold(roller.name)} {italic('did not roll' if self.finished else 'to roll')}"

    def _verdict(self, asked: int) -> tuple[str, Tone]:
        results = self.results
        if not self.finished:
            return f"Roll {self.asked}", Tone.PLAIN
        if not results:
            return "Nobody rolled", Tone.PLAIN
        if any(result.secret for result in results):
            return "The rolls are in", Tone.PLAIN
        if self.mode is Mode.EACH:
            if any(result.passed is None for result in results):
                return "The rolls are in", Tone.PLAIN
            passes = sum(bool(result.passed) for result in results)
            tone = Tone.GOOD if passes == asked else Tone.MIXED if passes else Tone.BAD
            return f"{passes} of {asked} passed", tone
        if self.mode is Mode.ALL and len(results) < asked:
            return "Not everyone rolled", Tone.BAD
        counted = (min if self.mode is Mode.ALL else max)(results, key=lambda result: result.rank)
        return f"{counted.outcome} for the group", counted.tone


_MEANINGS = {
    Mode.EACH: "each on their own",
    Mode.ANY: "the best result counts",
    Mode.TOGETHER: "together: the best result counts",
    Mode.ALL: "the worst result counts",
}


def amend_call(table: Table, roll: Activity, result: Result) -> None:
    """Tell the call that a roll was made for, if any, that its result has changed."""
    if call := table.get(Call, parent_of(roll.id)):
        for roller in call.rollers:
            if roller.roll == roll.id:
                roller.result = result
