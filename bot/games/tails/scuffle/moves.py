"""`/scuffle`: two sides with `vs` between them, or a move by its name."""

from collections.abc import Callable
from functools import partial

from bot.games.tails import released
from bot.games.tails.approach import BODY
from bot.games.tails.dice_words import dice_terms
from bot.games.tails.inputs import STEPS, extras_input, ponies_input
from bot.games.tails.mounts import ANY_TIME, RIDING
from bot.games.tails.pony import Pony
from bot.games.tails.riding import ridden
from bot.games.tails.scuffle import closing, entering, exchanges, pairing, stunts
from bot.games.tails.scuffle.board import Scuffle
from bot.games.tails.scuffle.entering import AT_MOUNT, SIDE_TERMS, STANCES, Opening
from bot.games.tails.scuffle.odds import forecast
from bot.games.tails.scuffle.shooting import RANGE, SHOOT, WEAPON, weapon_options, with_sides
from bot.games.tails.scuffle.state import Exchange, everyone_in
from bot.games.tails.stunts import COST, STUNT
from bot.games.tails.tokens import TOKEN
from bot.games.tails.words import DICE_TERMS, EXTRAS
from bot.model.activity import Show
from bot.model.card import Later, Option
from bot.model.inputs import Input, pick
from bot.model.refusal import Fix, Refusal
from bot.play.cast import CharacterNames
from bot.play.game import Check, Deed, Reply, Verb
from bot.play.glancing import glance
from bot.play.moves import By, Move, Moves, Press
from bot.play.play import Play
from bot.play.sides import cut_sides
from bot.play.sides.words import VS
from bot.play.turn import Turn, roster_names
from bot.words import (
    Flag,
    Term,
    Words,
    find_all,
    key_of,
    names_with,
    quote,
    refuse_typo,
    scan,
    take_first,
)
from bot.words.prose import is_prose

_USES = Flag("uses", "with", "rolls")
_MOST_FOES = 10
_FLEES = Flag("flee", "flees", "run away", "runs away", "escape", "retreat", "run for it")
_PLAIN_AND_HOOF = (Option("Body alone", "body"), Option("Exploding Hoof", "hoof"))


def _dice_terms(play: Play, words: Words, *others: Term[object]) -> tuple[Term[object], ...]:
    """With the talents of the member's pony, and of any whom the GM names."""
    names = CharacterNames(play.table, many=True)
    named = map(names.value, find_all(words, names) if play.is_gm else ())
    sheets = [one for one in (play.sheet_of(Pony), *named) if isinstance(one, Pony)]
    return dice_terms(play, sheets, *others, words=words)


def _changes_dice(turn: Turn[Scuffle]) -> bool:
    """Whether the words give other dice, another stance or another foe."""
    names = roster_names(turn.scene, turn.table)
    terms = _dice_terms(turn.play, turn.words, names)
    gives_dice = glance(turn.play, *terms, words=turn.words).has(*set(terms) - {names})
    return gives_dice or bool(find_all(turn.words, VS, *STANCES))


def _again(turn: Turn[Scuffle]) -> Show:
    """Roll the next exchange: with the same dice and foes, unless the words give others."""
    scuffle, table = turn.scene, turn.table
    named, payments = entering.step_in(turn) if _changes_dice(turn) else (turn.read_names()[1], [])
    bouts, about = scuffle.bouts(table), named or turn.own
    if scuffle.decided(table):
        raise Refusal("One side is out, so there is nobody left to scuffle with.")
    theirs = [bout for bout in bouts if set(everyone_in(bout)) & set(about)]
    if not theirs and (about or not bouts):
        _explain_no_bout(turn, about or scuffle.up(table))
    if not theirs and (named or turn.place is not None or len(bouts) > 1):
        raise Refusal("Name somebody who is still up.", examples=["/scuffle again Rarity"])
    # Dice that are entered by hand give the roller's own side first.
    ours = turn.own or named
    first = scuffle.scufflers[ours[0]].side if ours and turn.play.dice.by_hand else 0
    bout, roster = (theirs or bouts)[0], scuffle.scufflers
    # The GM's Roll with… for an NPC leaves the players their chance to add something too.
    npcs = [roster[at] for at in named if turn.move == "with" and not roster[at].player(table)]
    waiting = [at for at in everyone_in(bout) if npcs and roster[at].player(table)]
    if any(not roster[at].ready for at in waiting):
        turn.play.notices += (
            f"{who.name} will roll {who.named_dice(table.public(), who.pool(table))}"
            for who in npcs
            if not who.concealed(table.public())
        )
    return exchanges.fight(turn, bout, first, payments, asked=waiting)


