"""Calls, and the deadlines that they share with every other activity."""

import pytest


@pytest.fixture
async def party(table):
    await table.player.types("/character new Applejack body d8")
    await table.friend.types("/character new Rarity body d6")


@pytest.mark.usefixtures("party")
@pytest.mark.parametrize(
    ("mode", "verdict"),
    [("", "1 of 2 passed"), ("any", "Success for everyone"), ("all", "Failure for everyone")],
)
async def test_how_results_combine(table, mode, verdict):
    call = await table.gm.types(f'/call body dc4 {mode} "the coconuts"')
    assert table.player.mention in call.pings
    assert (await table.player.presses(call, "Roll", [5])).headline == "Success"
    assert "Rarity to roll" in call
    await table.player.is_refused((call, "Roll with…"), "already rolled")
    assert "the coconuts" in await table.friend.presses(call, "Roll", [2])
    assert (call.headline, call.buttons) == (verdict, [])


@pytest.mark.usefixtures("party")
async def test_the_gm_names_who_rolls_and_may_press_for_them(table):
    call = await table.gm.types("/call body dc4 Rarity")
    await table.player.is_refused((call, "Roll"), "@Friend", "Rarity")
    assert (await table.player.presses(call, "More…")).buttons == []
    await table.player.is_refused("/call body dc4", "Only the GM")
    assert "Rarity" in await table.gm.presses(call, "Roll", [4])
    assert call.headline == "1 of 1 passed"


@pytest.mark.usefixtures("party")
async def test_a_doubled_press_by_the_gm_rolls_once(table):
    call = await table.gm.types("/call body dc4")
    lagging = call.snapshot()
    await table.gm.presses(lagging, "Roll", [5], beside="Applejack")
    await table.gm.is_refused((lagging, "Roll", "Applejack"), "moved on")
    assert call.row("Rarity").button == "Roll"
    assert not (await table.friend.presses(lagging, "Roll", [5])).private


async def test_with_no_sheets_each_player_brings_their_die(table):
    call = await table.gm.types("/call body dc4")
    form = await table.player.presses(call, "Roll")
    assert (await table.player.submits(form, [8], own="d8")).headline == "Amazing Success"
    await table.gm.presses(call, "Close")
    assert call.headline == "1 of 1 passed"


@pytest.mark.usefixtures("party")
async def test_a_deadline_reminds_once_and_fires_once(table):
    call = await table.gm.types("/call body dc4 within 10m")
    await table.player.presses(call, "Roll", [5])
    posted = len(table.messages())
    await table.wait(500)
    await table.restart()
    await table.wait(50)
    (reminder,) = table.messages()[posted:]
    assert reminder.pings == [table.friend.mention]
    await table.wait(3600)
    (closed,) = table.since(reminder)
    assert "Rarity did not roll" in closed
    assert call.buttons == []


@pytest.mark.usefixtures("party")
async def test_a_deadline_that_passed_while_the_bot_was_down(table):
    await table.gm.types("/call body dc4 12h per round")
    await table.env.bot.courier.drain()
    await table.wait(86_400)
    assert table.messages()[-1].headline == "Roll Body, Difficulty 4"
    table.dice.faces = [4, 3]
    await table.restart()
    await table.wait(1)
    assert table.messages()[-1].headline == "1 of 2 passed"


@pytest.mark.usefixtures("party")
async def test_a_paused_clock_waits(table):
    call = await table.gm.types("/call body dc4 for 1h 30m")
    await table.wait(1800)
    assert "Pause" not in (await table.player.presses(call, "More…")).buttons
    await table.gm.presses(call, "Pause")
    await table.wait(86_400)
    assert "Paused, with 1 hour left" in call
    await table.gm.presses(call, "Resume")
    await table.wait(3500)
    assert "Roll" in call.buttons
    await table.wait(100)
    assert table.messages()[-1].headline == "Nobody rolled"


@pytest.mark.usefixtures("party")
async def test_a_pause_is_the_last_word_after_a_warning(table):
    call = await table.gm.types("/call body dc4 within 1h")
    await table.wait(3000)
    assert "running out" in table.messages()[-1].title
    await table.gm.presses(call, "Pause")
    assert "Paused, with 10 minutes left" in table.messages()[-1]


