"""`World`, the public face of a seed. It checks what it is given, and leaves the work to `Stages`."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, NamedTuple, SupportsIndex, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from worldgen import dispatch
from worldgen.base import files
from worldgen.base.arrays import read_only
from worldgen.base.errors import InputError
from worldgen.base.lazy import cached_once
from worldgen.base.warning_log import warn
from worldgen.context.context import Context, FogChoice
from worldgen.context.world_file import WorldFile
from worldgen.game.biomes import BY_INDEX, Biome
from worldgen.game.catalogue import resolve_types
from worldgen.game.coordinates import checked_axis, checked_point, checked_points
from worldgen.game.modifiers import SpawnSettings
from worldgen.game.pin_files import Pins, given_pins
from worldgen.game.seeds import Seed
from worldgen.game.tables.locations import Location
from worldgen.game.tables.variant_file import as_table, plain_table, table_of_plain
from worldgen.game.tables.variants import Variant, VariantTable
from worldgen.locations.saved import LISTED, SavedLocations
from worldgen.questions.requests import Request
from worldgen.questions.requests.files import MapRequest
from worldgen.saves.save import Save, checked_save
from worldgen.stages.reach import ReachMap
from worldgen.stages.stages import Stages
from worldgen.terrain import points
from worldgen.terrain.base_points import base_at
from worldgen.terrain.waters import Rivers
from worldgen.variants.sector_cells import Placement
from worldgen.variants.sectors import Sector

_Request = TypeVar("_Request", bound=Request)
_NOTEBOOK_PX = 1024
_PICKLE_FORMAT = 1  # It includes the fields of `Variant`, `SpawnEntry` and `VegetationEntry`.
_FLAGS = np.array(BY_INDEX, np.uint16)


class Sample(NamedTuple):
    """Terrain on a grid, indexed [z, x]. Outside the world it is Ocean at -1000 m, as on the game's own grid."""

    biomes: NDArray[np.uint8]  # Biome indices.
    heights: NDArray[np.float32]


