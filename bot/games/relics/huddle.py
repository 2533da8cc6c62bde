"""The huddle's moves: a line that joins it, adds modifiers or uses traits that have a cost."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import cast

from bot.games.relics import counters, inputs
from bot.games.relics.choosing import ON, OnChallenge, state_of, which
from bot.games.relics.encounter import Encounter
from bot.games.relics.joining import ANYWAY, join, leaders_to_tell, led_by, own_member
from bot.games.relics.pc import CohortMember, Pc
from bot.games.relics.running import advance
from bot.games.relics.tests import RelicsTest, held_test
from bot.games.relics.traits import aimed, modifiers_text, trait_about, trait_option
from bot.games.relics.words import AIM, MODIFIER, PAYING, POOL, RANK, TIMER, USE, USING
from bot.model.activity import Show
from bot.model.card import Card, Option
from bot.model.inputs import Input, pick, pick_characters
from bot.model.refusal import Fix, Refusal
from bot.model.text import bold, code, dotted
from bot.play.cast import CharacterNames
from bot.play.effects import listing_changes
from bot.play.game import Reply
from bot.play.moves import Move, move
from bot.play.narration import narrate
from bot.play.turn import Turn
from bot.words import (
    Choice,
    Flag,
    Names,
    Reading,
    find_all,
    is_chatter,
    near_miss,
    quote,
    take_first,
    take_out,
)
from bot.words.chatter import HOW_MANY
from bot.words.names import find_name, matching_names
from rules.relics import AddDice, Challenge, Side, moves
from rules.relics.huddle import Declared
from rules.relics.modifiers import Modifier
from rules.relics.traits import Trait, usual_pool

_LEADS = Choice("role", {"lead": True, "leads": True, "assist": False, "assists": False})
_ONCE = Flag("once")
_ALL = Flag("all")
_ADDING = Flag("add", "mod", "mods", "modifier", "modifiers", many=True)
_TERMS = (_LEADS, RANK, USING, MODIFIER, AIM, _ONCE, USE, PAYING, POOL, _ADDING)
MOST_DECLARED = 60
_MOST_LISTED = 20


def confer(turn: Turn[Encounter]) -> Reply:
    """One line may join the huddle, add modifiers and use traits, whichever it starts with."""
    on, pc = OnChallenge(turn), turn.play.actor(Pc)
    dormant = [held.trait for held in on.state.traits if held.trait.cost]
    known = {trait.name: trait for trait in (*dormant, *(pc.traits if pc else ()))}
    traits = Names("trait", known, many=True)
    reading = turn.read(on, traits, ANYWAY)
    used = list(dict.fromkeys(reading.all(traits)))
    leads = {"lead": True, "assist": False}.get(turn.move, reading.get(_LEADS))
    if reading.get(_LEADS) not in (None, leads):
        raise Refusal("Lead or assist: keep one.")
    if POOL in reading:
        raise Refusal(
            "A typed pool goes with a roll, and Add Dice have a sign.",
            examples=["/turn roll 3d6", "/turn +2d6"],
        )
    if MODIFIER in reading and (lasting := find_all(turn.words, TIMER)):
        raise Refusal(
            f"A modifier cannot last {code(lasting[0].text)}. The GM's traits can.",
            examples=["/turn trait cohort Pinned -1d6 2 rounds"],
        )
    note = ""
    if (turn.move == "use" or USE in reading) and not used and reading.unknown:
        used, named = [find_name(reading.unknown, known, "trait")], on.given(reading)
    else:
        reading.doubt(_LEADS, traits, RANK)
        if leads is None and not (MODIFIER in reading or used):
            raise _no_move(reading)
        named = led_by(turn, reading) if leads is False else None
        note = _note(on, reading, traits, CharacterNames(turn.table), assists=leads is False)
        named = named or (on.given(reading) if note else on.named(reading))
        named = named or (on.told_of(reading.note) if leads else None)
    if any(trait.test for trait in used):
        return _take_test(turn, used, reading, alone=leads is None and MODIFIER not in reading)
    own = [trait for trait in used if pc and trait in pc.traits]
    challenge = named or _likeliest(turn, [trait for trait in used if trait not in own])
    if pc and (leads is not None or own):
        pc.require_able()
    leaders = [one.pc for one in on.state.facing(challenge) if one.leads]
    told = [] if leads is None else [join(turn, challenge, reading, leads=leads)]
    if MODIFIER in reading:
        told.append(_declare(turn, challenge, reading))
    with listing_changes(turn.play) as paid:
        uses = [_use(turn, challenge, trait, reading) for trait in used]
    lines = [*told, *map(modifiers_text, used), *paid]
    show = turn.show(result=Card(dotted(*uses), lines)) if used else turn.show(dotted(*told, note))
    story = take_out(reading.unknown + reading.after_for, CharacterNames(turn.table))[1]
    if note and not (
        is_chatter(story, HOW_MANY) or used or any(word.quoted for word in turn.words)
    ):
        show = cast("Show", narrate(turn.play, show, note))
    return replace(show, pings=leaders_to_tell(turn, leaders, assists=leads is False))


def _take_test(
    turn: Turn[Encounter], used: Sequence[Trait], reading: Reading, *, alone: bool
) -> Reply:
    trait = next(trait for trait in used if trait.test)
    if used[1:] or not alone:
        raise Refusal(f"{bold(trait.name)} is a Test of its own, so use it by itself.")
    return RelicsTest(held_test(trait), reading, turn.play.actor(Pc), (trait,)).settle(turn.play)


def _note(
    on: OnChallenge, reading: Reading, traits: Names[Trait], pcs: CharacterNames, *, assists: bool
) -> str:
    """The words left over, if they cannot be meant for a Challenge, a trait or who acts."""
    left = reading.unknown or reading.after_for
    if left and pcs.span(left, 0):
        return reading.note if assists else ""
    if reading.unknown and (
        (len(left) < 2 and MODIFIER not in reading)
        or len(on.state.open) > 1
        or take_first(left, ON)[0]
    ):
        return ""
    is_trait = matching_names(left.key, traits.spellings) or near_miss(left.key, traits.spellings)
    return "" if is_trait or on.called(left) else reading.note


def _no_move(reading: Reading) -> Refusal:
    if not reading.note:
        return Refusal("That names no modifier and no trait.")
    return Refusal(
        f"{code(reading.note)} is no move. A turn can lead, assist, use a trait, add a modifier, "
        "roll, buy time, split or share stress. The GM can edit and close.",
        examples=["/turn lead", "/turn edit timer 3", "/help turn"],
        fixes=[
            Fix(
                f"{role.title()}, with those words",
                f"{role} {quote(reading.words.text)}",
                is_reading=False,
            )
            for role in ("assist", "lead")
            if reading.words[:1].key == "i"
        ],
    )


def _likeliest(turn: Turn[Encounter], gms_traits: Sequence[Trait]) -> Challenge:
    """The one Challenge that has those traits, or the one that they face, or the one that is up."""
    state, member = state_of(turn), own_member(turn)
    holders = {held.challenge for held in state.traits if held.trait in gms_traits}
    found = [one for one in state.open if one.number in holders]
    if len(found) != 1:
        found = [one for one in state.open if member and one.number == member.challenge]
    return found[0] if found else state.up[0]


def _declare(turn: Turn[Encounter], challenge: Challenge, reading: Reading) -> str:
    """Modifiers replace that member's earlier ones of their kind, so none is doubled."""
    state, key = state_of(turn), CohortMember.acting(turn.play).key
    up, side = state.up

    def lands(modifier: Modifier) -> Side:
        if AIM in reading:
            return reading.need(AIM)
        if challenge.threat and not turn.play.is_gm:
            return usual_pool(modifier, Side.COHORT)
        # The GM may be adding for either side.
        return side if up == challenge and not isinstance(modifier, AddDice) else Side.COHORT

    added = trait = aimed(reading.all(MODIFIER), lands)
    new, others = Declared(added, challenge.number, key, once=_ONCE in reading), []
    for old in state.huddle.declared:
        if replace(old, trait=added) != new or old.trait.name:
            others.append(old)
            continue
        for pool in Side:
            kinds = {(type(one), one.hinders) for one in added.on(pool)}
            kept = (one for one in old.trait.on(pool) if (type(one), one.hinders) not in kinds)
            trait = trait.landing(pool, (*kept, *added.on(pool)))
    challenge.check_modifiable()
    _set_declared(turn, [*others, replace(new, trait=trait)])
    return modifiers_text(trait)


