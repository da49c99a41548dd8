import copy
import pickle
import re
from dataclasses import asdict
from xml.etree import ElementTree

import ninefold
import numpy as np
import pandas as pd
import pytest
from samples import AMBIGUOUS, CLASHING, EASY, HARD, IMPOSSIBLE, SOLVED, digits, rows


@pytest.mark.parametrize(
    "puzzle",
    [
        HARD,
        HARD.replace(".", "0") + "\n",
        "\n".join(" ".join(map(str, row)) for row in rows(HARD)),
        digits(HARD),
        rows(HARD),
        tuple(map(tuple, rows(HARD))),
        [[digit or None for digit in row] for row in rows(HARD)],
        [list(HARD[start : start + 9]) for start in range(0, 81, 9)],
        [HARD[start : start + 9] for start in range(0, 81, 9)],
        list(np.array(rows(HARD))),
        np.asfortranarray(rows(HARD)),
        np.array(rows(HARD)).T.copy().T,
        np.ma.masked_equal(np.array([digit or 7777 for digit in digits(HARD)]), 7777),
        pd.DataFrame(rows(HARD)),
        *(np.array(rows(HARD), kind) for kind in ["u1", "i1", "i4", "i8", ">i8", "f4", "f8"]),
    ],
)
def test_every_form_of_a_puzzle_is_the_same_puzzle(puzzle):
    outcome = ninefold.solve(puzzle)
    assert (outcome.status, outcome.solution) == ("unique", SOLVED)


def test_an_improper_puzzle_is_a_status():
    for puzzle, status in [(IMPOSSIBLE, "none"), (CLASHING, "invalid"), (AMBIGUOUS, "multiple")]:
        outcome = ninefold.solve(puzzle)
        assert (outcome.status, outcome.solution) == (status, None)
        assert len(set(outcome.solutions)) == (2 if status == "multiple" else 0)
        for call in (ninefold.count, ninefold.rate, ninefold.hint, ninefold.explain):
            assert call(puzzle).status == status
    assert ninefold.solve(AMBIGUOUS, first=True).status == "solved"


def with_cell(value):
    grid = rows(HARD)
    grid[2][4] = value
    return grid


@pytest.mark.parametrize(
    ("puzzle", "error", "words"),
    [
        (HARD[:80], ValueError, "80 characters"),
        ("", ValueError, "no puzzle"),
        (f"{HARD}\n{EASY}", ValueError, "second puzzle"),
        ("\ud800" * 81, ValueError, "surrogate"),
        (None, TypeError, "not NoneType"),
        (int(SOLVED), TypeError, "not int"),
        (HARD.encode(), TypeError, "not bytes"),
        ([], ValueError, "0x0"),
        (digits(HARD)[:80], ValueError, "80 cells"),
        (rows(HARD)[:8], ValueError, "row 1 has 9 cells, but the grid has 8 rows"),
        ([*rows(HARD)[:8], [0] * 8], ValueError, "row 9 has 8 cells"),
        ([*rows(HARD)[:8], 5], TypeError, "row 9 must be a list"),
        (np.zeros((3, 27), int), ValueError, "row 1 has 27 cells"),
        (np.zeros((2, 9, 9), int), ValueError, "batch"),
        *(
            (with_cell(bad), ValueError, "r3c5 is")
            for bad in [10, -1, 257, 2**70, 1.5, np.nan, "x"]
        ),
        *((np.array(with_cell(bad)), ValueError, "r3c5 is") for bad in [10, -1, 257, 1.5]),
        *((with_cell(bad), TypeError, "r3c5 must be") for bad in [True, [1], object()]),
    ],
    ids=lambda value: ascii(value)[:24],
)
def test_a_bad_puzzle_is_refused_with_place_and_cause(puzzle, error, words):
    for call in (
        "solve",
        "count",
        "rate",
        "explain",
        "hint",
        "canonical",
        "shuffle",
        "check",
        "Grid",
    ):
        with pytest.raises(error, match=words):
            getattr(ninefold, call)(puzzle)


@pytest.mark.parametrize(
    ("call", "name", "value", "error"),
    [
        (ninefold.solve, "solver", "quantum", ValueError),
        (ninefold.solve, "solver", 3, TypeError),
        (ninefold.solve, "seed", -1, ValueError),
        (ninefold.solve, "seed", 2**64, ValueError),
        (ninefold.solve, "seed", 1.5, TypeError),
        (ninefold.solve, "timeout", 0, ValueError),
        (ninefold.solve, "timeout", float("nan"), ValueError),
        (ninefold.solve, "timeout", "1", TypeError),
        (ninefold.solve, "threads", 0, ValueError),
        (ninefold.count, "limit", 0, ValueError),
        (ninefold.rate, "ceiling", -1, ValueError),
        (ninefold.Grid, "box", (3, -3), ValueError),
    ],
)
def test_a_bad_option_is_named(call, name, value, error):
    with pytest.raises(error, match=name):
        call(EASY, **{name: value})


