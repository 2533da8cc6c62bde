"""What somebody who has read nothing must be able to tell from the cards."""

import pytest

pytestmark = pytest.mark.usefixtures("ponies")


async def test_a_shared_bout_is_one_roll(table, stamina):
    board = await table.player.types("/scuffle Applejack Rarity vs Diamond Dog", [])
    assert "one roll with Applejack" in board.row("Rarity").text
    await table.player.is_refused("/scuffle again rolled 4", "Rarity must press Roll")
    for faces, whose in {"4 4": "Rarity", "4 4 1 7": "Diamond Dog", "9": "Applejack"}.items():
        refused = await table.friend.is_refused(f"/scuffle telekinesis rolled {faces}")
        assert f"That die is {whose}'s" in refused
        assert "Applejack (Body d8), Rarity (Body d6 + Telekinesis d6) then Diamond Dog" in refused
    result = await table.friend.presses(board, "Roll", [1, 6, 2])
    assert (result.headline, await stamina("Diamond Dog")) == ("Applejack and Rarity win", [6])


@pytest.mark.parametrize("mode", ["together", "any"])
async def test_no_token_is_spent_once_the_group_has_passed(table, mode):
    call = await table.gm.types(f"/call body dc5 {mode}")
    failed = await table.player.presses(call, "Roll", [2])
    await table.friend.presses(call, "Roll", [6])
    for label in failed.buttons:
        await table.player.is_refused((failed, label), "already passed")
    assert len(failed.buttons) == 3
    call = await table.gm.types(f"/call body dc5 {mode}")
    await table.friend.presses(call, "Roll", [6])
    assert (await table.player.presses(call, "Roll", [2])).buttons == []


async def test_a_token_still_saves_what_ones_own_failure_cost(table, stamina, spend):
    call = await table.gm.types("/call body dc5 together fail -2")
    await table.friend.presses(call, "Roll", [6])
    await spend(table.player, await table.player.presses(call, "Roll", [2]), "Succeed")
    assert await stamina("Applejack") == [12]


async def test_stunts_can_be_found_and_are_not_wasted(table, scuffle):
    await table.gm.types("/npc Wolf body d6 stamina 4")
    board = await table.gm.types("/scuffle Applejack Rarity vs Diamond Dog Wolf", [])
    assert "doubles" in board.footer

    async def says(seat, words):
        form = await seat.presses(await seat.presses(board, "Roll with…"), "Something else…")
        return await seat.submits(form, [], own=words)

    assert "with doubles" in await says(table.player, "stunt")
    result = await table.friend.types("/scuffle telekinesis", [4, 4, 1])
    assert "Knock Prone (2)" not in result.options("Spend 4 stunt points…")
    await table.friend.is_refused("/scuffle stunt knock prone", "still up")
    assert "Spend 4 stunt points…" in (await says(table.friend, "stunt")).buttons
    assert "Stay Aware" in await says(table.friend, "stunt stay aware")
    await table.player.presses(board, "Roll", [2, 1])
    assert "wastes 3 stunt points" in board.row("Rarity").text


async def test_a_token_gives_a_pony_back_the_foe_that_it_fought(table, bouts, spend):
    zip_ = table.seat("Third")
    await zip_.types("/character new Zip body d6")
    await table.gm.types("/npc Wolf x3 body d6 stamina 6")
    await table.friend.types("/stamina =2")
    board = await table.gm.types("/scuffle Applejack Zip Rarity vs wolves", [])
    lost = await table.friend.presses(board, "Roll", [1, 3])
    await zip_.presses(board, "Roll", [6, 1])
    await spend(table.friend, lost, "Rarity: Succeed")
    assert await bouts() == {("Applejack", "Zip"): ["Wolf 1"], ("Rarity",): ["Wolf 3"]}
    assert ("vs Wolf 3 ✓" in board, "vs Wolf 1 ✓" in board) == (True, False)
    assert "waits for you" not in await zip_.types("/sheet")


