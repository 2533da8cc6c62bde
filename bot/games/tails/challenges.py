"""A challenge in Tails, from its words to its result: one against one, and the higher wins."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Self

from pydantic import Field

from bot.games.tails import released, tests, tokens
from bot.games.tails.dice_words import read_dice
from bot.games.tails.house_rules import STUNTS_EVERYWHERE
from bot.games.tails.inputs import extras_input
from bot.games.tails.opposed import Opposed, opposed_odds, roll_sides, versus
from bot.games.tails.payments import Payment, pay_mana
from bot.games.tails.pony import STAMINA, Pony
from bot.games.tails.riding import check_ride, climb_on, ride_line
from bot.games.tails.roller import PonyRoller, scored
from bot.games.tails.side_lists import cut_lists
from bot.games.tails.sides import Side, read_sides
from bot.games.tails.stunts import NOTE_STUNT, PonyRoll
from bot.games.tails.words import DICE_TERMS, MANA
from bot.model.activity import Show
from bot.model.card import Block, Button, Card, Later, Menu, Row, Tone
from bot.model.inputs import Input
from bot.model.references import Ref
from bot.model.refusal import Fix, Refusal
from bot.model.scene import Scene
from bot.model.table import Table
from bot.model.text import bold, dotted, italic
from bot.play.dice import by_hand_text
from bot.play.drawing import change_lines, headline
from bot.play.excerpts import joined
from bot.play.game import Reply, Verb
from bot.play.moves import By, Move, Moves
from bot.play.odds import Measurable, ask
from bot.play.penalties import ON_FAILURE, Penalty
from bot.play.play import Play
from bot.play.sides.words import VS
from bot.play.turn import Turn
from bot.words import Flag, has_digit, scan, take_out
from rules.tails import Contest, Pool, Roll
from rules.tails.pools import roll_pool
from rules.tails.talents import STUN_RAY


class Challenger(PonyRoller):
    dice: Pool
    """As they stood when it rolled or, until then, when it was challenged."""
    roll: Roll | None = None
    awaited: bool = False

    @classmethod
    def rolling(cls, roller: PonyRoller, table: Table) -> Self:
        return cls.like(roller, dice=roller.pool(table))


class OpenChallenge(Scene):
    """It is on the table only if it has to wait."""

    kind = "tails.dare"
    verb = "tails open"
    game = Pony.game

    challengers: list[Challenger] = Field(min_length=2, max_length=2)
    penalty: Penalty | None = None
    """What losing costs the first."""
    payments: list[Payment] = Field(default_factory=list)
    by_hand: bool = False
    mounting: bool = False
    """The first wants to ride the second."""
    ending: Literal["", "rolled", "allowed", "called off"] = ""

    @property
    def roster(self) -> Sequence[Challenger]:
        return self.challengers

    @property
    def title(self) -> str:
        return f"{self.challengers[0].name}'s {'try at mounting' if self.mounting else 'challenge'}"

    @property
    def heading(self) -> str:
        first, second = (who.name for who in self.challengers)
        return f"{first} {'tries to mount' if self.mounting else 'challenges'} {second}"

    def waiting(self, table: Table) -> list[int]:
        return [place for place, who in enumerate(self.challengers) if who.awaited]

    def moves_for_test(self, table: Table, character: Ref, line: str) -> list[Button]:
        """A test of the challenge's trait, with no Difficulty of its own."""
        place = self.place_of(character)
        if self.mounting or place is None or place not in self.waiting(table):
            return []
        rolled = {pick.name.casefold() for pick in self.challengers[place].approach.picks}
        said, rest = take_out(scan(line), Flag("", *rolled, many=True))
        if not said or has_digit(rest):
            return []
        if rest:
            return [self.button_saying(joined(rest), "with", "Yes", place)]
        return [self.button("roll", "Roll", place), self.button("with", "Roll with…", place)]

    def footer(self, table: Table) -> str:
        dice = versus(table, *([(who, who.dice)] for who in self.challengers))
        return dotted(dice, str(self.penalty or ""))

    def card(self, table: Table) -> Card:
        title = headline(self.heading, Tone.PLAIN, self.note)
        if self.finished:
            ride = ride_line(table, *(who.character for who in self.challengers))
            return Card(
                title, [{"allowed": ride, "called off": "Called off."}.get(self.ending, "")]
            )
        lines: list[Block] = []
        for place, who in enumerate(self.challengers):
            name = bold(who.called(table))
            if who.roll:
                lines.append(f"{name} {scored([who.faces(table, who.roll)], who.roll.result)}")
            elif who.awaited:
                move, label = ("allow", "Allow") if self.mounting else ("roll", "Roll")
                step = italic("to decide" if self.mounting else "to roll")
                lines.append(Row(f"{name} {step}", self.button(move, label, place, primary=True)))
        other = ("roll", "Buck off") if self.mounting else ("with", "Roll with…")
        controls = [self.button(*other), self.button("decline", "Call it off")]
        lines += map(str, self.payments)
        return Card(title, lines, controls=controls, footer=self.footer(table))


