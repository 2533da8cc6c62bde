"""The one guard of every command: leftover words are a note only if they read as prose."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress

from bot.model.refusal import Fix, Refusal
from bot.model.text import code
from bot.words.chatter import naming_in
from bot.words.doubts import as_note, typo
from bot.words.layout import Layout, find_all, longest_at
from bot.words.names import Names, near_miss
from bot.words.phrasings import DURATION, OUT_OF_SIGHT, WHO_SEES, in_digits
from bot.words.prose import mechanical
from bot.words.scanning import Words, quote, scan
from bot.words.terms import Term
from rules import RuleError

# What a player may have meant. Each is offered only where the request has a term for it.
_MEANINGS = {
    r"(?:an? )?(?:adv|advantage|bonus|inspiration)": ["upgrade", "advantage", "+1d6"],
    r"(?:an? )?(?:dis|disadv|disadvantage|penalty)": ["downgrade", "disadvantage", "-1d6"],
    f"{OUT_OF_SIGHT}|(?:{WHO_SEES}).*": ["secret"],
    r"with help": ["assist", "helpers 1"],
    r"(?:within|in) (\d+)": [r"within \1 seconds", r"within \1 minutes", r"within \1 hours"],
    r"(?:hp|health) (\d+)": [r"stamina \1"],
    r"an? (minute|hour|day|week)": [r"within 1 \1"],
    r"(?:by|until|till|before) tomorrow": ["within 12 hours", "within 1 day"],
    r"\+ ?(\d+)": [r"upgrade \1", r"+\1d6", r"advantage \1"],
    r"- ?(\d+)": [r"downgrade \1", r"-\1d6", r"disadvantage \1"],
    r"(?:dc|difficulty|tn) ?(\d+)": [r"rating \1", r"needs \1"],
    r"(\d+) (?:rounds?|turns?|times|yards?|squares?|feet)": [],
    r"(\d+)$": [r"difficulty \1", r"d\1", r"rating \1", r"+\1", r"-\1", r"rolled \1"],
    r"(\d+)": [r"difficulty \1", r"d\1", r"rating \1", r"+\1", r"-\1"],
}
_PATTERNS = [(re.compile(f"(?:{said})(?= |$)"), meant) for said, meant in _MEANINGS.items()]


def refuse_mechanical(layout: Layout, names: Callable[[], Iterable[str]]) -> None:
    """Ask about a number, a die, an operator, a time or a rule's word that no term took."""
    for run in layout.unmarked:
        note = layout.of(run)
        # Whatever has a key that nobody can type was read before the line came here.
        words = Words(note.line, tuple(word for word in note if word.key.isprintable()))
        if naming_in(layout.terms):
            words = Words(
                note.line, tuple(w for w in words if not (w.text.istitle() and w.text.isalpha()))
            )
        # What follows these, if it is a name, is an opponent.
        if not (mechanical(words) or words[:1].key in ("vs", "versus", "against")):
            continue
        called = Names("name", dict.fromkeys(names()))
        if loose := mechanical(words.without(*find_all(words, called))):
            at = note.items.index(loose.items[0])
            # In `within 10` some other term may have taken the number.
            if (after := layout.words[run.stop : run.stop + 1]).key.isdecimal():
                note, loose = note + after, loose + after
            raise Refusal(
                f"I can't tell what {code(loose.text)} means here. A note can go in quotes.",
                fixes=[*_readings(layout, note, at), as_note(note)],
            )
    _refuse_duration(layout)


def _refuse_duration(layout: Layout) -> None:
    """`for` starts a note, but `-1 for 3 rounds` must not pass as if it lasted."""
    aside = layout.words[layout.aside :]
    follows_a_term = any(hit.end == layout.aside for hit in layout.hits)
    said, time = aside[:3], in_digits(aside[1:3].key)
    ends = aside.breaks_at(3) or aside.keys[3] == "and"
    if follows_a_term and ends and not aside[1:].quoted and DURATION.match(time):
        limit = f"within {time}"
        fixes = [Fix(limit.capitalize(), said.replaced(limit))] * _is_taken(
            scan(limit), layout.terms
        )
        raise Refusal(
            f"I can't make this last {code(said.text)}. A note can go in quotes.",
            fixes=[*fixes, as_note(aside)],
        )


def _readings(layout: Layout, note: Words, at: int) -> Iterator[Fix]:
    """A button for each thing that the words from `at` could say. The rest stays a note."""
    given = {hit.term for hit in layout.hits}
    terms = [term for term in layout.terms if term.many or term not in given]
    word, spellings = note[at : at + 1], (one for term in terms for one in term.spellings)
    meant = near_miss(word.key, spellings, expected=False)
    if meant and meant.casefold() != word.key and _is_taken(scan(meant), terms):
        yield from typo(word, meant, None).fixes
    start = at - (note[:at][-1:].key in ("in", "hp", "health"))
    for begin, (pattern, meanings) in ((b, p) for b in sorted({start, at}) for p in _PATTERNS):
        if match := pattern.match(in_digits(note.onward[begin])):
            before, after = note[:begin], note[begin + match[0].count(" ") + 1 :]
            before = before[:-1] if before[-1:].key in ("a", "an") else before
            before = before[:-1] if before[-1:].key in ("with", "at") else before
            rest = " ".join(part.text for part in (before, after) if part)
            for meant in map(match.expand, meanings):
                if _is_taken(scan(meant), terms):
                    line = note.replaced(f"{meant} {quote(rest) if rest else ''}")
                    yield Fix(f"A {meant}" if re.match(r"d\d", meant) else meant.capitalize(), line)
            return


def _is_taken(words: Words, terms: Sequence[Term[object]]) -> bool:
    hit = longest_at(words, 0, terms)
    with suppress(Refusal, RuleError):
        if hit and hit.end == len(words) and not hit.term.fallback:
            hit.term.value(words)
            return True
    return False
