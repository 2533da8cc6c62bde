"""The two sides of a `vs`: who is on each, and what they roll."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from bot.games.tails.approach import BODY
from bot.games.tails.dice_words import DiceWords, dice_terms
from bot.games.tails.payments import Payment, pay_mana
from bot.games.tails.pony import Pony
from bot.games.tails.roller import PonyRoller
from bot.games.tails.words import (
    ARMOUR_TERMS,
    DICE_TERMS,
    DIE,
    HOOF,
    MANA,
    REROLL,
    STEP,
    UNTRAINED,
)
from bot.model.refusal import Fix, Refusal
from bot.model.text import code
from bot.play import sides
from bot.play.cast import COPIES
from bot.play.play import Play
from bot.play.sides import Entry, SideRules
from bot.words import Reading, Term, Words, key_of
from rules.tails.talents import RESISTED_BY


@dataclass(frozen=True)
class Side:
    rollers: list[PonyRoller]
    reading: Reading
    note: str
    gives_dice: bool

    def ponies(self, play: Play) -> list[Pony]:
        return [pony for roller in self.rollers if (pony := roller.pony(play.table))]

    def is_controlled(self, play: Play) -> bool:
        """Whether the member may act for anyone on it."""
        plays = any(roller.member == play.member.id for roller in self.rollers)
        return plays or play.is_gm or any(map(play.controls, self.ponies(play)))

    def require_control(self, play: Play) -> None:
        for pony in self.ponies(play):
            play.require_control(pony)

    def enter(self, play: Play) -> list[Payment]:
        """Pay any Mana. Only its own player, or the GM, may give a pony other numbers."""
        approach = self.rollers[0].approach
        own_numbers = self.reading.has(DIE, STEP, HOOF, REROLL, MANA, *ARMOUR_TERMS)
        if own_numbers or (approach.untrained and not approach.talents):
            self.require_control(play)
        for pony in self.ponies(play):
            pony.require_awake()
        mana = self.reading.get(MANA)
        return [payment for roller in self.rollers for payment in pay_mana(play, roller, mana)]


def _side(play: Play, entry: Entry[Pony], said: DiceWords, implied: Sequence[str]) -> Side:
    approach = said.approach([] if said.trait else implied)
    rollers = [PonyRoller.like(who, approach=approach) for who in entry.participants(play)]
    if approach.talents:
        # Whether it worked would tell a player what is on the sheet.
        play.require_sight("have a hidden character roll a talent", *rollers)
    if objection := said.objection(play, approach, rollers):
        raise objection
    gives_dice = bool(approach.talents) or entry.reading.has(*DICE_TERMS)
    return Side(rollers, entry.reading, entry.note, gives_dice)


def _rules(terms: Sequence[Term[object]]) -> SideRules[Pony]:
    return SideRules(
        kind=Pony,
        terms=lambda play, words, sheets, _: dice_terms(play, sheets, *terms, COPIES, words=words),
        numbers=(DIE, UNTRAINED),
        needs="their die",
        able=lambda pony: not pony.fainted,
        gm_plays_foes=True,
    )


def read_side(
    play: Play, words: Words, *terms: Term[object], own: bool = True, present: Iterable[str] = ()
) -> Side:
    """One side of a scuffle, which rolls Body unless it says otherwise."""
    (entry,) = sides.read_side(play, _rules(terms), words, own=own, present=present)
    return _side(play, entry, DiceWords(entry.reading), [BODY])


def _doubt_talent(play: Play, entries: Sequence[Entry[Pony]], said: Sequence[DiceWords]) -> None:
    """In `body vs guard d6 bucking`, a talent of the roller's sheet may be theirs."""
    (ours, theirs), last = entries, play.words[-1:]
    if play.is_gm or not (theirs.strangers and ours.characters) or said[0].talents:
        return
    if [*map(key_of, said[1].talents)] == [last.key] and last.key in map(
        key_of, ours.characters[0].vocabulary()
    ):
        dice = theirs.reading.words_of(DIE)
        fixes = [Fix("For my side", f"{last.typed} {last.replaced('')}")]
        fixes += (
            Fix("For the other", (one + last).replaced(f"{last.typed} {one.typed}"))
            for one in dice[-1:]
        )
        raise Refusal(f"Whom is {code(last.text)} for?", fixes=fixes)


def read_sides(
    play: Play, words: Words, *terms: Term[object], usual: str = ""
) -> tuple[Side, Side]:
    """Both sides use the same trait: the one named, or the `usual` one, or else the same talent."""
    entries = [entry for (entry,) in sides.read_sides(play, _rules(terms), words)]
    said = [DiceWords(entry.reading) for entry in entries]
    traits = {one.trait for one in said if one.trait}
    if len(traits) > 1:
        raise Refusal("Both sides of a challenge use the same trait.")
    _doubt_talent(play, entries, said)
    shared = [*traits] or [usual] * bool(usual)
    resists = [
        [RESISTED_BY[name].title() for name in one.talents if name in RESISTED_BY] for one in said
    ]

    def side(number: int) -> Side:
        ours, theirs = said[number], said[1 - number]
        answer = resists[1 - number] or theirs.talents
        implied = (shared or answer[:1]) if usual or not ours.talents else []
        return _side(play, entries[number], ours, implied)

    return side(0), side(1)