def _set_declared(turn: Turn[Encounter], declared: Sequence[Declared]) -> None:
    if len(declared) > MOST_DECLARED:
        raise Refusal("This roll has too many modifiers.", examples=["/turn drop"])
    huddle = replace(state_of(turn).huddle, declared=tuple(declared))
    advance(turn.play, turn.scene, moves.Confer(huddle))


def _use(turn: Turn[Encounter], challenge: Challenge, trait: Trait, reading: Reading) -> str:
    play, declared, actor = turn.play, state_of(turn).huddle.declared, turn.play.actor(Pc)
    pc = actor if actor and trait in actor.traits else None
    once = bool(trait.cost or trait.once_a_scene)
    new = Declared(trait, challenge.number, pc.id if pc else "", once)
    namesakes = (old for old in declared if old.trait.name == trait.name)
    same = [old for old in namesakes if replace(old, trait=trait) == new]
    # A free trait stays in the huddle, and may have been edited since.
    if same and (new.once or new in same):
        raise Refusal(f"{bold(trait.name)} is already in use.")
    challenge.check_modifiable()
    if pc:
        pc.pay_for(play, trait, reading)
    else:
        play.require_gm("use a Challenge's trait")
        counters.spend(play, counters.DOOM, trait.cost.amount if trait.cost else 0, trait.name)
    others = [old for old in declared if old not in same]
    _set_declared(turn, [*others, new] if modifiers_text(trait) else others)
    return f"{pc.name if pc else 'The GM'} uses {trait.name}"


