ZAGOR = "/character new Zagor skill 9 stamina 20 luck 10 lore healing brawl tracking"
MIRA = "/character new Mira skill 8 stamina 10/18 luck 7 athletics hunting robbery weaponskill"


async def test_in_a_channel_that_has_never_seen_the_bot(table):
    for line, dice, headline in [
        ("skill 6 +2", [1, 3], "Success"),
        ("skill 5 +2", [1, 3], "Failure"),
        ("Skill:5+2.", [1, 3], "Failure"),
        ("−2 skill9", [5, 6], "Success"),
        ("skill 12", [6, 6], "Fumble"),
        ("athletics 9", [1, 1], "Mighty Success"),
        ("sixth sense 9 untrained", [4, 4, 2], "Failure"),
        ("skill 9 4d6", [2, 2, 2, 3], "Success"),
        ("skill 9 four dice", [2, 2, 2, 4], "Failure"),
        ("skill 9 with three dice", [2, 3, 4], "Success"),
        ("skill 5 adding 2", [1, 3], "Failure"),
        ("your Skill 6, adding 2 to the number rolled", [1, 3], "Success"),
        ("skill 9 subtracting two", [5, 6], "Success"),
        ("your luck 9", [4, 5], "Lucky"),
        ("luck 9", [6, 6], "Unlucky"),
        ("magic 12", [6, 6], "Success"),
    ]:
        card = await table.player.types(f"/test {line}", dice)
        assert (card.headline, card.private) == (headline, False), line
    card = await table.player.types("/test skill 9 +2 pick the lock", [1, 3])
    assert card.text.splitlines() == [
        "✅ Success · Player · pick the lock",
        "1 3 +2 = 6 against Skill 9",
        "+2 on the dice makes it harder",
    ]


async def test_the_sheet_decides_the_dice_and_only_luck_wears_out(table):
    await table.player.types(f"{ZAGOR} magic 8")
    assert (await table.player.types("/test lore", [4, 5])).headline == "Success"
    assert "without Robbery" in await table.player.types("/test robbery pick lock", [4, 5, 1])
    assert (await table.player.types("/test skill four dice", [2, 2, 2, 4])).headline == "Failure"
    assert (await table.player.types("/test skill adding 2", [4, 4])).headline == "Failure"
    assert "cannot fail" in await table.player.types("/test stamina", [6, 6])
    await table.player.types("/test magic", [6, 6])
    assert "10 → 9" in await table.player.types("/test luck", [5, 5])
    assert (await table.player.types("/test luck fail -3", [5, 5])).headline == "Unlucky"
    tracks = (await table.character("Zagor")).tracks
    assert [each.value for each in tracks] == [9, 17, 8, 8, 10]


async def test_bad_tests_are_refused(table):
    await table.player.is_refused("/test luck", "What is your Luck?")
    await table.player.types(ZAGOR)
    for words, saying in [
        ("skill 5d6", "2 to 4"),
        ("skill five dice", "2 to 4"),
        ("skill 9 10", "Keep one"),
        ("skill 9 dc4", "no Difficulty"),
        ("athletcs", "athletics"),
        ("luck lore", "Feats go with"),
        ("magic", "has no Magic"),
        ("skill required", "Name the Feat"),
        ("skill +999", "-20 to 20"),
    ]:
        await table.player.is_refused(f"/test {words}", saying)


async def test_a_barred_task_and_luck_in_its_place(table):
    await table.gm.types("/table gm")
    await table.player.types(MIRA)
    assert (await table.player.types("/test robbery required", [3, 3])).headline == "Success"
    card = await table.player.types("/test lore required fail -2", [])
    assert card.headline == "Barred"
    await table.player.is_refused((card, "Allow Luck instead"), "Only the GM")
    await table.gm.presses(card, "Allow Luck instead", [])
    await table.friend.is_refused((card, "Test Luck"), "Mira")
    assert (await table.player.presses(card, "Test Luck", [4, 4])).headline == "Unlucky"
    assert [await table.track("Mira", name) for name in ("Luck", "Stamina")] == [6, 8]

    card = await table.friend.types("/test lore required untrained", [])
    await table.gm.presses(card, "Allow Luck instead", [])
    form = await table.friend.presses(card, "Test Luck")
    assert (await table.friend.submits(form, [3, 4], luck="6")).headline == "Unlucky"


