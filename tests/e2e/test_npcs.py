async def test_npcs_in_numbers(table):
    card = await table.gm.types("/npc changeling x2 body d6 stamina 8")
    assert "takes the GM's seat" in card
    await table.gm.types("/npc changeling ×2 body d6")
    names = [each.name for each in (await table.stored()).characters]
    assert names == ["changeling 1", "changeling 2", "changeling 3", "changeling 4"]
    await table.gm.types("/stamina -3 changeling 2")
    assert [await table.track(name, "Stamina") for name in names[:2]] == [8, 5]
    await table.player.is_refused("/npc dog body d6", "Only the GM")
    await table.player.is_refused("/character claim changeling 1", "not waiting for a player")


async def test_a_hidden_npc_keeps_its_numbers(table):
    assert (await table.gm.types("/npc Hidden Blade body d6 stamina 77 hidden")).private
    await table.player.is_refused("/character show Hidden Blade", "no character called")
    await table.gm.types("/test body as Hidden Blade")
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
    await table.player.types(f"/character give {table.friend.mention} apple")
    assert (await table.character("Applejack")).owner == table.friend.id


async def names(table):
    return [each.name for each in (await table.stored()).characters]


async def test_a_number_before_a_plural_counts_them(table):
    await table.gm.types("/npc 2 Timber Wolves body d6")
    assert await names(table) == ["Timber Wolf 1", "Timber Wolf 2"]


async def test_a_first_word_that_may_not_be_the_name_is_asked_about(table):
    await table.gm.types("/npc x2 goblin body d6")
    asked = await table.gm.is_refused("/npc Hidden spy body d6", "part of the name?")
    assert (await table.gm.presses(asked, "The NPC is hidden")).private
    asked = await table.gm.is_refused("/npc Hidden Blade body d6")
    assert not (await table.gm.presses(asked, "The name is “Hidden Blade”")).private
    await table.gm.presses(await table.gm.is_refused("/npc 2 guard body d6"), "guard x2")
    assert await names(table) == [
        "goblin 1",
        "goblin 2",
        "spy",
        "Hidden Blade",
        "guard 1",
        "guard 2",
    ]


async def test_numbered_npcs_answer_to_their_plural(table):
    await table.gm.types("/npc wolf x2 body d6 stamina 8")
    await table.gm.types("/npc dog body d6 stamina 8")
    await table.gm.types("/stamina -2 wolves")
    assert [await table.track(name, "Stamina") for name in await names(table)] == [6, 6, 8]
    await table.player.is_refused("/character delete wolves", "Only the GM")
    await table.gm.presses(await table.gm.is_refused("/character delete wolves"), "Delete wolves")
    assert await names(table) == ["dog"]


async def test_only_the_gm_is_told_a_hidden_npcs_stamina(table):
    await table.gm.types("/npc Shade skill 7 stamina 77 hidden")
    await table.gm.types("/test skill as Shade")
    hit = await table.gm.types("/stamina -4 Shade")
    (aside,) = hit.followups
    assert (hit.private, "73" in hit, aside.private, "77 → 73/77" in aside) == (0, 0, 1, 1)
    for line in ("/stamina Shade", "/stamina =50 Shade"):
        seen = await table.gm.types(line)
        assert (seen.private, "/77" in seen) == (True, True)
    await table.gm.types("/stamina -50 Shade")
    assert "Shade · numbers hidden · Dead" in await table.player.types("/table status")


async def test_an_npc_is_hidden_and_revealed_later(table):
    await table.gm.types("/npc Diamond Dog body d6 stamina 77")
    await table.player.types("/character new Applejack body d8")
    await table.player.is_refused("/character edit hidden", "Only an NPC")
    assert (await table.gm.types("/character edit diamond hidden")).private
    await table.player.is_refused("/character show Diamond Dog", "hidden")
    await table.player.is_refused("/character edit Diamond Dog visible", "Only the GM")
    await table.gm.types("/character edit Diamond Dog visible")
    assert "77/77" in await table.player.types("/character show Diamond Dog")


async def test_more_of_an_npc_who_is_already_here(table):
    await table.gm.types("/npc Wolf body d10 stamina 20 hidden")
    await table.gm.types("/stamina -6 Wolf")
    await table.gm.types("/npc wolf x2")
    page = await table.gm.presses(await table.gm.types("/sheet Wolf 2"), "Character…")
    await table.gm.presses(page, "Add another")
    assert await names(table) == ["Wolf", "Wolf 1", "Wolf 2", "Wolf 3"]
    for name in ("Wolf 1", "Wolf 3"):
        wolf = await table.character(name)
        assert (wolf.hidden, wolf.die_of("Body"), wolf.track("Stamina").value) == (True, 10, 20)


async def test_the_list_of_npcs_adds_none_and_keeps_hidden_numbers(table):
    await table.gm.types("/npc dog body d6 stamina 8")
    await table.gm.types("/npc Shade body d6 stamina 77 hidden")
    listed = await table.gm.types("/npc list")
    assert ("8/8" in listed.row("dog").text, "Shade" in listed, "77" in listed) == (1, 1, 0)
    assert await names(table) == ["dog", "Shade"]


async def test_giving_without_a_mention_offers_the_members(table):
    await table.player.types("/character new Applejack body d8")
    asked = await table.player.is_refused("/character give Applejack")
    given = await table.player.picks(asked, "Give Applejack to…", table.friend)
    assert given.pings == [table.friend.mention]
    assert (await table.character("Applejack")).owner == table.friend.id
