"""The odds of a fight, and whether to test Luck."""

from collections.abc import Iterator
from contextlib import suppress

from bot.games.fighting_fantasy.battle_card import wound_name
from bot.games.fighting_fantasy.ranks import Ranks
from bot.model.card import Later
from bot.model.refusal import Refusal
from bot.model.text import bold, listing
from bot.play.odds import Bar, Odds, ask, decimal, percent
from bot.play.play import Play
from rules import fighting_fantasy as ff
from rules.odds import Budget, Distribution, OverBudget


def weigh(play: Play, ranks: Ranks) -> Later:
    fight = ranks.fight
    if not fight.foes or not (fight.heroes or fight.dying):
        raise Refusal("This fight has no odds, as one side is empty.")
    sides = ((*fight.heroes, *fight.dying), fight.foes)
    if any(ranks.hidden(at) and not ranks.sheets[at] for side in sides for at in side):
        play.require_gm("see the odds against hidden numbers")
    versus = " against ".join(listing(bold(ranks.name(at)) for at in side) for side in sides)
    wounds = {wound: wound_name(wound, ranks) for wound in fight.gambles}
    lucky = any(fight.fighters[at].luck > 1 for at in sides[0])

    def work(budget: Budget) -> Odds:
        advice = None
        if lucky and ff.lone_hero(fight) is not None:
            with suppress(OverBudget):
                advice = ff.advise(fight, budget.part(1 / 2))
        finishes = ff.forecast(fight, budget)
        plain = percent(finishes.chance(lambda finish: finish.won), finishes.runs)
        title, lines = f"{plain} to win", ["If nobody tests Luck." if lucky else ""]
        if advice:
            title = f"{percent(advice.best)} to win"
            lines = [
                *_advice(advice, wounds),
                f"That is with the best use of Luck. With none, {bold(plain)}.",
            ]
        costs = finishes.map(lambda finish: finish.cost)
        return Odds(
            title,
            [versus, *lines, _cost(finishes, "With no Luck, it" if lucky else "It")],
            spread=[Bar(str(cost), costs[cost]) for cost in sorted(costs)],
            spread_of="Stamina lost",
            runs=finishes.runs,
        )

    about = [ranks.sheets[at] for side in sides for at in side]
    return ask(play, work, about=about, footer=play.understood("fought to the end"))


def _advice(advice: ff.Advice, names: dict[ff.Wound, str]) -> Iterator[str]:
    for wound, chance in advice.testing.items():
        verdict = "Test Luck" if chance > advice.keeping else "Keep your Luck"
        if chance == advice.keeping:
            verdict = "It makes no difference"
        yield (
            f"{bold(verdict)} ({names[wound]}): {percent(chance)} to win if you test it now, "
            f"{percent(advice.keeping)} if you do not."
        )


def _cost(finishes: Distribution[ff.Finish], subject: str) -> str:
    winning = finishes.chance(lambda finish: finish.won)
    usual = decimal(finishes.mean(lambda finish: finish.cost))
    line = f"{subject} costs {bold(usual)} Stamina on average"
    if not 0 < winning < 1:
        return f"{line}."
    if_won = finishes.mean(lambda finish: finish.cost * finish.won) / winning
    return f"{line}, and {decimal(if_won)} if won."
