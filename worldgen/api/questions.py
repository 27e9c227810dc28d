"""Any question by its name."""

from typing import Any

from worldgen import dispatch
from worldgen.context.context import FogChoice
from worldgen.game.modifiers import SpawnSettings
from worldgen.questions.requests import parse_request, request_type
from worldgen.saves.save import Save
from worldgen.world import World


def ask(
    world: World,
    question: str,
    arguments: dict[str, Any] | None = None,
    *,
    save: Save | None = None,
    settings: SpawnSettings | None = None,
    fog: FogChoice = None,
) -> dict[str, Any]:
    """Return the JSON document of a command, such as `variants`. The arguments are the parameters of its route."""
    request = parse_request(request_type(question), arguments or {})
    return dispatch.ask(world.context(save, settings, fog), request).document()
