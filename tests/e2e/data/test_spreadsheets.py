"""Characters as CSV."""

import csv
import re
from io import StringIO
from pathlib import Path

import pytest

from bot.games import GAMES
from tests.support.files import attached, exported, imports, is_rejected, preview

CLEAN = 'name,sheet\nZoë,"body d8, mind d4, charm d6"\nAnryo,primary scav\n'


@pytest.fixture
async def gm(table):
    await table.gm.types("/table gm")
    return table.gm


async def sheets(table, channel=None):
    characters = (await table.stored(channel)).characters
    return [each.model_dump(exclude={"id", "bag"}) for each in characters]


async def test_every_games_character_survives_the_round_trip(table, gm):
    for number, game in enumerate(GAMES):
        sheet = game.sheets.example.split(maxsplit=1)[1]
        await table.player.types(f'/character new "{game.key} {number}" {sheet}')
    await table.player.types('/character new "Señor, O’Neil" body d8 mind d4')
    await table.player.types("/stamina -3")
    await gm.types("/npc Diamond Dog body d6 hidden")
    elsewhere = gm.at(table.guild.create_text_channel("elsewhere"))
    await elsewhere.types("/table gm")
    await imports(elsewhere, await exported(gm, "/table export csv"))
    assert len(await sheets(table)) == len(GAMES) + 2
    assert await sheets(table, elsewhere.channel) == await sheets(table)


async def test_a_spreadsheet_leaves_a_bag_as_it_was(table, gm):
    await table.player.types("/character new Clover body d8")
    await table.player.types("/bag add helmet, rope")
    await table.player.types("/bag wear helmet")
    before = await table.character("Clover")
    await imports(gm, (await exported(gm, "/table export csv")).replace(b"d8", b"d10"))
    after = await table.character("Clover")
    assert (after.sheet.die("body"), after.bag) == (10, before.bag)


async def test_a_sheet_reads_the_same_however_it_was_saved(table, gm):
    semicolons = "name;sheet\nZoë;body d8, mind d4, charm d6\nAnryo;primary scav\n"
    await imports(gm, CLEAN)
    expected = await sheets(table)
    assert [each["name"] for each in expected] == ["Zoë", "Anryo"]
    assert await table.track("Zoë", "Stamina") == 8 + 4
    for content in (
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode("cp1252"),
        CLEAN.replace("\n", "\r"),
        semicolons,
        f"sep=;\n{semicolons}",
        semicolons.replace(";", "\t").encode("utf-16"),
        CLEAN.replace("name,sheet", " Character Name , SHEET ,,"),
        f"Our party,\nName\n\n{CLEAN.replace('Anryo', ',,' + chr(10) + 'Anryo')},\n,\n",
        f"{CLEAN}name,sheet\n",
        f"```csv\n{CLEAN}```\n",
        "name;body;mind;charm;scav;remarks\nZoë;d8;d4;d6\nAnryo;;;;3,0;checked",
        'Name,Body,Mind,Charm,Scav,Notes\nZoë,d8,D4,d6,,likes d20s\nAnryo,,,,primary,"a\nb"\n',
    ):
        await gm.types("/undo")
        assert await sheets(table) == []
        await imports(gm, content)
        assert await sheets(table) == expected, content
    assert "Western European" in await preview(gm, CLEAN.encode("cp1252"))


async def test_a_row_updates_the_character_of_its_name(table, gm):
    await table.player.types("/character new Zoe body d4")
    before = await table.character("Zoe")
    seen = await preview(gm, CLEAN)
    assert "1 new character: Anryo" in seen
    assert "1 updated character: Zoë" in seen
    assert (await table.stored()).characters == [before]
    await gm.presses(seen, "Import")
    after = await table.character("Zoë")
    assert (after.id, after.owner) == (before.id, table.player.id)
    assert after.track("Stamina").maximum == 12

    await imports(gm, "name,player,tracks\nAnryo,@player,stress=2\nZoë,me,Stamina 5")
    assert (await table.character("Anryo")).owner == table.player.id
    assert (await table.character("Zoë")).owner == gm.id
    assert await table.track("Anryo", "Stress") == 2


