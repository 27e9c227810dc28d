"""Requests for a picture or a file. They name no question, since a higher layer gives `ask` what makes the file."""

from typing import ClassVar

from msgspec import field

from worldgen.base.errors import InputError
from worldgen.base.limits import EXPORT_FORMATS, MAP_LAYERS, MAX_SHARED_NAMES
from worldgen.base.names import name_tuple, resolve
from worldgen.context.context import Context, SaveFact
from worldgen.game.catalogue import CREATURE, RESOURCE, SAVED, SITE, MapPlaces, resolve_places, variant_names
from worldgen.game.positions import Position
from worldgen.game.tables.locations import LANDMARKS
from worldgen.game.view import View
from worldgen.questions.requests import Request
from worldgen.questions.requests.plans import facts_for_names, pins_need_objects


class MapRequest(Request):
    """A map with its legend. Without `places` it marks the landmarks, if those are known."""

    size: int | None = None
    centre: Position | None = None
    radius: float | None = None
    variants: tuple[str, ...] = field(default=(), name="variant")
    layer: str = MAP_LAYERS[0]
    places: tuple[str, ...] = ()
    rings: bool = True
    show_seed: bool = False  # Under fog.
    names: bool = False  # Whether the pins of the save and of characters have their names.

    def __post_init__(self) -> None:
        self.layer = resolve(self.layer, MAP_LAYERS, "layer")
        View.of(self.centre, self.radius, self.size, self.layer)

    @property
    def accepts_record_alone(self) -> bool:  # type: ignore[override]
        return not self.places and self.layer != "vegetation"

    def places_in(self, context: Context) -> list[str]:
        """Return the names of what is to be marked. The seed's landmarks need not be those of a played world."""
        are_unknown = context.file and isinstance(context.file.locations, InputError)
        return list(self.places or ["none" if are_unknown else LANDMARKS])

    def marked_in(self, context: Context) -> MapPlaces:
        """Return what is to be marked."""
        return resolve_places(self.places_in(context), context.table, context.settings.defeated, context.typed_names)

    def check(self, context: Context) -> set[SaveFact]:
        variant_names(context.table, self.variants)
        types, saved_kinds, pins, others = self.marked_in(context)
        if from_save := [*saved_kinds, *(thing.name for thing in others if thing.kind == SAVED)]:
            context.require_save(f"a map of {from_save[0]}")
        kinds = {thing.kind for thing in others}
        needs: dict[SaveFact, object] = {
            "locations": types or kinds or self.layer == "vegetation",
            "objects": pins_need_objects(context, pins)
            or from_save
            or kinds & {RESOURCE, SITE}
            or self.layer == "vegetation",
            "defeated": CREATURE in kinds,
        }
        return {fact for fact, is_needed in needs.items() if is_needed}


class ShareRequest(Request):
    """A map as one HTML file, with the things of any names that `find` takes."""

    accepts_record_alone: ClassVar[bool] = True
    show_seed: bool = False  # Under fog.
    places: tuple[str, ...] = field(default=(), name="with")
    names: bool = False  # Whether characters and pets have their names.

    def __post_init__(self) -> None:
        self.places = tuple(name.strip() for name in name_tuple(self.places, "thing") if name.strip())
        if len(self.places) > MAX_SHARED_NAMES:
            raise InputError(f"{len(self.places):,} names are past the limit of {MAX_SHARED_NAMES} for a shared file")

    def check(self, context: Context) -> set[SaveFact]:
        return {"locations", "defeated", *facts_for_names(context, self.places)}


class ExportRequest(Request):
    """A world's data as files for other tools."""

    formats: tuple[str, ...] = EXPORT_FORMATS

    def __post_init__(self) -> None:
        self.formats = tuple(resolve(name, EXPORT_FORMATS, "format") for name in self.formats)