async def test_only_those_who_have_yet_to_roll_are_waited_for(table):
    await table.gm.types("/npc Wolf x2 body d6 stamina 9")
    board = await table.gm.types("/scuffle Applejack Rarity vs wolves", [])
    await table.player.presses(board, "Roll", [3, 2])
    assert "waits for you" not in await table.player.types("/sheet")
    assert "waits for you" in await table.friend.types("/sheet")
    screen = await table.gm.types("/gm")
    assert (table.player.shown in screen, table.friend.shown in screen) == (False, True)
    result = await table.friend.presses(board, "Roll", [3, 2])
    assert "waits for you" in await table.player.types("/sheet")
    assert result.pings == [table.player.mention]
    assert "round" not in result.result.followups[-1].content


async def test_numbers_stay_apart_from_numbered_names(table):
    await table.gm.types("/npc Wolf x4 body d6 stamina 6")
    await table.gm.types("/stamina =2 Wolf 2")
    await table.gm.types("/character edit Diamond Dog stamina 6")
    await table.gm.types("/stamina full Diamond Dog")
    result = await table.player.types("/scuffle vs wolves Diamond Dog", [1, 1, 2, 1, 2, 3])
    assert "Wolf 1–4 and Diamond Dog roll 1, 2, 1, 2, 3" in result
    assert "Wolf 1, 3, 4 and Diamond Dog: each 6/6" in table.board()


async def test_no_word_of_a_sheet_is_offered_as_a_note(table):
    for line in ("/character edit stamina lots", "/character new Zip body d6 stamina lots"):
        assert (await table.player.is_refused(line, "needs a number")).buttons == []


async def test_the_gms_undo_names_what_it_takes_back(table):
    screen = await table.gm.types("/gm")
    form = await table.player.types("/character level-up")
    await table.player.submits(form, trait="body", extra="Singing")
    page = await table.gm.presses(screen, "Undo…")
    assert page.row("Applejack reaches level 2").button == "Undo this"
    await table.friend.types("/stamina -1")
    assert "Singing" in await table.gm.presses(page, "Undo this")
    assert (await table.character("Applejack")).sheet.level == 1
    assert await table.track("Rarity", "Stamina") == 13
    await table.friend.types("/stamina -1")
    for stamina in (13, 14):
        page = await table.gm.presses(screen, "Undo…")
        await table.gm.picks(page, "Or an earlier one…", page.options("Or an earlier one…")[0])
        assert await table.track("Rarity", "Stamina") == stamina


async def test_fainted_npcs_are_cleared_by_tapping(table):
    await table.gm.types("/npc Wolf x2 body d6")
    await table.friend.types("/stamina =0")
    assert "Clear…" not in (await table.gm.types("/gm")).buttons
    await table.gm.types("/stamina =0 wolves")
    screen = await table.gm.types("/gm")
    await table.gm.presses(await table.gm.presses(screen, "Clear…"), "Delete 2 NPCs")
    assert ("Wolf" in screen, "Clear…" in screen.buttons) == (False, False)
    left = [one.name for one in (await table.stored()).characters]
    assert left == ["Diamond Dog", "Applejack", "Rarity"]


async def test_resting_brings_nobody_back_into_a_scuffle(table, stamina):
    await table.gm.types("/stamina =1 everypony")
    await table.gm.types("/npc Wolf body d6")
    board = await table.gm.types("/scuffle Applejack Rarity vs Diamond Dog Wolf", [])
    await table.friend.presses(board, "Roll", [1, 3])
    await table.friend.is_refused("/rest", "once the scuffle ends")
    await table.player.presses(board, "Roll", [1, 3, 2])
    assert "End" in board.buttons
    await table.friend.types("/rest")
    assert (board.buttons, await stamina("Rarity")) == ([], [1])


async def test_a_named_difficulty_is_called_by_its_number(table):
    call = await table.gm.types("/call everyone make a hard body check")
    assert call.headline == "Roll Body, Difficulty 6"


async def test_a_sentence_in_a_scuffle_offers_the_next_roll(table):
    await table.gm.types("/scuffle Timber Wolf d6 stamina 20 vs Applejack")
    asked = await table.player.is_refused("/scuffle I kick the wolf")
    result = await table.player.presses(asked, "Body against Timber Wolf", [2, 5])
    assert (result.headline, "I kick the wolf" in result) == ("Applejack wins", True)
    asked = await table.player.is_refused("/scuffle I kick the wolf with my bucking")
    result = await table.player.presses(asked, "Bucking against Timber Wolf", [2, 1, 5])
    assert (result.headline, "Bucking d6" in result) == ("Applejack wins", True)


