"""Call of Cthulhu on the shared cards: bars, sheets, prompts, odds and help."""

from collections.abc import Mapping, Sequence

from bot.cards import manual, words
from bot.cards.buttons import Box, Button, Choice, Controls, Menu
from bot.cards.style import Style
from bot.games.coc import presses
from bot.games.coc.events import hazard_name
from bot.model.report import Line
from bot.model.visibility import Part, helper_name, is_public, line, public, secret
from rules.action import can_help
from rules.campaign import ROLL, Campaign, Situation, Wait
from rules.campaign import Weapon as AnyWeapon
from rules.coc import care, hazards, melee, odds
from rules.coc.game import COC
from rules.coc.sheet import HAZARD_KINDS, Hazard, Sheet, Weapon, rulebook

_MOST_ESCAPE_BUTTONS = 4

_CON_STAKES = {
    "reeling": ("CON roll to stay conscious", "Failure is an hour unconscious."),
    "dying": ("CON roll to stay alive", "Failure is death. First Aid would stabilise them."),
    "stabilised": ("hourly CON roll", "Failure means dying again."),
    "week": ("weekly healing roll", "Success heals 1D3; an Extreme heals 2D3 and clears the major wound."),
}
_WEEKLY_DICE = " Add a bonus die each for rest and for care, or a penalty die for poor conditions."
_ROLL_NAMES = {kind: name for kind, (name, _) in _CON_STAKES.items()} | {
    "medicine": "Medicine roll",
    "defence": "defence",
    "sanity": "Sanity roll",
    "int": "INT roll",
    "injury": "roll for injury",
    "poison": "roll for poison",
    "drowning": "roll for drowning",
}


def _standing(sheet: Sheet, situation: Situation) -> list[str]:
    return ["1 temporary HP"] if sheet.danger == "stabilised" and rulebook(situation.settings) else []


def _facts(sheet: Sheet) -> dict[str, str]:
    bonus = sheet.damage_bonus
    scores = {
        "STR": sheet.strength, "CON": sheet.con, "SIZ": sheet.siz, "DEX": sheet.dex, "INT": sheet.intelligence,
        "Sanity": sheet.sanity, "Luck": sheet.luck, "Armour": sheet.armour or None,
        "Damage bonus": None if bonus == "0" else bonus if bonus[0] == "-" else f"+{bonus}",
    }  # fmt: skip
    skills = {
        "First Aid": sheet.first_aid,
        "Medicine": sheet.medicine,
        "Dodge": sheet.dodging,
        "Defence": sheet.defence,
    }
    return {
        "Scores": _listed(scores),
        "Skills": _listed(skills),
        "Weapons": words.armoury(sheet, _weapon),
        **({"Lasting injuries": str(sheet.lasting_injuries)} if sheet.lasting_injuries else {}),
    }


def _further_facts(sheet: Sheet) -> dict[str, str]:
    return {"Other skills": _listed(sheet.skills)} if sheet.skills else {}


def _listed(scores: Mapping[str, object]) -> str:
    return " · ".join(f"{name} {score}" for name, score in scores.items() if score is not None)


def _weapon(sheet: Sheet, weapon: AnyWeapon) -> str:
    assert isinstance(weapon, Weapon)
    rate = f"{weapon.rate} shots a round, with attacks" if weapon.firearm else f"{weapon.rate} a round"
    parts = [
        f"{sheet.skill_with(weapon)}%",
        weapon.damage,
        weapon.kind,
        weapon.shotgun and "shotgun",
        weapon.impales and "impales",
        weapon.rate != "1" and rate,
    ]
    return ", ".join(str(each) for each in parts if each)


def _answers(campaign: Campaign[Sheet], wait: Wait) -> dict[str, tuple[str, int]]:
    if wait.kind == "defence":
        return {"Dodge": ("dodge", 0), "Fight back": ("fight-back", 0), "Take it": ("none", 0)}
    if wait.kind == "week" and rulebook(campaign.situation.settings):
        return {"Bonus die": (ROLL, 1), "Two bonus dice": (ROLL, 2), "Penalty die": (ROLL, -1)}
    return {}


