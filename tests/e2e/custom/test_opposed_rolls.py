"""Rolls that an opponent answers with one of their own."""

from fractions import Fraction
from math import comb

import pytest

SHEETS = {
    "shadowrun": ("agility 2 firearms 1", "reaction 1 intuition 1"),
    "vampire": ("strength 2 brawl 1 hunger 0", "dexterity 1 wits 1 hunger 0"),
    "yearzero": ("strength 2 fight 1", "agility 1 move 1"),
    "fate": ("fight +2", "athletics +1"),
    "savage": ("fighting d8", "fighting d6 agility d4"),
    "dnd": ("str 16", "dex 14"),
}


async def meet(table, game):
    own, theirs = SHEETS[game]
    await table.gm.types(f"/game use {game}")
    await table.player.types(f"/character new Ash {own}")
    await table.gm.types(f"/npc Thug {theirs}")


@pytest.mark.parametrize(
    ("game", "words", "dice", "outcome"),
    [
        # A tie goes to the defender, and their second stat is theirs.
        ("shadowrun", "agility + firearms vs Thug reaction + intuition", "562 52", "Success"),
        ("shadowrun", "agility firearms vs Thug reaction intuition", "562 56", "Failure"),
        ("shadowrun", "agility firearms vs Thug reaction their +2", "566 556", "Failure"),
        # A tie goes to whoever acts, if they have any success.
        ("vampire", "strength brawl vs Thug dexterity and wits", "672 67", "Success"),
        ("vampire", "strength brawl vs Thug's dexterity + wits", "222 22", "Failure"),
        ("yearzero", "strength fight vs Thug agility move", "626 62", "Success"),
        ("yearzero", "strength fight vs Thug agility move", "622 26", "Failure"),
        ("fate", "fight vs Thug athletics", "2222 3222", "Tie"),
        ("fate", "fight vs Thug notice", "3222 2222", "Succeed with style"),
        # Parry is a number to meet: 2 and half of Fighting.
        ("savage", "fighting vs Thug parry", "51", "Success"),
        ("savage", "vs Thug parry fighting", "41", "Failure"),
        ("savage", "fighting vs Thug agility", "51 25", "Failure"),
        ("savage", "fighting vs Thug agility", "32 12", "Failure"),
        ("dnd", "athletics vs Thug acrobatics", "8 9", "Failure"),
        ("dnd", "athletics vs Thug acrobatics", "9 9", "Success"),
    ],
)
async def test_both_sides_roll(table, game, words, dice, outcome):
    await meet(table, game)
    card = await table.player.types(f"/test {words}", [*map(int, dice.replace(" ", ""))])
    assert (card.headline, "Ash vs Thug" in card.title) == (outcome, True)


async def test_an_opposed_roll_is_tapped_and_pushed_against_the_same_defence(table):
    await meet(table, "shadowrun")
    sheet = await table.player.types("/sheet")
    await table.player.picks(sheet, "Against…", "Against Thug")
    asked = await table.player.presses(sheet, "Agility\xa02")
    card = await table.player.presses(asked, "Their Reaction + Intuition", [5, 2, 6, 3])
    assert (card.headline, "Thug: Reaction 1 · Intuition 1" in card) == ("Failure", True)
    assert (await table.player.presses(card, "Second Chance · Edge −1", [6])).headline == "Success"


async def test_a_modifier_after_the_defence_is_asked_about(table):
    await meet(table, "fate")
    for whose, outcome in (("Mine", "Succeed with style"), ("Theirs", "Fail")):
        asked = await table.player.is_refused("/test fight vs Thug athletics +2", "Whose")
        assert (await table.player.presses(asked, whose, [2] * 8)).headline == outcome


async def test_dice_rolled_at_home_are_the_rollers_alone(table):
    await meet(table, "dnd")
    card = await table.player.types("/test str vs Thug dex rolled 12", [13])
    assert card.headline == "Failure"


async def test_a_challenge_offers_the_test(table):
    await meet(table, "dnd")
    asked = await table.player.is_refused("/challenge str vs Thug dex")
    assert (await table.player.presses(asked, "Make it a test", [12, 3])).headline == "Success"


async def test_the_odds_count_both_sides_dice(table):
    def hits(dice, many):
        return comb(dice, many) * Fraction(1, 6) ** many * Fraction(5, 6) ** (dice - many)

    await meet(table, "yearzero")
    wins = sum(hits(3, own) * hits(2, theirs) for own in range(4) for theirs in range(min(own, 3)))
    card = await table.player.types("/odds strength fight vs Thug agility move")
    assert card.headline == f"{float(wins):.1%} to pass"