class Challenge(PonyRoll):
    """Both have rolled. A Token, or the GM's ruling on a draw, can still change it."""

    kind = "tails.challenge"
    verb = "tails challenge"

    challengers: list[Challenger] = Field(min_length=2, max_length=2)
    rolls: Contest
    mounting: bool = False
    stands: bool = False
    """The GM has let a draw stand."""

    @property
    def roster(self) -> Sequence[Challenger]:
        return self.challengers

    def opposed(self, table: Table) -> Opposed:
        return Opposed(table, self.challengers, ((0,), (1,)), self.rolls)

    def doubles(self) -> tuple[int, int]:
        return self.rolls.winner or 0, self.rolls.stunt_points

    def apply(self, play: Play) -> None:
        first, second = (who.pony(play.table) for who in self.challengers)
        for who, (roll,) in zip(self.challengers, self.rolls.sides, strict=True):
            who.use_up(play.table, roll)
        for place, margin in self._stunned():
            if stamina := self.challengers[place].track(play.table, STAMINA.name):
                stamina.add(-margin)
        if self.penalty and self.rolls.winner == 1:
            self.penalty.charge(self.challengers[0], play.table, play.dice)
        if self.mounting and first and second:
            first.riding = None
            if self.rolls.winner == 0:
                climb_on(play.table, first, second)

    def _stunned(self) -> list[tuple[int, int]]:
        """Who loses the margin to a Stun Ray: its target or, on a 1, its caster."""
        winner, margin = self.rolls.winner, abs(self.rolls.score(0) - self.rolls.score(1))
        casters = [STUN_RAY in who.approach.talents for who in self.challengers]
        if winner is None or not any(casters):
            return []
        return [(1 - winner, margin)] if casters[winner] or self.rolls.bad_luck(1 - winner) else []

    def _consequences(self, table: Table) -> list[str]:
        first, second = self.challengers
        if self.rolls.winner is None:
            return [
                "It stands." if self.stands else "The GM lets it stand, or has both roll again."
            ]
        lost = self.rolls.winner == 1
        ride = ride_line(table, first.character, second.character)
        lines = [f"{bold(first.called(table))} is bucked off" if lost else ride] * self.mounting
        lines += change_lines(self.effects, table)
        if lost and self.penalty:
            lines.append(self.penalty.reminder(first, table))
        for place, margin in self._stunned():
            if not (who := self.challengers[place]).track(table, STAMINA.name):
                lines.append(f"{bold(who.called(table))} loses {margin} Stamina")
        return lines

    def card(self, table: Table) -> Card:
        opposed = self.opposed(table)
        verdict, tone = opposed.verdict
        lines = [
            *opposed.lines(),
            *self._consequences(table),
            *map(str, self.payments),
            *self.stunt_lines(self.challengers[opposed.striker].called(table)),
        ]
        buttons = []
        if not self.stands:
            if self.rolls.winner is None:
                again = self.button("again", "Roll again", primary=True)
                buttons = [again, self.button("stand", "Let it stand")]
            room = tokens.MOST_BUTTONS - len(buttons)
            buttons += tokens.buttons(self, table, opposed.offers(), room)
        controls: list[Button | Menu] = [*self.stunt_menu(), *buttons]
        footer = dotted(opposed.footer, by_hand_text(self.by_hand))
        title = headline(verdict, tone, opposed.scores, self.note)
        return Card(title, lines, tone=tone, controls=controls, footer=footer)


