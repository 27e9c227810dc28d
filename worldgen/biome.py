from worldgen.game.biomes import Biome as Biome  # Pickles of the first release name it here.
