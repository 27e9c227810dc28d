"""What the page needs to know of a world before it asks anything else."""

import re
from dataclasses import asdict

from worldgen.base.errors import InputError, cause_of, page_text
from worldgen.game.seeds import MAX_SEED, MIN_SEED, Seed, text_warnings
from worldgen.locations.saved import location_doubts
from worldgen.reports.headers import Record, seed_header
from worldgen.saves.layout import file_name
from worldgen.saves.metadata import has_been_played, text_gives_seed
from worldgen.web.shelf import HeldWorld, Shelf
from worldgen.web.sights import clear_square
from worldgen.web.worlds import Worlds

_LONGEST_SEED = 1000  # As the page's field has it.
_NOT_HELD = "worldgen does not hold the save that this address names, so all here is predicted; choose or drop it again"


def listed_worlds(shelf: Shelf) -> Record:
    """Return the worlds that can be chosen."""
    return {
        "worlds": [
            {"key": key, "name": file_name(own.path), "seed": own.seed_text, "played": has_been_played(own)}
            for key, own in shelf.on_disk().items()
        ]
    }


def address_of(held: HeldWorld) -> Record:
    """Return what an address says of a world. The game goes by a file's integer, so its text must agree."""
    by_text = text_gives_seed(held.header) and len(held.header.seed_text) <= _LONGEST_SEED
    given = {"seed": held.header.seed_text} if by_text else {"int": held.header.seed}
    return given | {"version": held.header.worldgen_version, "save": held.key, "played": bool(held.save)}


def _as_integer(seed: Seed) -> int | None:
    """Return the integer that a user may have meant by a text of digits."""
    text = (seed.typed or "").strip()
    return int(text) if re.fullmatch(r"-?[0-9]{1,10}", text) and MIN_SEED <= int(text) <= MAX_SEED else None


def _file(held: HeldWorld) -> Record:
    explored = no_fog = None
    if isinstance(held.seen, InputError):
        no_fog = page_text(held.seen)
    else:
        explored = {"clear": held.fog.clear, "area_ha": held.seen.area_ha, "square": clear_square(held.fog)}
    return {
        "key": held.key,
        "name": held.name,
        "settings": asdict(held.settings),
        "fire_hazards": held.header.fire_hazards,
        "save": held.save and {"day": held.save.day},
        "damage": held.fault and cause_of(held.fault),
        "explored": explored,
        "no_fog": no_fog,
    }


def opened(worlds: Worlds, seed: Seed, key: str | None) -> Record:
    """Return a seed, the `file` of a key if it is that seed's, and all doubts about the two."""
    held = worlds.shelf.find(key, afresh=True) if key else None
    if held and held.is_of(seed):
        file = _file(held)
        return seed_header(seed) | {
            "file": file,
            "warnings": [text for text in held.warnings if text != file["damage"]],
        }
    integer = _as_integer(seed)
    warnings = ["the seed is read as text, as the game reads it"] if integer is not None else []
    warnings = warnings or text_warnings(seed.typed)
    warnings += [_NOT_HELD] if key else []
    warnings += location_doubts(None, made_before_1_0=seed.worldgen_version < 2)
    return seed_header(seed) | {"file": None, "warnings": warnings, "as_integer": integer}
