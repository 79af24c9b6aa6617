"""Call of Cthulhu on the shared cards: bars, sheets, prompts, odds and help."""

from bot.cards import manual, words
from bot.cards.buttons import Box, Button
from bot.cards.style import Style
from bot.games.coc import presses
from bot.games.coc.events import hazard_name
from bot.model.report import Line
from bot.model.visibility import Part, helper_name, is_public, line, public, secret
from rules.campaign import Campaign, Situation, Wait
from rules.coc import care, hazards, odds
from rules.coc.game import COC
from rules.coc.sheet import HAZARD_KINDS, Hazard, Sheet, rulebook

_CON_STAKES = {
    "reeling": ("CON roll to stay conscious", "Failure is an hour unconscious."),
    "dying": ("CON roll to stay alive", "Failure is death. First Aid would stabilise them."),
    "stabilised": ("hourly CON roll", "Failure means dying again."),
    "week": ("weekly healing roll", "Success heals 1D3; an Extreme heals 2D3 and clears the major wound."),
}
_WEEKLY_DICE = " Add a bonus die each for rest and for care, or a penalty die for poor conditions: /check with bonus."
_ROLL_NAMES = {kind: name for kind, (name, _) in _CON_STAKES.items()} | {
    "medicine": "Medicine roll",
    "injury": "roll for injury",
    "poison": "roll for poison",
    "drowning": "roll for drowning",
}


def _standing(sheet: Sheet, situation: Situation) -> list[str]:
    return ["1 temporary HP"] if sheet.danger == "stabilised" and rulebook(situation.settings) else []


def _facts(sheet: Sheet) -> dict[str, str]:
    scores = {"CON": sheet.con, "SIZ": sheet.siz, "DEX": sheet.dex, "Armour": sheet.armour or None}
    skills = {"First Aid": sheet.first_aid, "Medicine": sheet.medicine}
    facts = {
        heading: " · ".join(f"{name} {score}" for name, score in each.items() if score is not None)
        for heading, each in (("Scores", scores), ("Skills", skills))
    }
    return facts | ({"Lasting injuries": str(sheet.lasting_injuries)} if sheet.lasting_injuries else {})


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


def _aid(campaign: Campaign[Sheet], sheet: Sheet) -> list[Button]:
    situation, able = campaign.situation, [each for each in public(campaign.combatants.values()) if each.able]
    doctors = [each.medicine for each in able if each is not sheet and not (each.npc and sheet.treatment)]
    possible = {
        Button("Escape", presses.Escape(sheet.id)): sheet.hazards and not hazards.roll_in_the_way(sheet, situation.now),
        Button("First Aid", presses.FirstAid(sheet.id)): able and not care.why_no_first_aid(situation, sheet),
        Button("Medicine", presses.Medicine(sheet.id)): doctors
        and not care.why_no_medicine(situation, sheet, max(doctors)),
    }
    return [button for button, offered in possible.items() if offered]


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
    manual=manual.page(__package__),
    bonus_box=Box("Bonus or penalty dice, if any", "1 or 2; -1 or -2. Their tens go after the d100", 2, required=False),
    standing=_standing,
    facts=_facts,
    outlook=_outlook,
    roll_names=_ROLL_NAMES,
    faces=dict.fromkeys(_ROLL_NAMES, "The d100 if there is one, then any other dice"),
    stakes=_stakes,
    aid=_aid,
    odds=_odds,
    first_steps=(
        "**1.** Each player: `/add investigator`, or `/add file` from Dhole's House, Foundry or Roll20",
        "**2.** The Keeper: `/add creature`",
        "**3.** `/damage` when a blow lands. Cards offer each next step, and `/help` has the rest.",
    ),
    help_for_players=(
        "`/damage` when a blow lands",
        "`/skill` rolls a d100",
        "`/firstaid` gives 1 HP, or stabilises",
        "`/medicine` takes an hour",
    ),
    help_for_gms=(
        "`/add creature` makes one or fifty",
        "`/damage` when a blow lands",
        "`/hazard` for fire, poison and water",
        "`/firstaid` and `/medicine` treat",
    ),
    instead={
        "add character": "/add investigator",
        "add monster": "/add creature",
        "attack": "/skill to hit and /damage",
        "spell": "/damage",
        "cast": "/skill",
        "save": "/skill",
        "tend": "/firstaid or /medicine",
    },
    cures={},
)