async def test_literacy_in_a_call(table):
    await table.player.types(ZAGOR)
    await table.friend.types(MIRA)
    call = await table.gm.types("/call literacy")
    assert (await table.player.presses(call, "Roll", [])).headline == "Success"
    barred = await table.friend.presses(call, "Roll", [])
    assert call.headline == "1 of 2 passed"
    await table.gm.presses(barred, "Allow Luck instead")
    await table.friend.presses(barred, "Test Luck", [1, 2])
    assert call.headline == "2 of 2 passed"


async def test_a_call_for_luck_within_a_time(table):
    await table.player.types(ZAGOR)
    await table.friend.types(MIRA)
    call = await table.gm.types("/call luck within 10m")
    await table.player.presses(call, "Roll", [5, 5])
    await table.wait(601)
    assert table.board() is None
    assert [await table.track(name, "Luck") for name in ("Zagor", "Mira")] == [9, 7]


async def test_the_cure_is_tried_once_a_scene(table):
    await table.player.types(ZAGOR)
    await table.friend.types(MIRA)
    await table.friend.is_refused("/test healing on Zagor", "needs the Healing Feat")
    await table.player.is_refused("/test healing on me", "nothing to cure")
    assert "10 → 12" in await table.player.types("/test healing on mira", [4, 5])
    await table.player.is_refused("/test healing on me", "already tried")
    await table.player.types("/rest scene")
    await table.player.types("/test healing Mira", [5, 5])
    await table.player.is_refused("/test healing on Mira", "already tried")
    assert await table.track("Mira", "Stamina") == 12


async def test_odds_and_the_house_rule_for_ones(table):
    await table.gm.types("/table gm")
    assert (await table.player.types("/odds skill 7 +5", [])).headline == "2.8% to pass"
    assert (await table.player.types("/odds lore 7 +5 untrained", [])).headline == "0.5% to pass"
    await table.gm.types("/table rules mighty success two ones")
    card = await table.player.types("/odds athletics 7 untrained", [])
    assert card.headline == "17.6% to pass"
    assert "Mighty Success 7.4%" in card
    await table.gm.types("/table rules mighty success all ones")
    assert (await table.player.types("/odds athletics 7 3d6", [])).headline == "16.2% to pass"
    await table.player.types(ZAGOR)
    assert (await table.player.types("/odds luck", [])).headline == "91.7% to pass"
    assert await table.track("Zagor", "Luck") == 10


async def test_a_hidden_character_shows_no_numbers(table):
    await table.gm.types("/npc Spy skill 11 stamina 17 luck 12 hidden")
    for words in ("skill", "luck", "stamina"):
        card = await table.gm.types(f"/test {words} as Spy", [3, 4])
        assert not any(map(str.isdigit, card.text)), card


async def test_a_number_in_a_note_does_not_replace_the_sheets_score(table):
    await table.player.types(ZAGOR)
    asked = await table.player.is_refused("/test skill open door 3", "or part of your note")
    assert "against Skill 9" in await table.player.presses(asked, "“open door 3” is a note")
    await table.player.is_refused("/test luck vs 4", "no Difficulty")


async def test_calls_and_odds_read_as_a_test_does(table):
    await table.player.types(ZAGOR)
    await table.friend.types(MIRA)
    assert "against Skill 7" in await table.player.types("/test skill 7 jump the pit")
    await table.player.is_refused("/test athletics never trained", "never trained")
    await table.gm.is_refused("/call luck room 12", "everyone's score")
    await table.gm.is_refused("/call skill vs 12", "what vs 12 means")
    await table.gm.is_refused("/call athletics dc 12", "what dc 12 means")
    await table.gm.is_refused("/call athletics dc12", "what dc12 means")
    assert (await table.player.types("/odds healing on Mira")).headline == "83.3% to pass"
    call = await table.gm.types("/call Zagor healing on Mira")
    assert "10 → 12" in await table.player.presses(call, "Roll", [2, 3])


async def test_a_cost_in_a_calls_note_is_asked_about(table):
    await table.gm.types("/table gm")
    await table.player.types("/character new Ash skill 9 stamina 20 luck 6")
    form = await table.gm.presses(await table.gm.types("/gm"), "Call for a roll…")
    asked = await table.gm.submits(form, test="Luck", note="dodge the dart or lose 3 Stamina")
    call = await table.gm.presses(asked, "Yes, on a failure")
    await table.player.presses(call, "Roll", [3, 4])
    assert await table.track("Ash", "Stamina") == 17
