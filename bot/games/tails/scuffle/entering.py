"""Coming into a scuffle, or changing one's dice or foe in it; and leaving it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.games.tails.approach import BODY, Approach, Pick
from bot.games.tails.inputs import ponies_input
from bot.games.tails.payments import Payment
from bot.games.tails.pony import STAMINA, Pony
from bot.games.tails.riding import ridden
from bot.games.tails.roller import PonyRoller
from bot.games.tails.scuffle import shooting
from bot.games.tails.scuffle.board import Scuffle
from bot.games.tails.scuffle.closing import CLOSE_IN, close_on, require_reach
from bot.games.tails.scuffle.exchanges import even_shares, fight, require_settled, strike
from bot.games.tails.scuffle.odds import forecast
from bot.games.tails.scuffle.pairing import turn_on
from bot.games.tails.scuffle.scuffler import Scuffler, Team
from bot.games.tails.scuffle.shooting import Shot, shot_of, shots_of, tells_of_a_throw
from bot.games.tails.scuffle.state import LOST, MOST_SCUFFLERS, other
from bot.games.tails.side_lists import cut_lists
from bot.games.tails.sides import Side, read_side, read_sides
from bot.games.tails.words import ARMOUR_TERMS, DIE, MAXIMUM
from bot.model.activity import Show, under_way
from bot.model.card import Button, Card, Later
from bot.model.inputs import Input
from bot.model.refusal import Fix, Refusal, Stale
from bot.model.text import bold, dotted, listing
from bot.play.cast import COPIES
from bot.play.maps import MAP, hidden_and_apart, spring_out
from bot.play.odds import Measurable
from bot.play.play import Play
from bot.play.sides import cut_sides
from bot.play.targets import PARTY_WORDS
from bot.play.turn import Turn
from bot.words import Flag, find_all, quote, scan
from bot.words.filler import is_filler

AT_MOUNT = Flag("at mount", "at the mount")
_MOUNTED, _HUGE, _PENETRATING = Flag("mounted"), Flag("huge", everyday=True), Flag("penetrating")
_PARTY = Flag(*PARTY_WORDS)
STANCES = (_MOUNTED, _HUGE, AT_MOUNT, _PENETRATING, CLOSE_IN, *shooting.TERMS)
SIDE_TERMS = (*ARMOUR_TERMS, MAXIMUM, *STANCES, COPIES)


def _enlist(play: Play, scuffle: Scuffle, side: Side, team: Team, *, keep_dice: bool) -> list[int]:
    """Put a side in the scuffle, or change the dice and numbers of those who are in it."""
    places, reading = [_place_for(scuffle, roller, team) for roller in side.rollers], side.reading
    for place, roller in zip(places, side.rollers, strict=True):
        who = scuffle.scufflers[place]
        if who.side != team:
            raise Refusal(f"{bold(who.name)} is in this scuffle, and cannot turn on an ally.")
        if stamina := reading.get(MAXIMUM):
            if who.character:
                raise Refusal(f"{bold(who.name)} has a sheet, and Stamina comes from that.")
            if who.track(play.table, LOST.name):
                who.tracks = [STAMINA.model_copy(update={"value": stamina, "maximum": stamina})]
            who.tracks[0].resize(stamina)
        if who.fainted(play.table):
            raise Refusal(f"{bold(who.name)} has fainted.")
        if not keep_dice:
            who.approach, who.at_mount, who.penetrating = roller.approach, False, False
        if (armour := reading.one_of("armour", *ARMOUR_TERMS)) is not None:
            who.armour = armour
        who.left = ""
        who.at_mount |= AT_MOUNT in reading
        who.penetrating |= _PENETRATING in reading
        who.mounted |= _MOUNTED in reading
        who.huge |= _HUGE in reading
        who.pool(play.table)
    return places


def _enlist_each(play: Play, scuffle: Scuffle, sides: Sequence[Side], team: Team) -> list[int]:
    places = []
    for side in sides:
        places += (enlisted := _enlist(play, scuffle, side, team, keep_dice=False))
        _take_aim(scuffle, enlisted, shot_of(side, None))
    return places


def _take_aim(scuffle: Scuffle, places: Sequence[int], shot: Shot | None) -> None:
    """One who has already fought hoof to hoof shoots from there, unless a distance is given."""
    for place in places:
        if shot:
            who = scuffle.scufflers[place]
            who.away = shot.distance or (min(who.away, shot.range) if who.rolled else shot.range)
            who.range = shot.range


def _require_unridden(play: Play, *sides: Side) -> None:
    """A player who is ridden comes only with their rider, or against them."""
    ponies = [pony for side in sides for pony in side.ponies(play)]
    for pony in ponies:
        if pony.owner and (rider := pony.rider(play.table)) and rider not in ponies:
            raise ridden(pony.name, rider)


def _place_for(scuffle: Scuffle, roller: PonyRoller, team: Team) -> int:
    for place, who in enumerate(scuffle.scufflers):
        if who.is_same(roller) and (who.character or who.name == roller.name):
            return place
    if len(scuffle.scufflers) == MOST_SCUFFLERS:
        raise Refusal(f"A scuffle holds at most {MOST_SCUFFLERS} scufflers.")
    tracks = [] if roller.character else [LOST.model_copy()]
    scuffle.scufflers.append(Scuffler.like(roller, tracks=tracks, side=team))
    return len(scuffle.scufflers) - 1


def _break_off(play: Play, side: Side, joining: Scuffle) -> None:
    """Nobody is in two scuffles. One that is already decided has waited for Tokens long enough."""
    for scuffle in (one for one in under_way(play.table, Scuffle) if one is not joining):
        for place, who in enumerate(scuffle.scufflers):
            if who.left or not any(map(who.is_same, side.rollers)):
                continue
            require_settled(scuffle, play.table, [place])
            if not scuffle.decided(play.table):
                if (pony := who.pony(play.table)) and not play.controls(pony):
                    raise Refusal(f"{bold(pony.name)} is already in another scuffle.")
                who.left = "broke off"
                scuffle.mark_moved([place])
            scuffle.finished = scuffle.decided(play.table)


@dataclass(frozen=True)
class Opening(Measurable):
    """`/scuffle … vs …`: it starts a scuffle, or carries on the one that the foe is in."""

    ours: Side
    theirs: Side
    allies: Sequence[Side] = ()
    others: Sequence[Side] = ()
    """More on each side, who have dice of their own."""
    at_mount: bool = False

    @classmethod
    def read(cls, play: Play) -> "Opening":
        """A blow at a player who is ridden is rolled against the rider, and lands on the mount."""
        lists = cut_lists(play, *SIDE_TERMS)
        ours, theirs = read_sides(play, lists.sides, *SIDE_TERMS, usual=BODY)
        _doubt_ally(play, theirs)
        more: list[Side] = []
        for part in (*lists.allies, *lists.foes):
            present = [who.name for side in (ours, theirs, *more) for who in side.rollers]
            more.append(read_side(play, part, *SIDE_TERMS, own=False, present=present))
        allies, others = more[: len(lists.allies)], more[len(lists.allies) :]
        foes = theirs.ponies(play)
        rider = foes[0].rider(play.table) if len(foes) == 1 and foes[0].owner else None
        if rider is None or rider in ours.ponies(play):
            return cls(ours, theirs, allies, others)
        roller = PonyRoller.of(rider, approach=Approach(picks=[Pick(name=BODY)]))
        theirs = replace(theirs, rollers=[roller], gives_dice=False)
        return cls(ours, theirs, allies, others, at_mount=True)

    def measure(self, play: Play) -> Later:
        scuffle = Scuffle()
        ours, theirs = shots_of(self.ours, self.theirs)
        _take_aim(scuffle, _enlist(play, scuffle, self.ours, 0, keep_dice=False), ours)
        _take_aim(scuffle, _enlist(play, scuffle, self.theirs, 1, keep_dice=False), theirs)
        _enlist_each(play, scuffle, self.allies, 0)
        _enlist_each(play, scuffle, self.others, 1)
        return forecast(play, scuffle, 0)

    def settle(self, play: Play) -> Show:
        if not (self.ours.is_controlled(play) or self.theirs.is_controlled(play)):
            self.ours.require_control(play)
        everyone = (self.ours, self.theirs, *self.allies, *self.others)
        for side in self.allies:
            side.require_control(play)
        _require_unridden(play, *everyone)
        payments = [payment for side in everyone for payment in side.enter(play)]
        table, (scuffle, team) = play.table, self._scuffle(play)
        for side in everyone:
            _break_off(play, side, scuffle)
        is_new = not scuffle.scufflers
        ours = _enlist(play, scuffle, self.ours, team, keep_dice=False)
        keep_dice = not self.theirs.gives_dice
        theirs = _enlist(play, scuffle, self.theirs, other(team), keep_dice=keep_dice)
        allies = _enlist_each(play, scuffle, self.allies, team)
        others = _enlist_each(play, scuffle, self.others, other(team))
        _keep_note(play, scuffle, dotted(*(side.note for side in everyone)), is_new=is_new)
        turn = Turn(play, scuffle, "again")
        for place in turn.own:
            scuffle.scufflers[place].willing = True
        sprung = is_new and play.is_gm and self._spring(play, scuffle)
        if is_new:
            play.open(scuffle).foes = 0 if scuffle.played_sides(table) == {1} else 1
        self._approach(turn, ours, theirs)
        ours, theirs = ours + allies, theirs + others
        if is_new:
            scuffle.kept = scuffle.bouts(table)
        elif len(theirs) == 1:
            turn_on(turn, team, ours, theirs[0])
        bouts = [bout for bout in scuffle.bouts(table) if set(ours) & set(bout[team])]
        scuffle.mark_moved(ours)
        if len(bouts) == 1 and not (is_new and {*ours} & {*scuffle.free(table)}):
            # To name a pony is to roll for it, where `party` or the GM's form only sets the scene.
            sets_scene = find_all(play.words, _PARTY) or (play.is_gm and play.can_reopen)
            asked = [*bouts[0][1 - team], *(ours if sets_scene or sprung else ())]
            asked += (place for place in bouts[0][team] if place not in ours)
            show = fight(turn, bouts[0], team, payments, asked=() if play.dice.by_hand else asked)
        else:
            play.notices += map(str, payments)
            sides = f"{scuffle.names(table, ours)} vs {scuffle.names(table, theirs)}"
            show = replace(turn.show(f"A scuffle: {sides}"), pings=scuffle.awaited(table))
        return replace(show, anew=True, pings=[*{*show.pings} - {play.member.id}])

    def _spring(self, play: Play, scuffle: Scuffle) -> bool:
        """Whether hidden tokens that were far off have sprung out. The GM is asked first."""
        if not (names := hidden_and_apart(play.table, scuffle.scufflers)):
            return False
        if CLOSE_IN not in self.ours.reading:
            raise _is_it_an_ambush(play, names)
        seen = (who for who in scuffle.scufflers if who.called(play.table) not in names)
        play.notices += spring_out(play.table, scuffle.scufflers, next(seen))
        return True

    def _approach(self, turn: Turn[Scuffle], ours: list[int], theirs: list[int]) -> None:
        """Take aim or close in. Groups who are apart may still begin, and then move."""
        scuffle, (shot, their_shot) = turn.scene, shots_of(self.ours, self.theirs)
        is_said = shot or CLOSE_IN in self.ours.reading or scuffle.scufflers[ours[0]].rolled
        if tells_of_a_throw(turn.play) and not (is_said or turn.play.words[-1:].quoted):
            ways = {"From a distance": "ranged", "Up close": "up close"}
            fixes = [Fix(label, turn.play.words.prefixed(way)) for label, way in ways.items()]
            raise Refusal("Is that thrown from out of reach?", fixes=fixes)
        _take_aim(scuffle, theirs, their_shot)
        for place in ours:
            who = scuffle.scufflers[place]
            who.at_mount |= self.at_mount
            who.range, who.away = (who.range, who.away) if shot else (0, 0)
        _take_aim(scuffle, ours, shot)
        if CLOSE_IN in self.ours.reading:
            _close(turn, ours, theirs)
        if 1 in (len(ours), len(theirs)) and not (their_shot and not shot):
            # A line that began `close in` would be taken for that move.
            line = "" if CLOSE_IN in self.ours.reading else turn.play.words.prefixed("up close")
            require_reach(turn, ours, theirs, line=line)

    def _scuffle(self, play: Play) -> tuple[Scuffle, Team]:
        """The scuffle that a foe is in, or that we share with an ally, and our side of it."""
        table = play.table
        going = [one for one in under_way(table, Scuffle) if not one.decided(table)]
        theirs = [pony for side in (self.theirs, *self.others) for pony in side.ponies(play)]
        for scuffle in going:
            if foes := _still_in(scuffle, theirs):
                return scuffle, other(foes[0].side)
        for scuffle in going:
            if ours := _still_in(scuffle, self.ours.ponies(play)):
                team = ours[0].side
                if sum(who.side == team and not who.left for who in scuffle.scufflers) > len(ours):
                    return scuffle, team
        return Scuffle(), 0


def _doubt_ally(play: Play, theirs: Side) -> None:
    """In `vs Wolf with Zephyr`, a player's pony is hardly on the wolf's side."""
    ponies = theirs.ponies(play)
    friends = Flag(
        "", *(f"{word} {one.name}" for one in ponies if one.owner for word in ("with", "w"))
    )
    is_mixed = "vs" in play.words.keys and not all(one.owner for one in ponies)
    for said in find_all(play.words, friends) if is_mixed else ():
        ours, _, foes = f" {said.replaced('')}".partition(" vs ")
        joined = f"{ours}{' me' * (not play.is_gm)} and {said[1:].typed} vs {foes}".strip()
        ways = {"Against the foe": joined, "With the foe": said[:1].replaced("and")}
        raise Refusal(
            f"Whose side is {bold(said[1:].text)} on?", fixes=[Fix(*way) for way in ways.items()]
        )


def _keep_note(play: Play, scuffle: Scuffle, note: str, *, is_new: bool) -> None:
    """The first is the scuffle's title. A later one tells of one move."""
    if is_new:
        scuffle.note = note
    elif note and not play.narration:
        # Without its foe, `I swoop at` would be no sentence.
        play.narration = play.request.words if is_filler(scan(note)[-1:]) else note


