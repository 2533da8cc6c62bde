"""The moves of a fight that can cost Stamina: attacking, fighting it out, Luck and escape."""

from collections.abc import Callable
from dataclasses import replace

from bot.games.fighting_fantasy.adventurer import Adventurer
from bot.games.fighting_fantasy.fight.fighter import STANCES, Exchange
from bot.games.fighting_fantasy.fight.opening import read_newcomers
from bot.games.fighting_fantasy.fight.results import Results, titled, wound_name
from bot.games.fighting_fantasy.fight.scene import Fight
from bot.model import limits
from bot.model.activity import Show
from bot.model.card import Card, Tone
from bot.model.changes import Effects, FieldChange
from bot.model.refusal import Fix, Refusal, Stale
from bot.model.text import bold, code, dotted, listing
from bot.play.drawing import change_lines
from bot.play.effects import recording, require_standing
from bot.play.excerpts import cut_before, joined
from bot.play.turn import Turn, roster_names
from bot.words import NO_WORDS, Choice, Flag, find_all, in_short, take_first, take_out
from bot.words.names import matching_names
from rules import RuleError
from rules import fighting_fantasy as ff
from rules.fighting_fantasy import Score

TAKEN = Choice("wound", {"taken": True, "dealt": False})
WITH_LUCK = Flag("luck", "with luck", "test luck")
_USING_LUCK = Flag("use luck", "using luck", "with luck", "use my luck", "test luck")
_SEVERAL = Flag("both", "all", "everyone", "we both", "we all")
_A_ROUND = Flag("next round", "another round")
_OUT_OF_DICE = "That is all the dice that one request may roll. Fight it out again."


def state_of(turn: Turn[Fight]) -> ff.Fight:
    return turn.scene.state(turn.table)


def standing_hero(turn: Turn[Fight]) -> int:
    return turn.actor(state_of(turn).heroes, "is out of this fight.")


def own_heroes(turn: Turn[Fight]) -> list[int]:
    """The member's heroes who are still standing. A GM who plays none here speaks for them all."""
    first, heroes = standing_hero(turn), state_of(turn).heroes
    own = [place for place in turn.own if place in heroes]
    return own or (heroes if turn.play.is_gm else [first])


def aim(turn: Turn[Fight], place: int, target: int) -> str:
    state = state_of(turn)
    if target not in (state.engaged if turn.scene.fighters[place].hero else state.heroes):
        raise Refusal(f"{bold(turn.name(place))} cannot attack {bold(turn.name(target))} now.")
    turn.scene.fighters[place].target = target
    return f"{turn.name(place)} turns on {turn.name(target)}"


def attack(turn: Turn[Fight]) -> Show:
    if stray := find_all(turn.words, *STANCES.values()):
        said = " ".join(words.text for words in stray)
        raise Refusal(
            f"I can't tell what {code(said)} means in one attack. Set it first, and it lasts.",
            fixes=[Fix(f"Fight {said} from now on", said)] if turn.seen is None else [],
            examples=[f"/fight {said}"],
        )
    for_all = [_SEVERAL] if turn.own else [_SEVERAL, _A_ROUND]
    if take_first(turn.play.words, *for_all)[0] and state_of(turn).waiting[1:]:
        raise Refusal("Each hero attacks in turn, by the button beside their name.")
    if lucky := find_all(turn.words, _USING_LUCK):
        raise Refusal(
            "Luck is tested after a wound, with the button under it.",
            fixes=[Fix("Attack first", lucky[0].replaced(""))] if turn.seen is None else [],
        )
    reading, named = turn.read_names(takes_note=True)
    is_a_name = matching_names(reading.unknown.key, map(turn.name, named))
    note = reading.note_without(reading.unknown) if is_a_name else reading.note
    told = cut_before(turn.words, reading.unknown)[1] if reading.unknown else reading.unknown
    if find_all(told, roster_names(turn.scene, turn.table)):
        # Without its verb and its target, `my sword at the` would be no sentence.
        note = joined(take_out(turn.play.words, *turn.play.common_terms(None))[1])
    _step_in(turn)
    waiting = state_of(turn).waiting
    names = turn.names(waiting) or "nobody"
    hero = turn.actor(waiting, f"cannot attack now. The round is waiting for {names}.")
    if len(named) > 1:
        raise Refusal(
            "Name one target. Anyone with more Attacks goes on to the next by themselves."
        )
    if named:
        aim(turn, hero, named[0])

    def strike() -> Card:
        clashes, results = _roll_attack(turn, hero), _results(turn)
        turn.scene.fighters[hero].last = Exchange(clashes=tuple(clashes), down=results.down)
        card = results.attack(clashes, results.down)
        return replace(card, headline=dotted(card.headline, note))

    return _resolve(turn, hero, strike)


