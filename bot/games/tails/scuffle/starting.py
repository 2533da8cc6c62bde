"""`/scuffle … vs …` and Join: starting a scuffle, or carrying on the one that the foe is in."""

from dataclasses import dataclass

from bot.games.tails.approach import DICE_TERMS, pay_mana
from bot.games.tails.pony import STAMINA, Pony, stand_in
from bot.games.tails.scuffle.exchanges import fight
from bot.games.tails.scuffle.odds import forecast
from bot.games.tails.scuffle.pairing import is_free, require_chooser, under_way
from bot.games.tails.scuffle.parts import Scuffler, Team
from bot.games.tails.scuffle.state import MOST_SCUFFLERS, Scuffle
from bot.games.tails.scuffle.turn import Turn
from bot.games.tails.sides import VS, Side, SideWords, read_sides
from bot.games.tails.words import ARMOUR_TERMS, MANA, MAXIMUM
from bot.model.activity import Show
from bot.model.card import Field, Form, Later
from bot.model.refusal import Fix, Refusal
from bot.model.text import bold, dotted
from bot.play.game import Reply
from bot.play.odds import Measurable
from bot.play.play import Play
from bot.play.tracks import fit_track
from bot.words import Flag, Pattern, quote, scan, within
from rules.tails.scuffles import engage

MOUNTED = Flag("mounted")
HUGE = Flag("huge", everyday=True)
AT_MOUNT = Flag("at mount", "at the mount")
COPIES = Pattern(
    "number of scufflers",
    r"x ?(\d+)",
    lambda many: within("the number of scufflers", range(1, MOST_SCUFFLERS), int(many)),
)
SIDE_TERMS = (*ARMOUR_TERMS, MAXIMUM, MOUNTED, HUGE, AT_MOUNT, COPIES)
_BODY = "Body"


@dataclass(frozen=True)
class Opening(Measurable):
    ours: Side
    theirs: Side

    def measure(self, play: Play) -> Later:
        scuffle = Scuffle()
        _enlist(scuffle, self.ours, 0)
        _enlist(scuffle, self.theirs, 1)
        return forecast(play, scuffle, 0)

    def settle(self, play: Play) -> Reply:
        everyone = [*self.ours.ponies, *self.theirs.ponies]
        if not any(map(play.controls, everyone)):
            play.require_control(everyone[0])
        self.ours.require_say(play)
        self.theirs.require_say(play)
        scuffle, side = self._scuffle(play)
        _break_off(play, everyone, scuffle)
        paid = _pay_mana(self.ours) + _pay_mana(self.theirs)
        new = not scuffle.scufflers
        ours = _enlist(scuffle, self.ours, side)
        theirs = _enlist(scuffle, self.theirs, _other(side), keep_dice=not _gives_dice(self.theirs))
        scuffle.note = dotted(self.ours.note, self.theirs.note) or scuffle.note
        turn = Turn(play, scuffle, play.words[:0])
        for at in turn.own:
            scuffle.scufflers[at].willing = True
        if new:
            play.open(scuffle).kept = scuffle.bouts(play.table)
        elif len(theirs) == 1:
            _turn_on(turn, side, ours, theirs[0])
        bouts = [each for each in scuffle.bouts(play.table) if set(ours) & set(each[side])]
        scuffle.move(ours, dotted(*paid))
        if len(bouts) == 1:
            return fight(turn, bouts[0], side, paid)
        return turn.show(f"{scuffle.title} begins", pings=scuffle.awaited(play.table))

    def _scuffle(self, play: Play) -> tuple[Scuffle, Team]:
        """The scuffle that a foe is in, and our side of it; or else a new one."""
        for scuffle in play.table.all(Scuffle):
            if scuffle.finished or scuffle.decided(play.table):
                continue
            for foe in filter(scuffle.has, self.theirs.ponies):
                return scuffle, _other(scuffle.scufflers[scuffle.place_of(foe.id) or 0].side)
        return Scuffle(), 0


def read_opening(play: Play) -> Opening:
    return Opening(*read_sides(play, *SIDE_TERMS, usual=_BODY))


def _other(side: Team) -> Team:
    return 0 if side else 1


def _gives_dice(side: Side) -> bool:
    """A foe who is only named keeps the approach that they had."""
    return bool(side.approach.talents) or any(
        term in side.reading for term in (*DICE_TERMS, AT_MOUNT)
    )


def _pay_mana(side: Side) -> list[str]:
    return [pay_mana(pony, cost) for cost in side.reading.all(MANA)[:1] for pony in side.ponies]


def _break_off(play: Play, ponies: list[Pony], joining: Scuffle) -> None:
    """Nobody is in two scuffles. One that is already decided has waited for Tokens long enough."""
    for scuffle in play.table.all(Scuffle):
        if scuffle is joining or scuffle.finished:
            continue
        for pony in ponies:
            for at, each in enumerate(scuffle.scufflers):
                same_member = pony.sheetless and each.stand_in and pony.owner
                if each.left or not (
                    each.character == pony.id
                    or (same_member and each.member(play.table) == pony.owner)
                ):
                    continue
                if scuffle.decided(play.table):
                    scuffle.finished = True
                elif pony.sheetless or play.controls(pony):
                    each.left = "broke off"
                    scuffle.move([at], f"{bold(pony.name)} breaks off.")
                    scuffle.finished = scuffle.decided(play.table)
                else:
                    raise Refusal(f"{bold(pony.name)} is already in another scuffle.")


