"""Several Challenges, Split, traits, timers and clocks."""


async def test_groups_and_challenges_alternate(table, cohort, event, pool, progress):
    async def up():
        state = await event()
        return state.round.number, state.up[0].number, state.up[1]

    await table.gm.types("/challenge stallion 1 common Smoke")
    await table.gm.types("/challenge Major Venger 5 Angry Tradeguards")
    card = await table.gm.types("/challenge scav 4 minor Locked Vault")
    await table.player.types("/turn lead on tradeguards")
    assert "yet to act" in card.row("Kit yet").text
    which = await table.friend.presses(card, "Lead")
    await table.friend.presses(which, "#3 Locked Vault (Minor Scav 4)")
    await table.gm.is_refused("/turn roll challenge on smoke", "the Cohort's turn")

    await table.player.presses(card, "Roll", [5, 2, 2])
    await table.friend.is_refused("/turn roll on vault", "turn of Major Venger 5")
    assert "from next round" in await table.player.types("/turn assist on 3")
    await table.gm.presses(card, "Roll", [2] * 4)
    await table.friend.presses(card, "Roll", [2] * 3)
    await table.gm.presses(card, "Roll", [2] * 4)
    assert await up() == (1, 1, "challenge")
    await table.gm.presses(card, "Roll", [2])
    assert (await up(), await pool()) == ((2, 3, "cohort"), (4, []))

    question = await table.gm.is_refused("/turn edit resolved 2 rating 6 timer 3", "Which")
    await table.gm.presses(question, "#3 Locked Vault (Minor Scav 4)")
    await table.gm.types("/turn close Smoke")
    assert await progress() == [(1, 5, None), (2, 6, 3)]
    await table.gm.types("/turn close all")
    assert table.board() is None


async def test_split_after_the_roll(table, cohort, event, progress):
    board = await table.gm.types("/challenge scav 8 major Ruin 3 rounds within 1h")
    await table.gm.types("/turn trait Shrewd +2/2d")
    await table.friend.types("/turn lead")
    rolled = await table.friend.types("/turn roll", [5, 5, 6])
    form = await table.friend.presses(rolled, "Split for 1 success…")
    asked = await table.friend.submits(form, type="Venger", name="Sentry")
    assert asked.pings == [table.gm.mention]
    await table.friend.is_refused((asked, "Allow"), "Only the GM")
    await table.gm.presses(asked, "Allow")
    assert (await progress(), "Allow" in asked.buttons) == ([(2, 8, 3)], False)

    await table.gm.types("/turn roll", [2] * 6)
    assert [*map(str, (await event()).open)] == ["Major Scav 4 Ruin", "Major Venger 4 Sentry"]
    assert await progress() == [(1, 4, 2), (1, 4, 2)]
    assert [board.text.count(shared) for shared in ("Shrewd", "Times out")] == [2, 2]


async def test_split_before_the_roll(table, progress):
    await table.gm.types("/challenge scav 8 common")
    await table.gm.is_refused("/turn split 5/4", "add up to 8")
    await table.gm.types("/turn split 5/3")
    assert "too few successes to Split" in await table.gm.types("/turn roll 2d6", [2, 2])
    await table.gm.is_refused("/turn split", "too few successes")
    await table.gm.types("/turn roll", [2] * 8)
    await table.gm.types("/turn split 5/3 resolved 0/1")
    await table.gm.types("/turn roll", [5, 5])
    await table.gm.types("/turn roll", [2] * 7)
    assert await progress() == [(0, 5, None), (1, 3, None)]
    await table.gm.is_refused("/turn split on 2", "needs 4 unresolved")

    await table.gm.types("/turn roll", [2, 2])
    await table.gm.types("/turn roll", [2] * 5)
    assert (await table.gm.types("/turn roll 1d6 on 2", [6])).headline == "1 die resolved"


