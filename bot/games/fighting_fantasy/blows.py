"""The moves of a fight that cost blood: attacking, fighting it out, Luck and escape."""

from collections import defaultdict
from collections.abc import Sequence

from bot.games.fighting_fantasy.battle import Battle
from bot.games.fighting_fantasy.ranks import Gamble, News, Tally
from bot.model import limits
from bot.model.refusal import Refusal
from bot.play.play import Play
from rules import fighting_fantasy as ff
from rules.fighting_fantasy import Blow, Score


def attack(play: Play, battle: Battle, hero: int) -> None:
    _require_fair_dice(play, battle)
    fight, clashes = ff.attack(battle.ranks(play.table).fight, hero, play.dice)
    earlier = [each for each in battle.news.clashes if each.round == clashes[0].round]
    battle.news = News(clashes=[*earlier, *clashes])
    battle.record(play.table, fight)


def fight_on(play: Play, battle: Battle) -> None:
    """Take the turns of those who are fighting it out, until somebody has a choice to make."""
    _require_fair_dice(play, battle)
    fight, clashes = battle.ranks(play.table).fight, list[ff.Clash]()
    # What this same request has rolled is still news, though it belongs to the round before.
    follows_on = bool(play.dice.rolls)
    just_tested = battle.news.gambles[-1:] if follows_on else []
    while not fight.dying:
        hero = next((at for at in fight.waiting if battle.combatants[at].fights_on), None)
        if hero is None:
            break
        if len(play.dice.rolls) + 4 * len(fight.pairings(hero)) > limits.DICE:
            play.notices.append(
                "That is all the dice that one request may roll. Fight it out again."
            )
            break
        fight, turn = ff.attack(fight, hero, play.dice)
        clashes += turn
    if not clashes:
        return
    # Saved by Luck, they may well prefer to run.
    for hero in fight.dying:
        battle.combatants[hero].fights_on = False
    if all(battle.combatants[at].fights_on for at in fight.heroes):
        battle.news = _account(clashes, fight).model_copy(update={"gambles": just_tested})
    else:
        since = clashes[-1].round - follows_on
        recent = (each for each in battle.news.clashes if each.round >= since)
        battle.news = News(clashes=[*recent, *clashes], gambles=just_tested)
    battle.record(play.table, fight)


def _require_fair_dice(play: Play, battle: Battle) -> None:
    ranks = battle.ranks(play.table)
    play.require_fair_dice(hidden=any(map(ranks.hidden, ranks.fight.foes)))


def _account(clashes: Sequence[ff.Clash], fight: ff.Fight) -> News:
    hurt: dict[int, list[int]] = defaultdict(list)
    for each in clashes:
        if each.blow in (Blow.WOUNDS, Blow.KILLS):
            hurt[each.foe].append(each.round)
        elif each.blow in (Blow.WOUNDED, Blow.KILLED):
            hurt[each.hero].append(each.round)
    tallies = [
        Tally(
            fighter=at,
            wounds=len(rounds),
            fell_in=rounds[-1] if fight.fighters[at].stamina <= 0 else None,
        )
        for at, rounds in sorted(hurt.items())
    ]
    return News(rounds=(clashes[0].round, clashes[-1].round), tallies=tallies)


def gamble(play: Play, battle: Battle, wound: ff.Wound) -> None:
    ranks = battle.ranks(play.table)
    # Paid before the dice are rolled, so that a secret roll costs it at once.
    if sheet := ranks.sheets[wound.hero]:
        sheet.track(Score.LUCK).add(-1)
    fight, outcome = ff.try_luck(ranks.fight, wound, play.dice)
    luck = ranks.fight.fighters[wound.hero].luck
    battle.news.gambles.append(Gamble(wound=wound, luck=luck, outcome=outcome))
    battle.record(play.table, fight)


def escape(play: Play, battle: Battle, hero: int) -> None:
    if not battle.can_escape:
        raise Refusal("There is no escape from this fight.")
    fight = ff.escape(battle.ranks(play.table).fight, hero)
    battle.combatants[hero].fights_on = False
    battle.news = News(escapes=[hero])
    battle.record(play.table, fight)
