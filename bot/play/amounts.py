"""How a change to a track is typed: `-3`, `+1d6+1`, `lose 3`, `=10`, `full`."""

from collections import Counter
from dataclasses import dataclass, replace

from bot.model import limits
from bot.model.refusal import Refusal
from bot.model.track import Change, Track
from bot.words import Choice, Flag, Pattern, within
from rules import Dice

TAKE, _SUFFER = "take", "suffer"
_WAYS = {
    "-": "lose loses lost losing spend spends spent pay pays paid use uses used remove clear down "
    "drains saps",
    "+": "gain gains gained earn earns regain regains regained add adds get gets up found",
    "=": "set to now at",
    TAKE: "take takes took taking",
    _SUFFER: "suffer suffers",
}
_USING_UP = "use uses used using burn burns burnt burning give gives gave giving"
_SIGNS = {"by": "", "takes away": "-", "up by": "+", "down by": "-"} | dict.fromkeys(
    ("set to", "drop to", "down to", "up to", "back to", "should be"), "="
)
_SIGNS |= {f"{verb} up": "-" for verb in _USING_UP.split()}
_SIGNS |= {word: sign for sign, words in _WAYS.items() for word in words.split()}
_SIZE = r"(?:(\d*d\d+(?:\+\d*d\d+){0,3})([-+]\d+)?|(\d+))"


@dataclass(frozen=True)
class Amount:
    sign: str
    """`+`, `-` or `=`; `TAKE` for harm; empty for a number whose meaning has to be asked."""
    number: int = 0
    dice: tuple[int, ...] = ()
    full: bool = False

    def roll(self, dice: Dice) -> int:
        total = self.number + sum(dice.roll(sides) for sides in self.dice)
        return max(0, total) if self.dice else total

    @property
    def size(self) -> str:
        """As it was typed: `3` or `2d6+1`."""
        if not self.dice:
            return str(self.number)
        thrown = "+".join(f"{many}d{sides}" for sides, many in Counter(self.dice).items())
        return f"{thrown}{self.number:+}" if self.number else thrown

    def on(self, track: Track) -> "Amount":
        """With its sign on that track: to take Stress raises it, and to take Stamina lowers it."""
        if self.sign not in (TAKE, _SUFFER):
            return self
        falls = track.at_limit or self.sign == _SUFFER
        return replace(self, sign="+" if track.rises else "-" if falls else "")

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
        if size < track.minimum:
            raise Refusal(f"{track.name} cannot go below {track.minimum}.")
        return track.set(size)


def _amount(way: str, thrown: str, bonus: str, number: str) -> Amount:
    sign = _SIGNS.get(way, way)
    if number:
        return Amount(sign, within("an amount", range(limits.TRACK_VALUE + 1), int(number)))
    if not thrown:
        return Amount("=", full=True)
    dice: tuple[int, ...] = ()
    for many, sides in (one.split("d") for one in thrown.split("+")):
        die = within("a die", range(2, 101), int(sides))
        dice += (die,) * within("the number of dice", range(1, 101), int(many or 1))
    return Amount(sign, within("a modifier", range(-1000, 1001), int(bonus or 0)), dice)


AMOUNT = Pattern(
    "amount",
    rf"({'|'.join(_SIGNS)}|[-+=]?) ?(?:exactly |another )?{_SIZE}|(?:(?:back )?to )?(?:full|max)"
    r"|(?:back )?to (?:its |my )?initial$",
    _amount,
    spellings=["full"],
)
BELOW_ZERO = Pattern(
    "amount",
    r"(?:=|set to|to|now|at) ?-(\d+)",
    lambda size: Amount("=", -within("an amount", range(limits.TRACK_VALUE + 1), int(size))),
)
HEALING = Pattern(
    "amount",
    rf"(?:heal(?:s|ed)?|recover(?:s|ed)?|restores?|gets? back) {_SIZE}",
    lambda *size: _amount("+", *size),
)
"""To heal what rises, as Stress does, is to lower it."""
WAY = Choice(
    "direction",
    dict.fromkeys(
        ("increase", "raise", "mark", "give", "add", "gain", "gains", "bump", "fill"), "+"
    )
    | dict.fromkeys(
        ("reduce", "decrease", "lower", "subtract", "remove", "lose", "loses", "spend"), "-"
    )
    | {"set": "="},
)
"""What gives a sign to an amount that stands apart from it, as in `reduce stress by 1`."""
HEAL = Choice("direction", dict.fromkeys(("heal", "heals", "restore", "restores"), "+"))


EVENLY = Flag("evenly", "even")
"""How something is to be shared out."""