async def test_four_dice_are_just_enough_to_split(table, progress):
    await table.gm.types("/challenge scav 4 common")
    await table.gm.types("/turn split")
    await table.gm.types("/turn roll 1d6", [5])
    await table.gm.types("/turn roll", [2] * 4)
    assert await progress() == [(0, 2, None)] * 2


async def test_traits_last_and_are_bought_off(table, cohort, counters, progress):
    card = await table.gm.types("/challenge scav 9 common")
    await table.friend.types("/turn lead")
    await table.friend.types("/turn roll", [1, 2, 2])
    await table.gm.types("/turn trait cohort Pinned -1d6 1 round")
    await table.gm.types("/turn roll", [2] * 9)
    await table.friend.types("/turn roll", [2, 2])
    assert "Pinned" in card
    await table.gm.types("/turn roll", [2] * 9)
    assert "Pinned" not in card

    await table.gm.types("/turn trait cohort Pinned -1d6")
    await table.gm.types("/turn trait event Dark -1/1d clear 2 successes or 1 destiny")
    await table.gm.types("/turn trait Armoured +1/1d")
    await table.friend.types("/turn roll", [6, 6])
    assert "Cohort's roll · clears for 2 successes or 1 Destiny" in card
    await table.friend.is_refused("/turn clear Pinned 3 successes", "too few successes")
    await table.friend.types("/turn clear pinned 2 successes")
    assert await progress() == [(0, 9, None)]
    assert "Cohort: Pinned" not in card

    await table.friend.is_refused("/turn clear Dark 1 success", "clears for 2 successes")
    await table.friend.types("/track destiny =2")
    await table.friend.presses(await table.friend.is_refused("/turn clear Dark"), "1 Destiny")
    asked = await table.friend.types("/turn clear Armoured 1 destiny")
    assert "Armoured" in card
    await table.gm.presses(asked, "Allow")
    assert "Dark" not in card
    assert "Armoured" not in card
    assert await counters() == [0, 0]


async def test_buy_time_and_what_follows_a_timer(table, cohort, stress, counters, progress):
    await table.player.types("/track destiny =3")
    card = await table.gm.types(
        "/challenge sparrow 3 common 1 round stress then major venger 5 Angry Tradeguards "
        "2 rounds no buy time"
    )
    await table.player.presses(card, "Buy Time")
    await table.player.is_refused("/turn buy time", "already bought")
    await table.gm.is_refused("/turn close", "consequences")
    await table.player.types("/turn roll 1d6", [5])
    await table.player.is_refused("/turn buy time", "turn of Common Sparrow 3")
    await table.gm.types("/turn roll", [2, 2])
    await table.player.types("/turn pass")
    assert "Angry Tradeguards" in await table.gm.types("/turn roll", [2, 2])
    assert await progress() == [(0, 5, 2)]
    await table.player.is_refused("/turn buy time", "no buying time")
    await table.player.presses(card, "Share evenly")
    assert (await stress(), await counters()) == ([1, 1], [2, 0])


async def test_a_challenge_times_out_while_the_bot_is_down(table):
    await table.gm.types("/challenge scav 5 major stress within 10m")
    await table.gm.types("/challenge scav 1 minor within 5m")
    await table.player.types("/turn roll 1d6 on 2", [5])
    await table.env.bot.courier.drain()
    await table.wait(86_400)
    last = table.messages()[-1]
    await table.restart()
    await table.wait(3600)
    card, _ = table.since(last)
    assert (card.headline, table.board()) == ("Time has run out", None)
    assert (await table.stored()).counter("Cohort Stress").value == 5


