"""A newcomer GM and two players, from `/help` to the night's rest."""


async def test_an_evening(table, stress, tides):
    gm, anryo, kit = table.gm, table.player, table.friend

    # Characters, from the line that help offers.
    line = "/character new Anryo primary venger secondary scav support stallion"
    assert line in await anryo.types("/help relics")
    await anryo.types(line)
    await kit.is_refused("/character new Kit primary scav stallion", "with its Rank")
    await kit.types("/character new Kit primary scav secondary stallion")
    await anryo.types('/character trait "Heavy Fire" +2d6 cost 1 destiny')
    await kit.types("/character trait Nimble +1/1d")

    # A Test for one, after a typo.
    typo = await kit.is_refused("/test scv 5", "scav")
    assert (await kit.presses(typo, "Yes, scav", [5, 6, 3])).headline == "2 of 5"

    # The GM mistypes a Challenge, and takes it back.
    await gm.types("/table gm")
    await gm.types("/challenge scav 9 major")
    await gm.types("/undo")
    await kit.is_refused("/turn lead", "No Challenge is open")
    await gm.types("/challenge scav 5 major Vault 2 rounds stress")
    card = await gm.types("/challenge Minor Venger 6 Bonespikes")

    # Round 1. Kit's 6 becomes a critical 7, which earns Destiny.
    await kit.is_refused((card, "Roll"), "Press Lead")
    await kit.presses(card, "Lead")
    await kit.picks(card, "Use a trait", "Kit: Nimble · +1/1d on the Cohort")
    card = await kit.presses(card, "Roll", [6, 2, 3])
    assert (card.headline, await tides()) == ("2 dice resolved", [1, 0])
    assert "+1 Destiny (critical)" in card
    card = await gm.presses(card, "Roll", [1, 2, 3])
    assert (card.headline, await stress()) == ("1 Stress", [0, 1])

    # Anryo has joined nothing yet, and steps in before the Bonespikes strike.
    assert "Nobody faces it" in card
    await anryo.presses(card, "Lead")
    await anryo.picks(card, "Use a trait", "Anryo: Heavy Fire · 1 Destiny · +2d6 on the Cohort")
    card = await anryo.presses(card, "Roll", [1, 1, 5, 2, 2])
    assert (card.headline, await tides()) == ("Disaster for the Cohort", [0, 2])
    await kit.is_refused((card, "Add a trait (GM)"), "Only the GM")
    await gm.submits(await gm.presses(card, "Add a trait (GM)"), words="Pinned -1d6 1 round")

    # The bot restarts, and the posted card carries on. The GM takes a roll back.
    await table.restart()
    await gm.presses(card, "Roll", [6] * 6)
    assert await stress() == [6, 1]
    await anryo.is_refused("/undo", "GM")
    await gm.types("/undo")
    assert await stress() == [0, 1]
    card = await gm.types("/turn roll", [5, 6, 2, 2, 3, 4])
    assert await stress() == [2, 1]

    # Round 2, a die short. The Vault's time runs out with one die unresolved.
    card = await kit.presses(card, "Roll", [6, 3])
    assert "4 of 5 resolved · 1 round left" in card
    card = await gm.presses(card, "Roll", [1])
    assert await stress() == [2, 4]
    card = await anryo.presses(card, "Roll", [5, 5])
    await gm.presses(await anryo.submits(await anryo.presses(card, "Split"), words=""), "Allow")
    card = await gm.presses(card, "Roll", [2] * 5)
    assert (card.headline, await stress()) == ("Time has run out", [3, 5])
    assert "Pinned" not in card
    assert "#2 Minor Venger 3 Bonespikes\n◆◇◇" in card
    assert "#3 Minor Venger 3 Bonespikes\n◇◇◇" in card

    # Round 3, together. The half that nobody faces strikes at the whole Cohort.
    await kit.types("/turn assist Anryo using scav")
    card = await anryo.presses(card, "Roll", [5, 2, 2, 2, 6])
    assert (card.headline, await tides()) == ("Beaten!", [2, 2])
    assert "Lead" not in card.buttons
    card = await gm.presses(card, "Roll", [5, 5, 2])
    await kit.presses(card, "Share evenly")
    assert await stress() == [4, 6]

    # The rest flee, and the Cohort recovers.
    await kit.is_refused("/rest scene safe", "Event is open")
    assert (await gm.types("/turn close")).buttons == []
    await kit.types("/rest scene safe")
    await kit.types("/rest long")
    assert await stress() == [1, 2]
