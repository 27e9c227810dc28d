"""One hit of a search as a card: a small map of its start area, and the figures of `compare`."""

import base64
import math
from typing import ClassVar

from msgspec import Struct

from worldgen.context.context import Context
from worldgen.game.view import View
from worldgen.questions.requests.search import RequestWithConditions
from worldgen.render.map.start_area import draw_start_area, marks_of
from worldgen.render.png import png_bytes
from worldgen.seedsearch.query.query import Criteria
from worldgen.seedsearch.seed_metrics import figures_of
from worldgen.stages import Stages
from worldgen.text.compare import island_rows, landmark_rows

_MAP_PX = 480


class CardRequest(RequestWithConditions):
    needs_seed: ClassVar[bool] = True
    radius: float = 0


class CardFigure(Struct, frozen=True):
    label: str
    text: str
    remark: str
    merit: float | None  # Higher is better.


class Card(Struct, frozen=True):
    picture: str  # A data URL.
    figures: list[CardFigure]


def card(context: Context, request: CardRequest) -> Card:
    """Return the card. Its world is not kept, so that a dozen hits do not push out the one that is open."""
    criteria = Criteria.of(request.want, request.avoid, request.prefer, request.preset, context.table)
    stages = Stages(context.seed, context.table)
    figures = figures_of(stages, criteria)
    view = View.of(figures.start, request.radius, _MAP_PX)
    image, _, _ = draw_start_area(stages, view, criteria.names, marks_of(figures), numbered=False)
    rows = [
        CardFigure(label, cell.text, cell.remark, cell.merit if math.isfinite(cell.merit) else None)
        for label, (cell,) in (*island_rows([figures]), *landmark_rows([figures], only_early=True))
    ]
    return Card(f"data:image/png;base64,{base64.b64encode(png_bytes(image)).decode()}", rows)
