"""The shared file itself: the page's own markup, styles and scripts, around the answers for one world."""

import base64
import json
import re
from dataclasses import asdict
from importlib import resources
from pathlib import Path
from typing import Any

from worldgen.base import files
from worldgen.base.errors import InputError
from worldgen.compiled.threads import side_by_side
from worldgen.game.modifiers import DEFAULT_SETTINGS, SpawnSettings
from worldgen.locations.saved import location_doubts
from worldgen.planner.save_settings import settings_in
from worldgen.render.map.fog import fog_of
from worldgen.reports.headers import Record, seed_header
from worldgen.saves.explored import ExploredArea
from worldgen.saves.save import Save, world_of
from worldgen.web.menus import map_menus
from worldgen.web.sharing.answers import click_answers
from worldgen.web.sharing.ground import ground_tiles
from worldgen.web.sights import Outlook, clear_square, landmarks_seen, variants_seen
from worldgen.world import World

_STATIC = resources.files("worldgen.web") / "static"
_POLICY = "default-src 'none'; script-src 'unsafe-inline' data:; style-src 'unsafe-inline'; img-src data: blob:"


def _text(name: str) -> str:
    return _STATIC.joinpath(*name.split("/")).read_text(encoding="utf-8")


def _data_address(text: str, media_type: str) -> str:
    return f"data:{media_type};base64,{base64.b64encode(text.encode()).decode()}"


def _inert(value: Any) -> str:
    """Return JSON that cannot end the element in which it stands."""
    return json.dumps(value, allow_nan=False, separators=(",", ":")).replace("<", "\\u003c")


def _scripts() -> str:
    """Return the modules of `map/` as an import map. `embedded.js` takes the place of the one that asks a server."""
    sources = {
        file.name: _text(f"map/{file.name}") for file in (_STATIC / "map").iterdir() if file.name.endswith(".js")
    }
    sources["api.js"] = _text("embedded.js")
    imports = {
        name: _data_address(re.sub(r'(from|import) "\./(map/)?', r'\1 "', text), "text/javascript")
        for name, text in sorted(sources.items())
    }
    leaflet = _text("vendor/leaflet.js").partition("//# sourceMappingURL")[0]
    return (
        f"<script>/*\n{_text('vendor/leaflet-LICENSE.txt')}*/\n{leaflet}</script>\n"
        f'<script type="importmap">{_inert({"imports": imports})}</script>\n'
        '<script type="module">import "main.js";</script>'
    )


def _contents(outlook: Outlook, show_seed: bool) -> Record:
    def answers() -> Record:
        variants, landmarks = variants_seen(outlook, count_locations=True), landmarks_seen(outlook)
        names = {own["name"] for own in variants["variants"] + landmarks["landmarks"]}
        menus = map_menus(outlook.world.variant_table, names if outlook.fog else None)
        return {"menus": menus, "variants": variants, "landmarks": landmarks, "clicks": click_answers(outlook)}

    if not outlook.sees_any():
        raise InputError("fog would cover the whole world: nothing in it has been explored")
    listed, ground = side_by_side(answers, lambda: ground_tiles(outlook))
    is_old = outlook.world.worldgen_version < 2 and not outlook.stages.lost_save
    about = {
        "seed": seed_header(outlook.stages.seed)["seed"] if show_seed or not outlook.fog else None,
        "warnings": location_doubts(outlook.stages.saved, made_before_1_0=is_old),
        "settings": asdict(outlook.settings),
        "fog": outlook.fog and {"clear": outlook.fog.clear, "square": clear_square(outlook.fog)},
    }
    return {"opened": about} | listed | ground


def shared_page(outlook: Outlook, *, show_seed: bool) -> bytes:
    """Return the file. Of a save it holds only where the landmarks are, and which bosses are defeated."""
    styles = "".join(map(_text, ("vendor/leaflet.css", "page.css", "map.css")))
    styles = re.sub(r"url\([^)]*\)", "none", styles)  # Leaflet's own pictures, which the page never shows.
    head = (
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">\n'
        f'<link rel="icon" href="{_data_address(_text("icon.svg"), "image/svg+xml")}">\n'
        f"<style>{styles}</style>\n{_scripts()}\n</head>"
    )
    world = f'<script id="contents" type="application/json">{_inert(_contents(outlook, show_seed))}</script>\n</body>'
    page = re.sub(r"(?s)<!-- served -->.*?<!-- /served -->", "", _text("index.html"))
    return page.replace("</body>", world).replace("</head>", head, 1).encode()


def share(
    world: World,
    path: files.PathLike,
    *,
    fog: ExploredArea | str | float | None = None,
    save: Save | None = None,
    show_seed: bool = False,
    settings: SpawnSettings = DEFAULT_SETTINGS,
) -> None:
    """Write a world's map as one HTML file that needs no server, whole or not at all.

    `fog` is a radius around the start, `explored` together with the world's `save`, or what `explored_area` returns.
    What it hides is not in the file, and neither is the seed unless `show_seed` is set.
    """
    if Path(path).suffix.lower() != ".html":
        raise InputError(f"cannot write {path}: the name must end in .html")
    files.check_writable(Path(path))
    world, settings = world_of(world, save), settings_in(save, settings)
    outlook = Outlook(world, settings, fog=fog_of(world.stages, fog, save))
    files.write_atomic(Path(path), shared_page(outlook, show_seed=show_seed))
