"""Rolls against somebody by name, and the harm that they do."""

import pytest


@pytest.fixture
async def fight(table):
    await table.player.types("/character new Borin dnd str 16 ac 18 hp 22")
    await table.gm.types("/npc Goblin x2 dnd ac 15 hp 7 dex 14")
    await table.gm.types("/npc Shade dnd ac 17 hp 9 hidden")


async def test_an_attack_is_against_the_named_characters_number(table, fight):
    for seat, line, face, outcome in [
        (table.player, "/roll attack str proficient vs Goblin 1", 10, "Hit"),
        (table.player, "/test attack vs goblin 2 +4", 10, "Miss"),
        (table.player, "/test attack +4 vs Goblin 1 ac 14", 10, "Hit"),
        (table.player, "/roll d20+str vs Goblin 1 dex", 11, "Success"),
        (table.player, "/roll attack the Goblin 1 with str", 12, "Hit"),
        (table.player, "/roll attack +4 at Goblin 1's AC", 10, "Miss"),
        (table.gm, "/roll Goblin 1 attack +4 vs Borin", 13, "Miss"),
        (table.gm, "/roll Goblin 1 attack +4 vs Borin", 14, "Hit"),
        (table.gm, "/test Goblin 1 attacks Borin +4", 14, "Hit"),
        (table.gm, "/roll Goblin 1 attacks Borin +4", 13, "Miss"),
    ]:
        assert (await seat.types(line, [face])).headline == outcome, line
    assert (await table.player.types("/odds attack +4 vs Goblin 1")).headline == "50.0% to pass"
    await table.player.is_refused("/roll attack str vs Gob", "Goblin 1 or Goblin 2")
    for line, button, outcome in [
        ("str vs Goblin 1", "Attack", "Hit"),
        ("attack d20+4 vs Goblin 1", "Roll with +4", "Hit"),
    ]:
        asked = await table.player.is_refused(f"/roll {line}")
        assert (await table.player.presses(asked, button, [11])).headline == outcome, line


async def test_an_attack_with_a_stat_adds_proficiency_and_damage_finds_its_target(table, fight):
    for words, bonus in [("str", 5), ("str +1", 6), ("str improvised", 3), ("+4", 4)]:
        assert f"Bonus {bonus}" in await table.player.types(f"/roll attack Goblin 1 {words}", [9])
    for seat, line, whom in [
        (table.gm, "/roll Goblin 1 damage 1d6+2 to Borin", "Borin"),
        (table.player, "/roll damage 1d6+2 Goblin 2", "GM: Goblin 2"),
    ]:
        assert f"{whom} · HP −5" in (await seat.types(line, [3])).buttons


async def test_an_attack_is_called_for(table, fight):
    call = await table.gm.types("/call attack str vs Goblin 1")
    assert "Strength attack vs Goblin 1" in call.title
    assert (await table.player.presses(call, "Roll", [12])).headline == "Hit"


async def test_an_attack_is_tapped(table, fight):
    sheet = await table.player.types("/sheet")
    assert not any("AC" in label for label in sheet.buttons)
    await table.player.picks(sheet, "Add to the check roll…", "Roll as attack")
    await table.player.picks(sheet, "Against…", "Against Goblin 2")
    card = await table.player.presses(sheet, "Str\xa016\xa0(+3)", [12])
    assert (card.headline, "Goblin 2" in card.title) == ("Hit", True)


async def test_a_hidden_opponents_number_stays_hidden(table, fight):
    card = await table.player.types("/roll attack str vs Shade", [15])
    assert (card.headline, "17" in card) == ("Hit", False)
    await table.player.is_refused("/odds attack str vs Shade", "hidden")
    await table.player.is_refused("/test attack str vs Shade rolled 13", "hidden")
    await table.gm.types("/character edit Shade haunting +4")
    assert "Their Haunting" not in (await table.player.is_refused("/test str vs Shade")).buttons
    card = await table.player.types("/test str vs Shade dex", [15, 17])
    assert (card.headline, "17" in card, "Dex" in card) == ("Success", False, False)


async def test_damage_is_taken_by_whoever_may_change_that_sheet(table, fight):
    card = await table.player.types("/roll 1d6+str damage to Goblin 1", [2])
    (button,) = card.buttons
    await table.player.is_refused((card, button), "GM")
    lagging = card.snapshot()
    await table.gm.presses(card, button)
    await table.gm.is_refused((lagging, button))
    assert await table.track("Goblin 1", "HP") == 2
    card = await table.gm.types("/roll damage 2d6 + 1 to Borin", [2, 3])
    await table.player.presses(card, card.buttons[0])
    assert await table.track("Borin", "HP") == 16


