"""What a hunter asks for. Runs without numba."""

from worldgen.base.checks import checked_int
from worldgen.game.catalogue import CREATURE, resolve_creature, split_stars, try_resolve_name
from worldgen.game.tables.spawns import MAX_STARS
from worldgen.game.tables.variants import VariantTable


def named_quarry(typed: str, stars: int, table: VariantTable) -> tuple[str, int]:
    """Return a creature's display name and the fewest stars that count. A name such as `two-star wolf` has both."""
    named_stars, creature = (0, typed) if try_resolve_name(typed, [CREATURE], table) else split_stars(typed)
    stars = max(named_stars, checked_int(stars, "the number of stars", 0, MAX_STARS))
    return resolve_creature(creature, table)[0].display_name, stars
