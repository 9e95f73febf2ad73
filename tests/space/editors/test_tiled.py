"""Tiled maps, written here to the format's documentation."""

import base64
import gzip
import json
import zlib
from itertools import product

import numpy as np
import pytest
import zstandard

import witting as w

ISOMETRIC = 'orientation="isometric" tilewidth="64" tileheight="32"'
GIDS = np.array([1, 0, 0, 0x80000002, 0, 0xF0000001, 0, 0], "<u4")
PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstandard.compress}


def layer(name, gids="1,0,0,0,0,0,0,0", attributes="", inside=""):
    return f'<layer name="{name}" {attributes}>{inside}<data encoding="csv">{gids}</data></layer>'


def objects(*each, name="Collisions", attributes=""):
    return f'<objectgroup name="{name}" {attributes}>{"".join(each)}</objectgroup>'


def box(x, y, width, height, attributes="", inside=""):
    return f'<object x="{x}" y="{y}" width="{width}" height="{height}" {attributes}>{inside}</object>'


def line(points, attributes="", form="polyline"):
    return f'<object x="0" y="0" {attributes}><{form} points="{points}"/></object>'


def props(**values):
    listed = "".join(f'<property name="{name}" value="{value}"/>' for name, value in values.items())
    return f"<properties>{listed}</properties>"


def tileset(*tiles, attributes='tilewidth="16" tileheight="16"', inside=""):
    listed = "".join(f'<tile id="{index}">{tile}</tile>' for index, tile in enumerate(tiles))
    return f'<tileset firstgid="1" {attributes}>{inside}{listed}</tileset>'


def packed(compression, raw=None):
    return base64.b64encode(PACKERS[compression](GIDS.tobytes() if raw is None else raw)).decode()


@pytest.mark.parametrize(
    "data",
    [
        *(f'<data encoding="base64" compression="{each}">\n  {packed(each)}\n</data>' for each in PACKERS),
        '<data encoding="csv">\n1,0,0,2147483650,\n0,4026531841,0,0\n</data>',
        "<data>" + "".join(f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in GIDS) + "</data>",
    ],
)
def test_every_encoding_and_flip_gives_the_same_tiles(tmx, drawn, data):
    assert drawn(tmx(f'<layer name="walls">{data}</layer>')) == "#..# .#.."
    assert drawn(tmx(tileset(props(solid="true"), "") + f'<layer name="a">{data}</layer>')) == "#... .#.."


@pytest.mark.parametrize(
    "tiles",
    [
        {"tiles": [{"id": 0, "properties": [{"name": "collides", "type": "bool", "value": True}]}]},
        {"tiles": [{"id": 0, "properties": [{"name": "body", "value": {"isSolid": True}}]}]},
        {"tiles": [{"id": 0, "class": "Solid"}]},
        {"tiles": [{"id": 0, "type": "wall"}]},
        {"tileproperties": {"0": {"collides": "true"}, "1": {"collides": "false"}}, "tiles": {"1": {}}},
        {"wangsets": [{"colors": [{"name": "Wall"}], "wangtiles": [{"tileid": 0, "wangid": [0, 1] * 4}]}]},
    ],
)
def test_json_of_any_version_is_read(tmp_path, drawn, tiles):
    (tmp_path / "tile sets").mkdir()
    (tmp_path / "tile sets/a.tsj").write_text(json.dumps(tiles), "utf-8-sig")
    for data in (
        {"data": GIDS.tolist()},
        {"data": packed("zstd"), "encoding": "base64", "compression": "zstd"},
    ):
        content = {"width": 4, "height": 2, "tilewidth": 16, "tileheight": 16}
        content["tilesets"] = [{"firstgid": 1, "source": "tile sets\\..\\tile sets/a.tsj"}]
        content["layers"] = [
            {"type": "tilelayer", "name": "a", **data},
            {"type": "imagelayer", "image": "no.png"},
        ]
        (tmp_path / "a.tmj").write_text(json.dumps(content))
        assert drawn(w.load_space(tmp_path / "a.tmj")) == "#... .#.."


