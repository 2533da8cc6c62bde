ASH = "/character new Ash prismatic might 14 grace 9"


async def test_the_reference_examples_need_no_sheet(table):
    examples = {
        "9/14": {
            1: "Triumph",
            8: "Success",
            9: "Stumble",
            13: "Stumble",
            14: "Failure",
            20: "Fumble",
        },
        "9/14 adv": {(1, 20): "Triumph"},
        "9/14 dis": {(1, 20): "Fumble"},
        "d12 8 dc3 encumbered": {2: "Stumble", 3: "Success", 7: "Success", 8: "Failure"},
        "d12 8 dc3": {(5, 5): "Triumph", (2, 2): "Success", (9, 9): "Fumble", (2, 11): "Stumble"},
        "d12 8 dc3 adv": {(5, 9, 9): "Triumph"},
        "d12 8 dc3 dis 2": {(2, 5): "Stumble", (5, 11): "Failure", (5, 5): "Triumph"},
        "classic 8 dc3 npc": {2: "Stumble", 3: "Fumble", 4: "Success", 8: "Triumph", 9: "Failure"},
        "classic 5 dc5": {(5, 4): "Triumph"},
    }
    for words, rolls in examples.items():
        for faces, grade in rolls.items():
            dice = faces if isinstance(faces, tuple) else [faces]
            card = await table.player.types(f"/test prismatic {words}", dice)
            assert card.headline == grade, (words, faces)
            assert ("Marks the Attribute" in card) == (
                grade == "Failure" and "classic" not in words
            )


async def test_ordinary_spellings_read_alike(table):
    for line in (
        "might 9/14 adv",
        "Prismatic Might 9 / 14, with advantage.",
        "prismatic might 9 of 14 d20 adv:1",
        "might ９/１４ ADV lift the gate",
    ):
        card = await table.player.types(f"/test {line}", [15, 4])
        assert (card.headline, "Might 9/14" in card) == ("Success", True), line
    for name, dc in {"easy": 1, "challenging": 3, "arduous": 5, "herculean": 7, "vs 4": 4}.items():
        assert f"DC {dc}" in await table.player.types(f"/test d12 8 {name}")


async def test_spending_restoring_and_marks(table):
    await table.player.types(ASH)
    card = await table.player.types("/test might spend 5", [9])
    assert card.headline == "Stumble"
    assert await table.track("Ash", "Might") == 9
    await table.player.is_refused("/test might spend 10", "more than the Remainder")
    await table.player.is_refused("/test might 20/20 spend 10", "more than the Remainder")
    await table.player.types("/track might +2")
    assert (await table.player.types("/test might", [10])).headline == "Success"

    assert "Might Marks 0 → 1" in await table.player.types("/test might", [14])
    await table.player.types("/test might", [20])
    assert await table.track("Ash", "Might Marks") == 1
    await table.player.types("/track might marks +2")
    sheet = await table.player.types("/character show")
    assert "Might Marks 3" in sheet
    assert "Grace Marks" not in sheet

    assert "11 → 14" in await table.player.types("/rest")
    assert await table.track("Ash", "Might Marks") == 3
    await table.player.types("/track grace -4")
    await table.friend.is_refused("/rest prismatic Ash", "can act for or change Ash")
    await table.gm.types("/table gm")
    assert "5 → 9" in await table.gm.types("/rest all")
    assert "9 → 7" in await table.friend.types("/test 9/14 spend 2", [7])


async def test_the_wording_of_a_test(table):
    await table.player.types(ASH)
    card = await table.player.types("/test might adv spend 2 lift the gate", [17, 15])
    assert card.text.splitlines() == [
        "❌ Failure · Ash · lift the gate",
        "17 15 15 against Might 12/14",
        "Might 14 → 12",
        "Might Marks 0 → 1",
        ("With 12 left, a roll of 12 to 13 is a Stumble, which works but at a cost."),
        "Failing earns a Mark. The table decides what Marks do.",
        "d20 · advantage · spend 2",
    ]


async def test_the_whole_remainder_can_be_spent(table):
    await table.player.types(ASH)
    assert (await table.player.types("/test might spend 14", [2])).headline == "Stumble"
    assert await table.track("Ash", "Might") == 0


async def test_advantage_stacks_cancels_and_comes_by_default_on_d12s(table):
    await table.player.types(ASH)
    for words, faces, grade in (
        ("adv adv", [19, 18, 3], "Success"),
        ("adv 2 dis", [19, 3], "Success"),
        ("adv dis", [19], "Failure"),
        ("adv dis x3", [3, 4, 19], "Failure"),
        ("encumbered", [3], "Success"),
        ("d12 arduous", [11, 6], "Success"),
        ("d12 arduous dis", [4], "Stumble"),
        ("d12 arduous encumbered", [4], "Stumble"),
    ):
        assert (await table.player.types(f"/test grace {words}", faces)).headline == grade, words
    await table.player.types("/character edit encumbered")
    assert "encumbered" in (await table.player.types("/test grace d12 easy", [4])).footer
    assert "by default" in await table.player.types("/test grace d12 easy unencumbered", [4, 5])