async def test_play_by_post(table, cohort):
    card = await table.gm.types("/challenge scav 9 common 12h per round")
    assert table.player.mention in card.pings
    await table.friend.presses(card, "Lead")
    table.dice.faces = [5, 2, 2, *[2] * 8]
    await table.wait(12 * 3600 - 60)
    (reminder,) = table.since(card)
    assert reminder.pings == [table.friend.mention]
    await table.wait(61)
    ours, board = table.since(card)
    assert (ours.headline, board.pings) == ("1 die resolved", [table.gm.mention])
    await table.wait(7 * 86_400)
    assert "Paused, with 12 hours left" in card

    await table.friend.presses(card, "Roll", [2, 2, 2])
    assert "The turn plays itself" in card
    await table.gm.presses(card, "Pause")
    await table.gm.presses(card, "Roll", [2] * 8)
    assert "Paused" in card
    await table.friend.types("/turn leave")
    await table.gm.presses(card, "Resume")
    await table.wait(12 * 3600 + 1)
    assert table.messages()[-2].headline == "Nobody led, so the turn goes by"


async def test_the_fullest_event_still_says_whose_turn_it_is(table):
    for number in range(25):
        card = await table.gm.types(f'/challenge scav 60 major "{number:x>64}" 9 rounds stress')
    assert card.row("Anyone").button == "Lead"
    await table.gm.is_refused("/challenge scav 1 minor", "at most 25")


async def test_time_is_bought_for_one_challenge(table, counters, progress):
    await table.gm.types("/challenge stallion 3 minor")
    await table.gm.types("/challenge scav 5 major 3 rounds")
    card = await table.gm.types("/challenge venger 5 major 1 round")
    await table.player.is_refused("/turn buy time on 2", "there is none")
    await table.player.types("/track destiny =2")
    await table.player.is_refused("/turn buy time", "Which Challenge")
    await table.player.presses(card, "Buy Time")
    assert [timer for _, _, timer in await progress()] == [None, 3, 2]
    assert await counters() == [1, 0]


async def test_the_gm_declines_a_split(table):
    card = await table.gm.types("/challenge scav 8 major")
    asked = await table.player.types("/turn split")
    await table.player.is_refused((asked, "Decline"), "Only the GM")
    await table.gm.presses(asked, "Decline")
    assert (asked.headline, asked.buttons) == ("The GM says no", [])
    assert "Split" not in card


async def test_the_gm_pays_doom_for_the_challenge_that_has_the_trait(table, counters):
    await table.gm.types("/challenge scav 5 major")
    card = await table.gm.types("/challenge venger 5 major")
    await table.gm.types("/turn trait Ambush +2/1d cost 1 doom on 2")
    await table.gm.types("/track doom =1")
    await table.gm.presses(await table.gm.presses(card, "Use a trait…"), "Ambush")
    assert "Ambush: +2/1d" in card.text.partition("#2")[2]
    assert await counters() == [0, 0]


async def test_a_paused_challenge_keeps_its_time_and_then_ends_once(table, cohort):
    await table.gm.types("/challenge scav 5 major within 1h then venger 3 minor")
    await table.wait(1800)
    await table.player.is_refused("/turn pause", "Only the GM")
    await table.gm.types("/turn pause")
    await table.restart()
    await table.wait(86_400)
    await table.gm.types("/turn resume")
    last = table.messages()[-1]
    await table.wait(1790)
    (reminder,) = table.since(last)
    assert table.friend.mention in reminder.pings
    await table.wait(86_400)
    ended, board = table.since(reminder)
    assert (ended.headline, board.headline) == ("Time has run out", "Minor Venger 3")
    assert board.pings == [table.player.mention, table.friend.mention, table.gm.mention]


async def test_a_reminder_names_the_challenge_whose_time_it_is(table):
    await table.gm.types("/challenge venger 5 major Guards 1h per round")
    await table.gm.types("/challenge scav 4 minor Vault within 10m")
    await table.wait(451)
    reminder = table.messages()[-1]
    assert ("Vault times out" in reminder, "Guards" in reminder) == (True, False)


async def test_a_refusal_never_offers_the_refused_line_as_its_example(table):
    await table.gm.types("/challenge scav 5 major 3 rounds no buy time")
    assert "/turn buy time" not in await table.gm.is_refused("/turn buy time", "no buying time")


