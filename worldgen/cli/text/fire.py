"""Fire in words."""

from worldgen.base.arrays import Array
from worldgen.base.names import counted
from worldgen.building.fire.areas import Exposure
from worldgen.building.fire.check import MAX_LISTED, FireReport, by_urgency
from worldgen.building.fire.conditions import biome_name
from worldgen.building.fire.fireplaces import Fireplace
from worldgen.building.fire.flammability import burnable_pieces
from worldgen.building.fire.scene import boxes_in_flame, spawner_number
from worldgen.building.fire.spread import Chance, Spread
from worldgen.building.model import place_text
from worldgen.building.support import NONE
from worldgen.cli.shared import output
from worldgen.cli.text.left_out import say_unmodelled
from worldgen.game.tables.fire import fire_data
from worldgen.game.version import GAME_VERSION
from worldgen.reports.fire_words import amounts, clock, fireplace_state, fuel_held, loss_notes, piece_named

_MAX_BLAMED, _MAX_PIECES, _MAX_NAMED = 8, 5, 3


def _odds(chance: Chance) -> str:
    return f"{chance.share:.1%} (95 % interval {chance.low:.1%} to {chance.high:.1%})"


def _danger(report: FireReport, spread: Spread, burnable: Array, fireplace: Fireplace) -> str:
    if started := sum(blame.started for blame in spread.blame if blame.line == fireplace.line):
        return f"lights the building in {started:.1%}"
    if len(boxes_in_flame(report.structure, burnable, fireplace)):
        return "wood in its flame"
    return "reaches nothing" if spawner_number(fireplace.prefab) == NONE else "throws cinders"


def _say_running_out(report: FireReport) -> None:
    lit = [fireplace for fireplace in report.running_out if fireplace.burn_s]
    if first := [f"{piece_named(report, own.line)} in {clock(own.burn_s)}" for own in lit[:_MAX_NAMED]]:
        output.print_wrapped(f"First to run out, in hours of play: {'; then '.join(first)}.")
    if empty := len(report.running_out) - len(lit):
        output.print_line(f"Already out of fuel: {counted(empty, 'fireplace')}.")


def _say_fuel(report: FireReport, spread: Spread) -> None:
    output.print_line()
    is_saved, burnable, rows = report.building.hints.saved, burnable_pieces(report.building), []
    listed = by_urgency(report)
    if is_saved:
        _say_running_out(report)
    for number, fireplace in enumerate(listed[:MAX_LISTED], 1):
        fuel, lasts = fuel_held(report, fireplace)
        state = fireplace_state(fireplace, fuel)
        danger = f"; {_danger(report, spread, burnable, fireplace)}" if spread.possible else ""
        holds = f"{round(fuel, 1):g} {fireplace.fuel_item}"
        lasting = clock(lasts) if fuel else ""
        row = [str(number), fireplace.name, place_text(fireplace.position), holds, lasting, state + danger]
        rows.append(row if is_saved else [*row, str(fireplace.line)])
    if rows:
        headings = ("Has", ">Lasts", "Estimate") if is_saved else ("Holds", ">Full lasts", "Estimate", ">Line")
        output.print_table([">No.", "Fireplace", ">x y z", *headings], rows, wrapping=("Estimate", "Fireplace"))
    if len(listed) > len(rows):
        output.print_line(f"and {len(listed) - len(rows):,} more, which --json lists")
    output.print_wrapped(
        f"Fuel a game day of 30 minutes, all kept burning (exact): {amounts(report.fuel_per_day) or 'none'}"
    )
    if report.other_fuel_per_day:
        output.print_wrapped(f"Ovens, tubs and smelters, if they never stop: {amounts(report.other_fuel_per_day)}")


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
    output.print_line()
    output.print_wrapped(f"At {' '.join(f'{value:g}' for value in at.position)} (estimate): {'; '.join(facts)}.")


def _say_spread(report: FireReport, spread: Spread) -> None:
    conditions = report.conditions
    setting = [
        biome_name(conditions),
        conditions.weather,
        "rain" if conditions.rain else None,
        f"wind {conditions.wind:g}",
    ]
    fuel = "have their saved fuel" if report.building.hints.saved else "start full"
    output.print_wrapped(
        f"Spread (statistical): {counted(spread.runs, 'run')} of {spread.minutes:g} minutes; "
        f"{', '.join(filter(None, setting))}. Fireplaces {'are kept fed' if conditions.keep_fed else fuel}, "
        "and nobody fights the fire."
    )
    if spread.source and spread.ignited_line:
        enabled = fire_data()["spawners"][spread.source]["enabled"]
        remark = "" if enabled else ", whose cinders the game has switched off"
        output.print_wrapped(f"{piece_named(report, spread.ignited_line)} is lit by {spread.source}{remark}.")
    output.print_line(f"Chance of a fire: {_odds(spread.chance_of_fire)}")
    if spread.chance_if_fed:
        output.print_line(f"  with fireplaces kept fed: {_odds(spread.chance_if_fed)}")
    output.print_line(f"Chance of a loss: {_odds(spread.chance_of_loss)}")
    if spread.most_lost:
        output.print_wrapped(
            f"On average {spread.mean_burnt:,.1f} pieces burn and {spread.mean_fell:,.1f} more fall; at worst "
            f"{spread.most_lost:,} of {len(report.building.pieces):,} are lost. The first goes after "
            f"{spread.median_first_loss_s:.0f} s (median)."
        )
    if blamed := [blame for blame in spread.blame if blame.started or blame.mean_lost][:_MAX_BLAMED]:
        output.print_line()
        rows = [
            (piece_named(report, b.line) if b.line else b.name, f"{b.started:.1%}", f"{b.mean_lost:,.1f}")
            for b in blamed
        ]
        output.print_table(("To blame", ">Starts the fire", ">Pieces lost"), rows)
    if worst := sorted((p for p in spread.pieces if p.burnt), key=lambda piece: -piece.burnt)[:_MAX_PIECES]:
        listed = ", ".join(f"{piece_named(report, piece.line)} {piece.burnt:.0%}" for piece in worst)
        output.print_wrapped(f"Burnt most often: {listed}")
    if drained := [(b.line, b.mean_fuel_drained) for b in spread.blame if b.line and b.mean_fuel_drained >= 0.5]:
        listed = ", ".join(
            f"{fuel:.1f} fuel from the {piece_named(report, line)}" for line, fuel in drained[:_MAX_NAMED]
        )
        output.print_wrapped(
            f"On average, fires drain {listed}. That ends the danger early; --keep-fed shows a tended fire's losses."
        )
    for note in loss_notes(report, spread):
        output.print_wrapped(note)


def say_result(report: FireReport, spread: Spread, at: Exposure | None) -> None:
    """Print all but the first lines of an answer."""
    _say_fuel(report, spread)
    if at:
        _say_exposure(at, spread)
    if spread.possible:
        output.print_line()
        _say_spread(report, spread)
    say_unmodelled(report.unmodelled)
    output.print_line()
    closing = (
        f"In Valheim {GAME_VERSION}, fire spreads only with the fire hazards modifier (--fire-hazards) "
        "or in the Ashlands (--biome ashlands)."
    )
    if spread.possible:
        closing += " Smoke is an estimate."
    output.print_wrapped(closing)
