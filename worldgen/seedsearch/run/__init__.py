"""Carrying a search out: its units of work, where they run, the order of their results, and its file."""
