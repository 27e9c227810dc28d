"""What `stability` and `fire` both say: which ground an answer rests on, and what it leaves out."""

from collections.abc import Sequence

from worldgen.base.names import counted
from worldgen.building.model import Unmodelled
from worldgen.building.structure import Structure
from worldgen.cli.shared import output
from worldgen.cli.shared.world_choice import WorldChoice

_MOST_NAMED = 200
_GROUND_SOURCES = {
    "given": "as given",
    "terrain_rows": "from the file's terrain rows",
    "contact_points": "from the file's ground contacts",
    "ground_grid": "the median of the file's ground grid",
}


def warn_if_buried(structure: Structure) -> None:
    """Warn of a ground that covers most of a building, as a world's height given by mistake would."""
    if structure.is_mostly_buried:
        output.warn("most of the building is under the ground; its level is meant in the file's frame, not the world's")


def say_ground(choice: WorldChoice, site: tuple[float, float] | None, structure: Structure) -> None:
    """Print which ground an answer rests on."""
    footing, depth_m = structure.footing, structure.depth_m
    level = f"y = {footing.level_m:.9g}"
    depth = f"lowest point is {abs(depth_m):.2f} m {'above' if depth_m < -0.005 else 'in'} the ground"
    if footing.is_guessed:
        output.say_wrapped(f"Ground assumed at {level}. Change it with --ground. The building's {depth}.")
    else:
        advice = "" if footing.source == "given" else "; --ground sets another"
        output.say_wrapped(f"Ground at {level}, {_GROUND_SOURCES[footing.source]}. Its {depth}{advice}.")
    if (higher := structure.bedded().footing) is not footing:
        output.say_wrapped(
            f"Few pieces touch it. Far more do with --ground {higher.level_m:g}, which may be the true one."
        )
    if site:
        choice.announce()
        output.say_wrapped(f"It slopes as that world's untouched terrain does around {output.position(site)}.")


def say_unmodelled(rows: Sequence[Unmodelled]) -> None:
    """Name all that an answer leaves out."""
    by_reason: dict[str, list[Unmodelled]] = {}
    for row in rows:
        by_reason.setdefault(row.reason, []).append(row)
    if rows:
        output.say()
        output.say(f"Not modelled, or not fully: {counted(sum(row.count for row in rows), 'piece')}")
    for reason, group in by_reason.items():
        listed = group[:_MOST_NAMED]
        named = ", ".join(row.prefab[:80] + (f" ×{row.count:,}" if row.count > 1 else "") for row in listed)
        more = " and more, which --json lists" if len(group) > len(listed) else ""
        output.say_wrapped(f"- {reason}: {named}{more}")
