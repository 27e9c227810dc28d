"""Buildings: reading them, and whether they stand or burn. The ground comes as a height function, not as a world."""
