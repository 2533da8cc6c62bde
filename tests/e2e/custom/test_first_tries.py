"""What somebody types who knows one of these games, and not the bot."""

import pytest

from bot.games.custom.catalogue import SHIPPED

LIA = "/character new Lia dnd str 16 dex 14 con 14 wis 12 hp 20 hit dice 5 hit die d10"


async def test_roll_takes_a_games_word(table):
    for line, faces, outcome in [
        ("vampire 3 hunger 2 dc3", [10, 10, 2], "Messy critical"),
        ("shadowrun 3", [1, 1, 4], "Critical glitch"),
        ("fate +2 vs 3", [3, 2, 2, 2], "Tie"),
        ("savage d8", [1, 5], "Success"),
        ("savage d8+1 vs 7", [1, 5], "Failure"),
        ("cairn damage d8 armor 2", [2], "Stopped by armor"),
        ("cairn damage d8+1 armor 2", [2], "Hit"),
        ("cthulhu san 40 1/1d6", [50, 4], "Failure"),
        # Among other dice, the word is a note.
        ("savage blow d8", [3], "3"),
        ("savage 2d8", [3, 4], "7"),
        ("vampire d10+2", [3], "5"),
        ("dnd attack d20+5", [3], "8"),
    ]:
        assert (await table.player.types(f"/roll {line}", faces)).headline == outcome, line


async def test_roll_takes_the_tables_rolls_without_a_sheet(table):
    await table.gm.types("/game use blades")
    assert (await table.gm.types("/roll action 2 secret", [6, 6])).headline == "Secret roll"
    assert (await table.gm.types("/roll fortune 1", [4])).headline == "Mixed"
    await table.gm.types("/game use savage")
    assert (await table.gm.types("/roll d8", [3])).headline == "3"


async def test_blades_gives_a_die_for_help_and_one_for_a_push_or_a_bargain(table):
    await table.player.types("/character new Vex blades prowl 2")
    for words, dice, stress in [
        ("with an assist", 3, 0),
        ("with a devil's bargain", 3, 0),
        ("pushing myself", 3, 2),
        ("assist push bargain", 4, 4),
    ]:
        rolled = await table.player.types(f"/roll prowl {words}", [1] * (dice - 1) + [6])
        assert (rolled.headline, await table.track("Vex", "Stress")) == ("Success", stress), words


async def test_the_usual_roll_goes_without_saying_in_the_answer_to_a_call(table):
    await table.player.types("/character new Vex blades prowl 2")
    await table.gm.types("/call action prowl")
    assert "still waiting" in await table.player.types("/roll fortune prowl", [4, 4])
    assert "still waiting" not in await table.player.types("/roll prowl push", [4, 4, 4])


async def test_dnd_skills_stand_for_their_abilities(table):
    await table.player.types(f"{LIA} arcana +7")
    for line, total in [
        ("stealth", "12"),
        ("initiative", "12"),
        ("sleight of hand prof", "14"),
        ("dex stealth", "12"),
        ("strength intimidation", "13"),
        ("arcana", "17"),
        ("d20+perception", "11"),
    ]:
        assert (await table.player.types(f"/roll {line}", [10])).headline == total, line
    card = await table.player.types("/roll str adv prof", [6, 4])
    assert (card.headline, "Bonus 5" in card, "16" in card.footer) == ("11", True, True)
    assert (await table.player.types("/roll dex saving throw dc12", [10])).headline == "Saved"
    await table.player.is_refused("/roll stealth perception", "one of")
    asked = await table.player.is_refused("/roll hit die")
    assert (await table.player.presses(asked, "Roll d10", [7])).headline == "7"


async def test_dnd_resting(table):
    async def left():
        return [await table.track("Lia", name) for name in ("HP", "Hit Dice")]

    await table.player.types(LIA)
    await table.player.types("/rest short", [])
    await table.player.types("/track hit points -19")
    assert await left() == [1, 5]
    await table.player.types("/rest short", [10])
    assert await left() == [13, 4]
    await table.player.types("/track hit dice =0")
    await table.player.types("/rest short", [])
    assert await left() == [13, 0]
    await table.player.types("/rest long rest", [])
    assert await left() == [20, 2]


