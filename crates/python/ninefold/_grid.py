"""Grids as text that draws itself."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._array import with_rules


class _Array(Protocol):
    def __array__(self) -> NDArray[Any]: ...


_Cell: TypeAlias = int | str | None
Puzzle: TypeAlias = str | Sequence[_Cell] | Sequence[Sequence[_Cell]] | _Array
Box: TypeAlias = tuple[int, int]
Status: TypeAlias = Literal["unique", "solved", "multiple", "none", "invalid", "unknown"]


class Grid(str):
    """A puzzle, solution or position. It is a string, and draws itself in a notebook.

    ``Grid(puzzle)`` reads a puzzle in any form, and turns it into one line of text. ``box`` gives
    the rows and columns of a box, if they are not the usual ones, and ``rules`` adds rules. A
    puzzle's text includes both, as ``GRID+RULE+RULE``. A solution's text is just its digits, but it
    remembers its rules, and every function applies them.
    """

    # The rules that the text leaves out.
    _rules: str | None = None

    def __new__(  # noqa: PYI034
        cls, puzzle: Puzzle, box: Box | None = None, *, rules: str | None = None
    ) -> Grid:
        return _native.grid(puzzle, box, rules)

    @property
    def rules(self) -> str:
        """Such as ``box:3x2+diagonal``; empty for a classic puzzle with the usual boxes."""
        return _native.rules_of(self)

    def to_numpy(self) -> NDArray[np.uint8]:
        """Its digits as a square array, with 0 for a blank; a player's entries are left out.

        If it has rules, that is a `VariantArray`. Pencil marks are an error.
        """
        cells, rules = _native.digits_of(self)
        return with_rules(cells.reshape(2 * (round(cells.size**0.5),)), rules)

    def __setstate__(self, state: dict[str, Any]) -> None:
        # The first release pickled unusual boxes under another name.
        if box := state.pop("_box", None):
            state["_rules"] = f"box:{box[0]}x{box[1]}"
        vars(self).update(state)

    def __reduce__(self) -> str | tuple[Any, ...]:
        # As the oldest protocol has it: the text is sound, and is not read again.
        return object.__reduce__(self)

    def _repr_svg_(self) -> str:
        return sized(_native.draw(self, None))


def sized(svg: str, scale: float = 0.6) -> str:
    """A picture scales to any size, so a notebook would make it as wide as the page."""
    width = scale * float(svg.partition('viewBox="')[2].split(" ", 3)[2])
    style = "max-width:100%;height:auto;background:#fff"
    return svg.replace("<svg ", f'<svg width="{width:.0f}" style="{style}" ', 1)
