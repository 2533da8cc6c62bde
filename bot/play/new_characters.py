"""Reading a new character: where its name ends, and its sheet begins."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from bot.model.character import Character
from bot.model.refusal import Fix, Refusal
from bot.model.text import code
from bot.play.cast import check_name
from bot.play.game import Game
from bot.play.picking import pick_for_sheet
from bot.play.play import Play
from bot.play.sheets import named_words
from bot.words import Filler, Term, Words, as_name, find_in, has_digit, scan
from bot.words.doubts import refuse_term_in_name
from bot.words.layout import longest_at
from bot.words.names import bare_name
from bot.words.phrasings import NUMBERS

_NUMBER_FIRST = re.compile(r"\b(\d+)(hp|ac)\b", re.IGNORECASE)
_NO_PART_OF_A_NAME = re.compile(
    r"\b(?:\d*d\d+\S*|x\d+|\d+(?:[-/]\d+){2,})"
    r"|(?<=[a-z]) and (?=[a-z])| (?:random|roll stats)$"
)
_DESCRIBING = Filler("big small little giant dire old young cave wild angry evil dark black").keys


def split_name(game: Game, words: Words, *extra: Term[object]) -> tuple[Words, Words]:
    """The name that comes first, and the rest: cut at the first rule word, or after quotes."""
    if words and words.items[0].quoted:
        return words[:1], words[1:]
    for at in range(len(words)):
        hit = longest_at(words, at, (*game.sheets.terms, game.word, *extra))
        # A fallback reads any word with a value, so it must not swallow the name itself.
        is_short = hit and (hit.end - at == 2 or has_digit(words[at + 1 : at + 2]))
        is_joined = words.items[at].quoted or not words.breaks_at(at + 1)
        is_a_pair = at > words.keys[0].isdecimal() and is_short and is_joined
        if hit and (not hit.term.fallback or is_a_pair):
            return words[:at], words[at:]
    return words, words[:0]


def _doubt_where_name_ends(game: Game, name: Words, rest: Words) -> None:
    """Capitals hint that `Apple Strong body d8` and `Pinkie party planning d6` are cut wrongly."""
    both, (proper, *remarks) = name + rest, name.split(",")
    if remarks and remarks[-1].text.islower() and not name.quoted:
        fixes = [Fix(f"Only “{proper.text}”", name.replaced(proper.typed)), as_name(name)]
        raise Refusal(f"Is {code(remarks[-1].text)} part of the name?", fixes=fixes)
    if name.quoted or both.breaks_at(len(name)):
        return
    hit = longest_at(rest, 0, game.sheets.terms) if rest else None
    if not name[:1].text.istitle():
        # With no capitals to go by, the only die of `big bear d10` may be the bear's own.
        dice = [key for key in rest.keys if re.fullmatch(r"d\d+", key)]
        if hit and hit.term.fallback and dice == [rest[1:2].key] and name.key in _DESCRIBING:
            fixes = [as_name(name + rest[:1]), as_name(name)]
            raise Refusal(f"Is {code(rest[:1].text)} part of the name?", fixes=fixes)
        return
    first, capitals = rest[:1], sum(word.text[0].isupper() for word in name)
    if hit and hit.end == 1 and first.typed.istitle() and first.key.isalpha():
        if not rest[1:2].text.istitle() and ":" not in first.typed:
            fixes = [as_name(name + first), as_name(name)]
            raise Refusal(f"Is {code(first.text)} part of the name?", fixes=fixes)
    elif hit and hit.term.fallback and name[-1:].text.islower() and name[:capitals].text.istitle():
        fixes = [as_name(name[:capitals]), as_name(name)]
        raise Refusal(f"Is {code(name[capitals:].text)} part of the name?", fixes=fixes)


def read_character(play: Play, words: Words, example: Callable[[Game], str]) -> Character:
    """A character from a name and a sheet's words. It is not on the table yet."""
    words = _scores_in_figures(words)
    if any(_NUMBER_FIRST.fullmatch(word.text) for word in words[1:] if not word.quoted):
        words = scan(_NUMBER_FIRST.sub(r"\2 \1", words.typed))
    if play.game is None:
        play.examples = [*map(example, play.games)]
        play.game = pick_for_sheet(play, words, lambda game: split_name(game, words)[0])
    play.examples = [example(play.game)]
    if len(words) > 1 and play.game.word.span(words, 0) == 1 and words.keys[0] == play.game.key:
        # A game's word may be a good name, as Vampire is.
        is_name = play.game not in play.catalogue.games and words[:1].text.istitle()
        words = _name_quoted(play.game, words) if is_name else words[1:]
    if len(words) > 1 and words.items[0].text.casefold() == "name:":
        words = words[1:]
    try:
        return _from_words(play, play.game, words)
    except Refusal:
        if turned := _labels_first(play.game, words):
            with suppress(Refusal):
                return _from_words(play, play.game, turned)
        raise


def _scores_in_figures(words: Words) -> Words:
    """`might twelve and grace eight`, which a game with free names for its scores cannot read."""
    if has_digit(words):
        return words
    spelt = [
        at
        for at in range(2, len(words))
        if words.items[at].text.rstrip(".") in NUMBERS and words.items[at - 1].text.islower()
        if words.breaks_at(at + 1) or words.keys[at + 1] == "and"
    ]
    items = (
        replace(word, key=str(NUMBERS[word.key])) if at in spelt else word
        for at, word in enumerate(words)
    )
    return Words(words.line, tuple(items))


def _from_words(play: Play, game: Game, words: Words) -> Character:
    name, rest = split_name(game, words)
    name = bare_name(name)
    check_name(name.text)
    _doubt_where_name_ends(game, name, rest)
    refuse_term_in_name(name, game.sheets.terms, after=1)
    _doubt_several(name)
    called = name.text if name.quoted else name.text.rstrip(":：")
    character: Character = game.sheets.make(play, called, rest)
    return character


def _doubt_several(name: Words) -> None:
    """`orc and ogre`, `orc x2 ogre` and `1d4 orcs` are hardly names."""
    if not name.quoted and name[1:] and (found := _NO_PART_OF_A_NAME.search(name.typed)):
        raise Refusal(
            f"Is {code(found[0].strip())} part of the name? Each number needs its word before it, "
            "and several NPCs need commas between them.",
            fixes=[as_name(name)],
        )


def _labels_first(game: Game, words: Words) -> Words:
    """`Cedar, 11 might, 12 grace` as `Cedar might 11, grace 12`. Other lines give no words."""
    words = words[words.items.index(bare_name(words).items[0]) :] if words else words
    at = next((at for at in range(1, len(words)) if has_digit(words[at : at + 1])), len(words))
    listed = [word.text for word in words[at:] if word.key != "and"]
    numbers, labels = listed[::2], listed[1::2]
    hit = longest_at(words, at - 1, game.sheets.terms) if listed else None
    alternates = all(map(str.isalpha, labels)) and all(one[-1].isdigit() for one in numbers)
    # `2 orcs 1 ogre` counts two kinds.
    known = [term for term in game.sheets.terms if not term.fallback]
    if has_digit(words[:1]) and labels and not find_in(f"{labels[-1]} 1", *known):
        return words[:0]
    if (
        len(numbers) != len(labels)
        or not (labels and alternates)
        or (hit and not hit.term.fallback)
    ):
        return words[:0]
    return scan(f"{words[:at].typed}, {', '.join(map('{} {}'.format, labels, numbers))}")


def _name_quoted(game: Game, words: Words) -> Words:
    length = len(split_name(game, scan(f"Name {words[1:].typed}"))[0])
    return named_words(words[:length].typed, words[length:].typed)
