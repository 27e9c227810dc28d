"""The static site: `index.html`, the service worker, and a folder that is named after all the other files."""

import hashlib
import json
import re
import shutil
from pathlib import Path

from releasing import site_python
from releasing.libraries import Objects
from releasing.programs import CHECKOUT, ReleaseError
from worldgen.context.context import Context
from worldgen.questions.answer import to_plain
from worldgen.web.app import get_routes
from worldgen.web.building_routes import BuildingCache
from worldgen.web.page_constants import menus
from worldgen.web.save_store import SaveStore
from worldgen.web.world_cache import WorldCache

MODULES = ("pip", "ziglang")
PROGRAMS = ("node", "npm")
_STATIC = CHECKOUT / "worldgen" / "web" / "static"
_SERVICE_WORKER = "offline.js"
_NOT_PAGE_MODULES = {f"site/{name}" for name in ("start.js", "worker.js", "interpreter.js", _SERVICE_WORKER)}
_POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data: blob:; base-uri 'none'"
_HEAD = f"""<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
  <meta name="description" content="Exact Valheim maps from a seed, with biome variants, star odds and a seed finder.">
  <link rel="stylesheet" href="site/site.css">
  <script src="site/start.js" defer></script>"""


def _write(path: Path, text: str) -> None:
    path.write_text(text, encoding="utf-8", newline="\n")


def _write_page_files(folder: Path) -> None:
    shutil.copytree(
        _STATIC, folder, ignore=shutil.ignore_patterns("index.html", "embedded.js", "shared", "*.ts", _SERVICE_WORKER)
    )
    shutil.copytree(CHECKOUT / "data" / "fonts", folder / "fonts", ignore=shutil.ignore_patterns("*.json"))
    _write(folder / "connection.js", 'export * from "./site/connection.js";\n')
    routes = get_routes(WorldCache(Context(), SaveStore(None)), BuildingCache())
    _write(folder / "menus.json", json.dumps(to_plain(menus(Context().table, routes))))


def _page(version: str) -> str:
    served = (_STATIC / "index.html").read_text(encoding="utf-8")
    page, count = re.subn(r'<script src="tools/main.js" type="module"></script>', _HEAD, served)
    assert count == 1
    # Without these, a browser would learn of each module only from the one that imports it.
    modules = [
        f"{folder}/{path.name}"
        for folder in ("site", "map", "tools")
        for path in sorted(_STATIC.glob(f"{folder}/*.js"))
    ]
    links = "".join(
        f'  <link rel="modulepreload" href="{name}">\n' for name in modules if name not in _NOT_PAGE_MODULES
    )
    page = page.replace("</head>", f"{links}</head>")
    return re.sub(r'\b(href|src)="', rf'\1="{version}/', page)


def _files(folder: Path) -> dict[str, Path]:
    return dict(sorted((path.relative_to(folder).as_posix(), path) for path in folder.rglob("*") if path.is_file()))


def _version(folder: Path) -> str:
    digest = hashlib.sha256((_page("") + (_STATIC / "site" / _SERVICE_WORKER).read_text(encoding="utf-8")).encode())
    for name, path in _files(folder).items():
        digest.update(name.encode() + hashlib.sha256(path.read_bytes()).digest())
    return f"v-{digest.hexdigest()[:12]}"


def assemble(folder: Path, site: Path) -> None:
    """Move a folder with the site's files into a new site, under the name of its version."""
    version = _version(folder)
    site.mkdir()
    folder = Path(shutil.move(folder, site / version))
    _write(folder / "page.txt", _page(version))  # For the service worker. Some hosts redirect a name with `.html`.
    _write(folder / "files.json", json.dumps({name: path.stat().st_size for name, path in _files(folder).items()}))
    _write(site / "index.html", _page(version))
    script = (_STATIC / "site" / _SERVICE_WORKER).read_text(encoding="utf-8")
    _write(site / _SERVICE_WORKER, script.replace("{version}", version))


def build_site(objects: Objects, scratch: Path, dist: Path) -> Path:
    """Write `site/`, in place of an earlier one."""
    site, folder = dist / "site", scratch / "site-files"
    if site.exists() and any(site.iterdir()) and not (site / _SERVICE_WORKER).exists():
        raise ReleaseError(f"{site} holds something else than an earlier build; move it away, or give another --dist")
    _write_page_files(folder)
    site_python.write_python(objects, scratch / "site-python", folder)
    if site.exists():
        shutil.rmtree(site)
    assemble(folder, site)
    return site