def fight_it_out(turn: Turn[Fight]) -> Show:
    turn.read().refuse_note()
    _step_in(turn)
    heroes = own_heroes(turn)
    for hero in heroes:
        turn.scene.fighters[hero].fights_on = True
    if _next_to_fight_on(turn) is None:
        return turn.show(f"Fighting it out: {turn.names(heroes)}")
    turn.scene.fighters[heroes[0]].last = None
    if len(heroes) < len(state_of(turn).heroes):
        turn.play.notices.append(f"Fighting it out, as the others act: {turn.names(heroes)}")
    return _resolve(turn, heroes[0], lambda: _results(turn).fought_on(_fight_on(turn)))


def try_luck(turn: Turn[Fight]) -> Show:
    state = state_of(turn)
    wounds = turn.scene.testable(state)
    if turn.value and not (wounds := [one for one in wounds if str(one.number) == turn.value]):
        raise Stale("Luck can no longer change that wound.")
    able = dict.fromkeys(wound.hero for wound in wounds)
    hero = turn.actor(able, "has no wound there that Luck could change.")
    reading, named = turn.read_names()
    fitting = {
        wound_name(wound, state): wound
        for wound in wounds
        if wound.hero == hero and reading.get(TAKEN) in (None, wound.taken)
        if wound.foe in named or not named
    }
    if not fitting:
        raise Refusal(f"{bold(turn.name(hero))} has no such wound to test Luck on.")
    # Luck does the same for any wound that was taken.
    wound = next(iter(fitting.values()))
    if not all(one.taken for one in fitting.values()):
        number = turn.choose("On which wound?", {name: one.number for name, one in fitting.items()})
        wound = next(one for one in wounds if str(one.number) == number)
    return _resolve(turn, hero, lambda: _roll_luck(turn, wound))


def escape(turn: Turn[Fight]) -> Show:
    (reading := turn.read()).refuse_note()
    fight, hero = turn.scene, standing_hero(turn)
    if not fight.can_escape:
        raise Refusal("There is no escape from this fight.")

    def flee() -> Card:
        fight.fighters[hero].fights_on, fight.fighters[hero].last = False, Exchange()
        fight.record(turn.table, state := ff.escape(state_of(turn), hero))
        card = _results(turn).escape(hero)
        if WITH_LUCK not in reading:
            return card
        if state.wounds[-1] not in state.gambles:
            raise Refusal("Luck could not soften that wound.", examples=["/fight escape"])
        luck = _roll_luck(turn, state.wounds[-1])
        return replace(card, lines=[bold(luck.headline), *luck.lines])

    return _resolve(turn, hero, flee)


def accept_death(turn: Turn[Fight]) -> Show:
    turn.read().refuse_note()
    hero = turn.actor(state_of(turn).dying, "is not dying.")

    def die() -> Card:
        turn.scene.fighters[hero].last = None
        turn.scene.record(turn.table, ff.let_stand(state_of(turn), hero).moved_on())
        return titled(f"{turn.name(hero)} dies", Tone.AWFUL)

    return _resolve(turn, hero, die)


def _step_in(turn: Turn[Fight]) -> None:
    """A player who attacks need not join first."""
    if not (turn.own or turn.play.is_gm):
        for hero in read_newcomers(turn.play, turn.scene, NO_WORDS, hero=True):
            turn.scene.enlist(turn.table, hero)


def _results(turn: Turn[Fight]) -> Results:
    return Results(turn.scene, turn.table.public())


