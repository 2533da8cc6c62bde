"""One against one, with the worked example of the game's own page."""

import pytest

with_ponies = pytest.mark.usefixtures("ponies")
DOG = "/scuffle bucking vs Diamond Dog"


@with_ponies
async def test_the_wording_of_an_exchange_and_its_board(table):
    await table.gm.types("/character edit Diamond Dog light armor")
    await table.player.types("/character edit armour 1")
    result = await table.player.types(DOG, [3, 2, 5])
    assert result.text == (
        "❌ Diamond Dog wins · 5 to 3\n"
        "Applejack 3 2\n"
        "Diamond Dog 5\n"
        "Applejack takes 4 damage · armour stopped 1 more\n"
        "Body d8 + Bucking d6 vs Body d6"
    )
    # Beating a 5 takes 6 to 8 on the d8, or 6 to 20 on the d20.
    assert result.buttons == [
        "Applejack: Re-roll 37.5% · 1 Token",
        "Applejack: D20 75% · 2 Tokens",
        "Applejack: Succeed · 3 Tokens",
    ]
    board = table.board()
    assert board.title == "⚔️ Scuffle · round 2"
    assert board.rows == [
        ("Applejack 8/12 ▰▰▰▰▰▰▰▰▱▱▱▱\nvs Diamond Dog, using Bucking", "Roll"),
        ("Diamond Dog 12/12 ▰▰▰▰▰▰▰▰▰▰▰▰", None),
    ]
    assert board.buttons == ["Roll", "Roll with…", "Join", "More…"]


@with_ponies
async def test_the_diamond_dog(table, stamina):
    result = await table.player.types(DOG, [3, 6, 4])
    assert (result.footer, result.buttons) == ("Body d8 + Bucking d6 vs Body d6", [])
    assert await stamina("Applejack", "Diamond Dog") == [12, 6]
    await table.gm.types("/character edit Diamond Dog light armor")
    await table.restart()
    board = table.board()
    await table.player.presses(board, "Roll", [3, 6, 4])
    assert await stamina("Diamond Dog") == [1]
    await table.friend.is_refused((board, "Roll"), "Only the GM")
    await table.gm.presses(board, "Roll", [2, 1, 1])
    assert (board.headline, board.buttons) == ("Applejack wins the scuffle", [])
    assert await stamina("Diamond Dog") == [0]
    await table.player.is_refused(DOG, "has fainted")


async def test_with_no_sheets(table, spend):
    await table.player.types("/scuffle d8 d6 vs d6 armour 1 stamina 10", [3, 6, 4])
    board = table.board()
    assert "5/10" in board
    result = await table.player.presses(board, "Roll", [1, 2, 4])
    assert "lost 4" in board.row("Player").text
    await spend(table.player, result, "Player: Re-roll", [8])
    assert (board.headline, "lost 0" in board) == ("Player wins the scuffle", True)
    await table.player.types("/scuffle d8 vs Timberwolf d6 x2 rolled 5 1 2", [])
    board = table.board()
    await table.friend.submits(await table.friend.presses(board, "Join"), own="d10 stamina 9")
    assert "9/9" in board.row("Friend").text


@with_ponies
async def test_typing_it_again_carries_on(table, stamina):
    await table.player.types(DOG, [3, 2, 1])
    await table.gm.types("/scuffle as Diamond Dog vs Applejack rolled 5 2 1", [])
    await table.player.types("/scuffle again rolled 4 1 2", [])
    await table.player.types("/scuffle hoof vs Diamond Dog", [8, 3, 1])
    assert await stamina("Applejack", "Diamond Dog") == [7, 0]
    await table.player.is_refused("/scuffle again", "No scuffle")


@with_ponies
async def test_the_gms_attack_waits_for_the_ponys_player(table, stamina):
    board = await table.gm.types("/scuffle Diamond Dog vs Applejack", [])
    assert (board.pings, board.row("Applejack").button) == ([table.player.mention], "Roll")
    adds = await table.player.presses(board, "Roll with…", [])
    await table.player.presses(adds, "Bucking d6", [2, 1, 5])
    assert await stamina("Applejack", "Diamond Dog") == [12, 7]


@with_ponies
async def test_what_a_player_may_not_say(table):
    for words, saying in {
        "vs Diamond Dog d4": "Only the GM",
        "vs Diamond Dog armour 0": "Only the GM",
        "vs Rarity untrained": "or the GM",
        "Rarity vs Diamond Dog": "or the GM",
        "vs Diamond Dog stamina 1": "has a sheet",
        "vs d6 x23 x22": "Keep one",
        "surender": "Did you mean surrender?",
        "dismunt": "Did you mean dismount?",
        "d8 Diamond Dog": "two sides",
    }.items():
        await table.player.is_refused(f"/scuffle {words}", saying)


