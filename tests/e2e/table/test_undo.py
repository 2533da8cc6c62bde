import pytest

from bot.games import GAMES
from bot.model.activity import Activity
from tests.support.files import exported, imports
from tests.support.places import examples_of, game_state

APPLEJACK = "/character new Applejack body d8 mind d4 charm d6"
RARITY = "/character new Rarity body d4 mind d6 charm d8"
DAY = 86_400


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.key)
async def test_a_whole_game_unwinds_step_by_step(table, game):
    await table.gm.types("/table gm")
    shared = ["/track new torches 6", "/track torches -1", "/table rules rolled gm"]
    lines = [f"/character new {game.sheets.example}", *examples_of(game), *shared]
    steps = []
    for line in [*lines, f"/npc Extra {game.sheets.example.split(maxsplit=1)[1]}"]:
        before, entries = await game_state(table), len(await table.journal())
        await table.gm.types(line)
        steps += [(line, before)] * (len(await table.journal()) - entries)
    assert len(steps) > 5
    for line, before in reversed(steps):
        card = await table.gm.types("/undo")
        assert (card.headline, card.private) == ("Undone", False), (line, card)
        assert await game_state(table) == before, line


async def test_it_reaches_past_what_others_did_since(table):
    await table.friend.types(RARITY)
    await table.player.types(APPLEJACK)
    await table.player.types("/stamina -3")
    await table.friend.types("/stamina -1")
    await table.restart()
    assert "Applejack Stamina 9 → 12" in await table.player.types("/undo")
    assert await table.track("Applejack", "Stamina") == 12
    assert await table.track("Rarity", "Stamina") == 9
    log = await table.friend.types("/log")
    assert "(undone)" in log
    assert "Undid Stamina −3 · Applejack 12 → 9/12" in log
    await table.player.is_refused("/undo Rarity", "Only the GM")
    await table.friend.types("/undo")
    assert "Applejack leaves" in await table.player.types("/undo")
    await table.player.is_refused("/undo", "nothing of yours")


async def test_a_later_change_to_the_same_thing_is_named(table):
    await table.gm.types("/table gm")
    await table.player.types(APPLEJACK)
    await table.player.types("/stamina -3")
    await table.gm.types("/stamina -2 Applejack")
    assert (await table.player.is_refused("/undo", "@GM", "9 → 7/12")).buttons == []
    asked = await table.gm.is_refused(f"/undo {table.player.mention}", "9 → 7/12")
    await table.gm.presses(asked, "Undo that one first")
    await table.player.types("/undo")
    assert await table.track("Applejack", "Stamina") == 12


async def test_a_player_never_gets_a_roll_back(table):
    await table.gm.types("/table gm")
    await table.player.types(APPLEJACK)
    await table.player.types("/track new torches 6")
    for line, dice in (("/stamina -1d6", [6]), ("/stamina -1d6 rolled 5", [])):
        await table.player.types(line, dice)
        asked = await table.player.is_refused("/undo", "Only the GM can undo a roll")
    assert "no longer" not in await table.player.presses(asked, asked.buttons[0])
    assert (await table.stored()).counter("torches") is None
    await table.player.is_refused(f"/undo entry {(await table.journal())[1].id}", "later entry")
    assert "1 → 6" in await table.gm.types("/undo")


async def test_what_has_been_used_is_not_unmade(table):
    await table.player.types(APPLEJACK)
    await table.gm.types("/call body dc4")
    await table.player.is_refused("/undo", "calls for Body")
    await table.player.types(RARITY)
    await table.player.types(f"/character give Rarity {table.friend.mention}")
    await table.friend.types("/test body dc2", [3])
    await table.player.is_refused("/undo", "later entry", "Success · Rarity")


async def test_a_deleted_character_comes_back_unless_the_name_is_taken(table):
    await table.player.types(APPLEJACK)
    await table.friend.types(RARITY)
    asked = await table.player.types("/character delete Applejack")
    await table.player.presses(asked, "Delete Applejack")
    await table.friend.types(APPLEJACK)
    await table.player.is_refused("/undo", "another Applejack")
    await table.friend.types("/undo")
    assert "Applejack is back" in await table.player.types("/undo")
    assert [each.name for each in (await table.stored()).characters] == ["Applejack", "Rarity"]


