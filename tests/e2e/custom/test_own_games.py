"""`/game`: a table's own game, from a line or a file."""

import json
import re

import pytest

from tests.support.files import exported, imports, is_rejected
from tests.support.processes import ROOT

PAGE = (ROOT / "docs/other-games.md").read_text(encoding="utf-8")
HEIST = re.search(r"```toml\n(.*?)```", PAGE, re.DOTALL)[1]
MOVE = "/game rule move 2d6+stat: 6- Miss, 7-9 Mixed, 10+ Hit"


async def preview(seat, file):
    content = file if isinstance(file, bytes) else file.encode()
    return await seat.types("/game import", [], file=("game.toml", content))


async def loads(seat, file):
    done = await seat.presses(await preview(seat, file), "Import", [])
    assert not done.private, done


async def test_one_line_makes_a_roll(table):
    await table.player.types("/character new Vex plain cool 2")
    assert "41.7%" in await table.gm.types(MOVE)
    await table.player.is_refused(MOVE, "Only the GM")
    assert (await table.player.types("/test move cool", [3, 2])).headline == "Mixed"
    assert (await table.friend.types("/odds move +1")).headline == "72.2% to pass"
    assert "total of 7" in await table.gm.types("/game rule move 2d6: 6- Miss, 8+ Hit")
    assert (await table.player.types("/test move", [3, 4])).headline == "7"
    await table.gm.types("/undo mine")
    assert (await table.player.types("/test move cool", [4, 3])).headline == "Mixed"
    await table.gm.types("/game rule drop move")
    await table.player.is_refused("/test move cool")


async def test_a_roll_joins_a_shipped_game_at_this_table_only(table):
    await table.gm.types("/game use blades")
    await table.gm.types("/game rule omen stat d6kh1: 1-3 Poor, 4-5 Fair, 6 Full")
    assert (await table.player.types("/test omen 2", [2, 5])).headline == "Fair"
    assert (await table.player.types("/test 2", [6, 6])).headline == "Critical"
    assert b"omen" not in await exported(table.player.in_dm(), "/game export blades")
    await table.gm.types("/game remove blades")
    assert b"omen" not in await exported(table.gm, "/game export")


async def test_it_is_all_tapped_from_the_gms_screen(table):
    others = await table.gm.presses(await table.gm.types("/gm"), "Another game…")
    screen = await table.gm.presses(others, "Cairn")
    games = await table.gm.presses(screen, "Your own game…")
    assert "Cairn" in games.title
    shown = await table.gm.picks(games, "Look at a game…", "Fate")
    await table.gm.presses(shown, "Play this")
    form = await table.gm.presses(await table.gm.types("/game list"), "Write a roll…")
    slip = await table.gm.submits(form, name="luck", notation="d6+stta", outcomes="3- No, 4+ Yes")
    form = await table.gm.presses(slip, "Change it")
    await table.gm.submits(form, notation="d6")
    assert (await table.player.types("/test fate luck", [4])).headline == "Yes"


async def test_the_manuals_file_is_a_whole_game(table):
    seen = await preview(table.gm, HEIST)
    # Three dice, of which none shows a 5 or a 6.
    assert ("Caught 29.6%" in seen, "⚠️" in seen) == (True, False)
    await table.gm.is_refused("/game show heist")
    await table.gm.presses(seen, "Import")
    await table.player.types("/character new Vex nerve 2")
    card = await table.player.types("/test nerve loud vs 2", [1, 2, 3])
    assert (card.headline, await table.track("Vex", "Heat")) == ("Caught", 2)
    await table.player.presses(card, card.buttons[0], [5, 2, 1])
    left = [await table.track("Vex", name) for name in ("Heat", "Luck")]
    assert (card.headline, left) == ("Spotted", [1, 2])
    await table.gm.types("/rest", [3])
    assert [await table.track("Vex", name) for name in ("Heat", "Luck")] == [0, 3]
    assert (await exported(table.player, "/game export")).decode() == HEIST


