"""A version 1 kata that uses each optional field that was promised."""

from judge import Problem, Property, Shape, Signature


def strategy():
    from hypothesis import strategies

    return strategies.builds(lambda count: {"rows": [[True] * count]}, strategies.integers(1, 9))


def check(answer, rows):
    return None if len(answer) == len(rows[0]) and set(answer) <= set("HT") else "it is not one toss for each coin"


def one_sided(inputs, answers):
    return "Every toss is the same." if len({answer[0] for answer in answers}) == 1 else None


def coins(count):
    return {"rows": [[True] * count]}


SIGNATURE = Signature("toss", {"rows": "grid[bool]"}, "list[char]")
assert (SIGNATURE.parameters["rows"], SIGNATURE.returns) == ("grid[bool]", "list[char]")

PROBLEM = Problem(
    version=1,
    title="Toss the coins",
    teaches="chance",
    signature=SIGNATURE,
    size=lambda rows: len(rows[0]),
    largest=40,
    bound="O(C)",
    unit="coin",
    label=lambda rows: f"{len(rows[0])}-coin",
    oracle=lambda rows: ["H"] * len(rows[0]),
    cases=lambda random: [("some coins", coins(count)) for count in range(1, 41)],
    shapes=(Shape("row", coins, (16, 64, 256)),),
    objection=lambda rows: None if len(rows) == 1 else "there is one row",
    simpler=lambda rows: [coins(len(rows[0]) - 1)] if len(rows[0]) > 1 else [],
    check=check,
    properties=(Property("many tosses", "one-sided", lambda random: [coins(1)] * 60, one_sided),),
    strategy=strategy,
    reference="fair",
)
