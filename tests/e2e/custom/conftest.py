import pytest

SHEETS = {
    "shadowrun": ("agility 2 firearms 1", "reaction 1 intuition 1"),
    "vampire": ("strength 2 brawl 1 hunger 0", "dexterity 1 wits 1 hunger 0"),
    "yearzero": ("strength 2 fight 1", "agility 1 move 1"),
    "fate": ("fight +2", "athletics +1"),
    "savage": ("fighting d8", "fighting d6 agility d4"),
    "cthulhu": ("brawl 60", "dodge 40"),
    "dnd": ("str 16", "dex 14"),
}


@pytest.fixture
def meet(table):
    """Ash and a Thug, in one of the shipped games."""

    async def meet(game):
        own, theirs = SHEETS[game]
        await table.gm.types(f"/game use {game}")
        await table.player.types(f"/character new Ash {own}")
        await table.gm.types(f"/npc Thug {theirs}")

    return meet
