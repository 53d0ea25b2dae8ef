"""The second step of building: the forest whose links weigh most, by Chu-Liu/Edmonds."""

from collections.abc import Mapping

import networkx as nx

Links = Mapping[int, Mapping[int, float]]
"""For each child, the weight of each possible parent."""
_OUTSIDE = -1


def optimal_branching(links: Links) -> dict[int, int]:
    """Return the parent of each child that gets one. Only links of positive weight are used.

    NetworkX copies the graph for every cycle that it meets, so it is given only the groups of nodes
    that cycles tie together. Forbidding cycles within groups is a relaxation of the whole problem,
    so a solution that has no other cycle either is the optimum.

    >>> optimal_branching({0: {1: 0.9, 2: 0.8}, 1: {0: 0.7}, 2: {}})
    {0: 2, 1: 0}
    """
    parents: dict[int, int] = {}
    for child in links:
        parents |= _within({child}, links)
    groups = nx.utils.UnionFind()
    members: dict[int, set[int]] = {}
    while cycles := [c for c in nx.strongly_connected_components(_graph(parents)) if len(c) > 1]:
        for cycle in cycles:
            joined = cycle.union(*(members.pop(groups[each], ()) for each in cycle))
            groups.union(*cycle)
            members[groups[min(cycle)]] = joined
        for leader in {groups[min(cycle)] for cycle in cycles}:
            for each in members[leader]:
                parents.pop(each, None)
            parents |= _within(members[leader], links)
    return dict(sorted(parents.items()))


def _graph(parents: Mapping[int, int]) -> nx.DiGraph:
    """Only a node that is both a child and a parent can be on a cycle."""
    inner = parents.keys() & parents.values()
    return nx.DiGraph((child, parents[child]) for child in inner if parents[child] in inner)


def _within(group: set[int], links: Links) -> dict[int, int]:
    """The best parents for a group's members, with no cycle among those."""
    outside, edges = {}, []
    for child in sorted(group):
        own = {up: weight for up, weight in links[child].items() if weight > 0 and up != child}
        edges += [(up, child, weight) for up, weight in own.items() if up in group]
        if beyond := [up for up in own if up not in group]:
            outside[child] = max(beyond, key=own.__getitem__)
            edges.append((_OUTSIDE, child, own[outside[child]]))
    if len(group) == 1:
        return outside
    graph = nx.DiGraph()
    graph.add_weighted_edges_from(edges)
    chosen = nx.maximum_branching(graph).edges
    return {child: outside[child] if up == _OUTSIDE else up for up, child in chosen}
