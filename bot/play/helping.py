"""Help, drawn from how the table stands and from what each game and verb says about itself."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from bot.model.card import Block, Button, Card, Menu, Option, Row, Section
from bot.model.scene import Scene
from bot.model.seats import GmSeat
from bot.model.text import bold, code, dotted
from bot.play.cast import active_character
from bot.play.examples import names_somebody
from bot.play.game import Game, Verb
from bot.play.picking import best_fits
from bot.play.play import Play
from bot.play.targets import PARTY_WORDS
from bot.words import scan

SEND = "help send"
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
GLOSSARY = {
    "GM": "Whoever runs the game here. They call for rolls, play the NPCs and can undo anything.",
    "NPC": "A character that the GM plays. A hidden one keeps its numbers from players.",
    "Table": "This channel's game: its characters, counters, open cards and log.",
    "Board": "The card that shows how a scene stands. The button beside your name is your move.",
    "Counter, tick, full, initial, maximum": "A number that goes up and down, such as torches or "
    "a clock. /track makes one, changes it or its maximum, and sets it to full.",
    "House rule": "A choice that the GM makes where a game's rules leave room.",
    "Condition, prone, this scene, until cleared": "A state, such as poisoned, that /track sets "
    "for some rounds, a scene or until it is cleared. It can change rolls.",
    "Hidden, visible, hide, reveal": "Kept from players until the GM reveals it: an NPC's numbers, "
    "or a token or place on the map.",
    "Initiative, order, round": "Who acts when. In a round, each has one turn. The GM has it "
    "rolled, or lists scores: /turn order Ash 17, Birch 9.",
    "Plan": "A move that you give ahead of time. It is made when your turn comes.",
    "Nudge": "Ping whoever the table is waiting for.",
    "Each, any, together, all, way to count": "How a call counts: a result for each; one pass is "
    "enough; one "
    "pass, with what the game gives for helping; or all must pass.",
    "Within, time limit": "A deadline in real time, as in within 10m.",
    ", ".join(["Party", "PC", *PARTY_WORDS]): "The players' characters. They share a bag too.",
    "Loot, take, split": "What the GM lays out with /bag loot. Anyone takes from it, and money "
    "can be split evenly.",
    "Wear, take off, choose": "In a bag, armour counts only while it is worn. A game may leave "
    "part of the starting kit for you to choose.",
    "Buy, sell, set": "Change what is in a bag and its money in one step, or set how many it has.",
    "Advantage, disadvantage": "In /roll, the dice are rolled twice, and the better or the worse "
    "counts.",
    "Recap, recap full": "The story so far, told from the log. The full one goes move by move.",
    "Prepared, prepared scene": "A Challenge, fight or call that waits in the GM's /library.",
    "Random table": "A list in your /library that /roll draws from.",
    "Penetrating, hit": "Armour comes off a hit, but not off penetrating damage.",
    "Square, hex, grid": "One step on the map, diagonals included. It is named as in D5.",
    "Next to, adjacent, move, way, run": "On the map, one step apart. You can move next to, "
    "towards or away from somebody, or north, south, east or west. A run goes further.",
    "Wall, water": "On the map, walls block movement and sight. Water slows nobody.",
    "Label, place, token, background": "The GM places tokens, which stand for characters, labels "
    "squares with names, and may put a picture behind the map.",
    "Distance, where, resize, open, close": "The map counts the steps between any two, and /map "
    "list says where all are. It keeps its size, and the GM can put it away and open it again.",
}
_LATER = ("character", "rest")
_NOT_AT_A_TAP = frozenset({"surrender", "end", "close", "remove", "delete", "drop"})
_MOST_WAITING = 2


def topics(play: Play) -> list[str]:
    """Each command, and each group of commands by its first word."""
    names = [verb.name for _, verb in _explained(play)]
    return list(dict.fromkeys([*(name.partition(" ")[0] for name in names), *names, ANY_ROLL]))


def _explained(play: Play) -> Iterator[tuple[Game | None, Verb]]:
    for game in (None, *play.games_in_reach):
        verbs = game.verbs if game else play.shared_verbs
        yield from ((game, verb) for verb in verbs if verb.about)


def overview(play: Play, game: Game | None) -> Card:
    """What to do next at this table, then a few lines to type, and the way to everything else."""
    lines = [line for one in ([game] if game else play.games) for line in _first_lines(one)]
    lines = lines if game else lines[::2]
    commands = _groups(verb for whose, verb in _explained(play) if whose in (None, game))
    # A menu holds 25, and whoever reads this has found /help.
    del commands["help"]
    options = [Option(f"/{name}", name, about=about) for name, about in commands.items()]
    key = game.key if game else ""
    # The commonest words come first, and the others are found by typing.
    entries = [*((game and game.glossary) or GLOSSARY).items()][:25]
    titled = {words.partition(", ")[0]: about for words, about in entries}
    words = [Option(title, title, about=about) for title, about in titled.items()]
    menus = [
        Menu(
            "More about a command",
            "help",
            key,
            options=[*options, Option(_ANY_ROLL_TITLE, ANY_ROLL)],
        ),
        Menu("What a word means", "help", f"{key} meaning", options=words),
    ]
    others = [Button(one.title, "help", one.key) for one in play.games if one is not game]
    return Card(
        game.title if game else "Tablekeeper",
        list(_next_steps(play, game)),
        sections=[Section("Or type it, in any order", [*map(code, lines)])],
        controls=[*_sender(lines), *menus, *others],
        private=True,
        replaces=True,
    )


def _next_steps(play: Play, game: Game | None) -> Iterator[Block]:
    table, member = play.table, play.member.id
    waiting = [one for one in table.all(Scene) if one.loaded and member in one.awaited(table)]
    for scene in waiting[-_MOST_WAITING:]:
        yield Row(
            f"{bold(scene.title)} is waiting for you.",
            Button("Show", "help show", on=scene.on(lasting=True)),
        )
    own = active_character(table, member, game.key if game else None)
    seated = table.first(GmSeat)
    # On the page of a game that the table does not play, both buttons are for that game.
    other = game.key if game and game is not play.last_game else ""
    if own:
        text, button = (
            f"{code('/sheet')} rolls, rests and heals {bold(own.name)}.",
            Button("My sheet", "sheet"),
        )
    else:
        text = f"To play, start with {code('/sheet')}."
        button = Button("Make a character", "character new" if other else "sheet", other)
    sheet = Row(text, replace(button, primary=not (waiting or (seated and play.is_gm))))
    if seated and not play.is_gm:
        yield sheet
        return
    text = "calls for rolls, starts fights and adds NPCs." if seated else "if you run the game."
    label = "Run this game" if other else "GM's screen"
    screen = Row(f"{code('/gm')} {text}", Button(label, "gm", other, primary=bool(seated)))
    yield from (screen, sheet) if seated else (sheet, screen)


def _first_lines(game: Game) -> list[str]:
    """A roll and a conflict. Resting and the like need a character first."""
    verbs = (verb for verb in game.verbs if verb.about and not verb.name.startswith(_LATER))
    return [verb.examples[0] for verb in verbs][:2]


def _groups(verbs: Iterable[Verb]) -> dict[str, str]:
    """Each command's first word, with what it does unless it is a group of commands."""
    return dict(sorted((v.name.partition(" ")[0], v.about * (" " not in v.name)) for v in verbs))


