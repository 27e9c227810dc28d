"""One hit of a search as a card: a small map of its start area, and the figures of `compare`."""

import base64
import math

from worldgen.game.catalogue import groups
from worldgen.game.seeds import Seed
from worldgen.game.tables.variants import VariantTable
from worldgen.game.view import View
from worldgen.render.map.comparison import marks_of
from worldgen.render.map.start_area import draw_start_area
from worldgen.render.png import png_bytes
from worldgen.reports.comparison import FigureRow, island_rows, landmark_rows
from worldgen.reports.headers import Record
from worldgen.seedsearch.query.query import Criteria
from worldgen.seedsearch.seed_metrics import figures_of
from worldgen.stages import Stages

_MAP_PX = 480


def _figure(row: FigureRow) -> Record:
    cell = row.cells[0]
    merit = cell.merit if math.isfinite(cell.merit) else None
    return {"label": row.label, "text": cell.text, "remark": cell.remark, "merit": merit}


def card(seed: Seed, table: VariantTable, wishes: Criteria, radius_m: float) -> Record:
    """Return the card. Its world is not kept, so that a dozen hits do not push out the one that is open."""
    stages, early = Stages(seed, table), groups()["early bosses"] + groups()["traders"]
    figures = figures_of(stages, wishes)
    image, _, _ = draw_start_area(
        stages, View.of(figures.start, radius_m, _MAP_PX), wishes.names, marks_of(figures), numbered=False
    )
    rows = [*island_rows([figures]), *(row for row in landmark_rows([figures]) if row.label in early)]
    return {
        "picture": f"data:image/png;base64,{base64.b64encode(png_bytes(image)).decode()}",
        "figures": list(map(_figure, rows)),
    }
