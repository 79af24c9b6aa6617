import pytest

from tests.loopback.process import Bot


@pytest.fixture
async def bot(tmp_path):
    """The real process, with an AD&D campaign in which Ann plays Jero."""
    async with Bot.ready(tmp_path) as bot:
        await bot.discord.slash("/campaign start name:Moors system:adnd")
        await bot.discord.slash("/add character name:Jero class:thief level:3 con:11 hp:14", "ann")
        await bot.discord.slash("/add monster name:Orc hp:9999 wounds:9999 count:2")
        yield bot
        assert "Traceback" not in bot.log, bot.log


@pytest.fixture
async def idle(tmp_path):
    """The same, not yet started and with no campaign."""
    async with Bot.ready(tmp_path, start=False) as bot:
        yield bot
