"""Two ponies and five changelings, as on the game's own page."""

import pytest

with_ponies = pytest.mark.usefixtures("ponies")
FOUR = [f"changeling {number}" for number in range(1, 5)]


@pytest.fixture
async def board(table, ponies, bouts):
    await table.gm.types("/npc changeling x5 body d6 stamina 4")
    board = await table.player.types("/scuffle Applejack Rarity vs changelings", [])
    assert (await bouts())["Rarity",] == ["changeling 2", "changeling 4"]
    assert "Re-pair…" not in (await table.player.presses(board, "More…")).buttons
    await table.player.is_refused("/scuffle pair changeling 2 vs Rarity", "more scufflers")
    await table.gm.submits(await table.gm.presses(board, "Re-pair…"), gang=FOUR, lone="Applejack")
    assert await bouts() == {("Applejack",): FOUR, ("Rarity",): ["changeling 5"]}
    return board


def steps(board):
    return [board.row(name).button for name in ("Applejack", "Rarity")]


async def test_the_five_changelings(table, board, stamina):
    result = await table.player.presses(board, "Roll", [5, 2, 3, 4, 4])
    assert (result.buttons, steps(board)) == (["Share 5 evenly"], ["Share…", "Roll"])
    await table.player.is_refused("/scuffle again", "share out")
    await table.friend.is_refused((result, "Share 5 evenly"), "or the GM")
    await table.player.presses(result, "Share 5 evenly", [])
    assert await stamina(*FOUR) == [2, 3, 3, 3]
    assert (steps(board), "round 1" in board.title) == ([None, "Roll"], True)
    result = await table.friend.presses(board, "Roll", [3, 2])
    assert (steps(board), "round 2" in board.title) == (["Roll", "Roll"], True)
    assert result.pings == [table.player.mention]


async def test_nobody_has_to_wait_for_another_bout(table, board, stamina):
    await table.friend.presses(board, "Roll", [2, 1])
    await table.friend.presses(board, "Roll again", [2, 1])
    assert await stamina("changeling 5") == [0]


async def test_sharing_in_any_way_the_winner_likes(table, board, stamina):
    await table.player.presses(board, "Roll", [3, 1, 1, 1, 1])
    await table.player.is_refused("/scuffle share 1 1 1 1", "add up to 3")
    await table.player.is_refused("/scuffle share 2 1", "a share for each")
    await table.player.types("/scuffle share changeling 2 2, changeling 4 1")
    await table.player.types("/scuffle again", [2, 1, 1, 1, 1])
    form = await table.player.presses(await table.player.types("/scuffle share"), "Open the form")
    await table.player.submits(form, share3="0", share5="1")
    assert await stamina(*FOUR) == [3, 2, 4, 2]
    await table.player.types("/scuffle again", [4, 1, 1, 1, 1])
    await table.player.types("/scuffle share changeling 3")
    assert await stamina(*FOUR) == [3, 2, 0, 2]


async def test_an_exchange_is_told_once_as_it_ended(table, board):
    await table.player.types("/scuffle bucking", [4, 4, 1, 1, 2, 3])
    await table.player.types("/scuffle stunt disarm")
    result = await table.player.types("/scuffle share changeling 1")
    whom = await table.player.picks(result, "Spend 2 stunt points…", "Mighty Blow (2)", dice=[])
    await table.player.presses(whom, "changeling 2", [3])
    recap = (await table.gm.types("/log recap full")).text
    told = ("4 to 3", "Disarm", "Mighty Blow", "takes 4", "takes 3")
    assert [recap.count(part) for part in told] == [1] * len(told), recap


async def test_re_pairing_by_name(table, board, bouts):
    await table.gm.types("/scuffle pair changeling 2 vs Applejack")
    assert (await bouts())["Applejack",] == ["changeling 2"]
    await table.gm.is_refused("/scuffle pair Rarity vs Applejack", "other side")
    await table.gm.is_refused("/scuffle pair Rarity Applejack vs changelings", "one scuffler")


