"""Seed text to integer and back.

Source of the hash: the game's string hash, as described in SeedLab.
"""

import functools
import operator
import re
import struct
from dataclasses import dataclass
from typing import SupportsIndex

from worldgen.base.errors import InputError
from worldgen.base.names import short_repr

MIN_SEED = -(2**31)  # A seed integer.
MAX_SEED = 2**31 - 1  # A seed integer.
MAX_TEXT_LENGTH = 1000  # Characters in a seed text.
WORLDGEN_VERSIONS = (0, 1, 2)

_WORD = 0xFFFFFFFF
_HASH_START = 5381
_ODD_FACTOR = 1566083941
_INVERSE_OF_33 = pow(33, -1, 2**32)
# The characters of the game's own suggestions, less `l` and `I`, which are misread for each other.
_CLEAR_ALPHABET = "abcdefghijkmnpqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ023456789"


def signed(value: int) -> int:
    """Return the low 32 bits of a number, read as a signed integer."""
    return ((value + 2**31) & _WORD) - 2**31


def _feed(accumulator: int, unit: int) -> int:
    return ((accumulator * 33) & _WORD) ^ unit


@functools.lru_cache(4096)
def stable_hash(text: str) -> int:
    """Return the game's string hash, which it takes over UTF-16 code units up to the first zero."""
    encoded = text.partition("\0")[0].encode("utf-16-le", "surrogatepass")
    units = struct.unpack(f"<{len(encoded) // 2}H", encoded)
    even = functools.reduce(_feed, units[0::2], _HASH_START)
    odd = functools.reduce(_feed, units[1::2], _HASH_START)
    return signed(even + _ODD_FACTOR * odd)


def seed_to_int(text: str) -> int:
    """Return the integer from which the game generates the world of a seed text."""
    if not isinstance(text, str):
        raise InputError(f"a seed text must be a str, not {short_repr(text)}")
    if len(text) > MAX_TEXT_LENGTH:
        raise InputError(f"the seed text has {len(text):,} characters; the limit is {MAX_TEXT_LENGTH:,}")
    return stable_hash(text) if text else 0


def _checked_int(seed: SupportsIndex) -> int:
    if isinstance(seed, bool) or not isinstance(seed, SupportsIndex):
        raise InputError(f"a seed is a text or an integer, not {short_repr(seed)}")
    value = operator.index(seed)
    if not MIN_SEED <= value <= MAX_SEED:
        hint = f" (as a signed number, {value} is {signed(value)})" if 0 < value <= _WORD else ""
        raise InputError(f"the seed integer is out of range: it must be from {MIN_SEED} to {MAX_SEED}{hint}")
    return value


def _unfeed(accumulator: int, unit: int) -> int:
    return (accumulator ^ unit) * _INVERSE_OF_33 & _WORD


@functools.cache
def _pairs() -> dict[int, tuple[int, str]]:
    """Map each accumulator value that two characters can produce to its place in this order, and one such pair."""
    reached = {_HASH_START: ""}
    for _ in range(2):
        reached = {_feed(value, ord(c)): text + c for value, text in reached.items() for c in _CLEAR_ALPHABET}
    return {value: (place, text) for place, (value, text) in enumerate(reached.items())}


def _triple(accumulator: int) -> str:
    """Return three characters that produce an accumulator value, if any do. Of several, those of the latest pair."""
    pairs = _pairs()
    ways = [(*pair, c) for c in _CLEAR_ALPHABET if (pair := pairs.get(_unfeed(accumulator, ord(c))))]
    return "".join(max(ways)[1:]) if ways else ""


def seed_to_text(seed: SupportsIndex) -> str:
    """Return a text that gives this integer when typed into the game; the same one every time.

    The hash has two accumulators, for even and for odd positions, and feeding one can be undone. So: pick the odd
    characters, undo the last even one, and look up the three before it. Seven characters nearly always suffice.
    """
    target = _checked_int(seed)
    pairs, units = _pairs(), _CLEAR_ALPHABET.encode()
    # What four characters can produce. Each changes only the low seven bits.
    lowest, highest = (min(pairs) * 33 - 127) * 33 - 127, (max(pairs) * 33 + 127) * 33 + 127
    for tail in ("", *_CLEAR_ALPHABET):
        for odd in (_feed(value, unit) for value in pairs for unit in units):
            even = (target - _ODD_FACTOR * (_feed(odd, ord(tail)) if tail else odd)) & _WORD
            if (even - lowest) & _WORD > highest - lowest:
                continue
            for last in _CLEAR_ALPHABET:
                if even_text := _triple(_unfeed(even, ord(last))):
                    return "".join(map(operator.add, even_text, _triple(odd))) + last + tail
    raise AssertionError(f"no text found for {target}")


@dataclass(frozen=True)
class Seed:
    """What decides a world: the integer and the world-gen version, with the text it came from, if any."""

    value: int
    worldgen_version: int = 2
    typed: str | None = None

    @classmethod
    def of(cls, seed: str | SupportsIndex, worldgen_version: int = 2) -> "Seed":
        """Check and convert a seed text or integer."""
        if isinstance(worldgen_version, bool) or worldgen_version not in WORLDGEN_VERSIONS:
            raise InputError(f"the world-gen version must be 0, 1 or 2, not {short_repr(worldgen_version)}")
        if isinstance(seed, str):
            return cls(seed_to_int(seed), int(worldgen_version), seed)
        return cls(_checked_int(seed), int(worldgen_version))

    def is_same_world(self, other: "Seed") -> bool:
        """Return whether another seed gives the same world, whatever its text."""
        return (self.value, self.worldgen_version) == (other.value, other.worldgen_version)

    @property
    def given(self) -> str | int:
        """The text or the integer, whichever the user gave."""
        return self.value if self.typed is None else self.typed

    @functools.cached_property
    def text(self) -> str:
        """The text as given, or else one that can be typed into the game for this integer."""
        return seed_to_text(self.value) if self.typed is None else self.typed


def text_warnings(text: str | None) -> list[str]:
    """Return the reasons to doubt that a seed text is the one its user meant. An integer has none."""
    if text is None:
        return []
    if re.fullmatch(r"-[0-9]+|[0-9]{10}", text):
        hint = f"; for the integer use --seed-int {text}" if MIN_SEED <= int(text) <= MAX_SEED else ""
        return [f"the seed is read as text, as the game reads it{hint}"]
    warnings = [] if text else ["the seed text is empty, which gives the integer 0"]
    if text != text.strip():
        warnings.append("the seed text begins or ends with a space, which counts as a character")
    if len(text) > 10:
        warnings.append(f"the seed text has {len(text)} characters, but the game's dialog stops at 10")
    if re.search(r"[^A-Za-z0-9]", text.strip()):
        warnings.append("the seed text has characters outside A-Z, a-z and 0-9, which the game may not accept")
    return warnings
