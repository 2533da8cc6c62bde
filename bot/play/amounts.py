"""How a change to a track is typed: `-3`, `+1d6+1`, `lose 3`, `=10`, `full`."""

from dataclasses import dataclass

from bot.model import limits
from bot.model.refusal import Refusal
from bot.model.track import Change, Track
from bot.words import Pattern, within
from rules import Dice

_SIGNS = {"lose": "-", "loses": "-", "spend": "-", "set to": "=", "set": "="} | dict.fromkeys(
    ("gain", "gains", "regain", "add"), "+"
)
_SIZE = r"(?:(\d*)d(\d+)([-+]\d+)?|(\d+))"


@dataclass(frozen=True)
class Amount:
    sign: str
    """`+`, `-` or `=`; empty for a number whose meaning has to be asked."""
    number: int = 0
    dice: tuple[int, ...] = ()
    full: bool = False

    def roll(self, dice: Dice) -> int:
        return max(0, self.number + sum(dice.roll(sides) for sides in self.dice))

    @property
    def size(self) -> str:
        """As it was typed: `3` or `2d6+1`."""
        if not self.dice:
            return str(self.number)
        return f"{len(self.dice)}d{self.dice[0]}{f'{self.number:+}' if self.number else ''}"

    def apply(self, track: Track, size: int) -> Change:
        if self.full:
            if track.maximum is None:
                raise Refusal(f"{track.name} has no maximum to fill.")
            return track.set(track.maximum)
        if self.sign == "-" and track.exact and not self.dice and size > track.value:
            raise Refusal(f"That is more than the {track.value} that {track.name} has left.")
        if self.sign != "=":
            return track.add(size if self.sign == "+" else -size)
        if track.maximum is not None and size > track.maximum:
            raise Refusal(f"{track.name} cannot go above its maximum.")
        return track.set(size)


def _amount(way: str, many: str, sides: str, bonus: str, number: str) -> Amount:
    sign = _SIGNS.get(way, way)
    if number:
        return Amount(sign, within("an amount", range(limits.TRACK_VALUE + 1), int(number)))
    if not sides:
        return Amount("=", full=True)
    die = within("a die", range(2, 101), int(sides))
    dice = (die,) * within("the number of dice", range(1, 101), int(many or 1))
    return Amount(sign, within("a modifier", range(-1000, 1001), int(bonus or 0)), dice)


AMOUNT = Pattern(
    "amount", rf"({'|'.join(_SIGNS)}|[-+=]?) ?{_SIZE}|full|max", _amount, spellings=["full"]
)
HEALING = Pattern("amount", rf"heals? {_SIZE}", lambda *size: _amount("+", *size))
"""For Stamina only: to heal Stress would be to lower it."""
