"""`/rest` in Tails."""

from bot.games.tails.pony import MANA_POOL, STAMINA, Pony
from bot.model import limits
from bot.model.card import Card, Tone
from bot.model.text import dotted, listing
from bot.play.cast import CharacterNames, find_character, of_kind, party
from bot.play.drawing import changed
from bot.play.game import Verb
from bot.play.play import Play
from bot.words import Choice, Flag

_OUTDOORS = ("a night outdoors", 1)
_BED = ("a night in a good bed", 2)
_MEAL = ("a hot meal", 1)
_FULL = ("time between adventures", limits.TRACK_VALUE)
SLEEP = Choice(
    "kind of rest",
    {"bed": _BED, "good bed": _BED, "inn": _BED}
    | dict.fromkeys(("outdoors", "camp"), _OUTDOORS)
    | dict.fromkeys(("full", "adventure", "between adventures"), _FULL),
)
CARE = Choice("care", {"meal": _MEAL, "hot meal": _MEAL, "ponybalm": ("ponybalm", 1)}, many=True)
EVERYPONY = Flag("all", "everyone", "everypony", "party")
_AND = Flag("and", many=True)


def rest(play: Play) -> Card:
    names = CharacterNames(play.table, Pony.game, many=True)
    reading = play.read(SLEEP, CARE, EVERYPONY, _AND, names)
    reading.doubt(SLEEP, CARE)
    named = reading.all(names)
    if reading.unknown:
        named.append(find_character(play.table, reading.unknown))
    if EVERYPONY in reading:
        named += party(play.table, Pony.game)
    comforts = list(dict.fromkeys([*reading.all(SLEEP), *reading.all(CARE)])) or [_OUTDOORS]
    regained = sum(amount for _, amount in comforts)
    lines = []
    for character in {each.id: each for each in named or [play.need_actor(Pony)]}.values():
        play.require_control(character)
        pony = of_kind(character, Pony)
        tracks = (pony.held(STAMINA), pony.held(MANA_POOL) if _FULL in comforts else None)
        lines += [changed(pony, track, track.add(regained)) for track in tracks if track]
    return Card(
        "Fully rested" if _FULL in comforts else f"Rested: +{regained} Stamina",
        lines,
        tone=Tone.GOOD,
        footer=play.understood(dotted(listing(what for what, _ in comforts), reading.note)),
    )


VERB = Verb(
    "rest",
    rest,
    about="Regain Stamina: 1 for a night outdoors, 2 in a bed, 1 for a meal or ponybalm, or all.",
    examples=["/rest", "/rest bed meal", "/rest full everypony"],
    terms=(SLEEP, CARE, EVERYPONY),
)
