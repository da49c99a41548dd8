"""Calls on arrays of puzzles. All release the GIL, use every core, and answer Ctrl-C."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._array import with_rules
from ._grid import Box
from ._rows import Puzzles, as_rows


@dataclass(eq=False)
class Outcomes:
    """What `solve_batch` found: as an `Outcome`, with an entry for each puzzle.

    ``solution`` has the shape of the input. It is all 0 unless the status is unique or solved.
    If the puzzles share rules, it is a `VariantArray`.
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
    rules: str | None = None,
) -> Outcomes:
    """`solve` for many puzzles of one size. Limits on time or work apply to each puzzle.

    Args:
        puzzles: An array of shape (n, 81) or (n, 9, 9), or the like at another size, with 0 for
            a blank; or a list of puzzles in any form, each of which may have rules of its own.
        seed: The random seed. A row's result depends only on this and on the row's index.
        box: The rows and columns of a box, if they are not the usual ones.
        rules: Rules for every puzzle, such as ``"diagonal+anti-knight"``.

    Raises:
        Error, TypeError: If a row is bad. The message names the first such row, counting from 0.
    """
    rows = as_rows(puzzles, box, rules)
    found = _native.solve_batch(rows, solver, seed, first, timeout, threads, max_evaluations)
    found["solution"] = with_rules(found["solution"].reshape(rows.shape), found.pop("rules"))
    return Outcomes(**_with_words(found, "status"))


def count_batch(
    puzzles: Puzzles,
    limit: int = 1_000_000,
    *,
    timeout: float | None = None,
    threads: int | None = None,
    box: Box | None = None,
    rules: str | None = None,
) -> Counts:
    """`count` for many puzzles, which are given as for `solve_batch`."""
    rows = as_rows(puzzles, box, rules)
    found = _native.count_batch(rows, limit, timeout, threads)
    return Counts(**_with_words(found, "status"))


def rate_batch(
    puzzles: Puzzles,
    *,
    ceiling: float | None = None,
    timeout: float | None = None,
    threads: int | None = None,
    box: Box | None = None,
    rules: str | None = None,
) -> Ratings:
    """`rate` for many puzzles, which are given as for `solve_batch`."""
    rows = as_rows(puzzles, box, rules)
    found = _native.rate_batch(rows, ceiling, timeout, threads)
    return Ratings(**_with_words(found, "status", "grade"))


def canonical_batch(
    puzzles: Puzzles,
    *,
    threads: int | None = None,
    box: Box | None = None,
    rules: str | None = None,
) -> NDArray[np.uint8]:
    """`canonical` for many puzzles, in the input's shape. Equivalent puzzles give equal rows."""
    rows = as_rows(puzzles, box, rules)
    forms, rules = _native.canonical_batch(rows, threads)
    return with_rules(forms.reshape(rows.shape), rules)


def shuffle_batch(
    puzzles: Puzzles,
    seed: int | None = None,
    *,
    threads: int | None = None,
    box: Box | None = None,
    rules: str | None = None,
) -> NDArray[np.uint8]:
    """`shuffle` for many puzzles, each in its own way, in the shape of the input.

    With the same seed, an array of puzzles and one of their solutions are shuffled alike.
    It is an error if the results have pencil marks or differ in their rules.
    """
    rows = as_rows(puzzles, box, rules)
    shuffled, rules = _native.shuffle_batch(rows, seed, threads)
    return with_rules(shuffled.reshape(rows.shape), rules)


def _with_words(columns: dict[str, Any], *names: str) -> dict[str, Any]:
    """The native module writes a word as eight code points, which NumPy reads in place."""
    return columns | {name: columns[name].view("U8") for name in names}
