"""The exception that worldgen raises on purpose."""

from typing import Literal

# Advice that the command line and the page each word in their own way. `text/errors.py` has the wordings.
Remedy = Literal[
    "force",
    "resume",
    "defeat_boss",
    "ignore_save",
    "ignore_mod",
    "give_explored",
    "give_world",
    "give_played_world",
    "give_seed",
    "list_worlds",
    "give_conditions",
    "use_find",
    "use_hunt",
    "use_search",
]


class InputError(ValueError):
    """Something the caller gave cannot be used. The message is one line that names the cause.

    `advice` is for a Python program, and ends the message. Other front ends replace it with their own for `remedy`.
    """

    def __init__(self, cause: str, advice: str = "", remedy: Remedy | None = None) -> None:
        super().__init__(f"{cause}; {advice}" if advice else cause)
        self.cause, self.advice, self.remedy = cause, advice, remedy

    def with_cause(self, cause: str) -> "InputError":
        return InputError(cause, self.advice, self.remedy)


class KernelError(RuntimeError):
    """The machine code cannot be built or loaded. The message is one line that says what to do."""