async def test_an_aspect_is_invoked_after_the_roll(table):
    await meet(table, "fate")
    card, label = await table.player.types("/test fight vs 4", [1, 2, 2, 2]), "Invoke +2"
    for outcome, points in (("Fail", 2), ("Succeed", 1), ("Succeed with style", 0)):
        card = await table.player.presses(card, f"{label} · Fate Points −1", [])
        ash = await table.character("Ash")
        assert (card.headline, ash.track("Fate Points").value) == (outcome, points)
    assert card.buttons == []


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


async def test_pushing_the_limit_costs_edge_and_explodes(table):
    await meet(table, "shadowrun")
    for left, words in enumerate(("agility spend edge limit 1", "agility push the limit")):
        card = await table.player.types(f"/test {words}", [6, 5, 2, 2, 5])
        assert ("Hits 3" in card, card.buttons) == (True, [])
        assert await table.track("Ash", "Edge") == 1 - left


async def test_no_number_of_a_pool_is_guessed(table):
    await meet(table, "shadowrun")
    await table.player.is_refused("/test agility limit", "How much")
    await table.player.is_refused("/test 4 dice 3")
    await table.player.is_refused("/test agility + edge", "to be spent")
    card = await table.player.types("/test 4 dice threshold 3", [5, 5, 2, 2])
    assert card.headline == "Failure"
    assert (await table.player.types("/test agility 2 firearms 1", [2, 2, 5])).headline == "Success"


async def test_a_hidden_rollers_margin_is_not_shown(table):
    await meet(table, "fate")
    await table.gm.types("/npc Boss fight +4 hidden")
    card = await table.gm.types("/test Boss fight vs Ash fight", [2] * 8)
    assert (card.headline, "beaten" in card) == ("Succeed", False)


async def test_fates_ladder_names_its_numbers(table):
    await table.gm.types("/game use fate")
    await table.player.types("/character new Ash")
    await table.player.types("/character edit Great Lore, Shoot Good, Poor Will")
    assert (await table.character("Ash")).stats == {"Lore": "+4", "Shoot": "+3", "Will": "-1"}
    assert (await table.player.types("/test shoot vs Good", [2] * 4)).headline == "Tie"
    call = await table.gm.types("/call lore vs Superb")
    assert (await table.player.presses(call, "Roll", [2] * 4)).headline == "Fail"


async def test_a_blood_surge_adds_two_dice_and_leads_to_a_rouse_check(table):
    await meet(table, "vampire")
    card = await table.player.types("/roll strength + stealth blood surge dc2", [6, 2, 2, 7])
    assert card.headline == "Success"
    await table.player.presses(card, "Rouse", [5])
    assert await table.track("Ash", "Hunger") == 1


async def test_a_rule_that_is_not_applied_is_said_to_be_a_note(table):
    await meet(table, "vampire")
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


async def test_gear_that_a_note_names_is_asked_about(table):
    await meet(table, "yearzero")
    await table.player.types("/bag add axe gear 2")
    asked = await table.player.is_refused("/test strength with my axe", "Does your axe gear 2")
    assert (await table.player.presses(asked, "Add gear 2", [2, 2, 2, 6])).headline == "Success"


async def test_a_mark_never_turns_a_roll_round(table):
    await table.gm.types("/game new Geese: Alarm 2/6")
    await table.player.types("/character new Ash")
    rule = "/game rule farmer d6 under alarm: {}Farmer comes (bad), {}All quiet (good)"
    await table.gm.is_refused(rule.format("", ""), "success Farmer comes (bad), failure")
    made = await table.gm.types(rule.format("success ", "failure "))
    assert (await table.player.types("/test farmer", [2])).title == "❌ Farmer comes · Ash"
    form = await table.gm.presses(made, "Change it…")
    await table.gm.submits(form)
    assert (await table.player.types("/test farmer", [3])).title == "✅ All quiet · Ash"


async def test_fate_orders_turns_by_notice(table):
    await meet(table, "fate")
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


@pytest.mark.parametrize("miss", ["Burnt and Mess +1", "Burnt, Mess +1", "Burnt (mark 1 Mess)"])
async def test_an_outcome_that_names_a_change_has_a_button_for_it(table, miss):
    await table.gm.types("/game new Bake: Sniff 1, Mess 0/4")
    await table.gm.types(f"/game rule bake 2d6+stat: 6- {miss}, 7+ Edible")
    await table.player.types("/character new Ash")
    await table.player.presses(await table.player.types("/test sniff", [1, 2]), "Ash · Mess +1")
    assert (await table.character("Ash")).track("Mess").value == 1
