"""The shared file itself: the page's own markup, styles and scripts, around the answers for one world."""

import base64
import json
import re
from collections.abc import Callable
from importlib import resources
from typing import Any, NamedTuple

from worldgen import dispatch
from worldgen.base.errors import InputError
from worldgen.compiled.threads import side_by_side
from worldgen.context.context import Context
from worldgen.planner.placed_things import AS_SAVED, EXACT
from worldgen.planner.route import Route
from worldgen.questions.additions import Additions, additions_of
from worldgen.questions.answer import SeedInfo, to_plain
from worldgen.questions.requests.files import ShareRequest
from worldgen.questions.requests.world import LocationsRequest, OutlinesRequest, VariantsRequest
from worldgen.render.map.plan_layer import shows_through_fog
from worldgen.text.header import fog_info
from worldgen.text.shared_file import holdings
from worldgen.web.page_constants import map_menus
from worldgen.web.share.click_table import click_table
from worldgen.web.share.markers import added_markers, creature_homes
from worldgen.web.share.tiles import Ground, webp_ground

_STATIC = resources.files("worldgen.web") / "static"
_POLICY = "default-src 'none'; script-src 'unsafe-inline' data:; style-src 'unsafe-inline'; img-src data: blob:"
# All that the page reads of the variants and the locations. No other field gets into the file.
_SHOWN_FIELDS = {
    *("placements", "variant", "sector", "go_to", "land_ha", "reach", "swim_m", "start_distance_m", "start_direction"),
    *("variants", "name", "star_multiplier", "description", "label", "text", "spawns", "creature", "vegetation"),
    *("locations", "change", "count", "x", "z", "candidate", "walk_to"),
    *("trips", "title", "way", "reasons", "beware", "method", "good_for", "summary", "amount_table"),
}


class SharedFile(NamedTuple):
    content: bytes
    additions: Additions


def _text(name: str) -> str:
    return _STATIC.joinpath(*name.split("/")).read_text(encoding="utf-8")


def _data_address(text: str, media_type: str) -> str:
    return f"data:{media_type};base64,{base64.b64encode(text.encode()).decode()}"


def _inert(value: Any) -> str:
    """Return JSON that cannot end the element in which it stands."""
    return json.dumps(value, allow_nan=False, separators=(",", ":")).replace("<", "\\u003c")


def _trimmed(value: object) -> object:
    if isinstance(value, dict):
        return {name: _trimmed(field) for name, field in value.items() if name in _SHOWN_FIELDS}
    return list(map(_trimmed, value)) if isinstance(value, list | tuple) else value


def _scripts() -> str:
    """Return the modules of `map/` and `shared/` as an import map. `embedded.js` takes the place of `api.js`."""
    files = (file for folder in ("map", "shared") for file in (_STATIC / folder).iterdir())
    sources = {file.name: file.read_text(encoding="utf-8") for file in files if file.name.endswith(".js")}
    sources["api.js"] = _text("embedded.js")
    imports = {
        name: _data_address(re.sub(r'(from|import) "\.\.?/(map/)?', r'\1 "', text), "text/javascript")
        for name, text in sorted(sources.items())
    }
    leaflet = _text("vendor/leaflet.js").partition("//# sourceMappingURL")[0]
    return (
        f"<script>/*\n{_text('vendor/leaflet-LICENSE.txt')}*/\n{leaflet}</script>\n"
        f'<script type="importmap">{_inert({"imports": imports})}</script>\n'
        '<script type="module">import "shared.js";</script>'
    )


def _contents(
    context: Context, request: ShareRequest, additions: Additions, ground_of: Callable[[Context], Ground]
) -> dict[str, object]:
    """Return the results of the questions that the map asks. Their headers would give the seed away."""
    known, fog = context.known, fog_info(context)

    def answers() -> dict[str, object]:
        variants = dispatch.ask(context, VariantsRequest()).result
        locations = None if known.stages.locations_error else dispatch.ask(context, LocationsRequest()).result
        names = {it.name for it in (*variants.variants, *(locations.locations if locations else ()))}
        return {
            "menus": map_menus(context.table, names if fog else None),
            "variants": _trimmed(to_plain(variants)),
            "outlines": dispatch.ask(context, OutlinesRequest()).result,
            "locations": _trimmed(to_plain(locations)),
            "clicks": click_table(known, fog.square if fog else None),
            "creatures": creature_homes(known),
            "holds": holdings(context, request, additions),
            **added_markers(additions),
        }

    listed, ground = side_by_side(answers, lambda: ground_of(context))
    opened = {
        "seed": SeedInfo.of(context.seed) if request.show_seed or not fog else None,
        "warnings": context.location_doubts,
        "fog": fog,
        "fog_choice": fog and fog.source,
        "landmarks": None if known.stages.locations_error else AS_SAVED if known.stages.saved else EXACT,
    }
    return listed | {"opened": opened, "finest_zoom": ground.finest_zoom, **ground._asdict()}


def shared_page(
    context: Context,
    request: ShareRequest,
    ground_of: Callable[[Context], Ground] = webp_ground,
    trip: Route | None = None,
) -> SharedFile:
    """Return the file. Unless more is asked for, it has of a save only the landmarks and the defeated bosses."""
    if (fog := fog_info(context)) and not fog.area_ha:
        raise InputError("fog would cover the whole world: nothing in it has been explored")
    if trip and shows_through_fog(trip, context.known):
        raise InputError("the trip has places under the fog; plan it with the same fog as the file")
    additions = additions_of(context, request, trip)
    styles = "".join(map(_text, ("vendor/leaflet.css", "page.css", "map.css")))
    styles = re.sub(r"url\([^)]*\)", "none", styles)  # Leaflet's own pictures, which the page never shows.
    styles = re.sub(r"(?ms)/\*.*?\*/|^\s+", "", styles)
    head = (
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">\n'
        f'<link rel="icon" href="{_data_address(_text("icon.svg"), "image/svg+xml")}">\n'
        f"<style>{styles}</style>\n{_scripts()}\n</head>"
    )
    contents = _inert(to_plain(_contents(context, request, additions, ground_of)))
    world = f'<script id="contents" type="application/json">{contents}</script>\n</body>'
    page = re.sub(r"(?s)<!-- served -->.*?<!-- /served -->", "", _text("index.html"))
    return SharedFile(page.replace("</body>", world).replace("</head>", head, 1).encode(), additions)
