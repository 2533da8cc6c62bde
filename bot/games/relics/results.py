"""The short card of a roll: its outcome, its dice, and what changed."""

from collections.abc import Iterator, Sequence

from bot.games.relics.encounter import Encounter
from bot.games.relics.stress import all_even_shares
from bot.games.relics.traits import effect_text
from bot.games.relics.words import full_name
from bot.model.card import Block, Button, Card, Row, Tone
from bot.model.changes import Effects
from bot.model.table import Table
from bot.model.text import bold, code, count, die, dotted, italic, listing
from bot.play.dice import by_hand_text
from bot.play.drawing import change_lines, headline
from rules.relics import AutoResult, Challenge, Event, Hand, Pool, Side, moves
from rules.relics.challenge import SPLIT_FROM
from rules.relics.event import Turn
from rules.relics.results import successes

_NO_DICE = "To lead with dice takes that Expertise as Primary or Secondary."
_ONE_IS_ENOUGH = "One success is enough to pass. The more are resolved, the better it goes."
_EARNED = {
    "Destiny": "A 7 or more earns Destiny, which players spend on traits or time.",
    "Doom": "Against this Threat a 1 or less, or a 9, earns Doom, which pays for the GM's traits.",
}


def net_text(net: int) -> str:
    return f"a net of −{-net}" if net < 0 else count(net, "success", "successes")


def dice_line(pool: Pool) -> str:
    """`5✓ 2 6→7✓✓ A1✗`: a mark for each success that a die adds or takes. Then the net."""
    dice = []
    for at, (face, result) in enumerate(zip(pool.faces, pool.results, strict=True)):
        shown = code(f"A{face}") if at < len(pool.auto) else die(6, face)
        worth = successes(result)
        dice.append(f"{shown}{f'→{result}' * (result != face)}{'✓' * worth}{'✗' * -worth}")
    net = f"= {bold(net_text(pool.net))}".replace(" ", "\N{NO-BREAK SPACE}")
    return " ".join([*dice, net]) if dice else ""


def hand_text(hand: Hand) -> str:
    """`5d6 with 1 die set to 6, 2 dice up by 1`"""
    autos = (AutoResult(result, hand.auto.count(result)) for result in dict.fromkeys(hand.auto))
    extras = ", ".join(
        [*map(effect_text, autos), *map(effect_text, hand.hindering + hand.beneficial)]
    )
    return f"{bold(f'{hand.size}d6')}{extras and ' with '}{extras}"


def spend_text(spend: moves.Spend) -> str:
    if isinstance(spend, moves.Split):
        return "1 success to Split"
    deed = f"take {count(spend.steps, 'die', 'dice')} off" if spend.steps else "clear"
    return f"{net_text(spend.successes)} to {deed} {spend.trait}"


def short_name(state: Event, challenge: Challenge) -> str:
    """The halves of a Split differ only by their numbers."""
    number = f"#{challenge.number} " * (len(state.open) > 1)
    return f"{number}{challenge.name or challenge}"


def progress(challenge: Challenge, then: str = "") -> str:
    pips = "◆" * challenge.resolved + "◇" * challenge.unresolved
    figures = f"{pips} {challenge.resolved} of {challenge.rating}"
    return dotted(figures, then) if then else f"{figures} resolved"


def ending(challenges: Sequence[Challenge]) -> tuple[str, Tone]:
    """How an Event came out."""
    first, passed = challenges[0], sum(one.passed for one in challenges)
    tone = Tone.GOOD if passed == len(challenges) else Tone.MIXED if passed else Tone.BAD
    if len(challenges) > 1:
        return f"{passed} of {len(challenges)} Challenges beaten", tone
    if first.beaten:
        return "The Challenge is beaten", Tone.GREAT
    if first.closed:
        return "The Challenge is closed", Tone.PLAIN
    return f"Time ran out, {'with enough done' if passed else 'and the Challenge is lost'}", tone


