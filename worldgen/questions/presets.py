"""`presets`: the searches that have a name."""

from msgspec import Struct

from worldgen.context.context import Context
from worldgen.questions.requests.search import PresetsRequest
from worldgen.seedsearch.query.presets import PRESETS, Preset


class Presets(Struct, frozen=True):
    presets: tuple[Preset, ...]


def answer(context: Context, request: PresetsRequest) -> Presets:
    return Presets(PRESETS)
