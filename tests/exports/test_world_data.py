import csv
import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from plain import area_m2

from worldgen import World, export_world, load_variant_table


def test_every_format_of_version_1(cli, world):
    folder = Path(cli("export", "--seed", "HHcLC5acQt", "--json").json["path"])
    sectors, placements, locations = (
        json.loads((folder / f"{name}.geojson").read_text()) for name in ("sectors", "placements", "locations")
    )
    assert (sectors["worldgen"]["format_version"], len(placements["features"])) == (1, 90)
    assert {layer["crs"]["properties"]["name"] for layer in (sectors, placements, locations)} == {
        "urn:ogc:def:crs:EPSG::3857"
    }
    for feature, sector in zip(sectors["features"], world.sectors, strict=True):
        pieces = feature["geometry"]["coordinates"] if sector.number < 3 else [feature["geometry"]["coordinates"]]
        assert sum(area_m2(ring) for piece in pieces for ring in piece) / 1e4 == pytest.approx(sector.area_ha)
        assert world.sector_at(*min(pieces[0][0])) is sector  # A cell includes its south-west corner.
    assert [f["geometry"]["coordinates"] for f in locations["features"]] == [
        [found.x, found.z] for found in world.locations()
    ]
    rows = list(csv.DictReader((folder / "placements.csv").read_text().splitlines()))
    assert list(rows[0])[-4:] == ["swim_m", "walk_to_x", "walk_to_z", "format_version"]
    assert [(row["variant"], float(row["centre_x"])) for row in rows] == [
        (p.variant, p.centre[0]) for p in world.placements
    ]
    with np.load(folder / "grids.npz") as grids:
        assert (grids["height"] == world.height_grid).all()
        assert (grids["format_version"], grids["seed"]) == (1, world.seed)
    metres = np.asarray(Image.open(folder / "heights.png"))[::-1] / 64 - 400
    assert abs(metres - world.height_grid.clip(-400)).max() <= 1 / 128


def test_a_name_is_no_formula(tmp_path):
    table = [replace(load_variant_table()[0], name="=1+1")]
    export_world(World(1, variant_table=table), tmp_path, "csv")
    assert all("'=1+1" in (tmp_path / name).read_text() for name in ("placements.csv", "sectors.csv"))
