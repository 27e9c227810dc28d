"""The fields with which documents begin, which are all that `seed` says."""

from typing import TYPE_CHECKING, Any

from worldgen.game.seeds import Seed, text_warnings
from worldgen.game.tables.variant_file import load_variant_table
from worldgen.game.tables.variants import VariantTable
from worldgen.game.version import GAME_VERSION

if TYPE_CHECKING:
    from worldgen.world import World

Record = dict[str, Any]


def game_header() -> Record:
    """Return the field that says which game an answer is for."""
    return {"game_version": GAME_VERSION}


def seed_header(seed: Seed) -> Record:
    """Return the fields of an answer about a seed."""
    return {"seed": {"text": seed.text, "int": seed.value, "worldgen_version": seed.worldgen_version}} | game_header()


def table_header(seed: Seed, table: VariantTable) -> Record:
    """Return the same, for an answer that also depends on the variant table."""
    return seed_header(seed) | {"changed_variant_table": table != load_variant_table()}


def save_header(world: "World") -> Record:
    """Return the field that says which of a world's facts are saved, and not predicted from its seed."""

    return {"from_save": ["locations"] if world.stages.saved else []}


def world_header(world: "World") -> Record:
    """Return all of these, for a world that is open."""

    return table_header(world.stages.seed, world.variant_table) | save_header(world)


def seed_report(seed: Seed) -> Record:
    """Return a seed's text and integer, with any doubts about the text."""
    return seed_header(seed) | {"warnings": text_warnings(seed.typed)}
