"""The steps of `tools/release.py`."""
