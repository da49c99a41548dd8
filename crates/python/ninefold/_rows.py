"""Whatever holds many puzzles, in a form that the native calls read in place."""

from collections.abc import Iterable, Mapping
from math import isqrt
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._array import VariantArray
from ._error import Error
from ._grid import Box, Puzzle

Puzzles: TypeAlias = ArrayLike | Iterable[Puzzle]


class Rows(NamedTuple):
    cells: NDArray[np.uint8] | NDArray[np.int64] | _native.Listed
    # The shape of the input, which results share.
    shape: tuple[int, ...]
    # These three are for an array. The caller's original may be a `VariantArray`.
    box: Box | None = None
    rules: str | None = None
    original: object = None


def as_rows(puzzles: Puzzles, box: Box | None = None, rules: str | None = None) -> Rows:
    original = puzzles
    if np.ma.isMaskedArray(puzzles):
        puzzles = np.ma.filled(puzzles, 0)
    if hasattr(puzzles, "__array__"):
        array = np.asarray(puzzles)
        if array.dtype.kind not in "OUT":
            has_rules = bool(rules) or isinstance(original, VariantArray)
            return Rows(_of_numbers(array, has_rules), array.shape, box, rules, original)
        puzzles = array.tolist()
    if isinstance(puzzles, str | bytes | Mapping) or not isinstance(puzzles, Iterable):
        raise TypeError(f"puzzles must be an array or a list of them, not {type(puzzles).__name__}")
    listed: list[Any] = list(puzzles)
    cells = _native.Listed(listed, box, rules)
    side = cells.side
    is_square = bool(listed) and not isinstance(listed[0], str) and len(listed[0]) == side
    return Rows(cells, (len(listed), side, side) if is_square else (len(listed), side * side))


def each_puzzle(puzzles: Puzzles) -> list[Any]:
    """The puzzles one by one. Unlike the rows of an array, they may differ in size and rules."""
    if hasattr(puzzles, "__array__") and np.asarray(puzzles).dtype.kind not in "OUT":
        return _native.lines(as_rows(puzzles))
    if isinstance(puzzles, str | bytes | Mapping) or not isinstance(puzzles, Iterable):
        raise TypeError(f"puzzles must be an array or a list of them, not {type(puzzles).__name__}")
    return list(puzzles)


def _of_numbers(array: NDArray[Any], has_rules: bool) -> NDArray[Any]:
    if array.dtype.kind not in "iuf":
        raise TypeError(f"puzzles must hold whole numbers, not {array.dtype}")
    width = int(np.prod(array.shape[1:]))
    is_laid_out = array.ndim == 2 or (array.ndim == 3 and array.shape[1] == array.shape[2])
    # Without rules there is no 3x3, and an array of shape (9, 9) is one puzzle passed by mistake.
    if not is_laid_out or isqrt(width) ** 2 != width or width < (9 if has_rules else 16):
        raise Error(f"puzzles must have a shape such as (n, 81) or (n, 9, 9), not {array.shape}")
    cells = array.reshape(len(array), width)
    if cells.dtype not in (np.uint8, np.int64):
        with np.errstate(invalid="ignore"):
            narrow = cells.astype(np.uint8)
        if (changed := narrow != cells).any():
            row = int(changed.any(axis=1).argmax())
            try:
                # Only the digits matter here, and a Latin square takes them at every size.
                _native.grid(cells[row], None, "latin")
            except (TypeError, ValueError) as error:
                raise Error(f"row {row}: {error}", "unreadable") from None
        cells = narrow
    return np.require(cells, requirements=["C", "A"])
