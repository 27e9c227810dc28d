"""What `selftest` says."""

import platform
from collections.abc import Sequence

from worldgen.reports.headers import Record


def selftest_report(outcomes: Sequence[tuple[str, bool]]) -> Record:
    """Return the name and the outcome of each check, and the system that they ran on."""
    return {
        "passed": all(passed for _, passed in outcomes),
        "system": f"{platform.system()} {platform.machine()}",
        "checks": [{"name": name, "passed": passed} for name, passed in outcomes],
    }
