"""What a shared file holds, in words: for whoever writes it, and for the friends who open it."""

from collections import Counter
from collections.abc import Iterator

from worldgen.base.limits import MAX_SHARED
from worldgen.base.names import counted
from worldgen.context.context import Context
from worldgen.game.catalogue import CREATURE, PIN, SAVED
from worldgen.game.player_names import TAG_PREFIX, split_holding, split_prefix
from worldgen.planner.habitats import Habitat
from worldgen.planner.legs import PORTAL
from worldgen.questions.additions import Additions, SharedLayer, SharedTrip
from worldgen.questions.requests.files import ShareRequest
from worldgen.text import words
from worldgen.text.accuracy import accuracy_notes, with_text
from worldgen.text.blocks import Block, Bullets, Heading, Note, Paragraph, Table
from worldgen.text.header import fog_info
from worldgen.text.route import route_parts, route_total

_CONTENTS = ", with contents"
# By kind: the noun, what is always said of one, and what `names` adds.
_SAVED = {
    "bases": ("base", "", ""),
    "portals": ("portal", ", with tags and links", ""),
    "beds": ("bed", "", ", with owners' names"),
    "boats": ("boat", _CONTENTS, ""),
    "carts": ("cart", _CONTENTS, ""),
    "chests": ("container", _CONTENTS, ""),
    "tombstones": ("tombstone", _CONTENTS, " and owners' names"),
    "tamed": ("tamed animal", "", ", with names"),
}


def saved_kind(layer: SharedLayer) -> str | None:
    """Return which kind of the save's things a layer has, if any."""
    if not layer.name or layer.name.kind != SAVED:
        return None
    return "portals" if layer.name.name.startswith(TAG_PREFIX) else split_holding(layer.name.name)[0]


def layer_title(layer: SharedLayer) -> str:
    prefix, text = split_prefix(layer.name.name if layer.name else "added pins")
    return words.capitalised(f"{prefix} {text}".lstrip())


def _layer_text(layer: SharedLayer, *, with_names: bool) -> str:
    count, name = len(layer.things), layer.name
    if name is None or name.kind == PIN:
        pins = f"{counted(count, 'pin')} from the game" if name else counted(count, "added pin")
        return pins + ", with names" * (count > 1)
    if kind := saved_kind(layer):
        noun, always, named = _SAVED[kind]
        only = f" with {' or '.join(items)}" if (items := split_holding(name.name)[1]) else ""
        return counted(count, noun) + (only or always + named * with_names)
    if name.kind == CREATURE:
        return f"{name.name}: {counted(count, 'place')}"
    return f"{name.name}: {f'the {MAX_SHARED:,} nearest to the temple' if layer.is_cut else f'{count:,}'}"


def holdings(context: Context, request: ShareRequest, additions: Additions) -> list[str]:
    """Return all that a file holds, as the items of a list."""
    fog = fog_info(context)
    land = "only the land that is clear of fog" if fog and fog.share < 1 else "the whole world"
    seed = "no seed" if fog and not request.show_seed else "its seed"
    landmarks = (
        "variants and creatures" if context.stages.locations_error else "variants, creatures, bosses and traders"
    )
    listed = [f"{land}, with its {landmarks}, and {seed}"]
    listed += [_layer_text(layer, with_names=request.names) for layer in additions.layers if layer.things]
    if trip := additions.trip:
        portals = ", with the portals that it takes" * any(mode == PORTAL for mode, _ in trip.lines)
        listed.append(f"a trip{portals}" if trip.whole else f"the parts of a trip that are clear of fog{portals}")
    return listed


def describe_holdings(context: Context, request: ShareRequest, additions: Additions) -> Iterator[Block]:
    """Say what a file holds, and what it does not. This is not for the file itself."""
    land, *added = holdings(context, request, additions)
    yield Paragraph(f"The file holds {land}.{' It also holds:' * bool(added)}")
    if added:
        yield Bullets(added)
    hidden = Counter[str]()
    for layer in additions.layers:
        hidden[_SAVED[kind][0] if (kind := saved_kind(layer)) else "added pin"] += layer.under_fog
    if left_out := [counted(count, noun) for noun, count in hidden.items() if count]:
        yield Paragraph(f"Left out, since the fog hides them: {words.joined(left_out)}.")
    if lacking := [layer_title(it) for it in additions.layers if not (it.things or it.under_fog)]:
        yield Paragraph(f"None found{' where it is clear' * bool(fog_info(context))}: {', '.join(lacking)}.")
    if context.file:
        is_plain = not (additions.trip or any(it.name and it.name.kind in (SAVED, PIN) for it in additions.layers))
        names = "" if request.names else "character's or pet's name, and no "
        yield Paragraph(f"It has no {'base, portal or pin of the save, no ' * is_plain}{names}account or id.")


def layer_notes(layer: SharedLayer) -> list[str]:
    """Return how far to trust a layer's predictions."""
    return [note.text for note in accuracy_notes(map(with_text, layer.accuracy))]


def trip_blocks(trip: SharedTrip, *, with_tags: bool) -> Iterator[Block]:
    """Describe a trip. It names no landmark, and so none that the file lacks."""
    if not (route := trip.whole):
        yield Heading("A trip")
        yield Note("Only its parts that are clear of fog are shown.")
        return
    yield Heading(f"A trip{f' to {route.destination.name}' if route.destination else ''}: {route_total(route)}")
    rows = []
    for part in route_parts(route):
        tag = route.legs[part.legs.start].tag if with_tags else None
        stops = [f"stop {number}" for number, stop in trip.stops if stop.legs == part.legs.stop]
        remark = ", ".join([f"tagged {words.shortened(tag)}"] * bool(tag) + stops)
        rows.append((part.how, part.length, part.time, words.position(part.end), remark))
    yield Table(("Leg", ">Length", ">Time", ">To x z", "Remarks"), rows, wrapping=("Remarks",))
    yield from (Note(f"{warning}.") for warning in route.warnings)
    yield Note("Times are estimates.")


def habitat_text(habitat: Habitat) -> str:
    """Say when a creature comes in one of its habitats."""
    spawn = habitat.spawn
    when = "day and night" if spawn.by_day and spawn.by_night else "by day" if spawn.by_day else "at night"
    conditions = [it for it in spawn.conditions if not (spawn.reason or "").endswith(it)]
    return ", ".join([*filter(None, [spawn.reason]), when, *conditions])
