"""Initiative, and the turn order that it starts."""

import pytest


async def test_the_turn_goes_round_with_a_ping(table, board, order):
    assert await order() == "1: *Wolf, Clover, Zephyr"
    assert board.buttons == ["Next turn", "Sheet", "Plan…", "Nudge", "More…"]
    sheet = await table.gm.presses(board, "Sheet")
    assert (sheet.headline, sheet.private, "Body d6" in sheet.buttons) == ("Wolf", True, True)
    await table.player.is_refused("/turn next", "Wolf")
    lagging = board.snapshot()
    assert (await table.gm.presses(board, "Next turn")).pings == [table.player.mention]
    await table.gm.is_refused((lagging, "Next turn"), "moved on")
    assert board.row("Clover").button == "Next turn"
    await table.restart()
    assert (await table.player.types("/turn end my turn")).pings == [table.friend.mention]
    await table.player.is_refused("/turn end", "Only the GM")
    assert (await table.friend.types("/turn Next please")).pings == [table.gm.mention]
    assert (await order(), "round 2" in board) == ("2: *Wolf, Clover, Zephyr", True)
    await table.gm.types("/undo")
    assert await order() == "1: Wolf, Clover, *Zephyr"
    await table.gm.types("/turn end")
    assert board.buttons == []
    await table.gm.is_refused("/turn next", "/call initiative")


async def test_turns_as_people_say_them(table, board, order):
    await table.gm.types("/call initative d20", [19, 12, 5])
    assert "round 1" in await table.friend.types("/turn whos up")
    await table.friend.types("/turn plan fly over and distract the wolf")
    await table.player.types("/turn im done")
    await table.wait(3)
    assert "distract the wolf" in (await table.journal())[-1].result
    await table.gm.types("/turn next")
    await table.player.types("/turn end")
    assert await order() == "2: Clover, *Zephyr, Wolf"
    await table.gm.types("/turn end combat")
    assert table.board() is None


async def test_a_gm_by_role_is_pinged(table, party):
    role = table.guild.create_role("Keepers")
    keeper = table.seat("Keeper", roles=[role])
    await table.gm.types(f"/table gm {role.mention}")
    await keeper.types("/turn order Clover, Wolf")
    await table.restart()
    assert (await table.player.types("/turn next")).pings == [keeper.mention]
    assert (await table.player.types("/turn nudge")).pings == [keeper.mention]


async def test_the_gm_rearranges_it_in_words(table, board, order):
    for line, dice, expected in [
        ("move Zephyr first", [], "1: *Zephyr, Wolf, Clover"),
        ("next", [], "1: Zephyr, *Wolf, Clover"),
        ("put clover before zephyr", [], "1: Clover, Zephyr, *Wolf"),
        ("order Wolf, Clover", [], "1: *Wolf, Clover, Zephyr"),
        ("add Rockfall 15", [], "1: *Wolf, Rockfall, Clover, Zephyr"),
        ("add Old Tom", [7], "1: *Wolf, Rockfall, Clover, Old Tom, Zephyr"),
        ("move Old Tom to 2", [], "1: *Wolf, Old Tom, Rockfall, Clover, Zephyr"),
        ("skip Old Tom and Rockfall", [], "1: *Wolf, Old Tom, Rockfall, Clover, Zephyr"),
        ("skip", [], "1: Wolf, Old Tom, Rockfall, *Clover, Zephyr"),
        ("remove Clover, Zephyr from the order", [], "2: *Wolf, Old Tom, Rockfall"),
        ("add Clover d4+1 after Wolf", [1], "2: *Wolf, Clover, Old Tom, Rockfall"),
        ("move Wolf down", [], "2: Clover, *Wolf, Old Tom, Rockfall"),
        ("next", [], "2: Clover, Wolf, *Old Tom, Rockfall"),
    ]:
        seen = await table.gm.types(f"/turn {line}", dice)
        assert (line, await order()) == (line, expected), seen
    for line in ("move Clover", "move Clover after Clover", "skip Zephyr", "add", "nxet", "dance"):
        await table.gm.is_refused(f"/turn {line}")
    await table.player.is_refused("/turn move Clover first", "Only the GM")
    asked = await table.gm.is_refused("/turn add Zephir 30")
    await table.gm.presses(asked, "Zephyr", [])
    assert await order() == "2: Zephyr, Clover, Wolf, *Old Tom, Rockfall"