async def test_a_timers_stress_is_the_whole_cohorts(table, cohort, stress):
    board = await table.gm.types("/challenge common scav 6 1 round stress")
    await table.friend.presses(board, "Lead")
    await table.friend.presses(board, "Roll", [2] * 3)
    await table.gm.presses(board, "Roll", [2] * 6)
    await table.player.presses(board, "Share evenly")
    assert await stress() == [3, 3]


async def test_stress_past_a_leaders_maximum_falls_on_the_cohort(table, cohort, stress):
    board = await table.gm.types("/challenge common scav 12")
    await table.friend.presses(board, "Lead")
    await table.friend.presses(board, "Roll", [2] * 3)
    assert "Anryo Stress 0 → 2" in await table.gm.presses(board, "Roll", [5] * 12)
    assert await stress() == [2, 10]
    await table.friend.is_refused("/test scav 1", "Stressed Out")
    assert (await table.friend.types("/test basic 1", [5])).headline == "Passed"
    await table.gm.types("/track stress =10 Anryo")
    await table.gm.presses(await table.gm.presses(board, "Close…"), "Close #1 Common Scav 12")
    assert table.board() is None


async def test_a_split_counts_the_dice_before_the_roll(table, progress):
    await table.gm.types("/challenge scav 5 common")
    await table.gm.types("/turn split")
    await table.gm.types("/turn roll 3d6", [5, 5, 5])
    await table.gm.types("/turn roll", [2] * 3)
    assert await progress() == [(1, 3, None), (1, 2, None)]


async def test_short_ways_to_chain_support_and_close(table, cohort, event):
    await table.gm.types("/challenge scav 2 minor unlocks major venger 3 then common sparrow 4")
    await table.friend.types("/turn support")
    (first,), (member,) = (await event()).open, (await event()).huddle.members
    assert (first.follows_win, first.then.follows_win, first.then.then.rating) == (True, False, 4)
    assert not member.leads
    asked = await table.gm.is_refused("/challenge close the challenge", "consequences")
    assert "closed" in await table.gm.presses(asked, "No, just close it")


async def test_a_second_challenge_is_led_by_its_button_or_its_number(table):
    await table.player.types("/character new Anryo primary venger secondary scav")
    await table.friend.types("/character new Kit primary scav secondary venger")
    await table.gm.types("/challenge scav 5 major Vault")
    await table.friend.types("/turn lead")
    board = await table.gm.types("/challenge venger 4 major Hounds")
    led = await table.player.presses(board, "Lead #2")
    assert "Anryo leads (3d6)" in led
    assert "yet to act" not in led
    await table.player.types("/undo")
    typed = await table.player.types("/turn lead #2 I swing at them")
    assert typed.text == "Anryo leads against Major Venger 4 Hounds\n“I swing at them”"
    assert "Anryo leads (3d6)" in table.board()
    await table.friend.is_refused("/turn lead #7", "what 7 means")


async def test_by_post_the_leader_hears_when_all_are_in(table):
    await table.player.types("/character new Anryo primary venger secondary scav")
    await table.friend.types("/character new Kit primary scav secondary venger")
    await table.gm.types("/challenge scav 5 major Vault")
    await table.friend.types("/turn lead")
    assisted = await table.player.types("/turn assist")
    assert assisted.pings == [table.friend.mention]


async def test_a_leader_with_no_dice_is_asked_while_another_has_some(table):
    await table.player.types("/character new Anryo primary venger")
    await table.friend.types("/character new Kit primary scav")
    board = await table.gm.types("/challenge scav 5 major")
    asked = await table.player.is_refused((board, "Lead"), "no dice, where Kit would have some")
    await table.player.presses(asked, "Lead anyway")
    assert "Anryo leads (0d6)" in table.board()