def _ponies(side: Side) -> list[Pony]:
    """With the Stamina and the numbers that were typed for those who have no sheet."""
    stamina, copies, first = side.reading.get(MAXIMUM), side.reading.get(COPIES), side.ponies[0]
    if (stamina or copies) and not first.sheetless:
        raise Refusal(f"{bold(first.name)} has a sheet, and Stamina comes from that.")
    ponies = side.ponies
    if copies:
        ponies = [stand_in(f"{first.name} {n}", first.owner) for n in range(1, copies + 1)]
    for pony in ponies if stamina else ():
        fit_track(pony, STAMINA, stamina or 0)
    return ponies


def _enlist(scuffle: Scuffle, side: Side, team: Team, *, keep_dice: bool = False) -> list[int]:
    """Put a side's ponies in the scuffle, or change the approach of those who are in it."""
    places, reading = [], side.reading
    for pony in _ponies(side):
        pony.require_awake()
        at = scuffle.place_of(pony.id)
        if at is None:
            if len(scuffle.scufflers) == MOST_SCUFFLERS:
                raise Refusal(f"A scuffle holds at most {MOST_SCUFFLERS} scufflers.")
            at = len(scuffle.scufflers)
            new = Scuffler(name=pony.name, character=pony.id, side=team, approach=side.approach)
            new.stand_in = pony if pony.sheetless else None
            scuffle.scufflers.append(new)
        scuffler = scuffle.scufflers[at]
        if scuffler.side != team:
            raise Refusal(f"{bold(pony.name)} is on the other side of this scuffle.")
        places.append(at)
        scuffler.left = ""
        if not keep_dice:
            scuffler.approach, scuffler.at_mount = side.approach, AT_MOUNT in reading
        if (armour := reading.one_of("armour", *ARMOUR_TERMS)) is not None:
            scuffler.armour = armour
        scuffler.mounted |= MOUNTED in reading
        scuffler.huge |= HUGE in reading
    return places


def _turn_on(turn: Turn, side: Team, movers: list[int], foe: int) -> None:
    """Those with no foe may pick one, and so may a newcomer. Otherwise the larger side chooses."""
    bout = turn.scuffle.bout_of(turn.table, foe)
    if not all(is_free(turn, at) for at in movers):
        if is_free(turn, foe) and len(movers) == 1:
            turn.scuffle.kept = engage(under_way(turn), 1 - side, [foe], movers[0])
            return
        if bout and set(movers) <= set(bout[side]):
            return
        require_chooser(turn)
    turn.scuffle.kept = engage(under_way(turn), side, movers, foe)


def join(turn: Turn) -> Show | Form:
    """Come in without rolling, or change one's dice for the exchanges to come."""
    play, scuffle = turn.play, turn.scuffle
    play.examples = ["/scuffle join bucking", "/scuffle join vs changeling 2"]
    typed = play.request.fields.get("own")
    words, *against = (turn.words if typed is None else scan(typed)).split(*VS.spellings)
    said = SideWords(play, words, *SIDE_TERMS, actor=True)
    if said.ponies[0].sheetless:
        said.ponies = [scuffle.scufflers[at].stand_in or said.ponies[0] for at in turn.own][
            :1
        ] or said.ponies
    if not words and typed is None and (said.ponies[0].sheetless or scuffle.has(said.ponies[0])):
        hint = "d8 d6 stamina 12" if said.ponies[0].sheetless else "bucking"
        return turn.form("Join the scuffle", "join", Field("own", "What you roll", hint=hint))
    side = said.side(play.table, [_BODY])
    for pony in side.ponies:
        play.require_control(pony)
    foes = [at for part in against for at in turn.read(words=part)[1]]
    team = _team_for(turn, side.ponies[0], foes)
    _break_off(play, side.ponies, scuffle)
    places = _enlist(scuffle, side, team)
    for at in places:
        scuffle.scufflers[at].willing = True
    if len(foes) == 1 and scuffle.scufflers[foes[0]].standing(play.table):
        _turn_on(turn, team, places, foes[0])
    told = f"{bold(scuffle.names(places))} {'joins' if len(places) == 1 else 'join'} in."
    scuffle.move(places, dotted(told, *_pay_mana(side)))
    return turn.show(told)


def _team_for(turn: Turn, pony: Pony, foes: list[int]) -> Team:
    """Against whoever is named; otherwise players side with players, and NPCs against them."""
    scufflers = turn.scuffle.scufflers
    if foes:
        return _other(scufflers[foes[0]].side)
    if (at := turn.scuffle.place_of(pony.id)) is not None:
        return scufflers[at].side
    played = {each.side for each in scufflers if each.member(turn.table)}
    if len(played) == 1:
        return played.pop() if pony.owner else _other(played.pop())
    leaders = {each.side: each.name for each in reversed(scufflers)}.values()
    words = turn.play.request.fields.get("own", turn.words.typed)
    fixes = [Fix(f"Against {name}", f"join {words} vs {quote(name)}") for name in leaders]
    raise Refusal("On which side?", fixes=fixes)
