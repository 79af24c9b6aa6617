"""AD&D stat blocks, as recruits."""

import re
from dataclasses import replace

from bot.files import stat_blocks
from bot.files.stat_blocks import NotOne, Title, Wanted
from bot.files.values import left_out, usable
from bot.games.adnd import stat_layout, stat_values
from bot.games.adnd.stat_layout import Block
from rules.adnd.game import ADND
from rules.refusal import Refusal
from rules.roster import Recruit

_LONGEST_SOURCE = 60  # of the name that a refusal begins with
_WARRIOR = re.compile(
    r"""
    \b (?:F|Ftr|R|Pal) (?P<short>\d{1,2}) \b                                      # F5
    | (?i: \b (?P<long>\d{1,2}) \w\w [- ] level [ ] (?:fighter|ranger|paladin) )  # 5th-level fighter
    """,
    re.VERBOSE,
)


def read(text: str, wanted: Wanted) -> list[Recruit]:
    """Read one block, several, or one kind of those that stand in columns."""
    blocks = _creatures(stat_layout.blocks(text))
    if len(blocks) == 1:
        kinds = stat_layout.columns(blocks[0])
        if kinds:
            return [_picked(kinds, wanted)]
    elif wanted != Wanted():  # options can only be about one of them
        return [_picked(blocks, wanted)]
    return [_recruit(block, wanted) for block in blocks]


def _creatures(found: list[Block]) -> list[Block]:
    """Return the blocks that are creatures. The last of them notes what the others say."""
    creatures = []
    strays: list[str] = []
    for block in found:
        if _is_creature(block, alone=len(found) == 1):
            creatures.append(block)
        else:
            strays += [f"{key.upper()} {value}" for key, value in block.values.items()]
    if not creatures:
        raise NotOne(
            "I found no stat block there. It needs Hit Dice or hit points, as in: Orcs (6): AC 6; HD 1; Dmg 1-8"
        )
    creatures[-1].passed_over += strays
    return creatures


def _is_creature(block: Block, *, alone: bool) -> bool:
    if "hd" in block.values:
        return True
    # Prose mentions hit points too, so among other blocks they need more fields beside them.
    return "hp" in block.values and (alone or len(block.values) > 2)


def _picked(blocks: list[Block], wanted: Wanted) -> Recruit:
    """The name option picks one, and so does not rename it."""
    kinds = [block.title.name if block.title else "?" for block in blocks]
    block = blocks[stat_blocks.picked(kinds, wanted.name)]
    return _recruit(block, replace(wanted, name=None))


def _recruit(block: Block, wanted: Wanted) -> Recruit:
    title = block.title
    if not (wanted.name or title):
        raise Refusal(stat_blocks.NO_NAME)
    texts = {key: " ".join(value.split()) for key, value in block.values.items()}
    unread = [title.rest if title else ""]
    values = _scores(texts, wanted, unread)

    count = wanted.count_for(title)
    each_hp: list[int] = []
    if "hp" in texts:
        hp = stat_values.hit_points(texts["hp"], count, unread)
        if isinstance(hp, str):
            values["hp"] = hp
        else:
            each_hp = hp
            count = len(each_hp)
    if count == 1 and not wanted.count:
        count = None

    notes = []
    if "ac" not in values:
        notes.append("It gives no AC, so that is 10.")
    if "hd" not in values:
        level = _warrior_level(" ".join([*unread, *block.passed_over]))
        if level:
            values["hd"] = level  # monsters fight and save as warriors do
            notes.append(f"Its level as a warrior, {level}, stands for its Hit Dice.")
        elif wanted.wounds is None:
            raise Refusal(
                "That block has no Hit Dice to guess Wounds from. Paste it into /add text, with the wounds option."
            )

    values["name"] = wanted.name_for(title, plural=_is_plural(title, count))
    described = stat_values.arms(texts.get("damage", ""), texts.get("attacks", ""), unread)
    arms, unusable = usable(ADND, described)
    notes += left_out([*unusable, *unread, *block.passed_over])
    source = f"{values['name'][:_LONGEST_SOURCE]}: "
    return Recruit(values, count=count, weapons=arms, each_hp=each_hp, notes=notes, source=source)


def _scores(texts: dict[str, str], wanted: Wanted, unread: list[str]) -> dict[str, str]:
    values = {}
    if "hd" in texts:
        values = stat_values.hit_dice(texts["hd"], unread)
    if wanted.wounds is not None:
        values["wounds"] = str(wanted.wounds)
    if "ac" in texts:
        values["ac"] = stat_values.armour_class(texts["ac"], unread)
    if "thac0" in texts:
        thac0 = stat_values.thac0(texts["thac0"], unread)
        if thac0:
            values["thac0"] = thac0
    return values


def _is_plural(title: Title | None, count: int | None) -> bool:
    """The title's own count says how it is worded, however many are wanted."""
    if title and title.count:
        return title.count > 1
    return count is not None and count > 1


def _warrior_level(text: str) -> str | None:
    found = _WARRIOR.search(text)
    if not found:
        return None
    return found["short"] or found["long"]
