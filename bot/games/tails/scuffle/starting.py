"""`/scuffle … vs …`: starting a scuffle, or carrying on the one that the foe is in."""

from dataclasses import dataclass

from bot.games.tails.scuffle.enlisting import BODY, SIDE_TERMS, break_off, enlist
from bot.games.tails.scuffle.odds import forecast
from bot.games.tails.scuffle.pairing import turn_on
from bot.games.tails.scuffle.parts import Team, other
from bot.games.tails.scuffle.rolling import fight
from bot.games.tails.scuffle.state import Scuffle
from bot.games.tails.scuffle.turn import Turn
from bot.games.tails.sides import Side, read_sides
from bot.model.card import Later
from bot.model.text import dotted
from bot.play.game import Reply
from bot.play.odds import Measurable
from bot.play.play import Play


@dataclass(frozen=True)
class Opening(Measurable):
    ours: Side
    theirs: Side

    def measure(self, play: Play) -> Later:
        scuffle = Scuffle()
        enlist(scuffle, self.ours, 0)
        enlist(scuffle, self.theirs, 1)
        return forecast(play, scuffle, 0)

    def settle(self, play: Play) -> Reply:
        everyone = [*self.ours.ponies, *self.theirs.ponies]
        if not any(map(play.controls, everyone)):
            play.require_control(everyone[0])
        self.ours.require_say(play)
        self.theirs.require_say(play)
        scuffle, side = self._scuffle(play)
        break_off(play, everyone, scuffle)
        paid = self.ours.pay_mana() + self.theirs.pay_mana()
        new = not scuffle.scufflers
        ours = enlist(scuffle, self.ours, side)
        theirs = enlist(scuffle, self.theirs, other(side), keep_dice=not self.theirs.gives_dice)
        scuffle.note = dotted(self.ours.note, self.theirs.note) or scuffle.note
        turn = Turn(play, scuffle, play.words[:0])
        for at in turn.own:
            scuffle.scufflers[at].willing = True
        if new:
            play.open(scuffle).kept = scuffle.bouts(play.table)
        elif len(theirs) == 1:
            turn_on(turn, side, ours, theirs[0])
        bouts = [each for each in scuffle.bouts(play.table) if set(ours) & set(each[side])]
        scuffle.move(ours, dotted(*paid))
        if len(bouts) == 1:
            return fight(turn, bouts[0], side, paid)
        return turn.show(f"{scuffle.title} begins", pings=scuffle.awaited(play.table))

    def _scuffle(self, play: Play) -> tuple[Scuffle, Team]:
        """The scuffle that a foe is in, and our side of it; or else a new one."""
        for scuffle in play.table.all(Scuffle):
            if scuffle.finished or scuffle.decided(play.table):
                continue
            for foe in filter(scuffle.has, self.theirs.ponies):
                return scuffle, other(scuffle.scufflers[scuffle.place_of(foe.id) or 0].side)
        return Scuffle(), 0


def read_opening(play: Play) -> Opening:
    return Opening(*read_sides(play, *SIDE_TERMS, usual=BODY))
