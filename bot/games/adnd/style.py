"""AD&D on the shared cards: bars, sheets, prompts, odds and help."""

from bot.cards import manual, words
from bot.cards.buttons import Box, Button
from bot.cards.style import Style
from bot.games.adnd import presses
from bot.games.adnd.events import FRACTIONS, effect_name, threat
from bot.model.report import Line
from bot.model.visibility import Part, helper_name, is_public, line, secret
from rules import gametime
from rules.action import can_help
from rules.adnd import bleeding, odds, recovery, tables, tending
from rules.adnd.game import ADND
from rules.adnd.poison import Poison
from rules.adnd.sheet import Sheet, Weapon
from rules.campaign import Campaign, Situation, Wait
from rules.campaign import Weapon as AnyWeapon


def _standing(sheet: Sheet, _situation: Situation) -> list[str]:
    if not (sheet.able and sheet.tier):
        return []
    return [f"Below {FRACTIONS[sheet.tier]}: −{sheet.tier} to rolls, HP cap {sheet.cap}"]


def _facts(sheet: Sheet) -> dict[str, str]:
    worn = f"{sheet.armour} " if sheet.armour != "none" else "armour "
    combat = [
        f"AC {sheet.ac}" + (f" ({worn}+{sheet.armour_bonus})" if sheet.armour_bonus else ""),
        f"THAC0 {sheet.thac0}",
    ]
    classes = ", level ".join(f"{level} {profession}" for profession, level in sheet.classes.items())
    who = [
        f"{sheet.hit_dice or sheet.level} HD" if sheet.monster else f"Level {classes} · CON {sheet.con}",
        sheet.spell_level and f"level {sheet.spell_level} spells",
        sheet.healing is not None and f"Healing {sheet.healing}",
        sheet.herbalism is not None and f"Herbalism {sheet.herbalism}",
        sheet.regen_hp and f"regenerates {sheet.regen_hp} HP",
        sheet.regen_wounds and f"regenerates {words.plural(sheet.regen_wounds, 'Wound')}",
    ]
    return {
        "Who": " · ".join(str(each) for each in who if each),
        "Combat": " · ".join(combat),
        **({"Weapons": words.armoury(sheet, _weapon)} if sheet.arms else {}),
    }


def _further_facts(sheet: Sheet) -> dict[str, str]:
    return {"Saves": " · ".join(f"{save} {sheet.save(save)}" for save in tables.SAVES)}


def _weapon(_sheet: Sheet, weapon: AnyWeapon) -> str:
    assert isinstance(weapon, Weapon)
    parts = [weapon.damage, weapon.kind]
    if weapon.hit:
        parts.append(f"{words.signed(weapon.hit)} to hit")
    if weapon.rate != "1":
        parts.append(f"rate {weapon.rate}")
    if weapon.on_hit:
        parts.append(_on_hit(weapon.on_hit, weapon.duration))
    if weapon.poison:
        parts.append(_poison(Poison.of(weapon.poison)))
    if weapon.on_hit or weapon.poison:
        parts.append(f"save against {weapon.save or 'death'}")
    return ", ".join(parts)


def _on_hit(name: str, duration: str | None) -> str:
    text = effect_name(name)
    if text not in ADND.effects:
        text += " (only a note, which changes no roll)"
    return f"{text} for {duration}" if duration else text


def _poison(poison: Poison) -> str:
    text = "deadly poison" if poison.deadly else f"poison for {poison.failed}"
    return text if poison.made == "0" else f"{text} ({poison.made} if the save is made)"


def _care(campaign: Campaign[Sheet], sheet: Sheet) -> int:
    return tending.care(tending.tender_of(sheet, campaign.combatants), sheet.herbs)


def _outlook(campaign: Campaign[Sheet], sheet: Sheet) -> list[Line]:
    lines = []
    if tender := tending.tender_of(sheet, campaign.combatants):
        lines.append(
            line(f"Tended by {tender.name}{', with herbs' * (_care(campaign, sheet) == 2)}", about=[sheet, tender])
        )
    if sheet.hurt and sheet.wounds < sheet.max_wounds:
        wait = gametime.span(recovery.time_to_cure(sheet, _care(campaign, sheet)))
        lines.append(line(secret(f"Next Wound after {wait} of rest", sheet), about=[sheet]))
    if sheet.armour_bonus and sheet.armour_back_at > campaign.situation.now:
        wait = gametime.span(sheet.armour_back_at - campaign.situation.now)
        lines.append(line(secret(f"Armour is spent against magic for {wait}", sheet), about=[sheet]))
    return lines


def _stakes(campaign: Campaign[Sheet], due: Wait) -> list[Part]:
    sheet = campaign.combatants[due.who]
    if due.kind == "save":
        owed = sheet.saves_owed[due.about]
        against, more = owed.weapon.save or "death", len(sheet.saves_owed) - 1
        needed = f": {sheet.save(against) + sheet.tier - sheet.modifier('saves')} or more"
        stake = ". Failure is death." if due.lethal else "."
        return [f"save against {threat(owed)}", secret(needed, sheet), stake, f" Then {more} more." * bool(more)]
    if due.kind == "death save":
        shift = sheet.modifier("saves") - sheet.tier
        needed = f": {sheet.save_death - shift} or more ({sheet.save_death}, at {words.signed(shift)})"
        return ["save against death", secret(needed, sheet), ". Failure is death."]
    tender = tending.tender_of(sheet, campaign.combatants)
    needed_now = bleeding.target(sheet) + bleeding.TENDING_STEP * (tender is not None)
    text = "check {} of {}: {} or less".format(*bleeding.place_in_series(sheet), needed_now)
    care = tending.care(tender, sheet.herbs) if tender and is_public(tender) else 0
    if care:
        text += f", {needed_now + bleeding.TENDING_STEP} if {helper_name(tender)}'s Healing holds"
    if care == 2:
        text += f", {needed_now + 2 * bleeding.TENDING_STEP} if Herbalism does too"
    cost = "1 Wound and 1d3 HP" if sheet.wounds > 1 else "1d3 HP and a save against death"
    return [secret(f"bleeding {text}. Failure costs {cost}.", sheet, cover="bleeding check")]


