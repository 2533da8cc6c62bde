"""Rolls that an opponent answers with one of their own."""

from fractions import Fraction
from math import comb

import pytest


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
async def test_both_sides_roll(table, meet, game, words, dice, outcome):
    await meet(game)
    card = await table.player.types(f"/test {words}", [*map(int, dice.replace(" ", ""))])
    assert (card.headline, "Ash vs Thug" in card.title) == (outcome, True)


async def test_an_opposed_roll_is_tapped_and_pushed_against_the_same_defence(table, meet):
    await meet("shadowrun")
    sheet = await table.player.types("/sheet")
    await table.player.picks(sheet, "Against…", "Against Thug")
    asked = await table.player.presses(sheet, "Agility\xa02")
    card = await table.player.presses(asked, "Their Reaction + Intuition", [5, 2, 6, 3])
    assert (card.headline, "Thug: Reaction 1 · Intuition 1" in card) == ("Failure", True)
    assert (await table.player.presses(card, "Second Chance · Edge −1", [6])).headline == "Success"


async def test_a_modifier_after_the_defence_is_asked_about(table, meet):
    await meet("fate")
    for whose, outcome in (("Mine", "Succeed with style"), ("Theirs", "Fail")):
        asked = await table.player.is_refused("/test fight vs Thug athletics +2", "Whose")
        assert (await table.player.presses(asked, whose, [2] * 8)).headline == outcome


async def test_dice_rolled_at_home_are_the_rollers_alone(table, meet):
    await meet("dnd")
    card = await table.player.types("/test str vs Thug dex rolled 12", [13])
    assert card.headline == "Failure"


async def test_a_challenge_offers_the_test(table, meet):
    await meet("dnd")
    asked = await table.player.is_refused("/challenge str vs Thug dex")
    assert (await table.player.presses(asked, "Make it a test", [12, 3])).headline == "Success"


async def test_the_odds_count_both_sides_dice(table, meet):
    def hits(dice, many):
        return comb(dice, many) * Fraction(1, 6) ** many * Fraction(5, 6) ** (dice - many)

    await meet("yearzero")
    wins = sum(hits(3, own) * hits(2, theirs) for own in range(4) for theirs in range(min(own, 3)))
    card = await table.player.types("/odds strength fight vs Thug agility move")
    assert card.headline == f"{float(wins):.1%} to pass"


async def test_a_hidden_rollers_margin_is_not_shown(table, meet):
    await meet("fate")
    await table.gm.types("/npc Boss fight +4 hidden")
    card = await table.gm.types("/test Boss fight vs Ash fight", [2] * 8)
    assert (card.headline, "beaten" in card) == ("Succeed", False)


@pytest.mark.parametrize(
    ("dice", "outcome"),
    [
        # Hard is half of the skill: 30 or less for Brawl 60, and 20 or less for Dodge 40.
        ([30, 21], "Wins"),
        ([31, 21], "A tie"),
        ([31, 20], "Loses"),
        ([60, 41], "Wins"),
        ([61, 41], "Both fail"),
        ([2, 1], "Loses"),
    ],
)
async def test_percentile_rolls_compare_their_levels_of_success(table, meet, dice, outcome):
    await meet("cthulhu")
    assert (await table.player.types("/test brawl vs Thug dodge", dice)).headline == outcome


async def test_a_combat_roll_cannot_be_pushed(table, meet):
    await meet("cthulhu")
    assert "Push" not in (await table.player.types("/test brawl", [80])).buttons
    assert "Push" in (await table.player.types("/test listen", [80])).buttons


async def test_a_foe_is_offered_its_own_skills_first(table, meet):
    await meet("cthulhu")
    await table.gm.types("/character edit Thug fighting 45")
    asked = await table.player.is_refused("/test brawl vs Thug")
    assert asked.buttons[:3] == ["Their Dodge 40", "Their Fighting 45", "Their Brawl 25"]
    assert (await table.player.presses(asked, "Their Fighting 45", [61, 45])).headline == "Loses"


@pytest.mark.parametrize(
    ("game", "words", "dice", "told"),
    [
        (
            "shadowrun",
            "agility firearms vs Thug reaction intuition",
            [5, 6, 5, 5, 2],
            "Hits 1, beaten by 2",
        ),
        # 2 + 3 against 12 + 2. The start of a name is enough.
        ("dnd", "athletics vs thu dex", [2, 12], "Total 14, ahead by 9"),
    ],
)
async def test_the_card_says_by_how_much(table, meet, game, words, dice, told):
    await meet(game)
    assert told in await table.player.types(f"/test {words}", dice)


async def test_a_roll_under_a_skill_takes_no_other_target(table, meet):
    await meet("cthulhu")
    await table.player.is_refused("/test listen vs 50", "does not take vs 50")
