"""Tokens of Friendship, and free re-rolls: what is on offer, what it would buy, and who pays."""

from collections.abc import Iterable

from bot.games.tails.hands import Hand
from bot.games.tails.pony import Pony
from bot.model.card import Button
from bot.model.refusal import Refusal
from bot.model.request import On
from bot.model.text import bold, count, dotted, italic
from bot.play.cast import active_character
from bot.play.odds import percent
from bot.play.play import Play
from bot.words import Choice
from rules.tails import Remedy, Roll
from rules.tails.ladder import LADDER
from rules.tails.odds import remedy_odds

REMEDY = Choice("re-roll", {remedy.value: remedy for remedy in Remedy} | {"re-roll": Remedy.REROLL})
_NAMES = {
    Remedy.FREE: "Free re-roll",
    Remedy.REROLL: "Re-roll",
    Remedy.D20: "D20",
    Remedy.SUCCEED: "Succeed",
}


def offers(hand: Hand, roll: Roll, *, behind: bool) -> list[Remedy]:
    """Tokens are offered only on a roll that needs them, so that no friend can spoil a good one."""
    free, again, d20 = map(roll.die_for, (Remedy.FREE, Remedy.REROLL, Remedy.D20))
    tokens = behind and hand.member is not None
    sensible = {
        Remedy.FREE: free is not None,
        Remedy.REROLL: tokens and again not in (None, free),
        Remedy.D20: tokens and d20 is not None and roll.throws[d20].die.sides < LADDER[-1],
        Remedy.SUCCEED: tokens,
    }
    return [remedy for remedy, makes_sense in sensible.items() if makes_sense]


def buttons(remedies: Iterable[Remedy], verb: str, on: On, before: str = "") -> list[Button]:
    return [
        Button(
            f"{_NAMES[remedy]} ({remedy.tokens})" if remedy.tokens else _NAMES[remedy],
            verb,
            f"{before} {remedy}".strip(),
            on=on,
        )
        for remedy in Remedy
        if remedy in remedies
    ]


def advice(hand: Hand, roll: Roll, target: int | None, aim: str) -> str:
    """`Spend Tokens to pass: Re-roll 62.5% · D20 85.0%`, which also explains the buttons."""
    offered = offers(hand, roll, behind=True)
    rerolls = [each for each in offered if each is not Remedy.SUCCEED]
    lead = "Spend Tokens" if Remedy.SUCCEED in offered else "The chance"
    if target is None or hand.hidden or not rerolls:
        return italic(f"{lead} {aim}.") if Remedy.SUCCEED in offered else ""
    chances = (f"{_NAMES[each]} {percent(remedy_odds(roll, each, target))}" for each in rerolls)
    return f"{italic(f'{lead} {aim}:')}\n{dotted(*chances)}"


def pay(play: Play, hand: Hand, remedy: Remedy) -> str:
    """Charge whoever pressed, and say so in a line."""
    if remedy is Remedy.FREE:
        hand.require_holder(play, "take the free re-roll")
        return f"{bold(hand.name)} takes a free re-roll"
    what = _NAMES[remedy]
    payer = active_character(play.table, play.member.id, Pony.game)
    if play.is_gm and (remedy is Remedy.REROLL or payer is None):
        return f"{what}, granted by the GM"
    price = count(remedy.tokens, "Token")
    if not isinstance(payer, Pony):
        if not hand.sheetless:
            raise Refusal("You have no pony at this table, so no Tokens of Friendship to spend.")
        return f"{what}: {bold(play.member.name)} pays {price}"
    if payer.tokens.value < remedy.tokens:
        raise Refusal(
            f"That costs {price}, and {bold(payer.name)} has {payer.tokens.value}. "
            "A friend can press it and pay."
        )
    play.character = payer
    return f"{what}: {bold(payer.name)} pays {price}, {payer.tokens.add(-remedy.tokens)}"
