"""What a game's file says, once it has been read."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto

from rules.custom.formulas import DiceTerm, Formula, Tally, leaves
from rules.custom.parsing import name_of

STAT, MOD, TARGET, SCORE, THEIRS = "stat", "mod", "target", "score", "theirs"


class Grade(StrEnum):
    """From worst to best. A mixed outcome passes."""

    AWFUL = auto()
    BAD = auto()
    MIXED = auto()
    GOOD = auto()
    GREAT = auto()

    @property
    def passes(self) -> bool:
        return self not in (Grade.AWFUL, Grade.BAD)


@dataclass(frozen=True)
class Named:
    spellings: tuple[str, ...]

    @property
    def name(self) -> str:
        return self.spellings[0]

    @property
    def key(self) -> str:
        """What formulas call it."""
        return name_of(self.name)


@dataclass(frozen=True)
class Entry(Named):
    """A stat or a counter, as a new sheet has it."""

    start: str
    """As it is written on a sheet: `3`, `+1` or `d8`."""
    maximum: int | None
    counts: bool
    """It goes up and down in play."""
    condition: str = ""
    """What a sheet shows while this counter is at its bad end."""
    overflow: str = ""
    """The counter that takes whatever harm goes past that end."""

    @property
    def maximum_key(self) -> str:
        return f"{self.key}_max"

    @property
    def keys(self) -> list[str]:
        return [self.key] if self.maximum is None else [self.key, self.maximum_key]


@dataclass(frozen=True)
class Word(Named):
    """Something that a roll can be told. With no range it is a switch: 1 if it is said."""

    allowed: range | None


@dataclass(frozen=True)
class Change:
    counter: Entry
    amount: Formula | None
    """None fills it."""
    sets: bool = False


@dataclass(frozen=True)
class Usable(Named):
    """A thing that does something."""

    uses: int
    about: str
    changes: Sequence[Change]


@dataclass(frozen=True)
class Outcome:
    name: str
    grade: Grade
    when: Formula
    says: str = ""
    changes: Sequence[Change] = ()
    then: Sequence[str] = ()
    """The roll that its card offers next, and any of that roll's switches."""


@dataclass(frozen=True)
class Reroll:
    name: str
    when: Formula
    which: Sequence[Tally]
    most: int
    times: int
    keeps_better: bool
    cost: Sequence[Change]
    changes: Sequence[Change]


@dataclass(frozen=True, kw_only=True)
class RollRule:
    name: str
    dice: Formula
    total: Formula
    outcomes: Sequence[Outcome]
    """The first that fits decides."""
    takes: frozenset[str]
    """Which of `stat`, `mod` and `target` a request may give."""
    like: str = ""
    """The name of the roll that it was made from."""
    stat_is_die: bool = False
    target: Formula | None = None
    words: Sequence[Word] = ()
    also: Sequence[str] = ()
    """Its other names."""
    offers: Sequence[str] = ()
    """The stats that it is usually rolled with, if they are not the game's own list."""
    button: Formula = 1
    """When a sheet has a button for it."""
    assumes: Word | None = None
    """The switch that is on when one of the game's own stats is named."""
    keeps: Sequence[str] = ()
    """The stats that it takes over from a roll that leads to it."""
    skills: Word | None = None
    """The word that takes the stats which a sheet adds to the game's, so that `stat` does not."""
    against: Entry | None = None
    """An opponent's number, which gives the roll's word of that name, or else its target."""
    opposed: Formula | None = None
    """Its target, from `theirs`: the total of an opponent who rolls too."""
    defences: Sequence[str] = ()
    """What an opponent usually answers it with: a stat, or some with a plus between them."""
    boost: Word | None = None
    """The word that may be raised once the dice have been seen."""
    harms: Entry | None = None
    """The opponent's counter that its total comes off."""
    with_dice: "Callable[[str], RollRule] | None" = None
    """For a roll that takes any dice: the same roll, with these."""
    explodes: bool = False
    """Those dice do, so they are not what `/roll` would make of them."""
    total_name: str = ""
    shown: Mapping[str, Formula] = field(default_factory=dict)
    cost: Sequence[Change] = ()
    changes: Sequence[Change] = ()
    reroll: Reroll | None = None
    about: str = ""
    example: str = ""

    @property
    def target_names(self) -> set[str]:
        """What its usual target is worked out from, such as `stat` for a roll under one."""
        return {leaf for leaf in leaves(self.target or 0) if isinstance(leaf, str)}

    @property
    def names(self) -> set[str]:
        """What its dice, its total and its target are worked out from."""
        terms = [leaf for leaf in leaves(self.dice) if isinstance(leaf, DiceTerm)]
        found = (
            leaf for one in (self.total, *(term.count for term in terms)) for leaf in leaves(one)
        )
        return {leaf for leaf in found if isinstance(leaf, str)} | self.target_names

    @property
    def rolls_under(self) -> bool:
        return STAT in self.target_names

    @property
    def counts_dice(self) -> bool:
        """Whether its stat is a number of dice."""
        terms = (leaf for leaf in leaves(self.dice) if isinstance(leaf, DiceTerm))
        return any(STAT in leaves(term.count) for term in terms)

    def switches_adding(self, sides: int | None = None) -> list[Word]:
        """Those that each roll one more die: of that size, if one is given."""
        terms = (leaf for leaf in leaves(self.dice) if isinstance(leaf, DiceTerm))
        alike = (one for one in terms if sides is None or one.notation == (str(sides),))
        counts = {leaf for term in alike for leaf in leaves(term.count)}
        return [word for word in self.words if word.key in counts and not word.allowed]

    def stands_in_for(self, other: "RollRule") -> bool:
        """Whether it is that roll as some stats make it, so that naming the stat picks it."""
        return bool(self.offers) and self.like == other.name

    def rank(self, outcome: Outcome) -> int:
        """Higher is better. Within a grade, the outcome that is listed first is."""
        return 100 * [*Grade].index(outcome.grade) - self.outcomes.index(outcome)


