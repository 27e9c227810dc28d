"""The parts of the generated reference. `tools/reference.py` puts them together."""