@move(
    "leave",
    aliases=["step back"],
    label="Step back",
    about="stop leading or assisting",
    when=own_member,
)
def _leave(turn: Turn[Encounter]) -> Show:
    who = CohortMember.acting(turn.play)
    turn.read().refuse_note()
    if own_member(turn) is None:
        raise Refusal("You are neither leading nor assisting.")
    advance(turn.play, turn.scene, moves.Confer(state_of(turn).huddle.without(who.key)))
    return turn.show(f"{who.name} steps back")


def _droppable(
    turn: Turn[Encounter], name: str | None = None, *, all_: bool = False
) -> list[Declared]:
    """The member's own. The GM also drops a Challenge's, and anyone's by name or all at once."""
    key, is_gm = CohortMember.acting(turn.play).key, turn.play.is_gm
    named = (one for one in turn.scene.state.huddle.declared if name in (None, one.trait.name))
    return [one for one in named if one.by == key or (is_gm and (name or all_ or not one.by))]


def _drop_inputs(turn: Turn[Encounter]) -> list[Input]:
    traits = {one.trait.name: one.trait for one in _droppable(turn, all_=True) if one.trait.name}
    options = [*map(trait_option, traits.values()), Option("All of mine", "mine")]
    options += [Option("Everyone's", "all")] * turn.play.is_gm
    return [pick("which", "Which?", options[-_MOST_LISTED:])] if len(options) > 1 else []


@move(
    "drop",
    label="Drop modifiers",
    about="take them back, with no refund",
    terms=[_ALL, Flag("mine")],
    inputs=_drop_inputs,
    when=lambda turn: _droppable(turn, all_=True),
)
def _drop(turn: Turn[Encounter]) -> Show:
    declared = state_of(turn).huddle.declared
    traits = Names("trait", {one.trait.name: one.trait.name for one in declared if one.trait.name})
    reading = turn.read(traits)
    reading.refuse_note()
    if _ALL in reading:
        turn.play.require_gm("drop everyone's modifiers")
    if not (gone := _droppable(turn, reading.get(traits), all_=_ALL in reading)):
        raise Refusal("You have no such modifiers on this roll.")
    _set_declared(turn, [one for one in declared if one not in gone])
    return turn.show(f"Dropped: {dotted(*(modifiers_text(one.trait) for one in gone))}")


