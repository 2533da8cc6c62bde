"""A roll that has been made: what it did, its card, and re-rolling it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from pydantic import Field

from bot.games.custom.numbers import entry_called, make_changes, track_for
from bot.games.custom.pieces import Sheet
from bot.games.custom.words import DICE
from bot.model.card import Button, Card, Tone
from bot.model.participant import Participant
from bot.model.piece import Stored
from bot.model.refusal import Refusal
from bot.model.result import Result
from bot.model.table import Table
from bot.model.text import bold, code, die, dotted, italic, listing
from bot.play.drawing import change_lines, headline
from bot.play.effects import recording
from bot.play.play import Play
from bot.play.rolls import Roll
from bot.play.tracks import track_button
from bot.words import find_in
from bot.words.names import plural
from rules.custom import Attempt, Change, Entry, Grade, Outcome, RollRule, Ruleset
from rules.custom.formulas import Formula, bind, leaves, value_of
from rules.custom.outcome_changes import alternatives_in, changes_told
from rules.custom.parsing import Scope
from rules.custom.rolling import Faces, kept, pools_in, rolled
from rules.custom.ruleset import TARGET

REROLL, BOOST, THEN, PEEK = "again", "boost", "then", "peek"
_DICE_BESIDE_A_TOTAL = 4
_NO_OUTCOME = "None of this roll's outcomes fits that, so the GM judges."
Price = Counter[Entry]
_FUDGE = {-1: code("−"), 0: code("0"), 1: code("+")}


class ThrownPool(Stored):
    label: str
    sides: int
    """0 for Fate dice."""
    dice: list[tuple[int, ...]]
    kept: list[int]

    def __str__(self) -> str:
        def drawn(at: int, face: int) -> str:
            return (
                die(self.sides, face, dropped=at not in self.kept) if self.sides else _FUDGE[face]
            )

        dice = ("+".join(drawn(at, face) for face in one) for at, one in enumerate(self.dice))
        return " ".join([self.label.replace("_", " "), *dice]).strip() if self.dice else ""


def thrown_pools(attempt: Attempt, faces: Faces) -> list[ThrownPool]:
    return [
        ThrownPool(
            label=term.label,
            sides=0 if pool.fudge else pool.sides,
            dice=[*dice],
            kept=kept(pool, dice),
        )
        for (term, pool), dice in zip(attempt.pools.items(), faces, strict=True)
    ]


class Defence(Stored):
    """The foe's own roll."""

    pools: list[ThrownPool]
    total: int
    figures: str


