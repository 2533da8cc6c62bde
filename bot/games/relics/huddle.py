"""The huddle: leading, assisting, typed modifiers, and traits that charge their cost."""

from collections.abc import Sequence
from dataclasses import replace

from bot.games.relics import tides
from bot.games.relics.encounter import Encounter, Guest
from bot.games.relics.pc import Pc
from bot.games.relics.running import make
from bot.games.relics.targets import OnChallenge, Target
from bot.games.relics.trait_words import aimed, effects
from bot.games.relics.words import AIM, MODIFIER, PAYING, POOL, RANK, RANKS, USE, USING
from bot.model.activity import Show
from bot.model.refusal import Fix, Refusal
from bot.model.text import bold, code, dotted
from bot.play.play import Play
from bot.words import Choice, Flag, Names, Reading, Words
from bot.words.names import find_name, matching_names
from rules.relics import AddDice, Side, moves
from rules.relics.huddle import Declared, Huddle, Member
from rules.relics.modifiers import Modifier
from rules.relics.traits import Tide, Trait, usual_pool

LEADS = Choice("role", {"lead": True, "leads": True, "assist": False, "assists": False})
ONCE = Flag("once")
ALL = Flag("all")
TERMS = (LEADS, RANK, USING, MODIFIER, AIM, ONCE, USE, PAYING)
MOST_MEMBERS = 40
MOST_DECLARED = 60


def huddle(play: Play, words: Words) -> Show:
    on, pc = OnChallenge(play), play.actor(Pc)
    dormant = [each.trait for each in on.up.state.traits if each.trait.cost]
    known = {each.name: each for each in (*dormant, *(pc.traits if pc else ()))}
    traits = Names("trait", known, many=True)
    reading = play.read(on, traits, *TERMS, POOL, Flag("add"), words=words)
    used = list(dict.fromkeys(reading.all(traits)))
    if POOL in reading:
        raise Refusal(
            "A typed pool goes with a roll, and Add Dice have a sign.",
            examples=["/turn roll 3d6", "/turn +2d6"],
        )
    if USE in reading and not used and reading.unknown:
        used, named = [find_name(reading.unknown, known, "trait")], reading.get(on)
    else:
        reading.doubt(LEADS, traits, RANK)
        if not (LEADS in reading or MODIFIER in reading or used):
            raise Refusal(
                f"{code(words.text)} is no move. A turn can lead, assist, use a trait, add a "
                "modifier, roll, buy time, split or share stress. The GM can edit and close.",
                examples=["/turn lead", "/turn edit timer 3", "/help turn"],
            )
        named = _led_by(play, on, reading) or on.named(reading)
    key = _key(play, pc)
    target = named or _holder(on, used, pc) or _usual(on, key)
    if pc and (LEADS in reading or any(each in pc.traits for each in used)):
        pc.require_able()
    told = [_join(play, target, pc, reading)] if LEADS in reading else []
    if MODIFIER in reading:
        told.append(_declare(play, target, key, reading))
    told += (_use(play, target, pc, each, reading.get(PAYING)) for each in used)
    return Show(target.encounter, dotted(*told))


def _key(play: Play, pc: Pc | None) -> str:
    return pc.id if pc else str(play.member.id)


def _usual(on: OnChallenge, key: str) -> Target:
    """The Challenge that they face already, or else the one that is up."""
    member = on.up.state.huddle.member(key)
    theirs = (
        each
        for each in on.all_of(on.up.encounter)
        if member and each.challenge.number == member.challenge
    )
    return next(theirs, on.up)


def _holder(on: OnChallenge, used: Sequence[Trait], pc: Pc | None) -> Target | None:
    """The one Challenge whose trait the GM is using."""
    theirs = [each for each in used if not (pc and each in pc.traits)]
    numbers = {each.challenge for each in on.up.state.traits if each.trait in theirs}
    holders = [each for each in on.all_of(on.up.encounter) if each.challenge.number in numbers]
    return holders[0] if len(holders) == 1 else None


def _led_by(play: Play, on: OnChallenge, reading: Reading) -> Target | None:
    """The Challenge that `assist Kit` means."""
    if reading.get(LEADS) is not False or on in reading or not reading.unknown:
        return None
    led = {
        each.encounter.name_of(play.table, member.pc): each
        for each in on.all_of(on.up.encounter)
        for member in each.state.facing(each.challenge)
        if member.leads
    }
    found = matching_names(reading.unknown.key, led)
    return led[found[0]] if len(found) == 1 else None


def _now(play: Play, encounter: Encounter) -> Huddle:
    return encounter.current(play.table).huddle


def _join(play: Play, target: Target, pc: Pc | None, reading: Reading) -> str:
    encounter, challenge, key = target.encounter, target.challenge, _key(play, pc)
    leads, rank, using = reading.need(LEADS), reading.get(RANK), reading.get(USING)
    before = target.state.huddle.member(key)
    if encounter.invited and key not in encounter.invited:
        raise Refusal("This Test is for others.")
    if before is None and len(target.state.huddle.members) >= MOST_MEMBERS:
        raise Refusal(f"A huddle holds at most {MOST_MEMBERS}.")
    if before and before.challenge == challenge.number and rank is None and using is None:
        rank, using = before.rank, before.using
    if pc is None:
        if rank is None and (needed := using or challenge.type):
            raise Refusal(
                f"You have no sheet here. What is your Rank in {needed.title()}?",
                fixes=[Fix(name.title(), f"{name} {play.words.line}") for name in RANKS],
            )
        encounter.guests[key] = Guest(member=play.member.id, name=play.member.name)
    member = Member(key, challenge.number, leads, using=using, rank=rank)
    waits = key in target.state.round.acted and any(
        each.leads for each in target.state.group(challenge)
    )
    make(play, encounter, moves.Confer(target.state.huddle.joined(member, waits=waits)))
    against = f" against {challenge}" if len(target.state.open) > 1 else ""
    later = " from next round" if key in target.state.round.acted else ""
    name = encounter.name_of(play.table, key)
    return f"{name} {'leads' if leads else 'assists'}{against}{later}"


