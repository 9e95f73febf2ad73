"""Inner lives: a character's memories with their histories, and its beliefs as a graph."""

from itertools import combinations
from typing import Any

from witting.explain.memories import WhyBelieves, changed, cited
from witting.memory.episode import Episode, Revision
from witting.memory.propositions import Belief
from witting.workbench.addons import Addon
from witting.workbench.look import Look
from witting.world.handles import Entity

#: Of more, only the most prominent episodes and the strongest beliefs are shown.
_MOST_SHOWN = 60


def subject_of(look: Look) -> Entity | None:
    """The character chosen; or else a saga's hero."""
    saga = look.world.saga
    return (saga and look.view.character not in look.cast.characters and saga.hero) or look.character


def _has_inner_life(look: Look) -> bool:
    me = subject_of(look)
    return bool(me and (me.psyche or me.episodes(1) or me.beliefs()))


addon = Addon("psyches", lambda world: world.culture is not None, _has_inner_life)


@addon.panel
def memories(look: Look) -> dict[str, Any]:
    me = subject_of(look)
    assert me
    episodes = sorted(me.episodes(_MOST_SHOWN), key=lambda each: -each.number)
    return {"name": me.name, "emotion": me.emotion, "episodes": [_episode(each) for each in episodes]}


def _episode(episode: Episode) -> dict[str, Any]:
    first = episode.original
    return {
        "number": episode.number,
        "event": episode.event,
        "subject": episode.subject,
        "words": episode.subjective_overlay,
        "valence": episode.valence,
        "motifs": episode.motif,
        "time": episode.time,
        "first": {"words": first.subjective_overlay or first.event, "valence": first.valence},
        "causes": [{"words": cited(each), "time": each.time} for each in episode.cites],
        "recalls": episode.recalls,
        "omitted": episode.omitted,
        "latent": episode.latent,
        "history": [_revision(each) for each in episode.history],
    }


def _revision(revision: Revision) -> dict[str, Any]:
    scores = dict(revision.scores)
    won = [
        {
            "rule": rule,
            "score": scores.get(rule),
            "revived": rule in revision.revived,
            "changes": [changed(each) for each in revision.changes if each.rule_id == rule],
        }
        for rule in revision.applied
    ]
    lost = [{"rule": rule, "score": scores.get(rule), "to": to} for rule, _, to in revision.suppressed]
    time, emotion, dissonance, *_ = revision
    return {"time": time, "emotion": emotion, "dissonance": dissonance, "won": won, "lost": lost}


@addon.panel
def beliefs(look: Look) -> dict[str, Any]:
    me = subject_of(look)
    assert me
    found, chosen = graph_of(look, me), look.view.own.get("belief")
    traced = any(node["id"] == chosen for node in found["nodes"])
    return found | {"trace": _trace(me.why_believes(str(chosen))) if traced else None}


def graph_of(look: Look, me: Entity) -> dict[str, Any]:
    known, store = me.beliefs()[:_MOST_SHOWN], look.world._engine.knowledge.beliefs
    links = []
    for one, other in combinations(known, 2):
        if one.within == other.identifier or other.within == one.identifier:
            links.append([one.identifier, other.identifier, "within"])
        elif store.contradict(one.identifier, other.identifier):
            links.append([one.identifier, other.identifier, "contradicts"])
        elif one.identifier in other.supports or other.identifier in one.supports:
            links.append([one.identifier, other.identifier, "supports"])
    return {"name": me.name, "nodes": [_node(each) for each in known], "links": links}


def _node(belief: Belief) -> dict[str, Any]:
    return {
        "id": belief.identifier,
        "kind": belief.kind,
        "words": belief.rhetoric,
        "strength": belief.strength,
        "held": belief.held,
        "within": belief.within,
    }


def _trace(why: WhyBelieves) -> dict[str, Any]:
    return _node(why.belief) | {
        "origin": why.origin,
        "first_words": why.first_words,
        "memory": why.memory and _episode(why.memory.episode),
        "hops": [each._asdict() for each in why.hops],
        "reception": why.reception and why.reception._asdict(),
    }
