"""Who takes a place in the turn order, from the words that name or list them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from bot.actions.turns.scores import LARGEST_SCORE
from bot.model.activity import under_way
from bot.model.card import Option
from bot.model.character import Character
from bot.model.inputs import Input, pick
from bot.model.refusal import Fix, Refusal
from bot.model.scene import Scene
from bot.model.table import Table
from bot.model.text import code
from bot.play.cast import CharacterNames, Packs, check_name, npcs_at, party
from bot.play.maps import in_sight
from bot.play.order import Entrant, TurnOrder, running
from bot.play.play import Play
from bot.play.targets import EXCEPT, PARTY_WORDS
from bot.words import (
    Flag,
    Names,
    Words,
    as_name,
    find_name,
    near_miss,
    quote,
    refuse_sentence,
    take_out,
    within,
)
from bot.words.chatter import aside_of
from bot.words.layout import find_all
from bot.words.names import bare_name, matching_names, packs

EVERYONE = Flag("everyone", "everybody", "everypony", "all", many=True)
PARTY = Flag(*(word for word in PARTY_WORDS if not word.startswith("every")), "players", many=True)
_NPCS = Flag("npcs", "all npcs", "foes", "enemies", "monsters", many=True)
_EXCEPT = Flag(*EXCEPT.spellings, "without")
_JOINING = Flag(
    "and",
    "&",
    "for",
    "by",
    "with",
    "using",
    "roll",
    "please",
    "the",
    "on",
    "so",
    "ok",
    "okay",
    "alright",
    "folks",
    "guys",
    "both",
    many=True,
)
_SURELY_A_SCORE = 10
_NUMBERED_RUN = re.compile(r"(.{1,30}) (1)[-–]([2-9])")
_MOST_OPTIONS = 25


def _in_scenes(table: Table) -> list[Entrant]:
    """Everyone in the fights and the like that are going on."""
    scenes = (one for one in under_way(table, Scene) if one.round_now(table))
    return [
        Entrant(
            name=who.called(table),
            character=who.character,
            member=who.member,
            was_hidden=who.was_hidden,
            source=None if who.character else (scene.id, place),
        )
        for scene in scenes
        if not isinstance(scene, TurnOrder)
        for place, who in enumerate(scene.roster)
    ]


def identity(who: Entrant) -> str:
    return who.character or who.name.casefold()


def distinct(entrants: Sequence[Entrant]) -> list[Entrant]:
    return list({identity(who): who for who in entrants}.values())


def likeliest(play: Play) -> list[Entrant]:
    """The party, with those in any fight or else with the NPCs who are up and about."""
    table = play.table
    about = (npc for npc in in_sight(table, npcs_at(table)) if not npc.retired)
    others = _in_scenes(table) or [*map(Entrant.of, about)]

    def has_a_turn(who: Entrant) -> bool:
        sheet = who.sheet(table, Character)
        own = not sheet or play.game_called(sheet.game).sheets.has_own_turn(table, sheet)
        return own and not who.is_out(table)

    return [*filter(has_a_turn, distinct([*map(Entrant.of, party(table)), *others]))]


@dataclass(frozen=True)
class Said:
    """What a line says about who is to roll."""

    named: list[Entrant]
    excepted: set[str]
    rest: Words
    """What to roll, and any words that were not understood."""


def read_who(play: Play, words: Words) -> Said:
    table = play.table
    order = running(table)
    sheetless = [
        (who.name, who)
        for who in (*_in_scenes(table), *(order.entrants if order else ()))
        if not who.character
    ]
    stand_ins = Names(
        "participant", packs(sheetless) | {name: [who] for name, who in sheetless}, many=True
    )
    names, pack = CharacterNames(table, many=True), Packs(table, many=True)

    def take(part: Words) -> tuple[list[Entrant], Words]:
        found: list[Entrant] = []
        terms = (names, pack, stand_ins, EVERYONE, PARTY, _NPCS)
        for said in find_all(part, *terms):
            term = next(term for term in terms if term.span(said, 0) == len(said))
            if term is stand_ins:
                found += (who.model_copy() for who in stand_ins.value(said))
            elif term is names or term is pack:
                found += map(Entrant.of, pack.value(said) if term is pack else [names.value(said)])
            else:
                wanted = [True, False] if term is EVERYONE else [term is PARTY]
                found += (who for who in likeliest(play) if bool(who.player(table)) in wanted)
            part = part.without(said)
        return found, take_out(part, _JOINING)[1]

    common, words = take_out(words, *play.common_terms(play.game))
    play.read(words=common)
    cut = except_at(words)
    (named, rest), (excepted, more) = take(words[:cut]), take(take_out(words[cut:], _EXCEPT)[1])
    return Said(distinct(named), {*map(identity, excepted)}, rest + more)


def except_at(words: Words) -> int:
    return next((words.items.index(one.items[0]) for one in find_all(words, _EXCEPT)), len(words))


def who_input(play: Play, label: str, *, but: Sequence[Entrant] = ()) -> Input:
    """A list of those who could be in the order."""
    table, taken = play.table, {*map(identity, but)}
    everyone = distinct([*likeliest(play), *map(Entrant.of, table.known)])
    options = [Option(who.name, who.name) for who in everyone if identity(who) not in taken][
        :_MOST_OPTIONS
    ]
    return pick("who", label, options, quoted=True, most=max(len(options), 1))


def newcomers(play: Play, words: Words) -> list[Entrant]:
    """Those whom the words name, with commas between. A name that nobody has makes one up."""
    found = []
    for listed in filter(None, words.without(aside_of(words)).split(",", "and", "then")):
        part = bare_name(listed)
        said = read_who(play, part)
        people = {one.name: one for one in play.table.known}
        if said.named and not said.rest:
            found.append(said.named)
        elif not part.quoted and (matching_names(part.key, people) or near_miss(part.key, people)):
            try:
                found.append([Entrant.of(find_name(part, people, "character"))])
            except Refusal as refusal:
                new = Fix(f"“{part.text}” is somebody new", part.replaced(quote(part.text)))
                raise Refusal(refusal.cause, fixes=[*refusal.fixes, new]) from None
        elif not part.quoted and (run := _NUMBERED_RUN.fullmatch(part.text)):
            check_name(run[1])
            numbers = range(int(run[2]), int(run[3]) + 1)
            found.append([Entrant(name=f"{run[1]} {number}") for number in numbers])
        else:
            _doubt_list(play, part)
            refuse_sentence(part)
            check_name(part.text)
            found.append([Entrant(name=part.text)])
    return distinct([*chain(*found)])


def _doubt_list(play: Play, part: Words) -> None:
    """`tor lyra orc` is hardly one newcomer, and nor is the `2` of `wolf 1 and 2`."""
    if part.quoted:
        return
    if part.key.isdecimal():
        raise Refusal(f"Who is {code(part.text)}? Give each a whole name.", fixes=[as_name(part)])
    named = find_all(part, CharacterNames(play.table, many=True))
    if named[1:] or (named and part.text.islower()):
        starts = {one.items[0] for one in named}
        ends = {one.items[-1] for one in named}
        pieces = (f"{', ' * (word in starts)}{word.text}{',' * (word in ends)}" for word in part)
        listed = ", ".join(filter(None, map(str.strip, " ".join(pieces).split(","))))
        fixes = [Fix(listed, part.replaced(listed)), as_name(part)]
        raise Refusal(f"Is {code(part.text)} a list, or one name?", fixes=fixes)


def with_scores(play: Play, words: Words, move: str) -> list[Entrant]:
    """Those of `Ash 17, the trolls 9`, with those scores. None if the numbers are their names'."""
    listed = [part for part in words.split(",", "and") if part]
    ending = (part for part in listed if part[1:] and part[-1:].keys[0].isdecimal())
    scored = [part for part in ending if read_who(play, part).rest]
    of_a_known = any(not read_who(play, part[:-1]).rest for part in scored)
    scores = [within("a score", range(LARGEST_SCORE + 1), int(one.keys[-1])) for one in scored]
    alike = len({part[:-1].key for part in scored}) < len(scored)
    if not (of_a_known or (scored[1:] and not alike)):
        return []
    if not (of_a_known or max(scores) >= _SURELY_A_SCORE or all(one.quoted for one in scored)):
        if scored != listed:
            return []
        as_names = (quote(one.text) for one in scored)
        as_scores = (f"{quote(one[:-1].text)} {one[-1:].text}" for one in scored)
        fixes = [Fix("Names", f"{move} {', '.join(as_names)}")]
        fixes += [Fix("Scores", f"{move} {', '.join(as_scores)}")]
        raise Refusal("Are those numbers scores, or part of the names?", fixes=fixes)
    if move != "order" and len(scored) < len(listed):
        return []
    if len(scored) < len(listed):
        raise Refusal("Give each a score, or else none. A name with a number can go in quotes.")
    entrants: list[Entrant] = []
    for part, score in zip(scored, scores, strict=True):
        entrants += (one.model_copy(update={"score": score}) for one in newcomers(play, part[:-1]))
    return distinct(entrants)
