"""Finding seeds: a `query` says what is wanted, the `prefilter` rejects most seeds, and `evaluate` decides the rest."""
