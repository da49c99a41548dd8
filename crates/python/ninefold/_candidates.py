"""The digits that some solution has in each cell."""

from dataclasses import dataclass

from . import _native
from ._grid import Puzzle, Status


@dataclass(slots=True)
class TrueCandidates:
    """What `candidates` found.

    Attributes:
        status: As for `Outcome`; ``"unknown"`` if time ran out.
        complete: False if time ran out.
        candidates: For each cell, in reading order, the digits that some solution has there.
        undecided: For each cell, the digits that were still in doubt when time ran out.
    """

    status: Status
    complete: bool
    candidates: list[list[int]]
    undecided: list[list[int]]


def candidates(
    puzzle: Puzzle, *, timeout: float | None = None, rules: str | None = None
) -> TrueCandidates:
    """Find each cell's true candidates: the digits that some solution has there.

    Args:
        puzzle: As for `solve`.
        timeout: In seconds. When it ends the work, the result has what was known by then.
        rules: As for `solve`.
    """
    return TrueCandidates(**_native.call("candidates", puzzle, rules, {}, timeout))
