"""A GM and three players who type nothing but names, numbers, `/sheet` and `/gm`."""

import pytest

from tests.support.screens import edit, gm_screen, make

GAME = "Prismatic Wasteland"


@pytest.fixture
async def party(table):
    table.third = table.seat("Third")
    table.ash = await make(table.player, GAME, name="Ash", first="Might 14", second="Grace 9")
    table.birch = await make(table.friend, GAME, name="Birch", first="might 8", second="grace 13")
    table.cedar = await make(table.third, GAME, name="Cedar", first="Wits 11", more="Might 10")
    table.screen = await gm_screen(table.gm, GAME)
    return table


async def fills(seat, screen, label, dice=(), **answers):
    return await seat.submits(await seat.presses(screen, label), dice, **answers)


async def test_an_evening(party):
    await rolls_from_a_sheet(party)
    await a_call(party)
    await contests(party)
    await the_party_rests(party)


async def rolls_from_a_sheet(party):
    ash, sheet = party.player, party.ash
    assert (await ash.presses(sheet, "Grace", [9])).headline == "Failure"
    assert await party.track("Ash", "Grace Marks") == 1
    await ash.picks(sheet, "Advantage or not", "Advantage")
    await ash.picks(sheet, "Spend", "Spend 3")
    assert (await ash.presses(sheet, "Might", [17, 11])).headline == "Stumble"
    assert (await ash.presses(sheet, "Might", [10])).headline == "Success"
    assert await party.track("Ash", "Might") == 11


async def a_call(party):
    answers = {"attribute": "Might", "mode": "Working together", "time": "10 minutes"}
    call = await fills(party.gm, party.screen, "Call for a roll…", note="lift the gate", **answers)
    assert sorted(call.pings) == sorted([party.player.mention, party.third.mention])
    await party.third.presses(call, "Roll", [10])
    await party.player.presses(await party.player.presses(call, "Roll with…"), "Spend 2", [8])
    assert call.headline == "Success for everyone"
    assert await party.track("Ash", "Might") == 9

    call = await fills(
        party.gm, party.screen, "Call for a roll…", attribute="Grace", mode="Only Birch"
    )
    await party.friend.presses(call, "Roll", [1])
    assert call.headline == "1 of 1 passed"


async def contests(party):
    gm, screen = party.gm, party.screen
    await fills(gm, screen, "Add NPCs…", name="Brigand", first="Might 12", copies="1, hidden")
    answers = {"attribute": "Might", "advantage": ["Advantage", "Spend 1"], "stranger": "Troll 16"}
    result = await fills(party.player, party.ash, "Contest…", [15, 7, 3], **answers)
    assert result.headline == "Ash wins"

    answers = {"first": "Brigand", "attribute": "Might", "rivals": ["Birch", "Cedar"]}
    contest = await fills(gm, screen, "Contest…", note="the last loaf", **answers)
    assert "the last loaf" in contest.title
    await party.friend.presses(await party.friend.types("/sheet"), "Roll", [])
    await fills(party.third, contest, "Roll with…", [4, 8, 9], attribute="Wits", spend="Spend 1")
    assert contest.headline == "Cedar wins"
    assert await party.track("Birch", "Might Marks") == 1

    answers = {"attribute": "Wits", "rivals": "Birch"}
    contest = await fills(party.third, party.cedar, "Contest…", **answers)
    await party.friend.presses(await party.friend.presses(contest, "Pick…"), "Grace 13/13", [5, 5])
    assert contest.headline == "Draw"


async def the_party_rests(party):
    await party.player.presses(party.ash, "Rest", [])
    assert (await party.track("Ash", "Might"), await party.track("Cedar", "Wits")) == (14, 10)
    await party.gm.presses(party.screen, "Rest the party", [])
    assert await party.track("Cedar", "Wits") == 11
    form = await party.friend.presses(party.birch, "Edit")
    await edit(party.friend, form, attributes="Might 9, Grace 13, Lore 6", load="Encumbered")
    birch = await party.character("Birch")
    assert (birch.vocabulary(), birch.encumbered) == (["Might", "Grace", "Lore"], True)
    assert await party.track("Birch", "Might Marks") == 1


async def test_a_form_filled_in_backwards_is_told_the_order(table):
    form = await table.player.presses(await table.player.types("/sheet"), GAME)
    refused = await table.player.submits(form, name="Ash", first="Might", second="12 Grace")
    assert "The name comes first, as in Grace 12" in refused


async def test_cards_explain_spending_and_marks_and_say_who_rested(table):
    sheet = await make(table.player, GAME, name="Ash", first="Grace 9")
    assert (await table.player.presses(sheet, "Rest", [])).private
    await table.player.picks(sheet, "Spend", "Spend 3")
    failed = await table.player.presses(sheet, "Grace", [12])
    assert failed.text.count("12") == 1
    assert all(text in failed for text in ("With 6 left", "earns a Mark"))
    assert "Ash" in (await table.player.presses(sheet, "Rest", [])).title


async def test_on_d12s_the_sheet_and_the_call_ask_for_the_dc(party):
    await party.gm.types("/table rules mechanic d12")
    sheet = await party.player.types("/sheet")
    await party.player.picks(sheet, "DC", "Arduous, DC 5")
    assert (await party.player.presses(sheet, "Grace", [4, 11])).headline == "Stumble"
    answers = {"attribute": "Grace", "dc": "Challenging, DC 3", "mode": "Only Ash"}
    call = await fills(party.gm, party.screen, "Call for a roll…", **answers)
    assert (await party.player.presses(call, "Roll", [4, 11])).headline == "Success"


