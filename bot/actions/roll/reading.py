"""Finding the rolls in a line that may also hold notes and the common rule words."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from bot.actions.roll.dialects import refuse_ambiguous, respelt
from bot.model.card import Button
from bot.model.refusal import Fix, Refusal
from bot.model.table import Table
from bot.model.text import code
from bot.play.cast import CharacterNames
from bot.play.dice import ROLLED
from bot.play.play import Play
from bot.words import Choice, Flag, Reading, Words, as_note, find_all, fold, has_digit, quote, scan
from bot.words.doubts import refuse_after_for
from bot.words.phrasings import in_digits
from bot.words.prose import mechanical
from bot.words.scanning import Word
from rules.notation import NotationError, Roll, parse_within, with_edge
from rules.notation.scanner import TotalMeant
from rules.notation.tree import MOST_REPEATS

_WITH = ("with", "w/", "at")
EDGES = (
    Choice(
        "advantage",
        {"adv": True, "dis": False, "disadv": False}
        | {f"{at} {word}": True for at in _WITH for word in ("adv", "advantage")}
        | {f"{at} {word}": False for at in _WITH for word in ("dis", "disadvantage")},
    ),
    Choice("advantage", {"advantage": True, "disadvantage": False}, everyday=True),
)
SORTED = Flag("sorted", everyday=True)

# A whole expression stands among the other words as one, under a key that nobody can type.
_KEY = "\x01"
NOTATION = Flag(_KEY)
TERMS = (NOTATION, SORTED, *EDGES)

_SIGNS = str.maketrans("ーｰ―﹣➖➕✖∗⋅", "-----+***")
_OPENING = r"(?:m(?:ax|in) ?)?[({](?:\d+,)*+"
_LEAD = rf"(?:[-+\d]|{_OPENING})(?:[-+*/x%#.)\d\s]|{_OPENING})*"
_EDGE = r"(?<![^\s,;&:+*/(\0])"
# The first dice, from wherever the arithmetic that leads up to them begins.
_DICE = re.compile(
    rf"{_EDGE}(?:{_LEAD})?(?:d\s*(?:[0-9%]|f(?![a-z]{{3}}))|[wкд][0-9%])", re.IGNORECASE
)
_ARITHMETIC = re.compile(
    rf"{_EDGE}(?:{_LEAD}(?<=[\d)]) ?[-+*/x%]+[ (]*\d|m(?:ax|in)\()", re.IGNORECASE
)
_RANGE = re.compile(r"1 ?(?:-|to) ?([1-9]\d{0,5})|([1-9]\d{0,5})")
_EDGE_WORD = r"(?:with )?(adv(?:antage)?|dis(?:adv(?:antage)?)?)"
_BONUS = re.compile(rf"(?:{_EDGE_WORD} ?)?([-+]\d+)?(?: {_EDGE_WORD})?")
_SEPARATOR = re.compile(r".*[;&]|.*,", re.DOTALL)
_SPACED_COUNT = re.compile(r"(\d+)\s+d", re.IGNORECASE)
_ROLL_IN_NOTE = re.compile(r"#([^;&]*)(?=[;&] *\d*d\d)", re.IGNORECASE)
# Even `for` makes no note of these.
_LOOSE = re.compile(
    r"(?:[-+*/]|plus|minus|add|subtract) ?\d|[-+]? ?\d*[dwкд][\d%]|(?:vs|dc) ?\d+$|each \w+$"
    r"|(?:times|x|(?:multiplied|divided) by) ?\d|(?:twice|doubled|halved|exploding|rerolled)$"
    r"|(?:keep|drop|take)\w* (?:the )?(?:high|low|best|worst)(?:e(?:r|st))?$|re-?roll\w* \d"
)
# Other rollers' switches, and ours when they have come adrift of their dice.
_SWITCHES = "d e f h k l p r s t cf cs dh dl ie ir kh kl nr ro rr ul da whisper"
_FILLER = re.compile(r"(?:roll )?an?|roll|and|then", re.IGNORECASE)
_LONGEST_TERM = 5
_SCORES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma", "stamina")
_CONTEXT = 30
TOTAL = "Compare the total"


@dataclass(frozen=True)
class Part:
    """One of a line's rolls."""

    roll: Roll
    note: str


