"""Every request. None needs a kernel, so bad input is refused before any is compiled."""

import functools
import importlib
import pkgutil
import typing
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, TypeVar

import msgspec

from worldgen.base.errors import InputError
from worldgen.base.names import resolve, short_repr
from worldgen.context.context import Context, SaveFact

_TYPE_WORDS = {"int": "a whole number", "float": "a number with a decimal point", "bool": "0 or 1"}


class Request(msgspec.Struct, forbid_unknown_fields=True):
    """The arguments of a question. `__post_init__` checks them, and `check` checks them against a world."""

    question: ClassVar[str] = ""  # The name of its modules in `questions/` and `text/`, and of its route.
    needs_seed: ClassVar[bool] = True
    tells_of_world: ClassVar[bool] = True  # Then fog applies, and the test of fog asks it.
    is_served: ClassVar[bool] = True  # Whether the web map answers it.
    is_slow: ClassVar[bool] = False  # A server keeps these from holding up the map.
    accepts_record_alone: ClassVar[bool] = False  # A played world's record will do when its save is not there.
    save_facts: ClassVar[set[SaveFact]] = {"locations"}  # What `check` returns, unless it depends on the arguments.

    def check(self, context: Context) -> set[SaveFact]:
        """Refuse what a world cannot answer, without generating it. Return what the answer would take from a save."""
        return self.save_facts


class RequestWithoutWorld(Request):
    """Its answer tells nothing of what lies in the context's world, so it takes nothing from a save."""

    needs_seed: ClassVar[bool] = False
    tells_of_world: ClassVar[bool] = False
    is_served: ClassVar[bool] = False
    save_facts: ClassVar[set[SaveFact]] = set()


_Request = TypeVar("_Request", bound=Request)


@functools.cache
def all_questions() -> dict[str, type[Request]]:
    """Return the request of every question, by the question's name."""
    modules = (importlib.import_module(f"{__name__}.{module.name}") for module in pkgutil.iter_modules(__path__))
    classes = (value for module in modules for value in vars(module).values() if isinstance(value, type(Request)))
    return {cls.question: cls for cls in classes if issubclass(cls, Request) and cls.question}


def request_type(question: str) -> type[Request]:
    """Return the request of the question that a user names. Only one that is a route can be named."""
    served = {name: request for name, request in all_questions().items() if request.is_served}
    return served[resolve(question, served, "question")]


def parse_request(
    request_type: type[_Request], arguments: Mapping[str, object], decode: Callable[[type, Any], Any] | None = None
) -> _Request:
    """Return the request that some named values describe. `decode` makes the objects that JSON cannot hold."""
    fields = msgspec.structs.fields(request_type)
    for name in arguments.keys() - (allowed := [field.encode_name for field in fields]):
        raise InputError(f"unknown parameter {short_repr(name)}; this takes {', '.join(allowed) or 'none of its own'}")
    for name in (field.encode_name for field in fields if field.required and field.encode_name not in arguments):
        raise InputError(f"the parameter {name} is missing")
    try:
        return msgspec.convert(arguments, request_type, strict=False, dec_hook=decode)
    except msgspec.ValidationError as error:
        if isinstance(error.__cause__, InputError):
            raise error.__cause__ from None
        name = str(error).rpartition("`$.")[2].partition("`")[0].partition("[")[0]  # msgspec ends with the path.
        wanted = next(
            (words for kind, words in _TYPE_WORDS.items() if str(error).startswith(f"Expected `{kind}")), None
        )
        raise InputError(f"{name} must be {wanted or 'another value'}, not {short_repr(arguments.get(name))}") from None


def arguments_in(request_type: type[Request], texts: Mapping[str, Sequence[str]]) -> dict[str, object]:
    """Return the arguments that a query string gives. A list is a repeated parameter, and a mapping has `key=value`."""
    kinds = {field.encode_name: typing.get_origin(field.type) for field in msgspec.structs.fields(request_type)}
    arguments: dict[str, object] = {}
    for name, values in texts.items():
        if kinds.get(name) is dict:
            for value in (value for value in values if "=" not in value):
                raise InputError(f"{name} is written NAME=VALUE, not {short_repr(value)}")
            arguments[name] = dict(value.partition("=")[::2] for value in values)
        elif kinds.get(name) is tuple:
            arguments[name] = values
        elif len(values) == 1:
            arguments[name] = values[0]
        else:
            raise InputError(f"the parameter {short_repr(name)} is given more than once")
    return arguments


def request_in(request_type: type[_Request], texts: Mapping[str, Sequence[str]]) -> _Request:
    """Return the request that a query string describes."""
    return parse_request(request_type, arguments_in(request_type, texts))