async def test_live_cards_are_redrawn_and_their_clocks_paused(table):
    await table.player.types(APPLEJACK)
    call = await table.gm.types("/call body dc4 within 10m")
    old_button = call.controls["Roll"]["custom_id"]
    await table.player.presses(call, "Roll", [5])
    assert "Roll" not in call.buttons
    assert "the clock is paused" in await table.gm.types("/undo")
    assert "Applejack to roll" in call
    assert call.controls["Roll"]["custom_id"] != old_button
    await table.wait(3_600)
    assert not (await table.stored()).first(Activity).finished
    await table.gm.types("/undo")
    assert (call.headline, call.buttons) == ("This is no longer on the table", [])
    await table.player.is_refused("/npc Rival body d6", "@GM")


async def test_a_former_gm_cannot_undo_what_they_did_as_gm(table):
    await table.gm.types("/npc Rival body d6")
    await table.gm.types(f"/table gm {table.friend.mention}")
    await table.gm.is_refused("/undo", "Only the GM")
    await table.gm.is_refused(f"/undo entry {(await table.journal())[0].id}", "Only the GM")
    await table.friend.types("/undo")
    assert "Rival leaves" in await table.gm.types("/undo")


async def test_undoing_the_roll_passes_over_a_later_change(table):
    await table.gm.types("/table gm")
    await table.gm.types("/track new oil 9")
    await table.player.types("/track oil -1d6", [4])
    await table.gm.types("/track new torches 6")
    await table.gm.is_refused("/undo undo", "no redo")
    await table.gm.types("/undo the roll")
    stored = await table.stored()
    assert [stored.counter(name).value for name in ("oil", "torches")] == [9, 6]


async def test_one_is_picked_from_a_list(table):
    for name in ("torches", "rope", "arrows"):
        await table.player.types(f"/track new {name} 6")
    menu = await table.player.types("/undo list")
    labels = [each["label"] for each in menu.controls["Or an earlier one…"]["options"]]
    assert not (await table.player.picks(menu, "Or an earlier one…", labels[1])).private
    stored = await table.stored()
    assert [bool(stored.counter(each)) for each in ("torches", "rope", "arrows")] == [1, 0, 1]


async def test_earlier_values_expire_and_the_log_stays(table):
    await table.player.types(APPLEJACK)
    await table.wait(2 * DAY)
    await table.player.types("/stamina -3")
    await table.wait(29 * DAY)
    await table.friend.in_dm().types("/log")
    assert [row.changes is None for row in await table.journal()] == [True, False]
    await table.player.types("/undo")
    await table.player.is_refused("/undo", "30 days")
    assert "Applejack joins" in await table.player.types("/log")


async def test_a_change_to_another_field_is_no_obstacle(table):
    await table.gm.types("/table gm")
    await table.player.types(APPLEJACK)
    await table.player.types("/stamina -5")
    tokens = await table.track("Applejack", "Tokens")
    await table.friend.types(RARITY)
    await table.player.types("/undo")
    assert await table.track("Applejack", "Stamina") == 12
    assert await table.track("Applejack", "Tokens") == tokens + 1
    await table.gm.types("/stamina -2 Applejack")
    await table.player.types("/character edit charm d10")
    await table.gm.types("/undo mine")
    pony = await table.character("Applejack")
    assert (pony.track("Stamina").value, pony.sheet.charm) == (12, 10)


async def test_no_raw_id_is_shown_for_a_member(table):
    await table.gm.types("/table gm")
    await table.gm.types(f"/table gm add {table.friend.mention}")
    options = (await table.gm.types("/undo list")).options("Or an earlier one…")
    assert not any("<@" in option for option in options)
    await table.gm.types("/undo")
    assert "\\<" not in (await table.gm.types("/log")).markdown


