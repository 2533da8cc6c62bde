import pytest

from bot.model.track import SecretCounter
from tests.support.files import exported, imports


@pytest.fixture(autouse=True)
async def ponies(table):
    await table.player.types("/character new Applejack body d8 mind d4")
    await table.friend.types("/character new Rarity body d4 mind d6")


async def test_stamina(table):
    for words, shown in {
        "-3": "12 → 9/12",
        "− 1 a falling coconut": "9 → 8/12",
        "+99": "8 → 12/12",
        "=10 applej": "12 → 10/12",
        "-20": "10 → 0/12 · Fainted",
        "full": "0 → 12/12",
    }.items():
        assert shown in await table.player.types(f"/stamina {words}"), words
    assert "12 → 8/12" in await table.player.types("/stamina -1d6", [4])
    card = await table.friend.types("/stamina")
    assert "8/12" in card
    assert "10/10" in card


async def test_the_gm_changes_anyones(table):
    await table.gm.types("/challenge scav 5 major")
    await table.gm.types(f"/stamina -2 Rarity and {table.player.mention}")
    assert [await table.track(pony, "Stamina") for pony in ("Applejack", "Rarity")] == [10, 8]
    await table.gm.types("/stamina all full")
    assert [await table.track(pony, "Stamina") for pony in ("Applejack", "Rarity")] == [12, 10]


async def test_a_mistyped_name_is_not_a_note(table):
    await table.player.is_refused("/stamina -3 Rarty", "Did you mean Rarity?")
    await table.player.is_refused("/stamina -3 Applejack Rarty", "Did you mean Rarity?")
    await table.player.is_refused("/stamina -3 Spike", "no character called Spike")
    assert "Accept" in (await table.player.types("/stamina -3 for Rarity")).buttons


async def test_a_number_without_a_sign_is_asked_about(table):
    question = await table.player.is_refused("/stamina 3")
    assert "12 → 9/12" in await table.player.presses(question, "Lose 3")
    await table.player.is_refused("/stamina =13", "maximum")


async def test_a_games_counters(table):
    await table.player.types("/character new Anryo primary venger")
    assert "0 → 2/10" in await table.player.types("/track stress+2")
    assert "0 → 3" in await table.player.types("/track destiny =3")
    await table.player.is_refused("/track doom +1", "Only the GM")
    await table.player.is_refused("/track destny +1", "Did you mean Destiny?")
    assert (await table.stored()).counter("Destiny").value == 3


async def test_the_tables_own_counters(table):
    await table.player.types("/track new torches 6")
    assert "6 → 5" in await table.friend.types("/track Torches -1")
    assert "torches 5" in await table.friend.types("/track")
    await table.friend.is_refused("/track new Torches 2", "already has")
    await table.friend.is_refused("/track delete torches", "Only the GM")
    await table.player.types("/track delete torches")
    assert (await table.stored()).counter("torches") is None


async def test_an_amount_as_people_say_it(table):
    for words, dice, shown in (
        ("lose 3", [], "12 → 9/12"),
        ("heal 2", [], "9 → 11/12"),
        ("me -1", [], "11 → 10/12"),
        ("-1 poison", [], "poison\n10 → 9/12"),
        ("-1d6+2", [4], "9 → 3/12"),
        ("-1d6-2", [1], "unchanged"),
        ("set to 7", [], "3 → 7/12"),
        ("max", [], "7 → 12/12"),
        ("0", [], "12 → 0/12"),
    ):
        assert shown in await table.player.types(f"/stamina {words}", dice), words
    await table.player.is_refused("/stamina 10/12", "can't tell what 10/12 means")


async def test_a_counter_in_the_singular_or_plural(table):
    for plural, singular in (("torches", "torch"), ("berries", "berry"), ("arrows", "arrow")):
        await table.player.types(f"/track new {plural} 6")
        assert f"{plural} −1\n6 → 5" in await table.player.types(f"/track {singular} -1")
    await table.player.types("/track new ration 2")
    assert "2 → 1" in await table.player.types("/track rations -1")


