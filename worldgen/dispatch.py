"""`ask`, the one entry behind the commands, the routes, the shared file and the Python functions."""

import importlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from types import ModuleType
from typing import Any, TypeVar

from worldgen.base import warning_log
from worldgen.context.context import Context
from worldgen.game.version import GAME_VERSION
from worldgen.questions.answer import Answer, Header, SeedInfo
from worldgen.questions.requests import Request, request_in, request_type
from worldgen.text.blocks import Block, for_page
from worldgen.text.header import fog_info

_Request = TypeVar("_Request", bound=Request)


def _module(package: str, request: Request) -> ModuleType:
    """A question's modules are imported once its request has been checked, so that bad input is refused quickly."""
    return importlib.import_module(f"worldgen.{package}.{request.question}")


def checked(context: Context, request: Request) -> Context:
    """Refuse a request that a world cannot answer, without generating it. Return the context in which it is asked."""
    if request.accepts_record_alone:
        context = context.accepting_record_alone()
    if request.needs_seed:
        _ = context.seed
    context.require(request.check(context))
    return context


def ask(
    context: Context, request: _Request, make: Callable[[Context, _Request], object] | None = None
) -> Answer[_Request, Any]:
    """Answer a request. One for a picture or a file comes with the function that `make`s its result."""
    with warning_log.collecting(quiet=True) as logged:
        context = checked(context, request)
        facts = request.check(context)
        result = (make or _module("questions", request).answer)(context, request)
        seed = SeedInfo.of(context.given_seed) if context.given_seed else None
        header = Header(seed, GAME_VERSION, context.is_modded, context.from_save(facts), fog_info(context))
        warnings = tuple(dict.fromkeys([*context.warnings(facts), *logged]))
    answer = Answer(context, request, result, header, warnings)
    add_sentences = None if make else getattr(_module("text", request), "with_sentences", None)
    return replace(answer, result=add_sentences(answer)) if add_sentences else answer


def describe(answer: Answer[Request, object]) -> list[Block]:
    """Return a question's answer in words."""
    return list(_module("text", answer.request).describe(answer))


def ask_json(
    context: Context, question: str, texts: Mapping[str, Sequence[str]], *, with_blocks: bool = False
) -> dict[str, Any]:
    """Answer the question that a query string asks, as its JSON document. The page wants its `blocks` too."""
    answer = ask(context, request_in(request_type(question), texts))
    return answer.document({"blocks": for_page(describe(answer))} if with_blocks else None)
