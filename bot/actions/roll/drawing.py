"""A roll's card. When it is long the dice are shortened, never a total."""

from collections.abc import Sequence

from bot.model.card import Button, Card, Tone
from bot.model.text import bold, count, dotted, listing, struck
from bot.play.drawing import headline
from rules.notation import Die, Pool, Result, Roll

# Escaping can double a text, and the longest note must still fit beside the dice.
_ROOM_FOR_DICE = 1_400
_ROOM_IN_HEADLINE = 100
_DICE_SHOWN = (100, 40, 20, 10, 3, 1)
_FACES_SHOWN = 8
_FUDGE = {-1: "−", 0: "0", 1: "+"}


def roll_card(
    roll: Roll, results: Sequence[Result], who: str, *, controls: Sequence[Button], footer: str
) -> Card:
    outcome, tone = _outcome(roll, results)
    lines = [_working(roll, result, _ROOM_FOR_DICE // len(results)) for result in results]
    if len(results) > 1:
        lines = [
            dotted(bold(f"{result.total:,}"), _verdict(roll, result), line)
            for result, line in zip(results, lines, strict=True)
        ]
    else:
        lines.append(_natural(roll, results[0]))
    return Card(
        headline(outcome, tone),
        [who, *lines],
        tone=tone,
        controls=controls,
        footer=dotted(footer, *meanings(roll)),
    )


def counts_successes(roll: Roll) -> bool:
    return all(pool.success for pool in roll.pools)


def meanings(roll: Roll) -> list[str]:
    """In words, the signs that dice rollers disagree about."""
    said = []
    for pool in roll.pools:
        if pool.reroll:
            faces = listing((each.in_words for each in pool.reroll), "or")
            said.append(f"re-rolls {faces}{' once' if pool.once else ''}")
        if pool.explode:
            said.append(f"explodes on {pool.explode.in_words}")
        if pool.success:
            said.append(f"counts each die of {pool.success.in_words}")
        if pool.failure:
            said.append(f"takes one off for each {pool.failure.in_words}")
    return list(dict.fromkeys(said))


def _outcome(roll: Roll, results: Sequence[Result]) -> tuple[str, Tone]:
    totals = dotted(*(f"{result.total:,}" for result in results))
    if roll.target:
        passes = sum(result.total in roll.target for result in results)
        tone = Tone.GOOD if passes == len(results) else Tone.MIXED if passes else Tone.BAD
        if len(results) == 1:
            return dotted(totals, _verdict(roll, results[0])), tone
        return f"{passes} of {len(results)} succeed", tone
    if len(results) == 1 and counts_successes(roll):
        return count(results[0].total, "success", "successes"), Tone.PLAIN
    return totals if len(totals) <= _ROOM_IN_HEADLINE else f"{len(results)} rolls", Tone.PLAIN


def _verdict(roll: Roll, result: Result) -> str:
    return "" if not roll.target else "Success" if result.total in roll.target else "Failure"


def _natural(roll: Roll, result: Result) -> str:
    d20s = [
        die.value
        for pool, dice in zip(roll.pools, result.dice, strict=True)
        for die in dice
        if pool.sides == 20 and die.kept
    ]
    return bold(f"Natural {d20s[0]}") if d20s in ([1], [20]) else ""


def _working(roll: Roll, result: Result, room: int) -> str:
    def spelt(most: int) -> str:
        rolled = iter(result.dice)
        return roll.spelt(lambda pool: f"{pool} ({_dice(pool, next(rolled), most)})")

    return next((line for line in map(spelt, _DICE_SHOWN) if len(line) <= room), "")


def _dice(pool: Pool, dice: Sequence[Die], most: int) -> str:
    """In the order rolled. If some must be left out, the dropped go first."""
    shown = sorted(sorted(range(len(dice)), key=lambda at: not dice[at].kept)[:most])
    rest = [f"… {len(dice) - most:,} more"] if len(dice) > most else []
    return ", ".join([*(_die(pool, dice[at]) for at in shown), *rest])


def _die(pool: Pool, die: Die) -> str:
    def face(value: int) -> str:
        return _FUDGE[value] if pool.fudge else f"{value}{'!' if pool.explodes(value) else ''}"

    text = "+".join(map(face, die.faces)) if len(die.faces) <= _FACES_SHOWN else f"{die.value}!!"
    if not die.kept:
        text = struck(text)
    elif pool.success and (worth := pool.worth(die.value)):
        text = bold(text) if worth > 0 else f"{text}✗"
    earlier = [struck(_FUDGE[each] if pool.fudge else each) for each in die.rerolled]
    return " → ".join([*earlier, text] if len(earlier) <= _FACES_SHOWN else [earlier[0], "…", text])
