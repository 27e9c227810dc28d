"""Reading a request's query string and body."""

import re
from urllib.parse import parse_qs

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import Message

from worldgen.base import checks, names
from worldgen.base.errors import InputError
from worldgen.base.limits import MAX_COORDINATE_M
from worldgen.game.modifiers import MAX_WORLD_LEVEL, SpawnSettings
from worldgen.game.seeds import MAX_SEED, MIN_SEED, Seed

SEED = ("seed", "seed_int", "worldgen_version")
SETTINGS = ("combat", "world_level", "defeated")

_NUMBER = re.compile(r"[-+]?([0-9]{1,30}\.?[0-9]{0,30}|\.[0-9]{1,30})([eE][-+]?[0-9]{1,3})?")


def whole_of(text: str, what: str, low: int, high: int) -> int:
    """Return the whole number in a range that a text holds."""
    if not re.fullmatch(r"-?[0-9]{1,30}", text):
        raise InputError(f"{what} must be a whole number, not {names.short_repr(text)}")
    return checks.checked_int(int(text), what, low, high)


class QueryString:
    """A query string. Names are those of the commands' options, and any other is refused."""

    def __init__(self, request: Request, allowed: tuple[str, ...]) -> None:
        try:
            query = request.scope["query_string"].decode()
            self._values = parse_qs(query, keep_blank_values=True, errors="strict", max_num_fields=500)
        except ValueError:
            raise InputError("the parameters are not UTF-8, or there are more than 500") from None
        for name in self._values.keys() - allowed:
            raise InputError(f"unknown parameter {names.short_repr(name)}; this takes {', '.join(allowed) or 'none'}")

    def __contains__(self, name: str) -> bool:
        return name in self._values

    def texts(self, name: str) -> list[str]:
        """Return every value of a parameter that may be repeated."""
        return self._values.get(name, [])

    def text(self, name: str, default: str | None = None) -> str:
        """Return the one value of a parameter. Without a default it is needed."""
        values = self.texts(name) or ([] if default is None else [default])
        if len(values) != 1:
            raise InputError(f"the parameter {name} is {'given more than once' if values else 'missing'}")
        return values[0]

    def number(self, name: str, default: float | None = None) -> float:
        """Return a number, whose range the caller checks."""
        text = self.text(name, None if default is None else str(default))
        if not _NUMBER.fullmatch(text):
            raise InputError(f"{name} must be a number with a decimal point, not {names.short_repr(text)}")
        return float(text)

    def whole(self, name: str, low: int, high: int, default: int | None = None) -> int:
        """Return a whole number in a range."""
        return whole_of(self.text(name, None if default is None else str(default)), name, low, high)

    def switch(self, name: str) -> bool:
        """Return whether a parameter is 1. It is 0 unless given."""
        return bool(self.whole(name, 0, 1, default=0))

    def point(self, default: float | None = None, prefix: str = "") -> tuple[float, float]:
        """Return x and z."""
        axes = f"{prefix}x", f"{prefix}z"
        x, z = (
            checks.checked_float(self.number(n, default), n, -MAX_COORDINATE_M, MAX_COORDINATE_M, " m") for n in axes
        )
        return x, z

    def version(self) -> int:
        """Return the world-gen version."""
        return self.whole("worldgen_version", 0, 2, 2)

    def seed(self) -> Seed:
        """Return the seed."""
        if ("seed" in self) == ("seed_int" in self):
            raise InputError("give either seed (the text) or seed_int")
        return Seed.of(
            self.text("seed") if "seed" in self else self.whole("seed_int", MIN_SEED, MAX_SEED), self.version()
        )

    def settings(self) -> SpawnSettings:
        """Return the modifiers. `combat` is a name, or a level-up rate in per cent."""
        combat = self.text("combat", "normal")
        level = self.whole("world_level", 0, MAX_WORLD_LEVEL, 0)
        return SpawnSettings(float(combat) if _NUMBER.fullmatch(combat) else combat, level, self.texts("defeated"))


def capped(request: Request, limit_bytes: int) -> Request:
    """Return a request whose body is refused as soon as it is known to be too long."""
    declared, received = request.headers.get("content-length", ""), 0
    refusal = HTTPException(413, f"the upload is larger than the limit of {limit_bytes / 1e6:g} MB")
    if declared.isdecimal() and float(declared) > limit_bytes:
        raise refusal

    async def receive() -> Message:
        nonlocal received
        message = await request.receive()
        received += len(message.get("body", b""))
        if received > limit_bytes:
            raise refusal
        return message

    return Request(request.scope, receive)
