"""`/odds`: the chances of any request, rolling nothing."""

from bot.model.card import Later
from bot.model.refusal import Refusal
from bot.play.dispatch import choose
from bot.play.game import Verb
from bot.play.odds import Measurable
from bot.play.play import Play

ASKABLE = ("test", "challenge", "scuffle", "fight", "roll")


def odds(play: Play) -> Later:
    name = "test"
    if play.words and play.words.keys[0] in ASKABLE:
        name, play.words = play.words.keys[0], play.words[1:]
    check = choose(play, name).act(play)
    if not isinstance(check, Measurable):
        raise Refusal("That rolls nothing, so it has no odds.")
    return check.measure(play)


VERBS = [Verb("odds", odds, about="See the chances of any roll.", examples=["/odds body d8 dc4"])]
