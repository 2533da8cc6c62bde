"""A GM and two players who are new to the bot play from a blank channel to the night's rest."""

WIN, LOSE, TIE = [6, 5, 1, 2], [1, 2, 6, 5], [3, 4, 4, 4]


async def scores(table, name):
    return [str(track) for track in (await table.character(name)).tracks]


async def test_an_evening(table):
    await heroes_are_made(table)
    await the_way_down(table)
    await the_guardroom(table)
    await the_troll(table)
    await the_camp(table)


async def heroes_are_made(table):
    assert "/character new Zagor" in await table.player.types("/help fighting fantasy")
    await table.gm.types("/table gm")
    sheet = await table.player.types("/character new Zagor ff", [3, 4, 4, 4])
    assert "Choose four of Animal Kinship" in sheet
    await table.player.is_refused("/character edit lore healing brawl", "exactly four")
    await table.player.types("/character edit lore, healing, brawl and tracking")
    await table.friend.types(
        "/character new Mira skill 8 stamina 14 luck 7 athletics hunting robbery weaponskill"
    )
    assert await scores(table, "Zagor") == ["9/9", "20/20", "10/10", "10"]


async def the_way_down(table):
    gm, zagor, mira = table.gm, table.player, table.friend
    call = await gm.types("/call athletics +1 fail -2 cross the rope bridge")
    assert (await mira.presses(call, "Roll", [3, 4])).headline == "Success"
    assert (await zagor.presses(call, "Roll", [6, 6, 1])).headline == "Fumble"
    assert call.headline == "1 of 2 passed"

    await mira.is_refused("/test stealth", "The Feats are")
    asked = await mira.is_refused("/test robery pick the lock")
    assert (await mira.presses(asked, "Yes, robbery", [1, 1])).headline == "Mighty Success"

    barred = await mira.types("/test lore required")
    await gm.presses(barred, "Allow Luck instead")
    assert (await mira.presses(barred, "Test Luck", [4, 4])).headline == "Unlucky"

    # Nobody asked for this one, and only the GM may take a roll back.
    await zagor.types("/test luck", [6, 5])
    await zagor.is_refused("/undo", "GM")
    await gm.types("/undo")
    assert await scores(table, "Zagor") == ["9/9", "18/20", "10/10", "10"]
    assert await scores(table, "Mira") == ["8/8", "14/14", "6/7", "10"]


async def the_guardroom(table):
    gm, zagor, mira = table.gm, table.player, table.friend
    fight = await gm.types("/fight orc skill 8 stamina 50, goblin skill 5 stamina 4")
    await zagor.presses(fight, "Join")
    await mira.presses(fight, "Join")
    fight = await gm.types("/fight edit orc stamina 5/5")

    # Mira's Weaponskill strikes at both foes, the goblin that is on her first.
    await zagor.presses(fight, "Attack", LOSE)
    await mira.presses(fight, "Attack", WIN + TIE)
    assert "Mira and Orc tie" in fight
    await table.restart()
    await mira.presses(fight, "Test Luck: Mira hit Goblin", [2, 4])
    assert "Goblin slain" in fight

    await zagor.presses(fight, "Attack", WIN)
    await zagor.is_refused((fight, "Attack"), "waiting for Mira")
    await zagor.is_refused("/rest provisions", "middle of a fight")
    await gm.presses(fight, "Fight it out", LOSE + WIN + WIN)
    assert (fight.headline, fight.buttons) == ("Victory", [])
    assert await scores(table, "Zagor") == ["9/9", "16/20", "10/10", "10"]
    assert await scores(table, "Mira") == ["8/8", "14/14", "5/7", "10"]


async def the_troll(table):
    gm, zagor = table.gm, table.player
    await gm.types("/npc Troll skill 11 stamina 12")
    await gm.types("/stamina -14 Mira")
    await gm.types("/undo")
    await gm.types("/stamina -12 Zagor")
    fight = await zagor.types("/fight unarmed vs Troll")
    assert "Skill 9 · Luck 10 · unarmed" in fight

    await zagor.presses(fight, "Fight it out", LOSE + LOSE)
    assert fight.headline == "Zagor is at death's door"
    assert "💡 Test Luck" in fight
    await zagor.presses(fight, "Test Luck", [5, 5])
    await zagor.types("/rest potion of strength")
    await zagor.presses(fight, "Escape")
    assert fight.headline == "Escaped"
    assert await scores(table, "Zagor") == ["9/9", "18/20", "9/10", "10"]


async def the_camp(table):
    await table.gm.types("/stamina -9 all")
    await table.player.types("/test healing on Mira", [4, 5])
    await table.player.types("/rest provisions")
    await table.friend.types("/rest hunt")
    await table.gm.types("/rest")
    assert await scores(table, "Zagor") == ["9/9", "16/20", "9/10", "9"]
    assert await scores(table, "Mira") == ["8/8", "13/14", "5/7", "10"]
