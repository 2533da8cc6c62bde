"""What somebody who has read nothing must be able to find, read and do."""

import pytest

from tests.support.screens import edit, gm_screen

GAME = "Relics of the Moon"
pytestmark = pytest.mark.usefixtures("cohort")


@pytest.mark.parametrize("keyword", ["", "trait "])
async def test_traits_are_added_and_changed_by_edit(table, keyword):
    async def traits_after(text):
        form = await table.player.presses(await table.player.types("/sheet"), "Edit")
        await edit(table.player, form, traits=text)
        return [(one.name, bool(one.cost)) for one in (await table.character("Anryo")).traits]

    assert "Add a trait…" in (await table.player.types("/sheet")).buttons
    assert await traits_after(f"{keyword}Heavy Fire +2d6") == [("Heavy Fire", False)]
    both = await traits_after("Heavy Fire +2d6 cost 1 destiny, trait Motto A6")
    assert both == [("Heavy Fire", True), ("Motto", False)]
    assert await traits_after("") == []


async def test_a_used_trait_says_so_until_a_rest(table):
    await table.player.types("/character trait Motto A6/1d once a scene")
    sheet = await table.player.types("/sheet")
    await table.player.picks(sheet, "Use a trait…", "Motto")
    assert "used" in (await table.player.presses(sheet, "Venger 3d6", [2, 2])).screen
    await table.player.types("/rest long")
    assert "used" not in await table.player.types("/sheet")


async def test_buy_time_is_explained_when_there_is_no_destiny(table, progress):
    board = await table.gm.types("/challenge scav 5 major 1 round")
    assert "Buy Time" in board
    assert "Buy Time" not in board.buttons
    more = await table.player.presses(board, "More…")
    assert "Buy Time" not in more.buttons
    assert "modifier" in await table.player.is_refused("/turn buy time", "1 Destiny")
    await table.gm.types("/track destiny =1")
    await table.player.presses(board, "Buy Time")
    assert await progress() == [(0, 5, 2)]


async def test_a_win_and_a_timeout_are_told_apart(table):
    await table.gm.types("/challenge scav 2 minor Door")
    await table.friend.types("/turn roll 2d6", [5, 5])
    assert "beaten" in table.messages()[-1].headline
    await table.gm.types("/challenge scav 2 minor Vault 1 round")
    await table.friend.types("/turn roll 2d6", [2, 2])
    assert (await table.gm.types("/turn roll", [2, 2])).headline.startswith("Time runs out")
    assert "lost" in table.messages()[-1].headline


async def test_a_recap_has_the_outcomes_and_everyone_who_rested(table):
    await table.seat("Third").types("/character new Cog primary sparrow")
    for name in ("Door", "Vault", "Hound"):
        board = await table.gm.types(f"/challenge scav 2 common {name}")
        await table.friend.presses(board, "Lead")
        await table.player.presses(board, "Assist")
        for _ in range(2):
            await table.friend.presses(board, "Roll", [2, 2, 2, 2])
            await table.gm.presses(board, "Roll", [5, 2])
            await table.friend.presses(board, "Share evenly")
        await table.friend.presses(board, "Roll", [5, 6, 4, 4])
    for name in ("Anryo", "Kit", "Cog"):
        await table.gm.types(f"/track stress =5 {name}")
    await table.seat("Fourth").types("/character new Dot primary sparrow")
    await table.gm.types("/track stress =5 Dot")
    await table.gm.types("/rest long")
    recap = await table.gm.types("/log recap full")
    assert (recap.text.count("Beaten!"), recap.text.count("5 → 2")) == (3, 4)
    assert not any(noise in recap for noise in ("leads", "assists", "✓"))
    assert "✓" in await table.gm.types("/log")


async def test_an_assistant_is_asked_before_rolling_for_the_leader(table, progress):
    board = await table.gm.types("/challenge scav 9 common")
    await table.friend.presses(board, "Lead")
    await table.player.presses(board, "Assist")
    asked = await table.player.is_refused((board, "Roll"), "Kit")
    await table.player.presses(asked, "Roll for Kit", [5, 2, 2, 2])
    await table.gm.presses(board, "Roll", [2] * 8)
    await table.player.types("/turn roll", [5, 2, 2, 2])
    assert await progress() == [(2, 9, None)]


async def test_a_press_asks_before_it_risks_stress_for_no_dice_or_unseats_a_leader(table, event):
    async def leading():
        return [one.leads for one in (await event()).huddle.members]

    board = await table.gm.types("/challenge sparrow 5 major")
    await table.friend.types("/turn lead using scav")
    asked = await table.player.is_refused((board, "Assist"), "Stress")
    await table.player.presses(asked, "Assist anyway")
    assert await leading() == [True, False]
    more = await table.player.presses(board, "More…")
    await table.player.presses(await table.player.is_refused((more, "Lead"), "Kit"), "Lead anyway")
    assert await leading() == [False, True]


