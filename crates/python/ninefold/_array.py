"""Arrays of digits that remember their puzzles' rules."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray


class VariantArray(np.ndarray[Any, np.dtype[np.uint8]]):
    """An array of puzzles that remembers the ``rules`` or unusual boxes that they share.

    Every Ninefold function applies those rules. Rows, slices, copies, pickles and products with a
    mask keep them. `numpy.concatenate`, `numpy.where`, `numpy.asarray` and `numpy.save` lose them,
    so pass ``rules=`` again after those.
    """

    _rules: str | None

    @property
    def rules(self) -> str:
        """Such as ``box:3x2+diagonal``."""
        return self._rules or ""

    def __array_finalize__(self, source: object) -> None:
        self._rules = getattr(source, "_rules", None)

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        plain = np.asarray(array)
        if plain.ndim == 0:
            return plain[()]
        # Sums and comparisons are no puzzles.
        holds_digits = plain.shape == self.shape and plain.dtype.kind in "iu"
        return with_rules(plain, self._rules) if holds_digits else plain

    def __reduce__(self) -> tuple[Any, ...]:
        return with_rules, (np.asarray(self), self._rules)


def with_rules(cells: NDArray[np.uint8], rules: str | None) -> NDArray[np.uint8]:
    """Classic puzzles with the usual boxes stay a plain array."""
    if not rules:
        return cells
    marked = cells.view(VariantArray)
    marked._rules = rules
    return marked
