"""Help, drawn from what each verb says about itself."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from bot.model.card import Button, Card, Menu, Option, Section
from bot.model.text import bold, code, dotted
from bot.play.game import Game, Verb
from bot.play.picking import best_fits
from bot.play.play import Play
from bot.words import scan

ANY_ROLL = "words"
"""The one topic that is not a command."""
_ANY_ROLL_TITLE = "Words for any roll"
_ANY_ROLL_WORDS = {
    "secret": ("Only you and the GM see it, until one of you reveals it.", "/roll d20 secret"),
    "blind": ("Only the GM sees it.", "/roll d20 blind"),
    "rolled": ("Use real dice that you rolled at home.", "/roll 2d6 rolled 3 6"),
    "as": ("Act for another of your characters or, as the GM, anyone.", "/roll d20 as Applejack"),
    "#": ("Start a note. Quotes work too.", "/roll d20 # listen at the door"),
}
_LATER = ("character", "rest")


def topics(play: Play) -> list[str]:
    """Each command, and each group of commands by its first word."""
    names = [verb.name for _, verb in _explained(play)]
    return list(dict.fromkeys([*(name.partition(" ")[0] for name in names), *names, ANY_ROLL]))


def _explained(play: Play) -> Iterator[tuple[Game | None, Verb]]:
    for game in (None, *play.games):
        verbs = game.verbs if game else play.shared_verbs
        yield from ((game, verb) for verb in verbs if verb.about)


def overview(play: Play, game: Game | None) -> Card:
    """Where to start in one game or, before a table has played any, in each."""
    if game:
        start = Section("Make a character, or type your numbers", [code(game.character_example)])
        verbs = [verb for verb in game.verbs if verb.about]
        sections = [start, *(_section(f"/{verb.name}", verb, verb.examples[:1]) for verb in verbs)]
    else:
        sections = [Section(each.title, [*map(code, _first_lines(each))]) for each in play.games]
    ours = _groups(verb for whose, verb in _explained(play) if whose in (None, game))
    shared = _groups(verb for verb in play.shared_verbs if verb.about)
    options = [*(Option(f"/{name}", name) for name in ours), Option(_ANY_ROLL_TITLE, ANY_ROLL)]
    return Card(
        game.title if game else "Tablekeeper",
        ["Nothing needs setting up: copy a line. Its words can come in any order."],
        sections=[
            *sections,
            Section("In every game", [dotted(*(f"/{each}" for each in shared))]),
            Section(_ANY_ROLL_TITLE, [dotted(*map(code, _ANY_ROLL_WORDS))]),
        ],
        controls=[
            Menu("More about a command", "help", game.key if game else "", options=options),
            *(Button(each.title, "help", each.key) for each in play.games if each is not game),
        ],
        private=True,
        replaces=True,
    )


def _first_lines(game: Game) -> list[str]:
    """A roll and a conflict. Resting and the like need a character first."""
    verbs = (verb for verb in game.verbs if verb.about and not verb.name.startswith(_LATER))
    return [verb.examples[0] for verb in verbs][:2]


def _groups(verbs: Iterable[Verb]) -> list[str]:
    return sorted({verb.name.partition(" ")[0] for verb in verbs})


def help_card(play: Play, topic: str, game: Game | None = None) -> Card:
    """How a command or a group of them is used: in this table's game, if that has it."""
    game = game or play.last_game
    found = [each for each in _explained(play) if f"{each[1].name} ".startswith(f"{topic} ")]
    shown = [each for each in found if each[0] in (None, game)] or found
    if topic == ANY_ROLL:
        card = _any_roll_card()
    elif any(verb.name != topic for _, verb in shown):
        card = _group_card(topic, [verb for _, verb in shown], game)
    else:
        card = _command_card(play, topic, shown, game)
    others = dict.fromkeys(whose for whose, verb in found if whose and (whose, verb) not in shown)
    buttons = [
        *(Button(each.title, "help", f"{each.key} {topic}") for each in others),
        Button("All commands", "help", game.key if game else ""),
    ]
    return replace(card, controls=[*card.controls, *buttons], private=True, replaces=True)


def _any_roll_card() -> Card:
    sections = [
        Section(word, [about, code(example)]) for word, (about, example) in _ANY_ROLL_WORDS.items()
    ]
    return Card(_ANY_ROLL_TITLE, sections=sections)


def _group_card(topic: str, verbs: Sequence[Verb], game: Game | None) -> Card:
    options = [Option(f"/{verb.name}", verb.name) for verb in verbs]
    return Card(
        f"/{topic}",
        [f"{bold(verb.name.partition(' ')[2])} {verb.about}" for verb in verbs],
        controls=[Menu("Examples of one", "help", game.key if game else "", options=options)],
    )


def _command_card(
    play: Play, topic: str, shown: Sequence[tuple[Game | None, Verb]], game: Game | None
) -> Card:
    sections = [
        _section(whose.title, verb, verb.examples)
        if whose
        else _section("", verb, _examples_for(play, verb, game))
        for whose, verb in shown
    ]
    if len(sections) > 1:
        return Card(f"/{topic}", sections=sections)
    return Card(dotted(f"/{topic}", sections[0].title), sections[0].lines)


def _section(title: str, verb: Verb, examples: Sequence[str]) -> Section:
    return Section(title, [verb.about, *map(code, examples)])


def _examples_for(play: Play, verb: Verb, game: Game | None) -> Sequence[str]:
    """A shared verb's examples, with those in this game's words first."""
    if verb.name == "character new":
        return [each.character_example for each in ([game] if game else play.games)]
    if game is None:
        return verb.examples
    if verb.name == "npc":
        return [game.npc_example]
    owned = {each: each.owns for each in play.games}
    return sorted(verb.examples, key=lambda each: game not in best_fits(play, owned, scan(each)))
