"""How a change to a track is typed: `-3`, `+1d6`, `=10`, `full`."""

from dataclasses import dataclass

from bot.model import limits
from bot.model.refusal import Refusal
from bot.model.track import Change, Track
from bot.words import Pattern, within
from rules import Dice


@dataclass(frozen=True)
class Amount:
    sign: str
    """`+`, `-` or `=`; empty for a number whose meaning has to be asked."""
    number: int = 0
    dice: tuple[int, ...] = ()
    full: bool = False

    def roll(self, dice: Dice) -> int:
        return self.number + sum(dice.roll(sides) for sides in self.dice)

    def apply(self, track: Track, size: int) -> Change:
        if self.full:
            if track.maximum is None:
                raise Refusal(f"{track.name} has no maximum to fill.")
            return track.set(track.maximum)
        if self.sign != "=":
            return track.add(size if self.sign == "+" else -size)
        if track.maximum is not None and size > track.maximum:
            raise Refusal(f"{track.name} cannot go above its maximum.")
        return track.set(size)


def _amount(sign: str, many: str, sides: str, number: str) -> Amount:
    if number:
        return Amount(sign, within("an amount", range(limits.TRACK_VALUE + 1), int(number)))
    if not sides:
        return Amount("=", full=True)
    die = within("a die", range(2, 101), int(sides))
    return Amount(sign, dice=(die,) * within("the number of dice", range(1, 101), int(many or 1)))


AMOUNT = Pattern("amount", r"([-+=]?) ?(?:(\d*)d(\d+)|(\d+))|full", _amount, ["full"])
