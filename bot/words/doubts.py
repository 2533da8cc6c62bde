"""The ways that a line could be misread. Each is asked about, never guessed."""

import re
from collections.abc import Iterable, Sequence
from typing import NoReturn

from bot.model.refusal import Fix, Refusal
from bot.model.text import code
from bot.words.chatter import is_sentence, names_in_sentence, naming_in
from bot.words.filler import NOUNS, filler_of, is_filler, means
from bot.words.layout import Hit, Layout
from bot.words.names import Names, near_miss, short_for
from bot.words.phrasings import NUMBERS
from bot.words.prose import mechanical
from bot.words.scanning import Words, quote, scan
from bot.words.terms import Flag, Number, Term

_LETTERS_THEN_DIGIT = re.compile(r"([a-z]+)[-:=]?(\d.*)")
_WHOLE_BEFORE_TO = ("ly", "together", "advantage")
_DENIALS = ("no", "not", "without", "except", "excluding")
_LONG_DENIAL = re.compile(
    r"(?:not|never|without|w/o|(?:do|does|did|wo|ca|is|are|was|has|have)n'?t|cannot"
    r"|no (?:longer|more)"
    r"|ignor(?:e|ing)|skip(?:ping)?|lack(?:s|ing)?|leav(?:e|ing) out|instead of|rather than)"
    r"(?: (?:use|using|count|counting|have|with))?(?: (?:an?|the|my|any))?"
)
# What starts a clause of its own, and so cannot be described by the word before it.
_NEW_CLAUSE = re.compile(
    r"(?:who|what|where|why|how|whether|because|since|from|while|i|we|he|she|they)(?: |$)"
    r"|(?:is|are|was|does|do|did|can|will|\w+ing) (?:s?he|it|they|we|i|the|an?|his|her|their|my) "
)


def has_digit(words: Words) -> bool:
    return any(not word.quoted and any(map(str.isdigit, word.key)) for word in words)


def as_note(words: Words) -> Fix:
    return Fix(f"“{words.text}” is a note", words.replaced(quote(words.text)), is_note=True)


def as_name(words: Words) -> Fix:
    return Fix(f"The name is “{words.text}”", words.replaced(quote(words.text)))


def refuse_term_in_name(name: Words, terms: Iterable[Term[object]], *, after: int = 0) -> None:
    """Lucky Jim is a name, but in `cat armur 1` the name is not meant to run on to the number."""
    spellings = [spelling for term in terms for spelling in term.spellings]
    for at, key in enumerate(name.keys[after:-1], after):
        meant = near_miss(key, spellings, expected=False)
        if meant and has_digit(name[at + 1 : at + 2]) and meant.casefold() != key:
            asked = typo(name[at : at + 1], meant, None)
            raise Refusal(asked.cause, fixes=[*asked.fixes, as_name(name)])
    refuse_sentence(name)
    # A name may be numbered, and may start as "half orc" and "two headed troll" do.
    words = name[1:] if name[:1].key in (*NUMBERS, "half", "double", "max") else name
    lower = Words(name.line, tuple(w for w in words if w.text.islower() and w.key.isalpha()))
    if len(name) > 1 and (loose := mechanical(lower)[:1]):
        raise Refusal(
            f"Is {code(loose.text)} part of the name?",
            fixes=[as_name(name), Fix("Leave it out", loose.replaced(""))],
        )


def refuse_sentence(name: Words, *, longer_than: int = 0) -> None:
    if len(name) > longer_than and is_sentence(name):
        likely = (one.text.rstrip(",.") for one in names_in_sentence(name))
        fixes = [Fix(f"Only “{one}”", name.replaced(quote(one))) for one in likely]
        raise Refusal(f"Is all of {code(name.text)} the name?", fixes=[*fixes[:3], as_name(name)])


def refuse_stranded(layout: Layout) -> None:
    for hit in layout.stranded:
        if _is_meant(layout, hit):
            run = next(run for run in layout.unmarked if hit.start in run)
            raise Refusal(
                f"{code(layout.of(hit).text)} is in the middle of your note. "
                "Put it at either end, and keep the note together or in quotes.",
                fixes=[_lifted_out(layout, run), as_note(layout.of(run))],
            )
    _refuse_clause_after_for(layout)
    last = layout.in_aside[-1] if layout.in_aside else None
    given = {hit.term for hit in layout.hits}
    ends_line = last and last.end == len(layout.words)
    if last and ends_line and last.term not in given and _is_firm(layout, last):
        refuse_after_for(layout)


def _is_firm(layout: Layout, hit: Hit) -> bool:
    """Whether a rule word that ends a note has a number, follows a pause, or is said to be used."""
    before = layout.words[: hit.start]
    used = before[-1:].key in ("use", "using") or before[-2:].key in ("use my", "using my")
    return has_digit(layout.of(hit)) or layout.words.breaks_at(hit.start) or used


