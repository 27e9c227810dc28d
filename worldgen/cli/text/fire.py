"""Fire in words."""

from worldgen.base.arrays import Array
from worldgen.base.names import counted
from worldgen.building.fire.areas import Exposure
from worldgen.building.fire.check import FireReport
from worldgen.building.fire.chimney import VERDICTS
from worldgen.building.fire.conditions import biome_name
from worldgen.building.fire.fireplaces import Fireplace
from worldgen.building.fire.flammability import burnable_pieces, uncertain_pieces
from worldgen.building.fire.scene import boxes_in_flame, spawner_number
from worldgen.building.fire.spread import Chance, Spread
from worldgen.building.structure import structure_of
from worldgen.building.support import NONE
from worldgen.cli.shared import output
from worldgen.cli.text.buildings import say_unmodelled
from worldgen.game.tables.fire import fire_data
from worldgen.game.tables.pieces import display_name
from worldgen.game.version import GAME_VERSION

_MOST_FIREPLACES, _MOST_BLAMED, _MOST_PIECES = 25, 8, 5
_BLOCKED = {"terrain": "blocked: buried", "piece": "blocked by a piece above", "smoke": "blocked by its smoke"}


def _clock(seconds: float | None) -> str:
    hours, minutes = divmod(round((seconds or 0) / 60), 60)
    return "for ever" if seconds is None else f"{hours} h {minutes:02} min"


def _amounts(fuel: dict[str, float]) -> str:
    return ", ".join(f"{amount:g} {item}" for item, amount in fuel.items())


def _odds(chance: Chance) -> str:
    return f"{chance.share:.1%} (95 % interval {chance.low:.1%} to {chance.high:.1%})"


def _state(fireplace: Fireplace) -> str:
    if fireplace.blocked_by:
        return _BLOCKED[fireplace.blocked_by]
    state = "stays lit, but wet" if fireplace.wet else "stays lit"
    return f"{state}; smoke {VERDICTS[fireplace.smoke]}" if fireplace.smoke else state


def _danger(report: FireReport, spread: Spread, burnable: Array, fireplace: Fireplace) -> str:
    if started := sum(blame.started for blame in spread.blame if blame.line == fireplace.line):
        return f"lights it in {started:.1%}"
    if len(boxes_in_flame(structure_of(report), burnable, fireplace)):
        return "wood in its flame"
    return "safe: reaches nothing" if spawner_number(fireplace.prefab) == NONE else "throws cinders"


def _say_fuel(report: FireReport, spread: Spread) -> None:
    output.say()
    by_cost = sorted(report.fireplaces, key=lambda fireplace: (-fireplace.fuel_per_day, not fireplace.blocked))
    headings, rows, burnable = (
        [">Line", "Fireplace", "Holds", ">Full lasts", "Estimate"],
        [],
        burnable_pieces(report.building),
    )
    if spread.possible:
        headings.append("Danger")
    for fireplace in by_cost[:_MOST_FIREPLACES]:
        holds = f"{fireplace.max_fuel:g} {fireplace.fuel_item}"
        row = [str(fireplace.line), fireplace.name, holds, _clock(fireplace.full_burn_s), _state(fireplace)]
        if spread.possible:
            row.append(_danger(report, spread, burnable, fireplace))
        rows.append(row)
    if rows:
        output.say_table(headings, rows, wrapping=("Estimate", "Danger"))
    if len(by_cost) > len(rows):
        output.say(f"and {len(by_cost) - len(rows):,} more, which --json lists")
    output.say_wrapped(
        f"Fuel a game day of 30 minutes, all kept burning (exact): {_amounts(report.fuel_per_day) or 'none'}"
    )
    if report.other_fuel_per_day:
        output.say_wrapped(f"Ovens, tubs and smelters, if they never stop: {_amounts(report.other_fuel_per_day)}")


def _say_exposure(at: Exposure, spread: Spread) -> None:
    facts = ["warm" if at.heat else "no heat"]
    if at.burning:
        facts.append("burning")
    facts += [
        *at.statuses,
        "sheltered" if at.sheltered else f"not sheltered ({'a' if at.roofed else 'no'} roof, {at.cover:.0%} cover)",
        f"base value {at.base_value}, {'enough' if at.raids_possible else 'too little'} for raids",
        f"roles: {', '.join(at.roles) or 'none'}",
    ]
    if spread.possible:
        facts.append(f"{sum(spread.character_damage):,.0f} damage from spreading fire, on average")
    output.say()
    output.say_wrapped(f"At {' '.join(f'{value:g}' for value in at.position)} (estimate): {'; '.join(facts)}.")


