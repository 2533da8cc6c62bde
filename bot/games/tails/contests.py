"""A challenge that both sides have rolled, and that a Token or the GM can still change."""

from bot.games.tails import tokens
from bot.games.tails.clash import Clash, meant_by
from bot.games.tails.dares import Dare
from bot.games.tails.hands import Hand, require_referee
from bot.games.tails.pony import Pony
from bot.games.tails.riding import climb_on
from bot.games.tails.stunts import Stunting
from bot.model.activity import Show
from bot.model.card import Button, Card
from bot.model.refusal import Refusal
from bot.model.table import Table
from bot.model.text import bold, italic
from bot.play.drawing import headline
from bot.play.game import Reply, Verb
from bot.play.play import Play
from rules.tails import Contest, challenge


class Contested(Stunting):
    kind = "tails.challenge"

    dare: Dare
    clash: Clash
    stands: bool = False
    """The GM has let a draw stand."""
    ride: str = ""
    """What came of trying to mount, in a line."""

    def doubles(self) -> tuple[Hand, int]:
        return self.clash.striker, self.clash.contest.stunt_points

    def consequences(self, play: Play) -> None:
        first, second = (play.table.get(Pony, each.hand.character) for each in self.dare.entrants)
        winner = self.clash.contest.winner
        if self.dare.penalty:
            self.dare.penalty.settle(first, play.dice, failed=winner == 1)
        if self.dare.mounting and first and second:
            first.riding = None
            self.ride = f"{bold(first.name)} is bucked off" if winner == 1 else ""
            if winner == 0:
                self.ride = climb_on(play.table, first, second)

    def card(self, table: Table) -> Card:
        dare, clash = self.dare, self.clash
        verdict, tone = clash.verdict
        lines = [italic(dare.note) if dare.note else "", *clash.lines(), self.ride]
        lines += [dare.penalty.line if dare.penalty else "", *self.stunt_lines()]
        buttons = self.stunt_buttons()
        if clash.contest.winner is None and not self.stands:
            lines.append("The GM lets the draw stand, or has both roll again.")
            buttons += [
                Button("Roll again", "tails tie", "again", on=self.now, primary=True),
                Button("Let it stand", "tails tie", "stand", on=self.now),
            ]
        if not self.stands:
            lines += clash.advice()
            offered = [remedy for _, remedy in clash.offers()]
            buttons += tokens.buttons(offered, "tails rematch", self.now)
        return Card(headline(verdict, tone), lines, tone=tone, controls=buttons, footer=dare.footer)

    def changed(self, play: Play) -> Show:
        self.stunts = []
        self.consequences(play)
        self.next_step()
        return Show(self, self.card(play.table).summary)


def decided(play: Play, dare: Dare) -> Reply:
    first, second = dare.entrants
    assert first.roll
    assert second.roll
    contest = Contest(((first.roll,), (second.roll,))).hindered(play.dice)
    result = Contested(
        dare=dare.model_copy(deep=True),
        clash=Clash(hands=([first.hand], [second.hand]), contest=contest, paid=list(dare.paid)),
        allows_stunts=dare.allows_stunts,
    )
    result.consequences(play)
    card = result.card(play.table)
    return Show(play.open(result), card.summary, anew=True) if card.controls else card


def rematch(play: Play) -> Show:
    result = play.pressed(Contested)
    assert result
    remedy = tokens.REMEDY.value(play.words)
    hand = meant_by(play, [hand for hand, offered in result.clash.offers() if offered is remedy])
    if hand is None:
        raise Refusal("That could help either side, so only their own players can choose it.")
    result.clash.amend(play, hand, remedy)
    return result.changed(play)


def tie(play: Play) -> Show:
    result = play.pressed(Contested)
    assert result
    first, second = result.dare.entrants
    involved = play.member.id in (first.hand.member, second.hand.member)
    require_referee(play, "settle a draw", involved=involved)
    if play.words.key == "again":
        result.clash.contest = challenge([first.dice], [second.dice], play.dice)
    else:
        result.stands = True
    return result.changed(play)


VERBS = (Verb("tails rematch", rematch), Verb("tails tie", tie))
