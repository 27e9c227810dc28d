"""`seed`: all that it says is in the header."""

from worldgen.base.warning_log import warn
from worldgen.context.context import Context
from worldgen.questions.requests.seeds import SeedRequest


def answer(context: Context, request: SeedRequest) -> None:
    """Warn if other answers about this seed will come from a save."""
    if context.save:
        warn("the locations are those of your save, and all else is predicted")
