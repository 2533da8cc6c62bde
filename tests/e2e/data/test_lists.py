"""Lists of characters and monsters, as people keep them."""

import sys
from pathlib import Path

import pytest

from bot.games import GAMES
from tests.support.engine import engine_table
from tests.support.files import imports, is_rejected, preview

WORKBOOKS = Path(__file__).parent / "workbooks"
MONSTERS = "Monster,Skill,Stamina,Loot\nOrc,6,5,3 gold\nOrc,7,4,\nTrollé,9,10,a key\n"
MARKDOWN = """# The caves

Monsters, in the order that they are met.

| Creature   | **Skill** | Stamina | Loot |
|:-----------|----------:|:-------:|------|
| **Orc**    | 6 | 5  | "3 gold \\| a knife |
| Orc        | 7 | 4  | — |
| [Trollé](troll.md) | 9 | 10 | a key |

The troll is asleep.
"""
MENU = "Read as another game"


@pytest.fixture
async def gm(table):
    await table.gm.types("/table gm")
    return table.gm


async def cast(table):
    return {
        character.name: (character.game, *(track.value for track in character.tracks))
        for character in (await table.stored()).characters
    }


async def test_a_list_of_monsters_however_it_is_kept(table, gm):
    for content in (
        MONSTERS,
        f"Monsters,chapter 2\n\n{MONSTERS.replace('Monster', 'NPC name')}",
        f"Monsters, heroes, and others\n{MONSTERS.replace(',', ';')}",
        MARKDOWN,
        MARKDOWN.replace("\n", "\r\n"),
        MONSTERS.replace(",", " | ").replace("Loot\n", "Loot\n--- | --- | --- | ---\n"),
        *((WORKBOOKS / f"monsters.{kind}").read_bytes() for kind in ("xlsx", "xls", "ods")),
    ):
        seen = await preview(gm, content)
        for fact in ("Fighting Fantasy", "1 skipped column: loot", "numbered", "5/5"):
            assert fact in seen, content
        assert ("Heroes" in seen) == isinstance(content, bytes)
        assert await cast(table) == {}
        await gm.presses(seen, "Import")
        expected = {"Orc 1": ("ff", 6, 5), "Orc 2": ("ff", 7, 4), "Trollé": ("ff", 9, 10)}
        assert await cast(table) == expected, content
        await gm.types("/undo")


async def test_numbers_pass_over_those_in_the_file_and_last(table, gm):
    content = "Foe,Skill,Stamina\nOrc,6,5\nOrc 2,8,8\nOrc,7,4"
    await imports(gm, content)
    await imports(gm, content.replace("7,4", "7,3"))
    assert await cast(table) == {
        "Orc 1": ("ff", 6, 5),
        "Orc 2": ("ff", 8, 8),
        "Orc 3": ("ff", 7, 3),
    }


async def test_a_skipped_column_says_nothing_of_the_game(table, gm):
    content = "Hero,Body,Mind,Bucking,Size,Loot\nAl,d8,d4,d6,quite small,relics\nBo,d6,d6,,,luck 3"
    assert "2 skipped columns: size and loot" in await imports(gm, content)
    assert await cast(table) == {"Al": ("tails", 12), "Bo": ("tails", 12)}
    assert (await table.character("Al")).sheet.talent("Bucking")


async def test_a_wrong_figure_is_never_skipped(table, gm):
    await is_rejected(gm, "Pony,Body,Mind\nAl,d7,d4", "Row 2:", "d7")
    await is_rejected(gm, "Monster,Skill,Stamina\nOrc,6,5\nRat,2,lots", "Row 3:")
    await is_rejected(gm, "Monster,Skill,Stamina,Attacks\nOrc,,5,1\nRat,2,3,1", "Row 2:", "Skill")
    await is_rejected(gm, "Monster,Game,Loot\nOrc,tails,a key", "Row 2:", "None of its columns")


async def test_no_cell_runs_into_a_scores_name(table, gm):
    await gm.types("/game use prismatic")
    for cell in ("NaN", "about 14", "14 or so"):
        await is_rejected(gm, f"name,might,grace\nAsh,9,9\nBirch,{cell},12", "Row 3:", cell)
    for content, names in (
        ("name,loot,boss,might\nAsh,3 gold,x,14", ["Might"]),
        ("name,body,loot,boss,quirk,bucking\nAl,d8,a key,x,Vain,d6", ["Bucking"]),
    ):
        assert "2 skipped columns: loot and boss" in await imports(gm, content)
        assert [*(await table.stored()).characters[-1].vocabulary()] == names


async def test_a_game_is_never_chosen_because_it_takes_any_column(table, gm):
    asked = await preview(gm, "name,might,grace,hp\nGoblin,15,4,7")
    assert (asked.headline, asked.buttons) == ("Which game is this list for?", ["Pick its game"])
    refused = await gm.picks(asked, "Pick its game", "Fighting Fantasy")
    assert "Row 2:" in refused
    assert refused.buttons == [MENU]
    assert refused.message.id == asked.message.id
    title = next(game.title for game in GAMES if game.key == "prismatic")
    await gm.presses(await gm.picks(refused, MENU, title), "Import")
    assert (await table.character("Goblin")).track("Hp").value == 7


