"""The schema as a page of tables."""

import json

from witting.core.clock import LONGEST
from witting.scenario.schema import Schema

_HEAD = """# Settings

The keys of a [scenario file](scenarios.md), which are also the keywords in Python. A time may be text, such
as `2min`. `witting schema --markdown` prints this page from the schema."""
_BOUNDS = {"minimum": "≥", "exclusiveMinimum": ">", "maximum": "≤", "exclusiveMaximum": "<"}


def reference(schema: Schema) -> str:
    """Markdown, with a table for the file, its space, its cast and each group of settings."""
    groups = schema["$defs"]
    tables = {"The file": schema, "Space": schema["properties"]["space"], "Cast": groups["member"]}
    tables |= {name: groups[name] for name in sorted(groups) if "title" in groups[name]}
    return "\n\n".join([_HEAD, *(_table(title, group) for title, group in tables.items())])


def _table(title: str, group: Schema) -> str:
    rows = [_row(key, each) for key, each in group.get("properties", {}).items() if _help(each)]
    table = "\n".join(["| Key | Default | Allows | Meaning |", "|---|---|---|---|", *rows]) if rows else ""
    return "\n\n".join(filter(None, [f"## {title}", _help(group), table]))


def _row(key: str, setting: Schema) -> str:
    default = "" if setting.get("default") is None else f"`{json.dumps(setting['default'])}`"
    return f"| `{key}` | {default} | {_allows(setting)} | {_help(setting).replace('|', '&#124;')} |"


def _allows(setting: Schema) -> str:
    """The choices, or the bounds and the unit."""
    form = setting.get("anyOf", [{}])[0] | setting
    if "enum" in form:
        return ", ".join(f"`{choice}`" for choice in form["enum"])
    bounds = [
        f"{sign} {form[key]:,.10g}" for key, sign in _BOUNDS.items() if form.get(key, LONGEST) != LONGEST
    ]
    return " ".join([", ".join(bounds), form.get("unit", "")]).strip()


def _help(setting: Schema) -> str:
    name = setting.get("$ref", "").rpartition("/")[2]
    words = " ".join(setting.get("description", "").replace("``", "`").split())
    return f"{words} See [{name}](#{name.lower()}).".strip() if name else words