async def test_a_counter_cannot_take_a_name_that_track_reads(table):
    for name in ("Applejack", "all", "full", "new", "Stamina"):
        await table.player.is_refused(f'/track new "{name}" 3', "already")


async def test_the_gm_is_asked_whose(table):
    await table.gm.types("/table gm")
    asked = await table.gm.is_refused("/stamina -3", "Whose is it?")
    assert "Rarity\n10 → 7/10" in await table.gm.presses(asked, "Rarity")


async def test_the_headline_has_the_true_change(table):
    assert (await table.player.is_refused("/stamina +2")).headline == "Stamina unchanged"
    for words, headline in (
        ("-1", "−1"),
        ("+5", "+1"),
        ("=4", "−8"),
        ("-9", "−4"),
        ("full", "+12"),
    ):
        assert (await table.player.types(f"/stamina {words}")).headline == f"Stamina {headline}"


async def test_a_maximum_is_changed_apart_from_its_value(table):
    await table.player.types("/character new Zagor skill 9 stamina 20 luck 10")
    await table.player.types("/track skill -2")
    await table.player.types("/track initial skill +1")
    skill = (await table.character("Zagor")).track("Skill")
    assert (skill.value, skill.maximum) == (7, 10)


async def own_counters(table):
    characters = (await table.stored()).characters
    return {(one.name, track.name): str(track) for one in characters for track in one.counters}


async def test_a_characters_own_counter(table):
    await table.gm.types("/table gm")
    assert "Shared" in (await table.player.types("/track new hp 99")).footer
    await table.gm.is_refused("/track new hp 30/30 for Aplejack", "Did you mean Applejack?")
    await table.gm.is_refused("/track new Applejack's hp 30/30", "own counter?")
    await table.gm.types("/track new hp 30/30 for Applejack")
    await table.gm.types("/track new hp 10/10 for everyone")
    for whom in ("each player", "the party", "Rarity and Applejack"):
        await table.gm.is_refused(f"/track new hp for {whom} 9", "They already have")
    await table.player.types("/track hp -5")
    await table.player.types("/track shared hp -1")
    await table.player.types("/track maximum hp +2")
    await table.player.types("/character edit body d10")
    assert "hp 25/32" in await table.player.types("/sheet")
    assert await own_counters(table) == {("Applejack", "hp"): "25/32", ("Rarity", "hp"): "10/10"}
    assert (await table.stored()).counter("hp").value == 98
    await table.player.is_refused("/track delete hp for Rarity", "Only")
    await table.player.types("/track delete hp")
    assert [*await own_counters(table)] == [("Rarity", "hp")]


async def test_a_range_and_a_clock(table):
    await table.player.types("/track new standing 0 from -3 to 3")
    await table.player.types("/track new a 14-segment clock called ritual")
    for words, shown in (
        ("standing -5", "0 → −3"),
        ("set standing to -1", "−3 → −1"),
        ("standing +9", "−1 → 3"),
        ("tick ritual", "0 → 1/14 ●" + "○" * 13),
        ("ritual +20", "Full"),
        ("reset ritual", "14 → 0/14"),
    ):
        assert shown in await table.friend.types(f"/track {words}"), words
    for words in ("standing =-4", "new heat 5 from 1 to 3", "new clock doom 25", "new clock fuse"):
        await table.player.is_refused(f"/track {words}")


async def test_a_counter_says_where_it_stops_and_can_be_given_a_range(table):
    await table.player.types("/track new favour 1")
    assert "2 left over" in await table.player.types("/track favour -3")
    stopped = await table.player.types("/track favour -2")
    assert "0 → −2" in await table.player.presses(stopped, "Let it go below 0")
    await table.player.types("/track favour from -5 to 5")
    assert "−2 → −5" in await table.player.types("/track favour -9")
    await table.player.is_refused("/track favour from -5 to 2", "or its range?")
    await table.player.is_refused("/track stamina minimum -3", "fixed")