async def test_a_fault_names_its_row_and_nothing_is_imported(table, gm):
    top = "Party\nname,game,player,sheet,tracks,status\nGood,tails,,body d8 mind d4\n\n"
    for row, cause in {
        "Bad,tails,,body d7": "d7",
        ",tails,,body d6": "needs a name",
        "Bad,chess,,body d6": "not chess",
        "Bad,,,": "game column",
        "Bad,ff,,": "rolls no dice",
        "Bad,tails,1.23457E+17,body d6": "rounded",
        "Bad,tails,123456789012345000,body d6": "rounded",
        "Bad,tails,#7,body d6": "which player",
        "Bad,tails,,body d6 mind d4,Stamina 11": "at most 10",
        "Bad,tails,,body d6,Gold 3": "Gold 3",
        "Bad,tails,,body d6,,asleep": "not asleep",
        "Bad,tails,,body d6,,,mind d4": "no header",
        'Bad,tails,,"body d6\nNext,tails,,body d6': "quotes do not pair",
    }.items():
        await is_rejected(gm, top + row, "Row 5:", cause)
    many = "name,sheet\n" + "".join(f"Pony {number},body d6\n" for number in range(301))
    await is_rejected(gm, many, "Row 302:", "at most 300")
    await is_rejected(gm, "name,sheet\n" + f"Zoë,{'body d8 ' * 200}\n" * 70, "two halves")
    await is_rejected(gm, "name,sheet\n" + "'a " * 40_000 + ",body d8", "Row 2:", "at most 64")
    await is_rejected(gm, "who,what\nZoë,body d8", "no header row")
    await is_rejected(gm, "name,body,Body\nZoë,d8,d6", "two body columns")
    content = "name,game,might,gold\nAsh,prismatic,9,3\nBirch,prismatic,9,lots"
    await is_rejected(gm, content, "Row 3:", "delete that column")
    await is_rejected(gm, "name,body,mind\nZoë,d8,#REF!", "Row 2:", "spreadsheet's error")
    await is_rejected(gm, "name,sheet\n", "no characters")
    await is_rejected(gm, b"PK\x03\x04\x14\0\0\0", "workbook")
    await is_rejected(gm, b"\x89PNG\r\n\x1a\n\0\0", "not text")
    await is_rejected(gm, b"", "empty")


async def test_no_cell_runs_as_a_formula(table, gm):
    names = ["=1+2", "+cmd", "-x", "@SUM(A1)", "a;=b", "'=c"]
    for name in names:
        await gm.types(f'/character new "{name}" body d6')
    content = await exported(gm, "/table export csv")
    for delimiter in ",;":
        rows = csv.reader(StringIO(content.decode("utf-8-sig")), delimiter=delimiter)
        assert not [cell for row in rows for cell in row if cell.lstrip().startswith((*"=+-@",))]
    await gm.presses(await gm.types("/table reset"), "Reset")
    await imports(gm, content)
    assert [each["name"] for each in await sheets(table)] == names


async def test_a_player_exports_only_their_own_and_imports_nothing(table, gm):
    await gm.types("/npc Dragon body d20 hidden")
    await table.player.is_refused("/table export csv", "no characters")
    await table.player.types("/character new Applejack body d8")
    refused = await table.player.is_refused("/table export", "Only the GM")
    content = attached(table, await table.player.presses(refused, "Export my characters"))
    assert b"Applejack" in content
    assert b"Dragon" not in content
    await is_rejected(table.player, CLEAN, "Only the GM")


async def test_the_manuals_files_import(table, gm):
    manual = (Path(__file__).parents[3] / "docs" / "export.md").read_text("utf-8")
    for content in re.findall("```(?:csv|json)\n(.*?)```", manual, re.DOTALL):
        await imports(gm, content)
    assert (await table.stored()).counter("torches").value == 6


async def test_the_offered_template_imports(table, gm):
    await imports(gm, attached(table, await gm.types("/table import")))
    assert [each["owner"] for each in await sheets(table)] == [gm.id]


async def test_an_import_that_changes_nothing_offers_no_undo(table):
    await table.gm.types("/npc Boar body d8")
    file = await exported(table.gm, "/table export csv")
    assert "already matches" in await table.gm.presses(await preview(table.gm, file), "Import")
