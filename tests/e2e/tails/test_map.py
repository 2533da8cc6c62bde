"""Scuffles on a battle map, where a square is two yards."""

import pytest

from tests.support.files import exported, imports
from tests.support.pictures import positions

pytestmark = pytest.mark.usefixtures("ponies")


@pytest.fixture(autouse=True)
async def battle_map(table, ponies):
    await table.gm.types("/map new 20x8")
    await table.gm.types("/map place Applejack A4, Rarity A1, Diamond Dog F4")


@pytest.fixture
def at(table):
    async def cells(*names):
        return [*map((await positions(table)).get, names)]

    return cells


async def test_speed_running_and_being_prone(table, at):
    await table.player.is_refused("/map move F5", "5 squares", "Speed 9")
    await table.player.types("/map move E5")
    await table.player.is_refused("/map move run O5", "10 squares")
    await table.player.types("/map move run N5")
    await table.gm.types("/track Applejack prone")
    await table.player.presses(await table.player.is_refused("/map move M5", "prone"), "Stand up")
    await table.player.types("/map move M5")
    assert await at("Applejack") == ["M5"]


async def test_a_scuffle_needs_the_sides_to_be_next_to_each_other(table, at, stamina):
    offer = await table.player.is_refused("/scuffle I buck Diamond Dog", "5 squares")
    await table.player.presses(offer, "Close in and roll", [1, 3, 2])
    assert (await at("Applejack"), await stamina("Diamond Dog")) == (["E4"], [9])
    await table.gm.types("/map place Diamond Dog L4")
    board = table.board()
    offer = await table.player.is_refused("/scuffle again", "7 squares")
    assert offer.buttons == ["Move Applejack next to Diamond Dog"]
    await table.player.presses(board, "Close in", [])
    await table.gm.presses(board, "NPCs close in", [])
    assert await at("Applejack", "Diamond Dog") == ["I4", "J4"]
    await table.player.presses(board, "Roll", [1, 3, 2])


async def test_bouts_follow_who_stands_next_to_whom(table, bouts):
    await table.gm.types("/npc Wolf x2 body d6")
    await table.gm.types("/map place Wolf 1 B4, Wolf 2 B5")
    board = await table.gm.types("/scuffle Rarity Applejack vs Wolves", [])
    assert not board.private, board
    assert await bouts() == {("Applejack",): ["Wolf 1", "Wolf 2"]}
    assert table.friend.mention in board.pings, "out of reach, and so not waited for"
    await table.gm.is_refused("/scuffle pair Wolf 2 vs Rarity", "4 squares")
    await table.friend.presses(board, "Close in", [])
    assert await bouts() == {("Applejack",): ["Wolf 2"], ("Rarity",): ["Wolf 1"]}


async def test_a_big_scuffle_keeps_its_buttons_under_the_map(table, stamina, spend):
    await table.gm.types("/npc Imp x3 body d6 stamina 5")
    board = await table.gm.types("/scuffle party vs 3 imps", [])
    assert board.buttons[:2] == ["Roll: Applejack", "Roll: Rarity"]
    await table.player.is_refused((board, "Roll: Rarity"), "GM")
    lost = await table.friend.presses(board, "Roll: Rarity", [1, 2])
    assert (lost.buttons, "Roll: Rarity" in board.buttons) == (["Tokens…"], False)
    await spend(table.friend, await table.friend.presses(lost, "Tokens…"), "Rarity: Re-roll", [4])
    assert await stamina("Rarity", "Imp 2") == [14, 1]


async def test_a_bow_of_32_yards_reaches_16_squares(table, stamina):
    await table.gm.types("/map place Diamond Dog R4")
    await table.player.is_refused("/scuffle shoot bow at Diamond Dog range 32", "17 squares")
    await table.gm.types("/map place Diamond Dog Q4")
    await table.gm.types("/map wall H4")
    await table.player.is_refused("/scuffle shoot bow at Diamond Dog", "wall")
    await table.gm.types("/undo")
    await table.player.types("/scuffle shoot bow at Diamond Dog range 32", [1, 5])
    await table.gm.types("/map place Diamond Dog B4")
    await table.player.types("/scuffle again", [1, 2])
    assert await stamina("Applejack") == [10]


async def test_a_shot_is_at_its_target_alone_and_rounds_only_go_forward(table, bouts, stamina):
    await table.gm.types("/npc Wolf x2 body d6 stamina 8")
    await table.gm.types("/map place Wolf 1 F1, Wolf 2 H8")
    await table.player.types("/scuffle shoot Wolf 1 with my bow", [2, 1])
    await table.gm.types("/scuffle join Wolf 2")
    assert "round 2" in table.board().title
    await table.player.types("/scuffle shoot Wolf 2", [3, 1])
    assert await stamina("Wolf 1", "Wolf 2") == [6, 5]
    assert await bouts() == {("Applejack",): ["Wolf 2"]}
    await table.gm.types("/map place Wolf 1 B4")
    assert "round 3" in table.board().title


async def test_a_sheet_offers_nobody_whom_the_map_hides(table):
    await table.gm.types("/map hide Diamond Dog")
    form = await table.player.presses(await table.player.types("/sheet"), "Scuffle…")
    assert "Rarity" in str(form.result.modal)
    assert "Diamond Dog" not in str(form.result.modal)


