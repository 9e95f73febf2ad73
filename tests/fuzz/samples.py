"""A small, sound file of each kind of map, using as much of its format as it can."""

import base64
import json

from tests.space.editors import test_ldtk as ldtk
from tests.space.editors import test_tiled as tiled
from tests.space.level import test_meshes as meshes


def _tmx(head):
    chunk = f'<chunk x="-4" y="0" width="4" height="2">{tiled.packed("zlib")}</chunk>'
    shape = tiled.objects(tiled.box(0, 0, 16, 9))
    parts = [
        tiled.tileset(tiled.props(solid="true"), shape),
        f'<group name="g" offsetx="0">{tiled.layer("collision", "0,0,0,2,0,0,0,0")}</group>',
        f'<layer name="far"><data encoding="base64" compression="zlib">{chunk}</data></layer>',
        tiled.objects(tiled.box(48, 0, 16, 16, 'rotation="10"'), tiled.line("16,0 16,16")),
        tiled.objects(
            tiled.box(32, 16, 16, 16, 'type="door"'),
            tiled.box(8, 8, 0, 0, 'type="light"', tiled.props(radius=32)),
            tiled.box(8, 24, 0, 0, 'name="start"', "<point/>"),
            tiled.box(40, 8, 8, 8, 'type="wall"', "<ellipse/>"),
            tiled.line("8,8 24,24 8,24", 'name="round" type="patrol"', "polygon"),
            name="Things",
        ),
    ]
    return "\n".join([f'<map width="4" height="2" infinite="1" {head}>', *parts, "</map>"])


def _tmj():
    solid = {"id": 0, "properties": [{"name": "collides", "type": "bool", "value": True}]}
    shaped = {"id": 1, "objectgroup": {"objects": [{"x": 0, "y": 0, "width": 16, "height": 12}]}}
    size = {"width": 4, "height": 2}
    packed = {"encoding": "base64", "compression": "zstd", "data": tiled.packed("zstd")}
    things = [
        {"x": 16, "y": 0, "polyline": [{"x": 0, "y": 0}, {"x": 0, "y": 16}], "type": "wall"},
        {"x": 32, "y": 16, "width": 16, "height": 16, "class": "door", "rotation": 0},
        {"x": 8, "y": 8, "point": True, "type": "light", "properties": [{"name": "radius", "value": 30}]},
        {"x": 32, "y": 16, "width": 16, "height": 16, "gid": 1},
    ]
    layers = [
        {"type": "tilelayer", "name": "a", "data": [0, 0, 0, 1, 0, 0, 0, 2], **size},
        {"type": "group", "name": "g", "layers": [{"type": "tilelayer", "name": "b", **size, **packed}]},
        {"type": "objectgroup", "name": "c", "offsetx": 0, "objects": things},
    ]
    tile = {"tilewidth": 16, "tileheight": 16}
    tilesets = [{"firstgid": 1, "tiles": [solid, shaped], **tile}]
    return json.dumps({"type": "map", "layers": layers, "tilesets": tilesets, **size, **tile})


def _ldtk():
    path = ("patrol", "Array<Point>", [{"cx": 1, "cy": 1}, {"cx": 3, "cy": 1}])
    layers = [
        ldtk.values("Collisions", "1200 0000", ("wall", "door")),
        ldtk.entities(ldtk.entity("Light", 2, 1, ("radius", "Int", 32)), ldtk.entity("Guard", 0, 1, path)),
    ]
    definitions = {"layers": [layer | {"uid": uid} for uid, layer in enumerate(layers)], "tilesets": []}
    return json.dumps({"defs": definitions, "levels": [ldtk.level("Start", *layers)]})


def _gltf():
    uri = f"data:application/octet-stream;base64,{base64.b64encode(meshes.DATA).decode()}"
    nodes = [{"children": [1], "scale": [1, 1, 1], "rotation": meshes.QUARTER}]
    nodes += [{"mesh": 0, "extensions": meshes.COPIES}]
    return json.dumps(json.loads(meshes.gltf(uri)) | {"nodes": nodes, "accessors": meshes.SPARSE})


MAPS = {
    "drawn.txt": "#####\n#.+.#\n#...#\n",
    "listed.map": "type octile\nheight 3\nwidth 4\nmap\n.@..\n.TW.\n....\n",
    "square.tmx": _tmx('tilewidth="16" tileheight="16"'),
    "slanted.tmx": _tmx('orientation="isometric" tilewidth="32" tileheight="16"'),
    "square.tmj": _tmj(),
    "project.ldtk": _ldtk(),
    "room.obj": meshes.FLOOR + "o wall\nv 4 0 0\nv 4 3 0\nv 4 3 5\nv 4 0 5\nf -4/1 -3/1 -2/1 -1/1\n",
    "room.gltf": _gltf(),
    "room.glb": meshes.glb(),
}
MAPS = {name: data if isinstance(data, bytes) else data.encode() for name, data in MAPS.items()}

_HEAD = '<map width="4" height="2" tilewidth="16" tileheight="16">'
_WITH_TILESET = f'{_HEAD}<tileset firstgid="1" source="a.tsx"/>{tiled.layer("a", "0,0,0,1,0,0,0,2")}</map>'
_PROJECT = json.loads(_ldtk())
_ELSEWHERE = {"identifier": "Start", "layerInstances": None, "externalRelPath": "a.ldtkl"}
#: By a file's name: the name and the text of a map that refers to it, and its own text.
PARTS = {
    "a.tsx": (
        "a.tmx",
        _WITH_TILESET,
        tiled.tileset(tiled.props(solid="true"), tiled.objects(tiled.box(0, 0, 16, 9))),
    ),
    "a.ldtkl": ("a.ldtk", json.dumps(_PROJECT | {"levels": [_ELSEWHERE]}), json.dumps(_PROJECT["levels"][0])),
}

RULES = [
    {
        "rule_id": "Chill",
        "trigger_motifs": ["rain"],
        "required_beliefs": [],
        "emotional_state_shift": ["reverence", "grief"],
        "conflict_threshold": 0.5,
        "mutation": {
            "subjective_overlay": "Replace('warm', 'cold')",
            "valence": "override('grief')",
            "motif": "append('loss')",
        },
    },
    {"trigger_motifs": "rain", "intent_domain": "negation", "mutation": {"bias_weight": "bias_weight(0.5)"}},
]
