"""Fire in the words that the command and the page share."""

from worldgen.base.names import counted
from worldgen.building.fire.check import FireReport, fireplace_numbers
from worldgen.building.fire.chimney import VERDICTS
from worldgen.building.fire.fireplaces import Fireplace
from worldgen.building.fire.flammability import burnable_pieces, uncertain_pieces
from worldgen.building.fire.spread import Spread

_BLOCKED = {
    "water": "blocked: under water",
    "terrain": "blocked: buried",
    "piece": "blocked by a piece above",
    "smoke": "blocked by its smoke",
}


def clock(seconds: float | None) -> str:
    """Return how long fuel lasts."""
    hours, minutes = divmod(round((seconds or 0) / 60), 60)
    return "for ever" if seconds is None else f"{hours} h {minutes:02} min"


def amounts(fuel: dict[str, float]) -> str:
    """Return amounts of fuel."""
    return ", ".join(f"{amount:g} {item}" for item, amount in fuel.items())


def fuel_held(report: FireReport, fireplace: Fireplace) -> tuple[float, float | None]:
    """Return a fireplace's fuel and the seconds that it lasts: as saved in a base, and else when full."""
    if report.building.hints.saved:
        return fireplace.fuel, fireplace.burn_s
    return fireplace.max_fuel, fireplace.full_burn_s


def fireplace_state(fireplace: Fireplace, fuel: float) -> str:
    """Return whether a fireplace with some fuel stays lit."""
    if not fuel:
        return "out of fuel"
    if fireplace.blocked_by:
        return _BLOCKED[fireplace.blocked_by]
    state = "stays lit, but wet" if fireplace.wet else "stays lit"
    return f"{state}; smoke {VERDICTS[fireplace.smoke]}" if fireplace.smoke else state


def piece_named(report: FireReport, line: int) -> str:
    """Return the name and the place of a piece. A fireplace also has its number in the table and the picture."""
    lines, number = report.structure.lines, fireplace_numbers(report).get(line)
    name = next((fireplace.name for fireplace in report.fireplaces if fireplace.line == line), None)
    return lines.named(line, f"{name} (no. {number})" if number else None)


def loss_notes(report: FireReport, spread: Spread) -> list[str]:
    """Return what the losses leave out."""
    structure, notes = report.structure, []
    reached = [structure.lines.index_of(piece.line) for piece in spread.pieces if piece.reached]
    if unsure := int(uncertain_pieces(structure)[reached].sum()):
        notes.append(
            f"The true losses are higher: fire reaches {counted(unsure, 'piece')} that it cannot burn away here, "
            "because the damage that they take is unknown."
        )
    if report.held_in_place:
        notes.append(f"{counted(report.held_in_place, 'piece')} that would fall even unburnt are held in place.")
    return notes


def fire_verdict(report: FireReport, spread: Spread) -> str:
    """Return the answer in a sentence."""
    fireplaces = counted(len(report.fireplaces), "fireplace")
    if not spread.possible:
        return f"{fireplaces}; nothing can spread."
    if not burnable_pieces(report.building).any():
        return f"{fireplaces}; no piece is known to burn."
    worst = spread.blame[0] if spread.blame else None
    blamed = (
        f" It starts most often from the {piece_named(report, worst.line)}."
        if worst and worst.line and worst.started
        else ""
    )
    if_fed = spread.chance_if_fed or spread.chance_of_fire
    fed = f", or {if_fed.share:.1%} if kept fed" if if_fed != spread.chance_of_fire else ""
    chance = f"a {spread.chance_of_fire.share:.1%} chance of a fire within {spread.minutes:g} minutes"
    return f"{fireplaces}; {chance}{fed}.{blamed}"