def _explain_no_bout(turn: Turn[Scuffle], places: list[int]) -> None:
    """Refuse for the first who is standing: they are out of reach, or carry a rider."""
    scuffle, table = turn.scene, turn.table
    for place in places:
        who = scuffle.scufflers[place]
        if place in scuffle.up(table):
            # Roll with… would take `close in` for that move.
            line = turn.fix("", f"up close {turn.words.typed}").words * (place in turn.own)
            foes = scuffle.standing(table)[1 - who.side]
            closing.require_reach(turn, [place], foes, line=line)
        elif who.standing(table) and (rider := who.rider(table)):
            raise ridden(who.called(table), rider)
        elif len(places) == 1 and (pony := who.pony(table)):
            pony.require_awake()


def _with(turn: Turn[Scuffle]) -> Reply:
    """Its box also takes a move, such as `stunt`, as the command does."""
    typed = MOVES.typed(turn.play)
    return typed.settle(turn.play) if typed else _again(turn)


def _own_standing(turn: Turn[Scuffle]) -> list[int]:
    return [place for place in turn.own if turn.scene.bout_of(turn.table, place)]


def _extras(turn: Turn[Scuffle]) -> list[Input]:
    """A player picks from their own talents. The GM says for whom."""
    scufflers = turn.scene.scufflers
    if own := [place for place in turn.own if place in turn.scene.up(turn.table)]:
        who = scufflers[own[0]]
        return [
            extras_input(turn.table, who, *_PLAIN_AND_HOOF, *_stances(turn, who.pony(turn.table)))
        ]
    turn.require_referee("roll in a scuffle that you are not in")
    up = (scufflers[place].pony(turn.table) for place in turn.scene.up(turn.table))
    if not (ponies := [pony for pony in up if pony]):
        raise Refusal("Nobody here has a sheet, so all roll the dice that they came in with.")
    how = [*STEPS, *_PLAIN_AND_HOOF, Option("Through armour", "penetrating"), *_stances(turn, None)]
    return [
        ponies_input("who", "Who", ponies),
        pick("how", "How", how, most=len(how)),
        Input("own", "What they add", hint=EXTRAS, required=False),
    ]


def _stances(turn: Turn[Scuffle], pony: Pony | None) -> list[Option]:
    """A pony's own weapons or the GM's usual ones, and striking at a mount if a foe has one."""
    others = (who for who in turn.scene.scufflers if not (pony and who.character == pony.id))
    at_mount = [Option("At the mount", "at the mount")] * any(
        who.mount(turn.table) for who in others
    )
    return [*weapon_options(pony, or_usual=pony is None), *at_mount]


def _odds(turn: Turn[Scuffle]) -> Later:
    if turn.move not in ("again", "odds") or _changes_dice(turn):
        raise Refusal("Name both sides, or say only again for the scuffle that is under way.")
    scuffle, table = turn.scene, turn.table
    foes = [at for at in scuffle.up(table) if not scuffle.scufflers[at].player(table)]
    if turn.move == "odds" and (named := turn.read_names()[1]) and not set(foes) <= set(named):
        fixes = [Fix("The whole scuffle", "scuffle odds")]
        raise Refusal("Odds are for everyone in the scuffle together.", fixes=fixes)
    return forecast(turn.play, turn.scene)


def _if_any(test: Callable[[Exchange], object]) -> Callable[[Turn[Scuffle]], bool]:
    return lambda turn: any(map(test, turn.scene.exchanges))


def _has_stunts(turn: Turn[Scuffle]) -> bool:
    unspent = (one for one in turn.scene.exchanges if one.points_left)
    return any(turn.controls(turn.scene.opposed(turn.table, one).striker) for one in unspent)


def _going_on(turn: Turn[Scuffle]) -> bool:
    return not turn.scene.decided(turn.table)


