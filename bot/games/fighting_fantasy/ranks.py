"""Who the fighters are at the table, and what a fight's card has to tell."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pydantic import Field

from bot.games.fighting_fantasy.adventurer import Adventurer
from bot.model.piece import DiscordId, Stored
from bot.model.table import Table
from bot.model.track import Amount, Track
from rules import fighting_fantasy as ff
from rules.fighting_fantasy import Score


class Combatant(Stored):
    character: str | None = None
    member: DiscordId | None = None
    """Who plays a hero that has no sheet."""
    initial: Amount
    """Stamina, for one that has no sheet."""
    hidden: bool = False
    """It was when it joined, and stays so if its sheet is deleted."""
    fights_on: bool = False
    """Its player chose Fight it out, so it takes its turns by itself."""


class Gamble(Stored):
    wound: ff.Wound
    luck: int
    outcome: ff.Outcome


class Tally(Stored):
    """One fighter's part in several rounds."""

    fighter: int
    wounds: int
    fell_in: int | None = None


class News(Stored):
    """The latest round, blow by blow, or an account of several."""

    clashes: list[ff.Clash] = Field(default_factory=list)
    escapes: list[int] = Field(default_factory=list)
    gambles: list[Gamble] = Field(default_factory=list)
    rounds: tuple[int, int] | None = None
    """The first and the last of those that were fought out."""
    tallies: list[Tally] = Field(default_factory=list)


@dataclass(frozen=True)
class Ranks:
    """A fight with its fighters as their sheets have them now, so that any correction counts."""

    fight: ff.Fight
    combatants: Sequence[Combatant]
    sheets: Sequence[Adventurer | None]

    @classmethod
    def of(cls, fight: ff.Fight, combatants: Sequence[Combatant], table: Table) -> "Ranks":
        sheets = [table.get(Adventurer, each.character or "") for each in combatants]
        fighters = tuple(map(_refreshed, fight.fighters, combatants, sheets))
        return cls(replace(fight, fighters=fighters).moved_on(), combatants, sheets)

    def name(self, at: int) -> str:
        return self.fight.fighters[at].name

    def player(self, at: int) -> int | None:
        sheet = self.sheets[at]
        return sheet.owner if sheet else self.combatants[at].member

    def hidden(self, at: int) -> bool:
        sheet = self.sheets[at]
        return sheet.hidden if sheet else self.combatants[at].hidden

    def stamina(self, at: int) -> Track:
        sheet, left = self.sheets[at], max(self.fight.fighters[at].stamina, 0)
        initial: int | None = self.combatants[at].initial
        if sheet and sheet.has(Score.STAMINA):
            initial = sheet.track(Score.STAMINA).maximum
        return Track(name=Score.STAMINA, value=left, maximum=initial)


def _refreshed(fighter: ff.Fighter, combatant: Combatant, sheet: Adventurer | None) -> ff.Fighter:
    if sheet is None:
        # Nobody is left to take a deleted hero's turns.
        return replace(fighter, escaped=True) if fighter.hero and combatant.character else fighter
    now = sheet.fighter(hero=fighter.hero)
    return replace(
        fighter,
        name=now.name,
        skill=now.skill,
        # A track stops at zero, but Luck has to make up every point below it.
        stamina=now.stamina or min(fighter.stamina, 0),
        luck=now.luck,
        feats=now.feats,
        attacks=now.attacks,
        two_handed=fighter.two_handed and (ff.Feat.WEAPONSKILL in now.feats or not now.hero),
    )