def _is_it_an_ambush(play: Play, names: Sequence[str]) -> Refusal:
    """No distance to a hidden token is measured, which the GM may not expect."""
    return Refusal(
        f"The map hides {listing(map(bold, names))}. In an ambush they spring out, up close.",
        fixes=[Fix("It is an ambush", play.words.prefixed("up close"))],
        buttons=[Button("Only reveal them", MAP, f"reveal {', '.join(map(quote, names))}")],
    )


def _still_in(scuffle: Scuffle, ponies: Sequence[Pony]) -> list[Scuffler]:
    places = (scuffle.place_of(pony.id) for pony in ponies)
    found = (scuffle.scufflers[place] for place in places if place is not None)
    return [who for who in found if not who.left]


def _close(turn: Turn[Scuffle], places: Sequence[int], foes: Sequence[int]) -> None:
    for place in places:
        turn.require_control(place)
        foe = turn.scene.reach(turn.table).nearest(place, foes)
        turn.play.notices.append(close_on(turn, place, foe))


def step_in(turn: Turn[Scuffle], *, joining: bool = False) -> tuple[list[int], list[Payment]]:
    """Take up the dice that the words give, against any foe after `vs`."""
    play, scuffle = turn.play, turn.scene
    words, *against = cut_sides(turn.words)
    side = read_side(play, words, *SIDE_TERMS)
    if joining and turn.referees and side.reading.unknown and DIE in side.reading:
        present = map(turn.name, range(len(scuffle.scufflers)))
        side = read_side(play, words, *SIDE_TERMS, own=False, present=present)
    side.require_control(play)
    _require_unridden(play, side)
    aimed = [turn.read_names(shooting.RANGE, words=part) for part in against]
    foes = [place for _, places in aimed for place in places]
    team = _team_for(turn, side.rollers[0], foes)
    payments = side.enter(play)
    _break_off(play, side, scuffle)
    keep_dice = not side.gives_dice and side.reading.has(*STANCES)
    places = _enlist(play, scuffle, side, team, keep_dice=keep_dice)
    for place in places:
        scuffle.scufflers[place].willing = True
    yards = next((reading.get(shooting.RANGE) for reading, _ in aimed), None)
    _take_aim(scuffle, places, shot_of(side, yards))
    up = scuffle.standing(turn.table)[1 - team]
    if CLOSE_IN in side.reading and up:
        facing = scuffle.bout_of(turn.table, places[0])
        _close(turn, places, foes or (facing[1 - team] if facing else up))
    if len(foes) == 1 and foes[0] in up:
        if not joining:
            require_reach(turn, places, foes)
        turn_on(turn, team, places, foes[0])
    return places, payments


