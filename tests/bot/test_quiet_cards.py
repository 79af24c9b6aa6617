"""A card says what happened, once, and offers few buttons."""

from bot.cards.builder import tell
from rules.events import Event


async def test_a_blow_that_starts_bleeding_has_five_buttons(moors):
    await moors.play("gm: /add monster name:Orc hd:1\ngm: /edit target:Jero field:hp value:9")
    card = await moors.gm("/attack target:Jero attacker:Orc kind:missile damage:8 roll:19")
    assert card.public.buttons == ["Roll", "Enter roll", "Tend: Jero", "Details", "Undo"]


async def test_a_distant_roll_is_only_on_its_own_cards_and_has_a_time(boston):
    card = await boston.play("gm: /damage targets:Brian amount:6\ngm: /time advance duration:1r auto:true")
    assert "weekly healing roll on day 8 at 08:00" in card
    assert "weekly" not in await boston.bob("/skill score:50")


async def test_rounds_of_dying_are_told_as_rounds_and_each_roll_is_counted(boston):
    await boston.play("gm: /add creature name:Ghoul hp:10 con:99\ngm: /damage targets:Ghoul amount:5")
    await boston.gm("/damage targets:Ghoul amount:5")
    boston.dice.load(*[1] * 7)
    card = await boston.gm("/time advance duration:8 rounds")
    assert card.text.startswith("8 rounds later")
    assert "clings to life ×7" in card


async def test_a_death_is_the_title(boston):
    await boston.play("gm: /hazard targets:Brian severity:splat kind:drowning roll:99\ngm: /time next")
    assert (await boston.ann("/check")).text.startswith("Brian dies")


async def test_exertion_says_what_cure_it_cost(moors):
    await moors.play("gm: /damage targets:Jero amount:1 kind:full\ngm: /rest duration:5h")
    assert "Jero loses 5 h of rest towards" in await moors.gm("/time advance duration:1h activity:strenuous")


async def test_every_event_is_told():
    assert not [kind for kind in Event.__subclasses__() if tell.dispatch(kind) is tell.dispatch(Event)]
