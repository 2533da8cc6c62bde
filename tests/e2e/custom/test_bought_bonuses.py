"""What a counter buys for a roll, before it or after."""


async def test_an_aspect_is_invoked_after_the_roll(table, meet):
    await meet("fate")
    card, label = await table.player.types("/test fight vs 4", [1, 2, 2, 2]), "Invoke +2"
    for outcome, points in (("Fail", 2), ("Succeed", 1), ("Succeed with style", 0)):
        card = await table.player.presses(card, f"{label} · Fate Points −1", [])
        ash = await table.character("Ash")
        assert (card.headline, ash.track("Fate Points").value) == (outcome, points)
    assert card.buttons == []


async def test_pushing_the_limit_costs_edge_and_explodes(table, meet):
    await meet("shadowrun")
    for left, words in enumerate(("agility spend edge limit 1", "agility push the limit")):
        card = await table.player.types(f"/test {words}", [6, 5, 2, 2, 5])
        assert ("Hits 3" in card, card.buttons) == (True, [])
        assert await table.track("Ash", "Edge") == 1 - left


async def test_a_blood_surge_adds_two_dice_and_leads_to_a_rouse_check(table, meet):
    await meet("vampire")
    card = await table.player.types("/roll strength + stealth blood surge dc2", [6, 2, 2, 7])
    assert card.headline == "Success"
    await table.player.presses(card, "Rouse", [5])
    assert await table.track("Ash", "Hunger") == 1


async def test_no_more_is_offered_than_the_roll_takes(table, meet):
    await meet("fate")
    await table.player.types("/track fate points =9")
    assert (await table.player.types("/test fight invoke 4", [2] * 4)).buttons
    await table.player.types("/track fate points =9")
    assert not (await table.player.types("/test fight invoke 5", [2] * 4)).buttons
