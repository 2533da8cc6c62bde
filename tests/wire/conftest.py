import pytest

from tests.support.standin import StandIn


@pytest.fixture
async def discord():
    async with StandIn() as stand_in:
        yield stand_in
