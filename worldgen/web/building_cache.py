"""The last few dropped blueprints and answers about buildings, so that turning a building only draws it."""

import hashlib
from collections.abc import Hashable
from typing import Any

from cachetools import LRUCache

from worldgen import dispatch
from worldgen.base.errors import InputError
from worldgen.base.names import resolve
from worldgen.building.blueprint import EXAMPLE, building_in, example_bytes
from worldgen.building.model import Building
from worldgen.context.context import Context
from worldgen.questions.answer import Answer
from worldgen.questions.requests import arguments_in, parse_request, request_type
from worldgen.web.endpoints import Query

_MAX_FILES = 4
_LOOKS = "stability", "repair", "cost", "fire"


class BuildingCache:
    """One thread uses it at a time."""

    def __init__(self) -> None:
        self._files: LRUCache[str, Building] = LRUCache(_MAX_FILES)
        self._answers: LRUCache[Hashable, Answer[Any, Any]] = LRUCache(len(_LOOKS))

    def add_file(self, content: bytes, name: str) -> str:
        """Read a file, and return the key by which the page names it."""
        key = hashlib.sha256(content + ascii(name).encode()).hexdigest()[:10]
        self._files[key] = building_in(content, name)
        return key

    def _file(self, wanted: type, key: Any) -> Building:
        if wanted is not Building:
            raise TypeError  # `parse_request` words the refusal.
        if key != EXAMPLE and key not in self._files:
            raise InputError("worldgen no longer holds that blueprint; drop it again")
        return building_in(example_bytes(), EXAMPLE) if key == EXAMPLE else self._files[key]

    def answer(self, context: Context, query: Query) -> Answer[Any, Any]:
        """Answer the question that a query's `look` names. The other parameters are those of its request."""
        texts = dict(query)
        look = resolve(texts.pop("look", _LOOKS)[0], _LOOKS, "look")
        if look == "cost":
            texts.pop("ground", None)  # It is for the picture.
        key = context.given_seed, context.save, context.fog_choice, look, repr(sorted(texts.items()))
        if key not in self._answers:
            if look == "repair":
                look, texts["repair"] = "stability", ["1"]
            positions = {name: texts.pop(name) for name in texts.keys() & {"base", "site", "at"}}
            request = parse_request(request_type(look), arguments_in(request_type(look), texts) | positions, self._file)
            self._answers[key] = dispatch.ask(context, request)
        return self._answers[key]