async def test_a_board_puts_the_name_first_and_spells_out_the_pool(table):
    await table.gm.types("/challenge minor venger 6 Rust Hound")
    await table.player.types("/turn roll 2d6", [5, 5])
    assert table.board().headline == "Rust Hound (Minor Venger 6)"
    assert "2 dice set to 5" in table.board().row("GM").text


async def test_the_question_of_ones_own_share_goes_once_it_is_answered(table, stress):
    board = await table.gm.types("/challenge scav 2 minor acts first")
    await table.friend.types("/turn lead")
    await table.player.types("/turn assist")
    await table.gm.presses(board, "Roll", [5, 5])
    asked = await table.player.presses(board, "Share…")
    message = asked.message
    await table.player.presses(asked, "1")
    assert await stress() == [1, 0]
    assert not table.has(message)


@pytest.mark.parametrize(("when", "follows"), [("when beaten", 1), ("If time runs out", 0)])
async def test_a_sequel_is_set_by_tapping(table, when, follows):
    board = await table.gm.types("/challenge scav 2 minor 2 rounds")
    form = await table.gm.presses(board, "What follows…")
    await table.gm.submits(form, when=when, type="Venger", rating="4", threat="Major", name="Dogs")
    won = await table.friend.types("/turn roll 2d6", [5, 5])
    assert won.text.count("Dogs (Major Venger 4)") == follows


async def test_a_test_is_called_for_some_by_tapping(table):
    form = await table.gm.presses(await gm_screen(table.gm, GAME), "Call on some PCs…")
    test = await table.gm.submits(form, type="Scav", rating="3", who="Kit")
    await table.player.is_refused((test, "Lead"), "for others")
    await table.friend.presses(test, "Lead")
    assert "2 of 3" in await table.friend.presses(test, "Roll", [5, 5, 2])


async def test_the_round_the_cohort_and_unshared_stress_are_corrected_by_tapping(table, event):
    board = await table.gm.types("/challenge scav 5 major")
    await table.gm.submits(
        await table.gm.presses(board, "Round…"), round="3", party="5", stress="4"
    )
    state = await event()
    assert (state.round.number, state.cohort.size, state.owed[0].stress) == (3, 5, 4)


async def test_ordinary_sentences_are_read_as_meant(table, cohort, event, progress, stress):
    await table.player.types("/character edit add secondary sparrow scav 0")
    assert dict((await table.character("Anryo")).sheet.ranks)["sparrow"] == 2
    await table.player.types("/track stress =5")
    for line in ("end the scene, somewhere safe", "we take a safe rest", "safe at the inn"):
        await table.player.types(f"/rest {line}")
    assert await stress() == [2, 0]
    await table.player.is_refused("/rest safe Kit", "together")
    assert "2 from Kit" in await table.player.types("/rest risky", [5, 2, 2])

    await table.gm.types("/challenge minor scav 5 2 rounds Door, can't buy time")
    assert [(one.name, one.buy_time) for one in (await event()).open] == [("Door", False)]
    await table.gm.types("/turn edit buy time")
    await table.gm.types("/track destiny =1")
    assert "holding the door" in await table.player.types("/turn buy time by holding the door")
    assert await progress() == [(0, 5, 3)]


async def leave_stress_to_share(table):
    await table.gm.types("/challenge scav 2 minor 1 round")
    await table.friend.types("/turn lead")
    await table.player.types("/turn assist")
    await table.friend.types("/turn roll", [2, 2, 2, 2])
    await table.gm.types("/turn roll", [5, 5])


async def test_stress_that_nobody_shared_is_told_when_it_falls(table, stress):
    await leave_stress_to_share(table)
    assert await stress() == [0, 0]
    assert "Kit Stress 0 → 1" in await table.gm.types("/challenge scav 3 minor")
    assert await stress() == [1, 1]
    assert "Anryo Stress 0 → 1" in await table.player.types("/log")


async def test_two_moves_in_a_line_offer_the_first_and_only_once(table, pool):
    await table.gm.types("/challenge scav 5 major")
    asked = await table.friend.is_refused("/turn lead, slowly does it, and roll", "One move at")
    stale = asked.snapshot()
    await table.friend.presses(asked, "Lead first", [])
    assert await pool() == (3, [])
    await table.friend.types("/turn leave")
    await table.friend.is_refused((stale, "Lead first"), "already done")


async def test_more_says_what_each_move_does(table):
    board = await table.gm.types("/challenge scav 5 major")
    rows = (await table.gm.presses(board, "More…")).rows
    assert ("Correct a Challenge's dice, Threat or timer", "Correct…") in rows


async def test_taking_none_of_the_stress_tells_the_leader(table, stress):
    await leave_stress_to_share(table)
    told = await table.player.presses(await table.player.presses(table.board(), "Share…"), "0")
    assert (told.private, "2 is still to share" in told) == (False, True)
    assert (await stress(), table.friend.mention in told.pings) == ([0, 0], True)
    await table.friend.is_refused("/turn stress Anryo 2 Kit 1", "only 2")


