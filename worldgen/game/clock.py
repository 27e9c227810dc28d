"""The world's clock, in seconds. It runs while somebody plays, and sleep makes it jump to the next dawn."""

from worldgen.base.checks import checked_float, checked_int
from worldgen.base.errors import InputError
from worldgen.base.limits import MAX_DAY

DAY_S = 1800
DAWN_S = 270  # Into a day, whose number turns at midnight.
DAYLIGHT_S = 1260  # The rest of a day is night.
NEW_WORLD_S = 2040.0


def day_of(time_s: float) -> int:
    return int(time_s // DAY_S)


def dawn_of(day: int) -> float:
    return float(day * DAY_S + DAWN_S)


def checked_time(time_s: object, what: str = "the time") -> float:
    return checked_float(time_s, what, 0, (MAX_DAY + 1) * DAY_S, " s")


def given_time(day: int | None, time_s: float | None) -> float | None:
    """Return the time that a user means. A day stands for waking on it."""
    if day is not None and time_s is not None:
        raise InputError("give a day or a time, not both")
    if day is not None:
        return dawn_of(checked_int(day, "the day", 1, MAX_DAY))
    return None if time_s is None else checked_time(time_s)
