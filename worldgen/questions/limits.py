"""`limits`: how high each material stacks and how far it reaches."""

from msgspec import Struct

from worldgen.building.material_limits import MaterialLimits, material_limits
from worldgen.context.context import Context
from worldgen.questions.requests.buildings import LimitsRequest


class Limits(Struct, frozen=True, kw_only=True):
    """How high each material stacks, and how far it reaches."""

    accuracy: str = "computed"
    materials: tuple[MaterialLimits, ...]


def answer(context: Context, request: LimitsRequest) -> Limits:
    return Limits(materials=material_limits())