async def test_a_sanity_roll_takes_its_loss(table):
    await table.player.types("/character new Harvey cthulhu san 60")
    for line, faces, left in [
        ("/roll san 1/1d6", [60], 59),
        ("/roll sanity 1/1d6", [60, 4], 55),
        ("/test san 1d4/1d10", [5, 2], 53),
        ("/test san 0/2d4+1", [100], 44),
    ]:
        card = await table.player.types(line, faces)
        assert (await table.track("Harvey", "Sanity"), card.buttons) == (left, []), line
    await table.player.presses(await table.gm.types("/call san 0/1d6"), "Roll", [70, 3])
    await table.player.types("/track san +2")
    assert await table.track("Harvey", "Sanity") == 43
    await table.player.is_refused("/test pow 1/1d6", "counter")


async def test_full_stress_calls_for_trauma(table):
    await table.player.types("/character new Silver blades prowl 1 skirmish 2 stress 8")
    assert "Trauma" in await table.player.types("/roll prowl push", [1, 2])
    for line, faces, over in [("prowl push", [1, 2], 2), ("resist prowess", [1, 1], 5)]:
        card = await table.player.types(f"/roll {line}", faces)
        assert ("Trauma" in card, f"{over} left over" in card) == (True, True)
    assert (await table.player.types("/roll prowess", [6, 6])).headline == "Critical"
    assert await table.track("Silver", "Stress") == 8
    asked = await table.player.is_refused("/roll resist")
    assert [label.split() for label in asked.buttons] == [
        ["Insight", "0"], ["Prowess", "2"], ["Resolve", "0"],
    ]  # fmt: skip


async def test_a_hidden_characters_overflow_is_not_shown(table):
    await table.gm.types("/npc Spy blades prowl 1 stress 9 hidden")
    assert "9" not in await table.gm.types("/test prowl push as Spy", [1, 2])


async def test_a_cost_with_no_sheet_is_not_said_to_be_paid(table):
    card = await table.player.types("/roll fate +2 vs 3", [1, 1, 1, 1])
    await table.player.presses(card, card.buttons[0], [2, 2, 2, 2])
    assert "no sheet" in card


async def test_a_call_is_worded_for_players(table):
    await table.player.types(LIA)
    assert "Wisdom save against 13" in (await table.gm.types("/call wis save dc13")).title
    call = await table.gm.types("/call perception 11")
    assert "Perception against 11" in call.title
    assert (await table.player.presses(call, "Roll", [10])).headline == "Success"


@pytest.mark.parametrize("line", ["action", "sneak past the guard", "blades action any"])
async def test_a_call_that_names_no_stat_leaves_it_to_each_player(table, line):
    await table.player.types("/character new Silver blades prowl 2")
    await table.friend.types("/character new Cross blades wreck 1")
    call = await table.gm.types(f"/call {line}")
    asked = await table.player.presses(call, "Roll", [])
    assert (await table.player.presses(asked, "Prowl\xa02", [6, 6])).headline == "Critical"
    extras = await table.friend.presses(call, "Roll with…")
    asked = await table.friend.presses(extras, "Push", [])
    assert (await table.friend.presses(asked, "Wreck\xa01", [1, 2])).headline == "Failure"
    assert (call.buttons, await table.track("Cross", "Stress")) == ([], 2)
    await table.gm.is_refused("/call action prwol", "Prowl")


async def test_a_call_leaves_out_whoever_lacks_its_stat(table):
    await table.player.types("/character new Vex pbta cool 2")
    await table.friend.types("/character new Bo pbta hard 1")
    call = await table.gm.types("/call cool")
    await table.player.presses(call, "Roll", [4, 4])
    assert call.headline == "1 of 1 passed"


@pytest.mark.parametrize("word", [*SHIPPED, "ff", "prismatic"])
async def test_a_refused_call_shows_one_that_works_at_this_table(table, word):
    await table.gm.types(f"/game use {word}")
    refused = await table.gm.is_refused("/call any")
    example = refused.text[refused.text.index("/call") :].splitlines()[0]
    assert "body dc4" not in example
    assert not (await table.gm.types(example)).private


async def test_a_sheet_is_written_as_its_game_writes_it(table):
    await table.player.types("/character new Harvey cthulhu Library Use 60%")
    assert (await table.player.types("/test library use", [60])).headline == "Regular success"
    assert (await table.friend.types("/test cthulhu 60%", [61])).headline == "Failure"
    await table.friend.is_refused("/character new Zird fate Fight +2, Fine Lore", "Lore +4")
    form = await table.friend.types("/character new cairn")
    assert "STR 10/10" in form.fields["stats"]["value"]


async def test_willpower_is_rolled_without_hunger_or_a_reroll(table):
    await table.player.types("/character new Lucita vampire willpower 2 hunger 2")
    card = await table.player.types("/roll willpower dc1", [1, 1])
    assert (card.headline, card.buttons) == ("Failure", [])