async def test_a_sentence_in_a_scuffle_is_rolled_against_the_foe_that_it_names(table):
    await table.gm.types("/npc Cave Troll body d10 stamina 20")
    await table.gm.types("/scuffle Applejack vs Diamond Dog and Cave Troll")
    asked = await table.player.is_refused("/scuffle I kick the troll")
    assert asked.buttons == ["Body against Cave Troll"]


async def test_a_players_character_goes_by_its_first_name(table, stamina):
    await table.player.types("/character new Maple Hoof body d8 stamina 12")
    await table.friend.types("/character new Star Glimmer body d6 stamina 12")
    await table.gm.types("/stamina Maple and Star each lose 2 from the falling rocks")
    offer = await table.player.types("/stamina +1 I bandage Star")
    await table.friend.presses(offer, "Accept")
    await table.player.types("/stamina -1 cursed by Star")
    assert await stamina("Maple Hoof", "Star Glimmer") == [9, 11]
    result = await table.gm.types("/scuffle Maple and Star vs Diamond Dog", [5, 4, 2])
    assert result.headline == "Maple Hoof and Star Glimmer win"


async def test_part_of_a_name_is_offered_on_the_map(table):
    await table.gm.types("/map new 8x8")
    asked = await table.gm.is_refused("/map put the dog at B3")
    assert "Diamond Dog" in await table.gm.presses(asked, "Diamond Dog")


async def test_a_scuffle_is_named_for_the_foes_whoever_began_it(table):
    await table.gm.types("/scuffle Diamond Dog vs Applejack")
    assert "The scuffle with Diamond Dog" in await table.player.types("/sheet")


async def test_any_one_word_of_a_friends_name_will_do(table):
    await table.friend.types("/character new Big Turnip body d8")
    await table.player.types("/bag add 3 keys")
    for line in ("give Turnip a key", "give a key to Turnip", "give 1 key to turnip"):
        assert "to Big Turnip" in await table.player.types(f"/bag {line}")
    await table.gm.types("/scuffle Diamond Dog attacks Turnip")
    assert table.board().row("Big Turnip").button == "Roll"


@pytest.mark.parametrize(("answer", "after"), [("Only me", [7, 6]), ("Everyone", [7, 7])])
async def test_we_is_asked_about(table, stamina, answer, after):
    await table.gm.types("/stamina both ponies =6")
    asked = await table.player.is_refused("/rest we eat a hot meal", "Who is we")
    reply = await table.player.presses(asked, answer)
    if answer == "Everyone":
        await table.friend.presses(await table.player.presses(reply, reply.buttons[0]), "Accept")
    assert await stamina("Applejack", "Rarity") == after


async def test_the_party_gets_ponybalm_though_one_has_had_some(table):
    await table.player.types("/character new Clover body d8 mind d4 charm d6")
    await table.friend.types("/character new Zephyr body d8 mind d4 charm d6")
    await table.gm.types("/stamina all -4")
    await table.friend.types("/rest ponybalm")
    assert "none for Zephyr" in await table.gm.types("/rest everypony ponybalm")
    assert [await table.track(one, "Stamina") for one in ("Clover", "Zephyr")] == [9, 9]


async def test_the_gms_form_leaves_the_roll_to_the_players(table):
    await table.player.types("/character new Misty body d4 mind d6")
    await table.gm.types("/npc Wolf body d6")
    form = await table.gm.presses(await table.gm.types("/gm"), "Scuffle…")
    board = await table.gm.submits(form, [], ours=["Misty"], theirs=["Wolf"])
    assert (await table.player.presses(board, "Roll", [3, 2])).headline == "Misty wins"


async def test_the_gm_adds_a_foes_talent_without_rolling_for_the_player(table):
    await table.player.types("/character new Clover body d8")
    await table.gm.types("/npc Rat body d4 bite d6")
    board = await table.gm.types("/scuffle Rat vs Clover")
    assert "An NPC's talent counts once the GM adds it" in board.footer
    form = await table.gm.presses(board, "Roll with…")
    waiting = await table.gm.submits(form, [], who="Rat", own="bite")
    assert "Rat will roll Body d4 + Bite d6" in waiting
    await table.player.presses(table.board(), "Roll", [1, 6, 2])
    assert await table.track("Clover", "Stamina") == 14 - 6
