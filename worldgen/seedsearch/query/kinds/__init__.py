"""One class for each kind of name. Each knows what rules it out, how it is screened, and what matches it."""

from worldgen.game.catalogue import BIOME, GROUP, ISLAND, LOCATION, VARIANT
from worldgen.seedsearch.query.kinds.biome import BiomeTerm
from worldgen.seedsearch.query.kinds.island import IslandTerm
from worldgen.seedsearch.query.kinds.location import GroupTerm, LocationTerm
from worldgen.seedsearch.query.kinds.variant import VariantTerm
from worldgen.seedsearch.query.terms import Term

# A name that several kinds have goes to the first.
KINDS: dict[str, type[Term]] = {
    VARIANT: VariantTerm,
    BIOME: BiomeTerm,
    LOCATION: LocationTerm,
    GROUP: GroupTerm,
    ISLAND: IslandTerm,
}
