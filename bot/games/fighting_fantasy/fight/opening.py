"""Reading who fights: `Zagor unarmed vs orc skill 6 stamina 5, goblin x2 skill 5 stamina 4`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from bot.games.fighting_fantasy.adventurer import Adventurer, living_party, score_track
from bot.games.fighting_fantasy.fight.fighter import STANCES, Fighter, Stance
from bot.games.fighting_fantasy.fight.odds import fight_odds
from bot.games.fighting_fantasy.fight.scene import Fight
from bot.games.fighting_fantasy.house_rules import BLOW_KILLS, MIGHTY_DOUBLE
from bot.games.fighting_fantasy.words import ATTACKS, FEATS, TYPED, Typed, check_score, typed_scores
from bot.model.activity import Show
from bot.model.card import Later, Option
from bot.model.inputs import Input, pick, pick_characters
from bot.model.refusal import Fix, Refusal
from bot.model.table import Table
from bot.model.text import bold, code
from bot.play import sides
from bot.play.answers import input_for
from bot.play.cast import COPIES
from bot.play.excerpts import joined
from bot.play.odds import Measurable
from bot.play.play import Play
from bot.words import Flag, Pattern, Reading, Words, scan, take_out
from rules import fighting_fantasy as ff
from rules.fighting_fantasy import Score

_Entry = sides.Entry[Adventurer]

SCORES = tuple(TYPED[score] for score in (Score.SKILL, Score.STAMINA, Score.LUCK))
_NO_ESCAPE = Flag("no escape", *(f"they {no} escape" for no in ("cant", "can't", "cannot")))
_IN_TURN = Flag("one at a time", "one by one")
_MORE_LATER = "For another kind too, tap More… on the fight, then Add…"
_OWN_STANCE = ("i have", "i get", "i am", "i am at", "i'm", "i'm at", "i fight")
_SEPARATE = Flag("separately")
_BARE_SCORES = Pattern("scores", r"(\d+)(?: ?/ ?| )(\d+)", lambda *said: tuple(map(int, said)))
"""Skill and then Stamina, as the gamebooks list them."""
_FIGHTER_TERMS = (*SCORES, FEATS, ATTACKS, *STANCES.values())
TERMS = (*_FIGHTER_TERMS, COPIES, _NO_ESCAPE, _IN_TURN)
_RULES = sides.SideRules(
    kind=Adventurer,
    terms=lambda *_: (*_FIGHTER_TERMS, _BARE_SCORES, sides.NUMBERS_HIDDEN),
    numbers=(*SCORES, FEATS, ATTACKS, _BARE_SCORES, sides.NUMBERS_HIDDEN),
    needs="Skill and Stamina",
    several=True,
    able=Adventurer.is_alive,
    stranger="Foe",
)


@dataclass(frozen=True)
class Opening(Measurable):
    fight: Fight
    """It is not on the table yet."""
    words: Words
    separate: bool

    def settle(self, play: Play) -> Show:
        admit(play, self.fight.fighters)
        sheets = filter(None, (one.sheet(play.table, Adventurer) for one in self.fight.fighters))
        busy = [sheet for sheet in sheets if sheet.owner and Fight.engaging(play.table, sheet)]
        if busy and not self.separate:
            foes = sides.cut_sides(self.words)[-1].typed
            raise Refusal(
                f"{bold(busy[0].name)} is in a fight already.",
                fixes=[
                    Fix("Add these foes to it", f"add {foes}"),
                    Fix("Start another", self.words.prefixed("separately")),
                ],
            )
        return Show(play.open(self.fight), f"{self.fight.title} begins", anew=True)

    def measure(self, play: Play) -> Later:
        if not any(fighter.hero for fighter in self.fight.fighters):
            for hero in living_party(play.table):
                self.fight.enlist(play.table, Fighter.of(hero, hero=True))
        return fight_odds(play, self.fight)


def read_opening(play: Play) -> Opening:
    reading, words = sides.read_overall(play, _NO_ESCAPE, _IN_TURN, _SEPARATE)
    words = _with_own_stance_first(words)
    ours, theirs = sides.read_sides(play, _RULES, words)
    if not sides.cut_sides(words)[1:] and not all(map(_is_players, theirs)):
        # With no `vs`, a player's character who is listed after the foes is not one of them.
        ours = [*ours, *(replace(one, own=True) for one in theirs if _is_players(one))]
        theirs = [one for one in theirs if not _is_players(one)]
    if _are_reversed(ours, theirs):
        first, second = sides.cut_sides(words)
        if theirs[-1].note:
            raise Refusal(f"Put the heroes before {code('vs')}, and their foes after it.")
        ours, theirs = sides.read_sides(play, _RULES, scan(f"{joined(second)} vs {first.typed}"))
    if not theirs:
        raise Refusal("Name the foe, with its Skill and Stamina.")
    heroes, foes = _fighters(play, ours), _fighters(play, theirs)
    own = None if heroes or _runs_it_for_others(play) else play.actor(Adventurer)
    if own and own.is_alive() and all(foe.character != own.id for foe in foes):
        _doubt_stance(words, own)
        heroes = [Fighter.of(own, hero=True)]
    fight = Fight(
        note=theirs[-1].note,
        criticals=ff.Criticals(MIGHTY_DOUBLE.at(play.table), BLOW_KILLS.at(play.table)),
        can_escape=_NO_ESCAPE not in reading,
        one_at_a_time=_IN_TURN in reading,
    )
    for fighter in (*heroes, *foes):
        fight.enlist(play.table, fighter)
    return Opening(fight, words, separate=_SEPARATE in reading)


def _are_reversed(ours: Sequence[_Entry], theirs: Sequence[_Entry]) -> bool:
    """In `orc skill 6 stamina 5 vs party`, the heroes come second. A hero would have Luck."""
    foes = all(one.named and one.strangers and TYPED[Score.LUCK] not in one.reading for one in ours)
    return bool(ours and theirs) and foes and all(map(_is_players, theirs))


def _is_players(entry: _Entry) -> bool:
    return bool(entry.characters) and all(sheet.owner for sheet in entry.characters)


def _with_own_stance_first(words: Words) -> Words:
    """`-2 to my attack strength` and `I have -2` say whose they are."""
    *foes, last = words.split(",") or [words]
    stance, rest = take_out(last, *STANCES.values())
    is_own = ("my" in stance.keys and not rest) or (stance and rest.key in _OWN_STANCE)
    if not (foes and is_own) or sides.cut_sides(words)[1:]:
        return words
    return scan(f"me {stance.typed} vs {words.without(last).typed}")


def read_newcomers(play: Play, fight: Fight, words: Words, *, hero: bool) -> list[Fighter]:
    """Those who come into a fight. With no words, a hero is the member's own, if they have one."""
    _, words = sides.read_overall(play, words=words)
    if hero and not words and (own := play.actor(Adventurer)):
        own.require_alive()
        return [Fighter.of(own, hero=True)]
    # A member who is in it already keeps their name, and so is told that.
    present = {fighter.name for fighter in fight.fighters} - {play.member.name}
    return _fighters(play, sides.read_side(play, _RULES, words, own=hero, present=present))


