from random import Random

from tests.e2e.fighting_fantasy.fighting import (
    LOSE,
    LUCKY,
    UNLUCKY,
    WIN,
    confirms,
    details,
    figures,
    luck_on,
    waiting,
)
from tests.support.screens import gm_screen

ZAGOR = "/character new Zagor skill 9 stamina 20 luck 10 lore healing brawl tracking"
MIRA = "/character new Mira skill 8 stamina 18 luck 7 animal kinship hunting robbery weaponskill"
ORC = "orc skill 6 stamina 5"


async def party(table):
    await table.gm.types("/table gm")
    await table.player.types(ZAGOR)
    await table.friend.types(MIRA)


async def test_the_wording_of_a_result_and_its_board(table):
    await party(table)
    board = await table.gm.types(f"/fight party vs {ORC}, rat x2 skill 4 stamina 2")
    result = await table.player.presses(board, "Attack", [*WIN, 1, 2, 6, 6])
    assert result.text.splitlines() == [
        "⚖️ Zagor wounds Orc, and is hit",
        "vs Orc: 6 5 20 to 1 2 9",
        "vs Rat 2: 1 2 12 to 6 6 16 · Mighty Blow by Rat 2, which changes no numbers",
        "Zagor Stamina 20 → 18",
        "Orc Stamina 5 → 3",
    ]
    assert result.buttons == [luck_on("Zagor hit Orc"), luck_on("Rat 2 hit Zagor")]
    assert board.text.splitlines() == [
        "🎲 Round 1 · Mira to attack",
        "Zagor 18/20 ▰▰▰▰▰▰▰▰▰▱ ✓",
        "Mira 18/18 · Luck 7",
        "vs Rat 1, Orc",
        "against",
        "Orc 3/5 · Skill 6",
        "Rat 1 2/2 · Skill 4",
        "Rat 2 2/2 · Skill 4",
    ]
    assert board.buttons == ["Attack", "Target…", "Escape", "More…"]
    assert [card.title for card in table.messages()[-2:]] == [result.title, board.title]


async def test_a_duel_needs_no_sheet(table):
    board = await table.player.types(f"/fight skill 9 stamina 20 luck 10 vs {ORC}", [])
    result = await table.player.presses(board, "Attack", LOSE)
    lagging = result.snapshot()
    await table.player.presses(result, luck_on("Orc hit Player"), UNLUCKY)
    assert result.buttons == []
    assert figures(board) == {"Player": 17, "Orc": 5}
    assert "Luck 9" in details(board, "Player")
    await table.player.is_refused((lagging, luck_on("Orc hit Player")))
    await table.restart()
    result = await table.player.presses(board, "Attack", WIN)
    await table.player.presses(result, luck_on("Player hit Orc"), LUCKY)
    assert figures(board)["Orc"] == 1
    await table.player.presses(board, "Attack", WIN)
    assert (board.headline, board.buttons) == ("Victory", [])


async def test_a_second_press_is_not_a_second_round(table):
    await table.player.types(ZAGOR)
    board = await table.player.types(f"/fight {ORC}")
    lagging = board.snapshot()
    await table.player.presses(board, "Attack", WIN)
    await table.player.is_refused((lagging, "Attack"), "moved on")


async def test_two_foes_a_target_and_the_sheet(table):
    await table.player.types(ZAGOR)
    board = await table.player.types(f"/fight {ORC}, goblin skill 5 stamina 4")
    await table.player.presses(await table.player.presses(board, "Target…"), "Goblin")
    await table.player.presses(board, "Attack", WIN + WIN)
    assert figures(board) == {"Zagor": 20, "Orc": 5, "Goblin": 2}
    result = await table.player.types("/fight attack orc rolled 6 5 1 2 1 2 6 5", [])
    assert "entered by hand" in result.footer
    which = await table.player.is_refused("/fight luck", "which wound")
    assert which.buttons == ["Zagor hit Orc", "Goblin hit Zagor"]
    await table.friend.is_refused((result, luck_on("Goblin hit Zagor")), "Only")
    await table.player.presses(which, "Goblin hit Zagor", LUCKY)
    assert [await table.track("Zagor", name) for name in ("Stamina", "Luck")] == [19, 9]
    await table.player.types("/stamina -4")
    assert figures(board)["Zagor"] == 15
    await table.player.types("/undo")
    await table.player.types("/fight luck dealt", LUCKY)
    assert figures(board) == {"Zagor": 19, "Orc": 1, "Goblin": 2}


