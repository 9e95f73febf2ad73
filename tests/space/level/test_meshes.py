"""Reading meshes, and refusing bad ones."""

import base64
import copy
import json
import math
import struct

import numpy as np
import pytest

from tests.space.level.shapes import MESHES, storeys
from witting.core.errors import WittingError
from witting.space.level.level import Level
from witting.space.level.meshes import read_level
from witting.space.sources import only_in

FLOOR = "v 0 0 0\nv 0 0 8\nv 9 0 8\nv 9 0 0\nf 1 2 3 4\n"
#: A floor of 4 by 6 m, its six indexes, two translations, and the index of a sparse value.
DATA = struct.pack("<12f6H6fI", 0, 0, 0, 0, 0, 6, 4, 0, 6, 4, 0, 0, 0, 1, 2, 0, 2, 3, 0, 0, 0, 10, 0, 0, 2)
TREE = {
    "asset": {"version": "2.0"},
    "scenes": [{"nodes": [0]}],
    "nodes": [{"mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
    "accessors": [
        {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 4},
        {"bufferView": 0, "byteOffset": 48, "componentType": 5123, "type": "SCALAR", "count": 6},
        {"bufferView": 0, "byteOffset": 60, "componentType": 5126, "type": "VEC3", "count": 2},
    ],
    "bufferViews": [{"buffer": 0, "byteLength": len(DATA)}],
    "buffers": [{"byteLength": len(DATA)}],
}


def load(folder, content, name="level.obj", **options):
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return read_level(folder / name, options)


def embedded(values, kind, dtype="<f4", **accessor):
    """The changes that add ``accessors[3]``, in a buffer of its own."""
    data = np.array(values, dtype).tobytes()
    component = {"<f4": 5126, "<i2": 5122}[dtype]
    added = {"bufferView": 1, "componentType": component, "type": kind, "count": len(values)} | accessor
    view = {"buffer": 1, "byteLength": len(data), "byteStride": len(data) // len(values)}
    buffer = {"byteLength": len(data), "uri": "data:;base64," + base64.b64encode(data).decode()}
    listed = {"accessors": added, "bufferViews": view, "buffers": buffer}
    return {key: [*TREE[key], each] for key, each in listed.items()}


def glb(**changes):
    text = json.dumps(TREE | changes).encode()
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(DATA), b"BIN") + DATA
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def gltf(uri):
    return json.dumps(TREE | {"buffers": [{"byteLength": len(DATA), "uri": uri}]})


def primitive(**changes):
    return [{"primitives": [{"attributes": {"POSITION": 0}} | changes]}]


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + FLOOR.replace("\n", "\r\n"),
        FLOOR.replace(" ", "\t").replace("\n", "  # a note\n  ").rstrip(),
        FLOOR.replace("1 2 3 4", "1/1/1 2/1/1 \\\n 3/1/1 4/1/1"),
        FLOOR.replace("1 2 3 4", "-4 -3 -2 -1") + "v 50 50 50\nl 1 5\n",
        ("mtllib missing.mtl\no caf\xe9\n" + FLOOR.replace("v 0 0 0", "v 0 0 0 1 0.5 0")).encode("latin-1"),
    ],
)
def test_an_obj_file_is_the_same_however_it_is_saved(tmp_path, text):
    plain, saved = load(tmp_path, FLOOR), load(tmp_path, text)
    assert np.array_equal(plain.vertices[plain.triangles], saved.vertices[saved.triangles])


@pytest.mark.parametrize("order", ["5 6 7 8 9 10 11 12", "10 9 8 7 6 5 12 11"])
def test_a_concave_face_keeps_its_doorway(tmp_path, order):
    outline = (0, 0), (3, 0), (3, 8), (0, 8), (0, 5), (2, 5), (2, 3), (0, 3)
    hall = load(tmp_path, FLOOR + "".join(f"v 4 {y} {z}\n" for y, z in outline) + f"f {order}\n")
    for y in np.arange(0.1, 3, 0.2):
        for z in np.arange(0.1, 8, 0.2):
            assert hall.sees((1, y, z), (8, y, z)) == (y < 2 and 3 < z < 5)


def test_scale_and_up_bring_a_mesh_into_metres_with_y_up():
    house = storeys()
    x, y, z = house.vertices.T * 100
    turned = Level(np.column_stack([x, -z, y]), house.triangles, scale=0.01, up="z")
    assert turned.vertices == pytest.approx(house.vertices)