class World:
    """A Valheim 1.0 world, exactly as the game generates it. Each stage is computed on first use and kept.

    `seed` is the seed text if it is a `str`, digits included, and the seed integer if it is an `int`. `variant_table`
    is the path of a changed table, or one from `load_variant_table`. Positions are metres, x east and z north; the
    terrain's methods take scalars or arrays, which broadcast. A world may be shared between threads.
    """

    def __init__(
        self,
        seed: str | SupportsIndex,
        worldgen_version: int = 2,
        *,
        variant_table: Iterable[Variant] | files.PathLike | None = None,
    ) -> None:
        self.stages = Stages(Seed.of(seed, worldgen_version), as_table(variant_table))

    @classmethod
    def of(cls, stages: Stages) -> "World":
        """Return the world of some stages."""
        world = cls.__new__(cls)
        world.stages = stages
        return world

    @cached_once
    def _logged_warnings(self) -> set[str]:
        return set()

    def context(
        self, save: Save | None = None, settings: SpawnSettings | None = None, fog: FogChoice = None
    ) -> Context:
        """Return the context in which a function is asked about this world. A save brings its own locations."""
        stages, file = self.stages, None
        if save is not None:
            file = WorldFile(checked_save(save).header, save)
            if save.header and save.header.seed != self.seed:
                raise InputError("the save has another seed than the world")
            if save.data.locations and not stages.saved:
                stages = Stages(stages.seed, stages.table, save.data.locations)
        context = Context(stages.seed, stages.table, file, open_stages=lambda *_: stages)
        return context.with_settings(settings).with_fog(fog)

    def result_of(
        self,
        request: _Request,
        save: Save | None = None,
        settings: SpawnSettings | None = None,
        fog: FogChoice = None,
        make: Callable[[Context, _Request], object] | None = None,
        *,
        pins: Pins = (),
    ) -> Any:
        """Ask a question about this world, and return the result. Each warning is logged once for a world."""
        answer = dispatch.ask(replace(self.context(save, settings, fog), pins=given_pins(pins)), request, make)
        warn(*(text for text in answer.warnings if text not in self._logged_warnings))
        self._logged_warnings.update(answer.warnings)
        return answer.result

    def __repr__(self) -> str:
        return f"World({self.stages.seed.given!r}, worldgen_version={self.worldgen_version})"

    def _repr_png_(self) -> bytes:
        """A notebook shows a world as its map."""
        from worldgen.render.image import png_file
        from worldgen.render.map.picture import draw_map

        return png_file(self.result_of(MapRequest(_NOTEBOOK_PX), make=draw_map))

    def __getstate__(self) -> dict[str, Any]:
        """Pickle what decides the world as plain values, so that a pickle names no class of ours but this one."""
        seed, saved = self.stages.seed, self.stages.saved
        return {
            "format": _PICKLE_FORMAT,
            "seed": (seed.value, seed.worldgen_version, seed.typed),
            "variant_table": plain_table(self.stages.table),
            "locations": saved and (saved.version, saved.rows.tobytes(), saved.names),
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "format" not in state:  # The first two releases pickled the records themselves.
            seed, table, locations = state["_seed"], state["_table"], state.get("_saved")
        elif state["format"] == _PICKLE_FORMAT:
            seed, table, locations = Seed(*state["seed"]), table_of_plain(state["variant_table"]), state["locations"]
        else:
            raise InputError("this world was pickled by a newer version of worldgen; upgrade to open it")
        saved = locations and SavedLocations(locations[0], np.frombuffer(locations[1], LISTED), locations[2])
        self.stages = Stages(seed, table, saved)

    @property
    def seed(self) -> int:
        """The seed integer."""
        return self.stages.seed.value

    @property
    def seed_text(self) -> str:
        """The seed text as given, or one that gives the seed integer when typed into the game."""
        return self.stages.seed.text

    @property
    def worldgen_version(self) -> int:
        """0, 1 or 2. Worlds made since the Mistlands update have 2."""
        return self.stages.seed.worldgen_version

    @property
    def variant_table(self) -> VariantTable:
        """The variants that this world places, in the game's order."""
        return self.stages.table

    def biome(self, x: ArrayLike, z: ArrayLike) -> Any:
        """Return the `Biome` at a point, or an array of flag values."""
        indices = points.biomes_at(self.stages.terrain, *checked_points(x, z))
        return read_only(_FLAGS[indices]) if indices.ndim else Biome.from_index(int(indices))

    def height(self, x: ArrayLike, z: ArrayLike) -> Any:
        """Return the height in float32 metres. Sea level is 30; beyond the world's edge the height is -400."""
        return read_only(self.stages.ground_at(*checked_points(x, z)).height_m)

    def ground_mask(self, x: ArrayLike, z: ArrayLike) -> Any:
        """Return the game's ground mask: lava in the Ashlands, soil in the Mistlands, 0 in the Deep North, else 1."""
        return read_only(self.stages.ground_at(*checked_points(x, z)).mask)

    def green_mask(self, x: ArrayLike, z: ArrayLike) -> Any:
        """Return the ground mask's green channel, which is 0 outside the Deep North."""
        return read_only(points.green_at(self.stages.terrain, *checked_points(x, z)))

    def base_height(self, x: ArrayLike, z: ArrayLike) -> Any:
        """Return the dimensionless height from which the biomes follow."""
        return read_only(base_at(self.stages.terrain, *checked_points(x, z)))

    def forest_factor(self, x: ArrayLike, z: ArrayLike) -> Any:
        """Return the forest factor. Lower is denser, and below 1.15 counts as forest."""
        return read_only(points.forest_at(*checked_points(x, z)))

    def sample(self, xs: ArrayLike, zs: ArrayLike) -> Sample:
        """Return biomes and heights on the grid with these columns and rows; faster than asking for its points."""
        biomes, ground = self.stages.sample(checked_axis(xs), checked_axis(zs))
        return Sample(read_only(biomes), read_only(ground.height_m))

    def sector_at(self, x: float, z: float) -> Sector:
        """Return the sector that the game consults at a point. Within 12 m of a border its biome can differ."""
        return self.stages.sector_at(*checked_point(x, z))

    def variants_at(self, x: float, z: float) -> tuple[str, ...]:
        """Return the names of the variants at a point, in the game's order."""
        return tuple(variant.name for variant in self.stages.variants_of(self.sector_at(x, z).number))

    def star_multiplier(self, x: float, z: float) -> float:
        """Return the factor by which the variants at a point raise the chance of each star."""
        return float(self.stages.star_multipliers[self.sector_at(x, z).number])

    def locations(self, *names: str) -> tuple[Location, ...]:
        """Return locations in the order placed: all of them, or those of some names.

        A name is a display name, a prefab, `bosses`, `traders`, or `landmarks` for those two and the start temple.
        Only as many types are placed as the names need. The world of a `Save` gives the saved ones.
        """
        return self.stages.locations(resolve_types(names or "all"))

    def reach(self, x: float, z: float) -> str:
        """Return how to get to a point from the start temple: `walk` (wading too), `swim` or `boat`."""
        return str(ReachMap(self.stages.swim_grid).at(*checked_point(x, z)).reach)

    def widest_swim(self, x: float, z: float) -> int | None:
        """Return about how many metres the widest swim on the best way there is: 0 on foot, and None past 100."""
        way = ReachMap(self.stages.swim_grid).at(*checked_point(x, z))
        return 0 if way.reach == "walk" else way.swim_m

    @property
    def rivers(self) -> Rivers:
        """Lakes, rivers and streams."""
        return self.stages.waters.rivers

    @property
    def biome_grid(self) -> NDArray[np.uint8]:
        """Biome indices on the game's grid, [z, x], 2048 x 2048. Sample k lies at (k - 1024) * 12 + 6 m."""
        return self.stages.biome_grid

    @property
    def height_grid(self) -> NDArray[np.float32]:
        """Heights on the same grid; -1000 outside the world."""
        return self.stages.height_grid

    @property
    def sector_grid(self) -> NDArray[np.int32]:
        """Sector numbers on the same grid."""
        return self.stages.sector_grid

    @property
    def sectors(self) -> tuple[Sector, ...]:
        """All sectors, in the game's order."""
        return self.stages.sectors

    @property
    def placements(self) -> tuple[Placement, ...]:
        """Every variant that the game places: in table order, and within a variant in the order made."""
        return self.stages.placements

    @property
    def missing_variants(self) -> tuple[str, ...]:
        """The names of the variants that this world lacks."""
        present = {variant.name for variant, _ in self.stages.assignments}
        return tuple(variant.name for variant in self.stages.table if variant.name not in present)
