"""Telling whom a request is for from whom it only mentions, by the words that link the names."""

import re
from collections.abc import Sequence
from itertools import pairwise, starmap

from bot.model.character import Character
from bot.model.refusal import Fix, Refusal
from bot.model.text import bold
from bot.play.excerpts import between, cut_before, following
from bot.words import NO_WORDS, Reading, Term, Words, find_all, has_digit, quote, scan
from bot.words.filler import is_filler

_LISTS = re.compile(
    r"(?:^| )(?:and|[&+/]|then|also|plus|well as|so does|including)(?: (?:to|for|on|from))?"
    r"(?: the)?$|^(?:along |together )?with$|^and (?:his|her|their) \w+$"
)
_CAUSES = re.compile(r"\b(?:from|by|because of|(?:thanks|due) to|vs|against)(?: the)?$")
_DEALS = re.compile(r"\b(?:deals?|dealt|does|did|inflicts?)\b.* (?:to|on)(?: the)?$")
_AIMS_AT = re.compile(
    r"\bto (?!(?:the|roll|test|both|just|only|all)\b)[a-z]+"
    r"(?: (?:up|down|out|off|on|to|at|with|from))?(?: the)?$"
)
_AS_IT_ACTS = ("as", "when", "after", "because")
_ROLLS = ("roll", "rolls", "only", "alone")


def _ending(words: Words, pattern: re.Pattern[str]) -> Words:
    found = pattern.search(words.key)
    return words[-len(found[0].split()) :] if found else words[:0]


def aimed_at(words: Words, name: Words) -> Words:
    """The `to calm` of `to calm Kit`, if the name has such words before it."""
    before = cut_before(words, name)[0]
    return before[:0] if words.breaks_at(len(before)) else _ending(before, _AIMS_AT)


def are_listed(words: Words, first: Words, second: Words, *idle: Words) -> bool:
    """Whether two names stand as they do in a list, leaving aside the `idle` words."""
    link, at = between(words, first, second).without(*idle), len(cut_before(words, second)[0])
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
        link, lead = between(words, first, second), cut_before(words, first)[0]
        rest = following(words, second)
        if rest[:1].key == "too" or (link and link.key == lead[-1:].key):
            continue
        if link[-1:].key in _AS_IT_ACTS and _goes_on_to_act(reading, link, second):
            causes.append((link[-1:], second))
        elif _CAUSES.search(link.key) and not _LISTS.search(link.key):
            causes.append((_ending(link, _CAUSES), second))
        elif "both" in rest.keys or "each" in rest.keys:
            continue
        elif _goes_on_to_act(reading, link, second):
            raise _which(first, second)
        elif first is subject or are_listed(words, first, second, *rules):
            causes += [(link, second)] * any(first is name for _, name in causes)
        elif _DEALS.search(link.key) or (link.key == "to" and lead.key.endswith("damage from")):
            causes.append((_ending(lead, _CAUSES), first))
        else:
            raise _which(first, second)
    return causes


def _goes_on_to_act(reading: Reading, link: Words, name: Words) -> bool:
    """As the wolf does in `Clover -2 Wolf bites her`."""
    verb = following(reading.words, name)[:1]
    return (
        has_digit(link)
        and verb.key.isalpha()
        and not is_filler(verb)
        and verb.key not in ("as", "same")
    )


def left_in_note(reading: Reading, names: Term[Character]) -> list[Words]:
    """The names that a note adds to those whom the request is for: `Zephyr too`."""
    words = reading.words
    return [
        name
        for name in (find_all(words, names) if reading.note else ())
        if (following(words, name).key in ("too", "as well", "also") and not aimed_at(words, name))
        or cut_before(words, name)[0].key.endswith("same for")
        if name not in reading.words_of(names)
    ]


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
        is_an_npc, aim = not names.value(name).owner, aimed_at(words, name)
        is_aim = bool(aim) and aim.without(*seen.words_of(*seen.terms)) == aim
        story = next((run for run, after in seen.after_prose(names) if after == name), NO_WORDS)
        before = cut_before(words, name)[0]
        is_upon = bool(before[1:]) and (before[-1:].key == "on" or _ends_a_deed(seen, story, name))
        if not (is_aim or (not at and (is_upon or (story and is_an_npc)))):
            continue
        listed = _list_from(words, named[at:])
        clause = max(story, aim if is_aim else before[-1:], key=len) + listed
        noted = clause.replaced(quote(clause.text))
        is_clear = at or says_who or (is_an_npc and "," not in listed.typed)
        if is_aim and is_clear and following(words, listed)[:1].key not in _ROLLS:
            return scan(noted)
        ways = {f"Only {listed.text}": f"{listed.typed} {noted}", "The whole party": noted}
        ways |= {} if is_an_npc else {"The others": f"everyone but {listed.typed} {noted}"}
        raise Refusal("Who is to roll?", fixes=[*starmap(Fix, ways.items())])
    return words


def _ends_a_deed(seen: Reading, story: Words, name: Words) -> bool:
    """As in `body dc4 catch Zephyr`, where the note runs from the roll straight into the name."""
    follows_the_roll = story and cut_before(seen.words, story)[0]
    return bool(follows_the_roll) and not (following(seen.words, name) or is_filler(story[-1:]))


def _list_from(words: Words, names: Sequence[Words]) -> Words:
    """The first name, with any that commas or `and` join to it."""
    listed = names[0]
    for first, second in pairwise(names):
        if (link := between(words, first, second)).key not in ("", "and"):
            break
        listed += link + second
    return listed