def test_results_are_those_of_the_command(command):
    [run] = command("solve", EASY, "--solver", "reseda", "--seed", 5)
    outcome = ninefold.solve(EASY, "reseda", 5)
    assert (outcome.solution, outcome.evaluations) == (run["solution"], run["work"]["evaluations"])
    assert ninefold.shuffle(EASY, 5) == command("shuffle", EASY, "--seed", 5)[0]["shuffled"]
    assert ninefold.canonical(EASY) == command("canon", EASY)[0]["canonical"]
    [rated], rating = command("rate", EASY), ninefold.rate(EASY)
    for name in ("er", "ep", "ed", "grade", "human_seconds", "techniques"):
        assert getattr(rating, name) == rated[name]
    steps = command("explain", EASY)[0]["steps"]
    assert [step.text for step in ninefold.explain(EASY).steps] == [step["text"] for step in steps]
    assert [solver.name for solver in ninefold.solvers()] == [s["name"] for s in command("solvers")]


@pytest.mark.parametrize("puzzle", [HARD, EASY, AMBIGUOUS, IMPOSSIBLE, CLASHING])
def test_a_diagnosis_is_that_of_the_command(command, puzzle):
    [record], found = command("check", puzzle), ninefold.check(puzzle)
    assert (found.status, found.minimal) == (record["status"], record["minimal"])
    for name in ("doubtful_cells", "missing_clues", "spare_clues"):
        assert [one._asdict() for one in getattr(found, name)] == record[name]
    assert [[cell._asdict() for cell in pair] for pair in found.clashes] == record["clashes"]
    assert [asdict(suspect) for suspect in found.suspects] == record["suspects"]
    assert record["text"].lower().endswith(str(found).lower())


def test_a_drawn_seed_repeats_its_run():
    outcome = ninefold.solve(HARD, "reseda", max_evaluations=2000)
    assert outcome.status == "unknown" and outcome.best_grid
    assert ninefold.solve(HARD, "reseda", outcome.seed, max_evaluations=2000) == outcome


def test_limits_cut_work_short():
    assert ninefold.count("." * 16, 100) == ninefold.Count("multiple", 100, False)
    assert ninefold.count("." * 81, 2**60, timeout=0.01).status == "unknown"
    rating = ninefold.rate(HARD, ceiling=4)
    assert rating.er is None and rating.lower_bound > 4


@pytest.mark.parametrize("box", [(3, 3), (3, 2), (4, 3)])
def test_hints_lead_to_the_solution(box):
    [position] = ninefold.generate(box=box, difficulty="hard", seed=1)
    solution, moves = ninefold.solve(position).solution.to_numpy(), 0
    while (hint := ninefold.hint(position)).steps:
        assert all(solution[r - 1, c - 1] == d for r, c, d in hint.steps[0].placements)
        position, moves = hint.next, moves + 1
        assert moves < 400
    assert (hint.status, hint.mistakes) == ("unique", []) and moves > 10


def test_a_hint_names_a_mistake_first():
    hint = ninefold.hint(f":0000:x:+2{EASY[1:]}:::")
    assert [(m.kind, m.row, m.column, m.digit) for m in hint.mistakes] == [("entry", 1, 1, 2)]
    assert hint.steps == []


def test_results_draw_themselves_and_survive_pickling():
    [chained] = ninefold.generate(rating=(7, 7.3), seed=1)
    [tall] = ninefold.generate(box=(3, 2), seed=1)
    explanation = ninefold.explain(chained)
    step = next(step for step in explanation.steps if step.chains)
    drawn = [tall, ninefold.solve(AMBIGUOUS), ninefold.solve(tall), explanation, step]
    for result in [*drawn, ninefold.count(EASY), ninefold.rate(EASY), ninefold.solvers()]:
        for protocol in range(2, pickle.HIGHEST_PROTOCOL + 1):
            assert pickle.loads(pickle.dumps(result, protocol)) == result == copy.deepcopy(result)
    for result in drawn:
        draw = "_repr_html_" if hasattr(result, "_repr_html_") else "_repr_svg_"
        picture = getattr(result, draw)()
        assert getattr(pickle.loads(pickle.dumps(result)), draw)() == picture
        assert ElementTree.fromstring(picture).findall(".//{*}text")
    assert len(re.findall("<text", tall._repr_svg_())) == 12 + 36 - tall.count(".")
    rating = ninefold.rate(EASY)
    assert pickle.loads(pickle.dumps(rating)).human_seconds == rating.human_seconds > 0