def _team_for(turn: Turn[Scuffle], roller: PonyRoller, foes: list[int]) -> Team:
    """Against whoever is named; otherwise players side with players, and NPCs against them."""
    scufflers, played = turn.scene.scufflers, turn.scene.played_sides(turn.table)
    if foes:
        return other(scufflers[foes[0]].side)
    if known := next((who for who in scufflers if who.is_same(roller)), None):
        return known.side
    if len(played) == 1:
        return played.pop() if roller.player(turn.table) else other(played.pop())
    leaders = {who.side: who.called(turn.table) for who in reversed(scufflers)}.values()
    line = f"{'join ' if turn.seen is None else ''}{turn.words.typed}"
    fixes = [Fix(f"Against {name}", f"{line} vs {quote(name)}") for name in leaders]
    raise Refusal("On which side?", fixes=fixes)


def join_inputs(turn: Turn[Scuffle]) -> list[Input]:
    """A pony with a sheet comes in at one press. Anyone else is asked for dice."""
    pony = turn.play.actor(Pony)
    if pony and turn.scene.place_of(pony.id) not in turn.scene.up(turn.table):
        return []
    return [Input("own", "What you roll", hint="bucking" if pony else "d8 d6 stamina 12")]


def reinforce_inputs(turn: Turn[Scuffle]) -> list[Input]:
    npcs = turn.play.view.all(
        Pony, lambda one: not one.owner and turn.scene.place_of(one.id) is None
    )
    return [ponies_input("who", "Who joins the scuffle?", npcs, many=True)]


