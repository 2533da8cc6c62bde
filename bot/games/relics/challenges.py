"""`/challenge` in Relics: the GM opens a pool."""

from dataclasses import dataclass

from bot.games.relics.event import Event, title_of
from bot.games.relics.words import EXPERTISE, RATING, THREAT, TIMER
from bot.model import limits
from bot.model.activity import Show
from bot.model.refusal import Refusal
from bot.play.game import Check, Verb
from bot.play.play import Play
from rules import relics

TERMS = (EXPERTISE, THREAT, TIMER, RATING)


@dataclass(frozen=True)
class Opening(Check):
    challenge: relics.Challenge

    def settle(self, play: Play) -> Show:
        play.require_gm("open a Challenge", takes_seat=True)
        event = play.table.first(Event)
        if event is None:
            event = play.open(Event(state=relics.Event((self.challenge,))))
        elif sum(each.open for each in event.state.challenges) >= limits.OPEN_ACTIVITIES:
            raise Refusal(f"An Event holds at most {limits.OPEN_ACTIVITIES} open Challenges.")
        else:
            event.state = event.state.adding(self.challenge)
        return Show(event, f"{title_of(self.challenge)} begins", anew=True)


def read_challenge(play: Play) -> Opening:
    reading = play.read(*TERMS)
    if len(reading.note) > limits.NAME_LENGTH:
        raise Refusal(f"A Challenge's name can be at most {limits.NAME_LENGTH} characters long.")
    return Opening(
        relics.Challenge(
            type=reading.need(EXPERTISE),
            threat=reading.need(THREAT),
            rating=reading.need(RATING),
            name=reading.note,
            timer=reading.get(TIMER),
        )
    )


VERB = Verb(
    "challenge",
    read_challenge,
    about="Open a Challenge: its type, rating and Threat, and a timer or a name if you like.",
    examples=["/challenge scav 5 major", "/challenge Major Venger 5 Angry Tradeguards 3 rounds"],
    terms=TERMS,
)
