import pytest


@pytest.mark.parametrize(
    ("face", "headline"), [(8, "Amazing Success"), (4, "Success"), (3, "Failure"), (1, "Bad Luck")]
)
async def test_in_a_channel_that_has_never_seen_the_bot(table, face, headline):
    card = await table.player.types("/test body d8 dc4", [face])
    assert (card.headline, card.private) == (headline, False)
    assert card.footer == "Body d8 · Difficulty 4"


async def test_a_sheet_only_saves_typing(table):
    typed = await table.friend.types("/test body d6 d8 dc4", [2, 7])
    await table.player.types("/character new Applejack body d6 bucking d8")
    from_sheet = await table.player.types("/test body bucking dc4", [2, 7])
    assert typed.headline == from_sheet.headline == "Success"
    assert from_sheet.footer == "Body d6 + Bucking d8 · Difficulty 4"
    assert "Applejack" in from_sheet


async def test_a_talent_alone(table):
    await table.player.types("/character new Rarity telekinesis d6")
    assert (await table.player.types("/test telekinesis dc3", [6])).headline == "Amazing Success"


async def test_a_difficulty_left_to_the_gm(table):
    assert (await table.player.types("/test charm d6", [5])).headline == "Rolled 5"
