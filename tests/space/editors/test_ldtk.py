"""LDtk projects, written here to the format's documentation."""

import json

import pytest

import witting as w


def values(name, cells, names=("wall",), size=16, **more):
    defined = [{"value": value, "identifier": each} for value, each in enumerate(names, 1)]
    shape = {"__cWid": 64 // size, "__cHei": 32 // size, "__gridSize": size}
    listed = {"intGridCsv": [int(cell) for cell in cells.replace(" ", "")]}
    return {"__identifier": name, "__type": "IntGrid", "intGridValues": defined, **shape, **listed, **more}


def entities(*each):
    return {"__identifier": "Things", "__type": "Entities", "__gridSize": 16, "entityInstances": each}


def entity(kind, x, y, *fields):
    """It stands on the bottom edge of its cell."""
    listed = [{"__identifier": name, "__type": holds, "__value": value} for name, holds, value in fields]
    place = {
        "__grid": [x, y],
        "px": [16 * x + 8, 16 * y + 16],
        "__pivot": [0.5, 1],
        "width": 16,
        "height": 16,
    }
    return {"__identifier": kind, "fieldInstances": listed, **place}


def level(name, *layers):
    numbered = [layer | {"layerDefUid": uid} for uid, layer in enumerate(layers)]
    return {"identifier": name, "pxWid": 64, "pxHei": 32, "layerInstances": numbered}


@pytest.fixture
def ldtk(tmp_path):
    def ldtk(*layers, project=(), tilesets=(), **options):
        definitions = {
            "layers": [layer | {"uid": uid} for uid, layer in enumerate(layers)],
            "tilesets": tilesets,
        }
        content = {"defs": definitions, "levels": [level("Start", *layers)], **dict(project)}
        (tmp_path / "a.ldtk").write_text(json.dumps(content))
        return w.load_space(tmp_path / "a.ldtk", **options)

    return ldtk


@pytest.mark.parametrize(
    ("name", "options"), [("Collisions", {}), ("Stuff", {}), ("Stuff", {"walls": "Stuff"})]
)
def test_a_value_may_be_a_ladder_water_or_a_door(ldtk, drawn, name, options):
    layer = values(name, "1230 0400", ("dirt", "ladder", "water", "door"))
    assert drawn(ldtk(layer, **options)) == "#.~. .+.."


def test_among_several_layers_the_values_named_as_walls_count(ldtk, drawn):
    decor, main = values("A", "0001 0001", ("moss",)), values("B", "1200 0000", ("walls", "carpet"))
    assert drawn(ldtk(decor, main)) == "#... ...."
    assert drawn(ldtk(decor, main, walls="moss")) == "...# ...#"
    with pytest.raises(w.WittingError, match=r"nothing in this map is marked.*'A' \(values\), 'C'"):
        ldtk(decor, values("C", "1000 0000", (None,)))


def test_a_guess_at_several_values_is_logged(ldtk, caplog):
    ldtk(values("A", "1000 0000", ("rock", "grass")))
    assert not caplog.text
    ldtk(values("A", "1200 0000", ("rock", "grass")))
    assert "'rock', 'grass' were all taken for walls" in caplog.text


def test_a_group_of_values_called_walls_leaves_the_others_out(ldtk, drawn):
    layer = values(
        "Collisions", "1200 0000", ("dirt", "mist"), intGridValuesGroups=[{"uid": 1, "identifier": "walls"}]
    )
    layer["intGridValues"][0]["groupUid"] = 1
    assert drawn(ldtk(layer)) == "#... ...."


def test_cells_are_those_of_the_walls_and_offsets_count(ldtk, drawn):
    grid = ldtk(entities(entity("Hero", 1, 0)), values("Walls", "1" + "0" * 31, size=8, __pxTotalOffsetX=8))
    assert drawn(grid).startswith(".#...... ........") and grid.features.points == {"Hero": (2.5, 0.5)}


def test_old_projects_list_only_the_cells_that_are_set(ldtk, drawn):
    layer = values("A", "", intGrid=[{"coordId": 5, "v": 0}])
    del layer["intGridCsv"]
    assert drawn(ldtk(layer)) == ".... .#.."


def test_a_tile_tagged_solid_counts_even_if_shifted_or_under_another(ldtk, drawn):
    tiles = [{"px": [14, -1], "t": 3}, {"px": [16, 0], "t": 4}, {"px": [32, 0], "t": 4}]
    layer = values("Art", "", gridTiles=tiles, __type="Tiles", __tilesetDefUid=7)
    tags = [{"enumValueId": "Solid", "tileIds": [3]}, {"enumValueId": "Moss", "tileIds": [4]}]
    tilesets = [{"uid": 7, "enumTags": tags}]
    assert drawn(ldtk(layer, tilesets=tilesets)) == ".#.. ...."


def test_entities_give_doors_lights_points_and_paths(ldtk):
    cells = [{"cx": 3, "cy": 1}, None, {"cx": 3, "cy": 0}]
    guard = entity(
        "Mob", 1, 1, ("name", "String", "Olaf"), ("patrol", "Array<Point>", cells), ("bed", "Point", cells[0])
    )
    lamp = entity("Light", 2, 0, ("radius", "Float", 2.5), ("intensity", "Float", None))
    grid = ldtk(values("Walls", "1000 0000"), entities(guard, lamp, entity("Door", 1, 0)))
    assert grid.doors == [(1, 0)] and grid.features.lights == (((2, 0), 2.5, 1),)
    assert grid.features.points == {"Olaf": (1, 1), "Olaf_bed": (3, 1), "Door": (1, 0)}
    assert grid.features.paths == {"Olaf_patrol": ((1, 1), (3, 1), (3, 0))}


def test_levels_are_found_in_worlds_and_in_files_of_their_own(ldtk, drawn, tmp_path):
    first, second = values("Walls", "1000 0000"), values("Walls", "0100 0000")
    (tmp_path / "cave.ldtkl").write_text(json.dumps(level("Cave", second)))
    outside = [
        {"identifier": name, "layerInstances": None, "externalRelPath": f"{name.lower()}.ldtkl"}
        for name in ("Cave", "Lost")
    ]
    worlds = [
        {"identifier": "Over", "levels": [level("Start", first)]},
        {"identifier": "Under", "levels": [level("Start", second), *outside]},
    ]
    project = {"levels": [], "worlds": worlds}
    assert drawn(ldtk(first, project=project)) == "#... ...."
    for wanted in ("Under/Start", "Cave", 1):
        assert drawn(ldtk(first, project=project, level=wanted)) == ".#.. ...."
    faults = {
        "Start": "Over/Start, Under/Start",
        "Cav": "did you mean 'Cave'",
        "Lost": "lost.ldtkl",
        4: "from 0 to 3",
    }
    for wanted, cause in faults.items():
        with pytest.raises(w.WittingError, match=cause):
            ldtk(first, project=project, level=wanted)


def test_a_layer_of_the_wrong_length_is_refused(ldtk):
    with pytest.raises(w.WittingError, match="the layer 'Walls': it holds 3 values"):
        ldtk(values("Walls", "100"))


def test_a_field_or_a_tag_locks_a_door(ldtk):
    doors = [entity("Door", x, 0, ("locked", "Bool", x == 1)) for x in (1, 2)]
    grid = ldtk(values("Walls", "1000 0000"), entities(*doors, entity("Door", 3, 0) | {"__tags": ["locked"]}))
    assert grid.features.locked == ((1, 0), (3, 0))
