"""Making and editing a PC's sheet, and giving it traits."""

from collections.abc import Sequence
from dataclasses import replace

from bot.games.relics import inputs, traits
from bot.games.relics.pc import STRESS, Pc, rank_name
from bot.games.relics.words import EXPERTISE, RANK, RANKS, TYPES
from bot.model.card import Button, Card, Option
from bot.model.inputs import Input, pick
from bot.model.refusal import Fix, Question, Refusal
from bot.model.request import On
from bot.model.table import Table
from bot.model.text import code
from bot.play.excerpts import says_only
from bot.play.game import Verb
from bot.play.glancing import glance
from bot.play.play import Play
from bot.play.sheet_fields import DeclaredSheets, SheetField
from bot.play.sheets import sheet_card
from bot.play.tracks import fit_track
from bot.words import Clause, Flag, Number, Pattern, Reading, Words, find_name, take_first
from rules.relics import Expertise, Side
from rules.relics.expertise import MAX_RANK, Sheet, lead_dice
from rules.relics.traits import Tide, Trait

USUAL_STRESS = 10
_RANK = "|".join(RANKS)
_RANKED = Pattern(
    "Expertise",
    rf"({_RANK}) (?:to |is (?:now )?|= )?({TYPES})"
    rf"|({TYPES}) ?(?:=|(?:is |as )?my|as|is)? ?({_RANK}|\d+)",
    lambda rank, kind, first, then: (
        Expertise(kind or first),
        RANKS[rank or then] if rank or then in RANKS else int(then),
    ),
    many=True,
)
_MAXIMUM = Number("maximum Stress", range(1, 100), "stress", "max stress")
_TRAIT = Clause("trait")
_REMOVE = Flag("remove", "delete")
_OTHER_LIMIT = Pattern(
    "limit", r"once (?:a|an|per|each) (?:challenge|event|session|scenario|round|turn|day)", str
)
_LOW_STRESS = Pattern("Stress", r"stress [0-5]", str)
_OTHER_COST = Pattern("cost", r"(?:cost(?:s|ing)?|for) (\d+) stress", int)
_TRAIT_TERMS = (*traits.TERMS, traits.ONCE_A_SCENE, traits.TEST)
_EVERY_RANK = [
    Option(f"{rank_name(rank)} {kind.title()}", f"{kind} {rank}")
    for rank in (3, 2, 1, 4, MAX_RANK)
    for kind in Expertise
]
_DICE_BY_RANK = {
    "primary": "3 dice when you lead, 2 when you assist",
    "secondary": "2 dice when you lead, 1 when you assist",
    "support": "1 die when you assist",
}


class PcSheets(DeclaredSheets[Pc]):
    character_type = Pc
    example = "Anryo primary venger secondary scav support stallion"
    fields = (
        SheetField[Pc](_RANKED, text=lambda pc: "", options=_EVERY_RANK),
        SheetField[Pc](_MAXIMUM, text=lambda pc: str(pc.stress.maximum)),
        SheetField[Pc](
            _TRAIT,
            text=lambda pc: ", trait ".join(map(traits.trait_words, pc.traits)),
            label="Traits",
            words="trait {}",
            hint="Heavy Fire +2d6 cost 1 destiny, trait Motto A6/1d once a scene",
            long=True,
        ),
    )
    other_terms = (EXPERTISE, RANK)

    def edit(self, play: Play, character: Pc, words: Words, *, whole: bool) -> None:
        words, *clauses = _TRAIT.cut(words)
        if whole:
            character.traits = []
        # The form's box is led by the keyword, which may have been written in it too.
        for clause in filter(None, clauses) if whole else clauses:
            character.learn(_read_trait(play, clause))
        super().edit(play, character, words, whole=whole)

    def doubt_change(self, character: Pc, words: Words) -> None:
        """A low number is likelier the Stress that they have than the most that they can take."""
        super().doubt_change(character, words)
        if says_only(words, _LOW_STRESS):
            now = Button(
                f"Stress {words[1:].text} now",
                "track",
                f"stress ={words[1:].text}",
                on=On(character.id),
                once=True,
            )
            fixes = [Fix("The maximum", words.prefixed("max"))]
            raise Question("Is that their Stress, or its maximum?", fixes=fixes, buttons=[now])

    def write(self, play: Play, character: Pc, reading: Reading, *, whole: bool) -> None:
        if reading.has(EXPERTISE, RANK):
            raise Refusal("Give each Expertise with its Rank.")
        given = reading.all(_RANKED)
        if len(dict(given)) < len(given):
            raise Refusal("Give each Expertise only one Rank.")
        if not whole:
            _doubt_replacing(character, reading)
        ranks = dict(() if whole else character.sheet.ranks) | dict(given)
        character.sheet = Sheet(tuple((kind, rank) for kind, rank in ranks.items() if rank))
        if whole or _MAXIMUM in reading:
            fit_track(character, STRESS, reading.get(_MAXIMUM) or USUAL_STRESS)

    def boxes(self, character: Pc) -> Sequence[Input]:
        ranks, *others = super().boxes(character)
        held = (f"{kind} {rank}" for kind, rank in character.ranks)
        return [replace(ranks, most=len(Expertise)).showing(*held), *others]

    def questions(self, *, npc: bool) -> Sequence[Input]:
        return [
            pick(
                rank,
                f"{rank.title()} Expertise",
                inputs.TYPES,
                words=f"{rank} {{}}",
                about=dice,
                required=rank == "primary",
            )
            for rank, dice in _DICE_BY_RANK.items()
        ]

    def numbers(self, character: Pc) -> dict[str, str]:
        return {kind.title(): str(character.sheet.rank(kind)) for kind in Expertise}

    def rolls(self, character: Pc) -> Sequence[Option]:
        dice = ((kind, lead_dice(rank)) for kind, rank in character.ranks)
        led = (Option(f"{kind.title()} {many}d6", kind.value) for kind, many in dice if many)
        held = (traits.trait_option(trait) for trait in character.usable if trait.test)
        return [*led, Option("Basic", "basic"), *held]

    def roll_menus(self, table: Table, character: Pc) -> Sequence[Input]:
        usable = [*map(traits.trait_option, character.boosts)]
        boosts = [pick("traits", "Use a trait…", usable, most=len(usable))] if usable else []
        return [*boosts, replace(inputs.RATING, label="Rating…")]


