"""The names of a thief's skills."""

from rules.fields import slug

_THIEF_SKILLS = {
    "Pick Pockets": "pp pickpocket pickpocketing pickingpockets",
    "Open Locks": "ol openlock picklocks picklock lockpick lockpicking openinglocks locks",
    "Find/Remove Traps": "frt ft rt findtraps findtrap removetraps removetrap disarmtraps disarmtrap detecttraps "
    "findandremovetraps findorremovetraps findremovetrap traps",
    "Move Silently": "ms movesilent movequietly movingsilently sneak",
    "Hide in Shadows": "hs his hide hideinshadow hideintheshadows hidinginshadows",
    "Detect Noise": "dn hn hearnoise hearnoises detectnoises listen listening",
    "Climb Walls": "cw climb climbwall climbingwalls",
    "Read Languages": "rl readlanguage readlang",
}
_BY_SPELLING = {spelling: name for name, others in _THIEF_SKILLS.items() for spelling in (slug(name), *others.split())}


def thief_skill(text: str) -> str | None:
    """Return the full name of the thief's skill that text names, if it names one."""
    return _BY_SPELLING.get(slug(text))
