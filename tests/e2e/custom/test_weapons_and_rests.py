"""What a D&D sheet adds to the game's file: its weapons, and counters of its own."""

import pytest


@pytest.fixture(autouse=True)
async def party(table):
    await table.gm.types("/game use dnd")
    await table.player.types("/character new Mira dex 16 ac 14 hp 5/17 rapier +5 1d8+3 bow +5")
    await table.gm.types("/npc Goblin ac 15 hp 20 scimitar +4 to hit, 1d6+2 damage")


async def test_a_weapon_attacks_and_its_hit_rolls_its_dice(table):
    assert (await table.player.types("/test rapier vs Goblin", [9])).headline == "Miss"
    hit = await table.player.types("/test rapier vs Goblin", [10])
    assert (await table.player.presses(hit, "Damage", [3])).headline == "6"
    hit = await table.gm.types("/test scimitar vs Mira as Goblin", [20])
    assert (await table.gm.presses(hit, "Damage", [1, 4])).headline == "7"


async def test_damage_takes_a_weapons_dice_and_never_its_bonus_to_hit(table):
    assert (await table.player.types("/test damage rapier", [3])).headline == "6"
    assert (await table.player.types("/test damage 2d8 rapier", [3, 4])).headline == "7"
    assert (await table.player.types("/test damage rapier + d6", [3, 4])).headline == "10"
    assert (await table.player.types("/test stealth to hide the rapier", [9])).headline == "12"


async def test_a_weapon_keeps_its_dice_through_the_form_and_a_restart(table):
    await table.player.types("/character edit rapier 6")
    await table.player.submits(await table.player.types("/character edit"))
    await table.restart()
    assert (await table.character("Mira")).damage == {"Rapier": "1d8+3"}
    await table.player.types("/character edit drop rapier")
    assert (await table.character("Mira")).damage == {}


async def test_the_question_of_which_dice_says_what_is_added(table):
    for stat, added in [("bow", "Nothing is added"), ("dex", "Dex is added")]:
        hit = await table.player.types(f"/test attack {stat} vs Goblin", [15])
        await table.player.is_refused((hit, "Damage"), added)


async def test_a_rest_offers_to_refill_what_the_game_does_not_know(table):
    await table.player.types("/character edit spell slots 1/4, ki 2/2")
    rested = await table.player.types("/rest long")
    assert (rested.buttons, await table.track("Mira", "Spell Slots")) == (["Refill"], 1)
    await table.player.presses(rested, "Refill")
    assert await table.track("Mira", "Spell Slots") == 4


async def test_the_turn_order_opens_a_sheet_that_is_ones_own_to_play(table):
    await table.gm.types("/npc Ogre hp 30 ac 11")
    board = await table.gm.types("/turn order Goblin, Ogre, Mira")
    assert (await table.player.presses(board, "Sheet")).title == "Mira"
    sheet = await table.gm.presses(board, "Sheet")
    assert sheet.title == "Goblin"
    await table.gm.presses(sheet, "Next turn")
    assert sheet.title == "Ogre"


async def test_a_weapons_button_asks_for_its_foe(table):
    sheet = await table.player.types("/sheet")
    (rapier,) = (label for label in sheet.buttons if label.startswith("Rapier"))
    question = await table.player.is_refused((sheet, rapier), "Against whom?")
    assert (await table.player.presses(question, "Against Goblin", [10])).headline == "Hit"


async def test_a_name_after_a_weapon_is_no_mere_note(table):
    assert (await table.gm.types("/roll goblin scimitar mira advantage", [3, 10])).headline == "Hit"
    question = await table.gm.is_refused("/roll goblin scimitar advantage mira", "aimed at mira")
    assert (await table.gm.presses(question, "Yes", [3, 10])).headline == "Hit"


async def test_a_hit_that_the_gm_judges_can_go_on_to_its_damage(table):
    rolled = await table.player.types("/test rapier", [10])
    assert (await table.player.presses(rolled, "Damage", [3])).headline == "6"


async def test_a_hidden_monsters_dice_are_its_own(table):
    await table.gm.types("/npc Imp x2 hidden hp 5 sting +5 1d4+3")
    hit = await table.gm.types("/roll imp 2 sting vs mira", [9])
    assert "Total 14" in await table.gm.presses(hit, "Peek")
    damage = await table.gm.presses(hit, "Damage", [2])
    assert (damage.headline, "d4" in damage.footer) == ("5", False)
    await table.player.is_refused((damage, "Peek"), "Only the GM")
    peek = await table.gm.presses(damage, "Peek")
    assert (peek.private, "1d4+3" in peek.footer) == (True, True)
    assert (await table.gm.presses(damage, "Mira · HP −5")).headline == "HP −5"
