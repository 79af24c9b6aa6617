"""Call of Cthulhu, as the shared roster, clock and fights see it."""

from rules.coc import care, creation, hazards, recovery, wounds
from rules.coc.sheet import ROUND, Sheet
from rules.game import Game

COC = Game(
    key="coc",
    title="Call of Cthulhu",
    sheet=Sheet,
    round=ROUND,
    turn=None,
    variants={"edition": ("quickstart", "rulebook")},
    fields=creation.FIELDS,
    create=creation.create,
    derived=creation.derived,
    revive=wounds.revive,
    rouse=wounds.rouse,
    audit=creation.audit,
    settle=wounds.settle,
    release=care.release,
    among=care.among,
    damage_kinds=tuple(hazards.KINDS),
    damage=hazards.damage,
    heal=wounds.heal,
    players_heal=False,
    waits=recovery.waits,
    answer=recovery.answer,
    elapse=recovery.elapse,
    exposed=lambda sheet: bool(sheet.hazards),
    initiative=lambda _action, sheets: {sheet.id: sheet.dex for sheet in sheets},
    lowest_first=False,
)
