"""What the operator sets: a token, and where the database is."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

import dotenv
import platformdirs

from bot.model.errors import SetupError


@dataclass(frozen=True)
class Settings:
    """Read from the environment, or else from `.env` in the working directory."""

    token: str = field(repr=False)
    database: Path

    @classmethod
    def read(cls) -> Self:
        try:
            file = dotenv.dotenv_values(".env", encoding="utf-8-sig")
        except (OSError, UnicodeError):
            raise SetupError("Cannot read .env; save it as UTF-8 text that this user may read.") from None

        def setting(name: str) -> str:
            return (os.environ.get(name) or file.get(name) or "").strip()

        default = platformdirs.user_data_path("woundkeeper", appauthor=False) / "woundkeeper.db"
        database = Path(setting("WOUNDKEEPER_DB") or default)
        return cls(token=setting("DISCORD_TOKEN"), database=database.expanduser().resolve())
