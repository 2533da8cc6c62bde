"""Reading a list of things, each with its amount: `rope, 3 apples, half my coins`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile

from bot.model import limits
from bot.model.bag import MOST_KINDS
from bot.model.refusal import Fix, Refusal
from bot.model.text import code
from bot.play.amounts import AMOUNT, Amount
from bot.words import Filler, Words, as_name, quote, refuse_sentence, scan
from bot.words.names import singular
from bot.words.phrasings import NUMBERS

ARTICLES = frozenset(["a", "an", "the", "my", "our", "some", "of", "another", "more", "x"])
LARGE = {"dozen": 12, "hundred": 100, "thousand": 1_000, "million": 1_000_000}
_PRONOUNS = frozenset(["i", "we", "you", "he", "she", "they", "it", "him", "them"])
_MEASURES = ("foot", "ft", "inch", "metre", "meter", "handed", "gauge")
"""A number before one of these is part of the name, as in `10 foot pole`."""
_BEFORE_A_LABEL = Filler(
    "of with for at in on to by worth level size rank tier grade mark number no room x"
).keys
"""A number after one of these is part of the name, as in `2 level 3 scrolls`."""
NUMBER = re.compile(r"([-+=]?)(?:x?(\d+)x?|(\d*d\d+(?:[-+]\d+)?))")
_PRICE = re.compile(r"[$£€¥](\d+)|(\d+)[$£€¥]")
_CALIBRE = re.compile(r"\.(?:22|30|32|357|38|44|45) [a-z]")
_AN_EFFECT = re.compile(
    r"(?:(?:it|which|that) )?(?:add|reduce|give|grant|restore|heal|cure|deal|let|allow|protect|open"
    r"|absorb|block|increase|raise|lower|glow|negate|double|doe|make|cause|prevent)s (?!of )"
    r"|(?:which|that) (?:is|has|can) |worth \d|(?:good|usable) for |can (?:only )?be "
)
_NOT_WHOLE = re.compile(r"[-+=]?\d*[./]\d+\w*|[-+=]?\d+(?:k|e\d+|%)")


@dataclass(frozen=True)
class Lot:
    """Some of one thing, as it was said."""

    said: Words
    name: Words
    """Empty for a bare amount, which is money."""
    sign: str = ""
    amount: Amount | None = None
    every: bool = False
    half: bool = False


def lots_in(words: Words) -> list[Lot]:
    """A sign carries on to the things after it, as in `+rope, lantern`."""
    lots, sign = [], ""
    for run in _runs(words):
        lot = _lot(run)
        sign = lot.sign or sign
        lots.append(replace(lot, sign=sign))
    if len(lots) > MOST_KINDS:
        raise Refusal(f"A bag holds at most {MOST_KINDS} kinds of thing.")
    return lots


def _runs(words: Words) -> Iterator[Words]:
    """A list is cut at commas, at `and`, and before a number with a sign."""
    for run in _with_effects_joined(words):
        cuts = [
            at
            for at in range(1, len(run))
            if ";" in run.line[run.items[at - 1].end : run.items[at].start]
            or (re.match(r"[-+]", run.keys[at]) and at + 1 < len(run))
        ]
        _doubt_cut(run, cuts)
        _doubt_second_amount(run)
        yield from (run[start:end] for start, end in pairwise([0, *cuts, len(run)]) if run)


def as_one_word(said: Words, *, after: Words) -> Words:
    """So that it ends a name, and no number in it is taken for an amount."""
    word = replace(said.items[-1], text=said.text, key=f"({said.key})", start=after.items[-1].end)
    return Words(said.line, (word,))


def _with_effects_joined(words: Words) -> list[Words]:
    """The parts of a list. In `shield, reduces damage by 1`, the second only tells of the first."""
    runs: list[Words] = []
    for run in words.split(",", "and", "&"):
        if runs and runs[-1] and run[1:] and _AN_EFFECT.match(run.key) and not run[:1].quoted:
            runs[-1] += as_one_word(run, after=runs[-1])
        else:
            runs.append(run)
    return runs


def _doubt_second_amount(run: Words) -> None:
    """`2 torches 1 rope` may be a list, and `2 rubies 50 gp` one thing."""
    is_counted = bool(run) and run.keys[0].strip("x").isdecimal()
    for at in range(1, len(run) - 1):
        before, number, after = (run[on : on + 1] for on in range(at - 1, at + 2))
        is_times = re.fullmatch(r"x\d+", number.key) and run[-1:].key[0] == "x"
        is_a_label = before.key in _BEFORE_A_LABEL or before.quoted
        is_a_label |= before.text.istitle() and after.text.islower()
        counts = (
            is_counted
            and number.key.strip("x").isdecimal()
            and after.key not in (*_MEASURES, "feet", "hp")
        )
        if (
            before.key.isalpha()
            and after.key.isalpha()
            and (is_times or (counts and not is_a_label))
        ):
            name = run[is_counted:]
            two = Fix("A list", (after if is_times else number).prefixed(","))
            one = Fix("One thing", name.replaced(quote(name.typed)))
            raise Refusal(f"Is {code(run.text)} a list, or one thing?", fixes=[two, one])


def _doubt_cut(run: Words, cuts: list[int]) -> None:
    """`sword +1 skill` is hardly a list, as `-3 apples +1 pie` is."""
    if len(cuts) == 1 and run[:1].key.isalpha() and NUMBER.fullmatch(run[cuts[0] :][:1].key):
        first, second = run[: cuts[0]], run[cuts[0] :]
        if ";" not in run.typed:
            name = run[run.keys[0] in ARTICLES :]
            two = Fix("No, two things", run.replaced(f"{first.typed}, {second.typed}"))
            fixes = [Fix("Yes, in its name", name.replaced(quote(name.text))), two]
            raise Refusal(f"Is {code(second.text)} part of {code(first.text)}?", fixes=fixes)


def _lot(said: Words) -> Lot:
    words, sign = said, ""
    if words.keys[0][0] in "-+=" and not words[:1].quoted:
        first = words.items[0]
        rest = replace(first, text=first.text[1:], key=first.key[1:], start=first.start + 1)
        sign, words = first.key[0], Words(words.line, (rest,) * bool(rest.key) + words.items[1:])
    if words and _NOT_WHOLE.fullmatch(words.keys[0]) and not _CALIBRE.match(words.key):
        cause = f"{code(words[:1].text)} should be a whole number, such as {code(3)}."
        raise Refusal(cause, fixes=[as_name(words)] * (words.keys[0][0] == "." and len(words) > 1))
    half = words.keys[:1] == ("half",) and words[1:2].key in ("", "my", "the", "our", "of")
    every = half or (words[:1].key in ("all", "everything") and not words.quoted)
    amount, words = _leading_amount(words[every:])
    while words[1:] and (words.keys[0] in ARTICLES or words[:1].typed in ("his", "her")):
        amount = amount or (Amount("", 1) if words.keys[0] in ("a", "an", "another") else None)
        words = words[1:]
    if amount is None and words[1:] and (last := NUMBER.fullmatch(words.keys[-1])):
        # `key 111` is a name, where `apples 3` and `rope x2` are amounts.
        before = words.keys[-2]
        if last[1] or "x" in last[0] or before == "x" or singular(before) != before:
            sign, amount = sign or last[1], _amount(last)
            words = words[: -1 - (before == "x")]
    if not (words or amount or every):
        raise Refusal(f"{code(said.text)} needs a thing or an amount after it.")
    if len(words.text) > limits.NAME_LENGTH:
        raise Refusal(f"A thing's name can be at most {limits.NAME_LENGTH} characters long.")
    if not _PRONOUNS.isdisjoint(words.keys):
        refuse_sentence(words, longer_than=3)
    if words and not any(letter.isalpha() or not letter.isascii() for letter in words.key):
        name = f"number {words.text}"
        fixes = [Fix(f"Call it “{name}”", words.replaced(quote(name)))]
        raise Refusal(f"{code(words.text)} is not the name of a thing.", fixes=fixes[: not amount])
    return Lot(said, words, sign, amount, every, half)


def _leading_amount(words: Words) -> tuple[Amount | None, Words]:
    if words[1:2].key in _MEASURES and words[2:3].key not in ("", "of"):
        return None, words
    if len(words) == 1 and (priced := _PRICE.fullmatch(words.key)):
        return AMOUNT.value(scan(priced[1] or priced[2])), words[1:]
    if words and (number := NUMBER.fullmatch(words.keys[0])):
        return _amount(number), words[1:]
    if not LARGE.keys().isdisjoint(key.removesuffix("s") for key in words.keys[:3]):
        raise Refusal(f"Write the number in {code(words.text)} in figures, or quote the name.")
    said = [*takewhile(lambda key: {*key.split("-")} <= NUMBERS.keys(), words.keys)]
    total = sum(NUMBERS[part] for key in said for part in key.split("-"))
    return Amount("", total) if said else None, words[len(said) :]


def _amount(number: re.Match[str]) -> Amount:
    return AMOUNT.value(scan(number[2] or number[3]))
