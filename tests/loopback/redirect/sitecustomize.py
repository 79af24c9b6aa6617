"""On a process's PYTHONPATH, this points discord.py at the loopback server, and lets the test move its clock."""

import os
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path


def _only_loopback(event, arguments):
    if event == "socket.getaddrinfo" and arguments[0] != "127.0.0.1":
        raise RuntimeError(f"a test tried to reach {arguments[0]!r}")


def _redirect():
    sys.addaudithook(_only_loopback)
    import discord
    import yarl

    address = f"127.0.0.1:{os.environ['LOOPBACK_PORT']}"
    discord.http.Route.BASE = f"{os.environ.get('LOOPBACK_SCHEME', 'http')}://{address}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{address}/gateway")
    if shift := os.environ.get("LOOPBACK_SHIFT"):
        # A file's modification time changes atomically, and is the shift in seconds.
        discord.utils.utcnow = lambda: datetime.now(UTC) + timedelta(seconds=Path(shift).stat().st_mtime)


try:
    _redirect()
except BaseException as error:  # noqa: BLE001  (Python would print it and carry on, unredirected)
    sys.stderr.write(f"could not redirect discord.py: {error!r}\n")
    os._exit(97)
