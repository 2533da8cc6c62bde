"""A PC's sheet, and the words that make one."""

from bot.games.relics.words import EXPERTISE, RANK, RANKS
from bot.model.character import Character
from bot.model.refusal import Refusal
from bot.model.text import bold, dotted
from bot.model.track import Track
from bot.play.game import Sheets
from bot.play.play import Play
from bot.play.tracks import fit_track
from bot.words import Number, Pattern, Words
from rules.relics import Expertise, Sheet

STRESS = Track(name="Stress", rises=True, at_limit="Stressed Out")
USUAL_STRESS = 10

_TYPE, _RANK = "|".join(Expertise), "|".join(RANKS)
RANKED = Pattern(
    "Expertise",
    rf"({_RANK}) ({_TYPE})|({_TYPE}) ?=? ?({_RANK}|\d+)",
    lambda rank, kind, first, then: (
        Expertise(kind or first),
        RANKS[rank or then] if rank or then in RANKS else int(then),
    ),
    many=True,
)
MAXIMUM = Number("maximum Stress", range(1, 100), "stress", "max stress")


class Pc(Character):
    kind = "relics.pc"
    game = "relics"

    sheet: Sheet = Sheet()

    def describe(self) -> list[str]:
        names = {rank: name.title() for name, rank in RANKS.items()}
        ranks = (f"{kind.title()} {bold(names.get(rank, rank))}" for kind, rank in self.sheet.ranks)
        return [dotted(*ranks) or "No Expertise"]

    def as_words(self) -> str:
        ranks = [f"{kind} {rank}" for kind, rank in self.sheet.ranks]
        return ", ".join([*ranks, f"stress {self.track(STRESS.name).maximum}"])


class PcSheets(Sheets[Pc]):
    terms = (RANKED, EXPERTISE, RANK, MAXIMUM)
    example = "Anryo primary venger secondary scav support stallion"

    def make(self, play: Play, name: str, words: Words) -> Pc:
        pc = Pc(name=name)
        self.edit(play, pc, words, whole=True)
        return pc

    def edit(self, play: Play, character: Pc, words: Words, *, whole: bool) -> None:
        reading = play.read(*self.terms, words=words)
        reading.doubt(*self.terms)
        reading.refuse_note()
        if EXPERTISE in reading or RANK in reading:
            raise Refusal("Give each Expertise with its Rank.")
        given = reading.all(RANKED)
        if len(dict(given)) < len(given):
            raise Refusal("Give each Expertise only one Rank.")
        ranks = dict(() if whole else character.sheet.ranks) | dict(given)
        character.sheet = Sheet(tuple((kind, rank) for kind, rank in ranks.items() if rank))
        if whole or MAXIMUM in reading:
            fit_track(character, STRESS, reading.get(MAXIMUM) or USUAL_STRESS)
