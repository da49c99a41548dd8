import csv
import pickle
import sys
import threading
import time

import ninefold
import numpy as np
import pandas as pd
import polars as pl
import pytest
from conftest import ROOT
from samples import EASY, HARD, IMPOSSIBLE, SOLVED, rows, without_times


def test_columns_are_the_runs_of_the_command(command, tmp_path):
    experiment = tmp_path / "experiment.toml"
    (tmp_path / "easy.txt").write_text("\n".join(ninefold.generate(3, difficulty="easy", seed=1)))
    experiment.write_text(
        'puzzles = ["easy.txt"]\nsolvers = ["exact", "reseda"]\nruns = 2\nseed = 4\nmax-evaluations = 3000\nadd-clues = [0, 20]\n[sweep]\nalpha = [0.5, 0.9]\n'
    )
    command("compare", experiment, "--out", tmp_path / "out")
    with open(tmp_path / "out/runs.csv") as file:
        stored = {
            (r["solver"], int(r["puzzle"]), int(r["run"]), r["status"], int(r["evaluations"]))
            for r in csv.DictReader(file)
        }
    settings = {"runs": 2, "seed": 4, "max_evaluations": 3000, "add_clues": [0, 20]}
    for result in [
        ninefold.compare(experiment),
        ninefold.compare(
            ninefold.read_batch(tmp_path / "easy.txt"),
            ["exact", "reseda"],
            sweep={"alpha": np.array([0.5, 0.9])},
            **settings,
        ),
    ]:
        names = ["solver", "puzzle", "run", "status", "evaluations"]
        assert set(pl.DataFrame(result).select(names).rows()) == stored and len(stored) == 36
        frame = pd.DataFrame(result)
        assert (frame.clues == 81 - frame.grid.str.count(r"\.")).all()
        assert (frame.added == np.where(frame.puzzle % 2, 0, 20)).all()
        assert len(pl.DataFrame(result.summary)) == 3 and result.conclusion[0][:30] in result.html
        again = pickle.loads(pickle.dumps(result))
        assert (again, again.seed, repr(again)) == (result, 4, repr(result))


def test_a_function_is_judged():
    stopped = threading.Event()

    def spins(puzzle):
        try:
            while True:
                pass
        finally:
            stopped.set()

    functions = {
        "text": (lambda puzzle: SOLVED, "solved", ""),
        "array": (lambda puzzle: (np.array(rows(SOLVED)), 12), "solved", ""),
        "spends": (
            lambda puzzle, max_evaluations: (SOLVED, max_evaluations + 1),
            "unknown",
            "too many",
        ),
        "uncounted": (lambda puzzle: (SOLVED, None), "solved", ""),
        "miscounts": (lambda puzzle: (SOLVED, -1), "crashed", "its evaluations"),
        "quits": (lambda puzzle: None, "unknown", ""),
        "echoes": (lambda puzzle: puzzle, "unknown", "blanks"),
        "denies": (lambda puzzle: "none", "wrong", "there is a solution"),
        "babbles": (lambda puzzle: 42, "wrong", "no grid"),
        "=raises": (lambda puzzle: 1 / 0, "crashed", "ZeroDivisionError"),
        "spins": (spins, "timeout", ""),
        "sleeps": (lambda puzzle: threading.Event().wait(), "timeout", ""),
    }
    solvers = {name: own[0] for name, own in functions.items()}
    result = ninefold.compare([HARD], solvers, timeout=0.5, max_evaluations=100)
    assert result["solver"] == list(functions) and result["evaluations"][:2] == [None, 12]
    for (_, status, cause), found, note in zip(
        functions.values(), result["status"], result["note"]
    ):
        assert found == status and cause in note
    assert stopped.wait(30)
    assert ninefold.compare([IMPOSSIBLE], lambda puzzle: "none")["success"] == [True]