async def test_each_hero_takes_their_own_turn(table):
    await party(table)
    await table.gm.types("/npc goblin x2 skill 5 stamina 4")
    board = await table.gm.types("/fight goblins")
    assert waiting(board) == []
    await table.player.presses(board, "Join")
    await table.player.is_refused((board, "Join"), "already")
    await table.seat("Third").is_refused((board, "Attack"), "Zagor")
    await table.friend.types("/fight join mounted two-handed")
    assert "Skill 8+2" in details(board, "Mira")
    await table.player.is_refused("/fight two-handed", "needs Weaponskill")
    await table.friend.presses(board, "Attack", WIN + LOSE)
    await table.friend.is_refused("/fight attack", "waiting for Zagor")
    result = await table.gm.presses(board, "Attack", LOSE)
    assert (board.headline, waiting(board)) == ("Round 2", ["Zagor", "Mira"])
    assert result.pings == [table.player.mention, table.friend.mention]
    assert figures(board) == {"Zagor": 18, "Mira": 18, "goblin 1": 4, "goblin 2": 2}


async def test_many_wounds_share_one_menu_for_luck(table):
    await table.player.types(MIRA)
    board = await table.player.types("/fight orc x4 skill 6 stamina 5")
    result = await table.player.presses(board, "Attack", WIN + WIN + LOSE + LOSE)
    (menu,) = result.buttons
    assert result.options(menu) == ["Mira hit Orc 1", "Mira hit Orc 2", "Orc 3 hit Mira"]
    assert (await table.friend.picks(result, menu, "Orc 3 hit Mira", dice=[])).refused
    lucky = await table.player.picks(result, menu, "Orc 3 hit Mira", dice=LUCKY)
    assert await table.track("Mira", "Stamina") == 15
    assert lucky.options(menu)[-1] == "Orc 4 hit Mira"


async def test_fighting_it_out_waits_for_the_other_players(table):
    await party(table)
    board = await table.gm.types("/fight party vs ogre skill 8 stamina 10")
    await table.player.presses(board, "Fight it out", LOSE)
    assert waiting(board) == ["Mira"]
    await table.friend.presses(board, "Attack", WIN + WIN)
    result = await table.friend.presses(board, "Fight it out", WIN * 3)
    assert (result.headline, board.headline) == ("Rounds 2 to 3 fought out", "Victory")
    assert "6 → 0" in result.row("Ogre").text
    assert await table.track("Zagor", "Stamina") == 18


async def test_a_player_can_step_in_by_attacking_and_take_their_turns_back(table):
    await party(table)
    for tapping in (True, False):
        board = await table.player.types("/fight ogre skill 8 stamina 10")
        await table.friend.types("/fight it out", WIN)
        if tapping:
            await table.friend.presses(board, "Take turns again", [])
        else:
            await table.friend.types("/fight take turns", [])
        await table.player.presses(board, "Attack", WIN)
        assert (waiting(board), figures(board)["Ogre"]) == (["Zagor", "Mira"], 6)
        await table.player.presses(board, "End")


async def test_the_gms_own_hero_fights_only_when_named_or_alone(table):
    await table.gm.types("/table gm")
    await table.gm.types(ZAGOR)
    assert waiting(await table.gm.types(f"/fight {ORC}")) == ["Zagor"]
    await table.friend.types(MIRA)
    assert waiting(await table.gm.types(f"/fight {ORC}")) == []
    for words in (f"me vs {ORC}", f"{ORC} as Zagor"):
        assert waiting(await table.gm.types(f"/fight {words} separately")) == ["Zagor"]
    assert "Zagor and Mira against Orc" in await table.gm.types(f"/odds {ORC}")


