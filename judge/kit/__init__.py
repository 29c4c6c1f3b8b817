"""For writing a kata. docs/kit.md describes each name, and all of them are promised."""

from judge.kit.cases import below, chosen, random_grid, random_grids, searching, tiny_grids
from judge.kit.exponential import doubles_with_each_column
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
    grid_size,
    neighbours,
    regions,
    symbol_objection,
    transposed,
)
from judge.kit.one_grid import OneGrid
from judge.kit.shapes import grid_shapes, squares, winding
from judge.kit.shrinking import simpler_grids, spans
from judge.model.problem import Evidence, Picture
from judge.model.trial import Trial
from judge.model.value_types import Cell, Input

__all__ = [
    "AROUND",
    "SIDES",
    "Cell",
    "Evidence",
    "Input",
    "OneGrid",
    "Picture",
    "Rows",
    "Trial",
    "below",
    "cells_with",
    "chosen",
    "copied",
    "counts_around",
    "doubles_with_each_column",
    "drawn",
    "filled",
    "grid_label",
    "grid_objection",
    "grid_shapes",
    "grid_size",
    "neighbours",
    "random_grid",
    "random_grids",
    "regions",
    "searching",
    "simpler_grids",
    "spans",
    "squares",
    "symbol_objection",
    "tiny_grids",
    "transposed",
    "winding",
]
