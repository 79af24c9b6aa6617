"""What the character files of every tool have in common."""

from collections.abc import Mapping

from bot.files.values import given, whole
from rules.coc.creation import derived_hp


def with_maximum(values: Mapping[str, object]) -> dict[str, str]:
    """Return what is filled in, as text. Beside current HP alone, the maximum comes from CON and SIZ."""
    texts = given(values)
    if "max_hp" not in texts and {"hp", "con", "siz"} <= texts.keys():
        derived = derived_hp(whole(texts["con"], "CON"), whole(texts["siz"], "SIZ"))
        texts["max_hp"] = str(max(derived or 0, whole(texts["hp"], "HP")))
    return texts
