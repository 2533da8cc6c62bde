import pytest

from bot.play.conditions import party_conditions
from tests.requests.tables import tables


@pytest.fixture
async def ponies(table):
    await table.gm.types("/table gm")
    await table.player.types("/character new Clover body d8 mind d4")
    await table.friend.types("/character new Zephyr body d4 mind d6")


def held_at(stored):
    lists = {one.name: one.conditions for one in stored.characters}
    lists["party"] = party_conditions(stored)
    return {
        name: [(one.name, one.effect, one.rounds, one.this_scene) for one in held]
        for name, held in lists.items()
        if held
    }


async def held(table):
    return held_at(await table.stored())


async def test_a_condition_bears_on_rolls_until_its_rounds_have_passed(table, ponies):
    await table.gm.types("/npc Wolf body d6 stamina 30")
    await table.gm.types("/track Clover dazed downgrade 2 rounds")
    await table.gm.types("/track Clover muddied")
    await table.gm.types("/track Wolf slowed this scene")
    odds = await table.player.types("/odds body dc4")
    assert "50.0% to pass" in odds
    assert "dazed" in odds.footer

    first = await table.player.types("/scuffle Clover vs Wolf", [3, 2])
    assert first.footer.startswith("Body d6")
    assert "dazed (downgrade, 1 round)" in table.board()
    await table.restart()
    assert "dazed wears off" in await table.player.presses(table.board(), "Roll", [3, 2])
    assert "dazed" not in table.board()
    await table.gm.types("/undo")
    assert (await held(table))["Clover"][0] == ("dazed", "downgrade", 1, False)
    await table.player.presses(table.board(), "Roll", [3, 2])
    assert "Body d8" in (await table.player.presses(table.board(), "Roll", [8, 2])).footer

    assert "slowed wears off" in await table.gm.types("/scuffle end")
    assert await held(table) == {"Clover": [("muddied", "", None, False)]}


async def test_a_foe_with_no_sheet_can_have_one(table, ponies):
    await table.player.types("/scuffle Clover vs Rat d6 stamina 20", [3, 2])
    await table.friend.is_refused("/track Rat dazed", "Only the GM")
    await table.player.types("/track Rat dazed downgrade 1 round")
    result = await table.player.presses(table.board(), "Roll", [3, 2])
    assert "Body d4" in result.footer
    assert "Rat: dazed wears off" in result


async def test_conditions_by_tapping(table, ponies):
    async def page():
        return await table.player.presses(await table.player.types("/sheet"), "Conditions…")

    assert "prone" in (await table.player.presses(await page(), "Prone")).screen
    form = await table.player.presses(await page(), "Another, or for a while…")
    await table.player.submits(form, name="Zephyr", lasts="3 rounds", effect="downgrade")
    await table.player.presses(await page(), "Clear", beside="prone")

    whom = await table.gm.presses(await table.gm.types("/gm"), "Conditions…")
    form = await table.gm.presses(
        await table.gm.presses(whom, "The party"), "Another, or for a while…"
    )
    await table.gm.submits(form, name="out of Stamina", lasts="This scene")
    assert await held(table) == {
        "Clover": [("Zephyr", "downgrade", 3, False)],
        "party": [("out of Stamina", "", None, True)],
    }
    assert "out of Stamina" in await table.friend.types("/sheet")


async def test_who_may_and_how_many(table, ponies):
    await table.gm.types("/npc Wolf body d6 stamina 13 hidden")
    await table.gm.types("/test body as Wolf")
    await table.player.is_refused("/track Wolf prone", "Only the GM")
    await table.player.is_refused("/track party lucky", "Is it a condition?")
    await table.player.is_refused("/track party blessed", "Only the GM")
    offer = await table.player.types("/track Zephyr prone")
    assert await held(table) == {}
    await table.friend.presses(offer, "Accept")
    assert [*await held(table)] == ["Zephyr"]

    await table.gm.types(
        "/track Wolf dazed, muddied, soaked, cursed, marked, tired, bound and deaf 2 rounds"
    )
    await table.gm.is_refused("/track Wolf prone", "8")
    for line in ("/table status", "/track Wolf"):
        card = await table.player.types(line)
        assert "dazed (2 rounds)" in card
        assert "13" not in card


