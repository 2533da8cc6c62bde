"""`/sheet` and `/gm`, in what every game shares."""

import pytest
from discord import ButtonStyle

from bot.games import GAMES
from tests.support.engine import Use, engine_table
from tests.support.screens import edit, edit_forms, gm_screen

APPLEJACK = "/character new Applejack body d8 mind d4 charm d6 bucking d6"
each_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.key)


@pytest.fixture
async def sheet(table):
    await table.player.types(APPLEJACK)
    return await table.player.types("/sheet")


async def names(table):
    return [character.name for character in (await table.stored()).characters]


@each_game
async def test_every_control_of_both_screens_answers(table, game):
    """One level deep, and behind More…, in a fresh screen each time."""
    await table.player.types(f"/character new {game.sheets.example}")
    for seat, command in ((table.gm, "/gm"), (table.player, "/sheet")):
        for path in ([], ["More…"], ["Table…"]):

            async def opened(seat=seat, command=command, path=path):
                screen = await seat.types(command)
                return await seat.presses(screen, *path) if path else screen

            controls = (await opened()).controls
            for label in [label for label, control in controls.items() if "label" in control]:
                if label in (screen := await opened()).buttons:
                    assert screen.private
                    seen = await seat.presses(screen, label)
                    assert not seen.refused, (label, seen)


async def test_stamina_is_lost_and_regained_on_one_sheet(table, sheet):
    for label, left in (("−3", 9), ("−3", 6), ("+1", 7), ("Full", 12)):
        told = await table.player.presses(await table.player.presses(sheet, "Hurt or heal…"), label)
        assert not told.private
        assert await table.track("Applejack", "Stamina") == left
        assert f"{left}/12" in sheet
        assert "Edit" in sheet.buttons


async def test_another_amount_is_asked_about_and_kept(table, sheet):
    meters = await table.player.presses(sheet, "Hurt or heal…")
    asked = await table.player.submits(
        await table.player.presses(meters, "Another amount…"), amount="7"
    )
    assert (await table.player.presses(asked, "Change it")).fields["amount"]["value"] == "7"
    await table.player.presses(asked, "Lose 7")
    assert await table.track("Applejack", "Stamina") == 5


async def test_a_call_comes_first_on_the_sheet(table, sheet):
    await table.gm.types("/call body dc4")
    sheet = await table.player.types("/sheet")
    assert "Body, Difficulty 4" in sheet.rows[0].text
    assert sheet.controls["Body d8"]["style"] == ButtonStyle.secondary.value
    rolled = await table.player.presses(sheet, sheet.rows[0].button, [5], beside="The call")
    assert (rolled.private, rolled.headline) == (False, "Success")
    assert "waits" not in sheet


async def test_the_gm_takes_the_seat_in_public_and_others_are_kept_out(table):
    screen = await gm_screen(table.gm, "Fighting Fantasy")
    assert screen.private
    assert "Fighting Fantasy" in screen.title
    assert [card.headline for card in table.messages()] == ["@GM is the GM"]
    await table.player.is_refused("/gm", "Only the GM")
    assert "name" in (await table.player.types("/sheet")).fields


async def test_the_gm_acts_through_a_hidden_npcs_sheet(table, sheet):
    await table.gm.types("/npc Shade body d6 stamina 77 hidden")
    screen = await table.gm.types("/gm")
    assert "77/77" in screen
    await table.gm.presses(await table.gm.presses(screen, "Act as…"), "Shade")
    await table.gm.presses(await table.gm.presses(screen, "Hurt or heal…"), "−4")
    assert (screen.headline, "73/77" in screen) == ("Shade", True)
    assert not any("73" in card for card in table.messages(viewer=table.player))
    await table.player.is_refused("/sheet Shade", "no character called")


async def test_a_shown_character_leads_each_to_what_they_may_do(table, sheet):
    shown = await table.friend.types("/character show Applejack")
    assert "Edit" in (await table.player.presses(shown, "Open the sheet")).buttons
    theirs = await table.friend.presses(shown, "Open the sheet")
    assert (theirs.private, "Edit" in theirs.buttons) == (True, False)