@dataclass(frozen=True, kw_only=True)
class Ruleset:
    word: str
    digest: str
    """It differs if the file does."""
    name: str
    credit: str = ""
    stats: Sequence[Entry] = ()
    numbers: Sequence[Entry] = ()
    """Stats that nobody rolls, such as armour."""
    counters: Sequence[Entry] = ()
    money: Entry | None = None
    kit: Mapping[str, int] = field(default_factory=dict)
    things: Sequence[Usable] = ()
    initiative: str = ""
    """In dice notation, with the names of stats."""
    half_must_pass: bool = False
    """Of a group that rolls together. Otherwise its best result counts."""
    modifier: Formula = SCORE
    """What one of `stats` is worth in a roll."""
    derived: Mapping[str, Formula] = field(default_factory=dict)
    """Stats that are worked out from the others, unless a sheet has its own."""
    starts: Mapping[Entry, Formula] = field(default_factory=dict)
    """A number, or a counter's maximum, that follows from the stats unless it is given."""
    untrained: str = ""
    """What stands in for a stat that a sheet lacks: `0`, or `d4-2`."""
    by_hand: Sequence[str] = ()
    """Rules of the game that its file does not apply."""
    ladder: Mapping[str, int] = field(default_factory=dict)
    """Names for numbers."""
    rolls: Mapping[str, RollRule] = field(default_factory=dict)
    rests: Mapping[str, Sequence[Change]] = field(default_factory=dict)
    glossary: Mapping[str, str] = field(default_factory=dict)

    @property
    def entries(self) -> list[Entry]:
        return [*self.counters, *self.stats, *self.numbers, *filter(None, [self.money])]

    @property
    def has_foes(self) -> bool:
        """Whether any roll says what it needs of an opponent."""
        return any(rule.against or rule.harms or rule.opposed for rule in self.rolls.values())

    @property
    def contest(self) -> RollRule | None:
        """The roll that is meant against an opponent, where the usual one is under a score."""
        opposed = (rule for rule in self.rolls.values() if rule.opposed)
        return next(opposed, None) if self.usual and self.usual.rolls_under else None

    @property
    def strike(self) -> RollRule | None:
        """The first roll that leads to one with any dice, as an attack does to its damage."""
        return next(filter(self.open_sequels, self.rolls.values()), None)

    def open_sequels(self, rule: RollRule) -> list[str]:
        """The rolls that its outcomes lead to, of those that take any dice."""
        sequels = dict.fromkeys(one.then[0] for one in rule.outcomes if one.then)
        return [name for name in sequels if self.rolls[name].with_dice]

    @property
    def usual(self) -> RollRule | None:
        """The roll that is meant when none is named."""
        return next(iter(self.rolls.values()), None)
