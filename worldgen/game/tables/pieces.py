"""The game's building pieces and materials."""

import functools
from dataclasses import dataclass
from typing import NamedTuple

from worldgen.base.datafiles import shared_json

Vector = tuple[float, float, float]
Quaternion = tuple[float, float, float, float]

UNKNOWN_NAME = "unknown name"

_NOT_PIECES = {
    "pickable": "a plant or pickup",
    "item": "an item",
    "scenery": "scenery of unknown shape",
    "brazier": "one of the game's braziers, of unknown shape and fuel",
    "other": "one of the game's objects, of unknown shape",
}


@dataclass(frozen=True)
class Material:
    """Losses are per metre, and always those of the piece that is held up."""

    name: str
    max_support: float
    min_support: float
    vertical_loss: float
    horizontal_loss: float


class Collider(NamedTuple):
    """A box in a prefab's own frame."""

    is_box: bool  # Otherwise it only encloses a mesh, a sphere or a capsule.
    layer: str | None  # `solid`, `nonsolid`, `other`, or `leaf`: solid, but on a hinge, so that support ignores it.
    centre: Vector
    size: Vector
    rotation: Quaternion


@dataclass(frozen=True, kw_only=True)
class PieceType:
    """What is known of one prefab. A field that is None is unknown."""

    prefab: str
    name: str | None
    kind: str
    material: Material | None
    needs_support: bool
    gives_support: bool | None
    com_offset: Vector | None
    strict_com: bool | None
    health: float | None
    burnable: bool | None
    rain_wear: bool | None
    min_tool_tier: int | None
    fire_factor: float | None
    chop_factor: float | None
    base_area: bool | None
    leaky: bool
    hollow: bool  # Whether its meshes are known not to be convex.
    colliders: tuple[Collider, ...]

    @property
    def is_modelled(self) -> bool:
        """Whether enough is known to compute its support."""
        return bool(self.material and self.colliders)

    @property
    def is_ground(self) -> bool:
        """Whether it has no wear component, so that it grounds whatever touches it."""
        return self.kind == "scenery"


@functools.cache
def materials() -> dict[str, Material]:
    return {name: Material(name, **row) for name, row in shared_json("pieces.json")["materials"].items()}


@functools.cache
def piece_types() -> dict[str, PieceType]:
    """Return all types by prefab. Letter case matters, as it does to the game."""
    types = {}
    for prefab, row in shared_json("pieces.json")["pieces"].items():
        colliders = tuple(Collider(*collider) for collider in row["colliders"])
        linked = {"material": materials().get(row["material"]), "colliders": colliders}
        listed = {name: prefab in shared_json("pieces.json")[name] for name in ("leaky", "hollow")}
        types[prefab] = PieceType(prefab=prefab, **row | linked | listed)
    return types


@functools.cache
def _groups() -> dict[str, str]:
    return {prefab: group for group, prefabs in shared_json("pieces.json")["not_pieces"].items() for prefab in prefabs}


def known_prefabs() -> set[str]:
    """Return the names of all pieces, and of all the game's objects that are known not to be any."""
    return {*piece_types(), *_groups()}


def outcrops() -> dict[str, str]:
    """Return what grounds a piece as the terrain does: `rock` or `tree`, by prefab."""
    return {prefab: kind for kind, prefabs in shared_json("pieces.json")["outcrops"].items() for prefab in prefabs}


def display_name(prefab: str) -> str:
    """Return the name that players know, or else the prefab's. Ruin parts borrow the names of unrelated pieces."""
    piece = piece_types().get(prefab)
    return piece.name if piece and piece.name and piece.kind != "world_piece" else prefab


def why_unmodelled(prefab: str) -> str | None:
    """Return why a prefab's support cannot be computed, or None if it can."""
    piece = piece_types().get(prefab)
    if piece is None:
        group = _groups().get(prefab)
        return _NOT_PIECES.get(group, f"a {group}") if group else UNKNOWN_NAME
    if piece.is_modelled:
        return None
    if piece.is_ground:
        return "scenery, which counts as ground"
    if piece.kind in ("vehicle", "placed_item"):
        return f"a {piece.kind.replace('_', ' ')}"
    return "material unknown" if piece.colliders else "shape unknown"


class Recipe(NamedTuple):
    """A piece's recipe. If the piece is not buildable, it is in no build menu, and its cost may be a placeholder."""

    buildable: bool
    station: str | None
    cost: dict[str, int]


class Item(NamedTuple):
    """A material. None is unknown."""

    name: str | None
    weight: float | None
    stack: int | None
    through_portals: bool | None


def recipe_of(prefab: str) -> Recipe | None:
    """Return a piece's recipe, or that of its twin if it has left the build menu for one."""
    costs = shared_json("costs.json")
    row = costs["pieces"].get(costs["replaced_by"].get(prefab, prefab))
    return row and Recipe(**row)


def item_of(prefab: str) -> Item:
    return Item(**shared_json("costs.json")["items"][prefab])


def station_names() -> dict[str, str]:
    """Return the display names of the stations by prefab, in the order in which players get them."""
    return shared_json("costs.json")["stations"]
