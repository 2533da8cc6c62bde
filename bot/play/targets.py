"""Whom a request applies to: characters by name, numbered NPCs together, or the party."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import TypeVar

from bot.model.character import Character
from bot.model.refusal import Fix, Refusal
from bot.model.table import Table
from bot.model.text import bold, code
from bot.play.bystanders import causes_among, left_in_note
from bot.play.cast import (
    CharacterNames,
    FamiliarNames,
    Packs,
    active_character,
    find_character,
    ids_by_name,
    of_kind,
    party,
    party_of,
)
from bot.play.excerpts import cut_before, following, says_only
from bot.play.glancing import glance
from bot.play.play import Play
from bot.words import (
    NO_WORDS,
    Filler,
    Flag,
    Pattern,
    Reading,
    Term,
    Words,
    as_note,
    find_all,
    is_chatter,
    quote,
    refuse_typo,
    scan,
    take_first,
    take_out,
)
from bot.words.names import matching_names, near_miss
from bot.words.prose import is_prose

C = TypeVar("C", bound=Character)

PARTY_WORDS = (
    "everyone",
    "everypony",
    "everybody",
    "party",
    "the party",
    "whole party",
    "the whole party",
    "all players",
    "all ponies",
    "all characters",
    "all pcs",
    "all of you",
    "you all",
    "all of us",
    *(f"{each} {one}" for each in ("each", "every") for one in ("pony", "player", "character")),
)
ANYONE_WORDS = (
    *(f"{some}{one}" for some in ("any", "some") for one in ("one", "body", "pony")),
    *(f"{one} of you" for one in ("any", "any one", "one")),
    *(f"one {success} is enough" for success in ("success", "pass")),
    *(f"only one {must} {do}" for must in ("needs to", "has to") for do in ("pass", "succeed")),
)
_TAKES_AN_OBJECT = re.compile(r"(?:\wing|\bto \w+|\b(?:of|with|near|beside|behind|past|than))$")
_AND_A_NUMBER = re.compile(r"and \d+(?:$| [-+=]| (?:are|both|each|take|lose|get|hp|stamina)\b)")
_ALL_OF_ONE = re.compile(r"all (?:of )?(?:my|his|her) ")
ASKING = Filler("need needs must should save folks guys people only alone")


class _Everyone(Flag):
    def span(self, words: Words, at: int) -> int:
        """`all my points` is not everyone's."""
        return 0 if _ALL_OF_ONE.match(words.onward[at]) else super().span(words, at)


EVERYONE = _Everyone("all", *PARTY_WORDS, everyday=True, shortened=True)
OWN_WORDS = ("me", "myself", "mine", "i")
_ME = Flag("me", "myself", "mine", many=True, shortened=True)
_WE = Pattern("we", r"we(?: both)?|both(?: of (?:us|you|them)| ponies| players| heroes)?", str)
EXCEPT_WORDS = ("except", "except for", "apart from", "excluding")
EXCEPT = Flag(*EXCEPT_WORDS, "but", "but not")
AND = Flag("and", "&", many=True)
RESTING = Filler(
    "rest rests resting rested take takes go one short long nap sleep sleeps slept overnight night "
    "night's tonight good spend spends spent stay stays"
)
_DENYING = (
    "no",
    "not",
    "without",
    "except",
    "but",
    "skip",
    "didnt",
    "didn't",
    "dont",
    "don't",
    "cant",
    "can't",
)


def leads_to_a_cause(note: Words) -> bool:
    """Whether a name after it is who did the harm, as after "bitten by the"."""
    return note.keys[-1:] in (("by",), ("from",)) or note[-2:].key in ("by the", "from the")


def _for_whom(character: Character, name: Words, note: Words) -> Refusal:
    meant = note.replaced(f"{name.typed} {quote(note.text)}")
    return Refusal(f"Is this for {bold(character.name)}?", fixes=[Fix("Yes", meant), as_note(note)])


def anyone(character: Character) -> bool:
    return True


def distinct(characters: Iterable[C]) -> list[C]:
    return list({character.id: character for character in characters}.values())


