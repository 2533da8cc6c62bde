"""What a pony is made of."""

from dataclasses import dataclass
from enum import StrEnum

from rules.tails.ladder import check_die


class Trait(StrEnum):
    BODY = "body"
    MIND = "mind"
    CHARM = "charm"


@dataclass(frozen=True)
class Talent:
    name: str
    die: int

    def __post_init__(self) -> None:
        check_die(self.die)


@dataclass(frozen=True)
class Sheet:
    body: int = 6
    mind: int = 6
    charm: int = 6
    talents: tuple[Talent, ...] = ()

    def __post_init__(self) -> None:
        for trait in Trait:
            check_die(self.die(trait))

    def die(self, trait: Trait) -> int:
        return {Trait.BODY: self.body, Trait.MIND: self.mind, Trait.CHARM: self.charm}[trait]

    @property
    def stamina(self) -> int:
        """The maximum that follows from the dice."""
        return self.body + self.mind