class FileRoll(Roll):
    """It keeps all that its card shows, so a change to its game can only stop a re-roll."""

    kind = "custom.roll"
    verb = "custom move"

    who: Participant
    of_game: str
    rule: str
    digest: str
    """Of the game's file when it was rolled."""
    numbers: dict[str, int] = Field(default_factory=dict)
    understood: str
    figures: str
    """The part of what was understood that a hidden character keeps to itself."""
    pools: list[ThrownPool] = Field(default_factory=list)
    outcome: Result | None = None
    total: int = 0
    total_name: str = ""
    shown: dict[str, int] = Field(default_factory=dict)
    says: str = ""
    unpaid: list[str] = Field(default_factory=list)
    unmade: list[str] = Field(default_factory=list)
    """With `unpaid`, what no sheet could take, and so is left to the player."""
    loss: tuple[str, str, str] | None = None
    """A counter, and what it loses on a pass and on a failure."""
    foe: Participant | None = None
    defence: Defence | None = None
    harms: str = ""
    """The foe's counter that the total can be taken from."""
    less_theirs: bool = False
    """A number of the foe's went into the total, so the dice would give it away."""
    stats: list[str] = Field(default_factory=list)
    """Those of its sheet that it was rolled with."""
    then: list[str] = Field(default_factory=list)
    """The name of the roll that it leads to, and that roll's words."""
    rerolls: list[str] = Field(default_factory=list)
    offer: str = ""
    """The label of the re-roll that is open to it."""
    boost: str = ""
    """The same, for raising one of its words."""

    @property
    def roster(self) -> Sequence[Participant]:
        return [self.who]

    @property
    def title(self) -> str:
        return f"{self.who.name}'s roll"

    @property
    def faces(self) -> Faces:
        return [pool.dice for pool in self.pools]

    def pay(self, play: Play, rules: Ruleset, price: Price) -> None:
        sheet = self.who.sheet(play.table, Sheet)
        with recording(play, self.paid):
            for counter, amount in price.items():
                if sheet is None:
                    self.unpaid.append(f"{counter.name} −{amount}")
                elif (track := track_for(rules, sheet, counter)).value < amount:
                    lacks = f"{bold(sheet.name)} has {track.value}"
                    raise Refusal(f"That costs {amount} {track.name}, and {lacks}.")
                else:
                    track.add(-amount)

    def land(self, play: Play, rules: Ruleset, attempt: Attempt, faces: Faces) -> None:
        """Take these dice as its own, and make the changes that follow from them."""
        rule, outcome, sheet = (
            attempt.rule,
            attempt.outcome(faces),
            self.who.sheet(play.table, Sheet),
        )
        self.numbers = {str(name): number for name, number in attempt.numbers.items()}
        self.pools = thrown_pools(attempt, faces)
        self.total, self.total_name = attempt.value(rule.total, faces), rule.total_name
        shown = {name: bind(one, attempt.known(faces, one)) for name, one in rule.shown.items()}
        self.shown = {name: value for name, value in shown.items() if isinstance(value, int)}
        self.harms = rule.harms.name if rule.harms else ""
        self.less_theirs = bool(rule.against and {rule.against.key, TARGET} & {*leaves(rule.total)})
        self.says = outcome.says if outcome else _NO_OUTCOME * attempt.is_judged
        # With no target the GM judges, so it may be the least of the outcomes that lead on.
        judged = [one for one in rule.outcomes if one.then and TARGET not in attempt.numbers]
        leading = outcome or next(reversed(judged), None)
        self.then = _sequel(rules, leading, self, sheet) if leading and leading.then else []
        self.outcome = None if outcome is None else _result(rule, outcome)

        def value(formula: Formula) -> int:
            return rolled(formula, attempt.known(faces, formula), play.dice)

        after_reroll = rule.reroll.changes if rule.reroll and self.rerolls else ()
        changes = [*rule.changes, *(outcome.changes if outcome else ()), *after_reroll]
        if self.loss and outcome and (counter := entry_called(rules, self.loss[0])):
            lost = _lost(self.loss[1 if outcome.grade.passes else 2], outcome, play)
            changes.append(Change(counter, -lost))
        with recording(play, self.effects):
            self.unmade = make_changes(rules, sheet, changes, value)
        self.offer = "" if self.loss else self._offer(attempt, sheet)
        self.boost = self._boost(attempt, sheet)

    def _offer(self, attempt: Attempt, sheet: Sheet | None) -> str:
        reroll = attempt.rule.reroll
        if not (reroll and len(self.rerolls) < reroll.times and attempt.to_reroll(self.faces)):
            return ""
        return _affordable(reroll.name, price_of(attempt, reroll.cost), sheet)

    def _boost(self, attempt: Attempt, sheet: Sheet | None) -> str:
        rule, raised = attempt.rule, attempt.boosted()
        if not (raised and rule.boost):
            return ""
        more = raised.value(rule.total, self.faces) - self.total
        return _affordable(
            f"{rule.boost.name.capitalize()} {more:+}", extra_price(attempt, raised), sheet
        )

    def _veiled(self, table: Table) -> bool:
        return bool(self.foe and self.foe.concealed(table))

    def _against(self, table: Table) -> str:
        known = TARGET in self.numbers and not self._veiled(table)
        number = self.defence.total if self.defence else self.numbers.get(TARGET)
        return f"against {number}" if known else ""

    def result(self, table: Table) -> Result:
        total = f"{self.total_name.capitalize()} {self.total}".strip()
        if self.outcome:
            detail = self.who.shown(table, f"{total} {self._against(table)}".strip())
            return self.outcome.model_copy(update={"detail": detail})
        return Result(outcome=total, tone=Tone.PLAIN, passed=None, rank=self.total)

    def _dice_line(self, table: Table) -> str:
        thrown, veiled = [die for pool in self.pools for die in pool.dice], self._veiled(table)
        dice = dotted(*map(str, self.pools)) or italic("No dice")
        total = f"{self.total_name.capitalize() or 'Total'} {bold(self.total)}"
        if veiled and self.less_theirs:
            return total
        total = "" if thrown == [(self.total,)] and not self.total_name else total
        score = f"{total} {self._against(table)}".strip() if self.outcome else ""
        shown = (f"{name.capitalize()} {bold(n)}" for name, n in self.shown.items() if n)
        apart = "\n" if len(thrown) > _DICE_BESIDE_A_TOTAL else " · "
        return apart.join(filter(None, (dice, dotted(score, *(() if veiled else shown)))))

    def _defence_line(self, table: Table) -> str:
        if not (self.defence and self.foe):
            return ""
        if self._veiled(table):
            return f"{self.foe.called(table)} rolled against it."
        total, needed = self.defence.total, self.numbers[TARGET]
        dice = dotted(*map(str, self.defence.pools)) or italic("No dice")
        score = f"{self.total_name.capitalize() or 'Total'} {bold(total)}"
        if self.outcome and self.outcome.passed and self.total > total:
            score += self.who.shown(table, f", beaten by {self.total - total}")
        elif total > self.total:
            score += self.who.shown(table, f", ahead by {total - self.total}")
        elif self.total < needed:
            score += self.who.shown(table, f", and it takes {needed} to win")
        return f"{bold(self.foe.name)}: {self.defence.figures}\n{dotted(dice, score)}"

    def _buttons(self, table: Table) -> Iterator[Button]:
        if self.offer:
            yield self.button(REROLL, self.offer, 0)
        if self.boost:
            yield self.button(BOOST, self.boost, 0)
        foe = self.foe and self.foe.sheet(table, Sheet)
        if self.then:
            yield replace(self.button(THEN, self.then[0].capitalize(), 0), once=True)
        if foe and self.harms and self.total > 0 and self.result(table).passed is not False:
            whose = foe.name if foe.owner else f"GM: {foe.name}"
            label = dotted(whose, f"{self.harms} −{self.total}")
            yield track_button(label, foe, (self.harms, f"-{self.total}"))
        yield from self._named_changes(table)
        if self.who.concealed(table):
            yield self.button(PEEK, "Peek", 0, lasting=True)

    def _named_changes(self, table: Table) -> Iterator[Button]:
        """For an outcome such as `Caught (lose 1 Nerve)`, whose file makes no change of its own.

        The first press takes the other buttons away, so each does all of one alternative.
        """
        sheet = self.who.sheet(table, Sheet)
        if not (sheet and self.outcome) or self.effects.changes:
            return
        for way in alternatives_in(self.outcome.outcome):
            if changes := [*_changes_on(sheet, way)]:
                told = ", ".join(f"{name} {amount.replace('-', '−')}" for name, amount in changes)
                yield track_button(dotted(sheet.name, told), sheet, *changes)

    def card(self, table: Table) -> Card:
        result, who = self.result(table), self.who
        left = dotted(*self.unpaid, *self.unmade)
        lines = [
            who.shown(table, self._dice_line(table)),
            self._defence_line(table),
            self.says,
            *change_lines([*self.paid.changes, *self.effects.changes], table, of=who),
            who.shown(table, left) if who.character else left and f"With no sheet, note it: {left}",
        ]
        understood = (self.understood, who.shown(table, self.figures))
        names = " vs ".join(one.called(table) for one in (who, self.foe) if one)
        return Card(
            headline(result.outcome, result.tone, names, self.note),
            lines,
            tone=result.tone,
            controls=[*self._buttons(table)],
            footer=dotted(*understood, *dict.fromkeys(self.rerolls)),
        )