@pytest.mark.parametrize(
    "name",
    [
        "Collision",
        "COLLISIONS",
        "colliders",
        "trees_blocking",
        "SolidTiles",
        "impassable",
        "non-walkable",
        "Walls 2",
    ],
)
def test_a_layer_named_for_collision_is_walls_even_if_hidden(tmx, drawn, name):
    assert drawn(tmx(layer("ground", "1," * 8) + layer(name, attributes='visible="0"'))) == "#... ...."


@pytest.mark.parametrize(
    "name",
    [
        "water_nonblocking",
        "Non-Blocking",
        "NoCollision",
        "unblocked",
        "walkable",
        "wall_shadows",
        "wallpaper",
    ],
)
def test_a_layer_that_only_sounds_like_it_is_not(tmx, name):
    with pytest.raises(w.WittingError, match=f"nothing in this map is marked as a wall.*'{name}'.*walls="):
        tmx(layer(name))


def test_collision_data_wins_over_a_layer_called_walls_and_the_user_over_both(tmx, drawn):
    body = layer("Walls") + f'<group name="Physics" class="collision">{layer("a", "0,1,0,0,0,0,0,0")}</group>'
    assert drawn(tmx(body)) == ".#.. ...."
    assert "Passed over the layer 'Walls': the map has collision data." in tmx(body).features.reading
    assert drawn(tmx(body, walls="walls")) == "#... ...."
    assert drawn(tmx(body, walls=["Walls", "Physics/a"])) == "##.. ...."
    assert drawn(tmx(body, walls=[])) == ".... ...."
    with pytest.raises(w.WittingError, match="did you mean 'Physics'"):
        tmx(body, walls="Physic")


def test_properties_say_what_blocks_and_whether_it_hides(tmx, drawn):
    said = [props(collides="true"), props(collides="false"), props(walkable="false", transparent="true")]
    tiles = tileset(*said, f"<objectgroup>{box(0, 0, 16, 16)}</objectgroup>")
    body = layer("a", "1,2,3,4,0,0,0,0") + layer("b_nonblocking", "0,0,0,0,1,0,0,0")
    body += layer("water", "0,0,0,0,0,9,0,0", inside=props(collides="1"))
    assert drawn(tmx(tiles + body)) == "#.~. .~.."


def test_an_empty_layer_of_walls_or_a_lost_tileset_is_not_passed_over_in_silence(tmx, caplog):
    assert tmx(layer("collision", "0," * 8)).walkable.all() and "open floor" in caplog.text
    lost = '<tileset firstgid="1" source="../gone.tsx"/>'
    assert "gone.tsx was not found" in tmx(lost + layer("collision")).features.reading[-1]
    assert "gone.tsx was not found" in caplog.text
    with pytest.raises(w.WittingError, match=r"The marks may be in \.\./gone\.tsx"):
        tmx(lost + layer("a"))


def test_an_infinite_map_spans_its_chunks_and_offsets_add_up(tmx, drawn):
    chunks = "".join(f'<chunk x="{x}" y="-2" width="2" height="2">1,0,0,0</chunk>' for x in (-2, 2))
    body = f'<layer name="walls"><data encoding="csv">{chunks}</data></layer><layer name="b"><data/></layer>'
    shifted = objects(box(0, 0, 16, 16, 'type="wall"'), name="a", attributes='offsety="-16"')
    body += f'<group offsetx="-16">{shifted}</group>'
    grid = tmx(body, head='infinite="1" tilewidth="16" tileheight="16"')
    assert drawn(grid) == "#...#. .#...."
    assert "It is infinite: cell (0, 0) here is (-2, -2) in Tiled." in grid.features.reading
    assert drawn(tmx(layer("walls", attributes='offsetx="30" offsety="3"'))) == "..#. ...."


@pytest.mark.parametrize(
    ("shape", "expected"),
    [
        (box(16, 0, 32, 16), ".##. .... .... ...."),
        (box(14, -50, 37, 67), ".##. .... .... ...."),
        (box(16, 0, 48, 16, 'rotation="90"'), "#... #... #... ...."),
        (box(0, 0, 64, 64, inside="<ellipse/>"), ".##. #### #### .##."),
        (box(0, 0, 64, 48, inside="<capsule/>"), "#### #### #### ...."),
        (box(18, 18, 3, 3), ".... .#.. .... ...."),
        (line("0,0 60,0 0,60", form="polygon"), "###. ##.. #... ...."),
        (box(16, 32, 32, 16, 'gid="1"'), ".... .##. .... ...."),
        (box(16, 32, 32, 16, 'gid="1" rotation="90"'), ".... .... .#.. .#.."),
    ],
)
def test_an_object_fills_the_cells_whose_centres_it_covers(tmx, drawn, shape, expected):
    assert drawn(tmx(objects(shape), height=4)) == expected


