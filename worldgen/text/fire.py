"""`fire` in words."""

from collections.abc import Iterator

from worldgen.base.names import counted
from worldgen.building.fire.areas import Exposure
from worldgen.building.fire.check import FireReport
from worldgen.building.fire.conditions import biome_name
from worldgen.building.fire.fireplaces import Fireplace
from worldgen.building.fire.flammability import burnable_pieces, uncertain_pieces
from worldgen.building.fire.scene import boxes_in_flame, spawner_number
from worldgen.building.fire.spread import Spread
from worldgen.building.model import place_text
from worldgen.building.support import NONE
from worldgen.game.tables.fire import fire_data
from worldgen.questions.answer import Answer
from worldgen.questions.fire import FireResult
from worldgen.text.blocks import Block, Bullets, Heading, Hint, Note, Paragraph, Table
from worldgen.text.building import describe_ground, describe_left_out, headline, unlisted

_MAX_BLAMED, _MAX_BURNT, _MAX_NAMED = 8, 5, 3
_BLOCKED = {"water": "under water", "terrain": "buried", "piece": "a piece is too close above", "smoke": "smoke"}
_SMOKE = {
    "open": "rises to open sky",
    "vents": "finds a way out",
    "roomy": "has room to spread",
    "trapped": "has no way out",
    "choked": "chokes the fire",
}


def _duration(seconds: float | None) -> str:
    hours, minutes = divmod(round((seconds or 0) / 60), 60)
    return "for ever" if seconds is None else f"{hours} h {minutes:02} min"


def _amounts(fuel: dict[str, float]) -> str:
    return ", ".join(f"{amount:g} {item}" for item, amount in fuel.items()) or "none"


def _named(report: FireReport, line: int) -> str:
    """A fireplace also has its number in the table and the picture."""
    name = next((f"{it.name} (no. {it.number})" for it in report.fireplaces if it.line == line), None)
    return report.structure.lines.label(line, name)


def _verdict(report: FireReport, spread: Spread) -> str:
    if not spread.possible:
        return "nothing can spread."
    if not burnable_pieces(report.building).any():
        return "no piece is known to burn."
    verdict = f"a {spread.chance_of_fire.share:.1%} chance of a fire within {spread.minutes:g} minutes"
    if spread.chance_if_fed and spread.chance_if_fed != spread.chance_of_fire:
        verdict += f", or {spread.chance_if_fed.share:.1%} if the fireplaces are kept fed"
    if spread.blame and (worst := spread.blame[0]).line and worst.started:
        verdict += f". It starts most often from the {_named(report, worst.line)}"
    return f"{verdict}."


def _state(fireplace: Fireplace, fuel: float) -> str:
    if not fuel:
        return "out of fuel"
    if fireplace.blocked_by:
        return f"blocked: {_BLOCKED[fireplace.blocked_by]}"
    state = "stays lit, but wet" if fireplace.wet else "stays lit"
    return f"{state}; smoke {_SMOKE[fireplace.smoke]}" if fireplace.smoke else state


def _fireplaces(report: FireReport, spread: Spread) -> Iterator[Block]:
    """A base's fireplaces have their saved fuel, and a blueprint's are full."""
    is_saved, burnable, rows = report.building.hints.saved, burnable_pieces(report.building), []
    for it in report.listed_fireplaces:
        fuel, lasts_s = (it.fuel, it.burn_s) if is_saved else (it.max_fuel, it.full_burn_s)
        state = _state(it, fuel)
        if started := sum(blame.started for blame in spread.blame if blame.line == it.line):
            state += f"; lights the building in {started:.1%} of runs"
        elif spread.possible and len(boxes_in_flame(report.structure, burnable, it)):
            state += "; its flame touches wood"
        elif spread.possible:
            state += "; reaches nothing" if spawner_number(it.prefab) == NONE else "; throws cinders"
        fuel_cells = f"{round(fuel, 1):g} {it.fuel_item}", _duration(lasts_s) if fuel else ""
        line = [] if is_saved else [str(it.line)]
        rows.append((f"{it.number}. {it.name}", f"at {place_text(it.position)}", *fuel_cells, state, *line))
    if rows:
        headings = "Fireplace", "Position", "Fuel" if is_saved else "When full", ">Lasts", "State", ">Line"
        yield Table(headings[: len(rows[0])], rows, wrapping=("Fireplace", "Position", "State"))
    yield from unlisted(len(report.fireplaces) - len(rows))
    lit = [fireplace for fireplace in report.running_out if fireplace.burn_s]
    if is_saved and lit:
        first = (f"{_named(report, it.line)} in {_duration(it.burn_s)}" for it in lit[:_MAX_NAMED])
        yield Paragraph(f"First to run out, in hours of play: {'; then '.join(first)}.")
    if is_saved and (empty := len(report.running_out) - len(lit)):
        yield Paragraph(f"Already out of fuel: {counted(empty, 'fireplace')}.")
    yield Paragraph(f"Fuel for a game day of 30 minutes, with all fireplaces lit: {_amounts(report.fuel_per_day)}.")
    if report.other_fuel_per_day:
        yield Paragraph(f"Ovens, tubs and smelters that never stop also burn {_amounts(report.other_fuel_per_day)}.")