async def test_a_character_is_given_by_the_member_menu(table, sheet):
    more = await table.player.presses(await table.player.presses(sheet, "Character…"), "Give…")
    await table.player.picks(more, "Give Applejack to…", table.friend)
    assert (await table.character("Applejack")).owner == table.friend.id
    assert "Edit" not in sheet.buttons


async def test_switching_character(table, sheet):
    await table.player.types("/character new Rarity body d4")
    for label in ("Character…", "Switch character…", "Applejack"):
        sheet = await table.player.presses(sheet, label)
    assert (await table.player.types("/sheet")).headline == "Applejack"


async def test_an_edit_leaves_what_the_gm_changed_meanwhile(table, sheet):
    await table.gm.types("/table gm")
    form, *_ = await edit_forms(table.player, await table.player.presses(sheet, "Edit"))
    await table.gm.types("/character edit Applejack fly d8")
    await table.gm.types("/stamina -5 Applejack")
    await table.restart()
    await table.player.submits(form, name="AJ")
    assert (sheet.headline, "7/12" in sheet) == ("AJ", True)
    assert "Fly" in (await table.character("AJ")).vocabulary()


async def test_an_edited_score_stands_beside_what_was_spent_and_raised_meanwhile(table):
    await table.gm.types("/table gm")
    await table.player.types("/character new Zagor skill 9 stamina 20 luck 10")
    form, *_ = await edit_forms(table.player, await table.player.types("/character edit"))
    await table.gm.types("/stamina -5 Zagor")
    await table.gm.types("/character edit Zagor luck 12")
    await table.player.submits(form, stamina="22")
    zagor = await table.character("Zagor")
    assert (str(zagor.track("Stamina")), str(zagor.track("Luck"))) == ("15/22", "12/12")


async def test_a_refused_edit_keeps_what_was_entered(table, sheet):
    await table.friend.types("/character new Rarity body d4")
    refused = await edit(table.player, await table.player.presses(sheet, "Edit"), name="rarity")
    form = await table.player.presses(refused, "Change it")
    assert form.fields["name"]["value"] == "rarity"
    await table.player.submits(form, name="AJ")
    assert await names(table) == ["AJ", "Rarity"]


async def test_delete_means_the_one_who_was_named(table):
    await table.player.types("/character new Al body d8")
    await table.player.types("/character new Alice body d8")
    asked = await table.player.types("/character delete Al")
    await table.player.types("/character edit Al rename Bob")
    await table.player.presses(asked, "Delete Al")
    assert await names(table) == ["Alice"]


async def test_the_first_releases_delete_button_never_takes_a_longer_name(tmp_path):
    async with engine_table(tmp_path / "table.db") as table:
        for name in ("Alice", "Bo"):
            await table.types("Player", f"/character new {name} body d8")
        for message, (name, deleted) in enumerate((("Al", False), ("Bo", True)), 900):
            posted = Use(f'character delete|||1|"{name}"', message)
            assert bool((await table.uses("Player", posted)).saved) is deleted
        assert [character.name for character in (await table.stored()).characters] == ["Alice"]


async def test_a_mistyped_name_is_still_confirmed(table, sheet):
    asked = await table.player.is_refused("/character delete Aplejack")
    await table.player.presses(
        await table.player.is_refused((asked, "Applejack")), "Delete Applejack"
    )
    assert await names(table) == []


async def test_a_counter_is_made_and_changed_by_tapping(table, sheet):
    form = await table.player.presses(
        await table.player.presses(sheet, "Counters…"), "New counter…"
    )
    await table.player.submits(form, name="torches", start="6")
    await table.player.presses(await table.player.presses(sheet, "Counters…"), "−2")
    assert (await table.stored()).counter("torches").value == 4


def answers_for(form):
    """The first of each list that needs a pick, and each needed box's own example."""
    return {
        name: field["options"][0]["value"] if "options" in field else field.get("placeholder", "")
        for name, field in form.fields.items()
        if field.get("required", True) or name == "sheet"
    }


@each_game
async def test_a_character_is_made_by_its_games_form(table, game):
    await table.friend.types(f"/character new {game.sheets.example}")
    (taken,) = await names(table)
    form = await table.player.types("/sheet")
    await table.restart()
    answers = answers_for(form)
    refused = await table.player.submits(form, **answers | {"name": taken})
    again = await table.player.presses(refused, "Change it")
    joined = await table.player.submits(again, name="Major Tom")
    (sheet,) = joined.followups
    assert (joined.private, sheet.private, sheet.headline) == (False, True, "Major Tom")
    made = await table.character("Major Tom")
    assert (made.owner, made.game) == (table.player.id, game.key)


