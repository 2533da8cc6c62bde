"""Telling whom a request is for from whom it only mentions, by the words that link the names."""

import re
from collections.abc import Sequence
from itertools import pairwise, starmap

from bot.model.character import Character
from bot.model.refusal import Fix, Refusal
from bot.model.text import bold
from bot.play.excerpts import cut_before
from bot.words import Reading, Term, Words, quote, scan

_LISTS = re.compile(
    r"(?:^| )(?:and|[&+/]|then|also|plus|well as|so does)(?: (?:to|for|on|from))?(?: the)?$|^with$"
)
_CAUSES = re.compile(r"\b(?:from|by|because of|(?:thanks|due) to|vs|against)(?: the)?$")
_DEALS = re.compile(r"\b(?:deals?|dealt|does|did|inflicts?)\b.* (?:to|on)(?: the)?$")
_AIMS_AT = re.compile(
    r"\bto (?!the\b|roll\b)[a-z]+(?: (?:up|down|out|off|to|at|with|from))?(?: the)?$"
)
_PASSES = re.compile(r"\b(?:of|near|beside|behind|past|vs|against|at)(?: the)?$")


def _between(words: Words, first: Words, second: Words) -> Words:
    return cut_before(cut_before(words, second)[0], first)[1][len(first) :]


def _ending(words: Words, pattern: re.Pattern[str]) -> Words:
    found = pattern.search(words.key)
    return words[-len(found[0].split()) :] if found else words[:0]


def _leading_to(words: Words, name: Words, pattern: re.Pattern[str]) -> Words:
    before = cut_before(words, name)[0]
    return before[:0] if words.breaks_at(len(before)) else _ending(before, pattern)


def is_aimed_at(words: Words, name: Words) -> bool:
    """As Kit is in `to calm Kit`."""
    return bool(_leading_to(words, name, _AIMS_AT))


def are_listed(words: Words, first: Words, second: Words, *idle: Words) -> bool:
    """Whether two names stand as they do in a list, leaving aside the `idle` words."""
    link, at = _between(words, first, second).without(*idle), len(cut_before(words, second)[0])
    return not link or words.breaks_at(at) or bool(_LISTS.search(link.key))


def causes_among(
    reading: Reading, names: Sequence[Words], subject: Words
) -> list[tuple[Words, Words]]:
    """The goblin of `Tor -5 from Goblin` and of `Goblin deals 5 to Tor`, after any `from`.

    Two names that are linked in any other way but as a list are asked about. A `subject`, such
    as `everyone`, stands ahead of them all.
    """
    words, causes = reading.words, list[tuple[Words, Words]]()
    rules = [said for said in reading.words_of(*reading.terms) if said.key != "for"]
    for first, second in pairwise([subject, *names] if subject else names):
        link, lead = _between(words, first, second), cut_before(words, first)[0]
        if _CAUSES.search(link.key) and not _LISTS.search(link.key):
            causes.append((_ending(link, _CAUSES), second))
        elif first is subject or are_listed(words, first, second, *rules):
            causes += [(link, second)] * any(first is name for _, name in causes)
        elif _DEALS.search(link.key) or (link.key == "to" and lead.key.endswith("damage from")):
            causes.append((_ending(lead, _CAUSES), first))
        else:
            raise _which(first, second)
    return causes


def _which(first: Words, second: Words) -> Refusal:
    ways = {f"Only {first.text}": second, f"Only {second.text}": first}
    fixes = [Fix(label, gone.replaced("")) for label, gone in ways.items()]
    fixes.append(Fix("Both", second.prefixed("and")))
    return Refusal(
        f"Is this for {bold(first.text)}, for {bold(second.text)}, or both?", fixes=fixes
    )


def with_objects_noted(seen: Reading, names: Term[Character], *, says_who: bool) -> Words:
    """A call's words, with `to escape Wolf` in quotes. One who may be meant to roll is asked about.

    Nobody is, if the line `says_who` rolls in some other way.
    """
    words, named = seen.words, seen.words_of(names)
    for at, name in enumerate(named):
        is_an_npc = not names.value(name).owner
        story = next((run for run, after in seen.after_prose(names) if after == name), words[:0])
        link = _leading_to(words, name, _AIMS_AT)
        link = link or (_leading_to(words, name, _PASSES) if is_an_npc else link)
        if not (link or (story and is_an_npc)):
            continue
        clause = max(story, link, key=len) + name
        for first, second in pairwise(named[at:]):
            if first.items[-1] == clause.items[-1] and _between(words, first, second).key == "and":
                clause += _between(words, first, second) + second
        noted = clause.replaced(quote(clause.text))
        if (link and is_an_npc) or at or says_who:
            return scan(noted)
        ways = {f"Only {name.text}": f"{name.typed} {noted}", "The whole party": noted}
        ways |= {} if is_an_npc else {"The others": f"everyone but {name.typed} {noted}"}
        raise Refusal("Who is to roll?", fixes=[*starmap(Fix, ways.items())])
    return words
