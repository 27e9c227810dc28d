"""The routes under `/api/page/`. Only the page asks them, so they may change."""

from worldgen.base import names
from worldgen.base.checks import checked_float
from worldgen.base.errors import InputError
from worldgen.base.limits import MAX_COORDINATE_M
from worldgen.building.fire.conditions import FireConditions
from worldgen.compiled.threads import one_thread
from worldgen.game.compass import DEFAULT_VIEW_DEG, checked_view
from worldgen.game.tables.spawns import MAX_STARS
from worldgen.game.travel import DEFAULT_SHIP
from worldgen.planner.saved_base import read_base
from worldgen.render.map.fog import fog_of
from worldgen.render.png import png_bytes
from worldgen.reports.headers import Record
from worldgen.seedsearch.query.query import Criteria
from worldgen.web import building_looks, errands, opening, sights
from worldgen.web.cards import card
from worldgen.web.query_string import SEED, SETTINGS, QueryString
from worldgen.web.questions import Download, Lane, Question
from worldgen.web.sharing.page import shared_page
from worldgen.web.shelf import HeldWorld
from worldgen.web.sights import Outlook
from worldgen.web.workshop import Study, Workshop
from worldgen.web.worlds import Worlds

_OUTLOOK = (*SEED, *SETTINGS, "save", "fog")
_ORIGIN = ("from_x", "from_z")
_BUILDING = (*_OUTLOOK, "file", "x", "z", "ground", "look", "hazards")
_LARGEST_VIEW_PX = 1600


def held_of(worlds: Worlds, asked: QueryString) -> HeldWorld | None:
    """Return the world that a request's `save` names, if it has one."""
    if "save" not in asked:
        return None
    held = worlds.shelf.find(asked.text("save"))
    if not (held and held.is_of(asked.seed())):
        raise InputError("worldgen no longer holds this save; choose or drop it again")
    return held


def _played(worlds: Worlds, asked: QueryString) -> HeldWorld:
    if held := held_of(worlds, asked):
        held.refuse_lost_save()
    if not (held and held.save):
        raise InputError("this needs a played world; open one under World")
    return held


def _outlook(worlds: Worlds, asked: QueryString) -> Outlook:
    held = held_of(worlds, asked)
    world = worlds.with_locations(asked.seed(), held.locations if held else None)
    if held:
        fog = held.fog if asked.switch("fog") else None
        return Outlook(world, asked.settings(), held.save, fog, held.refuse_lost_save)
    if asked.switch("fog"):
        raise InputError("fog needs a played world; open one under World")
    return Outlook(world, asked.settings())


def _origin(asked: QueryString) -> tuple[float, float] | None:
    return asked.point(prefix="from_") if "from_x" in asked else None