@pytest.mark.parametrize("auto", [False, True], ids=["the GM strikes", "auto strike"])
async def test_an_assistants_plan_comes_with_the_cohorts_next_turn(table, auto):
    await table.gm.types("/challenge scav 2 minor")
    if auto:
        await table.gm.types("/table rules auto strike on")
    await table.friend.types("/turn lead")
    await table.player.types("/turn assist")
    await table.player.types('/turn plan /turn assist "I throw a wrench"')
    await table.friend.types("/turn roll", [2, 2, 2, 2, *[2, 2] * auto])
    if not auto:
        await table.wait(10)
        assert not any("wrench" in card for card in table.messages())
        await table.gm.types("/turn roll", [2, 2])
    await table.wait(10)
    assert any("wrench" in card for card in table.messages())


async def test_a_plan_made_in_the_cohorts_turn_can_be_done_at_once(table, pool):
    await table.gm.types("/challenge scav 5 minor")
    await table.friend.types("/turn lead")
    planned = await table.player.types("/turn plan /turn assist")
    assert all(said in planned for said in ("next round", "evenly"))
    await table.player.presses(planned, "Do it now")
    await table.wait(10)
    assert await pool() == (4, [])
    await table.player.is_refused("/turn plan cancel", "no plan")


@pytest.fixture
async def struck_together(table):
    """Brick leads with Luna's help, and has rolled."""
    await table.gm.types("/table gm")
    await table.player.types("/character new Brick relics scav 3")
    await table.friend.types("/character new Luna Vale relics scav 3")
    await table.gm.types("/challenge major scav 5")
    await table.player.types("/turn lead")
    await table.friend.types("/turn assist")
    return await table.player.types("/turn roll", [1, 5, 2, 2, 2])


@pytest.mark.usefixtures("struck_together")
@pytest.mark.parametrize(
    ("said", "shares"),
    [
        ("Brick takes all the stress", [5, 0]),
        ("Brick takes the stress", [5, 0]),
        ("Brick takes 4 stress and Luna takes 1", [4, 1]),
    ],
)
async def test_stress_is_shared_in_plain_words(table, said, shares):
    await table.gm.types("/turn roll", [5] * 5)
    await table.gm.types(f"/turn {said}")
    assert [await table.track(name, "Stress") for name in ("Brick", "Luna Vale")] == shares


async def test_a_roll_says_what_its_cross_does(struck_together):
    assert "✗ cancels a ✓" in struck_together.footer


@pytest.mark.usefixtures("struck_together")
async def test_a_move_said_for_later_is_a_plan(table):
    plan = await table.friend.types("/turn when it is my turn I assist Brick", [])
    assert (plan.private, plan.headline) == (True, "Planned for your turn")


async def test_a_first_name_is_enough_to_remind(table):
    await table.gm.types("/table gm")
    await table.friend.types("/character new Luna Vale relics scav 3")
    await table.gm.types("/challenge major scav 5")
    assert table.friend.mention in (await table.gm.types("/turn remind Luna")).pings


async def test_two_moves_in_a_line_are_both_made_and_neither_is_a_note(table):
    await table.gm.types("/challenge major scav 5")
    result = await table.player.types("/turn lead and roll", [5, 2])
    assert result.title.rpartition(" · ")[2] == "Anryo"


async def test_the_challenge_form_takes_rounds_and_real_time(table, cohort):
    form = await table.gm.presses(await table.gm.types("/gm"), "Challenge…")
    timer = ["3 rounds", "5 minutes"]
    await table.gm.submits(form, type="Scav", rating="4", threat="Minor", timer=timer)
    board = table.board()
    assert "Round 1 of 3" in board
    await table.wait(301)
    assert "Time ran out" in table.messages()[-1]
    assert not any("Time has run out" in one for one in table.messages())


async def test_time_that_runs_out_in_the_gms_turn_says_how_to_go_on(table):
    await table.player.types("/character new Ash primary scav")
    await table.gm.types("/challenge common scav 8 within 1m")
    await table.player.types("/turn lead")
    await table.player.types("/turn roll", [2, 2, 2])
    await table.wait(61)
    assert any("reopens it" in one for one in table.messages())
    await table.gm.types("/undo")
    assert "paused" in table.board().text.lower()


async def test_a_test_that_is_for_the_challenge_keeps_all_that_it_said(table):
    await table.player.types("/character new Ash primary scav")
    await table.gm.types("/challenge common scav 8")
    asked = await table.player.is_refused("/test scav +2d6", "Is that for")
    assert "Ash to roll 5d6" in await table.player.presses(asked, "Lead")
    asked = await table.player.is_refused('/test scav "I pry the door"', "Is that for")
    assert "I pry the door" in await table.player.presses(asked, "Roll", [5, 5, 2, 2, 2])
    assert "2 of 8" in table.board()
