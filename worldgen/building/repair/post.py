"""A support as the answer lists it. It stands apart, so that an answer without a repair loads none of its kernels."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Post:
    """One support: a post, and perhaps a beam that leads to its top."""

    number: int  # As in the plan: row by row, from the north-west.
    x: float
    z: float
    top_y: float
    length_m: int  # Its foot may be in the ground.
    material: str
    has_beam: bool
    lines: tuple[int, ...]  # Of its pieces, from the top down.
