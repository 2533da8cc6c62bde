"""Taking a turn, by hand or by the clock, and sharing the Stress that it deals."""

from dataclasses import replace

from bot.games.relics import stress
from bot.games.relics.choosing import OnChallenge, state_of
from bot.games.relics.counters import AUTO_STRIKE
from bot.games.relics.encounter import TURN_CLOCK, Encounter
from bot.games.relics.pc import Pc
from bot.games.relics.results import aftermath
from bot.games.relics.running import advance, pass_on, show_ending, show_roll, tidy
from bot.games.relics.words import MODIFIER, POOL, RATINGS, full_name
from bot.model.activity import Show
from bot.model.card import Card, Tone
from bot.model.inputs import Input, pick
from bot.model.refusal import Refusal
from bot.model.seats import gms_of
from bot.model.text import bold, code, listing
from bot.play.amounts import EVENLY
from bot.play.answers import last_quote
from bot.play.drawing import headline
from bot.play.effects import listing_changes
from bot.play.moves import Move, move
from bot.play.turn import Turn
from bot.words import Choice, Number, Reading, take_first
from rules.relics import Challenge, Side, moves
from rules.relics.turns import whose_roll

_SIDE = Choice("side", {f"{for_}{side}": side for side in Side for for_ in ("", "for the ")})
_BARE = Number("a pool", range(RATINGS.stop))
_ROLL_TERMS = (_SIDE, POOL, MODIFIER, _BARE)

_IN_THE_GMS_TURN = f"It was the GM's turn. Their {code('/undo')} reopens it, with the clock paused."


def _leaderless(turn: Turn[Encounter]) -> bool:
    state = state_of(turn)
    return (
        not state.over and state.up[1] is Side.COHORT and state.expertise_dice(state.up[0]) is None
    )


def _wants_a_pool(turn: Turn[Encounter]) -> bool:
    """Somebody with a sheet has only to press Lead."""
    return _leaderless(turn) and turn.play.actor(Pc) is None


def _pool_inputs(turn: Turn[Encounter]) -> list[Input]:
    pools = {f"{size}d6": f"{size}d6" for size in range(1, 16)}
    return [pick("pool", "How many dice?", pools, or_typed=True)] * _wants_a_pool(turn)


def _roll(turn: Turn[Encounter]) -> Show:
    play, on = turn.play, OnChallenge(turn)
    # A typed line's narration is found when the move refuses it, which a button's never is.
    if play.request.on and (story := last_quote(turn.words)):
        play.narration, turn = story.text, replace(turn, words=turn.words.without(story))
    reading = turn.read(on)
    named = on.named(reading)
    # A button is for one side, whoever has stepped in since it was drawn.
    pressed_for = Side.CHALLENGE if turn.move == "strike" else Side.COHORT if turn.value else None
    roll = moves.Roll(
        _pool(reading),
        tuple(reading.all(MODIFIER)),
        named.number if named else None,
        reading.get(_SIDE) or pressed_for,
    )
    challenge, side = whose_roll(on.state, roll)
    if side is Side.CHALLENGE:
        _require_striker(turn, roll, challenge)
    elif roll.size is None and on.state.expertise_dice(challenge) is None:
        lead = turn.scene.button("lead", "Lead", value=challenge.number)
        raise Refusal(
            "The Cohort needs a Leader before it rolls. Press Lead, or type the pool.",
            examples=["/turn roll 5d6"],
            buttons=[lead] if play.actor(Pc) else [],
        )
    else:
        _require_group(turn, challenge)
        _require_unspent(turn)
        if turn.move == "roll" and turn.seen is not None and _SIDE not in reading:
            _ask_if_assisting(turn, challenge)
    _share_leftovers(turn)
    advance(play, turn.scene, roll)
    return pass_on(turn, show_roll(turn))


def _require_striker(turn: Turn[Encounter], roll: moves.Roll, challenge: Challenge) -> None:
    """Under auto strike a player may let it strike, but not choose its dice or its moment."""
    play = turn.play
    plain = not (roll.modifiers or play.dice.by_hand or play.audience)
    is_up = challenge.number == state_of(turn).up[0].number
    plays = turn.scene.played_by(turn.table, play.member.id)
    if not (AUTO_STRIKE.at(turn.table) and plain and is_up and plays):
        try:
            play.require_gm("roll for the Challenge, whose turn it is")
        except Refusal as refusal:
            refusal.buttons = [*refusal.buttons, *[turn.scene.plan_button()] * bool(plays)]
            raise
    elif roll.side is None and not play.is_gm:
        raise Refusal(
            f"It is the turn of {bold(full_name(challenge))}. Do you let it strike?",
            fixes=[turn.fix("Let it strike", "challenge")],
        )


