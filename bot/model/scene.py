"""Play that has participants, and buttons for their moves."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import ClassVar

from bot.model.activity import Activity
from bot.model.card import Block, Button, Card, Menu, Option
from bot.model.participant import Participant
from bot.model.references import Ref
from bot.model.request import On
from bot.model.table import Table

MORE = "more"
"""The move that every scene has: it lists, in private, what that member may do."""


class Scene(Activity):
    """Its card is its board. Participants are known by their place in the roster."""

    verb: ClassVar[str]
    """The verb that its buttons send, which `Moves` answers. Like `kind`, it never changes."""
    command: ClassVar[str] = ""
    """The slash command that its moves are typed after, for a plan that names none."""
    plan_warning: ClassVar[str] = ""
    """What somebody who plans a move in it should know."""
    in_story: ClassVar[bool] = True
    """False for one that only keeps turns, which a recap does not tell as a scene."""

    note: str = ""
    moves: int = 0
    """How many times `mark_moved` has been called."""
    round_counted: int | None = None
    """The latest round whose start `rounds_passed` has reported."""

    @property
    @abstractmethod
    def roster(self) -> Sequence[Participant]:
        """Everyone who has taken part. It only grows, so that places keep their meaning."""

    def waiting(self, table: Table) -> list[int]:
        """The places of those who are to act next."""
        return []

    def in_turn(self, table: Table) -> list[int]:
        """The places whose turn it is, for plans. They may be more than it is waiting for."""
        return self.waiting(table)

    def round_now(self, table: Table) -> int | None:
        """The round that its board shows, from 1; None if it is not played in rounds."""
        return None

    def has_acted(self, table: Table, place: int) -> bool:
        """Whether their part in that round is over. A new condition then counts from the next."""
        return False

    def numbers_of(self, table: Table, place: int) -> Mapping[str, str]:
        """What `Sheets.numbers` would give for a participant who has no sheet."""
        return {track.name: str(track.value) for track in self.roster[place].tracks}

    def usual_moves(self) -> Mapping[str, str]:
        """What a player can plan or narrate by tapping: labels, each with its whole command."""
        return {}

    def moves_for_test(self, table: Table, character: Ref, line: str) -> list[Button]:
        """Its moves that a test of that character's may have been meant as, with all it said."""
        return []

    def row_on(self, table: Table, other: "Scene") -> Block:
        """What it adds to another scene's board while both go on."""
        return ""

    def drawn(self, table: Table) -> Card:
        card = super().drawn(table)
        if not self.loaded:
            return card
        others = table.all(Scene, lambda one: one.loaded and one.id != self.id)
        rows = [row for other in others if (row := other.row_on(table, self))]
        return replace(card, lines=[*card.lines, *rows]) if rows else card

    def awaited(self, table: Table) -> list[int]:
        players = (self.roster[place].player(table) for place in self.waiting(table))
        return [] if self.finished else list(dict.fromkeys(filter(None, players)))

    def played_by(self, table: Table, member_id: int) -> list[int]:
        return [place for place, who in enumerate(self.roster) if who.player(table) == member_id]

    def place_of(self, character: Ref | None) -> int | None:
        places = (place for place, who in enumerate(self.roster) if who.character == character)
        return next(places, None) if character else None

    def mark_moved(self, places: Iterable[int]) -> None:
        """Make the buttons already posted for these participants stale, and leave the others'."""
        self.moves += 1
        for place in places:
            self.roster[place].moved = self.moves

    def on(self, place: int | None = None, *, lasting: bool = False) -> On:
        """For a control that goes stale with the next step, unless it is `lasting`."""
        return On(self.id, "" if lasting or self.finished else self.step, place, self.moves)

    def button(
        self,
        move: str,
        label: str,
        place: int | None = None,
        value: object = "",
        *,
        primary: bool = False,
        lasting: bool = False,
    ) -> Button:
        """A button that makes a move, for one participant if a place is given."""
        on = self.on(place, lasting=lasting)
        return Button(label, self.verb, f"{move}|{value}", on=on, primary=primary)

    def button_saying(
        self, line: str, move: str, label: str, place: int | None = None, value: object = ""
    ) -> Button:
        """A button that makes the move as if that line had been typed after it."""
        button = self.button(move, label, place, value)
        return replace(button, words=f"{button.words}|{line}") if line else button

    def menu(
        self, move: str, label: str, options: Sequence[Option], place: int | None = None
    ) -> Menu:
        """A menu whose pick becomes the move's value."""
        return Menu(label, self.verb, f"{move}|", on=self.on(place), options=options)

    def more_button(self) -> Button:
        return self.button(MORE, "More…", lasting=True)

    def nudge_button(self) -> Button:
        return Button("Nudge", "turn nudge", on=On(self.id))

    def plan_button(self) -> Button:
        return Button("Plan…", "turn plan", on=On(self.id))

    def narrate_button(self) -> Button:
        return Button("Narrate…", "turn narrate", on=On(self.id))