@pytest.mark.parametrize("saved", [
    HEIST.replace("\n", "\r\n").encode("utf-16"),
    HEIST.encode("utf-8-sig"),
    f"```toml\n{HEIST}```\n",
    re.sub(r'"(.*?)"', r"“\1”", HEIST),
    HEIST.replace(" = ", "\N{NO-BREAK SPACE}= ").replace("name", "Name"),
], ids=["utf-16", "bom", "fenced", "curly", "spaces"])  # fmt: skip
async def test_a_file_is_read_however_it_was_saved(table, saved):
    await table.gm.types("/table gm")
    seen = await preview(table.gm, saved)
    assert (seen.buttons, seen.text) == (["Import"], (await preview(table.gm, HEIST)).text)


async def test_a_mistake_names_its_line_or_key(table):
    await table.gm.types("/table gm")
    before = await table.everything()
    for file, saying in [
        (HEIST.replace('"Cash"', "Cash"), "Line 5"),
        (HEIST.replace("risk = 1", "rsik = 1"), "rolls.job.outcomes[1].when"),
        (HEIST.replace("target = 1", 'example = "2 lound"'), "rolls.job.example"),
        (HEIST.replace("(stat + aid)d6", "(stat * 90)d6"), "rolls.job.dice"),
        (HEIST.replace('"heist"', '"tails"'), "word"),
        (HEIST * 100, "12,000"),
        (b"\x89PNG\0\0\0\x01\0", "not text"),
    ]:
        seen = await preview(table.gm, file)
        assert (seen.private, saying in seen, seen.buttons) == (True, True, []), seen
    assert "Only the GM" in await preview(table.player, HEIST)
    await table.gm.is_refused("/game rule move 2d6: Miss, Hit", "7-9 Mixed")
    await table.gm.is_refused("/game export tails", "no file")
    await table.gm.is_refused("/game use bladse")
    assert await table.everything() == before


async def test_a_table_keeps_five_games(table):
    for letter in "abcde":
        await loads(table.gm, f'name = "{letter}"\nword = "game{letter}"')
    assert "at most 5" in await preview(table.gm, HEIST)


async def test_no_change_to_a_game_loses_a_number(table):
    await table.player.types("/character new Vex plain nerve 2 cash 40 rope 3/3")
    await loads(table.gm, HEIST)
    card = await table.player.types("/test nerve", [1, 1, 1])
    await loads(table.gm, HEIST.replace("Nerve", "Cool").replace("Luck", "Grit"))
    await table.player.is_refused((card, card.buttons[0]), "rules have changed")
    await table.gm.types("/game remove heist")
    vex = await table.character("Vex")
    kept = {name: vex.score(name) for name in ("Nerve", "Cash", "Rope", "Luck", "Heat", "Cool")}
    assert kept == {"Nerve": "2", "Cash": "40", "Rope": "3", "Luck": "3", "Heat": "1", "Cool": "1"}
    assert (await table.player.types("/test d6+nerve vs 5", [3])).headline == "Success"
    assert "Hurt or heal…" in (await table.player.types("/sheet")).buttons
    await table.gm.types("/undo mine")
    assert (await table.player.types("/test cool", [5, 2])).headline == "Clean"


async def test_a_tables_export_carries_its_game(table):
    await loads(table.gm, HEIST)
    await table.player.types("/character new Vex nerve 2")
    await table.gm.types("/npc Guard wits 3 hidden")
    file = await exported(table.gm)
    assert "1 game file" in await table.gm.types("/table reset")
    alone = table.player.in_dm()
    await imports(alone, file)
    assert (await alone.types("/test nerve", [5, 1, 1])).headline == "Spotted"
    broken = json.loads(file.replace(b"margin >= 0 and", b"margn >= 0 and"))
    await is_rejected(table.gm, broken, "outcomes[1].when")


async def test_a_game_that_the_format_was_not_made_for(table):
    await loads(table.gm, (ROOT / "tests/rules/custom/daggerheart.toml").read_bytes())
    await table.player.types("/character new Marlowe instinct +1 stress 2")
    card = await table.player.types("/test instinct experience dc20", [4, 4])
    left = [await table.track("Marlowe", name) for name in ("Hope", "Stress")]
    assert (card.headline, left) == ("Critical success", [2, 1])


