"""A move of the rules, with all its bookkeeping: Destiny, Doom, Stress, clocks and sequels."""

from bot.games.relics import sharing, tides
from bot.games.relics.activities import Event
from bot.games.relics.encounter import TURN_CLOCK, Encounter
from bot.model import limits
from bot.model.activity import Show
from bot.model.clock import Clock
from bot.model.refusal import Refusal
from bot.model.request import CLOCK
from bot.play.play import Play
from rules import relics
from rules.relics import Challenge, moves
from rules.relics.event import Turn

UNATTENDED_TURNS = 2


def make(play: Play, encounter: Encounter, move: moves.Move) -> None:
    takes_turn = isinstance(move, moves.Roll | moves.Pass)
    if takes_turn:
        sharing.share_out(play, encounter)
    before = encounter.current(play.table)
    after = encounter.state = relics.advance(before, move, play.dice)
    amended = not takes_turn and after.last is not before.last
    if amended:
        sharing.give_back(play, encounter.landed)
    elif takes_turn or isinstance(move, moves.Close | moves.Open):
        encounter.landed.clear()
    if after.last is not before.last:
        encounter.news = ""
        _shift_tides(play, after.last, before.last if amended else None)
    if after.lapsed is not before.lapsed:
        for test in after.lapsed:
            if test.sequel and not test.threat:
                open_challenge(play, test.sequel)
    if takes_turn or before.over != after.over or before.round.number != after.round.number:
        encounter.next_step()
    _keep_time(play, encounter, before, new_turn=takes_turn)
    tidy(play, encounter)
    if len(after.open) > max(limits.OPEN_ACTIVITIES, len(before.open)) and not takes_turn:
        raise Refusal(f"An Event holds at most {limits.OPEN_ACTIVITIES} open Challenges.")


def tidy(play: Play, encounter: Encounter) -> None:
    """Land the Stress that needs no decision, and finish once nothing is left to do."""
    sharing.share_out(play, encounter, only_without_choice=True)
    encounter.finished = encounter.state.over and not encounter.state.owed
    if sum(not each.finished for each in play.table.all(Event)) > 1:
        raise Refusal("Another Event has begun since, so that roll stands.")


def _shift_tides(play: Play, turn: Turn | None, replaced: Turn | None) -> None:
    for counter, earned, taken_back in zip(
        (tides.DESTINY, tides.DOOM), _earned(turn), _earned(replaced), strict=True
    ):
        if taken_back - earned > tides.level(play.table, counter):
            raise Refusal(f"The {counter.track.name} that the roll earned is spent, so it stands.")
        if earned != taken_back:
            play.counter(counter).add(earned - taken_back)


def _earned(turn: Turn | None) -> tuple[int, int]:
    return (turn.destiny, turn.doom) if turn else (0, 0)


def open_challenge(play: Play, challenge: Challenge) -> Event:
    """Add it to the table's Event, or begin one."""
    event = next((each for each in play.table.all(Event) if not each.finished), None)
    if event and not event.state.over:
        make(play, event, moves.Open(challenge))
        event.news = "A new Challenge"
    else:
        if event:
            sharing.share_out(play, event)
            event.finished = True
        event = play.open(Event(state=relics.begin(challenge), news="A Challenge begins"))
        short = tides.STARTING_DESTINY.at(play.table) - tides.level(play.table, tides.DESTINY)
        if short > 0:
            play.counter(tides.DESTINY).add(short)
    event.understood = str(challenge)
    return event


def set_clock(play: Play, encounter: Encounter, name: str, seconds: int | None) -> None:
    """Start or remove a clock. One that replaces a paused clock waits too."""
    old = next((each for each in encounter.clocks if each.name == name), None)
    encounter.clocks = [each for each in encounter.clocks if each is not old]
    if seconds:
        encounter.clocks.append(Clock.start(play.now, seconds, name))
        if old and old.paused:
            encounter.clocks[-1].pause(play.now)
    if name == TURN_CLOCK:
        encounter.seconds_a_turn = seconds


def _keep_time(play: Play, encounter: Encounter, before: relics.Event, *, new_turn: bool) -> None:
    after = encounter.state
    if new_turn or before.round.number != after.round.number:
        set_clock(play, encounter, TURN_CLOCK, encounter.seconds_a_turn)
    _mind_absence(play, encounter, new_turn=new_turn)
    # A Challenge that has left keeps its clock for as long as an amendment could bring it back.
    known = {each.name: each for each in (*encounter.stopped, *encounter.clocks)}
    born = [each for each in after.open if each.number > before.challenges[-1].number]
    for half in (each for each in born if each.split_from):
        if clock := known.get(str(half.split_from)):
            known[str(half.number)] = clock.model_copy(update={"name": str(half.number)})
    running = {TURN_CLOCK, *(str(each.number) for each in after.open)} if after.open else set()
    encounter.clocks = [each for each in known.values() if each.name in running]
    encounter.stopped = [
        each for each in known.values() if after.unsettled and each.name not in running
    ]


def _mind_absence(play: Play, encounter: Encounter, *, new_turn: bool) -> None:
    """The clock stops playing to an empty room, and starts again when somebody comes back."""
    clock = next((each for each in encounter.clocks if each.name == TURN_CLOCK), None)
    if play.member is not CLOCK:
        if clock and encounter.unattended and not encounter.unattended % UNATTENDED_TURNS:
            clock.resume(play.now)
        encounter.unattended = 0
    elif new_turn:
        encounter.unattended += 1
        if clock and not encounter.unattended % UNATTENDED_TURNS and not encounter.state.over:
            clock.pause(play.now)
            play.notices.append("Two turns have played themselves, so the clock is paused.")


def show_anew(play: Play, encounter: Encounter, news: str = "") -> Show:
    """The card at the foot of the channel. In play by post it pings whoever is now awaited."""
    if news:
        encounter.news = news
    if news and play.member is not CLOCK:
        encounter.understood = ""
    pings = encounter.awaited(play.table) if encounter.clocks else []
    return Show(encounter, anew=True, pings=[each for each in pings if each != play.member.id])
