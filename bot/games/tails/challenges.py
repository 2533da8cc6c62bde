"""`/challenge` in Tails: one against one, and the higher roll wins."""

from dataclasses import dataclass

from bot.games.tails.approach import DICE_TERMS, pay_mana
from bot.games.tails.contests import Dare, Entrant, begin
from bot.games.tails.forecasts import contest_odds
from bot.games.tails.hands import Hand
from bot.games.tails.house_rules import STUNTS_EVERYWHERE
from bot.games.tails.pony import Pony
from bot.games.tails.sides import VS, Side, read_sides
from bot.games.tails.words import MANA
from bot.model.card import Later
from bot.model.refusal import Refusal
from bot.model.text import dotted
from bot.play.game import Reply, Verb
from bot.play.odds import Measurable, ask
from bot.play.penalties import ON_FAILURE, Penalty
from bot.play.play import Play


@dataclass(frozen=True)
class Opposed(Measurable):
    sides: tuple[Side, Side]

    @property
    def ponies(self) -> list[Pony]:
        return [side.ponies[0] for side in self.sides]

    def _entrants(self, play: Play) -> list[Entrant]:
        return [
            Entrant(hand=Hand.of(pony), dice=side.approach.pool(pony, play.table))
            for side, pony in zip(self.sides, self.ponies, strict=True)
        ]

    def settle(self, play: Play) -> Reply:
        ponies, entrants = self.ponies, self._entrants(play)
        if not play.controls(ponies[1]):
            play.require_control(ponies[0])
        paid = []
        for side, pony, entrant in zip(self.sides, ponies, entrants, strict=True):
            pony.require_awake()
            side.require_say(play)
            if MANA in side.reading:
                paid.append(pay_mana(pony, side.reading.get(MANA)))
            entered = play.is_gm and play.dice.by_hand
            entrant.awaited = pony.owner not in (None, play.member.id) and not entered
        loss = self.sides[0].reading.get(ON_FAILURE) or self.sides[1].reading.get(ON_FAILURE)
        if loss:
            play.require_control(ponies[0])
        penalty = Penalty(amount=loss) if loss else None
        dare = Dare(
            entrants=entrants,
            note=dotted(*(side.note for side in self.sides)),
            understood=play.understood(_versus(entrants), str(penalty) if penalty else None),
            paid=paid,
            penalty=penalty,
            allows_stunts=bool(paid) or STUNTS_EVERYWHERE.at(play.table),
        )
        return begin(play, dare)

    def measure(self, play: Play) -> Later:
        first, second = entrants = self._entrants(play)
        return ask(
            play,
            lambda budget: contest_odds(
                (first.hand.name, second.hand.name), [first.dice], [second.dice], budget
            ),
            about=self.ponies,
            footer=_versus(entrants),
        )


def _versus(entrants: list[Entrant]) -> str:
    return " vs ".join(each.hand.pool(each.dice) for each in entrants)


def read_challenge(play: Play) -> Opposed:
    sides = read_sides(play, ON_FAILURE)
    if any(len(side.ponies) > 1 for side in sides):
        raise Refusal("A challenge is between two characters. Name one on each side.")
    return Opposed(sides)


VERB = Verb(
    "challenge",
    read_challenge,
    about="Roll against somebody, with the same trait or talent. The higher roll wins.",
    examples=["/challenge mind d8 vs d6", "/challenge body bucking vs Rival d8 # a race"],
    terms=(*DICE_TERMS, VS, ON_FAILURE),
)
