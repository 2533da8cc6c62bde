import pytest

from tests.support.screens import edit, edit_forms


async def test_the_starting_rules(table):
    for words, shown in {
        "Rarity unicorn brainy": ["Body d4 · Mind d6 · Charm d6", "Telekinesis d6", "10/10"],
        "Mac strong earth pony": ["Body d8 · Mind d4", "Stout Heart d6", "12/12"],
        "Maud earth brainy cutie mark rock lore": ["Body d6 · Mind d6", "Rock Lore d6"],
        "Dash pegasus strong cutie mark fly quirk overconfident": ["Fly d8", "Overconfident"],
        "Gus kind griffon body d8 quirk short fuse fly d6": ["Griffon", "Short Fuse", "Fly d6"],
        "Ash body d6 armor 1 speed 9 stamina 20": ["Armour 1", "9 yards (4 squares)", "20/20"],
    }.items():
        card = await table.player.types(f"/character new {words}")
        assert all(text in card for text in shown), card
    question = await table.player.is_refused("/character new Twi unicorn", "strong or brainy")
    assert "Body d4" in await table.player.presses(question, "Brainy")
    await table.player.is_refused("/character new Twi2 unicorn brany fly d6", "brainy")
    await table.player.is_refused("/character new Flut mind d6 quirk very shy fly d6", "comma")


async def test_a_whole_sheet_survives_its_form(table):
    await table.player.types(
        '/character new Ash kind "diamond dog" body d8 "Dig, Dig" d10 Special Skill: Mining d4 '
        'quirk "fear of d6s" level 3 armour 2 speed 0 size large mana 7 stamina 30 tokens 9'
    )
    before = await table.character("Ash")
    assert (before.sheet.biped, before.track("Tokens").value) == (True, 9)
    for form in await edit_forms(table.player, await table.player.types("/character edit")):
        await table.player.submits(form)
    assert await table.character("Ash") == before


async def test_one_token_for_each_person_at_the_table(table):
    assert "Tokens 2" in await table.player.types("/character new Applejack body d8")
    assert "Tokens 3" in await table.friend.types("/character new Rarity body d6")
    await table.friend.types("/character new Sweetie body d4")
    assert "Tokens" not in await table.gm.types("/npc Dog body d6")
    assert await table.track("Applejack", "Tokens") == 3


@pytest.mark.usefixtures("ponies")
async def test_rest(table, stamina):
    await table.gm.types("/stamina all =1")
    for words, after in {"": 2, "bed": 4, "meal ponybalm": 6, "bed and hot meal": 9}.items():
        await table.player.types(f"/rest {words}")
        assert await stamina("Applejack") == [after], words
    for words, after in {
        "I camp for two nights and eat": 4,
        "bed 3 nights": 7,
        "a week": 8,
    }.items():
        await table.gm.types("/stamina all =1")
        await table.player.types(f"/rest {words}")
        assert await stamina("Applejack") == [after], words
    await table.player.is_refused("/rest bed Rarity", "or the GM")
    await table.player.is_refused("/rest bed outdoors", "Keep one")
    await table.gm.types("/rest full everypony")
    assert await stamina("Applejack", "Rarity") == [12, 14]


@pytest.mark.usefixtures("ponies")
async def test_levelling_up(table):
    await table.player.types("/character edit lasso d6")
    await table.player.types("/test body bucking dc8 fail -3", [1, 2])
    await table.friend.is_refused("/character level-up Applejack", "or the GM")
    form, twice, wrong = [await table.player.types("/character level-up") for _ in range(3)]
    assert (await table.player.submits(wrong, trait=["body"], extra="bucking")).private
    card = await table.player.submits(form, trait=["mind"], extra="Baking d6", quirk="stubborn")
    assert card.text == (
        "🌟 Applejack reaches level 2\n"
        "Mind d4 → d6\n"
        "Bucking d6 → d8\n"
        "New talent: Baking d4\n"
        "New quirk: Stubborn\n"
        "Stamina 9 → 14\n"
        "Tokens 3 → 6"
    )
    assert "out of date" in await table.player.submits(twice, trait=["mind"])
    form = await table.player.types("/character level-up")
    await table.player.submits(form, trait=["charm"], extra="lasso")
    talents = (await table.character("Applejack")).sheet.talents
    assert [(one.name, one.die) for one in talents] == [("Bucking", 8), ("Lasso", 8), ("Baking", 4)]