@with_ponies
async def test_the_gms_three_choices_on_a_draw(table, stamina):
    draw = await table.player.types(DOG, [4, 1, 4])
    board = table.board()
    assert (draw.headline, await stamina("Applejack", "Diamond Dog")) == ("A draw", [12, 12])
    assert (len(draw.buttons), "drew" in board.row("Applejack").text) == (3, True)
    assert "Both hit" not in draw.buttons
    await table.player.is_refused("/scuffle both hit", "Only the GM")
    await table.player.presses(board, "Roll", [6, 1, 6])
    await table.gm.presses(board, "Both hit", [])
    assert await stamina("Applejack", "Diamond Dog") == [6, 6]
    await table.player.presses(board, "Roll", [2, 1, 2])
    await table.gm.presses(board, "Stop", [])
    assert (board.headline, board.buttons) == ("The scuffle is over", [])

    await table.player.types(DOG, [6, 1, 6])
    board = table.board()
    await table.gm.presses(board, "Both hit", [])
    assert board.headline == "Double knockout"
    assert await stamina("Applejack", "Diamond Dog") == [0, 0]
    await table.player.presses(board, "End")
    assert board.buttons == []


@with_ponies
async def test_tokens_that_do_not_fit_on_a_result_are_one_press_away(table, stamina, spend):
    await table.gm.types("/scuffle Applejack Rarity vs Diamond Dog", [4, 1, 4])
    draw = table.messages()[-2]
    offers = await table.friend.is_refused((draw, "Tokens…"))
    await spend(table.friend, offers, "Applejack: D20", [9])
    assert await stamina("Diamond Dog") == [3]
    assert await table.track("Rarity", "Tokens") == 1


@with_ponies
async def test_a_token_takes_back_a_knockout(table, stamina, spend):
    await table.player.types("/stamina =2")
    result, board = await table.player.types(DOG, [3, 2, 5]), table.board()
    assert board.headline == "Diamond Dog wins the scuffle"
    await spend(table.friend, result, "Applejack: Succeed")
    assert await stamina("Applejack", "Diamond Dog") == [2, 6]
    assert (result.buttons, board.row("Applejack").button) == ([], "Roll")


@with_ponies
async def test_a_token_is_refused_once_the_story_has_moved_on(table, stamina, spend):
    result = await table.player.types(DOG, [3, 2, 5])
    await table.player.types("/stamina +2")
    assert "moved on" in await spend(table.player, result, "Applejack: Succeed")
    assert (await stamina("Applejack"), await table.track("Applejack", "Tokens")) == ([9], 3)


@with_ponies
async def test_undoing_a_token_names_the_token(table, stamina, spend):
    result = await table.player.types(DOG, [3, 2, 5])
    await spend(table.player, result, "Applejack: Re-roll", [4])
    undone = await table.gm.types("/undo")
    assert ("Re-roll for Applejack" in undone, "damage" in undone) == (True, False)
    assert (await stamina("Applejack"), await table.track("Applejack", "Tokens")) == ([7], 3)


@with_ponies
async def test_surrender_asks_first(table):
    await table.player.types(DOG, [3, 2, 5])
    board = table.board()
    assert "Surrender" not in (await table.friend.presses(board, "More…")).buttons
    await table.player.is_refused("/scuffle surrender Diamond Dog", "Only the GM")
    await table.player.is_refused("/scuffle end", "Only the GM")
    await table.player.presses(await table.player.is_refused((board, "Surrender")), "Surrender")
    assert (board.headline, board.buttons) == ("Diamond Dog wins the scuffle", [])
    await table.player.types(DOG, [3, 2, 1])
    board = table.board()
    await table.gm.presses(await table.gm.is_refused((board, "Surrender")), "Surrender")
    assert board.headline == "Applejack wins the scuffle"


@with_ponies
async def test_an_opposing_player_presses_for_every_exchange(table, stamina):
    board = await table.player.types("/scuffle vs Rarity", [])
    assert board.pings == [table.friend.mention]
    await table.friend.presses(board, "Roll", [5, 2])
    await table.player.presses(board, "Roll", [])
    assert (board.row("Applejack").button, board.row("Rarity").button) == (None, "Roll")
    assert await stamina("Rarity") == [9]
    await table.gm.presses(board, "Roll", [3, 2])
    assert await stamina("Rarity") == [6]