def read_parts(play: Play) -> list[Part]:
    found = split_notation(play)
    readings = [play.read(*TERMS, words=words) for _, words in found]
    for reading in readings:
        _refuse_loose_words(reading, play.table)
    parts = [_part(roll, reading) for (roll, _), reading in zip(found, readings, strict=True)]
    if sum(part.roll.repeats for part in parts) > MOST_REPEATS:
        raise Refusal(f"A line can hold at most {MOST_REPEATS} rolls.")
    for term in set(play.common_terms(None)) - {ROLLED}:
        said = [reading.get(term) for reading in readings if term in reading]
        if any(value != said[0] for value in said):
            raise Refusal("The rolls of a line are made by one roller, and are equally secret.")
    if faces := [face for reading in readings for face in reading.get(ROLLED) or ()]:
        play.dice.use(faces)
    return parts


def _part(roll: Roll, reading: Reading) -> Part:
    if (advantage := reading.one_of("advantage", *EDGES)) is not None:
        roll = with_edge(roll, advantage=advantage)
    roll = replace(roll, order=1) if SORTED in reading else roll
    return Part(roll, "" if _FILLER.fullmatch(reading.note) else reading.note)


def _refuse_loose_words(reading: Reading, table: Table) -> None:
    """Ask about whatever in the note may have been meant to count, as in `d20 stealth + 4`."""
    words, layout = reading.words, reading.layout
    dice_at, run = words.keys.index(_KEY), layout.run
    before = words[run.start : min(run.stop, dice_at)]
    after, aside = words[max(run.start, dice_at + 1) : run.stop], words[layout.aside :]

    def counts(note: Words) -> Words:
        """A name such as Wolf 1 is prose."""
        names = find_all(note, CharacterNames(table, many=True)) if has_digit(note) else []
        return mechanical(note.without(*names), _SWITCHES.split())

    if counts(before) or _subtracted_from(before):
        raise _stray(before, before)
    if loose := after if after.typed.startswith(("-", "−", "–")) else counts(after):
        raise _stray(loose, after)
    if after[:1].key == "or" and len(after) == 2:
        raise _stray(after, after)
    # What follows a semicolon is meant for another roll, and may be a mistyped macro.
    if after and words.line[: after.items[0].start].rstrip().endswith(";"):
        raise _stray(after, after)
    if any(hit.term in EDGES and hit.end == len(words) for hit in layout.in_aside):
        refuse_after_for(layout)
    for at, rest in enumerate(aside.onward):
        if _LOOSE.match(in_digits(rest)):
            raise _stray(aside[at:], aside)


def _subtracted_from(note: Words) -> bool:
    """`hp - d6` and `attack -d6` are sums, where `attack - d6` has a label."""
    if note.keys[-1:] != ("-",):
        return False
    is_term = len(note[:-1].typed) <= _LONGEST_TERM or note[:-1].key in _SCORES
    return is_term or note.line[note.items[-1].end] != " "


def _stray(loose: Words, note: Words) -> Refusal:
    return Refusal(
        f"I can't tell what {code(loose.text)} means here. Keep the dice in one piece, "
        "with digits and signs, as in 4d6k3+2. A note can go in quotes.",
        fixes=[as_note(note)],
    )


def has_dice(play: Play) -> bool:
    return bool(_DICE.search(_respelt(play)[1]))


def split_notation(play: Play) -> list[tuple[Roll, Words]]:
    """Each roll, and the words that go with it, among which `NOTATION` stands in its place."""
    line, text = _respelt(play)
    _refuse_roll_in_note(line)
    refuse_ambiguous(line, text)
    found = _DICE.search(text) or (not _RANGE.fullmatch(text.strip()) and _ARITHMETIC.search(text))
    if not found:
        raise _no_dice(play.words)
    rolls, begin = [], _beginning(play.words)
    while found:
        start = found.start()
        if re.search(r"\w", text[begin:start].rpartition("\0")[2]):
            start = _after_note(line, text, start)
        roll, end = _parsed(line, text, start)
        found = _DICE.search(text, end)
        gap = found and _SEPARATOR.match(text, end, found.start())
        stop = gap.end() - 1 if gap else len(line)
        outside = _blanked(line[:stop], [(0, begin), (start, end)], " ")
        words = [*scan(outside), Word(line[start:end], _KEY, start, end)]
        rolls.append((roll, Words(line, tuple(sorted(words, key=lambda word: word.start)))))
        found, begin = gap and found, stop + 1
    return rolls


def _parsed(line: str, text: str, start: int) -> tuple[Roll, int]:
    try:
        roll, end = parse_within(text, start)
    except NotationError as error:
        raise Refusal(
            f"{error}\n{_pointed(line, error)}", fixes=_fixes(line, start, error)
        ) from None
    if roll.repeats > 1 and not roll.pools:
        # With no dice to repeat, `3x4` is a product.
        return _parsed(line, text[:start] + re.sub("[xX#]", "*", text[start:], count=1), start)
    return roll, end


