"""What `/sheet` and `/gm` offer at a table that plays Relics."""

from dataclasses import replace

from bot.games.relics import inputs
from bot.games.relics.conditions import as_condition, borne
from bot.games.relics.pc import Pc, cohort
from bot.games.relics.traits import trait_option
from bot.model.card import Option
from bot.model.character import Character
from bot.model.inputs import Shortcut, pick, pick_characters
from bot.model.request import Screen
from bot.model.table import Table
from bot.play.calls import USUAL_MODES


def _traits(_: Table, pc: Character | None) -> list[Option]:
    return [*map(trait_option, pc.traits)] if isinstance(pc, Pc) else []


def _priced(table: Table, pc: Character | None) -> list[Option]:
    held = (one for one in borne(table, [pc] if isinstance(pc, Pc) else []) if one.price)
    return [replace(trait_option(one.trait), about=as_condition(one).effect) for one in held]


_TIME = replace(
    inputs.TIMER,
    label="Time limit",
    about="In rounds, by the clock, or one of each",
    options=[*inputs.TIMER.options, *inputs.REAL_TIME.options],
    most=2,
)
_CHALLENGE = (inputs.TYPE, replace(inputs.RATING, required=True), inputs.THREAT, _TIME)
_BASIC = Option("Basic", "basic", about="No Expertise: its rating is the pool")
_TEST = (replace(inputs.TYPE, options=[*inputs.TYPES, _BASIC]), inputs.RATING)
_WHO = [
    Option("One pool", "together", selected=True, about="One leads, and the others assist"),
    *(replace(mode, selected=False) for mode in USUAL_MODES),
]
_AT_STAKE = {"Unresolved dice become Stress": "stress", "No modifiers": "fixed"}
_STAKES = (pick("stakes", "Stakes", _AT_STAKE, most=len(_AT_STAKE)), inputs.REAL_TIME)
_RESTS = [
    Option(
        "Safe",
        "scene safe",
        about="Shared by the Cohort: 1 Stress off for each Primary or Secondary Stallion",
    ),
    Option(
        "Risky",
        "scene risky",
        about="Shared by the Cohort: 1 Stress off for each success with Stallion dice",
    ),
    Option("Long", "long", about="A night's sleep: 3 Stress off everyone"),
]
_COSTS = ("1 Destiny", "1 Destiny or Doom", "1 Doom", "2 Destiny", "3 Destiny")
_ALSO = {"Only once a Scene": "once a scene"} | {
    f"It is a Basic Test of {many}d6": f"test basic {many}" for many in (1, 2, 3)
}
_REST = Shortcut(
    "Rest…",
    "rest",
    Screen.SHEET,
    words="relics",
    inputs=[pick("way", "Rest", _RESTS)],
    about="End the Scene, and recover Stress",
    prominent=True,
)

SHORTCUTS = (
    Shortcut(
        "Call for a roll…",
        "call",
        Screen.GM,
        words="relics",
        inputs=[*_TEST, pick("who", "Who rolls", _WHO), *_STAKES],
        about="Ask the Cohort for one roll",
        prominent=True,
    ),
    Shortcut(
        "Challenge…",
        "challenge",
        Screen.GM,
        words="relics",
        inputs=[*_CHALLENGE, replace(inputs.NAME, hint="Sealed Vault", required=False)],
        about="Dice to resolve, which strike back",
        prominent=True,
    ),
    Shortcut(
        "Call on some PCs…",
        "call",
        Screen.GM,
        words="relics",
        inputs=lambda table, _: [
            *_TEST,
            pick_characters("who", "Who rolls", cohort(table), many=True),
            *_STAKES,
        ],
        when=lambda table, _: cohort(table),
        about="A Test for only those whom you pick",
    ),
    Shortcut(
        "Give the Cohort a trait…",
        "turn",
        Screen.GM,
        words="trait cohort",
        inputs=inputs.SITUATIONAL,
        about="Such as Injured, which hinders their rolls",
    ),
    Shortcut(
        "Buy off a trait…",
        "turn",
        Screen.SHEET,
        words="clear",
        inputs=lambda table, pc: [pick("trait", "Buy off a trait", _priced(table, pc))],
        when=_priced,
        about="Pay to be rid of what hinders you",
    ),
    replace(_REST, screen=Screen.GM),
    _REST,
    Shortcut(
        "Add a trait…",
        "character trait",
        Screen.SHEET,
        inputs=[
            replace(inputs.NAME, hint="Heavy Fire"),
            inputs.MODIFIERS,
            inputs.OTHER_MODIFIERS,
            pick("cost", "Cost", {cost: f"cost {cost}" for cost in _COSTS}, hint="Free"),
            pick("limit", "Also", _ALSO, most=2),
        ],
        prominent=True,
    ),
    Shortcut(
        "Remove a trait…",
        "character trait",
        Screen.SHEET,
        words="remove",
        inputs=lambda table, pc: [pick("trait", "Remove a trait", _traits(table, pc))],
        when=_traits,
        about="Take one off this sheet",
    ),
    Shortcut(
        "Lead a Test…",
        "test",
        Screen.SHEET,
        words="relics together",
        inputs=_TEST,
        about="One that others can assist",
    ),
)
