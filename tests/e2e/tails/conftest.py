import pytest


@pytest.fixture
async def ponies(table):
    """Two ponies with three Tokens each, a dog, and a GM in the seat."""
    await table.gm.types("/npc Diamond Dog body d6 stamina 12")
    await table.player.types("/character new Applejack body d8 mind d4 bucking d6")
    await table.friend.types("/character new Rarity body d6 mind d8 telekinesis d6")


@pytest.fixture
def stamina(table):
    async def of(*names):
        return [await table.track(name, "Stamina") for name in names]

    return of
