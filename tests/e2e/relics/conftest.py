import pytest


@pytest.fixture
async def cohort(table):
    """Anryo is the player's, and Kit the friend's."""
    await table.player.types("/character new Anryo primary venger secondary scav support stallion")
    await table.friend.types("/character new Kit primary scav secondary stallion support venger")


@pytest.fixture
def stress(table):
    async def of_both():
        return [await table.track(pc, "Stress") for pc in ("Anryo", "Kit")]

    return of_both


@pytest.fixture
def tides(table):
    async def destiny_and_doom():
        counters = map((await table.stored()).counter, ("Destiny", "Doom"))
        return [each.value if each else 0 for each in counters]

    return destiny_and_doom