def test_functions_take_turns_with_seeds_that_repeat(tmp_path):
    busy, calls = threading.Lock(), []

    def mine(puzzle, seed):
        assert busy.acquire(blocking=False)
        calls.append(seed)
        time.sleep(0.002)
        busy.release()
        return SOLVED, seed

    first = ninefold.compare([HARD], mine, runs=8, threads=4, out=tmp_path)
    assert first["success"] == [True] * 8 and len(set(calls)) == 8
    assert ninefold.compare([HARD], mine, runs=8, out=tmp_path) == first and len(calls) == 8
    assert without_times(ninefold.compare([HARD], mine, runs=8, seed=first.seed)) == without_times(
        first
    )


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ({"puzzles": []}, ValueError, "no puzzle"),
        ({"puzzles": [EASY, "12"]}, ValueError, "row 1"),
        ({"puzzles": 5}, TypeError, "puzzles"),
        ({"puzzles": ROOT / "absent.txt"}, FileNotFoundError, "absent"),
        ({"puzzles": ROOT / "absent.toml"}, OSError, "absent"),
        ({"solvers": []}, ValueError, "no solver"),
        ({"solvers": [5]}, TypeError, "a solver is"),
        ({"solvers": ["exact", "exact"]}, ValueError, "twice"),
        ({"runs": 0}, ValueError, "runs"),
        ({"runs": -1}, ValueError, "runs"),
        ({"sweep": {"patience": 5}}, TypeError, "patience"),
        ({"add_clues": 5}, TypeError, "add_clues"),
    ],
)
def test_a_bad_experiment_is_refused(arguments, error, words):
    with pytest.raises(error, match=words):
        ninefold.compare(**{"puzzles": [EASY], "solvers": ["exact"], **arguments})


def test_sets_keep_their_names_and_boxes():
    puzzles = ninefold.generate(3, box=(3, 2), seed=1)
    result = ninefold.compare({0: pd.Series(puzzles, dtype=object), 1: puzzles}, "exact")
    assert (result["set"], result["status"]) == (["0"] * 3 + ["1"] * 3, ["solved"] * 6)


def test_a_function_has_parameters_progress_and_a_best_grid(tmp_path):
    near = SOLVED[1] + SOLVED[0] + SOLVED[2:]
    cost, seen = 2, []

    def mine(puzzle, progress, alpha=0.1, *, moves=(), verbose=False):
        seen.append((alpha, moves))
        progress(1, np.int64(40))
        progress(5, rows(near))
        return (SOLVED, 9) if alpha == 1 else (near, 50)

    sweep = {"alpha": [0.5, 1], "moves": [("swap", 2)]}
    empty = "." * 81
    result = ninefold.compare(
        [empty],
        [mine, "reseda"],
        sweep=sweep,
        max_evaluations=50,
        out=tmp_path,
        columns=["solver", "expected"],
    )
    assert sorted(seen) == [(0.5, ("swap", 2)), (1, ("swap", 2))] and len(result["solver"]) == 4
    assert (result["status"][:2], result["cost"][0]) == (["unknown", "solved"], cost)
    points = pd.read_csv(tmp_path / "traces.csv").query("algname.str.startswith('mine:alpha=1')")
    assert list(zip(points.neval, points.fval)) == [(1, 40), (5, cost), (9, 0)]
    assert result.summary["expected_evaluations"][0] == 9 and "runs" not in result.summary

    careless = ninefold.compare([HARD], lambda puzzle, progress: progress(1, 2.5))
    assert careless["status"] == ["crashed"] and "whole number" in careless["note"][0]
    assert ninefold.compare([HARD], lambda puzzle, progress=False: progress or SOLVED)["success"][0]
    with pytest.raises(ValueError, match="heat has no value"):
        ninefold.compare([HARD], lambda puzzle, heat: None)


def test_the_example_program_is_a_sound_entrant():
    command = f'"{sys.executable}" "{ROOT}/examples/anneal.py" {{T=0.3}}'
    puzzles = ninefold.generate(2, clues=45, seed=1)
    result = ninefold.compare(puzzles, persistent={"mine": command}, max_evaluations=9000, seed=1)
    assert result["status"] == ["solved"] * 2 and "Note:" not in repr(result)
