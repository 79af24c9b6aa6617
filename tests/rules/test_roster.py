import pytest

from rules import roster
from rules.adnd import tending
from rules.refusal import Refusal
from tests.rules.play import Adnd, Coc


def test_a_count_goes_on_from_those_already_there_and_rolls_hp_for_each():
    play = Adnd().monster("Orc", count=2)
    play.chance.load(3, 8)
    play.monster("orc", hp="1d8", count=2)
    assert [(sheet.name, sheet.max_hp) for sheet in play.campaign.combatants.values()][2:] == [
        ("orc 3", 3),
        ("orc 4", 8),
    ]


@pytest.mark.parametrize(
    ("values", "named"),
    [
        ({"name": "JERO"}, "in use"),
        ({"name": "all"}, "groups"),
        ({"name": "x" * 61}, "60"),
        ({"con": 26}, "1 to 25"),
        ({"level": 41}, "0 to 40"),
        ({"hp": 10_000}, "9,999"),
        ({"hp": 0}, "9,999"),
        ({"ac": -31}, "-30 to 30"),
        ({"damage": "sword"}, "Damage"),
        ({"count": 51}, "50"),
    ],
)
def test_limits_are_refused_by_name(values, named):
    with pytest.raises(Refusal, match=named):
        Adnd().character().character(**{"name": "Other"} | values)


def test_a_campaign_holds_200():
    play = Adnd()
    for _ in range(4):
        play.monster(count=50)
    with pytest.raises(Refusal, match="200"):
        play.character()


def test_an_edit_carries_through_to_derived_figures_but_not_to_those_set_by_hand():
    play = Adnd().character(class_="fighter", ac=2).edit("Jero", "level", 7).edit("Jero", "Armor", "Chain mail")
    assert (play["Jero"].thac0, play["Jero"].save_death, play["Jero"].armour_bonus, play["Jero"].ac) == (14, 10, 5, 2)
    assert Coc().investigator().edit("Brian", "siz", 80)["Brian"].max_hp == 14
    assert Coc().investigator(hp=9).edit("Brian", "siz", 80)["Brian"].max_hp == 9


def test_a_higher_con_does_not_wound_the_unhurt():
    assert Adnd().character().edit("Jero", "con", 18).scores() == (14, 18)
    assert Adnd().character().damage("Jero", 1, "full").edit("Jero", "con", 12).scores() == (13, 10)


def test_a_faster_cure_heals_at_most_one_wound_at_once():
    assert (
        Adnd().character(max_wounds=30).damage("Jero", 5, "full").skip("20h").edit("Jero", "con", 25)["Jero"].wounds
        == 26
    )


def test_the_rules_settle_after_an_edit():
    play = Adnd().character().edit("Jero", "wounds", 2)
    assert (play.scores(), play.due) == ((3, 2), [("Jero", "bleeding")])
    assert play.edit("Jero", "wounds", 0)["Jero"].dead
    play = Coc().investigator().edit("Brian", "major_wound", "yes").edit("Brian", "hp", 0)
    assert play.state() == (0, "unconscious", "major wound", "dying")


def test_slay_revive_and_rouse():
    play = Coc().investigator().edit("Brian", "condition", "slay")
    assert play.state() == (0, "dead")
    with pytest.raises(Refusal, match="dead"):
        play.edit("Brian", "hp", 5)
    assert play.edit("Brian", "condition", "revive").state() == (1,)
    assert play.damage("Brian", 1).edit("Brian", "condition", "rouse").state() == (1,)


def test_the_dead_take_no_damage_healing_or_time():
    for play in Adnd().character("X"), Coc().investigator("X"):
        dead = play.edit("X", "condition", "slay")["X"]
        assert play.heal("X", 5).damage("X", 5).skip("2w")["X"] == dead


def test_a_setting_of_the_other_game_is_refused():
    with pytest.raises(Refusal, match="death_save"):
        Adnd().set(edition="rulebook")


def test_a_kind_of_the_other_game_is_refused():
    with pytest.raises(Refusal, match="ignore-armour"):
        Coc().investigator().damage("Brian", 1, "full")


def test_removing_a_tender_frees_the_patient():
    play = Adnd().character().character("Nulas").do(tending.tend, "Jero", "Nulas", False)
    assert play.do(roster.remove, ["Nulas"])["Jero"].tender is None
