"""The world that a question is about: its seed, save, settings, fog and warnings."""