def join(turn: Turn[Scuffle]) -> Show | Card:
    """Without rolling."""
    if not turn.words and join_inputs(turn):
        return turn.offer_form("Say what you roll in this scuffle")
    scuffle, table = turn.scene, turn.table
    before = scuffle.up(table)
    places, payments = step_in(turn, joining=True)
    scuffle.mark_moved(places)
    who, names = scuffle.scufflers[places[0]], scuffle.names(table, places)
    dice = who.named_dice(table.public(), who.pool(table))
    summary = f"{'New dice' if set(places) <= set(before) else 'Joining in'}: {names}, with {dice}"
    turn.play.notices += [summary, *map(str, payments)]
    return turn.show(summary)


_AWAY = Flag("got away")


def surrendering(turn: Turn[Scuffle], named: Sequence[int] = ()) -> list[int]:
    """Those named, or else one's own scufflers. The GM's own are the NPCs who face players."""
    scuffle, played = turn.scene, turn.scene.played_sides(turn.table)
    up = scuffle.up(turn.table)
    npcs = [at for at in up if len(played) == 1 and scuffle.scufflers[at].side not in played]
    return [place for place in named or turn.own or npcs * turn.referees if place in up]


def surrender(turn: Turn[Scuffle]) -> Show:
    """One whom the GM rules to have got away leaves likewise, but is nobody's captive."""
    scuffle, (reading, named) = turn.scene, turn.read_names(_AWAY)
    if not (named or turn.own):
        turn.require_referee("surrender for somebody else")
    if not (places := surrendering(turn, named)):
        raise Refusal("Name somebody who is still up.", examples=["/scuffle surrender Rarity"])
    if gone := _AWAY in reading:
        turn.require_referee("rule that somebody gets away")
    for place in places:
        turn.require_control(place)
        scuffle.scufflers[place].left = "broke off" if gone else "surrendered"
    past = [exchange for exchange in scuffle.last_of(places) if exchange.sharer is None]
    scuffle.exchanges = [exchange for exchange in scuffle.exchanges if exchange not in past]
    scuffle.mark_moved(places)
    one, several = ("gets away", "get away") if gone else ("surrenders", "surrender")
    return turn.show(f"{scuffle.names(turn.table, places)} {several if places[1:] else one}")


def end(turn: Turn[Scuffle]) -> Show:
    """The GM may at any time. Once a side is out, so may those who could still spend a Token."""
    scuffle, sides = turn.scene, turn.scene.standing(turn.table)
    turn.read().refuse_note()
    if all(sides[scuffle.scufflers[place].side] for place in turn.own):
        turn.require_referee("end a scuffle that you have not lost")
    for exchange in scuffle.exchanges:
        if exchange.sharer is not None:
            exchange.shares = list(even_shares(exchange).values())
            strike(turn.play, scuffle, exchange)
            turn.play.notices.append(f"The last {sum(exchange.shares)} damage is shared evenly.")
    scuffle.finished = True
    return turn.show(f"{scuffle.title} is over")


def finish(turn: Turn[Scuffle]) -> Show:
    """End one that is decided, which needs no confirming."""
    if not turn.scene.decided(turn.table):
        raise Stale
    return end(turn)