async def test_lines_as_people_say_them(tmp_path):
    dazed = {"Zephyr": [("dazed", "downgrade", 2, False)]}
    async with tables(tmp_path / "bot.db") as ready:
        for who, line, wanted in (
            ("GM", "Zephyr dazed downgrade 2 rounds", dazed),
            ("GM", "zephyr is dazed for two rounds, downgrade", dazed),
            ("GM", "dazed downgrade 2 rounds on Zephyr", dazed),
            ("GM", "dazed 2 turns downgrade as Zephyr", dazed),
            ("Friend", "I'm dazed, downgrade for 2 rounds", dazed),
            (
                "Friend",
                "on fire until the end of the scene",
                {"Zephyr": [("on fire", "", None, True)]},
            ),
            ("GM", "Zephyr held by Wolf 1 1 round", {"Zephyr": [("held by Wolf 1", "", 1, False)]}),
            ("GM", "wolves prone", {f"Wolf {n}": [("prone", "", None, False)] for n in (1, 2)}),
        ):
            table = await ready.at("tails")
            await table.types(who, f"/track {line}")
            assert held_at(await table.stored()) == wanted, line
        for line in (
            "Zephyr clear dazed",
            "clear dazed",
            "remove DAZED from Zephyr",
            "Zephyr is no longer dazed",
            "everyone clear all",
        ):
            table = await ready.at("tails")
            await table.types("GM", "/track Zephyr dazed")
            assert not (await table.types("GM", f"/track {line}")).refused, line
            assert held_at(await table.stored()) == {}, line


async def test_a_slip_is_never_a_condition(tmp_path):
    async with tables(tmp_path / "bot.db") as ready:
        for at, line in (
            *(("tails", line) for line in ("stamna", "Clover tokns", "Clover stam", "arrows")),
            *(("tails", line) for line in ("Zephir poisoned", "Spike poisoned 2 rounds")),
            *(("tails", f"dazed {rest}") for rest in ("-2", "downgrde", "3", "10 minutes")),
            *(("tails", f"dazed {rest}") for rest in ("100 rounds", "downgrade 9", "secret")),
            *(("ff", line) for line in ("stamna -2", "Zagor lck -1", "arrows -1", "healed +2")),
            *(("relics", line) for line in ("strss +1d6", "destny", "dazed downgrade")),
        ):
            table = await ready.at(at)
            result = await table.types("Player", f"/track {line}")
            assert result.refused, (line, str(result))
            assert held_at(await table.stored()) == {}, line
        table = await ready.at("relics")
        asked = await table.types("Player", "/track stressed")
        await table.uses("Player", asked.offers()[-1])
        assert held_at(await table.stored()) == {"Anryo": [("stressed", "", None, False)]}


async def test_a_duration_is_never_dropped(tmp_path):
    async with tables(tmp_path / "bot.db") as ready:
        for at, line, wanted in (
            ("ff", "Zagor cursed -2 skill for 2 rounds", {"Zagor": [("cursed", "-2", 2, False)]}),
            ("tails", "Clover ill 2 rounds -1", {"Clover": [("ill", "downgrade 1", 2, False)]}),
        ):
            table = await ready.at(at)
            await table.uses("GM", (await table.types("GM", f"/track {line}")).offers()[0])
            assert held_at(await table.stored()) == wanted
        table = await ready.at("ff")
        asked = await table.types("GM", "/track Zagor cursed -2 skill for 2 rounds")
        assert "9 → 7" in str(await table.uses("GM", asked.offers()[1]))


async def test_conditions_and_counters_move_with_the_table(tmp_path):
    async with tables(tmp_path / "bot.db") as ready:
        table = await ready.at("tails")
        for line in (
            "Clover dazed downgrade 2 rounds",
            "party soaked this scene",
            "new debt -5 from -9 to 0 for Clover",
            "new secret clock alarm 2/6",
        ):
            assert not (await table.types("GM", f"/track {line}")).refused, line
        before, export = held_at(await table.stored()), await table.export()
        table.move_to(2000)
        await table.types("GM", "/table gm")
        await table.imports(export)
        assert held_at(await table.stored()) == before
        assert "−5 → −9" in str(await table.types("Player", "/track debt -20"))
        assert "2 → 3/6" in str(await table.types("GM", "/track tick alarm"))
        assert (await table.types("Player", "/track tick alarm")).refused


async def test_a_condition_of_any_name_can_be_said_to_be_off(table):
    await table.player.types("/character new Nora cthulhu hp 13")
    await table.player.types("/track condition major wound")
    await table.player.types("/track major wound off")
    assert not (await table.character("Nora")).conditions