async def test_a_second_fight_for_one_hero_is_asked_about(table):
    await table.player.types(ZAGOR)
    board = await table.player.types(f"/fight {ORC}")
    asked = await table.player.is_refused("/fight rat skill 4 stamina 2", "already")
    await table.player.presses(asked, "Add these foes to it")
    assert [*figures(board)] == ["Zagor", "Orc", "Rat"]
    asked = await table.player.is_refused("/fight me vs bat skill 4 stamina 2")
    assert [*figures(await table.player.presses(asked, "Start another"))] == ["Zagor", "Bat"]


async def test_a_plain_test_of_luck_after_a_wound_is_asked_about(table):
    await table.player.types(ZAGOR)
    await table.player.types(f"/fight {ORC}")
    await table.player.types("/test luck", LUCKY)
    await table.player.types("/fight attack", LOSE)
    asked = await table.player.is_refused("/test luck", "last wound")
    await table.player.presses(asked, "No, on something else", LUCKY)
    await table.player.presses(await table.gm.types("/call luck"), "Roll", LUCKY)
    assert [await table.track("Zagor", name) for name in ("Stamina", "Luck")] == [18, 7]
    asked = await table.player.is_refused("/test luck")
    await table.player.presses(asked, "Yes, on the wound", LUCKY)
    assert [await table.track("Zagor", name) for name in ("Stamina", "Luck")] == [19, 6]


async def test_a_fatal_wound_waits_for_luck(table):
    await table.player.types("/character new Zagor skill 9 stamina 4/20 luck 10")
    board = await table.player.types(f"/fight {ORC}")
    await table.player.presses(board, "Fight it out", LOSE * 2)
    assert (await table.character("Zagor")).states == ["Dying"]
    await table.player.is_refused("/rest potion strength", "dying")
    await table.player.presses(board, "Test Luck", LUCKY)
    assert await table.track("Zagor", "Stamina") == 1
    await table.player.presses(board, "Attack", LOSE)
    assert (board.headline, board.buttons) == ("Defeat", [])
    assert (await table.character("Zagor")).states == ["Dead"]

    board = await table.friend.types(f"/fight skill 9 stamina 2 luck 10 vs {ORC}")
    await confirms(table.friend, board, "Escape")
    await confirms(table.friend, board, "Accept death")
    assert board.headline == "Defeat"


async def test_escape_costs_a_wound_that_luck_may_soften(table):
    await table.player.types(ZAGOR)
    board = await table.player.types(f"/fight {ORC}")
    fled = await confirms(table.player, board, "Escape")
    assert (board.headline, await table.track("Zagor", "Stamina")) == ("Escaped", 18)
    await table.player.presses(fled, luck_on("Zagor's escape"), LUCKY)
    assert await table.track("Zagor", "Stamina") == 19
    await table.player.types(f"/fight {ORC}")
    await table.player.types("/fight escape luck", UNLUCKY)
    assert await table.track("Zagor", "Stamina") == 16
    board = await table.player.types(f"/fight {ORC} no escape")
    assert "Escape" not in (await table.player.presses(board, "More…")).buttons
    await table.player.is_refused("/fight escape", "no escape")


async def test_luck_on_the_last_wound_lapses_when_the_story_moves_on(table):
    await table.player.types(ZAGOR)
    await table.player.types(f"/fight {ORC}")
    fled = await table.player.types("/fight escape")
    await table.player.is_refused("/fight luck", "No fight is open")
    await table.player.types("/rest provisions")
    await table.player.types("/stamina =18")
    await table.player.is_refused((fled, luck_on("Zagor's escape")), "story has moved on")


async def test_luck_does_not_soften_a_wound_that_a_potion_has_healed(table):
    await table.player.types(ZAGOR)
    await table.player.types(f"/fight {ORC}")
    await table.player.types("/fight attack", LOSE)
    await table.player.types("/rest potion strength")
    await table.player.is_refused("/fight luck", "story has moved on")


