"""The picture of a building that the page turns, and the key to its colours."""

from msgspec import Struct
from PIL import Image

from worldgen.questions.fire import FireResult
from worldgen.questions.stability import StabilityResult
from worldgen.render import palette
from worldgen.render.buildings import views
from worldgen.render.buildings.fire import mark_fireplaces, risk_paint, unharmed_key
from worldgen.render.buildings.stability import support_key, support_paint


class KeyEntry(Struct, frozen=True):
    colour: str
    name: str


def colour_key(result: StabilityResult | FireResult) -> list[KeyEntry]:
    if isinstance(result, FireResult):
        risks = [(colour, f"Lost in {share}% of runs" if share else "Rarely lost") for share, colour in palette.RISK]
        entries = risks[::-1] * result.spread.possible + unharmed_key(result.report, result.spread)
    else:
        counts = [(palette.ADDED, "Added", len(result.added)), *support_key(result.stability, len(result.added))]
        entries = [(colour, f"{name}: {count:,}") for colour, name, count in counts if count]
    return [KeyEntry(palette.css(colour), name) for colour, name in entries]


def turned_view(result: StabilityResult | FireResult, heading: float, size_px: tuple[int, int]) -> Image.Image:
    if isinstance(result, StabilityResult):
        return views.angled_view(support_paint(result.stability, len(result.added)), heading, size_px)[0]
    image, camera = views.angled_view(risk_paint(result.report, result.spread), heading, size_px)
    mark_fireplaces(image, camera, result.report, [])
    return image
