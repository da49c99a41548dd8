import pickle

import ninefold
import pytest

PUZZLES = ninefold.generate(30, clues=40, seed=1)


def bowl(puzzle, seed, x=1.5, steps=3, fast=False, verbose="no"):
    assert type(x) is float and type(steps) is int and type(fast) is bool and verbose == "no"
    spent = (1 + (x - 8) ** 2) * (1 if fast else 3) * (50 + seed % 100)
    return ninefold.solve(puzzle).solution, int(spent)


def test_a_function_is_tuned_around_its_defaults_or_within_ranges():
    tuned = ninefold.tune(PUZZLES, bowl, budget=300, seed=1, max_evaluations=10**6)
    assert tuned.parameters.keys() == {"x", "steps", "fast"} and tuned.parameters["fast"] is True
    assert abs(tuned.parameters["x"] - 8) < 1.5 and tuned.summary["gain_low"] > 10
    assert tuned.best.startswith("bowl:x=") and tuned.best in repr(
        pickle.loads(pickle.dumps(tuned))
    )

    ranges = {"x": (1, 5), "fast": [False]}
    within = ninefold.tune(PUZZLES, bowl, budget=100, ranges=ranges, measure="evaluations")
    assert 3 < within.parameters["x"] <= 5 and within.parameters["fast"] is False
    with pytest.raises(ValueError, match='cannot tune "y"'):
        ninefold.tune(PUZZLES, bowl, budget=100, ranges={"y": (1, 5)})
    with pytest.raises(ValueError, match="every run of .* failed.*ZeroDivisionError"):
        ninefold.tune(PUZZLES, lambda puzzle, x=2: 1 / 0, budget=100)


def test_it_finds_what_the_command_finds(command, tmp_path):
    (tmp_path / "set.txt").write_text("\n".join(PUZZLES))
    options = ["--solver", "reseda", "--budget", "60", "--max-evaluations", "900", "--seed", "2"]
    printed = command("tune", tmp_path / "set.txt", *options, "--out", tmp_path / "out")
    tuned = ninefold.tune(PUZZLES, "reseda", budget=60, max_evaluations=900, seed=2)
    assert printed == [tuned.summary] and tuned.summary["best"] == tuned.best