@with_ponies
async def test_the_foe_who_is_named_is_the_one_rolled_against(table, scuffle):
    await table.seat("Third").types("/character new Zephyr body d6")
    await table.gm.types("/npc changeling x5 body d6 stamina 9")
    await table.gm.types("/scuffle Applejack Zephyr Rarity vs changelings", [])
    for name in ("Zephyr", "Rarity"):
        for foe in range(1, 6):
            result = await table.gm.types(f"/scuffle {name} vs changeling {foe}")
            scene = await scuffle()
            rolled = {scene.scufflers[place].name for place in scene.exchanges[-1].scufflers}
            assert {name, f"changeling {foe}"} <= rolled, result
            await table.gm.types("/undo")


async def test_a_press_is_stale_only_if_its_own_bout_has_moved_on(table, board, stamina):
    board = board.snapshot()
    await table.player.types("/scuffle again", [1, 2, 1, 1, 1])
    await table.player.is_refused((board, "Roll", "Applejack"), "moved on", "10/12")
    await table.friend.presses(board, "Roll", [2, 1])
    assert await stamina("Applejack", "changeling 5") == [10, 2]


async def test_a_token_changes_the_roll_that_its_button_names(table, board, stamina, spend):
    await table.friend.presses(board, "Roll", [1, 3])
    result = await table.player.presses(board, "Roll", [5, 2, 3, 5, 6])
    assert await stamina("Applejack", "Rarity") == [6, 11]
    await spend(table.friend, result, "Applejack: Re-roll", [7])
    assert await stamina("Applejack", "Rarity") == [12, 11]


async def test_coming_to_the_rescue(table, board, stamina, bouts, spend):
    await table.player.is_refused((board, "Roll", "Rarity"), "Only the GM")
    await table.friend.is_refused("/scuffle rescue Applejack", "no foe of their own")
    await table.friend.presses(board, "Roll", [6, 2])
    assert (await bouts())["Rarity",] == ["changeling 1"]
    await table.friend.presses(await table.friend.presses(board, "Rescue…"), "changeling 2")
    assert (await bouts())["Rarity",] == ["changeling 2"]
    await table.friend.types("/undo")
    await table.friend.types("/scuffle rescue changeling 3 and changeling 4")
    assert (await bouts())["Applejack",] == FOUR[:2]
    await table.friend.presses(board, "Roll", [2, 3, 1])
    await table.player.presses(board, "Roll", [1, 2, 4])
    assert await stamina("Applejack", "Rarity") == [8, 11]
    await spend(table.gm, await table.gm.is_refused("/scuffle token succeed"), "Rarity")
    await table.friend.types("/scuffle share evenly")
    assert await stamina("Rarity", *FOUR) == [14, 4, 4, 2, 2]


@with_ponies
async def test_ponies_gang_up(table, stamina):
    board = await table.player.types("/scuffle Applejack Rarity vs Diamond Dog", [])
    await table.friend.presses(board, "Roll", [2, 4, 3])
    result = await table.player.presses(board, "Roll for both", [2, 4, 5])
    assert (len(result.buttons), board.row("Diamond Dog").button) == (2, "Share…")
    await table.player.is_refused((board, "Share…"), "Only the GM")
    await table.gm.submits(await table.gm.presses(board, "Share…"))
    assert await stamina("Applejack", "Rarity", "Diamond Dog") == [9, 12, 8]


@with_ponies
async def test_joining(table, bouts):
    await table.gm.types("/npc Wolf body d4")
    await table.player.types("/scuffle vs Diamond Dog", [3, 2])
    await table.friend.presses(table.board(), "Join", [])
    assert await bouts() == {("Applejack", "Rarity"): ["Diamond Dog"]}
    await table.friend.types("/scuffle join telekinesis", [])
    await table.player.is_refused("/scuffle join Wolf", "Only the GM")
    await table.gm.types("/scuffle join Wolf vs Rarity")
    result = await table.friend.types("/scuffle again", [1, 2, 1])
    assert result.footer == "Body d6 + Telekinesis d6 vs Body d4"