def _aid(campaign: Campaign[Sheet], sheet: Sheet) -> list[Button]:
    needy = sheet.bleeding or not sheet.able or (sheet.tier and (sheet.away or not campaign.situation.fight))
    helpers = (each for each in campaign.combatants.values() if can_help(each, sheet) and is_public(each))
    untended = sheet.tender is None and sheet.wounds < sheet.max_wounds
    return [Button("Tend", presses.Tend(sheet.id))] if needy and untended and any(helpers) else []


def _tenders(campaign: Campaign[Sheet], sheet: Sheet) -> dict[str, tuple[Sheet | None, bool]]:
    """Return each kind of tending, by the party's best at it or else by somebody who never fails."""
    party = [each for each in campaign.combatants.values() if each.able and not each.npc and each is not sheet]
    kinds: dict[str, tuple[Sheet | None, bool]] = {
        "Untended": (None, False),
        "Anyone tending": (odds.stand_in(sheet), False),
    }
    for care, label in (1, "Healing"), (2, "Healing and herbs"):
        able = [each for each in party if tending.care(each, herbs=True) >= care]
        best = max(able, key=lambda each: odds.check_chance(sheet, each, care == 2), default=None)
        kinds[f"{label}, by {best.name}" if best else f"{label} at 20"] = (
            best or odds.stand_in(sheet, 20),
            care == 2,
        )
    return kinds


def _odds(campaign: Campaign[Sheet], sheet: Sheet) -> list[Line]:
    now, tender = campaign.situation.now, tending.tender_of(sheet, campaign.combatants)
    lines = [line(words.brief(sheet))]
    if sheet.series or sheet.owes_save:
        peril = odds.peril(sheet, now, tender, sheet.herbs)
        text = f"{words.percent(peril.in_this_crisis)} to die in this crisis, "
        text += f"{words.percent(peril.before_safe)} before natural healing makes them safe"
        lines += [
            line(secret(text, tender), about=[tender], name="As things stand:"),
            line("\nIn this crisis, and before safe:"),
        ]
        for label, (helper, herbs) in _tenders(campaign, sheet).items():
            peril = odds.peril(sheet, now, helper, herbs)
            lines.append(
                line(f"{words.percent(peril.in_this_crisis)} and {words.percent(peril.before_safe)}", name=f"{label}:")
            )
        if odds.is_upper_bound(sheet):
            lines.append(line(f"With over {odds.MOST_HP_FOLLOWED} HP, each second figure is an upper bound."))
    else:
        lines.append(line("In no danger of bleeding to death."))
    if sheet.hurt:
        least, most = map(gametime.span, odds.rest_needed(sheet, _care(campaign, sheet)))
        caveat = ", if no check fails" * bool(sheet.series) + ", without regeneration" * bool(
            sheet.regen_hp or sheet.regen_wounds
        )
        lines.append(line(f"\nWhole after {least if least == most else f'{least} to {most}'} of rest{caveat}."))
    return lines


STYLE = Style(
    game=ADND,
    short_title="AD&D",
    rest_heals=True,
    manual=manual.page(__package__),
    weapon=_weapon,
    second_box=lambda _wait: Box("Bonus, if any", "In the roller's favour, such as 2 or -1", 4, required=False),
    standing=_standing,
    facts=_facts,
    further_facts=_further_facts,
    outlook=_outlook,
    roll_names={"bleeding": "bleeding check", "death save": "save against death", "save": "saving throw"},
    faces={
        "bleeding": "The d20, any Healing and Herbalism d20s, then the d3",
        "death save": "The d20",
        "save": "The d20, then the duration's or the poison's dice",
    },
    stakes=_stakes,
    aid=_aid,
    odds=_odds,
    first_steps=(
        "**1.** Each player: `/add character` or `/add file`, and `/weapon`",
        "**2.** The GM: `/add text` to paste a stat block, or `/add monster`",
        "**3.** `/fight start`, then tap. Cards offer each next step, and `/help` has the rest.",
    ),
    help_for_players=(
        "`/weapon` arms you. On your turn, choose whom to attack from the card's menu",
        "`/spell` deals a spell's damage, and `/effect` holds or blesses",
        "`/heal` by magic, or `/tend` a friend",
    ),
    help_for_gms=(
        "`/add text` reads a stat block, and `/reveal` springs an ambush",
        "`/rest` passes the night, and `/undo` takes anything back",
    ),
    instead={
        "add investigator": "/add character",
        "add creature": "/add monster",
        "firstaid": "/tend or /heal",
        "medicine": "/tend or /heal",
        "hazard": "/damage",
        "escape": "/damage",
        "defend": "/save",
        "sanity": "/effect",
    },
    cures={"Cure Light Wounds (1d8+1)": "1d8+1", "Potion of Healing (2d4+2)": "2d4+2"},
)