def test_outcome(test: Challenge, roll: Turn | None) -> tuple[str, Tone]:
    if roll and roll.pool.disaster:
        return "Disaster", Tone.AWFUL
    if test.beaten and test.rating > 1:
        return "Fully resolved", Tone.GREAT
    if test.passed and not test.beaten and (test.stress or (test.sequel and not test.follows_win)):
        return "Partly resolved", Tone.MIXED
    return ("Passed", Tone.GOOD) if test.passed else ("Failed", Tone.BAD)


def test_card(scene: Encounter, table: Table, used: Sequence[str], paid: Effects) -> Card:
    """A Test that has ended. Its board becomes this."""
    (test,), roll = scene.state.challenges, scene.state.last
    if test.closed:
        return Card(headline("The Test is called off", Tone.PLAIN, scene.note))
    verdict, tone = test_outcome(test, roll)
    lines: list[Block] = [
        *(_dice_lines(scene, table, roll) if roll else ["Nobody rolled."]),
        progress(test),
        italic(_ONE_IS_ENOUGH) if verdict == "Passed" and not (test.beaten or test.needs) else "",
        italic(_NO_DICE) if roll and not (roll.pool.faces or _met(scene)) else "",
        *change_lines(paid, table),
        *aftermath(scene, table),
        stress_row(scene, table),
        _after_a_disaster(scene),
    ]
    share = [scene.button("stress", "Share…")] if scene.state.owed else []
    terms = (f"needs {test.needs}" if test.needs else None, "fixed" if test.fixed else None)
    # One who takes a Basic Test while Stressed Out is in no group.
    rollers = (roll.facing or [one.pc for one in scene.state.huddle.members]) if roll else ()
    return Card(
        headline(verdict, tone, listing(scene.names(table, rollers)), scene.note),
        lines,
        tone=tone,
        controls=[*share, *_second_thoughts(scene, table)],
        footer=dotted(str(test), *terms, *used, *_met(scene), _footer(scene, table)),
    )


def _met(scene: Encounter) -> list[str]:
    """The conditions that a Test's roll met, which no board has shown."""
    before, roll = scene.state.unsettled, scene.state.last
    if not (before and roll):
        return []
    met = (one for one in before.conditions_met(roll.challenge) if one.on_cohort)
    return [f"{one.name}: {' '.join(map(str, one.on_cohort))}" for one in met]


def roll_card(scene: Encounter, table: Table) -> Card:
    """The last roll of an Event."""
    state, roll = scene.state, scene.state.last
    assert roll
    outcome, tone = _roll_outcome(roll)
    if state.lapsed and not roll.after.beaten:
        enough = all(ended.passed for ended in state.lapsed)
        outcome, tone = f"Time runs out · {outcome}", Tone.MIXED if enough else Tone.BAD
    ours, after = roll.side is Side.COHORT, roll.after
    who = listing(scene.names(table, roll.facing)) or "The Cohort"
    gain = f"{roll.challenge.resolved} → {after.resolved} of {after.rating}"
    lines = [
        *_dice_lines(scene, table, roll),
        f"{bold(short_name(state, after))} {gain}"
        if after.beaten or (roll.resolved and len(state.challenges) > 1)
        else "",
        *change_lines(scene.earned, table),
        *_first_points(scene),
        *aftermath(scene, table),
        f"{bold(full_name(after.sequel))} follows." if after.beaten and after.sequel else "",
        _after_a_disaster(scene),
    ]
    return Card(
        headline(outcome, tone, who if ours else short_name(state, after)),
        lines,
        tone=tone,
        controls=_second_thoughts(scene, table),
        footer=_footer(scene, table),
    )


def _after_a_disaster(scene: Encounter) -> Block:
    if not ((roll := scene.state.last) and roll.pool.disaster):
        return ""
    add = scene.button("trait", "Add a trait…", lasting=True)
    return Row(italic(f"The GM may give the {roll.side.title()} a trait."), add)


def _first_points(scene: Encounter) -> Iterator[str]:
    """What Destiny or Doom is, when the roll has earned some where there was none."""
    for before, after in filter(None, (change.tracks for change in scene.earned.changes)):
        if not before.value:
            yield italic(_EARNED[after.name])


