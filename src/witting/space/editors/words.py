"""What the names and properties in a map mean. Case, separators, camelCase and numbers make no difference."""

import re
from functools import lru_cache
from typing import Any

from witting.space.editors.drawing import Labelled


def _any_of(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(words.split())})(?:e?s)?\b")


#: Said of collision data, and of nothing else.
COLLISION = re.compile(
    r"[ck]oll?i[sd](?!s?eum)|\bblock(?:ing|ed|ers?)\b|\bsolids?\b|\b(?:im|un|non?|not) ?(?:pass|walk)"
)
NO_COLLISION = re.compile(r"\b(?:non?|not|un|without) ?(?:block|coll?i|solid|wall)|\b(?:pass|walk)able\b")
#: Said of walls, and also of pictures of them.
WALL = _any_of("wall obstacle barrier block")
BARRIER = _any_of("wall obstacle barrier")
#: What makes a wall one that can be walked through, or that is there only for a time.
SHAM = _any_of("fake false illusory secret breakable destructible moving background bg no non not passable")
ARTWORK = _any_of(
    "shadow shading top level upper above over overlay behind back background bg "
    "deco decor decoration detail art"
)
#: What stops a walker but not sight.
LOW = _any_of("water river lake sea ocean lava acid pit hole chasm fence window glass")
#: The values of a collision layer that stop no one.
OPEN = _any_of(
    "ladder rope vine stair bridge floor path road empty air open none spawn start "
    "exit coin pickup trigger light"
)
DOOR = _any_of("door doorway gate")
#: The states that a door may begin in, and the words that affirm or deny each.
_DOOR_STATES = {
    "locked": {"locked": True, "unlocked": False},
    "open": {"open": True, "opened": True, "closed": False, "shut": False},
}
LIGHT = _any_of("light lamp torch lantern candle pointlight spotlight")
#: What makes "door" or "light" the name of something else.
_ACCESSORY = _any_of(
    "key switch trigger button lever sign spawn frame mat shadow top bell sound trap "
    "keeper guard sentry man house road path patrol route"
)
PICKUP = _any_of("coin gem pickup collectible collectable")
#: What authors put among their walls, and is none.
INHABITANT = _any_of("player hero npc enemy enemie monster zombie mob spawn start exit trigger sensor health")
#: A tile's shapes that sense a body, and do not stop it.
SENSOR = _any_of("sensor trigger hitbox hurtbox occluder navigation")
PATH = _any_of("patrol path route waypoint")
WALKERS = _any_of("character npc guard enemy enemie mob")

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
#: From one of these words on, a name tells where a thing is, and no longer what.
_WHERE = re.compile(r"\b(?:at|behind|beside|by|for|from|in|near|next|of|on|out|to|under|with)\b.*")
_SEVERAL = re.compile(r"[&+,]")
_FILLER = re.compile(r"^(?:is|has|can|ge|tile) ")
_BLOCKS = re.compile(
    r"(?:coll?i[sd]\w*|block(?:ing|ed|s)?(?: move\w*)?|solid|wall|obstacle|(?:im|un)(?:pass|walk)able)"
)
_PASSES = re.compile(r"walkable|passable|traversable")


@lru_cache(4096)
def plain(name: str) -> str:
    """The words of a name, in lower case."""
    return " ".join(_WORD.findall(name[:200])).lower()


def says(thing: Labelled, words: re.Pattern[str]) -> bool:
    """Whether a thing's name or class holds one of the words."""
    return bool(words.search(plain(thing.name)) or words.search(plain(thing.kind)))


def is_a(thing: Labelled, words: re.Pattern[str]) -> bool:
    """Whether a thing's class or, if it has none, its name calls it one of the words; or a property does."""
    for name, value in thing.properties.items():
        if words.fullmatch(_key(name)) and isinstance(value, bool | str) and _truth(value) is not None:
            return bool(_truth(value))
    called = _subject(thing)
    return bool(words.search(called)) and not _ACCESSORY.search(called)


def is_mainly(thing: Labelled, words: re.Pattern[str]) -> bool:
    """Whether its main word is one of them: a "stone wall" is a wall, and a "wall clock" is not."""
    return bool(words.fullmatch(_subject(thing).rpartition(" ")[2]))


def holds_only(layer: Labelled, words: re.Pattern[str]) -> bool:
    """As ``is_a``, but not for a layer of "doors and windows", or of pictures."""
    mixed = _SEVERAL.search(layer.name) or "and" in plain(layer.name).split()
    return is_a(layer, words) and not (mixed or any(says(layer, other) for other in (WALL, LOW, ARTWORK)))


def is_accessory(thing: Labelled) -> bool:
    return bool(_ACCESSORY.search(_subject(thing)))


def _subject(thing: Labelled) -> str:
    """The words that say what a thing is."""
    return _WHERE.sub("", plain(thing.kind or thing.name)).strip().removesuffix(" point")


def blocking(thing: Labelled) -> tuple[str, bool] | None:
    """The first property that says whether a thing blocks the way, and what it says."""
    for name, value in thing.properties.items():
        key, truth = _key(name), _truth(value)
        if truth is not None and (_BLOCKS.fullmatch(key) or _PASSES.fullmatch(key)):
            return name, truth != bool(_PASSES.fullmatch(key))
        if key == "body type" and value == "static":
            return name, True
    return None


def see_through(*things: Labelled) -> bool:
    """Whether the first of these to speak of sight lets it pass."""
    for thing in things:
        for name, value in thing.properties.items():
            if _key(name) in ("transparent", "opaque", "blocks sight") and _truth(value) is not None:
                return _truth(value) == (_key(name) == "transparent")
    return any(says(thing, LOW) and not says(thing, WALL) for thing in things)


def screens(*things: Labelled) -> bool:
    """Whether the first of these to have the property ``blocks_sight`` does so."""
    said = (
        value for each in things for name, value in each.properties.items() if _key(name) == "blocks sight"
    )
    return bool(_truth(next(said, None)))


def door_is(state: str, *things: Labelled) -> bool:
    """Whether the first of these to speak of it, by a property, a class or a name, has a door in a state."""
    meanings = _DOOR_STATES[state]
    for thing in things:
        for name, value in thing.properties.items():
            if _key(name) in meanings and _truth(value) is not None:
                return _truth(value) == meanings[_key(name)]
        for word in _WHERE.sub("", f"{plain(thing.kind)} {plain(thing.name)}").split():
            if word in meanings:
                return meanings[word]
    return False


def amount(thing: Labelled, *keys: str) -> tuple[str, float] | None:
    """The first of these properties that a thing has a number for, and the number."""
    values = {plain(name): value for name, value in thing.properties.items()}
    for key in keys:
        if re.fullmatch(r"\d{1,9}(?:\.\d*)?|\.\d+", text := str(values.get(key)).strip()):
            return key, float(text)
    return None


def _key(name: str) -> str:
    return _FILLER.sub("", plain(name))


def _truth(value: Any) -> bool | None:
    text = str(value).strip().lower()
    return None if value is None or not text else text not in ("false", "no", "none", "off", "0", "0.0")
