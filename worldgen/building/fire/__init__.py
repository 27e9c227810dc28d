"""Fireplaces, their fuel and their effect areas, and the spread of fire through a building."""
