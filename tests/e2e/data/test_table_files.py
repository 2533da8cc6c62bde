"""The whole table as JSON, and reset."""

import copy
import json
import re

import discord
import pytest

from bot.model.activity import Activity
from bot.model.picture import Picture
from bot.model.seats import GmSeat
from bot.model.text import MARKS, TAG
from bot.store import schema
from tests.support.files import essence, exported, imports, is_rejected, preview
from tests.support.pictures import upload

_PICTURES = schema.pieces.select().where(schema.pieces.c.kind == Picture.kind)


@pytest.fixture
async def saved(table):
    """A table in mid-play, and its export."""
    await table.player.types("/character new Applejack body d8 mind d4")
    await table.friend.types("/character new Anryo primary scav")
    await table.gm.types("/challenge scav 5 major 3 rounds")
    await table.gm.types("/call body dc4 within 10m")
    await table.gm.types("/track new torches 6")
    await table.player.types("/macro save kick body dc4")
    return json.loads(await exported(table.gm))


def first(document, kind):
    return next(piece for piece in document["pieces"] if piece["kind"] == kind)


def changed(document, of, **fields):
    document = copy.deepcopy(document)
    first(document, of).update(fields)
    return document


async def game_state(table):
    return [each for each in (await table.stored()).all(object) if each.exported]


async def test_an_import_has_fresh_ids_paused_clocks_and_no_gm(table, saved):
    there = table.friend.at(table.guild.create_text_channel("there"))
    await is_rejected(there, saved, "has none yet", "/table gm")
    await there.types("/table gm")
    await table.wait(300)
    done = await imports(there, saved)
    assert "2 characters, 2 open cards, 1 counter and 1 macro" in done
    stored = await table.stored(there.channel)
    assert stored.first(GmSeat).holders.members == (table.friend.id,)
    old_ids = {piece["id"] for piece in saved["pieces"]}
    assert not old_ids & {each.id for each in (*stored.characters, *stored.all(Activity))}
    assert [each.deadline for each in stored.all(Activity)] == [None, None]

    call = next(each for each in done.followups if "Resume" in each.buttons)
    assert re.search(r"Paused, with (10 minutes|9 minutes 5\d seconds) left", call.text)
    await table.player.at(there.channel).presses(call, "Roll", [8])
    assert "1 of 1 passed" in call


async def test_import_and_reset_are_undone(table, saved):
    before = await game_state(table)
    await imports(table.gm, saved | {"pieces": [first(saved, "counter")]})
    assert [each.kind for each in await game_state(table)] == ["counter"]
    await table.gm.types("/undo")
    assert essence(await exported(table.gm))[1][0] == essence(json.dumps(saved))[1][0]
    assert [each.id for each in await game_state(table)] == [each.id for each in before]

    await table.player.is_refused("/table reset", "Only the GM")
    asked = await table.gm.is_refused("/table reset", "2 characters")
    assert not (await table.gm.presses(asked, "Reset")).private
    assert await game_state(table) == []
    assert (await table.stored()).first(GmSeat)
    await table.gm.types("/undo")
    assert [each.id for each in await game_state(table)] == [each.id for each in before]


async def test_a_crowded_table_is_reset_and_undone_with_its_pictures(table, saved):
    gm = table.gm
    for pack in ("Wolf", "Bat", "Rat"):
        await gm.types(f"/npc {pack} x30 body d6")
    form = await table.player.types("/character portrait")
    await table.player.submits(form, picture=[upload("pink")])
    before = await game_state(table)
    asked = await gm.types("/table reset")
    assert "all that was in play" in await gm.presses(asked, "Reset")
    assert await game_state(table) == []
    assert not await table.database.read(lambda each: each.execute(_PICTURES).all())

    screen = await gm.presses(await gm.types("/gm"), "Undo…")
    assert "Undone" in await gm.presses(screen, "Undo this")
    assert "Undo which?" not in screen
    assert [each.id for each in await game_state(table)] == [each.id for each in before]
    assert await table.database.read(lambda each: each.execute(_PICTURES).all())
    assert "Reset" not in await gm.types("/undo list")


async def test_a_reset_and_its_undo_are_public_and_say_nothing_of_unmet_npcs(table, saved):
    await table.gm.types("/npc Lurker x3 body d6 hidden")
    done = await table.gm.presses(await table.gm.types("/table reset"), "Reset")
    undone = await table.gm.types("/undo")
    assert ("characters" not in done, "Applejack is back" in undone) == (True, True)
    assert (done.private, undone.private, "Lurker" in undone) == (False, False, False)
    assert (await table.character("Lurker 3")).hidden