async def test_a_files_text_stays_text(table):
    await loads(table.gm, HEIST.replace("Clean", "**@everyone** <@1>"))
    card = await table.player.types("/test heist 1", [5, 5])
    assert card.headline == "**@everyone** <@1>"
    assert "**@everyone**" not in card.markdown


async def test_a_file_at_its_limits_still_fits_every_card(table):
    names = [f"{'Long' * 6} {one}{other}" for one in "abcd" for other in "abcdefghij"]
    stats = ",\n".join(f'"{name} 100"' for name in names)
    outcomes = "".join(
        f'{{ name = "{"W" * 37}{n}", grade = "good", when = "{n}" }},\n' for n in range(12)
    )
    rolls = "".join(
        f'[rolls.{"r" * n}]\ndice = "stat d6=6"\noutcomes = [\n{outcomes}]\n' for n in range(1, 10)
    )
    await loads(table.gm, f'name = "Big"\nword = "big"\nstats = [\n{stats}]\n{rolls}')
    form = await table.player.types("/sheet")
    assert not (await table.player.submits(form, name="Vex")).private
    sheet = await table.player.types("/sheet")
    stat = next(label for label in sheet.buttons if label.startswith("Long"))
    assert (await table.player.presses(sheet, stat, [6] * 3 + [1] * 97)).headline.endswith("W3")
    assert "stat" in (await table.player.presses(sheet, "Another roll…")).fields


async def test_a_line_keeps_an_outcomes_effects_or_asks_before_losing_any(table):
    await loads(table.gm, HEIST)
    await table.player.types("/character new Vex nerve 2")
    asked = await table.gm.is_refused("/game rule job 2d8+stat: 6- Caught, 7+ Clean", "re-roll")
    await table.gm.presses(asked, "Replace the whole roll")
    assert (await table.player.types("/test nerve", [1, 1])).headline == "Caught"
    busted = '{ name = "Busted", grade = "bad", changes = { Heat = 1 } }'
    await loads(table.gm, f'{HEIST}[rolls.sneak]\ndice = "d6"\noutcomes = [{busted}]')
    await table.gm.is_refused("/game rule sneak d8: 6- Seen, 7+ Clean", "Busted")
    await table.gm.types("/game rule sneak d8: 6- busted, 7+ Clean")
    await table.player.types("/test sneak", [6])
    assert await table.track("Vex", "Heat") == 1


@pytest.mark.parametrize(("line", "outcomes"), [
    ("d20 under stat: success, failure", ["Success", "Success", "Failure"]),
    ("d20 under stat: Miss, Hit", ["Hit", "Hit", "Miss"]),
    ("d20 under stat", ["Success", "Success", "Failure"]),
    ("d20 over stat: Lucky, Cursed", ["Cursed", "Cursed", "Lucky"]),
    ("d20 at least stat: Lucky, Cursed", ["Cursed", "Lucky", "Lucky"]),
    ("d20+stat vs 24: Yes, No", ["No", "Yes", "Yes"]),
])  # fmt: skip
async def test_a_line_can_roll_against_a_number(table, line, outcomes):
    assert "⚠️" not in await table.gm.types(f"/game rule omen {line}")
    rolled = [await table.player.types("/roll omen 12", [face]) for face in (11, 12, 13)]
    assert [card.headline for card in rolled] == outcomes


async def test_a_new_maximum_reaches_sheets_that_had_the_old_one(table):
    await loads(table.gm, HEIST)
    await table.player.types("/character new Vex heat 1")
    await table.friend.types("/character new Bo heat 1/4")
    seen = await preview(table.gm, HEIST.replace("Heat 0/6", "Heat 0/8").replace("3/3", "2/2"))
    assert "6 → 8" in seen
    await table.gm.presses(seen, "Import")
    vex, bo = await table.character("Vex"), await table.character("Bo")
    assert [*map(str, (vex.track("Heat"), bo.track("Heat"), vex.track("Luck")))] == [
        "1/8",
        "1/4",
        "3/3",
    ]


async def test_a_call_outlives_its_game(table):
    await loads(table.gm, HEIST)
    await table.player.types("/character new Vex nerve 2")
    call = await table.gm.types("/call nerve vs 5")
    await table.gm.types("/game remove heist")
    assert "plays" not in (await table.gm.types("/game list")).title
    asked = await table.player.is_refused((call, "Roll"), "removed")
    await table.player.presses(asked, "d20", [3])
    assert call.headline == "1 of 1 passed"