async def test_the_game_that_names_most_columns_is_offered_as_a_guess(table, gm):
    seen = await preview(gm, "Monster,CR,HP,AC,Attack,Notes\nOgre,2,59 (7d10+21),11,+6,Dim")
    assert "Read as D&D, fifth edition. The file does not say" in seen
    await gm.presses(seen, "Import")
    assert (await table.character("Ogre")).stats["AC"] == "11"


async def test_a_bestiary_gives_its_copies_and_their_weapon(table, gm):
    await imports(
        gm, "Monster,AC,HP,Init,To hit,Dmg,Qty\nGoblin,15,7,+2,+4,1d6 + 2,2\nKlarg,16,27,,,,1"
    )
    assert [*await cast(table)] == ["Goblin 1", "Goblin 2", "Klarg"]
    goblin = await table.character("Goblin 2")
    assert (goblin.stats["Initiative"], goblin.damage) == ("+2", {"Weapon": "1d6+2"})
    await is_rejected(gm, "Monster,AC,HP,Qty\nRat,10,1,9999", "Row 2:", "at most 300")


async def test_a_home_made_list_is_read_under_its_own_headers(table, gm):
    content = 'The crew,,,\nCallsign,Grit,Scrap,Played by\nMagpie,2,14,me\nOld Tom,?,"1,200",'
    seen = await gm.picks(await preview(gm, content), "Pick its game", "Plain sheet")
    await gm.presses(seen, "Import")
    assert (await table.character("Magpie")).owner == gm.id
    assert (await table.character("Old Tom")).stats == {"Scrap": "1200"}


async def test_a_row_of_totals_is_left_out(table, gm):
    seen = await preview(gm, "Monster,Skill,Stamina\nOrc,6,5\nRat,2,3\nTotal,8,8")
    assert "Row 4 looks like totals" in seen
    await gm.presses(seen, "Import")
    assert [*await cast(table)] == ["Orc", "Rat"]
    await gm.types("/library import", [], file=("file", b"Foe,Skill,Stamina\nImp,6,5\nSum,6,5"))
    assert "Imp" in await gm.types("/library list")


async def test_a_cancelled_preview_imports_nothing(table, gm):
    seen = await preview(gm, MONSTERS)
    assert (await gm.presses(seen, "Cancel")).headline == "Nothing was imported"
    assert await cast(table) == {}
    assert "upload" not in {row.kind for row in (await table.everything())[0]}


@pytest.mark.parametrize(("level", "bonus"), [(1, 2), (4, 2), (5, 3), (9, 4), (16, 5), (20, 6)])
async def test_a_level_gives_hit_dice_and_proficiency(table, gm, level, bonus):
    seen = await preview(gm, f"Character,Level,HP,STR,DEX\nMira,{level},18/21,8,17")
    assert "Worked out: Hit Dice, Proficiency and AC" in seen
    await gm.presses(seen, "Import")
    mira = await table.character("Mira")
    assert (mira.track("Hit Dice").maximum, mira.track("Proficiency").value) == (level, bonus)


async def test_a_column_that_any_list_might_have_picks_no_game(table, gm):
    await gm.types("/npc Boar body d8")
    await imports(gm, "Monster,Stamina,Gold\nWolf,20,3")
    assert (await cast(table))["Wolf"] == ("tails", 20)


async def test_the_menu_changes_only_rows_that_leave_the_game_open(table, gm):
    seen = await preview(gm, "name,game,skill,stamina\nOrc,,6,5\nRat,ff,2,3")
    title = next(game.title for game in GAMES if game.key == "prismatic")
    changed = await gm.picks(seen, MENU, title)
    assert title in changed
    assert await cast(table) == {}
    await table.restart()
    await gm.presses(changed, "Import")
    assert [sheet[0] for sheet in (await cast(table)).values()] == ["prismatic", "ff"]
    assert (await preview(gm, "name,skill,stamina\nRat,2,4")).buttons == ["Import", "Cancel"]


async def test_a_party_as_a_gm_of_another_game_keeps_it(table):
    content = (
        "Character,Player,Class,CR,HP,AC,STR,DEX\n"
        "Thorin,Sam,Fighter,,24/28,18 (plate),16,12\nGoblin,,,1/4,7 (2d6),15,8,14"
    )
    seen = await preview(table.gm, content)
    assert all(fact in seen for fact in ("D&D", "Sam", "2 skipped columns", "1 NPC"))
    assert "new sheet: Con, Int, Wis, Cha, Level, Hit Die and Gold" in seen
    seen = await table.gm.presses(seen, "Hide the NPCs")
    seen = await table.gm.presses(seen, "Keep as descriptions")
    assert await cast(table) == {}
    done = await table.gm.presses(seen, "Import")
    assert "Goblin" not in done
    goblin = await table.character("Goblin")
    assert (goblin.hidden, goblin.description, goblin.track("HP").value) == (True, "CR: 1/4", 7)
    assert "Which game" not in await table.gm.types("/gm")
    assert "Class: Fighter" in await table.player.types("/character show Thorin")
    await table.player.presses(done, "Play Thorin")
    assert (await table.character("Thorin")).owner


