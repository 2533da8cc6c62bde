"""One member's move in a scene: whom it is for, what was said, and how it is shown."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from bot.model.activity import Show
from bot.model.card import Button, Card, Option
from bot.model.character import Character
from bot.model.inputs import Input, pick
from bot.model.refusal import Fix, Question, Refusal, Stale
from bot.model.scene import Scene
from bot.model.seats import GmSeat
from bot.model.table import Table
from bot.model.text import bold, listing, mention
from bot.play.play import Play
from bot.words import (
    NO_WORDS,
    Filler,
    Flag,
    Names,
    Pattern,
    Reading,
    Term,
    Words,
    find_all,
    find_name,
    is_chatter,
    key_of,
)
from bot.words.names import plural

S = TypeVar("S", bound=Scene)

_FILLERS = Flag("and", "on", "to", many=True)
_PLACE = Pattern("participant", r"@(\d{1,2})", int, many=True)
"""How a form names a participant, since two may share a name."""
_OF_A_TURN = Filler("turn round pool dice it take takes will time")


@dataclass
class Turn(Generic[S]):
    play: Play
    scene: S
    move: str
    terms: Sequence[Term[object]] = ()
    words: Words = NO_WORDS
    """What was typed after the move's name, or answered to its inputs. Pass it to readers."""
    value: str = ""
    """What the button or the menu's option carried."""
    place: int | None = None
    """The participant that the button was for."""
    seen: int | None = None
    """For a press, the scene's `moves` when its button was drawn."""

    @property
    def table(self) -> Table:
        return self.play.table

    def name(self, place: int) -> str:
        return self.scene.roster[place].called(self.table)

    def names(self, places: Iterable[int]) -> str:
        return listing(map(self.name, places))

    def read(self, *terms: Term[object]) -> Reading:
        """The words, by the move's terms and any others that depend on the table."""
        return self.play.read(*terms, *self.terms, _OF_A_TURN, words=self.words)

    def read_names(
        self, *terms: Term[object], words: Words | None = None, takes_note: bool = False
    ) -> tuple[Reading, list[int]]:
        """The same, and the participants that they name.

        Any word left over is part of a name, unless it `takes_note` and somebody is named.
        """
        names, words = roster_names(self.scene, self.table), self.words if words is None else words
        reading = self.play.read(
            *terms, *self.terms, _FILLERS, _OF_A_TURN, _PLACE, names, words=words
        )
        named = [place for group in reading.all(names) for place in group]
        named += (place for place in reading.all(_PLACE) if place < len(self.scene.roster))
        for said in find_all(reading.unknown, names) if takes_note and not named else ():
            named += names.value(said)
        if reading.unknown and not (named and (takes_note or is_chatter(reading.unknown))):
            everyone = {self.name(place): place for place in range(len(self.scene.roster))}
            named.append(find_name(reading.unknown, everyone, "participant"))
        return reading, list(dict.fromkeys(named))

    # Asking

    def pick(self, name: str, label: str, places: Iterable[int], **more: Any) -> Input:  # noqa: ANN401
        """A list of these participants, whose answers `read_names` reads."""
        options = [Option(self.name(place), str(place)) for place in places]
        return pick(name, label, options, words="@{}", required=True, **more)

    def offer_form(self, title: str, label: str = "Open the form") -> Card:
        """For a move that was typed without the words that it needs."""
        button = self.scene.button(self.move, label, primary=True, lasting=True)
        return Card(title, controls=[button], private=True)

    def fix(self, label: str, words: str) -> Fix:
        """The same move with other words, whether it was typed or pressed."""
        return Fix(label, f"{self.move} {words}" if self.seen is None else words)

    # Whom it is for

    @property
    def own(self) -> list[int]:
        """The participant whose button it was, or whom `as` names, or else the member's own."""
        if self.place is not None:
            return [self.place]
        if (named := self.play.named) is None:
            return self.scene.played_by(self.table, self.play.member.id)
        self.play.require_control(named)
        if (place := self.scene.place_of(named.id)) is None:
            raise Refusal(f"{bold(named.name)} is not taking part in this.")
        return [place]

    def actor(self, able: Iterable[int], otherwise: str) -> int:
        """Who makes the move, of those able. The GM acts for NPCs, and then for the absent.

        `otherwise` follows the name of one who is not able: "has already rolled."
        """
        able, own = list(able), self.own
        self.require_fresh(own)
        fitting = [place for place in own if place in able]
        if not fitting and self.play.is_gm and self.place is None and not self.play.named:
            # Not knowing whom the button was for, a second press would fall on somebody else.
            self.require_fresh(range(len(self.scene.roster)))
            fitting = sorted(able, key=lambda place: bool(self._player(place)))
        if not (fitting or own):
            fitting = [place for place in able if self.controls(place)]
        if not fitting:
            waiting = listing((bold(self.name(place)) for place in able), "or")
            cause = f"That is for {waiting}." if able else "Nobody can do that now."
            raise self.play.denial(f"{bold(self.name(own[0]))} {otherwise}" if own else cause)
        self.require_control(fitting[0], instead=able)
        self.play.character = self.scene.roster[fitting[0]].sheet(self.table, Character)
        return fitting[0]

    def take_narration(self, reading: Reading) -> None:
        """For a move that takes no note but one in quotes."""
        if reading.unknown or reading.after_for:
            reading.refuse_note()
        self.play.narration = self.play.narration or reading.note

    def choose(self, question: str, options: Mapping[str, object]) -> str:
        """The value that the press carried, or the only option's. Otherwise ask, by label."""
        values = [*map(str, options.values())]
        if self.value in values or (len(values) == 1 and not self.value):
            return self.value or values[0]
        if self.value or not values:
            raise Stale
        # With no words yet, the answer leads on to the move's inputs.
        line, on = f"|{self.words.typed}" if self.words else "", self.scene.on(self.place)
        buttons = [
            Button(label, self.scene.verb, f"{self.move}|{value}{line}", on=on, once=True)
            for label, value in options.items()
        ]
        raise Question(question, buttons=buttons)

    # Who may

    def _player(self, place: int) -> int | None:
        return self.scene.roster[place].player(self.table)

    @property
    def hosts(self) -> bool:
        """Whether the member is the GM, or began the scene."""
        return self.play.is_gm or self.scene.owner == self.play.member.id

    @property
    def referees(self) -> bool:
        """Whether the member is the GM or, while the table has none, is taking part."""
        member = self.play.member.id
        involved = self.scene.owner == member or self.scene.played_by(self.table, member)
        return self.play.is_gm or bool(involved and not self.table.first(GmSeat))

    def require_referee(self, deed: str) -> None:
        if not self.referees:
            self.play.require_gm(deed)

    def controls(self, place: int) -> bool:
        player = self._player(place)
        return player == self.play.member.id or (self.play.is_gm if player else self.referees)

    def require_control(self, place: int, instead: Sequence[int] = ()) -> None:
        """One who pressed beside another's name is offered the move for any of theirs `instead`."""
        if self.controls(place):
            return
        player, scene = self._player(place), self.scene
        whose = f"{mention(player)} or the GM" if player else "the GM"
        refusal = self.play.denial(f"Only {whose} can do that for {bold(self.name(place))}.")
        refusal.buttons = [
            replace(
                scene.button(self.move, f"Do it for {self.name(at)}", at, self.value), once=True
            )
            for at in scene.played_by(self.table, self.play.member.id)
            if at in instead and self.place is not None and not self.words
        ]
        raise refusal

    def require_fresh(self, places: Iterable[int]) -> None:
        """Refuse a press whose button was drawn before one of these participants last moved."""
        roster = self.scene.roster
        if self.seen is not None and any(roster[place].moved > self.seen for place in places):
            raise Stale

    # How it is shown

    def show(self, summary: str = "", result: Card | None = None, *, topic: str = "") -> Show:
        """The board, after any result. Moves on one topic are told once, by the last of them."""
        if topic:
            self.play.topic = f"{self.scene.id} {topic}"
        return Show(self.scene, summary or (result.summary if result else ""), result=result)


def roster_names(scene: Scene, table: Table) -> Names[list[int]]:
    """The places of a scene's participants by name, and of numbered ones by their plural."""
    names: dict[str, list[int]] = {}
    called = [who.called(table) for who in scene.roster]
    for place, name in enumerate(called):
        stem, _, number = name.rpartition(" ")
        if stem and number.isdecimal():
            names.setdefault(plural(key_of(stem)), []).append(place)
    return Names("participant", names | {name: [at] for at, name in enumerate(called)}, many=True)
