"""`/roll`: dice notation, for any game."""

from dataclasses import dataclass

from bot.actions.roll.drawing import roll_card
from bot.actions.roll.measuring import roll_odds
from bot.actions.roll.reading import EDGES, read_notation
from bot.model import limits
from bot.model.card import Button, Card, Later
from bot.model.character import Character
from bot.play.drawing import who
from bot.play.game import Verb
from bot.play.odds import Measurable, ask, odds_button
from bot.play.play import Play
from rules.notation import Roll, evaluate


@dataclass(frozen=True)
class NotationCheck(Measurable):
    roll: Roll
    name: str
    note: str

    def settle(self, play: Play) -> Card:
        results = evaluate(self.roll, play.dice)
        buttons = [] if play.dice.by_hand else [Button("Roll again", "roll", play.words.line)]
        buttons.append(odds_button("roll", str(self.roll)))
        return roll_card(
            self.roll,
            results,
            who(self.name, self.note),
            controls=[each for each in buttons if len(each.words) <= limits.REQUEST_LENGTH],
            footer=play.understood(str(self.roll)),
        )

    def measure(self, play: Play) -> Later:
        roll = self.roll
        return ask(play, lambda budget: roll_odds(roll, budget), about=(), footer=str(roll))


def read_roll(play: Play) -> NotationCheck:
    roll, note = read_notation(play)
    character = play.actor(Character)
    return NotationCheck(roll, character.name if character else play.member.name, note)


VERBS = [
    Verb(
        "roll",
        read_roll,
        about="Roll any dice. Keep, drop, explode, re-roll, count successes or repeat.",
        examples=[
            "/roll 2d6+3 perception",
            "/roll d20+5 adv vs 15",
            "/roll 6x 4d6k3",
            "/roll 3d6!",
            "/roll 2d6ro1",
            "/roll 6d10>=7f1",
            "/roll 4dF",
        ],
        terms=EDGES,
    )
]
