"""Tests, with the worked examples of the game's own page."""

import pytest

TOKENS = ["Re-roll (1)", "D20 (2)", "Succeed (3)"]
with_ponies = pytest.mark.usefixtures("ponies")


async def test_in_a_channel_that_has_never_seen_the_bot(table):
    for face, headline in {8: "Amazing Success", 4: "Success", 3: "Failure", 1: "Bad Luck"}.items():
        card = await table.player.types("/test body d8 dc4", [face])
        assert (card.headline, card.private) == (headline, False)
        assert card.footer == "Body d8 · Difficulty 4"
        assert card.buttons == (TOKENS if face < 4 else [])
    assert (await table.player.types("/test charm d6", [5])).headline == "Rolled 5"


@with_ponies
async def test_the_coconut(table, stamina):
    line = "/test dodge the coconut body dc4 fail -1"
    assert (await table.player.types(line, [4])).headline == "Success"
    assert (await table.player.types(line, [8])).headline == "Amazing Success"
    assert await stamina("Applejack") == [12]
    assert "12 → 11/12" in await table.player.types(line, [3])
    assert (await table.player.types("/test body dc6 legs tied", [5])).headline == "Failure"
    assert "Lose 1 Stamina" in await table.gm.types("/test body d8 dc4 fail -1", [3])


async def test_the_door(table):
    typed = await table.friend.types("/test body d6 bucking d8 dc4", [2, 7])
    await table.player.types("/character new Mac body d6 Special Skill: Bucking (D8)")
    from_sheet = await table.player.types("/test body bucking dc4", [2, 7])
    assert typed.headline == from_sheet.headline == "Success"
    assert typed.footer == from_sheet.footer == "Body d6 + Bucking d8 · Difficulty 4"
    assert (await table.player.types("/test body bucking dc4", [1, 3])).headline == "Failure"


@with_ponies
async def test_the_keyhole(table):
    card = await table.friend.types("/test telekinesis dc3 turn the key", [3])
    assert (card.headline, card.footer) == ("Success", "Telekinesis d6 · Difficulty 3")


@with_ponies
async def test_which_dice_the_words_mean(table):
    for words, dice in {
        "body bucking d10": "Body d8 + Bucking d10",
        "d10 body": "Body d10",
        "body +d4": "Body d8 + d4",
        "body d6 d8": "Body d6 + d8",
        "bucking body": "Bucking d6 + Body d8",
        "body upgrade": "Body d10",
        "charm downgrade": "Charm d4",
        "charm upgrade 2": "Charm d10",
        "charm upgraded twice downgrade": "Charm d8",
        "bucking body upgrade": "Bucking d6 + Body d10",
        "body upgrade bucking": "Body d8 + Bucking d8",
        "weather magic untrained": "Untrained d4",
        "fly untrained": "Untrained Fly d4",
        "body fly over the gap": "Body d8",
    }.items():
        card = await table.player.types(f"/test {words} dc4")
        assert card.footer == f"{dice} · Difficulty 4", words


async def test_the_difficulty_chart(table):
    chart = {"very easy": 2, "sort of hard": 5, "very hard": 7, "indescribly hard": 10}
    chart |= {"You’ve gotta be kidding!": 12, "tn13": 5, "TN 7": 2, "tn 16": 8, "tn=21": 12}
    for words, difficulty in chart.items():
        card = await table.player.types(f"/test mind d20 {words}")
        assert card.footer == f"Mind d20 · Difficulty {difficulty}", words
    await table.player.is_refused("/test mind d20 has anypony ever done this?", "13 to 20")
    await table.player.is_refused("/test mind d20 tn22", "end at 21")


@with_ponies
async def test_a_talent_that_the_pony_lacks(table):
    question = await table.player.is_refused("/test fly dc3", "no talent called Fly")
    card = await table.player.presses(question, "Untrained, with a d4", [3])
    assert card.headline == "Success"
    await table.player.is_refused("/test body telekinesis dc3", "no talent called Telekinesis")
    await table.player.is_refused("/test bucking untrained dc3", "not untrained")


async def test_the_ends_of_the_ladder(table):
    card = await table.player.types("/test body d4 downgrade dc3", [4, 2])
    assert (card.headline, card.buttons) == ("Failure", ["Succeed (3)"])
    assert (await table.player.types("/test body d4 downgrade dc3", [2])).headline == "Failure"
    for dice in ("d20 upgrade", "d12 reroll"):
        card = await table.player.types(f"/test body {dice} dc6", [9])
        await table.friend.is_refused((card, "Free re-roll"), "or the GM")
        await table.player.presses(card, "Free re-roll", [2])
        assert (card.headline, card.buttons) == ("Failure", ["Succeed (3)"])