async def test_the_ways_that_fighters_are_typed(table):
    await table.player.types(MIRA)
    for words, foes, *shown in [
        ("Orc, SKILL: 6, STAMINA: 5.", {"Orc": 5}, "Skill 6"),
        (f"{ORC} goblin skill 5 stamina 4 attacks 2", {"Orc": 5, "Goblin": 4}, "Attacks 2"),
        ("skill 6 stamina 5 orc, skill 5 stamina 4 cave rat", {"Orc": 5, "Cave rat": 4}),
        (f"{ORC} and {ORC}", {"Orc 1": 5, "Orc 2": 5}),
        ("two orcs skill 6 stamina 5", {"Orc 1": 5, "Orc 2": 5}),
        ("wolf x2 skill 6 stamina 5 # by the river", {"Wolf 1": 5, "Wolf 2": 5}, "by the river"),
        ('skill 6 stamina 5 "Luck Eater"', {"Luck Eater": 5}),
        ("ogre 8/10", {"Ogre": 10}, "Skill 8"),
        ("attack dog skill 6 stamina 5", {"Attack dog": 5}),
        (f"unarmed vs {ORC}", {"Orc": 5}, "Skill 8−3"),
        (f"party vs {ORC} unarmed", {"Orc": 5}, "Skill 8+1", "Skill 6−3"),
        (f"+2 attack strength vs {ORC} -1", {"Orc": 5}, "Skill 8+3", "Skill 6−1"),
    ]:
        board = await table.player.types(f"/fight {words}", [])
        assert figures(board) == {"Mira": 18, **foes}, words
        assert all(text in board.text for text in shown), (words, board)
        await table.player.types("/fight end")
    asked = await table.player.is_refused(f"/fight {ORC} mounted", "mounted")
    assert "Skill 8+2" in details(await table.player.presses(asked, "For Mira"), "Mira")


async def test_foes_who_come_one_at_a_time(table):
    await table.player.types(MIRA)
    board = await table.player.types(f"/fight rat skill 4 stamina 2, {ORC} one at a time")
    await table.player.is_refused("/fight attack orc", "cannot attack")
    await table.player.presses(board, "Attack", WIN)
    await table.player.presses(board, "Attack", LOSE)
    assert figures(board) == {"Mira": 16, "Orc": 5}


async def test_modifiers_and_damage(table):
    await party(table)
    board = await table.gm.types("/fight party vs ogre skill 8 stamina 10 damage 3")
    await table.gm.types("/fight -2 for darkness")
    # 7 + 9 - 2 loses to 7 + 8, where it would have won in the light.
    result = await table.player.presses(board, "Attack", [3, 4, 3, 4])
    assert figures(board)["Zagor"] == 17
    await table.player.presses(result, luck_on("Ogre hit Zagor"), LUCKY)
    assert "Skill 8−1" in details(board, "Mira")
    form = await table.friend.presses(board, "Stance…")
    await table.friend.submits(form, modifier="+2", damage="4")
    await table.friend.presses(board, "Attack", [3, 3, 4, 4])
    assert figures(board) == {"Zagor": 18, "Mira": 18, "Ogre": 6}


async def test_weaponskill_is_no_help_to_a_shot(table):
    await party(table)
    board = await table.gm.types(f"/fight Mira ranged, Zagor vs {ORC} x2")
    assert "Skill 8 " in details(board, "Mira")
    # One foe is shot at, and both of them close with Zagor.
    await table.friend.presses(board, "Attack", LOSE)
    await table.player.presses(board, "Attack", LOSE + LOSE)
    assert [figures(board)[name] for name in ("Mira", "Zagor")] == [18, 16]


async def test_what_an_attack_does_not_understand_is_named(table):
    await table.player.types(ZAGOR)
    board = await table.player.types(f"/fight {ORC}")
    asked = await table.player.is_refused("/fight attack +2", "what +2 means")
    await table.player.presses(asked, asked.buttons[0], [])
    assert "Skill 9+2" in details(board, "Zagor")
    await table.player.is_refused("/fight attack wildly", "wildly")
    await table.player.is_refused("/fight atack", "Did you mean attack?")