async def test_the_gm_can_call_and_start_a_contest_with_no_sheets(table):
    screen = await gm_screen(table.gm, GAME)
    call = await fills(table.gm, screen, "Call for a roll…", attribute="Might")
    assert (await fills(table.player, call, "Roll", [12], own="9/14")).headline == "Stumble"
    answers = {"first": "14", "stranger": "Troll 12"}
    assert (await fills(table.gm, screen, "Contest…", [3, 4], **answers)).headline == "Troll wins"


async def test_the_largest_sheet_and_contest_fit_their_cards(table):
    names = [f"Skill{letter}" for letter in "abcdefghijkl"]
    more = ", ".join(f"{name} 9" for name in names[1:])
    sheet = await make(table.player, GAME, name="Ash", first="Skilla 9", more=more)
    assert (await table.player.presses(sheet, names[-1], [8])).headline == "Success"
    await table.gm.types("/npc Guard x11 prismatic might 9 wits 8")
    contest = await table.player.types("/challenge skilla vs guards", [])
    assert contest.buttons.count("Pick…") == 11


async def test_the_gms_contest_waits_for_the_player_who_starts_it(party):
    answers = {"first": "Ash", "attribute": "Might", "stranger": "Ogre 12"}
    contest = await fills(party.gm, party.screen, "Contest…", **answers)
    assert (contest.pings, contest.row("Ash").button) == ([party.player.mention], "Roll")
    await fills(party.player, contest, "Roll with…", [12, 15], spend="Spend 3")
    assert (contest.headline, await party.track("Ash", "Might")) == ("Ash wins", 11)
    assert "at a cost" in contest
    typed = await party.gm.types("/challenge might as Ash vs Ogre 12", [3, 15])
    assert typed.headline == "Ash wins"


async def test_the_gm_is_pinged_to_pick_an_npcs_attribute(party):
    await party.gm.types("/npc Ogre prismatic might 15 grace 4")
    contest = await fills(party.third, party.cedar, "Contest…", attribute="Wits", rivals="Ogre")
    assert contest.pings == [party.gm.mention]
    await party.gm.presses(await party.gm.presses(contest, "Pick…"), "Grace 4/4", [5, 9])
    assert contest.headline == "Cedar wins"


async def test_a_call_says_what_those_left_out_lack(party):
    call = await fills(party.gm, party.screen, "Call for a roll…", attribute="Wits")
    assert all(text in call.row("Ash").text for text in ("Birch", "no Wits"))


async def test_the_making_form_has_the_tables_attributes_and_drops_those_left_blank(party):
    seat = party.seat("Fourth")
    form = await seat.types("/sheet")
    shown = [form.fields[name]["value"].strip() for name in ("first", "second", "more")]
    assert shown == ["Might:", "Grace:", "Wits:"]
    assert (await seat.submits(form, name="Dale")).refused
    await seat.submits(
        await seat.types("/sheet"), name="Dale", second="Grace:7", more="Wits: , Lore: 5"
    )
    dale = await party.character("Dale")
    assert {name: one.maximum for name, one in dale.attributes.items()} == {"Grace": 7, "Lore": 5}
    await fills(party.gm, party.screen, "Add NPCs…", name="Rat", first="Might: 3", copies="2")
    assert (await party.character("Rat 2")).vocabulary() == ["Might"]


async def test_any_dice_can_be_rolled_from_either_screen(party):
    for seat, screen in ((party.player, party.ash), (party.gm, party.screen)):
        rolled = await fills(seat, screen, "Roll any dice…", [4, 5], roll="2d6+3")
        assert ("12" in rolled.title, rolled.private) == (True, False)


async def test_no_button_answers_a_call_without_what_the_sheet_adds(party):
    await party.gm.types("/call Might")
    sheet = await party.player.types("/sheet")
    assert "Roll" in sheet.buttons
    await party.player.picks(sheet, "Advantage or not", "Advantage")
    assert "Roll" not in sheet.buttons
    assert (await party.player.presses(sheet, "Might", [17, 11])).headline == "Success"
    assert "waits for you" not in await party.player.types("/sheet")


async def test_going_back_to_a_game_brings_its_party_back(party):
    await party.player.types("/character new Applejack body d8 mind d4")
    await party.gm.types("/game use tails")
    await party.gm.types("/game use prismatic")
    screen = await party.gm.types("/gm")
    assert "Ash" in screen
    assert "Applejack" not in screen


async def test_either_side_of_the_gms_contest_answers_by_typing(table):
    await table.player.types("/character new Cass prismatic might 14 wits 11")
    await table.friend.types("/character new Dov prismatic might 8 grace 15")
    await table.gm.types("/table gm")
    await table.gm.types("/challenge Cass might against Dov might")
    asked = await table.player.is_refused("/test might adv", "Is that for the contest")
    await table.player.presses(asked, "Yes", [])
    asked = await table.friend.is_refused("/test grace", "Is that for the contest")
    assert (await table.friend.presses(asked, "Yes", [19, 4, 13])).headline == "Dov wins"


@pytest.mark.parametrize("attribute", ["charm", "body", "luck", "scav"])
async def test_an_attribute_that_is_another_games_word_is_still_its_sheets(table, attribute):
    await table.player.types("/character new Zed prismatic wits 11")
    await table.friend.types(f"/character new Mox prismatic {attribute} 12")
    await table.gm.types("/table gm")
    card = await table.gm.types(f"/challenge Zed wits vs Mox {attribute}", [])
    assert f"Mox {attribute.title()} 12/12" in card