QUARTER = [0, math.sqrt(0.5), 0, math.sqrt(0.5)]
COPIES = {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 2}}}
SPARSE = copy.deepcopy(TREE["accessors"])
SPARSE[0]["sparse"] = {
    "count": 1,
    "indices": {"bufferView": 0, "byteOffset": 84, "componentType": 5125},
    "values": {"bufferView": 0, "byteOffset": 72},
}
HIDDEN = {"KHR_node_visibility": {"visible": False}}
MORPHED = [primitive(indices=1, targets=[{"POSITION": 0}])[0] | {"weights": [0.5]}]
#: Positions as shorts from -1 to 1, each padded to eight bytes.
QUANTISED = embedded(
    [(-32768, 0, 0, 9), (-32767, 0, 32767, 9), (0, 0, 32767, 9), (0, 0, 0, 9)], "VEC3", "<i2", normalized=True
) | {
    "meshes": primitive(attributes={"POSITION": 3}, indices=1),
    "nodes": [{"mesh": 0, "scale": [4, 4, 4]}],
    "extensionsRequired": ["KHR_mesh_quantization", "KHR_texture_basisu", "KHR_materials_unlit"],
}
#: One accessor serves as joints and as weights: every vertex wholly follows the second joint.
SKINNED = embedded([(1, 0, 0, 0)] * 4, "VEC4") | {
    "meshes": primitive(attributes={"POSITION": 0, "JOINTS_0": 3, "WEIGHTS_0": 3}, indices=1),
    "nodes": [
        {"mesh": 0, "skin": 0, "translation": [50, 0, 0]},
        {"children": [2]},
        {"translation": [0, 2, 0]},
    ],
    "skins": [{"joints": [1, 2]}],
    "scenes": [{"nodes": [0, 1]}],
}


