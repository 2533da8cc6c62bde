"""A turn order, in any game, and its board. It runs beside a fight or without one."""

import re
from collections.abc import Sequence
from typing import Self

from pydantic import Field, model_validator

from bot.model.activity import under_way
from bot.model.card import Block, Button, Card, Row
from bot.model.character import Character
from bot.model.participant import Participant
from bot.model.references import Ref
from bot.model.scene import Scene
from bot.model.seats import gms_of
from bot.model.table import Table
from bot.model.text import bold, count, die, dotted, italic
from bot.play.conditions import conditions_text

ROLL_INITIATIVE = Button("Roll initiative…", "turn initiative")
SHEET_IN_TURN = "sheet in turn"
MOST_IN_ORDER = 40
MOST_EVER = 100
"""Counting those who were removed, since a roster only grows."""


class Entrant(Participant):
    score: int | None = None
    dice: list[tuple[int, int]] = Field(default_factory=list)
    """Each die's sides and face."""
    skips: bool = False
    """It loses its next turn."""
    source: tuple[Ref, int] | None = None
    """For one with no sheet, the scene that keeps its numbers, and its place there."""

    def original(self, table: Table) -> Participant:
        scene = table.get(Scene, self.source[0]) if self.source else None
        place = self.source[1] if self.source else 0
        return scene.roster[place] if scene and 0 <= place < len(scene.roster) else self

    def is_in(self, scene: Scene) -> bool:
        kept_by = self.source and self.source[0]
        return kept_by == scene.id or scene.place_of(self.character) is not None

    def state(self, table: Table) -> str:
        """Such as Fainted."""
        tracks = (self.sheet(table, Character) or self.original(table)).tracks
        return next((track.condition for track in tracks if track.condition), "")

    def is_out(self, table: Table) -> bool:
        """A fallen player keeps their turn, which many games give them something to do in."""
        return self.has_left(table) or bool(self.state(table) and not self.player(table))

    def has_left(self, table: Table) -> bool:
        """One that a scene kept is gone with that scene, unless a member plays it."""
        if self.source and not self.member:
            scene = table.get(Scene, self.source[0])
            return scene is None or scene.finished
        return super().has_left(table)


class TurnOrder(Scene):
    kind = "turn_order"
    verb = "order move"
    command = "turn"
    alone = True
    in_story = False

    entrants: list[Entrant] = Field(max_length=MOST_EVER)
    order: list[int] = Field(default_factory=list, max_length=MOST_IN_ORDER)
    """Places in the roster, first to last."""
    up: int = 0
    """The place of whoever has the turn."""
    round: int = Field(default=1, ge=1)
    begun: bool = False
    """A turn has been passed on. Until then it belongs to whoever is first."""
    rule: str = ""
    """What the GM said to roll, in the place of each game's own rule."""
    rolled_by: str = ""
    """What was rolled, for the footer; empty if the GM only listed names."""

    @model_validator(mode="after")
    def _list_only_entrants(self) -> Self:
        """An imported file may have been edited by hand."""
        listed = set(self.order)
        if len(listed) < len(self.order) or not listed <= set(range(len(self.entrants))):
            raise ValueError("The order lists somebody twice, or somebody whom it does not have")
        if listed and self.up not in listed:
            raise ValueError("The turn belongs to nobody in the order")
        return self

    @property
    def roster(self) -> Sequence[Entrant]:
        return self.entrants

    @property
    def title(self) -> str:
        return "The turn order"

    def round_now(self, table: Table) -> int:
        return self.round

    def has_acted(self, table: Table, place: int) -> bool:
        return place in self.order[: self.order.index(self.up)]

    def waiting(self, table: Table) -> list[int]:
        return [self.up]

    def awaited(self, table: Table) -> list[int]:
        """On an NPC's turn, the GM."""
        if self.finished or self.entrants[self.up].player(table):
            return super().awaited(table)
        return gms_of(table)

    def pass_on(self, table: Table) -> list[int]:
        """Give the turn to the next who can take it. Returns those who lost theirs on the way."""
        able = [place for place in self.order if not self.entrants[place].is_out(table)]
        skipped, at = [], self.order.index(self.up)
        self.begun = True
        self.next_step()
        while True:
            at = (at + 1) % len(self.order)
            self.round += at == 0
            self.up = self.order[at]
            if self.entrants[self.up].skips:
                self.entrants[self.up].skips = False
                skipped.append(self.up)
            elif self.up in able or not able:
                return skipped

    def rearrange(self, order: list[int]) -> None:
        """The turn stays where it is, once play has begun."""
        self.order = order
        if not self.begun and self.up != order[0]:
            self.up = order[0]
            self.next_step()

    def sheet_up(self, table: Table) -> Character | None:
        return self.entrants[self.up].sheet(table, Character)

    def card(self, table: Table) -> Card:
        if self.finished:
            return Card(dotted("The turn order has ended", count(self.round, "round")))
        shown = (at for at in self.order if at == self.up or not self.entrants[at].has_left(table))
        # In a game with no board of its own, the turn is played from there.
        sheet = [Button("Sheet", SHEET_IN_TURN)] if self.sheet_up(table) else []
        rolled = re.search(r"d\d", self.rolled_by, re.IGNORECASE)
        return Card(
            dotted("🔄 Turn order", f"round {self.round}", self.note),
            [self._row(table, place) for place in shown],
            controls=[*sheet, self.plan_button(), self.nudge_button(), self.more_button()],
            footer=self.rolled_by
            and f"{'Rolled with' if rolled else 'In order of'} {self.rolled_by}",
        )

    def _row(self, table: Table, place: int) -> Block:
        who = self.entrants[place]
        dice = "" if self.begun else " ".join(die(*rolled) for rolled in who.dice)
        score = "" if who.score is None else str(who.score)
        if dice:
            score = dice if [face for _, face in who.dice] == [who.score] else f"{dice} → {score}"
        remarks = dotted(
            "has left the table" * who.has_left(table),
            who.state(table).lower(),
            "skips a turn" * who.skips,
        )
        text = dotted(
            bold(who.called(table)),
            who.shown(table, score, italic("hidden") if score else ""),
            remarks and italic(remarks),
            conditions_text(table, who.original(table)),
        )
        if place != self.up:
            return text
        return Row(f"▶️ {text}", self.button("next", "Next turn", place, primary=True))

    def row_on(self, table: Table, other: Scene) -> Block:
        """A fight's board follows its results down the channel, and leaves this one behind."""
        if other.round_now(table) is None:
            return ""
        name = self.entrants[self.up].called(table)
        return Row(f"▶️ {bold(name)}'s turn", self.button("next", "Next turn"))


def running(table: Table) -> TurnOrder | None:
    return next(iter(under_way(table, TurnOrder)), None)


def end_order_with(table: Table, ended: Scene) -> list[str]:
    """End the order that a fight's NPCs are in, unless another goes on. Returns a line if so."""
    order = running(table)
    if order is None or not ended.live or ended.round_now(table) is None:
        return []
    npcs = (order.entrants[at] for at in order.order if not order.entrants[at].player(table))
    others = (one for one in under_way(table, Scene) if one is not order and one.round_now(table))
    if any(others) or not any(npc.is_in(ended) for npc in npcs):
        return []
    order.finished = True
    return [italic("The turn order ends too.")]