async def test_house_rules_and_npcs(table):
    await table.player.types(ASH)
    await table.gm.types("/npc Brigand prismatic might 8 hidden")
    await table.gm.types("/table rules mechanic d12")
    await table.gm.types("/table rules fumble marks on")
    assert "Grace Marks 0 → 1" in await table.player.types("/test grace dc3", [10, 10])
    card = await table.gm.types("/test might dc3 spend 2 as Brigand", [11])
    assert card.headline == "Failure"
    assert not any(secret in card for secret in ("Marks", "8", "6"))
    await table.gm.types("/table rules default advantage on")
    assert (await table.player.types("/test grace d20", [19, 1])).headline == "Triumph"
    await table.gm.types("/table rules default advantage off")
    assert (await table.player.types("/test grace dc3", [2])).headline == "Stumble"


async def test_a_repeat_of_a_failed_test_is_flagged_to_the_gm(table):
    flag = "This same Test failed"
    await table.gm.types("/npc Brigand prismatic might 8")
    await table.player.types(ASH)
    assert flag not in await table.player.types("/test grace catch the urn", [15])
    for other in ("might catch the urn", "grace mend the urn", "grace", "grace"):
        assert flag not in await table.player.types(f"/test {other}", [15])
    await table.restart()
    card = await table.player.types("/test Grace adv Catch the urn!", [2, 3])
    assert flag in card
    assert table.gm.mention in card.pings
    assert flag not in await table.player.types("/test grace catch the urn", [15])
    assert flag in await table.gm.types("/test grace as Ash catch the urn", [15])

    assert flag not in await table.friend.types("/test 9/14 catch the urn", [20])
    assert flag in await table.friend.types("/test 7/14 catch the urn", [20])
    await table.wait(4 * 24 * 60 * 60)
    assert flag not in await table.friend.types("/test 7/14 catch the urn", [20])


async def test_what_is_impossible_or_unclear_is_refused(table):
    await table.friend.is_refused("/test prismatic", "score")
    await table.player.types(ASH)
    for words, saying in {
        "prismatic 14/9": "from 0 to its Maximum",
        "prismatic 0": "from 1 to 99",
        "prismatic 9/14 12": "each give",
        "might classic dc3": "from 2 to 12",
        "grace classic dc8": "from 0 to 7",
        "might adv 9 adv": "at most 9",
        "might d12 d20": "each give the mechanic",
        "might 2d20": "2d20",
        "might force door 3": "score, or part of your note",
        "might 3 doors down": "score, or part of your note",
        "might vs 12/12": "is a contest",
        "might press the advantage": "part of your note",
        "mihgt 9/14": "Did you mean Might",
    }.items():
        await table.player.is_refused(f"/test {words}", saying)
    for words, fix, faces, against in (
        ("might dc3", "Roll it on d12s", [4, 5], "Might 14, DC 3"),
        ("might dc3", "Leave out the DC", [4], "Might 14/14"),
        ("grace d12", "Arduous, DC 5", [4, 5], "Grace 9, DC 5"),
        ("prismatic climb the wall", "Grace", [4], "Grace 9/9"),
        ("gr adv", "Grace", [4, 5], "Grace 9/9"),
    ):
        asked = await table.player.is_refused(f"/test {words}")
        assert against in await table.player.presses(asked, fix, faces), words


async def test_odds_in_each_mechanic(table):
    await table.player.types(ASH)
    before = await table.everything()
    for words, headline, line in (
        ("might spend 5", "65.0% to pass", "Stumble 25.0%"),
        ("prismatic 9/14 adv", "87.8% to pass", "Triumph 9.8%"),
        ("prismatic d12 8 dc3", "82.6% to pass", "Success 63.9%"),
        ("prismatic classic 8 dc3", "82.6% to pass", "Triumph 16.0%"),
        ("grace d12 arduous encumbered", "66.7% to pass", "Stumble 33.3%"),
        ("might adv 2", "95.7% to pass", "Fumble 1 in 8,000"),
    ):
        card = await table.player.types(f"/odds {words}", [])
        assert card.headline == headline, card
        assert line in card
    assert await table.everything() == before


async def test_a_blind_test_is_paid_for_at_once_and_marks_when_revealed(table):
    await table.gm.types("/table gm")
    await table.player.types(ASH)
    stub = await table.player.types("/test might spend 2 blind", [15])
    assert "Failure" not in stub
    assert (await table.track("Ash", "Might"), await table.track("Ash", "Might Marks")) == (12, 0)
    await table.gm.presses(stub, "Reveal", [])
    assert await table.track("Ash", "Might Marks") == 1


async def test_conditions_and_a_heavy_bag_change_how_many_dice_are_rolled(table):
    await table.gm.types("/table gm")
    await table.gm.types("/table rules carry 4")
    await table.player.types("/character new Ash prismatic might 9")
    await table.player.types("/bag add 90 coins, 4 torches")
    await table.player.types("/test might d12 dc3", [4, 5])
    await table.player.types("/bag add rope")
    assert "encumbered" in (await table.player.types("/test might d12 dc3", [4])).footer
    await table.gm.types("/track Ash dazed disadvantage")
    assert (await table.player.types("/test might", [3, 15])).headline == "Failure"
    await table.player.types("/test might adv", [3])
    await table.player.types("/challenge might vs Troll 10", [3, 15, 4])
