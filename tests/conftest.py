import logging

import pytest
from hypothesis import settings

pytest.register_assert_rewrite("tests.support")

from tests.support.sitting import sit_down  # noqa: E402

settings.register_profile("quick", derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture
async def table(tmp_path):
    async with sit_down(tmp_path / "tablekeeper.db") as sitting:
        yield sitting


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    """An error in the log fails the test. One that expects errors is marked `logs_errors`."""
    errors = []
    handler = logging.Handler(logging.ERROR)
    handler.emit = lambda record: errors.append(handler.format(record))
    logging.getLogger().addHandler(handler)
    try:
        result = yield
    finally:
        logging.getLogger().removeHandler(handler)
    assert bool(errors) == bool(item.get_closest_marker("logs_errors")), "\n".join(errors)
    return result
