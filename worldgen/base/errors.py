"""The exceptions that worldgen raises on purpose."""


class InputError(ValueError):
    """Something the caller gave cannot be used. The message is one line that names the cause."""


class AdvisingError(InputError):
    """An error that advises an argument of the library. The command line and the page each have advice of their own."""

    def __init__(self, message: str, for_commands: str = "", for_page: str = "") -> None:
        super().__init__(message)
        self.cause = message  # Without any advice.
        self.for_commands, self.for_page = for_commands or message, for_page or message

    @classmethod
    def of(cls, cause: str, *, in_python: str = "", in_commands: str = "", on_page: str = "") -> "AdvisingError":
        """Return the error that follows a cause with each front end's advice, if there is any."""
        error = cls(*(f"{cause}; {advice}" if advice else cause for advice in (in_python, in_commands, on_page)))
        error.cause = cause
        return error


def cause_of(error: InputError) -> str:
    """Return an error's message without its advice."""
    return error.cause if isinstance(error, AdvisingError) else str(error)


def page_text(error: InputError) -> str:
    """Return an error's message as the page words it."""
    return error.for_page if isinstance(error, AdvisingError) else str(error)


def prefixed(error: InputError, prefix: str) -> InputError:
    """Return an error with some words before its message, and with its advice."""
    if isinstance(error, AdvisingError):
        return AdvisingError(prefix + str(error), prefix + error.for_commands, prefix + error.for_page)
    return InputError(prefix + str(error))