async def test_a_pasted_sheet(table):
    await table.player.types(
        "/character new name: Moon Dancer race: unicorn body: d4 mind: d8 quirks: Shy, Needs "
        "Glasses talents: Stout Heart d6, Keen Knowledge: History (d10) level: 2"
    )
    sheet = (await table.character("Moon Dancer")).sheet
    assert (sheet.kind, sheet.body, sheet.mind, sheet.level) == ("Unicorn", 4, 8, 2)
    assert sheet.quirks == ("Shy", "Needs Glasses")
    talents = {one.name: one.die for one in sheet.talents}
    assert talents == {"Telekinesis": 6, "Stout Heart": 6, "History": 10}
    await table.friend.types("/character new Al quirks: bossy, Bucking d6, body d8")
    sheet = (await table.character("Al")).sheet
    assert (sheet.quirks, sheet.talents[0].name, sheet.body) == (("Bossy",), "Bucking", 8)


@pytest.mark.usefixtures("ponies")
async def test_editing_by_form(table):
    sheet = await table.player.types("/sheet")
    await edit(table.player, await table.player.presses(sheet, "Edit"), body="d10")
    opened = await table.player.presses(await table.player.types("/sheet"), "Edit")
    await edit(table.player, opened, quirks="stubborn, fear of bats")
    pony = await table.character("Applejack")
    assert (pony.sheet.quirks, str(pony.track("Stamina"))) == (
        ("Stubborn", "Fear of Bats"),
        "14/14",
    )


@pytest.mark.usefixtures("ponies")
async def test_a_level_up_form_is_no_use_once_the_pony_is_given_away(table):
    form = await table.player.types("/character level-up")
    await table.player.types(f"/character give Applejack {table.friend.mention}")
    assert "or the GM" in await table.player.submits(form, trait=["mind"])
    assert (await table.character("Applejack")).sheet.level == 1


async def test_sheets_as_newcomers_type_them(table):
    assert "Body d8 · Mind d4" in await table.player.types("/character new Mac body 8 mind 4")
    await table.player.is_refused("/character new Dash d8 d4 d6", "which trait or talent")
    question = await table.player.is_refused("/character new Dash pegasus strong racing")
    assert "Fly d6 · Racing d6" in await table.player.presses(question, "A cutie mark")
    await table.player.types("/character edit quirk bossy")
    card = await table.player.types("/character edit drop racing drop bossy")
    assert ("Fly d6\n" in card, "Bossy" in card) == (True, False)
    await table.player.is_refused("/character edit drop racing", "no talent or quirk")


async def test_a_gm_with_a_pony_is_one_person(table):
    await table.gm.types("/table gm")
    await table.player.types("/character new Applejack body d8")
    assert "Tokens 2" in await table.gm.types("/character new Twilight body d4")


@pytest.mark.usefixtures("ponies")
async def test_a_retired_pony_is_claimed_as_it_was(table):
    await table.player.types("/stamina -3")
    await table.friend.is_refused("/character claim Applejack")
    await table.player.types("/character retire")
    await table.player.is_refused("/test body dc4 as Applejack", "Only the GM")
    assert "9/12" in await table.friend.types("/character claim Applejack")
    assert "Applejack" in await table.friend.types("/test bucking dc4", [4])


async def test_an_npc_who_gets_a_player_can_hold_tokens(table):
    await table.gm.types("/npc Boar body d8")
    await table.gm.types(f"/character give Boar {table.friend.mention}")
    assert "0 → 1" in await table.gm.types("/track tokens +1 Boar")
