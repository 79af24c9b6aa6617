"""Each campaign's undo steps. Of a sheet that is there both before and after, a step keeps the fields that differ."""

from collections.abc import Iterable, Mapping
from typing import Literal

from msgspec import Raw, Struct, json

from bot.model.hosted import Hosted, LiveClock
from bot.model.record import UNDO_DEPTH, Step
from bot.storage.database import Database, Statement
from bot.storage.rows import Fields, decoded, encoded
from rules.campaign import Change, Combatant, Situation

Direction = Literal["undo", "redo"]

_AT = f"FROM step WHERE campaign = ?1 AND slot = ?2 % {UNDO_DEPTH} AND position = ?2"


class _Images(Struct):
    """One side of a step, as it is stored."""

    situation: Situation | None
    combatants: dict[int, Fields | None]


class Steps:
    """The step table. Steps are read one at a time, since each can touch every sheet."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def storing(self, campaign: int, step: Step) -> Statement:
        sql = """INSERT INTO step VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (campaign, slot) DO UPDATE
            SET (position, entry, live, undo, redo) = (?3, ?4, ?5, ?6, ?7)"""
        place = (campaign, step.position % UNDO_DEPTH, step.position, step.entry, encoded(step.live))
        return sql, [(*place, *_sides(step.undo, step.redo))]

    async def change(self, hosted: Hosted, direction: Direction, positions: Iterable[int]) -> Change[Combatant] | None:
        """Return one change that takes these steps in order from where things stand, or None if one is damaged."""
        situation, present, sheets = None, hosted.campaign.combatants, dict[int, Fields | None]()
        for position in positions:
            if not (step := await self._side(hosted.id, position, direction)):
                return None
            situation = step.situation or situation
            for who, changed in step.combatants.items():
                if who not in sheets:
                    sheets[who] = json.decode(json.encode(present[who]), type=Fields) if who in present else None
                sheets[who] = changed and (sheets[who] or {}) | changed
        read = {who: decoded(json.encode(each), hosted.campaign.game.sheet) for who, each in sheets.items() if each}
        if not all(sheet or who not in present for who, sheet in read.items()):
            return None
        # What is left out here belongs to a sheet that could not be read.
        change = {who: read.get(who) for who, each in sheets.items() if not each or read[who]}
        return (
            _among_the_readable(hosted, Change(situation, change)) if hosted.unreadable else Change(situation, change)
        )

    async def last(self, hosted: Hosted) -> Step | None:
        """Return the step that would be undone next."""
        height = hosted.hosting.stack.height
        rows = await self._db.read(f"SELECT entry {_AT}", hosted.id, height)
        if not (undo := await self.change(hosted, "undo", [height])):
            return None
        return Step(
            position=height,
            entry=rows[0][0],
            undo=undo,
            redo=hosted.campaign.inverse(undo),
            live=await self.live(hosted, height),
        )

    async def live(self, hosted: Hosted, position: int) -> LiveClock | None:
        """Return the live clock as a step left it."""
        rows = await self._db.read(f"SELECT CAST(live AS BLOB) {_AT}", hosted.id, position)
        return decoded(rows[0][0], LiveClock) if rows else None

    async def entries(self, hosted: Hosted) -> dict[int, int]:
        """Return the log entry of each step that can be undone or redone, by position, lowest first."""
        stack = hosted.hosting.stack
        sql = "SELECT position, entry FROM step WHERE campaign = ? AND position > ? AND position <= ? ORDER BY position"
        return dict(await self._db.read(sql, hosted.id, stack.floor, stack.ceiling))

    async def forget(self, campaign: int, user: int) -> None:
        """Erase a user as the player of sheets in every step, in use or not. One that cannot be read is deleted."""
        sql = "SELECT position FROM step WHERE campaign = ?1 AND slot = ?2 AND (instr(undo, ?3) OR instr(redo, ?3))"
        for slot in range(UNDO_DEPTH):
            for (position,) in await self._db.read(sql, campaign, slot, str(user)):
                undo, redo = await self._side(campaign, position, "undo"), await self._side(campaign, position, "redo")
                if undo and redo:
                    row = (campaign, position, _without_player(undo, user), _without_player(redo, user))
                    await self._db.write(
                        ("UPDATE step SET undo = ?3, redo = ?4 WHERE campaign = ?1 AND position = ?2", [row])
                    )
                else:
                    await self._db.write((f"DELETE {_AT}", [(campaign, position)]))

    async def _side(self, campaign: int, position: int, direction: Direction) -> _Images | None:
        rows = await self._db.read(f"SELECT CAST({direction} AS BLOB) {_AT}", campaign, position)
        return decoded(rows[0][0], _Images) if rows else None


def _among_the_readable(hosted: Hosted, change: Change[Combatant]) -> Change[Combatant]:
    game, present = hosted.campaign.game, hosted.campaign.with_(change).combatants
    sheets = {who: sheet and game.among(sheet, present) for who, sheet in change.combatants.items()}
    return Change(change.situation and change.situation.among(present), sheets)


def _sides(undo: Change[Combatant], redo: Change[Combatant]) -> tuple[str, str]:
    before: dict[int, object] = dict(undo.combatants)
    after: dict[int, object] = dict(redo.combatants)
    for who, old in undo.combatants.items():
        if old and (new := redo.combatants.get(who)):
            names = [name for name in old.__dataclass_fields__ if getattr(old, name) != getattr(new, name)] or ["id"]
            before[who], after[who] = ({name: getattr(sheet, name) for name in names} for sheet in (old, new))
    return _written(undo.situation, before), _written(redo.situation, after)


def _written(situation: Situation | None, sheets: Mapping[int, object]) -> str:
    return encoded({"situation": situation, "combatants": sheets})


def _without_player(side: _Images, user: int) -> str:
    for sheet in filter(None, side.combatants.values()):
        if "player" in sheet and decoded(bytes(sheet["player"]), int) == user:
            sheet["player"] = Raw(b"null")
    return encoded(side)
