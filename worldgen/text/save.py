"""`save` in words."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from worldgen.base.limits import MAX_LISTED_OF_SAVE
from worldgen.base.names import counted
from worldgen.questions.answer import Answer
from worldgen.questions.requests.world import SaveRequest
from worldgen.questions.save import SaveSummary, Trader
from worldgen.saves.bases import Base
from worldgen.saves.explored import GENERATED
from worldgen.saves.player_objects import Container, PlayerObject, Portal, TamedAnimal
from worldgen.saves.stock import contents_text
from worldgen.text import words
from worldgen.text.blocks import Block, Facts, Hint, Note, Paragraph, Table
from worldgen.text.modifiers import modifiers_text

_Container = TypeVar("_Container", bound=Container)
_HERD_M = 250  # Like animals in a square of this side share a row.
_Row = tuple[Base | PlayerObject, *tuple[str, ...]]  # A thing, and the cells that come before its position.


def _number(value: int | None) -> str:
    return "unknown" if value is None else f"{value:,}"


def _ground(thing: Base | PlayerObject) -> str:
    biome = f"{thing.biome}: {', '.join(thing.variants)}" if thing.variants else thing.biome or ""
    return f"{biome} (in a dungeon)".strip() if isinstance(thing, PlayerObject) and thing.in_dungeon else biome


def _portal_rows(portals: Sequence[Portal]) -> Iterator[_Row]:
    """A pair is listed by its end that is farther from the world's centre. If a mod has paired two tags, by both."""
    by_place = {(portal.x, portal.z): portal for portal in portals}
    for portal in sorted(portals, key=lambda portal: (portal.partner is not None, portal.tag.casefold())):
        here, there, tag = (portal.x, portal.z), portal.partner, words.shortened(portal.tag) or "(no tag)"
        if there is None:
            yield portal, tag, "not connected"
            continue
        is_pair = there in by_place and (by_place[there].tag, by_place[there].partner) == (portal.tag, here)
        if not (is_pair and (math.hypot(*here), here) < (math.hypot(*there), there)):
            yield portal, tag, f"{words.position(there)} ({words.metres(math.dist(here, there))})"