async def test_a_secret_counter_reaches_no_player(table):
    await table.gm.types("/table gm")
    await table.player.is_refused("/track new secret plot 0/4", "Only the GM")
    unknown = await table.player.is_refused("/track plot +1")
    for line in ("new secret plot 0/47", "plot +1d6", "plot", "plot +2"):
        assert (await table.gm.types(f"/track {line}")).private, line
    await table.gm.types("/undo")
    await table.gm.types("/track")
    assert "plot" in await table.gm.types("/gm")
    assert "plot" in await table.gm.suggestions("/track pl")
    assert await table.player.suggestions("/track pl") == ["pl"]
    assert (await table.player.is_refused("/track plot +1")).text == unknown.text
    seen = [
        await table.player.types(line) for line in ("/track", "/log", "/log recap", "/table status")
    ]
    seen.append(await table.player.presses(await table.player.types("/sheet"), "Counters…"))
    assert not any("plot" in card or "/47" in card for card in (*seen, *table.messages()))

    await table.player.types("/track new plot 1")
    which = await table.gm.is_refused("/track plot =9")
    assert (await table.gm.presses(which, "The secret one")).private
    await table.player.types("/track delete plot")
    await table.gm.types("/track reveal plot")
    assert "9/47" in await table.player.types("/track plot")
    await table.player.is_refused("/track plot +1", "Only the GM")


async def test_counters_by_tapping(table):
    async def counters():
        return await table.gm.presses(await table.gm.types("/gm"), "Counters…")

    form = await table.gm.presses(await counters(), "New counter…")
    await table.gm.submits(form, name="alarm", clock="6 segments", whose="The GM's secret")
    assert (await table.gm.presses(await counters(), "+2")).private
    assert "2/6" in await table.gm.presses(await counters(), "Reveal")

    meters = await table.player.presses(await table.player.types("/sheet"), "Hurt or heal…")
    form = await table.player.presses(meters, "New counter…")
    made = await table.player.submits(form, name="mood", start="0 from -2 to 2")
    page = await table.player.presses(made, "Change…")
    assert "−3" not in page.buttons
    await table.player.presses(page, "−2")
    assert await own_counters(table) == {("Applejack", "mood"): "−2"}


async def test_stamina_where_the_game_has_none(table):
    await table.gm.types("/character new Vex plain str 3 hp 10")
    assert "10 → 7/10" in await table.gm.types("/stamina -3")
    await table.gm.types("/character new Anryo primary venger")
    assert "Change Stress…" in (await table.gm.is_refused("/stamina -3 Anryo")).buttons


async def test_a_counter_for_everyone_reaches_those_who_come_later(table):
    async def counted(name):
        return [f"{track.name} {track}" for track in (await table.character(name)).counters]

    await table.gm.types("/table gm")
    await table.gm.types("/track new hope 3/5 for everyone")
    await table.player.types("/character new Al body d8")
    await table.player.types("/track hope -1")
    await table.player.is_refused("/track delete hope for everyone", "the GM")
    await imports(table.gm, await exported(table.gm))
    await table.gm.types("/npc Bo body d6")
    assert await counted("Bo") == []
    await table.gm.types(f"/character give Bo <@{table.friend.id}>")
    assert (await counted("Al"), await counted("Bo")) == (["hope 2/5"], ["hope 3/5"])
    await table.gm.types("/track delete hope for everyone")
    await table.friend.types("/character new Cy body d8")
    assert (await counted("Al"), await counted("Cy")) == ([], [])


