"""What one group does must not spill over onto the other."""

import pytest


@pytest.fixture
async def table(table):
    """Anryo leads against the Guards with three dice, and Kit against the Door with three."""
    await table.player.types("/character new Anryo primary venger secondary scav")
    await table.friend.types("/character new Kit scav 3")
    await table.gm.types(
        "/challenge venger 8 major Guards 2 rounds needs 2 then minor scav 3 Chase"
    )
    await table.gm.types("/challenge scav 5 major Door")
    await table.player.types("/turn lead on Guards")
    await table.friend.types("/turn lead on Door")
    return table


async def test_changing_groups_takes_effect_next_round(table, stress):
    await table.player.types("/turn roll", [2, 2, 2])
    assert "from next round" in await table.player.types("/turn lead on Door")
    await table.gm.types("/turn roll", [5, 5, *[2] * 6])
    await table.player.is_refused("/turn roll 5d6")
    await table.friend.types("/turn roll", [2, 2, 2])
    await table.gm.types("/turn roll", [5, 2, 2, 2, 2])
    assert await stress() == [2, 1]
    assert "Anryo leads (2d6) · Kit assists (2d6)" in table.board()


async def test_a_typed_pool_is_no_way_round_the_turn(table):
    await table.friend.types("/turn leave")
    await table.player.types("/turn roll", [2, 2, 2])
    await table.gm.types("/turn roll", [2] * 8)
    await table.player.is_refused("/turn roll 5d6 on Door", "already acted")
    await table.gm.types("/track stress =10 Kit")
    await table.friend.is_refused("/turn roll 5d6 on Door", "Stressed Out")


async def test_traits_of_one_name_are_cleared_apart(table, counters):
    await table.gm.types("/turn trait Shrewd +2/2d on Guards clear 1 destiny")
    await table.gm.types("/turn trait Shrewd +1/1d on Door clear 3 successes")
    await table.gm.types("/track destiny =3")
    asked = await table.player.is_refused("/turn clear Shrewd", "Which Challenge")
    await table.player.presses(asked, asked.buttons[0])
    card = await table.gm.types("/turn")
    assert ("+2/2d" in card, "+1/1d" in card, await counters()) == (False, True, [2, 0])


async def test_spare_successes_buy_a_trait_off(table):
    await table.gm.types("/turn edit resolved 7 on Guards")
    await table.gm.types("/turn trait cohort Pinned -1d6 clear 1 success")
    await table.player.types("/turn roll", [6, 6])
    assert "Spent 1 success" in await table.player.types("/turn clear Pinned")
    assert (await table.friend.types("/turn roll", [6, 6, 6])).headline == "3 dice resolved"


async def test_a_trait_that_waits_for_doom(table):
    await table.gm.types("/turn close on Door")
    await table.gm.types("/track doom =1")
    await table.gm.types("/turn trait Shrewd +2/2d cost 1 doom 1 round")
    await table.player.types("/turn roll", [2, 2, 2])
    await table.gm.types("/turn roll", [2] * 8)
    await table.gm.types("/turn use Shrewd")
    await table.gm.types("/turn clear Shrewd")
    await table.gm.is_refused("/turn split", "no next round")
    await table.player.types("/turn roll", [2, 2, 2])
    assert "No Stress" in (await table.gm.types("/turn roll", [3] * 8)).title


async def test_a_split_shares_what_is_needed(table, event):
    await table.gm.types("/turn close on Door")
    await table.player.types("/turn roll", [5, 5, 5])
    await table.gm.is_refused("/turn split cancel", "undoing")
    await table.gm.types("/turn split")
    await table.gm.types("/turn roll", [2] * 6)
    assert [half.needs for half in (await event()).open] == [1, 1]
    await table.player.types("/turn roll", [2, 2, 2])
    await table.gm.types("/turn roll", [2] * 3)
    assert "Chase" not in await table.gm.types("/turn roll", [2] * 3)


async def test_a_clock_after_then_is_not_a_name(table):
    asked = await table.gm.is_refused("/call scav 4 then minor scav 3 Chase within 5m", "within 5m")
    assert "Times out" in await table.gm.presses(asked, "It is for the first")


async def test_an_edited_trait_can_be_used_afresh(table):
    for dice in ("+1d6", "+2d6"):
        await table.player.types(f"/character trait Strong {dice}")
        await table.player.types("/turn use Strong")
    assert "2 2 2 2 2 =" in await table.player.types("/turn roll", [2] * 5)


async def test_a_story_that_names_a_challenge_leads_against_it(table):
    await table.friend.types("/turn leave")
    await table.player.types('/turn lead "I kick the door in"')
    assert "Anryo leads (2d6)" in table.board()
