"""What `stability` and `fire` both say: which ground an answer rests on, and which files were written."""

from collections import Counter

from worldgen.base.warning_log import warn
from worldgen.building.model import SavedSetting
from worldgen.building.structure import Structure
from worldgen.cli.shared import output
from worldgen.cli.shared.building_choice import BuildingChoice
from worldgen.cli.text.left_out import say_count_notes
from worldgen.questions.answer import SeedInfo
from worldgen.reports.buildings import Written
from worldgen.text import words
from worldgen.text.header import seed_line

_MAX_STRAYS = 5
_GROUND_SOURCES = {
    "given": "as given",
    "terrain_rows": "from the file's terrain rows",
    "contact_points": "rebuilt roughly from the file's ground contacts",
    "ground_grid": "from the file's ground grid",
    "recorded": "as the file records it",
}
_OUTCROPS = {"rock": "a rock", "tree": "a tree", "location": "a location's stonework"}


def warn_if_buried(structure: Structure) -> None:
    """Warn of a ground that covers most of a building, as a world's height given by mistake would."""
    if structure.is_mostly_buried:
        meant = "; --ground is in the file's frame, not the world's" if structure.footing.source == "given" else ""
        warn(f"most of the building is under the ground{meant}")


def _say_base(chosen: BuildingChoice, saved: SavedSetting) -> None:
    world, save = chosen.world.stages, chosen.world.require_save("--base")
    variants = ", ".join(variant.name for variant in world.variants_of(world.sector_at(*saved.middle).number))
    place = world.biome_at(*saved.middle).display_name + (f" ({variants})" if variants else "")
    output.print_wrapped(
        f"As saved on day {save.day}, in {place}, on its dug and levelled ground. Positions are the world's."
    )


def _say_outcrops(structure: Structure) -> None:
    resting = [piece for piece in structure.building.pieces if piece.rests_on]
    for kind, count in Counter(piece.rests_on for piece in resting).items():
        first = structure.lines.named(next(piece.line for piece in resting if piece.rests_on == kind))
        more = f" and {count - 1:,} more" if count > 1 else ""
        output.print_wrapped(f"Assumed to rest on {_OUTCROPS[str(kind)]}, whose shape is not known: {first}{more}.")


def _say_blueprint(chosen: BuildingChoice, structure: Structure) -> None:
    footing, depth_m = structure.footing, structure.depth_m
    level = f"y = {footing.level_m:.9g}{'' if footing.is_level else ' in the middle'}"
    side = "above" if depth_m < 0 else "in"
    depth = f" The building's lowest point is {abs(depth_m):.2f} m {side} the ground." if abs(depth_m) >= 0.005 else ""
    if footing.is_guessed:
        output.print_wrapped(f"Ground assumed at {level}. Change it with --ground.{depth}")
    else:
        advice = "" if footing.source == "given" else "; --ground sets another"
        output.print_wrapped(f"Ground at {level}, {_GROUND_SOURCES[footing.source]}{advice}.{depth}")
    if chosen.site:
        output.print_line(seed_line(SeedInfo.of(chosen.world.seed), is_modded=chosen.world.is_modded))
        state = "as saved" if chosen.world.save else "untouched by players"
        edits = ", and is then levelled by those rows" if footing.source == "terrain_rows" else ""
        output.print_wrapped(
            f"It slopes as that world's ground does around {words.position(chosen.site)}, {state}{edits}."
        )
    if strays := [structure.building.pieces[index].line for index in structure.strays.nonzero()[0]]:
        more = f" and {len(strays) - _MAX_STRAYS:,} more" if strays[_MAX_STRAYS:] else ""
        named = ", ".join(map(structure.lines.named, strays[:_MAX_STRAYS]))
        output.print_wrapped(f"Stray, far from the rest: {named}{more}.")


def say_ground(chosen: BuildingChoice, structure: Structure) -> None:
    """Print which ground an answer rests on, and which pieces it counts."""
    if saved := structure.building.hints.saved:
        _say_base(chosen, saved)
    else:
        _say_blueprint(chosen, structure)
    say_count_notes(structure.building)
    _say_outcrops(structure)


def say_written(written: Written) -> None:
    """Name the files."""
    for path in filter(None, written[::-1]):
        output.print_line(f"Wrote {path}")