async def test_a_modifier_never_changes_the_size_of_a_die(table):
    await table.gm.types("/game rule hit d(stat): 3- Miss, 4+ Hit")
    for line in ("d8 +1", "d8+1"):
        await table.player.is_refused(f"/test hit {line}", "nothing added")


async def test_a_file_gives_bags_its_money_kit_and_things(table):
    await loads(table.gm, HEIST)
    await table.player.types("/character new Vex heist luck 1/3 cash 10")
    await table.player.types("/bag buy crowbar for 4 cash")
    await table.player.is_refused("/bag -7", "only 6 Cash")
    await table.player.presses(await table.player.types("/bag"), "Use")
    await table.player.presses(await table.gm.types("/bag loot 5 cash"), "Take")
    assert [await table.track("Vex", name) for name in ("Luck", "Cash")] == [2, 11]
    bag = (await table.character("Vex")).bag
    assert [(one.name, one.count) for one in bag] == [("Rope", 1), ("Charm", 1), ("crowbar", 1)]

    await table.friend.types("/character new Thorin dnd hp 3/30")
    await table.friend.types("/bag add 2 healing potions")
    await table.friend.types("/bag drink potion", [1, 4])
    assert await table.track("Thorin", "HP") == 10


async def test_a_roll_stands_beside_a_built_in_game(table):
    gm, player = table.gm, table.player
    await player.types("/character new Clover body d8 mind d6")
    assert "still plays Tails" in await gm.types(MOVE)
    await gm.types("/game rule omen d(stat): 3- Ill, 4+ Fair")
    await gm.is_refused("/game rule body d6: 3- No, 4+ Yes", "already means")
    assert (await player.types("/test move +1", [3, 3])).title.endswith("Mixed · Clover")
    assert (await player.types("/odds omen body")).headline == "62.5% to pass"
    assert (await player.types("/roll omen mind", [3])).headline == "Ill"
    asked = await player.presses(await player.types("/sheet"), "Roll omen", [])
    assert (await player.presses(asked, "Body d8", [8])).headline == "Fair"
    call = await gm.types("/call omen body")
    assert (await player.presses(call, "Roll", [7])).headline == "Fair"
    call = await gm.presses(await gm.types("/gm"), "Call for omen")
    await player.presses(await player.presses(call, "Roll", []), "Mind d6", [2])
    assert "Clover Ill" in call
    assert "Tails" in (await gm.types("/gm")).title
    assert "Difficulty 4" in await player.types("/test body dc4 move the rock", [5])
    await gm.presses(await gm.presses(await gm.types("/game list"), "Drop a roll…"), "Omen")
    assert b"omen" not in await exported(gm, "/game export plain")
    assert "Tails" in (await gm.types("/gm")).title


async def test_a_roll_takes_a_built_in_sheets_numbers(table):
    await table.player.types("/character new Zagor skill 9 stamina 20 luck 10")
    await table.gm.types("/game rule dare 2d6+stat: 15- Miss, 16+ Hit")
    assert (await table.player.types("/test dare skill", [3, 4])).headline == "Hit"
    assert (await table.gm.types("/test as Zagor dare luck", [2, 3])).headline == "Miss"


async def test_a_tapped_import_warns_of_an_outcome_that_cannot_happen(table):
    file = HEIST.replace('when = "margin >= 0" }', 'when = "total > 99" }')
    card = await table.gm.presses(await table.gm.types("/game list"), "Import a file…")
    form = await table.gm.presses(card, "Choose a file…")
    assert "Clean never came up" in await table.gm.submits(form, file=("h.toml", file.encode()))


