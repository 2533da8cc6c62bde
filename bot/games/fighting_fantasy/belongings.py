"""Gold, Provisions and the three potions."""

from bot.games.fighting_fantasy.adventurer import PROVISIONS, Adventurer
from bot.games.fighting_fantasy.fight.scene import Fight
from bot.games.fighting_fantasy.gear import effect_of
from bot.games.fighting_fantasy.words import check_score
from bot.model.bag import Belongings, Item
from bot.model.refusal import Refusal
from bot.model.text import bold
from bot.play.play import Play
from rules import fighting_fantasy as ff
from rules.fighting_fantasy import Score


def _potion(name: str, score: Score, about: str) -> Item:
    aliases = [f"{name} potion", f"potion {name}", f"{score} potion", f"potion of {score}"]
    return Item(f"Potion of {name}", aliases=aliases, about=about, uses=1)


POTIONS = {
    Score.SKILL: _potion("Skill", Score.SKILL, "refills Skill"),
    Score.STAMINA: _potion("Strength", Score.STAMINA, "refills Stamina"),
    Score.LUCK: _potion("Fortune", Score.LUCK, "refills Luck, and +1 Initial"),
}
_MEAL = Item(
    PROVISIONS,
    aliases=["meal", "ration", "food"],
    about=f"+{ff.MEAL} Stamina",
    uses=1,
    on_sheet=True,
)
_CHOICE = Item(
    "potion of your choice",
    one_of=[potion.name for potion in POTIONS.values()],
)
BELONGINGS = Belongings(
    money=Item("gold", plural="gold", aliases=["gold piece", "gold coin", "piece of gold", "gp"]),
    items=[_MEAL, *POTIONS.values(), _CHOICE],
    kit={"sword": 1, "leather armour": 1, "lantern": 1, _CHOICE.name: 1},
    effect_of=effect_of,
)


def require_peace(play: Play, hero: Adventurer) -> None:
    if Fight.engaging(play.table, hero):
        cause = f"{bold(hero.name)} cannot eat or sleep in the middle of a fight."
        raise Refusal(cause, examples=["/fight escape", "/fight end"])


def drink(hero: Adventurer, score: Score) -> bool:
    """Whether the potion restored anything."""
    track = hero.require(score)
    track.maximum = check_score(score, (track.maximum or 0) + (score is Score.LUCK))
    return bool(track.set(track.maximum).amount)


def use_item(play: Play, hero: Adventurer, item: Item) -> list[str]:
    hero.require_alive()
    if item is _MEAL:
        require_peace(play, hero)
        hero.track(Score.STAMINA).add(ff.MEAL)
    else:
        score = next(score for score, potion in POTIONS.items() if potion is item)
        drink(hero, score)
        if score is Score.LUCK:
            return ["Initial Luck rises by 1."]
    return []
