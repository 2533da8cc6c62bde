import pytest


@pytest.fixture
async def party(table):
    table.third = table.seat("Third")
    await table.player.types("/character new Ash prismatic might 14 grace 9")
    await table.friend.types("/character new Birch prismatic might 8 grace 13")
    await table.third.types("/character new Cedar prismatic might 11 grace 11")
    await table.gm.types("/npc Brigand prismatic might 12 grace 7")
    return table


async def test_working_together_takes_the_better_of_the_two_best_suited(party):
    call = await party.gm.types("/call might any")
    await party.friend.is_refused((call, "Roll with…"), "Ash or Cedar")
    await party.player.presses(call, "Roll", [16])
    await party.third.presses(call, "Roll", [10])
    assert call.headline == "Success for everyone"
    assert await party.track("Ash", "Might Marks") == 1

    picked = await party.gm.types("/call might any Birch")
    await party.friend.presses(picked, "Roll", [1])
    assert picked.headline == "Triumph for everyone"


@pytest.mark.parametrize(
    ("words", "rollers"),
    [
        ("might any Ash Birch Cedar", ["Ash", "Cedar"]),
        ("might all Ash Birch Cedar", ["Ash", "Birch"]),
        ("might Ash Birch Cedar", ["Ash", "Birch", "Cedar"]),
    ],
)
async def test_the_best_suited_are_picked_from_those_named(party, words, rollers):
    call = await party.gm.types(f"/call {words}")
    assert [row.text.split()[0] for row in call.rows if row.button] == rollers


async def test_sneaking_past_sentries_takes_the_worse_of_the_best_and_worst_suited(party):
    call = await party.gm.types("/call all grace sneak past the sentries")
    await party.third.is_refused((call, "Roll with…"), "Birch or Ash")
    await party.friend.presses(call, "Roll", [1])
    await party.player.presses(call, "Roll", [9])
    assert call.headline == "Failure for everyone"


async def test_with_no_sheets_a_group_is_the_first_two_who_roll(table):
    for words, faces, headline in [
        ("might any", ([9], [12]), "Stumble for everyone"),
        ("might all", ([9], [12]), "Failure for everyone"),
        ('might d12 dc3 together "haul"', ([2, 1], [4, 4]), "Triumph for everyone"),
    ]:
        call = await table.gm.types(f"/call prismatic {words}")
        for seat, own, dice in zip(
            (table.player, table.friend), ("9/14", "12"), faces, strict=True
        ):
            assert "Roll" in call.buttons
            roll = await seat.submits(await seat.presses(call, "Roll"), dice, own=own)
        assert "against Might 12" in roll
        assert (call.headline, call.buttons) == (headline, [])
    assert "Open to anyone" in await table.gm.types("/call prismatic might")


async def test_a_contest_against_npcs_is_rolled_at_once(party):
    for words, faces, headline, line in (
        ("might vs Brigand", [9, 11], "Brigand wins", "Might 12/12"),
        ("might vs Brigand", [1, 11], "Ash wins", "Triumph"),
        ("prismatic shove adv might vs Brigand", [5, 9, 4], "Ash wins", "shove"),
        ("might vs Brig grace", [9, 11], "Ash wins", "Grace 7/7"),
        ("might vs Brigand", [6, 6], "Draw", "stay as they were"),
        ("might vs Brigand", [14, 12], "Draw", "Nobody succeeds"),
        ("might adv spend 5 vs Brigand", [19, 10, 2], "Brigand wins", "14 → 9"),
        ("grace vs Brigand d12 dc3", [2, 12, 1], "Ash wins", "Grace 7, DC 3"),
        ("grace classic vs Brigand", [9, 12, 7], "Ash wins", "7 Triumph"),
        ("might vs Old Troll 16 vs 12 vs 5/12", [3, 15, 2, 4], "Old Troll wins", "Opponent 2"),
        ("wits 9/14 vs wits 12/12", [10, 11], "Opponent wins", "Wits 12/12"),
        ("might arm wrestling vs Brigand", [1, 11], "Ash wins", "arm wrestling"),
        ("might rolled 3 vs Brigand rolled 4", [], "Brigand wins", "entered by hand"),
    ):
        card = await party.player.types(f"/challenge {words}", faces)
        assert card.headline == headline, card
        assert line in card
    assert await party.track("Ash", "Might Marks") == 1
    assert await party.track("Brigand", "Might Marks") == 0
    await party.player.is_refused("/challenge might vs Brigand dis", "Only the GM")
    card = await party.gm.types("/challenge Ash grace vs Brigand dis", [5, 1, 8])
    assert card.headline == "Ash wins"


