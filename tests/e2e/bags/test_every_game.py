"""Belongings and preparation work alike in every game, from a file too."""

import pytest

from tests.e2e.library.test_kept_npcs import npcs
from tests.support.files import exported, imports

# A sheet's words, its money, what a new character has of it, and a call.
GAMES = {
    "tails": ("body d8", "bits", 5000, "body dc4"),
    "ff": ("skill 9 stamina 20 luck 9", "gold", 0, "luck"),
    "relics": ("primary scav", "bits", 0, "scav"),
    "prismatic": ("might 12", "coins", 0, "might"),
    "dnd": ("str 14", "Gold", 0, "str dc10"),
}


@pytest.fixture(params=GAMES)
async def game(table, request):
    key = request.param
    await table.gm.types("/table gm")
    for seat, name in ((table.player, "Clover"), (table.friend, "Zephyr")):
        await seat.types(f"/character new {name} {key} {GAMES[key][0]}")
    return key, *GAMES[key]


async def test_belongings(table, game):
    _, _, money, start, _ = game
    gm, clover, zephyr = table.gm, table.player, table.friend
    for line in (
        "add rope, 3 apples",
        f"+60 {money}",
        f"-20 {money}",
        "give 2 apples to Zephyr",
        "drop rope",
    ):
        assert not (await clover.types(f"/bag {line}")).private, line
    await clover.is_refused(f"/bag -{start + 41} {money}", f"only {start + 40:,} {money}")
    await zephyr.is_refused("/bag Clover drop apple", "or the GM")
    await gm.types("/bag Clover drop apple")
    bag = await clover.presses(await clover.types("/sheet"), "Bag")
    await clover.presses(await clover.presses(bag, "Spend or gain…"), "−5")
    loot = await gm.types(f"/bag loot 61 {money}, silver key")
    await table.restart()
    await clover.presses(loot, "Split evenly")
    await clover.presses(loot, "Take")
    await clover.types("/undo")
    await zephyr.presses(loot, "Take")

    file = await exported(gm)
    await gm.presses(await gm.types("/table reset"), "Reset")
    await imports(gm, file)
    hers, his = await clover.types("/bag"), await zephyr.types("/bag")
    assert hers.rows[0].text == f"{start + 65:,} {money}"
    assert his.rows[0].text == f"{start + 30:,} {money}"
    assert not any(thing in hers for thing in ("rope", "apple", "key"))
    assert all(thing in his for thing in ("2 apples", "silver key"))
    assert (await clover.types("/bag party")).rows[0].text.startswith("1 ")


async def test_preparation(table, game):
    key, sheet, _, _, call = game
    gm = table.gm
    assert (await gm.types(f"/library npc Troll {key} {sheet}")).private
    assert not (await gm.types(f"/library prepare Bridge: call {call}")).refused
    await table.restart()
    for line in ("/log", "/table status", "/npc list", "/sheet", "/library list"):
        seen = await table.player.types(line)
        assert "Troll" not in seen
        assert "Bridge" not in seen
    assert b"Troll" not in await exported(gm)
    await gm.presses(await gm.types("/gm"), "Start Bridge")
    assert "Clover" in table.board()
    await gm.types("/npc Troll x2")
    assert await npcs(table) == ["Troll 1", "Troll 2"]
    await gm.types("/npc clear")
    assert await npcs(table) == []


async def test_a_thing_for_somebody_is_never_used_on_its_owner_instead(table):
    await table.player.types("/character new Sky body d8")
    await table.friend.types("/character new Apple Crumble body d8")
    await table.player.types("/bag add ponybalm, 2 apples")
    await table.player.types("/stamina -1")
    await table.friend.types("/stamina -3")
    asked = await table.player.is_refused("/bag use ponybalm on apple")
    assert asked.buttons == ["On Apple Crumble"]
    assert "Accept" in (await table.player.presses(asked, "On Apple Crumble")).buttons
