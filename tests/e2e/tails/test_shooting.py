"""Ranged attacks with no map."""

import pytest

pytestmark = pytest.mark.usefixtures("ponies")


@pytest.fixture(autouse=True)
async def wolf(table, ponies):
    await table.gm.types("/npc Wolf body d10 stamina 20")


async def test_a_shooter_who_is_out_of_reach_only_misses(table, stamina):
    for words in (
        "shoot bow at Wolf range 32",
        "bow vs Wolf range 32",
        "Shoot the wolf with my bow",
        "Applejack shoots Wolf from twenty yards",
        "fire short bow at wolf",
        "throw axe at Wolf",
        "vs Wolf range 32 yards",
        "shoot at Hawk d10 stamina 5",
        "ranged against Wolf",
    ):
        card = await table.player.types(f"/scuffle {words}", [2, 9])
        assert (card.headline, await stamina("Applejack")) == ("Applejack misses", [12]), words
        await table.gm.types("/undo")
    await table.player.is_refused("/scuffle throwing axe vs Wolf range 10", "8 yards")
    await table.player.is_refused("/scuffle shoot bow at Wolf range 0", "from 1")


async def test_until_the_foe_closes_in(table, stamina, spend):
    gm, player = table.gm, table.player
    form = await player.presses(await player.types("/sheet"), "Scuffle…")
    missed = await player.submits(form, [2, 3], weapon="Shoot: short bow", theirs="Wolf")
    await spend(player, missed, "Applejack: Re-roll", [5])
    board = table.board()
    assert "32 yards" in board.row("Applejack").text
    assert "an exchange" in (await player.presses(board, "Odds")).title
    await table.restart()
    await player.types("/scuffle again upgrade", [1, 9])
    await gm.is_refused("/scuffle Wolf vs Applejack", "32 yards")
    await player.is_refused("/scuffle close in Wolf on Applejack", "Only the GM")
    assert await stamina("Applejack", "Wolf") == [12, 15]
    await gm.presses(board, "NPCs close in", [])
    await player.types("/scuffle shoot bow at Wolf", [1, 3])
    assert await stamina("Applejack") == [9]


async def test_a_foe_who_shoots_back_or_first(table, stamina):
    await table.player.types("/scuffle bow vs Wolf sling range 20", [1, 2])
    await table.friend.types("/scuffle throwing axe vs Diamond Dog bow", [1, 3])
    assert await stamina("Applejack", "Rarity") == [10, 11]
    await table.gm.types("/scuffle end")
    await table.gm.types("/scuffle end")
    board = await table.gm.types("/scuffle Wolf shoots at Applejack", [])
    won = await table.player.presses(
        await table.player.presses(board, "Roll with…"), "Bucking d6", [1, 4, 4]
    )
    assert (won.headline, "stunt" in won, await stamina("Wolf")) == ("Wolf misses", False, [20])
    await table.player.types("/scuffle again close in", [1, 4, 2])
    assert await stamina("Wolf") == [16]


async def test_a_winner_shares_damage_only_among_those_in_reach(table, stamina):
    await table.player.types("/scuffle vs Wolf", [2, 1])
    await table.friend.types("/scuffle shoot bow at Wolf", [1, 2, 7])
    assert await stamina("Applejack", "Rarity") == [5, 14]


@pytest.mark.parametrize(("way", "stamina"), [("From a distance", 10), ("Up close", 5)])
async def test_a_throw_is_asked_about(table, way, stamina):
    await table.player.types("/character new Misty body d4 mind d6")
    await table.gm.types("/npc Wolf body d6")
    asked = await table.player.is_refused("/scuffle I throw a rock at Wolf", "out of reach")
    await table.player.presses(asked, way, [2, 5])
    assert await table.track("Misty", "Stamina") == stamina