async def test_another_players_character_waits_for_their_press(party):
    card = await party.player.types("/challenge might spend 2 vs Birch vs Cedar", [])
    assert party.friend.mention in card.pings
    assert [card.row(name).button for name in ("Ash", "Birch", "Cedar")] == [None, "Roll", "Roll"]
    await party.player.is_refused((card, "Roll", "Birch"), "Birch")
    await party.friend.presses(card, "Roll", [])
    assert await party.track("Ash", "Might") == 14
    await party.restart()
    form = await party.third.presses(card, "Roll with…")
    await party.third.submits(
        form, [5, 8, 19, 7], attribute="Grace", advantage="Advantage", spend="Spend 1"
    )
    assert (card.headline, card.buttons) == ("Cedar wins", [])
    assert await party.track("Ash", "Might") == 12
    assert await party.track("Birch", "Might Marks") == 1
    assert await party.track("Cedar", "Grace") == 10
    recap = await party.gm.types("/log recap full")
    assert [row.text for row in recap.rows if "Cedar" in row.text and "Birch" in row.text] == [
        recap.row("Cedar wins").text
    ]

    card = await party.player.types("/challenge might vs Birch", [])
    assert (await party.third.presses(card, "More…")).buttons == ["Odds"]
    await party.friend.presses(card, "Call it off", [])
    assert card.headline == "No contest"
    card = await party.player.types("/challenge might vs Birch", [])
    await party.gm.presses(card, "Roll", [3, 2])
    assert card.headline == "Ash wins"
    card = await party.player.types("/challenge might vs Birch vs Cedar", [])
    await party.gm.presses(card, "Roll for all", [3, 2, 4])
    assert card.headline == "Cedar wins"


async def test_a_contest_that_the_gm_starts_waits_for_the_player(party):
    card = await party.gm.types("/challenge Brigand might vs Ash", [])
    assert card.pings == [party.player.mention]
    await party.player.presses(card, "Roll", [3, 4])
    assert card.headline == "Ash wins"


async def test_a_typo_in_roll_with_offers_a_fix_that_is_applied(party):
    card = await party.player.types("/challenge grace vs Birch", [])
    form = await party.friend.presses(card, "Roll with…")
    asked = await party.friend.submits(form, [], attribute=[], other="migth")
    await party.friend.presses(asked, "Yes, Might", [3, 10])
    assert card.headline == "Ash wins"
    assert await party.track("Birch", "Might Marks") == 1


async def test_a_house_rule_lets_the_highest_roll_that_passes_win(party):
    words = "prismatic 9/14 vs Troll 12"
    assert (await party.gm.types(f"/challenge {words}", [11, 4])).headline == "Troll wins"
    assert "our ruling" in await party.gm.types("/help contest")
    await party.gm.types("/table rules contest winner roll")
    assert (await party.gm.types(f"/challenge {words}", [11, 4])).headline == "GM wins"
    # Of 400 rolls: faces 1 to 11 beat 9 failures and 0 to 10 passes, and 12 and 13 beat all 20.
    assert (await party.gm.types(f"/odds {words}", [])).headline.startswith("48.5%")


async def test_the_wording_of_a_contest(party):
    card = await party.player.types('/challenge might adv spend 5 "tug of war" vs Birch', [])
    assert card.text.splitlines() == [
        "🎲 Contest · tug of war",
        "Ash Might 14/14 · ready",
        "advantage · spend 5",
        "Birch Might 8/8",
        "to roll",
        "d20 · rolled once all are ready",
    ]
    await party.friend.presses(card, "Roll", [19, 10, 2])
    assert card.text.splitlines() == [
        "✅ Birch wins · tug of war",
        "Ash 19 10 Stumble · Might 9/14",
        "Birch 2 Success · Might 8/8",
        "The better result wins.",
        "Ash Might 14 → 9",
        "d20 contest · Ash: advantage, spend 5",
    ]


async def test_a_waiting_contest_keeps_dice_that_were_rolled_at_home(party):
    card = await party.player.types("/challenge might rolled 3 vs Birch", [])
    assert "rolled 3" in card
    await party.friend.presses(card, "Roll", [5])
    assert (card.headline, card.footer) == ("Birch wins", "d20 contest · Ash: entered by hand")

    card = await party.player.types("/challenge might vs Birch rolled 6 4", [])
    await party.friend.presses(card, "Roll", [])
    assert card.headline == "Ash wins"

    card = await party.player.types("/challenge might vs Birch", [])
    form = await party.friend.presses(card, "Roll with…")
    assert "Too many" in await party.friend.submits(form, [], other="rolled 12 19")
    form = await party.friend.presses(card, "Roll with…")
    await party.friend.submits(form, [11], attribute="Grace", other="adv rolled 12 19")
    assert card.headline == "Birch wins"
    assert "2 dice rolled" in await party.gm.types("/log dice")

    await party.gm.types("/table rules rolled gm")
    card = await party.player.types("/challenge might vs Birch", [])
    form = await party.friend.presses(card, "Roll with…")
    assert "Only the GM" in await party.friend.submits(form, [], other="rolled 7")


@pytest.mark.parametrize("secrecy", ["secret", "blind"])
async def test_a_waiting_contest_stays_secret_until_it_is_revealed(party, secrecy):
    card = await party.player.types(f"/challenge might vs Birch {secrecy}", [])
    stub = await party.friend.presses(card, "Roll", [17, 3])
    assert (card.headline, card.buttons) == ("Rolled in secret", [])
    assert not any("wins" in each or "17" in each for each in party.messages())
    assert await party.track("Ash", "Might Marks") == 0
    await party.third.is_refused((stub, "Peek"))
    for seat in (party.player, party.friend):
        assert ("Birch wins" in await seat.presses(stub, "Peek")) == (secrecy == "secret")
    assert (await party.gm.presses(stub, "Reveal")).headline == "Birch wins"
    assert await party.track("Ash", "Might Marks") == 1


