"""Whatever holds many puzzles, as an array that the native calls read in place."""

from collections.abc import Iterable, Mapping
from math import isqrt
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._grid import Box, Puzzle

Puzzles: TypeAlias = ArrayLike | Iterable[Puzzle]


class Rows(NamedTuple):
    cells: NDArray[np.uint8] | NDArray[np.int64]
    box: Box | None
    # That of the input, which results share.
    shape: tuple[int, ...]


def as_rows(puzzles: Puzzles, box: Box | None) -> Rows:
    if np.ma.isMaskedArray(puzzles):
        puzzles = np.ma.filled(puzzles, 0)
    if hasattr(puzzles, "__array__"):
        array = np.asarray(puzzles)
        if array.dtype.kind not in "OUT":
            return _of_numbers(array, box)
        puzzles = array.tolist()
    if isinstance(puzzles, str | bytes | Mapping) or not isinstance(puzzles, Iterable):
        raise TypeError(f"puzzles must be an array or a list of them, not {type(puzzles).__name__}")
    listed: list[Any] = list(puzzles)
    cells, box = _native.stack(listed, box)
    side = isqrt(cells.shape[1])
    is_square = bool(listed) and not isinstance(listed[0], str) and len(listed[0]) == side
    return Rows(cells, box, (len(cells), side, side) if is_square else cells.shape)


def _of_numbers(array: NDArray[Any], box: Box | None) -> Rows:
    if array.dtype.kind not in "iuf":
        raise TypeError(f"puzzles must hold whole numbers, not {array.dtype}")
    width = int(np.prod(array.shape[1:]))
    is_laid_out = array.ndim == 2 or (array.ndim == 3 and array.shape[1] == array.shape[2])
    if not is_laid_out or isqrt(width) ** 2 != width or width < 16:
        raise ValueError(
            f"puzzles must have a shape such as (n, 81) or (n, 9, 9), not {array.shape}"
        )
    cells = array.reshape(len(array), width)
    if cells.dtype not in (np.uint8, np.int64):
        with np.errstate(invalid="ignore"):
            narrow = cells.astype(np.uint8)
        if (changed := narrow != cells).any():
            row = int(changed.any(axis=1).argmax())
            try:
                _native.grid(cells[row], box)
            except (TypeError, ValueError) as error:
                raise ValueError(f"row {row}: {error}") from None
        cells = narrow
    return Rows(np.require(cells, requirements=["C", "A"]), box, array.shape)