def _refuse_clause_after_for(layout: Layout) -> None:
    """In `+2d6 for tools, -1d6 for dark`, the second is no part of the first one's note."""
    words = layout.words
    for hit in layout.in_aside:
        leads_a_clause = words.breaks_at(hit.start) and words[hit.end :][:1].key == "for"
        if leads_a_clause and not isinstance(hit.term, Names):
            aside = words[layout.aside :]
            clauses = [clause.split("for") for clause in aside.split(",")]
            counted = " ".join(rules.typed for rules, *_ in clauses if rules)
            noted = ", ".join(note.text for _, *notes in clauses for note in notes)
            raise Refusal(
                f"{code(layout.of(hit).text)} comes after {code('for')}, which starts a note. "
                "Should it count?",
                fixes=[
                    Fix(f"Count {counted}", aside.replaced(f"{counted} {quote(noted)}")),
                    as_note(aside),
                ],
            )


def _is_meant(layout: Layout, hit: Hit) -> bool:
    """Whether a rule word in a note has a number, stands between commas, or follows `with`.

    A name holds none at all, but with capitals.
    """
    words, term = layout.words, hit.term
    if isinstance(term, Names) or not layout.of(hit).key.isprintable():
        return False
    if has_digit(layout.of(hit)):
        return True
    unsaid = term.many or all(other.term is not term for other in layout.hits)
    set_off = words.breaks_at(hit.start) and words.breaks_at(hit.end)
    in_a_name = (
        naming_in(layout.terms) and layout.of(hit).text.islower() and term.name != "character"
    )
    return unsaid and (
        set_off or (bool(in_a_name or means(words[: hit.start])) and not term.everyday)
    )


def refuse_after_for(layout: Layout) -> NoReturn:
    """Ask about the rule words that end a line whose note began with `for`."""
    last = layout.in_aside[-1]
    start = last.start
    for hit in reversed(layout.in_aside):
        start = hit.start if hit.end == start else start
    aside = layout.words[layout.aside : start]
    noted = quote(aside.text) if aside[1:] else ""
    raise Refusal(
        f"{code(layout.of(last).text)} comes after {code('for')}, which starts a note. "
        "Should it count?",
        fixes=[
            Fix(f"Count {layout.words[start:].text}", aside.replaced(noted)),
            as_note(layout.words[layout.aside :]),
        ],
    )


def _lifted_out(layout: Layout, run: range) -> Fix:
    hits = [hit for hit in layout.stranded if hit.start in run]
    rules = " ".join(layout.of(hit).typed for hit in hits)
    taken = {at for hit in hits for at in range(hit.start, hit.end)}
    note = " ".join(layout.words.items[at].text for at in run if at not in taken)
    # Quotes would hide whatever else in it is still to be asked about.
    note = note if mechanical(scan(note)) else quote(note)
    return Fix(f"Count {rules}", layout.of(run).replaced(f"{rules} {note}"))


def refuse_malformed(layout: Layout, terms: Sequence[Term[object]]) -> None:
    run = layout.of(layout.run)
    if not run:
        return
    keywords = [word for term in terms if isinstance(term, Number) for word in term.spellings]
    for at, key in enumerate(run.keys):
        word = run[at : at + 1]
        glued = _LETTERS_THEN_DIGIT.fullmatch(key)
        meant = glued and (glued[1] if glued[1] in keywords else near_miss(glued[1], keywords))
        if glued and meant:
            number = re.split(r"\D", glued[2])[0]
            raise typo(word, f"{meant} {number}", run)
    if run.keys[0] in keywords and len(run) <= 2:
        raise Refusal(f"{code(run[:1].text)} needs a number.", fixes=[as_note(run)])


def refuse_everyday(layout: Layout) -> None:
    """A word such as `hard` in `kick it hard`, or a second trait in `body change his mind`."""
    for hit in sorted(layout.hits, key=lambda hit: hit.start != layout.run.stop):
        said = layout.of(hit)
        is_firm = has_digit(said) or said.quoted or not said.key.isprintable()
        if is_firm or not layout.touches_note(hit):
            continue
        others = [] if hit.term.many else _others(hit, layout.hits)
        rivals = [other for other in others if layout.of(other).key != said.key]
        # In `a hoof wrestle`, a word that is a switch elsewhere only describes the next.
        article = layout.words[: hit.start][-1:].key in ("a", "an")
        describes = (
            article and isinstance(hit.term, Flag) and layout.of(layout.run).keys[0] not in NOUNS
        )
        if ((hit.term.everyday or describes) and not _stands_apart(layout, hit)) or rivals:
            together = range(min(hit.start, layout.run.start), max(hit.end, layout.run.stop))
            raise Refusal(
                f"Should {code(said.text)} count here, or is it part of your note?",
                fixes=[
                    Fix(f"Count “{said.text}”", _without(layout, rivals)),
                    as_note(layout.of(together)),
                ],
            )


