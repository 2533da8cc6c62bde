"""From text to a formula, by recursive descent.

formula    = either ["if" either "else" formula]
either     = both {"or" both}
both       = negation {"and" negation}
negation   = "not" negation | sum [("=" | "!=" | "<" | "<=" | ">" | ">=") sum]
sum        = product {("+" | "-") product}
product    = factor {("*" | "/" | "%") factor}
factor     = ("+" | "-") factor | [atom] "d" notation ["[" label "]"] | atom
atom       = number | name | name "(" formula {"," formula} ")" | "(" formula ")"
"""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from functools import reduce
from typing import TypeVar

from rules.custom.formulas import (
    EVERY_POOL,
    FACE,
    Bracketed,
    DiceTerm,
    Formula,
    Operation,
    Tally,
    has_dice,
    size_of,
)
from rules.errors import RuleError

T = TypeVar("T")

DEEPEST = 20
MOST_PARTS = 400
TALLIES = ("count", "sum", "highest", "lowest")
KEYWORDS = ("if", "else", "and", "or", "not", "min", "max", *TALLIES)

_SIGNS = str.maketrans({"−": "-", "–": "-", "×": "*", "÷": "/", "≥": ">=", "≤": "<=", "≠": "!="})
_NAME = r"(?!(?:if|else|and|or|not)\b)[^\W\d]+"
_DIE = r"d(?=[0-9(%]|f\b)"
_NOTATION = r"(?:[0-9%!fkhldro]| ?[<>]?=(?= ?[0-9(]) ?| ?[<>](?= ?[0-9(]) ?)+"
_RANGE = re.compile(r"(-?[0-9]{1,7}) ?(?:(\+|or more)|(-|or less)|(?:-|to) ?(-?[0-9]{1,7}))?")


class FileFault(RuleError):
    """A mistake in a game's file, which says where it is."""


@contextmanager
def blaming(key: str) -> Iterator[None]:
    """Say which key a mistake in the block belongs to, unless it says so already."""
    try:
        yield
    except FileFault:
        raise
    except RuleError as error:
        raise FileFault(f"{key}: {error}") from None


def name_of(text: str) -> str:
    """A name as formulas spell it: `Hit Points` is `hit_points`."""
    return re.sub(r"[\s'’-]+", "_", text.casefold())


def suggestion(wrong: str, known: Iterable[str]) -> str:
    known = list(known)
    close = get_close_matches(wrong, known, 1)
    return f"Did you mean {close[0]}?" if close else f"It can be: {', '.join(known) or 'nothing'}."


def as_a_formula(condition: str) -> str:
    """`total >= 7 and total <= 9`, for `7-9`."""
    text = condition.translate(_SIGNS).strip().lower()
    if text in ("otherwise", "else"):
        return "1"
    if found := _RANGE.fullmatch(text):
        first, more, less, last = found.groups()
        text = f"total {'>=' if more or last else '<=' if less else '='} {first}"
        text += f" and total <= {last}" if last else ""
    return f"total {text}" if text.startswith(("<", ">", "=")) else text


class Scope:
    """The names that some formulas may use. A name for another formula is replaced by it."""

    def __init__(self, names: Iterable[str]) -> None:
        self.meanings: dict[str, Formula] = {name: name for name in names}
        self.labels: set[str] = set()
        self.used: set[str] = set()
        self.sizes: set[Formula] = set()
        """Whatever gives a die its size."""
        self.depth = 0
        self.tallies: dict[str, Tally] = {}
        self._waiting: dict[str, tuple[str, str] | None] = {}

    def define(self, name: str, text: str, key: str) -> None:
        """It is parsed when first needed, so definitions may come in any order."""
        self._waiting[name] = text, key

    def has(self, name: str) -> bool:
        return name in self.meanings or name in self._waiting

    def meaning(self, name: str) -> Formula:
        if not self.has(name):
            known = (*self.meanings, *self._waiting)
            hint = suggestion(name, known) if known else "It is not on the sheet."
            raise RuleError(f"I don't know “{name}”. {hint}")
        if name not in self.meanings:
            waiting, self._waiting[name] = self._waiting[name], None
            if waiting is None:
                raise RuleError(f"“{name}” depends on itself.")
            with blaming(waiting[1]):
                self.meanings[name] = self.formula(waiting[0])
        self.used.add(name)
        return self.meanings[name]

    def formula(self, text: str, *, dice: bool = False) -> Formula:
        parser = _Parser(text, self, dice=dice)
        return parser.whole(parser.formula)

    def condition(self, text: str) -> Formula:
        """A formula, or a range of totals such as `6-`, `7-9` or `10+`."""
        return self.formula(as_a_formula(text))

    def selection(self, text: str) -> Tally:
        """Some of the dice, as in `dice < 6`."""
        parser = _Parser(text, self)
        return parser.whole(lambda: parser.tally("count"))


