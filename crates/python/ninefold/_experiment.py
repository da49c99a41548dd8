"""What `compare` and `tune` share: puzzles, solvers and settings become an experiment."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from html import escape
from pathlib import Path
from typing import Any, TypeAlias

from . import _native
from ._error import Error
from ._function import Caller, word
from ._read import is_path, opened
from ._rows import Puzzles, as_rows

Solver: TypeAlias = str | Callable[..., object] | Mapping[str, Callable[..., object]]
PuzzleSet: TypeAlias = str | os.PathLike[str] | Puzzles


class Reported:
    """A result that prints as its conclusion and main tables, and shows its report in a notebook."""

    conclusion: list[str]
    html: str
    seed: int
    _text: str

    def __repr__(self) -> str:
        return self._text

    def _repr_html_(self) -> str:
        style = "width:100%;height:40em;border:0;background:#fff"
        return f'<div><iframe sandbox style="{style}" srcdoc="{escape(self.html)}"></iframe></div>'


def build(
    puzzles: object, solvers: object, external: object, persistent: object, **settings: object
) -> tuple[_native.Experiment, dict[str, Caller]]:
    """The experiment, and the callers of its functions by name. Settings that are None are left out."""
    is_file = isinstance(puzzles, str | os.PathLike) and os.fspath(puzzles).lower().endswith(
        ".toml"
    )
    experiment = _native.Experiment(puzzles if is_file else None)
    if puzzles is not None and not is_file:
        _add_sets(experiment, puzzles)
    callers = _add_solvers(experiment, solvers)
    for name, command in items("external", external):
        experiment.add_external(name, command)
    for name, command in items("persistent", persistent):
        experiment.add_persistent(name, command)
    for key, value in settings.items():
        if value is not None:
            experiment.set(key, several(key, value) if key in ("add_clues", "parallel") else value)
    return experiment, callers


def words(key: str, values: list[object], callers: dict[str, Caller]) -> list[str]:
    """A key's values as words. The functions will get the objects themselves."""
    for caller in callers.values():
        caller.objects.update({(key, word(value)): value for value in values})
    return [word(value) for value in values]


@contextmanager
def folder_for(out: str | os.PathLike[str] | None) -> Iterator[Path]:
    if out is not None:
        yield Path(out)
        return
    with tempfile.TemporaryDirectory(prefix="ninefold-") as scratch:
        yield Path(scratch)


def items(name: str, mapping: object) -> Iterable[tuple[str, Any]]:
    if not isinstance(mapping, Mapping | None):
        raise TypeError(f"{name} must be a dict, not {type(mapping).__name__}")
    return (mapping or {}).items()


def several(name: str, values: object) -> list[Any]:
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise TypeError(f"{name} must be a list, not {type(values).__name__}")
    return list(values)


def _add_sets(experiment: _native.Experiment, puzzles: Any) -> None:
    for name, one in puzzles.items() if isinstance(puzzles, Mapping) else [(None, puzzles)]:
        is_file = isinstance(one, os.PathLike) or (isinstance(one, str) and is_path(one))
        label = str((os.path.basename(one) if is_file else "puzzles") if name is None else name)
        if isinstance(one, str | os.PathLike):
            with opened(one) as records:
                count = experiment.add_records(label, records)
        elif hasattr(one, "__array__"):
            count = experiment.add_puzzles(label, _native.lines(as_rows(one)))
        else:
            count = experiment.add_puzzles(label, several("puzzles", one))
        if count == 0:
            raise Error(f"the set {label!r} holds no puzzle")


def _add_solvers(experiment: _native.Experiment, solvers: Any) -> dict[str, Caller]:
    callers = {}
    entries = [solvers] if isinstance(solvers, str | Mapping) or callable(solvers) else solvers
    for entry in several("solvers", entries):
        if isinstance(entry, str):
            experiment.add_solver(entry)
            continue
        default = getattr(getattr(entry, "func", entry), "__name__", type(entry).__name__)
        for name, function in entry.items() if isinstance(entry, Mapping) else [(default, entry)]:
            if isinstance(function, str) and function == name:
                experiment.add_solver(function)
            elif callable(function):
                callers[name] = Caller(function)
                experiment.add_function(name, callers[name])
            else:
                raise TypeError(
                    f"a solver is a SPEC, a function or {{name: function}}, not {function!r}"
                )
    return callers
