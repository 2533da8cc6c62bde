"""The odds of a fight, and whether to test Luck."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

from bot.games.fighting_fantasy.battle_card import wound_name
from bot.games.fighting_fantasy.house_rules import LUCK_ADVICE
from bot.games.fighting_fantasy.ranks import Ranks
from bot.model.card import Later, Tone
from bot.model.refusal import Refusal
from bot.model.text import bold, listing
from bot.play.odds import Bar, Odds, advise, ask, decimal, percent
from bot.play.play import Play
from rules import fighting_fantasy as ff
from rules.odds import Budget, Distribution, OverBudget

_NEGLIGIBLE = Fraction(1, 1000)


def weigh(play: Play, ranks: Ranks) -> Later:
    fight = ranks.fight
    if not fight.foes or not (fight.heroes or fight.dying):
        raise Refusal("This fight has no odds, as one side is empty.")
    sides = ((*fight.heroes, *fight.dying), fight.foes)
    if any(ranks.hidden(at) and not ranks.sheets[at] for side in sides for at in side):
        play.require_gm("see the odds against hidden numbers")
    versus = " against ".join(listing(bold(ranks.name(at)) for at in side) for side in sides)
    wounds = _wound_names(ranks)
    lucky = any(fight.fighters[at].luck > 1 for at in sides[0])
    alone = ff.lone_hero(fight) is not None

    def work(budget: Budget) -> Odds:
        advice = None
        if lucky and alone:
            with suppress(OverBudget):
                advice = ff.advise(fight, budget.part(2 / 3))
        finishes = ff.forecast(fight, budget)
        winning = finishes.chance(lambda finish: finish.won)
        plain, cost = percent(winning, finishes.runs), _cost(finishes, winning)
        if advice:
            title = f"{percent(advice.best)} to win"
            lines = [
                "That is with the best use of Luck.",
                *_advice(fight, advice, wounds),
                f"Without Luck: {bold(plain)} to win. {cost}",
            ]
        else:
            title, lines = f"{plain} to win", [cost]
            if lucky:
                why = "this fight is too big" if alone else "that is found only for a lone hero"
                lines.append(f"This leaves out the best use of Luck: {why}.")
        defeats = 1 - (advice.best if advice else winning)
        if 0 < defeats < _NEGLIGIBLE and not finishes.runs:
            lines.insert(0, f"The chance of defeat is {bold(percent(defeats))}.")
        costs = finishes.map(lambda finish: finish.cost)
        defeat = next((finish.cost for finish in finishes if not finish.won), None)
        return Odds(
            title,
            [versus, *lines],
            spread=[
                Bar(str(lost), costs[lost], Tone.BAD if lost == defeat else Tone.PLAIN)
                for lost in sorted(costs)
            ],
            spread_of=f"Stamina lost without Luck{f' ({defeat} is defeat)' if defeat else ''}",
            runs=finishes.runs,
        )

    about = [ranks.sheets[at] for side in sides for at in side]
    return ask(play, work, about=about, footer=play.understood("fought to the end"))


def luck_advice(play: Play, ranks: Ranks) -> Later | None:
    """For the fight's own card, while a lone hero has a wound to test Luck on."""
    fight, hero = ranks.fight, ff.lone_hero(ranks.fight)
    if hero is None or not (fight.foes and LUCK_ADVICE.at(play.table)):
        return None
    wounds = _wound_names(ranks)
    if not wounds or any(map(ranks.hidden, (hero, *fight.foes))):
        return None

    def work(budget: Budget) -> Iterator[str]:
        return (f"💡 {line}" for line in _advice(fight, ff.advise(fight, budget), wounds))

    return advise(work)


def _wound_names(ranks: Ranks) -> dict[ff.Wound, str]:
    return {wound: wound_name(wound, ranks) for wound in ranks.fight.gambles}


def _advice(fight: ff.Fight, advice: ff.Advice, names: dict[ff.Wound, str]) -> Iterator[str]:
    gains = [abs(chance - advice.keeping) for chance in advice.testing.values()]
    if gains and max(gains) < _NEGLIGIBLE and not fight.dying:
        yield "Testing Luck would hardly change your chance to win."
        return
    for wound, chance in advice.testing.items():
        verdict = "Test Luck" if chance > advice.keeping else "Keep your Luck"
        if chance == advice.keeping:
            verdict = "It makes no difference"
        which = f" ({names[wound]})" if len(names) > 1 else ""
        yield (
            f"{bold(verdict)}{which}: {percent(chance)} to win if you test it, "
            f"{percent(advice.keeping)} if not."
        )


def _cost(finishes: Distribution[ff.Finish], winning: Fraction) -> str:
    usual = decimal(finishes.mean(lambda finish: finish.cost))
    line = f"It costs {bold(usual)} Stamina on average"
    if_won = winning and decimal(finishes.mean(lambda each: each.cost * each.won) / winning)
    return f"{line}, and {if_won} if won." if if_won and if_won != usual else f"{line}."
