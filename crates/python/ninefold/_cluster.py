"""Work on a Dask cluster. Each task follows from its arguments alone, so Dask can run it again
if its worker dies."""

from __future__ import annotations

import tempfile
import time
import uuid
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _native
from ._function import Caller
from ._grid import Grid

if TYPE_CHECKING:
    from distributed import Client

# Long enough to hide the scheduler's delay, and short enough to lose little with a worker.
_TASK_SECONDS = 0.5
_SHARDS_A_THREAD = 4
# Workers may join after the start, as they do when a cluster starts empty and scales up.
_FEWEST_SHARDS = 64

_Files = dict[str, bytes]


class _Tasks:
    """Submits tasks, and gives each a way to learn that its result is not wanted any more."""

    def __init__(self, client: Client) -> None:
        import distributed

        self.dask: Any = distributed
        self.client: Any = client
        self.over = self.dask.Event(f"ninefold-{uuid.uuid4().hex}", client=client)
        self.pending: deque[Any] = deque()

    def threads(self) -> int:
        return max(1, sum(self.client.nthreads().values()))

    def check(self, callers: dict[str, Caller]) -> None:
        for name, caller in callers.items():
            try:
                self.dask.protocol.pickle.dumps(caller)
            except Exception as error:
                raise TypeError(f"the solver {name} cannot be sent to workers: {error}") from error

    def submit(self, function: Callable[..., object], *arguments: object) -> None:
        self.pending.append(self.client.submit(function, self.over, *arguments, pure=False))


@contextmanager
def _tasks(client: Client) -> Iterator[_Tasks]:
    if not hasattr(client, "nthreads"):
        raise TypeError(f"client must be a Dask Client, not {type(client).__name__}")
    tasks = _Tasks(client)
    try:
        yield tasks
    finally:
        # Dask cannot stop a task that has started.
        if tasks.pending and tasks.client.status == "running":
            tasks.over.set()
            tasks.client.cancel(list(tasks.pending))


def _watch(over: Any) -> Callable[[], None]:
    """A function that raises once the event is set. It asks the scheduler once a second."""
    asked = time.monotonic()

    def tick() -> None:
        nonlocal asked
        if time.monotonic() > asked + 1:
            asked = time.monotonic()
            if over.is_set():
                raise InterruptedError("the caller has gone on")

    return tick


def _pack(folder: Path) -> _Files:
    return {
        name: (folder / name).read_bytes() for name in _native.STORED if (folder / name).exists()
    }


def _unpack(files: _Files, folder: Path) -> Path:
    for name in files.keys() & _native.STORED:
        (folder / name).write_bytes(files[name])
    return folder


def _run_shard(
    over: Any,
    files: _Files,
    shard: tuple[int, int],
    named: list[str],
    callers: dict[str, Caller],
    threads: int,
) -> _Files:
    with tempfile.TemporaryDirectory(prefix="ninefold-") as scratch:
        folder = _unpack(files, Path(scratch))
        _native.run_shard(folder, shard, named, list(callers.items()), threads, _watch(over))
        return _pack(folder)


def run_shards(
    client: Client, folder: Path, named: list[str], callers: dict[str, Caller], threads: int
) -> None:
    """Completes a prepared folder. Each shard is kept as soon as it arrives."""
    with _tasks(client) as tasks:
        tasks.check(callers)
        # Unlike scattered data, a task's result can be had again when its worker dies.
        files = tasks.client.submit(dict, _pack(folder), pure=False)
        count = max(_SHARDS_A_THREAD * tasks.threads(), _FEWEST_SHARDS)
        for index in range(1, count + 1):
            tasks.submit(_run_shard, files, (index, count), named, callers, threads)
        for future in tasks.dask.as_completed(list(tasks.pending)):
            with tempfile.TemporaryDirectory(prefix="ninefold-") as scratch:
                _native.merge(_unpack(future.result(), Path(scratch)), folder)
            tasks.pending.remove(future)
            future.release()


def _run_jobs(over: Any, jobs: list[str], callers: dict[str, Caller]) -> list[str]:
    return _native.run_jobs(jobs, list(callers.items()), _watch(over))


@contextmanager
def job_runner(
    client: Client, callers: dict[str, Caller]
) -> Iterator[Callable[[list[str], Callable[[], bool]], Iterator[str]]]:
    """Gives a function that has workers make one round of a tuning's runs, and yields their results."""

    def run(jobs: list[str], is_stopped: Callable[[], bool]) -> Iterator[str]:
        count = min(len(jobs), 2 * tasks.threads())
        for first in range(count):
            tasks.submit(_run_jobs, jobs[first::count], callers)
        while tasks.pending and not is_stopped():
            with suppress(tasks.dask.TimeoutError):
                waiting = list(tasks.pending)
                for future in tasks.dask.wait(waiting, _TASK_SECONDS, "FIRST_COMPLETED").done:
                    yield from future.result()
                    tasks.pending.remove(future)

    with _tasks(client) as tasks:
        tasks.check(callers)
        yield run


def _make_batches(
    over: Any, order: str, count: int, seed: int, numbers: tuple[int, int], budget: int | None
) -> tuple[list[_native.Packed], float]:
    started = time.monotonic()
    batches = _native.make_batches(order, count, seed, numbers, budget, _watch(over))
    return batches, time.monotonic() - started


def make_puzzles(
    client: Client,
    order: str,
    count: int,
    seed: int,
    timeout: float | None,
    budget: int | None,
    excluded: list[Any],
) -> _native.Stacked | list[Grid]:
    """The run is a series of batches. Workers make stretches of them, which are taken in order."""
    deadline = None if timeout is None else time.monotonic() + timeout
    # Workers do not know the excluded puzzles, and must make enough to spare them.
    wanted = count + len(excluded)

    def batches(tasks: _Tasks) -> Iterator[_native.Packed]:
        issued, stretch, window = 0, 1, 2 * tasks.threads()
        while deadline is None or time.monotonic() < deadline:
            while len(tasks.pending) < window:
                tasks.submit(_make_batches, order, wanted, seed, (issued, issued + stretch), budget)
                issued += stretch
            try:
                left = None if deadline is None else min(1e6, deadline - time.monotonic())
                made, seconds = tasks.pending[0].result(timeout=left)
            except tasks.dask.TimeoutError:
                continue
            tasks.pending.popleft()
            yield from made
            fitting = int(_TASK_SECONDS * len(made) / max(seconds, 1e-6))
            stretch = max(1, min(fitting, 2 * stretch))
            window = 2 * tasks.threads()

    with _tasks(client) as tasks:
        return _native.assemble(order, count, batches(tasks), excluded)