def test_a_polyline_or_a_slim_box_is_a_thin_wall(tmx):
    fence = [((1, 0), (2, 0)), ((1, 1), (2, 1))]
    for shape in (line("32,0 32,32"), line("30,-4 35,40"), box(31, 0, 2, 32), box(32, 0, 0, 32)):
        grid = tmx(objects(shape))
        assert grid.thin_walls == fence and grid.walkable.all()
    assert tmx(objects(line("0,16 16,16 16,32"))).thin_walls == [((0, 0), (0, 1)), ((0, 1), (1, 1))]


def test_any_closed_line_parts_its_inside_from_its_outside(tmx):
    for seed in range(20):
        rng = np.random.default_rng(seed)
        angles = np.arange(7) * 2 * np.pi / 7
        ring = np.column_stack([np.cos(angles), np.sin(angles)]) * rng.uniform(30, 70, (7, 1)) + 88
        points = " ".join(f"{x},{y}" for x, y in np.round(ring[[*range(7), 0]] / 8) * 8)
        grid = tmx(objects(line(points)), 11, 11)
        inside = ~tmx(objects(line(points, form="polygon")), 11, 11).walkable
        assert inside[5, 5] and not inside[np.isfinite(grid.flow((0, 0)).distance)].any()
        assert not any(grid.sees((5, 5), (x, y)) for x, y in product(range(11), repeat=2) if not inside[y, x])


def test_a_tiles_collision_shapes_follow_its_size_and_flips(tmx, drawn):
    tree = tileset(
        f"<objectgroup>{box(0, 16, 16, 16)}</objectgroup>", attributes='tilewidth="32" tileheight="32"'
    )
    flips = {
        0: ".... .#..",
        1 << 31: ".... ..#.",
        1 << 30: ".#.. ....",
        1 << 29: "..#. ....",
        5 << 29: ".#.. ....",
    }
    for bits, expected in flips.items():
        assert drawn(tmx(tree + layer("a", f"0,0,0,0,0,{bits + 1},0,0"))) == expected
    assert drawn(tmx(tree + objects(box(0, 32, 64, 32, 'gid="1"'), name="a"))) == ".... ##.."
    rail = tileset(f"<objectgroup>{box(14, 0, 2, 16)}</objectgroup>")
    assert tmx(rail + layer("a")).thin_walls == [((0, 0), (1, 0))]


def test_isometric_objects_count_a_cells_height_along_both_axes(tmx, drawn):
    assert drawn(tmx(objects(box(32, 0, 64, 32)), head=ISOMETRIC)) == ".##. ...."
    assert drawn(tmx(objects(box(96, 64, 64, 96, 'gid="1"')), head=ISOMETRIC)) == ".... ..#."
    assert drawn(tmx(layer("walls", attributes='offsetx="32" offsety="16"'), head=ISOMETRIC)) == ".#.. ...."
    point = objects('<object name="well" x="80" y="16"><point/></object>', name="a")
    assert tmx(layer("walls") + point, head=ISOMETRIC).features.points == {"well": (2, 0)}
    for shape, inside in (
        (line("32,32 64,48 32,64 0,48", form="polygon"), ""),
        (box(0, 0, 32, 32), '<grid orientation="isometric" width="64" height="32"/>'),
    ):
        block = tileset(
            f"<objectgroup>{shape}</objectgroup>", attributes='tilewidth="64" tileheight="64"', inside=inside
        )
        assert drawn(tmx(block + layer("a", "0,0,0,0,0,1,0,0"), head=ISOMETRIC)) == ".... .#.."


