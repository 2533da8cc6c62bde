"""Numbered NPCs, such as changeling 1 to 5: asked for as a group, and written in short."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from bot.games.tails.pony import Pony
from bot.model.table import Table
from bot.model.text import listing
from bot.play.cast import party
from bot.words import key_of

_NUMBERED = re.compile(r"(.+) ([1-9][0-9]*)")


def groups_of(ponies: Sequence[Pony]) -> dict[str, list[Pony]]:
    """Those who are awake, under their plural. The singular is left to be asked about."""
    groups: dict[str, list[Pony]] = {}
    for pony in ponies:
        if (numbered := _NUMBERED.fullmatch(pony.name)) and not pony.fainted:
            one = key_of(numbered[1])
            irregular = re.sub("fe?$", "ves", re.sub("y$", "ies", one))
            plurals = {f"{one}s", f"{one}es", irregular} - {one}
            for name in plurals | {one} if one.endswith("s") else plurals:
                groups.setdefault(name, []).append(pony)
    return groups


def groups_at(table: Table) -> dict[str, list[Pony]]:
    """The table's numbered NPCs, and the party."""
    awake = [
        each for each in party(table, Pony.game) if isinstance(each, Pony) and not each.fainted
    ]
    everypony = dict.fromkeys(("party", "the party", "everypony"), awake) if awake else {}
    return groups_of(table.all(Pony)) | everypony


def in_short(names: Iterable[str], most: int = 3) -> str:
    """`Rarity and changeling 1–3 and 5`, or `Rarity and 4 others` past `most` different names."""
    names = list(names)
    numbers: dict[str, list[int]] = {}
    for name in names:
        if numbered := _NUMBERED.fullmatch(name):
            numbers.setdefault(f"{numbered[1]} ", []).append(int(numbered[2]))
        else:
            numbers[name] = []
    if len(numbers) > most:
        return f"{names[0]} and {len(names) - 1} others"
    return listing(stem + listing(_runs(each)) for stem, each in numbers.items())


def _runs(numbers: Iterable[int]) -> Iterator[str]:
    for _, pairs in groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in pairs]
        yield from [f"{run[0]}–{run[-1]}"] if len(run) > 2 else run
