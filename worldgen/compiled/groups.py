"""Grouping numbered things that touch. `parents` starts as 0, 1, 2, ..., and a group's root is its lowest number."""

from worldgen.base.arrays import Array
from worldgen.compiled.jit import inline


@inline
def root_of(parents: Array, member: int) -> int:
    """Return the first of those known to be connected to this one."""
    while parents[member] != member:
        parents[member] = parents[parents[member]]
        member = parents[member]
    return member


@inline
def connect(parents: Array, one: int, other: int) -> None:
    """Record that two touch."""
    one, other = root_of(parents, one), root_of(parents, other)
    parents[max(one, other)] = min(one, other)
