"""Copies of the SQLite file, taken while it is in use."""

import re
import shutil
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.store import files
from bot.store.errors import StoreError

DAY = timedelta(days=1)
DAILIES_KEPT = 7
OTHERS_KEPT_FOR = 30 * DAY

_STAMP = "%Y%m%d-%H%M%S"
_NAME = re.compile(r"(daily|manual|replaced|upgrade\d+)-(\d{8}-\d{6})\.db")
_UNFINISHED = ".unfinished-"


@dataclass(frozen=True, order=True)
class Backup:
    taken: datetime
    kind: str
    """`daily`, `manual`, `upgrade` and the revision it left, or `replaced` by a restore."""
    path: Path


class Backups:
    def __init__(self, database: Path) -> None:
        self._database = database
        self.folder = database.parent / "backups"

    def all(self) -> list[Backup]:
        """Newest first."""
        return sorted(filter(None, map(_backup_at, self.folder.glob("*.db"))), reverse=True)

    def newest(self) -> Backup | None:
        """Not a replaced database, which nothing has verified."""
        return next((each for each in self.all() if each.kind != "replaced"), None)

    def take(self, kind: str) -> Path:
        """It gets its name only once it has been read back and found sound."""
        if not self._database.exists():
            raise StoreError(f"There is no {self._database} to back up: check DATA_DIR.")
        with files.explained(self._database):
            path = self._new_path(kind)
            with TemporaryDirectory(prefix=_UNFINISHED, dir=self.folder) as scratch:
                copy = Path(scratch, path.name)
                files.copy_verified(self._database, copy)
                files.put_in_place(copy, path)
            self._prune(latest=path)
        return path

    def take_daily(self) -> Path | None:
        """At most one a day, however often the bot starts."""
        now = datetime.now(UTC)
        if any(each.kind == "daily" and abs(now - each.taken) < DAY for each in self.all()):
            return None
        return self.take("daily")

    def set_aside(self) -> Path | None:
        """Move the database and its log here, as they are."""
        path = self._new_path("replaced")
        for source, target in zip(*map(files.with_log, (self._database, path)), strict=True):
            if source.exists():
                shutil.move(source, target)
        return path if path.exists() else None

    def _new_path(self, kind: str) -> Path:
        self.folder.mkdir(exist_ok=True)
        when = datetime.now(UTC)
        while (path := self.folder / f"{kind}-{when:{_STAMP}}.db").exists():
            when += timedelta(seconds=1)
        return path

    def _prune(self, latest: Path) -> None:
        """Kind by kind, so that an upgrade that fails at every start evicts nothing else."""
        now, newer = datetime.now(UTC), Counter[str]()
        # The latest comes first even if the clock has been put back.
        for backup in sorted(self.all(), key=lambda each: each.path != latest):
            if _is_spent(backup.kind, newer[backup.kind], now - backup.taken):
                for path in files.with_log(backup.path):
                    path.unlink(missing_ok=True)
            newer[backup.kind] += 1
        for scratch in self.folder.glob(f"{_UNFINISHED}*"):
            if now - datetime.fromtimestamp(scratch.stat().st_mtime, UTC) > DAY / 2:
                shutil.rmtree(scratch)


def _backup_at(path: Path) -> Backup | None:
    """None for a file that is not named as ours are."""
    if name := _NAME.fullmatch(path.name):
        with suppress(ValueError):
            return Backup(datetime.strptime(name[2], _STAMP).replace(tzinfo=UTC), name[1], path)
    return None


def _is_spent(kind: str, newer: int, age: timedelta) -> bool:
    match kind:
        case "manual":
            return False
        case "daily":
            return newer >= DAILIES_KEPT
        case "replaced":
            return age > OTHERS_KEPT_FOR
    return newer > 0 or age > OTHERS_KEPT_FOR
