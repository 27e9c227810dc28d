"""The commands with their options, and the routes with their parameters."""

import inspect
import types
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import get_origin

import click
from answer_types import records_of, result_types

from referencing import records
from referencing.fields import all_fields
from referencing.markdown import code_list, table, with_flags_as_code
from worldgen import cli
from worldgen.cli.shared import added_fields
from worldgen.cli.shared.options import OUTPUTS_HELP
from worldgen.questions.answer import Header
from worldgen.questions.requests import all_questions
from worldgen.spawn.star_reports import SaveStarReport

_RESULTS = result_types()
_COMMANDS = {
    name: cli.worldgen.get_command(click.Context(cli.worldgen), name)
    for name in (*cli.MAIN_COMMANDS, *cli.worldgen.list_commands(click.Context(cli.worldgen)))
}
# What a command answers with, besides the result of the question that has its name.
_OTHER_RESULTS = {
    "variants": _RESULTS["variant_table"],
    "search": _RESULTS["presets"],
    "stability": _RESULTS["limits"],
    "stars": SaveStarReport,
    "seed": Header,
}
_ADDED_FIELDS = {
    **dict.fromkeys(("map", "stars", "compare"), added_fields.Written),
    **dict.fromkeys(("variants", "forecast"), added_fields.Drawn),
    **dict.fromkeys(("find", "route", "sites", "hunt"), added_fields.PlanFiles),
    **dict.fromkeys(("stability", "fire"), added_fields.BuildingPaths),
    "share": added_fields.SharedFile,
    "export": added_fields.ExportedFiles,
    "survey": added_fields.SurveyFiles,
    "search": added_fields.SearchEnd,
    "verify": added_fields.DifferencesPicture,
}
_WITHOUT_ADDED_FIELDS = _RESULTS["presets"], _RESULTS["limits"]
_ROUTES_OF_THE_PAGE = "layer", "lookup", "pins", "variant_table"  # They may change.
_SHARED_FROM = 6  # An option of so many commands is described before all commands.


def _results(name: str) -> list[type]:
    hints = _RESULTS.get(name, types.NoneType), _OTHER_RESULTS.get(name, types.NoneType)
    return [record for hint in hints for record in records_of(hint) if record is not types.NoneType]


def _routes() -> list[str]:
    return sorted(name for name, it in all_questions().items() if it.is_served and name not in _ROUTES_OF_THE_PAGE)


def document_records() -> list[type]:
    """Return the records of which the documents of all commands and routes are made."""
    return [Header, *(it for name in (*_COMMANDS, *_routes()) for it in _results(name)), *_ADDED_FIELDS.values()]


def _links(results: Iterable[type]) -> str:
    return " or ".join(records.link(record, records.PAGE) for record in results)


def _options(command: click.Command) -> dict[tuple[str, str], str]:
    """Return each option's long name, by its usage and its help."""
    options = {}
    for option in (it for it in command.params if isinstance(it, click.Option) and not it.hidden):
        usage = f"{', '.join([*option.opts, *option.secondary_opts])} {option.metavar or ''}".strip()
        effect = with_flags_as_code((option.help or "").replace(OUTPUTS_HELP, "`outputs/`"))
        options[f"`{usage}`", effect] = max(option.opts, key=len)
    return options


def _description(command: click.Command) -> Iterator[str]:
    """Yield the paragraphs of a command's help, without its examples."""
    for paragraph in inspect.cleandoc(command.help or "").split("\n\n"):
        if not paragraph.startswith("\b"):
            yield with_flags_as_code(" ".join(paragraph.split()))
        elif not paragraph.startswith("\b\nworldgen "):
            yield f"```text{paragraph[1:]}\n```"


def _json_line(name: str) -> str:
    """Each of a command's documents is a record, with the fields that the command adds."""
    added = f", with {_links([_ADDED_FIELDS[name]])}" if name in _ADDED_FIELDS else ""
    documents = [_links([it]) + added * (it not in _WITHOUT_ADDED_FIELDS) for it in _results(name)]
    documents = documents or ([added.removeprefix(", with ")] if added else [])
    return f"JSON: {'; or '.join(documents)}." if documents else ""


def command_sections() -> Iterator[str]:
    """Yield the paragraphs about all commands. An option that several commands have is described once."""
    names = [[path.partition(".")[2] for path in paths] for paths in cli.TOPICS.values()]
    links = (", ".join(f"[{name}](#{name})" for name in listed) for listed in names)
    yield table(("Topic", "Commands"), zip(cli.TOPICS, links, strict=True))
    uses = Counter(option for command in _COMMANDS.values() for option in _options(command))
    described = {option: "shared options" for option, count in uses.items() if count >= _SHARED_FROM}
    yield "## Shared options"
    yield table(("Option", "Effect"), described)
    for name, command in _COMMANDS.items():
        options, arguments = _options(command), command.collect_usage_pieces(click.Context(command))[1:]
        yield f"## {name}"
        yield f"`{' '.join(['worldgen', name, *arguments])}`"
        yield from _description(command)
        if new := [option for option in options if option not in described]:
            yield table(("Option", "Effect"), new)
        lines = [
            f"- As in [{place}](#{place.replace(' ', '-')}): "
            f"{code_list(flag for option, flag in options.items() if described.get(option) == place)}."
            for place in dict.fromkeys(described[option] for option in options if option in described)
        ]
        yield "\n".join(lines + [f"- {line}" for line in [_json_line(name)] if line])
        described |= dict.fromkeys(new, name)


def _parameters(route: str) -> str:
    return ", ".join(
        f"`{name}`{'…' * (get_origin(hint) in (tuple, dict))}{f' ({meaning})' if meaning else ''}"
        for name, hint, meaning in all_fields(all_questions()[route])
    )


def route_table() -> str:
    rows = ((f"`/api/{route}`", _parameters(route), _links(_results(route))) for route in _routes())
    return table(("Route", "Parameters", "JSON"), rows)
