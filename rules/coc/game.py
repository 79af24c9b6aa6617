"""Call of Cthulhu, as the shared roster, clock and fights see it."""

from rules.coc import care, creation, hazards, percentile, recovery, wounds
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
    revise=creation.revise,
    revive=wounds.revive,
    rouse=wounds.rouse,
    audit=creation.audit,
    settle=wounds.settle,
    release=care.release,
    damage_kinds=tuple(hazards.KINDS),
    damage=hazards.damage,
    heal=wounds.heal,
    players_heal=False,
    skill=percentile.skill,
    next_roll=recovery.next_roll,
    make_roll=recovery.make_roll,
    elapse=recovery.elapse,
    exposed=lambda sheet: bool(sheet.hazards),
    initiative=lambda _action, sheets: {sheet.id: sheet.dex for sheet in sheets},
    lowest_first=False,
)
