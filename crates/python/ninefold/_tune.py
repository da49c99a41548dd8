"""The search for a solver's best parameters."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from numbers import Real
from typing import TYPE_CHECKING, Any, Literal

from . import _cluster, _native
from ._error import Error
from ._experiment import PuzzleSet, Reported, Solver, build, folder_for, items, several, words
from ._function import Caller, from_word

if TYPE_CHECKING:
    from distributed import Client


class Tuned(Reported):
    """What `tune` found. It prints as its conclusion and main tables.

    Attributes:
        best: The SPEC that won the search.
        parameters: Each key that was searched, with its best value. For a function,
            ``functools.partial(function, **parameters)`` is the tuned solver.
        summary: The test of the best SPEC against the default, on puzzles that the search never
            saw. ``gain`` is the default's expected time or evaluations divided by the best SPEC's.
            ``gain_low`` and ``gain_high`` are its 95% interval.
        conclusion: In plain words, as paragraphs.
        html: The report, as a page that needs no other file.
        seed: The seed that repeats the search.
    """

    best: str
    parameters: dict[str, Any]
    summary: dict[str, Any]


def tune(
    puzzles: PuzzleSet | Mapping[str, PuzzleSet],
    solver: Solver | None = None,
    *,
    budget: int,
    ranges: Mapping[str, str | Iterable[object]] | None = None,
    unseen: float | None = None,
    seed: int | None = None,
    timeout: float | None = None,
    max_evaluations: int | None = None,
    measure: Literal["time", "evaluations"] | None = None,
    external: Mapping[str, str] | None = None,
    persistent: Mapping[str, str] | None = None,
    sample: int | None = None,
    out: str | os.PathLike[str] | None = None,
    threads: int | None = None,
    client: Client | None = None,
) -> Tuned:
    """Search for one solver's best parameters, and test them against its defaults.

    Args:
        puzzles, solver, external, persistent: As for `compare`, but only one solver. A function's
            parameters are its keyword arguments.
        budget: The most runs to make, including those of the final test.
        ranges: The keys to search. Each has a tuple of its lowest and highest number, a list of
            choices, or a text such as ``"auto,2..200"``. By default every key is searched around
            its default.
        unseen: The share of the puzzles to keep for the final test; by default 0.3.
        timeout: The seconds for one run; by default 1, or 60 with ``max_evaluations``.
        seed, max_evaluations, measure, sample, threads: As for `compare`.
        out: A folder for the runs and the report. The same call resumes there.
        client: A Dask client, whose workers then make the runs.
    """
    experiment, callers = build(
        puzzles,
        () if solver is None else solver,
        external,
        persistent,
        seed=seed,
        timeout=timeout,
        max_evaluations=max_evaluations,
        measure=measure,
        sample=sample,
    )
    spelt = [(key, _range(key, values, callers)) for key, values in items("ranges", ranges)]
    cluster = nullcontext() if client is None else _cluster.job_runner(client, callers)
    result = Tuned()
    with folder_for(out) as folder, cluster as run_jobs:
        result.best, values, report = _native.tune(
            experiment, folder, budget, spelt, unseen, threads, run_jobs
        )
        result.html = (folder / "report.html").read_text(encoding="utf-8")
        result.seed = json.loads((folder / "tuning.json").read_text(encoding="utf-8-sig"))["seed"]
    caller = next(iter(callers.values()), None)
    result.parameters = {
        key: caller.value(key, text) if caller else from_word(text) for key, text in values
    }
    result.summary = json.loads(report["table"].split("\n")[0])
    result.conclusion, result._text = report["conclusion"], report["text"]
    return result


def _range(key: str, values: object, callers: dict[str, Caller]) -> str:
    if isinstance(values, str):
        return values
    choices = several(f"the range of {key}", values)
    are_numbers = all(isinstance(own, Real) and not isinstance(own, bool) for own in choices)
    if isinstance(values, tuple) and len(choices) == 2 and are_numbers:
        return f"{choices[0]}..{choices[1]}"
    spelt = words(key, choices, callers)
    if any("," in text or ".." in text for text in spelt):
        raise Error(f"the choices of {key} must print without ',' and '..', unlike {values!r}")
    return ",".join(spelt)