# With two sides in it, a line that starts with one of these words opens a scuffle.
_move = partial(Move[Scuffle], unless=[VS])
_ruling = partial(_move, by=By.REFEREE, when=_if_any(lambda one: one.drawn), amends=True)
_AGAIN = Move(
    "again",
    _again,
    label="Roll again",
    about="roll without waiting for the other bouts",
    when=lambda turn: _own_standing(turn) and len(turn.scene.bouts(turn.table)) > 1,
    example="bucking upgrade",
)
MOVES: Moves[Scuffle] = Moves(
    Scuffle,
    [
        _AGAIN,
        _move("with", _with, inputs=_extras, typed=False),
        _move(
            "stunt",
            stunts.stunt,
            label="Stunt…",
            about="spend stunt points",
            terms=(STUNT, COST),
            inputs=stunts.inputs,
            when=_has_stunts,
            example="knock prone",
            amends=True,
        ),
        _move(
            TOKEN,
            exchanges.spend_tokens,
            label="Tokens…",
            about="change a roll, yours or a friend's",
            when=lambda turn: turn.scene.offers(turn.table, turn.scene.exchanges),
            example="reroll",
            amends=True,
        ),
        _move(
            "share", exchanges.share, inputs=exchanges.share_inputs, example="evenly", amends=True
        ),
        _move(
            "close",
            closing.close_in,
            label="Close in",
            about="go at a foe, hoof to hoof",
            aliases=["close in", "closes in", "melee"],
            unless=[Flag("up close")],
            when=lambda turn: _going_on(turn) and closing.closers(turn),
            example="on Wolf",
        ),
        _move(
            "stand",
            closing.stand,
            label="Stand up",
            about="stop being prone",
            aliases=["stand up", "stands up", "stands", "get up", "gets up"],
            when=closing.prone,
        ),
        _move("stay", stunts.stay, aliases=["stay mounted"]),
        _ruling(
            "both",
            exchanges.both_hit,
            label="Both hit",
            about="rule that a draw hurts both sides",
            aliases=["both hit"],
        ),
        _ruling("stop", exchanges.stop, label="Stop", about="rule that both sides of a draw stop"),
        Move("join", entering.join, inputs=entering.join_inputs, example="bucking"),
        _move(
            "reinforce",
            entering.join,
            label="Add…",
            about="bring in more NPCs",
            inputs=entering.reinforce_inputs,
            by=By.REFEREE,
            when=_going_on,
            typed=False,
        ),
        Move(
            "pair",
            pairing.pair,
            label="Re-pair…",
            about="choose who faces whom",
            inputs=pairing.pair_inputs,
            when=lambda turn: len(turn.scene.bouts(turn.table)) > 1 and pairing.chooses(turn),
            example="changeling 5 vs Rarity",
        ),
        _move(
            "rescue",
            pairing.rescue,
            label="Rescue…",
            about="choose whom to draw off a friend",
            inputs=pairing.rescue_inputs,
            when=lambda turn: _going_on(turn) and pairing.rescuer(turn) is not None,
            example="Applejack",
        ),
        _move(
            "odds",
            _odds,
            label="Odds",
            about="see who is likely to win",
            when=lambda turn: _going_on(turn) and all(map(turn.play.sees, turn.scene.scufflers)),
        ),
        _move(
            "surrender",
            entering.surrender,
            label="Surrender",
            about="give up, and leave the scuffle",
            when=lambda turn: _going_on(turn) and entering.surrendering(turn),
            confirm="Surrender, and leave the scuffle?",
        ),
        _move(
            "end",
            entering.end,
            label="End the scuffle",
            about="end it now, for everyone",
            when=lambda turn: turn.referees and _going_on(turn),
            confirm="End the scuffle for everyone?",
        ),
        _move("finish", entering.finish, typed=False),
    ],
    command="scuffle",
    none_open="No scuffle is under way. Start one by naming both sides.",
    odds=_odds,
    after=lambda turn: turn.scene.conclude(turn.table),
    released={released.SCUFFLE: released.scuffle, "scuffle odds": Press("odds")},
)


def _carries_on(play: Play, ours: Words, against: list[Words]) -> bool:
    """Whether the words give only dice, or a foe who has no sheet but is in an open scuffle."""
    if not against:
        reading = glance(play, *_dice_terms(play, ours, *SIDE_TERMS))
        # The GM names the foe that strikes at a mount.
        return not reading.unknown or reading.has(AT_MOUNT, WEAPON, SHOOT)
    for scuffle in MOVES.open_at(play):
        names = roster_names(scuffle, play.table)
        reading = glance(play, names, RANGE, words=against[0])
        foes = reading.get(names)
        if foes and not reading.unknown and not scuffle.scufflers[foes[0]].character:
            return True
    return False


def _read_scuffle(play: Play) -> Check:
    play.words = with_sides(play, AT_MOUNT)
    play.words = _with_move_said(play)
    if typed := MOVES.typed(play):
        return typed
    play.words = _with_talent_told(play)
    line = glance(play, AT_MOUNT, ANY_TIME)
    ours, *against = cut_sides(line.words)
    if not (against or find_all(ours, WEAPON, SHOOT)) and (said := line.words_of(ANY_TIME)):
        return Deed(lambda play: ANY_TIME.value(said[0])(play, line.words.without(said[0])))
    if _carries_on(play, ours, against):
        return MOVES.implied(play, _AGAIN)
    if not against:
        _refuse_fleeing(play)
        MOVES.doubt(play)
        refuse_typo(line.words[:1], [ANY_TIME], or_note=False)
    try:
        return Opening.read(play)
    except Refusal as refusal:
        if not (against or refusal.fixes):
            _ask_if_next_roll(play, line.words)
        raise


