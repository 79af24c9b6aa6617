"""Telling the events that every game has."""

from itertools import groupby

from bot.cards import words
from bot.cards.buttons import Offer
from bot.cards.styles import style_of
from bot.cards.telling import Telling, tell
from bot.story import Part, secret
from rules import events, gametime
from rules.clock import LONGEST_EXPOSURE

_PLACES_LISTED = 20
_SPENT = {"rest": " of rest", "light": " of light activity", "strenuous": " of strenuous activity"}


@tell.register
def _(event: events.Added, telling: Telling) -> None:
    many = sum(not sheet.hidden for sheet in event.sheets) or len(event.sheets)
    telling.headline_for("{} joins the campaign" if many == 1 else "{} join the campaign", event.sheets)
    facts = style_of(telling.action.before).facts
    for sheet in event.sheets:
        telling.note(sheet, secret("".join(f"\n{text}" for text in list(facts(sheet).values())[:2]), sheet))
        if note := event.notes.get(sheet.id):
            telling.note(sheet, secret(f"⚠ {note}", sheet))
        telling.behind_screen.add(sheet.id)


@tell.register
def _(event: events.Removed, telling: Telling) -> None:
    telling.headline_for("Removed: {}", event.sheets)
    for sheet in event.sheets if len(event.sheets) > 1 else ():
        telling.note(sheet, "removed")


@tell.register
def _(event: events.Edited, telling: Telling) -> None:
    sheet, change = event.sheet, f"{event.field}: {event.old} → {event.new}"
    if event.field == "Hidden" and not sheet.hidden:
        telling.headline(f"{sheet.name} appears", about=[sheet])
    elif event.field in ("Name", "Condition", "Played by"):
        telling.headline(f"{sheet.name} is edited", about=[sheet])
        telling.note(sheet, change)
    else:
        telling.headline(secret(f"{sheet.name} is edited", sheet), about=[sheet])
        telling.note(sheet, secret(change, sheet))


@tell.register
def _(event: events.Configured, telling: Telling) -> None:
    telling.headline("Settings changed")
    for text in words.settings(telling.action.game, event.settings):
        telling.say(text)


@tell.register
def _(event: events.AlreadyDead, telling: Telling) -> None:
    telling.note(event.sheet, "already dead")


@tell.register
def _(event: events.Dealt, telling: Telling) -> None:
    telling.headline_for(f"{event.what}: {{}}", event.targets)
    telling.say(f"🎲 {words.working(event.roll)} damage")
    telling.targets += [target.id for target in event.targets]


@tell.register
def _(event: events.Healed, telling: Telling) -> None:
    telling.headline_for("Healing: {}", event.targets)
    telling.say(f"🎲 {words.working(event.roll)} healing")
    telling.recovering = True
    telling.targets += [target.id for target in event.targets]


@tell.register
def _(event: events.TimePassed, telling: Telling) -> None:
    action = telling.action
    if telling.title:
        telling.lines.insert(0, telling.title)
    telling.title = None
    telling.headline(gametime.span(event.seconds) + _SPENT[event.activity] if event.seconds else "No time passes")
    telling.time_passed = telling.recovering = True
    if event.stop == "exposure":
        exposed = [sheet for sheet in action if action.game.exposed(sheet)]
        warning = f"Time stops after {LONGEST_EXPOSURE} rounds of an ongoing hazard. /escape ends it."
        telling.say(warning, about=[min(exposed, key=lambda sheet: sheet.hidden)])
    if event.stop and action.remainder:
        telling.say(f"{gametime.span(action.remainder.until - action.now)} still to go.")


@tell.register
def _(_event: events.ClockSet, telling: Telling) -> None:
    telling.headline(f"It is now {gametime.date(telling.action.now + telling.action.offset)}")
    telling.say("The clock is relabelled. No time has passed.")


@tell.register
def _(event: events.LiveClockSet, telling: Telling) -> None:
    telling.headline("The clock is live" if event.speed else "The live clock has stopped")
    if event.speed:
        telling.say(f"{gametime.span(int(event.speed * gametime.HOUR))}{_SPENT[event.activity]} each real hour.")
        telling.say("It waits during a fight, and at any roll that is due.")


@tell.register
def _(event: events.RoundBegan, telling: Telling) -> None:
    action = telling.action
    telling.headline("The fight begins" if event.fight.round == 1 else f"Round {event.fight.round}")
    places = [(action[who], score) for who, score in event.fight.order if action[who].able and not action[who].hidden]
    listed = places[:_PLACES_LISTED]
    parts: list[Part] = []
    for _, together in groupby(listed, key=lambda place: (place[0].batch, place[1])):
        sheets, scores = zip(*together, strict=True)
        parts += [" → " if parts else "Order: ", ", ".join(words.runs(sheets)), secret(f" ({scores[0]})", *sheets)]
    if len(places) > len(listed):
        parts.append(f" → {len(places) - len(listed)} more")
    telling.say(*parts or ["Nobody is able to act."], about=[sheet for sheet, _ in listed])
    _offer_rounds(telling)


@tell.register
def _(event: events.Joined, telling: Telling) -> None:
    sheet = event.sheet
    if sheet.id not in telling.behind_screen:
        telling.headline(f"{sheet.name} joins the fight", secret(f" on {event.initiative}", sheet), about=[sheet])


@tell.register
def _(event: events.TurnBegan, telling: Telling) -> None:
    sheet = event.sheet
    if sheet.hidden:
        telling.say(f"{sheet.name} is hidden, and would act now.", about=[sheet])
        return
    telling.headline(f"▶ {sheet.name}'s turn", about=[sheet])
    telling.pings += filter(None, [sheet.player])
    _offer_rounds(telling)


@tell.register
def _(event: events.FightEnded, telling: Telling) -> None:
    telling.headline(f"The fight ends after {words.plural(event.rounds, 'round')}")
    telling.recovering = True


def _offer_rounds(telling: Telling) -> None:
    if telling.action.fight:
        telling.offers = [
            Offer("Next round", "round", (telling.action.now,)),
            Offer("End fight", "end", (telling.action.skips,)),
        ]
