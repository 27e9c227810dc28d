"""Facts about the game that hold in every world. Nothing here needs numba, so bad input can be refused quickly."""
