"""A building and its conditions in the form that the fire's kernels read."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

import numpy as np

from worldgen.base import names
from worldgen.base.arrays import Array, Array1, Array2, record_array, record_type
from worldgen.base.errors import InputError
from worldgen.building.boxes import gap_to_segment
from worldgen.building.bvh import box_of, extents, first_near, next_near, region_around
from worldgen.building.fire.cinders import CINDER
from worldgen.building.fire.conditions import FireConditions, grass_burns
from worldgen.building.fire.fireplaces import Fireplace, flame_of
from worldgen.building.fire.flammability import damage_of
from worldgen.building.fire.raycast import Colliders, colliders_of
from worldgen.building.structure import Structure
from worldgen.building.support import NONE
from worldgen.compiled.jit import kernel
from worldgen.game.biomes import Biome
from worldgen.game.tables.fire import FIRES, fire_data, fireplace_types, spawner_names
from worldgen.game.tables.pieces import Vector, display_name, piece_types
from worldgen.game.tables.spawns import base_entries
from worldgen.game.tables.weather import weather_shares

_MAX_IN_CAPSULE = 20


_POINT, _PAIR = (float, 3), (float, 2)
# `damage` is by kind of fire. `rain_from` is where the piece looks for a roof.
PIECE = record_type(health=float, damage=_PAIR, burnable=bool, rain_wear=bool, rain_from=_POINT, flame=int)
SPAWNER = record_type(interval=float, chance=float, count=int, budget=int, speed=float, offset=float)
FIRE_KIND = record_type(spawner=int, **dict.fromkeys(fire_data()["fires"][FIRES[0]], float))
# A fireplace, or a spawner that was put somewhere on purpose. `targets` are the boxes in its capsule.
FLAME = record_type(
    piece=int,
    source=int,
    position=_POINT,
    top=_POINT,
    fuel=float,
    burn_rate=float,
    out=bool,
    smokes=bool,
    block_check=bool,
    spawner=int,
    interval=int,
    chance=float,
    budget=int,
    targets=(int, _MAX_IN_CAPSULE),
    target_count=int,
)
SHIELD = record_type(piece=int, position=_POINT, fuel=float)
WEATHER = record_type(
    share=float,
    cinder=int,
    lift_m=float,
    interval_s=int,
    chance_pct=float,
    ring_m=_PAIR,
    group_size=(int, 2),
    group_radius_m=float,
)
SETTING = record_type(
    seconds=int,
    rain=bool,
    wind=float,
    grass_burns=bool,
    smoke=bool,
    until_caught=bool,  # A run ends once the building has caught fire.
    middle=_POINT,
    lit_piece=int,
    lit_point=_POINT,
    lit_fire=int,
    lit_spawner=int,  # The fire or the impact at the start.
    sky_source=int,
    lit_source=int,
    sea_m=float,  # Nothing is lit below it.
)
_ABOVE_M = 0.1


class FireScene(NamedTuple):
    """All that is the same in every run. A source is a fireplace's position among them, or one of the setting's."""

    settings: Annotated[Array, SETTING]  # One record.
    pieces: Annotated[Array, PIECE]
    flames: Annotated[Array, FLAME]
    shields: Annotated[Array, SHIELD]
    weathers: Annotated[Array, WEATHER]  # Empty outside the Ashlands.
    characters: Array2[np.float64]  # [character, 3], at their feet.
    spawners: Annotated[Array, SPAWNER]  # These three hold the game's tables.
    cinders: Annotated[Array, CINDER]
    fire_kinds: Annotated[Array, FIRE_KIND]


def _piece_row(prefab: str) -> dict[str, object]:
    kind = piece_types().get(prefab)
    damage = damage_of(kind) if kind and kind.burnable else None
    return {
        "health": kind.health if kind and damage else np.inf,
        "damage": damage or (0, 0),
        "burnable": bool(kind and kind.burnable),
        "rain_wear": bool(kind and kind.rain_wear),
        "rain_from": (0, 0, 0),
        "flame": NONE,
    }


def _pieces(structure: Structure) -> Array:
    building, parts = structure.building, structure.layout.parts
    numbers = {prefab: number for number, prefab in enumerate({piece.prefab for piece in building.pieces})}
    pieces = record_array(PIECE, map(_piece_row, numbers))[[numbers[piece.prefab] for piece in building.pieces]]
    pieces["rain_from"] = parts["position"]
    shaped = parts["box_count"] > 0
    pieces["rain_from"][shaped] = structure.layout.boxes["centre"][parts["first_box"][shaped]]
    return pieces


@kernel
def _boxes_in_capsule(
    space: Colliders, start: Vector, end: Vector, radius_m: float, ignored: int, out: Array1[np.int64]
) -> int:
    region, count = region_around(start, end, radius_m), 0
    leaf = first_near(space.tree, region)
    while leaf:
        number, leaf = box_of(space.tree, leaf), next_near(space.tree, region, leaf)
        box = space.boxes[number]
        if box.seen_by_fire and box.piece != ignored and gap_to_segment(box, start, end) <= radius_m:
            out[count], count = number, count + 1
    return count


def boxes_in_flame(structure: Structure, burnable: Array, fireplace: Fireplace) -> Array:
    """Return the numbers of the boxes that a fireplace's flame can light. `burnable` is by piece.

    The game looks at 20 colliders, in an order that is not known. We take the worst case: the nearest that burn.
    """
    capsule, space = fireplace_types()[fireplace.prefab].ignite, colliders_of(structure)
    if capsule is None:
        return np.empty(0, np.int64)
    start, end = (tuple(np.add(fireplace.position, end).tolist()) for end in (capsule.start, capsule.end))
    room, index = np.empty(len(space.boxes), np.int64), structure.lines.index_of(fireplace.line)
    found = room[: _boxes_in_capsule(space, start, end, float(capsule.radius), index, room)]
    found = found[burnable[space.boxes["piece"][found]]]
    return found[np.linalg.norm(space.boxes["centre"][found] - start, axis=1).argsort(kind="stable")[:_MAX_IN_CAPSULE]]


def spawner_number(prefab: str) -> int:
    """Return a prefab's position in `FireScene.spawners`, or `NONE` if it throws no cinders."""
    return spawner_names().index(prefab) if fire_data()["spawners"].get(prefab, {}).get("enabled") else NONE


