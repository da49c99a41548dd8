from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeAlias, TypedDict, final, type_check_only

import numpy as np
from numpy.typing import NDArray

from ._grid import Box, Grid, Puzzle
from ._read import Record
from ._rows import Rows
from ._score import Score
from ._single import Count, Outcome, Rating

_Digits: TypeAlias = NDArray[np.uint8]
_Tick: TypeAlias = Callable[[], None] | None
Stacked: TypeAlias = tuple[_Digits, str | None]

@type_check_only
class Packed(TypedDict):
    puzzles: bytes
    lines: list[str]
    canonical_forms: bytes
    audited: int
    ambiguous: int

@type_check_only
class _Written(TypedDict):
    text: str
    conclusion: list[str]
    table: str

@type_check_only
class _Taught(TypedDict):
    fields: dict[str, Any]
    verdict: str | None
    next: Grid
    pictures: Pictures

VERSION: str
STORED: list[str]

@final
class Estimate:
    @property
    def seconds(self) -> int | None: ...

@final
class Credit:
    @property
    def cells_right(self) -> int | None: ...
    @property
    def credit(self) -> float: ...

@final
class Pictures:
    def __getitem__(self, index: int, /) -> str: ...

@final
class Listed:
    def __new__(cls, puzzles: Iterable[Any], boxes: Box | None, rules: str | None) -> Listed: ...
    @property
    def side(self) -> int: ...

@final
class Records:
    def __new__(
        cls,
        name: str,
        source: str | Callable[[int], bytes],
        column: str | None,
        boxes: Box | None,
        rules: str | None,
    ) -> Records: ...
    def all(self) -> list[Record]: ...
    def stack(self) -> Stacked: ...
    def remarks(self) -> list[str]: ...

@final
class Experiment:
    def __new__(cls, file: object) -> Experiment: ...
    def add_puzzles(self, set: str, puzzles: Iterable[Puzzle]) -> int: ...
    def add_records(self, set: str, records: Records) -> int: ...
    def add_solver(self, spec: str) -> None: ...
    def add_external(self, name: str, command: str) -> None: ...
    def add_persistent(self, name: str, command: str) -> None: ...
    def choose_columns(self, table: str, columns: list[str]) -> None: ...
    def add_function(self, name: str, caller: Callable[..., object]) -> None: ...
    def sweep(self, key: str, values: list[str]) -> None: ...
    def set(self, key: str, value: object) -> None: ...
    def prepare(self, folder: Path) -> list[str]: ...
    def report(self, folder: Path) -> _Written: ...
    def run(self, folder: Path, threads: int | None) -> _Written: ...

def whole_number(name: str, value: int, least: int, most: int) -> int: ...
def seed_or_drawn(seed: int | None) -> int: ...
def rules_of(puzzle: Puzzle) -> str: ...
def grid(puzzle: Puzzle, boxes: Box | None, rules: str | None) -> Grid: ...
def lines(puzzles: Rows) -> list[Grid]: ...
def digits_of(puzzle: Puzzle) -> Stacked: ...
def draw(puzzle: Puzzle, filled: Puzzle | None) -> str: ...
def solvers() -> list[dict[str, Any]]: ...
def call(
    name: str, puzzle: Puzzle, rules: str | None, request: dict[str, Any], timeout: float | None
) -> Any: ...
def solve(
    puzzle: Puzzle,
    rules: str | None,
    solver: str,
    seed: int | None,
    first: bool,
    timeout: float | None,
    threads: int | None,
    max_evaluations: int | None,
) -> Outcome: ...
def count(
    puzzle: Puzzle, rules: str | None, limit: int, timeout: float | None, threads: int | None
) -> Count: ...
def rate(puzzle: Puzzle, ceiling: float | None, timeout: float | None) -> Rating: ...
def canonical(puzzle: Puzzle) -> Grid: ...
def shuffle(puzzle: Puzzle, seed: int | None) -> Grid: ...
def teach(
    puzzle: Puzzle, is_hint: bool, techniques: str | None, states: bool, timeout: float | None
) -> _Taught: ...
def score(puzzle: Puzzle, reply: object, rules: str | None) -> Score: ...
def score_batch(
    puzzles: list[Any], replies: list[object], rules: str | None
) -> tuple[list[Grid | None], list[float]]: ...

# Each of these three gives the fields of its public result, by name.
def solve_batch(
    puzzles: Rows,
    solver: str,
    seed: int | None,
    first: bool,
    timeout: float | None,
    threads: int | None,
    max_evaluations: int | None,
) -> dict[str, Any]: ...
def count_batch(
    puzzles: Rows, limit: int, timeout: float | None, threads: int | None
) -> dict[str, Any]: ...
def rate_batch(
    puzzles: Rows,
    ceiling: float | None,
    timeout: float | None,
    threads: int | None,
) -> dict[str, Any]: ...
def canonical_batch(puzzles: Rows, threads: int | None) -> Stacked: ...
def shuffle_batch(puzzles: Rows, seed: int | None, threads: int | None) -> Stacked: ...
def check_request(
    request: str, timeout: float | None, threads: int | None, max_evaluations: int | None
) -> None: ...
def generate(
    request: str,
    count: int,
    seed: int,
    timeout: float | None,
    threads: int | None,
    max_evaluations: int | None,
    excluded: list[Any],
) -> Stacked | list[Grid]: ...
def make_batches(
    request: str,
    count: int,
    seed: int,
    numbers: tuple[int, int],
    max_evaluations: int | None,
    tick: _Tick,
) -> list[Packed]: ...
def assemble(
    request: str, count: int, packed: Iterable[Packed], excluded: list[Any]
) -> Stacked | list[Grid]: ...
def run_shard(
    folder: Path,
    shard: tuple[int, int],
    named: list[str],
    callers: list[tuple[str, Any]],
    threads: int,
    tick: _Tick,
) -> None: ...
def merge(shard: Path, out: Path) -> None: ...
def tune(
    experiment: Experiment,
    folder: Path,
    budget: int,
    ranges: list[tuple[str, str]],
    unseen: float | None,
    threads: int | None,
    cluster: Callable[[list[str], Callable[[], bool]], Iterable[str]] | None,
) -> tuple[str, list[tuple[str, str]], _Written]: ...
def run_jobs(jobs: list[str], callers: list[tuple[str, Any]], tick: _Tick) -> list[str]: ...
def columns(folder: Path) -> tuple[int, dict[str, list[Any]]]: ...