async def test_bad_fights_are_refused(table):
    await table.friend.types(MIRA)
    for words, saying in [
        ("attack", "No fight is open"),
        ("orc", "needs Skill and Stamina"),
        ("ogre", "needs Skill and Stamina"),
        ("ogre 8/10 skill 7", "Skill twice"),
        ("orc skill 6", "both Skill and Stamina"),
        ("orc skil 6 stamina 5", "Did you mean skill?"),
        (f"{ORC} atacks 2", "Did you mean attacks?"),
        (f"{ORC} luck 9", "Foes have no Luck"),
        ("orc skill 6 stamina 0", "some Stamina"),
        ("orc skill 6 stamina 99999", "0 to 999"),
        (f"{ORC} damage 0", "1 to 20"),
        (f"{ORC} x12, rat skill 1 stamina 1", "at most 12"),
        (f"3 {ORC}", "x3"),
        (f"Mira vs {ORC}", "Only"),
        ("Mira", "Only"),
        (f"{ORC} vs {ORC} vs {ORC}", "two sides"),
    ]:
        await table.player.is_refused(f"/fight {words}", saying)


async def test_the_gm_corrects_anything(table):
    await table.gm.types("/table gm")
    await table.player.types(ZAGOR)
    board = await table.gm.types(f"/fight Zagor vs {ORC}")
    form = await table.friend.presses(board, "Join")
    await table.friend.submits(form, skill="7", stamina="14", luck="8")
    for words in ("edit orc stamina 1", f"add {ORC}", "end", "target orc vs Friend"):
        await table.player.is_refused(f"/fight {words}", "Only the GM")
    await table.player.is_refused("/fight edit Friend stamina 1", "Only")
    more = await table.player.presses(board, "More…")
    own_moves = ["Fight it out", "Escape", "Enter my own dice…", "Stance…", "Odds", "Narrate…"]
    assert more.buttons == ["Nudge", *own_moves]
    assert "9/14" in await table.friend.types("/fight edit Friend stamina 9")
    await table.gm.submits(await table.gm.presses(board, "Turn a foe…"), foe="Orc", target="Friend")
    await table.friend.presses(board, "Attack", LOSE, beside="Friend")
    form = await table.gm.presses(board, "Correct…")
    await table.gm.submits(form, fighter="Orc", skill="7", stamina="3")
    assert "3/5 ▰▰▰▱▱ · Skill 7" in board
    form = await table.gm.presses(board, "Add…")
    await table.gm.submits(form, foe="orc", skill="6", stamina="5")
    assert figures(board) == {"Zagor": 20, "Friend": 7, "Orc": 3, "Orc 2": 5}
    await table.gm.is_refused("/fight edit Zagor stamina 3", "on their sheet")
    assert (await table.gm.types("/fight end")).headline == "Called off"


async def test_the_gm_is_asked_which_hero_a_move_is_for(table):
    await party(table)
    form = await table.gm.presses(await gm_screen(table.gm, "Fighting Fantasy"), "Fight…")
    foes = {"foe": "Hunting Dog", "skill": "6", "stamina": "5", "extras": "2 of the new foe"}
    board = await table.gm.submits(form, **foes)
    form = await table.gm.presses(board, "Target…")
    await table.gm.submits(form, hero="Zagor", target="Hunting Dog 2")
    assert "vs Hunting Dog 2" in details(board, "Zagor")
    await table.gm.presses(await confirms(table.gm, board, "Escape"), "Mira")
    assert (waiting(board), figures(board)["Mira"]) == (["Zagor"], 16)


async def test_an_attack_is_undone_whole_and_told_in_the_log(table):
    await party(table)
    board = await table.player.types(f"/fight {ORC}")
    await table.player.presses(board, "Attack", LOSE)
    assert "20 → 18" in await table.player.types("/log")
    assert "Zagor is hit" in await table.gm.types("/undo")
    assert (board.headline, figures(board)) == ("Round 1", {"Zagor": 20, "Orc": 5})


async def test_a_hidden_foe_keeps_its_numbers(table):
    await table.player.types(ZAGOR)
    await table.gm.types("/npc Troll skill 13 stamina 37 attacks 2 hidden")
    board = await table.player.types("/fight Troll")
    result = await table.player.presses(board, "Attack", WIN)
    assert await table.track("Troll", "Stamina") == 35
    await table.player.is_refused((board, "Odds"), "Only the GM")
    assert (await table.gm.presses(board, "Odds")).private
    told = f"{board.text} {result.text} {(await table.player.types('/log')).text}"
    await table.gm.presses(await table.gm.types("/character delete Troll"), "Delete Troll")
    told = f"{told.split('<t:')[0]} {board.text}"
    assert not any(number in told for number in ("13", "16", "35", "37", "Attacks")), told
    await table.player.presses(board, "End")
    assert table.board() is None


