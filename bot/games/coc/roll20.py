"""An investigator from Roll20's Call of Cthulhu sheets."""

from bot.files import roll20
from bot.files.upload import Importer
from bot.games.coc.scores import with_maximum
from rules.coc.creation import FIELDS
from rules.roster import Recruit

_TAKEN = {"name", "hp", "max_hp", "con", "siz", "dex", "first_aid", "medicine"}


def _read(source: str, player: int) -> Recruit:
    values, _ = roll20.read(source, FIELDS, _TAKEN)
    return Recruit(with_maximum(values), player)


IMPORTER = Importer("Roll20", roll20.KEYS, _read)
