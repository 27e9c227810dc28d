"""The order in which to try tests that must all pass. It decides how soon a seed is rejected, never whether."""

import numpy as np

_LONGEST_USE_S = 1.0  # A use that took longer was compiling, or building an atlas.


class PrefilterTimings:
    """Each test's seconds and rejections so far. Threads share it without a lock, since a lost update does no harm."""

    def __init__(self, test_count: int) -> None:
        self._seconds, self._rejections = np.zeros((2, test_count))

    def order(self) -> list[int]:
        """Return the tests' positions, those with the cheapest rejections first."""
        return np.argsort(self._seconds / (self._rejections + 1), kind="stable").tolist()

    def note(self, position: int, seconds: float, rejections: int) -> None:
        self._seconds[position] += min(seconds, _LONGEST_USE_S)
        self._rejections[position] += rejections