def _resolve(turn: Turn[Fight], hero: int, act: Callable[[], Card]) -> Show:
    """Make a hero's move and then the turns of those who fight it out, on a card each."""
    play, fight, ended = turn.play, turn.scene, turn.scene.ending
    with recording(play, own := Effects()):
        card = act()
    card, last = _with_changes(turn, card, own, hero), fight.fighters[hero].last
    # Dice that were rolled at home are one hero's own.
    play.dice.finish()
    with recording(play, others := Effects()):
        turns = _fight_on(turn)
    fight.mark_moved([hero])
    results, exchange = _results(turn), last or Exchange()
    if turns:
        heroes = dict.fromkeys(clashes[0].hero for clashes in turns)
        exchange.others = tuple(dict.fromkeys(exchange.others) | heroes)
        footer = f"Fighting it out: {in_short(map(turn.name, heroes))}"
        controls = [] if fight.finished else results.luck_controls(turns[-1][0].hero)
        then = _with_changes(turn, results.fought_on(turns), others, turns[0][0].hero)
        play.asides.append(replace(then, controls=controls, footer=footer))
    _add_up(exchange.effects, own)
    _add_up(exchange.fought_on, others)
    exchange.ending = exchange.ending if ended else fight.ending
    play.deed = card.headline
    card = replace(card, controls=results.luck_controls(hero), footer=play.understood())
    story = results.story(hero, exchange, "" if last else card.headline)
    return turn.show(story, card, topic=exchange.topic)


def _with_changes(turn: Turn[Fight], card: Card, effects: Effects, hero: int) -> Card:
    own = turn.scene.fighters[hero].character
    effects.changes.sort(key=lambda change: change.piece != own)
    return replace(card, lines=[*card.lines, *change_lines(effects, turn.table.public())])


def _add_up(total: Effects, more: Effects) -> None:
    """Add the changes to tracks, so that 20 → 18 and then 18 → 19 become 20 → 19."""
    for change in (one for one in more.changes if one.tracks):
        leading = (
            one for one in total.changes if one.overlaps(change) and one.after == change.before
        )
        if earlier := next(leading, None):
            earlier.after = change.after
        else:
            total.changes.append(change)


def _roll_attack(turn: Turn[Fight], hero: int) -> list[ff.Clash]:
    fight, state = turn.scene, state_of(turn)
    play, faced = turn.play, [pairing.foe for pairing in state.pairings(hero)]
    if len(faced) == 1:
        play.expect_own_dice(2, [fight.fighters[hero]], [fight.fighters[faced[0]]])
    play.require_fair_dice(*(fight.fighters[foe] for foe in state.foes))
    try:
        state, clashes = ff.attack(state, hero, play.dice)
    except RuleError as error:
        if not play.dice.by_hand:
            raise
        order = listing((turn.name(at) for foe in faced for at in (hero, foe)), "then")
        raise play.denial(f"{error} Enter two dice each, in this order: {order}.") from None
    fight.record(turn.table, state)
    # Saved by Luck, they may well prefer to run.
    fight.fighters[hero].fights_on &= hero not in state.dying
    fight.fighters[hero].last = None
    return clashes


def _next_to_fight_on(turn: Turn[Fight]) -> int | None:
    fight, state = turn.scene, state_of(turn)
    ready = (hero for hero in state.waiting if fight.fighters[hero].fights_on)
    return None if state.dying or fight.finished else next(ready, None)


def _fight_on(turn: Turn[Fight]) -> list[list[ff.Clash]]:
    """Take the turns of those who are fighting it out, until somebody has a choice to make."""
    play, turns = turn.play, []
    while _OUT_OF_DICE not in play.notices and (hero := _next_to_fight_on(turn)) is not None:
        if len(play.dice.rolls) + 4 * len(state_of(turn).pairings(hero)) > limits.DICE:
            play.notices.append(_OUT_OF_DICE)
        else:
            turns.append(_roll_attack(turn, hero))
    return turns


def _roll_luck(turn: Turn[Fight], wound: ff.Wound) -> Card:
    fight, state = turn.scene, state_of(turn)
    hero = fight.fighters[wound.hero]
    if hurt := fight.fighters[wound.hurt].character:
        change = FieldChange(piece=hurt, kind=Adventurer.kind, path=("tracks", "Stamina"))
        require_standing(turn.play, Effects(changes=[change]), fight)
    # Paid before the dice are rolled, so that a secret roll costs it at once.
    if luck := hero.track(turn.table, Score.LUCK):
        luck.add(-1)
    after, outcome = ff.try_luck(state, wound, turn.play.dice)
    fight.record(turn.table, after)
    if hero.last:
        hero.last.luck += (outcome.grade,)
    return _results(turn).luck(wound, state.fighters[wound.hero].luck, outcome)