class Targets:
    """The terms that name characters, and the characters that a reading by them means."""

    def __init__(self, play: Play, game: str | None = None, *, everyone: Flag = EVERYONE) -> None:
        """A request that has another use for `all` brings its own words for `everyone`."""
        self._play, self._game, self._everyone = play, game, everyone
        self._names = FamiliarNames(play.table, game, many=True, shortened=True)
        self._packs = Packs(play.table, many=True)
        self.terms = (everyone, self._names, self._packs, _ME)

    def named(self, reading: Reading, *, takes_note: bool = True) -> tuple[list[Character], str]:
        """The characters that are named, and the note that is left.

        A shortened or mistyped name must not pass for a note, and change somebody else.
        """
        named = [*reading.all(self._names), *chain(*reading.all(self._packs))]
        left, note = reading.unknown or reading.after_for, reading.note
        for said in reading.beside_note(self._names):
            if leads_to_a_cause(left) and said.items[0].start > left.items[-1].start:
                named.remove(self._names.value(said))
                return distinct(named), f"{note} {said.text}"
        for story, said in reading.after_prose(self._names):
            if self._is_only_told_of(story, said, reading):
                named.remove(self._names.value(said))
                note = note.replace(story.text, (story + said).text)
        for link, said in self._causes(reading, named):
            named = [one for one in named if one not in self._meant_by(said)]
            note = f"{note.removesuffix(link.text).strip()} {(link + said).text}".strip()
        if reading.words_of(_ME) != reading.beside_note(_ME):
            named.append(self._own())
        if not named:
            self._doubt_name_in(reading.unknown)
        for said in left_in_note(reading, self._names):
            raise _for_whom(
                self._names.value(said),
                said,
                reading.unknown + reading.words[reading.layout.aside :],
            )
        if character := self._in_note(reading, left, takes_note=takes_note):
            named, note = [*named, character], reading.note_without(left)
        return distinct(named), note

    def _meant_by(self, said: Words) -> Sequence[Character]:
        is_a_pack = self._packs.span(said, 0) == len(said) != self._names.span(said, 0)
        return self._packs.value(said) if is_a_pack else [self._names.value(said)]

    def _causes(self, reading: Reading, named: Sequence[Character]) -> list[tuple[Words, Words]]:
        names = reading.words_of(self._names, self._packs)
        if not (names := [said for said in names if self._meant_by(said)[0] in named]):
            return []
        ahead = cut_before(reading.words, names[0])[0]
        is_own = ahead[:1].key == "i" and not self._play.is_gm
        subjects = [ahead[:1]] if is_own else find_all(ahead, self._everyone)
        return causes_among(reading, names, next(iter(subjects), NO_WORDS))

    def _is_only_told_of(self, story: Words, name: Words, reading: Reading) -> bool:
        """As the wolf is in `Clover tires from outflying Wolf`. With no subject, that is asked."""
        if not (story[1:] and _TAKES_AN_OBJECT.search(story.key)):
            return False
        first, *others = reading.words_of(self._names)
        character, play = self._names.value(name), self._play
        if not others and active_character(play.table, play.member.id) not in (None, character):
            raise _for_whom(character, name, story + name)
        return first.items[0].start < story.items[0].start

    def _own(self) -> Character:
        games = (game for game in self._play.games if game.key == self._game)
        return self._play.need_actor(next((g.sheets.character_type for g in games), Character))

    def _doubt_name_in(self, note: Words) -> None:
        """Ask about a name in the middle of the note, if the member could mean that character."""
        for said in find_all(note, self._names):
            if self._play.controls(character := self._names.value(said)):
                raise _for_whom(character, said, note)

    def _in_note(self, reading: Reading, left: Words, *, takes_note: bool) -> Character | None:
        # Where nobody else is named, `Spike` is likelier a name, and `poison` a note.
        alone = len(reading.unknown) == 1 and not reading.has(*self.terms)
        like_a_name = alone and (left.text.istitle() or (left.key.isalpha() and not takes_note))
        names = self._names.spellings
        if not (matching_names(left.key, names) or near_miss(left.key, names)):
            if len(reading.unknown) == 1:
                refuse_typo(left, [self._everyone], expected=False)
            if not like_a_name:
                return None
        try:
            return find_character(self._play.table, left, self._game)
        except Refusal as refusal:
            raise Refusal(refusal.cause, fixes=[*refusal.fixes, as_note(left)]) from None

    def chosen(
        self,
        reading: Reading,
        kind: type[C],
        *,
        able: Callable[[C], bool] = anyone,
        by_party: bool = True,
    ) -> tuple[list[C], str]:
        """Those who are named, or else the member's own character, and the note that is left.

        The member must control them all. The party is those of it who are `able`, and is what a
        GM with no sheet means, if the thing is done `by_party`.
        """
        play = self._play
        named, note = self.named(reading, takes_note=False)
        if reading.unknown and reading.unknown.text in note:
            # Nothing is rolled, so words that name nobody are likelier a slip than a note.
            named.append(find_character(play.table, reading.unknown, self._game))
        chosen = [of_kind(character, kind) for character in named]
        implied = by_party and play.is_gm and not chosen and not play.actor(kind)
        if implied or self._everyone in reading:
            chosen += filter(able, party_of(play.table, kind))
        chosen = distinct(chosen) or [play.need_actor(kind)]
        for character in chosen:
            play.require_control(character)
        return chosen, note


