"""Tokens of Friendship and free re-rolls: what is on offer, and which offer a move takes up."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.games.tails.payments import REMEDY_NAMES, Payment
from bot.games.tails.pony import Pony
from bot.games.tails.roller import PonyRoller
from bot.model.card import Button
from bot.model.refusal import Question, Refusal
from bot.model.scene import Scene
from bot.model.table import Table
from bot.model.text import bold, count, dotted
from bot.play.cast import active_character, party_of
from bot.play.odds import percent
from bot.play.turn import S, Turn
from bot.words import Choice
from rules.tails import Remedy, Roll
from rules.tails.ladder import LADDER
from rules.tails.odds import remedy_odds

TOKEN = "token"
REMEDY = Choice("re-roll", {remedy.value: remedy for remedy in Remedy} | {"re-roll": Remedy.REROLL})
_POOLING = "Nobody has that many. To pool them, the GM presses it, and each lowers their own."
MOST_BUTTONS = 3


@dataclass(frozen=True)
class Offer:
    """One way in which one roll may be changed."""

    place: int
    who: PonyRoller
    remedy: Remedy
    chance: str = ""
    helps: bool = True
    """It has a button. The others are allowed, but hopeless, or no better than a free re-roll."""

    def button(self, scene: Scene, table: Table, *, named: bool = True) -> Button:
        """`Al: D20 85% · 2 Tokens`"""
        price = count(self.remedy.tokens, "Token") if self.who.player(table) else "GM"
        what = f"{REMEDY_NAMES[self.remedy]} {self.chance}".strip()
        label = dotted(what, price if self.remedy.tokens else None)
        whose = f"{self.who.called(table)}: " if named else ""
        return scene.button(TOKEN, whose + label, self.place, self.remedy)


def offers(
    table: Table, place: int, who: PonyRoller, roll: Roll, target: int | None, *, behind: bool
) -> list[Offer]:
    """Tokens are offered only on a roll that needs them, so that no friend can spoil a good one."""
    free, again, d20 = map(roll.die_for, (Remedy.FREE, Remedy.REROLL, Remedy.D20))
    tokens = behind and who.player(table) is not None
    allowed = {
        Remedy.FREE: free is not None,
        Remedy.REROLL: tokens and again not in (None, free),
        Remedy.D20: tokens and d20 is not None and roll.throws[d20].die.sides < LADDER[-1],
        Remedy.SUCCEED: tokens,
    }
    aim = target if behind else None
    found = [offer(table, place, who, roll, aim, remedy) for remedy in Remedy if allowed[remedy]]
    if sum(one.helps for one in found) > MOST_BUTTONS:
        return [replace(one, helps=one.remedy is not Remedy.REROLL) for one in found]
    return found


def offer(
    table: Table, place: int, who: PonyRoller, roll: Roll, target: int | None, remedy: Remedy
) -> Offer:
    if target is None or remedy is Remedy.SUCCEED:
        return Offer(place, who, remedy)
    odds = remedy_odds(roll, remedy, target)
    chance = who.shown(table, percent(odds).replace(".0%", "%"))
    return Offer(place, who, remedy, chance, helps=bool(odds) or not chance)


def buttons(scene: Scene, table: Table, on_offer: Sequence[Offer], room: int) -> list[Button]:
    """A button for each that helps or, where there is not room, one that lists them."""
    helpful = [
        one.button(scene, table, named=len(scene.roster) > 1) for one in on_offer if one.helps
    ]
    return helpful if len(helpful) <= room else [scene.button(TOKEN, "Tokens…")]


def chosen(turn: Turn[S], on_offer: Sequence[Offer]) -> Offer:
    """The one that the button or the words name; of several, the member's own. Otherwise ask."""
    reading, named = turn.read_names(REMEDY)
    remedy = turn.value or reading.get(REMEDY)
    places = named if turn.place is None else [turn.place]
    fitting = [
        one
        for one in on_offer
        if (one.remedy == remedy if remedy else one.helps) and (one.place in places or not places)
    ]
    if not fitting:
        raise Refusal(
            "No roll can be changed in that way now. Tokens come before the next roll, "
            "and a second result always stands."
        )
    own = [one for one in fitting if one.who.player(turn.table) == turn.play.member.id]
    if remedy and (own or len(fitting) == 1):
        return (own or fitting)[0]
    answers = [replace(one.button(turn.scene, turn.play.view), once=True) for one in fitting]
    raise Question("Which roll is to be changed, and how? Whoever presses pays.", buttons=answers)


def pay(turn: Turn[S], taken: Offer) -> Payment:
    """Whoever pressed pays, but for the GM's re-roll."""
    play, remedy = turn.play, taken.remedy
    if not (remedy.tokens and taken.who.player(turn.table)):
        turn.require_control(taken.place)
    play.deed = f"{REMEDY_NAMES[remedy]} for {turn.name(taken.place)}"
    payer = active_character(play.table, play.member.id, Pony.game)
    if not remedy.tokens or (play.is_gm and (remedy is Remedy.REROLL or payer is None)):
        return Payment(remedy=remedy)
    if not isinstance(payer, Pony):
        if taken.who.character:
            raise Refusal("You have no pony at this table, so no Tokens of Friendship to spend.")
        return Payment(payer=play.member.name, remedy=remedy)
    if payer.tokens.value < remedy.tokens:
        able = any(one.tokens.value >= remedy.tokens for one in party_of(play.table, Pony))
        raise Refusal(
            f"That costs {count(remedy.tokens, 'Token')}, and {bold(payer.name)} has "
            f"{payer.tokens.value}. {'A friend can press it and pay.' if able else _POOLING}"
        )
    play.character = payer
    return Payment(payer=payer.name, remedy=remedy, left=payer.tokens.add(-remedy.tokens).after)
