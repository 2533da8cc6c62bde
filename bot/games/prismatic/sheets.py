"""Making and editing a sheet, and what it offers to roll."""

import re
from dataclasses import replace

from bot.games.prismatic import tapping
from bot.games.prismatic.adventurer import Adventurer
from bot.games.prismatic.words import GAME_WORD, LOAD, OUT_OF, TERMS, capitalised
from bot.model.card import Option
from bot.model.inputs import Input
from bot.model.refusal import Fix, Refusal
from bot.model.result import Mode
from bot.model.table import Table
from bot.model.text import code, listing
from bot.model.track import Track
from bot.play.cast import party
from bot.play.play import Play
from bot.play.sheet_fields import DeclaredSheets, SheetField
from bot.play.sides.words import VS
from bot.words import (
    Flag,
    NamedValue,
    Pattern,
    Reading,
    Words,
    find_in,
    find_name,
    key_of,
    near_miss,
    within,
)
from rules.prismatic import Attribute

MOST_ATTRIBUTES = 12
LONGEST_NAME = 32

_WORD = r"[^\W\d_](?:[^\W\d_]|['’-])*"
_NAME = re.compile(rf"{_WORD}(?: {_WORD}){{0,2}}")
_SCORE = Pattern(
    "score",
    rf"=? ?(?:(\d+){OUT_OF})?(\d+)",
    lambda remainder, number: (int(remainder) if remainder else None, int(number)),
)
# One term for scores and Marks, since `might marks 2` would also fit an Attribute of two words.
ENTRY = NamedValue("Attribute", _SCORE, ends=[_SCORE], many=True)
DROP = Pattern("Attribute to drop", rf"(?:drop|remove) ({_NAME.pattern})$", str)
_MARKS = re.compile(r"(?:^| )marks?$", re.IGNORECASE)
_ADD = re.compile(r"^add ", re.IGNORECASE)
_COMMON = ("as", "for", "rolled", "secret", "blind", "within", "full", "new", "delete", *Mode)
_RESERVED = (*TERMS, VS, DROP, Flag(GAME_WORD, "dc", "spend", *_COMMON))


def _scores_text(sheet: Adventurer) -> str:
    return ", ".join(
        f"{name} {track.value if track.value == track.maximum else track}"
        for name, track in sheet.attributes.items()
    )


def _marks_text(sheet: Adventurer) -> str:
    marks = (track for track in sheet.tracks if track.maximum is None and track.value)
    return ", ".join(f"{track.name} {track}" for track in marks)