def _world_questions(worlds: Worlds) -> list[Question]:
    def opened(asked: QueryString) -> Record:
        return opening.opened(worlds, asked.seed(), asked.text("save") if "save" in asked else None)

    def address(asked: QueryString) -> Record:
        if not (held := worlds.shelf.find(asked.text("save"), afresh=True)):
            raise InputError("that world is no longer on this computer")
        return opening.address_of(held)

    def variants(asked: QueryString) -> Record:
        if asked.switch("locations"):  # The page has all else by then.
            return {"placements": sights.placements_seen(_outlook(worlds, asked), count_locations=True)}
        return sights.variants_seen(_outlook(worlds, asked), count_locations=False)

    def look_up(asked: QueryString) -> Record:
        stars = asked.whole("stars", 0, MAX_STARS, default=0)
        return errands.look_up(_outlook(worlds, asked), asked.text("text"), _origin(asked), stars)

    def layer(asked: QueryString) -> Record:
        radius_m = checked_float(asked.number("radius"), "the radius", 0, MAX_COORDINATE_M, " m")
        return errands.layer(_outlook(worlds, asked), asked.text("name"), asked.point(), radius_m)

    def way(asked: QueryString) -> Record:
        return errands.way(_outlook(worlds, asked), _origin(asked), asked.point(), asked.text("ship", DEFAULT_SHIP))

    def belongings(asked: QueryString) -> Record:
        return errands.belongings(_outlook(worlds, asked), _played(worlds, asked))

    def hit_card(asked: QueryString) -> Record:
        wishes = Criteria.of(asked.texts("want"), asked.texts("avoid"), asked.texts("prefer"), None, worlds.table)
        with one_thread():  # The other cores stay free for the map.
            return card(asked.seed(), worlds.table, wishes, asked.number("radius"))

    def share(asked: QueryString) -> Download:
        outlook = _outlook(worlds, asked)
        if (held := held_of(worlds, asked)) and held.lost_save:
            held.refuse_lost_save()
        fog = fog_of(outlook.stages, asked.number("radius"), None) if "radius" in asked else outlook.fog
        with one_thread():
            page = shared_page(Outlook(outlook.world, outlook.settings, fog=fog), show_seed=asked.switch("show_seed"))
        return Download(page, "application/octet-stream")

    return [
        Question("worlds", (), lambda _: opening.listed_worlds(worlds.shelf), Lane.FILES),
        Question("address", ("save",), address, Lane.FILES),
        Question("opened", (*SEED, "save"), opened, Lane.FILES),
        Question("variants", (*_OUTLOOK, "locations"), variants),
        Question("landmarks", _OUTLOOK, lambda asked: sights.landmarks_seen(_outlook(worlds, asked))),
        Question("at", (*_OUTLOOK, "x", "z"), lambda asked: errands.point(_outlook(worlds, asked), *asked.point())),
        Question("belongings", _OUTLOOK, belongings),
        Question("find", (*_OUTLOOK, *_ORIGIN, "text", "stars"), look_up, Lane.PLANS),
        Question("layer", (*_OUTLOOK, "name", "x", "z", "radius"), layer, Lane.PLANS),
        Question("route", (*_OUTLOOK, *_ORIGIN, "x", "z", "ship"), way, Lane.PLANS),
        Question("sites", _OUTLOOK, lambda asked: errands.base_sites(_outlook(worlds, asked)), Lane.PLANS),
        Question("card", (*SEED, "want", "avoid", "prefer", "radius"), hit_card, Lane.DRAWINGS),
        Question("share", (*_OUTLOOK, "radius", "show_seed"), share, Lane.DRAWINGS),
    ]


def _building_questions(worlds: Worlds, workshop: Workshop) -> list[Question]:
    def study(asked: QueryString) -> Study:
        if "file" in asked:
            key, ground = asked.text("file"), asked.number("ground") if "ground" in asked else None
            return workshop.study(key, lambda: workshop.file(key), ground)
        save, world, base = _played(worlds, asked).save, _outlook(worlds, asked).world, asked.point()
        assert save
        return workshop.study((save, base), lambda: read_base(save, *base, world=world), None)

    def looked_at(asked: QueryString) -> tuple[Study, str, FireConditions]:
        look, own = names.resolve(asked.text("look"), building_looks.LOOKS, "look"), study(asked)
        saved = own.building.hints.saved
        biome = _outlook(worlds, asked).world.biome(*saved.middle) if saved else "meadows"
        return own, look, FireConditions(fire_hazards=asked.switch("hazards"), biome=biome)

    def view(asked: QueryString) -> Download:
        heading = checked_view(asked.number("turn", DEFAULT_VIEW_DEG))
        if "width" not in asked:
            return Download(png_bytes(building_looks.sheet(*looked_at(asked), heading)))
        width, height = (asked.whole(side, 200, _LARGEST_VIEW_PX) for side in ("width", "height"))
        return Download(png_bytes(building_looks.turned(*looked_at(asked), heading, (width, height))))

    def mended(asked: QueryString) -> Download:
        return Download(study(asked).mended_bytes(), "application/octet-stream")

    return [
        Question("building", _BUILDING, lambda asked: building_looks.look_at(*looked_at(asked)), Lane.WORKSHOP),
        Question("building.png", (*_BUILDING, "turn", "width", "height"), view, Lane.WORKSHOP),
        Question("mended", _BUILDING, mended, Lane.WORKSHOP),
    ]


def page_questions(worlds: Worlds, workshop: Workshop) -> list[Question]:
    """Return them all."""
    listed = _world_questions(worlds) + _building_questions(worlds, workshop)
    return [question._replace(path=f"/api/page/{question.path}") for question in listed]
