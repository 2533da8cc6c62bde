"""What Fighting Fantasy adds to `/sheet`, to `/gm` and to a call."""

from functools import partial

from bot.games.fighting_fantasy.adventurer import DEAD, Adventurer, living_party
from bot.games.fighting_fantasy.fight.opening import foe_inputs
from bot.games.fighting_fantasy.house_rules import SLEEP
from bot.games.fighting_fantasy.sheets import HARDSHIPS
from bot.model.card import Option
from bot.model.character import Character
from bot.model.inputs import Input, Shortcut, pick, pick_characters
from bot.model.request import Screen
from bot.model.table import Table
from bot.play.calls import call_inputs
from bot.play.game import Groups
from rules.fighting_fantasy import Feat, Score

_CONDITIONS = (Option("No escape", "no escape"), Option("One at a time", "one at a time"))
_TESTS = {name: name.lower() for name in (*Score, *Feat, "Literacy")}
_BARRED = Option("Barred without the Feat", "required")
_COSTS = [Option(f"A failure costs {cost} Stamina", f"fail -{cost}") for cost in (1, 2, 4, "1d6")]
_CALL = (
    pick("test", "What to test", _TESTS, required=True),
    pick("hard", "How hard", [*HARDSHIPS, _BARRED, *_COSTS], most=4),
    *call_inputs("cross the bridge"),
)


class Party(Groups):
    call_example = "luck"
    own_example = "9"
    extra_example = "+2"

    def extras(self, table: Table, character: Character) -> list[Option]:
        return HARDSHIPS


def _rests(table: Table, sheet: Character | None) -> list[Input]:
    sleep = Option("Sleep", "sleep", about=f"+{SLEEP.at(table)} Stamina, new scene")
    scene = Option("New scene", "scene", about="Cure or hunt again")
    if not isinstance(sheet, Adventurer):
        return [Input("rest", "Rest the party", options=[sleep, scene])]
    hunt = Option("Hunt", "hunt", about="+4 Stamina, once a scene")
    options = [
        Option("Eat", "provisions", about="+4 Stamina, −1 Provision"),
        *([hunt] if Feat.HUNTING in sheet.feats else []),
        sleep,
        scene,
    ]
    return [Input("rest", "Rest", options=options)]


def _patients(table: Table, _: Character | None) -> list[Input]:
    about = "A test of Skill that heals 2 Stamina, once a scene."
    party = living_party(table)
    return [pick_characters("patient", "Cure whom?", party, about=about, words="on {}")]


def _foes(table: Table, sheet: Character | None) -> list[Input]:
    return foe_inputs(table, *_CONDITIONS, gm=sheet is None)


def _has_died(_: Table, sheet: Character | None) -> bool:
    return bool(sheet and sheet.owner and DEAD in sheet.states)


_of_the_living = partial(
    Shortcut, screen=Screen.SHEET, when=lambda *at: not _has_died(*at), prominent=True
)
SHORTCUTS = (
    Shortcut("Call for a roll…", "call", Screen.GM, inputs=_CALL, prominent=True),
    Shortcut("Fight…", "fight", Screen.GM, words="party vs", inputs=_foes, prominent=True),
    Shortcut("Rest the party…", "rest", Screen.GM, words="party", inputs=_rests, prominent=True),
    _of_the_living("Rest…", "rest", inputs=_rests),
    _of_the_living("Fight…", "fight", words="me vs", inputs=_foes),
    Shortcut("Start again", "character new", Screen.SHEET, when=_has_died, prominent=True),
    Shortcut(
        "Cure…",
        "test",
        Screen.SHEET,
        words="healing",
        inputs=_patients,
        prominent=True,
        when=lambda _, sheet: isinstance(sheet, Adventurer) and Feat.HEALING in sheet.feats,
    ),
)
