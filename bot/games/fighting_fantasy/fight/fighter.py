"""One of those in a fight, and the words for how they fight."""

from dataclasses import replace
from typing import Any

from pydantic import Field

from bot.games.fighting_fantasy.adventurer import Adventurer, bonus_of
from bot.games.fighting_fantasy.gear import attack_bonus
from bot.games.fighting_fantasy.words import read_modifier, signed
from bot.model.changes import Effects
from bot.model.participant import Participant
from bot.model.piece import Stored, new_token
from bot.model.table import Table
from bot.model.text import dotted
from bot.model.track import Amount
from bot.play.conditions import conditions_text
from bot.play.drawing import meter
from bot.words import Choice, Number, Pattern, Reading, Term
from rules import fighting_fantasy as ff
from rules.fighting_fantasy import Feat, Score

_BARE_HANDS = ("unarmed", "bare-handed", "barehanded", "bare handed")
_STRENGTH = "(?:my |your )?attack strength"
STANCES: dict[str, Term[object]] = {
    "unarmed": Choice("weapon", dict.fromkeys(_BARE_HANDS, True) | {"armed": False}),
    "two_handed": Choice("grip", {"two-handed": True, "two handed": True, "one-handed": False}),
    "ranged": Choice("range", {"ranged": True, "ranged attack": True, "in melee": False}),
    "mounted": Choice("mount", {"mounted": True, "on foot": False, "dismounted": False}),
    "modifier": Pattern(
        "change to Attack Strength",
        rf"(?:{_STRENGTH} )?([-+] ?\d+)(?: (?:to )?{_STRENGTH})?"
        rf"|(?:{_STRENGTH} (?:is )?(?:reduced|down)|reduce {_STRENGTH})(?: by)? (\d+)"
        rf"|(?:deduct|subtract) (\d+)(?: points?)? from {_STRENGTH}"
        rf"|add (\d+)(?: points?)? to {_STRENGTH}",
        lambda signed, down, less, more: read_modifier(signed or more or f"-{down or less}"),
    ),
    "damage": Number("damage", range(1, 21), "damage"),
}
"""The term for each field of a `Stance`."""
_WEAPONS = ("unarmed", "two_handed", "ranged")


class Stance(Stored):
    """How somebody is fighting. The fields are those of `ff.Fighter`."""

    unarmed: bool = False
    two_handed: bool = False
    ranged: bool = False
    mounted: bool = False
    modifier: int = Field(0, ge=-20, le=20)
    damage: int = Field(2, ge=1, le=20)


class Exchange(Stored):
    """A hero's attack or escape, kept so that the recap can tell it once, as Luck left it."""

    topic: str = Field(default_factory=new_token)
    clashes: tuple[ff.Clash, ...] = ()
    """An escape has none."""
    down: tuple[int, ...] = ()
    """Who had no Stamina just after the clashes."""
    luck: tuple[ff.Grade, ...] = ()
    effects: Effects = Field(default_factory=Effects)
    others: tuple[int, ...] = ()
    """Those fighting it out whose turns followed. `fought_on` is what came of them."""
    fought_on: Effects = Field(default_factory=Effects)
    ending: ff.Ending | None = None
    """Only if it ended the fight."""


class Fighter(Participant):
    hero: bool
    feats: tuple[Feat, ...] = ()
    attacks: int = Field(1, ge=1, le=10)
    """This and the Feats are for one that has no sheet."""
    stance: Stance = Field(default_factory=Stance)
    target: int | None = None
    escaped: bool = False
    overkill: Amount = 0
    """How far wounds went past the last point of Stamina. Luck has to make all of that up."""
    fights_on: bool = False
    """Its player chose Fight it out, so it takes its turns by itself."""
    last: Exchange | None = None

    def score(self, table: Table, score: Score) -> int:
        track = self.track(table, score)
        return track.value if track else 0

    def state(self, table: Table) -> ff.Fighter:
        """For the rules, with the numbers as they are now, so that any correction counts."""
        if self.has_left(table):
            return ff.Fighter(self.name, 0, 1, hero=self.hero, escaped=True)
        sheet = self.sheet(table, Adventurer) or self
        can_wield = (Feat.WEAPONSKILL in sheet.feats or not self.hero) and not self.stance.unarmed
        in_melee = not (self.stance.unarmed or self.stance.ranged)
        gear = (
            attack_bonus(sheet.bag, armed=in_melee)
            if isinstance(sheet, Adventurer) and self.hero
            else 0
        )
        altered: dict[str, Any] = {
            "two_handed": self.stance.two_handed and can_wield,
            "modifier": self.stance.modifier + bonus_of(table, self) + gear,
        }
        return ff.Fighter(
            sheet.name,
            self.score(table, Score.SKILL),
            self.score(table, Score.STAMINA) or -self.overkill,
            self.score(table, Score.LUCK),
            sheet.feats,
            sheet.attacks,
            hero=self.hero,
            target=self.target,
            escaped=self.escaped,
            **dict(self.stance) | altered,
        )

    def take_stance(self, table: Table, reading: Reading) -> None:
        """Fight as the words say. Taking up one kind of weapon puts down any other."""
        said = {name: reading.get(term) for name, term in STANCES.items() if term in reading}
        put_down = dict.fromkeys(_WEAPONS, False) if any(map(said.get, _WEAPONS)) else {}
        self.stance = self.stance.model_copy(update=put_down | said)
        # The rules refuse a stance that they do not allow.
        replace(self.state(table), **dict(self.stance))

    def stamina(self, table: Table, *, bar: bool = True) -> str:
        return meter(self.called(table), self.track(table, Score.STAMINA), with_bar=bar)

    def row(self, table: Table, remark: str, *, crowded: bool = False) -> str:
        """For the board. A hero's Skill gives way to whom they face, unless it is altered."""
        state, stance = self.state(table), self.stance
        skill = self.shown(table, f"Skill\xa0{state.skill}{signed(state.bonus)}")
        luck = self.shown(table, f"Luck\xa0{state.luck}" * self.hero)
        attacks = self.shown(table, f"Attacks\xa0{state.reach}" * (state.reach > 1))
        ways = [name.replace("_", "-") for name, value in stance if value is True]
        ways.append(f"damage\xa0{stance.damage}" * (stance.damage != Stance().damage))
        ways.append(conditions_text(table, self))
        if not self.hero:
            return dotted(self.stamina(table, bar=not crowded), skill, attacks, *ways, remark)
        numbers = dotted(skill, "" if remark else attacks, *ways)
        rest = [numbers * (not remark or stance != Stance() or any(ways)), remark]
        return "\n".join(filter(None, [dotted(self.stamina(table, bar=False), luck), *rest]))
