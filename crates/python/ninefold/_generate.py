"""Puzzles made to order."""

from __future__ import annotations

import json
import os
import warnings
from typing import TYPE_CHECKING, Any, TypedDict

import numpy as np
from numpy.typing import NDArray

from . import _cluster, _native
from ._array import with_rules
from ._error import Error
from ._grid import Box, Grid
from ._read import read
from ._rows import Puzzles, as_rows, each_puzzle

if TYPE_CHECKING:
    from distributed import Client
    from typing_extensions import Unpack

_MOST_PUZZLES = 100_000_000


class _Order(TypedDict, total=False):
    size: int | None
    box: Box | None
    rules: str | None
    variant: str | None
    difficulty: str | None
    rating: float | tuple[float | None, float | None] | None
    technique: str | None
    clues: int | tuple[int | None, int | None] | None
    newspaper: bool
    symmetry: str | None
    pattern: str | None
    minimal: bool
    solver: str | None
    method: str | None
    agreement: int | None


def generate(
    n: int = 1,
    *,
    seed: int | None = None,
    timeout: float | None = None,
    max_evaluations: int | None = None,
    threads: int | None = None,
    client: Client | None = None,
    exclude: Puzzles | str | os.PathLike[str] | None = None,
    **order: Unpack[_Order],
) -> list[Grid]:
    """Make a list of ``n`` puzzles, each with exactly one solution.

    No two classic 9x9 puzzles of a call are equivalent. The same arguments and seed give the same
    puzzles on any number of threads, on a cluster, and with ``ninefold generate``.

    Args:
        size: The grid, from 4 to 25; by default 9. ``box`` gives a box's rows and columns.
        rules: Rules that every puzzle has, such as ``diagonal``.
        variant: Invent such clues too: ``killer``, ``jigsaw``, ``kenken``, ``futoshiki``,
            ``skyscraper``, ``thermo``, ``arrow``, ``kropki``, ``xv`` or ``sandwich``; or several,
            joined with ``+``.
        difficulty: ``easy``, ``medium``, ``hard``, ``expert``, ``fiendish`` or ``extreme``.
        rating: A rating, or the lowest and the highest, of which one may be None.
        technique: One that the puzzle needs, such as ``x-wing``.
        clues: The number of givens, or a pair of the fewest and the most.
        newspaper: As many clues as a newspaper gives at this ``difficulty``.
        exclude: Puzzles, or a file of them. No new puzzle is equivalent to one of these. From 8x8
            up, no new puzzle's solution is equivalent to one of their solutions either.
        symmetry: Such as ``rotate-180``, ``mirror`` or ``diagonal``.
        pattern: The clues' places: ``x`` for a clue and ``.`` for a blank.
        minimal: Insist on minimal puzzles above 9x9, with many clues or on a pattern.
        solver, method, agreement, max_evaluations: Let another solver make the puzzles.
        timeout: Seconds for the whole call. If they run out, you get fewer puzzles and a warning.
        client: A Dask client, whose workers then make the puzzles.

    Raises:
        Error: If it is known that no puzzle can meet the request.
    """
    made = _make(n, seed, timeout, max_evaluations, threads, client, exclude, order)
    return made if isinstance(made, list) else _native.lines(as_rows(with_rules(*made)))


def generate_batch(
    n: int,
    *,
    seed: int | None = None,
    timeout: float | None = None,
    max_evaluations: int | None = None,
    threads: int | None = None,
    client: Client | None = None,
    exclude: Puzzles | str | os.PathLike[str] | None = None,
    **order: Unpack[_Order],
) -> NDArray[np.uint8]:
    """`generate` into an array of shape (n, 81), or the like at another size.

    With unusual boxes or ``rules`` it is a `VariantArray`, which remembers them. It takes no
    ``variant``, since an array holds one set of rules.
    """
    if order.get("variant") is not None:
        raise Error("each puzzle of a variant has rules of its own; use generate, not an array")
    made = _make(n, seed, timeout, max_evaluations, threads, client, exclude, order)
    assert not isinstance(made, list)
    return with_rules(*made)


def _make(
    n: int,
    seed: int | None,
    timeout: float | None,
    budget: int | None,
    threads: int | None,
    client: Client | None,
    exclude: Puzzles | str | os.PathLike[str] | None,
    order: _Order,
) -> _native.Stacked | list[Grid]:
    n, seed = _native.whole_number("n", n, 0, _MOST_PUZZLES), _native.seed_or_drawn(seed)
    text = _as_json(dict(order))
    if isinstance(exclude, str | os.PathLike):
        exclude = list(read(exclude))
    excluded = [] if exclude is None else each_puzzle(exclude)
    if client is None:
        made = _native.generate(text, n, seed, timeout, threads, budget, excluded)
    else:
        _native.check_request(text, timeout, threads, budget)
        made = _cluster.make_puzzles(client, text, n, seed, timeout, budget, excluded)
    count = len(made if isinstance(made, list) else made[0])
    if count < n:
        warnings.warn(f"out of time: {count} of {n} puzzles made", RuntimeWarning, 3)
    return made


def _as_json(order: dict[str, Any]) -> str:
    for name, value in order.items():
        if name not in _Order.__annotations__:
            known = ", ".join(_Order.__annotations__)
            raise TypeError(f"there is no argument {name!r}; an order has {known}")
        if name in ("rating", "clues") and np.isscalar(value):
            order[name] = (value, value)
        try:
            json.dumps(order[name], default=_plain, allow_nan=False)
        except (TypeError, ValueError) as error:
            kind = TypeError if isinstance(error, TypeError) else Error
            raise kind(f"{name} cannot be {value!r}") from None
    given = {name: value for name, value in order.items() if value is not None}
    return json.dumps(given, default=_plain)


def _plain(value: object) -> object:
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    raise TypeError
