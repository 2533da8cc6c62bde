"""Stunt points: showing them, and spending them by name."""

from abc import abstractmethod
from collections.abc import Sequence

from pydantic import Field as Default

from bot.games.tails.hands import Hand
from bot.games.tails.pony import Pony
from bot.games.tails.sheet_words import tidy_name
from bot.model.activity import Activity, Show
from bot.model.card import Button, Field, Form
from bot.model.refusal import Refusal
from bot.model.request import On
from bot.model.text import bold, count
from bot.play.game import Verb
from bot.play.play import Play
from bot.words import Choice, fold, key_of, within
from rules.tails.stunts import PIERCE_ARMOUR, SKIRMISH, STUNTS, Stunt, check_stunt, points_left

COSTS = range(1, 21)
_BY_KEY = {key_of(each.name): each for each in STUNTS} | {"pierce armor": PIERCE_ARMOUR}
STUNT = Choice("stunt", _BY_KEY)


def stunt_called(name: str, cost: int | None) -> Stunt:
    """A listed stunt at its own price, or any other at the price given."""
    listed = _BY_KEY.get(key_of(name))
    if listed is None:
        if cost is None:
            raise Refusal(f"I don't know what {bold(name)} costs. Give its stunt points after it.")
        return Stunt(tidy_name(name), cost)
    if listed is SKIRMISH:
        return Stunt(listed.name, cost or listed.cost)
    if cost not in (None, listed.cost):
        raise Refusal(f"{listed.name} costs {count(listed.cost, 'stunt point')}.")
    return listed


def stunt_form(verb: str, words: str, on: On) -> Form:
    fields = [Field("name", "Stunt"), Field("cost", "Stunt points", hint="2", required=False)]
    return Form("Spend stunt points", verb, words, on=on, fields=fields)


def stunt_from_form(play: Play) -> Stunt:
    cost = fold(play.request.fields.get("cost", ""))
    if cost and not cost.isdecimal():
        raise Refusal("Give the stunt points as a number, such as 2.")
    points = within("a stunt's cost", COSTS, int(cost)) if cost else None
    return stunt_called(play.request.fields["name"], points)


def points_line(name: str, points: int, spent: Sequence[Stunt]) -> str:
    if not points:
        return ""
    left = f", {points_left(points, spent)} left" if spent else ""
    return f"✨ Doubles: {bold(count(points, 'stunt point'))} for {name}{left}"


class Stunting(Activity):
    """A test's or a challenge's result, on which stunts are only noted."""

    game = Pony.game
    live = False

    allows_stunts: bool = False
    stunts: list[Stunt] = Default(default_factory=list)

    @abstractmethod
    def doubles(self) -> tuple[Hand, int]:
        """Who might have stunt points, and how many."""

    def stunt_lines(self) -> list[str]:
        hand, points = self.doubles()
        spent = (f"{bold(each.name)} ({each.cost})" for each in self.stunts)
        return [points_line(hand.name, points, self.stunts), *spent] if self.allows_stunts else []

    def stunt_buttons(self) -> list[Button]:
        left = self.allows_stunts and points_left(self.doubles()[1], self.stunts)
        return [Button("Stunt…", "tails stunt", on=self.now, primary=True)] if left else []


def spend(play: Play) -> Form | Show:
    result = play.pressed(Stunting)
    assert result
    hand, points = result.doubles()
    hand.require_holder(play, "spend stunt points")
    if not play.request.fields:
        return stunt_form("tails stunt", "", result.now)
    stunt = check_stunt(stunt_from_form(play), points, result.stunts)
    result.stunts.append(stunt)
    result.next_step()
    return Show(result, f"{hand.name} pulls off {stunt.name}")


VERB = Verb("tails stunt", spend)
