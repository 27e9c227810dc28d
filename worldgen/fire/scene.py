"""A building and its conditions in the form that the fire's kernels read."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from worldgen.base.arrays import Array, record_array, record_type
from worldgen.building.boxes import gap_to_segment
from worldgen.building.index import around, box_of, first_near, next_near
from worldgen.building.model import Building
from worldgen.building.support import NONE
from worldgen.compiled.jit import kernel
from worldgen.fire.cinders import CINDER
from worldgen.fire.conditions import FireConditions
from worldgen.fire.fireplaces import Fireplace, flame_of
from worldgen.fire.shelter import Space
from worldgen.game.biomes import Biome
from worldgen.game.tables.fire import FIRES, Ignition, fire_data, fireplace_types, spawner_names
from worldgen.game.tables.pieces import PieceType, Vector, piece_types
from worldgen.game.tables.spawns import base_entries, weather_shares

_TOOL_TIER = 2
_MOST_IN_CAPSULE = 20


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
    targets=(int, _MOST_IN_CAPSULE),
    target_count=int,
)
SHIELD = record_type(piece=int, position=_POINT)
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
    middle=_POINT,
    lit_piece=int,
    lit_point=_POINT,
    lit_fire=int,
    lit_spawner=int,  # The fire or the impact at the start.
    sky_source=int,
    lit_source=int,
)


class Scene(NamedTuple):
    """All that is the same in every run. A source is a fireplace's position among them, or one of the setting's."""

    settings: Array  # One `SETTING`.
    pieces: Array
    flames: Array
    shields: Array
    weathers: Array
    characters: Array  # [character, 3], at their feet.
    spawners: Array
    cinders: Array
    fire_kinds: Array


def damage_of(kind: PieceType) -> list[float] | None:
    """Return what a hit by each kind of fire costs a burnable piece, or None if that is unknown."""
    if kind.fire_factor is None or kind.chop_factor is None or kind.health is None:
        return None
    fires = [fire_data()["fires"][name] for name in FIRES]
    hits = [fire["fire_damage"] * kind.fire_factor + fire["chop_damage"] * kind.chop_factor for fire in fires]
    return hits if (kind.min_tool_tier or 0) <= _TOOL_TIER else [0.0, 0.0]


def _pieces(building: Building, centres: Array) -> Array:
    pieces, rows = np.zeros(len(building.pieces), PIECE), {}
    for prefab in {piece.prefab for piece in building.pieces}:
        kind = piece_types().get(prefab)
        damage = damage_of(kind) if kind and kind.burnable else None
        flags = bool(kind and kind.burnable), bool(kind and kind.rain_wear)
        rows[prefab] = (kind.health if kind and damage else np.inf, damage or (0, 0), *flags, (0, 0, 0), NONE)
    pieces[:] = [rows[piece.prefab] for piece in building.pieces]
    pieces["rain_from"] = centres
    return pieces


@kernel
def _boxes_in_capsule(space: Space, start: Vector, end: Vector, radius_m: float, own: int, out: Array) -> int:
    region, count = around(start, end, radius_m), 0
    leaf = first_near(space.tree, region)
    while leaf:
        number, leaf = box_of(space.tree, leaf), next_near(space.tree, region, leaf)
        box = space.boxes[number]
        if box.seen_by_fire and box.piece != own and gap_to_segment(box, start, end) <= radius_m:
            out[count], count = number, count + 1
    return count


def _targets(space: Space, pieces: Array, own: int, position: Vector, capsule: Ignition) -> Array:
    """The game looks at 20 colliders, in an order that is not known. We take the worst case: the nearest that burn."""
    start, end = (tuple(np.add(position, end).tolist()) for end in (capsule.start, capsule.end))
    room = np.empty(len(space.boxes), np.int64)
    found = room[: _boxes_in_capsule(space, start, end, float(capsule.radius), own, room)]
    found = found[pieces["burnable"][space.boxes["piece"][found]]]
    return found[np.linalg.norm(space.boxes["centre"][found] - start, axis=1).argsort()[:_MOST_IN_CAPSULE]]


def spawner_number(prefab: str) -> int:
    """Return a prefab's position in `Scene.spawners`, or `NONE` if it throws no cinders."""
    return spawner_names().index(prefab) if fire_data()["spawners"].get(prefab, {}).get("enabled") else NONE