async def test_bad_calls(table):
    await table.gm.is_refused("/call body dc4 within 1s", "15 seconds")
    await table.gm.is_refused("/call bdy dc4", "Did you mean body?")


async def test_a_call_follows_its_characters(table):
    await table.player.types("/character new Applejack body d8")
    await table.friend.types("/character new Rarity body d6")
    third = table.seat("Third")
    await third.types("/character new Spike body d4")
    call = await table.gm.types("/call everyone body dc4 all")
    await table.player.types(f"/character give Applejack {table.friend.mention}")
    await third.presses(await third.types("/character delete Spike"), "Delete Spike")
    await table.player.is_refused((call, "Roll", "Applejack"), "@Friend")
    for name in ("Applejack", "Rarity"):
        assert name in await table.friend.presses(call, "Roll", [4])
    assert call.headline == "Success for everyone"
    assert "Rarity" in await table.friend.types("/test body dc4")


@pytest.mark.usefixtures("party")
@pytest.mark.parametrize("line", ["body dc4", "body", "body dc4 upgrade # heave"])
async def test_a_typed_test_answers_the_call_that_waits_for_it(table, line):
    call = await table.gm.types("/call body dc4")
    assert (await table.player.types(f"/test {line}", [3])).headline == "Failure"
    assert [call.row(name).button for name in ("Applejack", "Rarity")] == [None, "Roll"]


async def test_a_typed_answer_can_add_a_talent_without_the_difficulty(table):
    await table.player.types("/character new Clover mind d6 healing d6")
    call = await table.gm.types("/call mind dc5")
    rolled = await table.player.types("/test mind with healing", [2, 5])
    assert (rolled.headline, "1 of 1 passed" in call) == ("Success", True)


@pytest.mark.usefixtures("party")
@pytest.mark.parametrize("line", ["mind dc4", "body dc2"])
async def test_another_test_leaves_the_call_waiting(table, line):
    call = await table.gm.types("/call body dc4")
    await table.player.types(f"/test {line}", [3])
    assert call.row("Applejack").button == "Roll"
    assert "is still waiting" in table.messages()[-1]


@pytest.mark.usefixtures("party")
async def test_a_call_is_worded_for_players_and_the_recap_has_its_end(table):
    call = await table.gm.types("/call body dc4 fail -1")
    assert call.headline == "Roll Body, Difficulty 4, −1 Stamina on a failure"
    for seat, face in ((table.player, 5), (table.friend, 2)):
        await seat.presses(call, "Roll", [face])
    assert "1 of 2 passed" in await table.gm.types("/log recap full")


async def test_the_log_gives_a_groups_result_only_once_all_have_rolled(table):
    third = table.seat("Guest")
    for seat, name in ((table.player, "Al"), (table.friend, "Bea"), (third, "Cy")):
        await seat.types(f"/character new {name} body d8")
    board = await table.gm.types("/call body dc4 all")
    for seat in (table.player, table.friend, third):
        await seat.presses(board, "Roll", [5])
    *_, first, second, last = (entry.result for entry in await table.journal())
    assert second == first.replace("Al", "Bea")
    assert last.startswith(first.replace("Al", "Cy"))
    assert board.headline in last.removeprefix(first.replace("Al", "Cy"))


@pytest.mark.usefixtures("party")
@pytest.mark.parametrize("manner", ["", "blind"])
async def test_each_roller_can_see_their_own_odds_first(table, manner):
    call = await table.gm.types(f"/call body dc4 {manner}")
    before = await table.everything()
    # 4 or more: five faces of a d8, and three of a d6.
    for seat, chance in ((table.player, "62.5%"), (table.friend, "50.0%")):
        odds = await seat.presses(call, "Odds", [])
        assert (odds.private, odds.headline) == (True, f"{chance} to pass")
    assert await table.everything() == before
    await table.player.presses(call, "Roll", [5])
    assert "Odds" not in (await table.player.presses(call, "More…")).buttons


@pytest.mark.usefixtures("party")
async def test_a_gm_who_has_not_sat_down_is_told_how_to(table):
    await table.gm.is_refused("/scuffle party vs Wolf d6", "/table gm takes the seat")


