"""The map by typed words."""

import pytest

from bot.model.battle_map import any_map
from rules.grid import Cell
from tests.support.files import exported, imports
from tests.support.pictures import alt_of, picture_on, positions


def apart(one, other):
    return max(abs(a - b) for a, b in zip(Cell.of(one), Cell.of(other), strict=True))


async def test_the_gm_draws_and_the_table_has_one_live_map(table, field):
    gm = table.gm
    await gm.types("/map put a river from e1 to f2")
    asked = await gm.is_refused("/map draw walls J2-L4")
    await gm.presses(asked, "A room's walls")
    await gm.types("/map erase K4")
    await gm.types("/map label Żółta wieża at K3")
    assert any_map(await table.stored()).terrain[:4] == [
        "....~~......",
        ".#..~~...###",
        ".#.......#.#",
        ".#.......#.#",
    ]
    (card,) = (one for one in table.messages() if alt_of(one))
    for fact in ("Clover C4", "Wolf H4", "Bridge F3", "Żółta wieża K3", "B2-B6", "E1-F2"):
        assert fact in alt_of(card)
    for line, why in {
        "new 41x8": "40",
        "resize to 16x10": "keeps the size",
        "wall C4": "Clover",
        "wall M1": "L8",
        "place Wolf B3": "wall",
        "place Wolf C4": "Clover",
        "label F4": "name",
        f"label F4 {'x' * 31}": "30",
        "close Wolf": "Wolf",
        "label A3 hidden pit": "players",
        "place big Wolf A1": "big",
        "place Wolf 2 A1": "2",
    }.items():
        await gm.is_refused(f"/map {line}", why)
    for line in ("new", "wall A1", "label A1 Inn", "remove Wolf", "close", "gm", "place Clover A1"):
        await table.player.is_refused(f"/map {line}", "GM")

    await gm.types("/map close")
    assert not any(map(alt_of, table.messages()))
    await table.player.is_refused("/map move D5", "No map")
    assert (await gm.types("/map wall A1")).private
    await table.restart()
    assert "A1" in alt_of(await gm.types("/map open"))
    await gm.types("/map new 40 by 40 hex")
    assert "39 hexes" in await gm.types("/map distance A1 to AN1")
    await gm.types("/undo")
    assert await positions(table) == {"Clover": "C4", "Wolf": "H4"}


async def test_the_font_has_the_letters_of_every_european_script(table, field):
    async def drawn(letter):
        """The token in the first square."""
        await table.gm.types(f'/map place "{letter}" A1')
        token = picture_on(table.board()).crop((50, 50, 130, 130)).tobytes()
        await table.gm.types("/undo")
        return token

    missing = await drawn("漢")
    assert await drawn("字") == missing
    for letter in "żșþέїნա":
        assert await drawn(letter) != missing, letter


async def test_a_move_in_any_ordinary_words(table, field):
    for words, end in {
        "move D5": "D5",
        "Move me to d 5 please": "D5",
        "clover moves to D5": "D5",
        "d5": "D5",
        "move D5 as Clover": "D5",
        "move back to D3": "D3",
        "move up to D3": "D3",
        "move Clover C4 -> D3": "D3",
        "fly from C4 over the wall to D3": "D3",
        "move to the bridge": "F3",
        "go two squares east": "E4",
        "move next to wolf": "G4",
        "move to Wolf": "G4",
        "move Clover towards the Wolf 2": "E4",
    }.items():
        seen = await table.player.types(f"/map {words}")
        assert (await positions(table))["Clover"] == end, (words, seen)
        assert f"Clover {end}" in alt_of(table.board())
        await table.player.types("/undo")
        await table.wait(5)
    for words in (
        "move clovr D5",
        "move D5 E6",
        "move D5, E6",
        "move Wolf A1",
        "move B3",
        "move H4",
    ):
        await table.player.is_refused(f"/map {words}")


async def test_speed_and_walls_limit_a_player_but_speed_not_the_gm(table, field):
    player = table.player
    assert "5 squares (10 yards)" in await player.types("/map distance Clover to Wolf")
    await table.gm.types('/map place "Imp 1" C1, "Imp 2" C8')
    assert (await player.types("/map distance to the imps")).headline == "From Clover"
    far = await player.is_refused("/map move H5", "5 squares", "4 squares")
    await player.is_refused("/map move A4", "6 squares")
    await player.presses(far, "Run to H5")
    assert (await positions(table))["Clover"] == "H5"
    await player.types("/map move away from Wolf")
    assert apart((await positions(table))["Clover"], "H4") == 4
    await table.gm.types("/map move both imps to H1")
    at = await positions(table)
    assert (at["Imp 1"], apart(at["Imp 2"], "H1")) == ("H1", 1)
    await table.gm.types("/map Clover L1, Wolf A8")
    await table.gm.types("/map place Cart near Wolf")
    assert apart((await positions(table))["Cart"], "A8") == 1
    await table.gm.types("/map wall K1-K2, L2")
    await table.gm.is_refused("/map move Clover A1", "no way")
    assert (await positions(table))["Clover"] == "L1"


