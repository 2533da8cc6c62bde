"""Live cards, the journal, and what happens when Discord or the bot falters."""

import json

import pytest

from bot.chat import rendering
from bot.model.card import Button, Card


async def test_a_live_card_follows_other_commands(table):
    await table.player.types("/character new Anryo primary scav")
    card = await table.gm.types("/challenge scav 5 major")
    await table.restart()
    await table.player.types("/track stress +4")
    assert "4/10" in card
    assert (await table.player.types("/turn lead")).headline == "Anryo leads"
    assert "Anryo leads" in card


async def test_a_deleted_card_is_posted_again(table):
    await table.player.types("/character new Anryo primary scav")
    card = await table.gm.types("/challenge scav 5 major")
    await table.seat("Moderator", manage_messages=True).actor.delete(card.message)
    (card,) = (await table.player.types("/turn lead")).followups
    assert "resolved" in (await table.player.presses(card, "Roll", [5, 5, 2])).headline


async def test_a_stale_press_changes_nothing(table):
    card = await table.gm.types("/challenge scav 1 major")
    table.env.inject_error("PATCH", "/channels/*/messages/*", status=403, code=50001, times=None)
    await table.player.types("/turn roll 1d6", [2])
    await table.gm.is_refused((card, "Roll"), "moved on", "Waiting for the GM")
    await table.gm.types("/turn roll", [2])
    await table.player.types("/turn roll 1d6", [6])
    await table.gm.is_refused((card, "Roll"), "has ended")


async def test_a_button_works_after_a_restart_and_after_a_week(table):
    for seat, name in ((table.player, "Applejack"), (table.friend, "Rarity")):
        await seat.types(f"/character new {name} body d8")
    call = await table.gm.types("/call body dc4")
    await table.restart()
    await table.player.presses(call, "Roll", [5])
    await table.wait(7 * 86_400)
    await table.friend.presses(call, "Roll", [2])
    assert call.headline == "1 of 2 passed"


async def test_a_result_that_was_not_delivered_is_shown_next_time(table):
    await table.player.types("/character new Applejack body d8 mind d4")
    table.env.inject_error("POST", "/interactions/*/callback", status=404, code=10062)
    await table.player.actor.slash(table.channel, "stamina", request="-3")
    (missed,) = (await table.player.types("/stamina")).followups
    assert missed.private
    assert "12 → 9/12" in missed
    assert (await table.player.types("/stamina")).followups == []


async def test_a_result_that_was_not_delivered_waits_for_its_own_member(table):
    await table.gm.types("/npc Shade body d8 stamina 37 hidden")
    table.env.inject_error("POST", "/interactions/*/callback", status=404, code=10062)
    await table.gm.actor.slash(table.channel, "stamina", request="-3 Shade")
    assert (await table.player.types("/roll d6")).followups == []
    (missed,) = (await table.gm.types("/roll d6")).followups
    assert "Shade" in missed


async def test_a_private_page_never_takes_the_place_of_a_public_card(table):
    # No card has such a button yet, so one is posted.
    public = Card("For everyone", controls=[Button("Log", "log")])
    await table.env.bot.get_channel(table.channel.id).send(**rendering.message(public))
    (card,) = table.messages()
    page = await table.player.presses(card, "Log")
    assert (page.headline, page.private) == ("This channel's log", True)
    assert (card.headline, card.buttons) == ("For everyone", ["Log"])


@pytest.mark.logs_errors
async def test_a_fault_is_answered_without_its_text(table):
    table.dice.roll = lambda sides: 1 / 0
    card = await table.player.is_refused("/test body d8 dc4", "went wrong")
    assert "division" not in card


async def test_the_journal_keeps_earlier_values(table):
    await table.player.types("/character new Applejack body d8 mind d4")
    await table.player.types("/stamina -3")
    await table.player.types("/stamina")
    made, hurt = await table.journal()
    pony = await table.character("Applejack")
    assert made.earlier[pony.id] is None
    assert json.loads(hurt.earlier[pony.id]["payload"])["tracks"][0]["value"] == 12
    assert (hurt.member_id, hurt.verb, hurt.words) == (table.player.id, "stamina", "-3")
    assert hurt.audience is None


async def test_users_text_stays_text(table):
    for text in ("@everyone", "abcd\\", "**x_", "[a](http://b.example)", "<@1> `x` ||y|| :smile:"):
        card = await table.player.types(f'/test body d8 dc4 "{text}"', [5])
        assert f"Player · {text}\n" in card
    sent = [call.json["data"] for call in table.env.http_requests if "callback" in call.path]
    assert [data["allowed_mentions"] for data in sent] == [{"parse": []}] * 5
