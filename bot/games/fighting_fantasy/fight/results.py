"""The short cards that tell what a move in a fight came to."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.games.fighting_fantasy.fight.fighter import Exchange
from bot.games.fighting_fantasy.fight.scene import Fight
from bot.games.fighting_fantasy.rolling import ScoreTest, pictured
from bot.model.card import Button, Card, Menu, Option, Tone
from bot.model.table import Table
from bot.model.text import bold, dotted
from bot.play.drawing import change_lines, headline
from bot.words import in_short
from rules import fighting_fantasy as ff
from rules.fighting_fantasy import Blow

_DEALT, _TAKEN = (Blow.WOUNDS, Blow.KILLS), (Blow.WOUNDED, Blow.KILLED)
_MOST_BUTTONS, _MOST_TOLD = 2, 16


def wound_name(wound: ff.Wound, state: ff.Fight) -> str:
    hero = state.fighters[wound.hero].name
    if wound.foe is None:
        return f"{hero}'s escape"
    foe = state.fighters[wound.foe].name
    return f"{foe} hit {hero}" if wound.taken else f"{hero} hit {foe}"


def titled(outcome: str, tone: Tone, *lines: str) -> Card:
    return Card(headline(outcome, tone), lines, tone=tone)


@dataclass(frozen=True)
class Results:
    """Words what has just been recorded in a fight, for everyone to see."""

    fight: Fight
    table: Table

    def _name(self, place: int) -> str:
        return self.fight.fighters[place].called(self.table)

    @property
    def down(self) -> tuple[int, ...]:
        """The places of those who have no Stamina."""
        fighters = enumerate(self.fight.fighters)
        return tuple(at for at, who in fighters if not who.score(self.table, ff.Score.STAMINA))

    def escape(self, hero: int) -> Card:
        return titled(f"{self._name(hero)} flees", Tone.MIXED)

    def story(self, hero: int, exchange: Exchange, opening: str = "") -> str:
        """The whole of an exchange, in a line for the recap."""
        card = (
            self.attack(exchange.clashes, exchange.down) if exchange.clashes else self.escape(hero)
        )
        others = in_short(map(self._name, exchange.others))
        return dotted(
            opening or card.headline,
            *exchange.luck,
            *change_lines(exchange.effects, self.table),
            others and f"then {others}, fighting it out",
            *change_lines(exchange.fought_on, self.table),
            exchange.ending,
        )

    def attack(self, clashes: Sequence[ff.Clash], down: Sequence[int]) -> Card:
        """One hero's turn."""
        hero, lines = self._name(clashes[0].hero), [*map(self._clash, clashes)]
        hit = [clash.foe for clash in clashes if clash.blow in _DEALT]
        slain = [foe for foe in hit if foe in down]
        dealt = f"{hero} {'slays' if slain else 'wounds'} {in_short(map(self._name, slain or hit))}"
        if not any(clash.blow in _TAKEN for clash in clashes):
            outcome = (dealt, Tone.GOOD) if hit else (f"{hero} draws no blood", Tone.PLAIN)
        elif clashes[0].hero in down:
            outcome = f"{hero} falls", Tone.AWFUL
        else:
            outcome = (f"{dealt}, and is hit", Tone.MIXED) if hit else (f"{hero} is hit", Tone.BAD)
        return titled(*outcome, *lines)

    def _clash(self, clash: ff.Clash) -> str:
        ours, theirs = self._swing(clash.hero, clash.ours), self._swing(clash.foe, clash.theirs)
        told = "" if clash.blow in (Blow.KILLS, Blow.KILLED) else ", which changes no numbers"
        doubles = (
            f"{bold('Mighty Blow' if swing.mighty else 'Fumble')} by {self._name(place)}{told}"
            for place, swing in ((clash.hero, clash.ours), (clash.foe, clash.theirs))
            if swing.mighty or swing.fumble
        )
        rolls = f"{ours or 'a hidden roll'} to {theirs}" if theirs else ours or "hidden rolls"
        hero, foe = self._name(clash.hero), self._name(clash.foe)
        harmless = {
            Blow.PARRIES: f"{hero} wins, but is not attacking {foe}: no wound",
            Blow.PARRIED: f"{foe} wins, but is not attacking {hero}: no wound",
            Blow.TIE: "a tie: no wound",
        }
        return dotted(f"vs {foe}: {rolls}", harmless.get(clash.blow), *doubles)

    def _swing(self, place: int, swing: ff.Swing) -> str:
        figures = f"{pictured(swing.faces)}\xa0{bold(swing.strength)}"
        return self.fight.fighters[place].shown(self.table, figures)

    def fought_on(self, turns: Sequence[Sequence[ff.Clash]]) -> Card:
        """The turns of those who are fighting it out. Of several, only the totals are told."""
        if len(turns) == 1:
            return self.attack(turns[0], self.down)
        first, last = turns[0][0].round, turns[-1][0].round
        rounds = f"Round {last}" if first == last else f"Rounds {first} to {last}"
        clashes, fighters = [clash for turn in turns for clash in turn], self.fight.fighters
        bouts: dict[str, list[str]] = {}
        for one in clashes:
            both = (one.ours.strength, one.theirs.strength)
            pair = "\xa0to\xa0".join(bold(n) if n > min(both) else str(n) for n in both)
            bouts.setdefault(f"{self._name(one.hero)} vs {self._name(one.foe)}", []).append(pair)
        told = len(clashes) <= _MOST_TOLD and not any(one.concealed(self.table) for one in fighters)
        lines = [f"{names}: {dotted(*pairs)}" for names, pairs in bouts.items() if told]
        return titled(f"{rounds} fought out", Tone.PLAIN, *lines)

    def luck(self, wound: ff.Wound, luck: int, outcome: ff.Outcome) -> Card:
        hero = self.fight.fighters[wound.hero]
        test = ScoreTest(hero, "", ff.Test(ff.Score.LUCK, luck))
        cost = wound.cost(lucky=outcome.grade.passed)
        return titled(
            dotted(outcome.grade, self._name(wound.hero)),
            test.grade(outcome).tone,
            hero.shown(self.table, test.dice_line(outcome)),
            f"The wound costs {bold(cost)}, not {wound.size}",
        )

    def luck_controls(self, hero: int) -> list[Button | Menu]:
        """Test Luck, on each of that hero's wounds or, after the last round, on anyone's.

        Using one takes them all off their card, and its result offers those that are left.
        """
        fight, state = self.fight, self.fight.state(self.table)
        offered = (one for one in fight.testable(state)[::-1] if one.hero == hero or fight.finished)
        # Luck does the same for any wound that a hero took, so one of those is offered at a time.
        distinct = {(one.hero, None if one.taken else one.foe): one for one in offered}
        wounds = sorted(distinct.values(), key=lambda wound: wound.number)
        if len(wounds) > _MOST_BUTTONS:
            options = [self._luck_option(wound, state) for wound in wounds]
            menu = fight.menu("luck", "Test Luck on a wound · 1 Luck", options)
            return [replace(menu, on=fight.on(lasting=True), once=True)]
        labels = (f"Test Luck: {wound_name(wound, state)} · 1 Luck" for wound in wounds)
        return [
            replace(fight.button("luck", label, wound.hero, wound.number, lasting=True), once=True)
            for wound, label in zip(wounds, labels, strict=True)
        ]

    def _luck_option(self, wound: ff.Wound, state: ff.Fight) -> Option:
        stakes = f"It costs {wound.cost(lucky=True)} if Lucky, and {wound.cost(lucky=False)} if not"
        return Option(wound_name(wound, state), str(wound.number), about=stakes)
