async def test_npcs_in_numbers(table):
    card = await table.gm.types("/npc changeling x2 body d6 stamina 8")
    assert "takes the GM's seat" in card
    await table.gm.types("/npc changeling ×2 body d6")
    names = [each.name for each in (await table.stored()).characters]
    assert names == ["changeling 1", "changeling 2", "changeling 3", "changeling 4"]
    await table.gm.types("/stamina -3 changeling 2")
    assert [await table.track(name, "Stamina") for name in names[:2]] == [8, 5]
    await table.player.is_refused("/npc dog body d6", "Only the GM")
    await table.player.is_refused("/character claim changeling 1", "has not retired")


async def test_a_hidden_npc_keeps_its_numbers(table):
    assert (await table.gm.types("/npc Hidden Blade body d6 stamina 77 hidden")).private
    await table.player.is_refused("/character show Hidden Blade", "hidden")
    assert "77" not in await table.player.types("/character list")
    assert "76" not in await table.gm.types("/stamina -1 Hidden Blade")


async def test_a_character_changes_hands(table):
    await table.player.types("/character new Applejack body d8")
    await table.friend.is_refused("/character retire Applejack", "or the GM")
    await table.player.types("/character retire")
    await table.friend.types("/character claim Applejack")
    assert "Applejack" in await table.friend.types("/test body dc4", [5])
    await table.friend.types(f"/character give Applejack to {table.player.mention}")
    assert (await table.character("Applejack")).owner == table.player.id
