"""Finding the notation in a line that may also hold a note and the common rule words."""

import re
from collections.abc import Iterable

from bot.model.refusal import Fix, Refusal
from bot.model.text import code
from bot.play.play import Play
from bot.words import Choice, Flag, Words, fold, quote, scan
from bot.words.doubts import as_note
from bot.words.layout import Layout, lay_out
from bot.words.scanning import Word
from rules.notation import NotationError, Roll, parse_within, with_edge

EDGES = (
    Choice(
        "advantage",
        dict.fromkeys(("adv", "with adv", "with advantage", "at advantage"), True)
        | dict.fromkeys(
            ("dis", "disadv", "with dis", "with disadvantage", "at disadvantage"), False
        ),
    ),
    Choice("advantage", {"advantage": True, "disadvantage": False}, everyday=True),
)

# The whole expression stands among the other words as one, under a key that nobody can type.
_KEY = "\x01"
NOTATION = Flag(_KEY)

# The first dice, from wherever the arithmetic that leads up to them begins.
_START = re.compile(
    r"(?<![^\s,;:\0])(?:[-+(\d][-+*/x#.()\d\s]*)?d\s*(?:\d|%|f)",
    re.IGNORECASE | re.ASCII,
)
_SPACED_COUNT = re.compile(r"(\d+)\s+d", re.IGNORECASE)
# What looks more like a slip in the notation than a note, just before the dice and just after.
_BROKEN = {
    -1: re.compile(r"x\d+$|\d+x$"),
    1: re.compile(r"[a-z]{1,2}[<>=]*\d+$|[<>=≥≤]+\d*$|[*/x]\d|\d"),
}
_LOOSE = re.compile(r"(?:[-+*/]|plus|minus) ?\d|[-+]? ?\d*d[\d%]")
_SPELT_OUT = re.compile(
    r"(?:keep|drop) (?:the )?(?:best|worst|top|bottom)|re-?roll\w* (?:\d|ones)|explod(?:e|es|ing)$"
)
_CONTEXT = 30


def read_notation(play: Play) -> tuple[Roll, str]:
    """The roll and its note."""
    roll, words = split_notation(play)
    reading = play.read(NOTATION, *EDGES, words=words)
    _refuse_loose_notation(reading.layout)
    if (advantage := reading.one_of("advantage", *EDGES)) is not None:
        roll = with_edge(roll, advantage=advantage)
    return roll, reading.note


def _refuse_loose_notation(layout: Layout) -> None:
    """Dice or a modifier in the note would go uncounted, as in `d20 stealth + 4`."""
    words, dice_at = layout.words, layout.words.keys.index(_KEY)
    for note in (layout.run, range(layout.aside, len(words))):
        for at in note:
            slip = _BROKEN.get(at - dice_at)
            loose = _LOOSE.match(words.onward[at]) or _SPELT_OUT.match(words.onward[at])
            if loose or (slip and slip.match(words.keys[at])):
                side = [each for each in note if (each > dice_at) == (at > dice_at)]
                raise Refusal(
                    f"I can't tell what {code(words[at : side[-1] + 1].text)} means here. "
                    "Keep the dice in one piece, as in 4d6k3+2, 2d6r1 or 3d6!. "
                    "A note can go in quotes.",
                    fixes=[as_note(words[side[0] : side[-1] + 1])],
                )


def has_dice(play: Play) -> bool:
    return bool(_START.search(_open_text(play)))


def split_notation(play: Play) -> tuple[Roll, Words]:
    """The roll, and the request's words with `NOTATION` in its place."""
    line, text = play.words.line, _open_text(play)
    found = _START.search(text)
    if found is None:
        raise _no_dice(play.words)
    start = found.start()
    if re.search(r"\w", text[:start].rpartition("\0")[2]):
        start = _after_note(line, text, start)
    try:
        roll, end = parse_within(text, start)
    except NotationError as error:
        raise Refusal(f"{error}\n{_pointed(line, error)}") from None
    outside = _blanked(line, [(0, _beginning(play.words)), (start, end)], " ")
    words = [*scan(outside), Word(line[start:end], _KEY, start, end)]
    return roll, Words(line, tuple(sorted(words, key=lambda word: word.start)))


def _beginning(words: Words) -> int:
    """Where the request starts, after any verb that was typed before it."""
    first = words.items[0].start if words else len(words.line)
    return max((word.end for word in scan(words.line) if word.end <= first), default=0)


def _open_text(play: Play) -> str:
    """The line, with everything that cannot be notation struck out. Places stay as they were."""
    words = play.words
    layout = lay_out(words, play.common_terms(None))
    common = [layout.of(hit).items for hit in (*layout.hits, *layout.stranded)]
    spans = [(0, _beginning(words)), *((said[0].start, said[-1].end) for said in common)]
    for at, word in enumerate(words):
        repeats = at == 1 and words.keys[0].isdigit() and fold(words.line[word.start]) == "#"
        if word.quoted and not repeats:
            spans.append((word.start, word.end))
    return _blanked(fold(words.line), spans, "\0")


def _blanked(text: str, spans: Iterable[tuple[int, int]], blank: str) -> str:
    for start, end in spans:
        text = f"{text[:start]}{blank * (end - start)}{text[end:]}"
    return text


def _after_note(line: str, text: str, start: int) -> int:
    """Where the dice begin when a note comes first, as in `attack - d20` or `goblin 2 d20`."""
    if text.startswith("- ", start):
        start += 2
    if spaced := _SPACED_COUNT.match(text, start + text.startswith(("+", "-"), start)):
        before, number, after = line[: spaced.start()], spaced[1], line[spaced.end() - 1 :]
        raise Refusal(
            f"Is {code(number)} the number of dice, or part of your note?",
            fixes=[
                Fix(f"Roll {number} dice", f"{before}{number}{after}"),
                Fix(f"“{before}{number}” is a note", f"{quote(before + number)} {after}"),
            ],
        )
    return start


def _no_dice(words: Words) -> Refusal:
    sides = words.key if re.fullmatch(r"[1-9][0-9]{0,5}", words.key) else ""
    fixes = [Fix(f"d{sides}", words.replaced(f"d{sides}"))] if sides else []
    examples = ["/roll d20+5", "/roll 2d6+3 perception", "/roll 6x 4d6k3"]
    return Refusal("I see no dice to roll there.", examples=examples, fixes=fixes)


def _pointed(line: str, error: NotationError) -> str:
    before, fault, after = line[: error.start], line[error.start : error.end], line[error.end :]
    before = f"…{before[-_CONTEXT:]}" if len(before) > _CONTEXT else before
    fault, after = (f"{x[:_CONTEXT]}…" if len(x) > _CONTEXT else x for x in (fault, after))
    return code(f"{before}▸{fault}◂{after}")