async def test_healing_says_what_its_dice_came_to(table):
    await table.player.types(LIA)
    await table.player.types("/bag add healing potion")
    assert "HP +7, and it stops at 20/20" in await table.player.types("/bag use potion", [2, 3])
    await table.player.types("/track hp -9")
    assert "HP +6" in await table.player.types("/rest short", [4])


async def test_a_line_may_name_the_stat_that_it_adds(table):
    asked = await table.gm.is_refused("/game rule hack 2d6+cool: 6 or less fail, 7+ success")
    await table.gm.presses(asked, asked.buttons[0])
    assert (await table.player.types("/test hack +1", [3, 3])).headline == "Success"


async def test_the_gm_taps_a_secret_roll(table):
    await table.gm.types("/game use pbta")
    form = await table.gm.presses(await table.gm.types("/gm"), "Roll…")
    stub = await table.gm.submits(form, [3, 3], more="+1", secret="Only me and the GM")
    assert stub.headline == "Secret roll"


async def test_a_sheets_own_button_answers_a_call_for_the_tables_roll(table):
    await table.gm.types("/game rule bake 2d8+stat: 8- Burnt, 9+ Good")
    await table.player.types("/character new Al plain whisk 3")
    call = await table.gm.types("/call bake whisk")
    rolled = await table.player.types("/test whisk", [3, 3])
    assert (rolled.headline, "still waiting" in rolled) == ("Good", False)
    assert "Roll" not in call.buttons


async def test_a_list_of_characters_says_when_it_leaves_counters_out(table):
    await table.player.types(
        "/character new Zed prismatic might 9 grace 9 wits 9 lore 9 luck 9 charm 9"
    )
    assert "2 more" in (await table.gm.types("/gm")).row("Zed").text


async def test_a_sheets_button_that_costs_something_names_its_roll(table):
    await table.player.types("/character new Silver blades prowl 1 skirmish 2")
    sheet = await table.player.types("/sheet")
    label = next(one for one in sheet.buttons if one.split() == ["Resist", "Prowess", "2"])
    assert (await table.player.presses(sheet, label, [4, 1])).headline == "Resisted"
    assert await table.track("Silver", "Stress") == 2


@pytest.mark.parametrize(
    ("asked", "face", "outcome"),
    [
        ("hard", 30, "Hard success"),
        ("hard", 31, "Failure"),
        ("hard", 96, "Fumble"),
        ("extreme", 12, "Extreme success"),
        ("extreme", 13, "Failure"),
        ("", 96, "Failure"),
    ],
)
async def test_a_hard_call_needs_half_of_the_score(table, asked, face, outcome):
    await table.player.types("/character new Harvey cthulhu con 60")
    call = await table.gm.types(f"/call everyone make a {asked} CON roll")
    assert (await table.player.presses(call, "Roll", [face])).headline == outcome


async def test_how_hard_can_be_tapped(table):
    await table.player.types("/character new Harvey cthulhu con 60")
    await table.gm.types("/table gm")
    form = await table.gm.presses(await table.gm.types("/gm"), "Call for a roll…")
    call = await table.gm.submits(form, stat="CON", hard="Hard")
    assert "against 30" in await table.player.presses(call, "Roll", [47])


async def test_an_everyday_word_beside_a_note_is_asked_about(table):
    await table.player.types("/character new Silver blades prowl 1")
    await table.player.is_refused("/test prowl push the cart", "push", "note")
    await table.friend.is_refused("/test dnd +2 make a hard", "hard")


@pytest.mark.parametrize("said", ["with two bonus dice", "bonus 2", "2 bonus dice"])
async def test_bonus_dice_as_players_say_them(table, said):
    card = await table.player.types(f"/test cthulhu 60 {said}", [75, 9, 2])
    assert (card.title, "Total 25" in card) == ("✅ Hard success · Player", True)


async def test_a_command_that_the_tables_game_lacks_leads_to_the_sheet(table):
    await table.player.types("/character new Harvey cthulhu")
    refusal = await table.player.is_refused("/rest", "Call of Cthulhu has no /rest")
    assert (await table.player.presses(refusal, "Open the sheet")).headline == "Harvey"


@pytest.mark.parametrize(
    "rule",
    [
        "1d6: 1-2 Safe, 3-5 Drip, 6 Disaster",
        "1d6 low is good: 1-2 Safe, 3-5 Drip, 6 Flood",
        "1d6: 1-2 Safe (success), 3-5 Drip, 6 Flood (bad)",
    ],
)
async def test_a_roll_in_which_low_is_good(table, rule):
    made = await table.gm.types(f"/game rule spill {rule}")
    await table.gm.submits(await table.gm.presses(made, "Change it…"))
    assert (await table.player.types("/test spill", [2])).title.startswith("✅ Safe ·")
    # Five faces of six.
    assert (await table.player.types("/odds spill")).headline == "83.3% to pass"


