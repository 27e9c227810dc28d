import itertools
import math

import numpy as np
import pytest
from scipy.ndimage import binary_erosion

from worldgen import draw_map
from worldgen.game.catalogue import resolve_types
from worldgen.game.view import View
from worldgen.render import palette
from worldgen.render.map.labels import LabelLayout
from worldgen.render.map.place_layer import PlaceLayer
from worldgen.render.map.relief import Style, draw_relief
from worldgen.render.map.variant_layer import VariantLayer, shapes_in_view


def pixels(image):
    return np.asarray(image)[..., :3].astype(int)


def test_north_is_up(world):
    view = View.of(None, None, 512)
    picture = pixels(draw_relief(world.stages, view, Style()))
    red, _, blue = picture[475:485, 220:290].mean(axis=(0, 1))
    assert red > blue  # The Ashlands.
    assert picture[25:45, 200:310].mean() > 150  # The Deep North.
    assert tuple(picture[0, 0]) == palette.BACKGROUND


def test_rings_can_be_left_out(world, cli):
    plain = {"size": 600, "layer": "biomes", "places": ["none"]}
    without = pixels(draw_map(world, **plain, rings=False))
    ground = pixels(draw_relief(world.stages, View.of(None, None, 600), Style()))
    between = np.s_[330:500, 250:350]  # Clear of the centre's mark and the scale bar.
    assert (without[between] == ground[between]).all()
    assert (pixels(draw_map(world, **plain))[between] != ground[between]).any()
    assert "no-rings" in cli("map", "--seed", "HHcLC5acQt", "--size", 200, "--no-rings", "--json").json["path"]


def test_the_picture_is_the_same_on_one_thread(world, monkeypatch):
    both = draw_map(world, size=333).tobytes()
    monkeypatch.setenv("WORLDGEN_THREADS", "1")
    assert draw_map(world, size=333).tobytes() == both


@pytest.mark.parametrize("size", [800, 1200, 2048])
def test_every_sector_has_a_label_and_none_overlap(world, size):
    view = View.of(None, None, size)
    labels = VariantLayer(world.context().known, view, {v.name for v in world.variant_table}).labels()
    boxes = LabelLayout(view).place(labels)
    assert len({anchor for anchor, _ in labels}) == len({placement.sector for placement in world.placements})
    assert all(min(box) >= 0 and max(box) <= size for box in boxes)
    for a, b in itertools.combinations(boxes, 2):
        assert a.right <= b.left or b.right <= a.left or a.bottom <= b.top or b.bottom <= a.top


@pytest.mark.parametrize("size", [500, 1200, 2048])
def test_markers_never_overlap_and_stay_near_their_places(world, size):
    spots = PlaceLayer(world.context().known, View.of(None, None, size), resolve_types("landmarks")).spots()
    assert len(spots) == len(world.locations("landmarks"))
    assert any(math.dist(at, box.middle) > 1 for _, at, box in spots)
    assert all(math.dist(at, box.middle) < size / 15 for _, at, box in spots)
    for (_, _, a), (_, _, b) in itertools.combinations(spots, 2):
        assert a.right <= b.left or b.right <= a.left or a.bottom <= b.top or b.bottom <= a.top


def test_the_whole_world_shows_its_land(world):
    stages, view = world.stages, View.of(None, None, None)
    layer, ground = (
        VariantLayer(world.context().known, view, {v.name for v in world.variant_table}),
        draw_relief(stages, view, Style()),
    )
    assert sum(label.width * label.height for _, label in layer.labels()) < 0.025 * view.size_px**2
    drawn = ground.copy()
    layer.draw(drawn, LabelLayout(view))
    for shape in shapes_in_view(world.sector_grid, stages.variants_by_sector, view).values():
        rows, columns = np.nonzero(binary_erosion(shape.mask, iterations=6))
        inside = rows + shape.corner[1], columns + shape.corner[0]
        assert (np.asarray(drawn)[inside] == np.asarray(ground)[inside]).all()


def test_outlines_follow_the_games_look_up(world):
    placement = world.placements[0]
    view = View.of(placement.go_to, 512, None)
    assert view.metres_per_px == 1
    (left, top), mask, _, anchor = shapes_in_view(world.sector_grid, [placement.sector], view)[placement.sector]
    assert mask[int(anchor[1]) - top, int(anchor[0]) - left]
    xs, zs = view.xs(left, left + mask.shape[1]), view.zs(top, top + mask.shape[0])
    for row, column in np.random.default_rng(0).integers(mask.shape, size=(400, 2)):
        assert mask[row, column] == (world.sector_at(xs[column], zs[row]).number == placement.sector)


def test_only_named_variants_are_drawn(world):
    view = View.of(None, None, 1024)
    wolf, drake = (pixels(draw_map(world, size=1024, variants=[name])) for name in ("wolf-mountain", "Drake Mountain"))
    changed = (wolf[:1024, :1024] != drake[:1024, :1024]).any(axis=2)
    for placement in world.placements:
        x, y = map(int, view.pixel(*placement.go_to))
        if placement.variant in ("Wolf Mountain", "Drake Mountain"):
            assert changed[y - 15 : y + 16, x - 15 : x + 16].mean() > 0.1
    assert changed.mean() < 0.02


@pytest.mark.parametrize("layer", ["variants", "biomes", "height", "stars"])
@pytest.mark.parametrize(
    ("size", "centre", "radius"), [(64, None, None), (301, (12000, -12000), 32), (500, (0, 0), 20000)]
)
def test_extreme_views(world, layer, size, centre, radius):
    image = draw_map(world, size=size, centre=centre, radius=radius, layer=layer)
    assert image.width > size
    assert image.height >= size
