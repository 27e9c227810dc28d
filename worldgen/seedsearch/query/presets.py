"""Ready-made searches. Their figures are read from `worldgen survey --seeds 1000`.

Between 3 % and 50 % of worlds meet each figure. A few figures only exclude long walks and flooded sectors.
"""

from dataclasses import dataclass

from worldgen.base import names
from worldgen.base.errors import InputError


@dataclass(frozen=True)
class Preset:
    """A search that has a name. Its texts can be given to `search`, changed or not."""

    name: str
    summary: str
    want: tuple[str, ...]
    prefer: tuple[str, ...]
    avoid: tuple[str, ...] = ()


PRESETS = (
    Preset(
        name="gentle-start",
        summary="A large island with Peaceful Meadows, Eikthyr and the Elder on it",
        want=(
            "start island area 400",
            "Peaceful Meadows within 1600 of start walkable",
            "Eikthyr within 480 of start walkable",
            "The Elder within 1900 of start walkable",
        ),
        prefer=(
            "Peaceful Meadows within 1200 of start",
            "Haldor within 1900 of start walkable",
            "start island area 550",
        ),
    ),
    Preset(
        name="boss-rush",
        summary="The first five bosses, all near the start",
        want=(
            "The Elder within 1900 of start",
            "Bonemass within 2900 of start",
            "Moder within 2500 of start",
            "Yagluth within 3900 of start",
        ),
        prefer=("early bosses of start",),
    ),
    Preset(
        name="on-foot",
        summary="Eikthyr, the Elder, Bonemass and Moder without a boat",
        want=(
            "Eikthyr within 1200 of start walkable",
            "The Elder within 2800 of start walkable",
            "Bonemass within 3900 of start walkable",
            "Moder within 3600 of start walkable",
        ),
        prefer=("Bonemass of start walkable", "Moder of start walkable", "Haldor of start walkable"),
    ),
    Preset(
        name="iron",
        summary="Sunken crypts close together, within a walk of the start",
        want=("Sunken Crypts within 2900 of start count 6 together 300 walkable",),
        prefer=("Sunken Crypts count 22 walkable", "Sunken Crypts within 2200 of start walkable"),
    ),
    Preset(
        name="traders",
        summary="Haldor and Hildir on foot, and the Bog Witch near",
        want=(
            "Haldor within 1900 of start walkable",
            "Hildir within 3400 of start walkable",
            "The Bog Witch within 3300 of start",
        ),
        prefer=("traders of start walkable",),
    ),
    Preset(
        name="big-island",
        summary="A very large start island, with Swamp and Mountain on it",
        want=(
            "start island area 800",
            "Swamp within 2200 of start walkable",
            "Mountain within 1500 of start area 20 walkable",
        ),
        prefer=("start island area 1000",),
    ),
    Preset(
        name="big-group",
        summary="Room and iron for about ten players, all on foot",
        want=("start island area 400", "Sunken Crypts within 2900 of start count 6 walkable"),
        prefer=(
            "start island area 550",
            "Sunken Crypts count 22 walkable",
            "The Elder within 1900 of start walkable",
            "Haldor within 1900 of start walkable",
        ),
    ),
    Preset(
        name="taming",
        summary="Starred boars and wolves near the start, and Lox Plains not far",
        want=(
            "Dark Meadows within 2300 of start area 5",
            "Wolf Mountain within 3000 of start",
            "Lox Plains within 5700 of start area 5",
        ),
        prefer=(
            "Dark Meadows within 2300 of start",
            "Wolf Mountain within 3000 of start",
            "Lox Plains within 3800 of start",
        ),
    ),
    Preset(
        name="star-hunting",
        summary="Fortress Mountain and other variants that raise stars, near the start",
        want=(
            "Fortress Mountain within 2900 of start",
            "Dark Meadows within 2600 of start area 5",
            "Rock Black Forest within 3100 of start area 5 or Pinetree Black Forest within 3100 of start area 5",
        ),
        prefer=(
            "Fortress Mountain within 2900 of start",
            "Dark Meadows within 2300 of start",
            "Wolf Mountain within 4200 of start",
        ),
    ),
)


def resolve_preset(typed: str) -> Preset:
    if not isinstance(typed, str):
        raise InputError(f"a preset's name is a text, not {names.short_repr(typed)}")
    by_name = {preset.name: preset for preset in PRESETS}
    return by_name[names.resolve(typed, by_name, "preset")]