# Tapping


def _which_to_face(turn: Turn[Encounter]) -> list[Input]:
    which(turn, "face")
    return []


def _join_inputs(turn: Turn[Encounter]) -> list[Input]:
    which(turn, "face")
    pcs = [pc for pc in turn.table.all(Pc) if turn.play.controls(pc)]
    needed = len(pcs) > 1 or (pcs and not turn.play.actor(Pc))
    return [
        pick("role", "Role", {"Lead": "lead", "Assist": "assist"}, required=True),
        pick("using", "With another Expertise", inputs.TYPES, words="using {}"),
        *[pick_characters("who", "As", pcs, words="as {}", required=False)] * bool(needed),
    ]


def _modifier_inputs(turn: Turn[Encounter]) -> list[Input]:
    which(turn, "add modifiers for")
    pools = {f"The {side.title()}'s": f"against the {side}" for side in Side}
    return [
        inputs.MODIFIERS,
        inputs.OTHER_MODIFIERS,
        pick("pool", "On whose pool", pools, hint="Added dice are the Cohort's"),
        pick("lasts", "How long", {"One roll": "once"}, hint="Until you drop them"),
    ]


def _usable(turn: Turn[Encounter]) -> list[Option]:
    """The member's own traits. The GM has those that wait for Doom, and then the Cohort's."""
    play, state = turn.play, state_of(turn)
    if not play.is_gm:
        return [*map(trait_option, pc.usable)] if (pc := play.actor(Pc)) else []
    dormant = {held.trait.name: held.trait for held in state.traits if held.trait.cost}
    pcs = (pc for pc in turn.table.all(Pc) if pc.owner or state.huddle.member(pc.id))
    theirs = (
        Option(
            f"{pc.name}: {trait.name}",
            f"{quote(trait.name)} as {quote(pc.name)}",
            about=trait_about(trait),
        )
        for pc in pcs
        for trait in pc.usable
    )
    return [*map(trait_option, dormant.values()), *theirs][:_MOST_LISTED]


def _trait_inputs(turn: Turn[Encounter]) -> list[Input]:
    if options := _usable(turn):
        return [pick("trait", "Use a trait", options)]
    raise Refusal(f"You have no trait to use just now. Add one from {code('/sheet')}.")


def _modifiable(turn: Turn[Encounter]) -> bool:
    return any(not challenge.fixed for challenge in turn.scene.state.open)


def _could_join(turn: Turn[Encounter], *, leads: bool) -> bool:
    """Whether joining so would be a change, for a member who is not just running the game."""
    member, plays = own_member(turn), turn.play.actor(Pc) or not turn.play.is_gm
    return bool(plays) and (not member or member.leads != leads or len(turn.scene.state.open) > 1)


_conferring = partial(Move[Encounter], act=confer, terms=_TERMS)
ADD = _conferring(
    "add",
    label="Modifiers…",
    about="add dice, fix a die, or shift results",
    inputs=_modifier_inputs,
    when=_modifiable,
)
ASSIST = _conferring(
    "assist",
    label="Assist",
    about="help the Leader, with a die fewer",
    aliases=["assists", "help", "aid"],
    inputs=_which_to_face,
    when=partial(_could_join, leads=False),
)
MOVES = [
    _conferring(
        "lead",
        label="Lead",
        about="head the roll, with all your dice",
        aliases=["leads"],
        inputs=_which_to_face,
        when=partial(_could_join, leads=True),
    ),
    ASSIST,
    _conferring(
        "use",
        label="Use a trait…",
        about="pay for a trait and add its modifiers",
        inputs=_trait_inputs,
        when=lambda turn: _modifiable(turn) and _usable(turn),
    ),
    ADD,
    _conferring(
        "join",
        label="Join as…",
        about="use another Expertise or character",
        inputs=_join_inputs,
        typed=False,
    ),
    _drop,
    _leave,
]
