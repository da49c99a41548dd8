"""A language model's replies, judged."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._grid import Grid, Puzzle
from ._rows import Puzzles, each_puzzle


@dataclass(slots=True)
class Score:
    """What `score` found.

    Attributes:
        is_correct: Whether the final answer solves the puzzle.
        grid: That answer, which may have blanks. None if there is none, or it has another size.
        cells_open: The number of empty cells in the puzzle.
        givens_changed: The number of givens that the answer replaces or leaves out.
        rules_broken: How many pairs of its digits clash, plus how many variant clues it breaks.
    """

    is_correct: bool
    grid: Grid | None
    cells_open: int
    givens_changed: int
    rules_broken: int
    _credit: _native.Credit = field(repr=False, compare=False)

    @property
    def cells_right(self) -> int | None:
        """How many blanks are right. None for a wrong answer if there is no unique solution."""
        return self._credit.cells_right

    @property
    def credit(self) -> float:
        """A reward: the right cells, less the changed givens, as a share of the open cells.

        Only a correct answer gets 1.
        """
        return self._credit.credit


@dataclass(eq=False)
class Scores:
    """What `score_batch` found: as a `Score`, with NaN in place of an unknown ``cells_right``.

    ``vars(scores)`` gives the columns for a data frame.
    """

    is_correct: NDArray[np.bool_]
    grid: list[Grid | None]
    cells_open: NDArray[np.int64]
    cells_right: NDArray[np.float64]
    givens_changed: NDArray[np.int64]
    rules_broken: NDArray[np.int64]
    credit: NDArray[np.float64]


def score(puzzle: Puzzle, reply: object, *, rules: str | None = None) -> Score:
    """Find the final answer in a model's reply, and judge it. No reply makes this raise.

    The final answer is the last grid, in almost any layout, whether or not an earlier one was right.
    Grids inside ``<think>`` tags are ignored, and so is the restated puzzle. If the puzzle has
    several solutions, any of them is correct.

    Args:
        reply: Text; or a chat, as a list of dicts, whose last ``content`` counts.
        rules: Further rules, such as ``diagonal``.
    """
    return _native.score(puzzle, reply, rules)


def score_batch(puzzles: Puzzles, replies: Iterable[object], *, rules: str | None = None) -> Scores:
    """`score` for each puzzle and its reply. The puzzles may differ in size and rules."""
    if isinstance(replies, str | bytes):
        raise TypeError("replies must be a list, with a reply for each puzzle")
    grids, figures = _native.score_batch(each_puzzle(puzzles), list(replies), rules)
    correct, blanks, right, changed, broken, credit = np.reshape(figures, (-1, 6)).T.copy()
    blanks, changed, broken = (own.astype(np.int64) for own in (blanks, changed, broken))
    return Scores(correct == 1, grids, blanks, right, changed, broken, credit)