def _changes_on(sheet: Sheet, outcome: str) -> Iterator[tuple[str, str]]:
    """Each counter that the outcome's words change, if it can move that way, and the amount."""
    moved = set()
    for said, size, name in changes_told(outcome):
        if track := sheet.counter(name) or sheet.counter(plural(name)):
            sign = said or ("+" if track.rises else "-")
            end = track.maximum if sign == "+" else track.minimum
            if track.value != end or track.name in moved:
                moved.add(track.name)
                yield track.name, sign + size


def _sequel(rules: Ruleset, outcome: Outcome, roll: "FileRoll", sheet: Sheet | None) -> list[str]:
    """With the dice of the note or the weapon, which are all of it if they add a number."""
    rule = rules.rolls[outcome.then[0]]
    dice = [one.key.replace(" ", "") for one in find_in(roll.note, DICE)]
    dice *= bool(rule.with_dice and len(dice) == 1 and rule.name in roll.note.casefold())
    own = [sheet.damage[name] for name in roll.stats if name in sheet.damage] if sheet else []
    if rule.with_dice and own:
        # A note's dice may be in place of the weapon's or on top of them, so that is asked.
        dice = [] if dice and dice != own else own[:1]
    is_whole = any(sign in one for one in dice for sign in "+-")
    stats = (name for name in roll.stats if name in rule.keeps and not is_whole)
    return [*outcome.then, *dice, *stats]


def _lost(amount: str, outcome: Outcome, play: Play) -> int:
    """An awful outcome loses all that the dice could come to."""
    formula = Scope([]).formula(amount, dice=True)
    if outcome.grade is not Grade.AWFUL:
        return rolled(formula, {}, play.dice)
    pools = pools_in(formula, {}).items()
    return value_of(formula, {term: pool.count * pool.sides for term, pool in pools})


def price_of(attempt: Attempt, cost: Sequence[Change]) -> Price:
    return +Counter({one.counter: value_of(one.amount or 0, attempt.numbers) for one in cost})


def extra_price(attempt: Attempt, raised: Attempt) -> Price:
    return price_of(raised, raised.rule.cost) - price_of(attempt, attempt.rule.cost)


def _affordable(name: str, price: Price, sheet: Sheet | None) -> str:
    """A button's label, or nothing if the sheet cannot pay."""
    if sheet and any(int(sheet.score(one.name) or 0) < amount for one, amount in price.items()):
        return ""
    return dotted(name, listing(f"{one.name} −{amount}" for one, amount in price.items()))


def _result(rule: RollRule, outcome: Outcome) -> Result:
    tone, passed = Tone(outcome.grade), outcome.grade.passes
    return Result(outcome=outcome.name, tone=tone, passed=passed, rank=rule.rank(outcome))
