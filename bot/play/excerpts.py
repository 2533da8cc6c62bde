"""Parts of a line, for a game that must rearrange one before it can be read."""

from bot.words import Term, Words


def says_only(words: Words, term: Term[object]) -> bool:
    return bool(words) and term.span(words, 0) == len(words)


def cut_before(words: Words, part: Words) -> tuple[Words, Words]:
    """The words ahead of some that they hold, and the rest."""
    at = words.items.index(part.items[0])
    return words[:at], words[at:]


def following(words: Words, part: Words) -> Words:
    """The words after some that they hold."""
    return cut_before(words, part)[1][len(part) :]


def between(words: Words, first: Words, second: Words) -> Words:
    return following(cut_before(words, second)[0], first)


def joined(words: Words) -> str:
    """Each as it was typed, without whatever has been taken from between them."""
    return " ".join(words[at : at + 1].typed for at in range(len(words)))
