"""What supports can be made of, and the margin that they must leave. Checking these needs no kernel."""

from collections.abc import Iterable
from typing import NamedTuple

from worldgen.base import names
from worldgen.base.checks import checked_float
from worldgen.base.errors import InputError
from worldgen.base.limits import MAX_MARGIN_PCT

JOINT_M = 0.3  # Snapped pieces meet at their middle lines, so a support's ends may enter others this far.


class PostSizes(NamedTuple):
    """One material's poles and beams by their length in metres, the longest first."""

    material: str
    poles: dict[int, str]
    beams: dict[int, str]
    tallest_m: int
    shim: str | None = None  # A wooden pole of 1 m, for the top of a post that must fit exactly.
    top_m: float = JOINT_M  # How far its top may enter a piece.


WOOD = PostSizes("wood", {2: "wood_pole2", 1: "wood_pole"}, {2: "wood_beam", 1: "wood_beam_1"}, 14)
COREWOOD = PostSizes("corewood", {4: "wood_pole_log_4", 2: "wood_pole_log"}, {2: "wood_wall_log"}, 22, "wood_pole")
STONE = PostSizes("stone", {2: "stone_pillar"}, {}, 14)
USUAL = WOOD, COREWOOD, STONE, PostSizes("iron", {2: "woodiron_pole"}, {2: "woodiron_beam"}, 48)
_ONLY_IF_NAMED = (
    PostSizes("black marble", {1: "blackmarble_column_1"}, {}, 18),
    PostSizes("ashwood", {2: "ashwood_pole_2m", 1: "ashwood_pole_1m"}, {1: "ashwood_beam_1m"}, 14),
    PostSizes("grausten", {1: "Piece_grausten_pillarbase_small"}, {1: "Piece_grausten_pillarbeam_small"}, 26),
    PostSizes("timberwood", {2: "stave_pole_2m"}, {2: "stave_beam_2m"}, 32, top_m=0.45),
)
MATERIALS = {sizes.material: sizes for sizes in (*USUAL, *_ONLY_IF_NAMED)}
_OTHER_NAMES = {  # Normalised: the names of items, and of the game's materials.
    **dict.fromkeys(("log", "logs", "roundlog", "hardwood"), "corewood"),
    **{"woodiron": "iron", "marble": "black marble", "blackwood": "ashwood", "frostwood": "timberwood"},
}


def resolve_materials(typed: Iterable[str] | str) -> tuple[PostSizes, ...]:
    """Return the posts of some materials, or with none the usual ones. A shim needs wood to be among them."""
    texts = [_OTHER_NAMES.get(names.normalised(text), text) for text in names.name_tuple(typed, "material")]
    for text in (text for text in texts if names.normalised(text) not in map(names.normalised, MATERIALS)):
        raise InputError(f"no post is made of {names.short_repr(text)}; choose from {', '.join(MATERIALS)}")
    named = {names.resolve(text, MATERIALS, "material") for text in texts}
    chosen = [sizes for material, sizes in MATERIALS.items() if material in named] or USUAL
    return tuple(sizes if WOOD in chosen else sizes._replace(shim=None) for sizes in chosen)


def checked_margin(margin_pct: float) -> float:
    return checked_float(margin_pct, "the margin", 0, MAX_MARGIN_PCT, " %")
