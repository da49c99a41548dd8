"""A Python function as a solver: timed, and stopped when it is overdue."""

import ctypes
import inspect
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from numbers import Real
from time import perf_counter
from typing import Any, Literal, NamedTuple

from . import _native
from ._grid import Grid

# Two functions at a time would share the GIL, and each would seem half as fast.
_TURN = threading.Lock()
_TICK = 0.05
_OFFERED = {"seed", "timeout", "max_evaluations", "progress"}


def word(value: object) -> str:
    """A value as a SPEC spells it."""
    return str(value).lower() if str(value) in ("True", "False", "None") else str(value).strip()


def from_word(text: str) -> object:
    for kind in (int, float):
        with suppress(ValueError):
            return kind(text)
    return {"true": True, "false": False, "none": None}.get(text, text)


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
            declared = list(inspect.signature(function).parameters.values())
        except ValueError:
            declared = []
        # `progress=False` is a switch of the function's own, and asks for no reporter.
        self.keywords = {
            own.name
            for own in declared
            if own.name in _OFFERED and (own.name != "progress" or own.default in (own.empty, None))
        }
        is_set = _OFFERED | set(function.keywords if isinstance(function, partial) else ())
        by_name = (inspect.Parameter.POSITIONAL_OR_KEYWORD, inspect.Parameter.KEYWORD_ONLY)
        self.defaults = {
            own.name: own.default
            for own in declared[1:]
            if own.kind in by_name and own.name not in is_set
        }
        # The lab knows values only as words. These are the objects that the caller spelt so.
        self.objects: dict[tuple[str, str], object] = {}

    @property
    def parameters(self) -> list[tuple[str, str | None]]:
        """Each key, with its default as a word."""

        def spelt(default: object) -> str | None:
            if default is inspect.Parameter.empty:
                return None
            return word(default) if isinstance(default, Real | str | None) else "default"

        return [(key, spelt(default)) for key, default in self.defaults.items()]

    def value(self, key: str, text: str) -> object:
        """The object that a word stands for."""
        default = self.defaults.get(key)
        if (key, text) in self.objects:
            return self.objects[key, text]
        if (key, text) in self.parameters:
            return default
        value = text if isinstance(default, str) else from_word(text)
        return float(value) if isinstance(default, float) and isinstance(value, int) else value

    def __call__(
        self,
        puzzle: Grid,
        seed: int,
        timeout: float,
        max_evaluations: int | None,
        progress: Callable[[int, object], None],
        values: list[tuple[str, str]],
        is_stopped: Callable[[], bool],
    ) -> Reply:
        offered = {
            "seed": seed,
            "timeout": timeout,
            "max_evaluations": max_evaluations,
            "progress": progress,
        }
        keywords: dict[str, object] = {name: offered[name] for name in self.keywords}
        keywords.update({key: self.value(key, text) for key, text in values})
        run = _Run(self.function, puzzle, keywords)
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
