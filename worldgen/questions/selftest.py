"""`selftest`: whether this computer reproduces known worlds."""

import platform

from msgspec import Struct

from worldgen.compiled import loading
from worldgen.context.context import Context
from worldgen.questions.requests.checks import SelftestRequest
from worldgen.stages.selftest import run_checks


class Check(Struct, frozen=True):
    name: str
    passed: bool


class Selftest(Struct, frozen=True):
    """This computer's results, compared with known terrain, placements and locations."""

    passed: bool
    system: str
    processor: str  # The processor that the machine code was built for.
    checks: tuple[Check, ...]


def answer(context: Context, request: SelftestRequest) -> Selftest:
    checks = []
    for name, passed in run_checks():
        checks.append(Check(name, passed))
        if request.on_check:
            request.on_check(name, passed)
    system = f"{platform.system()} {platform.machine()}"
    return Selftest(all(check.passed for check in checks), system, loading.loader().processor(), tuple(checks))
