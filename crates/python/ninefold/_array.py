"""Arrays of digits that remember their puzzles' rules."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray


class VariantArray(np.ndarray[Any, np.dtype[np.uint8]]):
    """The digits of puzzles that share rules or unusual boxes. Every function heeds its ``rules``.

    Rows, slices, copies and pickles keep them. `numpy.concatenate`, `numpy.asarray`, `numpy.save`
    and arithmetic give plain arrays; pass ``rules=`` with those.
    """

    _rules: str | None

    @property
    def rules(self) -> str:
        """Such as ``box:3x2+diagonal``."""
        return self._rules or ""

    def __array_finalize__(self, source: object) -> None:
        self._rules = getattr(source, "_rules", None)

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        # A sum or a comparison is no puzzle.
        plain = np.asarray(array)
        return plain[()] if plain.ndim == 0 else plain

    def __reduce__(self) -> tuple[Any, ...]:
        return with_rules, (np.asarray(self), self._rules)


def with_rules(cells: NDArray[np.uint8], rules: str | None) -> NDArray[np.uint8]:
    """Classic puzzles with the usual boxes stay a plain array."""
    if not rules:
        return cells
    marked = cells.view(VariantArray)
    marked._rules = rules
    return marked
