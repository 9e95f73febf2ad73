"""Settings that are valid, but cancel out."""

from collections.abc import Callable, Iterator
from difflib import get_close_matches
from functools import cache, partial

from witting.core.errors import unknown
from witting.core.senses import Hearing, Sight
from witting.scenario.actions import all_deeds
from witting.scenario.cast import member_of, with_type
from witting.scenario.document import Keys
from witting.scenario.loading import Scenario
from witting.scenario.script import read_script
from witting.space.grid import Grid
from witting.space.level.level import Level
from witting.world.handles import Entity
from witting.world.planning import coming_labels, may_be_removed
from witting.world.views import MindView
from witting.world.world import World

#: The settings of minds and of gossip that hold a tag to look out for.
_SOUGHT = ("hunts", "to_tag")


def doubts(world: World, scenario: Scenario | None = None) -> list[str]:
    """Warnings about a world, with file and line if the scenario that built it is given."""
    found: list[tuple[Keys, str]] = []
    sharers: dict[tuple[Keys, str], list[object]] = {}
    tags = cache(partial(_tags, world))
    for name in world.names:
        member = world[name]
        for doubt in (*_about_member(world, member), *_about_sought(member, tags)):
            keys = member_of(scenario.document, name) if scenario else ()
            sharers.setdefault((keys, doubt), []).append(name)
    for (keys, doubt), (first, *others) in sharers.items():
        found.append((keys, f"{first} {doubt}{f' (so do {len(others):,} more)' if others else ''}"))
    if world.culture:
        from witting.scenario.idle import idle_lore

        found += idle_lore(world, scenario.document if scenario else None)
    found += _about_game(world)
    if not world.characters:
        found.append(((), "no one has senses or a mind, so nothing will be noticed"))
    if scenario is None:
        return [message for _, message in found]
    found += _about_file(world, scenario)
    return [str(scenario.document.error(keys, message)) for keys, message in found]


def _about_member(world: World, member: Entity) -> Iterator[str]:
    space, senses, memory, mind = world.space, member.senses, member.memory, member.mind
    if isinstance(space, Grid) and (senses or mind):
        spot = space.locate(member.position)[0]
        if not space.walkable[spot >> 16, spot & 0xFFFF]:
            yield "stands inside a wall"
    if isinstance(space, Level) and mind and space.stand(member.position, "the position") is None:
        yield "has no floor by its feet"
    for sense in senses:
        if isinstance(sense, Sight | Hearing) and sense.range == 0:
            yield f"has {sense.keyword} with a range of 0"
    for level in world._engine.habitat.stray_levels(member._id):
        yield f"has a response that changes {level}, which no body has"
    if mind and member.speed == 0:
        yield "has a mind but a speed of 0"
    if isinstance(mind, MindView):
        yield from mind.doubts(member, space)
    if senses and memory and memory.capacity == 0:
        yield "has senses but a memory with a capacity of 0"
    if memory and any(decay < memory.refresh for decay in memory.decay_time.values()):
        yield "has a decay_time below refresh, so facts fade while still in view"


def _tags(world: World) -> list[str]:
    """Those that anything has or appears to have, or is to be given."""
    found = {tag for name in world.names for tag in (*world[name].tags, *(world[name].appears or ()))}
    coming = coming_labels(world._engine)
    return sorted(found | coming.tags | coming.guises)


def _about_sought(member: Entity, tags: Callable[[], list[str]]) -> Iterator[str]:
    """A host often brings those with the default tag, so that is doubted only beside a likely slip."""
    mind = view.settings if isinstance(view := member.mind, MindView) else None
    for settings in filter(None, (mind, member.gossip)):
        for key in _SOUGHT:
            if (tag := getattr(settings, key, None)) is None or tag in tags():
                continue
            if tag != type(settings).model_fields[key].default or get_close_matches(tag, tags(), cutoff=0.8):
                yield f"looks for what no one is, with {key}: {unknown('tag', tag, tags())}"


def _about_game(world: World) -> Iterator[tuple[Keys, str]]:
    if world.game is None:
        return
    for group in ("moves", "rules"):
        for name, deed in getattr(world.game.settings, group).items():
            for added in (action["add"]["name"] for action in deed.do if "add" in action):
                if (deed.times != 1 or added in world) and not may_be_removed(world._engine, added):
                    doubt = f"nothing removes {added}, and this add is passed over while that is in the world"
                    yield ("game", group, name, "do"), doubt


def _about_file(world: World, scenario: Scenario) -> Iterator[tuple[Keys, str]]:
    document = scenario.document
    cues, end = read_script(document), round(scenario.ticks * world.dt, 6)
    for cue in cues:
        if cue.time > end:
            yield cue.scopes[0], f"this is due at {cue.time:g}s, but the run ends at {end:g}s; raise ticks"
    members = [with_type(document, keys, entry) for keys, entry in document.entries("cast")]
    if saga := document.data.get("saga"):
        members.append(with_type(document, ("saga", "hero"), saga["hero"]))
    members += [(cue.keywords, cue.scopes) for cue in cues]
    members += [action[1:] for section in ("game", "saga") for action in all_deeds(document, (section,))]
    used = {scope for _, scopes in members for scope in scopes}
    used |= {("factions", entry.get("faction")) for entry, _ in members}
    used |= {keys for keys, _ in document.base.entries("types")} if document.base else set()
    for section, doubt in (("types", "nothing has this type"), ("factions", "no one is in this faction")):
        yield from ((keys, doubt) for keys, _ in document.entries(section) if keys not in used)
    if document.data.get("features") and not isinstance(world.space, Grid):
        yield ("features",), "only a grid has features, so these are passed over"
    for key in ("locked", "open") if isinstance(world.space, Grid) else ():
        for index, position in enumerate(document.value(("features", key)) or ()):
            if world.space.locate(position)[0] not in world.space.door_spots:
                yield ("features", key, index), "there is no door here"
    if not document.data.get("move", True) and any(world[name].mind for name in world.characters):
        yield ("move",), "minds cannot move anyone unless a host places them"
