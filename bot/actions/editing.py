"""Changing a sheet, by words or by form."""

import re

from bot.actions.edit_form import open_form
from bot.model.card import Card, Form
from bot.model.character import Character
from bot.model.refusal import Refusal
from bot.play.cast import CharacterNames, find_character, give_name
from bot.play.excerpts import says_only
from bot.play.game import Verb
from bot.play.new_characters import split_name
from bot.play.play import Play
from bot.play.sheets import sheet_card, sheet_written
from bot.words import Choice, Flag, Words, aside_of, key_of, refuse_sentence, scan, take_first
from bot.words.filler import without_thanks
from bot.words.layout import longest_at
from bot.words.names import matching_names, near_miss
from bot.words.phrasings import NUMBERS

RENAME = Flag("rename", "name")
_SETTING = Flag(
    "set",
    "change",
    "update",
    "raise",
    "lower",
    "increase",
    "new",
    "make",
    "my",
    "add",
    "give",
    "please",
)
_BY_A_FEW = re.compile(
    r"(?P<way>increase|raise|lower) (?P<what>\D+?)(?<! to) (?P<by>[1-5])"
    r"|add (?P<added>[1-5]) (?:to )?(?P<to>\D+)"
)
HIDING = Choice(
    "hiding",
    dict.fromkeys(("hidden", "hide", "offstage"), True)
    | dict.fromkeys(("visible", "unhide", "not hidden", "reveal", "revealed"), False),
)


def edit(play: Play) -> Card | Form:
    if play.request.fields:
        return _submitted(play)
    play.words = _with_sign(play)
    character, words = _whose(play)
    play.require_control(character)
    if not words:
        return open_form(play, character)
    play.character = character
    if RENAME.span(words, 0):
        return _rename(play, character, without_thanks(words[1:]))
    if HIDING.span(words, 0) == len(words):
        return _hide(play, character, hidden=HIDING.value(words), offstage=words.key == "offstage")
    return _apply(play, character, words, whole=False)


def _with_sign(play: Play) -> Words:
    """`increase str 2` and `add 2 str` as `str +2`, which is then asked about."""
    found = _BY_A_FEW.fullmatch(play.words.typed)
    own = found and play.actor(Character)
    if (
        found
        and own
        and key_of(name := found["what"] or found["to"]) in map(key_of, own.vocabulary())
    ):
        return scan(
            f"{name} {'-' if found['way'] == 'lower' else '+'}{found['by'] or found['added']}"
        )
    return play.words


def _whose(play: Play) -> tuple[Character, Words]:
    """The character that the words start with or, if they name none, the member's own."""
    words = play.words
    if play.named and play.request.on:
        return play.named, words
    if words[:2].key == "give me":
        return play.need_actor(Character), words[2:]
    if words[:1].key == "my" and words[1:2].key in NUMBERS:
        words = words[2:]
    while len(words) > 2 and _is_opening_word(play, words):
        words = words[1:]
    if words and (length := CharacterNames(play.table).span(words, 0)):
        return find_character(play.table, words[:length]), words[length:]
    names, (renaming, rest) = CharacterNames(play.table), take_first(words, Flag("rename"))
    if renaming and rest and (length := names.span(rest, 0)) and rest[length:][:1].key == "to":
        return names.value(rest[:length]), renaming + rest[length:]
    hiding, rest = take_first(words, HIDING)
    if hiding and says_only(rest, names):
        return find_character(play.table, rest), hiding
    if words and not play.named:
        own = play.actor(Character)
        games = [play.game_called(own.game)] if own else play.games
        name = min((split_name(game, words, RENAME, HIDING)[0] for game in games), key=len)
        # "fly d8" is a talent for one's own sheet, where "Rar fly d8" starts with a name.
        is_sheet = own and longest_at(words, 0, games[0].sheets.terms)
        known = [each.name for each in play.table.known]
        # A lone word like "prone" is likelier a slip on one's own sheet than a stranger's name.
        is_slip = own and len(name) == len(words) and name.text.islower()
        is_slip = is_slip and not near_miss(name.key, known)
        if name and (not (is_sheet or is_slip) or matching_names(name.key, known)):
            return find_character(play.table, name), words[len(name) :]
    return play.need_actor(Character), words


def _is_opening_word(play: Play, words: Words) -> bool:
    """Whether the first word, such as `set`, says nothing. To some sheets `add` does."""
    sheets = (game.sheets for game in play.games if play.sheet_for(game))
    if words.keys[0] == "add" and any(longest_at(words, 0, one.terms) for one in sheets):
        return False
    return bool(_SETTING.span(words, 0)) and not CharacterNames(play.table).span(words, 0)


def _submitted(play: Play) -> Card:
    """The first release's form, which says the whole sheet."""
    character = play.table.get(Character, play.request.words)
    if character is None:
        raise Refusal("That character is no longer at this table.")
    play.require_control(character)
    give_name(play.table, character, play.request.fields["name"])
    return _apply(play, character, scan(sheet_written(play)), whole=True)


def _rename(play: Play, character: Character, words: Words) -> Card:
    old = character.name
    while words[1:] and words[:1].typed in ("to", "is", "now", "me", "him", "her", "it", "as"):
        words = words[1:]
    words = words if words.quoted else words.without(aside_of(words))
    refuse_sentence(words, longer_than=4)
    give_name(play.table, character, words.text)
    return sheet_card(play, character, f"{old} is now {character.name}")


def _hide(play: Play, character: Character, *, hidden: bool, offstage: bool) -> Card:
    if character.owner is not None:
        raise play.denial("Only an NPC can be hidden.")
    character.met = not offstage and not (hidden and character.unmet)
    character.offstage = offstage
    character.hidden, character.retired = hidden, character.retired and not hidden
    state = "offstage" if offstage else "hidden" if hidden else "revealed"
    return sheet_card(play, character, f"{character.name} is {state}")


def _apply(play: Play, character: Character, words: Words, *, whole: bool) -> Card:
    play.game = play.game_called(character.game)
    play.examples = [f"/character edit {play.game.sheets.example}"]
    play.character = character
    play.game.sheets.edit(play, character, words, whole=whole)
    return sheet_card(play, character, f"{character.name}'s sheet is changed")


VERBS = (
    Verb(
        "character edit",
        edit,
        about="Change a sheet with the words that make one, rename it, or make an NPC hidden, "
        "offstage or visible. With no words, opens it as a form.",
        examples=["/character edit Applejack body d10", "/character edit Applejack rename AJ"],
        terms=(RENAME, HIDING),
    ),
)
