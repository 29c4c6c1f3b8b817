"""Comparisons and traces as JSON."""

from typing import Any

from judge.model.value_types import Cell
from judge.studies.compare import Comparison, Contender
from judge.studies.trace import Replay, Trace
from judge.views.as_json import SCHEMA, report_json


def comparison_json(comparison: Comparison) -> dict[str, Any]:
    return {
        "schema": SCHEMA,
        "reports": [report_json(each.report) | _measurements(each) for each in comparison.contenders],
        "fastest": comparison.fastest,
        "shape": comparison.shape.name,
        "machine": comparison.machine._asdict(),
    }


def _measurements(contender: Contender) -> dict[str, Any]:
    samples = [
        {
            "size": each.size,
            "seconds": each.seconds,
            "depth": each.depth,
            "frontier": each.frontier,
            "bytes": each.bytes,
            "allocated": each.allocated,
        }
        for each in contender.samples
    ]
    return {"name": contender.name, "samples": samples}


def replay_json(replay: Replay) -> dict[str, Any]:
    return {
        "schema": SCHEMA,
        "input": replay.input,
        "expected": replay.expected,
        "traces": [_trace(each, bool(replay.picture.places)) for each in replay.traces],
    }


def _trace(trace: Trace, on_network: bool) -> dict[str, Any]:
    def place(cell: Cell) -> Cell | int:
        return cell[1] if on_network else cell

    return {
        "name": trace.name,
        "message": trace.message,
        "followed": trace.followed,
        "right": trace.right,
        "first_wrong": {"cell": place(trace.wrong_cell), "step": trace.wrong_step} if trace.wrong_cell else None,
        "overflow_step": trace.overflow_step,
        "answer": trace.answer,
        "stop": {"cause": trace.stop.cause, "line": trace.stop.line, "depth": trace.stop.depth} if trace.stop else None,
        "steps": [
            {
                "cell": place(step.cell),
                "value": step.value,
                "depth": step.depth,
                "frontier": step.frontier,
                "line": step.line,
            }
            for step in trace.steps
        ],
    }