@pytest.mark.parametrize("command", ["reset", "import"])
async def test_no_earlier_button_acts_on_a_table_that_was_replaced(table, command):
    await table.gm.types("/table gm")
    await table.player.types(APPLEJACK)
    saved = await exported(table.gm)
    failed = await table.player.types("/test body dc6 fail -5", [2])
    stub = await table.player.types("/stamina -1d6 secret", [4])
    if command == "reset":
        await table.gm.presses(await table.gm.types("/table reset"), "Reset")
    else:
        await imports(table.gm, saved)
    await table.player.is_refused((failed, failed.buttons[0]), "ended")
    await table.player.is_refused((stub, "Reveal"), "ended")
    await table.gm.types("/undo")
    assert not (await table.player.presses(failed, failed.buttons[0])).private


async def test_a_name_like_a_hidden_npcs_keeps_no_dice_from_the_count(table):
    await table.gm.types("/npc Bodyguard body d6 hidden")
    await table.player.types(APPLEJACK)
    await table.player.types("/test body dc4", [5])
    await table.gm.types("/test body dc4 as Bodyguard", [5])
    assert "1 die rolled" in await table.player.types("/log dice")


async def test_somebody_who_plays_alone_can_take_back_a_roll(table):
    await table.player.types("/character new Zagor skill 9 stamina 20 luck 10")
    await table.player.types("/test luck", [3, 3])
    listed = await table.player.types("/undo list")
    refused = await table.player.is_refused((listed, "Undo this"), "Only the GM")
    await table.player.presses(refused, "Take the seat and undo it")
    assert await table.track("Zagor", "Luck") == 10
    await table.friend.is_refused("/npc Orc skill 6 stamina 5", "Only the GM")


async def test_an_undo_is_in_the_log_of_the_character_that_it_changed(table):
    await table.player.types("/character new Al body d8 mind d4")
    await table.player.types("/stamina -3")
    await table.player.types("/undo")
    assert "Undid" in await table.friend.types("/log Al")


@pytest.fixture
async def played(table):
    """The GM's counter, then a friend's change, then a player's change and roll."""
    await table.gm.types("/table gm")
    await table.player.types(APPLEJACK)
    await table.friend.types(RARITY)
    await table.friend.types("/stamina -2")
    await table.player.types("/stamina -1")
    await table.player.types("/test body dc4", [5])


@pytest.mark.usefixtures("played")
async def test_the_list_has_only_what_its_reader_may_undo(table):
    theirs, gms = [await seat.types("/undo list") for seat in (table.player, table.gm)]
    listed = " ".join(theirs.options("Or an earlier one…"))
    assert ("Stamina −1" in listed, "Success" in listed, "Rarity" in listed) == (True, False, False)
    assert "Success" in gms.options("Or an earlier one…")[0]
    assert (theirs.footer, gms.footer) == ("Only the GM can undo a roll.", "")


@pytest.mark.usefixtures("played")
async def test_only_a_regret_passes_for_a_plain_undo(table):
    for line in ("the lantern sale", "oops 3 too many", "oops not Rarity"):
        await table.friend.is_refused(f"/undo {line}")
    undone = await table.friend.types("/undo that was the wrong pony")
    assert "Stamina 8 → 10" in undone
    assert "clock" not in undone


async def test_the_entry_in_the_way_is_offered_only_to_who_may_undo_it(table):
    await table.gm.types("/table gm")
    await table.player.types(APPLEJACK)

    async def offers(seat):
        listed = await seat.types("/undo list")
        first = next(one for one in listed.options("Or an earlier one…") if "Stamina −1 " in one)
        return (await seat.picks(listed, "Or an earlier one…", first)).buttons

    await table.player.types("/stamina -1")
    await table.player.types("/stamina -2")
    assert "Undo that one first" in await offers(table.player)
    await table.gm.types("/undo")
    await table.player.types("/test body dc8 fail -3", [2])
    assert "Undo that one first" not in await offers(table.player)
    assert "Undo that one first" in await offers(table.gm)


async def test_undoing_a_move_with_no_clock_pauses_none(table):
    await table.player.types(APPLEJACK)
    call = await table.gm.types("/call body dc4")
    await table.player.presses(call, "Roll", [5])
    assert "clock" not in await table.gm.types("/undo")