class AdventurerSheets(DeclaredSheets[Adventurer]):
    character_type = Adventurer
    example = "Ash prismatic might 14 grace 9"
    other_terms = (DROP,)
    fields = (
        SheetField(ENTRY, text=_scores_text, label="Attributes", hint="Might 14", long=True),
        SheetField(ENTRY, text=_marks_text, label="Marks", hint="Might Marks 2"),
        SheetField(LOAD, "encumbered", shown=False),
    )

    def questions(self, *, npc: bool) -> list[Input]:
        about = "Any name, then a number. A roll must come under it, so higher is better."
        first = Input("first", "An Attribute", hint="Might 14", about=about, words="{},")
        second = Input("second", "Another", hint="Grace 9", required=False, words="{},")
        more = Input("more", "Any more", hint="Wits 11, Animal Handling 7", required=False)
        return [first, second, more]

    def questions_at(self, table: Table, *, npc: bool) -> list[Input]:
        """The names that the table uses are filled in, and want only their numbers."""
        sheets = party(table, GAME_WORD) or table.all(Adventurer)
        used = {key_of(name): f"{name}: " for sheet in sheets for name in sheet.vocabulary()}
        names, (first, *others) = [*used.values()][:MOST_ATTRIBUTES], self.questions(npc=npc)
        if names:
            about = "Add a number to each that applies, or rename it. Higher is better."
            first = replace(first, about=about)
        boxes = zip([first, *others], (names[:1], names[1:2], names[2:]), strict=True)
        return [box.showing(*shown) for box, shown in boxes]

    def read(self, play: Play, words: Words) -> Reading:
        """A name that the form filled in, and that was given no number, is left out."""
        for part in words.split(","):
            if part.typed.endswith(":") and _NAME.fullmatch(part.typed[:-1]):
                words = words.without(part)
            elif part[:1].key.isdecimal() and _NAME.fullmatch(part[1:].typed):
                meant = f"{part[1:].typed} {part[:1].typed}"
                raise Refusal(
                    f"The name comes first, as in {code(meant)}.",
                    fixes=[Fix(meant, part.replaced(meant))],
                )
        return super().read(play, words)

    def numbers(self, character: Adventurer) -> dict[str, str]:
        return {name: str(track.value) for name, track in character.attributes.items()}

    def rolls(self, character: Adventurer) -> list[Option]:
        return [Option(name, name) for name in character.attributes]

    def roll_menus(self, table: Table, character: Adventurer) -> list[Input]:
        """A d12 is rolled against the Maximum, so there spending makes way for the DC."""
        return [tapping.ADVANTAGE, tapping.dc(table) or tapping.spending(character)]

    def check(self, reading: Reading) -> None:
        if reading.note:
            raise Refusal(
                f"I can't read {code(reading.note)}. "
                f"Each Attribute is a name, then a number, as in {code('Might 14')}."
            )

    def write(self, play: Play, character: Adventurer, reading: Reading, *, whole: bool) -> None:
        super().write(play, character, reading, whole=whole)
        if whole:
            character.tracks = []
        _write_entries(character, reading)
        for said in reading.words_of(DROP):
            dropped = find_name(said[1:], character.attributes, "Attribute")
            character.tracks.remove(character.marks(dropped))
            character.tracks.remove(dropped)
        if not 1 <= len(character.attributes) <= MOST_ATTRIBUTES:
            raise Refusal(
                f"A character has from 1 to {MOST_ATTRIBUTES} Attributes, "
                "each a name of your choosing and then its Maximum."
            )
        character.tracks.sort(key=lambda track: track.maximum is None)


def _write_entries(sheet: Adventurer, reading: Reading) -> None:
    had, seen, marks = sheet.vocabulary(), set(), {}
    for said, (label, score) in zip(reading.words_of(ENTRY), reading.all(ENTRY), strict=True):
        name, adding = _ADD.subn("", label.strip(":"))
        if key_of(name) in seen:
            raise Refusal(f"{code(name)} is given twice. Keep one.")
        seen.add(key_of(name))
        if _MARKS.search(name):
            marks[_MARKS.sub("", name)] = within("the number of Marks", range(1000), score[1])
        elif adding or sheet.attribute(name) or not (meant := near_miss(key_of(name), had)):
            _set_score(sheet, capitalised(name), *score)
        else:
            mended = Fix(meant, said.replaced(said.typed.replace(name, meant, 1)))
            fixes = [mended, Fix("A new Attribute", said.prefixed("add"))]
            raise Refusal(f"Is {code(name)} a new Attribute, or did you mean {meant}?", fixes=fixes)
    for name, number in marks.items():
        if not (attribute := sheet.attribute(name)):
            raise Refusal(
                f"{code(f'{name} Marks'.strip())} has no Attribute on this sheet. "
                f"Marks follow their Attribute's name, as in {code('might marks 2')}."
            )
        sheet.marks(attribute).set(number)


def _set_score(sheet: Adventurer, name: str, remainder: int | None, maximum: int) -> None:
    score = Attribute(maximum, maximum if remainder is None else remainder)
    if not (track := sheet.attribute(name)):
        _check_name(name)
        sheet.tracks.append(track := Track(name=name, value=maximum, maximum=maximum))
        sheet.marks(track)
    track.resize(score.maximum)
    if remainder is not None:
        track.set(score.remainder)


def _check_name(name: str) -> None:
    if len(name) > LONGEST_NAME or not _NAME.fullmatch(key_of(name)):
        raise Refusal(
            f"An Attribute's name has at most {LONGEST_NAME} letters, in up to three words, "
            f"so {code(name)} will not do."
        )
    if taken := [code(said.key) for said in find_in(name, *_RESERVED)]:
        raise Refusal(
            f"{listing(taken)} already means something in a request, "
            "so an Attribute needs another name."
        )
