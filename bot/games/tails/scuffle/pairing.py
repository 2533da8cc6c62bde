"""Who faces whom, and who leaves."""

from collections.abc import Sequence

from bot.games.tails.scuffle.turn import MovedOn, Turn
from bot.games.tails.sides import VS
from bot.model.activity import Show
from bot.model.card import Field, Form, Option
from bot.model.refusal import Refusal
from bot.model.text import bold
from rules.tails.scuffles import Bout, bout, engage, only, pair_off


def under_way(turn: Turn) -> list[Bout]:
    """The bouts that were chosen or fought, and whose scufflers are therefore not free."""
    return only(
        turn.scuffle.kept, [at for side in turn.scuffle.standing(turn.table) for at in side]
    )


def is_free(turn: Turn, place: int) -> bool:
    return not any(place in side for each in under_way(turn) for side in each)


def require_chooser(turn: Turn) -> None:
    """The larger side chooses how a scuffle is split, unless the GM says otherwise."""
    sides = turn.scuffle.standing(turn.table)
    larger = [at for side in sides if len(side) == max(map(len, sides)) for at in side]
    if not any(turn.hand(at).is_held_by(turn.play) for at in larger):
        raise Refusal("The side with more scufflers chooses who faces whom, or else the GM does.")


def _require_sides(turn: Turn, gang: Sequence[int], lone: Sequence[int]) -> int:
    """The gang's side."""
    for side, ours in enumerate(sides := turn.scuffle.standing(turn.table)):
        if gang and set(gang) <= set(ours) and len(lone) == 1 and lone[0] in sides[1 - side]:
            return side
    raise Refusal("A bout is one scuffler against one or more of the other side, all still up.")


def pair(turn: Turn) -> Show | Form:
    """Set one bout exactly. Those whom it displaces are shared among the others."""
    turn.play.examples = ["/scuffle pair changeling 5 vs Rarity"]
    require_chooser(turn)
    scuffle, chosen = turn.scuffle, turn.play.request.chosen
    fewer, more = sorted(scuffle.standing(turn.table), key=len)
    if not fewer:
        raise Refusal("One side is out, so there is nobody left to pair off.")
    if chosen:
        gang, lone = ([*map(int, chosen[name])] for name in ("gang", "lone"))
    elif turn.words:
        parts = [turn.read(words=part)[1] for part in turn.words.split(*VS.spellings, "on")]
        if len(parts) != 2:
            raise Refusal("Name the two sides of one bout, with vs between them.")
        lone, gang = sorted(parts, key=lambda part: (len(part), set(part) <= set(more)))
    else:
        many, few = (
            [Option(scuffle.names([at]), str(at)) for at in side] for side in (more, fewer)
        )
        fields = (
            Field("gang", "These scufflers", options=many, most=len(many)),
            Field("lone", "Face", options=few),
        )
        return turn.form("Who faces whom", "pair", *fields)
    side = _require_sides(turn, gang, lone)
    others = [
        [at for at in each if at not in (*gang, *lone)] for each in scuffle.standing(turn.table)
    ]
    bouts = [bout(side, gang, lone), *pair_off(others, scuffle.bouts(turn.table))]
    scuffle.kept = sorted(bouts)
    told = f"{bold(scuffle.names(lone))} now faces {scuffle.names(gang)}."
    scuffle.move([*gang, *lone], told)
    return turn.show(told)


def rescue(turn: Turn) -> Show:
    """Somebody with no foe of their own draws off the foes named, or one of a named friend's."""
    turn.play.examples = ["/scuffle rescue Applejack", "/scuffle rescue changeling 1 changeling 2"]
    scuffle, (_, named) = turn.scuffle, turn.read()
    up = [at for side in scuffle.standing(turn.table) for at in side]
    hero = next((at for at in turn.own if at in up and is_free(turn, at)), None)
    if hero is None:
        raise Refusal("Only a scuffler who has no foe of their own can come to the rescue.")
    side = scuffle.scufflers[hero].side
    foes = [at for at in named if scuffle.scufflers[at].side != side]
    if not foes:
        beset = [each for each in under_way(turn) if not named or named[0] in each[side]]
        foes = [*max((each[1 - side] for each in beset), key=len, default=())][:1]
    _require_sides(turn, foes, [hero])
    scuffle.kept = engage(under_way(turn), 1 - side, foes, hero)
    told = (
        f"{bold(scuffle.names([hero]))} comes to the rescue, and draws off {scuffle.names(foes)}."
    )
    scuffle.move([hero, *foes], told)
    return turn.show(told)


def surrender(turn: Turn) -> Show:
    """For those named, or else one's own scufflers. The GM's own are the NPCs who face players."""
    scuffle, table = turn.scuffle, turn.table
    up = [at for side in scuffle.standing(table) for at in side]
    named = turn.read()[1] or turn.own
    if not named:
        turn.require_referee("surrender for somebody else")
        played = {each.side for each in scuffle.scufflers if each.member(table)}
        named = [at for at in up if len(played) == 1 and scuffle.scufflers[at].side not in played]
    turn.fresh(named)
    if not (named := [at for at in named if at in up]):
        raise Refusal("Name somebody who is still up.", examples=["/scuffle surrender Rarity"])
    for at in named:
        turn.hand(at).require_holder(turn.play, "surrender")
        scuffle.scufflers[at].left = "surrendered"
    told = f"{bold(scuffle.names(named))} {'surrenders' if len(named) == 1 else 'surrender'}."
    scuffle.exchanges = [
        each
        for each in scuffle.exchanges
        if each not in scuffle.last_of(named) or each.sharer is not None
    ]
    scuffle.move(named, told)
    return turn.show(told)


def end(turn: Turn) -> Show:
    """The GM may at any time. Once a side is out, so may those who could still spend a Token."""
    scuffle = turn.scuffle
    turn.read()
    sides = scuffle.standing(turn.table)
    if not any(not sides[scuffle.scufflers[at].side] for at in turn.own):
        turn.require_referee("end a scuffle that you have not lost")
    if not all(sides) or turn.seen is None:
        scuffle.finished = True
        return turn.show(f"{scuffle.title} is over")
    raise MovedOn
