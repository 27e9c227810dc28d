"""What a hunter asks for. Runs without numba."""

from worldgen.base.checks import whole_number
from worldgen.game.catalogue import CREATURE, find_creature, look_up, split_stars
from worldgen.game.tables.spawns import MOST_STARS
from worldgen.game.tables.variants import VariantTable


def named_quarry(typed: str, stars: int, table: VariantTable) -> tuple[str, int]:
    """Return a creature's display name and the fewest stars that count. A name such as `two-star wolf` has both."""
    named_stars, creature = (0, typed) if look_up(typed, [CREATURE], table) else split_stars(typed)
    stars = max(named_stars, whole_number(stars, "the number of stars", 0, MOST_STARS))
    return find_creature(creature, table)[0].display_name, stars
