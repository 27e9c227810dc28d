"""From a seed to the biome and the height at any point, bit for bit as the game computes them.

All arithmetic is float64, in the order written; `f32` marks each place where the game rounds to float32. Regrouping
an expression or merging two constants changes bits.
"""
