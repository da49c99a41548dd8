import pickle

import ninefold
import numpy as np
import pandas as pd
import polars as pl
import pytest
from samples import AMBIGUOUS, CLASHING, EASY, HARD, IMPOSSIBLE, SOLVED, digits, rows

CALLS = [
    ninefold.solve_batch,
    ninefold.count_batch,
    ninefold.rate_batch,
    ninefold.canonical_batch,
    ninefold.shuffle_batch,
]


@pytest.fixture(scope="module")
def mixed():
    puzzles = ninefold.generate_batch(5000, seed=1)
    puzzles[[3, 300, 4999]] = [digits(text) for text in (AMBIGUOUS, CLASHING, IMPOSSIBLE)]
    return puzzles


@pytest.mark.parametrize("threads", [1, 3])
def test_a_batch_agrees_with_single_calls(mixed, threads):
    outcomes, singles = ninefold.solve_batch(mixed, threads=threads), [*map(ninefold.solve, mixed)]
    assert outcomes.status.tolist() == [single.status for single in singles]
    assert outcomes.solution.tolist() == [digits(one.solution or "." * 81) for one in singles]
    assert outcomes.evaluations.tolist() == [single.evaluations for single in singles]

    few = mixed[:400]
    counts = ninefold.count_batch(few, 50, threads=threads)
    assert [ninefold.Count(*row) for row in zip(*vars(counts).values())] == [
        ninefold.count(puzzle, 50) for puzzle in few
    ]
    ratings = ninefold.rate_batch(few, ceiling=5, threads=threads)
    for name, column in vars(ratings).items():
        plain = [value if value and not pd.isna(value) else None for value in column.tolist()]
        assert plain == [getattr(ninefold.rate(puzzle, ceiling=5), name) for puzzle in few]
    forms = ninefold.canonical_batch(ninefold.shuffle_batch(few[:300]), threads=threads)
    assert [*map(ninefold.Grid, forms)] == [*map(ninefold.canonical, few[:300])]


def test_seeded_rows_are_those_of_the_command(command):
    runs = command("solve", "--solver", "boltzmann", "--seed", 3, text=f"{EASY}\n" * 300)
    outcomes = ninefold.solve_batch([EASY] * 300, "boltzmann", seed=3)
    assert outcomes.evaluations.tolist() == [run["work"]["evaluations"] for run in runs]
    shuffled = [
        digits(row["shuffled"]) for row in command("shuffle", "--seed", 3, text=f"{EASY}\n" * 300)
    ]
    assert ninefold.shuffle_batch([EASY] * 300, 3).tolist() == shuffled


@pytest.mark.parametrize(
    ("puzzles", "shape"),
    [
        *(
            (np.array([rows(HARD)] * 2, kind), (2, 9, 9))
            for kind in ["u1", "i2", ">i8", "i8", "f4"]
        ),
        (np.asfortranarray([digits(HARD)] * 2), (2, 81)),
        (np.array([digits(HARD), digits(EASY)] * 2, "u1")[::2], (2, 81)),
        (
            np.frombuffer(b"\0" + np.array([digits(HARD)] * 2).tobytes(), int, offset=1).reshape(
                2, 81
            ),
            (2, 81),
        ),
        ([rows(HARD)] * 2, (2, 9, 9)),
        ([HARD, digits(HARD)], (2, 81)),
        (np.array([HARD] * 2), (2, 81)),
        (pd.Series([HARD] * 2), (2, 81)),
        (pl.Series([HARD] * 2), (2, 81)),
        (pd.DataFrame([digits(HARD)] * 2), (2, 81)),
    ],
)
def test_solutions_have_the_shape_of_the_input(puzzles, shape):
    outcomes = pickle.loads(pickle.dumps(ninefold.solve_batch(puzzles)))
    assert (outcomes.solution.shape, outcomes.solution.dtype) == (shape, np.uint8)
    assert outcomes.solution.reshape(2, 81).tolist() == [digits(SOLVED)] * 2


def test_other_sizes_and_no_puzzles():
    for box in [(2, 2), (3, 2), (4, 4)]:
        puzzles = ninefold.generate_batch(3, box=box, seed=1)
        assert ninefold.solve_batch(puzzles, box=box).status.tolist() == ["unique"] * 3
    assert ninefold.solve_batch(ninefold.generate(3, box=(3, 2), seed=1)).status[2] == "unique"
    for nothing in (np.zeros((0, 9, 9), int), []):
        assert (
            len(ninefold.solve_batch(nothing).solution) == len(ninefold.rate_batch(nothing).er) == 0
        )


@pytest.mark.parametrize("call", CALLS)
def test_bad_batches_are_refused_with_row_and_cause(call):
    for kind, bad in [
        ("u1", 10),
        ("i8", -1),
        ("i8", 257),
        ("i4", 261),
        ("f8", 0.5),
        ("f4", np.inf),
    ]:
        puzzles = np.array([digits(EASY)] * 3000, kind)
        puzzles[[1234, 2999], 11] = bad
        with pytest.raises(ValueError, match=f"^row 1234: r2c3 is {bad}"):
            call(puzzles)
    for shape in [(), (81,), (9, 9), (2, 80), (2, 3, 27), (1, 1, 9, 9), (2, 0)]:
        with pytest.raises(ValueError, match="shape"):
            call(np.zeros(shape, int))
    for wrong in [EASY, None, np.zeros((1, 81), bool), np.zeros((1, 81), complex), [EASY, 5]]:
        with pytest.raises(TypeError):
            call(wrong)
    for second, cause in [
        (EASY[1:], "80 characters"),
        ("." * 16, "4x4"),
    ]:
        with pytest.raises(ValueError, match=f"^row 1: .*{cause}"):
            call([EASY, second])


def test_a_bad_row_is_found_before_slow_work():
    puzzles = np.array([digits(HARD)] * 20_000)
    puzzles[-1, 0] = 10
    with pytest.raises(ValueError, match="row 19999"):
        ninefold.rate_batch(puzzles)
