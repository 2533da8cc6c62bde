"""Whatever can be typed can be tapped: each command is reached from `/sheet` or `/gm`."""

import pytest

from bot.actions import shared_verbs
from bot.actions.shortcuts import shortcuts_of
from bot.chat.custom_ids import decode
from bot.games import GAMES, custom
from tests.support.files import exported
from tests.support.places import another_channel
from tests.support.screens import gm_screen

LIBRARY, GAME_LIST, OWN = "/gm > Library", "/gm > Your own game…", "/sheet > Character…"
# The last button makes that request. A menu's pick follows its label and a colon.
WAYS = {
    "bag": "/sheet > Bag",
    "character claim": f"{OWN} > Switch character… > Take up Rarity",
    "character delete": f"{OWN} > Delete…",
    "character describe": f"{OWN} > Description and portrait…",
    "character edit": "/sheet > Edit",
    "character give": f"{OWN} > Give…",
    "character list": "/sheet > Table… > Characters",
    "character new": f"{OWN} > Switch character… > One for another game… > Fighting Fantasy",
    "character retire": f"{OWN} > Retire",
    "character show": f"{OWN} > Show the table",
    "character use": f"{OWN} > Switch character… > Applejack",
    "game export": f"{GAME_LIST} > Look at a game…: Your own game > Export",
    "game import": f"{GAME_LIST} > Import a file…",
    "game list": GAME_LIST,
    "game new": f"{GAME_LIST} > Start a new game…",
    "game remove": f"{GAME_LIST} > Look at a game…: Your own game > Remove",
    "game rule": f"{GAME_LIST} > Write a roll…",
    "game show": f"{GAME_LIST} > Look at a game…",
    "game use": f"{GAME_LIST} > Look at a game…: Cairn > Play this",
    "help": "/sheet > Table… > Help",
    "library export": f"{LIBRARY} > Export",
    "library import": f"{LIBRARY} > Import…",
    "library list": LIBRARY,
    "library macro": f"{LIBRARY} > New macro…",
    "library npc": f"{LIBRARY} > New NPC…",
    "library prepare": f"{LIBRARY} > Prepare…",
    "library save": f"{LIBRARY} > Save from here…",
    "library start": f"{LIBRARY} > Start",
    "library table": f"{LIBRARY} > New table…",
    "log": "/sheet > Recap",
    "macro delete": "/sheet > Macros > Delete one…",
    "macro list": "/gm > Macros",
    "map": "/gm > Map",
    "note": "/sheet > Notes",
    "odds": "/sheet > Odds > Body d8",
    "privacy": "/sheet > Table… > Privacy",
    "table export": "/gm > Table… > Export",
    "table gm": "/sheet > Table… > GM's seat",
    "table import": "/gm > Table… > Import…",
    "table link": "/gm > Table… > Link…",
    "table reset": "/gm > Table… > Reset…",
    "table rules": "/sheet > Table… > House rules",
    "table status": "/sheet > Table… > Status",
    "undo": "/sheet > Undo…",
}
# These buttons ask first, or do the command's work under a verb of their own.
ROUNDABOUT = {
    "call": "/gm > Call for a roll…",
    "character portrait": f"{OWN} > Description and portrait…",
    "library play": "/sheet > Library > Open one…: Applejack > Play here",
    "library remove": f"{LIBRARY} > Open one…: Ambush > Remove",
    "library show": f"{LIBRARY} > Open one…",
    "macro save": "/sheet > Macros > New macro…",
    "npc": "/gm > Add NPCs…",
    "roll": "/sheet > Roll any dice…",
    "stamina": "/sheet > Hurt or heal…",
    "track": "/sheet > Counters…",
    "turn": "/gm > Roll initiative…",
}


async def follow(seat, way):
    command, *steps = way.split(" > ")
    seen = await seat.types(command)
    for label, _, pick in (step.partition(": ") for step in steps):
        seen = await (seat.picks(seen, label, pick) if pick else seat.presses(seen, label))
    return seen