async def test_a_dropped_roll_is_not_made_as_another(table):
    await table.gm.types("/game rule heist 2d6+stat: under 7 Caught, 7 to 9 Close, over 9 Clean")
    await table.gm.types("/game rule scamper d20 under stat")
    await table.player.types("/character new Pip plain speed 3")
    for faces, outcome in (([1, 2], "Caught"), ([2, 2], "Close"), ([3, 4], "Clean")):
        assert (await table.player.types("/test heist speed", faces)).headline == outcome
    await table.gm.is_refused("/game rule heist 3d6+stat", "its outcomes")
    sheet = await table.player.types("/sheet")
    await table.player.picks(sheet, "Add to the heist roll…", "Roll as scamper")
    await table.gm.types("/game rule drop scamper")
    await table.player.is_refused((sheet, "Speed\N{NO-BREAK SPACE}3"), "no longer", "scamper")
    await table.gm.types("/game rule scamper d20 under stat")
    assert (await table.player.types("/test scamper speed", [3])).headline == "Success"


async def test_a_roll_dropped_from_beside_another_game_is_not_made_as_that_games(table):
    await table.player.types("/character new Clover body d8")
    await table.gm.types("/game rule leap d6: 3- Miss, 4+ Hit")
    await table.gm.types("/game rule drop leap")
    await table.player.is_refused("/test leap body", "no longer")


@pytest.mark.parametrize("rule", [MOVE, "/game rule move d20 under stat: Away, Cornered"])
async def test_a_roll_is_changed_in_a_form_that_shows_it(table, rule):
    made = await table.gm.types(rule)
    before = (await table.gm.types("/game export move")).message.attachments[0]
    form = await table.gm.presses(made, "Change it…")
    assert (await table.gm.submits(form)).headline == "Changed roll: move"
    assert (await table.gm.types("/game export")).message.attachments[0].size == before.size
    form = await table.gm.presses(await table.gm.types("/game list"), "Change move…")
    await table.gm.submits(form, notation="d4", outcomes="1 Low, 2+ High")
    assert (await table.player.types("/test move", [1])).headline == "Low"


async def test_a_game_is_named_and_given_stats_in_a_form(table):
    form = await table.gm.presses(await table.gm.types("/game list"), "Start a new game…")
    boxes = {"name": "Raccoons", "stats": "Paws, Nerve 2", "counters": "Cool 3/3, Loot"}
    assert (await table.gm.submits(form, **boxes)).headline == "This table plays Raccoons"
    await table.gm.types("/game rule panic d12 under Nerve: Calm, Freak out")
    await table.gm.types("/game rule swipe stat d6 count 5+: 0 Caught, costs 1 cool, 1+ Got it")
    await table.player.types("/character new Bandit paws 2 nerve 7")
    sheet = await table.player.types("/sheet")
    assert (await table.player.presses(sheet, "Panic", [7])).headline == "Calm"
    caught = await table.player.presses(sheet, "Paws\xa02", [1, 4])
    await table.player.presses(caught, "Bandit · Cool −1")
    assert await table.track("Bandit", "Cool") == 2
    await table.gm.is_refused("/game new Cats: Whiskers 1", "panic uses nerve")


async def test_a_made_up_games_sheets_stay_in_it(table):
    await table.gm.types("/game new Bakery: Knead 2")
    await table.gm.types("/game rule bake 2d8+knead: 8- Burnt, 9+ Risen")
    await table.player.types("/character new Pip knead 1")
    await table.gm.types("/game use cairn")
    await table.friend.types("/character new Bram str 9")
    await table.friend.is_refused("/test bake", "Knead, which Bram lacks")
    await table.gm.types("/game use Bakery")
    assert (await table.character("Pip")).stats == {"Knead": "1"}
    card = await table.player.types("/test bake", [6, 1])
    assert (card.headline, "Knead 1" in card) == ("Burnt", True)
    assert "Bram" not in await table.gm.types("/call bake")


async def test_a_roll_with_its_own_stat_takes_a_modifier_and_answers_to_that_stat(table):
    await table.gm.types("/game new Bakery: Knead 2, Haunt 1")
    await table.gm.types("/game rule bake 2d6+knead: 8- Burnt, 9+ Risen")
    await table.gm.types("/game rule spook: roll Haunt d6, each 5 or 6 is a hit; 0 Seen, 1+ Scared")
    await table.player.types("/character new Pip knead 1 haunt 2")
    assert (await table.player.types("/test bake knead +1", [6, 1])).headline == "Risen"
    card = await table.player.types("/test haunt +1", [1, 2, 5])
    assert (card.headline, "Haunt 2" in card) == ("Scared", True)