def _doubt_replacing(pc: Pc, reading: Reading) -> None:
    """`support venger`, for a sheet that has another Support, may add one or change it."""
    given, had = dict(reading.all(_RANKED)), dict(pc.sheet.ranks)
    for kind, rank in had.items():
        rivals = [other for other in given if given[other] == rank != had.get(other)]
        if rivals and kind not in given and take_first(reading.words_of(_RANKED)[0], RANK)[0]:
            raise Refusal(
                f"Is {rivals[0].title()} in the place of {kind.title()}, or as well?",
                fixes=[
                    reading.adding("In its place", f"{kind} 0"),
                    reading.adding("As well", f"{kind} {rank}"),
                ],
            )


def _read_trait(play: Play, words: Words | None = None) -> Trait:
    reading = play.read(*_TRAIT_TERMS, _OTHER_LIMIT, _OTHER_COST, traits.NAMING, words=words)
    if amount := reading.get(_OTHER_COST):
        costs = {f"{amount} {tide.title()}": f"cost {amount} {tide}" for tide in Tide} | {
            "Nothing": ""
        }
        fixes = [reading.replacing(label, _OTHER_COST, words) for label, words in costs.items()]
        raise Refusal(
            "A trait can cost Destiny or Doom, but not Stress. What will it cost?", fixes=fixes
        )
    for said in reading.words_of(_OTHER_LIMIT):
        raise Refusal(
            f"I can limit a trait to once a Scene, but not to {code(said.text)}. Which will it be?",
            fixes=[
                reading.replacing("Once a Scene", _OTHER_LIMIT, "once a scene"),
                reading.replacing("No limit", _OTHER_LIMIT, ""),
            ],
        )
    return traits.read_trait(reading, Side.COHORT)


def _give_trait(play: Play) -> Card:
    pc = play.need_actor(Pc)
    removing, rest = take_first(play.words, _REMOVE)
    if not removing:
        trait = _read_trait(play)
        pc.learn(trait)
        return sheet_card(play, pc, f"{pc.name} has {trait.name}")
    name = rest.without(*glance(play, words=rest).words_of(*play.common_terms(None)[:1]))
    trait = find_name(name, {one.name: one for one in pc.traits}, "trait")
    pc.traits.remove(trait)
    return sheet_card(play, pc, f"{pc.name} no longer has {trait.name}")


TRAIT = Verb(
    "character trait",
    _give_trait,
    about="Put a trait on your sheet, with its modifiers and what using it costs.",
    examples=[
        '/character trait "Heavy Fire" +2d6 cost 1 destiny',
        "/character trait Motto A6/1d destiny or doom once a scene",
        "/character trait Lucky to Be Alive test basic 1",
        "/character trait remove Motto",
    ],
    terms=_TRAIT_TERMS,
)
