"""Inputs made from terms, and their answers made into a line."""

from collections.abc import Iterable, Sequence
from typing import Any

from bot.model.card import Option
from bot.model.inputs import Input
from bot.words import NO_WORDS, Choice, Term, Words, quote, scan
from bot.words.names import singular

LONGEST_NAME = 3


def input_for(term: Term[object], label: str = "", **options: Any) -> Input:  # noqa: ANN401
    """An input that says a term: a list of a choice's meanings, or else a box for its value."""
    label = label or term.name[0].upper() + term.name[1:]
    if isinstance(term, Choice):
        firsts: dict[str, str] = {}
        for spelling in term.spellings:
            firsts.setdefault(repr(term.value(scan(spelling))), spelling)
        picks = [Option(spelling.capitalize(), spelling) for spelling in firsts.values()]
        options = {"options": picks, "most": len(picks) if term.many else 1} | options
    elif term.spellings:
        options = {"words": f"{term.spellings[0]} {{}}"} | options
    return Input(label.lower(), label, **options)


def join_answers(answered: Iterable[tuple[Input, Sequence[str]]]) -> str:
    """The line that the answers make. What was left empty says nothing."""
    parts = []
    for asked, answers in answered:
        said = [_as_said(asked, answer) for answer in answers if answer]
        parts += [asked.lead] if said and asked.lead else []
        parts += (asked.words.replace("{}", answer) for answer in said)
    return " ".join(parts).strip(" ,")


def _as_said(asked: Input, answer: str) -> str:
    number, _, name = answer.partition(" ")
    if asked.counted and number.isdecimal() and singular(name) != name:
        return f"{quote(singular(name))} x{number}"
    return quote(answer) if asked.quoted else answer


def last_quote(words: Words) -> Words:
    """Unless it looks like a name: `"Heavy Fire"` must not pass for narration when mistyped."""
    for at in reversed(range(len(words))):
        if (said := words[at : at + 1]).quoted:
            text = said.text
            named = text.istitle() and len(text.split()) <= LONGEST_NAME and text[-1].isalnum()
            return NO_WORDS if named else said
    return NO_WORDS