def _stands_apart(layout: Layout, hit: Hit) -> bool:
    """Whether punctuation or a new clause parts it from the note, as in `blind is she lying`."""
    if hit.start == layout.run.stop:
        joined = layout.words.keys[hit.start - 1] in ("and", "so", "then")
        leads = joined and any(other.start == hit.end for other in layout.hits)
        return layout.words.breaks_at(hit.start) or leads or layout.of(layout.run).typed[-1] == ":"
    after = layout.words.onward[hit.end]
    # An adverb is whole before a purpose, where `hard to see` and `blind to it` run on.
    purpose = after.startswith("to ") and layout.of(hit).key.endswith(_WHOLE_BEFORE_TO)
    return layout.words.breaks_at(hit.end) or purpose or bool(_NEW_CLAUSE.match(after))


def refuse_number_by_note(layout: Layout, hits: Iterable[Hit], what: str) -> None:
    """In `might force door 3`, the 3 must not quietly stand in for the sheet's Might."""
    for hit in hits:
        if layout.touches_note(hit):
            run, note = layout.run, layout.of(layout.run)
            both = layout.of(range(min(hit.start, run.start), max(hit.end, run.stop)))
            raise Refusal(
                f"Is {code(layout.of(hit).text)} {what}, or part of your note?",
                fixes=[
                    Fix(f"Count {layout.of(hit).text}", note.replaced(quote(note.text))),
                    as_note(both),
                ],
            )


def refuse_negated(layout: Layout) -> None:
    """`not encumbered` must not count as `encumbered`, nor `without a meal` as `meal`."""
    words, run = layout.words, layout.run
    hit = next((hit for hit in layout.hits if run and hit.start >= run.stop), None)
    if hit is None:
        return
    for at in range(run.start, run.stop):
        said = words[at : hit.end]
        denial = words[at : hit.start]
        unbroken = not any(map(words.breaks_at, range(at + 1, hit.start + 1)))
        is_long = unbroken and _LONG_DENIAL.fullmatch(denial.key) and not has_digit(said)
        if is_long or denial.key in _DENIALS:
            raise Refusal(
                f"I can't tell what {code(said.text)} means here.",
                fixes=[
                    Fix(f"Leave out “{said.text}”", said.replaced("")),
                    as_note(words[run.start : hit.end]),
                ],
            )


def refuse_either(layout: Layout) -> None:
    """`Clover or Zephyr` must not count as both, with the note "or"."""
    link, filler = layout.of(layout.run), filler_of(layout.terms)
    before = [layout.of(hit) for hit in layout.hits if hit.end <= layout.run.start][-1:]
    after = [layout.of(hit) for hit in layout.hits if hit.start >= layout.run.stop][:1]
    if before and after and "or" in link.keys and is_filler(link, filler | {"or", "else"}):
        (first,), (second,) = before, after
        ways = {first.text: link + second, second.text: first + link}
        ways |= {"Both": link} if all(hit.term.many for hit in layout.after_note()) else {}
        fixes = [Fix(label, gone.replaced("")) for label, gone in ways.items()]
        raise Refusal(f"Which is it: {code(first.text)} or {code(second.text)}?", fixes=fixes)


def _others(hit: Hit, hits: Iterable[Hit]) -> list[Hit]:
    return [other for other in hits if other.term is hit.term and other is not hit]


def _without(layout: Layout, dropped: Sequence[Hit]) -> str:
    """The line with its note in quotes, and some rule words gone."""
    note = layout.of(layout.run)
    edits = [(note, quote(note.text)), *((layout.of(hit), "") for hit in dropped)]
    line = layout.words.line
    for words, text in sorted(edits, key=lambda edit: -edit[0].items[0].start):
        line = f"{line[: words.items[0].start]}{text}{line[words.items[-1].end :]}"
    return " ".join(line.split())


def refuse_typo(
    run: Words, terms: Iterable[Term[object]], *, expected: bool = True, or_note: bool = True
) -> None:
    """Refuse if a word at either end of the run nearly spells one of the terms."""
    spellings = [spelling for term in terms for spelling in term.spellings]
    for word in (run[:1], run[-1:]) if run else ():
        meant = near_miss(word.key, spellings, expected=expected)
        if meant and meant.casefold() != word.key and not is_filler(word):
            raise typo(word, meant, run if or_note else None)


def refuse_abbreviation(note: Words, terms: Iterable[Term[object]]) -> None:
    """Refuse a note that is only a few of a rule word's letters."""
    spellings = (one for term in terms if not isinstance(term, Names) for one in term.spellings)
    if meant := short_for(note.key, spellings)[:3]:
        fixes = [Fix(one.capitalize(), note.replaced(one)) for one in meant]
        raise Refusal(f"What is {code(note.text)} short for?", fixes=[*fixes, as_note(note)])


def typo(word: Words, meant: str, note: Words | None) -> Refusal:
    fixes = [Fix(f"Yes, {meant}", word.replaced(meant)), *([as_note(note)] if note else [])]
    return Refusal(f"I don't know {code(word.text)}. Did you mean {code(meant)}?", fixes=fixes)
