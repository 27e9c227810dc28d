"""The picture that goes with an answer. No command loads the kernels of another."""

from typing import TYPE_CHECKING

from PIL import Image

from worldgen.questions.stability import StabilityResult
from worldgen.render.buildings.stability import draw_repair, draw_stability

if TYPE_CHECKING:
    from worldgen.questions.fire import FireResult


def draw_result(result: "StabilityResult | FireResult", heading: float) -> Image.Image:
    """Return the views and the legend. They label the pieces that the answer speaks of."""
    if not isinstance(result, StabilityResult):
        from worldgen.render.buildings.fire import draw_fire

        character = result.exposure.position if result.exposure else None
        return draw_fire(result.report, result.spread, heading=heading, at=character)
    lines = [it.line for it in result.steps or result.stability.advice if it.line]
    if result.repair:
        return draw_repair(result.repair, heading=heading, lines=lines)
    return draw_stability(result.stability, heading=heading, lines=lines)
