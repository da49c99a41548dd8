"""A Python function as a solver: timed, and stopped when it is overdue."""

import ctypes
import inspect
import threading
from collections.abc import Callable
from functools import partial
from time import perf_counter
from typing import Any, Literal, NamedTuple

from . import _native
from ._grid import Grid

# Two functions at a time would share the GIL, and each would seem half as fast.
_TURN = threading.Lock()
_TICK = 0.05


class Reply(NamedTuple):
    """How a run went. ``value`` is the function's answer, or the text of its exception."""

    ending: Literal["returned", "raised", "overdue"]
    value: object
    seconds: float
    evaluations: int | None = None


class Caller:
    """What the lab calls for each run. It can be pickled for a cluster, if the function can."""

    def __init__(self, function: Callable[..., object]) -> None:
        self.function = function
        try:
            names = set(inspect.signature(function).parameters)
        except ValueError:
            names = set()
        self.keywords = names & {"seed", "timeout", "max_evaluations"}

    def __call__(
        self,
        puzzle: Grid,
        seed: int,
        timeout: float,
        max_evaluations: int | None,
        is_stopped: Callable[[], bool],
    ) -> Reply:
        offered = {"seed": seed, "timeout": timeout, "max_evaluations": max_evaluations}
        run = _Run(self.function, puzzle, {name: offered[name] for name in self.keywords})
        with _TURN:
            if not is_stopped():
                run.start()
                deadline = perf_counter() + timeout
                while run.is_alive() and not is_stopped() and perf_counter() < deadline:
                    run.join(min(_TICK, deadline - perf_counter()))
                run.stop()
        return run.reply or Reply("overdue", None, timeout)


class _Run(threading.Thread):
    """A thread of its own lets the experiment go on, even if the function never returns."""

    def __init__(self, function: Callable[..., object], puzzle: Grid, keywords: dict[str, Any]):
        super().__init__(daemon=True)
        self.call = partial(function, puzzle, **keywords)
        self.reply: Reply | None = None
        self.guard = threading.Lock()
        self.is_over = False

    def run(self) -> None:
        started = perf_counter()
        try:
            answer, evaluations = self.call(), None
            seconds = perf_counter() - started
            if isinstance(answer, tuple) and len(answer) == 2:
                answer, evaluations = answer[0], _count(answer[1])
            reply = Reply("returned", answer, seconds, evaluations)
        except BaseException as error:  # noqa: BLE001
            reply = Reply("raised", f"{type(error).__name__}: {error}", perf_counter() - started)
        with self.guard:
            if not self.is_over:
                self.reply, self.is_over = reply, True

    def stop(self) -> None:
        with self.guard:
            if self.is_over or not self.is_alive():
                return
            self.is_over = True
            thread, exception = ctypes.c_ulong(self.ident or 0), ctypes.py_object(SystemExit)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, exception)
        self.join(_TICK)


def _count(evaluations: Any) -> int | None:
    if evaluations is None:
        return None
    return _native.whole_number("its evaluations", evaluations, 0, 2**64 - 1)