@dataclass(frozen=True)
class _Opening(Measurable):
    sides: tuple[Side, Side]
    scene: OpenChallenge

    def settle(self, play: Play) -> Reply:
        scene, (ours, theirs) = self.scene, self.sides
        if scene.penalty or not theirs.is_controlled(play):
            ours.require_control(play)
        scene.payments = ours.enter(play) + theirs.enter(play)
        if not (play.is_gm and play.dice.by_hand):
            for who in scene.challengers:
                who.awaited = who.player(play.table) not in (None, play.member.id)
        return begin(play, scene)

    def measure(self, play: Play) -> Later:
        first, second = self.scene.challengers
        names = (first.name, second.name)
        return ask(
            play,
            lambda budget: opposed_odds(names, [first.dice], [second.dice], budget),
            about=self.scene.challengers,
            footer=self.scene.footer(play.view),
        )


def _read_challenge(play: Play) -> _Opening:
    lists = cut_lists(play, ON_FAILURE)
    ours, theirs = sides = read_sides(play, lists.sides, ON_FAILURE)
    others = lists.allies or lists.foes
    if others or any(len(side.rollers) > 1 for side in sides):
        fixes = [Fix("Without the others", joined(lists.sides))] if others else []
        raise Refusal("A challenge is between two characters. Name one on each side.", fixes=fixes)
    loss = ours.reading.get(ON_FAILURE) or theirs.reading.get(ON_FAILURE)
    scene = OpenChallenge(
        challengers=[Challenger.rolling(side.rollers[0], play.table) for side in sides],
        note=dotted(ours.note, theirs.note),
        penalty=Penalty(amount=loss) if loss else None,
    )
    return _Opening(sides, scene)


def begin(play: Play, scene: OpenChallenge) -> Reply:
    """Roll for those who are here. A would-be rider waits to learn whether they need to."""
    awaited = scene.awaited(play.table)
    if not (scene.mounting and awaited):
        _roll_those_present(play, scene)
    if awaited:
        return play.announce(play.open(scene), scene.heading)
    return _decide(play, scene)


def _roll_those_present(play: Play, scene: OpenChallenge) -> None:
    for who in scene.challengers:
        if not (who.awaited or who.roll):
            # The GM may have corrected the sheet meanwhile.
            who.dice = who.pool(play.table) if who.pony(play.table) else who.dice
            who.roll = roll_pool(who.pick_up(play, who.dice), play.dice)
    scene.by_hand |= play.dice.by_hand


def _decide(play: Play, scene: OpenChallenge) -> Reply:
    scene.finished, scene.ending = True, "rolled"
    first, second = (who.roll for who in scene.challengers)
    assert first
    assert second
    decided = Challenge(
        **scene.model_dump(include={"challengers", "moves", "note", "penalty", "payments"}),
        rolls=Contest(((first,), (second,))).hindered(play.dice),
        mounting=scene.mounting,
        by_hand=scene.by_hand,
        allows_stunts=bool(scene.payments) or STUNTS_EVERYWHERE.at(play.table),
    )
    return decided.settle(play)


# While it waits


def _awaited(turn: Turn[OpenChallenge]) -> Challenger:
    return turn.scene.challengers[turn.actor(turn.scene.waiting(turn.table), "is not awaited.")]


def _roll(turn: Turn[OpenChallenge]) -> Reply:
    scene, who = turn.scene, _awaited(turn)
    if turn.words:
        _add_to_approach(turn, who)
    who.awaited = False
    scene.mark_moved([scene.challengers.index(who)])
    _roll_those_present(turn.play, scene)
    return turn.show(scene.heading) if scene.waiting(turn.table) else _decide(turn.play, scene)


