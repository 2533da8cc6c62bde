"""The image that `.ci/build-image` makes, as its own user and with its own health check."""

import asyncio
import json
import os
import shutil
import signal
import subprocess

import pytest

from bot import __version__
from tests.support.processes import LAUNCH, ROOT, TOKEN
from tests.support.standin import free_port, text_of

IMAGE = os.environ.get("TEST_IMAGE")
BUILDAH = ("buildah", "--storage-driver", "vfs")

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not IMAGE, reason="TEST_IMAGE is not set")]


def said(*command, **options):
    return subprocess.run(command, check=True, capture_output=True, text=True, **options).stdout


@pytest.fixture
def container():
    name = said(*BUILDAH, "from", "--pull-never", IMAGE).strip()
    yield name
    said(*BUILDAH, "rm", name)


async def test_the_image(discord, container, tmp_path):
    config = json.loads(said(*BUILDAH, "inspect", "--type", "image", IMAGE))["Docker"]["config"]
    volume, port = tmp_path / "volume", free_port()
    volume.mkdir()
    inside = (
        *(*BUILDAH, "run", "--isolation", "chroot"),
        *("--volume", f"{volume}:/data", "--volume", f"{LAUNCH}:/launch.py:ro"),
        *("--env", f"DISCORD_TOKEN={TOKEN}", "--env", f"HEALTH_PORT={port}", container, "--"),
    )
    # buildah does not pass a signal on as Docker does, so the bot notes where to send one.
    launcher = (*inside, "sh", "-c", 'echo $$ > pid; exec python /launch.py "$@"', "sh")

    async def is_healthy():
        check = await asyncio.create_subprocess_exec(*inside, *config["Healthcheck"]["Test"][1:])
        return await check.wait() == 0

    assert __version__ in said(*inside, *config["Entrypoint"], "--version")
    status, output = await discord.finished(tmp_path, launcher=launcher)
    assert status == 1
    assert "I cannot write in /data: let user 10001 write" in output
    assert "Traceback" not in output

    shutil.chown(volume, 10001)
    for left in (11, 10):
        async with discord.running(tmp_path, launcher=launcher) as process:
            try:
                if left == 11:
                    await discord.types("character new", "Applejack body d8 mind d4")
                assert f"{left}/12" in text_of(await discord.types("stamina", "-1"))
                assert await is_healthy()
            finally:
                os.kill(int((volume / "pid").read_text()), signal.SIGTERM)
                assert await process.wait() == 0
    assert not await is_healthy()
    assert "/data/backups/manual-" in said(*inside, *config["Entrypoint"], "backup")
    # So the rest of the container can be read-only.
    assert said(*inside, "find", "/app", "/tmp", "/var/tmp", "-user", "10001") == ""


def test_the_compose_file(tmp_path):
    shutil.copy(ROOT / "compose.yaml", tmp_path)
    (tmp_path / ".env").write_text("DISCORD_TOKEN=abc\nDATA_DIR=./data\n")
    resolved = said("docker-compose", "config", cwd=tmp_path)
    assert "DISCORD_TOKEN: abc" in resolved
    assert "DATA_DIR: /data" in resolved
