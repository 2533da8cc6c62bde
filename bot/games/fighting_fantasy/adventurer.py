"""A hero or, with no Luck, a monster."""

from bot.games.fighting_fantasy.words import read_modifier
from bot.model.character import Character
from bot.model.refusal import Refusal
from bot.model.table import Table
from bot.model.text import bold, dotted
from bot.model.track import Track
from bot.play.cast import party_of
from bot.play.condition_rules import ConditionRules
from bot.play.conditions import Somebody, effects_on
from bot.words import Pattern
from rules import fighting_fantasy as ff
from rules.fighting_fantasy import Feat, Score

PROVISIONS = "Provisions"
DEAD, DYING = "Dead", "Dying"
"""At no Stamina. The dying could still be saved by Luck."""


class Adventurer(Character):
    kind = "ff.adventurer"
    game = "ff"

    feats: tuple[Feat, ...] = ()
    attacks: int = 1
    """Before Weaponskill."""
    has_cured: bool = False
    """In this scene."""
    has_hunted: bool = False
    """In this scene."""

    def is_alive(self) -> bool:
        return self.has(Score.STAMINA) and not self.track(Score.STAMINA).spent

    def require(self, track: str) -> Track:
        if not self.has(track):
            example = f"/character edit {self.name} {track.lower()} 9"
            raise Refusal(f"{bold(self.name)} has no {track}.", examples=[example])
        return self.track(track)

    def require_alive(self) -> None:
        stamina, name = self.require(Score.STAMINA), bold(self.name)
        if stamina.condition == DYING:
            raise Refusal(f"{name} is dying, and can only test Luck.", examples=["/fight luck"])
        if stamina.spent:
            cause = f"{name} is dead. If that is wrong, put their Stamina right."
            raise Refusal(cause, examples=[f"/stamina =1 {self.name}"])

    def describe(self) -> list[str]:
        reach = self.attacks + (Feat.WEAPONSKILL in self.feats)
        feats = dotted(*map(bold, self.feats))
        attacks = f"Attacks {bold(reach)}" if reach > 1 else None
        if not self.has(Score.LUCK):
            return [dotted(feats, attacks, "No Luck to test")]
        if not feats:
            return [dotted(attacks)]
        letters = "Reads and writes" if ff.is_literate(self.feats) else "Cannot read or write"
        return [feats, dotted(attacks, letters)]

    def vocabulary(self) -> list[str]:
        return [*self.feats, *filter(self.has, Score)]


def score_track(score: Score, value: int = 0, initial: int | None = None) -> Track:
    at_limit = DEAD if score is Score.STAMINA else ""
    return Track(name=score.value, value=value, maximum=initial, at_limit=at_limit)


def living_party(table: Table) -> list[Adventurer]:
    return [hero for hero in party_of(table, Adventurer) if hero.is_alive()]


_BONUS = Pattern("modifier", r"([-+] ?\d+)", read_modifier)
CONDITIONS = ConditionRules(terms=[_BONUS], effects=["-1", "-2", "-3", "+1", "+2"])
"""A condition's minus hinders everywhere, although a test's plus is harder."""


def bonus_of(table: Table, who: Somebody) -> int:
    return sum(effects_on(table, _BONUS, who))