def test_a_template_gives_its_shape_class_and_tile(tmx, drawn, tmp_path):
    (tmp_path / "parts").mkdir()
    (tmp_path / "parts/rock.tsx").write_text(
        tileset(props(solid="true"), attributes='objectalignment="topleft"')
    )
    (tmp_path / "parts/rock.tx").write_text(
        '<template><tileset firstgid="1" source="rock.tsx"/><object gid="1"/></template>'
    )
    (tmp_path / "parts/wall.tx").write_text(
        '<template><object class="wall" width="32" height="16"/></template>'
    )
    placed = [
        '<object template="parts/rock.tx" x="0" y="0"/>',
        f'<object template="parts/rock.tx" x="16" y="0">{props(solid="false")}</object>',
        '<object template="parts/wall.tx" x="32" y="16"/>',
    ]
    assert drawn(tmx(tileset("") + objects(*placed, name="a"))) == "#... ..##"


def test_doors_open_walls_and_thin_walls_but_not_dead_ends(tmx, drawn):
    doors = (
        box(16, 0, 16, 16, 'class="Door"'),
        box(48, 16, 16, 16, 'name="gate"'),
        box(0, 0, 16, 16, 'name="door key"'),
    )
    grid = tmx(layer("walls", "0,1,0,0,0,1,0,1") + objects(*doors, name="a"))
    assert drawn(grid) == ".+.. .#.#" and grid.doors == [(1, 0)]
    grid = tmx(objects(line("32,0 32,32")) + objects(box(30, 16, 4, 16), name="Doors"))
    assert grid.doors == [(1, 1)] and grid.thin_walls == [((1, 0), (2, 0))]
    assert tmx(tileset("", props(door="true")) + layer("walls", "0,2,0,0,0,1,0,0")).doors == [(1, 0)]


def test_lights_points_and_paths_are_in_the_grids_units_and_are_saved(tmx, tmp_path):
    things = objects(
        box(0, 0, 16, 16, 'type="Torch"', props(radius=48, intensity=0.5)),
        box(16, 0, 48, 48, 'name="hall light"', "<ellipse/>"),
        '<object name="spawn" x="24" y="24"/>',
        '<object name="spawn" x="64" y="8"/><object name="far" x="99" y="8"/>',
        line("8,8 56,8", 'name="beat"'),
        line("8,8 56,8 8,24", 'name="night patrol"', "polygon"),
        name="a",
    )
    features = tmx(layer("walls") + things).features
    assert features.lights == (((0, 0), 3, 0.5), ((2, 1), 1.5, 1))
    assert features.points == {"hall light": (2, 1), "spawn": (1, 1), "spawn_2": (3.499, 0)}
    assert features.paths == {"beat": ((0, 0), (3, 0)), "night patrol": ((0, 0), (3, 0), (0, 1), (0, 0))}
    assert "Off the map: 1 point in the layer 'a'." in features.reading
    grid = tmx(layer("walls") + things, cell_size=16)
    assert grid.features.lights[0] == ((8, 8), 48, 0.5) and grid.features.points["spawn"] == (24, 24)
    w.World(grid.edited((24, 8), walkable=False)).save(tmp_path / "a.witting")
    assert w.World.load(tmp_path / "a.witting").space.features == grid.features


def bomb(compression):
    data = packed(compression, bytes(1 << 24))
    return f'<layer name="walls"><data encoding="base64" compression="{compression}">{data}</data></layer>'


