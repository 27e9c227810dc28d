"""Stability in words."""

import itertools
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from worldgen.building.fall_causes import UNDERGROUND
from worldgen.building.material_limits import MaterialLimits
from worldgen.building.model import place_text
from worldgen.building.stability import PieceSupport, Stability, SupportStep, Sweep, fallen_pieces
from worldgen.cli.shared import output
from worldgen.cli.text.left_out import say_unmodelled
from worldgen.game.tables.pieces import display_name
from worldgen.game.version import GAME_VERSION
from worldgen.reports.support_words import STANDS_IN_SAVE, additions_cost_text, other_cases, rules_text

if TYPE_CHECKING:
    from worldgen.building.repair.repair import Repair

_MAX_FALLING, _MAX_WEAK, _MAX_SWEEPS, _MAX_ADDED = 15, 5, 40, 20


def _line_heading(result: Stability) -> str:
    """Return the heading of the column whose numbers the options take."""
    return ">No." if result.building.hints.saved else ">Line"


def _say_pieces(result: Stability, title: str, pieces: Sequence[PieceSupport], most: int) -> None:
    if not pieces:
        return
    output.print_line()
    output.print_line(title)
    shown = pieces[:most]
    columns = {
        "Piece": [piece.name for piece in shown],
        ">x y z": [place_text(piece.position) for piece in shown],
        ">Support": [f"{piece.support:.2f}" for piece in shown],
        ">Needs": [f"{piece.min_support:g}" for piece in shown],
        ">Stored": ["" if piece.stored_support is None else f"{piece.stored_support:.2f}" for piece in shown],
        "Cause": [piece.cause or "" for piece in shown],
        ">Wave": [str(piece.wave) for piece in shown] if any((piece.wave or 0) > 1 for piece in shown) else [],
        _line_heading(result): [str(piece.line) for piece in shown],
    }
    columns = {heading: cells for heading, cells in columns.items() if any(cells)}
    output.print_table(list(columns), zip(*columns.values(), strict=True))
    if any(piece.stored_support == piece.max_support for piece in shown):
        output.print_line(
            "Stored is the game's own value. It stores the maximum for pieces that it has not worked out."
        )
    if pieces[0].falls and len(pieces) > most:
        output.print_line(f"and {len(pieces) - most:,} more, which --json lists")


def _held(step: SupportStep, noun: str) -> str:
    if step.grounded:
        return "grounded"
    offers = " and ".join(
        f"{share:.1%} of {noun} {line}" for line, share in zip(step.held_by, step.shares, strict=True)
    )
    return f"the mean of {offers}" if len(step.held_by) == 2 else offers or "nothing that it touches passes any on"


def _say_steps(result: Stability, steps: Sequence[SupportStep]) -> None:
    lines = result.structure.lines
    piece = result.pieces[lines.index_of(steps[0].line)]
    output.print_line()
    output.print_wrapped(
        f"{lines.named(piece.line)} {'falls' if piece.falls else 'stands'}: "
        f"it has {piece.support:.2f} and needs {piece.min_support:g}."
    )
    rows = [
        (
            step.name,
            place_text(lines.piece_on(step.line).position),
            f"{step.support:.2f}",
            str(step.line),
            _held(step, lines.noun),
        )
        for step in steps
    ]
    output.print_table(("Piece", ">x y z", ">Support", _line_heading(result), "From"), rows)
    if advice := result.advice_on(piece.line):
        output.print_wrapped(advice.text)


def _say_advice(result: Stability, may_repair: bool) -> None:
    output.print_line()
    for advice in result.advice:
        output.print_wrapped(advice.text + ("" if advice.ground_y is None else f" Try --ground {advice.ground_y:g}."))
        if advice.line is None:
            output.print_line("If the ground is right as it is:")
    if result.building.hints.saved:
        output.print_wrapped(STANDS_IN_SAVE)
    if may_repair and any(advice.cause != UNDERGROUND for advice in result.advice):
        output.print_line("To have supports added: --repair NEW.blueprint")


def say_additions(repair: "Repair") -> None:
    """Print the added pieces and their cost."""
    if not repair.cost:
        return
    output.print_line()
    rows = []
    for _, grouped in itertools.groupby(repair.added, lambda piece: (piece.prefab, piece.position[::2])):
        top, *below = grouped
        name, lines = display_name(top.prefab), str(top.line)
        if below:
            name, lines = f"{len(below) + 1} × {name}, downwards", f"{top.line}–{below[-1].line}"
        rows.append((name, place_text(top.position), lines))
    output.print_table(("Added", ">x y z", _line_heading(repair.after)), rows[:_MAX_ADDED])
    if len(rows) > _MAX_ADDED:
        output.print_line(f"and {len(rows) - _MAX_ADDED:,} more, which --json lists")
    if repair.building.hints.saved:
        output.print_line("These are places in the world. In the blueprint, the base is moved to the origin.")
    output.print_wrapped(additions_cost_text(repair.cost))


def _say_sweeps(sweeps: Sequence[Sweep]) -> None:
    output.print_line()
    output.print_line("Settling from full support. The order of visits, and so the timing, is an estimate.")
    watched, headings, rows = (
        sweeps[0].support is not None,
        [">Sweep", ">Time", ">Changed", ">By at most", ">Fallen"],
        [],
    )
    if watched:
        headings.append(">Its support")
    for count, sweep in enumerate(sweeps, 1):
        row = [
            str(count),
            f"{sweep.seconds:g} s",
            f"{sweep.changed:,}",
            f"{sweep.largest_change:.2f}",
            f"{sweep.fallen:,}",
        ]
        if watched:
            row.append(f"{sweep.support:.2f}")
        if count < _MAX_SWEEPS or count == len(sweeps):
            rows.append(row)
    output.print_table(headings, rows)


def say_result(
    result: Stability, steps: Sequence[SupportStep] | None, sweeps: Sequence[Sweep] | None, *, may_repair: bool
) -> None:
    """Print all but the first lines of an answer."""
    for line in other_cases(result):
        output.print_wrapped(line)
    if steps:
        _say_steps(result, steps)
    elif not sweeps:
        if result.falling:
            _say_advice(result, may_repair)
        which = "NUMBER" if result.building.hints.saved else "LINE"
        title = f"Falling, those nearest to standing first. --explain {which} traces one."
        _say_pieces(result, title, fallen_pieces(result), _MAX_FALLING)
        standing = [
            piece for piece in result.pieces if piece.support is not None and not (piece.falls or piece.grounded)
        ]
        standing.sort(key=lambda piece: (piece.support or 0) / (piece.min_support or 1))
        _say_pieces(result, "The weakest that stand", standing, _MAX_WEAK)
    if sweeps:
        _say_sweeps(sweeps)
    say_unmodelled(result.building.unmodelled)
    output.print_line()
    output.print_wrapped(rules_text(result))


def say_limits(limits: Iterable[MaterialLimits]) -> None:
    """Print how high each material stacks and how far it reaches."""
    rows = [
        (
            row.material,
            f"{row.stack.metres:g} m",
            f"{row.stack.count} × {row.stack.name}",
            f"{row.overhang.metres:g} m",
            f"{row.overhang.count} × {row.overhang.name}",
        )
        for row in limits
    ]
    output.print_table(("Material", ">Height", "Stack", ">Reach", "Level row"), rows)
    output.print_line()
    output.print_wrapped(
        f"Computed by the rules of Valheim {GAME_VERSION}. Both include the first piece, which is grounded. "
        "The heights of wood, stone and iron agree with those measured in play."
    )
