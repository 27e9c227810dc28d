"""Played worlds, and their bases as buildings."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from numpy.typing import ArrayLike

from worldgen import dispatch
from worldgen.base import files
from worldgen.base.arrays import Array
from worldgen.base.errors import InputError
from worldgen.base.warning_log import warn
from worldgen.context.context import Context, FogChoice
from worldgen.game.modifiers import SpawnSettings
from worldgen.game.tables.variant_file import as_table
from worldgen.game.tables.variants import Variant
from worldgen.questions.requests.checks import StarsRequest
from worldgen.questions.requests.world import SaveRequest
from worldgen.saves import save as stored
from worldgen.saves.explored import Characters, character_paths
from worldgen.saves.metadata import refuse_terrain_mod, seed_of
from worldgen.stages import Stages
from worldgen.world import World

if TYPE_CHECKING:
    from worldgen.building.model import Building
    from worldgen.questions.save import SaveSummary
    from worldgen.spawn.star_reports import SaveStarReport


class Save(stored.Save):
    """A played world, as the game last saved it. `read_save` gives one."""

    def open_world(self, *, variant_table: Iterable[Variant] | files.PathLike | None = None) -> World:
        """Return its world, which has the save's locations in place of those that follow from the seed."""
        if self.header is None:
            raise InputError("the seed of this save is unknown, since its .fwl file is not beside it")
        refuse_terrain_mod(self.header)
        return World.of(Stages(seed_of(self.header), as_table(variant_table), self.data.locations))


def read_save(path_or_name: files.PathLike, save_dir: files.PathLike | None = None) -> Save:
    """Read all of a played world, named as for `read_world`, or a lone `.db` file. Its warnings are logged.

    A damaged file raises `InputError`. A save that lacks a chunk is returned, and is not `complete`.
    """
    save = stored.read_save(path_or_name, save_dir)
    warn(*save.warnings)
    return Save(save.header, save.data)


def describe_save(
    save: Save, *, characters: Characters = (), world: World | None = None, fog: FogChoice = None
) -> "SaveSummary":
    """Return what a played world holds. `world` is the save's, if it is already open or has a changed table.

    With `characters`, all that they have not explored lies under fog.
    """
    context = world.context(save) if world else Context.of_save(stored.checked_save(save), as_table(None))
    answer = dispatch.ask(context.with_fog(fog, character_paths(characters)), SaveRequest())
    warn(*answer.warnings)
    return answer.result


def read_base(save: Save, x: float, z: float, *, world: World | None = None) -> "Building":
    """Return the base that is nearest to a point, with any ruin that it is built onto, on the save's ground."""
    from worldgen.planner import saved_base

    stored.checked_save(save)
    return saved_base.read_base((world or save.open_world()).context(save).stages, save, x, z)


def building_site(
    world: World, x: float, z: float, *, save: Save | None = None
) -> Callable[[ArrayLike, ArrayLike], Array]:
    """Return a function from metres east and north of a point to the height of the ground there."""
    from worldgen.planner import site_terrain

    return site_terrain.building_site(world.context(save).known, x, z)


def check_save_stars(
    save: stored.Save,
    settings: SpawnSettings | None = None,
    *,
    variant_table: Iterable[Variant] | files.PathLike | None = None,
) -> "SaveStarReport":
    """Test a save's wild creatures against the odds where each spawned. The settings default to the save's."""
    world = Save(stored.checked_save(save).header, save.data).open_world(variant_table=variant_table)
    return world.result_of(StarsRequest(from_save=True), save, settings)
