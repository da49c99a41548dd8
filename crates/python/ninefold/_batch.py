"""Calls on arrays of puzzles. All release the GIL, use every core, and answer Ctrl-C."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._grid import Box
from ._rows import Puzzles, as_rows


@dataclass(eq=False)
class Outcomes:
    """What `solve_batch` found: as an `Outcome`, with an entry for each puzzle.

    ``solution`` has the shape of the input. It is all 0 unless the status is unique or solved.
    """

    status: NDArray[np.str_]
    solution: NDArray[np.uint8]
    evaluations: NDArray[np.int64]
    seed: int | None


@dataclass(eq=False)
class Counts:
    """What `count_batch` found: as a `Count`, with an entry for each puzzle."""

    status: NDArray[np.str_]
    count: NDArray[np.int64]
    complete: NDArray[np.bool_]


@dataclass(eq=False)
class Ratings:
    """What `rate_batch` found: as a `Rating`, with NaN or an empty grade in place of None.

    ``vars(ratings)`` gives the columns for a data frame.
    """

    status: NDArray[np.str_]
    grade: NDArray[np.str_]
    er: NDArray[np.float64]
    ep: NDArray[np.float64]
    ed: NDArray[np.float64]
    lower_bound: NDArray[np.float64]


def solve_batch(
    puzzles: Puzzles,
    solver: str = "exact",
    seed: int | None = None,
    timeout: float | None = None,
    *,
    first: bool = False,
    max_evaluations: int | None = None,
    threads: int | None = None,
    box: Box | None = None,
) -> Outcomes:
    """`solve` for many puzzles of one size. The budget is for each of them.

    Args:
        puzzles: An array of shape (n, 81) or (n, 9, 9), or the like at another size, with 0 for
            a blank; or a list of puzzles in any form.
        seed: A row's run depends on this and on its index alone.
        box: The rows and columns of a box, if they are not the usual ones.

    Raises:
        ValueError, TypeError: With the first bad row, counted from 0, and the cause.
    """
    rows = as_rows(puzzles, box)
    found = _native.solve_batch(
        rows.cells, rows.box, solver, seed, first, timeout, threads, max_evaluations
    )
    found["solution"] = found["solution"].reshape(rows.shape)
    return Outcomes(**_with_words(found, "status"))


def count_batch(
    puzzles: Puzzles,
    limit: int = 1_000_000,
    *,
    timeout: float | None = None,
    threads: int | None = None,
    box: Box | None = None,
) -> Counts:
    """`count` for many puzzles, which are given as for `solve_batch`."""
    rows = as_rows(puzzles, box)
    found = _native.count_batch(rows.cells, rows.box, limit, timeout, threads)
    return Counts(**_with_words(found, "status"))


def rate_batch(
    puzzles: Puzzles,
    *,
    ceiling: float | None = None,
    timeout: float | None = None,
    threads: int | None = None,
    box: Box | None = None,
) -> Ratings:
    """`rate` for many puzzles, which are given as for `solve_batch`."""
    rows = as_rows(puzzles, box)
    found = _native.rate_batch(rows.cells, rows.box, ceiling, timeout, threads)
    return Ratings(**_with_words(found, "status", "grade"))


def canonical_batch(
    puzzles: Puzzles, *, threads: int | None = None, box: Box | None = None
) -> NDArray[np.uint8]:
    """`canonical` for many puzzles, in the shape of the input. Equal rows are equivalents."""
    rows = as_rows(puzzles, box)
    return _native.canonical_batch(rows.cells, rows.box, threads).reshape(rows.shape)


def shuffle_batch(
    puzzles: Puzzles,
    seed: int | None = None,
    *,
    threads: int | None = None,
    box: Box | None = None,
) -> NDArray[np.uint8]:
    """`shuffle` for many puzzles, each in its own way, in the shape of the input.

    With the same seed, an array of puzzles and one of their solutions are shuffled alike.
    """
    rows = as_rows(puzzles, box)
    shuffled = _native.shuffle_batch(rows.cells, rows.box, seed, threads)
    return shuffled.reshape(rows.shape)


def _with_words(columns: dict[str, Any], *names: str) -> dict[str, Any]:
    """The native module writes a word as eight code points, which NumPy reads in place."""
    return columns | {name: columns[name].view("U8") for name in names}
