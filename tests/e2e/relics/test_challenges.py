async def test_a_cohort_beats_a_challenge_by_buttons(table):
    await table.player.types("/character new Anryo primary scav")
    await table.friend.types("/character new Seranos secondary scav")
    card = await table.gm.types("/challenge scav 5 major 3 rounds")
    assert f"{table.gm.shown} takes the GM's seat" in card
    assert card.buttons[:3] == ["Lead", "Assist", "Roll"]

    await table.player.presses(card, "Lead")
    await table.friend.presses(card, "Assist")
    assert "4d6" in card

    first, card = card, await table.player.presses(card, "Roll", [5, 6, 2, 3])
    assert card.headline == "2 dice resolved"
    assert first.buttons == []

    card = await table.gm.presses(card, "Roll", [5, 2, 3])
    assert card.headline == "3 Stress"
    assert "A6 A6 5 2 3" in card
    assert "2 rounds left" in card
    assert [await table.track(pc, "Stress") for pc in ("Anryo", "Seranos")] == [2, 1]

    card = await table.friend.presses(card, "Roll", [6, 6, 5, 5])
    assert (card.headline, card.buttons) == ("Beaten!", [])


async def test_the_timer_runs_out_with_no_sheets(table):
    await table.gm.types("/challenge scav 2 minor for 1 round")
    await table.player.types("/turn roll 3d6", [5, 2, 2])
    card = await table.gm.types("/turn roll", [6])
    assert card.headline == "Time has run out"
    assert (await table.stored()).counter("Cohort Stress").value == 2
    await table.player.is_refused("/turn roll 3d6", "No Challenge is open")


async def test_leading_without_a_sheet_asks_for_a_rank(table):
    card = await table.gm.types("/challenge scav 5 major")
    question = await table.player.is_refused((card, "Lead"), "Rank in Scav")
    await table.player.presses(question, "Primary")
    assert "Player leads, with a pool of 3d6" in card


async def test_what_is_the_gms(table):
    await table.gm.types("/challenge scav 5 major")
    await table.player.is_refused("/challenge venger 3 minor", "Only the GM", table.gm.shown)
    await table.player.types("/turn roll 1d6", [2])
    await table.player.is_refused("/turn roll", "Only the GM")


async def test_bad_challenges(table):
    await table.gm.is_refused("/challenge scav 9999999 major", "1 to 60", "/challenge scav 5 major")
    await table.gm.is_refused("/challenge scav 5 majr", "majr", "major")
    await table.gm.is_refused("/challenge scav major", "rating")
    await table.gm.is_refused("/challenge scav 5 6 major", "5 and 6")
