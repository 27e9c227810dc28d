"""Maps of a world. `picture` puts the ground, the layers and the legend together."""
