"""Installed outside the checkout, the command runs and migrates."""

import subprocess
import sys

import pytest

from bot import __version__
from tests.support.processes import ROOT
from tests.support.standin import text_of

pytestmark = pytest.mark.slow


def run(*command, cwd):
    return subprocess.run(command, cwd=cwd, check=True, capture_output=True, text=True).stdout


@pytest.mark.parametrize("source", ["wheel", "git"])
async def test_install(discord, tmp_path, source):
    python = tmp_path / "venv/bin/python"
    run(sys.executable, "-m", "venv", "venv", cwd=tmp_path)
    if source == "wheel":
        run(python, "-m", "pip", "wheel", "--no-deps", ROOT, cwd=tmp_path)
        (package,) = tmp_path.glob("*.whl")
    else:
        package = f"git+{ROOT.as_uri()}"
    run(python, "-m", "pip", "install", "--no-compile", package, cwd=tmp_path)

    assert __version__ in run(tmp_path / "venv/bin/tablekeeper", "--version", cwd=tmp_path)
    async with discord.running(tmp_path, python=python):
        assert "Amazing Success" in text_of(await discord.types("test", "body d8 dc4 rolled 8"))
    assert (tmp_path / "data/tablekeeper.db").exists()
