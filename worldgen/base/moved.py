"""Modules that have moved since a release. A pickle names each class by its module, so old names must still import."""

import importlib
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec
from types import ModuleType

# Those that held a part of a `World`, or a public record.
MOVED = {
    "worldgen.biome": "worldgen.game.biomes",
    "worldgen.errors": "worldgen.base.errors",
    "worldgen.fire": "worldgen.building.fire",
    "worldgen.fire.areas": "worldgen.building.fire.areas",
    "worldgen.fire.conditions": "worldgen.building.fire.conditions",
    "worldgen.fire.fireplaces": "worldgen.building.fire.fireplaces",
    "worldgen.fire.spread": "worldgen.building.fire.spread",
    "worldgen.locations.table": "worldgen.game.tables.locations",
    "worldgen.nearby": "worldgen.planner.nearby_variants",
    "worldgen.placements": "worldgen.variants.placements",
    "worldgen.sectors": "worldgen.variants.sectors",
    "worldgen.seeds": "worldgen.game.seeds",
    "worldgen.spawn.settings": "worldgen.game.modifiers",
    "worldgen.variant_table": "worldgen.game.tables.variants",
    "worldgen.vegetation.table": "worldgen.game.tables.vegetation",
}


class MovedModules:
    """A finder and loader for `sys.meta_path`, which answers an old name with today's module."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        """Take charge of importing an old name, and leave all others to Python."""
        return ModuleSpec(name, self) if name in MOVED else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        """Leave it to Python to make the empty module that `exec_module` replaces."""

    def exec_module(self, module: ModuleType) -> None:
        """Put today's module in the place of the old one."""
        sys.modules[module.__name__] = importlib.import_module(MOVED[module.__name__])


def keep_old_names_importable() -> None:
    """Let the old names be imported from now on."""
    sys.meta_path.insert(0, MovedModules())  # First, or Python would load a second copy of a moved package's modules.
