"""Adding supports to a building until every piece has a margin."""
