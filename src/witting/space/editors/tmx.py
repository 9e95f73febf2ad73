"""Tiled's XML, turned into the form of its JSON, so that one reader serves both. Numbers stay as text."""

from typing import Any
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from witting.core.errors import WittingError

_LAYERS = {"layer": "tilelayer", "objectgroup": "objectgroup", "group": "group"}
_LISTS = {
    "tileset": "tilesets",
    "tile": "tiles",
    "object": "objects",
    "wangcolor": "colors",
    "wangtile": "wangtiles",
}


def parse_xml(data: bytes) -> dict[str, Any]:
    """A map, a tileset or a template."""
    try:
        root = fromstring(data)
    except DefusedXmlException:
        raise WittingError("a map may not declare XML entities") from None
    except (ParseError, LookupError, ValueError) as error:
        raise WittingError(f"this is not valid XML: {error}") from None
    if root.tag == "template":
        return {child.tag: _converted(child) for child in root}
    return _converted(root) | {"type": root.tag}


def _converted(element: Element) -> dict[str, Any]:
    made: dict[str, Any] = dict(element.attrib)
    for child in element:
        if child.tag == "properties":
            made["properties"] = _properties(child)
        elif child.tag == "data":
            made |= _data(child) | {"chunks": [_data(chunk) for chunk in child.findall("chunk")]}
        elif child.tag in ("polygon", "polyline"):
            pairs = (pair.split(",") for pair in child.get("points", "").split())
            made[child.tag] = [{"x": x, "y": y} for x, y in pairs]
        elif child.tag in ("ellipse", "capsule", "point", "text"):
            made[child.tag] = True
        elif child.tag == "image":
            made |= {f"image{key}": value for key, value in child.items()}
        elif child.tag in _LAYERS and element.tag != "tile":
            made.setdefault("layers", []).append(_converted(child) | {"type": _LAYERS[child.tag]})
        elif child.tag in ("wangsets", "terraintypes"):
            made["wangsets" if child.tag == "wangsets" else "terrains"] = [_converted(each) for each in child]
        elif child.tag in _LISTS:
            made.setdefault(_LISTS[child.tag], []).append(_converted(child))
        elif child.tag in ("objectgroup", "tileoffset", "grid"):
            made[child.tag] = _converted(child)
    return made


def _data(element: Element) -> dict[str, Any]:
    tiles = [int(tile.get("gid", 0)) for tile in element.findall("tile")]
    return {**element.attrib, "data": tiles or element.text or ""}


def _properties(element: Element) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for each in element.findall("property"):
        members, unset = each.find("properties"), "false" if each.get("type") == "bool" else ""
        found[each.get("name", "")] = (
            each.get("value", each.text or unset) if members is None else _properties(members)
        )
    return found
