"""The pictures of buildings and of compared seeds, as Pillow images. Each imports only the kernels that it needs."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from PIL import Image

from worldgen.game.positions import DEFAULT_VIEW_DEG
from worldgen.render.image import to_image

if TYPE_CHECKING:
    from worldgen.building.fire.check import FireReport
    from worldgen.building.fire.spread import Spread
    from worldgen.building.repair.repair import Repair
    from worldgen.building.stability import Stability
    from worldgen.game.tables.pieces import Vector
    from worldgen.questions.compare import SeedComparison


def draw_stability(result: "Stability", *, heading: float = DEFAULT_VIEW_DEG, lines: Iterable[int] = ()) -> Image.Image:
    """Return a building from an angle and from two sides. The camera looks along `heading`; `lines` are labelled."""
    from worldgen.render.buildings.stability import stability_picture

    return to_image(stability_picture(result, heading, lines))


def draw_repair(repair: "Repair", *, heading: float = DEFAULT_VIEW_DEG, lines: Iterable[int] = ()) -> Image.Image:
    """Return a repaired building from an angle, from above and from two sides, with the new posts and their cost."""
    from worldgen.render.buildings.stability import repair_picture

    return to_image(repair_picture(repair, heading, lines))


def draw_fire(
    report: "FireReport",
    spread: "Spread | None" = None,
    *,
    heading: float = DEFAULT_VIEW_DEG,
    at: "Vector | None" = None,
) -> Image.Image:
    """Return a plan of the areas, under a picture of the risk if there is a `spread`. `at` marks a character."""
    from worldgen.render.buildings.fire import fire_picture

    return to_image(fire_picture(report, spread, heading, at))


def draw_comparison(comparison: "SeedComparison", *, title: str | None = None, jobs: int | None = None) -> Image.Image:
    """Return one picture of the start areas of the seeds that `compare` was given, all at one scale."""
    from worldgen.render.map.comparison import comparison_picture

    return to_image(comparison_picture(comparison, title=title, jobs=jobs))