def help_card(play: Play, topic: str, game: Game | None = None) -> Card:
    """How a command or a group of them is used: in this table's game, if that has it."""
    game = game or play.last_game
    found = [
        (owner, verb) for owner, verb in _explained(play) if f"{verb.name} ".startswith(f"{topic} ")
    ]
    shown = [(owner, verb) for owner, verb in found if owner in (None, game)] or found
    if topic == ANY_ROLL:
        card = _any_roll_card()
    elif any(verb.name != topic for _, verb in shown):
        card = _group_card(topic, [verb for _, verb in shown], game)
    else:
        card = _command_card(play, topic, shown, game)
    others = dict.fromkeys(whose for whose, verb in found if whose and (whose, verb) not in shown)
    buttons = [
        *(Button(other.title, "help", f"{other.key} {topic}") for other in others),
        Button("All commands", "help", game.key if game else ""),
    ]
    return replace(card, controls=[*card.controls, *buttons], private=True, replaces=True)


def _any_roll_card() -> Card:
    sections = [
        Section(word, [about, code(example)]) for word, (about, example) in _ANY_ROLL_WORDS.items()
    ]
    examples = (example for _, example in _ANY_ROLL_WORDS.values())
    return Card(_ANY_ROLL_TITLE, sections=sections, controls=_sender(examples))


def _group_card(topic: str, verbs: Sequence[Verb], game: Game | None) -> Card:
    options = [Option(f"/{verb.name}", verb.name) for verb in verbs]
    return Card(
        f"/{topic}",
        [f"{code(f'/{verb.name}')} {verb.about}" for verb in verbs],
        controls=[Menu("Examples of one", "help", game.key if game else "", options=options)],
    )


def _command_card(
    play: Play, topic: str, shown: Sequence[tuple[Game | None, Verb]], game: Game | None
) -> Card:
    sections, every, command = list[Section](), list[str](), code(f"/{topic}")
    for whose, verb in shown:
        examples = verb.examples if whose else _examples_for(play, verb, game)
        sections.append(Section(whose.title if whose else "", [verb.about, *map(code, examples)]))
        every += examples
    if len(sections) > 1:
        return Card(command, sections=sections, controls=_sender(every))
    return Card(dotted(command, sections[0].title), sections[0].lines, controls=_sender(every))


def _sender(examples: Iterable[str]) -> list[Menu]:
    """A command's mention cannot carry words, so a menu sends the lines that suit any table."""
    options = [
        Option(line, line)
        for line in dict.fromkeys(examples)
        if not (names_somebody(line) or _NOT_AT_A_TAP.intersection(line.split()))
    ]
    return [Menu("Send an example", SEND, options=options[:25])] if options else []


def _examples_for(play: Play, verb: Verb, game: Game | None) -> Sequence[str]:
    """A shared verb's examples, with those in this game's words first."""
    if verb.name == "character new":
        return [other.character_example for other in ([game] if game else play.games)]
    if game is None:
        return verb.examples
    if verb.name == "npc":
        return [game.npc_example]
    owned = {other: other.owns for other in play.games}
    return sorted(
        verb.examples, key=lambda example: game not in best_fits(play, owned, scan(example))
    )
