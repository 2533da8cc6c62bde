"""A pony's sheet, and the words that make one."""

from dataclasses import replace

from bot.games.tails.words import TRAIT
from bot.model import limits
from bot.model.character import Character
from bot.model.refusal import Refusal
from bot.model.text import bold, dotted
from bot.model.track import Track
from bot.play.game import Sheets
from bot.play.play import Play
from bot.play.tracks import fit_track
from bot.words import Number, Pattern, Words, key_of
from bot.words.doubts import refuse_typo
from rules.tails import Sheet, Talent, Trait

STAMINA = Track(name="Stamina", at_limit="Fainted")
MOST_TALENTS = 20

_DIE = r"[ =]+1?d ?(\d+)"
TRAIT_DICE = {trait: Pattern(f"{trait.title()} die", f"{trait}{_DIE}", int) for trait in Trait}
TALENT = Pattern(
    "talent",
    rf"((?:(?!(?:body|mind|charm) )[^\s\d\0]+ ){{0,3}}(?!(?:body|mind|charm)\b)[^\s\d\0]+){_DIE}",
    lambda name, sides: Talent(name.title(), int(sides)),
    many=True,
    fallback=True,
)
MAXIMUM = Number("Stamina", range(1, 1000), "stamina")


class Pony(Character):
    kind = "tails.pony"
    game = "tails"

    sheet: Sheet = Sheet()

    def describe(self) -> list[str]:
        traits = (f"{trait.title()} {bold(f'd{self.sheet.die(trait)}')}" for trait in Trait)
        talents = (f"{talent.name} {bold(f'd{talent.die}')}" for talent in self.sheet.talents)
        return [dotted(*traits), dotted(*talents)]

    def as_words(self) -> str:
        words = [f"{trait} d{self.sheet.die(trait)}" for trait in Trait]
        words += [f"{talent.name} d{talent.die}" for talent in self.sheet.talents]
        maximum = self.track(STAMINA.name).maximum
        return ", ".join([*words, f"stamina {maximum}"] if maximum != self.sheet.stamina else words)

    def vocabulary(self) -> list[str]:
        return [talent.name for talent in self.sheet.talents]


class PonySheets(Sheets[Pony]):
    terms = (*TRAIT_DICE.values(), TRAIT, MAXIMUM, TALENT)
    example = "Applejack body d8 mind d4 charm d6 bucking d6"

    def make(self, play: Play, name: str, words: Words) -> Pony:
        pony = Pony(name=name)
        self.edit(play, pony, words, whole=True)
        return pony

    def edit(self, play: Play, character: Pony, words: Words, *, whole: bool) -> None:
        reading = play.read(*self.terms, words=words)
        if trait := reading.get(TRAIT):
            raise Refusal(f"{trait.title()} needs its die.")
        reading.doubt(*self.terms)
        reading.refuse_note()
        for hit in reading.layout.hits:
            if hit.term is TALENT and not all(term in reading for term in TRAIT_DICE.values()):
                refuse_typo(reading.layout.of(hit)[:1], [TRAIT], closeness=0.8, or_note=False)
        old = Sheet() if whole else character.sheet
        talents = {key_of(each.name): each for each in (*old.talents, *reading.all(TALENT))}
        if len(talents) > MOST_TALENTS or any(len(key) > limits.NAME_LENGTH for key in talents):
            raise Refusal(f"A pony has at most {MOST_TALENTS} talents, with short names.")
        dice = {
            trait.value: reading.need(term) for trait, term in TRAIT_DICE.items() if term in reading
        }
        character.sheet = replace(old, talents=tuple(talents.values()), **dice)
        kept = None if whole else character.track(STAMINA.name).maximum
        chosen = reading.get(MAXIMUM) or (kept if kept != old.stamina else None)
        fit_track(character, STAMINA, chosen or character.sheet.stamina)
