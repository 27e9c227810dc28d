"""Nothing under fog reaches the picture."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from save_files import put
from save_writer import Thing, character, explored_cells, village

from worldgen import InputError, draw_map, read_save
from worldgen.game.view import View
from worldgen.render import drawing, palette

BIRCH_MEADOWS = -1308, -2100


@pytest.fixture
def written(monkeypatch):
    """Every text that is drawn."""
    texts, write = [], drawing.write
    monkeypatch.setattr(
        drawing,
        "write",
        lambda image, at, text, *more, **named: (texts.append(text), write(image, at, text, *more, **named)),
    )
    return texts


@pytest.mark.parametrize("layer", ["variants", "stars", "biomes", "height"])
def test_only_the_circle_shows_and_only_its_names(world, written, layer):
    [temple] = world.locations("start")
    picture = np.asarray(draw_map(world, fog=900, radius=4000, size=800, layer=layer, variants=["Dark Meadows"]))
    view = View.of(None, 4000, 800)
    distance_m = np.hypot(view.xs(0, 800) - temple.x, view.zs(0, 800)[:, None] - temple.z)[70:-70, 80:-70]
    fogged = (picture[70:730, 80:730] == palette.FOG).all(axis=2)
    assert (fogged[distance_m > 1050].all(), fogged[distance_m < 800].any()) == (True, False)
    text = " ".join(written)
    assert "Eikthyr" in text
    for hidden in ("Dark Meadows", "Haldor", "Bonemass", "Swamp", "Ashlands", "×2", world.seed_text, str(world.seed)):
        assert hidden not in text


def test_a_variant_in_sight_is_named_without_the_count_of_the_others(world, written):
    draw_map(world, fog=2700, size=800, title=f"my {world.seed_text.lower()}")
    assert "Dark Meadows" in written
    assert [text for text in written if " of " in text and text[0].isdigit() or "hhclc" in text.lower()] == []  # noqa: RUF021
    draw_map(world, fog=2700, size=256, show_seed=True)
    assert world.seed_text in written


def test_two_saves_that_differ_only_under_fog_give_one_picture(tmp_path):
    def picture(played, **options):
        save = read_save(played.write(tmp_path))
        return draw_map(save.open_world(), save=save, places=["all", "saved"], size=400, **options).tobytes()

    one = village()
    far = [Thing("Karve", 30, 300), Thing("portal_wood", -300, 600), Thing("Player_tombstone", -600, 300)]
    other = replace(one, things=one.things + far, locations=[*one.locations, ("Bonemass", -30.0, 30.0, 300.0, False)])
    for options in ({"fog": "explored"}, {"fog": "explored", "radius": 1000}, {"fog": 200, "radius": 1000}):
        assert picture(one, **options) == picture(other, **options)
    assert picture(one, radius=1000) != picture(other, radius=1000)


def test_vegetation_under_fog_is_not_counted(world, written):
    def counted(fog):
        written.clear()
        draw_map(world, fog=fog, layer="vegetation", radius=200, size=256)
        return sum(int(text) for text in written if text.isdigit())

    assert 0 < counted(80) < counted(300)


def test_the_command_keeps_the_seed_out_of_the_file_and_its_name(cli, tmp_path, written):
    path, cells = village().write(tmp_path), explored_cells((*BIRCH_MEADOWS, 200))
    put(tmp_path / "ragna.fch", character({7: (cells, cells)}))
    picture = Path(cli("map", "--world", path, "--character", "ragna.fch", "--places", "portal", "--json").json["path"])
    assert ("298112588" in picture.name, b"298112588" in picture.read_bytes()) == (False, False)
    assert {"Midgard", "Birch Meadows", "Portals: 1"} <= set(written)
    assert not {"Secret tag", "Start temple", "A dotted line joins two portals."} & set(written)


def test_an_outdated_table_gets_a_warning(cli, tmp_path):
    played = village()
    assert "out of date" not in cli("map", "--world", played.write(tmp_path), "--fog", "explored", "--size", 64).err
    played.things += [Thing("wood_floor", 3000, 2 * n, longs={"creator": 1}) for n in range(30)]
    assert "out of date" in cli("map", "--world", played.write(tmp_path), "--fog", "explored", "--size", 64).err


def test_bad_fog(cli, tmp_path, world):
    assert cli("map", "--seed", "a", "--fog", "explored").refused("--world")
    assert cli("map", "--seed", "a", "--places", "portals").refused("--world")
    assert cli("map", "--seed", "a", "--fog", "thick").refused("explored, zones or a radius")
    assert cli("map", "--seed", "a", "--fog", "5").refused("from 32")
    assert cli("map", "--seed", "a", "--fog", "500", "--character", "x").refused("not with a radius")
    assert cli("map", "--world", village().write(tmp_path), "--character", put(tmp_path / "x.fch", b"1")).refused(
        "x.fch"
    )
    for options in (
        {"fog": "explored"},
        {"places": ["beds"]},
        {"fog": float("nan")},
        {"fog": True},
        {"fog": 500, "centre": (7000, 0)},
    ):
        with pytest.raises(InputError):
            draw_map(world, **options)
