"""The tables of a setup with `task = "alignment"`. Each key must keep its meaning."""

from dataclasses import dataclass, field, replace
from typing import Any

from . import keys


@dataclass(frozen=True)
class AlignmentSystem:
    """Each field is a key of `[[systems]]`, and of `[defaults]`."""

    name: str = ""
    note: str = ""
    measure: str = ""
    threshold: float = 0.0
    published: dict[str, Any] = field(default_factory=dict)


def alignment_systems(found: dict[str, Any]) -> list[AlignmentSystem]:
    systems = [
        keys.filled(AlignmentSystem, own, f"the system {own.get('name', '')!r}")
        for own in keys.system_tables(found)
    ]
    keys.check_names([system.name for system in systems])
    return [replace(system, note=" ".join(system.note.split())) for system in systems]
