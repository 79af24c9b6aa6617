"""A bot as a real process, connected to the loopback server."""

import asyncio
import os
import signal
import sys
from contextlib import asynccontextmanager
from pathlib import Path

from tests.loopback.server import TOKEN, Discord

WOUNDKEEPER = [str(Path(sys.executable).with_name("woundkeeper"))]


async def eventually(holds, seconds=15):
    """Wait for something that happens in another process."""
    async with asyncio.timeout(seconds):
        while not holds():  # noqa: ASYNC110
            await asyncio.sleep(0.02)


def complaint(result):
    """Return the one sentence with which a command has failed."""
    status, output = result
    assert status == 1
    assert "Traceback" not in output
    (sentence,) = (line for line in output.splitlines() if " INFO " not in line and "The database is" not in line)
    return sentence


class Bot:
    def __init__(self, discord, folder, command, *, shiftable):
        self.discord, self.folder, self.command, self.process = discord, folder, command, None
        self.database, self.shift = folder / "bot.db", 0
        self.environment = os.environ | {
            "PYTHONPATH": str(Path(__file__).with_name("redirect")),
            "LOOPBACK_PORT": str(discord.port),
            "LOOPBACK_SHIFT": str(folder / "shift") if shiftable else "",
            "DISCORD_TOKEN": TOKEN,
            "WOUNDKEEPER_DB": str(self.database),
        }
        (folder / "shift").touch()
        self.move_clock(0)

    @classmethod
    @asynccontextmanager
    async def ready(cls, folder, command=WOUNDKEEPER, *, start=True, shiftable=True):
        async with Discord.serving() as discord:
            self = cls(discord, folder, command, shiftable=shiftable)
            try:
                if start:
                    await self.start()
                yield self
            finally:
                await self.kill()

    @property
    def log(self):
        return (self.folder / "log").read_text(errors="replace")

    def move_clock(self, seconds, *, discords_too=True):
        self.shift += seconds
        self.discord.shift += seconds * discords_too
        os.utime(self.folder / "shift", (0, self.shift))

    async def start(self):
        self.discord.connected.clear()
        with (self.folder / "log").open("ab") as log:
            self.process = await self.spawn(stdout=log, stderr=log)
        await eventually(lambda: self.discord.connected.is_set() or self.process.returncode is not None, 60)
        assert self.process.returncode is None, self.log

    async def spawn(self, *arguments, stdout, stderr, **environment):
        env = self.environment | environment
        return await asyncio.create_subprocess_exec(
            *self.command, *arguments, env=env, cwd=self.folder, stdout=stdout, stderr=stderr
        )

    async def run(self, *arguments, **environment):
        """Run the command again, to its end. Return its exit status and all that it printed."""
        process = await self.spawn(
            *arguments, stdout=asyncio.subprocess.PIPE, stderr=asyncio.subprocess.STDOUT, **environment
        )
        try:
            output, _ = await asyncio.wait_for(process.communicate(), 60)
        finally:
            if process.returncode is None:
                process.kill()
        return process.returncode, output.decode()

    async def stop(self, number=signal.SIGTERM):
        self.process.send_signal(number)
        assert await asyncio.wait_for(self.process.wait(), 60) == 0

    async def kill(self):
        if self.process and self.process.returncode is None:
            self.process.kill()
            await self.process.wait()
