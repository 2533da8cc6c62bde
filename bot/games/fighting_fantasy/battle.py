"""A fight on a table: who is in it, and how it keeps step with their sheets."""

from typing import Self

from pydantic import Field, model_validator

from bot.games.fighting_fantasy.adventurer import Adventurer
from bot.games.fighting_fantasy.battle_card import draw
from bot.games.fighting_fantasy.ranks import Combatant, News, Ranks
from bot.model.activity import Activity
from bot.model.card import Card
from bot.model.refusal import Refusal
from bot.model.table import Table
from bot.model.text import bold, listing
from bot.words import key_of
from rules import fighting_fantasy as ff
from rules.fighting_fantasy import Score

MOST_A_SIDE = 12


class Battle(Activity):
    kind = "ff.fight"
    game = "ff"

    state: ff.Fight
    """As the last move left it. Sheets may have changed since, so read it through `ranks`."""
    combatants: list[Combatant] = Field(default_factory=list)
    """One for each fighter, in the same order."""
    note: str = ""
    can_escape: bool = True
    news: News = Field(default_factory=News)
    understood: str = ""

    @model_validator(mode="after")
    def _refer_only_to_fighters(self) -> Self:
        """An imported file may have been edited by hand."""
        fight, news = self.state, self.news
        wounds = [*fight.wounds, *(each.wound for each in news.gambles)]
        pairs = [*fight.held, *((each.hero, each.foe or 0) for each in wounds)]
        pairs += [(each.hero, each.foe) for each in news.clashes]
        places = {*fight.acted, *news.escapes, *(each.fighter for each in news.tallies)}
        size = len(fight.fighters)
        if len(self.combatants) != size or size > 2 * MOST_A_SIDE:
            raise ValueError(
                f"A fight has one combatant for each of up to {2 * MOST_A_SIDE} fighters"
            )
        if not places.union(*pairs) <= set(range(size)):
            raise ValueError("The fight refers to a fighter that it does not have")
        return self

    def ranks(self, table: Table) -> Ranks:
        return Ranks.of(self.state, self.combatants, table)

    @property
    def title(self) -> str:
        foes = [each.name for each in self.state.fighters if not each.hero]
        return f"The fight with {listing(foes if len(foes) < 4 else [*foes[:2], 'others'])}"

    def awaited(self, table: Table) -> list[int]:
        ranks = self.ranks(table)
        players = map(ranks.player, (*ranks.fight.dying, *ranks.fight.waiting))
        return list(dict.fromkeys(filter(None, players)))

    def card(self, table: Table) -> Card:
        return draw(self, self.ranks(table))

    def place_of(self, adventurer: Adventurer) -> int | None:
        ids = [each.character for each in self.combatants]
        return ids.index(adventurer.id) if adventurer.id in ids else None

    def engages(self, adventurer: Adventurer) -> bool:
        at = self.place_of(adventurer)
        return not self.finished and at is not None and not self.state.fighters[at].escaped

    def offers_luck(self, table: Table, adventurer: Adventurer) -> bool:
        heroes = {wound.hero for wound in self.ranks(table).fight.gambles}
        return not self.finished and self.place_of(adventurer) in heroes

    def enlist(self, fighter: ff.Fighter, combatant: Combatant) -> None:
        fighters = self.state.fighters
        if any(key_of(each.name) == key_of(fighter.name) for each in fighters):
            raise Refusal(f"{bold(fighter.name)} is in this fight already.")
        if sum(each.hero == fighter.hero for each in fighters) >= MOST_A_SIDE:
            raise Refusal(f"A fight holds at most {MOST_A_SIDE} on each side.")
        self.state = self.state.joined_by(fighter)
        self.combatants.append(combatant)

    def record(self, table: Table, fight: ff.Fight) -> None:
        """Keep the fight as it now stands, and write its Stamina and Luck to the sheets."""
        before, ranks = self.state, self.ranks(table)
        for sheet, fighter in zip(ranks.sheets, fight.fighters, strict=True):
            for score, value in ((Score.STAMINA, fighter.stamina), (Score.LUCK, fighter.luck)):
                if sheet and sheet.has(score):
                    sheet.track(score).set(value)
        self.state = fight = fight.moved_on()
        self.finished |= fight.ending is not None
        if fight.round != before.round:
            self.next_step()
