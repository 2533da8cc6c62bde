"""A solo gamebook, with gold and potions, and nothing kept on paper."""

import pytest

from tests.e2e.bags.test_bags import held


async def scores(table):
    tracks = (await table.character("Zagor")).tracks
    return {track.name: str(track) for track in tracks}


async def test_a_solo_run_through_restarts(table):
    reader = table.player

    # The first sitting: a hero is rolled, picks a potion, wins a fight and searches the body.
    await reader.types("/character new Zagor ff", [3, 4, 4, 2])
    start = {"Skill": "9/9", "Stamina": "20/20", "Luck": "8/8", "Provisions": "10"}
    assert await scores(table) == start
    bag = await reader.types("/bag")
    await reader.presses(await reader.presses(bag, "Choose…"), "Potion of Fortune")
    await reader.is_refused("/bag choose potion of skill", "no")
    await reader.types("/fight orc skill 6 stamina 4")
    await reader.types("/fight attack", [1, 1, 5, 6])
    await reader.is_refused("/bag eat provisions", "middle of a fight")
    await table.restart()
    await reader.types("/fight attack", [5, 4, 1, 2])
    await reader.types("/fight attack", [5, 4, 1, 2])
    loot = await reader.types("/bag loot 2d6+20 gold, key 111, potion of strength", [2, 3])
    await reader.presses(loot, "Take", beside="25 gold")
    await reader.presses(loot, "Take", beside="key 111")

    # The second: what was left is still there. A ferry, a shop, a trap and a meal.
    await table.restart()
    await reader.presses(loot, "Take")
    await reader.types("/bag -3 gold for the ferry")
    await reader.is_refused("/bag buy blue candle for 23 gold", "only 22 gold")
    await reader.types("/bag buy blue candle for 20 gold")
    await reader.types("/test luck fail -1d6", [6, 5, 5])
    await reader.presses(await reader.types("/bag"), "Use", beside="10 Provisions")
    assert await scores(table) == start | {"Stamina": "17/20", "Luck": "7/8", "Provisions": "9"}

    # The third: both potions are drunk, each once, and the key opens the chest.
    await table.restart()
    bag = await reader.presses(await reader.types("/sheet"), "Bag")
    stale = bag.snapshot()
    await reader.presses(bag, "Use", beside="Potion of Fortune")
    await reader.is_refused((stale, "Use", "Potion of Fortune"), "no Potions of Fortune")
    await reader.types("/rest potion strength")
    await reader.presses(await reader.types("/bag use key"), "Use it up")
    await table.restart()
    assert await scores(table) == start | {"Luck": "9/9", "Provisions": "9"}
    assert await held(table, "Zagor") == {"gold": 2, "blue candle": 1}


async def test_the_released_rest_takes_a_potion_only_if_there_is_one(table):
    await table.player.types("/character new Zagor skill 9 stamina 3/20 luck 10")
    await table.player.types("/rest potion strength")
    assert "potion of your choice" not in await table.player.types("/bag")
    await table.player.types("/stamina -5")
    await table.player.is_refused("/bag use potion of strength", "has no")
    assert "had none" in await table.player.types("/rest potion strength")
    assert await table.track("Zagor", "Stamina") == 20


async def test_a_bonus_in_a_things_name_is_said_to_change_nothing(table):
    await table.player.types("/character new Brand skill 9 stamina 20 luck 9")
    card = await table.player.types("/bag found a brass key and a magic ring +1 skill")
    assert "+1 changes no roll" in card
    assert "+1 changes no roll" in await table.player.types("/bag wear magic ring")
    await table.player.presses(card, "+1 on every roll")
    assert [*map(str, (await table.character("Brand")).conditions)] == ["magic ring (+1)"]
    assert "no longer has its +1" in await table.player.types("/bag drop magic ring")
    assert not (await table.character("Brand")).conditions


@pytest.mark.parametrize(
    ("things", "stance", "bonus"),
    [
        ("magic sword +1 attack strength", "", 1),
        ("enchanted sword, +2 to attack strength", "", 2),
        ('"axe +1", sword (+2 attack strength), helm that adds 1 to attack strength', "", 3),
        ("cursed ring -1 attack strength", "", -1),
        ("sword +2 skill", "", 2),
        ('"axe +1 to damage", "mace +2 vs undead"', "", 0),
        ('"shield -1 to attack strength of the enemy"', "", 0),
        ("sword +2 attack strength", "me ranged vs", 0),
    ],
)
async def test_what_is_carried_adds_to_attack_strength(table, things, stance, bonus):
    await table.player.types("/character new Brand skill 9 stamina 20 luck 9")
    await table.player.types(f"/bag add {things}")
    assert "gold" not in str((await table.character("Brand")).bag)
    await table.player.types(f"/fight {stance} Orc skill 9 stamina 9")
    # Skills are level, so the Orc's dice make up the bonus exactly.
    await table.player.types("/fight attack", [1, 3, 1, 3 + bonus])
    assert await table.track("Brand", "Stamina") == 20
    assert "Orc 9/9" in await table.player.types("/fight")


async def test_a_remedy_that_the_rules_do_not_know_offers_its_effect(table):
    await table.player.types("/character new Brand skill 9 stamina 12/20 luck 9")
    await table.player.types("/bag found a healing potion, restores 4 stamina")
    card = await table.player.types("/bag drink healing potion")
    assert "changes no number by itself" in card
    await table.player.presses(card, "Brand · Stamina +4")
    assert await table.track("Brand", "Stamina") == 16


async def test_what_a_bag_lacks_may_be_elsewhere(table):
    await table.player.types("/character new Brand skill 9 stamina 20 luck 9")
    await table.player.types("/bag add rope to the party")
    await table.player.presses(await table.player.is_refused("/bag use rope"), "Take one")
    assert "rope" in (await table.character("Brand")).bag[-1].name
    await table.player.is_refused("/bag drop 2 luck", "is a counter")


async def test_a_dead_heros_sheet_offers_a_new_one(table):
    await table.player.types("/character new Brand skill 9 stamina 20 luck 9")
    assert "Start again" not in (await table.player.types("/sheet")).buttons
    await table.player.types("/stamina -20")
    buttons = (await table.player.types("/sheet")).buttons
    assert ("Start again" in buttons, "Fight…" in buttons) == (True, False)
    sheet = await table.player.types("/sheet")
    form = await table.player.presses(sheet, "Start again")
    await table.player.submits(form, name="Brand")
    assert (await table.track("Old Brand", "Stamina"), "Dead" in sheet) == (0, False)
