"""`selftest`: whether this computer reproduces known worlds."""

import platform

from msgspec import Struct

from worldgen.context.context import Context
from worldgen.questions.requests.checks import SelftestRequest
from worldgen.stages.selftest import run_checks


class Check(Struct, frozen=True):
    name: str
    passed: bool


class Selftest(Struct, frozen=True):
    passed: bool
    system: str
    checks: tuple[Check, ...]


def answer(context: Context, request: SelftestRequest) -> Selftest:
    checks = []
    for name, passed in run_checks():
        checks.append(Check(name, passed))
        if request.on_check:
            request.on_check(name, passed)
    return Selftest(all(check.passed for check in checks), f"{platform.system()} {platform.machine()}", tuple(checks))
