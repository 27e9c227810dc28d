"""Answers and worlds as files: tables, waypoints, GeoJSON and grids."""
