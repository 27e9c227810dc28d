"""Any question by its name."""

import json
from typing import Any

from worldgen import dispatch
from worldgen.context.context import FogChoice
from worldgen.game.modifiers import SpawnSettings
from worldgen.questions.requests import arguments_in, parse_request, request_type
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
    asked, given = request_type(question), arguments or {}
    listed = {name: [value] if isinstance(value, str) else value for name, value in given.items()}
    texts = {name: it for name, it in listed.items() if isinstance(it, list) and all(isinstance(t, str) for t in it)}
    request = parse_request(asked, given | arguments_in(asked, texts))
    document = dispatch.ask(world.context(save, settings, fog), request).document()
    return json.loads(json.dumps(document))  # With lists in place of tuples, as a program reads the command's output.
