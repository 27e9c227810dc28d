"""Write docs/reference.md and docs/reference-json.md from the code: python tools/reference.py [FOLDER]

An option's text is its help. A field's text is the comment beside or above it, and so is a limit's.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

from referencing import commands, limits, records

from worldgen.questions.answer import Header

_NOTICE = "<!-- Do not edit. `python tools/reference.py` writes this page from the code. -->"


def command_page() -> Iterator[str]:
    yield "# Reference"
    yield (
        "Every command with its options, the [routes](#routes) and the [limits](#limits). "
        "`worldgen COMMAND --help` also has examples.\n"
        f"See also [what all commands share](commands.md), and [the JSON fields]({records.PAGE})."
    )
    yield from commands.command_sections()
    yield "## Routes"
    yield (
        "These are the questions of [the web map](web.md), and of [`ask`](#ask). "
        "A parameter means the same as the command's\noption or argument of that name. "
        "A parameter with … can be repeated. A switch is 0 or 1."
    )
    yield commands.route_table()
    yield "## Limits"
    yield from limits.limit_sections()


def json_page() -> Iterator[str]:
    yield "# JSON fields"
    yield (
        f"Every JSON document has the fields of {records.link(Header)}, and every warning in the list `warnings`.\n"
        "[The reference](reference.md) says which other records make up a command's document."
    )
    yield (
        "- A name's ending gives its unit: `_m` metres, `_m2` square metres, `_ha` hectares, `_s` seconds, "
        "`_deg` degrees, `_pct` per cent.\n"
        "- A share or a chance runs from 0 to 1. A `prefab` is the game's own name for a thing.\n"
        "- `distance_m`, `direction` and `reach` are from the origin, unless the record says otherwise.\n"
        "- `reach` says [how to get there](worlds.md), and is null if fog hides the way. `swim_m` is the widest swim.\n"
        '- A field that is "for the page" serves the web map, and may change.'
    )
    yield from records.record_sections(commands.document_records())


if __name__ == "__main__":
    folder = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[1] / "docs"
    for name, page in (("reference.md", command_page()), (records.PAGE, json_page())):
        text = "\n\n".join(filter(None, [_NOTICE, *page])) + "\n"
        (folder / name).write_text(text, encoding="utf-8", newline="\n")
