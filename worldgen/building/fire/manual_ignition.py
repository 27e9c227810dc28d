"""A fire that is started on purpose, by any of the seven cinder spawners."""

import numpy as np

from worldgen.base import names
from worldgen.base.errors import InputError
from worldgen.building.bvh import extents
from worldgen.building.fire.scene import FLAME, FireScene, spawner_number
from worldgen.building.structure import Structure
from worldgen.building.support import NONE
from worldgen.game.tables.fire import FIRES, fire_data
from worldgen.game.tables.pieces import display_name

_ABOVE_M = 0.1


def _target(scene: FireScene, structure: Structure, line: int | None, source: str) -> int:
    building, layout = structure.building, structure.layout
    burnable = scene.pieces["burnable"] & (layout.parts["box_count"] > 0)
    if line is None:
        if not burnable.any():
            raise InputError("no piece of this building is known to burn")
        away_m = np.linalg.norm(scene.pieces["rain_from"] - scene.settings["middle"], axis=1)
        return int(np.where(burnable, away_m.round(4), np.inf).argmin())
    number = structure.lines.index_of(line)
    name = names.short_repr(display_name(building.pieces[number].prefab))
    if not layout.parts["box_count"][number]:
        raise InputError(f"the shape of {structure.lines.subject(line)}, {name}, is unknown, so it cannot be lit")
    if source in FIRES and not burnable[number]:
        raise InputError(f"{structure.lines.subject(line)}, {name}, is not known to burn")
    return number


def with_arson(scene: FireScene, structure: Structure, line: int | None, source: str) -> tuple[FireScene, int]:
    """Return a scene with a source on a piece, or else on the burnable one nearest the middle; and that piece's line.

    A fire stands in the piece, as when a flame lights it. A campfire or a bonfire stands on top of it for the whole
    time, and a projectile strikes there once.
    """
    building, layout = structure.building, structure.layout
    number, settings, flames = _target(scene, structure, line, source), scene.settings.copy(), scene.flames
    box = layout.boxes[layout.parts["first_box"][number] :][:1]
    point = box["centre"][0] + (0, 0 if source in FIRES else extents(box)[0, 1] + _ABOVE_M, 0)
    if source in FIRES or fire_data()["spawners"][source]["on_projectile_hit"]:
        settings["lit_piece"], settings["lit_point"], settings["lit_spawner"] = number, point, spawner_number(source)
        settings["lit_fire"] = FIRES.index(source) if source in FIRES else NONE
    else:
        flames = np.zeros(len(scene.flames) + 1, FLAME)
        flames[:-1], added = scene.flames, flames[-1:]
        added["piece"], added["source"], added["spawner"] = number, settings["lit_source"], spawner_number(source)
        added["position"], added["top"], added["fuel"] = point, point, np.inf
    return scene._replace(settings=settings, flames=flames), building.pieces[number].line