def _say_spread(report: FireReport, spread: Spread) -> None:
    conditions = report.conditions
    setting = [
        biome_name(conditions),
        conditions.weather,
        "rain" if conditions.rain else None,
        f"wind {conditions.wind:g}",
    ]
    output.say_wrapped(
        f"Spread (statistical): {counted(spread.runs, 'run')} of {spread.minutes:g} minutes; "
        f"{', '.join(filter(None, setting))}. Fireplaces {'are kept fed' if conditions.keep_fed else 'start full'}, "
        "and nobody fights the fire."
    )
    if spread.source:
        enabled = fire_data()["spawners"][spread.source]["enabled"]
        remark = "" if enabled else ", whose cinders the game has switched off"
        output.say_wrapped(f"Line {spread.ignited_line} is lit by {spread.source}{remark}.")
    output.say(f"Chance of a fire: {_odds(spread.chance_of_fire)}")
    output.say(f"Chance of a loss: {_odds(spread.chance_of_loss)}")
    if spread.most_lost:
        output.say_wrapped(
            f"On average {spread.mean_burnt:,.1f} pieces burn and {spread.mean_fell:,.1f} more fall; at worst "
            f"{spread.most_lost:,} of {len(report.building.pieces):,} are lost. The first goes after "
            f"{spread.median_first_loss_s:.0f} s (median)."
        )
    if blamed := [blame for blame in spread.blame if blame.started or blame.mean_lost][:_MOST_BLAMED]:
        output.say()
        rows = [(str(b.line or ""), b.name, f"{b.started:.1%}", f"{b.mean_lost:,.1f}") for b in blamed]
        output.say_table((">Line", "To blame", ">Starts the fire", ">Pieces lost"), rows)
    if worst := sorted((p for p in spread.pieces if p.burnt), key=lambda piece: -piece.burnt)[:_MOST_PIECES]:
        named = ", ".join(f"{display_name(piece.prefab)} (line {piece.line}) {piece.burnt:.0%}" for piece in worst)
        output.say_wrapped(f"Burnt most often: {named}")
    if drained := [b for b in spread.blame if b.mean_fuel_drained >= 0.5][:_MOST_PIECES]:
        named = ", ".join(f"{b.name} (line {b.line}) {b.mean_fuel_drained:.1f} fuel" for b in drained)
        output.say_wrapped(
            f"Fires drain, on average: {named}. That ends the danger early; --keep-fed shows it for a tended fire."
        )
    structure = structure_of(report)
    reached = [structure.lines.index_of(piece.line) for piece in spread.pieces if piece.reached]
    if unsure := int(uncertain_pieces(structure)[reached].sum()):
        output.say_wrapped(
            f"The true losses are higher: fire reaches {counted(unsure, 'piece')} that it cannot burn away here, "
            "because the damage that they take is unknown."
        )
    if report.held_in_place:
        output.say_wrapped(f"{counted(report.held_in_place, 'piece')} that would fall even unburnt are held in place.")
    if spread.overflowed:
        output.warn("some runs had more fires at once than are simulated, so the losses may be too low")


def verdict(report: FireReport, spread: Spread) -> str:
    """Return the answer in a sentence."""
    fireplaces = counted(len(report.fireplaces), "fireplace")
    if not spread.possible:
        return f"{fireplaces}; nothing can spread."
    if not burnable_pieces(report.building).any():
        return f"{fireplaces}; no piece is known to burn."
    culprit = next((blame for blame in spread.blame if blame.started and blame.line), None)
    blamed = (
        f", mostly from the {culprit.name} on line {culprit.line}" if culprit and culprit is spread.blame[0] else ""
    )
    return (
        f"{fireplaces}; a {spread.chance_of_fire.share:.1%} chance of a fire within {spread.minutes:g} minutes{blamed}."
    )


def say_result(report: FireReport, spread: Spread, at: Exposure | None) -> None:
    """Print all but the first lines of an answer."""
    _say_fuel(report, spread)
    if at:
        _say_exposure(at, spread)
    if spread.possible:
        output.say()
        _say_spread(report, spread)
    say_unmodelled(report.unmodelled)
    output.say()
    closing = (
        f"In Valheim {GAME_VERSION}, fire spreads only with the fire hazards modifier (--fire-hazards) "
        "or in the Ashlands (--biome ashlands)."
    )
    if spread.possible:
        closing += " Smoke is an estimate, and the building is taken to be above the sea."
    output.say_wrapped(closing)
