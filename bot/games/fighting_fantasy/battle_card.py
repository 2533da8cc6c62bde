"""A fight's card."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from bot.games.fighting_fantasy.ranks import Gamble, News, Ranks, Tally
from bot.games.fighting_fantasy.rolling import signed
from bot.model.card import Button, Card, Menu, Option, Section, Tone
from bot.model.request import On
from bot.model.text import bold, count, dotted, italic, listing, struck
from bot.play.drawing import headline, lined_up
from rules import fighting_fantasy as ff
from rules.fighting_fantasy import Blow, Ending

if TYPE_CHECKING:
    from bot.games.fighting_fantasy.battle import Battle

_ENDINGS = {Ending.VICTORY: Tone.GREAT, Ending.ESCAPE: Tone.MIXED, Ending.DEFEAT: Tone.AWFUL}
_BLOWS = {
    Blow.WOUNDS: "{hero} wounds {foe}",
    Blow.WOUNDED: "{foe} wounds {hero}",
    Blow.KILLS: "{hero} kills {foe} outright",
    Blow.KILLED: "{foe} kills {hero} outright",
    Blow.PARRIES: "{hero} parries {foe}",
    Blow.PARRIED: "{foe} parries {hero}",
    Blow.TIE: "{hero} and {foe} tie",
}
_MOST_LUCK_BUTTONS = 2


def draw(battle: "Battle", ranks: Ranks) -> Card:
    fight = ranks.fight
    outcome, tone = outcome_of(battle, ranks)
    sides = {
        title: [
            line
            for at, each in enumerate(fight.fighters)
            if each.hero is hero
            for line in _fighter(battle, ranks, at)
        ]
        for title, hero in (("Heroes", True), ("Foes", False))
    }
    return Card(
        headline(outcome, tone),
        [italic(battle.note) if battle.note else "", *_news(battle.news, ranks)],
        tone=tone,
        sections=[*map(Section, sides, sides.values()), *_up_next(battle, ranks)],
        controls=list(_controls(battle, ranks)),
        footer=dotted(None if battle.can_escape else "no escape", battle.understood),
    )


def outcome_of(battle: "Battle", ranks: Ranks) -> tuple[str, Tone]:
    fight, news = ranks.fight, battle.news
    if battle.finished:
        ending = battle.state.ending
        return (ending, _ENDINGS[ending]) if ending else ("The fight is called off", Tone.PLAIN)
    if fight.dying:
        return f"{ranks.name(fight.dying[0])} is at death's door", Tone.AWFUL
    if news.gambles:
        grade = news.gambles[-1].outcome.grade
        return grade, Tone.GOOD if grade.passed else Tone.BAD
    if news.escapes:
        return f"{ranks.name(news.escapes[-1])} flees", Tone.MIXED
    if not news.clashes:
        return "The fight goes on" if fight.round > 1 else "A fight begins", Tone.PLAIN
    return _last_turn(news.clashes, ranks)


def _last_turn(clashes: list[ff.Clash], ranks: Ranks) -> tuple[str, Tone]:
    hero = ranks.name(clashes[-1].hero)
    turn = [each for each in clashes if each.hero == clashes[-1].hero]
    dealt = [ranks.name(each.foe) for each in turn if each.blow in (Blow.WOUNDS, Blow.KILLS)]
    taken = any(each.blow in (Blow.WOUNDED, Blow.KILLED) for each in turn)
    if taken and ranks.fight.fighters[clashes[-1].hero].stamina <= 0:
        return f"{hero} falls", Tone.AWFUL
    if dealt and taken:
        return f"{hero} wounds and is wounded", Tone.MIXED
    if dealt:
        return f"{hero} wounds {listing(dealt)}", Tone.GOOD
    return (f"{hero} is wounded", Tone.BAD) if taken else ("No blood is drawn", Tone.PLAIN)


def _news(news: News, ranks: Ranks) -> Iterator[str]:
    if news.rounds:
        first, last = news.rounds
        yield f"Fought out in {f'round {last}' if first == last else f'rounds {first} to {last}'}."
        yield from (_tally(each, ranks) for each in news.tallies)
    yield from (_clash(each, ranks) for each in news.clashes)
    yield from (f"{bold(ranks.name(at))} flees, and takes a wound of 2." for at in news.escapes)
    yield from (_gamble(each, ranks) for each in news.gambles)


def _tally(tally: Tally, ranks: Ranks) -> str:
    fell = f", and fell in round {tally.fell_in}" if tally.fell_in else ""
    return f"{bold(ranks.name(tally.fighter))} took {count(tally.wounds, 'wound')}{fell}."


def _clash(clash: ff.Clash, ranks: Ranks) -> str:
    hero, foe = ranks.name(clash.hero), ranks.name(clash.foe)
    sides = [(clash.hero, clash.ours), (clash.foe, clash.theirs)]
    if _BLOWS[clash.blow].startswith("{foe}"):
        sides.reverse()
    strengths = " to ".join(
        "?" if ranks.hidden(at) else f"{bold(swing.strength)} ({swing.faces[0]}+{swing.faces[1]})"
        for at, swing in sides
    )
    doubles = (
        f"{bold('Mighty Blow' if swing.mighty else 'Fumble')} by {ranks.name(at)}"
        for at, swing in sides
        if swing.mighty or swing.fumble
    )
    return dotted(f"{_BLOWS[clash.blow].format(hero=hero, foe=foe)}: {strengths}", *doubles)


def _gamble(gamble: Gamble, ranks: Ranks) -> str:
    wound, outcome = gamble.wound, gamble.outcome
    dice = f" ({outcome.faces[0]}+{outcome.faces[1]} against {gamble.luck})"
    return (
        f"{ranks.name(wound.hero)} is {bold(outcome.grade)}"
        f"{'' if ranks.hidden(wound.hero) else dice}: the wound costs {ranks.name(wound.hurt)} "
        f"{bold(wound.cost(lucky=outcome.grade.passed))}, not 2."
    )


def _fighter(battle: "Battle", ranks: Ranks, at: int) -> list[str]:
    """Stamina has a line to itself, so that a phone does not wrap it."""
    fight, fighter = ranks.fight, ranks.fight.fighters[at]
    if fighter.stamina <= 0 and at not in fight.dying:
        return [f"{struck(fighter.name)} {'dead' if fighter.hero else 'slain'}"]
    if fighter.hero and ranks.combatants[at].character and not ranks.sheets[at]:
        return [f"{bold(fighter.name)} {italic('has left the table')}"]
    stance = [
        "escaped" if fighter.escaped else None,
        "unarmed" if fighter.unarmed else None,
        "mounted" if fighter.mounted else None,
        "two-handed" if fighter.two_handed else None,
        "fighting it out" if ranks.combatants[at].fights_on and not battle.finished else None,
        None if battle.finished else _aiming(ranks, at),
    ]
    if ranks.hidden(at):
        return [dotted(f"{bold(fighter.name)} {italic('hidden')}", *stance)]
    scores = dotted(
        f"Skill {fighter.skill}{signed(fighter.bonus)}",
        f"Luck {fighter.luck}" if fighter.hero else None,
        f"Attacks {fighter.reach}" if fighter.reach > 1 else None,
        *stance,
    )
    return [lined_up(ranks.stamina(at), bold(fighter.name)), scores]


def _aiming(ranks: Ranks, at: int) -> str:
    """Whom they attack, where there is a choice."""
    fight = ranks.fight
    if at in fight.heroes and len(fight.foes) > 1:
        targets = [each.foe for each in fight.pairings(at) if each.attacking]
    elif at in fight.foes and len(fight.heroes) > 1:
        targets = [hero for foe, hero in fight.aims if foe == at and hero in fight.heroes]
    else:
        return ""
    return f"on {listing(map(ranks.name, targets))}" if targets else ""


def _up_next(battle: "Battle", ranks: Ranks) -> list[Section]:
    fight = ranks.fight
    if battle.finished:
        return []
    lines = [f"{bold(ranks.name(at))} dies unless they are Lucky." for at in fight.dying]
    if fight.waiting:
        lines.append(f"Waiting for {listing(map(ranks.name, fight.waiting))}.")
    elif not lines:
        lines.append("One side has fallen." if fight.ending else "Waiting for heroes to Join.")
    return [
        Section(
            f"Round {fight.round}" if fight.waiting or not fight.dying else "Last chance", lines
        )
    ]


def _controls(battle: "Battle", ranks: Ranks) -> Iterator[Button | Menu]:
    fight, always = ranks.fight, On(battle.id)
    fighting = bool(fight.waiting) and not battle.finished
    if fighting:
        yield Button("Attack", "fight", "attack", on=battle.now, primary=True)
    yield from _luck_controls(battle, ranks)
    if battle.finished:
        return
    if fight.ending:
        yield Button("End", "fight", "end", on=battle.now)
        return
    if fight.dying:
        yield Button("Accept death", "fight", "accept", on=battle.now, danger=True)
    if fighting and battle.can_escape:
        yield Button("Escape", "fight", "escape", on=battle.now)
    if fighting:
        yield Button("Fight it out", "fight", "it out", on=battle.now)
    if any(ranks.combatants[at].fights_on for at in fight.heroes):
        yield Button("Take turns again", "fight", "take turns", on=always)
    yield Button("Join", "fight", "join", on=always, primary=not (fight.heroes or fight.dying))
    if fight.heroes or fight.dying:
        yield Button("Odds", "fight odds", on=always)
    if fight.heroes and len(fight.foes) > 1:
        options = [Option(ranks.name(at), str(at)) for at in fight.foes]
        yield Menu("Pick a target", "fight target", on=always, options=options)


def _luck_controls(battle: "Battle", ranks: Ranks) -> Iterator[Button | Menu]:
    """The wound of an escape, or of the last round, may be tested after the fight is over."""
    gambles = [
        each
        for each in ranks.fight.gambles
        if not battle.finished or (each.taken and battle.state.ending)
    ]
    if len(gambles) > _MOST_LUCK_BUTTONS:
        urgent_first = sorted(gambles, key=lambda each: each.hero not in ranks.fight.dying)
        options = [Option(wound_name(each, ranks), str(each.number)) for each in urgent_first]
        yield Menu("Test Luck on…", "fight luck", on=On(battle.id), options=options)
        return
    for wound in gambles:
        label = "Test Luck" if len(gambles) == 1 else f"Test Luck: {wound_name(wound, ranks)}"
        urgent = wound.hero in ranks.fight.dying
        yield Button(label, "fight luck", str(wound.number), on=On(battle.id), primary=urgent)


def wound_name(wound: ff.Wound, ranks: Ranks) -> str:
    hero = ranks.name(wound.hero)
    if wound.foe is None:
        return f"{hero}'s escape"
    foe = ranks.name(wound.foe)
    return f"{foe} hit {hero}" if wound.taken else f"{hero} hit {foe}"