async def test_every_shared_command_has_a_way(table):
    commands = {verb.name for verb in (*shared_verbs(), *custom.VERBS) if verb.about}
    assert commands == {*WAYS, *ROUNDABOUT, "sheet", "gm", "table separate"}
    for seat, line in (
        (table.gm, "/game rule heist 2d6+stat: 6- Miss, 7+ Hit"),
        (table.gm, "/game use tails"),
        (table.friend, "/character new Rarity body d4"),
        (table.friend, "/character retire Rarity"),
        (table.player, "/character new Applejack body d8"),
        (table.player, "/library save Applejack"),
        (table.player, "/macro save axe d20"),
        (table.gm, "/library prepare Ambush: call mind dc5"),
    ):
        assert not (await seat.types(line)).refused, line
    for verb, way in (WAYS | ROUNDABOUT).items():
        seat = table.gm if way.startswith("/gm") else table.player
        before, _, label = way.rpartition(" > ")
        page = await follow(seat, before)
        page = page if label in page.buttons else await seat.presses(page, "More…")
        assert decode(page.button(label)["custom_id"]).verb == verb or verb in ROUNDABOUT, way


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.key)
def test_every_command_of_a_game_has_a_shortcut(game):
    tapped = {one.verb for one in shortcuts_of(game)}
    assert {verb.name for verb in game.verbs if verb.about} <= tapped


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.key)
def test_shortcuts_look_alike_in_every_game(game):
    shortcuts = shortcuts_of(game)
    assert all(one.label.endswith("…") == bool(one.inputs) for one in shortcuts)
    assert next(one.label for one in shortcuts if one.verb == "call") == "Call for a roll…"


async def test_a_macro_is_saved_rolled_and_deleted(table):
    player = table.player
    await player.types("/character new Applejack body d8 bucking d6")
    form = await follow(player, "/sheet > Macros > New macro…")
    mistake = await player.submits(form, name="body", words="body bucking dc5", whose="Applejack")
    page = await player.submits(await player.presses(mistake, "Change it"), name="kick")
    assert (page.private, page.headline) == (True, "Saved kick for Applejack")
    form = await player.presses(page, "New macro…")
    page = await player.submits(form, name="axe", words="d20+5 secret")
    kicked = await player.presses(page, "Roll", [7, 2], beside="kick")
    assert (kicked.private, kicked.headline) == (False, "Success")
    await player.presses(await follow(player, "/sheet > Macros"), "Roll", [12], beside="axe")
    assert table.messages()[-1].buttons == ["Peek", "Reveal"]
    page = await follow(player, "/sheet > Macros > Delete one…: kick")
    assert [row.text for row in page.rows if row.button] == ["axe d20+5 secret"]
    await player.is_refused("/test kick dc5")
    await player.types("/undo")
    assert (await player.types("/test kick", [1, 2])).headline == "Failure"


async def test_a_table_is_reset_and_imported(table):
    gm = table.gm
    await table.player.types("/character new Applejack body d8")
    await gm.types("/gm")
    file = await exported(gm)
    asked = await follow(gm, "/gm > Table… > Reset…")
    assert (await table.stored()).characters
    await gm.presses(asked, "Reset")
    assert not (await table.stored()).characters
    form = await gm.presses(await gm.types("/table import"), "Choose a file…")
    await gm.presses(await gm.submits(form, file=("table.json", file)), "Import")
    assert await table.character("Applejack")


async def test_the_seat_is_given_and_left(table):
    await table.player.types("/character new Applejack body d8")
    seat = await follow(table.gm, "/gm > Table… > GM's seat")
    await table.gm.picks(seat, "Give the seat to…", table.friend)
    await table.gm.is_refused("/npc Wolf body d6", "Only the GM")
    assert (await follow(table.player, "/sheet > Table… > GM's seat")).buttons == []
    left = await follow(table.friend, "/gm > Table… > GM's seat > Leave the seat")
    assert left.headline == "The GM's seat is empty"


async def test_channels_are_linked_and_separated(table):
    await table.player.types("/character new Applejack body d8")
    await table.gm.types("/gm")
    gm = table.gm.at(await another_channel(table))
    await gm_screen(gm, "Tails of Thedastria")
    page = await follow(gm, "/gm > Table… > Link…")
    await gm.picks(page, "Link to…", table.channel)
    assert "Applejack" in await gm.types("/gm")
    await follow(gm, "/gm > Table… > Separate")
    assert "Applejack" not in await gm.types("/gm")
