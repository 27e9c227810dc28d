"""Finding seeds: a `query` says what is wanted, the `screen` rejects most seeds, and `judge` confirms the rest."""