@with_ponies
async def test_stunts(table, stamina, scuffle):
    await table.gm.types("/character edit Diamond Dog armour 3 stamina 30")
    result, menu = await table.player.types(DOG, [6, 6, 2]), "Spend 6 stunt points…"
    assert await stamina("Diamond Dog") == [27]
    assert all(option["description"] for option in result.controls[menu]["options"])
    await table.friend.is_refused("/scuffle stunt disarm", "or the GM")
    await table.player.picks(result, menu, "Mighty Blow (2)", dice=[4])
    assert await stamina("Diamond Dog") == [23]
    assert "Mighty Blow (2)" not in result.options("Spend 4 stunt points…")
    await table.player.is_refused("/scuffle stunt mighty blow", "once a round")
    await table.player.types("/scuffle stunt pierce armor", [])
    assert await stamina("Diamond Dog") == [21]
    await table.player.is_refused("/scuffle stunt skirmish 3", "you have 2")
    await table.player.is_refused("/scuffle stunt knock pron", "Did you mean")
    assert "2 yards (1 square)" in await table.player.types("/scuffle stunt skirmish", [])
    assert "Wink, for 1 point" in await table.player.types('/scuffle stunt "wink" 1', [])
    await table.player.is_refused("/scuffle stunt skirmish", "Nobody has stunt points")
    await table.player.types("/scuffle again", [2, 2, 1])
    stunts = await table.player.presses(table.board(), "Stunt…")
    await table.player.picks(stunts, "Spend 2 stunt points…", "Knock Prone (2)", dice=[])
    assert "prone" in table.board()
    assert "stunt" not in await table.player.types("/scuffle again", [2, 2, 5])


@with_ponies
async def test_damage_outside_a_scuffle(table, stamina):
    await table.player.types("/character edit armour 2")
    for line, left in {"/stamina -4 hit": 10, "/stamina -1 hit": 9}.items():
        await table.player.types(line)
        assert await stamina("Applejack") == [left]
    await table.gm.types("/stamina -1d6 penetrating Applejack", [4])
    assert await stamina("Applejack") == [5]


@with_ponies
async def test_a_hidden_foe_keeps_its_numbers(table, stamina):
    await table.gm.types("/npc Shade body d12 lurking d4 stamina 77 armour 2 hidden")
    result = await table.player.types("/scuffle vs Shade", [7, 3])
    assert await stamina("Shade") == [72]
    for card in (result, table.board()):
        assert not any(text in card for text in ("d12", "72", "77", "armour", "5"))
    assert "Odds" not in (await table.player.presses(table.board(), "More…")).buttons
    for line in (
        "/odds scuffle vs Shade",
        "/scuffle again rolled 1 14",
        "/challenge body vs Shade rolled 1 14",
        "/challenge bucking vs Shade",
        "/scuffle vs Shade fly",
    ):
        await table.player.is_refused(line, "Only the GM")
    assert "Lurking" not in await table.player.types("/scuffle vs Shade lurkin", [7, 3])
    await table.gm.types("/scuffle rolled 2 1 again", [])
    assert await stamina("Shade") == [66]


@with_ponies
async def test_a_scuffler_who_leaves_the_table(table):
    await table.player.types(DOG, [3, 3, 1])
    board = table.board()
    question = await table.gm.types("/character delete Diamond Dog")
    await table.gm.presses(question, "Delete Diamond Dog")
    assert board.headline == "Applejack wins the scuffle"
    await table.gm.presses(board, "End")
    assert board.buttons == []


@with_ponies
async def test_changing_dice_and_rolling_is_one_request(table, stamina):
    await table.gm.types("/scuffle Diamond Dog vs Applejack rolled 1 2", [])
    result = await table.player.types("/scuffle buck", [1, 1, 2])
    assert result.footer == "Body d6 vs Body d8 + Bucking d6"
    await table.player.presses(table.board(), "Roll", [1, 2, 1])
    result = await table.player.types("/scuffle again upgrade rolled 3 1", [])
    assert result.footer == "Body d6 vs Body d10 · entered by hand"
    assert await stamina("Applejack", "Diamond Dog") == [12, 3]
    await table.player.is_refused("/scuffle again Diamond Dog d4", "Only the GM")
    await table.player.is_refused("/odds scuffle again bucking", "Name both sides")


@with_ponies
async def test_a_foe_with_no_sheet_is_known_by_name_while_it_fights(table):
    await table.player.types("/scuffle vs Wolf d6 stamina 9", [3, 2])
    await table.friend.types("/scuffle telekinesis vs Wolf", [1, 2, 4, 1])
    assert "2/9" in table.board().row("Wolf").text