async def test_the_gm_is_asked_before_a_scuffle_with_a_hidden_token_that_is_far_off(table):
    await table.gm.types("/table gm")
    await table.player.types("/character new Clover earth pony body d8 mind d6")
    for line in ("npc Imp body d6 stamina 8 hidden", "map new 8x8", "map put Clover A1, Imp F1"):
        await table.gm.types(f"/{line}")
    asked = await table.gm.is_refused("/scuffle Clover vs Imp", "spring out")
    await table.gm.presses(asked, "It is an ambush")
    assert "1 square" in await table.player.types("/map distance to Imp")
    await table.player.presses(table.board(), "Roll", [5, 2])
    assert await table.track("Imp", "Stamina") == 3


async def test_what_is_hidden_leaves_no_trace(table, field):
    gm, player = table.gm, table.player
    await gm.types("/npc Lurker body d6 stamina 8 hidden")
    before, last = picture_on(table.board()).tobytes(), table.messages()[-1]
    unplaced = await player.is_refused("/map distance to Lurker")
    for line in ("place Lurker E4", "label G7 Pit hidden", "move Lurker D5", "distance Wolf Pit"):
        assert (await gm.types(f"/map {line}")).private
    assert not table.since(last)
    assert "Lurker D5 (hidden)" in alt_of(await gm.types("/map gm"))
    shown = await player.types("/map")
    assert picture_on(shown).tobytes() == before
    assert (await player.is_refused("/map distance to Lurker")).text == unplaced.text
    page = await player.presses(shown, "Move…")
    told = [page, shown, await player.types("/map where am i"), await player.types("/log")]
    for seen in told:
        assert not any(word in str(seen.message.components) for word in ("Lurker D5", "Pit", "G7"))
    assert page.options("Next to…") == ["Wolf"]
    assert not (await player.types("/map move D5")).refused
    await gm.types("/map reveal Lurker")
    assert "Lurker D5" in alt_of(table.board())
    await gm.types("/map hide Wolf")
    hidden = await player.is_refused("/map move to Wolf")
    await gm.types("/map take Wolf off the map")
    assert (await player.is_refused("/map move to Wolf")).text == hidden.text


@pytest.mark.parametrize(
    "line",
    [
        "/sheet Lur",
        "/character show Lurker",
        "/scuffle vs Lur",
        '/scuffle vs Lur "I charge in"',
        "/odds scuffle vs Lur",
    ],
)
async def test_a_player_cannot_find_an_ambusher_by_name(table, field, line):
    absent = await table.player.is_refused(line)
    await table.gm.types("/npc Lurker body d6 stamina 8 hidden")
    await table.gm.types("/map place Lurker D4")
    assert (await table.player.is_refused(line)).text == absent.text
    await table.gm.types("/map reveal Lurker")
    assert not (await table.player.types("/scuffle vs Lur")).refused


async def test_a_fight_takes_the_map_and_places_everyone(table, field):
    gm, own_card = table.gm, table.board()
    await table.friend.types("/character new Żaneta skill 9 stamina 20 luck 9")
    await table.friend.types("/fight two orcs skill 6 stamina 5")
    board, at = table.board(), await positions(table)
    assert (at["Clover"], at["Wolf"], len(set(at.values()))) == ("C4", "H4", 5)
    orcs = [name for name in at if name.lower().startswith("orc")]
    assert [apart(at["Żaneta"], at[orc]) for orc in orcs] == [1, 1]
    assert f"Foes: {orcs[0]}" in alt_of(board)
    assert "Move…" in board.buttons
    assert not alt_of(own_card)
    await table.friend.types("/map move L8")
    assert "Żaneta L8" in alt_of(table.board())
    await gm.types("/stamina -8 Wolf")
    assert "Wolf H4 (fainted)" in alt_of(table.board())
    await gm.types("/fight end")
    assert "Żaneta L8" in alt_of(own_card)
    assert not set(orcs) & set(await positions(table))


async def test_a_rider_and_a_mount_move_as_one(table, field):
    await table.gm.types("/character edit Clover biped")
    await table.gm.types("/character edit Wolf speed 16")
    await table.gm.types("/map place Wolf D4")
    assert not (await table.player.types("/scuffle mount Wolf")).refused
    assert "Clover D4 (riding Wolf)" in alt_of(await table.player.types("/map"))
    await table.player.types("/map move F5")
    assert await positions(table) == {"Clover": "F5", "Wolf": "F5"}
    await table.gm.is_refused("/map place Clover next to Wolf", "rider stays")


async def test_tokens_follow_their_characters(table, field):
    gm = table.gm
    await gm.types("/map place Bear A1")
    await gm.types("/npc Bear body d10 stamina 20")
    await gm.types("/character edit Wolf rename Warg")
    await gm.types("/map move Bear A2")
    everyone = {"Clover": "C4", "Warg": "H4", "Bear": "A2"}
    await gm.presses(await gm.types("/character delete Warg"), "Delete Warg")
    assert "Warg" not in alt_of(table.board())
    await gm.types("/undo")
    assert await positions(table) == everyone
    file = await exported(gm)
    await gm.presses(await gm.types("/table reset"), "Reset")
    await gm.is_refused("/map move Bear A3", "no map")
    await imports(gm, file)
    assert await positions(table) == everyone
    assert "Bridge F3" in alt_of(table.board())


async def test_a_change_of_game_puts_the_map_away(table):
    await table.friend.types("/character new Dash body d8")
    await table.gm.types("/map new 6x6")
    await table.gm.types("/game use ff")
    await table.player.types("/character new Borin skill 9 stamina 19 luck 9")
    assert "Move…" not in (await table.player.types("/fight Wight skill 9 stamina 6")).buttons
