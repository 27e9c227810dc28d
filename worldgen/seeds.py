from worldgen.game.seeds import Seed as Seed  # Pickles of the first release name it here.
