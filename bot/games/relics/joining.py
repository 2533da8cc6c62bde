"""Joining the huddle as its Leader or to assist, and whom that concerns."""

from collections.abc import Sequence
from dataclasses import replace

from bot.games.relics.choosing import state_of
from bot.games.relics.encounter import Encounter
from bot.games.relics.pc import CohortMember, Pc
from bot.games.relics.running import advance
from bot.games.relics.words import RANK, RANKS, USING
from bot.model.refusal import Refusal
from bot.model.text import bold, listing
from bot.play.turn import Turn
from bot.words import (
    Flag,
    Reading,
)
from bot.words.names import matching_names
from rules.relics import Challenge, moves
from rules.relics.huddle import Member

ANYWAY = Flag("anyway")
MOST_MEMBERS = 40


def own_member(turn: Turn[Encounter]) -> Member | None:
    return state_of(turn).huddle.member(CohortMember.acting(turn.play).key)


def led_by(turn: Turn[Encounter], reading: Reading) -> Challenge | None:
    """The Challenge that `assist Kit` means."""
    state = state_of(turn)
    leaders = (one for one in state.huddle.members if one.leads)
    led = {name: one for one in leaders for name in turn.scene.names(turn.table, [one.pc])}
    found = matching_names(reading.unknown.key, led)
    return state.challenge(led[found[0]].challenge) if len(found) == 1 else None


def join(turn: Turn[Encounter], challenge: Challenge, reading: Reading, *, leads: bool) -> str:
    scene, state, before = turn.scene, state_of(turn), own_member(turn)
    who, acted = CohortMember.acting(turn.play), state.round.acted
    rank, using = reading.get(RANK), reading.get(USING)
    if scene.invited and who.key not in scene.invited:
        raise Refusal("This Test is for others.")
    if before is None and len(state.huddle.members) >= MOST_MEMBERS:
        raise Refusal(f"At most {MOST_MEMBERS} can join one roll.")
    if before and before.challenge == challenge.number and rank is None and using is None:
        rank, using = before.rank, before.using
    if not who.character and rank is None and (needed := using or challenge.type):
        raise Refusal(
            f"You have no sheet here. What is your Rank in {needed.title()}?",
            fixes=[reading.adding(name.title(), name) for name in RANKS],
        )
    scene.enrol(who)
    member = Member(who.key, challenge.number, leads, using=using, rank=rank)
    if turn.seen is not None and ANYWAY not in reading:
        _ask_before_joining(turn, challenge, member)
    waits = who.key in acted and any(other.leads for other in state.group(challenge))
    advance(turn.play, scene, moves.Confer(state.huddle.joined(member, waits=waits)))
    against = f" against {challenge}" if len(state.open) > 1 else ""
    later = " from next round" if who.key in acted else ""
    return f"{who.name} {'leads' if leads else 'assists'}{against}{later}"


def _ask_before_joining(turn: Turn[Encounter], challenge: Challenge, member: Member) -> None:
    """One press should not unseat a Leader, or risk Stress for no dice, without a word."""
    pc, role = turn.play.actor(Pc), "Lead" if member.leads else "Assist"
    others = (one for one in state_of(turn).facing(challenge) if one.pc != member.pc)
    leaders = turn.scene.names(turn.table, (one.pc for one in others if one.leads and member.leads))
    doubts = [f"{bold(name)} leads already, and would assist instead." for name in leaders]
    assists = pc and not member.leads and replace(member, sheet=pc.sheet)
    if pc and assists and challenge.type and not assists.dice(challenge.type):
        risk = ", and would still share the Stress" * bool(challenge.threat or challenge.stress)
        doubts.append(
            f"{bold(pc.name)} adds no dice in {(member.using or challenge.type).title()}{risk}."
        )
    as_on_sheet = member.leads and member.using is None and member.rank is None
    if pc and as_on_sheet and (better := _better_leaders(turn, challenge, pc)):
        doubts.append(f"{bold(pc.name)} would lead with no dice, where {better} would have some.")
    if doubts:
        fix = turn.fix(f"{role} anyway", f"{turn.words.typed} anyway")
        raise Refusal(" ".join(doubts), fixes=[fix])


def _better_leaders(turn: Turn[Encounter], challenge: Challenge, pc: Pc) -> str:
    """Those who have yet to act and would lead with dice, if this PC would not."""

    def dice(one: Pc) -> int:
        return Member(one.id, challenge.number, leads=True, sheet=one.sheet).dice(challenge.type)

    waiting = turn.scene.yet_to_act(turn.table)
    able = (one for one in turn.scene.concerned(turn.table) if one.id in waiting and dice(one))
    return "" if dice(pc) else listing((one.name for one in able), "or")


def leaders_to_tell(turn: Turn[Encounter], leaders: Sequence[str], *, assists: bool) -> list[int]:
    """Any who has been unseated and, since a Leader by post may wait for them, once all are in."""
    scene = turn.scene
    members = scene.state.huddle.members
    all_in = assists and {one.pc for one in members} >= {*scene.yet_to_act(turn.table)}
    told = (one.pc for one in members if one.pc in leaders and (all_in or not one.leads))
    return [one for one in scene.players(turn.table, told) if one != turn.play.member.id]