class _Parser:
    def __init__(self, text: str, scope: Scope, *, dice: bool = False) -> None:
        self._text = " ".join(text.translate(_SIGNS).casefold().replace("==", "=").split())
        self._at = 0
        self._scope = scope
        self._dice = dice
        self._pools: set[str] | None = None
        """Within a tally, the pools that its condition names."""

    def whole(self, read: Callable[[], T]) -> T:
        result = read()
        if self._at < len(self._text):
            raise self._fault("I can't read")
        return result

    def _take(self, pattern: str, space: str = " ?") -> str:
        found = re.compile(f"{space}({pattern})").match(self._text, self._at)
        self._at = found.end() if found else self._at
        return found[1] if found else ""

    def _need(self, pattern: str, what: str) -> str:
        if taken := self._take(pattern):
            return taken
        raise self._fault(f"{what} should come at")

    def _fault(self, cause: str) -> RuleError:
        rest = self._text[self._at :].strip()[:30]
        return RuleError(f"{cause} “{rest}”." if rest else f"{cause} the end.")

    def _within(self, read: Callable[[], Formula]) -> Formula:
        self._scope.depth += 1
        if self._scope.depth > DEEPEST:
            raise RuleError(f"A formula can be nested at most {DEEPEST} deep.")
        formula = read()
        self._scope.depth -= 1
        return formula

    def formula(self) -> Formula:
        return self._within(self._conditional)

    def _conditional(self) -> Formula:
        value = self._either()
        if not self._take(r"if\b"):
            return value
        condition = self._either()
        self._need(r"else\b", "“else”")
        return _operation("if", condition, value, self.formula())

    def _either(self) -> Formula:
        formula = self._both()
        while self._take(r"or\b"):
            formula = _operation("if", formula, 1, self._both())
        return formula

    def _both(self) -> Formula:
        formula = self._negation()
        while self._take(r"and\b"):
            formula = _operation("if", formula, self._negation(), 0)
        return formula

    def _negation(self) -> Formula:
        if self._take(r"not\b"):
            return _operation("=", self._within(self._negation), 0)
        left = self._chain("[-+]", self._product)
        sign = self._take("[<>!]=|[<>=]")
        return _operation(sign, left, self._chain("[-+]", self._product)) if sign else left

    def _product(self) -> Formula:
        return self._chain("[*/%]", self._factor)

    def _chain(self, signs: str, operand: Callable[[], Formula]) -> Formula:
        formula = operand()
        while sign := self._take(signs):
            formula = _operation(sign, formula, operand())
        return formula

    def _factor(self) -> Formula:
        if sign := self._take("[-+]"):
            return _operation(sign, 0, self._within(self._factor))
        if self._take(_DIE):
            return self._dice_term(1)
        atom = self._atom()
        return self._dice_term(atom) if self._take(_DIE) else atom

    def _atom(self) -> Formula:
        if digits := self._take("[0-9]{1,7}"):
            return int(digits)
        if self._take(r"\("):
            return self._closed(self.formula())
        name = self._need(_NAME, "A number or a name")
        if name in ("min", "max"):
            self._need(r"\(", "A bracket")
            operands = [self.formula()]
            while self._take(","):
                operands.append(self.formula())
            return self._closed(reduce(lambda one, other: _operation(name, one, other), operands))
        if name in TALLIES and self._take(r"\("):
            return self._closed(self.tally(name))
        if self._pools is not None and name in self._scope.labels:
            self._pools.add(name)
            return FACE
        return self._scope.meaning(name)

    def _closed(self, formula: Formula) -> Formula:
        self._need(r"\)", "A closing bracket")
        return formula

    def tally(self, kind: str) -> Tally:
        start, outer = self._at, self._pools
        pools = self._pools = set()
        condition = _without_dice(self.formula(), f"What {kind}() compares dice with")
        self._pools = outer
        if len(pools) != 1:
            raise RuleError(f"Name one pool of the roll's dice, as in {kind}({EVERY_POOL} >= 5).")
        tally = Tally(kind, pools.pop(), 1 if condition == FACE else condition)
        return self._scope.tallies.setdefault(kind + self._text[start : self._at], tally)

    def _dice_term(self, count: Formula) -> DiceTerm:
        if not self._dice:
            raise RuleError("No dice are rolled here. Put them in the roll's dice, with a [label].")
        notation: list[str | Bracketed] = []
        while (text := self._take(_NOTATION, space="")) or self._take(r"\(", space=""):
            inner = 0 if text else _without_dice(self._closed(self.formula()), "A die's size")
            if not notation:
                self._scope.sizes.add(inner)
            notation.append(text or Bracketed(inner))
        label = self._take(rf"\[{_NAME}\]").strip("[]")
        return DiceTerm(_without_dice(count, "The number of dice"), tuple(notation), label)


def _operation(sign: str, *operands: Formula) -> Operation:
    operation = Operation(sign, operands)
    if size_of(operation) > MOST_PARTS:
        raise RuleError(f"With the values that it names, a formula has at most {MOST_PARTS} parts.")
    return operation


def _without_dice(formula: Formula, what: str) -> Formula:
    if has_dice(formula):
        raise RuleError(f"{what} cannot depend on dice.")
    return formula
