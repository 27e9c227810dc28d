"""`stability` in words."""

from collections.abc import Iterator, Sequence

from worldgen.building.fall_causes import UNDERGROUND
from worldgen.building.model import place_text
from worldgen.building.stability import PieceSupport, Stability, SupportStep, Sweep
from worldgen.game.version import GAME_VERSION
from worldgen.questions.answer import Answer
from worldgen.questions.stability import StabilityResult
from worldgen.text.blocks import Block, Heading, Hint, Note, Paragraph, Table
from worldgen.text.building import describe_ground, describe_left_out, headline, unlisted
from worldgen.text.repair import describe_repair, verdict as repair_verdict

_MAX_FALLING, _MAX_WEAK, _MAX_SWEEPS = 15, 5, 40
_OTHER_CASES = {
    "before_removal": "Before the removal, {} fell.",
    "as_saved": "A mod has marked some pieces, for example as indestructible. With those marks, {} would fall.",
    "built_normally": "Built normally, without a mod's marks, {} would fall.",
    "if_unmodelled_hold": "If the pieces of unknown material hold like rock, {} would fall.",
}


def _line_heading(stability: Stability) -> str:
    return ">No." if stability.building.hints.saved else ">Line"


def _other_cases(stability: Stability) -> Iterator[Block]:
    """Give the outcomes that the verdict leaves out."""
    for case, count in stability.falling_otherwise.items():
        if case != "before_removal" and count == stability.falling:
            continue
        if case in _OTHER_CASES:
            yield Paragraph(_OTHER_CASES[case].format(f"{count:,}" if count else "none"))
        if case == "as_saved":
            yield Hint("To keep the marks: --as-saved")
        if case == "on_its_foot":
            level = f"{stability.structure.footing.foot_m:.9g}"
            lead = "The rest of this answer is for the sunken building. To see it on its lowest point,"
            yield Hint(f"{lead} use --ground {level}.", f"{lead} set the ground to {level}.")


def _advice(stability: Stability, *, may_repair: bool) -> Iterator[Block]:
    yield Heading("Why pieces fall")
    for advice in stability.advice:
        yield Paragraph(advice.text)
        if advice.ground_y is not None:
            yield Hint(f"Try --ground {advice.ground_y:g}.", f"Try a ground of {advice.ground_y:g}.")
            yield Paragraph("If the ground is right as it is:")
    if stability.building.hints.saved:
        yield Note(
            "What falls here still stands in the save. The game may not have checked it yet, or something of unknown "
            "shape may hold it."
        )
    if may_repair and any(advice.cause != UNDERGROUND for advice in stability.advice):
        yield Hint("To have supports added: --repair NEW.blueprint")


def _piece_table(stability: Stability, pieces: Sequence[PieceSupport]) -> Iterator[Block]:
    columns = {
        "Piece": [piece.name for piece in pieces],
        ">x y z": [place_text(piece.position) for piece in pieces],
        ">Support": [f"{piece.support:.2f}" for piece in pieces],
        ">Needs": [f"{piece.min_support:g}" for piece in pieces],
        ">Stored": ["" if piece.stored_support is None else f"{piece.stored_support:.2f}" for piece in pieces],
        "Cause": [piece.cause or "" for piece in pieces],
        ">Wave": [str(piece.wave) for piece in pieces] if any((piece.wave or 0) > 1 for piece in pieces) else [],
        _line_heading(stability): [str(piece.line) for piece in pieces],
    }
    columns = {heading: cells for heading, cells in columns.items() if any(cells)}
    yield Table(list(columns), list(zip(*columns.values(), strict=True)), wrapping=("Piece", "Cause"))
    if any(piece.stored_support == piece.max_support for piece in pieces):
        yield Note("Stored is the support in the save. The game stores the maximum until it has checked a piece.")


def _falling_and_weak(stability: Stability) -> Iterator[Block]:
    if falling := [piece for piece in stability.pieces if piece.falls]:
        falling.sort(key=lambda piece: (piece.wave, -(piece.support or 0)))
        yield Heading("What falls, starting with the pieces that nearly stand")
        yield from _piece_table(stability, falling[:_MAX_FALLING])
        yield from unlisted(len(falling) - _MAX_FALLING)
        yield Hint(f"To trace a piece's support: --explain {'NUMBER' if stability.building.hints.saved else 'LINE'}")
    if weak := [it for it in stability.pieces if it.support is not None and not (it.falls or it.grounded)]:
        weak.sort(key=lambda piece: (piece.support or 0) / (piece.min_support or 1))
        yield Heading("The weakest pieces that stand")
        yield from _piece_table(stability, weak[:_MAX_WEAK])


def _holders(step: SupportStep, noun: str) -> str:
    if step.grounded:
        return "grounded"
    offers = " and ".join(f"{share:.1%} of {noun} {it}" for it, share in zip(step.held_by, step.shares, strict=True))
    return f"the mean of {offers}" if len(step.held_by) == 2 else offers or "no neighbour gives any"


def _steps(stability: Stability, steps: Sequence[SupportStep]) -> Iterator[Block]:
    lines = stability.structure.lines
    piece = stability.pieces[lines.index_of(steps[0].line)]
    support = f"It has {piece.support:.2f} support and needs {piece.min_support:g}."
    yield Heading(f"{lines.label(piece.line)} {'falls' if piece.falls else 'stands'}. {support}")
    rows = []
    for step in steps:
        position = place_text(lines.piece_on(step.line).position)
        rows.append((step.name, position, f"{step.support:.2f}", str(step.line), _holders(step, lines.noun)))
    yield Table(("Piece", ">x y z", ">Support", _line_heading(stability), "Source"), rows)
    if advice := stability.advice_on(piece.line):
        yield Paragraph(advice.text)


def _sweeps(sweeps: Sequence[Sweep]) -> Iterator[Block]:
    yield Heading("How support settles from its maximum. The timing is an estimate.")
    rows = []
    for number, sweep in enumerate(sweeps, 1):
        row = str(number), f"{sweep.seconds:g} s", f"{sweep.changed:,}", f"{sweep.largest_change:.2f}"
        rows.append((*row, f"{sweep.fallen:,}", *([] if sweep.support is None else [f"{sweep.support:.2f}"])))
    headings = ">Sweep", ">Time", ">Pieces changed", ">Largest change", ">Fallen", ">Traced piece"
    yield Table(headings[: len(rows[0])], [*rows[:-1][: _MAX_SWEEPS - 1], rows[-1]])


def describe(answer: Answer[object, StabilityResult]) -> Iterator[Block]:
    result, stability, repair = answer.result, answer.result.stability, answer.result.repair
    yield headline(result.building, repair_verdict(repair) if repair else stability.verdict)
    yield from describe_ground(answer.context, (repair.before if repair else stability).structure, result.site)
    if repair:
        yield from describe_repair(repair, _line_heading(stability))
    yield from _other_cases(stability)
    if result.steps:
        yield from _steps(stability, result.steps)
    if result.sweeps:
        yield from _sweeps(result.sweeps)
    if not (result.steps or result.sweeps):
        if stability.falling:
            yield from _advice(stability, may_repair=not (repair or stability.removed))
        yield from _falling_and_weak(stability)
    yield from describe_left_out(result.building.unmodelled)
    yield Note(f"Computed by the rules of Valheim {GAME_VERSION}. Round and carved pieces count as boxes.")
    if result.building.hints.before_ashlands:
        yield Note("The save is older than the Ashlands, so distances between pieces are measured as they were then.")