def _pool(reading: Reading) -> int | None:
    """A bare number could as well be a die's face."""
    if (size := reading.get(_BARE)) is not None:
        raise Refusal(
            f"Is {code(size)} the size of the pool?",
            examples=["/turn roll 5d6", "/turn roll rolled 5 2 6"],
            fixes=[reading.replacing(f"Roll {size}d6", _BARE, f"{size}d6")],
        )
    return reading.get(POOL)


def _outsiders_wait_for(turn: Turn[Encounter], challenge: Challenge) -> list[str]:
    """The names of the group whose turn it is, unless the member may act for it."""
    scene, play = turn.scene, turn.play
    keys = [member.pc for member in state_of(turn).group(challenge)] or scene.invited
    within = play.is_gm or play.member.id in scene.players(turn.table, keys)
    return [] if within else scene.names(turn.table, keys)


def _require_group(turn: Turn[Encounter], challenge: Challenge) -> None:
    if names := _outsiders_wait_for(turn, challenge):
        raise Refusal(f"This turn is waiting for {listing(names)}.", examples=["/turn assist"])


def _ask_if_assisting(turn: Turn[Encounter], challenge: Challenge) -> None:
    """The button stands beside the Leader, so anybody else's press may be a slip."""
    scene, play = turn.scene, turn.play
    leaders = [one.pc for one in state_of(turn).group(challenge) if one.leads]
    if leaders and not (play.is_gm or play.member.id in scene.players(turn.table, leaders)):
        name = listing(scene.names(turn.table, leaders))
        raise Refusal(
            f"{bold(name)} leads this roll. Do you want to make it for them?",
            fixes=[turn.fix(f"Roll for {name}", f"{turn.words.typed} cohort")],
        )


def _require_unspent(turn: Turn[Encounter]) -> None:
    """A typed pool is no way round being Stressed Out, or having acted."""
    if not turn.play.is_gm and (pc := turn.play.actor(Pc)):
        pc.require_able()
        if pc.id in turn.scene.state.round.acted:
            raise Refusal(f"{bold(pc.name)} has already acted this round.")


def _share_leftovers(turn: Turn[Encounter]) -> None:
    """Nobody need stop for Stress, unless an even share would take someone out of the Event."""
    scene = turn.scene
    if not (bearers := scene.bearers(turn.table, *scene.state.owed)):
        return
    stress.share_leftovers(turn.play, scene)
    for pc in (pc for pc in bearers if pc and pc.stress.spent):
        raise Refusal(
            f"Share the Stress first: an even share leaves {bold(pc.name)} Stressed Out.",
            examples=["/turn stress evenly"],
        )


def _may_pass(turn: Turn[Encounter]) -> bool:
    if turn.scene.state.over:
        return False
    challenge, side = state_of(turn).up
    return (
        side is Side.COHORT and bool(challenge.threat) and not _outsiders_wait_for(turn, challenge)
    )


@move(
    "pass",
    label="Pass",
    about="let the Cohort's turn go by",
    aliases=["skip", "end turn", "end the turn", "end my turn"],
    when=_may_pass,
)
def _pass(turn: Turn[Encounter]) -> Show:
    turn.read().refuse_note()
    _require_group(turn, state_of(turn).up[0])
    return end_with(turn, "The Cohort lets its turn go", moves.Pass())


def end_with(turn: Turn[Encounter], outcome: str, *endings: moves.Move) -> Show:
    """End a turn or some Challenges without a roll, and tell what follows."""
    lines: list[str] = []
    for ending in endings:
        # Closing one can end the round, and with it another's time.
        present = [challenge.number for challenge in turn.scene.state.open]
        if not isinstance(ending, moves.Close) or ending.challenge in present:
            advance(turn.play, turn.scene, ending)
            lines += aftermath(turn.scene, turn.table.public())
    return show_ending(turn, Card(headline(outcome, Tone.PLAIN), lines))


