"""An investigator exported from The Dhole's House."""

from msgspec import Struct, field, structs

from bot.files.text import parse_json
from bot.files.upload import Importer
from bot.files.values import Value
from bot.games.coc.scores import with_maximum
from rules.roster import Recruit


class _Skill(Struct):
    name: Value = None
    value: Value = None


class _Skills(Struct, rename="pascal"):
    skill: list[_Skill] | _Skill | None = None


class _Details(Struct, rename="pascal"):
    name: Value = None


class _Characteristics(
    Struct, rename={"con": "CON", "siz": "SIZ", "dex": "DEX", "hp": "HitPts", "max_hp": "HitPtsMax"}
):
    con: Value = None
    siz: Value = None
    dex: Value = None
    hp: Value = None
    max_hp: Value = None


class _Investigator(Struct, rename="pascal"):
    personal_details: _Details = field(default_factory=_Details)
    characteristics: _Characteristics = field(default_factory=_Characteristics)
    skills: _Skills | None = None


class _File(Struct, rename="pascal"):
    investigator: _Investigator


def read(source: str, player: int) -> Recruit:
    """Read the scores and the two healing skills."""
    investigator = parse_json(source, _File).investigator
    listed = investigator.skills.skill if investigator.skills else None
    skills = {each.name: each.value for each in (listed if isinstance(listed, list) else [listed]) if each}
    values = structs.asdict(investigator.characteristics) | {
        "name": investigator.personal_details.name,
        "first_aid": skills.get("First Aid"),
        "medicine": skills.get("Medicine"),
    }
    return Recruit(with_maximum(values), player)


IMPORTER = Importer("Dhole's House", frozenset({"Investigator"}), read)
