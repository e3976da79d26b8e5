"""Finds the cheapest way to put as many as possible into pairs."""

from collections.abc import Mapping

from haru_ichiban.tournaments.history import Pair


def cheapest_pairs(costs: Mapping[Pair, int]) -> list[Pair]:
    """Returns a minimum-cost maximum matching, of the pairs that have a cost."""
    import rustworkx  # imported late, since it loads NumPy

    edges, top = list(costs), max(costs.values(), default=0) + 1
    nodes = {each: n for n, each in enumerate(dict.fromkeys(one for pair in edges for one in pair))}
    graph: rustworkx.PyGraph[str | None, int] = rustworkx.PyGraph()
    graph.add_nodes_from(list(nodes))
    graph.add_edges_from([(nodes[a], nodes[b], index) for index, (a, b) in enumerate(edges)])
    weights = [top - cost for cost in costs.values()]
    found = rustworkx.max_weight_matching(
        graph, max_cardinality=True, weight_fn=weights.__getitem__
    )
    return [edges[index] for index in sorted(graph.get_edge_data(*pair) for pair in found)]
