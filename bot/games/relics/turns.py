"""`/turn`: the huddle and the roll."""

from bot.games.relics.event import COHORT_STRESS, Event
from bot.games.relics.pc import STRESS, Pc
from bot.games.relics.words import POOL, RANK, RANKS
from bot.model.activity import Show
from bot.model.refusal import Fix, Refusal
from bot.model.text import bold
from bot.play.cast import party
from bot.play.game import Verb
from bot.play.play import Play
from bot.words import Choice
from rules.relics import Join, Roll, Side, advance, share_evenly

MOVE = Choice("move", {move: move for move in ("lead", "assist", "roll")})
TERMS = (MOVE, POOL, RANK)


def turn(play: Play) -> Show:
    event = play.pressed(Event) or play.table.first(Event)
    if event is None:
        raise Refusal("No Challenge is open here.", examples=["/challenge scav 5 major"])
    if not play.words:
        return Show(event, anew=True)
    reading = play.read(*TERMS)
    move = reading.need(MOVE)
    if move == "roll":
        return _roll(play, event, reading.get(POOL))
    if POOL in reading:
        raise Refusal("A typed pool goes with a roll.", examples=["/turn roll 3d6"])
    return _join(play, event, move, reading.get(RANK))


def _join(play: Play, event: Event, move: str, rank: int | None) -> Show:
    pc, needed = play.actor(Pc), event.state.challenge.type
    if pc and pc.track(STRESS.name).spent:
        raise Refusal(f"{bold(pc.name)} is Stressed Out, and cannot act until their Stress drops.")
    if rank is None:
        if pc is None:
            raise Refusal(
                f"You have no sheet here. What is your Rank in {needed.title()}?",
                fixes=[Fix(name.title(), f"{move} {name}") for name in RANKS],
            )
        rank = pc.sheet.rank(needed)
    pc_id = pc.id if pc else str(play.member.id)
    if pc is None:
        event.guests[pc_id] = play.member.name
    event.state = advance(event.state, Join(pc_id, rank, leads=move == "lead"), play.dice)
    return Show(event, f"{pc.name if pc else play.member.name} {move}s")


def _roll(play: Play, event: Event, size: int | None) -> Show:
    if event.state.side is Side.CHALLENGE:
        play.require_gm("roll for the Challenge, whose turn it is")
    facing = [join.pc for join in event.state.huddle]
    event.state = advance(event.state, Roll(event.cohort_size(play.table), size), play.dice)
    if event.state.last and event.state.last.stress:
        _land_stress(play, event.state.last.stress, facing)
    event.finished = event.state.over
    event.understood = play.understood()
    event.next_step()
    return Show(event, anew=True)


def _land_stress(play: Play, stress: int, facing: list[str]) -> None:
    """On those who face the Challenge or, if nobody does, on the whole Cohort."""
    pcs = [pc for pc_id in facing if (pc := play.table.get(Pc, pc_id))]
    tracks = [each.track(STRESS.name) for each in pcs or party(play.table, Pc.game)]
    if not tracks:
        play.counter(COHORT_STRESS).add(stress)
    room = [(track.maximum or 0) - track.value for track in tracks]
    for track, share in zip(tracks, share_evenly(stress, room), strict=True):
        track.add(share)


VERB = Verb(
    "turn",
    turn,
    about="Lead or assist against the open Challenge, and roll for whichever side is up.",
    examples=["/turn lead", "/turn assist", "/turn roll 3d6"],
    terms=TERMS,
)
