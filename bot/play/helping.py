"""Help, drawn from what each verb says about itself."""

from collections.abc import Iterator, Sequence

from bot.model.card import Button, Card, Menu, Option, Section
from bot.model.text import code, dotted
from bot.play.game import Game, Verb
from bot.play.picking import best_fits, last_game
from bot.play.play import Play
from bot.words import scan


def topics(play: Play) -> list[str]:
    """Each command, and each group of commands by its first word."""
    names = [verb.name for _, verb in _explained(play)]
    return list(dict.fromkeys([*(name.partition(" ")[0] for name in names), *names]))


def _explained(play: Play) -> Iterator[tuple[Game | None, Verb]]:
    for game in (*play.games, None):
        verbs = game.verbs if game else play.shared_verbs
        yield from ((game, verb) for verb in verbs if verb.about)


def overview(play: Play, game: Game | None) -> Card:
    """Where to start in one game or, before a table has played any, in each."""
    if game:
        first = f"/character new {game.sheets.example}"
        start = Section("Make a character, or just type your numbers", [code(first)])
        sections = [
            start,
            *(_section(verb, verb.examples[:2]) for verb in game.verbs if verb.about),
        ]
    else:
        sections = [
            Section(each.title, [code(verb.examples[0]) for verb in each.verbs if verb.about][:2])
            for each in play.games
        ]
    groups = dict.fromkeys(
        verb.name.partition(" ")[0] for whose, verb in _explained(play) if whose in (None, game)
    )
    shared = dict.fromkeys(verb.name.partition(" ")[0] for verb in play.shared_verbs if verb.about)
    options = [Option(f"/{name}", name) for name in sorted(groups)]
    return Card(
        game.title if game else "Tablekeeper",
        ["Nothing needs setting up: copy a line. Its words can come in any order."],
        sections=[*sections, Section("In every game", [dotted(*(f"/{each}" for each in shared))])],
        controls=[
            Menu("More about a command", "help", game.key if game else "", options=options),
            *(Button(each.title, "help", each.key) for each in play.games if each is not game),
        ],
        private=True,
        replaces=True,
    )


def help_card(play: Play, topic: str, game: Game | None = None) -> Card:
    """How a command or a group of them is used: in this table's game, if that has it."""
    game = game or last_game(play)
    found = [each for each in _explained(play) if f"{each[1].name} ".startswith(f"{topic} ")]
    shown = [each for each in found if each[0] in (None, game)] or found
    grouped = any(verb.name != topic for _, verb in shown)
    sections = []
    for whose, verb in shown:
        title = dotted(f"/{verb.name}" if grouped else "", whose.title if whose else "")
        examples = verb.examples if whose else _examples_for(play, verb, game)
        sections.append(_section(verb, examples[: 1 if grouped else None], title))
    others = dict.fromkeys(whose for whose, verb in found if whose and (whose, verb) not in shown)
    lone = sections.pop() if len(sections) == 1 else Section("", ())
    return Card(
        dotted(f"/{topic}", lone.title),
        lone.lines,
        sections=sections,
        controls=[
            *(Button(each.title, "help", f"{each.key} {topic}") for each in others),
            Button("All commands", "help", game.key if game else ""),
        ],
        private=True,
        replaces=True,
    )


def _section(verb: Verb, examples: Sequence[str], title: str | None = None) -> Section:
    return Section(f"/{verb.name}" if title is None else title, [verb.about, *map(code, examples)])


def npc_example(game: Game) -> str:
    return f"/npc Guard x2 {scan(game.sheets.example)[1:].typed} hidden"


def _examples_for(play: Play, verb: Verb, game: Game | None) -> Sequence[str]:
    """A shared verb's examples, with those in this game's words first."""
    if game is None:
        return verb.examples
    if verb.name == "character new":
        return [f"/{verb.name} {game.sheets.example}"]
    if verb.name == "npc":
        return [npc_example(game)]
    owned = {each: each.owns for each in play.games}
    return sorted(verb.examples, key=lambda each: game not in best_fits(play, owned, scan(each)))