async def test_a_hit_leads_to_its_damage(table, fight):
    """A weapon adds its attack's modifier once, and a critical hit rolls the dice twice."""
    await table.player.types("/character edit int 18")
    for attack, face, faces, damage in [
        ("str prof", 10, [5], 8),
        ("str prof", 20, [5, 2], 10),
        ("int prof", 10, [5], 5),
        ("+7", 20, [5, 2], 7),
    ]:
        card = await table.player.types(f"/test attack {attack} vs Goblin 1", [face])
        asked = await table.player.is_refused((card, "Damage"), "Which dice")
        harm = await table.player.presses(asked, "d8", faces)
        assert harm.buttons == [f"GM: Goblin 1 · HP −{damage}"], attack
    await table.friend.is_refused((card, "Damage"), "Borin")
    assert (await table.player.types("/test attack str vs Goblin 1", [2])).buttons == []
    typed = await table.player.types("/roll damage 2d6+d4+3 crit", [1, 2, 3, 4, 1, 2])
    assert typed.headline == "16"


async def test_harm_past_one_counter_comes_off_another(table):
    await table.player.types("/character new Moss cairn armor 1")
    await table.gm.types("/npc Troll cairn armor 2 hidden")
    assert "STR 10 → 8" in await table.player.types("/stamina -5")
    card = await table.gm.types("/roll damage d8 to Moss", [4])
    assert not (await table.player.presses(card, card.buttons[0])).private
    assert [await table.track("Moss", name) for name in ("HP", "STR")] == [0, 5]
    await table.gm.types("/undo")
    assert await table.track("Moss", "STR") == 8
    card = await table.player.types("/roll damage d8 to Troll", [7])
    assert ("5" in card, "7" in card, "2" in card) == (True, False, False)


async def test_no_list_names_one_who_lies_in_wait(table, fight):
    for line in ("/map new 8x8", "/map place Shade H8 hidden"):
        await table.gm.types(line)
    against = str((await table.player.types("/sheet")).options("Against…"))
    for listed in (against, await table.player.types("/character list")):
        assert ("Goblin 1" in listed, "Shade" in listed) == (True, False)


async def test_an_attack_has_a_button_of_its_own(table):
    await table.gm.types("/game use dnd")
    await table.player.types("/character new Mira str 16")
    await table.gm.types("/npc Goblin ac 13 hp 7")
    form = await table.player.presses(await table.player.types("/sheet"), "Attack…")
    # 8, with 3 for Strength and 2 for Proficiency.
    hit = await table.player.submits(form, [8], stat="Str", against="Against Goblin")
    assert (hit.title, hit.buttons) == ("✅ Hit · Mira vs Goblin", ["Damage"])
    assert "Total 13 against 13" in hit.text


async def test_damage_that_is_typed_with_an_attack_is_rolled_by_its_button(table):
    await table.gm.types("/game use dnd")
    await table.player.types("/character new Mira str 16")
    for line, total in (("+6 vs 15, damage 1d8 + 4", 9), ("str vs 15 for 1d8 damage", 8)):
        hit = await table.player.types(f"/test attack {line}", [15])
        assert (await table.player.presses(hit, "Damage", [5])).headline == str(total)


async def test_an_npcs_attack_may_give_its_damage_too(table, fight):
    hit = await table.gm.types("/roll Goblin 1 attacks Borin +4 damage 1d6+2", [19])
    assert (await table.gm.presses(hit, "Damage", [3])).buttons == ["Borin · HP −5"]
    assert hit.buttons == []


async def test_the_gm_is_told_whom_initiative_leaves_out(table):
    await table.gm.types("/game use dnd")
    await table.player.types("/character new Mira")
    await table.gm.types("/npc Bugbear hp 9 hidden")
    board = await table.gm.types("/call initiative", [7])
    told = table.messages(viewer=table.gm)[-1]
    assert (told.private, "Bugbear" in told, "Bugbear" in board) == (True, True, False)
    assert "Bugbear" in await table.gm.presses(told, "Add to the order", [12])


async def test_a_hit_deals_its_damage_once_although_its_dice_were_asked_for(table, fight):
    hit = await table.player.types("/roll attack Goblin 1 +4", [19])
    lagging = hit.snapshot()
    await table.player.presses(await table.player.presses(hit, "Damage"), "d8", [5])
    await table.player.is_refused((lagging, "Damage"), "rolled already")


async def test_a_cairn_weapon_rolls_damage_and_harm_starts_with_hp(table):
    await table.gm.types("/npc Bandit cairn hp 4 armor 1")
    await table.player.types("/character new Wren cairn hp 5, spear d8")
    sheet = await table.player.types("/sheet")
    asked = await table.player.presses(sheet, "Spear\xa0d8")
    assert "Damage 5" in await table.player.presses(asked, "Against Bandit", [6])
    page = await table.player.presses(await table.player.types("/sheet"), "Hurt or heal…")
    await table.player.presses(page, "−3")
    assert [await table.track("Wren", name) for name in ("HP", "STR")] == [2, 10]
    assert "HP 2/5" in await table.gm.types("/gm")
