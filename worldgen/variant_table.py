from worldgen.game.tables.variants import Variant as Variant  # Pickles of the first release name it here.
