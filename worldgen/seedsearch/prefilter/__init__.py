"""The fast test, which only ever rejects seeds. It reads biomes from a shared atlas, without generating worlds."""
