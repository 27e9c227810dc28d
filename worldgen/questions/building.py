"""What the questions about a building share: its pieces, its site, and the first fields of their JSON."""

from typing import TYPE_CHECKING

from msgspec import Struct

from worldgen.base.warning_log import warn
from worldgen.building.model import Building, Unmodelled
from worldgen.context.context import Context
from worldgen.game.grid import SEA_LEVEL_M
from worldgen.game.positions import Position
from worldgen.questions.requests.buildings import BuildingRequest, RequestWithGround

if TYPE_CHECKING:  # The cost of a blueprint needs none of these.
    from worldgen.building.ground import HeightFunction
    from worldgen.building.structure import Structure


class BaseInfo(Struct, frozen=True):
    """The middle of a base."""

    x: float
    z: float
    ruin_lines: tuple[int, ...]  # The pieces that no player built.

    @classmethod
    def of(cls, building: Building) -> "BaseInfo | None":
        """Return None for a blueprint."""
        return cls(*saved.middle, saved.ruin_lines) if (saved := building.hints.saved) else None


class DocumentWithGround(Struct, frozen=True):
    """The fields that `stability` and `fire` both give. In a base, a piece's `line` is its number."""

    name: str
    base: BaseInfo | None  # None for a blueprint.
    site: Position | None  # The position of `--site`.
    ground_y: float  # The height of the ground, in the building's coordinates.
    # `given`, `save` or `recorded`; the file's `terrain_rows`, `contact_points` or `ground_grid`; or a guess, which is
    # `searched` or `bedded`.
    ground_source: str
    unmodelled: tuple[Unmodelled, ...]


def building_of(context: Context, request: BuildingRequest) -> Building:
    """Return the blueprint or the base that a request names."""
    if request.building:
        warn(*request.building.warnings)
        return request.building
    from worldgen.planner.saved_base import read_base

    assert request.base
    return read_base(context.stages, context.require_save("a base"), *request.base)


def terrain_of(context: Context, request: RequestWithGround) -> "HeightFunction | None":
    """Return the terrain at a request's site, if it has one."""
    if request.site is None:
        return None
    from worldgen.planner.site_terrain import building_site

    height = building_site(context.known, *request.site)
    if (depth_m := SEA_LEVEL_M - float(height(0, 0))) > 0:
        warn(f"the site is {depth_m:.1f} m under water; the building stands on the bottom")
    return height


def warn_if_buried(structure: "Structure") -> None:
    """Warn of a ground that covers most of a building, as a world's height given by mistake would."""
    if structure.is_mostly_buried:
        advice = "; give the ground's y in the file, not its height in the world"
        warn(f"most of the building is under the ground{advice if structure.footing.source == 'given' else ''}")
