"""The bytes of a save and of a character: each layout, read with every length checked. Nothing here writes.

Sources: kirilloid/valheim for the files before 1.0; valheim-world-editor, SeedLab, RyanDMcAfee/ValheimBakaLoader and
neuralyze/valheim-portal for those of 1.0, which agree with each other.
"""