@each_game
async def test_hidden_npcs_are_added_by_its_games_form(table, game):
    screen = await gm_screen(table.gm, game.title)
    form = await table.gm.presses(screen, "Add NPCs…")
    await table.gm.submits(form, **answers_for(form) | {"name": "Guard", "copies": "2, hidden"})
    assert await names(table) == ["Guard 1", "Guard 2"]
    assert (await table.character("Guard 2")).hidden
    assert "Guard 2" in screen


async def test_a_sheet_outlives_its_character(table, sheet):
    page = sheet
    for label in ("Character…", "Delete…", "Delete Applejack"):
        page = await table.player.presses(page, label)
    assert await names(table) == []
    assert "name" in (await table.player.presses(sheet, "Make a character")).fields


async def test_undo_on_a_new_screen_leaves_the_gm_in_place(table, sheet):
    screen = await table.gm.types("/gm")
    await table.gm.presses(await table.gm.presses(screen, "Undo…"), "Undo this")
    await table.player.is_refused("/gm", "Only the GM")


@each_game
async def test_a_sheets_odds_are_private_and_its_secret_roll_is_sealed(table, game):
    await table.gm.types("/table gm")
    await table.player.types(f"/character new {game.sheets.example}")
    (character,) = (await table.stored()).characters
    roll = game.sheets.rolls(character)[0].label
    odds = await table.player.presses(await table.player.types("/sheet"), "Odds")
    assert "%" in await table.player.is_refused((odds, roll))
    secret = await table.player.presses(await table.player.types("/sheet"), "Secret roll…")
    await table.player.presses(secret, roll)
    assert "Reveal" in table.messages()[-1].buttons


@each_game
async def test_a_menus_pick_is_for_the_next_roll_only(table, game):
    await table.player.types(f"/character new {game.sheets.example}")
    stored = await table.stored()
    (character,) = stored.characters
    roll, sheet = game.sheets.rolls(character)[0].label, await table.player.types("/sheet")
    menus = [menu for menu in game.sheets.roll_menus(stored, character) if menu.options]

    def picked():
        options = (one for menu in menus for one in sheet.controls[menu.label]["options"])
        return [option["label"] for option in options if option.get("default")]

    usual = picked()
    for menu in menus:
        await table.player.picks(sheet, menu.label, menu.options[0].label)
    assert picked() == [menu.options[0].label for menu in menus]
    assert not (await table.player.presses(sheet, roll)).private
    words = (await table.journal())[-1].words
    assert all(menu.options[0].value in words for menu in menus)
    assert picked() == usual


async def test_dice_that_were_rolled_at_home_can_be_entered_by_tapping(table):
    await table.player.types("/character new Zagor skill 9 stamina 20 luck 10")
    form = await table.player.presses(await table.player.types("/sheet"), "Enter my own dice…")
    refusal = await table.player.submits(form, [], roll="luck", faces="4 7")
    assert refusal.private
    form = await table.player.presses(refusal, "Change it")
    result = await table.player.submits(form, [], faces="5, 6")
    assert (result.headline, await table.track("Zagor", "Luck")) == ("Unlucky", 9)


async def test_a_games_help_leads_to_that_game_and_the_players_are_told(table):
    await table.player.types("/character new Clover body d8")
    await table.gm.types("/npc Wolf body d6 stamina 4")
    await table.gm.types("/stamina Wolf =0")
    screen = await table.gm.presses(await table.gm.types("/help relics"), "Run this game")
    assert screen.title == "GM · Relics of the Moon"
    assert "Clover" not in screen
    assert "Wolf" not in screen
    assert (await table.player.types("/sheet")).buttons == ["New character…", "Clover's sheet"]
    form = await table.player.presses(table.messages()[-1], "Make a character")
    made = await table.player.submits(form, name="Kit", primary="Scav")
    assert "Kit" in made
    assert (await table.character("Kit")).game == "relics"
