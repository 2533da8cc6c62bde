"""What a game's file comes to: its sheet, its rolls with their chances, and what looks wrong."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from bot.games.custom.catalogue import SHIPPED, example_of, game_of
from bot.games.custom.pieces import rules_in
from bot.games.custom.tests import RuleTest
from bot.model.card import Card, Later, Section, Tone
from bot.model.refusal import Refusal
from bot.model.text import bold, code, dotted, italic, listing
from bot.play.answering_calls import read_test
from bot.play.dice import DiceSource
from bot.play.drawing import headline
from bot.play.odds import percent
from bot.play.play import Play
from rules import GivenDice, RuleError
from rules.custom import Attempt, outcome_chances
from rules.custom.reviewing import review, with_a_target
from rules.custom.ruleset import TARGET, Named
from rules.odds import Budget, OverBudget

_MOST_CHARACTERS = 3_200
"""Of the 4,000 that a card holds."""


def examples(play: Play, file: str) -> list[tuple[str, Attempt]]:
    """Each roll's example, as typed and as read. One that cannot be rolled is a mistake."""
    rules, game, found = rules_in(file), game_of(file), []
    for name, rule in rules.rolls.items():
        words = f"{name} {example_of(rule)}".strip()
        trial = replace(play.acting_for(None, game, words), dice=DiceSource(GivenDice([])))
        # An example is for somebody with no sheet.
        trial.request = replace(play.request, member=replace(play.member, id=0))
        try:
            test = read_test(trial)
            assert isinstance(test, RuleTest)
            if test.note:
                raise Refusal(f"I can't tell what {code(test.note)} means here.")
            test.attempt.pools  # noqa: B018
        except (Refusal, RuleError) as fault:
            key = f"rolls.{name}.{'example' if isinstance(fault, Refusal) else 'dice'}"
            raise Refusal(f"{key}: {fault}") from None
        found.append((words, test.attempt))
    return found


def explained(play: Play, file: str, card: Card, *, only: str = "") -> Later:
    """The card, with the game or `only` one of its rolls laid out below its own lines."""
    rules = rules_in(file)
    rolls = [one for one in examples(play, file) if only in ("", one[1].rule.name)]
    game = game_of(file)
    if rules.word in SHIPPED and not game.open_rolls and (play.game or play.last_game) is not game:
        rolls = [(f"{rules.word} {words}", attempt) for words, attempt in rolls]
    worked_out = [*(entry.name for entry in rules.starts), *rules.derived]
    lines = [
        _listed("Stats", [*rules.stats, *rules.numbers]),
        _listed("Counters", [*rules.counters, *filter(None, [rules.money])]),
        f"{bold('Worked out')} {', '.join(worked_out)}" if worked_out else "",
        _listed("Things", rules.things),
        f"{bold('Kit')} {', '.join(rules.kit)}" if rules.kit else "",
        f"{bold('Initiative')} {rules.initiative}" if rules.initiative else "",
        f"{bold('Rests')} {', '.join(rules.rests)}" if rules.rests else "",
    ]

    def make() -> Card:
        budget, sections, warnings = Budget(), [], list[str]()
        for at, (words, attempt) in enumerate(rolls):
            share = budget.part(1 / (len(rolls) - at))
            sections.append(_section(words, attempt, share.part(1 / 2)))
            warnings += (f"⚠️ {bold(attempt.rule.name)}: {one}" for one in review(attempt, share))
        if len(repr(sections)) > 2 * _MOST_CHARACTERS:
            sections = [replace(section, lines=section.lines[:1]) for section in sections]
        shown = [*card.lines, *warnings[:12], *([] if only else lines)]
        return replace(card, lines=shown, sections=sections, footer=rules.credit * (not only))

    return Later(make)


def _listed(title: str, entries: Sequence[Named]) -> str:
    return f"{bold(title)} {', '.join(entry.name for entry in entries)}" if entries else ""


def _section(words: str, attempt: Attempt, budget: Budget) -> Section:
    rule, reroll = attempt.rule, attempt.rule.reroll
    lines = [rule.about]
    with suppress(OverBudget):
        judged = with_a_target(attempt, budget)
        words += "" if judged is attempt else f" vs {judged.numbers[TARGET]}"
        lines += _chances(judged, budget)
    takes = [word.name for word in rule.words]
    more = dotted(
        f"Takes {listing(takes)}" if takes else "", f"Then: {reroll.name}" if reroll else ""
    )
    return Section(
        rule.name.capitalize(), [code(f"/test {words}"), *lines, italic(more) if more else ""]
    )


def _chances(attempt: Attempt, budget: Budget) -> Iterator[str]:
    rule = attempt.rule
    found = outcome_chances(attempt, budget)
    for at, outcome in sorted(enumerate(rule.outcomes), key=lambda one: -rule.rank(one[1])):
        chance = percent(found[at], found.runs)
        yield f"{headline(outcome.name, Tone(outcome.grade))} {bold(chance)}"
