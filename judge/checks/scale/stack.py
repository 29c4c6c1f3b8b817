"""The stack verdict: does the solution survive large inputs on the stack that it would really have?"""

from judge.checks.scale.ramps import Climber, Ladder
from judge.checks.scale.work import Count, count_one
from judge.model.report import Overflow, Stack


def check_stack(ladders: list[Ladder], climber: Climber) -> Stack:
    deepest, grows = _depth(ladders, climber)
    depth = deepest.work.depth if deepest else None
    reach = ""
    if deepest:
        reach = f"depth grows with size, to {depth:,} at {deepest.item.label}" if grows else f"depth stays at {depth}"

    overflows = tuple(_first_overflow(each, climber) for each in ladders if each.rungs[-1].stack == "deep")
    if overflows:
        return Stack("unsafe", _joined("overflows", reach), depth, grows, overflows)
    if any(ladder.rungs[-1].stack == "own" for ladder in ladders):
        return Stack("raised_limit", _joined("needs the limit that it sets", reach), depth, grows)
    largest = max((rung.item for each in ladders for rung in each.rungs if rung.right), key=lambda item: item.size)
    return Stack("safe", _joined(f"no overflow up to {largest.label}", reach), depth, grows)


def _joined(finding: str, reach: str) -> str:
    return f"{finding}; {reach}" if reach else finding


def _depth(ladders: list[Ladder], climber: Climber) -> tuple[Count | None, bool | None]:
    """A depth that grows is measured again on the largest legal inputs, where it matters."""
    if not climber.counted:
        return None, None
    counts = [count for series in climber.counted for count in series.counts]
    grows = any(series.deepens for series in climber.counted)
    if grows:
        largest = climber.suite.problem.largest
        for ladder in ladders:
            legal = [rung.item for rung in ladder.rungs if rung.right and rung.item.size <= largest]
            if legal and (count := count_one(legal[-1], climber.runner, "depth")):
                counts.append(count)
    return max(counts, key=lambda count: count.work.depth), grows


def _first_overflow(ladder: Ladder, climber: Climber) -> Overflow:
    """Bisect between the last step that was fine and the first that was not."""
    shape = ladder.shape
    index = next(index for index, rung in enumerate(ladder.rungs) if rung.stack == "deep")
    bad = ladder.rungs[index].step
    fine = ladder.rungs[index - 1].step if index else None
    while fine is not None and bad - fine > 1:
        middle = (fine + bad) // 2
        item = climber.item(shape, middle)
        outcome = climber.run(item, "own")
        if outcome.ending != "overflowed" and item.accepts(outcome):
            fine = middle
        else:
            bad = middle
    item = climber.item(shape, bad)
    before = f"fine to {climber.item(shape, fine).label}, " if fine else ""
    return Overflow(
        shape.name, item.size, item.label, f"{shape.title or shape.name}: {before}overflows at {item.label}"
    )