def with_exceptions(table: Table, words: Words) -> Words:
    """`everyone but Kit` as the names of the rest of the party."""
    if {"but", "except", "apart", "excluding"}.isdisjoint(words.keys):
        return words
    everyone, excepting = find_all(words, EVERYONE), find_all(words, EXCEPT)
    if not len(everyone) == len(excepting) == 1:
        return words
    names, left_out = FamiliarNames(table), list[Character]()
    rest = following(words, excepting[0])
    while name := take_first(rest[bool(left_out) and bool(take_first(rest, AND)[0]) :], names)[0]:
        left_out.append(names.value(name))
        rest = following(rest, name)
    others = [one for one in party(table) if one not in left_out]
    before = cut_before(words, excepting[0])[0]
    # What follows may be for those left out, as in `all -3 except Kit -1`.
    is_clear = everyone[0].items[-1] in before.items and (
        not rest or everyone[0].items[-1] == before.items[-1]
    )
    if not (is_clear and others and left_out and all(one.owner for one in left_out)):
        return words
    listed = " and ".join(quote(one.name) for one in others)
    start, end = cut_before(before, everyone[0])
    return scan(f"{start.typed} {listed} {end[len(everyone[0]) :].typed} {rest.typed}".strip())


def _with_both_numbered(table: Table, words: Words) -> Words:
    """`wolf 1 and 2 -3` as `wolf 1 and wolf 2 -3`."""
    for name in find_all(words, CharacterNames(table, many=True)) if "and" in words.keys else ():
        after = following(words, name)
        other = scan(f"{name[:-1].typed} {after[1:2].typed}")
        is_numbered = name[-1:].key.isdecimal() and _AND_A_NUMBER.match(after.key)
        if is_numbered and says_only(other, CharacterNames(table)):
            return scan(after[1:2].replaced(other.typed))
    return words


def with_both(play: Play) -> Words:
    """The words `with_exceptions`. In a party of two, `both of you` is everyone."""
    words = _with_both_numbered(play.table, with_exceptions(play.table, play.words))
    said, _ = take_first(words, _WE)
    if "both" not in said.keys or play.named or party(play.table)[2:]:
        return words
    named = find_all(words, EVERYONE, FamiliarNames(play.table), Packs(play.table))
    return words if named or said.key == "both" else scan(said.replaced("everyone"))


def doubt_we(play: Play) -> None:
    """Ask whether `we` or `both ponies` is the whole party, where it would pass for a note."""
    play.words = with_both(play)
    said, _ = take_first(play.words, _WE)
    if not said or play.named or not party(play.table)[1:]:
        return
    own = active_character(play.table, play.member.id)
    named = find_all(play.words, EVERYONE, FamiliarNames(play.table), Packs(play.table))
    if not named and (own or said.key != "we"):
        ways = {"Everyone": "everyone", **({"Only me": "I"} if own else {})}
        fixes = [Fix(label, said.replaced(word)) for label, word in ways.items()]
        raise Refusal(f"Who is {code(said.text)}?", fixes=fixes)


def read_rest(play: Play, targets: Targets, *terms: Term[object]) -> Reading:
    """A rest is told as a sentence, in which rule words count wherever they stand.

    The sentence is then the note, unless it denies something or may hold a name or a slip.
    """
    doubt_we(play)
    terms = (*terms, *targets.terms, AND, RESTING)
    seen = glance(play, *terms)
    said, left = take_out(play.words, *seen.terms)
    spellings = [spelling for term in terms for spelling in term.spellings]
    words = [word for word in left if not is_chatter(Words("", (word,)), RESTING.keys)]
    doubtful = any(
        word.quoted
        or word.key in _DENYING
        or (word.start and word.text[0].isupper())
        or near_miss(word.key, spellings, expected=False) not in (None, "all")
        or matching_names(word.key, ids_by_name(play.table))
        for word in words
    )
    several = len(find_all(said, *targets.terms)) > 1
    if doubtful or not is_prose(left) or (words and (len(left) == 1 or several)):
        return play.read(*terms)
    told = scan(quote(play.words.typed)) if words else NO_WORDS
    return play.read(*terms, words=said + told)


def read_targets(play: Play, kind: type[C], *terms: Term[object]) -> tuple[Reading, list[C], str]:
    """The reading of a rest, the characters of this kind who take it, and its note."""
    targets = Targets(play, kind.game)
    reading = read_rest(play, targets, *terms)
    reading.doubt(*terms)
    return reading, *targets.chosen(reading, kind)
