"""The slash commands and buttons: options in, one call, a card out. A command's docstring is its description."""

from bot.cogs.add import Add
from bot.cogs.adnd import Adnd
from bot.cogs.campaign import Campaigns
from bot.cogs.checks import Checks
from bot.cogs.clock import Clock, Rest
from bot.cogs.coc import Coc
from bot.cogs.fight import Fights
from bot.cogs.history import History
from bot.cogs.looking import Looking
from bot.cogs.sheets import Sheets

COGS = (Campaigns, Add, Sheets, Adnd, Coc, Checks, Clock, Rest, Fights, History, Looking)
