"""Facts about the game that hold in every world."""
