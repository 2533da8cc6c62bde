"""The game in the manual is added to a copy of the project, just as the manual says, and played."""

import re
import shutil
import subprocess
import sys

from tests.support.processes import ROOT

PAGE = (ROOT / "docs/adding-a-game.md").read_text(encoding="utf-8")
PLAY = """
import asyncio, pathlib
from tests.support.sitting import sit_down

async def play(lines):
    async with sit_down(pathlib.Path("table.db")) as table:
        for line, answer in lines:
            seen = await table.gm.types(line)
            assert answer in seen and not seen.refused, (line, seen)

asyncio.run(play({lines!a}))
"""


def test_a_game_is_two_folders_and_a_line(tmp_path):
    for folder in ("bot", "rules", "migrations", "tests/support"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for path, source in re.findall(r"```python\n# (\S+)\n(.*?)```", PAGE, re.DOTALL):
        (tmp_path / path).parent.mkdir(exist_ok=True)
        (tmp_path / path).write_text(source, encoding="utf-8")
    with (tmp_path / "bot/games/__init__.py").open("a") as registry:
        registry.write("from bot.games import ember\nGAMES += (ember.GAME,)\n")

    lines = re.findall(r"^\| `(/[^`]+)` \| ([^|]+) \|$", PAGE, re.MULTILINE)
    assert len(lines) == 5
    lines += [("/call grit 1 any", "Cinder to roll"), ("/help ember", "/test grit 1")]
    script = PLAY.format(lines=lines)
    played = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True, check=False
    )
    assert played.returncode == 0, played.stderr