async def test_house_rules_for_doubles(table):
    await table.gm.types("/table gm")
    await table.gm.types("/table rules mighty blow ones")
    await table.gm.types("/table rules deadly blows on")
    board = await table.player.types(f"/fight skill 9 stamina 20 vs {ORC}")
    result = await table.player.types("/fight attack", [1, 1, 6, 6])
    assert board.headline == "Victory"
    assert "Mighty Blow by Player · Fumble by Orc" in result


async def test_odds(table):
    # One wound settles it, and a lead of 3 lands 986 for each 206 taken.
    card = await table.player.types("/odds skill 9 stamina 2 vs orc skill 6 stamina 2", [])
    assert card.headline == "82.7% to win"
    assert "0.3 Stamina on average" in card
    assert "simulated" not in card.footer


async def test_odds_advise_on_luck_at_the_moment_of_choice(table):
    async def advice_after_a_hit(words):
        board = await table.player.types(f"/fight {words}")
        await table.player.types("/fight attack", WIN)
        return await table.player.presses(board, "Odds", [])

    # At 1 Stamina any wound is death. Untested, the next clash decides; Lucky ends it now.
    # Unlucky leaves the orc 3: 35/36 + 1/36 × 1/2 × (33/36 + 3/36 × 1/2)
    duel = "skill 8 stamina 1 luck {} vs orc skill 8 stamina 4".format
    advice = await advice_after_a_hit(duel(11))
    assert (advice.private, advice.headline) == (True, "98.6% to win")
    assert all(text in advice for text in ("test Luck", "99%", "50%"))
    assert (await table.friend.types("/odds fight", [])).text == advice.text
    assert "keep your Luck" in await advice_after_a_hit(duel(3))
    rout = "skill 12 stamina 24 luck 3 vs rat skill 2 stamina 4"
    assert "hardly matters" in await advice_after_a_hit(rout)
    await table.gm.types("/table gm")
    await table.gm.types("/table rules luck advice off")
    plain = await advice_after_a_hit(duel(11))
    assert (plain.headline, "💡" in plain) == ("50.0% to win", False)


async def test_the_largest_fight_fits_and_stops_at_the_dice_limit(table):
    name = "W" * 60
    heroes, foes = (f"{name}{side} x12 skill 9 stamina 999 attacks 10" for side in "AB")
    board = await table.player.types(f"/fight {heroes} luck 12 vs {foes}")
    await table.player.types("/fight attack")
    assert "all the dice" in await table.player.types("/fight it out")
    assert table.board().title == board.title


async def test_any_presses_bring_a_fight_to_an_end(table):
    random = Random(1)
    await party(table)
    for _ in range(3):
        await table.gm.types("/stamina all =5")
        board = await table.gm.types("/fight party vs orc x3 skill 8 stamina 3")
        for _ in range(80):
            if not (rows := [row for row in board.rows if row.button]):
                break
            row, seat = random.choice(rows), random.choice([table.gm, table.player, table.friend])
            result = await seat.presses(board, row.button, beside=row.text.split()[0])
            if offers := [label for label in result.buttons if label.startswith("Test Luck:")]:
                await table.gm.presses(result, random.choice(offers))
        assert board.headline in ("Victory", "Defeat")


async def test_a_deleted_hero_holds_nobody_up(table):
    await party(table)
    board = await table.gm.types(f"/fight party vs {ORC}")
    await table.friend.presses(await table.friend.types("/character delete Mira"), "Delete Mira")
    await table.player.presses(board, "Attack", WIN)
    assert (board.headline, waiting(board)) == ("Round 2", ["Zagor"])


