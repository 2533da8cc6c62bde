"""A line that holds several requests does what they would do one after another."""

import pytest

from bot.words import scan
from bot.words.parts import in_parts
from tests.requests.tables import tables
from tests.support.engine import figures_in, text

# ruff: noqa: E501
SERIES = {
    ("tails", "GM"): """
        /stamina clover -2 zephyr -4 wolf 1 -6 = Clover -2; Zephyr -4; Wolf 1 -6
        /stamina -3 wolf 1, -5 wolf 2 and +1 zephyr = Wolf 1 -3; Wolf 2 -5; Zephyr +1
        /stamina clover and wolf 2 -3, zephyr -1 = Clover -3; Wolf 2 -3; Zephyr -1
        /stamina Clover -2, Zephyr, Wolf 1 -3 = Clover -2; Zephyr -3; Wolf 1 -3
        /stamina -2 Clover, Zephyr, -3 Wolf 1 = Clover -2; Zephyr -2; Wolf 1 -3
        /stamina Clover -2, Zephyr 4 [Lose 4] = Clover -2; Zephyr -4
        /track Clover -2 stamina, Zephyr dazed [A condition] = Clover -2 stamina; Zephyr dazed
        /track Clover prone, Zephyr covered in honey [A condition] = Clover prone; Zephyr condition "covered in honey"
        /npc guard body d8, guard captain body d10 = guard body d8; guard captain body d10
        /npc Ogre body d10; keen knowledge history d6 = Ogre body d10 keen knowledge history d6
        /track tokens clover +1 zephyr +2 = Clover tokens +1; Zephyr tokens +2
        /track wolf 1 prone and blinded, wolf 2 scared 2 rounds = Wolf 1 prone; Wolf 1 blinded; Wolf 2 scared 2 rounds
        /track clover poisoned 3 rounds and blind 1 round = Clover poisoned 3 rounds; Clover blind 1 round
        /track new clocks alarm 4, ritual 8 = new clock alarm 4; new clock ritual 8
        /bag clover +40 bits, zephyr +25 bits and a compass = Clover +40 bits; Zephyr +25 bits; add compass to Zephyr
        /bag add medkit to Clover, 2 pears to Zephyr = add medkit to Clover; add 2 pears to Zephyr
        /bag give 2 pears to Clover, 3 to Zephyr = add 2 pears to Clover; add 3 pears to Zephyr
        /stamina Zephyr +2 and both wolves -3 = Zephyr +2; wolves -3
        /track Clover burning 2 rounds and prone = Clover burning 2 rounds; Clover prone
        /track new clock alarm 4, ritual 8 = new clock alarm 4; new clock ritual 8
        /bag add 3 pears each for Clover and Zephyr, lamp for Clover = add 3 pears to everyone; add lamp to Clover
        /npc Guard body d8 stamina 10, Spy mind d10 stamina 6 = Guard body d8 stamina 10; Spy mind d10 stamina 6
        /npc Ogre body d10; Imp mind d4; hidden [All of them] = Ogre body d10 hidden; Imp mind d4 hidden
        /npc Ogre body d10 stamina 16, Imp x3 body d4 = Ogre body d10 stamina 16; Imp x3 body d4
        /npc Ogre body d10, Imp body d4 hidden [All of them] = Ogre body d10 hidden; Imp body d4 hidden
        /npc Ogre body d10, Imp body d4 hidden [Only where it is said] = Ogre body d10; Imp body d4 hidden
    """,
    ("tails-map", "Player"): """
        /bag drop rope and 2 apples, add shovel = drop rope; drop 2 apples; add shovel
        /bag buy lamp for 20 bits and 3 torches for 5 each = buy lamp for 20 bits; buy 3 torches for 15 bits
        /bag add rope, hand axe, light crossbow = add rope; add "hand axe"; add "light crossbow"
    """,
    ("tails-map", "GM"): """
        /map wall D1-D3, D6-D8 and water G1-G8 = wall D1-D3, D6-D8; water G1-G8
        /map place "Archer" L1 hidden, "Guard" K4 [Only where it is said] = place "Archer" L1 hidden; place "Guard" K4
        /map place "Imp" L1 hidden and reveal it = place "Imp" L1 hidden; reveal Imp
        /map place "Archer" L1 hidden, "Guard" K4 [All of them] = place "Archer" L1 hidden; place "Guard" K4 hidden
        /map label D4 Market, water trough = label D4 "Market, water trough"
        /map remove Wolf 2 and move Wolf 1 to G5 = remove Wolf 2; move Wolf 1 G5
    """,
    ("ff-open", "GM"): "/stamina -3 orc & mira, goblin -1 = orc -3; Mira -3; goblin -1",
    ("ff", "Player"): """
        /stamina -2, luck -1, skill -1 = -2; lose 1 luck; lose 1 skill
        /stamina lose 2 for the arrow, and 1 luck = -2; lose 1 luck
        /track lose 2 stamina from the trap and 1 skill = stamina -2; skill -1
        /track gain 2 stamina, lose 1 luck = stamina +2; luck -1
    """,
    ("relics", "GM"): """
        /track Kit +2 stress, Anryo +1, destiny -1 = Kit stress +2; Anryo stress +1; destiny -1
        /stamina Anryo +2 stress, Kit +1 stress = Anryo +2 stress; Kit +1 stress
    """,
}


