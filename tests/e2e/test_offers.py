"""Acting on a friend's character waits for that friend's Accept."""

import pytest


@pytest.fixture(autouse=True)
async def ponies(table):
    await table.player.types("/character new Applejack body d8 mind d4")
    await table.friend.types("/character new Rarity body d4 mind d6")
    await table.friend.types("/stamina -5")


async def test_healing_a_friend_waits_for_them_and_counts_once(table):
    offer = await table.player.types("/stamina +2 Rarity")
    assert (offer.pings, await table.track("Rarity", "Stamina")) == ([table.friend.mention], 5)
    await table.player.is_refused((offer, "Accept"), "or the GM")
    await table.restart()
    lagging = offer.snapshot()
    await table.friend.presses(offer, "Accept")
    assert (offer.headline, offer.buttons) == ("Stamina +2", [])
    await table.friend.is_refused((lagging, "Accept"))
    assert await table.track("Rarity", "Stamina") == 7
    await table.friend.types("/undo")
    assert await table.track("Rarity", "Stamina") == 5


async def test_dice_are_rolled_only_on_accepting(table):
    offer = await table.player.types("/stamina +1d6 Rarity", [])
    await table.friend.presses(offer, "Accept", [4])
    assert await table.track("Rarity", "Stamina") == 9


async def test_only_those_concerned_can_decline(table):
    offer = await table.player.types("/stamina -2 Rarity")
    await table.seat("Other").is_refused((offer, "Decline"))
    await table.friend.presses(offer, "Decline")
    assert (offer.buttons, await table.track("Rarity", "Stamina")) == ([], 5)


async def test_every_player_must_accept(table):
    third = table.seat("Third")
    await third.types("/character new Spike body d6 mind d6")
    offer = await table.player.types("/stamina all -1")
    await table.friend.presses(offer, "Accept")
    assert await table.track("Rarity", "Stamina") == 5
    await table.friend.is_refused((offer, "Accept"))
    await third.presses(offer, "Accept")
    ponies = ("Applejack", "Rarity", "Spike")
    assert [await table.track(pony, "Stamina") for pony in ponies] == [11, 4, 11]


async def test_a_friend_is_healed_by_tapping(table):
    page = await table.player.types("/sheet")
    for label in ("Heal a friend…", "Rarity"):
        page = await table.player.presses(page, label)
    offer = await table.player.presses(page, "+3")
    assert ("5 → 8" in offer, "/track" in offer) == (True, False)
    assert (await table.player.presses(page, "Back")).headline == "Applejack"
    await table.friend.presses(offer, "Accept")
    assert await table.track("Rarity", "Stamina") == 8


async def test_hurt_or_heal_leads_to_a_friend(table):
    page = await table.player.types("/sheet")
    for label in ("Hurt or heal…", "Someone else…", "Rarity"):
        page = await table.player.presses(page, label)
    await table.friend.presses(await table.player.presses(page, "+3"), "Accept")
    assert await table.track("Rarity", "Stamina") == 8


async def test_any_other_refusal_for_a_friends_character_offers_to_ask(table):
    refused = await table.player.is_refused("/test body dc4 as Rarity", "or the GM")
    offer = await table.player.presses(refused, "Ask Rarity's player", [])
    rolled = await table.friend.presses(offer, "Accept", [4])
    assert (rolled.headline, "Rarity" in rolled) == ("Success", True)


async def test_what_could_not_be_done_anyway_is_not_offered(table):
    for line in (
        "/character delete Rarity",
        "/character edit Rarity",
        "/character edit Rarity body d7",
        "/test body dc4 as Rarity secret",
        "/stamina =99 Rarity",
        "/stamina +0 Rarity",
    ):
        assert (await table.player.is_refused(line)).buttons == [], line


async def test_what_is_said_in_the_form_goes_with_the_offer(table):
    page = await table.player.presses(await table.player.types("/sheet"), "Hurt or heal…")
    page = await table.player.presses(await table.player.presses(page, "Someone else…"), "Rarity")
    form = await table.player.presses(page, "Another amount…")
    offer = await table.player.submits(form, amount="+2", narration="I bind her hoof")
    assert "I bind her hoof" in offer
    await table.friend.presses(offer, "Accept")
    assert ("I bind her hoof" in offer, await table.track("Rarity", "Stamina")) == (True, 7)


async def test_a_gift_from_a_counter_of_ones_own_comes_out_of_it(table):
    await table.gm.types("/gm")
    await table.gm.types("/track new loot 2 for everyone")
    asked = await table.player.is_refused("/track give 1 loot to Rarity", "tap both")
    await table.player.presses(asked, "Applejack · loot -1")
    await table.friend.presses(await table.player.presses(asked, "Rarity · loot +1"), "Accept")
    ponies = [await table.character(name) for name in ("Applejack", "Rarity")]
    assert [pony.counters[0].value for pony in ponies] == [1, 3]