async def test_fighting_it_out_goes_on_beside_dice_rolled_at_home(table):
    await party(table)
    board = await table.gm.types("/fight party vs ogre skill 6 stamina 30")
    await table.player.types("/fight it out", WIN)
    await table.friend.types("/fight attack rolled 6 5 1 2", WIN)
    assert (board.headline, waiting(board), figures(board)["Ogre"]) == ("Round 2", ["Mira"], 24)


async def recap(table):
    told = (await table.player.types("/log recap full")).text
    return [line for line in told.splitlines() if line.startswith("•")]


async def test_an_attack_and_its_luck_are_told_once_and_apart_from_a_turn_fought_out(table):
    await party(table)
    board = await table.gm.types("/fight party vs ogre skill 8 stamina 10")
    await table.friend.presses(board, "Fight it out", WIN)
    before = await recap(table)
    result = await table.player.presses(board, "Attack", LOSE + WIN)
    hers = result.followups[0]
    assert ("Mira" in result, hers.headline, "Zagor" in hers) == (False, "Mira wounds Ogre", False)
    await table.player.presses(result, luck_on("Ogre hit Zagor"), LUCKY)
    (told,) = (await recap(table))[len(before) :]
    his, others = told.split("then Mira")
    assert all(fact in his for fact in ("Zagor is hit", "Lucky", "20 → 19", "10 → 9"))
    assert "Ogre Stamina 8 → 6" in others
    undone = await table.gm.types("/undo")
    assert undone.text.count("→") == 2
    assert "20 → 18" in (await recap(table))[-1]


async def test_a_secret_attack_keeps_the_turn_fought_out_after_it(table):
    await party(table)
    board = await table.gm.types("/fight party vs ogre skill 8 stamina 10")
    await table.friend.presses(board, "Fight it out", WIN)
    stub = await table.player.types("/fight attack secret", LOSE + WIN)
    assert "Mira" not in stub
    assert "Mira wounds Ogre" in await table.player.presses(stub, "Reveal")


async def test_a_victory_is_told_once(table):
    await party(table)
    board = await table.gm.types("/fight party vs rat skill 8 stamina 2")
    await table.player.presses(board, "Attack", LOSE)
    last = await table.friend.presses(board, "Attack", WIN)
    await table.player.presses(last, luck_on("Rat hit Zagor"), LUCKY)
    assert "".join(await recap(table)).count("Victory") == 1


async def test_the_gm_hides_a_new_foe_from_the_form(table):
    await party(table)
    await table.player.is_refused(f"/fight {ORC} numbers hidden", "Only the GM")
    form = await table.gm.presses(await gm_screen(table.gm, "Fighting Fantasy"), "Fight…")
    extras = ["2 of the new foe", "Hide the new foe's numbers"]
    board = await table.gm.submits(form, foe="Wraith", skill="13", stamina="4", extras=extras)
    assert ("13" in board, [*figures(board)]) == (False, ["Zagor", "Mira"])
    result = await table.player.presses(board, "Attack", WIN, beside="Zagor")
    assert result.text.splitlines()[1:] == [
        "vs Wraith 1: 6 5 20",
        "Wraith 1 loses Stamina",
    ]
    lucky = await table.player.presses(result, luck_on("Zagor hit Wraith 1"), LUCKY)
    assert "Wraith 1 is now Dead" in lucky
    assert await table.track("Wraith 2", "Stamina") == 4


async def test_a_heros_death_is_the_headline(table):
    await table.player.types("/character new Pip skill 7 stamina 2 luck 1")
    await table.friend.types(MIRA)
    await table.gm.types("/table gm")
    await table.gm.types(f"/fight party vs {ORC}")
    assert (await table.player.types("/fight attack", LOSE)).headline == "Pip falls"


async def test_a_clash_with_no_wound_says_who_won_it(table):
    await party(table)
    board = await table.gm.types(f"/fight party vs {ORC}, rat x2 skill 4 stamina 2")
    # Zagor has Skill 9: 12 all against the Orc, and 20 to 7 against the rat.
    result = await table.player.presses(board, "Attack", [1, 2, 2, 4, *WIN])
    assert "a tie" in result.row("vs Orc").text
    assert "Zagor wins" in result.row("vs Rat 2").text
    # Mira strikes at 9 with Weaponskill: 12 to 17 against the Orc, who is busy. The rat ties.
    result = await table.friend.types("/fight attack orc", [*LOSE, 1, 2, 3, 5])
    assert "Orc wins" in result.row("vs Orc").text
    assert figures(board) == {"Zagor": 20, "Mira": 18, "Orc": 5, "Rat 1": 2, "Rat 2": 2}


