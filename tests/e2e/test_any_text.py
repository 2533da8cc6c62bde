"""Whatever is typed, the answer is a card or our own refusal: never a fault."""

from random import Random

from bot.actions import shared_verbs
from bot.games import GAMES

ODD = [
    *"\"'#,.:=+-/\\`*|@\ufdd0\u202e²𝟜İß🎲",
    "for",
    "as",
    "vs",
    "rolled",
    "0",
    "1",
    "9" * 30,
    "<@1>",
]
VERBS = [*shared_verbs(), *(verb for game in GAMES for verb in game.verbs)]
EXAMPLES = [example for verb in VERBS for example in verb.examples]


async def test_any_text(table):
    random = Random(2)
    known = sorted({word for example in EXAMPLES for word in table.split(example)[1].split()})
    completing = [
        command.qualified_name
        for command in table.env.bot.tree.walk_commands()
        if any(option.autocomplete for option in getattr(command, "parameters", ()))
    ]
    for game in GAMES:
        await table.gm.types(f"/character new {game.sheets.example}")
    for _ in range(500):
        name, line = table.split(random.choice(EXAMPLES))
        words = line.split()
        if not words:
            continue
        for _ in range(random.randint(1, 3)):
            at = random.randint(0, len(words))
            words[at : at + random.randint(0, 1)] = [random.choice(random.choice([ODD, known]))]
        line = f"/{name} {random.choice([' ', ' ', ' ', '']).join(words)}"
        seen = await table.gm.types(line)
        assert "went wrong" not in getattr(seen, "text", ""), line
        if name in completing:
            suggested = await table.gm.suggestions(line)
            assert len(set(suggested)) == len(suggested)