@pytest.mark.parametrize("line", ["sanity check", "check luck", "luck"])
async def test_sanity_and_luck_are_never_pushed(table, line):
    await table.player.types("/character new Harvey cthulhu")
    failed = await table.player.types(f"/test {line}", [81])
    assert (failed.headline, failed.buttons) == ("Failure", [])


async def test_a_call_for_sanity_can_be_tapped(table):
    await table.player.types("/character new Harvey cthulhu")
    await table.gm.types("/table gm")
    form = await table.gm.presses(await table.gm.types("/gm"), "Call for a roll…")
    call = await table.gm.submits(form, stat="Sanity", note="the thing in the well")
    failed = await table.player.presses(call, "Roll", [81])
    assert (failed.headline, failed.buttons) == ("Failure", [])


async def test_a_skill_as_the_games_own_sheet_prints_it(table):
    await table.player.types("/character new Harvey cthulhu con 60 Firearms (Handgun) 40")
    assert "against 40" in await table.player.types("/test firearms handgun", [81])


async def test_damage_is_taken_from_hit_points(table):
    await table.player.types("/character new Edith cthulhu hp 12/12")
    await table.player.types("/track Edith takes 2 damage")
    assert await table.track("Edith", "HP") == 10


async def test_a_rule_may_keep_a_die_in_words(table):
    await table.gm.types("/game rule grab (stat)d6, keep the highest: 1-3 Miss, 4+ Hit")
    # Both of two dice miss one time in four.
    assert (await table.player.types("/odds grab 2")).headline == "75.0% to pass"


async def test_a_first_name_takes_harm_and_is_healed(table):
    await table.gm.types("/table gm")
    await table.player.types("/character new Ada Marsh cthulhu hp 12/12")
    hurt = await table.gm.types("/track Ada takes 1d4 damage from the ghoul", [4])
    assert hurt.title.endswith("HP −4 · Ada Marsh · from the ghoul")
    await table.player.types("/track heal 1")
    assert await table.track("Ada Marsh", "HP") == 9


async def test_a_dnd_group_passes_if_half_of_it_does(table):
    await table.gm.types("/game use dnd")
    for who, name in [(table.player, "Ana"), (table.friend, "Bo"), (table.gm, "Cy")]:
        await who.types(f"/character new {name} dex 10")
    for faces, verdict in [((20, 3, 4), "Failure"), ((12, 3, 12), "Success")]:
        call = await table.gm.types("/call group stealth dc12")
        for who, face in zip((table.player, table.friend, table.gm), faces, strict=True):
            await who.types("/test stealth dc12", [face])
        assert f"{verdict} for everyone" in table.since(call)[-1].title


async def test_expertise_doubles_proficiency_and_a_blessing_lasts(table):
    await table.player.types(LIA)
    assert (await table.player.types("/test athletics expertise", [10])).headline == "17"
    await table.player.types("/track blessed 10 rounds")
    assert (await table.player.types("/test dex save", [10, 3])).headline == "15"
    assert (await table.player.types("/test dex", [10])).headline == "12"
    await table.player.types("/track clear blessed")
    await table.player.types("/track bane")
    assert (await table.player.types("/test dex save", [10, 3])).headline == "9"


async def test_a_push_for_effect_costs_stress_and_gives_no_die(table):
    await table.player.types("/character new Vex blades wreck 1")
    assert (await table.player.types("/test wreck push for effect", [6])).headline == "Success"
    assert await table.track("Vex", "Stress") == 2


async def test_an_investigator_has_the_starting_chance_of_a_skill_that_the_sheet_lacks(table):
    await table.player.types("/character new Amos cthulhu dex 65 listen 40")
    for skill, chance in [("dodge", 32), ("spot hidden", 25), ("psychology", 10), ("listen", 40)]:
        assert (await table.player.types(f"/test {skill}", [chance])).headline == "Regular success"
        assert (await table.player.types(f"/test {skill}", [chance + 1])).headline == "Failure"
    await table.player.is_refused("/rest full", "has no")


