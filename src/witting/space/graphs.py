"""Places to and from networkx, which is imported only when needed."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from witting.core.errors import WittingError, brief, unknown
from witting.space.links import Link

if TYPE_CHECKING:
    from witting.space.places import Name, Places

_SHARES = ("light", "sound")


def to_graph(places: "Places", links: Mapping[tuple["Name", "Name"], Link]) -> Any:
    """A ``networkx.Graph`` with a node for each place and an edge for each linked pair."""
    try:
        import networkx
    except ImportError:
        raise WittingError("to_networkx needs networkx: pip install networkx") from None
    graph = networkx.Graph()
    graph.add_nodes_from((name, places.attributes(name)) for name in places.names)
    for name in places.names:
        if position := places.position(name):
            graph.nodes[name]["position"] = position
    graph.add_edges_from((a, b, link._asdict()) for (a, b), link in links.items())
    return graph


def fill_from_graph(places: "Places", graph: Any) -> None:
    """Add a graph's nodes and edges to ``places``."""
    if not (hasattr(graph, "nodes") and hasattr(graph, "edges")):
        raise WittingError(f"from_networkx needs a networkx graph, not {brief(graph)}")
    for name, data in graph.nodes(data=True):
        for key in data:
            if not isinstance(key, str) or key in ("name", "self"):
                raise WittingError(f"the node {brief(name)} has data called {brief(key)}; rename it")
        places.add(name, **{"position" if key == "pos" else key: value for key, value in data.items()})
    for a, b, data in graph.edges(data=True):
        shares = data.get("permeability", {})
        if not isinstance(shares, Mapping):
            raise WittingError(
                f"the permeability from {brief(a)} to {brief(b)} must be a dict of light and sound, "
                f"not {brief(shares)}"
            )
        for key in shares:
            if key not in _SHARES:
                raise unknown("permeability", key, _SHARES)
        settings = {"length": data["weight"]} if "weight" in data else {}
        settings |= {**shares, **{key: data[key] for key in Link._fields if key in data}}
        places.connect(a, b, **settings)
