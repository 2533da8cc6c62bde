"""`/scuffle`: two sides with `vs` between them, or a move by its name."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.games.tails import mounts
from bot.games.tails.approach import DICE_TERMS
from bot.games.tails.scuffle import exchanges, pairing, starting, stunts
from bot.games.tails.scuffle.card import PRESS
from bot.games.tails.scuffle.odds import forecast
from bot.games.tails.scuffle.state import Scuffle
from bot.games.tails.scuffle.turn import MovedOn, Turn, find_scuffle
from bot.games.tails.sides import VS
from bot.games.tails.stunts import STUNT
from bot.model.card import Later
from bot.model.refusal import Refusal
from bot.model.text import italic
from bot.play.game import Check, Reply, Verb
from bot.play.odds import Measurable
from bot.play.play import Play
from bot.words import Flag, Words
from bot.words.doubts import refuse_typo

_MOVES: dict[str, Callable[[Turn], Reply]] = {
    "again": exchanges.again,
    "token": exchanges.token,
    "share": exchanges.share,
    "both": exchanges.both,
    "both hit": exchanges.both,
    "stop": exchanges.stop,
    "join": starting.join,
    "pair": pairing.pair,
    "rescue": pairing.rescue,
    "surrender": pairing.surrender,
    "end": pairing.end,
    "stunt": stunts.stunt,
    "stay": stunts.stay,
    "stay mounted": stunts.stay,
}
_ANY_TIME: dict[str, Callable[[Play, Words], Reply]] = {
    "mount": mounts.mount,
    "dismount": mounts.dismount,
    "range": mounts.on_the_map,
    "speed": mounts.on_the_map,
}
_MOVE = Flag(*_MOVES, *_ANY_TIME)
_TAKE_SIDES = ("join", "pair")


@dataclass(frozen=True)
class Move(Measurable):
    name: str
    words: Words

    def settle(self, play: Play) -> Reply:
        if self.name in _ANY_TIME:
            return _ANY_TIME[self.name](play, self.words)
        return _MOVES[self.name](Turn(play, find_scuffle(play, self.words), self.words))

    def measure(self, play: Play) -> Later:
        if self.name != "again":
            raise Refusal("Name both sides, or say again for the scuffle that is under way.")
        return forecast(play, find_scuffle(play, self.words))


def _move(words: Words) -> Move | None:
    length = _MOVE.span(words, 0) if words else 0
    return Move(words[:length].key, words[length:]) if length else None


def read_scuffle(play: Play) -> Check:
    words = play.words
    if play.game and words and play.game.word.span(words, 0):
        words = words[1:]
    has_sides, move = len(words.split(*VS.spellings)) > 1, _move(words)
    if move and (move.name in _TAKE_SIDES or not has_sides):
        return move
    if not words:
        return Move("again", words)
    if not has_sides:
        refuse_typo(words[:1], [_MOVE], or_note=False)
    return starting.read_opening(play)


def press(play: Play) -> Reply:
    """A button's words are the scuffle's count of moves, and then a move."""
    scuffle = play.pressed(Scuffle)
    if scuffle is None:
        # The answer to a question about a press, such as for whom, comes without the scuffle.
        return read_scuffle(play).settle(play)
    move = _move(play.words[1:])
    assert move
    try:
        return _MOVES[move.name](Turn(play, scuffle, move.words, seen=int(play.words.keys[0])))
    except MovedOn:
        card = scuffle.card(play.table)
        why = italic("Play has moved on since that button. Nothing was changed.")
        return replace(card, lines=[why, *card.lines], private=True)


def odds(play: Play) -> Later:
    scuffle = play.pressed(Scuffle)
    assert scuffle
    return forecast(play, scuffle)


VERBS = (
    Verb(
        "scuffle",
        read_scuffle,
        about="Fight an exchange: Body and a talent each, and the loser loses the winner's score.",
        examples=[
            "/scuffle d8 d6 vs d6 armour 1 stamina 10",
            "/scuffle surrender",
            "/scuffle bucking vs Wolf d6 x2 stamina 8 rolled 4 4 1 3",
            "/scuffle share evenly",
            "/scuffle stunt knock prone on Wolf 1",
            "/scuffle again",
            "/scuffle end",
            "/scuffle range 32",
        ],
        terms=(*DICE_TERMS, VS, *starting.SIDE_TERMS, _MOVE, STUNT),
    ),
    Verb(PRESS, press),
    Verb("scuffle odds", odds),
)