def _flames(building: Building, space: Space, pieces: Array, fireplaces: Sequence[Fireplace]) -> Array:
    flames = np.zeros(len(fireplaces), FLAME).view(np.recarray)
    for source, (flame, fireplace) in enumerate(zip(flames, fireplaces, strict=True)):
        number, kind = building._index_of(fireplace.line), fireplace_types()[fireplace.prefab]
        flame.piece, flame.source, flame.spawner = number, source, spawner_number(fireplace.prefab)
        flame.position, flame.top = fireplace.position, flame_of(building.pieces[number], kind)
        flame.fuel = np.inf if kind.infinite else kind.max_fuel
        flame.burn_rate, flame.smokes, flame.block_check = 1 / kind.seconds_per_fuel, kind.smokes, kind.block_check
        # A fire that its smoke chokes relights whenever that clears, so it stays a danger.
        flame.out = fireplace.blocked_by == "terrain" or (fireplace.wet and kind.can_turn_off)
        if kind.ignite:
            flame.interval, flame.chance, flame.budget = kind.ignite[:3]
            targets = _targets(space, pieces, number, fireplace.position, kind.ignite)
            flame.targets[: len(targets)], flame.target_count = targets, len(targets)
    return flames.view(np.ndarray).astype(FLAME)


def _weathers(conditions: FireConditions) -> Array:
    shares = weather_shares(Biome.ASHLANDS, ()) if conditions.biome == Biome.ASHLANDS else {}
    cinders, rows = list(fire_data()["cinders"]), []
    for name, share in ({conditions.weather: 1.0} if conditions.weather else shares).items():
        row: tuple[object, ...] = (share, NONE, 0, 1, 0, (0, 0), (0, 0), 0)
        for entry in base_entries():
            if entry.prefab in cinders and name in entry.needs_weather:
                falls = share, cinders.index(entry.prefab), fire_data()["cinder_lift_m"][entry.prefab]
                row = *falls, entry.interval_s, entry.chance_pct, entry.ring_m, entry.group_size, entry.group_radius_m
        rows.append(row)
    return np.array(rows, WEATHER)


def scene_of(
    building: Building, space: Space, centres: Array, fireplaces: Sequence[Fireplace], conditions: FireConditions
) -> Scene:
    """Return a scene in which nothing is lit on purpose, nobody stands, and no time passes."""
    data, settings = fire_data(), np.zeros(1, SETTING)
    pieces = _pieces(building, centres)
    flames = _flames(building, space, pieces, fireplaces)
    flames["fuel"] += np.inf if conditions.keep_fed else 0
    pieces["flame"][flames["piece"]] = np.arange(len(flames))
    for name in ("rain", "wind", "smoke"):
        settings[name] = getattr(conditions, name)
    settings["grass_burns"], settings["middle"] = conditions._grass_burns, (centres.min(0) + centres.max(0)) / 2
    settings["lit_piece"] = settings["lit_fire"] = settings["lit_spawner"] = NONE
    settings["sky_source"], settings["lit_source"] = len(flames), len(flames) + 1
    shields = [
        (number, piece.position)
        for number, piece in enumerate(building.pieces)
        if conditions.shields and piece.prefab == data["shield"]["prefab"]
    ]
    return Scene(
        *(settings, pieces, flames, np.array(shields, SHIELD), _weathers(conditions), np.empty((0, 3))),
        record_array(SPAWNER, data["spawners"].values()),
        record_array(CINDER, data["cinders"].values()),
        record_array(FIRE_KIND, (data["fires"][name] | {"spawner": spawner_number(name)} for name in FIRES)),
    )
