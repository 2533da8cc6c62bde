"""The words of Relics."""

from dataclasses import replace

from bot.model import limits
from bot.model.refusal import Refusal
from bot.model.text import code, listing
from bot.words import Choice, Flag, Number, Pattern, Reading, within
from rules.relics import AddDice, AutoResult, Challenge, Expertise, Side, Simple, Threat
from rules.relics.modifiers import Modifier
from rules.relics.pool import MOST_DICE
from rules.relics.traits import Tide

RATINGS = range(1, MOST_DICE + 1)
ROUNDS = range(1, 100)
RANKS = {"primary": 3, "secondary": 2, "support": 1, "unranked": 0}
TYPES = "|".join(Expertise)

EXPERTISE = Choice("type", {kind.value: kind for kind in Expertise})
THREAT = Choice("Threat", {threat.value: threat for threat in Threat})
RATING = Pattern("rating", r"(?:rating ?[:=]? ?)?(\d+)", int, many=True)
"""Read it with `rating_in`, which can tell why there might be two."""
BASIC = Flag("basic")
STRESS = Flag("stress", "unresolved dice become stress", everyday=True)
NO_BUY_TIME = Flag(
    "no buy time",
    "no buytime",
    *(f"{no} buying time" for no in ("no", "without")),
    *(
        f"{who}{cannot} buy time"
        for who in ("", "they ", "you ", "the cohort ")
        for cannot in ("can't", "cant", "cannot", "can not", "may not")
    ),
    *(f"buy time {barred}" for barred in ("not allowed", "is not allowed", "is not possible")),
)
RANK = Pattern(
    "Rank",
    rf"({'|'.join(RANKS)})|rank ?[:=]? ?(\d+)",
    lambda name, number: RANKS[name] if name else within("a Rank", range(6), int(number)),
    RANKS,
)
USING = Pattern("Expertise", rf"(?:using|with) ({TYPES})", Expertise, ["using"])
TIMER = Pattern(
    "timer",
    r"(?:for |in |within )?(\d+)[ -]?(?:rounds?|turns?|rn?ds?)(?: timer)?"
    r"|timer ?[:=]? ?(\d+)(?: rounds?)?",
    lambda rounds, timer: within("a timer", ROUNDS, int(rounds or timer)),
    ["timer"],
)
POOL = Pattern(
    "pool",
    r"(\d*)(?: ?d6|(?<=\d) dice)",
    lambda many: within("a pool", range(RATINGS.stop), int(many or 1)),
)
NEEDS = Pattern(
    "successes needed",
    r"(?:needs?|needing) ?[:=]? ?(\d+)(?: success(?:es)?)?",
    lambda many: within("what it needs", RATINGS, int(many)),
    ["needs"],
)
PARTY = Number("the Cohort's size", range(1, 21), "party", "party of", "cohort of", "pcs")
AIM = Choice(
    "pool to land on", {f"against {the}{side}": side for the in ("", "the ") for side in Side}
)
PAYING = Choice(
    "way to pay", {f"{how}{name}": name for how in ("", "with ", "pay ") for name in Tide}
)
USE = Flag("use")

# Phrases that no other game has, although another may have one of their words.
OWNED = (
    EXPERTISE,
    THREAT,
    Pattern("Basic Test", r"basic \d+", lambda: True),
    Flag("scene safe", "scene risky"),
)


def _modifier(auto: str, fixed: str, sign: str, shift: str, shifted: str, added: str) -> Modifier:
    def dice(typed: str) -> int:
        return within("a modifier's dice", RATINGS, int(typed or 1))

    if auto:
        return AutoResult(within("an Auto Result", range(10), int(auto)), dice(fixed))
    direction = -1 if sign == "-" else 1
    if shift:
        size = within("a Simple modifier", range(1, 10), int(shift))
        return Simple(direction * size, dice(shifted))
    return AddDice(direction * dice(added))


_DICE = r" ?/ ?(?=[\dd])(\d*)(?: ?d6?)?"
MODIFIER = Pattern(
    "modifier",
    rf"a(\d+)(?:{_DICE})?|([-+]) ?(?:(\d+){_DICE}|(\d*) ?(?:d6|dice|die))",
    _modifier,
    many=True,
)


def rating_in(reading: Reading) -> int | None:
    ratings = list(dict.fromkeys(reading.all(RATING)))
    if len(ratings) > 1:
        raise Refusal(
            f"{listing(map(code, ratings))} could each be the rating. A pool is {code('4d6')}, "
            f"a timer is {code('3 rounds')}, and a name with a number goes in quotes."
        )
    return within("a rating", RATINGS, ratings[0]) if ratings else None


def full_name(challenge: Challenge) -> str:
    """`Rust Hound (Minor Venger 6)`"""
    notation = str(replace(challenge, name=""))
    return f"{challenge.name} ({notation})" if challenge.name else notation


def checked_name(name: str, of: str) -> str:
    if len(name) > limits.NAME_LENGTH:
        raise Refusal(f"A {of}'s name can be at most {limits.NAME_LENGTH} characters long.")
    return name
