"""Stress, from the roll that deals it to the sheets that it lands on."""

from collections.abc import Sequence
from dataclasses import replace

from bot.games.relics.counters import COHORT_STRESS
from bot.games.relics.encounter import Encounter
from bot.games.relics.pc import Pc
from bot.model import limits
from bot.model.character import Character
from bot.model.inputs import Input, pick
from bot.model.refusal import Refusal
from bot.model.table import Table
from bot.model.text import bold, code, listing
from bot.play.cast import CharacterNames, of_kind
from bot.play.effects import listing_changes, recording
from bot.play.play import Play
from bot.words import Flag, Pattern, Words, quote
from rules.relics.stress import Burden, share_evenly

Shares = Sequence[tuple[Pc | None, int]]
"""How much each PC has. None stands for all who play without a sheet."""

_AMOUNT = Pattern("share", r"[=+]?(\d+)", int, many=True)
_ME = Flag("i", "i'll", "me")
_SHEETLESS = Flag("cohort", many=True)
_FILLERS = Flag("and", "to", "takes", "take", "gets", "=", "stress", "the", "of", many=True)
_ALL = Flag("all", "all of it", "it all", "everything")
_MOST_LISTS, _MOST_LISTED = 5, 19


class _AnyName(CharacterNames):
    """Any word that is nothing else: the start of a name, or a slip to be asked about."""

    def span(self, words: Words, at: int) -> int:
        return 1


def add_stress(play: Play, pc: Pc | None, amount: int) -> None:
    if amount:
        (pc.stress if pc else play.counter(COHORT_STRESS)).add(amount)


def room(pc: Pc | None) -> int:
    return limits.TRACK_VALUE if pc is None else (pc.stress.maximum or 0) - pc.stress.value


def even_shares(table: Table, scene: Encounter, burden: Burden) -> Shares:
    bearers = scene.bearers(table, burden)
    return list(zip(bearers, share_evenly(burden.stress, [*map(room, bearers)]), strict=True))


def all_even_shares(table: Table, scene: Encounter) -> Shares:
    """Of everything that is owed."""
    owed = scene.state.owed
    even = [share for burden in owed for share in even_shares(table, scene, burden)]
    bearers = scene.bearers(table, *owed)
    return [(pc, sum(amount for who, amount in even if who is pc)) for pc in bearers]


def _land(play: Play, scene: Encounter, shares: Shares) -> None:
    with recording(play, scene.landed):
        for pc, amount in shares:
            add_stress(play, pc, amount)


def share_out(play: Play, scene: Encounter, *, only_without_choice: bool = False) -> None:
    """Share what is owed evenly: all of it, or what could go only one way."""
    left, owed = [], [*scene.state.owed]
    while owed:
        burden = owed.pop(0)
        shares = even_shares(play.table, scene, burden)
        several = len({pc and pc.id for pc, _ in shares}) > 1
        if only_without_choice and several and any(amount < room(pc) for pc, amount in shares):
            left.append(burden)
        else:
            _land(play, scene, shares)
            # In an Event, what they have no room for falls on the rest of the Cohort.
            over = burden.stress - sum(amount for _, amount in shares)
            if over and burden.facing and scene.state.challenges[0].threat:
                owed.append(Burden(over))
                if any(not pc.stress.spent for pc in scene.concerned(play.table)):
                    play.notices.append(
                        f"The {over} Stress left over falls on the rest of the Cohort."
                    )
    scene.state = replace(scene.state, owed=tuple(left))


def share_leftovers(play: Play, scene: Encounter) -> None:
    """Play moves on, so whatever nobody has shared goes evenly, and the reply says so."""
    if scene.state.owed:
        with listing_changes(play) as changes:
            share_out(play, scene)
        play.notices += [f"Earlier Stress went evenly: {listing(changes)}."] * bool(changes)


def deal(play: Play, scene: Encounter, pc: Pc | None, amount: int) -> None:
    """Put some of what is owed on one PC. The GM may pick one who did not face it."""
    name = bold(pc.name if pc else "The Cohort")
    if amount > room(pc):
        raise Refusal(f"{name} can take only {room(pc)} more Stress.")

    def theirs(burden: Burden) -> bool:
        return pc in scene.bearers(play.table, burden)

    left, rest = amount, []
    for burden in sorted(scene.state.owed, key=theirs, reverse=True):
        taken = min(left, burden.stress) if theirs(burden) or play.is_gm else 0
        left -= taken
        rest.append(replace(burden, stress=burden.stress - taken))
    if left:
        raise Refusal(f"{name} did not face the Challenge that dealt that Stress.")
    scene.state = replace(scene.state, owed=tuple(burden for burden in rest if burden.stress))
    _land(play, scene, [(pc, amount)])


def share_inputs(shares: Shares, total: int) -> list[Input]:
    """A list of amounts for each, or else one box if a form could not hold so many."""
    said = [(quote(pc.name) if pc else "cohort", amount) for pc, amount in shares]
    if len(shares) > _MOST_LISTS or total > _MOST_LISTED:
        value = ", ".join(f"{name} {amount}" for name, amount in said)
        return [Input("shares", f"Each one's share of {total} Stress", value=value)]
    amounts = {str(amount): str(amount) for amount in range(total + 1)}
    lists = []
    for at, ((pc, _), (name, amount)) in enumerate(zip(shares, said, strict=True)):
        label = f"{pc.name if pc else 'The Cohort'}'s share of {total} Stress"
        asked = pick(f"share{at}", label, amounts, words=f"{name} {{}}", required=True)
        lists.append(asked.showing(amount))
    return lists


def read_shares(play: Play, words: Words, total: int) -> Shares:
    """`Anryo 2 Kit 1`, or with each number first."""
    names = CharacterNames(play.table, Pc.game, many=True)
    others = _AnyName(play.table, Pc.game, many=True, fallback=True)
    reading = play.read(names, _AMOUNT, _SHEETLESS, _FILLERS, _ALL, _ME, others, words=words)
    named = (
        play.need_actor(Pc) if term is _ME else value
        for term, value in reading.said
        if term in (names, others, _SHEETLESS, _ME)
    )
    pcs = [of_kind(who, Pc) if isinstance(who, Character) else None for who in named]
    amounts = reading.all(_AMOUNT)
    # In `Kit takes 2`, the name before the move has been read as who acts.
    if isinstance(play.named, Pc) and len(pcs) < max(len(amounts), 1):
        pcs.insert(0, play.named)
    if not pcs and len(amounts) == 1 and (own := play.sheet_of(Pc)):
        pcs = [own]
    if len(pcs) == 1 and not amounts and (_ALL in reading or "the" in words.keys):
        amounts = [total]
    if len(pcs) != len(amounts) or not pcs:
        raise Refusal(f"Give each name its share, as in {code('Anryo 2 Kit 1')}.")
    if sum(amounts) > total:
        raise Refusal(f"That adds up to {sum(amounts)}, and there is only {total} to share.")
    return list(zip(pcs, amounts, strict=True))