async def test_a_line_counts_dice_or_keeps_the_highest(table):
    await table.gm.types("/game rule shoot (stat)d6 count 5+: 0 Miss, 1 Graze, 2+ Hit")
    await table.gm.types("/game rule get help (stat)d6 highest: 1-3 Poor, 4-5 Fair, 6 Fine")
    assert (await table.player.types("/test shoot 3", [5, 4, 4])).headline == "Graze"
    assert (await table.player.types("/test get help 2", [4, 3])).headline == "Fair"


async def test_a_second_player_starts_from_the_first_ones_sheet(table):
    await table.gm.types("/game rule tend 2d8+stat: 6- Bad, 7+ Good")
    await table.player.types("/character new Odo plain grit 2 oil 5/5")
    await table.friend.submits(await table.friend.types("/character new"), name="Pell")
    assert ((await table.character("Pell")).stats, await table.track("Pell", "Oil")) == (
        {"Grit": "2"},
        5,
    )


async def test_a_made_up_roll_passes_over_no_stat_and_no_shared_total(table):
    await table.gm.is_refused("/game rule fear d10: 1-4 Calm, 5-8 Shaken, 8-10 Flee", "8 is both")
    await table.gm.types("/game rule sneak 2d6: 7- Caught, 8+ Clean")
    await table.player.types("/character new Pip plain nerve -1")
    await table.player.is_refused("/roll sneak nerve", "does not take nerve")


async def test_the_game_that_the_gm_turns_to_outlasts_old_sheets(table):
    await table.gm.types("/game use dnd")
    await table.player.types("/character new Tor str 16 hp 12")
    await table.gm.types("/game use plain")
    await table.gm.types("/game rule cook (stat)d6>=5")
    await table.player.types("/test str", [10])
    assert "New character…" in (await table.player.types("/sheet")).buttons
    await table.player.types("/character new Odile str 3 hp 4/4")
    assert (await table.character("Odile")).game == "plain"
    assert "Your own game" in await table.gm.types("/gm")


async def test_a_skills_whole_bonus_is_not_added_to_its_stat_or_to_another(table):
    await table.player.types("/character new Tor dnd str 16 dex 14 stealth +5")
    assert "Total 15" in await table.player.types("/test dex stealth dc 12", [10])
    call = await table.gm.types("/call athletics or stealth dc 12")
    assert "Total 15" in await table.player.presses(call, "Roll", [10])
    call = await table.gm.types("/call athletics or stealth dc 12")
    assert "Total 13" in await table.player.types("/test athletics", [10])
    assert "1 of 1 passed" in call


async def test_a_sheet_says_nothing_twice_and_offers_a_death_save_when_down(table):
    await table.player.types("/character new Tor dnd str 16 hp 12 gold 9")
    sheet = await table.player.types("/sheet")
    assert (sheet.text.count("Gold"), "Death save" in sheet.buttons) == (1, False)
    assert "no lower. 8 left over" in await table.player.types("/track hp -20")
    assert "Death save" in (await table.player.types("/sheet")).buttons
    form = await table.player.types("/character edit")
    assert "Dex, Con" in await table.player.submits(form, stats="Str 16, Lore +1")


async def test_a_rest_is_not_for_the_game_that_the_table_has_left(table):
    await table.player.types("/character new Mira dnd hp 4/12")
    await table.gm.types("/game use plain")
    await table.player.types("/character new Bandit nerve 5/6")
    await table.gm.is_refused("/rest long", "has no /rest")
    await table.gm.types("/rest dnd long")
    assert "GM · Plain sheet" in await table.gm.types("/gm")


async def test_a_first_name_is_a_target_and_a_dc_is_no_button(table):
    await table.player.types("/character new Mira Vale, dnd ac 14, spell dc 13")
    await table.gm.types("/npc Ogre dnd hp 59 greatclub +6 2d8+4")
    card = await table.gm.types("/roll ogre attacks mira with greatclub", [7])
    assert (card.headline, "13 against 14" in card) == ("Miss", True)
    assert not [one for one in (await table.player.types("/sheet")).buttons if "Spell" in one]


async def test_doubles_come_first_and_an_outcome_that_names_a_loss_has_a_button(table):
    await table.gm.types("/game rule pry 2d6+stat: 6- Miss, 7+ Hit, doubles Caught (lose 1 Nerve)")
    await table.player.types("/character new Bandit plain paws 1 nerve 5/6")
    card = await table.player.types("/test pry paws", [4, 4])
    await table.player.presses(card, "Bandit · Nerve −1")
    assert await table.track("Bandit", "Nerve") == 4