async def test_a_side_with_no_attribute_picks_its_own(party):
    card = await party.player.types("/challenge prismatic 9/14 vs 12/12 vs Ash", [])
    await party.friend.is_refused((card, "Pick…"))
    await party.player.presses(await party.player.presses(card, "Pick…"), "Grace 9/9", [10, 13, 8])
    assert card.headline == "Ash wins"
    assert "Stumble" in card.row("Player").text


async def test_contests_that_cannot_be_are_refused(party):
    await party.gm.types("/npc Dog tails body d6")
    await party.gm.types("/npc Guard x2 prismatic might 9")
    for words, saying in {
        "might vs Guard": "could be Guard 1 or Guard 2",
        "might": "each side of vs",
        "might vs": "each side of vs",
        "might vs adv": "needs a score",
        "might vs Nobody": "no character called",
        "might vs Ash": "only one side",
        "might vs Dog": "another game",
        "might vs Birch spend 2": "can act for or change Birch",
        "might vs Brigand spend 2 dis": "can act for or change Brigand",
        "might vs Brigand spend 2": "Whom is spend 2 for?",
        "prismatic Birch might vs Brigand": "can act for or change Birch",
        "might spend 15 vs Birch": "more than the Remainder",
        "might d12 vs Brigand d20": "same mechanic",
        "might vs Brigand dc3": "no DC",
        "might vs Birch rolled 3 4 5": "Too many dice",
        "might adv vs Birch rolled 3": "Too few dice",
        "might vs Birch rolled 3 secret": "either rolled or secret",
        "might" + " vs 9" * 12: "at most 12 sides",
    }.items():
        await party.player.is_refused(f"/challenge {words}", saying)


async def test_part_of_a_foes_name_is_offered_whole(party):
    await party.gm.types("/npc Glass Ogre might 12")
    question = await party.player.is_refused("/challenge might against the ogre", "Did you mean")
    assert question.buttons == ["Glass Ogre"]


async def test_the_odds_of_a_contest(party):
    # Of 400 rolls, Might 14 against Might 8 ties in 7, and both fail in 7 × 13. Birch wins with
    # a 1 against 19 faces, and with 2 to 7 against 7 failures and 0 to 5 lower successes: 76.
    typed = await party.player.types("/odds might vs Birch", [])
    card = await party.player.types("/challenge might vs Birch", [])
    for odds in (typed, await party.friend.presses(card, "Odds", [])):
        assert odds.headline == "56.5% that Ash wins"
        assert all(
            chance in odds.row(label).text
            for label, chance in {
                "Birch wins": "19.0%",
                "Draw: a tie": "1.8%",
                "Draw: all": "22.8%",
            }.items()
        )

    asked = await party.friend.is_refused("/odds prismatic 9/14 vs Ash", "Which Attribute?")
    assert "Ash Grace 9/9" in await party.friend.presses(asked, "Grace", [])

    await party.gm.types("/npc Wight prismatic might 17 hidden")
    await party.player.is_refused("/odds might vs Wight", "hidden")
    assert "17" not in await party.player.types("/challenge might vs Wight", [3, 4])
    assert "17" not in await party.player.is_refused("/odds might vs Wight spend 30 adv", "hidden")
    card = await party.player.types("/challenge might vs Wight vs Birch")
    assert "17" not in card
    assert "Odds" not in (await party.player.presses(card, "More…")).buttons
    assert "Odds" in (await party.gm.presses(card, "More…")).buttons


async def test_a_waiting_contest_uses_the_sheets_as_they_are_when_it_is_rolled(party):
    card = await party.player.types("/challenge might spend 4 vs Birch", [])
    await party.player.types("/track might =3")
    await party.friend.is_refused((card, "Roll"), "more than the Remainder")
    await party.player.types("/character edit drop might")
    await party.friend.is_refused((card, "Roll"), "Ash's Might is no longer")
    await party.player.presses(await party.player.types("/character delete Ash"), "Delete Ash")
    await party.player.presses(card, "Call it off", [])
    assert card.headline == "No contest"


async def test_a_contest_says_why_advantage_dropped_the_higher_pass(party):
    line = "/challenge prismatic 15/15 adv vs Troll 12"
    assert "keeps the lowest" in await party.gm.types(line, [3, 14, 8])
    assert "keeps the lowest" not in await party.gm.types(line, [3, 15, 8])


async def test_a_test_that_spends_still_answers_the_call_with_its_advantage(table):
    await table.player.types("/character new Zed prismatic grace 8")
    call = await table.gm.types("/call grace with advantage")
    card = await table.player.types("/test grace spend 1", [15, 3])
    assert (card.headline, await table.track("Zed", "Grace")) == ("Success", 7)
    assert "1 of 1 passed" in call