@pytest.mark.usefixtures("party")
async def test_all_of_it_can_be_tapped(table, order):
    gm = table.gm
    form = await gm.presses(await gm.types("/gm"), "Roll initiative…")
    await gm.submits(form, [3, 3], roll="d6", who=["Wolf", "Zephyr"])
    board = table.board()
    assert await order() == "1: *Zephyr, Wolf", "a player wins a tie"
    await gm.submits(await gm.presses(board, "Add…"), [], who=["Clover"], score="2")
    await gm.submits(await gm.presses(board, "Reorder…"), who="Wolf", where="After Clover")
    more = await gm.presses(board, "More…")
    for _ in range(3):
        await gm.presses(board, "Next turn")
    await gm.presses(await gm.presses(more, "Skip…"), "Zephyr")
    assert await order() == "2: Zephyr, *Clover, Wolf"
    await gm.presses(await gm.presses(board, "Remove…"), "Clover")
    assert await order() == "2: Zephyr, *Wolf"
    await gm.presses(await gm.presses(board, "End the order"), "End the order")
    assert table.board() is None


async def test_a_typed_rule_takes_each_sheets_numbers_and_hides_the_hidden(table, order):
    await table.player.types("/character new dnd Vex dex 16")
    await table.gm.types("/npc dnd Ogre dex 28 hidden")
    await table.gm.types("/roll d20 as Ogre", [1])
    await table.player.is_refused("/call initiative", "Only the GM")
    await table.gm.is_refused("/call initiative d20+dxe", "dxe")
    await table.gm.is_refused("/call initiative 3x d20")
    board = await table.gm.types("/call roll for initiative d20 + Dex", [14, 18])
    assert await order() == "1: *Ogre, Vex"
    assert "17" in board.row("Vex").text
    for seen in (board, await table.player.types("/log"), await table.player.types("/sheet")):
        assert not any(number in seen.markdown.partition("<t:")[0] for number in ("18", "27"))
    await table.player.is_refused("/turn scores", "Only the GM")
    assert "27" in await table.gm.presses(board, "Scores")


async def test_one_who_is_hidden_on_the_map_is_left_out(table, party, order):
    await table.gm.types("/map new 8x8")
    await table.gm.types("/map place Wolf H4 hidden")
    await table.gm.types("/call initiative d20", [12, 5])
    assert await order() == "1: *Clover, Zephyr"


async def test_fallen_npcs_and_the_deleted_are_passed_over(table, board, order):
    await table.gm.types("/turn next")
    await table.gm.types("/stamina Wolf -20")
    await table.friend.presses(
        await table.friend.types("/character delete Zephyr"), "Delete Zephyr"
    )
    await table.player.types("/character edit name Fern")
    await table.player.types("/turn next")
    assert await order() == "2: Wolf, *Fern, Zephyr"
    assert "Zephyr" not in board


async def test_in_a_fight_the_order_counts_the_rounds(table, order):
    await table.player.types("/character new Hero skill 9 stamina 20 luck 9")
    await table.gm.types("/table gm")
    await table.player.types("/fight Orc skill 6 stamina 20")
    fight = table.board()
    await table.gm.submits(await table.gm.presses(fight, "Roll initiative…"), [1, 1, 6, 6])
    assert await order() == "1: *Orc, Hero"
    await table.gm.types("/track Hero dizzy 3 rounds")
    await table.gm.presses(fight, "Next turn")
    for _ in range(2):
        await table.player.types("/fight attack", [1, 2, 3, 3])
    await table.player.types("/turn next")
    assert [held.rounds for held in (await table.character("Hero")).conditions] == [2]
    await table.gm.types("/fight end")
    assert table.board() is None, "the order ends with its fight"


async def test_relics_keeps_its_words_beside_an_order(table, order):
    await table.player.types("/character new Silver scav 3")
    await table.gm.types("/challenge common scav 6")
    await table.gm.types("/turn order Silver, the storm")
    assert not (await table.player.types("/turn lead")).private
    await table.player.types("/turn next")
    await table.gm.types("/turn order add Rain")
    await table.gm.types("/turn end")
    assert await order() == "1: Silver, *the storm, Rain"
    await table.gm.types("/turn end")
    assert table.board() is None
    assert {"lead", "next"} <= {
        *await table.gm.suggestions("/turn le"),
        *await table.gm.suggestions("/turn ne"),
    }


async def test_only_the_gm_cuts_a_round_short(table, board, order):
    await table.gm.types("/turn next")
    await table.player.is_refused("/turn next round", "Only the GM")
    await table.gm.types("/turn next round")
    assert await order() == "2: *Wolf, Clover, Zephyr"
    await table.gm.types("/turn next")
    await table.gm.types("/turn next")
    await table.friend.types("/turn new round")
    assert await order() == "3: *Wolf, Clover, Zephyr"
