"""A report as JSON. Every field here is promised for good, so each is named one by one."""

from typing import Any

from judge.model.report import Example, Failure, Growth, Report, Stack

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
