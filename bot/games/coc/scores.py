"""What character files and stat blocks have in common: scores, skills and weapons become a recruit."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from bot.files.values import given, is_blank, left_out, usable, whole
from rules.coc import skills
from rules.coc.creation import FIELDS, full_hp
from rules.coc.game import COC
from rules.coc.percentile import MAX_SCORE
from rules.fields import slug
from rules.refusal import MAX_NAME, Refusal
from rules.roster import Recruit

_OWN_FIELDS = {
    **dict.fromkeys(("firstaid", "premierssoins", "erstehilfe", "primerosauxilios"), "first_aid"),
    **dict.fromkeys(("medicine", "medecine", "medizin", "medicina"), "medicine"),
    **dict.fromkeys(("fightingbrawl", "brawl", "brawling", "fightingbrawling"), "brawl"),
    "dodge": "dodge",
}
_OPTIONAL = {each.name: each for each in FIELDS if each.name in ("str", "int", "sanity", "luck", "db", "armour")}


@dataclass
class Found:
    """What has been read of somebody so far."""

    values: dict[str, object] = field(default_factory=dict)
    skills: dict[str, int] = field(default_factory=dict)
    weapons: list[Mapping[str, object]] = field(default_factory=list)
    rolled: dict[str, str] = field(default_factory=dict)
    conditions: set[str] = field(default_factory=set)
    effects: list[Mapping[str, str]] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def skill(self, name: str, score: object, known_as: str = "") -> None:
        """Keep a skill by its name, or in the field that the sheet has for it."""
        name = " ".join(name.replace(":", " ").replace(";", " ").split())[:MAX_NAME]
        if is_blank(score) or not slug(name):
            return
        if own := _OWN_FIELDS.get(slug(known_as)) or _OWN_FIELDS.get(slug(name)):
            self.values[own] = score
            return
        try:
            number = whole(score, name)
        except Refusal:
            number = -1
        if 0 <= number <= MAX_SCORE and len(self.skills) < skills.MAX_SKILLS:
            self.skills[name] = number
        else:
            self.passed_over.append(f"the skill {name}")

    def characteristics(self, scores: Iterable[tuple[str, object]]) -> None:
        """Keep those that no rule here uses as skills, so that they can be rolled by name."""
        for name, score in scores:
            if name in ("app", "pow", "edu"):
                self.skill(name.upper(), score)
            else:
                self.values[name] = score

    def recruit(self, player: int | None, count: int | None = None, *, hp_is_current: bool = True) -> Recruit:
        texts = given(self.values)
        for name in texts.keys() & _OPTIONAL.keys():
            try:
                _OPTIONAL[name].read(texts[name])
            except Refusal:
                self.passed_over.append(f"{_OPTIONAL[name].label} {texts.pop(name)}")
        if hp_is_current and "hp" in texts:
            self._settle_maximum(texts)
        arms, unread = usable(COC, self.weapons)
        texts |= {"skills": skills.listed(self.skills)} if self.skills else {}
        notes = [*self.notes, *[f"{len(self.skills)} other skills are on the sheet."] * (len(self.skills) > 1)]
        notes += left_out([*unread, *self.passed_over])
        return Recruit(
            texts, player, count, frozenset(self.conditions), arms, self.effects, rolled=self.rolled, notes=notes
        )

    def _settle_maximum(self, texts: dict[str, str]) -> None:
        """Beside current HP alone, or a maximum that is less, the maximum comes from CON and SIZ."""
        hp, stated = whole(texts["hp"], "HP"), texts.get("max_hp")
        if stated is None or whole(stated, "Max HP") < max(1, hp):
            texts["max_hp"] = str(max(full_hp(texts) or 0, hp))
            self.notes += [f"Its maximum of {stated} HP is out of date, so it is {texts['max_hp']}."] if stated else []