def _fixes(line: str, start: int, error: NotationError) -> Sequence[Fix]:
    before, rest = line[: error.start], line[error.start :]
    if isinstance(error, TotalMeant):
        total = re.sub(
            r"^(\d+ ?[x#] ?)?(.*?) ?(=?[<>=≥≤]=? ?\d+)$", r"\1(\2) \3", line[start : error.end]
        )
        return [Fix(TOTAL, f"{line[:start]}{total}{line[error.end :]}")]
    if (sign := re.search(r" ?[-+*/] ?$", before)) and (term := re.match(r"@?[^\W\d]+", rest)):
        return [Fix(f"Roll without “{term[0]}”", before[: sign.start()] + rest[term.end() :])]
    return []


def _respelt(play: Play) -> tuple[str, str]:
    """The line in our notation, and the same with what cannot be notation struck out."""
    line, begin = play.words.line, _beginning(play.words)
    while (ours := respelt(line, text := _open_text(play, line, begin))) != line:
        line = ours
    return line, text


def _beginning(words: Words) -> int:
    """Where the request starts, after any verb that was typed before it."""
    first = words.items[0].start if words else len(words.line)
    return max((word.end for word in scan(words.line) if word.end <= first), default=0)


def _open_text(play: Play, line: str, begin: int) -> str:
    """The line, with everything that cannot be notation struck out. Places stay as they were."""
    line = _blanked(line, [(0, begin)], " ")
    words = scan(line)
    common = [said.items for said in find_all(words, *play.common_terms(None))]
    spans = [(said[0].start, said[-1].end) for said in common]
    for at, word in enumerate(words):
        repeats = at == 1 and words.keys[0].isdigit() and fold(line[word.start]) == "#"
        if word.quoted and not repeats:
            spans.append((word.start, word.end))
    return _blanked(fold(line).translate(_SIGNS), spans, "\0")


def _blanked(text: str, spans: Iterable[tuple[int, int]], blank: str) -> str:
    for start, end in spans:
        text = f"{text[:start]}{blank * (end - start)}{text[end:]}"
    return text


def _refuse_roll_in_note(line: str) -> None:
    """A `#` takes the rest of the line, which `d20 # hit; d8 # damage` does not intend."""
    words = scan(line)
    note = words[-1:]
    if _ROLL_IN_NOTE.match(note.typed) and not words.keys[0].isdigit():
        apart = _ROLL_IN_NOTE.sub(lambda match: quote(match[1].strip()), note.typed)
        raise Refusal(
            f"Is there another roll in {code(note.typed)}?",
            fixes=[Fix("Roll each", note.replaced(apart)), as_note(note)],
        )


def _after_note(line: str, text: str, start: int) -> int:
    """Where the dice begin when a note comes first, as in `attack - d20` or `goblin 2 d20`."""
    if text.startswith(("- ", "+"), start):
        start += 1 + text.startswith(" ", start + 1)
    if spaced := _SPACED_COUNT.match(text, start + text.startswith("-", start)):
        before, number, after = line[: spaced.start()], spaced[1], line[spaced.end() - 1 :]
        raise Refusal(
            f"Is {code(number)} the number of dice, or part of your note?",
            fixes=[
                Fix(f"Roll {number} dice", f"{before}{number}{after}"),
                Fix(f"“{before}{number}” is a note", f"{quote(before + number)} {after}"),
            ],
        )
    return start + text.startswith("-", start)


def _no_dice(words: Words) -> Refusal:
    meant = ""
    if sides := _RANGE.fullmatch(words.key):
        meant = f"d{sides[1] or sides[2]}"
    elif bonus := _BONUS.fullmatch(words.key):
        meant = " ".join(filter(None, [f"d20{bonus[2] or ''}", bonus[1] or bonus[3]]))
    fixes = [Fix(meant, words.replaced(meant))] if meant and words else []
    calls = [Button("Call for initiative", "call", "initiative", once=True)]
    examples = ["/roll d20+5", "/roll 2d6+3 perception", "/roll 6x 4d6k3"]
    return Refusal(
        "I see no dice to roll there.",
        examples=examples,
        fixes=fixes,
        buttons=calls if "initiative" in words.keys else [],
    )


def _pointed(line: str, error: NotationError) -> str:
    before, fault, after = line[: error.start], line[error.start : error.end], line[error.end :]
    before = f"…{before[-_CONTEXT:]}" if len(before) > _CONTEXT else before
    fault, after = (f"{x[:_CONTEXT]}…" if len(x) > _CONTEXT else x for x in (fault, after))
    return code(f"{before}▸{fault}◂{after}")
