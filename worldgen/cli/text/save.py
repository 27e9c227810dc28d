"""What a played world holds, as text."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence

from worldgen.base.names import counted
from worldgen.cli.shared import output
from worldgen.game.seeds import Seed
from worldgen.reports.headers import Record

MAX_LISTED = 15
_HERD_M = 250  # Like animals in a square of this side share a row.
_MAX_LETTERS = 60  # Of a tag or a name. The game allows 10 and 15, and mods any number.


def _typed(text: str | None) -> str:
    return f"{text[:_MAX_LETTERS]}…" if text and len(text) > _MAX_LETTERS else text or ""


def _number(value: int | None) -> str:
    return "unknown" if value is None else f"{value:,}"


def _leads_to(portal: Record) -> str:
    if portal["partner"] is None:
        return "not connected"
    return f"{output.position(portal['partner'])} ({math.dist((portal['x'], portal['z']), portal['partner']):,.0f} m)"


def _where(row: Record) -> str:
    biome = f"{row['biome']}: {', '.join(row['variants'])}" if row["variants"] else row["biome"] or ""
    return f"{biome} (in a dungeon)".strip() if row.get("in_dungeon") else biome


# For each kind, its headings and how a row begins. Its position and its surroundings follow.
_TABLES: dict[str, tuple[tuple[str, ...], Callable[[Record], tuple[str, ...]]]] = {
    "bases": (("Base", ">Builders"), lambda row: (counted(row["pieces"], "piece"), str(row["builders"]))),
    "portals": (("Portal", "Paired with"), lambda row: (_typed(row["tag"]) or "(no tag)", _leads_to(row))),
    "beds": (("Bed", "Claimed by"), lambda row: (row["name"], _typed(row["owner_name"]) or "(nobody)")),
    "boats": (("Boat", ">Stacks"), lambda row: (row["name"], _number(row["stacks"]))),
    "carts": (("Cart", ">Stacks"), lambda row: (row["name"], _number(row["stacks"]))),
    "tombstones": (
        ("Tombstone of", ">Day", ">Stacks"),
        lambda row: (_typed(row["owner_name"]) or "(unknown)", _number(row["day"]), _number(row["stacks"])),
    ),
    "tamed": (
        ("Tamed", ">Count", ">Stars", "Name"),
        lambda row: (row["name"], f"{row['count']:,}", str(row["stars"]), _typed(row["given_name"])),
    ),
}
_ORDERS: dict[str, Callable[[Record], tuple[object, ...]]] = {
    "portals": lambda row: (row["partner"] is not None, row["tag"].casefold()),
    "beds": lambda row: (row["owner_name"] is None,),
    "tombstones": lambda row: (-(row["day"] or 0),),
    "tamed": lambda row: (row["given_name"] is None, -row["stars"], row["name"]),
}


def _one_of_each_pair(portals: Sequence[Record]) -> list[Record]:
    """The end that is farther from the world's centre says more. If a mod has paired two tags, both ends are kept."""

    def rank(x: float, z: float) -> tuple[float, ...]:
        return math.hypot(x, z), x, z

    by_place = {(row["x"], row["z"]): row for row in portals}

    def is_said_by_partner(row: Record) -> bool:
        other = by_place.get(row["partner"])
        is_pair = other and other["tag"] == row["tag"] and other["partner"] == (row["x"], row["z"])
        return bool(is_pair) and rank(row["x"], row["z"]) < rank(*row["partner"])

    return [row for row in portals if not is_said_by_partner(row)]


