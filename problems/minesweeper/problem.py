"""Minesweeper: play one click."""

from typing import TYPE_CHECKING

from judge import Problem, Signature
from judge.kit import AROUND, Cell, Input, Picture, Rows, SearchRules, drawn, grid_label, grid_size, neighbours

from . import endless, wrong_answers, wrong_indexes
from .cases import cases
from .groups import group
from .rules import MAX_SIDE, objection, reveal
from .shapes import SHAPES, TEACHING_BOARDS
from .simplify import simpler

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy


def strategy() -> "SearchStrategy[Input]":
    from .search import games  # Hypothesis is slow to import, and only --thorough needs it

    return games()


def spreads_to(answer: Rows, cell: Cell, board: Rows, click: list[int]) -> list[Cell]:
    r, c = cell
    return list(neighbours(board, r, c)) if answer[r][c] == "B" else []


PROBLEM = Problem(
    version=1,
    rung=5,
    title="Minesweeper",
    teaches="a fill that stops at a rim",
    signature=Signature("updateBoard", {"board": "grid[char]", "click": "list[int]"}, "grid[char]"),
    bound="O(M*N)",
    size=grid_size,
    unit="cell",
    label=grid_label,
    oracle=reveal,
    search=SearchRules(AROUND, has_rim=True),
    examples=({"board": drawn("EEEE EEEE EEME"), "click": [0, 0]}, {"board": drawn("BBBB B111 B1ME"), "click": [2, 2]}),
    objection=objection,
    cases=cases,
    group=group,
    strategy=strategy,
    shapes=SHAPES,
    largest=MAX_SIDE**2,
    picture=lambda board, click: Picture(board, (click[0], click[1]), plain=("E", "B")),
    spreads_to=spreads_to,
    simpler=simpler,
    recognisers={
        "counts-four-neighbours": wrong_answers.counts_four_neighbours,
        "floods-four-directions": wrong_answers.floods_four_directions,
        "negative-index-wraps": wrong_indexes.negative_index_wraps,
        "no-bounds-check": wrong_indexes.no_bounds_check,
        "rows-columns-swapped": wrong_indexes.rows_columns_swapped,
        "mine-click-ignored": wrong_answers.mine_click_ignored,
        "floods-past-digits": wrong_answers.floods_past_digits,
        "no-flood": wrong_answers.no_flood,
        "int-digits": wrong_answers.int_digits,
        "zero-for-blank": wrong_answers.zero_for_blank,
        "returns-nothing": wrong_answers.returns_nothing,
        "no-visited-mark": endless.no_visited_mark,
        "queued-twice": endless.queued_twice,
    },
    key={
        "E": "not yet revealed",
        "B": "revealed, with no mine beside it",
        "M": "a mine",
        "X": "the mine that was hit",
        "1": "revealed, with that many mines beside it",
    },
    teaching_inputs=TEACHING_BOARDS,
)