@pytest.mark.usefixtures("party")
async def test_the_trait_alone_answers_a_call_that_starts_with_how_hard(table):
    call = await table.gm.types("/call hard body")
    assert "against Difficulty 6" in await table.player.types("/test body", [7])
    assert "Applejack Success" in call


@pytest.mark.usefixtures("party")
@pytest.mark.parametrize("line", ["body", "body upgrade", "body upgrade blind", "body secret"])
async def test_a_typed_answer_to_a_blind_call_is_blind(table, line):
    call = await table.gm.types("/call body blind")
    assert (await table.player.types(f"/test {line}", [5])).headline == "Blind roll"
    assert "Applejack Rolled in secret" in call


async def test_a_ping_goes_once_nobody_whom_it_names_is_awaited(table):
    await table.player.types("/character new Clover body d8 mind d4 charm d6")
    await table.friend.types("/character new Zephyr body d6 mind d6 charm d6")
    call = await table.gm.types("/call body dc4")

    def pings():
        return [one.content for one in table.history(call.posted.channel_id) if one.content]

    wrong = await table.friend.presses(call, "Roll", beside="Clover")
    await table.friend.presses(wrong, "Do it for Zephyr", [5])
    assert [one.endswith("waits for you") for one in pings()] == [True]
    await table.player.presses(call, "Roll", [5])
    assert ("2 of 2 passed" in call, pings()) == (True, [])


async def test_a_first_name_in_lower_case_is_no_note(table):
    await table.player.types("/character new Rainbow Dash body d8 mind d4 charm d6")
    await table.friend.types("/character new Clover body d8 mind d4 charm d6")
    assert "Clover" not in await table.gm.types("/call rainbow body dc4")
    await table.gm.types("/stamina clover and rainbow -1")
    assert await table.track("Rainbow Dash", "Stamina") == 11
    await table.friend.is_refused("/scuffle help Rainbow Dash", "two sides")


async def test_a_test_that_a_scene_waits_for_is_asked_about(table):
    await table.player.types("/character new Bria primary sparrow")
    await table.gm.types("/call sparrow 2")
    await table.player.presses(await table.player.is_refused("/test sparrow", "Sparrow 2"), "Lead")
    assert "Bria leads" in table.board()
    await table.gm.types("/turn close")

    await table.player.types("/character new Mox prismatic wits 15")
    await table.gm.types("/challenge Troll 12 vs Mox wits")
    asked = await table.player.is_refused("/test wits spend 4 with advantage", "Is that for")
    await table.player.presses(asked, "Yes", [9, 14, 17])
    assert (table.board(), await table.track("Mox", "Wits")) == (None, 11)

    await table.player.types("/character new Clover body d8 mind d4 charm d6")
    await table.gm.types("/challenge Guard body d6 vs Clover", [3])
    asked = await table.player.is_refused("/test body", "Is that for")
    assert (await table.player.presses(asked, "No, a roll of its own", [5])).title.endswith(
        "Clover"
    )


@pytest.mark.parametrize(("sheet", "challenge", "test", "faces"), [
    ("body d8 bucking d6", "body", "body bucking", [2, 3, 6]),
    ("prismatic might 14", "might", "might adv", [2, 3, 6]),
])  # fmt: skip
async def test_a_test_for_a_challenge_brings_its_words(table, sheet, challenge, test, faces):
    await table.player.types(f"/character new Ash {sheet}")
    await table.friend.types(f"/character new Birch {sheet}")
    early = faces[:1] if challenge == "body" else []
    await table.friend.types(f"/challenge {challenge} vs Ash", early)
    asked = await table.player.is_refused(f"/test {test} I shove back", "Is that for")
    await table.player.presses(asked, "Yes", faces[len(early) :])
    assert any("I shove back" in card for card in table.messages())


async def test_a_test_with_another_purpose_is_not_silently_the_calls(table):
    await table.player.types("/character new Dune prismatic grace 12")
    await table.gm.types("/call grace jump the gap")
    asked = await table.player.is_refused("/test grace to pick a pocket", "jump the gap")
    await table.player.presses(asked, "No, a roll of its own", [5])
    card = await table.player.types("/test grace I take a run-up", [5])
    assert "counts for the call: jump the gap" in card
