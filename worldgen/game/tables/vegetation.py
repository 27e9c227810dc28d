"""The game's vegetation entries, and what variants change about them."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import cast

from worldgen.base.datafiles import shared_json
from worldgen.game.biomes import Biome
from worldgen.game.tables.entries import BASE, Entry, Range, fields_of
from worldgen.game.tables.variants import Variant


@dataclass(frozen=True, kw_only=True)
class VegetationEntry(Entry):
    enabled: bool
    groups: Range | None
    one_group_chance: float | None
    insist: bool  # Fifty tries for each group, not one.
    scale: Range
    lean_deg: float
    follow_ground_chance: float
    mask: Range | None
    relief_radius_m: float | None
    relief_m: Range | None
    forest: Range | None
    floats: bool
    lift_m: float
    creation_draws: int  # What the object's own start-up code takes from the generator.
    needs_free_spot: bool = field(default=True, repr=False)  # Nothing solid may be above or below it.

    @property
    def most_objects(self) -> int:
        """The most that it can place in one zone."""
        return int(self.groups[1] if self.groups else 1) * self.group_size[1]

    def blockers(self, variants: Sequence[Variant]) -> list[str]:
        """Return the names of those of a sector's variants that remove this entry."""
        return [variant.name for variant in variants if self.name in variant.blocked_vegetation]

    def removed_by(self, variant: str) -> "VegetationChange":
        return VegetationChange(
            name=self.display_name, prefab=self.prefab, entry=self.name, change="removed", source=variant
        )

    def as_addition(self) -> "VegetationChange":
        return VegetationChange(
            name=self.display_name,
            prefab=self.prefab,
            entry=self.name,
            change="added",
            source=self.source,
            needs_level_ground=self.tilt_deg == (0, 0),
        )

    def belongs(self, variants: Sequence[Variant]) -> bool:
        """Return whether this entry is a base one, or comes from one of a sector's variants."""
        return self.source == BASE or any(variant.name == self.source for variant in variants)


@dataclass(frozen=True)
class VegetationChange:
    """An entry that a variant adds or removes."""

    name: str
    prefab: str
    entry: str
    change: str  # `added` or `removed`.
    source: str  # The variant that does it.
    needs_level_ground: bool = False  # Its slope may be 0 to 0 degrees, so it almost never appears.


VegetationList = tuple[VegetationEntry, ...]


def vegetation_prefabs() -> dict[str, tuple[str, str]]:
    """Return the display name and the kind of everything that the game scatters."""
    return shared_json("vegetation.json")["prefabs"]


@functools.cache
def game_vegetation() -> VegetationList:
    """Return the game's enabled entries, in the order in which it runs them."""
    entries = []
    for row in shared_json("vegetation.json")["entries"]:
        fields = fields_of(row)
        _, relief, source = fields.pop("order"), fields.pop("relief"), fields.pop("variant") or BASE
        fields |= {"relief_radius_m": relief and relief["radius_m"], "relief_m": relief and tuple(relief["range_m"])}
        display_name, kind = vegetation_prefabs()[row["prefab"]]
        entries.append(VegetationEntry(display_name=display_name, kind=kind, source=source, enabled=True, **fields))
    return tuple(entries)


def game_vegetation_of(variant_name: str) -> VegetationList:
    """Return the entries that the game gives the variant of this name."""
    return tuple(entry for entry in game_vegetation() if entry.source == variant_name != BASE)


def vegetation_entries(variants: Sequence[Variant]) -> VegetationList:
    """Return the enabled entries in the order in which the game runs them: its own, then those of some variants."""
    entries = [entry for entry in game_vegetation() if entry.source == BASE]
    for variant in variants:
        added = game_vegetation_of(variant.name) if variant.vegetation is None else variant.vegetation
        entries += cast(VegetationList, added)
    return tuple(entry for entry in entries if entry.enabled)


def vegetation_changes(biomes: Biome, variants: Sequence[Variant]) -> tuple[VegetationChange, ...]:
    """Return what some variants on one sector add to its biome and remove from it."""
    changes = []
    for entry in vegetation_entries(variants):
        if entry.biomes & biomes and (entry.most_objects or entry.source == BASE):
            blockers = entry.blockers(variants)
            changes += [entry.removed_by(blocker) for blocker in blockers]
            if entry.source != BASE and not blockers:
                changes.append(entry.as_addition())
    return tuple(changes)
