"""Requests as people might type them. A model wrote them, without sight of the grammar.

Each has what it `means` and, unless it is as the manual would put it, a `plain` line that means the
same. Its `reply`, if it is not simply done, is `asked`, `refused`, or `barred`: understood, but not
allowed by the game or the table as it stands. In the place of a plain line, it may have the dice
that it `rolls` and the facts that it `changes`.
"""

import re

import pytest

from tests.requests.outcomes import kind_of, outcome
from tests.requests.play import REQUESTS
from tests.requests.tables import SETUPS, tables


async def answers(ready, request):
    """What each of the question's buttons leads to."""
    name, who, line = request["table"], request["who"], request["line"]
    for at in range(len((await (await ready.at(name)).types(who, line)).offers())):
        table = await ready.at(name)
        yield await outcome(table, who, (await table.types(who, line)).offers()[at])


async def fault_in(ready, request):
    name, who, reply = request["table"], request["who"], request.get("reply", "done")
    if "plain" not in request:
        table = await ready.at(name)
        before = await table.facts()
        result = await table.types(who, request["line"])
        fits = result.refused if reply == "barred" else kind_of(result) == reply
        if "changes" in request:
            facts = {name: fact for name, fact in (before | request["changes"]).items() if fact}
            dice = re.sub(r"=\d+", "", result.dice)
            fits = fits and (await table.facts(), dice) == (facts, request["rolls"])
        return None if fits else str(result)
    got = await outcome(await ready.at(name), who, request["line"])
    meant = await outcome(await ready.at(name), who, request["plain"])
    if (meant["reply"] == "done") == (reply == "barred"):
        return f"the plain line: {meant}"
    if reply == "asked":
        readings = [one async for one in answers(ready, request)]
        return None if got["reply"] == "asked" and meant in readings else f"{got}, then {readings}"
    return None if got == meant else f"{got}, not {meant}"


@pytest.mark.parametrize("name", SETUPS)
async def test_a_request_does_what_its_plain_line_does(tmp_path, name):
    async with tables(tmp_path / "bot.db") as ready:
        requests = (request for request in REQUESTS if request["table"] == name)
        faults = {request["line"]: await fault_in(ready, request) for request in requests}
    assert not "\n".join(f"{line}: {fault}" for line, fault in faults.items() if fault)


@pytest.mark.parametrize(("name", "who", "line"), [
    ("blades", "GM", "/npc Bazso Baz tier 2"),
    ("dnd", "Player", "/character edit ASI str +2"),
    ("dnd", "Friend", "/test shortbow at Goblin 2 dex prof"),
    ("dnd", "GM", "/test goblins dex save dc 13"),
    ("tails", "GM", "/bag the grateful mayor gives Clover 250 bits"),
    ("ff", "GM", "/fight 3 skeletons skill 6 stamina 4, 5 and 7"),
])  # fmt: skip
async def test_no_answer_brings_its_question_again(tmp_path, name, who, line):
    async with tables(tmp_path / "bot.db") as ready:
        asked = await (await ready.at(name)).types(who, line)
        replies = [one async for one in answers(ready, {"table": name, "who": who, "line": line})]
    cause = str(asked).split(" / ")[1].partition(" [")[0]
    assert asked.refused
    assert not [reply for reply in replies if cause in reply.get("cause", "")]
