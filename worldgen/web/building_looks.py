"""The four ways in which the page looks at a building: its support, its repair, its cost and its fires."""

from collections import Counter
from collections.abc import Iterable, Sequence

from PIL import Image

from worldgen.base.names import counted
from worldgen.building.blueprint import SUFFIX
from worldgen.building.cost import building_cost
from worldgen.building.fire.check import MAX_LISTED, TOO_MANY_FIRES, by_urgency
from worldgen.building.fire.conditions import FireConditions
from worldgen.building.model import Unmodelled
from worldgen.building.stability import Stability, most_falling
from worldgen.building.structure import Assessment
from worldgen.game.tables.pieces import display_name
from worldgen.game.version import GAME_VERSION
from worldgen.render import palette
from worldgen.render.buildings import views
from worldgen.render.buildings.fire import draw_fire, mark_fireplaces, risk_paint, unharmed_key
from worldgen.render.buildings.stability import draw_repair, draw_stability, support_key, support_paint
from worldgen.reports.cost_words import cost_verdict, count_notes, hauling_lines, supply_rows
from worldgen.reports.fire_words import amounts, clock, fire_verdict, fireplace_state, fuel_held, loss_notes
from worldgen.reports.headers import Record
from worldgen.reports.support_words import STANDS_IN_SAVE, additions_cost_text, other_cases, repair_verdict, rules_text
from worldgen.web.workshop import Study

STABILITY, REPAIR, COST, FIRE = LOOKS = "stability", "repair", "cost", "fire"
_MAX_ROWS, _MAX_NAMED = 25, 8


def _key(entries: Iterable[tuple[palette.Colour, str]]) -> list[Record]:
    return [{"colour": palette.css(colour), "name": name} for colour, name in entries]


def _support_key(result: Stability, added: int = 0) -> list[Record]:
    entries = [(palette.ADDED, "Added", added), *support_key(result, added)]
    return _key((colour, f"{name}: {count:,}") for colour, name, count in entries if count)


def _left_out(title: str, rows: Sequence[Unmodelled]) -> list[str]:
    named = ", ".join(row.prefab[:60] for row in rows[:_MAX_NAMED]) + (" and more" if rows[_MAX_NAMED:] else "")
    return [f"{title}: {counted(sum(row.count for row in rows), 'piece')} ({named})."] if rows else []


def _ground_notes(result: Assessment) -> list[str]:
    structure = result.structure
    notes = ["Most of the building is under the ground."] if structure.is_mostly_buried else []
    notes += count_notes(result.building)
    if resting := sum(piece.rests_on is not None for piece in result.building.pieces):
        notes.append(
            f"Assumed to rest on rocks, trees or stonework, whose shapes are not known: {counted(resting, 'piece')}."
        )
    if result.building.hints.saved:
        return [*notes, "The ground is as saved."]
    if structure.footing.is_guessed:
        how = "is a guess"
    else:
        how = "is as given" if result.ground_source == "given" else "is the file's"
    return [*notes, f"The ground, at y = {structure.footing.level_m:.9g}, {how}."]


def _advice(result: Stability) -> list[str]:
    lines = [
        own.text + ("" if own.ground_y is None else f" Try a ground of {own.ground_y:g}.") for own in result.advice
    ]
    lines = other_cases(result, on_page=True) + lines
    return lines + ([STANDS_IN_SAVE] if result.falling and result.building.hints.saved else [])


def _stability(study: Study) -> Record:
    result = study.stability
    falling = Counter(piece.name for piece in result.pieces if piece.falls).most_common(_MAX_ROWS)
    return {
        "verdict": result.verdict,
        "lines": _advice(result),
        "table": [("Falls", "Pieces"), *((name, f"{count:,}") for name, count in falling)],
        "notes": [
            *_ground_notes(result),
            *_left_out("Not fully modelled", result.building.unmodelled),
            rules_text(result),
        ],
        "key": _support_key(result),
        "falling": most_falling(result),
    }


