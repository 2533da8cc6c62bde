"""What the outcomes of a roll that was written in one line do."""

import pytest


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


@pytest.mark.parametrize(
    "miss",
    [
        "Burnt and Mess +1",
        "Burnt, Mess +1",
        "Burnt (mark 1 Mess)",
        "Served but 1 Mess",
        "Burnt, Mess goes up by 1",
    ],
)
async def test_an_outcome_that_names_a_change_has_a_button_for_it(table, miss):
    await table.gm.types("/game new Bake: Sniff 1, Mess 0/4")
    await table.gm.types(f"/game rule bake 2d6+stat: 6- {miss}, 7+ Edible")
    await table.player.types("/character new Ash")
    await table.player.presses(await table.player.types("/test sniff", [1, 2]), "Ash · Mess +1")
    assert (await table.character("Ash")).track("Mess").value == 1


@pytest.mark.parametrize(
    ("miss", "loss", "dice"),
    [("Burnt lose d4 Calm", "d4", [2]), ("Burnt, Calm drops by 2", "2", [])],
)
async def test_an_outcome_may_take_dice_or_say_that_a_counter_drops(table, miss, loss, dice):
    await table.gm.types("/game new Bake: Sniff 1, Calm 8/8")
    await table.gm.types(f"/game rule bake 2d6+stat: 6- {miss}, 7-9 Edible, 10+ Tasty")
    await table.player.types("/character new Ash")
    card = await table.player.types("/test sniff", [1, 2])
    await table.player.presses(card, f"Ash · Calm −{loss}", dice)
    assert await table.track("Ash", "Calm") == 6


async def test_one_press_makes_all_of_an_outcomes_changes_or_one_alternative(table):
    await table.gm.types("/game new Bake: Sniff 1, Energy 5/5, Smoke 0/4")
    form = await table.gm.types("/game rule")
    lines = "6- Burnt: lose 1 Energy and gain 2 Smoke\n7+ Wonky: lose 2 Energy or gain 1 Smoke"
    await table.gm.submits(form, name="bake", notation="2d6+stat", outcomes=lines)
    await table.player.types("/character new Ash")
    burnt = await table.player.types("/test sniff", [1, 2])
    await table.player.presses(burnt, "Ash · Energy −1, Smoke +2")
    await table.player.presses(await table.player.types("/test sniff", [5, 2]), "Ash · Smoke +1")
    assert (await table.track("Ash", "Energy"), await table.track("Ash", "Smoke")) == (4, 3)


@pytest.mark.parametrize("bonus", ["doubles gain 1 Luck", "on doubles also gain 1 Luck"])
async def test_a_change_on_doubles_goes_with_whatever_the_total_gives(table, bonus):
    await table.gm.types("/game new Post: Wits 0, Feathers 6/6, Luck 1/3")
    made = await table.gm.types(
        f"/game rule fly 2d8+stat: 8 or less Crash: lose 2 Feathers, 9+ Delivered, {bonus}"
    )
    await table.gm.submits(await table.gm.presses(made, "Change it…"))
    await table.player.types("/character new Ash")
    assert (await table.player.types("/test wits", [8, 7])).title == "✅ Delivered · Ash"
    lucky = await table.player.types("/test wits", [8, 8])
    assert lucky.title == "✅ Delivered (doubles: gain 1 Luck) · Ash"
    crash = await table.player.types("/test wits", [1, 1])
    await table.player.presses(crash, "Ash · Feathers −2, Luck +1")
    assert (await table.track("Ash", "Feathers"), await table.track("Ash", "Luck")) == (4, 2)


async def test_a_card_shows_a_counter_in_the_total_and_offers_no_change_that_cannot_be(table):
    await table.gm.types("/game new Ghosts: Wail 1, Glow 5/5, Dread 2/4")
    await table.gm.types("/game rule haunt 2d8+stat-dread: 8- Fade, 9+ Boo (gain 1 Glow)")
    await table.player.types("/character new Ash")
    card = await table.player.types("/test wail", [5, 6])
    assert "Total 10" in card
    assert (card.footer, card.buttons) == ("Haunt · Wail 1 · Dread 2", [])


async def test_an_outcome_may_clear_a_counter(table):
    await table.gm.types("/game new Bake: Sniff 1, Suspicion 0/6")
    await table.gm.types("/game rule scare 2d6+stat: 6- Seen, 7+ They flee: clear Suspicion")
    await table.player.types("/character new Ash")
    await table.player.types("/track suspicion +3")
    card = await table.player.types("/test sniff", [5, 4])
    await table.player.presses(card, "Ash · Suspicion =0")
    assert await table.track("Ash", "Suspicion") == 0


async def test_what_doubles_add_goes_with_either_of_a_choice(table):
    await table.gm.types("/game new Ghosts: Wail 1, Glow 5/5, Dread 2/4")
    await table.gm.types(
        "/game rule haunt 2d8+stat: 8- Fade: lose 2 Glow or gain 1 Dread, 9+ Boo, "
        "doubles gain 1 Glow"
    )
    await table.player.types("/character new Ash")
    card = await table.player.types("/test wail", [1, 1])
    assert card.buttons == ["Ash · Glow −2, Glow +1", "Ash · Dread +1"]
    await table.player.presses(card, card.buttons[0])
    assert await table.track("Ash", "Glow") == 4


async def test_under_a_number_the_low_end_is_the_good_one(table):
    await table.gm.types("/game rule sneak d20 under stat: 1 Perfect, 20 Doom, Quiet, Loud")
    rolls = [await table.gm.types("/test sneak 10", [face]) for face in (1, 10, 11, 20)]
    assert [one.title[0] for one in rolls] == ["✅", "✅", "❌", "❌"]


async def test_the_form_gives_a_roll_under_a_number_back_in_its_own_words(table):
    made = await table.gm.types("/game rule hide d20 under stat: Quiet, Loud")
    form = await table.gm.presses(made, "Change it…")
    assert form.fields["outcomes"]["value"] == "success Quiet, failure Loud"