def admit(play: Play, fighters: Iterable[Fighter]) -> None:
    """Anyone may fight the GM's NPCs as they are. A player's character comes by their leave."""
    for fighter in fighters:
        sheet = fighter.sheet(play.table, Adventurer)
        if sheet and (fighter.hero or sheet.owner or fighter.stance != Stance()):
            play.require_control(sheet)
        own = Adventurer(name=fighter.name, feats=fighter.feats, attacks=fighter.attacks)
        if sides.hide_behind(play, fighter, own):
            fighter.feats, fighter.attacks = (), 1


def _runs_it_for_others(play: Play) -> bool:
    """A GM's own hero stays out unless named, except in a game for one."""
    others = (hero.owner != play.member.id for hero in living_party(play.table))
    return play.is_gm and not play.named and any(others)


def _doubt_stance(words: Words, own: Adventurer) -> None:
    """With no `vs`, `unarmed` might be said of either side."""
    stance, foes = take_out(words, *STANCES.values())
    if stance and len(sides.cut_sides(words)) == 1:
        said = " ".join(dict.fromkeys(word.text for word in stance))
        theirs = joined(foes)
        raise Refusal(
            f"Whom is {code(said)} for? A word belongs to its own side of {code('vs')}.",
            fixes=[
                Fix(f"For {own.name}", words.replaced(f"{said} vs {theirs}")),
                Fix("For the foe", words.prefixed("vs")),
            ],
        )


def _fighters(play: Play, entries: Iterable[sides.Entry[Adventurer]]) -> list[Fighter]:
    fighters = []
    for entry in entries:
        for sheet in entry.characters:
            sheet.require_alive()
        for who in entry.participants(play):
            fighter = Fighter.like(who, hero=entry.own)
            if not who.character:
                _give_numbers(fighter, entry.reading)
            fighter.take_stance(play.table, entry.reading)
            fighters.append(fighter)
    return fighters


def _give_numbers(stranger: Fighter, reading: Reading) -> None:
    scores, name = typed_scores(reading), stranger.name
    for score, bare in zip(Score, reading.get(_BARE_SCORES) or (), strict=False):
        if score in scores:
            raise Refusal(f"{bold(name)} has {score} twice. Keep one.")
        scores[score] = Typed(check_score(score, bare))
    if not (Score.SKILL in scores and Score.STAMINA in scores):
        cause = (
            f"Give {bold(name)} both Skill and Stamina, or name a character and type no numbers."
        )
        raise Refusal(cause)
    if not scores[Score.STAMINA].now:
        raise Refusal(f"{bold(name)} needs some Stamina to fight.")
    if not stranger.hero and Score.LUCK in scores and scores[Score.LUCK].now:
        raise Refusal(
            f"Foes have no Luck. If {bold(name)} is the hero, put them before {code('vs')}.",
            examples=["/fight skill 9 stamina 20 luck 10 vs orc skill 6 stamina 5"],
        )
    stranger.tracks = [score_track(score, one.now, one.initial) for score, one in scores.items()]
    stranger.feats = ff.choose_feats(reading.all(FEATS), hero=False)
    stranger.attacks = reading.get(ATTACKS) or 1


def foe_inputs(table: Table, *conditions: Option, gm: bool = False) -> list[Input]:
    """A foe's name and numbers or, where the table has NPCs, any of those as well or instead."""
    npcs = [npc for npc in table.all(Adventurer) if npc.owner is None and npc.is_alive()][-25:]
    listed = pick_characters("npcs", "NPCs", npcs, many=True, words="{},")
    label = "Or a new foe" if npcs else "Foe"
    typed = [
        Input("foe", label, hint="Orc", about=_MORE_LATER, quoted=True, counted=True),
        *(input_for(score, hint="7") for score in SCORES[:2]),
    ]
    extras = [
        *(Option(f"{many} of the new foe", f"x{many}") for many in range(2, 7)),
        *(Option(word.capitalize(), word) for word in ("attacks 2", "damage 3", "damage 4")),
        *[Option("Hide the new foe's numbers", "numbers hidden")] * gm,
        *conditions,
    ]
    asked = [replace(one, required=False) for one in (listed, *typed)] if npcs else typed
    return [*asked, pick("extras", "Anything else?", extras, most=5)]