def _extras(turn: Turn[OpenChallenge]) -> list[Input]:
    return [extras_input(turn.play.view, _awaited(turn))]


def _add_to_approach(turn: Turn[OpenChallenge], who: Challenger) -> None:
    """What a player brings to a challenge that somebody else has worded."""
    said = read_dice(turn.play, who, words=turn.words)
    turn.take_narration(said.reading)
    if said.trait not in (None, who.approach.trait):
        raise Refusal("Both sides of a challenge use the same trait.")
    if turn.play.audience:
        raise Refusal("This challenge began in the open, and is rolled in the open.")
    who.approach = who.approach.plus(said.approach())
    if objection := said.objection(turn.play, who.approach, [who]):
        raise objection
    turn.scene.payments += pay_mana(turn.play, who, said.reading.get(MANA))


def _allow(turn: Turn[OpenChallenge]) -> Show:
    _awaited(turn)
    rider, mount = (who.pony(turn.table) for who in turn.scene.challengers)
    if not (rider and mount):
        raise Refusal("One of those has left the table.")
    check_ride(turn.table, rider, mount)
    climb_on(turn.table, rider, mount)
    turn.scene.finished, turn.scene.ending = True, "allowed"
    return turn.show(f"{mount.name} lets {rider.name} on")


def _decline(turn: Turn[OpenChallenge]) -> Show:
    if turn.scene.owner != turn.play.member.id:
        _awaited(turn)
    turn.scene.finished, turn.scene.ending = True, "called off"
    return turn.show(f"{turn.scene.heading}: called off")


# Once it is rolled


def _spend_tokens(turn: Turn[Challenge]) -> Show:
    scene, opposed = turn.scene, turn.scene.opposed(turn.table)
    taken = tokens.chosen(turn, opposed.offers())
    scene.payments.append(tokens.pay(turn, taken))
    scene.rolls, scene.stunts = opposed.amended(taken, turn.play.dice), []
    return turn.show()


def _again(turn: Turn[Challenge]) -> Show:
    first, second = turn.scene.challengers
    turn.scene.rolls = roll_sides(turn.play, [(first, first.dice)], [(second, second.dice)])
    turn.play.deed = f"The new roll of {first.name} against {second.name}"
    return turn.show()


def _stand(turn: Turn[Challenge]) -> Show:
    turn.scene.stands = True
    turn.scene.next_step()
    turn.play.deed = "Letting the draw stand"
    return turn.show()


_OPEN_MOVES = Moves(
    OpenChallenge,
    [
        Move("roll", _roll),
        Move("with", _roll, inputs=_extras),
        Move("allow", _allow),
        Move("decline", _decline),
    ],
    released={"tails answer": released.by_name},
)
_MOVES = Moves(
    Challenge,
    [
        Move(tokens.TOKEN, _spend_tokens, amends=True),
        Move("again", _again, about="rule on a draw", by=By.REFEREE, amends=True),
        Move("stand", _stand, about="rule on a draw", by=By.REFEREE),
        NOTE_STUNT,
    ],
    released={
        "tails rematch": released.token,
        "tails tie": released.by_name,
        "tails stunt": released.STUNT,
    },
)


def _released_stunt(play: Play) -> Reply:
    """The first release gave this one verb to tests and to challenges."""
    return (_MOVES if play.pressed(Challenge) else tests.MOVES).pressed(play)


VERBS = (
    Verb(
        "challenge",
        _read_challenge,
        about="Roll against somebody, with the same trait or talent. The higher roll wins.",
        examples=["/challenge mind d8 vs d6", "/challenge body bucking vs Rival d8 # a race"],
        terms=(*DICE_TERMS, VS, ON_FAILURE),
        has_sides=True,
    ),
    Verb("tails stunt", _released_stunt),
    *_OPEN_MOVES.verbs,
    *_MOVES.verbs,
)
