"""`/test` in Tails."""

from dataclasses import dataclass

from bot.games.tails.pony import Pony
from bot.games.tails.words import DIE, DIFFICULTY, NAMED_DIFFICULTY, TRAIT
from bot.model.card import Card, Tone
from bot.model.refusal import Refusal
from bot.model.text import bold, dotted
from bot.play.calls import Result
from bot.play.drawing import headline, who
from bot.play.game import Reply, Test, Verb
from bot.play.play import Play
from bot.words import Choice
from rules import tails
from rules.tails import Grade, take_test

TERMS = (TRAIT, DIE, DIFFICULTY, NAMED_DIFFICULTY)
TONES = {
    Grade.AMAZING_SUCCESS: Tone.GREAT,
    Grade.SUCCESS: Tone.GOOD,
    Grade.FAILURE: Tone.BAD,
    Grade.BAD_LUCK: Tone.AWFUL,
}


@dataclass(frozen=True)
class TailsTest(Test):
    name: str
    note: str
    test: tails.Test
    labels: tuple[str, ...]
    """What each die is, such as `Body d8`."""

    def roll(self, play: Play) -> tuple[Reply, Result]:
        outcome = take_test(self.test, play.dice)
        tone = TONES[outcome.grade] if outcome.grade else Tone.PLAIN
        difficulty = self.test.difficulty
        dice = [
            f"{label}: {bold(face) if face == outcome.result else face}"
            for label, face in zip(self.labels, outcome.faces, strict=True)
        ]
        against = f"Difficulty {difficulty}" if difficulty else "Difficulty up to the GM"
        result = Result(
            outcome=outcome.grade or f"Rolled {outcome.result}",
            tone=tone,
            passed=outcome.result >= difficulty if difficulty else None,
            rank=outcome.result,
            detail=f"rolled {outcome.result}" if outcome.grade else "",
        )
        card = Card(
            headline(result.outcome, tone),
            [who(self.name, self.note), dotted(*dice)],
            tone=tone,
            footer=play.understood(" + ".join(self.labels), against),
        )
        return card, result


def read_test(play: Play) -> TailsTest:
    pony = play.actor(Pony)
    talents = Choice(
        "talent", {each.name: each for each in pony.sheet.talents} if pony else {}, many=True
    )
    reading = play.read(*TERMS, talents)
    trait, used = reading.get(TRAIT), list(dict.fromkeys(reading.all(talents)))
    difficulty = reading.one_of("Difficulty", DIFFICULTY, NAMED_DIFFICULTY)
    if not trait and not used:
        reading.doubt(TRAIT, talents)
    typed = [sides for dice in reading.all(DIE) for sides in dice]
    dice: list[tuple[str, int]] = []
    if trait and (typed or pony):
        sides = typed.pop(0) if typed or not pony else pony.sheet.die(trait)
        dice.append((f"{trait.title()} ", sides))
    dice += [(f"{each.name} ", typed.pop(0) if typed else each.die) for each in used]
    dice += [("", sides) for sides in typed]
    if not dice:
        raise Refusal("Which die? Type it, or make a character and name a trait or talent.")
    return TailsTest(
        pony.name if pony else play.member.name,
        reading.note,
        tails.Test(tuple(sides for _, sides in dice), difficulty),
        tuple(f"{label}d{sides}" for label, sides in dice),
    )


VERB = Verb(
    "test",
    read_test,
    about="Roll a trait and any talents against a Difficulty. The best die counts.",
    examples=["/test body d8 dc4", "/test body d6 d8 dc4", "/test mind d6 hard"],
    terms=TERMS,
)