def _flames(structure: Structure, pieces: Array, fireplaces: Sequence[Fireplace]) -> Array:
    flames, is_saved = np.zeros(len(fireplaces), FLAME).view(np.recarray), structure.building.hints.saved
    for source, (flame, fireplace) in enumerate(zip(flames, fireplaces, strict=True)):
        number, kind = structure.lines.index_of(fireplace.line), fireplace_types()[fireplace.prefab]
        flame.piece, flame.source, flame.spawner = number, source, spawner_number(fireplace.prefab)
        flame.position, flame.top = fireplace.position, flame_of(structure.building.pieces[number], kind)
        flame.fuel = np.inf if kind.infinite else fireplace.fuel if is_saved else kind.max_fuel
        flame.burn_rate, flame.smokes, flame.block_check = 1 / kind.seconds_per_fuel, kind.smokes, kind.block_check
        # A fire that its smoke chokes relights whenever that clears, so it stays a danger.
        flame.out = fireplace.blocked_by in ("terrain", "water") or (fireplace.wet and kind.can_turn_off)
        if kind.ignite:
            flame.interval, flame.chance, flame.budget = kind.ignite.interval, kind.ignite.chance, kind.ignite.budget
            targets = boxes_in_flame(structure, pieces["burnable"], fireplace)
            flame.targets[: len(targets)], flame.target_count = targets, len(targets)
    return flames.view(np.ndarray).astype(FLAME)


def _weathers(conditions: FireConditions) -> Array:
    shares = weather_shares(Biome.ASHLANDS, ()) if conditions.biome == Biome.ASHLANDS else {}
    if conditions.weather:
        shares = {conditions.weather: 1.0}
    cinders, weathers = list(fire_data()["cinders"]), np.zeros(len(shares), WEATHER)
    weathers["share"], weathers["cinder"], weathers["interval_s"] = list(shares.values()), NONE, 1
    for weather, name in zip(weathers, shares, strict=True):
        for entry in base_entries():
            if entry.prefab in cinders and name in entry.needs_weather:
                weather["cinder"] = cinders.index(entry.prefab)
                weather["lift_m"] = fire_data()["cinder_lift_m"][entry.prefab]
                for field in ("interval_s", "chance_pct", "ring_m", "group_size", "group_radius_m"):
                    weather[field] = getattr(entry, field)
    return weathers


def scene_of(structure: Structure, fireplaces: Sequence[Fireplace], conditions: FireConditions) -> FireScene:
    """Return a scene in which nothing is lit on purpose, nobody stands, and no time passes."""
    data, settings = fire_data(), np.zeros(1, SETTING)
    pieces = _pieces(structure)
    flames, centres = _flames(structure, pieces, fireplaces), pieces["rain_from"]
    if conditions.keep_fed:
        flames["fuel"] = np.inf
    pieces["flame"][flames["piece"]] = np.arange(len(flames))
    for name in ("rain", "wind", "smoke"):
        settings[name] = getattr(conditions, name)
    settings["grass_burns"], settings["middle"] = grass_burns(conditions), (centres.min(0) + centres.max(0)) / 2
    settings["lit_piece"] = settings["lit_fire"] = settings["lit_spawner"] = NONE
    settings["sky_source"], settings["lit_source"] = len(flames), len(flames) + 1
    settings["sea_m"] = structure.footing.sea_m
    are_full = conditions.keep_fed or not structure.building.hints.saved
    shields = [
        (number, piece.position, data["shield"]["max_fuel"] if are_full else piece.fuel or 0)
        for number, piece in enumerate(structure.building.pieces)
        if conditions.shields and piece.prefab == data["shield"]["prefab"]
    ]
    return FireScene(
        settings=settings,
        pieces=pieces,
        flames=flames,
        shields=np.array(shields, SHIELD),
        weathers=_weathers(conditions),
        characters=np.empty((0, 3)),
        spawners=record_array(SPAWNER, data["spawners"].values()),
        cinders=record_array(CINDER, data["cinders"].values()),
        fire_kinds=record_array(FIRE_KIND, (data["fires"][name] | {"spawner": spawner_number(name)} for name in FIRES)),
    )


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


def with_manual_ignition(
    scene: FireScene, structure: Structure, line: int | None, source: str
) -> tuple[FireScene, int]:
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
