"""A sheet's description and portrait."""

from bot.model.card import Card, Form, Later
from bot.model.character import DESCRIPTION_LENGTH, Character
from bot.model.inputs import Input, pick
from bot.model.refusal import Refusal
from bot.model.request import On
from bot.model.text import bold
from bot.play.cast import CharacterNames, npcs_at
from bot.play.game import Reply, Verb
from bot.play.pictures import PORTRAIT, picture_input, uploaded, with_looks
from bot.play.play import Play
from bot.play.sheets import named_or_own, unnumbered
from bot.words import Flag, in_short, take_out

DESCRIBE = "character describe"
_NONE = Flag("none", "remove", "clear", "delete", "off")


def describe(play: Play) -> Reply:
    words = play.words
    length = CharacterNames(play.table).span(words, 0) if words else 0
    if not play.request.on:
        # `As tall as Rarity` does not say whose description it is.
        play.named = CharacterNames(play.table).value(words[:length]) if length else None
    character = play.need_actor(Character)
    if play.request.from_form:
        return _submitted(play, character)
    if not (rest := words[length:]):
        return _form(play, character)
    if _NONE.span(rest, 0) == len(rest):
        return _changed(play, character, "")
    if rest.quoted and len(rest) == 1:
        return _changed(play, character, rest.text)
    is_subject = rest.keys[0] in ("is", "has", "was", "wears", "looks")
    start = rest.items[0].start if length and not is_subject else 0
    return _changed(play, character, words.line[start:])


def portrait(play: Play) -> Reply:
    removed, words = take_out(play.words, _NONE)
    character = named_or_own(play, words)
    play.require_control(character)
    if not removed:
        return _form(play, character)
    if not character.portrait:
        raise play.denial(f"{bold(character.name)} has no portrait.")
    character.portrait = None
    return _changed(play, character, character.description)


def _form(play: Play, character: Character) -> Form:
    shown = "" if character.hidden else "The channel is shown it, and the portrait."
    description = Input(
        "description",
        "Description",
        value=character.description,
        about=f"One paragraph of up to {DESCRIPTION_LENGTH} characters. {shown}",
        required=False,
        long=True,
    )
    fields = [description, picture_input("Portrait", required=False)]
    if character.portrait:
        fields.append(pick("old", "The portrait it has now", {"Remove it": "none"}, hint="Keep it"))
    if pack := _rest_of_pack(play, character):
        others = {in_short(one.name for one in pack): "pack"}
        fields.append(pick("pack", "Give the same portrait to", others, hint="Nobody else"))
    return Form(character.name, DESCRIBE, on=On(character.id), fields=fields)


def _rest_of_pack(play: Play, character: Character) -> list[Character]:
    """Wolf 2 and Wolf 3, for Wolf 1."""
    stem, npcs = unnumbered(character.name), npcs_at(play.table) if play.is_gm else []
    return [one for one in npcs if one is not character and unnumbered(one.name) == stem]


def _submitted(play: Play, character: Character) -> Card | Later:
    play.can_reopen, play.examples = True, ()
    if play.request.file:
        if isinstance(picture := uploaded(play, PORTRAIT, character), Later):
            return picture
        character.portrait = picture.id
    elif play.request.chosen.get("old"):
        character.portrait = None
    for other in _rest_of_pack(play, character) if play.request.chosen.get("pack") else ():
        other.portrait = character.portrait
    return _changed(play, character, play.request.fields["description"])


def _changed(play: Play, character: Character, description: str) -> Card:
    if len(description) > DESCRIPTION_LENGTH:
        raise Refusal(f"A description can be at most {DESCRIPTION_LENGTH} characters long.")
    character.description, play.character = description, character
    play.summary = f"{bold(character.name)} has a new description or portrait"
    bare = "" if description or character.portrait else "No description or portrait."
    private = character.hidden or not play.table.story()
    return with_looks(Card(character.name, [bare], private=private), character)


VERBS = (
    Verb(
        DESCRIBE,
        describe,
        about="Describe a character, on their sheet. With no words, opens a form.",
        examples=["/character describe Applejack: an orange pony in a brown hat"],
    ),
    Verb(
        "character portrait",
        portrait,
        about="Upload a portrait, for the sheet and the map, or remove it with the word none.",
        examples=["/character portrait Applejack"],
        terms=(_NONE,),
    ),
)
