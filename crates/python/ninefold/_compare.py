"""Experiments."""

from __future__ import annotations

import json
import os
import tempfile
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from . import _cluster, _native
from ._error import Error
from ._function import Caller
from ._read import is_path, opened
from ._rows import Puzzles, as_rows

if TYPE_CHECKING:
    from distributed import Client

_Solver: TypeAlias = str | Callable[..., object] | Mapping[str, Callable[..., object]]
_Set: TypeAlias = str | os.PathLike[str] | Puzzles


class Comparison(dict[str, list[Any]]):
    """An experiment's runs, as columns: ``pandas.DataFrame(it)`` or ``polars.DataFrame(it)``.

    A row has ``solver``, ``puzzle``, ``run``, ``status``, ``success``, ``seconds``,
    ``evaluations``, ``iterations``, ``restarts``, ``cost``, ``repeats`` and ``note``, and its
    puzzle's ``set``, ``added``, ``clues``, ``grid`` and ``label``. It prints as its conclusion
    and main tables, and shows its whole report in a notebook.

    Attributes:
        conclusion: In plain words, as paragraphs.
        summary: The main table, as columns: success rates and times, with intervals.
        html: The report, as a page that needs no other file.
        seed: The seed that repeats the experiment.
    """

    conclusion: list[str]
    summary: dict[str, list[Any]]
    html: str
    seed: int
    _text: str

    def __repr__(self) -> str:
        return self._text

    def _repr_html_(self) -> str:
        style = "width:100%;height:40em;border:0;background:#fff"
        return f'<div><iframe sandbox style="{style}" srcdoc="{escape(self.html)}"></iframe></div>'


def compare(
    puzzles: _Set | Mapping[str, _Set] | None = None,
    solvers: _Solver | Iterable[_Solver] = (),
    *,
    runs: int | None = None,
    seed: int | None = None,
    timeout: float | None = None,
    max_evaluations: int | None = None,
    sweep: Mapping[str, Iterable[object]] | None = None,
    external: Mapping[str, str] | None = None,
    prove: bool | None = None,
    sample: int | None = None,
    add_clues: Iterable[int] | None = None,
    traces: int | None = None,
    generate: int | None = None,
    size: int | None = None,
    parallel: Iterable[int] | None = None,
    title: str | None = None,
    out: str | os.PathLike[str] | None = None,
    threads: int | None = None,
    client: Client | None = None,
) -> Comparison:
    """Run solvers on puzzles, and compare them with statistics.

    A function among the solvers gets the puzzle as a `Grid`, with its rules and pencil marks, and
    also ``seed``, ``timeout`` and ``max_evaluations`` if it has such parameters.
    It returns a solution in any form, None to give
    up, or ``"none"`` if there is none; or a pair of that and its evaluations. Its answer is
    checked. A run of it may have the status ``wrong``, ``crashed`` or ``timeout``.

    Args:
        puzzles: A list, an array or a file; a dict of such sets by name; or an experiment file,
            whose name ends in ``.toml``. Labels come only from files.
        solvers: SPECs and functions. A function goes by its ``__name__``, or is entered as
            ``{name: function}``.
        runs: For each solver and puzzle; by default 1.
        seed: By default that of ``out``, or drawn.
        timeout: The seconds for one run; by default 60.
        max_evaluations: A budget for one run that, unlike the timeout, repeats exactly.
        sweep: Values for keys. Each solver that has the key runs with each value.
        external: Shell commands as solvers, by name.
        prove, sample, add_clues, traces, generate, size, parallel, title: As for the command.
        out: A folder for the runs and the report. The same call resumes there.
        threads: The runs at a time; by default one for each core, and one in each Dask task.
        client: A Dask client, whose workers then make the runs.
    """
    is_file = isinstance(puzzles, str | os.PathLike) and os.fspath(puzzles).lower().endswith(
        ".toml"
    )
    experiment = _native.Experiment(puzzles if is_file else None)
    if puzzles is not None and not is_file:
        _add_sets(experiment, puzzles)
    callers = _add_solvers(experiment, solvers)
    for name, command in _items("external", external):
        experiment.add_external(name, command)
    for key, values in _items("sweep", sweep):
        experiment.sweep(key, [_word(value) for value in _several(f"the sweep of {key}", values)])
    settings = {
        "runs": runs,
        "seed": seed,
        "timeout": timeout,
        "max_evaluations": max_evaluations,
        "prove": prove,
        "sample": sample,
        "add_clues": add_clues,
        "traces": traces,
        "generate": generate,
        "size": size,
        "parallel": parallel,
        "title": title,
    }
    for key, value in settings.items():
        if value is not None:
            experiment.set(key, _several(key, value) if key in ("add_clues", "parallel") else value)

    with ExitStack() as stack:
        scratch = tempfile.TemporaryDirectory
        folder = Path(stack.enter_context(scratch(prefix="ninefold-")) if out is None else out)
        if client is None:
            return _collect(folder, **experiment.run(folder, threads))
        threads = _native.whole_number("threads", 1 if threads is None else threads, 1, 1024)
        experiment.prepare(folder)
        _cluster.run_shards(client, folder, callers, threads)
        return _collect(folder, **_native.report(folder))


def _items(name: str, mapping: object) -> Iterable[tuple[str, Any]]:
    if not isinstance(mapping, Mapping | None):
        raise TypeError(f"{name} must be a dict, not {type(mapping).__name__}")
    return (mapping or {}).items()


def _several(name: str, values: object) -> list[Any]:
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise TypeError(f"{name} must be a list, not {type(values).__name__}")
    return list(values)


def _word(value: object) -> str:
    return str(value).lower() if str(value) in ("True", "False", "None") else str(value)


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
            count = experiment.add_puzzles(label, _several("puzzles", one))
        if count == 0:
            raise Error(f"the set {label!r} holds no puzzle")


def _add_solvers(experiment: _native.Experiment, solvers: Any) -> dict[str, Caller]:
    callers = {}
    entries = [solvers] if isinstance(solvers, str | Mapping) or callable(solvers) else solvers
    for entry in _several("solvers", entries):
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


def _collect(folder: Path, text: str, conclusion: list[str], table: str) -> Comparison:
    seed, columns = _native.columns(folder)
    rows = [json.loads(line) for line in table.split("\n") if line]
    result = Comparison(columns)
    result.summary = {name: [row[name] for row in rows] for name in (rows[0] if rows else ())}
    for values in result.summary.values():
        # Polars takes a column's type from its first value.
        if any(isinstance(value, float) for value in values):
            values[:] = [float(value) if isinstance(value, int) else value for value in values]
    result.conclusion, result.seed, result._text = conclusion, seed, text
    result.html = (folder / "report.html").read_text(encoding="utf-8")
    return result
