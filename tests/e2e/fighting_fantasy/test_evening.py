"""A GM and players who are new to the bot play from a blank channel to the night's rest."""

from tests.e2e.fighting_fantasy.fighting import LOSE, TIE, WIN, confirms, figures, luck_on, waiting
from tests.support.screens import gm_screen, make


async def scores(table, name):
    return [str(track) for track in (await table.character(name)).tracks]


async def test_an_evening(table):
    await heroes_are_made(table)
    await the_way_down(table)
    await the_guardroom(table)
    await the_troll(table)
    await the_camp(table)


async def heroes_are_made(table):
    assert "/sheet" in await table.player.types("/help fighting fantasy")
    await table.gm.types("/table gm")
    sheet = await table.player.types("/character new Zagor ff", [3, 4, 4, 4])
    assert "Reads and writes" not in sheet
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
    attack = await mira.presses(fight, "Attack", WIN + TIE)
    assert figures(fight) == {"Zagor": 16, "Mira": 14, "Orc": 5, "Goblin": 2}
    await table.restart()
    await mira.presses(attack, luck_on("Mira hit Goblin"), [2, 4])
    assert "Goblin" not in figures(fight)

    await zagor.presses(fight, "Attack", WIN)
    assert waiting(fight) == ["Mira"]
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
    assert "unarmed" in fight.row("Zagor").text

    await zagor.presses(fight, "Fight it out", LOSE + LOSE)
    assert fight.headline == "Zagor is at death's door"
    await zagor.presses(fight, "Test Luck", [5, 5])
    await zagor.types("/rest potion of strength")
    await confirms(zagor, fight, "Escape")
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


async def test_an_evening_by_tapping(table):
    gm, player, friend = table.gm, table.player, table.friend
    screen = await gm_screen(gm, "Fighting Fantasy")
    feats = ["Lore", "Healing", "Brawl", "Tracking"]
    zagor = await make(player, "Fighting Fantasy", [3, 4, 4, 4], name="Zagor", feats=feats)
    typed = {"skill": "8", "stamina": "14", "luck": "7"}
    feats = ["Athletics", "Hunting", "Robbery", "Weaponskill"]
    mira = await make(friend, "Fighting Fantasy", [], name="Mira", feats=feats, **typed)
    guest, feats = table.seat("Guest"), ["Athletics", "Courtesy", "Camouflage", "Sixth Sense"]
    await make(guest, "Fighting Fantasy", [], name="Kell", feats=feats, **typed)
    assert await scores(table, "Zagor") == ["9/9", "20/20", "10/10", "10"]

    # A call, which Mira has the Feat for and answers with something added.
    form = await gm.presses(screen, "Call for a roll…")
    call = await gm.submits(form, test="Athletics", hard=["+1", "fail -2"], note="the rope bridge")
    await friend.presses(await friend.presses(call, "Roll with…"), "−1: easier", [4, 4])
    await player.presses(call, "Roll", [6, 6, 1])
    await guest.presses(call, "Roll", [3, 4])
    assert call.headline == "2 of 3 passed"
    await player.picks(zagor, "Feat for a test of Skill…", "Robbery")
    await player.picks(zagor, "How hard…", "+2: harder")
    assert (await player.presses(zagor, "Skill 9", [2, 3, 3])).headline == "Failure"
    assert (await friend.presses(mira, "Luck 7", [3, 4])).headline == "Lucky"

    # An NPC, and three foes from the form.
    await gm.submits(await gm.presses(screen, "Add NPCs…"), name="Orc", skill="8", stamina="4")
    form = await gm.presses(screen, "Fight…")
    foes = {"npcs": "Orc", "foe": "Rat", "skill": "4", "stamina": "2"}
    fight = await gm.submits(form, [], extras=["3 of the new foe", "No escape"], **foes)
    rats = {f"Rat {number}": 2 for number in (1, 2, 3)}
    assert figures(fight) == {"Zagor": 18, "Mira": 14, "Kell": 14, "Orc": 4, **rats}
    await player.presses(await player.presses(fight, "Target…"), "Orc")
    attack = await player.presses(fight, "Attack", WIN + LOSE)
    await player.presses(attack, luck_on("Zagor hit Orc"), [1, 2])
    assert (waiting(fight), await table.track("Orc", "Stamina")) == (["Mira", "Kell"], 0)
    await guest.presses(fight, "Attack", WIN)
    await friend.presses(await friend.types("/sheet"), "Attack", WIN + WIN)
    assert fight.headline == "Victory"

    # Zagor goes on alone, and thinks better of it.
    form = await player.presses(zagor, "Fight…")
    fight = await player.submits(form, [], foe="Troll", skill="11", stamina="12")
    await player.presses(fight, "Attack", LOSE)
    await confirms(player, fight, "Escape")
    assert await scores(table, "Zagor") == ["9/9", "12/20", "9/10", "10"]
    bag = await player.presses(zagor, "Bag")
    await player.presses(await player.presses(bag, "Choose…"), "Potion of Fortune")
    await player.presses(bag, "Use", [], beside="Potion of Fortune")
    await player.presses(bag, "Sheet")
    await player.presses(await player.presses(zagor, "Rest…"), "Eat", [])

    # A cure for a friend, and the night's sleep.
    await friend.presses(await friend.presses(mira, "Hurt or heal…"), "−3")
    await friend.presses(await friend.presses(mira, "Hurt or heal…"), "−3")
    await player.presses(await player.presses(zagor, "Cure…"), "Mira", [4, 5])
    await gm.presses(await gm.presses(screen, "Rest the party…"), "Sleep", [])
    assert await scores(table, "Zagor") == ["9/9", "19/20", "11/11", "9"]
    assert await scores(table, "Mira") == ["8/8", "12/14", "6/7", "10"]
    assert await scores(table, "Kell") == ["8/8", "14/14", "7/7", "10"]