async def test_a_doom_clock_is_not_taken_for_another_games_doom(table):
    await table.gm.types("/table gm")
    await table.gm.types("/track new doom clock 6")
    await table.gm.types("/track doom +4")
    await table.gm.types("/track new siege 0/8 clock")
    stored = await table.stored()
    assert (stored.counter("doom clock").value, stored.counter("Doom")) == (4, None)
    assert "○" * 8 in await table.gm.types("/track siege")


async def test_a_table_of_another_game_can_have_a_clock_called_doom(table):
    await table.gm.types("/game use blades")
    await table.gm.types("/track new clock doom 4")
    assert "2/4" in await table.gm.types("/track doom +2")
    # Its form's button carries no words, and still reopens with what was entered.
    more = await table.gm.presses(await table.gm.types("/gm"), "Counters…")
    form = await table.gm.presses(more, "New counter…")
    refused = await table.gm.submits(form, name="Doom", clock="6 segments")
    assert "already has" in refused
    assert (await table.gm.presses(refused, "Change it")).fields["name"]["value"] == "Doom"


async def test_a_secret_counter_for_everyone_reaches_latecomers(table):
    async def secrets():
        return (await table.stored()).survey(SecretCounter, lambda one: one.track.name)

    await table.gm.types("/track new secret taint 0/5 for everyone")
    assert "taint" not in await table.player.types("/character new Clover body d8")
    assert await secrets() == ["Applejack's taint", "Rarity's taint", "Clover's taint"]
    await table.player.is_refused("/track delete taint for everyone")
    await table.gm.types("/track delete taint for everyone")
    await table.friend.types("/character new Zephyr body d8")
    assert await secrets() == []


@pytest.mark.parametrize(
    "line", ["lose 1 skill", "lose 1 skill point", "lose 1 skill from the ring", "-1 to my skill"]
)
async def test_another_score_named_after_stamina_is_the_one_that_changes(table, line):
    await table.player.types("/character new Brann skill 9 stamina 20 luck 9")
    await table.player.types(f"/stamina {line}")
    assert [await table.track("Brann", name) for name in ("Skill", "Stamina")] == [8, 20]


@pytest.mark.parametrize(("answer", "left"), [("Skill", [8, 20]), ("Stamina", [9, 19])])
async def test_a_note_that_only_starts_with_another_score_is_asked_about(table, answer, left):
    await table.player.types("/character new Brann skill 9 stamina 20 luck 9")
    asked = await table.player.is_refused("/stamina -1 skill potion gone bad", "Stamina, or Skill")
    await table.player.presses(asked, f"Change {answer}")
    assert [await table.track("Brann", name) for name in ("Skill", "Stamina")] == left


@pytest.mark.parametrize(
    "line",
    [
        "/stamina -2 from the dart and is poisoned",
        "/track Brann takes 2 damage and is knocked prone",
    ],
)
async def test_a_second_change_never_passes_for_a_note(table, line):
    await table.player.types("/character new Brann skill 9 stamina 20 luck 9")
    asked = await table.player.is_refused(line, "One change at a time")
    await table.player.presses(asked, asked.buttons[0])
    scores = [await table.track("Brann", name) for name in ("Skill", "Stamina", "Luck")]
    assert scores == [9, 18, 9]


@pytest.mark.parametrize("line", ["find 5 gold and gain 1 luck", "add 5 gold, 1 luck"])
async def test_a_score_is_not_put_in_the_bag(table, line):
    await table.player.types("/character new Brann skill 9 stamina 20 luck 9")
    await table.player.is_refused(f"/bag {line}")


async def test_a_forms_story_outlasts_a_question(table):
    await table.player.types("/character new Clover body d8")
    page = await table.player.presses(await table.player.types("/sheet"), "Hurt or heal…")
    form = await table.player.presses(page, "Another amount…")
    asked = await table.player.submits(form, amount="1", narration="icy rail")
    assert "“icy rail”" in await table.player.presses(asked, "Lose 1")
    assert await table.track("Clover", "Stamina") == 13