async def test_proficiency_is_not_added_to_a_whole_bonus_unasked(table):
    await table.player.types("/character new Tor dnd athletics +5, fire bolt +5 1d10")
    await table.gm.types("/npc Ogre dnd ac 11")
    asked = await table.player.is_refused("/roll athletics prof dc 10", "already?")
    assert "Total 15" in await table.player.presses(asked, "Count it once", [10])
    assert "15 against 11" in await table.player.types("/roll firebolt Ogre", [10])
    await table.player.is_refused("/roll hit dice", "is a counter")
    await table.player.presses(
        await table.player.is_refused("/track ac 18"), "Edit the sheet: ac 18"
    )
    assert (await table.character("Tor")).stats["AC"] == "18"


async def test_a_roll_that_heals_somebody_has_a_button_for_it(table):
    await table.player.types("/character new Brakka dnd hp 9")
    await table.friend.types("/character new Ilya Moss, dnd hp 0/12")
    card = await table.player.types("/roll heal ilya 2d4+2", [1, 3])
    offer = await table.player.presses(card, "Ilya Moss · HP +6")
    await table.friend.presses(offer, "Accept")
    assert await table.track("Ilya Moss", "HP") == 6


async def test_dice_with_no_bonus_are_left_off_a_sheet_by_a_tap(table):
    asked = await table.player.is_refused(
        "/character new Ilya dnd hp 9, magic missile 3d4+3", "macro"
    )
    await table.player.presses(asked, "Leave out magic missile 3d4+3")
    assert await table.track("Ilya", "HP") == 9


async def test_a_game_with_no_stats_of_its_own_offers_a_counter_to_roll_with(table):
    await table.gm.types("/game rule panic (stat)d6kh1: 1-3 Flee, 4+ Stand")
    await table.player.types("/character new Gerald plain honk 4 feathers 2/5")
    asked = await table.player.is_refused("/roll panic")
    assert (await table.player.presses(asked, "Feathers\xa02", [1, 4])).headline == "Stand"


async def test_damage_to_several_has_one_button(table):
    await table.player.types("/character new Brenna dnd hp 20")
    await table.friend.types("/character new Ilo dnd hp 17")
    await table.gm.types("/table gm")
    card = await table.gm.types("/roll 2d6 fire damage to Brenna and Ilo", [4, 6])
    await table.gm.presses(card, "Brenna and Ilo · HP −10")
    assert [await table.track(one, "HP") for one in ("Brenna", "Ilo")] == [10, 7]


async def test_a_question_names_the_roll_that_a_note_would_go_with(table):
    await table.gm.types("/game rule sneak 2d8+stat: 8- Seen, 9+ Clean")
    await table.gm.types("/game rule bite 2d6+stat: 6- Miss, 7+ Hit")
    await table.player.is_refused("/test escape", "That would roll sneak, which needs")


async def test_a_rule_may_be_written_as_it_is_said(table):
    outcomes = "1-4 Busted, lose 1 Cool, 5-7 Messy, 8 Clean"
    await table.gm.types(f"/game rule sneak roll stat d8 and keep the highest: {outcomes}")
    await table.player.types("/character new Bandit plain paws 2 nose 0 cool 3/3")
    card = await table.player.types("/test sneak paws", [4, 2])
    await table.player.presses(card, "Bandit · Cool −1")
    assert await table.track("Bandit", "Cool") == 2
    assert "the GM judges" in await table.player.types("/test sneak nose")
    await table.gm.is_refused("/game rule scram d6 under Cool", "/game new")


async def test_dice_against_dice_are_totals_in_a_game_with_no_contest(table):
    await table.gm.types("/game use dnd")
    # Of the 1,296 ways, 146 are ties, and half of the rest is 575.
    assert "44.4%" in await table.player.types("/odds 2d6 vs 2d6")


async def test_dice_at_a_foe_have_a_button_to_harm_it(table):
    await table.gm.types("/npc Goblin dnd hp 9")
    card = await table.player.types("/roll 2d4+1 magic missile at Goblin", [1, 3])
    await table.gm.presses(card, "GM: Goblin · HP −5")
    assert await table.track("Goblin", "HP") == 4


async def test_the_gms_screen_leaves_out_another_games_npcs(table):
    await table.gm.types("/npc Goblin dnd hp 9")
    await table.gm.types("/game use blades")
    screen = await table.gm.types("/gm")
    assert ("Goblin" in screen, "1 of another game" in screen) == (False, True)


