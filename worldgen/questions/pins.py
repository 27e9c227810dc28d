"""`pins`: all known pins, which the page marks. Unlike `find`, it measures nothing."""

from msgspec import Struct

from worldgen.context.context import Context
from worldgen.game.pins import Pin
from worldgen.questions.requests.plans import PinsRequest


class Pins(Struct, frozen=True):
    pins: list[Pin]


def answer(context: Context, request: PinsRequest) -> Pins:
    return Pins(context.known.pins)
