"""A call: one test that the GM asks of several characters, in any game."""

from collections.abc import Sequence
from typing import Self

from pydantic import Field

from bot.model.activity import Activity, parent_of
from bot.model.card import Block, Card, Option, Row, Tone
from bot.model.character import Character
from bot.model.clock import Clock
from bot.model.inputs import Input, note_input
from bot.model.participant import Participant
from bot.model.references import Ref
from bot.model.result import Mode, Result
from bot.model.scene import Scene
from bot.model.table import Table
from bot.model.text import bold, dotted, italic, listing
from bot.play.clocks import TIME_LIMIT, clock_row
from bot.play.drawing import headline
from bot.play.game import Groups
from bot.words import Choice

__all__ = ["Call", "Groups", "Mode", "Result", "Roller", "amend_call", "call_inputs"]

_SECRET = Result(outcome="Rolled in secret", tone=Tone.PLAIN, passed=None, rank=0, secret=True)


class Roller(Participant):
    result: Result | None = None
    roll: Ref = ""
    """The activity that can still amend the result."""


def _ending(clock: Clock) -> str:
    return "Rolls itself" if clock.name else "Closes"


class Call(Scene):
    kind = "call"
    verb = "call move"
    due_verb = "call due"
    keeps_secrets = True

    of_game: str
    words: str
    """The `/test` that each roller takes."""
    asked: str
    """What the GM typed of that."""
    worded: str = ""
    """The same in plain words."""
    left_out: list[Ref] = Field(default_factory=list)
    """Those of the party who cannot roll it."""
    needs: list[str] = Field(default_factory=list)
    """What it asks for that only some sheets have, such as an Attribute of the players' naming."""
    explanation: str = ""
    mode: Mode = Mode.EACH
    half_must_pass: bool = False
    rollers: list[Roller] = Field(default_factory=list)
    places: int | None = None
    """How many results end it. Places beyond `rollers` are open to anyone; None is no limit."""

    @property
    def roster(self) -> Sequence[Roller]:
        return self.rollers

    @property
    def title(self) -> str:
        return f"The call for {self.worded or self.asked}"

    def warning(self, clock: Clock) -> str:
        return f"{self.title} {_ending(clock).lower()}"

    @property
    def results(self) -> list[Result]:
        return [roller.result for roller in self.rollers if roller.result]

    @property
    def vacancies(self) -> int | None:
        return None if self.places is None else self.places - len(self.rollers)

    def waiting(self, table: Table) -> list[int]:
        rollers = enumerate(self.rollers)
        return [place for place, who in rollers if not (who.result or who.has_left(table))]

    def usual_moves(self) -> dict[str, str]:
        return {"Roll": f"/test {self.asked}"}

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
        present = [
            place for place, who in enumerate(self.rollers) if who.result or not who.has_left(table)
        ]
        outcome, tone = self._verdict(len(present))
        lines = [self.explanation, *(self._row(table, place) for place in present)]
        lines += self._unable(table)
        controls = []
        if not self.finished:
            if self.vacancies != 0:
                who = f"{self.vacancies} more" if self.vacancies else "anyone"
                lines.append(Row(f"Open to {who}", self.button("roll", "Roll", primary=True)))
            lines += [clock_row(self, clock, _ending(clock)) for clock in self.clocks]
            nudge = [self.nudge_button()] if self.awaited(table) else []
            controls = [self.button("with", "Roll with…"), *nudge, self.more_button()]
        meaning = _BY_HALF if self.half_must_pass else _MEANINGS[self.mode]
        alone = len(present) == 1 and self.vacancies == 0
        return Card(
            headline(outcome, tone, self.note),
            lines,
            tone=tone,
            controls=controls,
            footer=dotted(
                (self.worded or self.asked) if self.finished else None,
                None if alone else meaning,
                self._tally(),
            ),
        )

    def _unable(self, table: Table) -> list[str]:
        """Who is left out, in a line for each reason."""
        names: dict[str, list[str]] = {}
        for sheet in filter(None, (table.get(Character, ref) for ref in self.left_out)):
            has = {word.casefold() for word in sheet.vocabulary()}
            lacks = [f"no {word}" for word in self.needs if word.casefold() not in has]
            why = listing(lacks or sheet.states)
            names.setdefault(why and f" ({why})", []).append(sheet.name)
        return [italic(f"{listing(who)} cannot try this{why}.") for why, who in names.items()]

    def _tally(self) -> str:
        """Where one result counts, how many passed still tells the GM how well it went."""
        passes = [result.passed for result in self.results]
        if self.mode is Mode.EACH or len(passes) < 2 or None in passes:
            return ""
        return f"{passes.count(True)} of {len(passes)} passed"

    def _row(self, table: Table, place: int) -> Block:
        roller = self.rollers[place]
        name = bold(roller.called(table))
        if roller.result:
            return dotted(f"{name} {roller.result.outcome}", roller.result.detail)
        if self.finished:
            return f"{name} {italic('did not roll')}"
        return Row(f"{name} {italic('to roll')}", self.button("roll", "Roll", place, primary=True))

    def _verdict(self, asked: int) -> tuple[str, Tone]:
        results = self.results
        if not self.finished:
            return f"Roll {self.worded or self.asked}", Tone.PLAIN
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
        needed = asked if self.mode is Mode.ALL else (asked + 1) // 2 if self.half_must_pass else 1
        if len(results) < needed:
            return "Not everyone rolled", Tone.BAD
        counted = sorted(results, key=lambda result: -result.rank)[needed - 1]
        return f"{counted.outcome} for everyone", counted.tone


_BY_HALF = "together: half must pass"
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


_SAID_IN_FULL = {
    Mode.EACH: ["each on their own", "on their own", "each on your own"],
    Mode.TOGETHER: [
        *(f"{how} together" for how in ("working", "work", "all", "all working")),
        *("as a group", "as a team", "half must pass", "one pool", "as one pool"),
    ],
    Mode.ANY: [f"best {it}counts" for it in ("", "result ", "roll ")],
    Mode.ALL: [
        *(f"worst {it}counts" for it in ("", "result ", "roll ")),
        "in concert",
        *(
            f"{everyone} {must} {do}"
            for everyone in ("everyone", "everybody", "all", "you all", "both")
            for must in ("must", "has to", "have to", "needs to", "need to")
            for do in ("pass", "succeed")
        ),
    ],
}
MODE_IN_FULL = Choice(
    "way to count", {said: mode for mode, ways in _SAID_IN_FULL.items() for said in ways}
)
"""As forms and cards say it. Unlike `all` or `together`, these cannot be part of a note."""
USUAL_MODES = (
    Option("Everyone, each on their own", Mode.EACH, selected=True),
    Option("Everyone, and the best result counts", Mode.ANY),
    Option("Everyone, and the worst result counts", Mode.ALL),
)


def call_inputs(example_note: str = "", modes: Sequence[Option] = USUAL_MODES) -> list[Input]:
    """What ends the form for a call, once a game has asked what to roll and how hard it is."""
    return [Input("mode", "Who rolls", options=modes), TIME_LIMIT, note_input(example_note)]