def _roll_outcome(roll: Turn) -> tuple[str, Tone]:
    ours = roll.side is Side.COHORT
    if roll.after.beaten:
        return "Beaten!", Tone.GREAT
    if roll.pool.disaster:
        return f"Disaster for the {roll.side.title()}", Tone.AWFUL if ours else Tone.GOOD
    if ours:
        resolved = count(roll.resolved, "die", "dice") if roll.resolved else "No dice"
        return f"{resolved} resolved", Tone.GOOD if roll.resolved else Tone.MIXED
    return f"{roll.stress or 'No'} Stress", Tone.BAD if roll.stress else Tone.GOOD


def _dice_lines(scene: Encounter, table: Table, roll: Turn) -> list[str]:
    dice = _if_seen(scene, table, dice_line(roll.pool)) or bold(net_text(roll.pool.net))
    return [dice, *(f"Spent {spend_text(spend)}" for spend in roll.spends), *roll.unpaid]


def _if_seen(scene: Encounter, table: Table, figures: str) -> str:
    """Text about the last roll's dice, unless they would give away a hidden character's Rank."""
    roll = scene.state.last
    return scene.shown(table, roll.facing if roll and roll.side is Side.COHORT else (), figures)


def _footer(scene: Encounter, table: Table) -> str:
    if (roll := scene.state.last) is None:
        return ""
    shifts = (str(placed.modifier) for placed in roll.pool.hindering + roll.pool.beneficial)
    pool = _if_seen(scene, table, dotted(*shifts))
    auto = _if_seen(scene, table, "A is an Auto Result") if roll.pool.auto else ""
    cancels = roll.pool.results and min(map(successes, roll.pool.results)) < 0
    marks = _if_seen(scene, table, "✗ cancels a ✓") if cancels else ""
    return dotted(pool, auto, marks, by_hand_text(scene.by_hand))


def _second_thoughts(scene: Encounter, table: Table) -> list[Button]:
    """What can still be done about the last roll."""
    state, roll, buttons = scene.current(table), scene.state.last, []
    if scene.movable and _if_seen(scene, table, "dice"):
        buttons.append(scene.button("move", "Move modifiers…", value=scene.rolls))
    fresh = roll and state.unsettled and not state.over and state.up[1] is Side.CHALLENGE
    able = roll and roll.challenge.timer != 1 and roll.challenge.unresolved >= SPLIT_FROM
    if roll and fresh and able and roll.resolved and not (roll.spends or roll.after.beaten):
        buttons.append(scene.button("split", "Split for 1 success…", value=roll.after.number))
    return buttons


def aftermath(scene: Encounter, table: Table) -> Iterator[str]:
    """What came of timers that have just run out, and the Stress that has landed."""
    for ended in scene.state.lapsed:
        if ended.threat:
            needed = f", of the {ended.needs} needed" if ended.needs else ""
            name = bold(full_name(ended))
            yield f"⌛ {name} runs out of time with {ended.resolved} resolved{needed}."
        if ended.stress:
            yield f"Unresolved dice become {bold(f'{ended.unresolved} Stress')}."
        if ended.sequel:
            yield f"{bold(full_name(ended.sequel))} begins."
    yield from change_lines(scene.landed, table)


def stress_row(scene: Encounter, table: Table) -> Block:
    """Stress that is waiting to be shared, with the quickest way to do it."""
    if not (owed := scene.state.owed):
        return ""
    names = (bold(pc.name) if pc else "those without sheets" for pc in scene.bearers(table, *owed))
    share = scene.button("stress", "Share evenly", value="evenly", primary=True)
    told = f"{listing(names)} to share {scene.stress_owed} Stress"
    if scene.landed.changes:
        # Whoever has taken some already might expect to be spared the rest.
        shares = (f"{pc.name if pc else 'others'} {n}" for pc, n in all_even_shares(table, scene))
        told += f"\nEvenly: {dotted(*shares)}"
    return Row(told, share)