@move("expire", typed=False)
def _expire(turn: Turn[Encounter]) -> Show:
    """The clock that the value names has run out."""
    if turn.value != TURN_CLOCK:
        if turn.scene.current(turn.table).up[1] is Side.CHALLENGE:
            turn.play.notices.append(_IN_THE_GMS_TURN)
        show = end_with(turn, "Time has run out", moves.Close(int(turn.value), timed_out=True))
        # Whoever's turn is next, it is for the GM to say what comes of it.
        show = replace(show, pings=[*dict.fromkeys([*show.pings, *gms_of(turn.table)])])
        # The board of an Event that has ended tells all that a result of one line would.
        told_twice = turn.scene.finished and show.result and len(show.result.lines) == 1
        return replace(show, result=None) if told_twice else show
    stress.share_leftovers(turn.play, turn.scene)
    if _leaderless(turn):
        return end_with(turn, "Nobody led, so the turn goes by", moves.Pass())
    advance(turn.play, turn.scene, moves.Roll())
    show = show_roll(turn)
    result = show.result and replace(show.result, footer="played by the clock")
    return pass_on(turn, replace(show, result=result))


def _deciders(turn: Turn[Encounter], *, evenly: bool) -> list[str]:
    """Any who bear the Stress may share it evenly. Their Leader settles any other way."""
    scene, owed = turn.scene, turn.scene.state.owed
    facing = [key for burden in owed for key in burden.facing]
    leaders = [one.pc for one in scene.state.huddle.members if one.leads and one.pc in facing]
    everyone = [*(pc.id for pc in scene.bearers(turn.table, *owed) if pc), *facing]
    return leaders if leaders and not evenly else list(dict.fromkeys(everyone))


def _decides(turn: Turn[Encounter], *, evenly: bool) -> bool:
    players = turn.scene.players(turn.table, _deciders(turn, evenly=evenly))
    return turn.play.is_gm or turn.play.member.id in players


def _require_say(turn: Turn[Encounter], *, evenly: bool) -> None:
    if not _decides(turn, evenly=evenly):
        names = turn.scene.names(turn.table, _deciders(turn, evenly=evenly))
        raise Refusal(f"That is for {listing([*names, 'the GM'], 'or')} to decide.")


def _share_inputs(turn: Turn[Encounter]) -> list[Input]:
    """Whoever cannot decide for the others is asked only how much they take themselves."""
    play, scene, owed = turn.play, turn.scene, turn.scene.state.owed
    if turn.value or not owed:
        return []
    shares = stress.all_even_shares(turn.table, scene)
    own = [(pc, amount) for pc, amount in shares if pc and play.controls(pc)]
    if not own:
        _require_say(turn, evenly=False)
    return stress.share_inputs(shares if _decides(turn, evenly=False) else own, scene.stress_owed)


@move(
    "stress",
    label="Share…",
    aliases=["split stress", "split the stress"],
    inputs=_share_inputs,
    example="evenly",
    when=lambda _: False,
)
def _share(turn: Turn[Encounter]) -> Show:
    play, scene = turn.play, turn.scene
    if not scene.stress_owed:
        raise Refusal("No Stress is waiting to be shared.", examples=["/track stress +2"])
    with listing_changes(play) as changes:
        if words := take_first(turn.words, EVENLY)[1]:
            shares = stress.read_shares(play, words, scene.stress_owed)
            if any(amount and not (pc and play.controls(pc)) for pc, amount in shares):
                _require_say(turn, evenly=False)
            for pc, amount in shares:
                stress.deal(play, scene, pc, amount)
        else:
            _require_say(turn, evenly=True)
            stress.share_out(play, scene)
        tidy(play, scene)
    left = scene.stress_owed
    told = (
        "No Stress is taken" if not changes else "Stress is taken" if left else "Stress is shared"
    )
    return show_ending(turn, Card(told, [*changes, f"{left} is still to share." if left else ""]))


MOVES = [
    Move(
        "roll",
        _roll,
        label="Roll a pool…",
        about="roll for the Cohort with no Leader",
        terms=_ROLL_TERMS,
        inputs=_pool_inputs,
        when=_wants_a_pool,
    ),
    Move("strike", _roll, typed=False),
    Move("group roll", _roll, terms=_ROLL_TERMS, inputs=_pool_inputs, typed=False),
    _pass,
    _share,
    _expire,
]
