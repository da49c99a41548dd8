"""Calls on one puzzle."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from . import _native
from ._grid import Grid, Puzzle, Status, sized


@dataclass(slots=True)
class Outcome:
    """What `solve` found. It draws itself in a notebook.

    Attributes:
        status: ``unique``; ``solved``, if uniqueness was not examined; ``multiple``; ``none``;
            ``invalid``, if givens clash; or ``unknown``, if the budget ran out.
        solution: The solution, if the status is ``unique`` or ``solved``.
        solutions: Two of them, if the status is ``multiple``.
        best_grid: The best grid of a run that ended unsolved. It may break rules.
        evaluations, iterations, restarts: The solver's work. The same seed gives the same counts.
        seed: The seed that repeats the run, if the solver draws random numbers.
        puzzle: The puzzle, with its rules and pencil marks.
    """

    status: Status
    solution: Grid | None
    solutions: list[Grid]
    best_grid: Grid | None
    evaluations: int
    iterations: int
    restarts: int
    seed: int | None
    puzzle: Grid = field(repr=False)

    def __setstate__(self, state: tuple[None, dict[str, Any]]) -> None:
        fields = state[1]
        # The first release pickled the puzzle as its text and its box.
        if "_puzzle" in fields:
            fields["puzzle"] = Grid(*fields.pop("_puzzle"))
        for name, value in fields.items():
            setattr(self, name, value)

    def _repr_html_(self) -> str:
        shown: list[Grid | None] = [*self.solutions] or [self.solution or self.best_grid]
        pictures = " ".join(sized(_native.draw(self.puzzle, grid)) for grid in shown)
        return f"<div>{pictures}<p>Status: <b>{self.status}</b></p></div>"


@dataclass(slots=True)
class Count:
    """What `count` found. ``int()`` gives the number.

    Attributes:
        status: As for `Outcome`; ``unknown`` if time ran out short of the limit.
        count: The solutions found, at most the limit.
        complete: Whether every solution was counted.
    """

    status: Status
    count: int
    complete: bool

    def __int__(self) -> int:
        return self.count


@dataclass(slots=True)
class Rating:
    """What `rate` found. Only a puzzle with one solution has figures.

    Attributes:
        status: As for `Outcome`.
        er: The rating of the hardest step, which is the figure usually quoted for a puzzle.
        ep: The rating of the hardest step up to the first digit placed.
        ed: The rating of the first step.
        grade: ``easy``, ``medium``, ``hard``, ``expert``, ``fiendish`` or ``extreme``.
        lower_bound: What the rating is at least, if the ceiling or the timeout cut it short.
        techniques: The techniques that were used, from the easiest to the hardest.
    """

    status: Status
    er: float | None
    ep: float | None
    ed: float | None
    grade: str | None
    lower_bound: float | None
    techniques: list[str]
    _estimate: _native.Estimate = field(repr=False, compare=False)

    @property
    def human_seconds(self) -> int | None:
        """An estimate of a practised player's time on a 9x9 puzzle; rough above a rating of 3."""
        return self._estimate.seconds


def solve(
    puzzle: Puzzle,
    solver: str = "exact",
    seed: int | None = None,
    timeout: float | None = None,
    *,
    first: bool = False,
    max_evaluations: int | None = None,
    threads: int | None = None,
    rules: str | None = None,
) -> Outcome:
    """Solve a puzzle, and prove its solution unique if the solver can.

    A puzzle with no solution, or with several, gives a status and no exception.

    Args:
        puzzle: Text in any format, nested lists or an array.
        solver: A SPEC such as ``"reseda:alpha=0.9"``; `solvers` lists them.
        seed: For a solver that draws random numbers; by default one is drawn.
        timeout: In seconds. By default there is no limit, but stochastic solvers stop after 60.
        first: Stop at the first solution.
        max_evaluations: A limit on the solver's work. Unlike a timeout, it gives the same result
            every time.
        threads: By default all cores. They never change a result.
        rules: Rules beside the puzzle's own, such as ``"diagonal+anti-knight"``.

    Raises:
        Error: If the solver does not support one of the rules; ``exact``, ``sat`` and
            ``backtrack`` support all.
    """
    return _native.solve(puzzle, rules, solver, seed, first, timeout, threads, max_evaluations)


def count(
    puzzle: Puzzle,
    limit: int = 1_000_000,
    *,
    timeout: float | None = None,
    threads: int | None = None,
    rules: str | None = None,
) -> Count:
    """Count a puzzle's solutions, up to ``limit``. ``rules`` are as for `solve`."""
    return _native.count(puzzle, rules, limit, timeout, threads)


def rate(puzzle: Puzzle, *, ceiling: float | None = None, timeout: float | None = None) -> Rating:
    """Rate a puzzle on the scale of Sudoku Explainer. The very hardest take many seconds.

    With a ``ceiling``, it stops as soon as the puzzle is known to rate above that.
    Other sizes and variants are rated on Ninefold's extension of that scale.
    """
    return _native.rate(puzzle, ceiling, timeout)


def canonical(puzzle: Puzzle) -> Grid:
    """The puzzle's canonical form. Two puzzles have the same one if `shuffle` can turn one into
    the other.

    Raises:
        Error: If the puzzle is above 9x9, has pencil marks or rules, or has givens that clash.
    """
    return _native.canonical(puzzle)


def shuffle(puzzle: Puzzle, seed: int | None = None) -> Grid:
    """A random equivalent puzzle: its digits are relabelled, and its rows and columns are moved.

    With the same seed, a puzzle and its solution are shuffled alike. Under a rule that ties
    cells to their places, such as ``diagonal``, only the digits are relabelled.
    """
    return _native.shuffle(puzzle, seed)
