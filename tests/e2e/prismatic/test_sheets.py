from tests.support.files import exported, imports


async def scores(table, name="Ash"):
    return {each.name: str(each) for each in (await table.character(name)).shown_tracks}


async def test_the_player_names_the_attributes(table):
    await table.player.types(
        "/character new Old Tom prismatic STR: 14, animal handling 7/9, ténacité=12, body 10"
    )
    assert await scores(table, "Old Tom") == {
        "STR": "14/14",
        "Animal Handling": "7/9",
        "Ténacité": "12/12",
        "Body": "10/10",
    }
    for words, against in {
        "str": "STR 14/14",
        "animal handling calm the mule": "Animal Handling 7/9",
        "tenacite": "Ténacité 12/12",
        "body": "Body 10/10",
    }.items():
        assert against in await table.player.types(f"/test {words}", [5])
    assert "Animal Handling" in await table.player.suggestions("/test ani")


async def test_editing_keeps_what_is_spent_and_marked(table):
    await table.player.types("/character new Ash prismatic might 9/14 grace 9 might marks 2")
    await table.player.types("/character edit might 15 grace 10 wits 8 encumbered")
    expected = {"Might": "9/15", "Grace": "10/10", "Wits": "8/8", "Might Marks": "2"}
    assert await scores(table) == expected
    await table.player.submits(await table.player.types("/character edit"))
    assert await scores(table) == expected
    assert (await table.character("Ash")).encumbered

    asked = await table.player.is_refused("/character edit sight 7", "did you mean Might")
    await table.player.presses(asked, "A new Attribute")
    await table.player.types("/character edit drop might")
    assert await scores(table) == {"Grace": "10/10", "Wits": "8/8", "Sight": "7/7"}


async def test_impossible_sheets_are_refused_with_the_rule(table):
    thirteen = " ".join(f"x{letter} 9" for letter in "abcdefghijklm")
    for words, saying in {
        "": "from 1 to 12 Attributes",
        thirteen: "from 1 to 12 Attributes",
        "might 15/14": "from 0 to its Maximum",
        "might 0": "from 1 to 99",
        "might 100": "from 1 to 99",
        "might 14 Might 12": "twice",
        "might 14 grace": "grace",
        "might 14 grace marks 2": "Marks follow",
        "advantage 9": "another name",
        "all 9": "another name",
        "m&m 9": "three words",
        f"{'a' * 33} 9": "at most 32",
    }.items():
        await table.player.is_refused(f"/character new Ash prismatic {words}", saying)


async def test_the_games_name_outweighs_an_attribute_that_another_game_owns(table):
    await table.player.types("/character new Ash prismatic body 10")
    assert await scores(table) == {"Body": "10/10"}


async def test_a_count_before_advantage_is_asked_about(table):
    await table.player.types("/character new Ash prismatic might 14")
    asked = await table.player.is_refused("/test might 2 adv", "or how many")
    assert "Might 14/14" in await table.player.presses(asked, "How many", [15, 16, 3])
    await table.player.is_refused("/test might not encumbered d12 dc3", "not encumbered")


async def test_a_counter_of_ones_own_is_not_taken_for_marks(table):
    await table.player.types("/character new Ash prismatic might 14 might marks 2")
    await table.player.types("/track new rations 0 for Ash")
    await table.player.submits(await table.player.types("/character edit"))
    await table.gm.types("/gm")
    await imports(table.gm, await exported(table.gm))
    assert await scores(table) == {"Might": "14/14", "Might Marks": "2", "rations": "0"}
