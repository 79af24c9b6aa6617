"""The database as a file: claiming it, migrating it and copying it."""

import logging
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from importlib import resources
from pathlib import Path

import filelock

from bot.settings import SetupError

log = logging.getLogger(__name__)

APPLICATION_ID = int.from_bytes(b"WKPR")
_PRIVATE = 0o600


def scripts() -> list[str]:
    """Return the migrations in order."""
    files = sorted(resources.files("migrations").iterdir(), key=lambda file: file.name)
    return [file.read_text(encoding="utf-8") for file in files if file.name.endswith(".sql")]


@contextmanager
def claimed(path: Path) -> Iterator[None]:
    """Create and migrate the database, and keep any second bot away from it: each would trust its own cache."""
    lock = filelock.FileLock(f"{path}.lock", timeout=0, mode=_PRIVATE)
    try:
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock.acquire()
            path.touch(_PRIVATE)
            migrate(path, scripts())
        except filelock.Timeout:
            raise SetupError(
                f"Another Woundkeeper is using {path}; stop it, or set WOUNDKEEPER_DB elsewhere."
            ) from None
        except (OSError, sqlite3.Error) as error:
            advice = "point WOUNDKEEPER_DB at a database file that you can write to"
            raise SetupError(f"Cannot use {path} as the database ({error}); {advice}.") from None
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
        if version > len(migrations):
            raise SetupError(f"{path} is from a newer Woundkeeper; upgrade this one, or restore an older backup.")
        if 0 < version < len(migrations):
            copy = path.with_name(f"{path.name}.v{version}-{datetime.now(UTC):%Y%m%dT%H%M%S.%f}.bak")
            backup(path, copy)
            log.info("Upgrading the database. The old one is kept as %s", copy)
        db.execute("PRAGMA journal_mode = WAL")
        # This writes even when nothing is missing, which proves at once that the file can be written.
        db.executescript(
            f"""BEGIN IMMEDIATE; {";".join(migrations[version:])};
            PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {len(migrations)}; COMMIT"""
        )


def backup(path: Path, destination: Path) -> None:
    """Copy one consistent moment of the database, even while a bot is writing to it."""
    if not path.is_file():
        raise SetupError(f"There is no database at {path}; set WOUNDKEEPER_DB as it is set for the bot.")
    try:
        destination.touch(_PRIVATE, exist_ok=False)
    except FileExistsError:
        raise SetupError(f"{destination} already exists, and a backup never overwrites; choose a new name.") from None
    except OSError as error:
        raise SetupError(f"Cannot create {destination} ({error.strerror}); choose another place.") from None
    try:
        with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(destination)) as copy:
            source.backup(copy)
    except sqlite3.Error as error:
        destination.unlink()
        raise SetupError(f"The backup failed ({error}); check the database and the free space.") from None
