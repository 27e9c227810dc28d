"""The fields with which documents begin, which are all that `seed` says."""

from typing import TYPE_CHECKING, Any

from worldgen.game.seeds import Seed
from worldgen.game.tables.variant_file import load_variant_table
from worldgen.game.tables.variants import VariantTable
from worldgen.game.version import GAME_VERSION

if TYPE_CHECKING:
    from worldgen.stages import Stages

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


def world_header(stages: "Stages") -> Record:
    """Return all of these, for a world that is open."""
    return table_header(stages.seed, stages.table) | {"from_save": ["locations"] if stages.saved else []}
