"""Stability in words."""

from collections.abc import Iterable, Sequence

from worldgen.base.names import counted
from worldgen.building.model import hints_of
from worldgen.building.spans import MaterialLimits
from worldgen.building.stability import PieceSupport, Stability, SupportStep, Sweep, fallen_pieces
from worldgen.building.structure import structure_of
from worldgen.cli.shared import output
from worldgen.cli.text.buildings import say_unmodelled
from worldgen.game.version import GAME_VERSION

_MOST_FALLING, _MOST_WEAK, _MOST_SWEEPS = 15, 5, 40
_OTHERWISE = {
    "before_removal": "Before the removal, {} fell.",
    "as_saved": "A mod has marked pieces, such as indestructible ones. With those marks (--as-saved), {} would fall.",
    "built_normally": "Built normally, without a mod's marks, {} would fall.",
    "if_unmodelled_hold": "If the pieces of unknown material hold like rock, {} would fall.",
}


def _position(piece: PieceSupport) -> str:
    return " ".join(f"{round(value, 1) + 0.0:g}" for value in piece.position)


def _say_pieces(title: str, pieces: Sequence[PieceSupport], most: int) -> None:
    if not pieces:
        return
    output.say()
    output.say(title)
    shown, headings = pieces[:most], [">Line", "Piece", ">x y z", ">Support", ">Needs"]
    rows = [[str(p.line), p.name, _position(p), f"{p.support:.2f}", f"{p.min_support:g}"] for p in shown]
    if any((piece.wave or 0) > 1 for piece in shown):
        headings.append(">Falls in wave")
        rows = [[*row, str(piece.wave)] for row, piece in zip(rows, shown, strict=True)]
    output.say_table(headings, rows)
    if pieces[0].falls and len(pieces) > most:
        output.say(f"and {len(pieces) - most:,} more, which --json lists")


def _held(step: SupportStep) -> str:
    if step.grounded:
        return "grounded"
    offers = " and ".join(f"{share:.1%} of line {line}" for line, share in zip(step.held_by, step.shares, strict=True))
    return f"the mean of {offers}" if len(step.held_by) == 2 else offers or "nothing that it touches passes any on"


def _say_steps(steps: Sequence[SupportStep], piece: PieceSupport) -> None:
    output.say()
    fate = "falls" if piece.falls else "stands"
    output.say(f"Line {piece.line} {fate}: it has {piece.support:.2f} and needs {piece.min_support:g}.")
    rows = [(str(step.line), step.name, f"{step.support:.2f}", _held(step)) for step in steps]
    output.say_table((">Line", "Piece", ">Support", "From"), rows)


def _say_why(result: Stability, piece: PieceSupport) -> None:
    steps = result.explain(piece.line)
    named, at = f"{piece.name} (line {piece.line})", _position(piece)
    if not steps[0].held_by:
        cause = "nothing that stands passes support on to it from there"
    else:
        cause = f"it is {counted(len(steps) - 1, 'piece')} from the ground, and each passes on only part of its support"
    output.say_wrapped(
        f"Why {named} falls: {cause}. Prop it up from the ground near {at}, or use a stronger material; "
        "--limits compares them."
    )


def _say_sweeps(sweeps: Sequence[Sweep]) -> None:
    output.say()
    output.say("Settling from full support. The order of visits, and so the timing, is an estimate.")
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
        if count < _MOST_SWEEPS or count == len(sweeps):
            rows.append(row)
    output.say_table(headings, rows)


def say_result(result: Stability, steps: Sequence[SupportStep] | None, sweeps: Sequence[Sweep] | None) -> None:
    """Print all but the first lines of an answer."""
    for case, count in result.falling_otherwise.items():
        if count != result.falling or case == "before_removal":
            output.say_wrapped(_OTHERWISE[case].format(f"{count:,}" if count else "none"))
    if steps:
        piece = result.pieces[structure_of(result).lines.index_of(steps[0].line)]
        _say_steps(steps, piece)
        if piece.falls:
            _say_why(result, piece)
    elif not sweeps:
        falling = fallen_pieces(result)
        _say_pieces("Falling, those nearest to standing first. --explain LINE traces one.", falling, _MOST_FALLING)
        for piece in falling[:1]:
            _say_why(result, piece)
        standing = [
            piece for piece in result.pieces if piece.support is not None and not (piece.falls or piece.grounded)
        ]
        standing.sort(key=lambda piece: (piece.support or 0) / (piece.min_support or 1))
        _say_pieces("The weakest that stand", standing, _MOST_WEAK)
    if sweeps:
        _say_sweeps(sweeps)
    say_unmodelled(result.building.unmodelled)
    output.say()
    if by_chance := hints_of(result.building).by_chance:
        output.say(f"Pieces that the file places only by chance ({by_chance:,}) count as placed.")
    output.say_wrapped(f"Computed by the rules of Valheim {GAME_VERSION}. Round and carved pieces count as boxes.")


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
    output.say_table(("Material", ">Height", "Stack", ">Reach", "Level row"), rows)
    output.say()
    output.say_wrapped(
        f"Computed by the rules of Valheim {GAME_VERSION}. Both include the first piece, which is grounded. "
        "The heights of wood, stone and iron agree with those measured in play."
    )