def _with_move_said(play: Play) -> Words:
    """`Wolf uses Bite` is its next roll, for the GM, while it is in a scuffle."""
    words, names = play.words, CharacterNames(play.table)
    name, rest = take_first(words, names)
    if not (name and play.is_gm and (talent := take_first(rest, _USES)[1])):
        return words
    sheet = names.value(name)
    is_in = any(who.character == sheet.id for one in MOVES.open_at(play) for who in one.scufflers)
    has_it = talent.key in map(key_of, sheet.vocabulary())
    return scan(f"again {name.typed} {talent.typed}") if is_in and has_it else words


def _with_talent_told(play: Play) -> Words:
    """Where no dice are named, `I buck the wolf` says which."""
    words, own = play.words, play.sheet_of(Pony)
    doing = {f"{key.removesuffix('s').removesuffix('e')}ing" for key in words.keys}
    told = [name for name in (own.vocabulary() if own else ()) if key_of(name) in doing]
    if len(told) != 1 or words[:1].key != "i" or find_all(words, *_dice_terms(play, words)):
        return words
    return scan(words.prefixed(told[0]))


def _refuse_fleeing(play: Play) -> None:
    if MOVES.open_at(play) and find_all(play.words, _FLEES):
        names = roster_names(MOVES.open_at(play)[0], play.table)
        who = ", ".join(said.typed for said in find_all(play.words, names))
        ruled = {f"{who} gets away": f"surrender {who} got away"}
        ways = ruled if who and play.is_gm else {"Surrender": f"surrender {who}"}
        ways["End the scuffle"] = "end"
        raise Refusal(
            "Getting away is the GM's to rule on, by a test if need be.",
            fixes=[Fix(label, words, is_reading=False) for label, words in ways.items()],
        )


def _ask_if_next_roll(play: Play, words: Words) -> None:
    """From somebody who is in a scuffle, `I kick the wolf` is likely their next roll."""
    dice = find_all(words, *_dice_terms(play, words, *STANCES))
    table, said = play.table, " ".join(one.typed for one in dice)
    for scuffle in MOVES.open_at(play) if words and is_prose(words.without(*dice)) else ():
        for place in scuffle.played_by(table, play.member.id):
            standing = scuffle.standing(table)[1 - scuffle.scufflers[place].side]
            foes = [scuffle.scufflers[at].called(table) for at in standing]
            meant = [*dict.fromkeys(foe for key in words.keys for foe in names_with(key, foes))]
            fixes = [
                Fix(
                    f"{(said or BODY).title()} against {foe}",
                    f"again {said} vs {quote(foe)} {quote(words.text)}",
                )
                for foe in (meant or foes)[:_MOST_FOES]
            ]
            raise Refusal("Is that your next roll?", fixes=fixes)


def _released_press(play: Play) -> Reply | Check:
    """The first release's answers to questions about a press came without their scuffle."""
    return MOVES.pressed(play) if play.request.on else _read_scuffle(play)


def _foes(play: Play) -> list[str]:
    npcs = (one for one in play.table.known if isinstance(one, Pony) and not one.owner)
    return [f"vs {npc.name}" for npc in npcs if not npc.fainted]


VERBS = (
    Verb(
        "scuffle",
        _read_scuffle,
        has_sides=True,
        has_odds=True,
        table_words=_foes,
        about="Roll an exchange: the higher roll wins, and the loser loses that much Stamina.",
        examples=[
            "/scuffle d8 d6 vs d6 armour 1 stamina 10",
            "/scuffle bucking vs Bandit d4 stamina 12",
            "/scuffle surrender",
            "/scuffle bucking vs Wolf d6 x2 stamina 8 rolled 4 4 1 3",
            "/scuffle share evenly",
            "/scuffle stunt knock prone on Wolf 1",
            "/scuffle again bucking upgrade",
            "/scuffle end",
            "/scuffle shoot bow at Hawk d6 stamina 5 range 32",
        ],
        terms=(*DICE_TERMS, VS, *SIDE_TERMS, MOVES.word, RIDING, STUNT),
    ),
    Verb(released.SCUFFLE, _released_press),
    *MOVES.verbs,
)
