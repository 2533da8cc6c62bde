"""A virtual environment in `.venv`, made and kept up to date with nothing but Python."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"


def python_with(requirements: str) -> Path:
    """The environment's Python, once it has what `requirements/<name>.txt` pins."""
    if sys.version_info[:2] < (3, 11):  # noqa: UP036
        sys.exit("Tablekeeper needs Python 3.11 or newer.")
    python = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    pins = ROOT / "requirements" / f"{requirements}.txt"
    stamp = VENV / f"{requirements}.installed"
    digest = hashlib.sha256(pins.read_bytes()).hexdigest()
    if python.exists() and stamp.exists() and stamp.read_text() == digest:
        return python
    print("Installing what Tablekeeper needs into .venv (only this once)...", flush=True)
    venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    install = ["install", "--quiet", "--disable-pip-version-check", "--require-hashes", "-r"]
    if subprocess.call([python, "-m", "pip", *install, pins]):
        sys.exit("The installation failed: pip says why above.")
    stamp.write_text(digest)
    return python


def become(python: Path, *arguments: str) -> None:
    """Hand over to Python in the project's folder, so that signals reach it directly."""
    os.chdir(ROOT)
    if os.name == "nt":
        sys.exit(subprocess.call([python, *arguments]))
    os.execv(python, [str(python), *arguments])
