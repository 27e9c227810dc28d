"""Write build/answers.d.ts: the TypeScript types of every question's JSON document, and of the blocks.

`npm run check` runs this, and then checks the page's scripts against those types.
"""

import ast
import importlib
import inspect
import json
import sys
import types
import typing
from pathlib import Path, PurePath
from typing import Any

import msgspec

from worldgen.questions.answer import Header
from worldgen.questions.requests import all_questions
from worldgen.text.blocks import Block, Hint

OUTPUT = Path(__file__).parents[1] / "build" / "answers.d.ts"
_SIMPLE = {"integer": "number", "number": "number", "string": "string", "boolean": "boolean", "null": "null"}


def run_type_imports() -> None:
    """Import what modules import only for mypy, so that their annotations can be evaluated."""
    for module in [module for name, module in sys.modules.items() if name.startswith("worldgen.")]:
        for node in ast.parse(Path(inspect.getfile(module)).read_text(encoding="utf-8")).body:
            if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
                exec(ast.unparse(ast.Module(node.body, [])), vars(module))


def records_of(annotation: Any) -> list[Any]:
    """Return the types that JSON is made of: a union's members, and what a method `document` returns."""
    cls, arguments = typing.get_origin(annotation) or annotation, typing.get_args(annotation)
    if cls in (typing.Union, types.UnionType):
        return [record for member in arguments for record in records_of(member)]
    if not hasattr(cls, "document"):
        return [annotation]
    returned = typing.get_type_hints(cls.document)["return"]
    return records_of(dict(zip(getattr(cls, "__parameters__", ()), arguments, strict=False)).get(returned, returned))


def schema_of_class(cls: type) -> dict[str, Any]:
    """Describe what `Answer.document` encodes beyond what msgspec knows."""
    if hasattr(cls, "document"):
        return {"anyOf": [msgspec.json.schema(record, schema_hook=schema_of_class) for record in records_of(cls)]}
    if issubclass(cls, PurePath):
        return {"type": "string"}
    raise NotImplementedError


def typescript(schema: dict[str, Any], definitions: dict[str, Any]) -> str:
    """Return the type of a JSON Schema. Fields with a default are not optional, since an answer has them all."""
    definitions = definitions | schema.get("$defs", {})

    def each(schemas: list[dict[str, Any]], separator: str) -> str:
        return separator.join(typescript(member, definitions) for member in schemas)

    match schema:
        case {"$ref": reference}:
            return typescript(definitions[reference.rpartition("/")[2]], definitions)
        case {"anyOf": members}:
            return f"({each(members, ' | ')})"
        case {"enum": values}:
            return f"({' | '.join(map(json.dumps, values))})"
        case {"prefixItems": members}:
            return f"[{each(members, ', ')}]"
        case {"type": "array"}:
            return f"{typescript(schema.get('items', {}), definitions)}[]"
        case {"properties": fields}:
            typed = (f"{json.dumps(name)}: {typescript(field, definitions)}" for name, field in fields.items())
            return f"{{ {'; '.join(typed)} }}"
        case {"type": "object"}:
            return f"Record<string, {typescript(schema.get('additionalProperties', {}), definitions)}>"
    return _SIMPLE.get(schema.get("type", ""), "unknown")


def type_of(annotation: Any) -> str:
    """Return the TypeScript type of a Python type's JSON. A result of None adds no field."""
    records = [record for record in records_of(annotation) if record is not types.NoneType]
    return " | ".join(typescript(msgspec.json.schema(it, schema_hook=schema_of_class), {}) for it in records) or "{}"


def result_types() -> dict[str, Any]:
    """Return the type of each question's result."""
    answers = {name: importlib.import_module(f"worldgen.questions.{name}").answer for name in all_questions()}
    run_type_imports()
    return {name: it if inspect.isclass(it) else typing.get_type_hints(it)["return"] for name, it in answers.items()}


def declarations() -> str:
    """Return the file's text."""
    results = result_types()
    blocks = [block for block in typing.get_args(Block) if block is not Hint]  # The page gets a hint as a note.
    lines = [
        *(f"export type {block.__name__} = {type_of(block)};" for block in blocks),
        f"export type Block = {' | '.join(block.__name__ for block in blocks)};",
        f"type Envelope = {type_of(Header)} & {{ warnings: string[]; blocks: Block[] }};",
        "type Answer<Result> = Result extends unknown ? Omit<Envelope, keyof Result> & Result : never;",
        "export interface Answers {",
        *(f"  {name}: Answer<{type_of(result)}>;" for name, result in results.items()),
        "}",
    ]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    OUTPUT.parent.mkdir(exist_ok=True)
    OUTPUT.write_text(declarations(), encoding="utf-8")
