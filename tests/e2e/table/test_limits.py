"""Each stated limit holds at its edge, and is named when it is passed."""

import re
from dataclasses import replace

from bot.engine import Rate
from bot.model import limits
from tests.support.places import another_channel
from tests.support.processes import ROOT


async def test_the_limits_of_one_request(table):
    await table.gm.types("/table gm")
    for within, past, saying in (
        ("/roll d6 #" + "x" * 496, "/roll d6 #" + "x" * 497, "500"),
        (f"/npc {'N' * 64} body d6", f"/npc {'M' * 65} body d6", "64"),
        ("/roll 1000d6", "/roll 1001d6", "1,000"),
        ("/roll 20x 50d6", "/roll 20x 51d6", "1,000"),
        ("/roll d1000000", "/roll d1000001", "1,000,000"),
        ("/roll 20x d6", "/roll 21x d6", "20"),
        (f"/roll {'(' * 20}d6{')' * 20}", f"/roll {'(' * 21}d6{')' * 21}", "20"),
        ("/challenge scav 60 major", "/challenge scav 61 major", "60"),
    ):
        assert not (await table.gm.types(within)).refused, within
        seen = await table.gm.types(past)
        assert seen.refused, past
        assert saying in seen, seen
    assert "1,000" in await table.gm.types("/roll 999d2!")


async def test_a_full_table_still_fits_on_its_cards(table):
    for batch in range(10):
        await table.gm.types(f"/npc {'*_' * 28}x{'abcdefghij'[batch]} x30 body d6")
    await table.player.is_refused("/character new Applejack body d8", "300")
    for number in range(25):
        await table.gm.types("/call body d6 dc4 within 10m")
        await table.player.types(f'/track new "{"*" * 60} c{number}" 6')
    await table.gm.is_refused("/call body d6 dc4", "25")
    await table.gm.is_refused("/challenge scav 5 major", "25")
    await table.player.is_refused("/track new torches 6", "25")
    for line in ("/table status", "/log", "/log recap", "/undo list"):
        assert not (await table.gm.types(line)).refused
    full = await table.stored()
    asked = await table.gm.types("/table reset")
    await table.gm.presses(asked, asked.buttons[0])
    assert (await table.stored()).characters == []
    assert "more" in await table.gm.types("/undo")
    assert (await table.stored()).characters == full.characters


async def test_only_the_newest_long_buttons_are_kept(table, monkeypatch):
    monkeypatch.setattr("bot.store.long_words.MOST_LONG_WORDS", 4)
    asked = []
    for _ in range(3):
        asked.append(await table.player.types(f"/test body d8 dc4 secret {'door ' * 20}"))
        await table.wait(1)
    await table.player.is_refused((asked[0], asked[0].buttons[1]), "too old")
    assert "secret door" in await table.player.presses(asked[1], asked[1].buttons[1], [5])


async def test_a_member_is_slowed_at_every_table_and_nobody_else_is(table):
    courier = table.env.bot.courier
    courier._engine = replace(courier._engine, rate=Rate(3))
    stub = await table.player.types("/roll d6 secret")
    await table.wait(20)
    await table.player.presses(stub, "Peek")
    await table.player.types("/roll nonsense")
    await table.player.is_refused("/roll d6", "3 requests a minute", "40 seconds")
    await table.player.at(await another_channel(table)).is_refused("/roll d6", "a minute")
    assert not (await table.friend.types("/roll d6")).refused
    await table.wait(40)
    assert not (await table.player.types("/roll d6")).refused
    await table.player.is_refused("/roll d6", "20 seconds")


def test_idle_members_are_forgotten():
    rate = Rate(120)
    assert not any(rate.refusal(member, now=member) for member in range(1_000))
    assert len(rate._recent) == 60


def test_the_manual_states_every_shared_limit():
    page = (ROOT / "docs/limits.md").read_text(encoding="utf-8").replace("5 MB", "5,000,000")
    stated = {int(each.replace(",", "")) for each in re.findall(r"\d[\d,]*", page)}
    assert {value for name, value in vars(limits).items() if name.isupper()} <= stated