async def test_prose_after_a_markdown_table_is_no_row(table, gm):
    await imports(gm, f"{MARKDOWN}\nNext time: level up | maybe.")
    assert [*await cast(table)] == ["Orc 1", "Orc 2", "Trollé"]


async def test_another_sheet_of_a_workbook_can_be_picked(table, gm):
    seen = await preview(gm, (WORKBOOKS / "monsters.xlsx").read_bytes())
    await gm.presses(await gm.picks(seen, "Read another sheet", "Heroes"), "Import")
    assert await cast(table)
    assert "Orc 1" not in await cast(table)


def let_in_between(table, who, line):
    """Send the line between the next request's two transactions."""
    write = table.database.write

    async def write_then_let_another_in(*args, **options):
        table.database.write = write
        written = await write(*args, **options)
        assert not (await table.types(who, line)).refused
        return written

    table.database.write = write_then_let_another_in


@pytest.mark.parametrize(
    ("meanwhile", "others"),
    [
        ("/npc Troll skill 1 stamina 1", {"Rat": ("ff", 2, 3)}),
        ("/character edit Orc name Ogre", {"Rat": ("ff", 2, 3), "Ogre": ("ff", 6, 5)}),
        ("/stamina -2 Rat", {"Rat": ("ff", 2, 1)}),
    ],
)
async def test_a_list_is_imported_after_what_changed_while_it_was_read(tmp_path, meanwhile, others):
    async with engine_table(tmp_path / "table.db") as table:
        await table.types("GM", "/npc Orc skill 6 stamina 5")
        await table.types("GM", "/npc Rat skill 2 stamina 3")
        file = b"Monster,Skill,Stamina\nOrc,7,9\nTroll,9,10"
        *_, press, _ = (await table.types("GM", "/table import", file=file)).offers()
        let_in_between(table, "GM", meanwhile)
        assert "Import complete" in str(await table.uses("GM", press))
        assert await cast(table) == {"Orc": ("ff", 7, 9), "Troll": ("ff", 9, 10)} | others


async def test_a_large_undo_that_is_overtaken_changes_nothing(tmp_path):
    async with engine_table(tmp_path / "table.db") as table:
        await table.types("GM", "/npc Orc skill 6 stamina 5")
        rows = "".join(f"Rat {number},2,3\n" for number in range(1, 71))
        preview = await table.types(
            "GM", "/table import", file=f"Name,Skill,Stamina\n{rows}".encode()
        )
        await table.uses("GM", preview.offers()[-2])
        let_in_between(table, "GM", "/stamina -2 Rat 1")
        assert "changed while" in str(await table.types("GM", "/undo"))
        sheets = await cast(table)
        assert (len(sheets), sheets["Rat 1"]) == (71, ("ff", 2, 1))


@pytest.mark.skipif(sys.platform != "linux", reason="needs its limit on memory")
async def test_a_workbook_with_a_cell_in_its_far_corner_is_refused(table, gm):
    await is_rejected(gm, (WORKBOOKS / "stray-cell.xlsx").read_bytes(), "too large")


@pytest.mark.parametrize(
    ("content", "track"),
    [
        ("Character,game,HP,Max HP\nThorin,dnd,20,28", "HP"),
        ("Character,game,HP,Max HP\nThorin,dnd,20.0,28 (4d8+10)", "HP"),
        ("Investigator,game,Current HP,HP (max)\nThorin,plain,20,28", "HP"),
        ("Hero,Skill,Initial Stamina,Stamina\nThorin,9,28,20", "Stamina"),
        ("Pony,Body,Stamina\nThorin,d8,20/28", "Stamina"),
    ],
)
async def test_a_wounded_character_arrives_wounded(table, gm, content, track):
    await imports(gm, content)
    tracks = {one.name.upper(): one for one in (await table.character("Thorin")).tracks}
    assert (tracks[track.upper()].value, tracks[track.upper()].maximum) == (20, 28)


async def test_a_counters_column_leaves_the_other_columns_as_stats(table, gm):
    await imports(gm, "name,game,counters,cool,sharp\nBo,plain,loot 2,3,-1.0")
    bo = await table.character("Bo")
    assert (bo.stats, bo.track("Loot").value) == ({"Cool": "3", "Sharp": "-1"}, 2)


async def test_a_description_column_is_the_description(table, gm):
    await imports(gm, "Name,Skill,Stamina,Description\nHound,6,5,Made of glass")
    assert (await table.character("Hound")).description == "Made of glass"