@pytest.mark.parametrize(
    ("body", "keywords", "cause"),
    [
        *(pytest.param(bomb(each), {}, "more than 8 tiles", id=each) for each in ("zlib", "gzip", "zstd")),
        (layer("walls", "1,0"), {}, "the layer 'walls': it holds 2 tiles, but its width and height make 8"),
        (layer("walls", "1,x"), {}, "the layer 'walls' is damaged"),
        ('<layer><data encoding="base64" compression="zlib">AAAA</data></layer>', {}, "zlib data is damaged"),
        ('<layer><data encoding="base64" compression="lzma">AAAA</data></layer>', {}, "unknown compression"),
        (layer("walls"), {"width": 10**9}, "too large"),
        (layer("walls", attributes='width="99999" height="99999"'), {}, "at most 33,554,432 tiles"),
        pytest.param("<group>" * 40 + "</group>" * 40, {}, "at most 32 deep", id="groups"),
        pytest.param("<group>" * 9999 + "</group>" * 9999, {}, "nested too deeply", id="nesting"),
        (objects(box("nan", 0, 1, 1)), {}, "x must be a finite number"),
        (tileset(f"<objectgroup>{box(0, 0, 1e8, 1e8)}</objectgroup>") + layer("a"), {}, "cells under shapes"),
        ("<layer>", {}, "not valid XML.*line 1"),
        ("", {"head": 'orientation="hexagonal" tilewidth="1" tileheight="1"'}, "this map is hexagonal"),
        ("", {"head": 'tilewidth="0" tileheight="1"'}, "tilewidth must be from 1"),
        (layer("walls"), {"level": "a"}, "this is a Tiled map"),
        (layer("walls"), {"wall": "a"}, "did you mean 'walls'"),
    ],
)
def test_a_damaged_or_outsize_map_is_refused_with_the_cause(tmx, body, keywords, cause):
    with pytest.raises(w.WittingError, match=rf"a\.tmx: .*{cause}"):
        tmx(body, **keywords)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('<!DOCTYPE map [<!ENTITY a "b">]><map>&a;</map>', "may not declare XML entities"),
        ("\n", "the file is empty"),
        ('{"width": 1,\n}', "line 2: this is not valid JSON"),
        ("[" * 99999, "nested too deeply"),
        ("[]", "not a Tiled map"),
        ('{"type": "tileset"}', "this is a tileset"),
    ],
    ids=range(6),
)
def test_a_file_that_is_no_map_is_refused(tmp_path, text, cause):
    (tmp_path / "a.json").write_text(text)
    with pytest.raises(w.WittingError, match=cause):
        w.load_space(tmp_path / "a.json")


def point(name, x, y, attributes=""):
    return f'<object name="{name}" x="{16 * x + 8}" y="{16 * y + 8}" {attributes}><point/></object>'


@pytest.mark.parametrize(
    ("thing", "doors"),
    [
        (point("front door", 1, 0), [(1, 0)]),
        (point("gate", 1, 1), []),
        (point("", 1, 1, 'type="Door"'), [(1, 1)]),
        (point("by the door", 1, 0), []),
        (point("GateKeeper", 1, 0), []),
        (box(16, 0, 16, 16, 'name="gate guard"'), []),
        (box(16, 0, 16, 16, 'name="chest near gate"'), []),
        (box(16, 16, 16, 16, 'name="door to the key room"'), [(1, 1)]),
    ],
)
def test_what_is_named_for_a_door_near_it_is_no_door(tmx, thing, doors):
    assert tmx(layer("walls", "1,0,1,0,0,0,0,0") + objects(thing, name="a")).doors == doors


@pytest.mark.parametrize("name", ["Walls and doors", "WallsDoors", "walls &amp; gates"])
def test_a_layer_of_walls_and_doors_is_not_all_doors(tmx, drawn, name):
    assert drawn(tmx(layer(name, "0,1,0,0,0,1,0,0"))) == ".#.. .#.."


@pytest.mark.parametrize(
    ("thing", "blocks"),
    [
        (box(16, 0, 16, 16, 'name="oak"'), True),
        (box(16, 0, 16, 16, 'name="npc house"'), True),
        (box(16, 0, 16, 16, 'name="player"'), False),
        (box(16, 0, 16, 16, 'type="EnemySpawnPoint"'), False),
        (box(16, 0, 16, 16, 'name="player"', props(solid="true")), True),
        (box(16, 0, 16, 16, inside="<text>Mend this corner</text>"), False),
    ],
)
def test_a_layer_of_obstacles_may_hold_other_things(tmx, thing, blocks):
    assert tmx(objects(box(0, 0, 16, 16), thing, name="Obstacles")).walkable[0, 1] != blocks


@pytest.mark.parametrize(
    ("name", "blocks"),
    [("StoneWall", True), ("north wall 2", True), ("wall clock", False), ("FakeWall", False)],
)
def test_an_object_is_a_wall_by_its_main_word(tmx, name, blocks):
    grid = tmx(layer("collision") + objects(box(16, 0, 16, 16, f'name="{name}"'), name="a"))
    assert grid.walkable[0, 1] != blocks


def test_a_coins_shape_is_for_picking_it_up(tmx, drawn):
    shaped = tileset(f"<objectgroup>{box(0, 0, 16, 16)}</objectgroup>")
    assert drawn(tmx(shaped + layer("Coliseum") + layer("Coins", "0,1,0,0,0,0,0,0"))) == "#... ...."


