"""Finding seeds: conditions, a fast screen that only ever rejects, and confirmation by the ordinary `World`."""
