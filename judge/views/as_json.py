"""A report as JSON. Every field here is promised for good, so each is named one by one."""

from typing import Any

from judge.report import Cell, Comparison, Contender, Example, Failure, Growth, Replay, Report, Stack, Trace

SCHEMA = 1


def report_json(report: Report) -> dict[str, Any]:
    correctness = report.correctness
    return {
        "schema": SCHEMA,
        "problem": report.problem,
        "language": report.language,
        "seed": report.seed,
        "file": report.file,
        "entry": report.entry,
        "verdict": report.verdict,
        "message": report.message,
        "line": report.line,
        "notes": [{"message": note.message, "line": note.line} for note in report.notes],
        "correctness": {
            "passed": correctness.passed,
            "total": correctness.total,
            "not_run": correctness.not_run,
            "failure": _failure(correctness.failure) if correctness.failure else None,
            "case": _example(correctness.example) if correctness.example else None,
        },
        "protections": list(report.protections),
        "stack": _stack(report.stack),
        "growth": _growth(report.growth),
    }


def _example(example: Example) -> dict[str, Any]:
    return {"input": example.input, "expected": example.expected, "actual": example.actual, "prints": example.prints}


def _failure(failure: Failure) -> dict[str, Any]:
    diagnosis = failure.diagnosis
    return _example(failure.example) | {
        "line": failure.line,
        "mistake": diagnosis.mistake if diagnosis else None,
        "explanation": str(diagnosis) if diagnosis else None,
        "previous_input": failure.previous_input,
        "traceback": failure.traceback,
    }


def _stack(stack: Stack) -> dict[str, Any]:
    return {
        "verdict": stack.verdict,
        "max_depth": stack.max_depth,
        "depth_grows": stack.depth_grows,
        "overflows": [{"shape": each.shape, "size": each.size, "label": each.label} for each in stack.overflows],
    }


def _growth(growth: Growth) -> dict[str, Any]:
    memory = growth.peak_memory
    return {
        "verdict": growth.verdict,
        "exponent": growth.exponent,
        "line": growth.line,
        "points": [{"size": each.size, "work": each.work, "seconds": each.seconds} for each in growth.points],
        "timings": [
            {"size": each.size, "seconds": each.seconds, "reference_seconds": each.reference_seconds}
            for each in growth.timings
        ],
        "peak_memory": {"size": memory.size, "bytes": memory.bytes} if memory else None,
    }


def comparison_json(comparison: Comparison) -> dict[str, Any]:
    return {
        "schema": SCHEMA,
        "reports": [report_json(each.report) | _measurements(each) for each in comparison.contenders],
        "fastest": comparison.fastest,
    }


def _measurements(contender: Contender) -> dict[str, Any]:
    samples = [
        {
            "size": each.size,
            "seconds": each.seconds,
            "depth": each.depth,
            "frontier": each.frontier,
            "bytes": each.bytes,
        }
        for each in contender.samples
    ]
    return {"name": contender.name, "samples": samples}


def replay_json(replay: Replay) -> dict[str, Any]:
    return {
        "schema": SCHEMA,
        "input": replay.input,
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
