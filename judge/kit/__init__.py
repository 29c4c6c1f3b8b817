"""Helpers for writing a kata. docs/reference/kit.md describes each name, and all of them are public."""

from typing import TYPE_CHECKING, Any

from judge.kit.cases import (
    below,
    branching,
    chequered,
    chosen,
    edge_numbers,
    maze,
    random_grid,
    random_grids,
    searching,
    starts,
    strips,
    symmetries,
    tiny_grids,
)
from judge.kit.exponential import marks_too_late
from judge.kit.grids import (
    AROUND,
    SIDES,
    Rows,
    cells_with,
    copied,
    counts_around,
    drawn,
    filled,
    grid_label,
    grid_objection,
    grid_shapes,
    grid_size,
    neighbours,
    regions,
    simpler_grids,
    small_squares,
    spans,
    squares,
    symbol_objection,
    transposed,
    winding,
)
from judge.kit.handouts import handout
from judge.kit.networks import network_picture
from judge.kit.one_grid import OneGrid
from judge.model.outcome import Trial
from judge.model.problem import Evidence, Picture, Probe, Quantity, SearchRules, Trusted
from judge.model.value_types import Cell, Input

if TYPE_CHECKING:
    from judge.kit.constraints import Constraints

__all__ = [
    "AROUND",
    "SIDES",
    "Cell",
    "Constraints",
    "Evidence",
    "Input",
    "OneGrid",
    "Picture",
    "Probe",
    "Quantity",
    "Rows",
    "SearchRules",
    "Trial",
    "Trusted",
    "below",
    "branching",
    "cells_with",
    "chequered",
    "chosen",
    "copied",
    "counts_around",
    "drawn",
    "edge_numbers",
    "filled",
    "grid_label",
    "grid_objection",
    "grid_shapes",
    "grid_size",
    "handout",
    "marks_too_late",
    "maze",
    "neighbours",
    "network_picture",
    "random_grid",
    "random_grids",
    "regions",
    "searching",
    "simpler_grids",
    "small_squares",
    "spans",
    "squares",
    "starts",
    "strips",
    "symbol_objection",
    "symmetries",
    "tiny_grids",
    "transposed",
    "winding",
]


def __getattr__(name: str) -> Any:
    if name != "Constraints":
        raise AttributeError(f"module 'judge.kit' has no attribute {name!r}")
    from judge.kit.constraints import Constraints  # late, since no kata that ships needs it

    return Constraints
