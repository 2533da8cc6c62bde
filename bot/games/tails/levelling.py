"""`/character level-up` in Tails: one form, with the talents that were used already ticked."""

from dataclasses import replace

from bot.games.tails.pony import STAMINA, Pony, people_at
from bot.games.tails.sheet_words import tidy_name
from bot.games.tails.sheets import check_size
from bot.model.card import Card, Field, Form, Option
from bot.model.refusal import Refusal
from bot.model.text import bold
from bot.play.game import Verb
from bot.play.play import Play
from bot.play.sheets import named_or_own, sheet_card
from rules.tails.ladder import LADDER, step
from rules.tails.sheet import Trait, level_up

_VERB = "tails level"
_HIGHEST = 100


def _option(name: str, sides: int, value: str, *, selected: bool = False) -> Option:
    return Option(f"{name} d{sides} → d{step(sides)}", value, selected)


def ask(play: Play) -> Form:
    pony = named_or_own(play)
    play.require_control(pony)
    if not isinstance(pony, Pony):
        raise Refusal(f"{bold(pony.name)} plays a game that has no levels.")
    sheet = pony.sheet
    if sheet.level >= _HIGHEST:
        raise Refusal(f"Level {_HIGHEST} is the highest.")
    traits = [
        _option(trait.title(), sheet.die(trait), trait.value)
        for trait in Trait
        if sheet.die(trait) < LADDER[-1]
    ]
    talents = [
        _option(each.name, each.die, each.name, selected=each.name in pony.used)
        for each in sheet.talents
    ]
    lists = [
        Field("trait", "Raise one trait", options=traits),
        Field("used", "Talents used", options=talents, most=len(talents), required=False),
    ]
    boxes = [
        Field("extra", "Raise an unused talent, or learn one at d4", required=False),
        Field("quirk", "A new quirk, if you like", required=False),
    ]
    # The level is in its words, so that a form that is sent twice counts once.
    return Form(
        f"{pony.name}: level {sheet.level + 1}",
        _VERB,
        f"{pony.id} {sheet.level}",
        fields=[*(each for each in lists if each.options), *boxes],
    )


def gain(play: Play) -> Card:
    pony_id, _, level = play.request.words.partition(" ")
    pony, fields, chosen = play.table.get(Pony, pony_id), play.request.fields, play.request.chosen
    if pony is None or str(pony.sheet.level) != level:
        raise Refusal("That form is out of date.", examples=["/character level-up"])
    play.require_control(pony)
    play.character, old = pony, pony.sheet
    trait = next(map(Trait, chosen.get("trait", ())), None)
    extra, quirk = (fields.get(name) and tidy_name(fields[name]) for name in ("extra", "quirk"))
    sheet = level_up(old, trait, chosen.get("used", ()), extra or "")
    quirks = tuple(dict.fromkeys(filter(None, [*sheet.quirks, quirk])))
    pony.sheet, pony.used = check_size(replace(sheet, quirks=quirks)), []
    stamina = pony.track(STAMINA.name)
    stamina.resize((stamina.maximum or 0) + sheet.stamina - old.stamina)
    stamina.set(stamina.maximum or 0)
    if pony.owner:
        pony.tokens.add(people_at(play.table))
    return sheet_card(play, pony, f"{pony.name} reaches level {sheet.level}")


VERBS = (
    Verb(
        "character level-up",
        ask,
        about="After an adventure: raise a trait and talents, refill Stamina, and gain Tokens.",
        examples=["/character level-up"],
    ),
    Verb(_VERB, gain),
)