async def state(table):
    stored = await table.stored()
    sheets = [one.model_dump(exclude={"id"}) for one in stored.characters]
    drawn = await table.types("GM", "/map list")
    return sheets, str(drawn), await table.facts(), figures_in(stored)


@pytest.mark.parametrize(("name", "who"), SERIES)
async def test_a_line_does_each_of_its_requests_and_one_undo_takes_all_back(tmp_path, name, who):
    async with tables(tmp_path / "bot.db") as ready:
        for case in SERIES[name, who].strip().splitlines():
            typed, _, singly = case.strip().partition(" = ")
            line, _, answer = typed.removesuffix("]").partition(" [")
            table = await ready.at(name)
            before = await state(table)
            for words in singly.split("; "):
                assert not (await table.types(who, f"{line.split()[0]} {words}")).refused, words
            wanted = await state(table)
            result = await (await ready.at(name)).types(who, line)
            if answer:
                await table.uses(who, next(use for use in result.offers() if use.label == answer))
            assert await state(table) == wanted != before, line
            await table.types(who, "/undo")
            assert await state(table) == before, line


async def test_nothing_is_kept_if_one_part_is_refused(tmp_path):
    async with tables(tmp_path / "bot.db") as ready:
        table = await ready.at("tails")
        before = await state(table)
        for who, line in [
            ("Player", "/stamina Clover -2, Zephyr -1"),
            ("Player", "/stamina Clover -2, Wolf 1 -1"),
            ("Player", "/bag add rope, drop lantern"),
            ("GM", "/stamina Clover -d6 secret, Zephyr -1"),
        ]:
            assert (await table.types(who, line)).refused, line
            assert await state(table) == before, line


async def test_a_hidden_npcs_part_keeps_the_line_from_the_players(tmp_path):
    async with tables(tmp_path / "bot.db") as ready:
        table = await ready.at("tails")
        await table.types("GM", "/npc Ghoul stamina 17 hidden")
        result = await table.types("GM", "/stamina Clover -2, Ghoul -3")
        assert all(card.private for card in result.cards)
        assert "Ghoul" not in str(await table.types("Player", "/log"))


async def test_each_part_shows_only_its_own_dice(tmp_path):
    async with tables(tmp_path / "bot.db") as ready:
        table = await ready.at("tails")
        await table.types("GM", "/track new ritual 0/80 secret")
        await table.types("GM", "/track new alarm 0/60")
        result = await table.types("GM", "/track ritual +d20, alarm +d4", "d20=17 d4=3")
        (public,) = (text(card) for card in result.cards if not card.private)
        assert ("0 → 3/60" in public, "17" in public) == (True, False)


async def test_a_turn_order_takes_scores_that_were_rolled_at_home(tmp_path):
    async with tables(tmp_path / "bot.db") as ready:
        table = await ready.at("tails")
        await table.types("GM", "/turn order Clover 7, Wolf 1 12, Zephyr 15")
        board = str(await table.types("GM", "/turn add Bear 14 and Rockfall 6"))
        assert "Zephyr · 15 / Bear · 14 / Wolf 1 · 12 / Clover · 7 / Rockfall · 6" in board
        board = str(await table.types("GM", "/turn add Wolf 2", "d4=3"))
        assert "Rockfall · 6 / Wolf 2 · 3" in board


def test_the_work_of_cutting_does_not_grow_with_a_long_list():
    asked = []
    for length in (14, 160):
        line = scan(", ".join("x" * length))
        assert in_parts(line, bool, lambda _, part: asked.append(part)) == [line]
    assert 0 < len(asked) <= 4 * 14