@pytest.mark.parametrize(("sheet", "tracks"), [
    ("cthulhu con 60 siz 80 pow 40", {"HP": 14, "Sanity": 40, "MP": 8}),
    ("cthulhu con 60 siz 80 pow 40 hp 9 sanity 33", {"HP": 9, "Sanity": 33, "MP": 8}),
    ("vampire stamina 4 composure 3 resolve 3", {"Health": 7, "Willpower": 6}),
    ("yearzero strength 5 agility 4 wits 2 empathy 2", {"Health": 6, "Resolve": 3}),
])  # fmt: skip
async def test_counters_start_from_the_stats(table, sheet, tracks):
    await table.player.types(f"/character new Nora {sheet}")
    assert {name: await table.track("Nora", name) for name in tracks} == tracks


async def test_what_stood_at_its_start_follows_an_edit(table):
    await table.player.types("/character new Nora cthulhu con 60 siz 80 pow 40 sanity 33")
    await table.player.types("/character edit con 40, pow 70")
    assert [await table.track("Nora", name) for name in ("HP", "Sanity", "MP")] == [12, 33, 14]


async def test_a_roll_under_may_have_a_critical(table):
    await table.gm.types("/game rule flee d12 under stat: 1 Vanished (great), Escaped, Cornered")
    rolled = [await table.player.types("/roll flee 6", [face]) for face in (1, 6, 7)]
    assert [card.headline for card in rolled] == ["Vanished", "Escaped", "Cornered"]


async def test_harm_may_be_unlike_dice(table):
    await table.player.types("/character new Nora cthulhu hp 13")
    await table.player.types("/track hp -1d6+1d4+1", [5, 3])
    assert await table.track("Nora", "HP") == 4


async def test_a_bonus_beside_a_stat_that_the_sheet_lacks_is_no_pool(table):
    await table.gm.types("/game rule haggle stat d6 count 5+: 0 Swindled, 1+ Fair")
    await table.player.types("/character new Rye crust 1 nerve 2 charm 1")
    await table.player.is_refused("/test haggle wits +1", "The sheet has no wits")


async def test_a_vice_clears_stress(table):
    await table.player.types("/character new Silk blades hunt 1 study 1 stress 4/9")
    assert (await table.player.types("/test indulge vice insight", [1, 3])).headline == "Indulged"
    assert await table.track("Silk", "Stress") == 1
    await table.player.types("/track condition limping -1d")
    assert (await table.player.types("/test vice insight", [2])).headline == "Overindulged"


async def test_savage_numbers_follow_their_dice_and_damage_explodes(table):
    await table.gm.types("/game use savage")
    await table.gm.types("/npc Boss vigor d10")
    await table.player.types("/character new Red strength d8")
    await table.player.types("/character edit fighting d8")
    assert (await table.character("Red")).stats["Parry"] == "6"
    card = await table.player.types("/roll strength+d6 damage vs Boss", [4, 6, 1])
    assert (card.headline, "11 against 7" in card) == ("Wounded", True)
    assert (await table.player.types("/test unskilled", [3, 5])).headline == "Failure"


async def test_fate_skills_give_stress_boxes(table):
    card = await table.player.types("/character new Zird fate physique 3 will 1")
    assert ("Physical Stress 0/4" in card, "Mental Stress 0/3" in card) == (True, True)
    asked = await table.player.is_refused("/track take 2 stress")
    await table.player.presses(asked, "Mental Stress")
    assert await table.track("Zird", "Mental Stress") == 2


@pytest.mark.parametrize(("sheet", "line", "faces", "outcome"), [
    ("cairn dex 10", "dex dodge the attack", [10], "Success"),
    ("savage strength d8", "strength damage the door", [3, 3], "Failure"),
])  # fmt: skip
async def test_a_rolls_name_may_be_part_of_a_note(table, sheet, line, faces, outcome):
    await table.player.types(f"/character new Red {sheet}")
    assert (await table.player.types(f"/test {line}", faces)).headline == outcome


async def test_a_number_that_is_given_never_follows_the_stats(table):
    await table.player.types("/character new Al cthulhu pow 70")
    await table.player.types("/character edit pow 40 sanity 70")
    assert [await table.track("Al", name) for name in ("Sanity", "MP")] == [70, 8]
    await table.gm.is_refused("/game new Heist: Paws Nose Cool", "Put commas")


async def test_a_skill_is_the_sheets_under_its_longer_name(table):
    await table.player.types("/character new Mae cthulhu Firearms (Handgun) 60%")
    assert "against 60" in await table.player.types("/test handgun", [50])


