"""The database as a file: claiming it, migrating it and copying it."""

import logging
import os
import sqlite3
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from importlib import resources
from pathlib import Path

import filelock

from bot.model.errors import SetupError

log = logging.getLogger(__name__)

APPLICATION_ID = int.from_bytes(b"WKPR")
_PRIVATE = 0o600


def scripts() -> list[str]:
    """Return the migrations in order."""
    files = sorted(resources.files("migrations").iterdir(), key=lambda file: file.name)
    return [file.read_text(encoding="utf-8") for file in files if file.name.endswith(".sql")]


@contextmanager
def in_use(path: Path) -> Iterator[None]:
    """Turn a failure to use the database, while starting, into advice."""
    try:
        yield
    except filelock.Timeout:
        raise SetupError(f"Another Woundkeeper is using {path}; stop it, or set WOUNDKEEPER_DB elsewhere.") from None
    except (OSError, sqlite3.Error) as error:
        damaged = getattr(error, "sqlite_errorname", "").startswith("SQLITE_CORRUPT")
        advice = "it is damaged, so restore a backup or" if damaged else ""
        advice += " point WOUNDKEEPER_DB at a database file that you can write to"
        raise SetupError(f"Cannot use {path} as the database ({error}); {advice.strip()}.") from None


@contextmanager
def claimed(path: Path) -> Iterator[None]:
    """Create and migrate the database, and keep any second bot away from it: each would trust its own cache."""
    lock = filelock.FileLock(f"{path}.lock", timeout=0, mode=_PRIVATE)
    try:
        with in_use(path):
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock.acquire()
            path.touch(_PRIVATE)
            migrate(path, scripts())
        yield
    finally:
        lock.release()


def migrate(path: Path, migrations: Sequence[str]) -> None:
    """Apply the scripts that are missing, all or none, after copying whatever is there."""
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        (version,) = db.execute("PRAGMA user_version").fetchone()
        (owner,) = db.execute("PRAGMA application_id").fetchone()
        if owner != APPLICATION_ID and db.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise SetupError(f"{path} is another program's database; point WOUNDKEEPER_DB elsewhere.")
        if _is_cut_short(path, db):
            raise SetupError(f"{path} is damaged, with its end missing; restore a backup.")
        if version > len(migrations):
            raise SetupError(f"{path} is from a newer Woundkeeper; upgrade this one, or restore an older backup.")
        if 0 < version < len(migrations):
            copy = path.with_name(f"{path.name}.v{version}-{datetime.now(UTC):%Y%m%dT%H%M%S.%f}.bak")
            backup(path, copy)
            log.info("Upgrading the database. The old one is kept as %s", copy)
        db.execute("PRAGMA journal_mode = WAL")
        # This writes even when nothing is missing, which proves at once that the file can be written.
        db.executescript(
            f"""PRAGMA secure_delete = ON; BEGIN IMMEDIATE; {";".join(migrations[version:])};
            PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {len(migrations)}; COMMIT"""
        )


def backup(path: Path, destination: Path) -> None:
    """Copy one consistent moment of the database, even while a bot is writing to it.

    The copy gets its name only once it is whole and has been checked.
    """
    try:
        if not path.is_file():
            raise SetupError(f"There is no database at {path}; set WOUNDKEEPER_DB as it is set for the bot.")
        if os.path.lexists(destination):
            raise SetupError(f"{destination} already exists, and a backup never overwrites; choose a new name.")
        with tempfile.TemporaryDirectory(".partial", f"{destination.name}.", destination.parent) as folder:
            partial = Path(folder, "copy")
            partial.touch(_PRIVATE)
            _copy(path, partial)
            partial.rename(destination)
    except OSError as error:
        raise SetupError(
            f"Cannot copy {path} to {destination} ({error.strerror}); check both paths, and who may use them."
        ) from None
    except sqlite3.Error as error:
        advice = "check the free space, and that this user may write beside the database"
        raise SetupError(f"The backup of {path} failed ({error}); {advice}.") from None


def _copy(path: Path, destination: Path) -> None:
    with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(destination)) as copy:
        try:
            source.backup(copy)
            sound = not _is_cut_short(path, source) and copy.execute("PRAGMA integrity_check(1)").fetchall() == [
                ("ok",)
            ]
            sound = sound and copy.execute("PRAGMA application_id").fetchall() == [(APPLICATION_ID,)]
        except sqlite3.OperationalError:
            raise
        except sqlite3.DatabaseError:
            sound = False
    if not sound:
        raise SetupError(f"{path} is damaged, so no copy was made; keep your older backups, and restore one.")


def _is_cut_short(path: Path, db: sqlite3.Connection) -> bool:
    """SQLite notices missing pages, but reads the missing part of one as zeros."""
    return bool(path.stat().st_size % db.execute("PRAGMA page_size").fetchone()[0])
