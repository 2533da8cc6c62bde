"""A challenge that waits for another player's press, and its result."""

from pydantic import Field

from bot.games.tails import tokens
from bot.games.tails.clash import Clash, meant_by
from bot.games.tails.hands import Hand, require_referee
from bot.games.tails.pony import Pony
from bot.games.tails.riding import climb_on
from bot.games.tails.stunts import Stunting
from bot.model.activity import Activity, Show
from bot.model.card import Button, Card
from bot.model.piece import Stored
from bot.model.refusal import Refusal
from bot.model.table import Table
from bot.model.text import bold, italic, listing
from bot.play.drawing import headline
from bot.play.game import Reply, Verb
from bot.play.penalties import Penalty
from bot.play.play import Play
from rules.tails import Contest, Pool, Roll, challenge
from rules.tails.pools import roll_pool


class Entrant(Stored):
    hand: Hand
    dice: Pool
    roll: Roll | None = None
    awaited: bool = False


class Dare(Activity):
    """It is on the table only if it has to wait."""

    kind = "tails.dare"
    game = Pony.game

    entrants: list[Entrant] = Field(min_length=2, max_length=2)
    note: str = ""
    understood: str = ""
    paid: list[str] = Field(default_factory=list)
    penalty: Penalty | None = None
    """What losing costs the first side."""
    allows_stunts: bool = False
    mounting: bool = False
    """The first side wants to ride the second."""
    ending: str = ""

    @property
    def title(self) -> str:
        first, second = (each.hand.name for each in self.entrants)
        return f"{first} {'tries to mount' if self.mounting else 'challenges'} {second}"

    def awaited(self, table: Table) -> list[int]:
        return [each.hand.member for each in self.entrants if each.awaited and each.hand.member]

    def card(self, table: Table) -> Card:
        if self.finished:
            return Card(self.title, [self.ending])
        lines = [italic(self.note) if self.note else ""]
        for each in self.entrants:
            if each.roll or each.awaited:
                state = each.hand.dice(each.roll) if each.roll else italic("to answer")
                lines.append(f"{bold(each.hand.name)} {state}")
        choices = {"Roll": "roll", "Call it off": "decline"}
        if self.mounting:
            choices = {"Allow": "allow", "Buck off": "roll", "Call it off": "decline"}
        buttons = [
            Button(label, "tails answer", words, on=self.now, primary=words != "decline")
            for label, words in choices.items()
        ]
        return Card(self.title, [*lines, *self.paid], controls=buttons, footer=self.understood)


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
        return Card(
            headline(verdict, tone), lines, tone=tone, controls=buttons, footer=dare.understood
        )

    def changed(self, play: Play) -> Show:
        self.stunts = []
        self.consequences(play)
        self.next_step()
        return Show(self, self.card(play.table).summary)


def begin(play: Play, dare: Dare) -> Reply:
    """Roll for those who are here. A would-be rider waits to learn whether they need to."""
    if not (dare.mounting and dare.awaited(play.table)):
        _roll_those_present(play, dare)
    if awaited := dare.awaited(play.table):
        return Show(play.open(dare), dare.title, anew=True, pings=awaited)
    return _decided(play, dare)


def _roll_those_present(play: Play, dare: Dare) -> None:
    for each in dare.entrants:
        if not each.awaited and each.roll is None:
            if pony := play.table.get(Pony, each.hand.character):
                pony.require_awake()
                pony.note_use(each.dice)
            each.roll = roll_pool(each.dice, play.dice)


def _decided(play: Play, dare: Dare) -> Reply:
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


def answer(play: Play) -> Reply:
    dare = play.pressed(Dare)
    assert dare
    waiting = [each for each in dare.entrants if each.awaited]
    own = [each for each in waiting if each.hand.member == play.member.id]
    theirs = own or (waiting if play.is_gm else [])
    if play.words.key == "decline" and (theirs or dare.owner == play.member.id):
        dare.finished, dare.ending = True, f"Called off by {play.member.name}."
        return Show(dare, f"{dare.title}: called off")
    if not theirs:
        raise Refusal(f"This is waiting for {listing(each.hand.name for each in waiting)}.")
    if play.words.key == "allow":
        rider, mount = (play.table.get(Pony, each.hand.character) for each in dare.entrants)
        if not rider or not mount:
            raise Refusal("One of them has left the table.")
        dare.finished, dare.ending = True, climb_on(play.table, rider, mount)
        return Show(dare, dare.ending)
    for each in theirs:
        each.awaited = False
    _roll_those_present(play, dare)
    if dare.awaited(play.table):
        return Show(dare, dare.title)
    dare.finished, dare.ending = True, "Both have rolled."
    return _decided(play, dare)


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


VERBS = (Verb("tails answer", answer), Verb("tails rematch", rematch), Verb("tails tie", tie))