async def test_mounting_halves_the_move_and_then_speed_is_the_mounts(table, at):
    await table.gm.types("/npc Cart body d8 vehicle size large speed 12")
    await table.gm.types("/map place Cart A8")
    await table.player.is_refused("/scuffle mount Cart", "3 squares", "2 squares")
    await table.gm.types("/map place Cart A7")
    await table.player.types("/scuffle ride Cart")
    await imports(table.gm, await exported(table.gm))
    await table.restart()
    await table.player.is_refused("/map move H7", "7 squares")
    await table.player.types("/map move G7")
    assert await at("Applejack", "Cart") == ["G7", "G7"]
    await table.player.types("/scuffle dismount")
    assert await at("Applejack") != await at("Cart")


async def test_skirmish_moves_tokens(table, at, spend):
    await table.gm.types("/map place Applejack E4")
    won = await table.player.types("/scuffle bucking vs Diamond Dog", [4, 4, 1])
    form = await table.player.picks(won, "Spend 4 stunt points…", "Skirmish (1)")
    await table.player.submits(form, who="Push Diamond Dog", far="2 squares")
    await table.player.is_refused("/scuffle stunt skirmish 1 to C4", "2 squares")
    await table.player.types("/scuffle stunt skirmish 2 to C4")
    assert await at("Applejack", "Diamond Dog") == ["C4", "H4"]
    await table.player.types("/undo")
    assert await at("Applejack", "Diamond Dog") == ["E4", "H4"]
    await table.gm.types("/map place Applejack G4")
    await table.gm.types("/scuffle Diamond Dog +d4 vs Applejack rolled 3 3 1 1", [])
    await table.gm.types("/scuffle stunt skirmish 3 on Applejack")
    assert await at("Applejack") == ["D4"]
    await table.player.types("/scuffle token reroll", [8])
    assert await at("Applejack") == ["G4"]


async def test_in_a_turn_order_a_move_lasts_the_round(table, at):
    await table.gm.types("/call initiative Applejack Rarity", [4, 1])
    await table.player.types("/map move D4")
    await table.player.is_refused("/map move D6", "2 squares", "1 square")
    await table.player.types("/map move D5")
    await table.gm.types("/turn next")
    await table.gm.types("/turn next")
    await table.player.types("/map move H5")
    assert await at("Applejack") == ["H5"]


async def test_a_mount_is_offered_and_allowed_only_if_it_can_be_ridden(table):
    player = table.player
    assert "Mount…" not in (await player.presses(await player.types("/sheet"), "More…")).buttons
    await player.types("/character edit biped")
    whom = await player.presses(await player.types("/sheet"), "Mount…")
    asked = await player.presses(whom, "Rarity")
    await table.friend.types("/map move E1")
    await table.friend.is_refused((asked, "Allow"), "halves a move")


async def test_damage_is_shared_before_anyone_closes_in(table, stamina):
    await table.gm.types("/npc Imp x2 body d6 stamina 5")
    await table.gm.types("/map place Imp 1 B4, Imp 2 B5")
    won = await table.player.types("/scuffle vs imps", [4, 1, 1])
    await table.gm.types("/map place Imp 2 H8")
    await table.gm.is_refused((table.board(), "NPCs close in"), "share out")
    await table.player.presses(won, "Share 4 evenly")
    assert await stamina("Imp 1", "Imp 2") == [3, 3]


async def test_a_shot_at_a_new_foe_brings_it_into_the_partys_scuffle(table):
    await table.gm.types("/npc Wolf body d6 stamina 8")
    await table.gm.types("/map place Wolf H8, Diamond Dog B3, Rarity A2")
    await table.gm.types("/scuffle party vs Diamond Dog")
    await table.player.types("/scuffle shoot Wolf with my bow", [5, 2])
    assert all(name in table.board().text for name in ("Applejack", "Rarity", "Wolf", "Dog"))
    assert "broke off" not in table.board().text


async def test_a_draw_is_rolled_again_after_a_friend_draws_off_a_foe(table):
    await table.gm.types("/npc Wolf body d6 stamina 12")
    await table.gm.types("/map place Diamond Dog B4, Wolf B3")
    await table.gm.types("/scuffle party vs Diamond Dog and Wolf")
    assert (await table.player.presses(table.board(), "Roll", [4, 4, 2])).headline == "A draw"
    await table.friend.presses(table.board(), "Close in", [])
    assert ["drew" in table.board().row(name).text for name in ("Applejack", "Rarity")] == [
        True, False,
    ]  # fmt: skip
    await table.friend.presses(table.board(), "Roll", [3, 2])
    board = table.board()
    assert ("round 1" in board.title, board.row("Applejack").button) == (True, "Roll")
    await table.player.presses(board, "Roll", [3, 2])
    assert "round 2" in table.board().title


@pytest.mark.parametrize("typed", [True, False])
async def test_close_in_and_roll_does_both_from_a_line_or_a_button(table, at, typed):
    await table.gm.types("/map place Diamond Dog B4")
    await table.player.types("/scuffle vs Diamond Dog", [3, 2])
    await table.gm.types("/map place Diamond Dog E4")
    if typed:
        offer = await table.player.is_refused("/scuffle again")
    else:
        choices = await table.player.presses(table.board(), "Roll with…")
        offer = await table.player.presses(choices, "Body alone")
    result = await table.player.presses(offer, "Close in and roll", [3, 2])
    assert (result.headline, await at("Applejack")) == ("Applejack wins", ["D4"])


async def test_a_hidden_foe_in_the_scuffle_is_revealed_by_a_tap(table):
    await table.player.types("/character new Dash body d8")
    await table.gm.types("/npc Shade body d6 stamina 9 hidden")
    await table.gm.types("/map new 12x8")
    await table.gm.types("/scuffle Shade vs Dash")
    page = await table.gm.types("/map put Shade F6")
    assert "F6" not in await table.player.types("/map list")
    await table.gm.presses(page, "Reveal Shade")
    assert "F6" in await table.player.types("/map list")