async def test_luck_pressed_too_late_is_headed_as_a_refusal(table):
    await party(table)
    board = await table.player.types("/fight rat skill 4 stamina 4")
    first = (await table.player.presses(board, "Attack", WIN)).snapshot()
    await table.player.presses(board, "Attack", WIN)
    assert (await table.player.is_refused((first, luck_on("Zagor hit Rat")), "Victory")).refused


async def test_the_gms_screen_names_the_fallen_npcs_but_not_foes_with_no_sheet(table):
    await party(table)
    await table.gm.types("/npc Troll skill 4 stamina 2 hidden")
    for foe in ("Troll", "orc skill 4 stamina 2"):
        await table.player.presses(await table.gm.types(f"/fight Zagor vs {foe}"), "Attack", WIN)
    screen = await gm_screen(table.gm, "Fighting Fantasy")
    assert "Troll" in screen.row("Dead").text
    assert "Orc" not in screen


async def test_a_counted_foe_may_have_a_set_of_scores_for_each(table):
    await table.player.types("/character new Brann skill 9 stamina 20 luck 9")
    scores = "skill 5 stamina 4 and skill 6 stamina 5"
    await table.player.is_refused(f"/fight three orcs {scores}", "Whose is skill 6 stamina 5")
    board = await table.player.types(f"/fight two goblins {scores}")
    foes = [row.text for row in board.rows if "Skill" in row.text]
    assert foes == ["Goblin 1 4/4 ▰▰▰▰ · Skill 5", "Goblin 2 5/5 ▰▰▰▰▰ · Skill 6"]


async def test_a_foe_flees_and_the_last_one_surrenders(table):
    await party(table)
    board = await table.gm.types(f"/fight party vs {ORC}, rat skill 4 stamina 2")
    await table.player.is_refused("/fight the rat flees", "Only the GM")
    board = await table.gm.types("/fight the rat flees")
    assert "Out of the fight: Rat" in board.text
    result = await table.friend.types("/fight attack", WIN)
    assert "Mira wounds Orc" in result.text
    more = await table.gm.presses(table.messages()[-1], "More…")
    await table.gm.presses(await table.gm.presses(more, "Dismiss a foe…"), "Orc")
    assert table.messages()[-1].headline == "Victory"


async def test_a_hero_may_enter_only_their_own_dice_against_one_foe(table):
    await party(table)
    await table.player.types(f"/fight {ORC}")
    await table.player.is_refused("/fight attack rolled 4 6 1", "Zagor then Orc")
    result = await table.player.types("/fight attack rolled 4 6", [1, 2])
    assert "vs Orc: 4 6 19 to 1 2 9" in result.text
    await table.player.types("/fight add rat skill 4 stamina 2")
    await table.player.is_refused("/fight attack rolled 4 6", "Zagor, Orc, Zagor then Rat")


async def test_real_dice_are_kept_through_a_form_and_through_a_question(table):
    await party(table)
    board = await table.player.types(f"/fight {ORC}")
    more = await table.player.presses(board, "More…")
    form = await table.player.presses(more, "Enter my own dice…")
    await table.player.submits(form, [1, 2], faces="6 5")
    asked = await table.player.is_refused("/test luck rolled 3 4")
    await table.player.presses(asked, "Yes, on the wound", [])
    assert figures(table.messages()[-1])["Orc"] == 1


async def test_a_number_before_the_forms_foe_says_how_many(table):
    await party(table)
    form = await table.gm.presses(await gm_screen(table.gm, "Fighting Fantasy"), "Fight…")
    board = await table.gm.submits(form, foe="2 Goblins", skill="6", stamina="5")
    assert figures(board) == {"Zagor": 20, "Mira": 18, "Goblin 1": 5, "Goblin 2": 5}