@with_ponies
async def test_the_oak_door_and_the_exploding_hoof(table):
    offer = await table.player.types("/test body bucking dc10", [])
    assert (offer.headline, "1.3%" in offer) == ("Impossible test", True)
    card = await table.player.presses(offer, "Try the Exploding Hoof", [8, 10, 3])
    assert (card.headline, card.private) == ("Success", False)
    assert "Body d8: 8 → d10: 10 → d12: 3" in card
    assert "1 in 5,760" in await table.friend.types("/test body dc12", [])
    assert "d8: 8 → d10: 9" in await table.friend.types("/test body dc10 hoof", [6, 8, 9])
    assert (await table.friend.types("/test body dc10 hoof", [6, 1])).headline == "Failure"
    assert (await table.friend.types("/test body d10 dc10", [10])).headline == "Success"
    await table.player.is_refused("/test body dc8 hoof", "only for impossible tests")
    question = await table.friend.is_refused("/test body dc7 rolled 6 7", "Exploding Hoof?")
    assert (await table.friend.presses(question, "Yes", [])).headline == "Success"
    await table.gm.types("/table rules hoof always")
    card = await table.player.types("/test body bucking dc4", [2, 6, 8, 1])
    assert card.headline == "Amazing Success"


@with_ponies
async def test_tokens_settle_a_test_again(table, stamina):
    card = await table.player.types("/test body bucking dc6 fail -2", [3, 2])
    assert "Spend Tokens to pass:\nRe-roll 37.5% · D20 75.0%" in card
    await table.player.presses(card, "Re-roll (1)", [1])
    assert (card.headline, await stamina("Applejack")) == ("Failure", [10])
    await table.player.is_refused((card, "Succeed (3)"), "Applejack has 2")
    await table.seat("Stranger").is_refused((card, "D20 (2)"), "no pony")
    await table.restart()
    await table.friend.presses(card, "D20 (2)", [12])
    assert (card.headline, card.buttons, await stamina("Applejack")) == (
        "Amazing Success",
        [],
        [12],
    )
    assert [await table.track(pony, "Tokens") for pony in ("Applejack", "Rarity")] == [2, 1]


@with_ponies
async def test_the_gms_reroll_is_free_and_three_tokens_pass(table):
    card = await table.player.types("/test body dc4", [2])
    await table.gm.presses(card, "Re-roll (1)", [1])
    assert (card.headline, card.buttons) == ("Bad Luck", ["Succeed (3)"])
    await table.player.presses(card, "Succeed (3)", [])
    assert (card.headline, await table.track("Applejack", "Tokens")) == ("Success", 0)
    card = await table.gm.types("/test body dc4 as Diamond Dog", [2])
    await table.player.is_refused((card, "Re-roll (GM)"), "Only the GM")
    assert (await table.gm.presses(card, "Re-roll (GM)", [4])).headline == "Success"


@with_ponies
async def test_mana_and_stunts_outside_a_scuffle(table):
    await table.friend.is_refused("/test mind dc4 mana 3", "no Mana")
    await table.friend.types("/character edit mana 5")
    spell = await table.friend.types("/test mind telekinesis dc4 mana 3", [4, 4])
    assert "5 → 2/5" in spell
    await table.player.is_refused((spell, "Stunt…"), "or the GM")
    form = await table.friend.presses(spell, "Stunt…")
    await table.friend.submits(form, name="fast casting", cost="3")
    assert "4 stunt points for Rarity, 1 left\nFast Casting (3)" in spell
    await table.friend.is_refused("/test mind dc4 mana 3", "Rarity has 2")
    assert "stunt" not in await table.player.types("/test body bucking dc4", [5, 5])
    await table.gm.types("/table rules stunts everywhere")
    assert "5 stunt points" in await table.player.types("/test body bucking dc4", [5, 5])
    assert "stunt" not in await table.player.types("/test body bucking dc4", [3, 3])


@with_ponies
async def test_a_pony_that_has_fainted_cannot_carry_on(table):
    await table.player.types("/stamina -20")
    await table.player.is_refused("/test body dc4", "has fainted")
    await table.player.types("/rest")
    assert (await table.player.types("/test body dc4", [4])).headline == "Success"


async def test_a_hidden_npc_shows_no_die(table):
    await table.gm.types("/npc Shade body d12 lurking d10 hidden")
    card = await table.gm.types("/test body lurking dc9 as Shade", [2, 3])
    assert "rolls 3" in card
    assert not any(text in card for text in ("d12", "d10", "Lurking", "%"))


@with_ponies
async def test_what_is_missing_or_unclear_is_one_press_away(table):
    for words, button, footer in [
        ("body 4", "Difficulty 4", "Body d8 · Difficulty 4"),
        ("body 10 dc4", "A d10", "Body d10 · Difficulty 4"),
        ("dc4 kick the door", "Bucking", "Bucking d6 · Difficulty 4"),
    ]:
        question = await table.player.is_refused(f"/test {words}")
        assert (await table.player.presses(question, button, [4])).footer == footer
    question = await table.gm.is_refused("/call body 5 any")
    assert (await table.gm.presses(question, "Difficulty 5")).headline == "Roll body dc5"