def _declare(play: Play, target: Target, key: str, reading: Reading) -> str:
    """Typed modifiers replace that member's earlier ones of their kind, so none is doubled."""
    up, side = target.state.up

    def lands(modifier: Modifier) -> Side:
        if AIM in reading:
            return reading.need(AIM)
        if target.challenge.threat and not play.is_gm:
            return usual_pool(modifier, Side.COHORT)
        # The GM may be typing for either side.
        return side if up is target.challenge and not isinstance(modifier, AddDice) else Side.COHORT

    typed = aimed("", reading.all(MODIFIER), lands)
    new = Declared(typed, target.challenge.number, key, once=ONCE in reading)
    others, trait = [], typed
    for each in _now(play, target.encounter).declared:
        if replace(each, trait=typed) != new or each.trait.name:
            others.append(each)
            continue
        for pool in Side:
            kinds = {(type(one), one.hinders) for one in typed.on(pool)}
            kept = (one for one in each.trait.on(pool) if (type(one), one.hinders) not in kinds)
            trait = trait.landing(pool, (*kept, *typed.on(pool)))
    _set_declared(play, target, [*others, replace(new, trait=trait)])
    return effects(trait)


def _set_declared(play: Play, target: Target, declared: Sequence[Declared]) -> None:
    target.challenge.check_modifiable()
    if len(declared) > MOST_DECLARED:
        raise Refusal("The huddle has too many modifiers.", examples=["/turn drop"])
    changed = replace(_now(play, target.encounter), declared=tuple(declared))
    make(play, target.encounter, moves.Confer(changed))


def _use(play: Play, target: Target, pc: Pc | None, trait: Trait, tide: Tide | None) -> str:
    pc = pc if pc and trait in pc.traits else None
    declared = _now(play, target.encounter).declared
    once = bool(trait.cost or trait.once_a_scene)
    new = Declared(trait, target.challenge.number, pc.id if pc else "", once)
    same = [
        each
        for each in declared
        if replace(new, trait=each.trait) == each and each.trait.name == trait.name
    ]
    # A free trait stays in the huddle, and may have been edited since.
    if same and (once or new in same):
        raise Refusal(f"{bold(trait.name)} is already in use.")
    declared = tuple(each for each in declared if each not in same)
    if pc:
        paid = charge(play, pc, trait, tide)
    else:
        play.require_gm("use a Challenge's trait")
        paid = tides.spend(play, tides.DOOM, trait.cost.amount if trait.cost else 0, trait.name)
    _set_declared(play, target, [*declared, new] if effects(trait) else declared)
    return dotted(f"{pc.name if pc else 'The GM'} uses {trait.name}", effects(trait), paid)


def charge(play: Play, pc: Pc, trait: Trait, tide: Tide | None) -> str:
    """Take what a PC's trait costs, and say how that leaves the counter."""
    if trait.once_a_scene:
        if trait.name in pc.used:
            raise Refusal(f"{bold(trait.name)} has been used this Scene. A rest ends the Scene.")
        pc.used.append(trait.name)
    if (cost := trait.cost) is None:
        return ""
    if len(cost.tides) > 1 and tide is None:
        raise Refusal(
            f"{bold(trait.name)} costs {cost}. Which will it be?",
            fixes=[
                Fix(f"Spend {cost.amount} Destiny", f"pay destiny {play.words.line}"),
                Fix(f"Add {cost.amount} Doom", f"pay doom {play.words.line}"),
            ],
        )
    if (tide if len(cost.tides) > 1 else cost.tides[0]) is Tide.DOOM:
        return f"Doom {play.counter(tides.DOOM).add(cost.amount)}"
    return tides.spend(play, tides.DESTINY, cost.amount, trait.name)


def leave(play: Play, words: Words) -> Show:
    target, key = OnChallenge(play).up, _key(play, play.actor(Pc))
    play.read(words=words).refuse_note()
    if target.state.huddle.member(key) is None:
        raise Refusal("You are in no huddle.")
    make(play, target.encounter, moves.Confer(target.state.huddle.without(key)))
    return Show(target.encounter, f"{target.encounter.name_of(play.table, key)} steps back")


def drop(play: Play, words: Words) -> Show:
    """One's own modifiers, or one trait of them. What was paid is not given back."""
    target, key = OnChallenge(play).up, _key(play, play.actor(Pc))
    declared = target.state.huddle.declared
    traits = Names(
        "trait", {each.trait.name: each.trait.name for each in declared if each.trait.name}
    )
    reading = play.read(ALL, traits, words=words)
    reading.refuse_note()
    if ALL in reading:
        play.require_gm("drop everyone's modifiers")
    name = reading.get(traits)
    gone = [
        each
        for each in declared
        if name in (None, each.trait.name)
        and (each.by == key or (play.is_gm and (name or ALL in reading or not each.by)))
    ]
    if not gone:
        raise Refusal("You have no such modifiers in the huddle.")
    kept = tuple(each for each in declared if each not in gone)
    make(play, target.encounter, moves.Confer(replace(target.state.huddle, declared=kept)))
    return Show(target.encounter, f"Dropped: {dotted(*(effects(each.trait) for each in gone))}")
