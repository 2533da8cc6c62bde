"""Starting and stopping the real process, pointed at a stand-in's port."""

import asyncio
import os
import sys
from contextlib import asynccontextmanager
from pathlib import Path

ROOT = Path(__file__).parents[2]
LAUNCH = Path(__file__).with_name("launch.py")
TOKEN = "stand-in-token"
PATIENCE = 60


class Launcher:
    def __init__(self):
        self.port = None
        self._ready = asyncio.Event()

    async def spawn(
        self, folder, *arguments, module="bot", python=sys.executable, launcher=None, **settings
    ):
        """Start the process in a folder of its own, with only these settings."""
        kept = {name: os.environ[name] for name in ("PATH", "SYSTEMROOT") if name in os.environ}
        source = {"PYTHONPATH": str(ROOT)} if python == sys.executable else {}
        self._ready.clear()
        return await asyncio.create_subprocess_exec(
            *(launcher or (python, "-u", LAUNCH)),
            *(str(self.port), module, *arguments),
            cwd=folder,
            env={**kept, **source, "DISCORD_TOKEN": TOKEN, **settings},
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )

    async def finished(self, folder, *arguments, **options):
        """The exit status and output of a process that ends by itself."""
        process = await self.spawn(folder, *arguments, **options)
        try:
            output, _ = await asyncio.wait_for(process.communicate(), PATIENCE)
        finally:
            if process.returncode is None:
                process.kill()
        return process.returncode, output.decode()

    @asynccontextmanager
    async def running(self, folder, *arguments, logs_errors=False, **options):
        """A connected process. It is killed at the end, and must not have logged an error."""
        process = await self.spawn(folder, *arguments, **options)
        output = asyncio.create_task(process.stdout.read())
        ready = asyncio.create_task(self._ready.wait())
        try:
            await asyncio.wait([ready, output], timeout=PATIENCE, return_when="FIRST_COMPLETED")
            assert ready.done(), output.result().decode() if output.done() else "never connected"
            yield process
        finally:
            ready.cancel()
            if process.returncode is None:
                process.kill()
            await process.wait()
            process.output = (await output).decode()
        errors = "ERROR" in process.output or "Traceback" in process.output
        assert errors == logs_errors, process.output
        assert TOKEN not in process.output