def _second_box(wait: Wait) -> Box:
    if wait.kind == "defence":
        return Box("Dodge, or fight back?", "dodge, or fight back", 12, text="dodge")
    return Box("Bonus or penalty dice, if any", "1 or 2; -1 or -2. Their tens go after the d100", 2, required=False)


def _defence_stakes(campaign: Campaign[Sheet], sheet: Sheet) -> list[Part]:
    blow, more, counter = sheet.incoming[0], len(sheet.incoming) - 1, melee.counter_weapon(sheet)
    options = f"Dodge ({sheet.dodging}), or fight back with {counter.name} ({sheet.skill_with(counter)})?"
    attacker = helper_name(campaign.combatants[blow.attacker], unknown="something")
    coming = (
        f"{attacker} strikes{words.with_weapon(blow.weapon.name)}"
        + f", with {words.plural(more, 'blow')} to follow" * bool(more)
    )
    return [f"{coming}. ", secret(options, sheet, cover="Dodge, or fight back?")]


def _outlook(campaign: Campaign[Sheet], sheet: Sheet) -> list[Line]:
    situation = campaign.situation
    texts = [f"Every round: {hazard_name(hazard)}" for hazard in sheet.hazards]
    if sheet.wakes_at is not None:
        texts.append(f"Comes round {words.moment(situation, sheet.wakes_at)}")
    if sheet.danger == "stabilised" and not sheet.treatment:
        texts.append("Will not begin to heal without Medicine")
    if sheet.hurt and not sheet.major_wound and sheet.hp < sheet.max_hp:
        texts.append("Next hit point at midnight")
    return [line(text, about=[sheet]) for text in texts]


def _stakes(campaign: Campaign[Sheet], due: Wait) -> list[Part]:
    sheet = campaign.combatants[due.who]
    con = secret(f": {sheet.con} or less", sheet)
    if due.kind == "defence":
        return _defence_stakes(campaign, sheet)
    if due.kind == "sanity":
        return [
            "Sanity roll",
            secret(f": {sheet.sanity} or less", sheet),
            f". The loss is {sheet.sanity_owed[due.about]}.",
        ]
    if due.kind == "int":
        return [
            "INT roll",
            secret(f": {sheet.intelligence} or less", sheet),
            ". Success is to understand, and go insane.",
        ]
    if due.kind in _CON_STAKES:
        name, stake = _CON_STAKES[due.kind]
        return [name, con, f". {stake}", _WEEKLY_DICE * (due.kind == "week" and rulebook(campaign.situation.settings))]
    if due.kind in HAZARD_KINDS:
        return _hazard_stakes(sheet.hazards[due.about], con, lethal=due.lethal)
    assert sheet.treatment
    healer, skill = campaign.combatants.get(due.helper or 0), sheet.treatment.skill
    needed = f": {skill // 2} or less (Hard)" if sheet.treatment.hard else f": {skill} or less"
    stake = "ends the danger" if sheet.danger == "stabilised" else "heals 1D3"
    shown = "" if healer and not is_public(healer) else secret(needed, healer)
    return [f"Medicine roll, by {helper_name(healer)}", shown, f". Success {stake}."]


def _hazard_stakes(hazard: Hazard, con: Part, *, lethal: bool) -> list[Part]:
    if hazard.breath_held:
        return ["CON roll to hold their breath", con, ". After a failure, damage comes every round."]
    resist: list[Part] = ["CON roll (an Extreme halves it)", con, ", then "] if hazard.kind == "poison" else []
    return [*resist, f"{hazards.DAMAGE[hazard.severity].text} damage from {hazard.kind}.", " It could kill." * lethal]


def _escape(campaign: Campaign[Sheet], sheets: Sequence[Sheet]) -> Controls:
    now = campaign.situation.now
    caught = [sheet for sheet in sheets if hazards.is_in(sheet, hazards.PLACES)]
    victims = [sheet for sheet in caught if not hazards.roll_in_the_way(sheet, now)]
    if len(victims) <= _MOST_ESCAPE_BUTTONS:
        return Controls(buttons=[Button(f"Escape: {sheet.name}", presses.Escape(sheet.id)) for sheet in victims])
    choices = [Choice(f"Escape: {sheet.name}", str(sheet.id)) for sheet in victims]
    return Controls([Menu("Who escapes?", presses.Escape(), choices, most=len(choices))])


