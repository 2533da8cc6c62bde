"""What a player is asked in the place of typing, and the buttons of `/sheet` and `/gm`."""

from collections.abc import Sequence
from dataclasses import replace

from bot.games.prismatic.adventurer import Adventurer
from bot.games.prismatic.contest import MOST_SIDES
from bot.games.prismatic.house_rules import USUAL_MECHANIC
from bot.games.prismatic.words import GAME_WORD
from bot.model.card import Option
from bot.model.character import Character
from bot.model.inputs import Input, Shortcut, note_input, pick, pick_characters
from bot.model.request import Screen
from bot.model.table import Table
from bot.play.calls import call_inputs
from bot.play.cast import party
from bot.words import quote
from rules.prismatic import NAMED_DCS

_WHAT_IT_BUYS = "Harder to pass. The table decides what it buys"
_EDGES = (
    Option("Advantage", "adv 1"),
    Option("Advantage ×2", "adv 2"),
    Option("Disadvantage", "dis 1"),
    Option("Disadvantage ×2", "dis 2"),
)
_SPENDS = [
    Option(f"Spend {points}", f"spend {points}", about=_WHAT_IT_BUYS * (points == 1))
    for points in range(1, 21)
]
EXTRAS = (*_EDGES, *_SPENDS[:3])
_MODES = (
    Option("Everyone, each on their own", "each", selected=True),
    Option("Working together", "any", about="The two best suited roll. The better counts"),
    Option("All must succeed", "all", about="The best and worst suited roll. The worse counts"),
)
_EXAMPLE_NOTE = "lift the gate"
ADVANTAGE = pick("advantage", "Advantage or not", _EDGES)


def attribute(sheet: Adventurer | None, chosen: str = "") -> Input:
    tracks = sheet.attributes.items() if sheet else ()
    options = {f"{name} {track}": name for name, track in tracks}
    label = f"{sheet.name}'s Attribute" if sheet else "Attribute"
    return pick("attribute", label, options, required=True).showing(chosen)


def spending(sheet: Adventurer | None) -> Input:
    most = max(track.value for track in sheet.attributes.values()) if sheet else 0
    return pick("spend", "Spend", _SPENDS[: most or 1], about=_WHAT_IT_BUYS)


def dc(table: Table) -> Input | None:
    """Only the d12 mechanics have one."""
    options = [Option(f"{name.title()}, DC {dc}", f"dc{dc}") for name, dc in NAMED_DCS.items()]
    return Input("dc", "DC", options=options) if USUAL_MECHANIC.at(table).has_dc else None


def _any_attribute(sheets: Sequence[Character]) -> Input:
    names = {name: name for sheet in sheets for name in sheet.vocabulary()}
    return pick("attribute", "Attribute", names, hint="" if names else "Might", required=True)


def _call(table: Table, _: Character | None) -> list[Input]:
    players = party(table, GAME_WORD)
    alone = (Option(f"Only {player.name}", quote(player.name)) for player in players)
    who, *usual = call_inputs(_EXAMPLE_NOTE, [*_MODES, *alone])
    return [
        _any_attribute(players),
        dc(table) or ADVANTAGE,
        replace(who, label="Who rolls"),
        *usual,
    ]


def _contest(table: Table, own: Character | None) -> list[Input]:
    """From a sheet, or for the GM, who also picks the first side."""
    others = [sheet for sheet in table.all(Adventurer) if sheet is not own]
    first, note = pick_characters("first", "Who starts it", others), note_input(_EXAMPLE_NOTE)
    most = min(len(others), MOST_SIDES - 1)
    rivals = replace(first, name="rivals", label="Against", words="vs {}", most=most)
    label = "Or against somebody with no sheet" if others else "Against"
    stranger = Input("stranger", label, hint="Troll 12", words="vs {}", required=not others)
    against = [replace(rivals, required=False), stranger] if others else [stranger]
    if isinstance(own, Adventurer):
        extras = replace(ADVANTAGE, label="Advantage or spending", options=EXTRAS, most=2)
        return [attribute(own), extras, *against, note]
    first = replace(first, lead="when ready")
    ours = [first, _any_attribute(others)] if others else [Input("first", "Score", hint="9/14")]
    return [*ours, *against, note]


SHORTCUTS = (
    Shortcut("Call for a roll…", "call", Screen.GM, words=GAME_WORD, inputs=_call, prominent=True),
    Shortcut("Contest…", "challenge", Screen.GM, inputs=_contest, prominent=True),
    Shortcut("Rest the party", "rest", Screen.GM, words="all", prominent=True),
    Shortcut("Contest…", "challenge", Screen.SHEET, inputs=_contest, prominent=True),
    Shortcut("Rest", "rest", Screen.SHEET, about="Restore every Remainder", prominent=True),
)