@with_ponies
async def test_the_gm_brings_in_foes(table, bouts):
    await table.gm.types("/npc Wolf body d4")
    await table.player.types("/scuffle vs Diamond Dog", [3, 2])
    board = await table.gm.types("/scuffle join Queen d12 stamina 30 vs Applejack", [])
    assert "30/30" in board.row("Queen").text
    await table.gm.presses(await table.gm.presses(board, "Add…"), "Wolf", [])
    assert await bouts() == {("Applejack",): ["Diamond Dog", "Queen", "Wolf"]}


@with_ponies
async def test_one_of_a_group_is_asked_about(table, stamina):
    await table.gm.types("/npc changeling x3 body d6")
    question = await table.player.is_refused("/scuffle vs changeling", "could be")
    assert question.buttons == [*FOUR[:3], "All of them"]
    await table.player.presses(question, "All of them", [1, 2, 3, 4])
    assert await stamina("Applejack") == [8]


@with_ponies
async def test_unshared_damage_is_never_lost(table, stamina):
    await table.gm.types("/scuffle Applejack Rarity vs Diamond Dog", [2, 3, 6])
    await table.player.is_refused("/scuffle vs Rat d4", "Diamond Dog has still to share")
    assert "6 damage is shared evenly" in await table.gm.types("/scuffle end")
    assert await stamina("Applejack", "Rarity") == [9, 11]


@with_ponies
async def test_a_pony_who_has_beaten_her_foe_joins_a_friend_in_the_next_round(table):
    await table.gm.types("/npc Rat body d4 stamina 1")
    board = await table.gm.types("/scuffle Applejack Rarity vs Rat, Diamond Dog", [])
    await table.player.presses(board, "Roll", [3, 1])
    assert steps(board) == [None, "Roll"]
    await table.player.is_refused("/scuffle again", "has rolled in this round")
    assert (await table.friend.presses(board, "Roll", [2, 1])).footer == "Body d6 vs Body d6"
    assert (steps(board), "round 2" in board.title) == (["Roll for both"] * 2, True)
    await table.friend.presses(board, "Roll for both", [2, 3, 1])


@with_ponies
async def test_healing_does_not_reopen_a_lost_scuffle(table):
    await table.player.types("/stamina =1")
    await table.player.types("/scuffle vs Diamond Dog", [1, 5])
    board = table.board()
    await table.player.types("/stamina +4")
    assert (board.headline, "Tokens" in board) == ("Diamond Dog wins the scuffle", False)
    await table.player.is_refused("/scuffle again", "One side is out")
    await table.player.types("/scuffle vs Diamond Dog", [2, 1])
    assert (board.buttons, "round 2" in table.board().title) == ([], True)


async def test_a_player_is_told_why_they_cannot_roll(table, board):
    await table.player.is_refused("/scuffle vs Rarity", "an ally")
    await table.player.types("/stamina =0")
    await table.player.is_refused("/scuffle again", "Applejack has fainted")


async def test_a_gangs_button_says_when_it_rolls_for_a_friend_too(table):
    await table.player.types("/character new Al body d6 mind d12")
    await table.friend.types("/character new Bea body d6 mind d12")
    await table.gm.types("/npc Ogre body d6 stamina 40")
    await table.player.types("/scuffle Al and Bea vs Ogre", [])
    assert table.board().row("Bea").button == "Roll"
    await table.friend.presses(table.board(), "Roll", [3, 2, 1], beside="Bea")
    assert [table.board().row(name).button for name in ("Al", "Bea")] == ["Roll for both"] * 2
    await table.friend.presses(table.board(), "Roll for both", [3, 2, 1])
    assert await table.track("Ogre", "Stamina") == 34