@pytest.mark.parametrize(
    ("changes", "low", "high"),
    [
        ({}, (0, 0, 0), (4, 0, 6)),
        (
            {"nodes": [{"mesh": 0, "scale": [2, 1, 1], "rotation": QUARTER, "translation": [1, 2, 3]}]},
            (1, 2, -5),
            (7, 2, 3),
        ),
        (
            {"nodes": [{"mesh": 0, "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 5, 6, 7, 1]}]},
            (5, 6, 7),
            (9, 6, 13),
        ),
        (
            {
                "nodes": [
                    {"children": [1], "camera": 0, "scale": [2, 2, 2]},
                    {"mesh": 0, "translation": [1, 1, 0]},
                ]
            },
            (2, 2, 0),
            (10, 2, 12),
        ),
        (
            {"nodes": [{"mesh": 0, "children": [1]}, {"mesh": 0, "translation": [0, 3, 0]}]},
            (0, 0, 0),
            (4, 3, 6),
        ),
        ({"nodes": [{"mesh": 0}, {"mesh": 0, "translation": [0, 3, 0]}]}, (0, 0, 0), (4, 0, 6)),
        ({"nodes": [{"mesh": 0, "scale": [2, 1, 1], "extensions": COPIES}]}, (0, 0, 0), (28, 0, 6)),
        ({"accessors": SPARSE}, (0, 0, 0), (10, 0, 6)),
        (QUANTISED, (-4, 0, 0), (0, 0, 4)),
        (SKINNED, (0, 2, 0), (4, 2, 6)),
        ({"meshes": MORPHED}, (0, 0, 0), (6, 0, 9)),
        ({"meshes": MORPHED, "nodes": [{"mesh": 0, "weights": [1]}]}, (0, 0, 0), (8, 0, 12)),
        (
            {
                "nodes": [
                    {"mesh": 0, "children": [1]},
                    {"extensions": HIDDEN, "children": [2]},
                    {"mesh": 0, "translation": [0, 3, 0]},
                ]
            },
            (0, 0, 0),
            (4, 0, 6),
        ),
    ],
)
def test_gltf_nodes_place_each_copy_of_a_mesh(tmp_path, changes, low, high):
    assert np.array(load(tmp_path, glb(**changes), "a.glb").bounds) == pytest.approx(np.array([low, high]))


def test_a_fan_and_a_strip_join_different_corners(tmp_path):
    fan, strip = (load(tmp_path, glb(meshes=primitive(mode=mode)), "a.glb") for mode in (6, 5))
    assert not fan.sees((2, 1, 1), (2, -1, 1))
    assert strip.sees((2, 1, 1), (2, -1, 1))


def test_a_mirrored_floor_and_every_triangle_of_a_strip_still_face_up(tmp_path):
    strip = embedded([(0, 0, 0), (0, 0, 6), (4, 0, 0), (4, 0, 6)], "VEC3")
    strip["meshes"] = primitive(attributes={"POSITION": 3}, mode=5)
    for changes in (strip, {"nodes": [{"mesh": 0, "scale": [-1, 1, 1]}]}):
        level = load(tmp_path, glb(**changes), "a.glb")
        a, b, c = level.vertices[level.triangles].transpose(1, 0, 2)
        assert (np.cross(b - a, c - a)[:, 1] > 0).all()


def test_a_buffer_is_embedded_or_beside_the_file_and_an_upload_reads_nothing_else(tmp_path):
    (tmp_path / "my floor.bin").write_bytes(DATA)
    (inner := tmp_path / "upload").mkdir()
    for uri in (
        "../my%20floor.bin",
        "data:application/octet-stream;base64," + base64.b64encode(DATA).decode(),
    ):
        assert load(inner, gltf(uri), "a.gltf").bounds[1] == (4, 0, 6)
    with only_in(inner), pytest.raises(WittingError, match=r"its buffer .*No such file"):
        load(inner, gltf("../my%20floor.bin"), "a.gltf")


DRACO = primitive(extensions={"KHR_draco_mesh_compression": {}})
MESHOPT = [TREE["bufferViews"][0] | {"extensions": {"EXT_meshopt_compression": {}}}]
BAD = [
    ("a.obj", "", "empty"),
    ("a.obj", FLOOR[:32], "no faces; is the file cut off"),
    ("a.obj", FLOOR[:29], "line 4: .* cut off"),
    ("a.obj", FLOOR[:-5], "line 5: .* cut off"),
    ("a.obj", FLOOR + "f 1/1 2/1 3", "line 6: .* cut off"),
    ("a.obj", FLOOR + "f 1 2 9\n", "line 6: a face names vertex 9"),
    ("a.obj", FLOOR + "f 0 1 2\n", "line 6: .* the first is 1"),
    ("a.obj", FLOOR.replace("9 0 8", "nan 0 8"), "line 3: .* finite"),
    ("a.obj", FLOOR.replace("1 2 3 4", "1 1 2"), "empty"),
    ("a.obj", FLOOR.encode("utf-16"), "UTF-8"),
    ("a.obj", FLOOR.replace("8", "800").replace("9", "900"), "scale=0.01"),
    ("a.obj", FLOOR.replace("8", "0.08").replace("9", "0.09"), "give scale="),
    ("a.obj", "v 0 0 0\nv 0 8 0\nv 9 8 0\nf 1 2 3\n", "up='z'"),
    ("a.obj", FLOOR + "cstype bspline\nsurf 0 1 0 1 1 2 3 4\n", "line 7: .* curved surfaces"),
    ("a.glb", b"", "empty"),
    ("a.glb", glb(extensionsRequired=["ACME_voxels"]), "needs 'ACME_voxels'"),
    ("a.glb", glb(extensionsRequired=["KHR_meshopt_compression"]), "compressed with"),
    ("a.glb", glb(asset={"version": "2.1", "minVersion": "2.1"}), "this is glTF '2.1'"),
    ("a.glb", glb()[:10], "cut off"),
    ("a.glb", glb()[:-9], "cut off"),
    ("a.glb", glb(scenes=[{}]), "empty"),
    ("a.glb", glb(meshes=DRACO), "compressed with 'KHR_draco"),
    ("a.glb", glb(bufferViews=MESHOPT), "compressed with 'EXT_meshopt"),
    ("a.glb", glb(nodes=[{"children": [0]}]), "its own ancestor"),
    ("a.glb", glb(nodes=[{"mesh": 4}]), r"meshes\[4\]"),
    ("a.glb", glb(nodes=[{"mesh": 0, "scale": "big"}]), "damaged"),
    ("a.glb", glb(accessors=[TREE["accessors"][0] | {"count": 10**12}]), "too large"),
    ("a.gltf", gltf("a.bin")[:-20], "cut off"),
    ("a.gltf", gltf("data:;base64,AAAA"), "cut off"),
    ("a.gltf", gltf("file:floor.bin"), "not a local file"),
    ("a.gltf", "[]", "damaged"),
]


@pytest.mark.parametrize(("name", "content", "message"), BAD, ids=range(len(BAD)))
def test_a_bad_mesh_gets_a_message_that_names_the_cause(tmp_path, name, content, message):
    with pytest.raises(WittingError, match=message):
        load(tmp_path, content, name)


@pytest.mark.parametrize(
    "options", [{"agent_radius": -1}, {"climb": 2}, {"slope": 90}, {"up": "x"}, {"scale": 0}, {"radius": 1}]
)
def test_a_bad_option_is_named(tmp_path, options):
    with pytest.raises(WittingError, match=next(iter(options))):
        load(tmp_path, FLOOR, **options)


@pytest.mark.parametrize("name", MESHES)
def test_a_real_level_in_the_wrong_unit_is_refused(shared_data, name):
    mesh = read_level(shared_data / "levels3d" / MESHES[name], {"agent_radius": 0.6})
    for factor in (100, 39.37, 0.1, 0.01):
        with pytest.raises(WittingError, match="scale"):
            Level(mesh.vertices * factor, mesh.triangles)


@pytest.mark.parametrize("name", MESHES)
def test_a_real_level_on_its_side_is_doubted_and_one_shrunk_is_refused(shared_data, name):
    file = shared_data / "levels3d" / MESHES[name]
    for up in "yz":
        reading = read_level(file, {"up": up, "agent_radius": 0.6}).features.reading
        assert ("is up= right?" in reading[-1]) == (up == "z")
    with pytest.raises(WittingError, match="scale"):
        read_level(file, {"scale": 0.01})
