"""Notes that may have been meant to say who acts, which roll is made, or that it is secret."""

import re
from collections.abc import Callable, Iterable, Sequence

from bot.model.character import Character
from bot.model.refusal import Fix, Refusal
from bot.model.table import Table
from bot.model.text import bold, code, italic
from bot.play.cast import CharacterNames, Introduced, active_character
from bot.play.dice import SECRECY
from bot.words import Flag, Reading, find_all, find_in, key_of, quote, scan
from bot.words.doubts import as_note, refuse_after_for, typo
from bot.words.filler import is_filler
from bot.words.layout import longest_at

_NEARLY_SECRET = ("hidden", "private", "priv", "whisper", "gm", "dm", "pm")
_HIDES_ITSELF = re.compile(
    r"\b(?:(?:stay|remain|keep|get|lie|find|spot|look|search)\w*|be|am|is|are|\w+thing|\w+'s) "
)
_UNSEEN = re.compile(
    r"^(?:without any|so no) ?(?:one|body|pony) (?:see|know)(?:s|ing)(?: it| this)?$"
)
_BOON = re.compile(r"\b(?:adv|upgrade|help|extra|bonus|plus)|\+")
_HELPED_BY = re.compile(r"(?:(?:help|aid|assistance) (?:from|of)|(?:helped|aided|assisted) by)$")
_HELPS = re.compile(r"(?:(?:is|are|will) )?(?:help|assist|aid)(?:s|ing)?(?: me| out| too)*$")


def doubt_stranded_actor(reading: Reading, as_name: Introduced) -> None:
    """Ask about `as Name` in the middle of a note, or in `as Rarity binds my wing`."""
    layout, note = reading.layout, reading.unknown
    speaks = note[:1].key.endswith("s") and not {"my", "me"}.isdisjoint(note.keys)
    for hit in layout.hits if speaks else ():
        if hit.term is as_name and hit.end == layout.run.start:
            said = layout.of(hit)
            raise Refusal(
                f"Is {code(said[1:].text)} who acts?",
                fixes=[Fix("Yes", note.replaced(quote(note.text))), as_note(said + note)],
            )
    for hit in layout.stranded:
        if hit.term is as_name and as_name.names_someone(said := reading.layout.of(hit)):
            raise Refusal(
                f"{code(said.text)} is in the middle of your note. Is that who acts?",
                fixes=[
                    Fix(f"Yes, {said.text}", f"{said.typed} {said.replaced('')}"),
                    as_note(reading.unknown),
                ],
            )


def doubt_noted_actor(
    reading: Reading, table: Table, member_id: int, controls: Callable[[Character], bool]
) -> None:
    """Ask about a note that is only the name of another character whom the member controls."""
    note = reading.unknown
    if note and (names := CharacterNames(table)).span(note, 0) == len(note) and note.key[0] != "<":
        other = names.value(note)
        if controls(other) and other is not active_character(table, member_id, other.game):
            raise Refusal(
                f"Does {bold(other.name)} make this roll?",
                fixes=[Fix("Yes", note.replaced(f"as {quote(other.name)}")), as_note(note)],
            )


def doubt_helpers(reading: Reading, table: Table) -> None:
    """Ask about `Rarity helping` and `with help from Rarity`. `helping Rarity` is a note."""
    if not re.search("help|aid|assist", (note := reading.unknown).key):
        return
    if any(_BOON.search(said.key) for said in reading.words_of(*reading.terms)):
        return  # The help is the reason for it.
    names = CharacterNames(table, many=True)
    bare = scan(re.sub(r"'s\b", "", note.key))
    if not (named := find_all(bare, names)):
        return
    before, after = bare.line[: named[0].items[0].start], bare.line[named[-1].items[-1].end :]
    if _HELPED_BY.search(before.strip()) or _HELPS.match(after.strip()):
        helpers = f"helpers {len(named)}"
        terms = [term for term in reading.terms if not term.fallback]
        ways = {helpers.capitalize(): helpers, "Let others join in": "together", "Assist": "assist"}
        counted = [
            Fix(label, note.replaced(f"{words} {quote(note.text)}"))
            for label, words in ways.items()
            if longest_at(scan(words), 0, terms)
        ]
        how = "" if counted else f" The GM's {code('/call together')} has several roll as one."
        cause = f"Should {code(note.text)} count? As a note it changes nothing.{how}"
        raise Refusal(cause, fixes=[*counted[:1], as_note(note)])


def doubt_secrecy(reading: Reading, *, rolls: bool, by_gm: bool) -> None:
    """A roll that was meant to be secret cannot be taken back once it is shown."""
    if SECRECY in reading:
        return
    layout, note = reading.layout, reading.unknown
    if any(hit.term is SECRECY and hit.end == len(layout.words) for hit in layout.in_aside):
        refuse_after_for(layout)
    for part in (*note.split(","), *reading.after_for.split(",")[1:]) if rolls else ():
        if part[:1].key in _NEARLY_SECRET and is_filler(part[1:]):
            raise typo(part, "secret", part)
    # From a player, that is what the character tries.
    if rolls and by_gm and _UNSEEN.search(note.key):
        fixes = [Fix("Roll in secret", note.replaced("secret")), as_note(note)]
        raise Refusal("Is the roll itself to be hidden?", fixes=fixes)
    if rolls and note[1:] and note[-1:].key == "hidden" and not _HIDES_ITSELF.search(note.key):
        fixes = [Fix("Roll in secret", f"secret {note[-1:].replaced('')}"), as_note(note)]
        raise Refusal("Is the roll itself to be hidden?", fixes=fixes)


def idle_rules(reading: Reading, rules: Sequence[str]) -> list[str]:
    """What to say of a note that names one of these, lest it look as if it had counted."""
    named = find_in(reading.note, Flag("", *rules, many=True)) if rules and reading.note else ()
    return [italic(f"“{one.text}” is only a note: apply that rule yourselves.") for one in named]


def doubt_dropped_roll(reading: Reading, dropped: Iterable[str]) -> None:
    """An open sheet may still offer it, and its name must not pass for a note on another roll."""
    if (said := reading.unknown).key in map(key_of, dropped):
        cause = f"There is no longer a roll called {code(said.text)}."
        raise Refusal(cause, fixes=[Fix("Roll without it", said.replaced("")), as_note(said)])
