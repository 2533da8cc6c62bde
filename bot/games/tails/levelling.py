"""`/character level-up` in Tails: one form, with the talents that were used already ticked."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.games.tails import released
from bot.games.tails.pony import STAMINA, TRAITS, Pony, people_at
from bot.games.tails.sheet_words import QUIRK, tidy_name
from bot.games.tails.sheets import check_size
from bot.games.tails.words import TRAIT
from bot.model.activity import Show, under_way
from bot.model.card import Block, Button, Card, Form, Option, Row, Tone
from bot.model.inputs import Input
from bot.model.participant import Participant
from bot.model.refusal import Refusal
from bot.model.request import On
from bot.model.scene import Scene
from bot.model.table import Table
from bot.model.text import bold, dotted, plain
from bot.play.asking import answered_line
from bot.play.cast import characters_of, open_sheets
from bot.play.drawing import headline
from bot.play.effects import listing_changes
from bot.play.game import Reply, Verb
from bot.play.glancing import glance
from bot.play.play import Play
from bot.play.sheets import named_or_own
from bot.play.targets import AND, EVERYONE, Targets
from bot.words import Flag, Labelled, Words, find_all, in_short
from rules.tails.ladder import LADDER, step
from rules.tails.sheet import Sheet, level_up

_VERB = "tails level"
_HIGHEST = 100
_DIE_AT_THE_END = re.compile(r"(?i)[ (:]+d ?\d+\)?$")
_USED = Labelled("used", ends=(), many=True)
_LEARN = Labelled("learn", ends=(), tidy=lambda name: tidy_name(_DIE_AT_THE_END.sub("", name)))


def _inputs(pony: Pony) -> list[Input]:
    def option(name: str, value: str) -> Option:
        sides = pony.die_of(name) or LADDER[0]
        return Option(f"{name} d{sides} → d{step(sides)}", value, name in pony.used)

    traits = [option(name, TRAITS[name]) for name in TRAITS if pony.die_of(name) != LADDER[-1]]
    talents = [option(name, name) for name in (talent.name for talent in pony.sheet.talents)]
    named = partial(Input, quoted=True, required=False)
    lists = [
        Input("trait", "Raise one trait", options=traits),
        named("used", "Talents used", options=talents, most=len(talents), words="used {}"),
    ]
    return [
        *(asked for asked in lists if asked.options),
        named("extra", "Raise an unused talent, or learn one at d4", words="learn {}"),
        named("quirk", "A new quirk, if you like", words="quirk {}"),
    ]


def _on(pony_id: str, level: int) -> On:
    """With the level that it is to leave, so that a form that is sent twice counts once."""
    return On(pony_id, seen=level)


class Climber(Participant):
    level: int
    """The one that it is to leave."""


class Levelling(Scene):
    """Several ponies have each earned a level, and their players choose what rises."""

    kind = "tails.levelling"
    verb = _VERB
    game = Pony.game

    ponies: list[Climber]

    @property
    def roster(self) -> Sequence[Climber]:
        return self.ponies

    @property
    def title(self) -> str:
        return "A new level"

    def waiting(self, table: Table) -> list[int]:
        sheets = ((who, who.sheet(table, Pony)) for who in self.ponies)
        return [
            at for at, (who, pony) in enumerate(sheets) if pony and pony.sheet.level == who.level
        ]

    def card(self, table: Table) -> Card:
        lines: list[Block] = []
        for place, who in enumerate(self.ponies):
            name, on = bold(who.called(table)), _on(who.character or "", who.level)
            if place not in self.waiting(table):
                lines.append(f"{name} ✓")
            elif not self.finished:
                button = Button("Level up", _VERB, on=on, primary=True)
                lines.append(Row(f"{name} to level {who.level + 1}", button))
        return Card(headline(self.title, Tone.GREAT), lines, tone=Tone.GREAT)


def _for_several(play: Play, ponies: Sequence[Pony]) -> Show:
    for earlier in under_way(play.table, Levelling):
        earlier.finished = True
    able = [one for one in open_sheets(ponies) if one.sheet.level < _HIGHEST]
    if not able:
        raise Refusal("None of those can gain a level here. Name one at a time.")
    scene = play.open(Levelling(ponies=[Climber.of(one, level=one.sheet.level) for one in able]))
    return play.announce(scene, f"A new level for {in_short(pony.name for pony in able)}")


def _ask(play: Play) -> Form | Show:
    whom = Targets(play, Pony.game)
    seen = glance(play, *whom.terms, AND)
    has_none = play.is_gm and not (
        play.words or play.named or characters_of(play.table, play.member.id)
    )
    if has_none or EVERYONE in seen or (not seen.unknown and len(whom.named(seen)[0]) > 1):
        return _for_several(play, whom.chosen(play.read(*whom.terms, AND), Pony)[0])
    # What is to rise is picked in the form.
    says_what = find_all(play.words, TRAIT, Flag("level")) and not find_all(play.words, *whom.terms)
    pony = named_or_own(play, play.words[:0] if says_what else None)
    play.require_control(pony)
    if not isinstance(pony, Pony):
        raise Refusal(
            f"In this game, a new level is an edit of {bold(pony.name)}'s sheet.",
            buttons=[Button("Edit", "character edit", on=On(pony.id))],
        )
    if pony.sheet.level >= _HIGHEST:
        raise Refusal(f"Level {_HIGHEST} is the highest.")
    title = f"Level up {pony.name}"
    return Form(title, _VERB, on=_on(pony.id, pony.sheet.level), fields=_inputs(pony))


def _gain(play: Play) -> Reply:
    on = play.request.on or released.level_form(play.request)
    pony = play.table.get(Pony, on.id)
    if pony is None or pony.sheet.level != on.seen:
        raise Refusal("That form is out of date.", examples=["/character level-up"])
    play.require_control(pony)
    line = answered_line(play, f"Level up {pony.name}", _inputs(pony))
    if not isinstance(line, Words):
        return line
    reading = play.read(TRAIT, _USED, _LEARN, QUIRK, words=line)
    play.character, old, who = pony, pony.sheet, Participant.of(pony)
    sheet = level_up(old, reading.get(TRAIT), reading.all(_USED), reading.get(_LEARN) or "")
    quirks = tuple(dict.fromkeys([*sheet.quirks, *reading.all(QUIRK)]))
    pony.sheet, pony.used = check_size(replace(sheet, quirks=quirks)), []
    with listing_changes(play, of=who) as gains:
        stamina = pony.track(STAMINA.name)
        stamina.resize((stamina.maximum or 0) + sheet.stamina - old.stamina)
        stamina.set(stamina.maximum or 0)
        if pony.owner:
            pony.tokens.add(people_at(play.table))
    pony.spent = {}
    for scene in under_way(play.table, Levelling):
        scene.finished = not scene.waiting(play.table)
    lines = [who.shown(play.table, rise) for rise in _rises(old, pony.sheet)]
    reaches = f"{pony.name} reaches level {sheet.level}"
    play.deed = plain(dotted(reaches, *lines))
    return Card(headline(reaches, Tone.GREAT), [*lines, *gains], tone=Tone.GREAT)


def _rises(old: Sheet, new: Sheet) -> list[str]:
    def dice(sheet: Sheet) -> dict[str, int]:
        traits = {name: sheet.die(trait) for name, trait in TRAITS.items()}
        return traits | {talent.name: talent.die for talent in sheet.talents}

    before = dice(old)
    rises = [
        f"{name} d{before[name]} → {bold(f'd{sides}')}"
        if name in before
        else f"New talent: {name} {bold(f'd{sides}')}"
        for name, sides in dice(new).items()
        if sides != before.get(name)
    ]
    return [*rises, *(f"New quirk: {quirk}" for quirk in new.quirks if quirk not in old.quirks)]


VERBS = (
    Verb(
        "character level-up",
        _ask,
        about="After an adventure: raise a trait and talents, refill Stamina, and gain Tokens.",
        examples=["/character level-up", "/character level-up everypony"],
    ),
    Verb(_VERB, _gain),
)
