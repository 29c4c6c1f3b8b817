"""Netsweeper: the cascade on a network."""

from judge import Problem, Signature
from judge.kit import Cell, Evidence, Input, SearchRules, marks_too_late, searching

from . import networks


def reveal(neighbours: list[list[int]], mines: list[int], click: int) -> list[int]:
    counts = [0] * len(neighbours)
    for mine in mines:
        for node in neighbours[mine]:
            counts[node] += 1
    shown, todo = [-1] * len(neighbours), {click}
    while todo:
        node = todo.pop()
        shown[node] = counts[node]
        if counts[node] == 0:
            todo.update(other for other in neighbours[node] if shown[other] == -1)
    return shown


def objection(neighbours: list[list[int]], mines: list[int], click: int) -> str | None:
    nodes = range(len(neighbours))
    links = [(node, other) for node in nodes for other in neighbours[node]]
    if not all(node in nodes for node in (click, *mines, *(other for _, other in links))):
        return f"nodes are numbered from 0 to {len(nodes) - 1}"
    if len(set(links)) < len(links) or set(links) != {(b, a) for a, b in links if a != b}:
        return "each edge must join two different nodes, and be listed once at each end"
    if len(set(mines)) < len(mines):
        return "a mine is listed twice"
    return "the click is on a mine" if click in mines else None


def spreads_to(answer: list[int], cell: Cell, neighbours: list[list[int]], mines: list[int], click: int) -> list[Cell]:
    _, node = cell
    return [(0, other) for other in neighbours[node]] if answer[node] == 0 else []


def queued_twice(evidence: Evidence) -> str | None:
    def from_the_end(steps: int) -> Input:
        return networks.backwards(networks.ladder(steps))

    return marks_too_late(evidence, networks.path, networks.ladder, from_the_end)


PROBLEM = Problem(
    version=1,
    rung=15,
    title="Netsweeper",
    teaches="the same search on any graph",
    signature=Signature("reveal", {"neighbours": "list[list[int]]", "mines": "list[int]", "click": "int"}, "list[int]"),
    bound="O(V+E)",
    size=lambda neighbours, mines, click: len(neighbours) + sum(map(len, neighbours)) // 2,
    largest=networks.LARGEST,
    label=lambda neighbours, mines, click: f"{len(neighbours)}-node",
    oracle=reveal,
    search=SearchRules(has_rim=True),
    examples=({"neighbours": [[1], [0, 2], [1, 3], [2, 4], [3]], "mines": [3], "click": 0},),
    objection=objection,
    cases=networks.cases,
    strategy=searching(networks.random_game),
    simpler=networks.simpler,
    shapes=networks.SHAPES,
    recognisers={"queued-twice": queued_twice},
    picture=networks.picture,
    spreads_to=spreads_to,
    key={-1: "hidden; a number counts the mines beside a node"},
    teaching_inputs={
        "petersen": networks.game(10, networks.PETERSEN, [8]),
        "hub": networks.hub(6),
        "ladder": networks.ladder(8),
        "overflow": networks.path(1100),
    },
)