@with_ponies
async def test_a_token_that_changes_nothing_leaves_the_rest_standing(table, stamina, spend):
    await table.gm.types("/scuffle Diamond Dog +d6 vs Applejack rolled 4 4 1", [])
    await table.gm.types("/scuffle stunt mighty blow", [6])
    result = await table.gm.types("/scuffle stunt knock prone")
    await spend(table.player, result, "Applejack: Re-roll", [2])
    assert ("prone" in table.board(), await stamina("Applejack")) == (True, [2])


@with_ponies
async def test_a_stunt_keeps_the_healing_that_came_before_it(table, stamina):
    await table.gm.types("/scuffle Diamond Dog +d6 vs Applejack rolled 4 4 1", [])
    await table.gm.types("/stamina full Applejack")
    await table.gm.types("/scuffle stunt mighty blow", [6])
    assert await stamina("Applejack") == [6]


@with_ponies
async def test_words_that_change_a_stance_keep_the_dice(table, stamina):
    await table.gm.types("/character edit Diamond Dog armour 3 stamina 30")
    await table.player.types(DOG, [5, 1, 1])
    await table.player.types("/scuffle penetrating", [5, 1, 1])
    assert await stamina("Diamond Dog") == [23]
    result = await table.player.types("/scuffle mounted", [1, 2, 2])
    assert result.footer == "Body d10 + Bucking d6 vs Body d6"
    odds = await table.gm.types(
        "/odds scuffle d8 d6 stamina 2 penetrating vs d6 stamina 2 armour 9"
    )
    assert odds.headline.startswith("78.2%")


@with_ponies
async def test_foes_with_no_sheet_keep_their_own_dice(table, bouts):
    board = await table.gm.types(
        "/scuffle party vs Diamond Dog, rat d4 stamina 3 and bat d10 stamina 5"
    )
    assert await bouts() == {("Applejack",): ["Diamond Dog", "Bat"], ("Rarity",): ["Rat"]}
    result = await table.player.presses(board, "Roll", [2, 1, 9])
    assert result.footer == "Body d8 vs Body d6 and Body d10"
    assert await table.track("Applejack", "Stamina") == 3


@with_ponies
async def test_against_npcs_a_player_may_enter_only_their_own_dice(table, stamina):
    await table.gm.types("/character edit Diamond Dog hidden")
    await table.player.is_refused(f"{DOG} rolled 3 6 4", "Only the GM")
    await table.player.types(f"{DOG} rolled 3 6", [4])
    assert await stamina("Applejack", "Diamond Dog") == [12, 6]


@with_ponies
async def test_the_gms_move_for_an_ally_waits_for_the_player_in_its_bout(table):
    await table.gm.types("/npc Guard body d8")
    await table.gm.types("/scuffle Applejack and Guard vs Diamond Dog for the bridge", [2, 3, 1])
    await table.gm.types("/scuffle Guard attacks Diamond Dog", [])
    result = await table.player.types("/scuffle bucking vs Diamond Dog, furious", [4, 2, 3, 1])
    assert "“furious”" in result.text
    assert table.board().title.endswith("the bridge")


@with_ponies
async def test_a_pony_who_has_rolled_takes_no_part_in_a_friends_redrawn_roll(table):
    await table.gm.types("/scuffle party vs Diamond Dog, rat d4 stamina 1")
    await table.player.types("/scuffle again", [3, 3])
    await table.friend.types("/scuffle again", [4, 1])
    again = await table.player.types("/scuffle again", [7, 2])
    assert again.footer == "Body d8 vs Body d6"


@with_ponies
async def test_part_of_an_attackers_name_sets_no_pony_on_another(table):
    await table.gm.types("/npc Shadow Manticore body d10 stamina 12")
    question = await table.gm.is_refused("/scuffle manticore attacks Rarity and Applejack")
    board = await table.gm.presses(question, "Shadow Manticore", [])
    assert all("vs Shadow Manticore" in board.row(name).text for name in ("Rarity", "Applejack"))


@with_ponies
async def test_the_board_names_no_talent_that_is_used_up(table):
    await table.player.types("/character edit stout heart d6")
    await table.player.types("/scuffle stout heart vs Diamond Dog", [3, 2, 3])
    assert "Stout Heart" not in table.board().row("Applejack").text


@with_ponies
async def test_a_foe_who_gets_away_has_not_surrendered(table):
    await table.player.types(DOG, [3, 2, 5])
    board = table.board()
    await table.player.is_refused("/scuffle surrender got away", "Only the GM")
    asked = await table.gm.is_refused("/scuffle Diamond Dog runs away", "the GM's to rule on")
    await table.gm.presses(asked, "Diamond Dog gets away")
    log = await table.gm.types("/log")
    assert "Diamond Dog gets away" in log
    assert "surrender" not in log.text + board.text
