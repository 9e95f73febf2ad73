"""Real maps, against plain readings of how each marks its walls."""

import base64
import json
import zlib
from itertools import pairwise
from xml.etree import ElementTree

import numpy as np
import pytest

import witting as w
from witting.space.sources import UnmarkedMapError


def gids(layer):
    data = layer["data"]
    cells = np.frombuffer(zlib.decompress(base64.b64decode(data)), "<u4") if isinstance(data, str) else data
    return np.reshape(cells, (layer["height"], layer["width"])) & 0x0FFFFFFF


def test_every_tiled_map_is_read_or_says_what_it_needs(shared_data):
    files = [*shared_data.glob("tiled/**/*.tmx"), *shared_data.glob("tiled/**/*.json")]
    maps = [file for file in files if file.suffix == ".tmx" or "layers" in json.loads(file.read_bytes())]
    assert len(maps) > 20
    for file in maps:
        if kind := next((kind for kind in ("hexagonal", "staggered") if kind in file.name), None):
            with pytest.raises(w.WittingError, match=f"this map is {kind}"):
                w.load_space(file)
            continue
        try:
            grid = w.load_space(file)
        except UnmarkedMapError as error:
            grid = w.load_space(file, walls=list(error.layers))
        assert not grid.walkable.all(), file


def test_blocking_layers(shared_data):
    file = shared_data / "tiled/arcade-rpg/maps/main_map.json"
    layers = [
        gids(each) for each in json.loads(file.read_bytes())["layers"] if each["name"].endswith("_blocking")
    ]
    assert (w.load_space(file).walkable == ~np.any(layers, axis=0)).all()


def test_a_tile_property(shared_data):
    file = shared_data / "tiled/phaser/post-1/assets/tilemaps/tuxemon-town.json"
    data = json.loads(file.read_bytes())
    solid = [
        tile["id"] + 1
        for tile in data["tilesets"][0]["tiles"]
        if tile.get("properties", [{}])[0].get("value")
    ]
    layers = [np.isin(gids(each), solid) for each in data["layers"] if "data" in each]
    assert (w.load_space(file).walkable == ~np.any(layers, axis=0)).all()


def test_rectangles_and_polylines(shared_data):
    file = shared_data / "tiled/tuxemon/maps/buddha_mountain.tmx"
    floor, walls = np.ones((100, 100), bool), set()
    for shape in ElementTree.parse(file).find("objectgroup[@name='Collisions']"):
        x, y, width, height = (round(float(shape.get(key, 0)) / 16) for key in ("x", "y", "width", "height"))
        floor[y : y + height, x : x + width] = False
        for drawn in shape.findall("polyline"):
            ends = np.rint(
                np.array([pair.split(",") for pair in drawn.get("points").split()], float) / 16
            ).astype(int)
            for one, other in pairwise(ends):
                (left, top), (right, bottom) = np.sort([one, other], axis=0) + np.array([x, y])
                walls |= {((left - 1, row), (left, row)) for row in range(top, bottom)}
                walls |= {((column, top - 1), (column, top)) for column in range(left, right)}
    grid = w.load_space(file)
    assert (grid.walkable == floor).all()
    assert set(grid.thin_walls) == {
        pair for pair in walls if all(0 <= min(x, y) <= max(x, y) < 100 and floor[y, x] for x, y in pair)
    }


def test_one_map_in_every_form_is_one_grid(shared_data):
    forms = ["csv", "base64_gzip", "base64_zstandard"]
    first, *others = (
        w.load_space(shared_data / f"tiled/rs-tiled/tiled_{form}.tmx", walls="Tile Layer 1") for form in forms
    )
    assert all((other.walkable == first.walkable).all() for other in others)
    level = shared_data / "tiled/phaser/post-5/assets/tilemaps/level"
    assert (
        len({w.World(w.load_space(level.with_suffix(suffix))).digest() for suffix in (".tmx", ".json")}) == 1
    )


def test_a_terrain_can_be_named_as_the_walls(shared_data):
    grid = w.load_space(shared_data / "tiled/tiled-examples/isometric_grass_and_water.tmx", walls="Water")
    assert grid.transparent.all() and 0.1 < grid.walkable.mean() < 0.9


def test_every_ldtk_level(shared_data):
    count = 0
    for file in shared_data.glob("ldtk/**/*.ldtk"):
        project = json.loads(file.read_bytes())
        solid = {
            layer["uid"]: [each["value"] for each in layer["intGridValues"] if each["identifier"] != "ladder"]
            for layer in project["defs"]["layers"]
            if layer["identifier"] in ("Collisions", "IntGrid", "IntGrid_with_rules")
        }
        for level in project["levels"] + [
            each for world in project.get("worlds", []) for each in world["levels"]
        ]:
            if level["layerInstances"] is None:
                level = json.loads((file.parent / level["externalRelPath"]).read_bytes())
            [layer] = [each for each in level["layerInstances"] if each["layerDefUid"] in solid]
            walls = np.isin(layer["intGridCsv"], solid[layer["layerDefUid"]]).reshape(layer["__cHei"], -1)
            assert (w.load_space(file, level=level["identifier"]).walkable == ~walls).all(), level[
                "identifier"
            ]
            count += 1
    assert count > 40
