"""`selftest` in words."""

from collections.abc import Iterator

from worldgen.questions.answer import Answer
from worldgen.questions.selftest import Selftest
from worldgen.text.blocks import Block, Heading


def check_line(name: str, passed: bool) -> str:
    """Return the line that reports one check as soon as it is done."""
    return f"{'ok    ' if passed else 'FAILED'}  {name}"


def describe(answer: Answer[object, Selftest]) -> Iterator[Block]:
    checks, system = answer.result.checks, f"{answer.result.system} (code for {answer.result.processor})"
    if failed := sum(not check.passed for check in checks):
        yield Heading(f"{failed} of {len(checks)} checks failed on {system}: answers here can differ from the game's.")
    else:
        yield Heading(f"All {len(checks)} checks passed on {system}.")