async def test_a_loss_in_a_calls_note_is_asked_about(table):
    await table.player.types("/character new Mae cthulhu sanity 65")
    form = await table.gm.presses(await table.gm.types("/gm"), "Call for a roll…")
    asked = await table.gm.submits(form, stat="Sanity", note="see the ghoul, 1/1d6")
    await table.player.presses(await table.gm.presses(asked, "Yes"), "Roll", [61])
    assert await table.track("Mae", "Sanity") == 64


async def test_a_called_willpower_roll_has_no_hunger_dice(table):
    await table.player.types("/character new Ash vampire composure 1 resolve 1 hunger 2")
    call = await table.gm.types("/call pool willpower vs 3")
    assert (await table.player.presses(call, "Roll", [1, 9])).headline == "Failure"
    # Willpower 2, and a third of Humanity 7.
    assert (await table.player.types("/test frenzy dc3", [1, 6, 7, 8])).headline == "Success"


async def test_the_games_own_dice_with_a_stat_are_its_roll(table):
    await table.player.types("/character new Ash pbta cool +1")
    for line, outcome in (
        ("2d6+cool", "Strong hit"),
        ("2d6 + cool", "Strong hit"),
        ("2d6+1", "10"),
    ):
        assert (await table.player.types(f"/roll {line}", [4, 5])).headline == outcome


async def test_no_number_of_a_pool_is_guessed(table, meet):
    await meet("shadowrun")
    await table.player.is_refused("/test agility limit", "How much")
    await table.player.is_refused("/test 4 dice 3")
    await table.player.is_refused("/test agility + edge", "to be spent")
    card = await table.player.types("/test 4 dice threshold 3", [5, 5, 2, 2])
    assert card.headline == "Failure"
    assert (await table.player.types("/test agility 2 firearms 1", [2, 2, 5])).headline == "Success"


async def test_fates_ladder_names_its_numbers(table):
    await table.gm.types("/game use fate")
    await table.player.types("/character new Ash")
    await table.player.types("/character edit Great Lore, Shoot Good, Poor Will")
    assert (await table.character("Ash")).stats == {"Lore": "+4", "Shoot": "+3", "Will": "-1"}
    assert (await table.player.types("/test shoot vs Good", [2] * 4)).headline == "Tie"
    call = await table.gm.types("/call lore vs Superb")
    assert (await table.player.presses(call, "Roll", [2] * 4)).headline == "Fail"


async def test_a_rule_that_is_not_applied_is_said_to_be_a_note(table, meet):
    await meet("vampire")
    assert "“aggravated” is only a note" in await table.player.types("/track health -2 aggravated")
    assert "only a note" in await table.player.types("/test strength with potence", [2, 2])
    assert "only a note" not in await table.player.types("/test strength lift the car", [2, 2])


async def test_a_counter_that_was_deleted_from_the_form_is_said_to_stay(table):
    await table.gm.types("/game use vampire")
    form = await table.gm.presses(await table.gm.types("/gm"), "Add NPCs…")
    card = await table.gm.submits(form, name="Hunter", counters="")
    assert "Every sheet has Hunger and Humanity" in card


@pytest.mark.parametrize(
    "line", ["heal Ash 1 harm", "clear Ash 1 harm", "Ash heals 1 harm", "restore Ash's harm by 1"]
)
async def test_healing_lowers_what_rises(table, line):
    await table.player.types("/character new Ash pbta cool=+1 harm 3/6")
    await table.player.types(f"/track {line}")
    assert await table.track("Ash", "Harm") == 2
    await table.player.types("/track heal harm to full")
    assert await table.track("Ash", "Harm") == 0


async def test_gear_that_a_note_names_is_asked_about(table, meet):
    await meet("yearzero")
    await table.player.types("/bag add axe gear 2")
    asked = await table.player.is_refused("/test strength with my axe", "Does your axe gear 2")
    assert (await table.player.presses(asked, "Add gear 2", [2, 2, 2, 6])).headline == "Success"


async def test_fate_orders_turns_by_notice(table, meet):
    await meet("fate")
    await table.gm.types("/character edit Thug notice +1")
    assert "▶️ Thug" in await table.gm.types("/call initiative", [])


@pytest.mark.parametrize(
    ("game", "line", "saying"),
    [
        ("pbta armor 1", "take 3 harm - armor", "I take nothing off"),
        ("pbta", "2-harm", "marked"),
        ("dnd", "Ash deals 5 damage", ""),
        ("vampire", "aggravated +1", "Is it a condition?"),
        ("shadowrun", "physical 4", "marked"),
    ],
)
async def test_harm_that_could_be_misread_is_asked_about(table, game, line, saying):
    await table.player.types(f"/character new Ash {game}")
    await table.player.is_refused(f"/track {line}", saying)
