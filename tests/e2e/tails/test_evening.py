"""A newcomer GM and two players, from `/help` to their second level."""


async def test_an_evening(table, stamina):
    gm, applejack, rarity = table.gm, table.player, table.friend

    # Ponies: one from the line that help offers, and one by the starting rules.
    line = "/character new Applejack body d8 mind d4 charm d6 bucking d6"
    assert line in await applejack.types("/help tails")
    await applejack.types(line)
    await rarity.presses(await rarity.is_refused("/character new Rarity unicorn"), "Brainy")
    assert await stamina("Applejack", "Rarity") == [12, 10]

    # A coconut falls, and a friend's Token takes back the bruise.
    call = await gm.types("/call body dc4 fail -1 dodge the coconut")
    hit = await applejack.presses(call, "Roll", [3])
    await rarity.presses(call, "Roll", [4])
    assert (call.headline, await stamina("Applejack")) == ("1 of 2 passed", [11])
    await rarity.presses(hit, "Re-roll (1)", [8])
    assert (call.headline, await stamina("Applejack")) == ("2 of 2 passed", [12])

    # The oak door holds, so Rarity turns the key, after a typo.
    door = await applejack.types("/test body bucking dc10 oak door", [])
    assert (await applejack.presses(door, "Try the Exploding Hoof", [8, 4])).headline == "Failure"
    typo = await rarity.is_refused("/test telekinsis dc3", "Telekinesis")
    assert (await rarity.presses(typo, typo.buttons[0], [3])).headline == "Success"

    # The dog behind it. Doubles buy a Mighty Blow: 4 and 2, less 1 for armour.
    await gm.types("/npc Diamond Dog body d6 stamina 10 armour 1")
    card = await applejack.types("/scuffle bucking vs Diamond Dog", [4, 4, 3])
    await applejack.picks(card, "Spend stunt points", "Mighty Blow (2)", dice=[2])
    assert await stamina("Diamond Dog") == [5]

    # The GM thinks better of a ruling, and the bot restarts.
    await applejack.presses(card, "Again", [3, 2, 3])
    await gm.presses(card, "Both hit")
    assert await stamina("Applejack", "Diamond Dog") == [9, 3]
    assert (await applejack.is_refused("/undo", "Only the GM")).buttons == []
    await gm.types("/undo")
    await table.restart()
    await applejack.presses(card, "Again", [8, 2, 3])
    assert card.headline == "Applejack wins the scuffle"
    assert await stamina("Applejack", "Diamond Dog") == [12, 0]

    # Changelings. Rarity faints, and Applejack finishes them alone.
    await gm.types("/npc changeling x3 body d6 stamina 3")
    card = await gm.types("/scuffle Applejack Rarity vs changelings")
    await rarity.presses(card, "Roll: Rarity", [1, 6])
    await rarity.presses(card, "Roll: Rarity", [2, 5])
    await rarity.is_refused("/test mind dc4", "has fainted")
    for dice in ([6, 1, 2, 3], [3, 1, 2, 2]):
        await applejack.presses(card, "Again", dice)
        await applejack.presses(card, "Share evenly")
    assert (card.headline, card.buttons) == ("Applejack wins the scuffle", [])
    assert await stamina("Rarity", "changeling 1", "changeling 2", "changeling 3") == [0] * 4

    # A night at the inn, and a new level.
    await gm.types("/rest bed everypony")
    assert await stamina("Applejack", "Rarity") == [12, 2]
    sheet = await rarity.submits(await rarity.types("/character level-up"), trait=["mind"])
    assert all(text in sheet for text in ("Mind d8", "Telekinesis d8", "12/12", "Tokens 5"))
    assert "Applejack wins the scuffle" in await gm.types("/log recap")
