"""`/table rules`: seeing and changing house rules."""

from collections.abc import Sequence

from bot.model.card import Button, Card, Menu, Option, Section
from bot.model.refusal import Fix, Refusal
from bot.model.text import bold, code, listing
from bot.play.dice import ROLLED_BY
from bot.play.game import Game, Verb
from bot.play.house_rules import HouseRule, Rulings
from bot.play.play import Play
from bot.words import Choice, Filler, Flag, Reading, Words, find_all, scan
from bot.words.chatter import HOW_MANY, is_chatter
from bot.words.layout import lay_out
from bot.words.names import matching_names, near_miss

SHARED = (ROLLED_BY,)
_SWITCH = Flag("switch", "change", "set", "use", "play", "playing")
_SHOWING = Filler("show list all which house rules here")
_SETTING = Filler("turn switch change set house rule")
_ALSO = {"on": ("enable", "allow", "yes"), "off": ("disable", "no", "without")}


def rules(play: Play) -> Card:
    words = scan(play.request.picked) if play.request.chosen else play.words
    named = next((game for game in play.games if words and game.word.span(words, 0)), None)
    every = {rule.name: rule for game in play.games for rule in game.house_rules}
    which = Choice("house rule", every | {rule.name: rule for rule in SHARED})
    if named and not which.span(words, 0):
        words = words[named.word.span(words, 0) :]
    if not lay_out(words, [_SHOWING]).note or is_chatter(words, HOW_MANY):
        return _overview(play, named or play.last_game)
    if not (found := find_all(words, which)):
        titles = {name: game for game in play.games for name in (game.title, *game.word.spellings)}
        for said in find_all(play.words, game := Choice("game", titles)):
            if find_all(words, _SWITCH):
                return _switch(play, game.value(said))
            if not named or words.keys[0] == "of":
                return _overview(play, game.value(said))
        raise _unknown(words, which.spellings)
    play.require_gm("change a house rule")
    rest = scan(words.without(found[0]).key.replace("=", " "))
    return _change(play, which.value(found[0]), rest)


def _switch(play: Play, game: Game) -> Card:
    play.require_gm("change the table's game")
    play.choose_game(game)
    return Card(f"This table now plays {game.title}")


def _unknown(words: Words, names: Sequence[str]) -> Refusal:
    """Offer the rules that the words, with or without a choice after them, nearly name."""
    fixes: dict[str, Fix] = {}
    for said in filter(None, (words[:-1], words)):
        close = near_miss(said.key, names)
        for name in matching_names(said.key, names) or ([close] if close else []):
            fixes.setdefault(name, Fix(name, said.replaced(name)))
    return Refusal(
        f"There is no house rule called {code(words.text)}. {code('/table rules')} lists them.",
        fixes=list(fixes.values())[:5],
    )


def _overview(play: Play, ours: Game | None) -> Card:
    groups = {game.title: game.house_rules for game in play.games if ours in (None, game)}
    groups["Every game"] = SHARED
    options = [
        Option(rule.name.capitalize(), rule.name) for each in groups.values() for rule in each
    ]
    others = [game for game in play.games if ours not in (None, game)]
    return Card(
        "House rules",
        sections=[
            Section(f"📖 {title}", [_line(play, rule) for rule in each])
            for title, each in groups.items()
        ],
        controls=[
            Menu("Change a rule", "table rules", options=options),
            *(Button(game.title, "table rules", game.key) for game in others),
        ],
        replaces=not play.request.screen,
    )


def _line(play: Play, rule: HouseRule[object]) -> str:
    choice = rule.choice_at(play.table)
    default = "" if choice == rule.default else f" (usually {rule.default})"
    return f"{bold(f'{rule.name.capitalize()}: {choice}')}{default}\n{rule.about}"


def _change(play: Play, rule: HouseRule[object], words: Words) -> Card:
    spellings = {word: one for one in rule.choices for word in (one, *_ALSO.get(one, ()))}
    choices = Choice("choice", dict.fromkeys(("default", "reset"), rule.default) | spellings)
    said = Reading(lay_out(words, [choices, _SETTING]))
    if said.note or len(said.all(choices)) != 1:
        play.examples = ()
        raise Refusal(
            f"{code(rule.name)} can be {listing(rule.choices, 'or')}. {rule.about}",
            fixes=[Fix(each, f"{rule.name} {each}") for each in rule.choices],
        )
    before, choice = rule.choice_at(play.table), said.need(choices)
    if choice == before:
        return Card("House rule unchanged", [_line(play, rule)], private=True)
    rulings = play.table.first(Rulings) or play.table.add(Rulings(id="rulings"))
    rulings.chosen[rule.name] = choice
    return Card("House rule changed", [f"{code(rule.name)} {before} → {bold(choice)}", rule.about])


VERBS = (
    Verb(
        "table rules",
        rules,
        about="List the house rules or, as the GM, change one.",
        examples=["/table rules", "/table rules rolled gm"],
    ),
)