def _herds(animals: Sequence[Record]) -> list[Record]:
    herds = defaultdict[object, list[Record]](list)
    for row in animals:
        herds[row["name"], row["stars"], row["given_name"], row["x"] // _HERD_M, row["z"] // _HERD_M].append(row)
    return [herd[0] | {"count": len(herd)} for herd in herds.values()]


def _say_kind(kind: str, found: Sequence[Record], *, everything: bool) -> None:
    headings, beginning = _TABLES[kind]
    found = _one_of_each_pair(found) if kind == "portals" else _herds(found) if kind == "tamed" else found
    listed = sorted(found, key=_ORDERS.get(kind, lambda _: ()))[: None if everything else MAX_LISTED]
    rows = [(*beginning(row), output.position((row["x"], row["z"])), _where(row)) for row in listed]
    output.say_table((*headings, ">x z", "In"), rows, wrapping=("In",))
    if len(listed) < len(found):
        output.say(f"and {len(found) - len(listed):,} more; add --all to list them")
    output.say()


def _trader(trader: Record) -> str:
    if trader["placed"]:
        return f"{trader['name']} is at {output.position(trader['positions'][0])}"
    return f"{trader['name']} is not found yet, with {counted(len(trader['positions']), 'candidate')}"


def _say_overview(answer: Record) -> None:
    def line(label: str, text: str) -> None:
        output.say_wrapped(f"{label:10}{text}", indent=10)

    explored = answer["explored"]
    has_map = explored["source"] != "generated zones"
    if answer["name"]:
        line("World", _typed(answer["name"]))
    line("Day", str(answer["day"]))
    line("Defeated", ", ".join(answer["defeated"]) or "no boss")
    for number, text in enumerate(list(map(_trader, answer["traders"])) or ["none is listed"]):
        line("" if number else "Traders", text)
    area = f"{explored['area_ha'] / 100:,.2f} km²"
    unknown = f"unknown without a cartography table or --character FILE.fch; the generated zones cover {area}"
    line("Explored", f"{area} by the {explored['source']}" if has_map else unknown)
    if answer["variants_visited"] is not None:
        how = "reached" if has_map else "built in"
        line("Variants", f"{how} so far: {', '.join(answer['variants_visited']) or 'none'}")
    by = f" by {counted(answer['builders'], 'builder')}" if answer["pieces"] else ""
    reshaped = "" if answer["reshaped_m2"] is None else f", and {answer['reshaped_m2']:,} m² of ground reshaped"
    line("Built", f"{counted(answer['pieces'], 'piece')}{by}{reshaped}")
    line("Holds", f"{counted(answer['objects'], 'object')} in {counted(answer['zones'], 'zone')}")
    output.say()


def _say_variants(answer: Record) -> None:
    visited = answer["placements_visited"]
    if visited is None:
        cause = "A mod's land is unknown" if answer["name"] else "Without its .fwl file the seed is unknown"
        output.say_wrapped(f"{cause}, and so are biomes and variants.")
        return
    if visited:
        rows = [
            (
                row["variant"],
                output.multiplier(row["star_multiplier"]),
                f"{row['area_ha']:,.0f} ha",
                output.position(row["go_to"]),
            )
            for row in visited
        ]
        output.say_table(("Variant reached", ">Stars", ">Area", ">x z"), rows)
        output.say()
    else:
        output.say("No variant lies where players are known to have been.")
    old = (
        ""
        if answer["saved_by_1_0"]
        else " This save is from before 1.0, which will add the variants and move most candidates."
    )
    output.say_wrapped(f"Biomes and variants are predicted from the seed, and all else is as saved.{old}")
    fog = "zones" if answer["explored"]["source"] == "generated zones" else "explored"
    output.say_wrapped(f'To draw it, run worldgen map with this --world and: --fog {fog} --places "landmarks,saved"')


def say_save(answer: Record, *, everything: bool) -> None:
    """Print the answer of `save`."""
    if seed := answer["seed"]:
        output.say_seed(Seed(seed["int"], seed["worldgen_version"], typed=seed["text"]))
        output.say()
    _say_overview(answer)
    for kind in _TABLES:
        if answer[kind]:
            _say_kind(kind, answer[kind], everything=everything)
    if lacking := [kind.replace("tamed", "tamed animals") for kind in _TABLES if not answer[kind]]:
        output.say_wrapped(f"None in this save: {', '.join(lacking)}.")
        output.say()
    _say_variants(answer)