def _repair(study: Study) -> Record:
    repair = study.repair
    added = Counter(display_name(piece.prefab) for piece in repair.added).most_common()
    return {
        "verdict": repair_verdict(repair),
        "lines": ([additions_cost_text(repair.cost)] if repair.cost else []) + _advice(repair.after),
        "table": [("Added", "Pieces"), *((name, f"{count:,}") for name, count in added)],
        "notes": [
            *_ground_notes(repair.before),
            *_left_out("Not fully modelled", repair.building.unmodelled),
            rules_text(repair.after),
        ],
        "file_name": study.mended_stem + SUFFIX,
        "key": _support_key(repair.after, len(repair.added)),
    }


def _cost(study: Study) -> Record:
    cost = building_cost(study.building)
    exact = f"Exact by the recipes of Valheim {GAME_VERSION}. Fuel and the contents of chests are not counted."
    return {
        "verdict": cost_verdict(cost),
        "lines": hauling_lines(cost) if cost.supplies else [],
        "table": [("Material", "Amount", "Stacks", "Weight"), *supply_rows(cost)],
        "notes": [*count_notes(study.building), *_left_out("Not priced", cost.unpriced), exact],
        "key": _support_key(study.stability),
    }


def _fire(study: Study, conditions: FireConditions) -> Record:
    report, spread = study.fire(conditions)
    rows = []
    for number, fireplace in enumerate(by_urgency(report)[:MAX_LISTED], 1):
        fuel, lasts_s = fuel_held(report, fireplace)
        rows.append(
            (f"{number}. {fireplace.name}: {fireplace_state(fireplace, fuel)}", clock(lasts_s) if fuel else "–")
        )
    lines = [f"Fuel a game day, all kept burning: {amounts(report.fuel_per_day) or 'none'}."]
    if len(report.fireplaces) > len(rows):
        lines.append(f"The first {len(rows)} of {len(report.fireplaces):,} fireplaces are listed and marked.")
    note = "Fire spreads only with fire hazards, or in the Ashlands. Fuel is exact, and smoke an estimate."
    risk: list[tuple[palette.Colour, str]] = []
    if spread.possible:
        lost = spread.mean_burnt + spread.mean_fell
        lines.insert(0, f"On average {lost:,.1f} pieces are lost, and at worst {spread.most_lost:,}.")
        lines[1:1] = loss_notes(report, spread)
        note = f"Statistical, from {spread.runs:,} runs in which nobody fights the fire. Smoke is an estimate."
        risk = [(colour, f"Lost in {share}% of runs" if share else "Rarely lost") for share, colour in palette.RISK]
    return {
        "verdict": fire_verdict(report, spread),
        "lines": lines,
        "table": [("Fireplace", "Fuel lasts"), *rows],
        "notes": [*_ground_notes(report), *_left_out("Not fully modelled", report.unmodelled), note],
        "key": _key([*risk[::-1], *unharmed_key(report, spread)]),
        "warnings": [*study.building.warnings, *[TOO_MANY_FIRES] * spread.overflowed],
    }


def look_at(study: Study, look: str, conditions: FireConditions) -> Record:
    """Return a `verdict`, further `lines`, a `table` with its headings, `notes`, and the picture's `key`."""
    if look == FIRE:
        seen = _fire(study, conditions)
    else:
        seen = {STABILITY: _stability, REPAIR: _repair, COST: _cost}[look](study)
    return {"name": study.building.name[:200], "warnings": study.building.warnings} | seen


def turned(
    study: Study, look: str, conditions: FireConditions, heading: float, size_px: tuple[int, int]
) -> Image.Image:
    """Return the one view that the page turns."""
    if look == FIRE:
        report, spread = study.fire(conditions)
        image, camera = views.angled_view(risk_paint(report, spread), heading, size_px)
        mark_fireplaces(image, camera, report, [])
        return image
    if look == REPAIR:
        paint = support_paint(study.repair.after, len(study.repair.added))
    else:
        paint = support_paint(study.stability)
    return views.angled_view(paint, heading, size_px)[0]


def sheet(study: Study, look: str, conditions: FireConditions, heading: float) -> Image.Image:
    """Return the picture that the command writes, with its further views and its legend."""
    if look == FIRE:
        return draw_fire(*study.fire(conditions), heading=heading)
    if look == REPAIR:
        return draw_repair(study.repair, heading=heading)
    return draw_stability(study.stability, heading=heading)
