"""One combatant staying at the side of another."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from rules.action import Action, require_able, require_alive
from rules.adnd.sheet import Sheet
from rules.events import Event
from rules.refusal import Refusal


@dataclass(frozen=True)
class TendingBegan(Event):
    """A tender took up a patient."""

    patient: Sheet
    tender: Sheet


@dataclass(frozen=True)
class TendingEnded(Event):
    """A patient lost their tender."""

    patient: Sheet
    tender: Sheet


def tender_of(patient: Sheet, everyone: Mapping[int, Sheet]) -> Sheet | None:
    """Return whoever is tending this patient."""
    return None if patient.tender is None else everyone[patient.tender]


def care(tender: Sheet | None, herbs: bool) -> int:
    """Return 1 for a tender with Healing, 2 with Herbalism and herbs as well, and otherwise 0."""
    if tender is None or tender.healing is None:
        return 0
    return 2 if herbs and tender.herbalism is not None else 1


def tend(action: Action[Sheet], patient: Sheet, tender: Sheet, herbs: bool) -> None:
    """Pair a tender with a patient, in place of any pairing that either had."""
    require_alive(patient)
    if patient.id == tender.id:
        raise Refusal(f"{patient.name} cannot tend themselves. Name another healer.")
    require_able(tender)
    if patient.tender == tender.id and patient.herbs == herbs:
        raise Refusal(f"{tender.name} is already tending {patient.name}.")
    action.emit(TendingBegan(replace(patient, herbs=herbs), tender))
    if patient.tender != tender.id:
        release(action, tender.id)
    action.put(replace(patient, tender=tender.id, herbs=herbs))


def stop(action: Action[Sheet], patient: Sheet) -> None:
    """Leave a patient untended."""
    if patient.tender is None:
        raise Refusal(f"Nobody is tending {patient.name}.")
    release(action, patient.tender)


def release(action: Action[Sheet], tender: int) -> None:
    """End whatever tending this combatant was doing."""
    for patient in action:
        if patient.tender == tender:
            action.emit(TendingEnded(patient, action[tender]))
            action.put(replace(patient, tender=None, herbs=False))


def occupied(action: Action[Sheet]) -> set[int]:
    """Return the tended and their tenders."""
    return {who for sheet in action if sheet.tender is not None for who in (sheet.id, sheet.tender)}