def _exposure(exposure: Exposure, spread: Spread) -> Iterator[Block]:
    yield Heading(f"A character at {' '.join(f'{value:g}' for value in exposure.position)} (estimate)")
    cover = f"{'a' if exposure.roofed else 'no'} roof, {exposure.cover:.0%} cover"
    facts = [
        "warm" if exposure.heat else "not warm",
        *["burning"] * exposure.burning,
        *exposure.statuses,
        "sheltered" if exposure.sheltered else f"not sheltered ({cover})",
        f"base value {exposure.base_value}, which is {'enough' if exposure.raids_possible else 'too little'} for raids",
        f"effect areas here: {', '.join(exposure.roles) or 'none'}",
        *[f"{sum(spread.character_damage):,.0f} damage from spreading fire, on average"] * spread.possible,
    ]
    yield Bullets(facts)


def _chances(report: FireReport, spread: Spread) -> Iterator[Block]:
    conditions = report.conditions
    weather = biome_name(conditions), conditions.weather, "rain" * conditions.rain, f"wind {conditions.wind:g}"
    fuel = "have their saved fuel" if report.building.hints.saved else "start full"
    yield Heading(f"How fire spreads, in {counted(spread.runs, 'simulated run')} of {spread.minutes:g} minutes")
    yield Paragraph(f"Conditions: {', '.join(filter(None, weather))}.")
    yield Paragraph(f"Fireplaces {'are kept fed' if conditions.keep_fed else fuel}, and nobody fights the fire.")
    if spread.source and spread.ignited_line:
        remark = "" if fire_data()["spawners"][spread.source]["enabled"] else ", whose cinders the game has turned off"
        yield Paragraph(f"{_named(report, spread.ignited_line)} is lit by {spread.source}{remark}.")
    chances = {
        "The building catches fire": spread.chance_of_fire,
        "It catches fire if fireplaces are kept fed": spread.chance_if_fed,
        "A piece is lost": spread.chance_of_loss,
    }
    rows = [(name, f"{it.share:.1%}", f"{it.low:.1%} to {it.high:.1%}") for name, it in chances.items() if it]
    yield Table(("Outcome", ">Chance", ">95% interval"), rows)


def _losses(report: FireReport, spread: Spread) -> Iterator[Block]:
    if spread.most_lost:
        yield Paragraph(
            f"On average {spread.mean_burnt:,.1f} pieces burn and {spread.mean_fell:,.1f} more fall. At worst "
            f"{spread.most_lost:,} of {len(report.building.pieces):,} are lost. The first piece is typically lost "
            f"after {spread.median_first_loss_s:.0f} s."
        )
    if blamed := [blame for blame in spread.blame if blame.started or blame.mean_lost][:_MAX_BLAMED]:
        rows = [
            (_named(report, it.line) if it.line else it.name, f"{it.started:.1%}", f"{it.mean_lost:,.1f}")
            for it in blamed
        ]
        yield Table(("Source", ">Starts the fire", ">Pieces lost"), rows)
    if burnt := sorted((piece for piece in spread.pieces if piece.burnt), key=lambda piece: -piece.burnt):
        yield Paragraph("Burnt most often:")
        yield Bullets([f"{_named(report, piece.line)}, in {piece.burnt:.1%} of runs" for piece in burnt[:_MAX_BURNT]])
    if drained := [(it.line, it.mean_fuel_drained) for it in spread.blame if it.line and it.mean_fuel_drained >= 0.5]:
        listed = ", ".join(f"{fuel:.1f} fuel from the {_named(report, line)}" for line, fuel in drained[:_MAX_NAMED])
        yield Note(f"On average, fires drain {listed}. An empty fireplace starts no more fires.")
        yield Hint("For the losses when somebody refills the fireplaces: --keep-fed")
    reached = [report.structure.lines.index_of(piece.line) for piece in spread.pieces if piece.reached]
    if unsure := int(uncertain_pieces(report.structure)[reached].sum()):
        yield Note(f"The true losses are higher: fire reaches {counted(unsure, 'piece')} whose fire damage is unknown.")
    if spread.held_in_place:
        yield Note(f"The losses leave out {counted(spread.held_in_place, 'piece')} that would fall without any fire.")


def describe(answer: Answer[object, FireResult]) -> Iterator[Block]:
    result, report, spread = answer.result, answer.result.report, answer.result.spread
    yield headline(report.building, f"{counted(len(report.fireplaces), 'fireplace')}; {_verdict(report, spread)}")
    yield from describe_ground(answer.context, report.structure, result.site)
    yield from _fireplaces(report, spread)
    if result.exposure:
        yield from _exposure(result.exposure, spread)
    if spread.possible:
        yield from _chances(report, spread)
        yield from _losses(report, spread)
    yield from describe_left_out(report.unmodelled)
    yield Note("Fuel is exact. Smoke, and whether a fireplace stays lit, are estimates.")
    if not spread.possible:
        rule = "Fire spreads only with the fire hazards modifier"
        yield Hint(f"{rule} (--fire-hazards) or in the Ashlands (--biome ashlands).", f"{rule}, or in the Ashlands.")