def test_a_layer_of_collisions_spares_a_tile_only_if_it_tells_its_tiles_apart(tmx, drawn):
    unset = '<properties><property name="collides" type="bool"/></properties>'
    tiles = tileset(props(collides="true"), unset)
    assert drawn(tmx(tiles + layer("collisions", "1,2,3,0,0,0,0,0"))) == "#.#. ...."
    assert drawn(tmx(tiles + layer("collisions", "0,2,3,0,0,0,0,0"))) == ".##. ...."


def test_a_hedge_may_block_sight_alone(tmx):
    grid = tmx(tileset(props(blocks_sight="true")) + layer("walls") + layer("a", "0,0,1,0,0,0,0,0"))
    assert grid.walkable[0, 2] and not grid.doors and not grid.sees((1, 0), (3, 0))


def test_walls_that_collision_data_leaves_open_are_doubted(tmx, caplog):
    tmx(layer("walls") + layer("collision"))
    assert not caplog.text
    tmx(layer("walls", "0,1,1,1,1,1,0,0") + layer("collision"))
    assert "Most of the layer 'walls' was read as floor" in caplog.text


def test_a_resized_tile_may_keep_its_shape_and_its_offset_is_resized_too(tmx, drawn):
    square = f"<objectgroup>{box(0, 0, 32, 32)}</objectgroup>"
    kept = tileset(square, attributes='tilewidth="32" tileheight="32" fillmode="preserve-aspect-fit"')
    assert drawn(tmx(kept + objects(box(0, 32, 64, 32, 'gid="1"'), name="a"))) == ".##. .##."
    shrunk = tileset(
        square,
        attributes='tilewidth="32" tileheight="32" tilerendersize="grid"',
        inside='<tileoffset x="32"/>',
    )
    assert drawn(tmx(shrunk + layer("a"))) == ".#.. ...."


def test_an_instance_may_change_its_templates_form_and_class(tmx, drawn, tmp_path):
    (tmp_path / "a.tx").write_text("<template>" + line("0,0 9,9", 'class="rug"') + "</template>")
    placed = line("0,0 32,0 32,16 0,16", 'template="a.tx" type="wall"', "polygon")
    assert drawn(tmx(objects(placed, name="a"))) == "##.. ...."


@pytest.mark.parametrize(
    ("attributes", "inside", "layer_name", "state"),
    [
        ('type="door"', props(locked="true"), "a", "locked"),
        ('type="door"', props(isLocked="1", open="true"), "a", "locked"),
        ('type="door"', props(locked="false"), "a", "shut"),
        ('type="door" name="locked vault"', "", "a", "locked"),
        ('name="door to the locked room"', "", "a", "shut"),
        ("", "", "Locked doors", "locked"),
        ("", props(locked="false"), "Locked doors", "shut"),
        ('type="door"', props(closed="false"), "a", "open"),
        ('type="door"', "", "open air", "shut"),
    ],
)
@pytest.mark.parametrize("cell_size", [1, 2])
def test_a_door_begins_as_the_map_says(tmx, tmp_path, attributes, inside, layer_name, state, cell_size):
    drawn = objects(box(16, 0, 16, 16, attributes, inside), name=layer_name, attributes='locked="1"')
    grid = tmx(layer("walls", "0,1,0,0,0,1,0,0") + drawn, cell_size=cell_size)
    w.World(grid).save(tmp_path / "a.witting")
    loaded = w.World.load(tmp_path / "a.witting")
    assert loaded.digest() == w.World(grid).digest()
    for world in (loaded, w.World(loaded.space)):
        door = world["door:1,0"]
        assert (door.locked, door.closed) == (state == "locked", state != "open")


def test_a_door_that_was_unlocked_stays_so_through_an_edit_and_a_fork(tmx):
    world = w.World(tmx(tileset("", props(door="true", locked="true")) + layer("walls", "0,2,0,0,0,1,0,0")))
    assert world["door:1,0"].locked
    world.set_door((1, 0), locked=False)
    world.edit((3, 1), walkable=False)
    assert not world.fork()["door:1,0"].locked
