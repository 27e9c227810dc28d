"""The exceptions that worldgen raises on purpose."""


class InputError(ValueError):
    """Something the caller gave cannot be used. The message is one line that names the cause."""


class AdvisingError(InputError):
    """An error that advises an argument of the library. The command line says `for_commands`, with its option."""

    def __init__(self, message: str, for_commands: str = "") -> None:
        super().__init__(message)
        self.for_commands = for_commands

    @classmethod
    def of(cls, cause: str, *, in_python: str, in_commands: str) -> "AdvisingError":
        """Return the error that follows a cause with either advice."""
        return cls(f"{cause}; {in_python}", f"{cause}; {in_commands}")