async def test_only_the_newest_preview_imports_and_only_for_an_hour(table, saved):
    older, newer = [await preview(table.gm, saved | {"pieces": []}) for _ in range(2)]
    assert "Out: 2 characters" in newer
    assert "out of date" in await table.gm.presses(older, "Import")
    await table.restart()
    await table.gm.presses(newer, "Import")
    assert await game_state(table) == []

    late = await preview(table.gm, saved)
    await table.wait(3601)
    assert "out of date" in await table.gm.presses(late, "Import")
    assert await game_state(table) == []


async def test_a_file_that_is_no_table_is_refused(table, saved):
    deep = json.loads("[" * 30 + "]" * 30)
    seat = {"kind": "gm", "id": "gm", "holders": {"members": [str(table.player.id)]}}
    call = first(saved, "call")
    for content, cause in (
        ('{"format": "tablekeeper",\n "version": }', "Line 2, column 13"),
        ("[1, 2]", "not a table"),
        ("[" * 1_000_000, "nested"),
        ('{"format": 1, "format": 2}', "twice"),
        ("[" + "9" * 10_000 + "]", "too long"),
        (saved | {"version": 3}, "newer Tablekeeper"),
        (saved | {"pieces": [{}] * 1001}, "at most 1,000"),
        (saved | {"pieces": [7]}, "Piece 1: It needs a kind"),
        (saved | {"pieces": [seat]}, "cannot import the kind gm"),
        (saved | {"pieces": [{"kind": "link"}]}, "cannot import the kind link"),
        (saved | {"pieces": [call, call]}, "Piece 2: An earlier piece"),
        (saved | {"pieces": [call | {"id": ""}] * 26}, "at most 25 open cards"),
        (changed(saved, "call", note=deep), "nested"),
        (changed(saved, "call", note="x" * 5000), "4,000 characters"),
        (changed(saved, "call", mode="sideways"), "mode will not do"),
        (changed(saved, "call", finished=True), "has ended"),
        (changed(saved, "call", places="99999999999"), "number beyond"),
        (changed(saved, "call", clocks=[{"ends": 10**30}]), "number beyond"),
        (changed(saved, "call", of_game="chess"), "no game could have left"),
        (changed(saved, "macros", saved={"two words": "d6"}), "one word"),
        (changed(saved, "tails.pony", name="anryo"), "already has"),
        (changed(saved, "tails.pony", tracks=[]), "Piece "),
        (changed(saved, "counter", track={"name": "x", "value": 9, "maximum": 3}), "over its max"),
    ):
        await is_rejected(table.gm, content, cause)


async def test_an_oversized_file_is_not_downloaded(table, monkeypatch):
    monkeypatch.setattr(discord.Attachment, "read", None)
    await is_rejected(table.gm, b" " * 5_000_001, "at most 5 MB")


async def test_a_file_cannot_take_a_seat_or_forge_a_mention(table, saved):
    forged = f"{TAG}@everyone{TAG}\u202e"
    document = changed(changed(saved, "counter", id="gm"), "tails.pony", name=forged)
    await imports(table.gm, document)
    stored = await table.stored()
    assert stored.first(GmSeat).holders.members == (table.gm.id,)
    assert stored.counter("torches").value == 6
    assert stored.characters[0].name == "@everyone"
    assert not {*MARKS} & {*(await exported(table.gm)).decode()}


async def test_names_in_a_file_are_matched_as_they_are_when_typed(table):
    await table.gm.types("/table gm")
    await table.gm.types("/character new Al body d8 mind d4")
    await table.gm.types("/track new torches 6")
    saved = json.loads(await exported(table.gm))
    pony, counter = (next(p for p in saved["pieces"] if key in p) for key in ("tracks", "track"))
    pony["tracks"][0] |= {"name": "STAMINA", "value": 5}
    await imports(table.gm, saved)
    assert await table.track("Al", "Stamina") == 5
    saved["pieces"].append(counter | {"id": "another", "track": {"name": "Torches"}})
    await is_rejected(table.gm, saved, "track.name", "Torches")
    pony["counters"] = [{"name": "slots"}, {"name": "Slots"}]
    await is_rejected(table.gm, saved, "counters.name", "slots")
