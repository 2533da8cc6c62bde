"""A pony, or any other creature in Tails."""

from pydantic import Field

from bot.model.battle_map import Mover, Pace
from bot.model.card import Button
from bot.model.condition import Condition
from bot.model.participant import Participant
from bot.model.references import Ref
from bot.model.refusal import Refusal
from bot.model.seats import GmSeat
from bot.model.table import Table
from bot.model.text import bold, count, dotted, italic, listing
from bot.model.track import Track
from bot.play.conditions import condition_called, put_condition
from bot.play.order import running
from bot.words import quote
from rules import tails
from rules.tails import Pool, Roll
from rules.tails.mounts import USUAL_SPEED, squares
from rules.tails.sheet import Boost, Sheet, Size, Talent, Trait
from rules.tails.talents import ARMOUR_OF, is_used_up, uses_a_session

STAMINA = Track(name="Stamina", at_limit="Fainted")
TOKENS = Track(name="Tokens")
MANA_POOL = Track(name="Mana")
PRONE = "prone"
TRAITS = {trait.title(): trait for trait in Trait}


class Pony(Mover):
    kind = "tails.pony"
    game = "tails"
    always_seen = ("riding", "passenger")
    yards_a_square = 2

    sheet: Sheet = Sheet()
    families: dict[str, str] = Field(default_factory=dict)
    """By talent, the family that it was written with: Keen Knowledge, for History."""
    used: list[str] = Field(default_factory=list)
    """The talents that it has rolled since its last level."""
    spent: dict[str, int] = Field(default_factory=dict)
    """How often it has used each talent that a session limits."""
    had_balm: bool = False
    """It has had ponybalm since it last slept."""
    riding: Ref | None = None
    """Its mount or vehicle."""
    passenger: bool = False
    moved: int = 0
    """How many squares it has gone in the round `moved_in`."""
    moved_in: str = ""

    def describe(self) -> list[str]:
        sheet = self.sheet
        traits = (f"{name} {bold(f'd{sheet.die(trait)}')}" for name, trait in TRAITS.items())
        talents = [*map(self._talent_text, sheet.talents), *map(boost_text, sheet.boosts)]
        about = dotted(
            sheet.kind,
            sheet.element and f"Element of {sheet.element}",
            f"Level {sheet.level}" if sheet.level > 1 else None,
            f"Armour {self.armour}" if self.armour else None,
            None if sheet.speed is None else f"Speed {distance(sheet.speed)}",
            None if sheet.size is Size.MEDIUM else sheet.size.title(),
            "Two-legged" if sheet.biped else None,
            "Vehicle" if sheet.vehicle else None,
        )
        quirks = f"Quirks: {listing(sheet.quirks)}" if sheet.quirks else ""
        return [dotted(*traits), dotted(*talents), about, quirks]

    def _talent_text(self, talent: Talent) -> str:
        left = self.uses_left(talent.name) if talent.name in self.spent else None
        remark = "" if left is None else italic(f"({left} left)" if left else "(used)")
        return f"{talent.name} {bold(f'd{talent.die}')} {remark}".strip()

    def vocabulary(self) -> list[str]:
        names = [talent.name for talent in self.sheet.talents]
        return [*dict.fromkeys([*names, *(boost.name for boost in self.sheet.boosts)])]

    def has_boost(self, name: str) -> bool:
        return any(boost.name == name for boost in self.sheet.boosts)

    def talent_spellings(self) -> dict[str, str]:
        """Each talent by its name, and by its family and name."""
        in_full = {f"{family} {name}": name for name, family in self.families.items()}
        return in_full | {name: name for name in self.vocabulary()}

    @property
    def armour(self) -> int:
        """Its own, and that of what it wears."""
        return self.sheet.armour + sum(ARMOUR_OF.get(name, 0) for name in self.worn)

    @property
    def speed(self) -> int:
        return USUAL_SPEED if self.sheet.speed is None else self.sheet.speed

    def wound(self, damage: int) -> int:
        return tails.damage(damage, self.armour)

    @property
    def tokens(self) -> Track:
        """Its Tokens of Friendship. An NPC has no such track until it needs one."""
        self.take_up()
        return self.track(TOKENS.name)

    def take_up(self) -> None:
        if not self.has(TOKENS.name):
            self.tracks.append(TOKENS.model_copy())

    def die_of(self, name: str) -> int | None:
        """The size of a trait's or a talent's die, if the sheet has it."""
        if name in TRAITS:
            return self.sheet.die(TRAITS[name])
        talent = self.sheet.talent(name)
        return talent.die if talent else None

    def note_use(self, dice: Pool) -> None:
        talents = (self.sheet.talent(die.name) for die in dice)
        names = (talent.name for talent in talents if talent)
        self.used = list(dict.fromkeys([*self.used, *names]))

    def uses_left(self, name: str) -> int | None:
        """In this session; None if there is no limit."""
        talent = self.sheet.talent(name)
        if talent is None or (most := uses_a_session(talent)) is None:
            return None
        return max(most - self.spent.get(talent.name, 0), 0)

    def use_up(self, roll: Roll) -> None:
        """Count the roll against any talent that a session limits."""
        for talent in self.sheet.talents:
            if is_used_up(talent, roll):
                self.spent[talent.name] = self.spent.get(talent.name, 0) + 1

    def used_up(self, name: str) -> Refusal:
        return Refusal(
            f"{bold(self.name)} has used {name} for this session. The GM begins the next.",
            buttons=[Button("New session", "rest", f"{self.game} new session", once=True)],
        )

    @property
    def fainted(self) -> bool:
        stamina = self.held(STAMINA.name)
        return stamina is not None and stamina.spent

    @property
    def is_hurt(self) -> bool:
        stamina = self.held(STAMINA.name)
        return stamina is not None and stamina.value != stamina.maximum

    def require_awake(self) -> None:
        if self.fainted:
            raise Refusal(
                f"{bold(self.name)} has fainted, and can do nothing until some Stamina is back.",
                examples=["/rest", "/stamina +1"],
            )

    def mount(self, table: Table) -> "Pony | None":
        """What it is riding. A mount that has fainted carries nobody."""
        mount = table.get(Pony, self.riding)
        return mount if mount and not mount.fainted else None

    def rider(self, table: Table) -> "Pony | None":
        """Who has its reins, and is awake."""
        riders = table.all(Pony, lambda pony: pony.riding == self.id and not pony.passenger)
        return next((pony for pony in riders if not pony.fainted), None)

    def pace(self, table: Table) -> Pace:
        self.require_awake()
        if condition_called(self.conditions, PRONE):
            stand = Button("Stand up", "track", f"{quote(self.name)} clear {PRONE}", once=True)
            raise Refusal(f"{bold(self.name)} is prone, and must stand up first.", buttons=[stand])
        mount = self.mount(table)
        if mount and (self.passenger or mount.owner not in (None, self.owner)):
            raise Refusal(f"{bold(self.name)} is carried, and goes where {bold(mount.name)} does.")
        speed = (mount or self).speed
        whose = f"{mount.name}'s " if mount else ""
        why = Participant.of(mount or self).shown(table, f"{whose}Speed {speed} yards")
        gone = self.gone(table)
        walk, run = (max(squares(yards) - gone, 0) for yards in (speed, 2 * speed))
        return Pace(walk, run, dotted(why, f"{gone} moved this round" if gone else None))

    def gone(self, table: Table) -> int:
        """The squares that it has moved in this round. Only a turn order limits moves to one."""
        return self.moved if self.moved_in == _round_at(table) else 0

    def note_move(self, table: Table, squares: int) -> None:
        if now := _round_at(table):
            self.moved, self.moved_in = self.gone(table) + squares, now


def _round_at(table: Table) -> str | None:
    order = running(table)
    return f"{order.id} {order.round}" if order else None


def knock_prone(conditions: list[Condition]) -> None:
    """One who is prone already keeps whatever effect the GM gave that."""
    if not condition_called(conditions, PRONE):
        put_condition(conditions, Condition(name=PRONE))


def people_at(table: Table, *also: int) -> int:
    """The players and the GM: how many Tokens a new pony, or a new level, brings."""
    players = {*also, *(pony.owner for pony in table.all(Pony) if pony.owner)}
    seat = table.first(GmSeat)
    return len(players) + (not seat or players.isdisjoint(seat.holders.members))


def distance(yards: int) -> str:
    return f"{count(yards, 'yard')} ({count(squares(yards), 'square')})"


def boost_text(boost: Boost, name: str = "") -> str:
    """`Iron Hooves upgrades Body`, which is also how it is typed."""
    return f"{name or boost.name} {'re-rolls' if boost.reroll else 'upgrades'} {boost.die}".strip()
