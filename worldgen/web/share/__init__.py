"""One HTML file that holds a world's map, and needs no server."""
