"""The words of Fighting Fantasy."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.model.refusal import Refusal
from bot.model.text import listing
from bot.words import Choice, Flag, Pattern, Reading, within
from rules.fighting_fantasy import Feat, Score

SCORES = range(100)
STAMINAS = range(1000)

FEAT_WORDS = {feat.lower(): feat for feat in Feat} | {
    "animal-kinship": Feat.ANIMAL_KINSHIP,
    "kinship": Feat.ANIMAL_KINSHIP,
    "sixth-sense": Feat.SIXTH_SENSE,
    "6th sense": Feat.SIXTH_SENSE,
    "weapon skill": Feat.WEAPONSKILL,
    "weapon-skill": Feat.WEAPONSKILL,
}
FEAT = Choice("Feat", FEAT_WORDS)
FEATS = Choice("Feat", FEAT_WORDS, many=True)
THE_FEATS = f"The Feats are {listing(Feat)}."


@dataclass(frozen=True)
class Typed:
    """A score as in `stamina 20`, or `stamina 14/20` where it is not at its Initial value."""

    initial: int
    current: int | None = None

    @property
    def now(self) -> int:
        return self.initial if self.current is None else self.current


def check_score(score: Score, value: int, least: int = 0) -> int:
    return within(score, (STAMINAS if score is Score.STAMINA else SCORES)[least:], value)


def _typed_score(score: Score) -> Pattern[Typed]:
    def convert(first: str, initial: str) -> Typed:
        if not initial:
            return Typed(check_score(score, int(first)))
        typed = Typed(check_score(score, int(initial), least=1), check_score(score, int(first)))
        if typed.now > typed.initial:
            raise Refusal(f"{score} cannot be above its Initial value. The current one goes first.")
        return typed

    word = score.lower()
    return Pattern(score, rf"{word} ?[:=]? ?(\d+)(?: ?/ ?(\d+))?", convert, [word])


TYPED: Mapping[Score, Pattern[Typed]] = {score: _typed_score(score) for score in Score}


def typed_scores(reading: Reading) -> dict[Score, Typed]:
    return {score: typed for score, term in TYPED.items() if (typed := reading.get(term))}


OWNED = (FEAT, Flag("skill", "luck"), Pattern("score", r"(?:skill|luck)\d+", lambda: True))
