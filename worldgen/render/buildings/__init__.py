"""Pictures of buildings: whether they stand, and whether they burn."""
