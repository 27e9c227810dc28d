"""The picture that goes with an answer. No command loads the kernels of another."""

from typing import TYPE_CHECKING

from worldgen.questions.stability import StabilityResult
from worldgen.render.buildings.stability import repair_picture, stability_picture
from worldgen.render.marks import Picture

if TYPE_CHECKING:
    from worldgen.questions.fire import FireResult


def draw_result(result: "StabilityResult | FireResult", heading: float) -> Picture:
    """Return the views and the legend. They label the pieces that the answer speaks of."""
    if not isinstance(result, StabilityResult):
        from worldgen.render.buildings.fire import fire_picture

        character = result.exposure.position if result.exposure else None
        return fire_picture(result.report, result.spread, heading, character)
    lines = [it.line for it in result.steps or result.stability.advice if it.line]
    if result.repair:
        return repair_picture(result.repair, heading, lines)
    return stability_picture(result.stability, heading, lines)
