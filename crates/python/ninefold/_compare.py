"""Experiments."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from . import _cluster, _native
from ._experiment import PuzzleSet, Reported, Solver, build, folder_for, items, several, words

if TYPE_CHECKING:
    from distributed import Client


class Comparison(Reported, dict[str, list[Any]]):
    """An experiment's runs, as columns: ``pandas.DataFrame(it)`` or ``polars.DataFrame(it)``.

    A row has ``solver``, ``puzzle``, ``run``, ``status``, ``success``, ``seconds``,
    ``evaluations``, ``iterations``, ``restarts``, ``cost``, ``repeats`` and ``note``, and its
    puzzle's ``set``, ``added``, ``clues``, ``grid`` and ``label``. It prints as its conclusion
    and main tables, and shows its whole report in a notebook.

    Attributes:
        conclusion: In plain words, as paragraphs.
        summary: The main table, as columns: success rates and times, with intervals; and
            evaluations, if they are the measure.
        html: The report, as a page that needs no other file.
        seed: The seed that repeats the experiment.
    """

    summary: dict[str, list[Any]]


def compare(
    puzzles: PuzzleSet | Mapping[str, PuzzleSet] | None = None,
    solvers: Solver | Iterable[Solver] = (),
    *,
    runs: int | None = None,
    seed: int | None = None,
    timeout: float | None = None,
    max_evaluations: int | None = None,
    sweep: Mapping[str, Iterable[object]] | None = None,
    external: Mapping[str, str] | None = None,
    persistent: Mapping[str, str] | None = None,
    measure: Literal["time", "evaluations"] | None = None,
    columns: Iterable[str] | Mapping[str, Iterable[str]] | None = None,
    first_runs: int | None = None,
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

    A solver may be a function. It gets the puzzle as a `Grid`, with its rules and pencil marks. It
    also gets ``seed``, ``timeout``, ``max_evaluations`` and ``progress``, if it has parameters with
    those names. A sweep can set its other keyword arguments. For a convergence curve, it calls
    ``progress(evaluations, cost)`` whenever it improves; it may pass its grid in place of the cost.

    The function returns a solution or its best grid in any form, None to give up, or ``"none"`` if
    there is no solution. It may also return a pair of that answer and its number of evaluations.
    The answer is checked, and a run may get the status ``wrong``, ``crashed`` or ``timeout``.

    Args:
        puzzles: A list, an array or a file; a dict of such sets by name; or an experiment file,
            whose name ends in ``.toml``. Labels come only from files.
        solvers: Built-in solvers, such as ``"reseda:alpha=0.9"``, and functions. The report calls a
            function by its ``__name__``; pass ``{name: function}`` for another name.
        runs: How many times each solver runs on each puzzle; by default 1.
        seed: The random seed; by default the one stored in ``out``, or a new one.
        timeout: The seconds for one run; by default 60.
        max_evaluations: The limit on a run's work, such as the grids that it scores. Unlike the
            timeout, it gives the same result every time.
        sweep: Values to try, such as ``{"alpha": [0.5, 0.9]}``. Each solver that has the parameter
            runs with each value.
        external: Shell commands as solvers, by name.
        persistent: The same for programs that stay running.
        measure: What solvers are judged by; by default evaluations if they are the budget.
        columns: The columns to show in the summary table, or a dict of such lists by table name.
        first_runs, prove, sample, add_clues, traces, generate, size, parallel, title: As for the
            command.
        out: A folder for the runs and the report. The same call resumes there, and one with
            more solvers, runs or puzzles makes only what is missing.
        threads: The runs at a time; by default one for each core, and one in each Dask task.
        client: A Dask client, whose workers then make the runs.
    """
    experiment, callers = build(
        puzzles,
        solvers,
        external,
        persistent,
        runs=runs,
        first_runs=first_runs,
        seed=seed,
        timeout=timeout,
        max_evaluations=max_evaluations,
        measure=measure,
        prove=prove,
        sample=sample,
        add_clues=add_clues,
        traces=traces,
        generate=generate,
        size=size,
        parallel=parallel,
        title=title,
    )
    for key, values in items("sweep", sweep):
        experiment.sweep(key, words(key, several(f"the sweep of {key}", values), callers))
    choices = columns if isinstance(columns, Mapping | None) else {"summary": columns}
    for table, names in items("columns", choices):
        experiment.choose_columns(table, several("columns", names))

    with folder_for(out) as folder:
        if client is None:
            return _collect(folder, **experiment.run(folder, threads))
        threads = _native.whole_number("threads", 1 if threads is None else threads, 1, 1024)
        _cluster.run_shards(client, folder, experiment.prepare(folder), callers, threads)
        return _collect(folder, **experiment.report(folder))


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
