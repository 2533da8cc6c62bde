"""Stress, from the roll that deals it to the sheets that it lands on."""

from dataclasses import replace

from bot.games.relics.encounter import Encounter, Share
from bot.games.relics.pc import Pc
from bot.games.relics.tides import COHORT_STRESS
from bot.model import limits
from bot.model.refusal import Refusal
from bot.model.text import bold, code, listing
from bot.play.cast import CharacterNames, find_character
from bot.play.play import Play
from bot.words import Words
from rules.relics.stress import Burden, share_evenly

_FILLERS = ("and", "to", "takes", "=", "stress")


def room(pc: Pc | None) -> int:
    return limits.TRACK_VALUE if pc is None else (pc.stress.maximum or 0) - pc.stress.value


def land(play: Play, encounter: Encounter, pc: Pc | None, amount: int) -> None:
    if amount:
        change = (pc.stress if pc else play.counter(COHORT_STRESS)).add(amount)
        encounter.landed.append(Share(pc=pc.id if pc else None, amount=change.amount))


def give_back(play: Play, shares: list[Share]) -> None:
    for share in shares:
        if share.pc is None:
            play.counter(COHORT_STRESS).add(-share.amount)
        elif pc := play.table.get(Pc, share.pc):
            pc.stress.add(-share.amount)
    shares.clear()


def even_shares(play: Play, encounter: Encounter, burden: Burden) -> list[tuple[Pc | None, int]]:
    bearers = encounter.bearers(play.table, burden)
    return list(zip(bearers, share_evenly(burden.stress, list(map(room, bearers))), strict=True))


def share_out(play: Play, encounter: Encounter, *, only_without_choice: bool = False) -> None:
    """Share what is owed evenly: all of it, or what could go only one way."""
    left = []
    for burden in encounter.state.owed:
        shares = even_shares(play, encounter, burden)
        several = len({pc and pc.id for pc, _ in shares}) > 1
        if only_without_choice and several and any(amount < room(pc) for pc, amount in shares):
            left.append(burden)
            continue
        for pc, amount in shares:
            land(play, encounter, pc, amount)
    encounter.state = replace(encounter.state, owed=tuple(left))


def deal(play: Play, encounter: Encounter, pc: Pc | None, amount: int) -> None:
    """Put some of what is owed on one PC. The GM may pick one who did not face it."""
    name = bold(pc.name if pc else "The Cohort")
    if amount > room(pc):
        raise Refusal(f"{name} can take only {room(pc)} more Stress.")

    def theirs(burden: Burden) -> bool:
        return any(each is pc for each in encounter.bearers(play.table, burden))

    left, rest = amount, []
    for burden in sorted(encounter.state.owed, key=theirs, reverse=True):
        taken = min(left, burden.stress) if theirs(burden) or play.is_gm else 0
        left -= taken
        rest.append(replace(burden, stress=burden.stress - taken))
    if left:
        raise Refusal(f"{name} did not face the Challenge that dealt that Stress.")
    encounter.state = replace(encounter.state, owed=tuple(each for each in rest if each.stress))
    land(play, encounter, pc, amount)


def read_shares(play: Play, words: Words) -> list[tuple[Pc | None, int]]:
    """`Anryo 2 Kit 1`, or with each number first. `cohort` is all who have no sheet."""
    names = CharacterNames(play.table, Pc.game)
    pcs: list[Pc | None] = []
    amounts: list[int] = []
    at = 0
    while at < len(words):
        span, key = names.span(words, at), words.keys[at]
        digits = key.lstrip("=+")
        if not span and digits.isdecimal():
            amounts.append(int(digits))
        elif not span and key == "cohort":
            pcs.append(None)
        elif span or key not in _FILLERS:
            pcs.append(_pc(play, words[at : at + (span or 1)]))
        at += span or 1
    if len(pcs) != len(amounts) or not pcs:
        raise Refusal(f"Give each name its share, as in {code('Anryo 2 Kit 1')}.")
    return list(zip(pcs, amounts, strict=True))


def _pc(play: Play, name: Words) -> Pc:
    character = find_character(play.table, name, Pc.game)
    if not isinstance(character, Pc):
        raise Refusal(f"{bold(character.name)} has no Stress.")
    return character


def shares_text(play: Play, shares: list[Share]) -> str:
    names = {each.id: each.name for each in play.table.characters}
    return listing(f"{names.get(each.pc or '', 'the Cohort')} {each.amount}" for each in shares)
