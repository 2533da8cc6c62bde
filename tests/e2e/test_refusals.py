"""A refusal speaks of this table, and shows one way forward."""

import re

from bot.actions import shared_verbs
from bot.games import GAMES
from bot.play.examples import names_somebody


async def test_an_example_is_shown_only_where_no_button_is(table):
    await table.player.types("/character new Clover body d8")
    for line in ("/npc Wolf x3 body d6", "/map new 8x8", "/map place everyone"):
        await table.gm.types(line)
    for line in ("/scuffle shoot bow at Wolf", "/map distance Clover to Wolf"):
        asked = await table.player.is_refused(line)
        assert asked.buttons, asked
        assert "For example" not in asked


async def test_nobody_from_the_manual_is_named_at_a_table_with_people(table):
    await table.player.is_refused("/character show Zed", "/character show Applejack")
    await table.player.types("/character new Bo body d8")
    await table.player.is_refused("/character show Zed", "/character show ‹name›")
    await table.gm.types("/table gm")
    await table.gm.types("/map new 8x8")
    await table.gm.is_refused("/map distance", "/map distance ‹name› to ‹name›")


def test_everybody_in_an_example_is_known_to_be_from_the_manual():
    things = "Bridge Ambush Heavy Fire Motto Lucky Be Alive Pinned Rockfall Angry Tradeguards"
    verbs = [*shared_verbs(), *(verb for game in GAMES for verb in game.verbs)]
    examples = [*(one for verb in verbs for one in verb.examples)]
    text = " ".join([*examples, *(game.sheets.example for game in GAMES)])
    names = set(re.findall(r"Diamond Dog|[A-Z][a-z]+", text)) - {*things.split(), "Major", "Venger"}
    assert [name for name in names if not names_somebody(name)] == []


async def test_a_command_that_the_tables_game_lacks_still_offers_the_other_games(table):
    await table.player.types("/character new Zagor skill 9 stamina 20 luck 9")
    asked = await table.player.is_refused("/challenge 9 vs 12", "has no /challenge")
    assert "Prismatic Wasteland" in asked.buttons


async def test_a_line_that_cannot_be_read_offers_its_form(table):
    await table.player.types("/character new Ash prismatic might 14")
    refusal = await table.player.is_refused("/challenge cross the desert", "two sides")
    assert refusal.buttons == ["Contest…"]