def _aid(campaign: Campaign[Sheet], sheet: Sheet) -> list[Button]:
    """In a fight, First Aid is offered only for those who are down."""
    situation = campaign.situation
    everyone = campaign.combatants.values()
    helpers = [each for each in public(everyone) if can_help(each, sheet)]
    buttons = []
    fighting = situation.fight and sheet.able and not sheet.away
    if (helpers or sheet.can_act) and not fighting and not care.why_no_first_aid(situation, sheet):
        buttons.append(Button("First Aid", presses.FirstAid(sheet.id)))
    # An NPC who could take over would give their skill away.
    doctors = (each for each in helpers if not (each.npc and sheet.treatment))
    able = (each for each in doctors if not care.why_no_medicine(situation, sheet, each.medicine))
    if any(not care.why_not_a_doctor(doctor, sheet, everyone) for doctor in able):
        buttons.append(Button("Medicine", presses.Medicine(sheet.id)))
    return buttons


def _odds(campaign: Campaign[Sheet], sheet: Sheet) -> list[Line]:
    lines = [line(words.brief(sheet))]
    if sheet.hazards:
        alive = odds.surviving(sheet, campaign.situation, 5)
        lines.append(line(f"With no escape from {', '.join(map(hazard_name, sheet.hazards))}:"))
        lines += [
            line(words.percent(alive[count - 1]), name=f"Still alive after {words.plural(count, 'round')}:")
            for count in (1, 3, 5)
            if count <= len(alive)
        ]
        lines += [line("There are too many hazards at once to follow any further.")] * (len(alive) < 5)
    elif sheet.danger == "dying" or sheet.danger_at is not None:
        unit, heading = ("round", "Still alive") if sheet.danger == "dying" else ("hour", "Still stable")
        chances = {words.plural(count, unit): words.percent(odds.lasting(sheet, count)) for count in (1, 3, 5)}
        lines += [line(chance, name=f"{heading} after {time}:") for time, chance in chances.items()]
    else:
        lines.append(line("Not in danger of dying from their wounds."))
    if sheet.major_wound:
        start = ", once Medicine has ended the danger" * (sheet.danger in ("dying", "stabilised"))
        lines.append(
            line(f"\nThe major wound takes {odds.weeks_to_clear(sheet):.1f} weeks to clear on average{start}.")
        )
    elif sheet.hp < sheet.max_hp:
        lines.append(line(f"\nWhole after {words.plural(sheet.max_hp - sheet.hp, 'midnight')}."))
    return lines


STYLE = Style(
    game=COC,
    short_title="Cthulhu",
    rest_heals=False,
    manual=manual.page(__package__),
    weapon=_weapon,
    second_box=_second_box,
    answers=_answers,
    standing=_standing,
    facts=_facts,
    further_facts=_further_facts,
    outlook=_outlook,
    roll_names=_ROLL_NAMES,
    faces=dict.fromkeys(_ROLL_NAMES, "The d100 if there is one, then any other dice"),
    stakes=_stakes,
    aid=_aid,
    escape=_escape,
    odds=_odds,
    first_steps=(
        "**1.** Each player: `/add investigator`, or `/add file` from Dhole's House, Foundry or Roll20",
        "**2.** The Keeper: `/add text` to paste a stat block, or `/add creature`",
        "**3.** `/fight start`, then tap. Cards offer each next step, and `/help` has the rest.",
    ),
    help_for_players=(
        "`/weapon` arms you. On your turn, choose whom to attack from the card's menu",
        "`/skill` rolls from your sheet",
        "`/firstaid` gives 1 HP or stabilises, and `/medicine` takes an hour",
    ),
    help_for_gms=(
        "`/add text` reads a stat block, and `/sanity` calls for the rolls",
        "`/hazard` is for fire, poison and water, and `/undo` takes anything back",
    ),
    instead={
        "add character": "/add investigator",
        "add monster": "/add creature",
        "spell": "/damage",
        "cast": "/skill",
        "save": "/skill",
        "tend": "/firstaid or /medicine",
    },
    cures={},
)