def _herd_rows(animals: Sequence[TamedAnimal]) -> Iterator[_Row]:
    firsts, counts = dict[object, TamedAnimal](), Counter[TamedAnimal]()
    for it in animals:
        counts[firsts.setdefault((it.name, it.stars, it.given_name, it.x // _HERD_M, it.z // _HERD_M), it)] += 1
    for it in sorted(counts, key=lambda it: (it.given_name is None, -it.stars, it.name)):
        yield it, it.name, f"{counts[it]:,}", str(it.stars), words.shortened(it.given_name)


def _tables(save: SaveSummary) -> dict[str, tuple[tuple[str, ...], list[_Row]]]:
    beds = sorted(save.beds, key=lambda bed: bed.owner_name is None)
    tombstones = sorted(save.tombstones, key=lambda tombstone: -(tombstone.day or 0))
    return {
        "bases": (("Base", ">Builders"), [(it, counted(it.pieces, "piece"), str(it.builders)) for it in save.bases]),
        "portals": (("Portal", "Paired with"), list(_portal_rows(save.portals))),
        "beds": (("Bed", "Claimed by"), [(it, it.name, words.shortened(it.owner_name) or "(nobody)") for it in beds]),
        "boats": (("Boat", ">Stacks"), [(it, it.name, _number(it.stacks)) for it in save.boats]),
        "carts": (("Cart", ">Stacks"), [(it, it.name, _number(it.stacks)) for it in save.carts]),
        "tombstones": (
            ("Tombstone of", ">Day", ">Stacks"),
            [
                (it, words.shortened(it.owner_name) or "(unknown)", _number(it.day), _number(it.stacks))
                for it in tombstones
            ],
        ),
        "tamed animals": (("Tamed", ">Count", ">Stars", "Name"), list(_herd_rows(save.tamed))),
    }


def _trader(trader: Trader) -> str:
    if trader.placed:
        return f"{trader.name} is at {words.position(trader.positions[0])}"
    return f"{trader.name} is not found yet, with {counted(len(trader.positions), 'candidate')}"


def _overview(save: SaveSummary, *, is_fogged: bool) -> Iterator[tuple[str, str]]:
    has_map, area = save.explored.source != GENERATED, f"{save.explored.area_ha / 100:,.2f} km²"
    if save.name:
        yield "World", words.shortened(save.name)
    yield "Day", str(save.day)
    if save.modifiers:
        yield "Settings", modifiers_text(save.modifiers)
    yield "Defeated", ", ".join(save.defeated) or "no boss"
    traders = list(map(_trader, save.traders)) or ["none in the explored area" if is_fogged else "none is listed"]
    yield from (("" if number else "Traders", text) for number, text in enumerate(traders))
    unknown = f"unknown without a cartography table or a character's .fch file; the generated zones cover {area}"
    yield "Explored", f"{area} by the {save.explored.source}" if has_map else unknown
    if save.variants_visited is not None:
        yield "Variants", f"{'reached' if has_map else 'built in'} so far: {', '.join(save.variants_visited) or 'none'}"
    by = f" by {counted(save.builders, 'builder')}" if save.pieces else ""
    reshaped = "" if save.reshaped_m2 is None else f", and {save.reshaped_m2:,} m² of ground reshaped"
    yield "Built", f"{counted(save.pieces, 'piece')}{by}{reshaped}"
    yield "Holds", f"{counted(save.objects, 'object')} in {counted(save.zones, 'zone')}"


def _variants(save: SaveSummary) -> Iterator[Block]:
    if save.placements_visited is None:
        cause = "A mod's land is unknown" if save.name else "Without its .fwl file the seed is unknown"
        yield Note(f"{cause}, and so are biomes and variants.")
        return
    rows = [
        (
            it.variant,
            words.multiplier(it.star_multiplier),
            f"{it.area_ha:,.0f} ha" if it.area_ha else "",
            words.position(it.go_to),
        )
        for it in save.placements_visited
    ]
    nowhere = Paragraph("No variant lies where players are known to have been.")
    yield Table(("Variant reached", ">Stars", ">Area", ">x z"), rows) if rows else nowhere
    yield Note("Biomes and variants are predicted from the seed, and all else is as saved.")
    if not save.saved_by_1_0:
        yield Note("This save is from before 1.0. That update adds the variants, and moves most candidates.")
    fog = "zones" if save.explored.source == GENERATED else "explored"
    yield Hint(f'To draw it, run worldgen map with this --world and: --fog {fog} --places "landmarks,saved"')


def with_sentences(answer: Answer[SaveRequest, SaveSummary]) -> SaveSummary:
    def told(containers: Sequence[_Container]) -> tuple[_Container, ...]:
        return tuple(replace(it, contents=contents_text(it)) for it in containers)

    save = answer.result
    return replace(save, boats=told(save.boats), carts=told(save.carts), tombstones=told(save.tombstones))


def describe(answer: Answer[SaveRequest, SaveSummary]) -> Iterator[Block]:
    """Give the overview, a table for each kind of thing, and the variants that have been reached."""
    tables = _tables(answer.result)
    yield Facts(list(_overview(answer.result, is_fogged=bool(answer.header.fog))))
    for headings, rows in tables.values():
        shown = rows if answer.request.list_all else rows[:MAX_LISTED_OF_SAVE]
        if cells := [(*row[1:], words.position((row[0].x, row[0].z)), _ground(row[0])) for row in shown]:
            yield Table((*headings, ">x z", "In"), cells, wrapping=("In",))
        if more := len(rows) - len(shown):
            yield Hint(f"and {more:,} more; add --all to list them", f"and {more:,} more")
    if answer.result.tombstones:
        yield Hint("`worldgen find tombstones` lists what is in each, and `worldgen find chests` all that is stored.")
    if lacking := [kind for kind, (_, rows) in tables.items() if not rows]:
        yield Paragraph(f"None in this save: {', '.join(lacking)}.")
    yield from _variants(answer.result)
