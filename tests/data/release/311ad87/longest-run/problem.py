from itertools import groupby

from judge import Problem, Shape, Signature


def cases(random):
    yield "no items", {"items": []}
    for length in [*range(1, 40)] * 5 + [1000]:
        yield "random items", {"items": [int(random.random() * 3) for _ in range(length)]}


PROBLEM = Problem(
    version=1,
    title="Longest run",
    signature=Signature("longestRun", {"items": "list[int]"}, "int"),
    size=lambda items: len(items),
    largest=1000,
    oracle=lambda items: max((len(list(run)) for _, run in groupby(items)), default=0),
    cases=cases,
    shapes=(Shape("equal", lambda n: {"items": [7] * n}, steps=(64, 256, 1000, 8000)),),
    simpler=lambda items: ({"items": items[:i] + items[i + 1 :]} for i in range(len(items))),
)
